//! Shifts and rescalings of the payoffs, which leave the best strategies as they are.
//!
//! Floating-point solvers want payoffs near 1. No one scaling suits every game, so each solver is
//! offered several in turn, and the certificate decides.

use crate::Game;
use crate::kernels::{least, vectorised};
use crate::tolerance::{CLIPPED_PENALTY, LARGEST_SCALED};

/// The medians are taken over at most about this many payoffs.
const SAMPLE: usize = 2048;

/// The map a ↦ (a − centre) / unit, cut off at ±clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    centre: f64,
    /// Half, so that payoffs near ±`f64::MAX` can be subtracted.
    half_unit: f64,
    clip: f64,
}

impl Scale {
    /// The scalings worth trying, the likeliest first.
    pub(crate) fn candidates(game: &Game) -> Vec<Self> {
        let cells = game.cells();
        let (least, most) = vectorised(
            #[inline(always)]
            || (least(cells, 1.0), -least(cells, -1.0)),
        );
        let range = Self::new(least.midpoint(most), most / 4.0 - least / 4.0);

        // Medians ignore a few huge penalties. Golden-ratio steps fall in with no row length.
        let mut sample: Vec<f64> = if cells.len() <= SAMPLE {
            cells.to_vec()
        } else {
            let place = |k: usize| (k as f64 * 0.618_033_988_749_895).fract() * cells.len() as f64;
            (0..SAMPLE).map(|k| cells[place(k) as usize]).collect()
        };
        let centre = median(&mut sample).unwrap_or(0.0);
        sample.iter_mut().for_each(|a| *a = (*a / 2.0 - centre / 2.0).abs());
        sample.retain(|&distance| distance > 0.0);
        let typical = Self::new(centre, median(&mut sample).unwrap_or(range.half_unit));

        let mut candidates = vec![typical, range];
        if typical.apply(most).max(-typical.apply(least)) > CLIPPED_PENALTY {
            candidates.insert(1, Self { clip: CLIPPED_PENALTY, ..typical });
        }
        candidates
    }

    fn new(centre: f64, half_unit: f64) -> Self {
        Self { centre, half_unit: half_unit.max(f64::MIN_POSITIVE), clip: LARGEST_SCALED }
    }

    pub(crate) fn unit(&self) -> f64 {
        2.0 * self.half_unit
    }

    pub(crate) fn unclipped(self) -> Self {
        Self { clip: LARGEST_SCALED, ..self }
    }

    #[inline]
    pub(crate) fn apply(&self, payoff: f64) -> f64 {
        ((payoff / 2.0 - self.centre / 2.0) / self.half_unit).clamp(-self.clip, self.clip)
    }
}

fn median(values: &mut [f64]) -> Option<f64> {
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f64::total_cmp).1)
}
