//! A table and its rules: which bids and hands are legal, and what a hand counts.

use serde::Serialize;

use super::choices::{
    CalzaBarred, Fei, Ones, OnesReturn, PalificoChange, Raise, Straight, Wild, WildsEnd, Zhai,
};
use super::{Bid, BidState, Hand, Illegal, Round, Rules};
use crate::error::Result;

/// One round of Liar's Dice at a given table, under rules that are known to end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Game {
    pub(super) rules: Rules,
    pub(super) cups: Vec<usize>,
    pub(super) sides: usize,
    #[serde(skip)]
    pub(super) max_count: usize,
}

/// A way of counting a cup: a face, and the other face that is wild for it, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Tally {
    pub face: usize,
    pub wild: Option<usize>,
}

impl Game {
    /// The dice that a player usually begins a match with.
    pub const USUAL_DICE: usize = 5;
    /// The most players at a table.
    pub(crate) const MAX_PLAYERS: usize = 200;
    /// The most dice on a table.
    pub(crate) const MAX_DICE: usize = 2000;
    /// The most sides on a die.
    pub(crate) const MAX_SIDES: usize = 100;

    /// The same table with no call but the challenge, and with the usual rules of a match.
    #[must_use]
    pub fn bidding_alone(&self) -> Self {
        Self { rules: self.rules.bidding_alone(), ..self.clone() }
    }

