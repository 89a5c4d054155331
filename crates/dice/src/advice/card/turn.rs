//! How a card is read at one turn: which case applies to a hand, and which bid each move makes.
//!
//! A bid *needs* its count, less what my cup counts for it. A shift is added where wilds do not help
//! the bid, so that one table serves for both ways of counting.
//!
//! A card starts with a *fixed bid*: the same one on the top face with every hand. It tells nothing of my
//! dice, and it skips the cheap raises from which an opponent could read them.

use serde::{Deserialize, Serialize};

use super::moves::{CardMove, Case, NEEDS};
use crate::odds::Unseen;
use crate::rules::{Bid, BidState, Game, Round, Tally};

/// The numbers of a card that are not chances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Frame {
    /// The table's first row is for bids that need at most this. A raise that needs no more is good.
    pub(super) first_need: usize,
    /// What is added to the need of a bid that wilds do not help.
    pub(super) shift: usize,
    /// The count of the fixed bid as the round starts, and once nothing is wild. With 0 there is none.
    pub(super) fixed_counts: [usize; 2],
}

impl Frame {
    /// The frame that the expected counts suggest for the opener.
    pub(super) fn usual(unseen: &Unseen) -> Self {
        let game = &unseen.game;
        let has_wilds = game.wild_face().is_some();
        let [usual, plain] = [has_wilds, false].map(|wild| unseen.others(0, wild).mean);
        let shift = (usual - plain).round() as usize;
        let dice = game.cups().iter().sum::<usize>();
        let fixed_counts = [(1 + usize::from(has_wilds)) * dice, dice].map(|n| n / game.sides());
        Self {
            first_need: (usual.round() as usize).saturating_sub(1).max(shift),
            shift,
            fixed_counts,
        }
    }

    /// Whether its numbers are within the game's counts, and a bid that my dice prove is in the first row.
    pub(super) fn fits(&self, game: &Game) -> bool {
        let counts = [self.first_need, self.fixed_counts[0], self.fixed_counts[1]];
        self.shift <= self.first_need && counts.iter().all(|&count| count <= game.max_count())
    }

    /// The fixed bid as the round starts, or once the bidding `is_plain`, if there is one.
    pub(super) fn fixed_bid(&self, game: &Game, is_plain: bool) -> Option<Bid> {
        let face = game.sides() - usize::from(game.wild_face() == Some(game.sides()));
        let kind = game.spelt(Bid::new(1, face).with_zhai(is_plain && game.rules().has_zhai()));
        let count = self.fixed_counts[usize::from(is_plain)];
        let exists = count > 0 && (!is_plain || game.can_end_wilds());
        let lowest = game.lowest_like(None, kind).filter(|_| exists)?;
        Some(lowest.with_count(count.max(lowest.count())))
    }
}

/// All of a turn that does not depend on my hand.
pub(super) struct Turn {
    frame: Frame,
    /// The count of the last bid, and how cups are counted for it.
    last: Option<(usize, Tally)>,
    /// The fixed bid, if the card makes it here.
    pub fixed_bid: Option<Bid>,
    /// The lowest raise of each kind, in rising order of face.
    pub raises: Vec<(Bid, Tally)>,
    /// Which of those the moves of these names make, where they are legal.
    theirs: Option<usize>,
    any: Vec<usize>,
    is_later: bool,
}

/// The case that a hand reads, and which of the raises is its best.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub case: Case,
    pub best: usize,
}

impl Turn {
    /// The turn after `last`. It `is_later` if I have made a bid in this round that was not a fixed bid.
    pub fn new(game: &Game, frame: Frame, last: Option<BidState>, is_later: bool) -> Self {
        let is_zhai = last.is_some_and(|last| last.bid.is_zhai());
        let is_plain = is_zhai || last.is_some_and(|last| last.wilds_ended);
        let is_due = |&fixed: &Bid| {
            let falls = last.is_some_and(|last| fixed.count() < last.bid.count());
            game.legal(last, fixed).is_ok() && !(falls && game.lets_counts_fall())
        };
        let raises = game.lowest_raises(last).map(|bid| (bid, game.tally(game.step(last, bid))));
        let raises = Vec::from_iter(raises);
        let bids = || raises.iter().map(|raise| raise.0).enumerate();
        let is_theirs =
            |bid: Bid| last.is_some_and(|last| bid.with_count(last.bid.count()) == last.bid);
        let drawn = || {
            bids()
                .filter(|(_, bid)| bid.is_zhai() == is_zhai && Some(bid.face()) != game.wild_face())
        };
        let lowest = drawn().map(|(_, bid)| bid.count()).min();
        Self {
            frame,
            last: last.map(|last| (last.bid.count(), game.tally(last))),
            fixed_bid: frame.fixed_bid(game, is_plain).filter(is_due),
            theirs: bids().position(|(_, bid)| is_theirs(bid)),
            any: drawn()
                .filter(|(_, bid)| Some(bid.count()) == lowest)
                .map(|(index, _)| index)
                .collect(),
            is_later,
            raises,
        }
    }

    /// The turn that follows `round`.
    pub fn after(game: &Game, frame: Frame, round: &Round) -> Self {
        let mut own =
            round.bids().iter().enumerate().skip(game.turn(round)).step_by(game.players());
        let is_later = own.any(|(place, &bid)| {
            Self::new(game, frame, round.state_after(place), false).fixed_bid != Some(bid)
        });
        Self::new(game, frame, round.state(), is_later)
    }

    /// The needs of the last bid and of each raise, to a cup that counts what `held` gives.
    pub fn needs(
        &self,
        game: &Game,
        held: impl Fn(Tally) -> usize,
    ) -> (Option<isize>, impl DoubleEndedIterator<Item = (usize, isize)>) {
        let shift = if game.wild_face().is_some() { self.frame.shift } else { 0 };
        let need = move |count: usize, tally: Tally| {
            (count + if tally.wild.is_none() { shift } else { 0 }) as isize - held(tally) as isize
        };
        let last = self.last.map(|(count, tally)| need(count, tally));
        (last, self.raises.iter().map(move |&(bid, tally)| need(bid.count(), tally)).enumerate())
    }

    /// What such a cup reads, unless it must challenge.
    pub fn read(&self, game: &Game, held: impl Fn(Tally) -> usize) -> Option<Reading> {
        let (last, raises) = self.needs(game, held);
        // Of equal needs, this takes the highest face.
        let (best, best_need) = raises.rev().min_by_key(|&(_, need)| need)?;
        let Some(last) = last else { return Some(Reading { case: Case::Opening, best }) };
        let excess = (last - self.frame.first_need as isize).max(0) as usize;
        let is_poor = best_need > self.frame.first_need as isize;
        let case = Case::Reply { is_later: self.is_later, excess, is_poor };
        (excess < NEEDS).then_some(Reading { case, best })
    }

    /// The raises among which a move draws evenly. A move that has no legal bid makes the best raise.
    pub fn raises_of<'a>(&'a self, chosen: CardMove, reading: &'a Reading) -> &'a [usize] {
        let raises = match chosen {
            CardMove::Challenge => return &[],
            CardMove::Any => &self.any[..],
            CardMove::Theirs => self.theirs.as_slice(),
            CardMove::Best => &[],
        };
        if raises.is_empty() { std::slice::from_ref(&reading.best) } else { raises }
    }
}
