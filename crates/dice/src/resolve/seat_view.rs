//! One seat's view of a round after some bids.

use base::Budget;

use super::legal::LegalActions;
use super::margins::Margins;
use super::plays::Plays;
use super::subgame::{Subgame, gap};
use super::trim::trim;
use crate::odds::Unseen;
use crate::opponents::{Cup, Habits, Turn};
use crate::rules::{Action, BidState, Compiled};
use crate::solver::FlatGame;
use crate::strategy::{Cursor, Strategy};

/// A bid that a seat makes less often than this, over all its hands that come there, is off the path. The
/// solver has hardly trained what follows, and the few hands that make it are not those that people hold.
const RARE: f64 = 0.01;

/// Plans that are further than this from an equilibrium of the rest of the round are re-solved.
const ROUGH: f64 = 0.008;

/// What every re-solve of one game needs.
pub(super) struct Tables {
    flat: FlatGame,
    unseen: Unseen,
    cups: [Cup; 2],
}

impl Tables {
    pub fn new(strategy: &Strategy) -> Self {
        let game = strategy.game();
        let cups = [0, 1].map(|seat| Cup::every(game, game.cups()[seat], usize::MAX));
        Self { flat: FlatGame::new(strategy.compiled(), None), unseen: Unseen::new(game), cups }
    }
}

/// Where the bids have led, and what I do if it is my turn.
pub(crate) struct SeatView {
    pub seat: usize,
    state: Option<BidState>,
    pub(super) margins: Margins,
    /// The opponent's side of the equilibrium, against which every figure is taken.
    pub theirs: Cursor,
    /// For each seat and hand, the chance that a typical person with these bids holds it.
    posteriors: [Vec<f64>; 2],
    /// Whether a bid since my last turn was off the path.
    is_off_path: bool,
    /// How many times the rest of the round has been re-solved.
    resolves: u32,
    /// Whether I have taken up a plan that one of those found.
    pub has_new_plan: bool,
    pub plays: Plays,
    /// On my turn, `[hand][action]`: the chance of winning by each action, with best play afterwards.
    pub wins: Vec<Vec<f64>>,
}

impl SeatView {
    pub(super) fn start(strategy: &Strategy, seat: usize) -> Self {
        let (compiled, seats) = (strategy.compiled(), &strategy.compiled().seats);
        let values =
            strategy.root_values(seat, &Budget::unlimited()).expect("nothing stops it").to_vec();
        let mut view = Self {
            seat,
            state: None,
            margins: Margins::new(strategy.cursor(seat), values),
            theirs: strategy.cursor(1 - seat),
            posteriors: [0, 1].map(|seat| seats[seat].probabilities.clone()),
            is_off_path: false,
            resolves: 0,
            has_new_plan: false,
            plays: Plays::new(seats[seat].hands.len()),
            wins: Vec::new(),
        };
        if seat == 0 {
            view.wins = view.theirs.wins(compiled);
            view.decide(compiled);
        }
        view
    }

    /// The view after a bid, in all that does not depend on whose it is.
    fn after(&self, strategy: &Strategy, tables: &Tables, position: usize, plays: Plays) -> Self {
        let (compiled, bidder) = (strategy.compiled(), self.theirs.turn);
        let (bid, mut posteriors) = (compiled.positions[position].bid, self.posteriors.clone());
        let turn = Turn::new(&tables.unseen, bidder, self.state);
        let clues = turn.clues(&tables.cups[bidder], Action::Bid(bid));
        for (weight, clue) in posteriors[bidder].iter_mut().zip(clues) {
            *weight *= clue.chance(&Habits::TYPICAL);
        }
        let total: f64 = posteriors[bidder].iter().sum();
        posteriors[bidder].iter_mut().for_each(|weight| *weight /= total);
        Self {
            state: Some(strategy.game().step(self.state, bid)),
            margins: match bidder == self.seat {
                true => self.margins.after_mine(compiled, position),
                false => self.margins.after_theirs(compiled, position),
            },
            theirs: self.theirs.after(position),
            posteriors,
            plays,
            wins: Vec::new(),
            ..*self
        }
    }

    /// The view after my own bid.
    pub(super) fn after_mine(&self, strategy: &Strategy, tables: &Tables, position: usize) -> Self {
        let next = self.after(strategy, tables, position, self.plays.after(position));
        Self { is_off_path: next.margins.weight() <= RARE * self.margins.weight(), ..next }
    }

    /// The view after the opponent's bid, with the rest of the round re-solved if need be.
    pub(super) fn after_theirs(
        &self,
        strategy: &Strategy,
        tables: &Tables,
        position: usize,
    ) -> Self {
        let (compiled, seat) = (strategy.compiled(), self.seat);
        let mut next = self.after(strategy, tables, position, self.plays.clone());
        next.is_off_path |= next.theirs.weight() <= RARE * self.theirs.weight();
        let usual = (!next.is_off_path).then(|| next.theirs.wins(compiled));
        next.wins = usual.filter(|wins| next.gap(wins) <= ROUGH).unwrap_or_else(|| {
            let (flat, posteriors, earlier) = (&tables.flat, &next.posteriors, next.resolves);
            let subgame = Subgame { compiled, flat, seat, last: position, posteriors, earlier };
            let (theirs, new_plan) = subgame.solve(&mut next.margins);
            next.theirs = theirs;
            if let Some(new_plan) = new_plan {
                next.margins.accept(new_plan);
                next.has_new_plan = true;
            }
            next.resolves += 1;
            next.theirs.wins(compiled)
        });
        next.decide(compiled);
        next
    }

    fn decide(&mut self, compiled: &Compiled) {
        let legal = LegalActions::new(compiled, self.seat, self.theirs.last);
        trim(compiled, &mut self.margins, self.wins.len(), &legal.actions);
        self.plays.decide(&legal, &mut self.margins, &self.wins);
    }

    fn gap(&self, wins: &[Vec<f64>]) -> f64 {
        let mine: Vec<_> = (0..wins.len()).map(|hand| (hand, self.margins.reach(hand))).collect();
        let theirs = self.theirs.weight();
        let best = |wins: &Vec<f64>| theirs * wins.iter().copied().fold(0.0, f64::max);
        let best: Vec<f64> = wins.iter().map(best).collect();
        gap([&mine, &self.theirs.range], [&best, &self.margins.values])
    }

    /// Roughly the memory that it takes, with a plan for each seat if they are new.
    pub(super) fn bytes(&self, before: Option<&Self>) -> usize {
        let is_new = before.is_some_and(|before| before.resolves < self.resolves);
        let hands = self.posteriors[0].len() + self.posteriors[1].len();
        let wins: usize = self.wins.iter().map(|row| size_of_val(&row[..])).sum();
        100 * hands + wins + if is_new { 2 * self.theirs.plan.bytes() } else { 0 }
    }
}
