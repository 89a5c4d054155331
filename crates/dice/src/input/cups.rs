//! The size of a table.

use base::words::shown;

use super::{Error, tidy};
use crate::rules::{self, Game};

/// Reads each seat's dice from a list such as `5,3`, or from one number for all `players`
/// (two, unless given).
pub(crate) fn cups(dice: &str, players: Option<usize>) -> Result<Vec<usize>, Error> {
    let text = tidy(dice);
    let pieces = text.split(|c: char| c.is_whitespace() || ",;、[]".contains(c));
    let cups: Result<Vec<usize>, _> = pieces.filter(|p| !p.is_empty()).map(str::parse).collect();
    let cups = cups.ok().filter(|cups| !cups.is_empty());
    match (cups.ok_or_else(|| Error::Cups { text: shown(dice) })?, players) {
        (_, Some(players)) if !(2..=Game::MAX_PLAYERS).contains(&players) => {
            Err(rules::Error::Players { players }.into())
        }
        (cups, players) if cups.len() == 1 => Ok(cups.repeat(players.unwrap_or(2))),
        (cups, Some(players)) if cups.len() != players => {
            Err(Error::CupsAndPlayers { cups: cups.len(), players })
        }
        (cups, _) => Ok(cups),
    }
}
