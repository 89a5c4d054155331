//! The game itself: house rules, bids and hands, the order of raises, and the referees.

mod bid;
mod calls;
mod checks;
mod choices;
mod compiled;
mod explain;
mod game;
mod hand;
mod illegal;
mod matches;
mod order;
mod random;
mod referee;
mod round;
mod standing;
mod switches;

pub use bid::{Action, Bid};
pub(crate) use choices::{Penalty, Straight};
pub(crate) use compiled::Compiled;
pub use game::Game;
pub(crate) use game::Tally;
pub use hand::Hand;
pub(crate) use hand::STRAIGHT_DICE;
pub(crate) use illegal::Illegal;
pub use matches::{Match, Scoreboard};
pub(crate) use order::states;
pub(crate) use random::Random;
pub(crate) use referee::Outcome;
pub use referee::{Call, Referee, Showdown};
pub(crate) use round::BidState;
pub use round::Round;
pub use standing::Standing;
pub use switches::Rules;
