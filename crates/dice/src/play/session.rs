//! A person's game against a model, a step at a time.

use std::sync::Arc;

use base::Budget;
use serde::Serialize;

use super::{Contender, Contestant, Error, Table};
use crate::advice::Moment;
use crate::rules::{self, Action, Bid, Call, Game, Hand, Luck, Match, Round, Scoreboard, Showdown};

/// Rounds between one person and a model in every other seat. The person opens the first round.
/// Unless they make up a match, the person moves a seat along for each new one. The model's turns are
/// taken at once, so a session always waits for the person's move or at a showdown.
#[derive(Clone)]
pub struct Session {
    opponent: Opponent,
    seed: u64,
    pub(super) table: Table,
    /// What the person has said in this round, each with what it answered.
    pub(super) decisions: Vec<(Round, Action)>,
    view: View,
}

#[derive(Clone)]
enum Opponent {
    Rounds(Arc<Contestant>),
    Match(Contender, Box<Match>),
}

/// All that the person may know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The number of this round, from 1.
    pub round: u64,
    /// The person's seat, from 0. Bid `i` was made by seat `i` modulo the players.
    pub seat: usize,
    /// The person's hand.
    pub hand: Hand,
    /// The bids so far.
    pub bids: Round,
    /// What has been said since the last of them.
    pub calls: Vec<Call>,
    /// The person's legal bids, the lowest first. There are none after a showdown.
    pub raises: Vec<Bid>,
    /// Whether the person may challenge.
    pub can_challenge: bool,
    /// All that they may say besides a bid. Out of turn, that includes [`Action::Wait`].
    pub can_say: Vec<Action>,
    /// How the round ended, once it has.
    pub showdown: Option<Showdown>,
    /// The showdowns that the person has won.
    pub wins: u64,
    /// Those that they have lost.
    pub losses: u64,
    /// The player in each seat of a match's round. The person is player 0.
    pub players: Vec<usize>,
    /// Where a match stands, with this round counted once it has ended.
    pub scoreboard: Option<Scoreboard>,
}

impl Session {
    pub(crate) fn start(game: &Game, opponent: Contestant, seed: u64) -> Self {
        let opponent = Arc::new(opponent);
        let table = single(game, &opponent, 0, Luck::new(seed, 0));
        Self::at(table, Opponent::Rounds(opponent), seed)
    }

    pub(crate) fn start_match(game: &Game, opponent: Contender, seed: u64) -> Result<Self, Error> {
        let contest = Match::new(game)?;
        let table = next_of(&contest, &opponent, Luck::new(seed, 0))?;
        Ok(Self::at(table, Opponent::Match(opponent, Box::new(contest)), seed))
    }

    fn at(table: Table, opponent: Opponent, seed: u64) -> Self {
        let view = View::of(&table, &opponent, 1, [0, 0]);
        Self { opponent, seed, table, decisions: Vec::new(), view }
    }

    /// The table of this round.
    pub fn game(&self) -> &Game {
        self.table.referee.game()
    }

    /// Where the game stands.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Whether this is a match that has been won, or that the person is out of.
    pub fn is_over(&self) -> bool {
        self.view.scoreboard.as_ref().is_some_and(|board| !board.seats.contains(&0))
    }

    pub(crate) fn moment(&self) -> Moment<'_> {
        self.table.moment(&self.view.bids, self.view.seat)
    }

    pub(crate) fn take_turn(&mut self, action: Action) -> Result<&View, Error> {
        let (mut table, before) = (self.table.clone(), self.view.bids.clone());
        table.referee.act_for(self.view.seat, action)?;
        // The referee may take a call by another name.
        let heard =
            table.referee.calls().get(self.view.calls.len()).map_or(action, |call| call.action);
        self.go_on(table, self.view.round)?;
        self.decisions.push((before, heard));
        Ok(&self.view)
    }

    pub(crate) fn deal(&mut self) -> Result<&View, Error> {
        self.view.showdown.as_ref().ok_or(Error::RoundNotOver)?;
        let (played, luck) = (self.view.round, Luck::new(self.seed, self.view.round));
        let table = match &self.opponent {
            _ if self.is_over() => return Err(rules::Error::MatchOver.into()),
            Opponent::Rounds(opponent) => single(self.game(), opponent, played, luck),
            Opponent::Match(opponent, contest) => next_of(contest, opponent, luck)?,
        };
        self.go_on(table, played + 1)?;
        self.decisions.clear();
        Ok(&self.view)
    }

    /// Deals the first of its single rounds again, with the person in another seat.
    pub(crate) fn reseat(&mut self, seat: usize) -> Result<(), Error> {
        let Opponent::Rounds(opponent) = &self.opponent else { return Ok(()) };
        self.game().cup(seat)?;
        self.go_on(single(self.game(), opponent, seat as u64, Luck::new(self.seed, 0)), 1)
    }

    /// Plays the model's turns, and only then takes that round as the session's.
    fn go_on(&mut self, mut table: Table, round: u64) -> Result<(), Error> {
        table.play(&Budget::unlimited())?;
        if let (Opponent::Match(_, contest), Some(showdown)) =
            (&mut self.opponent, table.referee.showdown())
        {
            contest.settle(showdown)?;
        }
        self.view = View::of(&table, &self.opponent, round, [self.view.wins, self.view.losses]);
        self.table = table;
        Ok(())
    }
}

/// The next round of a match, in which the person is player 0.
fn next_of(contest: &Match, opponent: &Contender, luck: Luck) -> Result<Table, Error> {
    let places: Vec<usize> = (0..contest.start().players()).collect();
    Table::deal(contest, &places, |place| (place > 0).then_some(opponent), luck)
}

/// The round that comes after so many have been `played`.
fn single(game: &Game, opponent: &Arc<Contestant>, played: u64, luck: Luck) -> Table {
    let mine = (played % game.players() as u64) as usize;
    Table::single(
        game,
        (0..game.players()).map(|seat| (seat != mine).then(|| Arc::clone(opponent))).collect(),
        luck,
    )
}

impl View {
    /// The person's view of a round, with the score of the rounds before it.
    fn of(table: &Table, opponent: &Opponent, round: u64, [wins, losses]: [u64; 2]) -> Self {
        let (referee, seat) = (&table.referee, table.person());
        let (raises, can_say): (Vec<_>, Vec<_>) =
            referee.actions_of(seat).into_iter().partition(|action| action.bid().is_some());
        let payoff = referee.showdown().map_or(0, |showdown| showdown.payoff(seat));
        let scoreboard = match opponent {
            Opponent::Rounds(_) => None,
            Opponent::Match(_, contest) => Some(contest.scoreboard().clone()),
        };
        Self {
            round,
            seat,
            hand: referee.hands()[seat].clone(),
            bids: referee.round().clone(),
            calls: referee.calls().to_vec(),
            raises: raises.into_iter().filter_map(Action::bid).collect(),
            can_challenge: can_say.contains(&Action::Challenge),
            can_say,
            showdown: referee.showdown().cloned(),
            wins: wins + u64::from(payoff > 0),
            losses: losses + u64::from(payoff < 0),
            players: if scoreboard.is_some() { table.players.clone() } else { Vec::new() },
            scoreboard,
        }
    }
}
