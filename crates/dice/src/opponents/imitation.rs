//! A simulated person.

use base::Budget;

use super::{Cup, Habits, Turn};
use crate::odds::Unseen;
use crate::policy::{Error, Mix, Policy};
use crate::rules::{Action, Hand, Round};

/// Plays by these habits, at one table.
pub(crate) struct Imitation(pub Habits, pub Unseen);

impl Policy for Imitation {
    fn mix(&self, round: &Round, hand: &Hand) -> Result<Mix, Error> {
        Ok(self.mixes(round, std::slice::from_ref(hand), &Budget::unlimited())?.remove(0))
    }

    fn mixes(&self, round: &Round, hands: &[Hand], _: &Budget) -> Result<Vec<Mix>, Error> {
        let Self(habits, unseen) = self;
        let turn = Turn::new(unseen, unseen.game.turn(round), round.standing());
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
}
