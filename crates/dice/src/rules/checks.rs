//! Makes tables and hands, and refuses those that do not fit the rules.

use super::choices::{Ones, Raise, Straight, Zhai};
use super::{Game, Hand, Round, Rules, order};
use crate::error::{Error, Result, RulesError};

impl Game {
    /// A game in which seat `i` has `cups[i]` dice, and seat 0 opens. A player with none is out, and
    /// gets no seat.
    pub fn new(rules: Rules, cups: &[usize], sides: usize) -> Result<Self> {
        rules.check()?;
        let seated: Vec<usize> = cups.iter().copied().filter(|&dice| dice > 0).collect();
        let cups = if seated.len() < 2 { cups } else { &seated };
        if !(2..=Self::MAX_PLAYERS).contains(&cups.len()) {
            return Err(RulesError::Players {
                what: "table",
                players: cups.len(),
                most: Self::MAX_PLAYERS,
            }
            .into());
        }
        if let Some(seat) = cups.iter().position(|&dice| dice == 0) {
            return Err(RulesError::EmptyCup { seat: seat + 1 }.into());
        }
        let dice = cups.iter().fold(0, |sum: usize, &dice| sum.saturating_add(dice));
        if dice > Self::MAX_DICE {
            return Err(RulesError::TooManyDice { dice, most: Self::MAX_DICE }.into());
        }
        if !(2..=Self::MAX_SIDES).contains(&sides) {
            return Err(RulesError::Sides { sides, most: Self::MAX_SIDES }.into());
        }
        let max_count = dice + if rules.baozi { 2 * cups.len() } else { 0 };

        let game = Self { rules, cups: cups.to_vec(), sides, max_count };
        if game.lowest_raises(None).next().is_none() {
            return Err(RulesError::NoOpening { dice }.into());
        }
        // Only these rules let a count fall by enough to come round again.
        let Rules { raise, zhai, ones, .. } = game.rules;
        let resets = raise == Raise::FaceOrCount && (zhai != Zhai::Off || ones == Ones::Halved);
        if resets || matches!(zhai, Zhai::OneLess | Zhai::HalfPlusOne) {
            order::states(&game)?;
        }
        Ok(game)
    }

    /// A later round of the match that starts with this one. Too few dice for the minimum opening
    /// play without it.
    pub(crate) fn in_match(&self, cups: &[usize], palifico: bool) -> Result<Self> {
        let rules = Rules { palifico, ..self.rules().clone() };
        match Self::new(rules.clone(), cups, self.sides()) {
            Err(Error::Rules(RulesError::NoOpening { .. })) => {
                Self::new(Rules { minimum_opening: false, ..rules }, cups, self.sides())
            }
            game => game,
        }
    }

    /// The hand of `seat` that shows these faces, in any order.
    pub fn hand(&self, seat: usize, faces: &[usize]) -> Result<Hand> {
        let sides = self.sides();
        if let Some(index) = faces.iter().position(|face| !(1..=sides).contains(face)) {
            return Err(RulesError::NotAFace {
                place: index + 1,
                text: faces[index].to_string(),
                sides,
            }
            .into());
        }
        self.check_size(seat, faces.len())?;
        let hand = Hand::new(faces.iter().map(|&face| face as u8).collect());
        if self.rules().straight == Straight::Reroll && hand.is_straight() {
            return Err(RulesError::Rerolled { hand: hand.to_string() }.into());
        }
        Ok(hand)
    }

    /// Refuses a round that was read for another game.
    pub(crate) fn check_round(&self, round: &Round) -> Result<()> {
        let mut replayed = Round::default();
        round.bids().iter().try_for_each(|&bid| self.bid(&mut replayed, bid))?;
        for _ in 0..round.stake().ilog2() {
            let seat = round
                .doubling
                .filter(|_| replayed.stake() == 1)
                .map_or(self.turn(&replayed), |(seat, _)| seat.into());
            self.double(&mut replayed, seat)?;
        }
        if replayed == *round { Ok(()) } else { Err(RulesError::ForeignRound.into()) }
    }

    /// The number of dice in the cup of `seat`, if there is such a seat.
    pub(crate) fn cup(&self, seat: usize) -> Result<usize> {
        let missing = || {
            RulesError::NoSuchSeat { seat: seat.saturating_add(1), players: self.players() }.into()
        };
        self.cups().get(seat).copied().ok_or_else(missing)
    }

    pub(crate) fn check_size(&self, seat: usize, found: usize) -> Result<()> {
        let cup = self.cup(seat)?;
        if found == cup {
            Ok(())
        } else {
            Err(RulesError::HandSize { found, seat: seat + 1, cup }.into())
        }
    }

    /// Refuses a hand that was read for another seat or game.
    pub(crate) fn check_hand(&self, seat: usize, hand: &Hand) -> Result<()> {
        let faces: Vec<usize> = hand.dice().iter().map(|&face| face.into()).collect();
        self.hand(seat, &faces).map(drop)
    }
}
