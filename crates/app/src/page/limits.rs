//! Every limit of the page, in one place. `docs/reference/serve.md` states them.

use crate::{Code, Error, Result};

pub const BODY_BYTES: usize = 64 << 10;
pub const MATRIX_BODY_BYTES: usize = 8 << 20;
/// The routes that take more.
pub const BODIES: [(&str, usize); 5] = [
    ("matrix/solve", MATRIX_BODY_BYTES),
    ("sheets", 8 << 20),
    ("dice/turn", 1 << 20),
    ("dice/profiles", 16 << 20),
    ("dice/strategies", 64 << 20),
];

pub const QUICK_REQUESTS: usize = 16;
pub const MATRIX_SOLVES: usize = 2;
pub const DICE_SOLVES: usize = 2;

pub const KEPT_SOLVES: usize = 6;
/// Of each kind. A dice game holds on to its strategy.
pub const KEPT_GAMES: usize = 8;

/// A dice solve that nobody has asked about for this long is abandoned.
pub const SOLVE_LEASE_SECONDS: f64 = 10.0;
pub const SOLVE_GIB: f64 = 2.0;
pub const MATRIX_SECONDS: f64 = 60.0;

pub const PLAYERS: Limit = Limit { what: "players", most: 20 };
pub const CUP: Limit = Limit { what: "dice in a cup", most: 10 };
pub const SIDES: Limit = Limit { what: "sides", most: 12 };
pub const BIDS: Limit = Limit { what: "bids in a round", most: 200 };
pub const SOLVED_CUP: Limit = Limit { what: "dice in a cup of a solved game", most: 5 };
pub const SOLVED_SIDES: Limit = Limit { what: "sides in a solved game", most: 6 };
pub const SOLVE_SECONDS: Limit = Limit { what: "seconds for a solve", most: 300 };
pub const ROUNDS: Limit = Limit { what: "rounds to learn at once", most: 100 };
pub const CARDS: Limit = Limit { what: "cards in a hand or face down", most: 50 };
pub const PAYOFFS: Limit = Limit { what: "payoffs", most: 1_000_000 };

/// The most of something that a request may ask for.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub what: &'static str,
    pub most: usize,
}

impl Limit {
    pub fn check(self, asked: usize) -> Result<()> {
        let Self { what, most } = self;
        let text = || {
            format!(
                "the page takes at most {most} {what}, not {asked}; the `bluff` commands go further"
            )
        };
        if asked <= most { Ok(()) } else { Err(Error::new(Code::TooLarge, text())) }
    }
}
