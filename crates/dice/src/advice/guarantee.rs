//! What the equilibrium's advice proves, and where it stops proving it.

use std::fmt;

use serde::Serialize;

use super::Model;
use crate::equilibrium::Certificate;

/// The evidence behind the equilibrium's advice.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Guarantee {
    /// The strategy's bounds on the opener's win probability.
    #[serde(flatten)]
    pub bounds: Certificate,
    /// What my seat wins at least against any opponent, on average over the deals, if I draw from
    /// the mix at every turn. It is no promise about one hand.
    pub at_least: f64,
    /// Whether that covers this advice.
    pub applies: bool,
    /// Why it does, or does not.
    pub footing: Footing,
    /// The same, in English.
    pub note: String,
    /// The model behind the win probabilities: `equilibrium`, or `bayes` after an odd bid.
    pub figures: Model,
}

/// Where a turn stands with the strategy. It displays as English.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Footing {
    /// The strategy makes these bids, and the mix is its own.
    OnPath,
    /// The strategy never or hardly ever makes one of the bids, but has an answer for my hand.
    OddBid,
    /// My dice settle the last bid, so an action that was no better in any deal has been replaced.
    Improved,
    /// I have raised where the strategy would have made a challenge that was sure to lose.
    Conceded,
    /// The strategy would make a challenge that very probably loses, and has been overruled.
    Overruled,
    /// The strategy would not have made my bids with this hand.
    OffPath,
}

impl Footing {
    fn keeps_guarantee(self) -> bool {
        !matches!(self, Self::Overruled | Self::OffPath)
    }
}

impl fmt::Display for Footing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OnPath => "The guarantee holds as long as I draw from the mix at every turn.",
            Self::OddBid => {
                "The strategy never, or hardly ever, makes these bids. Its guarantee covers any \
                 opponent, so it still holds for this mix, but it no longer applies to the win \
                 probabilities: they are estimates by `bayes`."
            }
            Self::Improved => {
                "My own dice settle the last bid, so I improve on the strategy at no risk, and the \
                 guarantee still holds."
            }
            Self::Conceded => {
                "The strategy would have ended this round with a challenge that was sure to lose, \
                 so it has no mix here, and nothing that I do can weaken its guarantee."
            }
            Self::Overruled => {
                "The strategy would challenge here, and very probably lose: it has hardly been \
                 trained on these bids. This advice raises instead, so the guarantee no longer \
                 applies."
            }
            Self::OffPath => {
                "The strategy would never have made my bids with this hand, so the guarantee no \
                 longer applies. The advice is the action with the best win probability."
            }
        })
    }
}

impl Guarantee {
    pub(super) fn new(bounds: Certificate, seat: usize, footing: Footing, figures: Model) -> Self {
        let at_least = if seat == 0 { bounds.lower } else { 1.0 - bounds.upper };
        let (applies, note) = (footing.keeps_guarantee(), footing.to_string());
        Self { bounds, at_least, applies, footing, note, figures }
    }
}
