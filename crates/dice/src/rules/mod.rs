//! The game itself: house rules, bids and hands, the order of raises, and the referees.

mod bid;
mod calls;
mod choices;
mod compiled;
mod contest;
mod error;
mod explain;
mod game;
mod hand;
mod interval;
mod luck;
mod order;
mod referee;
mod round;
mod switches;

pub use bid::{Action, Bid};
pub use choices::{
    CalzaBarred, Fei, NextOpener, Ones, OnesReturn, PalificoChange, PalificoDue, Penalty,
};
pub use choices::{Raise, Straight, Wild, WildsEnd, Zhai};
pub use compiled::{Compiled, Position, Seat};
pub(crate) use contest::Verdict;
pub use contest::{Match, Scoreboard};
pub(crate) use error::Error;
// Named so that it cannot clash with `dice::Error` where both modules are imported whole.
pub use error::{Error as RulesError, Illegal};
pub use explain::Explanation;
pub use game::Game;
pub(crate) use game::Tally;
pub use hand::Hand;
pub(crate) use hand::STRAIGHT_DICE;
pub(crate) use luck::Luck;
pub(crate) use order::standings;
pub use referee::{Call, Referee, Showdown};
pub use round::Round;
pub(crate) use round::Standing;
pub use switches::Rules;
#[doc(hidden)]
pub use {interval::Interval, switches::MOST_DRINKS};
