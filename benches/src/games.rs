//! The matrix games that the benchmarks solve.

use ndarray::Array2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// Payoffs drawn uniformly from [−1, 1), the same on every run.
pub fn uniform(rows: usize, columns: usize) -> Array2<f64> {
    let mut random = Pcg64::seed_from_u64(1);
    Array2::from_shape_simple_fn((rows, columns), || random.random_range(-1.0..1.0))
}

/// Whole payoffs from −100 to 100.
pub fn integers(size: usize) -> Array2<f64> {
    uniform(size, size).mapv(|payoff| (100.0 * payoff).round())
}

/// Colonel Blotto: each side splits its soldiers over the fields, and the payoff is the fields won
/// less the fields lost.
pub fn blotto(soldiers: [i32; 2], fields: usize) -> Array2<f64> {
    let [ours, theirs] = soldiers.map(|soldiers| splits(soldiers, fields));
    Array2::from_shape_fn((ours.len(), theirs.len()), |(i, j)| {
        ours[i].iter().zip(&theirs[j]).map(|(a, b)| f64::from((a - b).signum())).sum()
    })
}

fn splits(soldiers: i32, fields: usize) -> Vec<Vec<i32>> {
    if fields == 1 {
        return vec![vec![soldiers]];
    }
    let with = |last| {
        splits(soldiers - last, fields - 1).into_iter().map(move |rest| [rest, vec![last]].concat())
    };
    (0..=soldiers).flat_map(with).collect()
}
