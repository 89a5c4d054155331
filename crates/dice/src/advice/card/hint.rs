//! What a card does at one turn, and why.

use std::fmt;

use serde::Serialize;

use super::moves::{CardCell, Case, Sixths};
use super::turn::{Frame, Reading, Turn};
use crate::policy::Mix;
use crate::rules::{Action, Bid, Game, Hand, Round};

/// A card's moves at one turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CardHint {
    /// How the card is read here, in a sentence or two.
    pub reading: String,
    /// The actions that this comes to, each with its chance.
    pub mix: Mix,
    /// The facts behind the `reading`.
    pub lookup: CardLookup,
}

/// Where a hand finds its move on a card. It displays as English.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's sentence says what it means")]
pub enum CardLookup {
    NotInTurn,
    Fixed {
        bid: Bid,
    },
    NoRaise,
    NoRow {
        last: Bid,
        need: isize,
    },
    Opening {
        best: Bid,
        cell: CardCell,
    },
    Reply {
        last: Bid,
        need: isize,
        best: Bid,
        best_need: isize,
        is_poor: bool,
        is_later: bool,
        cell: CardCell,
    },
}

impl fmt::Display for CardLookup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotInTurn => write!(f, "The card only bids and challenges, in its turn."),
            Self::Fixed { bid } => write!(f, "The card bids {bid} here with any hand."),
            Self::NoRaise => write!(f, "There is no raise left."),
            Self::NoRow { last, need } => write!(f, "{last} needs {need}, which has no row."),
            Self::Opening { best, cell } => {
                write!(f, "The best opening is {best}. The card says: {cell}.")
            }
            Self::Reply { last, need, best, best_need, is_poor, is_later, cell } => write!(
                f,
                "{last} needs {need}. The best raise, {best}, needs {best_need}, which is {}. At a {} raise the card says: {cell}.",
                if *is_poor { "poor" } else { "good" },
                if *is_later { "later" } else { "first" },
            ),
        }
    }
}

/// The actions of a hand, each with its chance.
pub(super) fn mix(game: &Game, turn: &Turn, sixths: &Sixths, hand: &Hand) -> Mix {
    let (None, Some(reading)) =
        (turn.fixed_bid, turn.read(game, |tally| game.matches(tally, hand)))
    else {
        return vec![(turn.fixed_bid.map_or(Action::Challenge, Action::Bid), 1.0)];
    };
    let mut mix = Mix::new();
    for (made, sixths) in sixths.of(reading.case) {
        let raises = turn.raises_of(made, &reading);
        let bids = raises.iter().map(|&raise| Action::Bid(turn.raises[raise].0));
        for action in bids.chain(raises.is_empty().then_some(Action::Challenge)) {
            let chance = f64::from(sixths) / (6 * raises.len().max(1)) as f64;
            match mix.iter_mut().find(|part| part.0 == action) {
                Some(part) => part.1 += chance,
                None => mix.push((action, chance)),
            }
        }
    }
    mix
}

impl CardHint {
    pub(super) fn new(
        game: &Game,
        (frame, sixths): (Frame, &Sixths),
        round: &Round,
        hand: &Hand,
    ) -> Self {
        let (turn, held) = (Turn::after(game, frame, round), |tally| game.matches(tally, hand));
        let (need, mut raises) = turn.needs(game, held);
        let lookup = match (turn.fixed_bid, turn.read(game, held), round.last().zip(need)) {
            (Some(bid), ..) => CardLookup::Fixed { bid },
            (_, None, Some((last, need))) if !turn.raises.is_empty() => {
                CardLookup::NoRow { last, need }
            }
            (_, None, _) => CardLookup::NoRaise,
            (_, Some(Reading { case, best }), last) => {
                let (cell, best_need) =
                    (CardCell(sixths.of(case).collect()), raises.nth(best).unwrap_or_default().1);
                let best = turn.raises[best].0;
                match (case, last) {
                    (Case::Reply { is_later, is_poor, .. }, Some((last, need))) => {
                        CardLookup::Reply { last, need, best, best_need, is_poor, is_later, cell }
                    }
                    _ => CardLookup::Opening { best, cell },
                }
            }
        };
        Self::of(lookup, mix(game, &turn, sixths, hand))
    }

    pub(super) fn of(lookup: CardLookup, mix: Mix) -> Self {
        Self { reading: lookup.to_string(), mix, lookup }
    }
}
