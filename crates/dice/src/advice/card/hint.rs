//! What a card does at one turn, and why.

use serde::Serialize;

use super::moves::{Case, Sixths};
use super::turn::{Frame, Reading, Turn};
use super::words::CardCell;
use crate::policy::Mix;
use crate::rules::{Action, Game, Hand, Round};

/// A card's moves at one turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CardHint {
    /// How the card is read here, in a sentence or two.
    pub reading: String,
    /// The actions that this comes to, each with its chance.
    pub mix: Mix,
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
        let last = round
            .last()
            .zip(need)
            .map(|(last, need)| format!("{last} needs {need}"))
            .unwrap_or_default();
        let reading = match (turn.fixed_bid, turn.read(game, held)) {
            (Some(fixed), _) => format!("The card bids {fixed} here with any hand."),
            (None, None) if turn.raises.is_empty() => "There is no raise left.".into(),
            (None, None) => format!("{last}, which has no row."),
            (None, Some(Reading { case, best })) => {
                let (cell, need) =
                    (CardCell(sixths.of(case).collect()), raises.nth(best).unwrap_or_default().1);
                let best = turn.raises[best].0;
                match case {
                    Case::Opening => format!("The best opening is {best}. The card says: {cell}."),
                    Case::Reply { is_later, is_poor, .. } => format!(
                        "{last}. The best raise, {best}, needs {need}, which is {}. At a {} raise the card says: {cell}.",
                        if is_poor { "poor" } else { "good" },
                        if is_later { "later" } else { "first" },
                    ),
                }
            }
        };
        Self { reading, mix: mix(game, &turn, sixths, hand) }
    }
}
