//! The size of a table.

use base::words::shown;

use super::tidy;
use crate::error::{InputError, Result, RulesError};
use crate::rules::Game;

impl Game {
    /// Reads each seat's dice from a list such as `5,3`, or from one number for all `players`
    /// (two, unless given).
    pub fn parse_cups(dice: &str, players: Option<usize>) -> Result<Vec<usize>> {
        let text = tidy(dice);
        let pieces = text.split(|c: char| c.is_whitespace() || ",;、[]".contains(c));
        let cups: Result<Vec<usize>, _> =
            pieces.filter(|p| !p.is_empty()).map(str::parse).collect();
        let cups = cups.ok().filter(|cups| !cups.is_empty());
        match (cups.ok_or_else(|| InputError::Cups { text: shown(dice) })?, players) {
            (_, Some(players)) if !(2..=Game::MAX_PLAYERS).contains(&players) => {
                Err(RulesError::Players { what: "table", players, most: Self::MAX_PLAYERS }.into())
            }
            (cups, players) if cups.len() == 1 => Ok(cups.repeat(players.unwrap_or(2))),
            (cups, Some(players)) if cups.len() != players => {
                Err(InputError::CupsAndPlayers { cups: cups.len(), players }.into())
            }
            (cups, _) => Ok(cups),
        }
    }
}
