//! The inverse of a sparse basis: its LU factors, and one more factor for each pivot since.
//!
//! A *place* is the position of a column in the basis.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::scalar::Scalar;

/// A vector's entries that are not zero, each after its index.
pub(super) type Sparse<T> = Vec<(u32, T)>;

/// In floating point, a pivot is at least this share of the largest entry in its column.
const STABLE_SHARE: f64 = 0.1;

/// One step of Gaussian elimination.
struct Step<T> {
    row: usize,
    place: usize,
    pivot: T,
    /// The rest of the pivot's row in U, by place.
    right: Sparse<T>,
}

/// A change of one column of the basis.
struct Update<T> {
    place: usize,
    pivot: T,
    others: Sparse<T>,
}

pub(super) struct Factors<T> {
    steps: Vec<Step<T>>,
    /// For each place, the rest of its column in U, by row.
    above: Vec<Sparse<T>>,
    /// Each row that was subtracted from others, and the multiples.
    lower: Vec<(usize, Sparse<T>)>,
    updates: Vec<Update<T>>,
}

/// Subtracts `factor` times a sparse vector from a dense one.
#[inline]
pub(super) fn subtract<T: Scalar>(dense: &mut [T], factor: &T, sparse: &[(u32, T)]) {
    sparse.iter().for_each(|(index, entry)| dense[*index as usize].subtract_product(factor, entry));
}

/// `start` less the dot product of a sparse vector and a dense one.
#[inline]
pub(super) fn less_dot<T: Scalar>(mut start: T, sparse: &[(u32, T)], dense: &[T]) -> T {
    sparse.iter().for_each(|(index, entry)| start.subtract_product(entry, &dense[*index as usize]));
    start
}

impl<T: Scalar> Factors<T> {
    /// Factors the matrix with these columns, unless it is singular. To keep the factors sparse, each pivot is in
    /// the column with the fewest entries left, and in the shortest row that is stable.
    pub fn new(columns: &[&Sparse<T>]) -> Option<Self> {
        let size = columns.len();
        let mut rows: Vec<Sparse<T>> = vec![Vec::new(); size];
        for (place, column) in columns.iter().enumerate() {
            column
                .iter()
                .for_each(|(row, entry)| rows[*row as usize].push((place as u32, entry.clone())));
        }
        // The rows that have had an entry in each column, and how many still have.
        let mut holders = Vec::from_iter(
            columns
                .iter()
                .map(|column| Vec::from_iter(column.iter().map(|(row, _)| *row as usize))),
        );
        let mut counts = Vec::from_iter(holders.iter().map(Vec::len));
        let mut queue =
            BinaryHeap::from_iter((0..size).map(|place| Reverse((counts[place], place))));
        let mut factors = Self {
            steps: Vec::new(),
            above: vec![Vec::new(); size],
            lower: Vec::new(),
            updates: Vec::new(),
        };
        let mut positions = vec![usize::MAX; size];

        while let Some(Reverse((count, place))) = queue.pop() {
            if count != counts[place] {
                continue;
            }
            counts[place] = usize::MAX;
            let mut column = Vec::from_iter(holders[place].iter().filter_map(|&row| {
                let position = rows[row].iter().position(|(other, _)| *other as usize == place)?;
                Some((row as u32, rows[row].swap_remove(position).1))
                    .filter(|(_, entry)| !entry.is_negligible())
            }));
            let size = |entry: &T| if T::IS_EXACT { 1.0 } else { entry.float().abs() };
            let least =
                STABLE_SHARE * column.iter().map(|(_, entry)| size(entry)).fold(0.0, f64::max);
            let stable = (0..column.len()).filter(|&index| size(&column[index].1) >= least);
            let chosen = stable.min_by_key(|&index| rows[column[index].0 as usize].len())?;
            let (row, pivot) = column.swap_remove(chosen);
            let right = std::mem::take(&mut rows[row as usize]);

            for (other, multiple) in &mut column {
                *multiple = multiple.clone() / &pivot;
                let target = &mut rows[*other as usize];
                target
                    .iter()
                    .enumerate()
                    .for_each(|(position, (place, _))| positions[*place as usize] = position);
                for (place, entry) in &right {
                    match target
                        .get_mut(positions[*place as usize])
                        .filter(|(found, _)| found == place)
                    {
                        Some((_, sum)) => sum.subtract_product(multiple, entry),
                        None => {
                            target.push((*place, -(multiple.clone() * entry)));
                            holders[*place as usize].push(*other as usize);
                            counts[*place as usize] += 1;
                        }
                    }
                }
            }
            for (other, entry) in &right {
                let other = *other as usize;
                counts[other] -= 1;
                queue.push(Reverse((counts[other], other)));
                factors.above[other].push((row, entry.clone()));
            }
            factors.lower.extend((!column.is_empty()).then_some((row as usize, column)));
            factors.steps.push(Step { row: row as usize, place, pivot, right });
        }
        Some(factors)
    }

    pub fn updates(&self) -> usize {
        self.updates.len()
    }

    /// B⁻¹b, by place, for a vector b by row.
    pub fn solve(&self, mut by_row: Vec<T>) -> Vec<T> {
        for (row, multiples) in &self.lower {
            if !by_row[*row].is_negligible() {
                let factor = by_row[*row].clone();
                subtract(&mut by_row, &factor, multiples);
            }
        }
        let mut by_place = vec![T::ZERO; by_row.len()];
        for Step { row, place, pivot, .. } in self.steps.iter().rev() {
            if !by_row[*row].is_negligible() {
                by_place[*place] = by_row[*row].clone() / pivot;
                subtract(&mut by_row, &by_place[*place], &self.above[*place]);
            }
        }
        for Update { place, pivot, others } in &self.updates {
            if !by_place[*place].is_negligible() {
                let factor = by_place[*place].clone() / pivot;
                subtract(&mut by_place, &factor, others);
                by_place[*place] = factor;
            }
        }
        by_place
    }

    /// cᵀB⁻¹, by row, for a vector c by place.
    pub fn solve_transposed(&self, mut by_place: Vec<T>) -> Vec<T> {
        for Update { place, pivot, others } in self.updates.iter().rev() {
            by_place[*place] = less_dot(by_place[*place].clone(), others, &by_place) / pivot;
        }
        let mut by_row = vec![T::ZERO; by_place.len()];
        for Step { row, place, pivot, right } in &self.steps {
            if !by_place[*place].is_negligible() {
                by_row[*row] = by_place[*place].clone() / pivot;
                subtract(&mut by_place, &by_row[*row], right);
            }
        }
        for (row, multiples) in self.lower.iter().rev() {
            by_row[*row] = less_dot(by_row[*row].clone(), multiples, &by_row);
        }
        by_row
    }

    /// Puts a new column a in this place, given B⁻¹a without its entry there, which is the pivot.
    pub fn replace(&mut self, place: usize, pivot: T, others: Sparse<T>) {
        self.updates.push(Update { place, pivot, others });
    }
}
