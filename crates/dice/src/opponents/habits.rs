//! The four numbers that describe a player.

use serde::Serialize;

use crate::error::{PlayError, Result};

/// How sharply a player switches from raising to challenging as their odds pass their risk.
const CHALLENGE_SHARPNESS: i32 = 3;

/// How a player bids. The default is a typical stranger.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Habits {
    /// The share of their bids that are on the face which their cup supports best.
    pub(crate) honesty: f64,
    /// The share that are on a face which they lack, made as if they held it.
    pub(crate) bluff: f64,
    /// The chance of being wrong that they will put up with. Higher is bolder.
    pub(crate) risk: f64,
    /// How often they skip the lowest legal count for the highest that they trust.
    pub(crate) jump: f64,
}

impl Default for Habits {
    fn default() -> Self {
        Self::TYPICAL
    }
}

impl Habits {
    pub(crate) const TYPICAL: Self = Self { honesty: 0.65, bluff: 0.12, risk: 0.55, jump: 0.5 };
    /// Their bids say nothing of their cup.
    pub(crate) const IRRATIONAL: Self = Self { honesty: 0.0, bluff: 0.0, ..Self::TYPICAL };
    /// The simulated people, by name.
    pub(crate) const STYLES: [(&str, Self); 5] = [
        ("typical", Self::TYPICAL),
        ("honest", Self { honesty: 0.95, bluff: 0.02, ..Self::TYPICAL }),
        ("bluffer", Self { honesty: 0.25, bluff: 0.65, ..Self::TYPICAL }),
        ("timid", Self { honesty: 0.8, bluff: 0.05, risk: 0.2, jump: 0.2 }),
        ("bold", Self { risk: 0.8, jump: 0.8, ..Self::TYPICAL }),
    ];

    /// Habits with these rates. `honesty` and `bluff` sum to at most 1; the remaining bids take
    /// no notice of the cup.
    pub fn new(honesty: f64, bluff: f64, risk: f64, jump: f64) -> Result<Self> {
        let rates = [honesty, bluff, honesty + bluff, jump].iter().all(|p| (0.0..=1.0).contains(p));
        let valid = rates && risk > 0.0 && risk < 1.0;
        valid.then_some(Self { honesty, bluff, risk, jump }).ok_or(PlayError::Habits.into())
    }

    /// Whether their bids suggest that they hold the face, as the threshold model asks.
    pub(crate) fn is_rational(&self) -> bool {
        self.honesty >= 0.5
    }

    /// The chance that they bid on, when a raise has this share of the two ways to be right:
    /// (s·r)³ / ((s·r)³ + ((1 − s)(1 − r))³), which is ½ at s = 1 − r.
    pub(crate) fn bids_on(&self, prospect: f64) -> f64 {
        let on = (prospect * self.risk).powi(CHALLENGE_SHARPNESS);
        on / (on + ((1.0 - prospect) * (1.0 - self.risk)).powi(CHALLENGE_SHARPNESS))
    }

    /// The chance that they trust a count which is true with probability t:
    /// t·r / (t·r + (1 − t)(1 − r)).
    pub(crate) fn trusts(&self, truth: f64) -> f64 {
        let trust = truth * self.risk;
        trust / (trust + (1.0 - truth) * (1.0 - self.risk))
    }

    /// The shares of honest, bluffing and casual bids.
    pub(crate) fn moods(&self) -> [f64; 3] {
        [self.honesty, self.bluff, (1.0 - self.honesty - self.bluff).max(0.0)]
    }
}
