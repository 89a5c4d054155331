//! The inverse of a sparse basis: its LU factors, and one more factor for each pivot since.
//!
//! A *place* is the position of a column in the basis. Within L and U, rows and places are both numbered by the
//! *step* of the elimination that took them, which makes those matrices triangular.

use super::elimination::Elimination;
use super::vector::{Accumulator, Rows, Sparse, less_dot};
use crate::scalar::Scalar;

/// A change of one column of the basis.
struct Update<T> {
    place: u32,
    pivot: T,
    others: Sparse<T>,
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
            let entries = entries.iter().map(|(row, place, value)| {
                (step_of_row[*row as usize], step_of_place[*place as usize], value)
            });
            let columns =
                Rows::new(size, entries.clone().map(|(row, column, value)| (column, row, value)));
            Triangle { rows: Rows::new(size, entries), columns }
        });
        let scratch = [size; 2].map(Accumulator::new);
        Some(Self {
            pivots,
            step_of_row,
            step_of_place,
            lower,
            upper,
            updates: Vec::new(),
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
            rest.subtract(&value, self.lower.columns.row(step));
            *other.entry(step) = value;
        });
        other.take_backwards(|rest, step, value| {
            let (_, place, pivot) = &self.pivots[step as usize];
            let value = value / pivot;
            rest.subtract(&value, self.upper.columns.row(step));
            *one.entry(*place) = value;
        });
        for Update { place, pivot, others } in &self.updates {
            if !one.values[*place as usize].is_negligible() {
                let value = one.values[*place as usize].clone() / pivot;
                one.subtract(&value, others);
                *one.entry(*place) = value;
            }
        }
        one.take_all()
    }

    /// cᵀB⁻¹, by row, for a vector c by place.
    pub fn solve_transposed(&mut self, by_place: &[(u32, T)]) -> Sparse<T> {
        let [one, other] = &mut self.scratch;
        by_place.iter().for_each(|(place, value)| *one.entry(*place) = value.clone());
        for Update { place, pivot, others } in self.updates.iter().rev() {
            *one.entry(*place) =
                less_dot(one.values[*place as usize].clone(), others, &one.values) / pivot;
        }
        one.take_forwards(|_, place, value| {
            *other.entry(self.step_of_place[place as usize]) = value
        });
        other.take_forwards(|rest, step, value| {
            let value = value / &self.pivots[step as usize].2;
            rest.subtract(&value, self.upper.rows.row(step));
            *one.entry(step) = value;
        });
        let mut by_row = Vec::new();
        one.take_backwards(|rest, step, value| {
            rest.subtract(&value, self.lower.rows.row(step));
            by_row.push((self.pivots[step as usize].0, value));
        });
        by_row
    }

    /// Puts a new column a in this place, given B⁻¹a without its entry there, which is the pivot.
    pub fn replace(&mut self, place: usize, pivot: T, others: Sparse<T>) {
        self.updates.push(Update { place: place as u32, pivot, others });
    }
}
