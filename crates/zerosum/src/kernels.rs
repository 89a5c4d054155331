//! Matrix-vector products whose sums run in one fixed order, whatever the processor or thread count.

use rayon::prelude::*;

/// Partial sums kept side by side, enough to hide the latency of an addition.
const LANES: usize = 16;

/// Each thread takes about this many entries at a time.
const ENTRIES_PER_TASK: usize = 1 << 18;

/// Runs `work` compiled for the widest vectors that this processor has.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

#[inline(always)]
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut lanes = [0.0; LANES];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        for lane in 0..LANES {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    let rest: f64 = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    if a_blocks.is_empty() { rest } else { rest + lanes.iter().sum::<f64>() }
}

/// The least of these finite numbers, each times `sign`.
#[inline(always)]
pub(crate) fn least(numbers: &[f64], sign: f64) -> f64 {
    // `f64::min` would spend instructions on NaN.
    let lesser = |least: f64, number: f64| if number < least { number } else { least };
    let ((blocks, rest), mut lanes) = (numbers.as_chunks::<LANES>(), [f64::MAX; LANES]);
    for block in blocks {
        for lane in 0..LANES {
            lanes[lane] = lesser(lanes[lane], sign * block[lane]);
        }
    }
    let rest = rest.iter().map(|number| sign * number).fold(f64::MAX, lesser);
    if blocks.is_empty() { rest } else { lanes.into_iter().fold(rest, lesser) }
}

/// target += factor · source.
#[inline(always)]
pub(crate) fn add_multiple(target: &mut [f64], factor: f64, source: &[f64]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target += factor * source;
    }
}

/// A matrix stored column by column.
pub(crate) struct Columns {
    pub(crate) entries: Vec<f64>,
    pub(crate) height: usize,
}

impl Columns {
    pub(crate) fn width(&self) -> usize {
        self.entries.len() / self.height
    }

    fn columns_per_task(&self) -> usize {
        ENTRIES_PER_TASK.div_ceil(self.height).max(256)
    }

    /// K · v.
    pub(crate) fn times(&self, vector: &[f64]) -> Vec<f64> {
        let width = self.columns_per_task();
        let partial_sum = |(block, factors): (&[f64], &[f64])| {
            let mut sum = vec![0.0; self.height];
            vectorised(
                #[inline(always)]
                || {
                    let (fours, rest) = factors.as_chunks::<4>();
                    let mut columns = block.chunks(self.height);
                    let mut next =
                        || &columns.next().expect("each factor has a column")[..self.height];
                    // Four columns to a pass, so that the sums are loaded and stored less often.
                    for [p, q, r, s] in fours {
                        let (a, b, c, d, sum) =
                            (next(), next(), next(), next(), &mut sum[..self.height]);
                        for i in 0..self.height {
                            sum[i] = sum[i] + p * a[i] + q * b[i] + r * c[i] + s * d[i];
                        }
                    }
                    for &factor in rest {
                        add_multiple(&mut sum, factor, next());
                    }
                },
            );
            sum
        };
        let blocks = self.entries.par_chunks(width * self.height).zip(vector.par_chunks(width));
        let mut total = vec![0.0; self.height];
        for part in blocks.map(partial_sum).collect::<Vec<_>>() {
            add_multiple(&mut total, 1.0, &part);
        }
        total
    }

    /// Kᵀ · v.
    pub(crate) fn transposed_times(&self, vector: &[f64]) -> Vec<f64> {
        let width = self.columns_per_task();
        let mut products = vec![0.0; self.width()];
        let blocks = self.entries.par_chunks(width * self.height);
        blocks.zip(products.par_chunks_mut(width)).for_each(|(block, products)| {
            vectorised(
                #[inline(always)]
                || {
                    for (column, product) in block.chunks(self.height).zip(products) {
                        *product = dot(column, vector);
                    }
                },
            );
        });
        products
    }
}
