//! The opponent's range in the rest of a round, which is for the search to find.
//!
//! Each hand comes with the weight that a person would give it, and with an extra weight that rises
//! while the hand wins more than its cap, and falls otherwise. The extra weights are the Lagrange
//! multipliers of the caps. So the seat to act learns to do its best against people, among the
//! strategies that hold every hand to its cap.

use super::tree::Entry;

/// How far an iteration moves a hand's extra weight, for each unit that it wins past its cap.
const STEP: f32 = 0.02;

/// The most extra weight that one hand gets, where people's weights sum to 1.
const MOST: f32 = 1.0;

#[derive(Clone)]
pub(crate) struct Gate {
    floors: Vec<f32>,
    caps: Vec<f32>,
}

impl Gate {
    pub fn new(people: &[f64], caps: impl Iterator<Item = f64>) -> Self {
        let floors = people.iter().map(|&weight| weight as f32).collect();
        Self { floors, caps: caps.map(|cap| cap as f32).collect() }
    }

    /// What each hand's gains count for when the tree grows. Any hand may come to matter.
    pub fn stakes(&self) -> impl Iterator<Item = f64> {
        let even = 1.0 / self.floors.len() as f32;
        self.floors
            .iter()
            .map(move |&floor| if floor > 0.0 { f64::from(floor + even) } else { 0.0 })
    }

    /// A hand's weight. Its entry in the deal keeps the extra as its regret.
    pub fn weight(&self, entry: &Entry) -> f32 {
        self.floors[usize::from(entry.hand)] + entry.regret
    }

    /// Takes in what a hand has just won.
    pub fn learn(&self, entry: &mut Entry, won: f32) {
        let excess = won - self.caps[usize::from(entry.hand)];
        entry.regret = (entry.regret + STEP * excess).clamp(0.0, MOST);
    }

    /// What the seat to act is owed on the extra weights of the last round, by the caps.
    pub fn owed(&self, deal: &[Entry]) -> f64 {
        let owed = |entry: &Entry| {
            let hand = usize::from(entry.hand);
            f64::from((entry.recent - self.floors[hand]) * (1.0 - self.caps[hand]))
        };
        deal.iter().map(owed).sum()
    }
}
