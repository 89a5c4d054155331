//! The cells between a table's labels, wherever they come from.

use cells::Delimiter;

use super::{Problem, ReadOptions, excerpt};
use crate::Error;

/// A cell's row and column, counting from 0.
pub(super) type At = [usize; 2];

/// Where the cells come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Only a table has summaries at its edges.
    Table,
    /// A list's heading may say that its payoffs are win rates, and so what a win is worth.
    List(Option<f64>),
    Array,
}

pub(super) struct Grid<'a> {
    pub(super) shape: [usize; 2],
    pub(super) text: &'a dyn Fn(At) -> &'a str,
    /// Places a cell's problem in the text.
    pub(super) fail: &'a dyn Fn(At, Problem) -> Error,
    pub(super) options: &'a ReadOptions,
    pub(super) delimiter: Delimiter,
    pub(super) kind: Kind,
}

impl<'a> Grid<'a> {
    /// Every cell, row by row.
    pub(super) fn cells(&self) -> impl Iterator<Item = (At, &'a str)> + Clone {
        let (text, [rows, columns]) = (self.text, self.shape);
        (0..rows).flat_map(move |i| (0..columns).map(move |j| ([i, j], text([i, j]))))
    }

    /// Where the cell comes among them.
    pub(super) fn index(&self, [i, j]: At) -> usize {
        i * self.shape[1] + j
    }

    /// The error for a problem that quotes the cell.
    pub(super) fn quote(&self, at: At, problem: fn(String) -> Problem) -> Error {
        (self.fail)(at, problem(excerpt((self.text)(at))))
    }
}