    /// The same table, where every call is allowed that any rules have.
    pub(crate) fn with_every_call(&self) -> Self {
        let calza_barred =
            if self.rules.palifico { CalzaBarred::TwoPlayers } else { CalzaBarred::Palifico };
        let rules = Rules {
            calza: true,
            calza_barred,
            calza_in_turn: true,
            pi: true,
            pi_cap: Rules::MAX_STAKE,
            ..self.rules.clone()
        };
        Self { rules, ..self.clone() }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Each seat's number of dice, the opener first.
    pub fn cups(&self) -> &[usize] {
        &self.cups
    }

    /// The sides of each die.
    pub fn sides(&self) -> usize {
        self.sides
    }

    /// The number of seats.
    pub fn players(&self) -> usize {
        self.cups.len()
    }

    /// The highest count that may be bid: the dice on the table, and two a cup with 豹子.
    pub fn max_count(&self) -> usize {
        self.max_count
    }

    /// The seat whose turn it is, from 0.
    pub fn turn(&self, round: &Round) -> usize {
        match round.doubling {
            None => round.bids().len() % self.players(),
            Some((challenger, times)) if times % 2 == 0 => challenger.into(),
            Some(_) => self.bidder(round),
        }
    }

    /// The seat that made the last bid.
    pub(crate) fn bidder(&self, round: &Round) -> usize {
        (round.bids().len() + self.players() - 1) % self.players()
    }

    /// Every legal next bid, the lowest first.
    pub fn raises(&self, round: &Round) -> Vec<Bid> {
        let upwards = |low: Bid| (low.count()..=self.max_count).map(move |n| low.with_count(n));
        let lowest = self.lowest_raises(round.state()).filter(|_| round.stake() == 1);
        let mut bids: Vec<Bid> = lowest.flat_map(upwards).collect();
        bids.sort_by_key(|&bid| self.height(bid));
        bids
    }

    /// Adds a bid to the round, if it is legal. Under 斋 rules a bid on ones needs no mark.
    pub fn bid(&self, round: &mut Round, bid: Bid) -> Result<()> {
        self.check_undoubled(round, bid)?;
        let last = round.state();
        let bid = self.legal(last, bid).map_err(|why| why.of(bid, round.bids().len()))?;
        round.push(self.step(last, bid));
        Ok(())
    }

    /// What `hand` counts towards the round's last bid, with wilds and bonuses.
    pub fn matching(&self, round: &Round, hand: &Hand) -> Option<usize> {
        Some(self.matches(self.tally(round.state()?), hand))
    }

    /// The faces that count towards the round's last bid: its own, and any that is wild for it.
    pub fn counted_faces(&self, round: &Round) -> Vec<usize> {
        let tally = round.state().map(|state| self.tally(state));
        tally.iter().flat_map(|tally| [Some(tally.face), tally.wild]).flatten().collect()
    }

    /// The face that was wild as the round began, if its bids have ended that or its last is 斋.
    pub fn lost_wild(&self, round: &Round) -> Option<usize> {
        let is_lost = round.state().is_some_and(|state| state.wilds_ended || state.bid.is_zhai());
        self.wild_face().filter(|_| is_lost)
    }

    /// How cups are counted for the last bid of this state.
    pub(crate) fn tally(&self, state: BidState) -> Tally {
        let face = state.bid.face();
        let in_force = !state.wilds_ended && !state.bid.is_zhai();
        Tally { face, wild: self.wild_face().filter(|&wild| in_force && wild != face) }
    }

    /// What `hand` counts under a tally, with its bonus for 豹子.
    pub(crate) fn matches(&self, tally: Tally, hand: &Hand) -> usize {
        if self.rules().straight == Straight::Nothing && hand.is_straight() {
            return 0;
        }
        let natural = hand.count(tally.face);
        let wild = tally.wild.map_or(0, |wild| hand.count(wild));
        let full = self.rules().baozi && natural + wild == hand.dice().len();
        let identical = natural == 0 || wild == 0;
        natural + wild + usize::from(full) + usize::from(full && identical)
    }

    /// The bid as these rules spell it, or why it cannot follow `last`.
    pub(crate) fn legal(&self, last: Option<BidState>, bid: Bid) -> Result<Bid, Illegal> {
        if !(1..=self.sides).contains(&bid.face()) {
            return Err(Illegal::Face { sides: self.sides });
        }
        if !(1..=self.max_count).contains(&bid.count()) {
            return Err(Illegal::Count { most: self.max_count });
        }
        if bid.is_zhai() && !self.rules.has_zhai() {
            return Err(Illegal::NoZhai);
        }
        let bid = self.spelt(bid);
        let on_face = self.lowest_like(last, bid);
        if on_face.is_some_and(|lowest| lowest.count() <= bid.count()) {
            return Ok(bid);
        }
        let Some(lowest) = self.lowest_raises(last).min_by_key(|&bid| self.height(bid)) else {
            return Err(Illegal::NoRaiseLeft);
        };
        let marked = bid.with_zhai(true);
        let forgot_mark = last.is_some_and(|last| last.bid.is_zhai())
            && self.lowest_like(last, marked).is_some_and(|low| low.count() <= bid.count());
        Err(Illegal::TooLow {
            last: last.map(|last| last.bid),
            lowest,
            on_face,
            marked: forgot_mark.then_some(marked),
        })
    }

    /// Marks a bid on ones as 斋, where the rules have it.
    pub(crate) fn spelt(&self, bid: Bid) -> Bid {
        bid.with_zhai(bid.is_zhai() || (bid.face() == 1 && self.rules.has_zhai()))
    }

    /// The state of the round once the legal `bid` has followed `last`.
    pub(crate) fn step(&self, last: Option<BidState>, bid: Bid) -> BidState {
        let ends = Some(bid.face()) == self.wild_face()
            && match self.rules.wilds_end {
                WildsEnd::Never => false,
                WildsEnd::Opening => last.is_none(),
                WildsEnd::AnyBid => true,
            };
        let turn = (last.map_or(0, |last| usize::from(last.turn)) + 1) % self.period();
        BidState {
            bid,
            wilds_ended: ends || last.is_some_and(|last| last.wilds_ended),
            turn: turn as u8,
        }
    }

    /// After how many bids the same raises are legal again: 1, unless they depend on the seat.
    pub(super) fn period(&self) -> usize {
        let differ = |seat| self.may_change_face(seat) != self.may_change_face(0);
        if self.rules.palifico && (1..self.players()).any(differ) { self.players() } else { 1 }
    }

    fn may_change_face(&self, seat: usize) -> bool {
        !self.rules.palifico
            || self.rules.palifico_change == PalificoChange::OneDie && self.cups[seat] == 1
    }

    /// The face that is still wild after these bids, for a bid on another face that is not 斋.
    pub fn wild(&self, round: &Round) -> Option<usize> {
        self.wild_face().filter(|_| round.state().is_none_or(|last| !last.wilds_ended))
    }

    /// The face that is wild when the round starts.
    pub(crate) fn wild_face(&self) -> Option<usize> {
        match self.rules.wild {
            _ if self.rules.palifico => None,
            Wild::Ones => Some(1),
            Wild::Highest => Some(self.sides),
            Wild::None => None,
        }
    }

    /// Whether a round that starts with wilds may come to bids without them, on every face.
    pub(crate) fn can_end_wilds(&self) -> bool {
        self.rules.has_zhai() || self.can_end_wilds_for_good()
    }

    /// Whether a bid on the wild face may end the wilds for the rest of the round.
    pub(crate) fn can_end_wilds_for_good(&self) -> bool {
        let mut on_wilds = self.kinds().filter(|kind| Some(kind.face()) == self.wild_face());
        match self.rules.wilds_end {
            WildsEnd::Never => false,
            WildsEnd::Opening => on_wilds.any(|kind| self.lowest_like(None, kind).is_some()),
            WildsEnd::AnyBid => on_wilds.next().is_some(),
        }
    }

    /// Whether a higher face may be bid with any count.
    pub(crate) fn lets_counts_fall(&self) -> bool {
        self.rules.raise == Raise::FaceOrCount
    }

    /// The same players in the same order, when the one in `seat` opens.
    pub(crate) fn opened_by(&self, seat: usize) -> Result<Self> {
        let mut cups = self.cups.clone();
        cups.rotate_left(seat);
        self.in_match(&cups, self.rules.palifico)
    }

    /// The lowest legal bid on each face, with and without 斋. Every higher count is legal too.
    pub(crate) fn lowest_raises(&self, last: Option<BidState>) -> impl Iterator<Item = Bid> {
        self.kinds().filter_map(move |kind| self.lowest_like(last, kind))
    }

    /// A bid of one die on each face that can be bid, with and without 斋.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = Bid> {
        let marks: &[bool] = if self.rules.has_zhai() { &[false, true] } else { &[false] };
        let first = if self.rules.ones == Ones::Barred { 2 } else { 1 };
        (first..=self.sides)
            .flat_map(move |face| marks.iter().map(move |&zhai| Bid::new(1, face).with_zhai(zhai)))
            .filter(|&bid| self.spelt(bid) == bid)
    }

