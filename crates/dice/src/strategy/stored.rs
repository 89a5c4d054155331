//! Both seats' plans for one game, with what they prove.

use std::fmt;
use std::sync::{Arc, OnceLock};

use base::{Budget, Monitor, Stop};

use super::best_response::root_values;
use super::{Certificate, Cursor, Plan};
use crate::error::{Result, SolveError};
use crate::policy::dot;
use crate::rules::{Compiled, Game};

/// A strategy for each of the two seats, with an answer for every hand after every legal history.
///
/// Its clones share their contents.
#[derive(Clone)]
pub struct Strategy {
    game: Game,
    compiled: Arc<Compiled>,
    pub(crate) plans: [Arc<Plan>; 2],
    /// The bounds in its file's header. Anyone can write those, so they are never shown as proved.
    pub(crate) claim: Certificate,
    pub(crate) is_tailored: bool,
    verified: Arc<Verified>,
}

/// What the verifier has found so far. No lock is held while it works, since a thread that waits in the
/// verifier may take up another caller's work.
#[derive(Default)]
struct Verified {
    bounds: OnceLock<Certificate>,
    root_values: [OnceLock<Vec<f64>>; 2],
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strategy").field("game", &self.game).finish_non_exhaustive()
    }
}

impl Strategy {
    pub(crate) fn new(game: Game, compiled: Arc<Compiled>, plans: [Arc<Plan>; 2]) -> Self {
        let claim = Certificate::new(0.0, 1.0);
        Self { game, compiled, plans, claim, is_tailored: false, verified: Arc::default() }
    }

    /// Records the bounds that the verifier has already found for these very plans.
    pub(crate) fn with_proof(self, bounds: Certificate) -> Self {
        Self { claim: *self.verified.bounds.get_or_init(|| bounds), ..self }
    }

    /// The game that it plays.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether it was made for one opponent or for a locked game, and so is no equilibrium.
    pub fn is_tailored(&self) -> bool {
        self.is_tailored
    }

    /// The bounds that it proves, or an error if its file claimed more than that.
    ///
    /// The verifier computes them from the two plans alone, once for each strategy.
    pub fn audit(&self, monitor: &dyn Monitor) -> Result<Certificate> {
        let proved = self.bounds_within(&Budget::new(monitor))?;
        if proved.proves(self.claim) {
            return Ok(proved);
        }
        let [claimed, proved] = [self.claim, proved].map(|bounds| [bounds.lower, bounds.upper]);
        Err(SolveError::Overclaim { claimed, proved }.into())
    }

    pub(crate) fn bounds(&self) -> Certificate {
        self.bounds_within(&Budget::unlimited()).expect("nothing stops it")
    }

    pub(crate) fn bounds_within(&self, budget: &Budget) -> Result<Certificate, Stop> {
        if let Some(&known) = self.verified.bounds.get() {
            return Ok(known);
        }
        let deal = |seat: usize| &self.compiled.seats[seat].probabilities;
        let values = [
            dot(self.root_values(0, budget)?, deal(1)),
            dot(self.root_values(1, budget)?, deal(0)),
        ];
        Ok(*self.verified.bounds.get_or_init(|| Certificate::of(values)))
    }

    /// What each hand of a best response wins against the plan of `seat`.
    pub(crate) fn root_values(&self, seat: usize, budget: &Budget) -> Result<&[f64], Stop> {
        let known = &self.verified.root_values[seat];
        if let Some(values) = known.get() {
            return Ok(values);
        }
        let values = root_values(&self.compiled, seat, &self.plans[seat], budget)?;
        Ok(known.get_or_init(|| values))
    }

    pub(crate) fn compiled(&self) -> &Compiled {
        &self.compiled
    }

    /// A seat's plan, before any bid.
    pub(crate) fn cursor(&self, seat: usize) -> Cursor {
        Cursor::new(Arc::clone(&self.plans[seat]), seat, self.compiled.deal(seat))
    }
}
