//! A restricted Nash response: the search for the strategies that win most from a known player,
//! among those of a given exploitability.
//!
//! Each seat meets both the attacker and the player. The player's weight is the Lagrange
//! multiplier of the exploitability, and is steered from lap to lap until that is met.

use std::sync::Arc;

use base::Budget;

use super::board::Board;
use super::search::Search;
use super::{dust, fixed_bytes, lap_end};
use crate::equilibrium::Certificate;
use crate::equilibrium::plan::Plan;
use crate::equilibrium::verify::exposure;
use crate::policy::Error;
use crate::policy::inquiry::Inquiry;

/// The player's weight, in units of the safety: at first, and at least while there is time.
const WEIGHTS: (f64, f64) = (10.0, 1.0);
/// Above this weight, the player's own rounding would swamp the attacker.
const HEAVIEST: f64 = 30.0;
/// A lap changes the weight by the ratio of the aim to the exploitability, to this power.
const STEERING: f64 = 0.4;
/// And by a factor of no more than this.
const SHARPEST: f64 = 1.25;
/// The share of the safety that it aims at, so that most laps are within it.
const AIM: f64 = 0.985;

/// Plans for both seats, with what they prove.
pub(crate) struct Tailored {
    pub plans: [Arc<Plan>; 2],
    pub certificate: Certificate,
    /// What they gain from the player, by the prizes.
    gain: f64,
}

pub(crate) struct Tailor<'a, 'b> {
    inquiry: &'b mut Inquiry<'a>,
    safety: f64,
    search: Search,
    fixed_bytes: f64,
    weight: f64,
    /// The work so far.
    pub work: f64,
    /// Of the last lap.
    pub exploitability: f64,
    /// The best so far that is within the safety.
    pub best: Option<Tailored>,
}

impl<'a, 'b> Tailor<'a, 'b> {
    pub fn new(inquiry: &'b mut Inquiry<'a>, safety: f64) -> Self {
        let search = Search::new(Board::new(inquiry.responders[0].duel.compiled));
        let weight = WEIGHTS.0 * safety;
        Self {
            fixed_bytes: fixed_bytes(inquiry.responders[0].duel.game),
            inquiry,
            safety,
            search,
            weight,
            work: 0.0,
            exploitability: 1.0,
            best: None,
        }
    }

    pub fn rounds(&self) -> u32 {
        self.search.rounds()
    }

    fn bytes(&self) -> f64 {
        let answers: usize =
            self.inquiry.responders.iter().map(|responder| responder.bytes()).sum();
        self.fixed_bytes + self.search.bytes() + answers as f64
    }

    /// Plays a lap, unless the budget stops it. When it is `late`, only the safety matters.
    pub fn lap(&mut self, late: bool, budget: &Budget) -> Result<(), Error> {
        let goal = lap_end(self.rounds());
        let mut gain = 0.0;
        while self.rounds() < goal {
            budget.fit(self.bytes())?;
            gain = self.bait(budget)?;
            self.work += self.search.work();
            self.search.advance(budget)?;
        }
        let (compiled, Search { board, defences }) =
            (self.inquiry.responders[0].duel.compiled, &self.search);
        let prove = |seat: usize| {
            let plan = defences[seat].plan(board, dust(self.safety.min(self.exploitability)));
            exposure(compiled, seat, &plan, budget).map(|exposure| (Arc::new(plan), exposure))
        };
        let (opener, second) = rayon::join(|| prove(0), || prove(1));
        let (opener, second) = (opener?, second?);
        let certificate = Certificate::of([opener.1, second.1]);
        self.exploitability = certificate.exploitability;

        if self.exploitability <= self.safety
            && self.best.as_ref().is_none_or(|best| gain >= best.gain)
        {
            self.best = Some(Tailored { plans: [opener.0, second.0], certificate, gain });
        }
        let factor = (AIM * self.safety / self.exploitability).powf(STEERING);
        let lightest = if late { f64::from(f32::EPSILON) } else { WEIGHTS.1 } * self.safety;
        self.weight =
            (self.weight * factor.clamp(1.0 / SHARPEST, SHARPEST)).clamp(lightest, HEAVIEST);
        Ok(())
    }

    fn bait(&mut self, budget: &Budget) -> Result<f64, Error> {
        let (Search { board, defences: [opener, second] }, weight) =
            (&mut self.search, self.weight);
        let Inquiry { responders, roots: [opening, answering], .. } = &mut *self.inquiry;
        let (opener, second) = rayon::join(
            || opener.bait(board, &responders[0], opening, weight, budget),
            || second.bait(board, &responders[1], answering, weight, budget),
        );
        Ok(opener? + second?)
    }
}
