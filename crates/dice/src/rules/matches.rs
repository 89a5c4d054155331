//! A match: who has how many dice, who opens, and who is out.

use serde::Serialize;

use super::choices::{NextOpener, Penalty};
use super::{Game, Outcome, Showdown};
use crate::error::{Result, RulesError};

/// Where a match stands. Players count from 0, and are the seats of its first round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Scoreboard {
    /// The rounds that have ended.
    pub rounds: u64,
    /// Each player's dice. One who is out has none.
    pub dice: Vec<usize>,
    /// Each player's drinks, where those are the penalty.
    pub drinks: Vec<usize>,
    /// The player in each seat of the next round, the opener first.
    pub seats: Vec<usize>,
    /// Whether that is a palifico round.
    pub palifico: bool,
    /// The players who are out, the first to go first.
    pub out: Vec<usize>,
    /// Who has won the match.
    pub winner: Option<usize>,
}

/// Runs a match between its rounds, each of which a [`Referee`](super::Referee) runs.
///
/// ```
/// use dice::{Action, Bid, Game, Match, Referee, Rules};
/// let mut evening = Match::new(&Game::new(Rules::preset("perudo")?, &[5, 5, 5], 6)?)?;
/// while let Some(game) = evening.game() {
///     let mut referee = Referee::deal(game, evening.scoreboard().rounds);
///     referee.act(Action::Bid(Bid::new(2, 6)))?;
///     evening.settle(referee.act(Action::Challenge)?.expect("a challenge ends the round"))?;
/// }
/// assert_eq!(evening.scoreboard().out.len(), 2);
/// # Ok::<(), dice::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    start: Game,
    game: Option<Game>,
    pub(super) scoreboard: Scoreboard,
    /// Who has dropped to one die before.
    pub(super) has_dropped: Vec<bool>,
}

impl Match {
    /// The most players in a match.
    const MAX_PLAYERS: usize = 20;

    /// A match whose first round is `game`.
    pub fn new(game: &Game) -> Result<Self> {
        let players = game.players();
        if players > Self::MAX_PLAYERS {
            return Err(
                RulesError::Players { what: "match", players, most: Self::MAX_PLAYERS }.into()
            );
        }
        let scoreboard = Scoreboard {
            rounds: 0,
            dice: game.cups().to_vec(),
            drinks: vec![0; players],
            seats: (0..players).collect(),
            palifico: game.rules().palifico,
            out: Vec::new(),
            winner: None,
        };
        Ok(Self {
            start: game.clone(),
            game: Some(game.clone()),
            scoreboard,
            has_dropped: vec![false; players],
        })
    }

    /// The table of its first round.
    pub fn start(&self) -> &Game {
        &self.start
    }

    /// The table of the next round, until the match is over.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    /// Where it stands.
    pub fn scoreboard(&self) -> &Scoreboard {
        &self.scoreboard
    }

    /// Takes the result of that round. An error changes nothing.
    pub fn settle(&mut self, showdown: &Showdown) -> Result<&Scoreboard> {
        let game = self.game().ok_or(RulesError::MatchOver)?;
        if !showdown.hands.iter().map(|hand| hand.dice().len()).eq(game.cups().iter().copied()) {
            return Err(RulesError::ForeignRound.into());
        }
        *self = self.after(showdown.outcome())?;
        Ok(&self.scoreboard)
    }

    /// The match after a round with this outcome about its seats.
    pub(crate) fn after(&self, outcome: Outcome) -> Result<Self> {
        let (rules, before, players) = (self.start.rules(), &self.scoreboard, self.start.players());
        let (outcome, mut next) = (outcome.among(&before.seats), self.clone());
        let board = &mut next.scoreboard;
        board.rounds += 1;
        outcome.charge(rules.penalty, &mut board.dice, self.start.cups());
        if rules.penalty == Penalty::Drink {
            board.drinks[outcome.loser] += outcome.stake;
            if board.drinks[outcome.loser] >= rules.drink_limit {
                board.dice[outcome.loser] = 0;
            }
        }
        board.out.extend((board.dice[outcome.loser] == 0).then_some(outcome.loser));
        let left = players - board.out.len();
        if left == 1 || board.dice[outcome.winner] == 0 {
            board.winner = match rules.penalty {
                Penalty::LoseDie => board.dice.iter().position(|&dice| dice > 0),
                _ => Some(outcome.winner),
            };
            (board.seats, board.palifico) = (Vec::new(), false);
            return Ok(Self { game: None, ..next });
        }

        let dropped =
            (0..players).find(|&player| board.dice[player] == 1 && before.dice[player] > 1);
        let is_first_drop =
            |&player: &usize| !std::mem::replace(&mut next.has_dropped[player], true);
        let palifico = dropped.filter(is_first_drop).filter(|_| left > 2 && rules.has_palifico());
        let opener = palifico.or(outcome.calza).unwrap_or(match rules.next_opener {
            NextOpener::Loser => outcome.loser,
            NextOpener::Winner => outcome.winner,
        });
        next.seated(opener, palifico.is_some())
    }

    /// Seats those who have dice for the next round.
    pub(super) fn seated(mut self, opener: usize, palifico: bool) -> Result<Self> {
        let board = &mut self.scoreboard;
        let round_the_table = (opener..board.dice.len()).chain(0..opener);
        board.seats = round_the_table.filter(|&player| board.dice[player] > 0).collect();
        board.palifico = palifico;
        let cups: Vec<usize> = board.seats.iter().map(|&player| board.dice[player]).collect();
        Ok(Self { game: Some(self.start.in_match(&cups, palifico)?), ..self })
    }

    /// Every table that a match of two can come to, if every round ends in a plain challenge.
    pub fn tables_for_two(&self) -> Result<Vec<Game>> {
        let (mut games, mut open) = (Vec::new(), vec![self.clone()]);
        while let Some(state) = open.pop() {
            if let Some(game) = state.game().filter(|game| !games.contains(*game)) {
                games.push(game.clone());
                open.extend([
                    state.after(Outcome::plain(0, 1))?,
                    state.after(Outcome::plain(1, 0))?,
                ]);
            }
        }
        Ok(games)
    }
}
