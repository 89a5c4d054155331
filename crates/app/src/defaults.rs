//! What is meant when a user does not say. A type's own `Default` covers the rest.

use std::time::Duration;

use cardgame::play::Builtin;
use cardgame::{Deck, Method, Show};
use dice::{Game, Model};
use serde_json::{Value, json};

/// The dice in each cup.
pub const DICE: usize = Game::USUAL_DICE;
pub const SIDES: usize = 6;

/// The model that advises a player who says nothing of the opponents. It is the equilibrium, which
/// alone proves something, wherever that is solved in well under a minute.
pub fn model(game: &Game) -> Model {
    let is_small = game.cups().iter().all(|&dice| dice <= DICE) && game.sides() <= SOLVED_SIDES;
    if is_small && game.check_solvable().is_ok() { Model::Equilibrium } else { Model::Bayes }
}

/// The most sides with which that is so. With ten, five dice each take over a minute.
const SOLVED_SIDES: usize = 8;

/// The rounds against typical players that measure a card: 40,000, or fewer where each takes long.
pub fn card_rounds(game: &Game) -> u64 {
    let work = game.players() * game.max_count() * game.sides();
    (100_000_000 / work as u64).clamp(100, 40_000)
}

/// The matches in an arena.
pub const MATCHES: u64 = 200;

/// A series of card games has equal hands, of up to this many cards.
pub const RATIO: f64 = 1.0;
pub const SERIES_END: usize = 1_000_000;

/// What a benchmark runs, how often it times each case, and the seconds that it may take in all.
pub const BENCH_METHODS: [Method; 5] =
    [Method::Memo, Method::Lp, Method::Sweep, Method::Band, Method::Taylor];
pub const BENCH_SIZES: [usize; 7] = [30, 100, 300, 1_000, 3_000, 10_000, 30_000];
pub const REPEATS: usize = 5;
pub const BUDGET: f64 = 20.0;

/// The seed of a simulation. A game against a person, and a move that is drawn, get a fresh one.
pub const SEED: u64 = 0;

/// How long a player that is a program may take over one answer.
pub const PATIENCE: Duration = Duration::from_secs(15);

/// More threads than this is a typing mistake, and would only exhaust the machine.
pub const MAX_THREADS: usize = 1024;

/// The defaults that a front end shows in its signatures, by the name of their setting.
pub fn shown() -> Value {
    let deck = Deck::default();
    json!({
        "n": deck.n(), "m": deck.m(), "hidden": deck.hidden(),
        "ratio": RATIO, "repeats": REPEATS, "budget": BUDGET,
        "cards_method": Method::default(), "show": Show::default(), "player": Builtin::default(),
        "matrix_method": zerosum::Method::default(),
        "dice": DICE, "sides": SIDES, "rules": dice::Rules::default().name(),
        "seat": 1, "seed": SEED, "max_threads": MAX_THREADS,
    })
}
