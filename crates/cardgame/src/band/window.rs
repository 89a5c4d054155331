//! Which states the band keeps, and the sweep along it.
//!
//! As in the full sweep, cell (i, j) is the state in which the shorter hand has i cards and the
//! longer j, and holds the short player's win probability.

use pulp::{Arch, Simd, WithSimd};

use super::bound::Bound;
use crate::error::filled;
use crate::meter::Meter;
use crate::{Deck, Error};

/// The cells that are computed together: whole vectors on every instruction set.
const BLOCK: usize = 8;

/// The anti-diagonals that are counted before the meter, which threads share, is told.
const BATCH: usize = 1024;

/// The long player bluffs away about 4·lead/i cards by the time the short one is down to i. The
/// band allows for width/FLARE_DIVISOR in place of that 4.
const FLARE_DIVISOR: u64 = 8;

/// The cells with −width − flare/i ≤ (j − i) − lead ≤ width, where lead = long − short.
#[derive(Clone, Copy)]
pub(super) struct Band {
    short: usize,
    long: usize,
    short_moves: bool,
    width: usize,
    flare: u64,
}

impl Band {
    pub(super) fn new(deck: Deck, width: usize) -> Self {
        let (short, long) = (deck.n.min(deck.m), deck.n.max(deck.m));
        let flare = width as u64 * (long - short) as u64 / FLARE_DIVISOR;
        Self { short, long, short_moves: deck.n <= deck.m, width, flare }
    }

    pub(super) fn expected_states(self) -> f64 {
        // Row i keeps 2·width + flare/i cells, or all of them above row width/FLARE_DIVISOR.
        let (short, flare) = (self.short as f64, self.flare as f64);
        let whole_rows = self.width as f64 / FLARE_DIVISOR as f64;
        2.0 * self.width as f64 * short + flare * (1.0 + (short / whole_rows).max(1.0).ln())
    }

    /// The rows kept on the anti-diagonal i + j = `total`. Each end moves on by at most one.
    #[inline(always)]
    fn rows(self, total: usize, (first, last): (usize, usize)) -> (usize, usize) {
        let excess = |i: usize| (2 * i + self.long - self.short) as i64 - total as i64;
        let width = self.width as i64;
        let drop_first = total - first > self.long || excess(first) < -width;
        let next = last + 1;
        let add_next = next <= self.short
            && (excess(next) - width).saturating_mul(next as i64) <= self.flare as i64;
        (first + usize::from(drop_first), last + usize::from(add_next))
    }

    /// A bound on the short player's win probability in the last cell.
    pub(super) fn sweep<const UPPER: bool>(self, meter: &Meter) -> Result<Bound<UPPER>, Error> {
        Arch::new().dispatch(Sweep { band: self, meter })
    }
}

/// One anti-diagonal of the band, from index 1 on, between two unknown cells.
struct Diagonal<const UPPER: bool> {
    heads: Vec<f64>,
    tails: Vec<f64>,
}

impl<const UPPER: bool> Diagonal<UPPER> {
    fn new(length: usize) -> Result<Self, Error> {
        let unknown = Bound::<UPPER>::UNKNOWN;
        Ok(Self { heads: filled(unknown.head, length)?, tails: filled(unknown.tail, length)? })
    }

    #[inline(always)]
    fn set(&mut self, index: usize, bound: Bound<UPPER>) {
        (self.heads[index], self.tails[index]) = (bound.head, bound.tail);
    }

    #[inline(always)]
    fn block(&self, start: usize) -> [Bound<UPPER>; BLOCK] {
        let (heads, tails) = (&self.heads[start..][..BLOCK], &self.tails[start..][..BLOCK]);
        let mut block = [Bound::UNKNOWN; BLOCK];
        for k in 0..BLOCK {
            block[k] = Bound { head: heads[k], tail: tails[k] };
        }
        block
    }

    /// Computes `length` cells, and a few meaningless ones past them, from the diagonal `before`.
    ///
    /// Cell k has m ± k cards against the mover, and its successors at `a + k` and `b + k`.
    #[inline(always)]
    fn advance<const OWN_MOVE: bool>(
        &mut self,
        before: &Self,
        (a, b): (usize, usize),
        m: f64,
        length: usize,
    ) {
        for start in (0..length).step_by(BLOCK) {
            let (a, b) = (before.block(a + start), before.block(b + start));
            let heads = &mut self.heads[1 + start..][..BLOCK];
            let tails = &mut self.tails[1 + start..][..BLOCK];
            let offset = start as u32 as f64;
            let mut block = [Bound::UNKNOWN; BLOCK];
            for k in 0..BLOCK {
                block[k] = if OWN_MOVE {
                    Bound::own_move(m - offset - k as f64, a[k], b[k])
                } else {
                    Bound::opponents_move(m + offset + k as f64, a[k], b[k])
                };
            }
            for k in 0..BLOCK {
                heads[k] = block[k].head;
            }
            for k in 0..BLOCK {
                tails[k] = block[k].tail;
            }
        }
    }
}

struct Sweep<'a, const UPPER: bool> {
    band: Band,
    meter: &'a Meter<'a>,
}

impl<const UPPER: bool> WithSimd for Sweep<'_, UPPER> {
    type Output = Result<Bound<UPPER>, Error>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Self::Output {
        let Self { band, meter } = self;
        // The band is widest where it flares: there 2i² ≈ flare.
        let widest = (band.width + band.flare.isqrt() as usize).min(band.short) + 2;
        let mut buffers: [Diagonal<UPPER>; 2] =
            [Diagonal::new(widest + 2 * BLOCK)?, Diagonal::new(widest + 2 * BLOCK)?];
        let [mut before, mut next] = buffers.each_mut();
        let end = band.short + band.long;
        let own_move = |total: usize| (end - total).is_multiple_of(2) == band.short_moves;
        let mut rows = (0, 0);
        before.set(1, Bound::last(own_move(0), 0.0));
        for total in 1..=end {
            let (first, last) = band.rows(total, rows);
            let (length, own) = (last + 1 - first, own_move(total));
            // Where cells (i−1, j) and (i, j−1) of the first row lie in the diagonal before.
            let (up, left) = (first - rows.0, first - rows.0 + 1);
            if own {
                next.advance::<true>(before, (left, up), (total - first) as f64, length);
            } else {
                next.advance::<false>(before, (up, left), first as f64, length);
            }
            if first == 0 {
                next.set(1, Bound::last(own, if own { total as f64 } else { 0.0 }));
            }
            if last == total {
                next.set(length, Bound::last(own, if own { 0.0 } else { total as f64 }));
            }
            next.set(length + 1, Bound::UNKNOWN);
            (before, next, rows) = (next, before, (first, last));
            if total % BATCH == 1 {
                meter.advance(BATCH)?;
            }
        }
        Ok(Bound { head: before.heads[1], tail: before.tails[1] })
    }
}
