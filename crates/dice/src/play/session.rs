//! A person's game against a model, a step at a time.

use serde::Serialize;

use super::{Contestant, Error};
use crate::rules::{Action, Bid, Game, Hand, Luck, Referee, Round, Showdown};

/// Rounds between one person and a model in every other seat. The person opens the first round
/// and moves a seat along for each new one. The model's turns are taken at once, so a session
/// always waits for the person's move or at a showdown.
#[derive(Clone)]
pub struct Session {
    opponent: Contestant,
    seed: u64,
    luck: Luck,
    pub(super) referee: Referee,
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
    /// The person's legal bids, the lowest first. There are none after a showdown.
    pub raises: Vec<Bid>,
    /// Whether the person may challenge.
    pub can_challenge: bool,
    /// How the round ended, once it has.
    pub showdown: Option<Showdown>,
    /// The showdowns that the person has won.
    pub wins: u64,
    /// Those that they have lost.
    pub losses: u64,
}

impl Session {
    pub(crate) fn start(game: &Game, opponent: Contestant, seed: u64) -> Self {
        let mut luck = Luck::new(seed, 0);
        let referee = Referee::roll(game, &mut luck);
        Self { opponent, seed, luck, view: View::of(&referee, 1, [0, 0]), referee }
    }

    /// The table.
    pub fn game(&self) -> &Game {
        self.referee.game()
    }

    /// Where the game stands.
    pub fn view(&self) -> &View {
        &self.view
    }

    pub(crate) fn take_turn(&mut self, action: Action) -> Result<&View, Error> {
        let mut referee = self.referee.clone();
        referee.act(action)?;
        self.go_on(referee, self.luck.clone(), self.view.round)
    }

    pub(crate) fn deal(&mut self) -> Result<&View, Error> {
        self.referee.showdown().ok_or(Error::RoundNotOver)?;
        let mut luck = Luck::new(self.seed, self.view.round);
        self.go_on(Referee::roll(self.game(), &mut luck), luck, self.view.round + 1)
    }

    /// Plays the model's turns, and only then takes that round as the session's.
    fn go_on(&mut self, mut referee: Referee, mut luck: Luck, round: u64) -> Result<&View, Error> {
        let mine = seat_in(round, &referee);
        while let Some(seat) = referee.turn().filter(|&seat| seat != mine) {
            referee.act(self.opponent.action(
                referee.round(),
                &referee.hands()[seat],
                luck.draw(),
            )?)?;
        }
        self.view = View::of(&referee, round, [self.view.wins, self.view.losses]);
        (self.referee, self.luck) = (referee, luck);
        Ok(&self.view)
    }
}

/// The person's seat in the round with this number.
fn seat_in(round: u64, referee: &Referee) -> usize {
    ((round - 1) % referee.game().players() as u64) as usize
}

impl View {
    /// The person's view of a round, with the score of the rounds before it.
    fn of(referee: &Referee, round: u64, [wins, losses]: [u64; 2]) -> Self {
        let (seat, actions) = (seat_in(round, referee), referee.actions());
        let payoff = referee.showdown().map_or(0, |showdown| showdown.payoff(seat));
        Self {
            round,
            seat,
            hand: referee.hands()[seat].clone(),
            bids: referee.round().clone(),
            raises: actions.iter().filter_map(|action| action.bid()).collect(),
            can_challenge: actions.contains(&Action::Challenge),
            showdown: referee.showdown().cloned(),
            wins: wins + u64::from(payoff > 0),
            losses: losses + u64::from(payoff < 0),
        }
    }
}
