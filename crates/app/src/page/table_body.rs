//! The table, as the dice routes take it.

use dice::{Game, Rules};
use serde::Deserialize;

use super::{limits, unfit};
use crate::{Result, defaults};

/// The cups and the rules, as every dice route takes them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct TableBody {
    pub dice: Vec<usize>,
    pub sides: usize,
    /// A preset's name, or every switch. Never a file.
    rules: serde_json::Value,
}

impl Default for TableBody {
    fn default() -> Self {
        Self {
            dice: vec![defaults::DICE; 2],
            sides: defaults::SIDES,
            rules: Rules::default().name().into(),
        }
    }
}

impl TableBody {
    pub fn game(&self) -> Result<Game> {
        limits::PLAYERS.check(self.dice.len())?;
        self.dice.iter().try_for_each(|&dice| limits::CUP.check(dice))?;
        limits::SIDES.check(self.sides)?;
        let rules = match self.rules.as_str() {
            Some(name) => Rules::preset(name)?,
            None => Rules::deserialize(&self.rules).map_err(unfit)?,
        };
        Ok(Game::new(rules, &self.dice, self.sides)?)
    }
}
