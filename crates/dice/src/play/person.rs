//! A simulated person, who bids by habit and makes calls by the odds.

use base::Budget;

use crate::advice::{AdviceOptions, Adviser, Model};
use crate::error::Result;
use crate::odds::Unseen;
use crate::opponents::{Cup, Habits, Turn};
use crate::policy::{Error, InfoSet, Mix, Policy, draw_bid, only_mix};
use crate::rules::{Action, Game, Hand, Round};

pub(super) struct Person {
    habits: Habits,
    unseen: Unseen,
    /// There is none at a table without calls.
    caller: Option<Adviser>,
}

impl Person {
    pub fn new(game: &Game, habits: Habits) -> Result<Self> {
        let caller =
            game.has_calls().then(|| game.adviser(&AdviceOptions::default().model(Model::Odds)));
        Ok(Self { habits, unseen: Unseen::new(game), caller: caller.transpose()? })
    }
}

impl Policy for Person {
    fn mix(&self, round: &Round, hand: &Hand) -> Result<Mix, Error> {
        only_mix(self, round, hand)
    }

    fn mixes(&self, round: &Round, hands: &[Hand], _: &Budget) -> Result<Vec<Mix>, Error> {
        let Self { habits, unseen, .. } = self;
        let turn = Turn::new(unseen, unseen.game.turn(round), round.state());
        let bids = turn.bids(&Cup::known(&unseen.game, hands), habits);
        let mix = |hand: usize| {
            let mut mix = Mix::with_capacity(bids.len() + 1);
            mix.extend(bids.iter().map(|(bid, chances)| (Action::Bid(*bid), chances[hand].into())));
            // What the bids leave is the challenge's share; at the opening it is only rounding.
            let left = 1.0 - mix.iter().map(|part| part.1).sum::<f64>();
            mix.extend(round.last().map(|_| (Action::Challenge, left.max(0.0))));
            mix
        };
        Ok((0..hands.len()).map(mix).collect())
    }

    fn act(&self, at: InfoSet, draw: f64, budget: &Budget) -> Result<Action, Error> {
        match self
            .caller
            .as_ref()
            .map(|caller| caller.advise_at(at))
            .transpose()?
            .map(|advice| advice.action)
        {
            Some(call @ (Action::Calza | Action::Pi)) => Ok(call),
            Some(call) if !at.game.is_to_bid(at.round, at.seat) => Ok(call),
            _ => draw_bid(self, at, draw, budget),
        }
    }
}
