//! Vectors and matrices that are mostly zeros, on which an operation takes time only for the other entries.

use crate::scalar::Scalar;

/// A vector's entries that are not zero, each after its index.
pub(crate) type Sparse<T> = Vec<(u32, T)>;

/// A vector that is being worked out. It is emptied by taking its entries, and then used again.
pub(crate) struct Accumulator<T> {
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

    /// Subtracts `along` times the dot product with `across`, divided by `divisor`.
    #[inline]
    pub fn project(&mut self, across: &[(u32, T)], divisor: &T, along: &[(u32, T)]) {
        let negated = less_dot(T::ZERO, across, &self.values);
        if !negated.is_negligible() {
            self.subtract(&(-negated / divisor), along);
        }
    }

    /// A copy of the entries that are not negligible.
    pub fn entries(&self) -> Sparse<T> {
        let mut entries = Vec::new();
        for (word, mut marks) in self.marks.iter().copied().enumerate() {
            while marks != 0 {
                let index = 64 * word + marks.trailing_zeros() as usize;
                let value = &self.values[index];
                entries.extend((!value.is_negligible()).then(|| (index as u32, value.clone())));
                marks &= marks - 1;
            }
        }
        entries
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
pub(crate) struct Rows<T> {
    starts: Vec<u32>,
    entries: Sparse<T>,
}

impl<T: Scalar> Rows<T> {
    /// From each entry's row, column and value, which it goes through twice. Within a row they keep their order.
    pub fn new<I: Iterator<Item = (u32, u32, T)>>(height: usize, entries: impl Fn() -> I) -> Self {
        let mut starts = vec![0; height + 2];
        entries().for_each(|(row, ..)| starts[row as usize + 2] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut sorted = vec![(0, T::ZERO); starts[height + 1] as usize];
        entries().for_each(|(row, column, value)| {
            let next = &mut starts[row as usize + 1];
            sorted[*next as usize] = (column, value);
            *next += 1;
        });
        starts.pop();
        Self { starts, entries: sorted }
    }

    pub fn of_columns<'a>(
        height: usize,
        columns: impl Iterator<Item = &'a Sparse<T>> + Clone,
    ) -> Self
    where
        T: 'a,
    {
        Self::new(height, || {
            columns.clone().zip(0..).flat_map(|(entries, column)| {
                entries.iter().map(move |(row, value)| (*row, column, value.clone()))
            })
        })
    }

    pub fn height(&self) -> usize {
        self.starts.len() - 1
    }

    /// How many entries it has.
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[(u32, T)] {
        &self.entries[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    /// Each entry's row, column and value.
    pub fn entries(&self) -> impl Iterator<Item = (u32, u32, &T)> {
        (0..self.height()).flat_map(|row| {
            self.row(row).iter().map(move |(column, value)| (row as u32, *column, value))
        })
    }

    /// Adds up the neighbours in a row that have the same column, and drops the sums that are zero.
    pub fn merged(self) -> Self {
        let (mut starts, mut entries) = (vec![0], Vec::with_capacity(self.count()));
        for row in 0..self.height() {
            for same in self.row(row).chunk_by(|a, b| a.0 == b.0) {
                let (column, mut sum) = same[0].clone();
                same[1..].iter().for_each(|(_, value)| sum += value);
                entries.extend((sum != T::ZERO).then_some((column, sum)));
            }
            starts.push(entries.len() as u32);
        }
        Self { starts, entries }
    }
}

/// `start` less the dot product of a sparse vector and a dense one.
#[inline]
pub(crate) fn less_dot<T: Scalar>(mut start: T, sparse: &[(u32, T)], dense: &[T]) -> T {
    sparse.iter().for_each(|(index, entry)| start.subtract_product(entry, &dense[*index as usize]));
    start
}

pub(crate) fn dense<T: Scalar>(length: usize, sparse: Sparse<T>) -> Vec<T> {
    let mut dense = vec![T::ZERO; length];
    sparse.into_iter().for_each(|(index, value)| dense[index as usize] = value);
    dense
}
