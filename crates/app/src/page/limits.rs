//! Every limit of the page, in one place. `docs/reference/serve.md` states them.

use serde_json::json;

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
/// The search for a card of thresholds counts as one.
pub const DICE_SOLVES: usize = 2;

pub const KEPT_SOLVES: usize = 6;
/// Of each kind. A dice game holds on to its strategy.
pub const KEPT_GAMES: usize = 8;

/// A dice solve that nobody has asked about for this long is abandoned.
pub const SOLVE_LEASE_SECONDS: f64 = 10.0;
pub const SOLVE_GIB: f64 = 2.0;
pub const MATRIX_SECONDS: f64 = 60.0;
/// On a server, which has other clients to think of.
pub const CARD_SECONDS: f64 = 100.0;

pub const PLAYERS: Limit = Limit { name: "players", what: "players", most: 20 };
pub const CUP: Limit = Limit { name: "cup", what: "dice in a cup", most: 10 };
pub const SIDES: Limit = Limit { name: "sides", what: "sides", most: 12 };
pub const BIDS: Limit = Limit { name: "bids", what: "bids in a round", most: 200 };
pub const SOLVED_CUP: Limit =
    Limit { name: "solved_cup", what: "dice in a cup of a solved game", most: 5 };
pub const SOLVED_SIDES: Limit =
    Limit { name: "solved_sides", what: "sides in a solved game", most: 6 };
pub const SOLVE_SECONDS: Limit =
    Limit { name: "solve_seconds", what: "seconds for a solve", most: 300 };
pub const ROUNDS: Limit = Limit { name: "rounds", what: "rounds to learn at once", most: 100 };
pub const CARDS: Limit = Limit { name: "cards", what: "cards in a hand or face down", most: 50 };
pub const PAYOFFS: Limit = Limit { name: "payoffs", what: "payoffs", most: 1_000_000 };

/// The most of something that a request may ask for.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// For a client that has its own words.
    name: &'static str,
    what: &'static str,
    pub most: usize,
}

impl Limit {
    pub fn check(self, asked: usize) -> Result<()> {
        let Self { name, what, most } = self;
        if asked <= most {
            return Ok(());
        }
        let text = format!(
            "the page takes at most {most} {what}, not {asked}; the `bluff` commands go further"
        );
        let facts = json!({ "limit": name, "most": most, "asked": asked });
        Err(Error::new(Code::TooLarge, text).stating(facts))
    }
}
