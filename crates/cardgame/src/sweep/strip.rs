//! The kernel: a strip of rows, moved two columns along by each pass, at one division for two cells.
//!
//! With w the short player's win probability, a its value after a shown card and b after a doubted
//! bluff, the closed form reads
//!
//! - long to move:  w(i, j) = b(1 + i·a) / (1 + (i+1)b),         a = w(i−1, j), b = w(i, j−1);
//! - short to move: w(i, j) = (1 + j(1−b)a) / (1 + (j+1)(1−b)),  a = w(i, j−1), b = w(i−1, j).
//!
//! Division is by far the slowest step, so the first kind stays an undivided fraction, in registers.
//! Only the second kind is divided and stored: one number a row.
//!
//! Each vector lane takes its own run of rows, so a cell's neighbours are in the same lane of the
//! vector before, and nothing is shuffled or loaded unaligned. A lane runs one pass behind the lane
//! above, whose last row is then long since known.

use pulp::bytemuck::cast_slice;
use pulp::{Scalar, Simd, WithSimd};

use crate::Error;
use crate::error::filled;

/// The floats in the widest vector of any instruction set, and in a cache line.
const MAX_LANES: usize = 8;

/// What a row hands to the row below in one pass: two neighbouring cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge<T = f64> {
    /// The left cell.
    pub(super) short_to_move: T,
    /// The right cell, in which the long player moves, as a fraction.
    pub(super) numerator: T,
    pub(super) denominator: T,
}

impl Edge {
    /// Row 0: with no cards left, the short player can only guess, and the long one knows.
    pub(super) fn above_first_row(column: usize) -> Self {
        Self { short_to_move: 1.0 / (column as f64 + 1.0), numerator: 0.0, denominator: 1.0 }
    }
}

/// Consecutive rows of the rectangle, and how far along them the sweep has come.
pub(super) struct Strip {
    /// The width of the vectors, or 1 for rows that do not fill one.
    lanes: usize,
    /// The rows in each lane.
    depth: usize,
    first_row: usize,
    /// In pass p, the first row reaches column 2p − delay.
    delay: isize,
    last_column: usize,
    /// Each row's latest cell, with row `lane·depth + k` at `k·lanes + lane` past a cache line's start.
    cells: Vec<f64>,
    /// What each lane handed down in the last pass.
    handed: Edge<[f64; MAX_LANES]>,
}

impl Strip {
    /// The strip of `lanes × depth` rows under `above`, or at the top.
    pub(super) fn below(
        above: Option<&Strip>,
        lanes: usize,
        depth: usize,
        last_column: usize,
        parity: usize,
    ) -> Result<Self, Error> {
        let (first_row, delay) = match above {
            Some(above) => (above.first_row + above.rows(), above.last_delay() + 1),
            None => (1, 1 - parity as isize),
        };
        let cells = filled(0.5, lanes * depth + MAX_LANES)?;
        let ones = [1.0; MAX_LANES];
        let handed = Edge { short_to_move: ones, numerator: ones, denominator: ones };
        Ok(Self { lanes, depth, first_row, delay, last_column, cells, handed })
    }

    fn rows(&self) -> usize {
        self.lanes * self.depth
    }

    /// Each row is a column behind the one above, and each lane a pass more.
    fn lane_delay(&self, lane: usize) -> isize {
        self.delay + (lane * (self.depth + 2)) as isize
    }

    fn last_delay(&self) -> isize {
        self.lane_delay(self.lanes - 1) + self.depth as isize - 1
    }

    /// The pass in which the first row reaches column 1 or 2.
    fn first_pass(&self) -> usize {
        self.delay as usize / 2 + 1
    }

    /// The pass in which the last row hands down its cell of the last column.
    pub(super) fn last_pass(&self) -> usize {
        (self.last_column + self.last_delay() as usize) / 2 + 1
    }

    /// The cells that it computes in all, the slanted ends included.
    pub(super) fn states(&self) -> u64 {
        (self.last_pass() + 1 - self.first_pass()) as u64 * 2 * self.rows() as u64
    }

    /// Makes a pass for each of `edges`, from pass `first` on, and returns the cells computed.
    ///
    /// The edges come from the row above, and are replaced by this strip's last row.
    pub(super) fn run(&mut self, simd: impl Simd, first: usize, edges: &mut [Edge]) -> usize {
        let start = self.first_pass().max(first);
        let end = (self.last_pass() + 1).min(first + edges.len());
        if start >= end {
            return 0;
        }
        let edges = &mut edges[start - first..end - first];
        let (scalar, passes) = (self.lanes == 1, Passes { strip: self, start, edges });
        if scalar {
            Scalar.vectorize(passes)
        } else {
            simd.vectorize(passes)
        }
        (end - start) * 2 * self.rows()
    }
}

struct Passes<'a> {
    strip: &'a mut Strip,
    start: usize,
    edges: &'a mut [Edge],
}

