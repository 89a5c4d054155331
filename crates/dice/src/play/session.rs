//! A person's game against a model, a step at a time.

use base::Budget;
use serde::Serialize;

use super::Player;
use super::seated::SeatedRound;
use crate::advice::{Advice, Adviser};
use crate::error::{Result, RulesError};
use crate::input::{parse_one, understand};
use crate::policy::InfoSet;
use crate::rules::{Action, Bid, Call, Game, Hand, Match, Random, Round, Scoreboard, Showdown};

/// Rounds between one person and the same player in every other seat.
///
/// Unless they make up a match, the person moves a seat along for each new round. The other seats' turns are
/// taken at once, so a session always waits for the person's move or at a showdown.
#[derive(Clone)]
pub struct Session {
    opponent: Player,
    seed: u64,
    contest: Option<Match>,
    pub(super) table: SeatedRound,
    /// What the person has said in this round, each with what it answered.
    pub(super) decisions: Vec<(Round, Action)>,
    view: View,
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
    /// Deals the first of some single rounds, with the person in `seat`.
    pub fn new(game: &Game, opponent: Player, seat: usize, seed: u64) -> Result<Self> {
        game.cup(seat)?;
        Self::start(deal(game, None, seat, &opponent, Random::new(seed, 0))?, None, opponent, seed)
    }

    /// Deals the first round of a match, which the person opens.
    pub fn new_match(game: &Game, opponent: Player, seed: u64) -> Result<Self> {
        let contest = Match::new(game)?;
        Self::start(
            deal(game, Some(&contest), 0, &opponent, Random::new(seed, 0))?,
            Some(contest),
            opponent,
            seed,
        )
    }

    fn start(
        mut table: SeatedRound,
        contest: Option<Match>,
        opponent: Player,
        seed: u64,
    ) -> Result<Self> {
        table.play(&Budget::unlimited())?;
        let view = View::of(&table, contest.as_ref(), 1, [0, 0]);
        Ok(Self { opponent, seed, contest, table, decisions: Vec::new(), view })
    }

    /// The table of this round.
    pub fn game(&self) -> &Game {
        self.table.referee.game()
    }

    /// Where the game stands.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// What the person last said in this round.
    pub fn last_action(&self) -> Option<Action> {
        self.decisions.last().map(|decision| decision.1)
    }

    /// Whether this is a match that has been won, or that the person is out of.
    pub fn is_over(&self) -> bool {
        self.view.scoreboard.as_ref().is_some_and(|board| !board.seats.contains(&0))
    }

    /// What `adviser`, which must be for this round's table, would have the person do now.
    pub fn hint(&self, adviser: &Adviser) -> Result<Advice> {
        adviser.advise_at(self.info_set())
    }

    /// What the person knows now.
    pub fn info_set(&self) -> InfoSet<'_> {
        self.table.info_set(&self.view.bids, self.view.seat)
    }

    /// Makes the person's move, as they typed it, and then the other seats'. An error changes nothing.
    pub fn say(&mut self, text: &str) -> Result<&View> {
        if self.view.showdown.is_some() {
            return Err(RulesError::ShowdownOver.into());
        }
        let (mut table, before) = (self.table.clone(), self.view.bids.clone());
        let action = understand(self.game(), &before, self.view.seat, parse_one(text)?)?;
        table.referee.act_for(self.view.seat, action)?;
        self.go_on(table, self.view.round)?;
        self.decisions.push((before, action));
        Ok(&self.view)
    }

    /// Deals the next round, once this one has ended.
    pub fn next_round(&mut self) -> Result<&View> {
        self.view.showdown.as_ref().ok_or(RulesError::RoundNotOver)?;
        let (start, person) = match &self.contest {
            _ if self.is_over() => return Err(RulesError::MatchOver.into()),
            Some(contest) => (contest.start(), 0),
            None => (self.game(), (self.view.seat + 1) % self.game().players()),
        };
        let table = deal(
            start,
            self.contest.as_ref(),
            person,
            &self.opponent,
            Random::new(self.seed, self.view.round),
        )?;
        self.go_on(table, self.view.round + 1)?;
        self.decisions.clear();
        Ok(&self.view)
    }

    /// Plays the other seats' turns, and only then takes that round as the session's.
    fn go_on(&mut self, mut table: SeatedRound, round: u64) -> Result<()> {
        table.play(&Budget::unlimited())?;
        if let (Some(contest), Some(showdown)) = (&mut self.contest, table.referee.showdown()) {
            contest.settle(showdown)?;
        }
        self.view =
            View::of(&table, self.contest.as_ref(), round, [self.view.wins, self.view.losses]);
        self.table = table;
        Ok(())
    }
}

/// Deals a round in which `opponent` has every seat of the table `start` but the `person`'s.
fn deal(
    start: &Game,
    contest: Option<&Match>,
    person: usize,
    opponent: &Player,
    random: Random,
) -> Result<SeatedRound> {
    // The others keep their places as the person moves along, since they may remember earlier rounds.
    let players = start.players();
    let places = Vec::from_iter((0..players).map(|seat| (seat + players - person) % players));
    SeatedRound::deal(start, contest, &places, |place| (place != 0).then_some(opponent), random)
}

impl View {
    /// The person's view of a round, with the score of the rounds before it.
    fn of(
        table: &SeatedRound,
        contest: Option<&Match>,
        round: u64,
        [wins, losses]: [u64; 2],
    ) -> Self {
        let (referee, seat) = (&table.referee, table.person());
        let (raises, can_say): (Vec<_>, Vec<_>) =
            referee.actions_of(seat).into_iter().partition(|action| action.bid().is_some());
        let payoff = referee.showdown().map_or(0, |showdown| showdown.payoff(seat));
        let scoreboard = contest.map(|contest| contest.scoreboard().clone());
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
