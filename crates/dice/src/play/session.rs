//! A person's game against a model, a step at a time.

use std::sync::Arc;

use serde::Serialize;

use super::{Luck, Player, Showdown};
use crate::{Action, Bid, Error, Game, Hand, Round};

/// Rounds between one person and a model in every other seat. The person opens the first round
/// and moves a seat along for each new one. The model's turns are taken at once, so a session
/// always waits for the person's move or at a showdown.
#[derive(Clone)]
pub struct Session {
    game: Game,
    opponent: Arc<dyn Player>,
    seed: u64,
    luck: Luck,
    hands: Vec<Hand>,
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
    /// Deals the first round. `opponent` must have been made for `game`.
    pub fn new(game: Game, opponent: Arc<dyn Player>, seed: u64) -> Self {
        let mut luck = Luck::new(seed, 0);
        let hands = luck.deal(&game);
        let view = View {
            round: 1,
            seat: 0,
            hand: hands[0].clone(),
            bids: Round::default(),
            raises: game.raises(&Round::default()),
            can_challenge: false,
            showdown: None,
            wins: 0,
            losses: 0,
        };
        Self { game, opponent, seed, luck, hands, view }
    }

    /// The table.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Where the game stands.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Makes the person's move, as they typed it.
    pub fn say(&mut self, text: &str) -> Result<&View, Error> {
        self.check_open()?;
        self.act(self.game.parse_action(&self.view.bids, text)?)
    }

    /// Makes the person's move, and then the model's. An error changes nothing.
    pub fn act(&mut self, action: Action) -> Result<&View, Error> {
        self.check_open()?;
        let mut next = self.clone();
        next.view.showdown = self.game.apply(&mut next.view.bids, &self.hands, action)?;
        self.go_on(next)
    }

    /// Deals the next round, once this one has ended.
    pub fn next_round(&mut self) -> Result<&View, Error> {
        if self.view.showdown.is_none() {
            return Err(Error::RoundNotOver);
        }
        let mut next = self.clone();
        next.luck = Luck::new(self.seed, self.view.round);
        next.hands = next.luck.deal(&self.game);
        next.view.round += 1;
        next.view.seat = (self.view.seat + 1) % self.game.players();
        next.view.hand = next.hands[next.view.seat].clone();
        (next.view.bids, next.view.showdown) = (Round::default(), None);
        self.go_on(next)
    }

    fn check_open(&self) -> Result<(), Error> {
        if self.view.showdown.is_some() { Err(Error::ShowdownOver) } else { Ok(()) }
    }

    /// Plays the model's turns in `next`, and only then takes it as the session.
    fn go_on(&mut self, mut next: Self) -> Result<&View, Error> {
        let (game, view) = (&self.game, &mut next.view);
        while view.showdown.is_none() && game.turn(&view.bids) != view.seat {
            let hand = &next.hands[game.turn(&view.bids)];
            let action = self.opponent.act(&view.bids, hand, next.luck.draw())?;
            view.showdown = game.apply(&mut view.bids, &next.hands, action)?;
        }
        view.can_challenge = view.showdown.is_none() && view.bids.last().is_some();
        view.raises = if view.showdown.is_none() { game.raises(&view.bids) } else { Vec::new() };
        if let Some(showdown) = &view.showdown {
            view.wins += u64::from(showdown.winner == view.seat);
            view.losses += u64::from(showdown.loser == view.seat);
        }
        *self = next;
        Ok(&self.view)
    }
}
