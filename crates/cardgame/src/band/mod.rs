//! A rigorous enclosure of one value, from the few states that matter to it.
//!
//! Most turns show a card of each player in turn, which leaves the difference of the hands alone.
//! States far from that line hardly matter, so they get the interval \[0, 1], and only a band round
//! the line is computed ([`shape`]): once from below and once from above ([`bound`]). Any band
//! gives true bounds. If they are not tight, the band is doubled.

mod bound;
mod several;
mod shape;
mod window;

use base::{Budget, Monitor, Progress};

use crate::enclosure::{Bounded, Enclosure};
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

/// What a state of the band costs, in states of the sweep: it has two bounds of two floats each.
const STATE_COST: f64 = 8.0;

/// The same with several hidden cards.
const SEVERAL_COST: f64 = 24.0;

/// What starting an anti-diagonal of the band costs, in the same unit.
const DIAGONAL_COST: f64 = 200.0;

/// A band that is this many times as wide encloses a whole run of an anti-diagonal.
pub(crate) const WIDE: f64 = 3.0;

/// From bounds on the win probability of the mover, or else of the opponent.
fn enclosure(lower: Bound<false>, upper: Bound<true>, of_mover: bool) -> Enclosure {
    let above_head = ((upper.head - lower.head) + (lower.tail + upper.tail)) / 2.0;
    let (middle, edge) = (lower.head + above_head, (lower.head - 0.5) + above_head);
    match of_mover {
        true => Enclosure {
            value: Bounded { lower: lower.rounded(), middle, upper: upper.rounded() },
            edge: Bounded { lower: lower.edge(), middle: edge, upper: upper.edge() },
        },
        false => Enclosure {
            value: Bounded {
                lower: upper.complement(),
                middle: 1.0 - middle,
                upper: lower.complement(),
            },
            edge: Bounded { lower: -upper.edge(), middle: -edge, upper: -lower.edge() },
        },
    }
}

/// Encloses the mover's win probability.
pub(crate) fn enclose(deck: Deck, monitor: &dyn Monitor) -> Result<Enclosure, Error> {
    if deck.is_final() {
        return Ok(Intervals.last(deck).enclosure());
    }
    Ok(enclose_from(1.0, &[deck], monitor)?[0][0])
}

/// The enclosures of a state, of its A and of its B.
pub(crate) type Enclosures = [Enclosure; 3];

/// Encloses each of `states`, which are not final and have rising totals of cards.
///
/// The band of the largest serves all that lie along it, and so on for those that are left.
pub(crate) fn enclose_all(
    states: &[Deck],
    monitor: &dyn Monitor,
) -> Result<Vec<Enclosures>, Error> {
    let widest = |three: &Enclosures| three.iter().map(|one| one.width()).fold(0.0, f64::max);
    let mut found = vec![[Enclosure::UNKNOWN; 3]; states.len()];
    let mut left: Vec<usize> = (0..states.len()).collect();
    while !left.is_empty() {
        let stops: Vec<Deck> = left.iter().map(|&index| states[index]).collect();
        let enclosed = enclose_from(1.0, &stops, monitor)?;
        let enough = widest(&enclosed[stops.len() - 1]).max(TIGHT);
        left.iter().zip(enclosed).for_each(|(&index, three)| found[index] = three);
        left.retain(|&index| widest(&found[index]) > enough);
    }
    Ok(found)
}

/// Encloses a run of `states` on one anti-diagonal, tightly at its middle.
pub(crate) fn enclose_across(
    states: &[Deck],
    monitor: &dyn Monitor,
) -> Result<Vec<Enclosure>, Error> {
    let (middle, more) = (states[states.len() / 2], states.len());
    let band = Band::new(middle.at(middle.n + more, middle.m + more), WIDE);
    Ok(sweep(band, middle.n <= middle.m, states, monitor)?.iter().map(|three| three[0]).collect())
}

/// Widens the band of the last of `stops` until that one is tight.
fn enclose_from(
    mut scale: f64,
    stops: &[Deck],
    monitor: &dyn Monitor,
) -> Result<Vec<Enclosures>, Error> {
    let (last, mut known) = (stops.len() - 1, Enclosure::UNKNOWN);
    loop {
        let with_bounds = |progress: Progress| {
            monitor.proceed(progress.with_bounds(known.value.lower, known.value.upper))
        };
        let all = enclose_within(scale, stops, &with_bounds)?;
        let next = all[last][0];
        let stalled = next.width() < ROUNDING_CEILING && next.width() > known.width() / 2.0;
        if next.width() <= TIGHT || stalled || Band::new(stops[last], scale).is_whole() {
            return Ok(all);
        }
        (known, scale) = (next, 2.0 * scale);
    }
}

fn enclose_within(
    scale: f64,
    stops: &[Deck],
    monitor: &dyn Monitor,
) -> Result<Vec<Enclosures>, Error> {
    let deck = stops[stops.len() - 1];
    sweep(Band::new(deck, scale), deck.n <= deck.m, stops, monitor)
}

