//! The rows of a card's table, the moves that each row may name, and their chances.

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

/// The moves, in the order of a row's chances.
pub(super) const MOVES: [CardMove; 4] =
    [CardMove::Challenge, CardMove::Any, CardMove::Theirs, CardMove::Best];

/// How many needs of the last bid have rows. A bid that needs more is challenged.
pub(super) const NEEDS: usize = 3;
pub(super) const ROWS: usize = 4 * NEEDS + 1;

/// The situation that one row of chances is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Row {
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

impl Row {
    /// Every row, in the order of [`Row::index`].
    pub fn all() -> [Self; ROWS] {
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

/// A figure for each move in each row: its chance, or what it loses.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ByMove(pub [[f32; MOVES.len()]; ROWS]);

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

/// The chance of each move in each row, in sixths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sixths(pub(super) [[u8; MOVES.len()]; ROWS]);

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
        ByMove(self.0.map(|row| row.map(|sixths| f32::from(sixths) / 6.0)))
    }

    /// The moves that a row makes, each with its sixths.
    pub(super) fn of(&self, row: Row) -> impl Iterator<Item = (CardMove, u8)> {
        MOVES.into_iter().zip(self.0[row.index()]).filter(|&(_, sixths)| sixths > 0)
    }

    /// How many of them are printed. The last move of a row takes what is left, so it has no number.
    pub(super) fn printed(&self) -> usize {
        Row::all().into_iter().map(|row| self.of(row).count() - 1).sum()
    }

    /// Whether each row shares six sixths among the moves that it may name.
    pub(super) fn is_whole(&self) -> bool {
        Row::all().into_iter().all(|row| {
            self.of(row).all(|(made, _)| row.moves().contains(&made))
                && self.of(row).map(|(_, sixths)| u32::from(sixths)).sum::<u32>() == 6
        })
    }
}
