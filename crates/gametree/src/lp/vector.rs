//! Vectors that are mostly zeros, on which an operation takes time only for the other entries.

use crate::scalar::Scalar;
use crate::sort;

/// A vector's entries that are not zero, each after its index.
pub(super) type Sparse<T> = Vec<(u32, T)>;

/// A vector that is being worked out. It is emptied by taking its entries, and then used again.
pub(super) struct Accumulator<T> {
    pub values: Vec<T>,
    /// One bit for each entry that has been written.
    marks: Vec<u64>,
}

impl<T: Scalar> Accumulator<T> {
    pub fn new(length: usize) -> Self {
        Self { values: vec![T::ZERO; length], marks: vec![0; length.div_ceil(64)] }
    }

    #[inline]
    pub fn entry(&mut self, index: u32) -> &mut T {
        self.marks[index as usize / 64] |= 1 << (index % 64);
        &mut self.values[index as usize]
    }

    /// Subtracts `factor` times a sparse vector.
    #[inline]
    pub fn subtract(&mut self, factor: &T, sparse: &[(u32, T)]) {
        sparse.iter().for_each(|(index, entry)| self.entry(*index).subtract_product(factor, entry));
    }

    /// Takes each entry that is not negligible, from the first. `visit` may change later ones.
    #[inline]
    pub fn take_forwards(&mut self, mut visit: impl FnMut(&mut Self, u32, T)) {
        for word in 0..self.marks.len() {
            while self.marks[word] != 0 {
                self.take(word, self.marks[word].trailing_zeros(), &mut visit);
            }
        }
    }

    /// The same from the last. `visit` may change earlier ones.
    #[inline]
    pub fn take_backwards(&mut self, mut visit: impl FnMut(&mut Self, u32, T)) {
        for word in (0..self.marks.len()).rev() {
            while let Some(bit) = self.marks[word].checked_ilog2() {
                self.take(word, bit, &mut visit);
            }
        }
    }

    #[inline]
    fn take(&mut self, word: usize, bit: u32, visit: &mut impl FnMut(&mut Self, u32, T)) {
        self.marks[word] ^= 1 << bit;
        let index = 64 * word as u32 + bit;
        let value = std::mem::replace(&mut self.values[index as usize], T::ZERO);
        if !value.is_negligible() {
            visit(self, index, value);
        }
    }

    pub fn take_all(&mut self) -> Sparse<T> {
        let mut entries = Vec::new();
        self.take_forwards(|_, index, value| entries.push((index, value)));
        entries
    }
}

/// A matrix, as sparse rows that lie one after the other.
pub(super) struct Rows<T> {
    starts: Vec<u32>,
    entries: Sparse<T>,
}

impl<T: Scalar> Rows<T> {
    /// From each entry's row, column and value.
    pub fn new<'a>(height: usize, entries: impl Iterator<Item = (u32, u32, &'a T)> + Clone) -> Self
    where
        T: 'a,
    {
        let (starts, sorted) = sort::by_row(height, (0, T::ZERO), || {
            entries.clone().map(|(row, column, value)| (row, (column, value.clone())))
        });
        Self { starts, entries: sorted }
    }

    #[inline]
    pub fn row(&self, row: u32) -> &[(u32, T)] {
        &self.entries[self.starts[row as usize] as usize..self.starts[row as usize + 1] as usize]
    }
}

/// `start` less the dot product of a sparse vector and a dense one.
#[inline]
pub(super) fn less_dot<T: Scalar>(mut start: T, sparse: &[(u32, T)], dense: &[T]) -> T {
    sparse.iter().for_each(|(index, entry)| start.subtract_product(entry, &dense[*index as usize]));
    start
}

pub(super) fn dense<T: Scalar>(length: usize, sparse: Sparse<T>) -> Vec<T> {
    let mut dense = vec![T::ZERO; length];
    sparse.into_iter().for_each(|(index, value)| dense[index as usize] = value);
    dense
}
