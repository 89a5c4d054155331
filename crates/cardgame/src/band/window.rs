//! The sweep along the band, for one of the two bounds.
//!
//! Cells hold the short player's win probability, as in the full sweep.

use pulp::{Arch, Simd, WithSimd};

use base::Steps;

use super::bound::Bound;
use super::shape::{Band, Rows};
use crate::Error;

/// The cells that are computed together, which the compiler turns into vector instructions.
const BLOCK: usize = 4;

/// The anti-diagonals after which the band is fitted anew and the progress is reported.
const BATCH: usize = 256;

/// Bounds on the short player's win probability in each of the cells `stops`, and in its successors
/// after a shown card and after a doubted bluff. They come in the order of their anti-diagonals.
pub(super) fn sweep<const UPPER: bool>(
    band: Band,
    short_moves: bool,
    stops: &[(usize, usize)],
    progress: &Steps,
) -> Result<Vec<[Bound<UPPER>; 3]>, Error> {
    match band.hidden {
        1 => Arch::new().dispatch(Sweep::<UPPER, false> { band, short_moves, stops, progress }),
        _ => Arch::new().dispatch(Sweep::<UPPER, true> { band, short_moves, stops, progress }),
    }
}

/// One anti-diagonal of the band, from index 1 on, between two unknown cells.
#[derive(Default)]
struct Diagonal<const UPPER: bool> {
    heads: Vec<f64>,
    tails: Vec<f64>,
}

impl<const UPPER: bool> Diagonal<UPPER> {
    fn make_room(&mut self, cells: usize) {
        let length = self.heads.len().max(cells + BLOCK + 2);
        self.heads.resize(length, Bound::<UPPER>::UNKNOWN.head);
        self.tails.resize(length, Bound::<UPPER>::UNKNOWN.tail);
    }

    #[inline(always)]
    fn set(&mut self, index: usize, bound: Bound<UPPER>) {
        (self.heads[index], self.tails[index]) = (bound.head, bound.tail);
    }

    /// The cell in `row`, given the rows that this diagonal holds.
    fn get(&self, row: usize, (first, last): Rows) -> Bound<UPPER> {
        if !(first..=last).contains(&row) {
            return Bound::UNKNOWN;
        }
        Bound { head: self.heads[row - first + 1], tail: self.tails[row - first + 1] }
    }

    /// Computes `length` cells, and a few meaningless ones past them, from the diagonal `before`.
    ///
    /// Cell k has m ± k cards against the mover, of the `total`, and its successors at `a + k` and `b + k`.
    #[inline(always)]
    fn advance<const OWN_MOVE: bool, const SEVERAL: bool>(
        &mut self,
        before: &Self,
        (a, b): (usize, usize),
        m: usize,
        [total, hidden]: [f64; 2],
        length: usize,
    ) {
        let count = length.div_ceil(BLOCK);
        let (a_heads, a_tails) = (blocks(&before.heads, a, count), blocks(&before.tails, a, count));
        let (b_heads, b_tails) = (blocks(&before.heads, b, count), blocks(&before.tails, b, count));
        let heads = &mut self.heads[1..].as_chunks_mut::<BLOCK>().0[..count];
        let tails = &mut self.tails[1..].as_chunks_mut::<BLOCK>().0[..count];
        let step = if OWN_MOVE { -1.0 } else { 1.0 };
        let mut cards = [0.0, 1.0, 2.0, 3.0].map(|k| f64::from(m as u32) + step * k);
        for block in 0..count {
            let (mut head, mut tail) = ([0.0; BLOCK], [0.0; BLOCK]);
            for k in 0..BLOCK {
                let a = Bound::<UPPER> { head: a_heads[block][k], tail: a_tails[block][k] };
                let b = Bound { head: b_heads[block][k], tail: b_tails[block][k] };
                let among = [total - cards[k], cards[k], hidden];
                let cell = match (OWN_MOVE, SEVERAL) {
                    (true, false) => Bound::own_move(cards[k], a, b),
                    (false, false) => Bound::opponents_move(cards[k], a, b),
                    (true, true) => Bound::own_move_among(among, a, b),
                    (false, true) => Bound::opponents_move_among(among, a, b),
                };
                (head[k], tail[k]) = (cell.head, cell.tail);
                cards[k] += step * BLOCK as f64;
            }
            (heads[block], tails[block]) = (head, tail);
        }
    }
}

#[inline(always)]
fn blocks(cells: &[f64], start: usize, count: usize) -> &[[f64; BLOCK]] {
    &cells[start..].as_chunks().0[..count]
}

struct Sweep<'a, const UPPER: bool, const SEVERAL: bool> {
    band: Band,
    short_moves: bool,
    stops: &'a [(usize, usize)],
    progress: &'a Steps<'a>,
}

impl<const UPPER: bool, const SEVERAL: bool> WithSimd for Sweep<'_, UPPER, SEVERAL> {
    type Output = Result<Vec<[Bound<UPPER>; 3]>, Error>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Self::Output {
        let Self { mut band, short_moves, stops, progress } = self;
        let mut found = Vec::with_capacity(stops.len());
        let mut buffers: [Diagonal<UPPER>; 2] = Default::default();
        let [mut before, mut next] = buffers.each_mut();
        let end = band.short + band.long;
        let own_move = |total: usize| (end - total).is_multiple_of(2) == short_moves;
        let (mut rows, mut earlier_rows, hidden) = ((0, 0), (0, 0), band.hidden as f64);
        before.make_room(1);
        before.set(1, Bound::last(own_move(0), 0.0, hidden));
        let mut done = 0;
        for &(i, j) in stops {
            while done < i + j {
                if done % BATCH == 0 {
                    progress.advance(BATCH)?;
                    band = band.fitted(rows);
                    before.make_room(rows.1 + 1 - rows.0 + BATCH);
                    next.make_room(rows.1 + 1 - rows.0 + BATCH);
                }
                // This loop calls nothing, so its constants stay in registers.
                let pause = (done + 1).next_multiple_of(BATCH).min(i + j);
                for total in done + 1..pause + 1 {
                    let (first, last) = band.rows(total, rows);
                    let (length, own) = (last + 1 - first, own_move(total));
                    // Where cells (i−1, j) and (i, j−1) of the first row lie in the diagonal before.
                    let (up, left) = (first - rows.0, first - rows.0 + 1);
                    let cards = [f64::from(total as u32), hidden];
                    if own {
                        next.advance::<true, SEVERAL>(
                            before,
                            (left, up),
                            total - first,
                            cards,
                            length,
                        );
                    } else {
                        next.advance::<false, SEVERAL>(before, (up, left), first, cards, length);
                    }
                    if first == 0 {
                        next.set(1, Bound::last(own, if own { total as f64 } else { 0.0 }, hidden));
                    }
                    if last == total {
                        next.set(
                            length,
                            Bound::last(own, if own { 0.0 } else { total as f64 }, hidden),
                        );
                    }
                    next.set(length + 1, Bound::UNKNOWN);
                    (before, next, earlier_rows, rows) = (next, before, rows, (first, last));
                }
                done = pause;
            }
            let [up, left] = [i - 1, i].map(|row| next.get(row, earlier_rows));
            let (a, b) = if own_move(done) { (left, up) } else { (up, left) };
            found.push([before.get(i, rows), a, b]);
        }
        Ok(found)
    }
}