    /// The lowest legal bid with the face and mark of `like`.
    pub(crate) fn lowest_like(&self, last: Option<BidState>, like: Bid) -> Option<Bid> {
        if like.face() == 1 && self.rules.ones == Ones::Barred {
            return None;
        }
        let count = match last {
            None => self.lowest_opening(like)?,
            Some(last) => self.lowest_count(last, like)?.max(1),
        };
        (count <= self.max_count).then(|| like.with_count(count))
    }

    fn lowest_opening(&self, like: Bid) -> Option<usize> {
        if like.face() == 1 && !self.rules.open_on_ones && !self.rules.palifico {
            return None;
        }
        Some(match (self.rules.minimum_opening, like.is_zhai()) {
            (false, _) => 1,
            (true, true) => self.players(),
            (true, false) => (3 * self.players()).div_ceil(2),
        })
    }

    fn lowest_count(&self, BidState { bid: last, turn, .. }: BidState, like: Bid) -> Option<usize> {
        let q = last.count();
        let same_face = last.face() == like.face();
        if !self.may_change_face(turn.into()) {
            return same_face.then_some(q + 1);
        }
        if let Some(extra) = self.extra_from_ones().filter(|_| !same_face) {
            if like.face() == 1 {
                return Some((q + 1 - extra).div_ceil(2));
            } else if last.face() == 1 {
                return Some(2 * q + extra);
            }
        }
        let ordinary = if self.rank(like.face()) > self.rank(last.face()) {
            Some(if self.rules.raise == Raise::FaceOrCount { 1 } else { q })
        } else {
            (same_face || self.rules.raise == Raise::CountOrFace).then_some(q + 1)
        };
        match (last.is_zhai(), like.is_zhai()) {
            (false, true) => match self.rules.zhai {
                Zhai::Off => None,
                Zhai::Same if same_face => Some(q),
                Zhai::Same => ordinary,
                Zhai::OneLess => Some(q - 1),
                Zhai::HalfPlusOne => Some(q.div_ceil(2) + 1),
            },
            (true, false) => Some(match self.rules.fei {
                Fei::Double => 2 * q,
                Fei::PlusTwo => q + 2,
                Fei::DoublePlusOne => 2 * q + 1,
            }),
            _ => ordinary,
        }
    }

    /// Where ones are halved: what coming back from them takes, besides twice the count.
    fn extra_from_ones(&self) -> Option<usize> {
        let is_halved = self.rules.ones == Ones::Halved && !self.rules.palifico;
        is_halved.then_some(usize::from(self.rules.ones_return == OnesReturn::DoublePlusOne))
    }

    fn rank(&self, face: usize) -> usize {
        if face == 1 && self.rules.ones == Ones::Highest { self.sides + 1 } else { face }
    }

    /// Sorts bids as a table would call them low or high. Perudo's ones are worth double.
    pub(crate) fn height(&self, bid: Bid) -> (usize, usize, bool) {
        let (count, rank) = (bid.count(), self.rank(bid.face()));
        match self.extra_from_ones() {
            Some(extra) if bid.face() == 1 => (2 * count + extra - 1, self.sides + 1, false),
            _ if self.rules.raise == Raise::FaceOrCount => (rank, count, bid.is_zhai()),
            _ => (count, rank, bid.is_zhai()),
        }
    }
}
