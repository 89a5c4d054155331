//! The strategy that learns how often its opponent bluffs.

use std::sync::Arc;

use super::{Card, Chance, Last, Move, Plan, Policy, Situation, Strategy, View};
use crate::Solution;

/// Believing must win this much more than doubting, so that rounding does not break ties.
const TIE: f64 = 1e-12;

/// Holds Beta(`bluffs`, `asks`) on the opponent's bluff rate, as of the start of the game.
#[derive(Clone)]
pub(super) struct Adaptive {
    pub(super) bluffs: f64,
    pub(super) asks: f64,
    /// Believe whenever a bluff is less likely than not.
    pub(super) folk: bool,
    /// What playing on is taken to be worth.
    pub(super) solution: Arc<Solution>,
}

impl Adaptive {
    /// The posterior probability that the card just claimed is hidden.
    fn hidden_chance(&self, now: &Situation) -> f64 {
        // A shown card was an ask. An earlier claim was a bluff, or its maker would have guessed.
        let bluffs = self.bluffs + now.tally.claims.saturating_sub(1) as f64;
        let asks = self.asks + now.tally.asks as f64;
        // At the rate p, a claim has the likelihood p + (1 − p)·K/(n+K). That is linear in p, so
        // the mean of p, which is bluffs/(bluffs + asks), gives the exact posterior.
        let hits = asks * now.hidden as f64 / (now.mine + now.hidden) as f64;
        hits / (bluffs + hits)
    }
}

impl Policy for Adaptive {
    fn plan(&self, now: &Situation) -> Plan {
        if now.last != Last::Claim {
            return Plan::ASK;
        }
        // Believing wins h. Doubting wins only after a bluff: (1 − h)·F. The folk rule puts F = 1.
        let hidden = self.hidden_chance(now);
        let playing_on = if self.folk { 1.0 } else { self.solution.value(now.mine, now.theirs) };
        if hidden > (1.0 - hidden) * playing_on + TIE {
            Plan::ASK.believing(1.0)
        } else {
            Plan::ASK
        }
    }
}

impl Strategy for Adaptive {
    fn choose(&mut self, view: &View, chance: &mut Chance) -> Move {
        view.follow(self, chance)
    }

    /// The hidden cards tell every bluff of the game from every ask.
    fn learn(&mut self, view: &View, hidden: &[Card]) {
        for turn in view.history().iter().filter(|turn| turn.seat != view.seat() && !turn.again) {
            if turn.shown || hidden.contains(&turn.card) {
                self.asks += 1.0;
            } else {
                self.bluffs += 1.0;
            }
        }
    }
}
