//! A match between two rounds, as data that a front end keeps, and that its user may correct.

use serde::{Deserialize, Serialize};

use super::{Game, Match};
use crate::error::{Result, RulesError};

/// All that a match carries from round to round. The default is its start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Standing {
    dice: Vec<usize>,
    drinks: Vec<usize>,
    has_dropped: Vec<bool>,
    /// If that player is out, the next one opens.
    opener: usize,
    palifico: Option<bool>,
    winner: Option<usize>,
}

impl Match {
    /// The match whose first round was `start`, as it stands. Nobody has more than they began with.
    pub fn resume(start: &Game, standing: &Standing) -> Result<Self> {
        let (mut contest, players) = (Self::new(start)?, start.players());
        let board = &mut contest.scoreboard;
        if standing.winner.is_some() {
            return Err(RulesError::MatchOver.into());
        }
        start.cup(standing.opener)?;
        for (dice, &now) in board.dice.iter_mut().zip(&standing.dice) {
            *dice = now.min(*dice);
        }
        for (drinks, &now) in board.drinks.iter_mut().zip(&standing.drinks) {
            *drinks = now.min(start.rules().drink_limit);
        }
        for (has_dropped, &now) in contest.has_dropped.iter_mut().zip(&standing.has_dropped) {
            *has_dropped = now;
        }
        board.out = (0..players).filter(|&player| board.dice[player] == 0).collect();
        let palifico = standing.palifico.unwrap_or(board.palifico);
        contest.seated(standing.opener, palifico)
    }

    /// Where it stands, as [`Match::resume`] takes it.
    pub fn standing(&self) -> Standing {
        let board = self.scoreboard();
        Standing {
            dice: board.dice.clone(),
            drinks: board.drinks.clone(),
            has_dropped: self.has_dropped.clone(),
            opener: board.seats.first().copied().or(board.winner).unwrap_or_default(),
            palifico: Some(board.palifico),
            winner: board.winner,
        }
    }
}
