//! The inverse of a sparse basis: its LU factors, and between them one more factor for each pivot since.
//! That is the middle product form (Huangfu and Hall, 2015), whose factors stay sparse where the tableau is not.
//!
//! A *place* is the position of a column in the basis. Within L and U, rows and places are both numbered by the
//! *step* of the elimination that took them, which makes those matrices triangular.

use super::elimination::Elimination;
use crate::scalar::Scalar;
use crate::sparse::{Accumulator, Rows, Sparse};

/// The factor I + column · rowᵀ, which changes one column of the basis. Its inverse is I − column · rowᵀ / pivot.
struct Update<T> {
    column: Sparse<T>,
    row: Sparse<T>,
    pivot: T,
}

/// A triangular matrix without its diagonal, both ways round.
struct Triangle<T> {
    rows: Rows<T>,
    columns: Rows<T>,
}

pub(super) struct Factors<T> {
    /// Each step's row, place and pivot.
    pivots: Vec<(u32, u32, T)>,
    step_of_row: Vec<u32>,
    step_of_place: Vec<u32>,
    lower: Triangle<T>,
    upper: Triangle<T>,
    updates: Vec<Update<T>>,
    /// The last column that was solved for, before U was applied, and the last row, just after it was.
    partial_column: Sparse<T>,
    partial_row: Sparse<T>,
    scratch: [Accumulator<T>; 2],
}

impl<T: Scalar> Factors<T> {
    /// Factors the matrix with these columns, unless it is singular.
    pub fn new(columns: &[&Sparse<T>]) -> Option<Self> {
        let (size, Elimination { pivots, lower, upper, .. }) =
            (columns.len(), Elimination::new(columns)?);
        let (mut step_of_row, mut step_of_place) = (vec![0; size], vec![0; size]);
        for ((row, place, _), step) in pivots.iter().zip(0..) {
            (step_of_row[*row as usize], step_of_place[*place as usize]) = (step, step);
        }
        let [lower, upper] = [lower, upper].map(|entries| {
            let rows = Rows::new(size, || {
                entries.iter().map(|(row, place, value)| {
                    (step_of_row[*row as usize], step_of_place[*place as usize], value.clone())
                })
            });
            let columns = Rows::new(size, || {
                rows.entries().map(|(row, column, value)| (column, row, value.clone()))
            });
            Triangle { rows, columns }
        });
        let scratch = [size; 2].map(Accumulator::new);
        Some(Self {
            pivots,
            step_of_row,
            step_of_place,
            lower,
            upper,
            updates: Vec::new(),
            partial_column: Vec::new(),
            partial_row: Vec::new(),
            scratch,
        })
    }

    pub fn updates(&self) -> usize {
        self.updates.len()
    }

    /// B⁻¹b, by place, for a vector b by row.
    pub fn solve(&mut self, by_row: &[(u32, T)]) -> Sparse<T> {
        let [one, other] = &mut self.scratch;
        by_row
            .iter()
            .for_each(|(row, value)| *one.entry(self.step_of_row[*row as usize]) = value.clone());
        one.take_forwards(|rest, step, value| {
            rest.subtract(&value, self.lower.columns.row(step as usize));
            *other.entry(step) = value;
        });
        for Update { column, row, pivot } in &self.updates {
            other.project(row, pivot, column);
        }
        self.partial_column = other.entries();
        let mut by_place = Vec::new();
        other.take_backwards(|rest, step, value| {
            let (_, place, pivot) = &self.pivots[step as usize];
            let value = value / pivot;
            rest.subtract(&value, self.upper.columns.row(step as usize));
            by_place.push((*place, value));
        });
        by_place
    }

    /// cᵀB⁻¹, by row, for a vector c by place.
    pub fn solve_transposed(&mut self, by_place: &[(u32, T)]) -> Sparse<T> {
        let [one, other] = &mut self.scratch;
        for (place, value) in by_place {
            *other.entry(self.step_of_place[*place as usize]) = value.clone();
        }
        other.take_forwards(|rest, step, value| {
            let value = value / &self.pivots[step as usize].2;
            rest.subtract(&value, self.upper.rows.row(step as usize));
            *one.entry(step) = value;
        });
        self.partial_row = one.entries();
        for Update { column, row, pivot } in self.updates.iter().rev() {
            one.project(column, pivot, row);
        }
        let mut by_row = Vec::new();
        one.take_backwards(|rest, step, value| {
            rest.subtract(&value, self.lower.rows.row(step as usize));
            by_row.push((self.pivots[step as usize].0, value));
        });
        by_row
    }

    /// Puts a new column in this place. The last `solve` must have been of that column, and the last
    /// `solve_transposed` of the unit vector for this place. `pivot` is the solved column's entry there.
    pub fn replace(&mut self, place: usize, pivot: T) {
        let step = self.step_of_place[place];
        let mut column = std::mem::take(&mut self.partial_column);
        let old = self.upper.columns.row(step as usize).iter().map(|(row, value)| (*row, value));
        let diagonal = (step, &self.pivots[step as usize].2);
        column.extend(old.chain([diagonal]).map(|(row, value)| (row, -value.clone())));
        self.updates.push(Update { column, row: std::mem::take(&mut self.partial_row), pivot });
    }
}