impl WithSimd for Passes<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { strip, start, edges } = self;
        let (lanes, depth, first_row) = (S::F64_LANES, strip.depth, strip.first_row);
        let delays: [isize; MAX_LANES] = std::array::from_fn(|lane| strip.lane_delay(lane));
        let all_started = strip.last_delay() as usize / 2 + 1;
        let rows = load::<S>(&std::array::from_fn(|lane| (first_row + lane * depth) as f64));
        let lags = load::<S>(&delays.map(|delay| delay as f64));
        let top_lane = simd.equal_f64s(rows, simd.splat_f64s(first_row as f64));
        let skip = strip.cells.as_ptr().align_offset(MAX_LANES * size_of::<f64>()).min(MAX_LANES);
        let cells = &mut strip.cells[skip..skip + lanes * depth];
        let mut handed = Edge {
            short_to_move: load::<S>(&strip.handed.short_to_move),
            numerator: load::<S>(&strip.handed.numerator),
            denominator: load::<S>(&strip.handed.denominator),
        };

        for (edge, pass) in edges.iter_mut().zip(start..) {
            if pass <= all_started {
                for (lane, delay) in delays.iter().enumerate().take(lanes) {
                    let (column, row) = (2 * pass as isize - delay, first_row + lane * depth);
                    start_rows(&mut cells[lane..], lanes, row, column);
                }
            }
            let above = Edge {
                short_to_move: simd.select_f64s(
                    top_lane,
                    simd.splat_f64s(edge.short_to_move),
                    handed.short_to_move,
                ),
                numerator: simd.select_f64s(
                    top_lane,
                    simd.splat_f64s(edge.numerator),
                    handed.numerator,
                ),
                denominator: simd.select_f64s(
                    top_lane,
                    simd.splat_f64s(edge.denominator),
                    handed.denominator,
                ),
            };
            let columns = simd.sub_f64s(simd.splat_f64s((2 * pass) as f64), lags);
            let last = advance(simd, S::as_mut_simd_f64s(cells).0, above, rows, columns);
            // Each lane's last row moves one lane down, and the strip's own comes round to lane 0.
            handed = Edge {
                short_to_move: simd.rotate_right_f64s(last.short_to_move, 1),
                numerator: simd.rotate_right_f64s(last.numerator, 1),
                denominator: simd.rotate_right_f64s(last.denominator, 1),
            };
            *edge = Edge {
                short_to_move: first_lane::<S>(handed.short_to_move),
                numerator: first_lane::<S>(handed.numerator),
                denominator: first_lane::<S>(handed.denominator),
            };
        }
        store::<S>(&mut strip.handed.short_to_move, handed.short_to_move);
        store::<S>(&mut strip.handed.numerator, handed.numerator);
        store::<S>(&mut strip.handed.denominator, handed.denominator);
    }
}

/// Gives their boundary values to a lane's two rows that are about to reach columns 1 and 2.
///
/// Until then a row computes nonsense, which no real cell reads.
#[inline(always)]
fn start_rows(lane: &mut [f64], stride: usize, first_row: usize, first_column: isize) {
    for column in [1, 2] {
        let Ok(k) = usize::try_from(first_column - column) else { continue };
        if let Some(cell) = lane.get_mut(k * stride) {
            // w(i, 0) = 1 with short to move. With long to move it is i/(i+1), which the formula
            // yields from an imaginary w(i, −1) of the same size.
            let i = (first_row + k) as f64;
            *cell = if column == 2 { 1.0 } else { i / (i + 1.0) };
        }
    }
}

/// One pass down the rows. Returns the last one's edge.
#[inline(always)]
fn advance<S: Simd>(
    simd: S,
    cells: &mut [S::f64s],
    mut above: Edge<S::f64s>,
    i: S::f64s,
    j: S::f64s,
) -> Edge<S::f64s> {
    let mut at = (i, j);
    // Unrolled, the loop needs no instructions to move its values between registers.
    let (blocks, rest) = cells.as_chunks_mut::<4>();
    for block in blocks {
        for cell in block {
            above = step(simd, cell, above, &mut at);
        }
    }
    for cell in rest {
        above = step(simd, cell, above, &mut at);
    }
    above
}

/// Takes a row from w(i, j−2) through w(i, j−1) to w(i, j), and moves `at` on to the row below.
#[inline(always)]
fn step<S: Simd>(
    simd: S,
    cell: &mut S::f64s,
    above: Edge<S::f64s>,
    at: &mut (S::f64s, S::f64s),
) -> Edge<S::f64s> {
    let (one, (i, j)) = (simd.splat_f64s(1.0), *at);
    *at = (simd.add_f64s(i, one), simd.sub_f64s(j, one));
    // Long to move: p/q = (b + i·b·a) / (1 + (i+1)b).
    let (a, b) = (above.short_to_move, *cell);
    let p = simd.mul_add_e_f64s(simd.mul_f64s(i, b), a, b);
    let q = simd.mul_add_e_f64s(at.0, b, one);
    // Short to move, with a = p/q and 1 − b = u/s:  w = (q·s + j·u·p) / (q·s + (j·u + u)q).
    let s = above.denominator;
    let u = simd.sub_f64s(s, above.numerator);
    let (ju, qs) = (simd.mul_f64s(j, u), simd.mul_f64s(q, s));
    let numerator = simd.mul_add_e_f64s(ju, p, qs);
    *cell = simd.div_f64s(numerator, simd.mul_add_e_f64s(simd.add_f64s(ju, u), q, qs));
    Edge { short_to_move: b, numerator: p, denominator: q }
}

#[inline(always)]
fn load<S: Simd>(lanes: &[f64; MAX_LANES]) -> S::f64s {
    S::as_simd_f64s(lanes).0[0]
}

#[inline(always)]
fn store<S: Simd>(lanes: &mut [f64; MAX_LANES], vector: S::f64s) {
    S::as_mut_simd_f64s(lanes).0[0] = vector;
}

#[inline(always)]
fn first_lane<S: Simd>(vector: S::f64s) -> f64 {
    cast_slice(&[vector])[0]
}
