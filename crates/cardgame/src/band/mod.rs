//! A rigorous enclosure of one value, from the few states that matter to it.
//!
//! Most turns show a card of each player in turn, which leaves the difference of the hands alone.
//! States far from that line hardly matter, so they get the interval \[0, 1], and only a band round
//! the line is computed ([`shape`]): once from below and once from above ([`bound`]). Any band
//! gives true bounds. If they are not tight, the band is doubled.

mod bound;
mod shape;
mod window;

use base::{Monitor, Progress};

use crate::meter::Meter;
use crate::stage::Rule;
use crate::{Deck, Error};
use bound::Bound;
use shape::Band;

/// An enclosure this narrow is finished: its middle is within 1e-13 of the value.
const TIGHT: f64 = 2e-13;

/// A narrower enclosure that stops shrinking is all rounding, which no wider band would mend.
const ROUNDING_CEILING: f64 = 1e-9;

/// The anti-diagonals between two progress reports: about a hundredth of a second.
const DIAGONALS_PER_REPORT: u64 = 1 << 17;

/// Bounds on the mover's win probability.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Enclosure {
    pub(crate) lower: f64,
    pub(crate) upper: f64,
    /// Halfway between the bounds, before they were rounded outward.
    pub(crate) value: f64,
}

impl Enclosure {
    /// From bounds on the win probability of the mover, or else of the opponent.
    fn new(lower: Bound<false>, upper: Bound<true>, of_mover: bool) -> Self {
        let value = lower.head + ((upper.head - lower.head) + (lower.tail + upper.tail)) / 2.0;
        if of_mover {
            Self { lower: lower.rounded(), upper: upper.rounded(), value }
        } else {
            Self { lower: upper.complement(), upper: lower.complement(), value: 1.0 - value }
        }
    }

    fn width(self) -> f64 {
        self.upper - self.lower
    }
}

/// Encloses the mover's win probability, with one hidden card.
pub(crate) fn enclose(deck: Deck, monitor: &dyn Monitor) -> Result<Enclosure, Error> {
    enclose_from(1.0, deck, monitor)
}

fn enclose_from(mut scale: f64, deck: Deck, monitor: &dyn Monitor) -> Result<Enclosure, Error> {
    if deck.is_final() {
        return Ok(Intervals.last(deck).enclosure());
    }
    let mut known = Enclosure { lower: 0.0, upper: 1.0, value: 0.5 };
    loop {
        let with_bounds =
            |progress: Progress| monitor.proceed(progress.with_bounds(known.lower, known.upper));
        let next = enclose_within(scale, deck, &with_bounds)?;
        let stalled = next.width() < ROUNDING_CEILING && next.width() > known.width() / 2.0;
        if next.width() <= TIGHT || stalled || Band::new(deck, scale).is_whole() {
            return Ok(next);
        }
        (known, scale) = (next, 2.0 * scale);
    }
}

fn enclose_within(scale: f64, deck: Deck, monitor: &dyn Monitor) -> Result<Enclosure, Error> {
    let (band, short_moves) = (Band::new(deck, scale), deck.n <= deck.m);
    let meter = Meter::new(monitor, "band", 2 * (deck.n + deck.m) as u64, DIAGONALS_PER_REPORT);
    let (lower, upper) = rayon::join(
        || window::sweep(band, short_moves, &meter),
        || window::sweep(band, short_moves, &meter),
    );
    Ok(Enclosure::new(lower?, upper?, short_moves))
}

/// Roughly how many states the first band holds.
pub(crate) fn expected_states(deck: Deck) -> f64 {
    Band::new(deck, 1.0).expected_states()
}

/// The same arithmetic for a table, in which every state is wanted and so none is left out.
pub(crate) struct Intervals;

/// Bounds on both players' win probabilities in one state. Each is the tighter where it is small.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Interval {
    mover: (Bound<false>, Bound<true>),
    opponent: (Bound<false>, Bound<true>),
}

impl Interval {
    pub(crate) fn enclosure(&self) -> Enclosure {
        let mover = Enclosure::new(self.mover.0, self.mover.1, true);
        let opponent = Enclosure::new(self.opponent.0, self.opponent.1, false);
        if mover.width() <= opponent.width() { mover } else { opponent }
    }
}

impl Rule for Intervals {
    type Value = Interval;
    const NAME: &'static str = "band";
    const GRAIN: usize = 1024;

    fn last(&self, state: Deck) -> Interval {
        let both = |own| (Bound::last(own, state.m as f64), Bound::last(own, state.m as f64));
        Interval { mover: both(true), opponent: both(false) }
    }

    fn step(&self, state: Deck, a: &Interval, b: &Interval) -> Result<Interval, Error> {
        let m = state.m as f64;
        Ok(Interval {
            mover: (
                Bound::own_move(m, a.opponent.0, b.opponent.0),
                Bound::own_move(m, a.opponent.1, b.opponent.1),
            ),
            opponent: (
                Bound::opponents_move(m, a.mover.0, b.mover.0),
                Bound::opponents_move(m, a.mover.1, b.mover.1),
            ),
        })
    }

    fn float(value: &Interval) -> f64 {
        value.enclosure().value
    }
}

#[cfg(test)]
mod tests {
    use base::Silent;

    use super::*;
    use crate::Solution;

    #[test]
    fn any_band_encloses_the_value_and_a_narrow_one_is_widened() {
        let table = Solution::equilibrium(Deck::new(400, 400).unwrap(), &Silent).unwrap();
        for (n, m) in [(400, 400), (399, 400), (400, 120), (120, 400), (9, 400), (400, 30)] {
            let (deck, value) = (Deck::new(n, m).unwrap(), table.value(n, m));
            for scale in [0.03, 0.1, 0.2, 0.3] {
                let loose = enclose_within(scale, deck, &Silent).unwrap();
                assert!(loose.lower < value && value < loose.upper, "{n} by {m}: {loose:?}");
            }
            assert!(enclose_within(0.03, deck, &Silent).unwrap().width() > 1e-6);
            let tight = enclose_from(0.03, deck, &Silent).unwrap();
            assert!(tight.lower < value && value < tight.upper && tight.width() <= TIGHT);
        }
    }

    #[test]
    fn the_first_band_is_wide_enough() {
        for (n, m) in [(20_000, 20_000), (20_000, 9_000), (500, 20_000), (20_000, 40), (90, 70)] {
            let first = enclose_within(1.0, Deck::new(n, m).unwrap(), &Silent).unwrap();
            assert!(first.width() <= TIGHT, "{n} by {m}: {first:?}");
        }
    }
}
