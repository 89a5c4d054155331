//! Whether two players' payoffs always add up to the same sum, to the digits that are written.

use std::collections::BTreeMap;

use dashu_ratio::RBig;

use super::note::Note;
use super::{Problem, excerpt, number};

/// Payoffs with fewer significant digits than this were typed, not rounded.
const FEWEST_DIGITS: i64 = 3;

/// With this many digits, a program's own arithmetic shows: this share of the largest payoff.
const FLOAT_DIGITS: i64 = 15;
const FLOAT_ERROR: f64 = 1e-14;

/// The sums of the cells so far.
#[derive(Default)]
pub(super) struct Sums {
    first: Option<(RBig, f64)>,
    /// The cell whose sum is farthest from the first, if any differs.
    worst: Option<(f64, usize, Problem)>,
    /// The least and the greatest sum, for each two powers of ten that payoffs start at.
    ranges: BTreeMap<[Option<i64>; 2], [f64; 2]>,
    /// The most significant digits of any decimal. Programs leave off trailing zeros.
    digits: i64,
    /// The lowest power of ten that any decimal reaches.
    finest: i64,
    largest: f64,
}

impl Sums {
    /// Adds a cell's payoffs, in their plain spellings. `cell` counts rows and columns from 0, and
    /// `place` is given back if this cell is at fault.
    pub(super) fn add(
        &mut self,
        payoffs: [&str; 2],
        cell: (usize, usize),
        place: usize,
    ) -> Result<(), Problem> {
        let values = [number::nearest(payoffs[0])?.0, number::nearest(payoffs[1])?.0];
        let (exact, sum) =
            (number::exact(payoffs[0]) + number::exact(payoffs[1]), values[0] + values[1]);
        self.largest = values.iter().fold(self.largest, |largest, value| value.abs().max(largest));
        let powers = payoffs.map(number::powers);
        for (highest, lowest) in powers.into_iter().flatten().filter(|&(_, lowest)| lowest < 0) {
            self.digits = self.digits.max(highest - lowest + 1);
            self.finest = self.finest.min(lowest);
        }
        let range = self.ranges.entry(powers.map(|powers| Some(powers?.0))).or_insert([sum; 2]);
        *range = [range[0].min(sum), range[1].max(sum)];

        let (first, near) = self.first.get_or_insert_with(|| (exact.clone(), sum));
        let distance = (sum - *near).abs();
        if exact != *first && self.worst.as_ref().is_none_or(|worst| distance > worst.0) {
            let [sum, first] = [&exact, first].map(|sum| excerpt(&sum.to_string()));
            let problem =
                Problem::NotConstantSum { row: cell.0 + 1, column: cell.1 + 1, sum, first };
            self.worst = Some((distance, place, problem));
        }
        Ok(())
    }

    /// The first cell's sum.
    pub(super) fn constant(&self) -> Option<f64> {
        self.first.as_ref().map(|first| first.1)
    }

    /// What the user should know about the sum, or the cell that shows that it is not constant.
    pub(super) fn note(&self) -> Result<Option<Note>, (usize, Problem)> {
        let Some((distance, place, problem)) = &self.worst else {
            let sum = self.first.as_ref().map(|first| &first.0).filter(|sum| !sum.is_zero());
            return Ok(sum.map(|sum| Note::ConstantSum(sum.to_string())));
        };
        let (low, high) = self.common_range();
        if self.digits < FEWEST_DIGITS || low > high || !distance.is_finite() {
            return Err((*place, problem.clone()));
        }
        let middle = (low + high) / 2.0;
        let rounded = (0..17).filter_map(|digits| format!("{middle:.digits$e}").parse().ok());
        let sum = [0.0].into_iter().chain(rounded).find(|sum| (low..=high).contains(sum));
        Ok(Some(Note::RoundedSum(sum.unwrap_or(middle).to_string())))
    }

    /// The sums that every cell may have had before it was rounded.
    fn common_range(&self) -> (f64, f64) {
        let rounding =
            |highest: &i64| 0.5 * 10_f64.powi((highest - self.digits + 1).max(self.finest) as i32);
        let noise = if self.digits >= FLOAT_DIGITS { FLOAT_ERROR * self.largest } else { 0.0 };
        let everything = (f64::NEG_INFINITY, f64::INFINITY);
        self.ranges.iter().fold(everything, |(low, high), (powers, [least, greatest])| {
            let slack = noise + powers.iter().flatten().map(rounding).sum::<f64>();
            (low.max(greatest - slack), high.min(least + slack))
        })
    }
}
