//! A player's weaknesses.

use std::sync::Arc;

use base::Monitor;

use super::{Contestant, Error};
use crate::equilibrium::options::budget;
use crate::equilibrium::solver::compile;
use crate::equilibrium::strategy::same_game;
use crate::equilibrium::{Exploit, ExploitOptions, Study};
use crate::policy::duel::Duel;
use crate::policy::{Grade, GradeOptions};
use crate::rules::{Compiled, Game};

impl Contestant {
    /// Its game, compiled, if that is `game` and a best response can be sought there.
    fn compiled(&self, game: &Game) -> Result<Arc<Compiled>, Error> {
        if game.players() != 2 {
            return Err(Error::NotADuel { players: game.players() });
        }
        same_game("the player", &self.game, game)?;
        Ok(compile(game)?)
    }

    pub(crate) fn grade(
        &self,
        game: &Game,
        options: &GradeOptions,
        monitor: &dyn Monitor,
    ) -> Result<Grade, Error> {
        let budget = budget(options.time_limit, None, monitor)?;
        let duel = Duel { game, compiled: &self.compiled(game)? };
        let proof = self
            .stored
            .as_ref()
            .map(|strategy| strategy.proved(&budget.for_set_up()))
            .transpose()?;
        let bounds = proof.map(|proof| [proof.lower, proof.upper]);
        Ok(Grade::of(duel, &*self.policy, bounds, &budget)?)
    }

    pub(crate) fn exploit(
        &self,
        game: &Game,
        options: &ExploitOptions,
        monitor: &dyn Monitor,
    ) -> Result<Exploit, Error> {
        options.check()?;
        let budget = budget(options.time_limit, None, monitor)?;
        let duel = Duel { game, compiled: &self.compiled(game)? };
        Ok(Study { duel, player: &*self.policy, budget }.exploit(options)?)
    }
}
