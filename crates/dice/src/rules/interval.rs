//! A match between two rounds, as data that a front end keeps, and that its user may correct.

use serde::{Deserialize, Serialize};

use super::{Error, Game, Match};

/// All that a match carries from round to round. The default is its start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Interval {
    dice: Vec<usize>,
    drinks: Vec<usize>,
    has_dropped: Vec<bool>,
    /// If that player is out, the next one opens.
    opener: usize,
    palifico: Option<bool>,
    winner: Option<usize>,
}

#[doc(hidden)]
impl Match {
    /// The match whose first round was `start`, as it stands. Nobody has more than they began with.
    pub fn resume(start: &Game, interval: &Interval) -> Result<Self, Error> {
        let (mut contest, players) = (Self::new(start)?, start.players());
        let board = &mut contest.scoreboard;
        if interval.winner.is_some() {
            return Err(Error::MatchOver);
        }
        start.cup(interval.opener)?;
        for (dice, &now) in board.dice.iter_mut().zip(&interval.dice) {
            *dice = now.min(*dice);
        }
        for (drinks, &now) in board.drinks.iter_mut().zip(&interval.drinks) {
            *drinks = now.min(start.rules().drink_limit);
        }
        for (has_dropped, &now) in contest.has_dropped.iter_mut().zip(&interval.has_dropped) {
            *has_dropped = now;
        }
        board.out = (0..players).filter(|&player| board.dice[player] == 0).collect();
        let palifico = interval.palifico.unwrap_or(board.palifico);
        contest.seated(interval.opener, palifico)
    }

    pub fn interval(&self) -> Interval {
        let board = self.scoreboard();
        Interval {
            dice: board.dice.clone(),
            drinks: board.drinks.clone(),
            has_dropped: self.has_dropped.clone(),
            opener: board.seats.first().copied().or(board.winner).unwrap_or_default(),
            palifico: Some(board.palifico),
            winner: board.winner,
        }
    }
}
