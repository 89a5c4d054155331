//! Counting: the chance that a bid is true, from one's own dice alone.

mod exact;
mod report;
mod tail;
mod unseen;

pub use self::report::{FaceOdds, Odds};
pub(crate) use self::tail::{EVEN_RISK, TIE, Tail, Z_95};
pub(crate) use self::unseen::{Unseen, cup_pmf, tail_without};

/// The probability of rolling a hand, rounded only once.
pub(crate) fn hand_probability(game: &crate::rules::Game, hand: &crate::rules::Hand) -> f64 {
    exact::hand_share(game, hand).float()
}
