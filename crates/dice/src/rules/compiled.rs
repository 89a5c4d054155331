//! A game as plain arrays, for solvers that should know nothing of the rules.

use std::collections::{BTreeSet, HashMap};

use super::{Bid, BidState, Game, Hand, Tally, states};
use crate::error::Result;

/// A last bid, with whatever of the earlier bids still matters to the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    /// The last bid.
    pub bid: Bid,
    /// The bid is true when the seats' matches sum to at least this.
    pub count: usize,
    /// How cups are counted for it: an index into each [`SeatHands::matches`].
    pub tally: usize,
}

/// Everything that one seat may hold.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SeatHands {
    /// Every hand, in lexicographic order.
    pub hands: Vec<Hand>,
    /// Each hand's probability. It is 0 for a hand that would be rolled again.
    pub probabilities: Vec<f64>,
    /// What each hand counts, with wilds and bonuses, as `[tally][hand]`.
    pub matches: Vec<Vec<u8>>,
}

/// A game as plain data.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Compiled {
    /// The reachable positions. Every raise leads to a higher index.
    pub positions: Vec<Position>,
    /// The positions that a round may open with, in rising order.
    pub openings: Vec<usize>,
    /// The positions one raise away from each position, in rising order.
    pub raises: Vec<Vec<usize>>,
    /// The seats, the opener first.
    pub seats: Vec<SeatHands>,
}

impl Compiled {
    /// The most dice in a cup, so that what it counts with any bonus fits a byte.
    pub const MAX_CUP: usize = u8::MAX as usize - 2;

    /// The position that `bid` leads to from `from` (`None` before the opening), if it is legal.
    pub fn after(&self, from: Option<usize>, bid: Bid) -> Option<usize> {
        let choices = from.map_or(Some(&self.openings), |from| self.raises.get(from))?;
        choices.iter().copied().find(|&next| self.positions[next].bid == bid)
    }

    /// The positions that may follow `from`, in rising order.
    pub fn legal(&self, from: Option<usize>) -> &[usize] {
        from.map_or(&self.openings, |from| &self.raises[from])
    }

    /// The actions after `from`: each raise, and then `None` for the challenge.
    pub fn actions(&self, from: Option<usize>) -> impl Iterator<Item = Option<usize>> {
        self.legal(from).iter().copied().map(Some).chain(from.map(|_| None))
    }

    /// The hands that `seat` can be dealt, with their chances.
    pub fn deal(&self, seat: usize) -> Vec<(usize, f64)> {
        let chances = self.seats[seat].probabilities.iter().copied();
        chances.enumerate().filter(|&(_, chance)| chance > 0.0).collect()
    }

    /// Lists every position and every hand. The caller has checked that there are not too many.
    pub fn of(game: &Game) -> Result<Self> {
        let states = states(game)?;
        let index: HashMap<BidState, usize> = states.iter().copied().zip(0..).collect();
        let tallies: BTreeSet<Tally> = states.iter().map(|&s| game.tally(s)).collect();
        let following = |from: Option<BidState>| {
            let upwards =
                |low: Bid| (low.count()..=game.max_count()).map(move |n| low.with_count(n));
            let bids = game.lowest_raises(from).flat_map(upwards);
            let mut next: Vec<usize> = bids.map(|bid| index[&game.step(from, bid)]).collect();
            next.sort_unstable();
            next
        };
        let position = |&state: &BidState| Position {
            bid: state.bid,
            count: state.bid.count(),
            tally: tallies.range(..game.tally(state)).count(),
        };
        Ok(Self {
            positions: states.iter().map(position).collect(),
            openings: following(None),
            raises: states.iter().map(|&state| following(Some(state))).collect(),
            seats: game.cups().iter().map(|&dice| Self::seat(game, dice, &tallies)).collect(),
        })
    }

    fn seat(game: &Game, dice: usize, tallies: &BTreeSet<Tally>) -> SeatHands {
        let hands = Hand::all(dice, game.sides());
        let counts = |&tally| hands.iter().map(|hand| game.matches(tally, hand) as u8).collect();
        SeatHands {
            probabilities: hands
                .iter()
                .map(|hand| hand.probability(game.rules(), game.sides()))
                .collect(),
            matches: tallies.iter().map(counts).collect(),
            hands,
        }
    }
}
