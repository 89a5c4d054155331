//! How a card is read at one turn: which row applies to a hand, and which bid each move makes.
//!
//! A bid *needs* its count, less what my cup counts for it. A shift is added where wilds do not help
//! the bid, so that one table serves for both ways of counting.
//!
//! A card starts with a *pass*: the same bid on the top face with every hand. It tells nothing of my
//! dice, and it skips the cheap raises from which an opponent could read them.

use serde::{Deserialize, Serialize};

use super::moves::{CardMove, NEEDS, Row};
use crate::odds::Unseen;
use crate::rules::{Bid, BidState, Game, Round, Tally};

/// The numbers of a card that are not chances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Frame {
    /// The first row is for bids that need at most this. A raise that needs no more is good.
    pub(super) least: usize,
    /// What is added to the need of a bid that wilds do not help.
    pub(super) shift: usize,
    /// The count of the pass as the round starts, and once nothing is wild. With 0 there is none.
    pub(super) passes: [usize; 2],
}

impl Frame {
    /// The frame that the expected counts suggest for the opener.
    pub(super) fn usual(unseen: &Unseen) -> Self {
        let game = &unseen.game;
        let has_wilds = game.wild_face().is_some();
        let [usual, plain] = [has_wilds, false].map(|wild| unseen.others(0, wild).mean);
        let shift = (usual - plain).round() as usize;
        let dice = game.cups().iter().sum::<usize>();
        let passes = [(1 + usize::from(has_wilds)) * dice, dice].map(|n| n / game.sides());
        Self { least: (usual.round() as usize).saturating_sub(1).max(shift), shift, passes }
    }

    /// Whether its numbers are within the game's counts, and a bid that my dice prove is in the first row.
    pub(super) fn fits(&self, game: &Game) -> bool {
        let counts = [self.least, self.passes[0], self.passes[1]];
        self.shift <= self.least && counts.iter().all(|&count| count <= game.max_count())
    }

    /// The pass as the round starts, or once the bidding `is_plain`, if there is one.
    pub(super) fn pass(&self, game: &Game, is_plain: bool) -> Option<Bid> {
        let face = game.sides() - usize::from(game.wild_face() == Some(game.sides()));
        let kind = game.spelt(Bid::new(1, face).with_zhai(is_plain && game.rules().has_zhai()));
        let count = self.passes[usize::from(is_plain)];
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
    /// The pass, if the card makes it here.
    pub pass: Option<Bid>,
    /// The lowest raise of each kind, in rising order of face.
    pub raises: Vec<(Bid, Tally)>,
    /// Which of those the moves of these names make, where they are legal.
    theirs: Option<usize>,
    any: Vec<usize>,
    is_later: bool,
}

/// The row that a hand reads, and which of the raises is its best.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub row: Row,
    pub best: usize,
}

impl Turn {
    /// The turn after `last`. It `is_later` if I have made a bid in this round that was not a pass.
    pub fn new(game: &Game, frame: Frame, last: Option<BidState>, is_later: bool) -> Self {
        let is_zhai = last.is_some_and(|last| last.bid.is_zhai());
        let is_plain = is_zhai || last.is_some_and(|last| last.wilds_ended);
        let is_due = |&pass: &Bid| {
            let falls = last.is_some_and(|last| pass.count() < last.bid.count());
            game.legal(last, pass).is_ok() && !(falls && game.lets_counts_fall())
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
            pass: frame.pass(game, is_plain).filter(is_due),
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
            Self::new(game, frame, round.state_after(place), false).pass != Some(bid)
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
        let (best, least) = raises.rev().min_by_key(|&(_, need)| need)?;
        let Some(last) = last else { return Some(Reading { row: Row::Opening, best }) };
        let excess = (last - self.frame.least as isize).max(0) as usize;
        let is_poor = least > self.frame.least as isize;
        let row = Row::Reply { is_later: self.is_later, excess, is_poor };
        (excess < NEEDS).then_some(Reading { row, best })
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
