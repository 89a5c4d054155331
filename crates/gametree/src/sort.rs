//! The counting sort that lays out a sparse matrix row by row.

/// Sorts entries by their rows, and keeps their order within a row. Also gives where each row starts, and
/// where the last one ends. `blank` only fills the room until the entries are in place.
pub(crate) fn by_row<E: Clone, I: Iterator<Item = (u32, E)>>(
    height: usize,
    blank: E,
    entries: impl Fn() -> I,
) -> (Vec<u32>, Vec<E>) {
    let mut starts = vec![0; height + 2];
    entries().for_each(|(row, _)| starts[row as usize + 2] += 1);
    (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
    let mut sorted = vec![blank; starts[height + 1] as usize];
    entries().for_each(|(row, entry)| {
        let next = &mut starts[row as usize + 1];
        sorted[*next as usize] = entry;
        *next += 1;
    });
    starts.pop();
    (starts, sorted)
}
