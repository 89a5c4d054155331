//! The normal equations (K·W·Kᵀ + E)·z = r, where the dense method spends its time.
//!
//! The work is cut into tiles of a fixed size, each for one thread, so that the rounding does not
//! follow the thread count.

use ndarray::linalg::general_mat_mul;
use ndarray::{ArrayView2, ArrayViewMut2, Axis, ShapeBuilder, s};
use rayon::prelude::*;

use crate::Error;
use crate::kernels::{Columns, add_multiple, dot, vectorised};
use crate::tolerance::DEPENDENT_PIVOT;

/// The side of one thread's share of a product.
const TILE: usize = 384;

/// A triangle or a panel is halved until it is this small, so that products do nearly all of its work.
const SMALL_PRODUCT: usize = 48;
const NARROW_PANEL: usize = 12;

/// The columns factorised at a time.
const PANEL: usize = 96;

/// K is weighted about this many entries at a time, which spares a whole copy of it.
const ENTRIES_PER_SLAB: usize = 1 << 18;
const LEAST_SLAB_WIDTH: usize = 256;

const SHAPED: &str = "the matrix is stored whole, column by column";

/// Asked between steps whether to go on.
pub(super) type Check<'a> = &'a dyn Fn() -> Result<(), Error>;

/// A Cholesky factor L, in the lower triangle, column by column.
pub(super) struct Normal {
    size: usize,
    factor: Vec<f64>,
    slab: Vec<f64>,
}

impl Normal {
    pub(super) fn new(size: usize) -> Self {
        Self { size, factor: vec![0.0; size * size], slab: Vec::new() }
    }

    /// Factorises K·diag(weights)·Kᵀ + diag(extra).
    pub(super) fn factorise(
        &mut self,
        matrix: &Columns,
        weights: &[f64],
        extra: &[f64],
        check: Check,
    ) -> Result<(), Error> {
        let size = self.size;
        for (j, column) in self.factor.chunks_mut(size).enumerate() {
            column[j..].fill(0.0);
            column[j] = extra.get(j).copied().unwrap_or(0.0);
        }
        let mut lower =
            ArrayViewMut2::from_shape((size, size).f(), &mut self.factor).expect(SHAPED);
        let width = (ENTRIES_PER_SLAB / size).max(LEAST_SLAB_WIDTH);
        for (block, weights) in matrix.entries.chunks(width * size).zip(weights.chunks(width)) {
            check()?;
            self.slab.resize(block.len(), 0.0);
            let columns = self.slab.chunks_exact_mut(size).zip(block.chunks_exact(size));
            vectorised(
                #[inline(always)]
                || {
                    for ((weighted, column), root) in
                        columns.zip(weights.iter().map(|weight| weight.sqrt()))
                    {
                        weighted.iter_mut().zip(column).for_each(|(to, entry)| *to = entry * root);
                    }
                },
            );
            let slab = ArrayView2::from_shape((size, weights.len()).f(), &self.slab).expect(SHAPED);
            add_gram(lower.view_mut(), 1.0, slab);
        }

        let floors: Vec<f64> = (0..size).map(|j| lower[(j, j)] * DEPENDENT_PIVOT).collect();
        for floors in floors.chunks(PANEL) {
            check()?;
            let (mut panel, right) = lower.split_at(Axis(1), floors.len());
            factorise_panel(panel.view_mut(), floors);
            lower = right.split_at(Axis(0), floors.len()).1;
            add_gram(lower.view_mut(), -1.0, panel.slice(s![floors.len().., ..]));
        }
        Ok(())
    }

    /// Solves L·Lᵀ·z = right.
    pub(super) fn solve(&self, mut right: Vec<f64>) -> Vec<f64> {
        vectorised(
            #[inline(always)]
            || {
                for (j, column) in self.factor.chunks(self.size).enumerate() {
                    right[j] /= column[j];
                    let known = right[j];
                    add_multiple(&mut right[j + 1..], -known, &column[j + 1..]);
                }
                for (j, column) in self.factor.chunks(self.size).enumerate().rev() {
                    right[j] = (right[j] - dot(&column[j + 1..], &right[j + 1..])) / column[j];
                }
            },
        );
        right
    }
}

/// A Cholesky factorisation of the first columns, which survives singular matrices, as degenerate
/// games give.
///
/// A pivot at or below its floor marks an equation that the earlier ones imply. It gets a huge pivot,
/// which sets its unknown to zero.
fn factorise_panel(mut panel: ArrayViewMut2<f64>, floors: &[f64]) {
    const HUGE: f64 = 1e100;
    let width = floors.len();
    if width > NARROW_PANEL {
        let half = (width / 2).next_multiple_of(4);
        let (mut left, right) = panel.split_at(Axis(1), half);
        let mut right = right.split_at(Axis(0), half).1;
        factorise_panel(left.view_mut(), &floors[..half]);
        let (below, beside) = (left.slice(s![half.., ..]), left.slice(s![half..width, ..]));
        general_mat_mul(-1.0, &below, &beside.t(), 1.0, &mut right);
        return factorise_panel(right, &floors[half..]);
    }
    let mut columns: Vec<&mut [f64]> =
        panel.columns_mut().into_iter().map(|column| column.into_slice().expect(SHAPED)).collect();
    vectorised(
        #[inline(always)]
        || {
            for (j, &floor) in floors.iter().enumerate() {
                let (done, rest) = columns.split_at_mut(j);
                let column = &mut rest[0][j..];
                for earlier in done {
                    add_multiple(column, -earlier[j], &earlier[j..]);
                }
                if column[0] > floor {
                    let inverse = 1.0 / column[0].sqrt();
                    column.iter_mut().for_each(|entry| *entry *= inverse);
                } else {
                    column.fill(0.0);
                    column[0] = HUGE;
                }
            }
        },
    );
}

/// lower += sign · G·Gᵀ, in the lower triangle. What is above the diagonal is left meaningless.
fn add_gram(mut lower: ArrayViewMut2<f64>, sign: f64, g: ArrayView2<f64>) {
    if g.nrows() <= SMALL_PRODUCT {
        return general_mat_mul(sign, &g, &g.t(), 1.0, &mut lower);
    }
    let half = (g.nrows() / 2).next_multiple_of(8);
    let (top, bottom) = g.split_at(Axis(0), half);
    let (left, right) = lower.split_at(Axis(1), half);
    let (first, mut square) = left.split_at(Axis(0), half);
    let second = right.split_at(Axis(0), half).1;
    let tiles: Vec<_> = (square.axis_chunks_iter_mut(Axis(0), TILE))
        .zip(bottom.axis_chunks_iter(Axis(0), TILE))
        .collect();
    let product = |(mut tile, rows): (ArrayViewMut2<f64>, ArrayView2<f64>)| {
        general_mat_mul(sign, &rows, &top.t(), 1.0, &mut tile);
    };
    if g.nrows() <= TILE {
        tiles.into_iter().for_each(product);
        add_gram(first, sign, top);
        return add_gram(second, sign, bottom);
    }
    rayon::join(
        || tiles.into_par_iter().with_max_len(1).for_each(product),
        || rayon::join(|| add_gram(first, sign, top), || add_gram(second, sign, bottom)),
    );
}
