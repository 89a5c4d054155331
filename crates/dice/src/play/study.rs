//! Best responses to a player, in a game of two.

use std::sync::Arc;

use base::Budget;

use super::Player;
use super::player::{Source, strategy_for};
use crate::error::{PlayError, Result};
use crate::exploit::{Exploit, ExploitOptions, Study};
use crate::policy::HeadsUp;
use crate::policy::grade::Grade;
use crate::rules::{Compiled, Game};

impl Game {
    /// Measures how exploitable a player is, by seeking a best response to it from each seat.
    pub fn grade(&self, player: &Player, budget: &Budget) -> Result<Grade> {
        let table = HeadsUp { game: self, compiled: &self.compile_for_response()? };
        let proved = match &player.source {
            Source::Stored(strategies) => {
                Some(strategy_for(strategies, self)?.bounds_within(&budget.for_set_up())?)
            }
            _ => None,
        };
        Grade::of(
            table,
            &*player.policy(self)?,
            proved.map(|bounds| [bounds.lower, bounds.upper]),
            budget,
        )
    }

    /// Finds a strategy for each seat that beats a player, at the exploitability that `options` accepts.
    pub fn exploit(
        &self,
        player: &Player,
        options: &ExploitOptions,
        budget: &Budget,
    ) -> Result<Exploit> {
        let table = HeadsUp { game: self, compiled: &self.compile_for_response()? };
        Study { table, player: &*player.policy(self)?, budget: *budget }.exploit(options)
    }

    fn compile_for_response(&self) -> Result<Arc<Compiled>> {
        match self.players() {
            2 => self.compile(),
            players => Err(PlayError::NotTwoPlayers { players }.into()),
        }
    }
}
