//! Gaussian elimination of a sparse square matrix, in an order that keeps it sparse.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::scalar::Scalar;
use crate::sparse::{Rows, Sparse};

/// In floating point, a pivot is at least this share of the largest entry in its column.
const STABLE_SHARE: f64 = 0.1;

/// The pivots in order, and the other entries of L and U. Each entry has the matrix's own row and column.
pub(super) struct Elimination<T> {
    pub pivots: Vec<(u32, u32, T)>,
    pub lower: Vec<(u32, u32, T)>,
    pub upper: Vec<(u32, u32, T)>,
    is_row_done: Vec<bool>,
    is_column_done: Vec<bool>,
}

impl<T: Scalar> Elimination<T> {
    /// There is none if the matrix is singular.
    pub fn new(columns: &[&Sparse<T>]) -> Option<Self> {
        let size = columns.len();
        let rows = Rows::of_columns(size, columns.iter().copied());
        let (pivots, lower, upper) = Default::default();
        let mut done = Self {
            pivots,
            lower,
            upper,
            is_row_done: vec![false; size],
            is_column_done: vec![false; size],
        };
        done.take_single_columns(columns, &rows)?;
        done.take_single_rows(columns, &rows)?;
        done.take_the_rest(&rows)?;
        Some(done)
    }

    fn pivot(&mut self, row: u32, column: u32, value: T) {
        (self.is_row_done[row as usize], self.is_column_done[column as usize]) = (true, true);
        self.pivots.push((row, column, value));
    }

    /// Pivots in each column that has one entry left, which changes no other entry. Most of a basis goes so.
    fn take_single_columns(&mut self, columns: &[&Sparse<T>], rows: &Rows<T>) -> Option<()> {
        let mut counts = Vec::from_iter(columns.iter().map(|column| column.len()));
        let mut singles = Vec::from_iter(
            (0..columns.len() as u32).filter(|&column| counts[column as usize] == 1),
        );
        while let Some(column) = singles.pop() {
            let (row, value) = columns[column as usize]
                .iter()
                .find(|(row, _)| !self.is_row_done[*row as usize])?;
            self.pivot(*row, column, value.clone());
            for (other, value) in rows
                .row(*row as usize)
                .iter()
                .filter(|(other, _)| !self.is_column_done[*other as usize])
            {
                self.upper.push((*row, *other, value.clone()));
                counts[*other as usize] -= 1;
                singles.extend((counts[*other as usize] == 1).then_some(*other));
            }
        }
        Some(())
    }

    /// The same for rows.
    fn take_single_rows(&mut self, columns: &[&Sparse<T>], rows: &Rows<T>) -> Option<()> {
        let count = |row: u32| {
            if self.is_row_done[row as usize] { 0 } else { rows.row(row as usize).len() }
        };
        let mut counts = Vec::from_iter((0..columns.len() as u32).map(count));
        let mut singles =
            Vec::from_iter((0..columns.len() as u32).filter(|&row| counts[row as usize] == 1));
        while let Some(row) = singles.pop() {
            let (column, pivot) = rows
                .row(row as usize)
                .iter()
                .find(|(column, _)| !self.is_column_done[*column as usize])?;
            self.pivot(row, *column, pivot.clone());
            for (other, value) in columns[*column as usize]
                .iter()
                .filter(|(other, _)| !self.is_row_done[*other as usize])
            {
                self.lower.push((*other, *column, value.clone() / pivot));
                counts[*other as usize] -= 1;
                singles.extend((counts[*other as usize] == 1).then_some(*other));
            }
        }
        Some(())
    }

    /// Each pivot is in the column with the fewest entries left, and in its shortest row that is stable.
    fn take_the_rest(&mut self, all: &Rows<T>) -> Option<()> {
        let size = self.is_row_done.len();
        // `holders` lists the rows that have had an entry in each column, and `counts` how many still have.
        let (mut rows, mut holders) = (vec![Vec::new(); size], vec![Vec::new(); size]);
        for row in (0..size).filter(|&row| !self.is_row_done[row]) {
            rows[row].extend(
                all.row(row)
                    .iter()
                    .filter(|(column, _)| !self.is_column_done[*column as usize])
                    .cloned(),
            );
            rows[row].iter().for_each(|(column, _): &(u32, T)| holders[*column as usize].push(row));
        }
        let mut counts = Vec::from_iter(holders.iter().map(Vec::len));
        let open = (0..size).filter(|&column| !self.is_column_done[column]);
        let mut queue = BinaryHeap::from_iter(open.map(|column| Reverse((counts[column], column))));
        let mut positions = vec![0; size];

        while let Some(Reverse((count, column))) = queue.pop() {
            if self.is_column_done[column] || count != counts[column] {
                continue;
            }
            let mut entries = Vec::from_iter(holders[column].iter().filter_map(|&row| {
                let position = rows[row].iter().position(|(other, _)| *other as usize == column)?;
                Some((row, rows[row].swap_remove(position).1))
                    .filter(|(_, value)| !value.is_negligible())
            }));
            let size = |value: &T| if T::IS_EXACT { 1.0 } else { value.float().abs() };
            let least =
                STABLE_SHARE * entries.iter().map(|(_, value)| size(value)).fold(0.0, f64::max);
            let stable = (0..entries.len()).filter(|&index| size(&entries[index].1) >= least);
            let (row, pivot) =
                entries.swap_remove(stable.min_by_key(|&index| rows[entries[index].0].len())?);
            let rest = std::mem::take(&mut rows[row]);

            for (other, value) in entries {
                let (multiple, target) = (value / &pivot, &mut rows[other]);
                target
                    .iter()
                    .enumerate()
                    .for_each(|(position, (column, _))| positions[*column as usize] = position);
                for (column, value) in &rest {
                    match target
                        .get_mut(positions[*column as usize])
                        .filter(|(found, _)| found == column)
                    {
                        Some((_, sum)) => sum.subtract_product(&multiple, value),
                        None => {
                            target.push((*column, -(multiple.clone() * value)));
                            holders[*column as usize].push(other);
                            counts[*column as usize] += 1;
                        }
                    }
                }
                self.lower.push((other as u32, column as u32, multiple));
            }
            for (other, value) in rest {
                counts[other as usize] -= 1;
                queue.push(Reverse((counts[other as usize], other as usize)));
                self.upper.push((row as u32, other, value));
            }
            self.pivot(row as u32, column as u32, pivot);
        }
        Some(())
    }
}
