//! One seat's view of a round after some bids.

use base::Silent;

use super::super::strategy::Strategy;
use super::super::track::Track;
use super::super::verify::Response;
use super::ledger::Ledger;
use super::subgame::{Subgame, gap};
use super::{Ground, Mixes};
use crate::opponents::{Habits, Turn};
use crate::rules::{Action, Standing};

/// A bid that a seat makes less often than this, over all its hands that come there, is odd. A
/// search hardly trains what follows, and the few hands that make it are not those that people do.
const ODD: f64 = 0.01;

/// Plans that are further than this from an equilibrium of the rest of the round are re-solved.
const ROUGH: f64 = 0.02;

/// Where the bids have led, and what I do if it is my turn.
#[derive(Clone)]
pub(crate) struct Stage {
    pub seat: usize,
    pub last: Option<usize>,
    standing: Option<Standing>,
    pub(super) ledger: Ledger,
    /// The opponent's side of the equilibrium, against which every figure is taken.
    pub theirs: Track,
    /// For each seat and hand, the chance that a typical person with these bids holds it.
    people: [Vec<f64>; 2],
    /// Whether a bid since my last turn was odd.
    surprised: bool,
    /// How often the rest of the round has been re-solved.
    pub resolves: u32,
    pub mixes: Mixes,
}

impl Stage {
    pub(super) fn start(strategy: &Strategy, seat: usize) -> Self {
        let seats = &strategy.compiled().seats;
        let mut stage = Self {
            seat,
            last: None,
            standing: None,
            ledger: Ledger::new(strategy.compiled(), seat, strategy.track(seat)),
            theirs: strategy.track(1 - seat),
            people: [0, 1].map(|seat| seats[seat].probabilities.clone()),
            surprised: false,
            resolves: 0,
            mixes: Mixes::new(seats[seat].hands.len()),
        };
        if seat == 0 {
            let wins = stage.wins(strategy);
            stage.mixes.decide(strategy.compiled(), seat, None, &mut stage.ledger, &wins);
        }
        stage
    }

    /// The view after a bid, in all that does not depend on whose it is.
    fn after(&self, strategy: &Strategy, ground: &Ground, bidder: usize, position: usize) -> Self {
        let bid = strategy.compiled().positions[position].bid;
        let turn = Turn::new(&ground.unseen, bidder, self.standing);
        let mut next = self.clone();
        let people = &mut next.people[bidder];
        for (weight, clue) in
            people.iter_mut().zip(turn.clues(&ground.cups[bidder], Action::Bid(bid)))
        {
            *weight *= clue.chance(&Habits::TYPICAL);
        }
        let total: f64 = people.iter().sum();
        people.iter_mut().for_each(|weight| *weight /= total);
        (next.last, next.standing) =
            (Some(position), Some(strategy.game().step(self.standing, bid)));
        next
    }

    /// The view after my own bid.
    pub(super) fn bid(&self, strategy: &Strategy, ground: &Ground, position: usize) -> Self {
        let mut next = self.after(strategy, ground, self.seat, position);
        next.ledger = self.ledger.bid(strategy.compiled(), position);
        next.theirs = self.theirs.hear(position);
        next.surprised = next.ledger.weight() <= ODD * self.ledger.weight();
        next.mixes.follow(position);
        next
    }

    /// The view after the opponent's bid, with the rest of the round re-solved if need be.
    pub(super) fn hear(&self, strategy: &Strategy, ground: &Ground, position: usize) -> Self {
        let (compiled, seat) = (strategy.compiled(), self.seat);
        let mut next = self.after(strategy, ground, 1 - seat, position);
        next.ledger = self.ledger.hear(compiled, position);
        next.theirs = self.theirs.bid(position);
        next.surprised |= next.theirs.weight() <= ODD * self.theirs.weight();
        let usual = (!next.surprised).then(|| next.wins(strategy));
        let wins = usual.filter(|wins| next.gap(wins) <= ROUGH).unwrap_or_else(|| {
            let (board, people, earlier) = (&ground.board, &next.people, next.resolves);
            let subgame = Subgame { compiled, board, seat, last: position, people, earlier };
            next.theirs = subgame.solve(&mut next.ledger);
            next.resolves += 1;
            next.wins(strategy)
        });
        next.mixes.decide(compiled, seat, next.last, &mut next.ledger, &wins);
        next
    }

    /// On my turn, `[hand][action]`: the chance of winning by each legal bid and then by the
    /// challenge, with best play afterwards.
    pub fn wins(&self, strategy: &Strategy) -> Vec<Vec<f64>> {
        let Track { plan, node, range } = &self.theirs;
        Response::new(strategy.compiled(), self.seat, plan, &Silent).wins(*node, self.last, range)
    }

    fn gap(&self, wins: &[Vec<f64>]) -> f64 {
        let mine: Vec<_> = (0..wins.len()).map(|hand| (hand, self.ledger.reach(hand))).collect();
        let theirs = self.theirs.weight();
        let best = |wins: &Vec<f64>| theirs * wins.iter().copied().fold(0.0, f64::max);
        let best: Vec<f64> = wins.iter().map(best).collect();
        gap([&mine, &self.theirs.range], [&best, &self.ledger.worth])
    }

    /// Roughly the memory that it takes, with a plan for each seat if they are new.
    pub(super) fn bytes(&self, before: Option<&Self>) -> usize {
        let is_new = before.is_some_and(|before| before.resolves < self.resolves);
        let hands = self.people[0].len() + self.people[1].len();
        100 * hands + if is_new { 2 * self.theirs.plan.bytes() } else { 0 }
    }
}
