//! The normal equations (K·W·Kᵀ + E)·z = r, where the dense method spends its time.
//!
//! The work is cut into tiles of a fixed size, and `faer` runs each on one thread. Its own threading
//! would cut by the thread count, and the rounding could follow.

use faer::linalg::matmul::matmul;
use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::linalg::triangular_solve::solve_lower_triangular_in_place;
use faer::reborrow::{Reborrow, ReborrowMut};
use faer::{Accum, MatMut, MatRef, Par};
use rayon::prelude::*;

use super::kernels::{Columns, add_multiple, dot, vectorised};
use crate::Error;
use crate::tolerance::DEPENDENT_PIVOT;

/// The side of one thread's share of a product.
const TILE: usize = 384;

/// The columns factorised at a time.
const PANEL: usize = 96;

/// K is weighted about this many entries at a time, which spares a whole copy of it.
const ENTRIES_PER_SLAB: usize = 1 << 18;
const LEAST_SLAB_WIDTH: usize = 256;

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
        let mut lower = MatMut::from_column_major_slice_mut(&mut self.factor, size, size);
        let width = (ENTRIES_PER_SLAB / size).max(LEAST_SLAB_WIDTH);
        for (block, weights) in matrix.entries.chunks(width * size).zip(weights.chunks(width)) {
            check()?;
            self.slab.clear();
            for (column, weight) in block.chunks(size).zip(weights) {
                let root = weight.sqrt();
                self.slab.extend(column.iter().map(|entry| entry * root));
            }
            let slab = MatRef::from_column_major_slice(&self.slab, size, weights.len());
            add_gram(lower.rb_mut(), 1.0, slab);
        }

        let floors: Vec<f64> = (0..size).map(|j| lower[(j, j)] * DEPENDENT_PIVOT).collect();
        for floors in floors.chunks(PANEL) {
            check()?;
            let (mut corner, _, mut below, mut rest) =
                lower.split_at_mut(floors.len(), floors.len());
            factorise_corner(corner.rb_mut(), floors);
            let corner = corner.rb();
            row_tiles(below.rb_mut()).into_par_iter().for_each(|tile| {
                solve_lower_triangular_in_place(corner, tile.transpose_mut(), Par::Seq);
            });
            add_gram(rest.rb_mut(), -1.0, below.rb());
            lower = rest;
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

/// An unblocked Cholesky factorisation that survives singular matrices, as degenerate games give.
///
/// A pivot at or below its floor marks an equation that the earlier ones imply. It gets a huge pivot,
/// which sets its unknown to zero. (`faer`'s own threshold is one absolute number for all pivots.)
fn factorise_corner(mut corner: MatMut<'_, f64>, floors: &[f64]) {
    const HUGE: f64 = 1e100;
    let size = floors.len();
    let mut block = vec![0.0; size * size];
    MatMut::from_column_major_slice_mut(&mut block, size, size).copy_from(corner.rb());
    vectorised(
        #[inline(always)]
        || {
            for (j, &floor) in floors.iter().enumerate() {
                let (done, rest) = block.split_at_mut(j * size);
                let column = &mut rest[j..size];
                for earlier in done.chunks(size) {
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
    corner.copy_from(MatRef::from_column_major_slice(&block, size, size));
}

fn row_tiles(mut matrix: MatMut<'_, f64>) -> Vec<MatMut<'_, f64>> {
    let mut tiles = Vec::new();
    while matrix.nrows() > 0 {
        let height = matrix.nrows().min(TILE);
        let (tile, rest) = matrix.split_at_row_mut(height);
        tiles.push(tile);
        matrix = rest;
    }
    tiles
}

/// lower += sign · G·Gᵀ, in the lower triangle.
fn add_gram(mut lower: MatMut<'_, f64>, sign: f64, g: MatRef<'_, f64>) {
    let mut tiles = Vec::new();
    for left in (0..g.nrows()).step_by(TILE) {
        let width = lower.ncols().min(TILE);
        let (strip, rest) = lower.split_at_col_mut(width);
        let places = (left..).step_by(TILE).map(|top| (top, left));
        tiles.extend(places.zip(row_tiles(strip)));
        lower = rest.split_at_row_mut(width).1;
    }
    tiles.into_par_iter().with_max_len(1).for_each(|((top, left), tile)| {
        let (a, b) = (g.subrows(top, tile.nrows()), g.subrows(left, tile.ncols()).transpose());
        if top == left {
            let (half, full) = (BlockStructure::TriangularLower, BlockStructure::Rectangular);
            triangular::matmul(tile, half, Accum::Add, a, full, b, full, sign, Par::Seq);
        } else {
            matmul(tile, Accum::Add, a, b, sign, Par::Seq);
        }
    });
}
