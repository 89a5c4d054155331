//! Both seats' plans for one game, with what they prove.

use std::fmt;
use std::sync::{Arc, OnceLock};

use base::{Budget, Stop};

use super::error::EquilibriumError;
use super::plan::Plan;
use super::resolve::Memory;
use super::track::Track;
use super::verify::{Certificate, verify};
use crate::rules::{Compiled, Game};

/// A strategy for each of the two seats, with an answer for every hand after every legal history.
#[derive(Clone)]
pub struct Strategy {
    game: Game,
    compiled: Arc<Compiled>,
    pub(crate) plans: [Arc<Plan>; 2],
    /// The bounds in its file's header. Anyone can write those, so they are never shown as proved.
    pub(crate) claim: Certificate,
    /// Whether it was made for one opponent or for a locked game, and so is no equilibrium.
    pub(crate) is_tailored: bool,
    proof: OnceLock<Certificate>,
    pub(super) memory: Arc<Memory>,
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Strategy");
        fields.field("game", &self.game).field("certificate", &self.proof.get());
        fields.finish_non_exhaustive()
    }
}

impl Strategy {
    /// The game that it plays.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether it was made for one opponent or for a locked game, and so is no equilibrium.
    pub fn is_tailored(&self) -> bool {
        self.is_tailored
    }

    /// The bounds that it proves. For one that was read from a file, the first call computes them,
    /// as [`Strategy::verify`] does.
    pub fn certificate(&self) -> Certificate {
        self.proved(&Budget::unlimited()).expect("nothing stops it")
    }

    pub(crate) fn proved(&self, budget: &Budget) -> Result<Certificate, Stop> {
        // No lock is held meanwhile: a thread that waits in the verifier may take up another caller.
        let found = self.proof.get().map_or_else(|| verify(self, budget), |&known| Ok(known))?;
        Ok(*self.proof.get_or_init(|| found))
    }

    /// Refuses a game other than its own, naming the difference.
    pub(crate) fn suits(&self, game: &Game) -> Result<(), EquilibriumError> {
        if game.players() != 2 {
            return Err(EquilibriumError::NotTwoPlayers { players: game.players() });
        }
        same_game("the strategy", &self.game, game)
    }

    pub(crate) fn new(game: Game, compiled: Arc<Compiled>, plans: [Arc<Plan>; 2]) -> Self {
        let (claim, proof) = (Certificate::new(0.0, 1.0), OnceLock::new());
        Self { game, compiled, plans, claim, is_tailored: false, proof, memory: Arc::default() }
    }

    /// Records what the verifier has already found of these very plans.
    pub(super) fn with_proof(self, proof: Certificate) -> Self {
        Self { claim: proof, proof: proof.into(), ..self }
    }

    pub(crate) fn compiled(&self) -> &Compiled {
        &self.compiled
    }

    /// A seat's plan, before any bid.
    pub(crate) fn track(&self, seat: usize) -> Track {
        Track::new(Arc::clone(&self.plans[seat]), seat, self.compiled.deal(seat))
    }
}

/// Refuses `stored`, which came from `name`, unless it is the game that is `wanted`.
pub fn same_game(name: &str, stored: &Game, wanted: &Game) -> Result<(), EquilibriumError> {
    EquilibriumError::check_calls(wanted)?;
    let cups = |game: &Game| base::words::joined(game.cups(), ",");
    let rules =
        |game: &Game| game.rules().name().map_or("house".into(), |name| format!("`{name}`"));
    let difference = if stored.cups() != wanted.cups() {
        format!("it has dice {}, not {}", cups(stored), cups(wanted))
    } else if stored.sides() != wanted.sides() {
        format!("its dice have {} sides, not {}", stored.sides(), wanted.sides())
    } else if stored.rules().bidding_alone() == wanted.rules().bidding_alone() {
        return Ok(());
    } else if rules(stored) != rules(wanted) {
        format!("it has {} rules, not {} rules", rules(stored), rules(wanted))
    } else {
        "its rules have other switches".into()
    };
    Err(EquilibriumError::OtherGame { name: name.into(), difference })
}
