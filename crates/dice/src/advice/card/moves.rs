//! The cases that a card tells apart, the moves that each may name, and their chances.
//!
//! A printed row of the table holds two cases: one for a good raise, and one for a poor one.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

/// What a card may say to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum CardMove {
    /// Challenge the last bid.
    Challenge,
    /// A raise with the lowest count, on a face that is drawn at random.
    Any,
    /// The lowest raise on the face of the last bid.
    Theirs,
    /// The raise that needs the fewest of the dice that I cannot see.
    Best,
}

/// Some moves, each with its chance in sixths. It prints as `1 sixth challenge, 2 sixths theirs, else best`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardCell(pub Vec<(CardMove, u8)>);

impl Display for CardCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(((last, _), others)) = self.0.split_last() else { return Ok(()) };
        others.iter().try_for_each(|(made, sixths)| {
            write!(f, "{sixths} sixth{} {made}, ", if *sixths == 1 { "" } else { "s" })
        })?;
        write!(f, "{}{last}", if others.is_empty() { "" } else { "else " })
    }
}

impl Serialize for CardCell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

/// The moves, in the order of a case's chances.
pub(super) const MOVES: [CardMove; 4] =
    [CardMove::Challenge, CardMove::Any, CardMove::Theirs, CardMove::Best];

/// How many needs of the last bid have rows. A bid that needs more is challenged.
pub(super) const NEEDS: usize = 3;
pub(super) const CASES: usize = 4 * NEEDS + 1;

/// A situation that has chances of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Case {
    Opening,
    Reply {
        /// Whether I have raised before in this round.
        is_later: bool,
        /// How many more the last bid needs than the bids of the first row.
        excess: usize,
        /// Whether my best raise needs more than the bids of the first row.
        is_poor: bool,
    },
}

impl Case {
    /// Every case, in the order of [`Case::index`].
    pub fn all() -> [Self; CASES] {
        std::array::from_fn(|index| match index.checked_sub(1) {
            None => Self::Opening,
            Some(k) => {
                Self::Reply { is_later: k >= 2 * NEEDS, excess: k / 2 % NEEDS, is_poor: k % 2 == 1 }
            }
        })
    }

    pub fn index(self) -> usize {
        let Self::Reply { is_later, excess, is_poor } = self else { return 0 };
        1 + 2 * (usize::from(is_later) * NEEDS + excess) + usize::from(is_poor)
    }

    /// The moves that it may name. The first row never challenges, since my own dice may prove its bids.
    pub fn moves(self) -> &'static [CardMove] {
        match self {
            Self::Opening => &[CardMove::Any, CardMove::Best],
            Self::Reply { excess: 0, .. } => &MOVES[1..],
            Self::Reply { .. } => &MOVES,
        }
    }
}

/// A figure for each move in each case: its chance, or what it loses.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ByMove(pub [[f32; MOVES.len()]; CASES]);

impl ByMove {
    pub fn add(&mut self, more: &Self, weight: f32) {
        let pairs = self.0.as_flattened_mut().iter_mut().zip(more.0.as_flattened());
        pairs.for_each(|(sum, more)| *sum += weight * more);
    }

    pub fn dot(&self, other: &Self) -> f64 {
        let pairs = self.0.as_flattened().iter().zip(other.0.as_flattened());
        pairs.map(|(&a, &b)| f64::from(a) * f64::from(b)).sum()
    }
}

/// The chance of each move in each case, in sixths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sixths(pub(super) [[u8; MOVES.len()]; CASES]);

impl Sixths {
    /// The nearest to these chances: each sixth goes to the move that is owed most.
    pub(super) fn nearest(chances: &ByMove) -> Self {
        Self(chances.0.map(|mut owed| {
            let mut sixths = [0; MOVES.len()];
            for _ in 0..6 {
                let most =
                    (0..owed.len()).max_by(|&a, &b| owed[a].total_cmp(&owed[b])).unwrap_or(0);
                (sixths[most], owed[most]) = (sixths[most] + 1, owed[most] - 1.0 / 6.0);
            }
            sixths
        }))
    }

    pub(super) fn chances(&self) -> ByMove {
        ByMove(self.0.map(|case| case.map(|sixths| f32::from(sixths) / 6.0)))
    }

    /// The moves that a case makes, each with its sixths.
    pub(super) fn of(&self, case: Case) -> impl Iterator<Item = (CardMove, u8)> {
        MOVES.into_iter().zip(self.0[case.index()]).filter(|&(_, sixths)| sixths > 0)
    }

    /// How many of them are printed. The last move of a case takes what is left, so it has no number.
    pub(super) fn printed(&self) -> usize {
        Case::all().into_iter().map(|case| self.of(case).count() - 1).sum()
    }

    /// Whether each case shares six sixths among the moves that it may name.
    pub(super) fn is_whole(&self) -> bool {
        Case::all().into_iter().all(|case| {
            self.of(case).all(|(made, _)| case.moves().contains(&made))
                && self.of(case).map(|(_, sixths)| u32::from(sixths)).sum::<u32>() == 6
        })
    }
}
