//! The equilibrium model: a stored strategy, re-solved wherever the bids leave its path.

use std::sync::Arc;

use super::choice::{challenge, raise, sort_by_score};
use super::{Belief, Choice, Footing, Guarantee};
use crate::error::Result;
use crate::policy::Mix;
use crate::resolve::{Resolver, SeatView};
use crate::rules::{Action, Bid, Hand, Round};
use crate::strategy::Strategy;

/// The turn of one hand.
pub(super) struct ResolvedTurn<'a> {
    strategy: &'a Strategy,
    round: &'a Round,
    view: Arc<SeatView>,
    hand: usize,
}

impl<'a> ResolvedTurn<'a> {
    pub fn new(resolver: &'a Resolver, round: &'a Round, hand: &Hand) -> Result<Self> {
        let (strategy, view) = (resolver.strategy(), resolver.view(round)?);
        Ok(Self { strategy, round, hand: strategy.index(view.seat, hand)?, view })
    }

    pub fn mix(&self) -> Mix {
        self.strategy.named(self.view.plays.0[self.hand].mix.clone())
    }

    fn footing(&self) -> Footing {
        let play = &self.view.plays.0[self.hand];
        if play.reach == 0.0 {
            Footing::OffPath
        } else if play.is_improved {
            Footing::Improved
        } else if self.view.has_new_plan {
            Footing::OddBid
        } else {
            Footing::OnPath
        }
    }

    pub fn guarantee(&self) -> Guarantee {
        Guarantee::new(self.strategy.bounds(), self.view.seat, self.footing())
    }

    /// Every legal action with its figures: the likeliest first, and then those that win most.
    pub fn choices(&self) -> Vec<Choice> {
        let (compiled, SeatView { theirs, wins, .. }) = (self.strategy.compiled(), &*self.view);
        let raises = compiled.legal(theirs.last);
        let bids = raises.iter().map(|&position| {
            let challenged = theirs.after(position).challenges();
            raise(compiled.positions[position].bid, self.truth(position), challenged)
        });
        let doubt = theirs.last.map(|last| {
            challenge(compiled.positions[last].bid, 1.0 - self.truth(last), raises.is_empty())
        });
        let figures = bids.chain(doubt).zip(&wins[self.hand]);
        let mut choices: Vec<Choice> =
            figures.map(|(choice, &win)| Choice { win: Some(win), ..choice }).collect();
        sort_by_score(&mut choices, |choice| choice.win.unwrap_or(0.0));

        let mix = self.mix();
        let share = |action: Action| mix.iter().find(|part| part.0 == action).map_or(0.0, |p| p.1);
        sort_by_score(&mut choices, |choice| share(choice.action));
        if self.footing() != Footing::OffPath {
            choices.iter_mut().for_each(|choice| choice.mix = Some(share(choice.action)));
        }
        choices
    }

    pub fn belief(&self) -> Belief {
        let (game, seat) = (self.strategy.game(), 1 - self.view.seat);
        let hands = &self.strategy.compiled().seats[seat].hands;
        let expected = |face: usize| {
            let bid = Bid::new(1, face).with_zhai(self.round.last().is_some_and(Bid::is_zhai));
            let tally = game.tally(game.step(self.round.state(), bid));
            self.mean(|hand| game.matches(tally, &hands[hand]) as f64)
        };
        Belief { seat, expected: (1..=game.sides()).map(expected).collect() }
    }

    /// The chance that a bid is true.
    fn truth(&self, position: usize) -> f64 {
        let (compiled, seat) = (self.strategy.compiled(), self.view.seat);
        let claim = &compiled.positions[position];
        let held =
            |seat: usize, hand: usize| usize::from(compiled.seats[seat].matches[claim.tally][hand]);
        self.mean(|theirs| f64::from(held(seat, self.hand) + held(1 - seat, theirs) >= claim.count))
    }

    /// The mean of a figure over the opponent's hands.
    fn mean(&self, figure: impl Fn(usize) -> f64) -> f64 {
        let theirs = &self.view.theirs;
        theirs.range.iter().map(|&(hand, weight)| weight * figure(hand)).sum::<f64>()
            / theirs.weight()
    }
}
