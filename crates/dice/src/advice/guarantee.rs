//! What the equilibrium's advice proves, and where it stops proving it.

use std::fmt;

use serde::Serialize;

use super::Model;
use crate::resolve::TOLERANCE;
use crate::strategy::Certificate;

/// The evidence behind the equilibrium's advice.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Guarantee {
    /// The strategy's bounds on the opener's win probability.
    #[serde(flatten)]
    pub bounds: Certificate,
    /// What my seat wins at least against any opponent, on average over the deals, if I draw from
    /// the mix at every turn: its bound, less 0.002 for re-solving. It is no promise about one hand.
    pub at_least: f64,
    /// Whether that covers this advice.
    pub applies: bool,
    /// Why it does, or does not.
    pub footing: Footing,
    /// The same, in English.
    pub note: String,
    /// The model behind the win probabilities: `equilibrium`, or `bayes` for a strategy that was made
    /// for one opponent or a locked game.
    pub figures: Model,
}

/// Where a turn stands with the strategy. It displays as English.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Footing {
    /// The strategy makes these bids, or re-solving found nothing better. The mix is its own, less any negligible actions.
    OnPath,
    /// The strategy rarely meets these bids or is imprecise after them, so the rest of the round has been solved afresh.
    OddBid,
    /// A sure loss or a rare hand's blunder has been replaced by the best action, now or earlier.
    Improved,
    /// I would not have been advised to make my bids with this hand.
    OffPath,
}

impl fmt::Display for Footing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OnPath => "The guarantee holds as long as I draw from the mix at every turn.",
            Self::OddBid => {
                "The strategy is imprecise after these bids, so the rest of the round has been solved \
                 afresh. The guarantee holds as long as I draw from the mix at every turn."
            }
            Self::Improved => {
                "With this hand I can do better than the strategy, and the guarantee still holds."
            }
            Self::OffPath => {
                "The strategy would never have made my bids with this hand, so the guarantee no \
                 longer applies. The advice is the action with the best win probability."
            }
        })
    }
}

impl Guarantee {
    pub(super) fn new(bounds: Certificate, seat: usize, footing: Footing) -> Self {
        let bound = if seat == 0 { bounds.lower } else { 1.0 - bounds.upper };
        let at_least = (bound - TOLERANCE).max(0.0);
        let (applies, note) = (footing != Footing::OffPath, footing.to_string());
        Self { bounds, at_least, applies, footing, note, figures: Model::Equilibrium }
    }
}
