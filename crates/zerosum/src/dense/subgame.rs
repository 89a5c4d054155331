//! Some of a game's rows and columns, as the dense method sees them.

use rayon::prelude::*;

use crate::Game;
use crate::kernels::Columns;
use crate::scale::Scale;

/// A choice of strategies, with the players swapped if the column player has fewer. The normal
/// equations have one unknown for each strategy of the first player.
#[derive(Clone, PartialEq)]
pub(super) struct Subgame {
    pub(super) first: Vec<usize>,
    pub(super) second: Vec<usize>,
    swapped: bool,
}

impl Subgame {
    pub(super) fn new(rows: Vec<usize>, columns: Vec<usize>) -> Self {
        let swapped = columns.len() < rows.len();
        let (first, second) = if swapped { (columns, rows) } else { (rows, columns) };
        Self { first, second, swapped }
    }

    /// The part of this subgame at the given places.
    pub(super) fn part(&self, first: &[usize], second: &[usize]) -> Self {
        Self {
            first: first.iter().map(|&place| self.first[place]).collect(),
            second: second.iter().map(|&place| self.second[place]).collect(),
            swapped: self.swapped,
        }
    }

    /// K = [[B, 1], [1ᵀ, 0]], where B holds the first player's scaled payoffs.
    pub(super) fn bordered(&self, game: &Game, scale: Scale) -> Columns {
        let (cells, stride) = (game.cells(), game.shape().1);
        let height = self.first.len() + 1;
        let mut entries = vec![1.0; height * (self.second.len() + 1)];
        let columns = entries.par_chunks_mut(height).zip(&self.second).with_min_len(256);
        columns.for_each(|(column, &second)| {
            for (entry, &first) in column.iter_mut().zip(&self.first) {
                *entry = if self.swapped {
                    -scale.apply(cells[second * stride + first])
                } else {
                    scale.apply(cells[first * stride + second])
                };
            }
        });
        *entries.last_mut().expect("the border is never empty") = 0.0;
        Columns { entries, height }
    }

    /// The row and column strategies of the whole game. Weights past the last strategy are ignored.
    pub(super) fn spread(&self, game: &Game, first: &[f64], second: &[f64]) -> [Vec<f64>; 2] {
        let mut sides = [(&self.first, first), (&self.second, second)];
        if self.swapped {
            sides.reverse();
        }
        let mut strategies = <[usize; 2]>::from(game.shape()).map(|length| vec![0.0; length]);
        for (strategy, (indices, weights)) in strategies.iter_mut().zip(sides) {
            indices.iter().zip(weights).for_each(|(&index, &weight)| strategy[index] = weight);
        }
        strategies
    }
}