/// Sweeps a band from both sides. `short_moves` says whether the shorter hand moves in its last state.
fn sweep(
    band: Band,
    short_moves: bool,
    stops: &[Deck],
    monitor: &dyn Monitor,
) -> Result<Vec<Enclosures>, Error> {
    let total = band.short + band.long;
    let progress = Budget::new(monitor).steps("band", 2 * total as u64, DIAGONALS_PER_REPORT);
    let is_shorts = |stop: Deck| (total - stop.total()).is_multiple_of(2) == short_moves;
    let cell = |&stop: &Deck| if is_shorts(stop) { (stop.n, stop.m) } else { (stop.m, stop.n) };
    let cells: Vec<_> = stops.iter().map(cell).collect();
    let (lower, upper) = rayon::join(
        || window::sweep(band, short_moves, &cells, &progress),
        || window::sweep(band, short_moves, &cells, &progress),
    );
    let bounds = lower?.into_iter().zip(upper?).zip(stops);
    // In A and B it is the other player's move.
    let enclosures = bounds.map(|((lower, upper), &stop)| {
        [0, 1, 2].map(|k| enclosure(lower[k], upper[k], is_shorts(stop) == (k == 0)))
    });
    Ok(enclosures.collect())
}

/// Roughly what the first band costs, in states of the sweep.
pub(crate) fn cost(deck: Deck) -> f64 {
    let states = Band::new(deck, 1.0).expected_states().min(deck.table_entries() as f64);
    let each = if deck.hidden == 1 { STATE_COST } else { SEVERAL_COST };
    each * states + DIAGONAL_COST * deck.total() as f64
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
        let mover = enclosure(self.mover.0, self.mover.1, true);
        let opponent = enclosure(self.opponent.0, self.opponent.1, false);
        if mover.width() <= opponent.width() { mover } else { opponent }
    }
}

impl Rule for Intervals {
    type Value = Interval;
    const NAME: &'static str = "band";
    const GRAIN: usize = 1024;

    fn last(&self, state: Deck) -> Interval {
        let (m, k) = (state.m as f64, state.hidden as f64);
        let both = |own| (Bound::last(own, m, k), Bound::last(own, m, k));
        Interval { mover: both(true), opponent: both(false) }
    }

    fn step(&self, state: Deck, a: &Interval, b: &Interval) -> Result<Interval, Error> {
        let cards @ [_, m, _] = [state.n, state.m, state.hidden].map(|cards| cards as f64);
        if state.hidden > 1 {
            return Ok(Interval {
                mover: (
                    Bound::own_move_among(cards, a.opponent.0, b.opponent.0),
                    Bound::own_move_among(cards, a.opponent.1, b.opponent.1),
                ),
                opponent: (
                    Bound::opponents_move_among(cards, a.mover.0, b.mover.0),
                    Bound::opponents_move_among(cards, a.mover.1, b.mover.1),
                ),
            });
        }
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
        value.enclosure().value.middle
    }
}

#[cfg(test)]
mod tests {
    use base::Silent;

    use super::*;
    use crate::Solution;
    use crate::stage::ClosedForm;

    #[test]
    fn any_band_encloses_the_value_and_a_narrow_one_is_widened() {
        let table = Solution::equilibrium(Deck::new(400, 400).unwrap(), &Silent).unwrap();
        for (n, m) in [(400, 400), (399, 400), (400, 120), (120, 400), (9, 400), (400, 30)] {
            let (deck, value) = (Deck::new(n, m).unwrap(), table.value(n, m));
            for scale in [0.03, 0.1, 0.2, 0.3] {
                let loose = enclose_within(scale, &[deck], &Silent).unwrap()[0][0];
                assert!(
                    loose.value.lower < value && value < loose.value.upper,
                    "{n} by {m}: {loose:?}"
                );
            }
            assert!(enclose_within(0.03, &[deck], &Silent).unwrap()[0][0].width() > 1e-6);
            let tight = enclose_from(0.03, &[deck], &Silent).unwrap()[0][0];
            assert!(
                tight.value.lower < value && value < tight.value.upper && tight.width() <= TIGHT
            );
        }
    }

    #[test]
    fn with_several_hidden_cards_the_first_band_is_tight_and_holds_the_sweep() {
        for (n, m) in [(3000, 3000), (3000, 2800), (3000, 900), (100, 3000), (3000, 2), (9, 7)] {
            for hidden in [2, 3, 10, 200] {
                let deck = Deck { n, m, hidden };
                let first = enclose_within(1.0, &[deck], &Silent).unwrap()[0][0];
                let value = crate::walk::walk(&ClosedForm, deck, &Silent).unwrap().value;
                assert!(
                    first.width() <= TIGHT && (first.value.middle - value).abs() < 1e-13,
                    "{deck:?}: {first:?}"
                );
            }
        }
    }

    #[test]
    fn the_first_band_is_wide_enough() {
        for (n, m) in [(20_000, 20_000), (20_000, 9_000), (500, 20_000), (20_000, 40), (90, 70)] {
            let first = enclose_within(1.0, &[Deck::new(n, m).unwrap()], &Silent).unwrap()[0][0];
            assert!(first.width() <= TIGHT, "{n} by {m}: {first:?}");
        }
    }
}
