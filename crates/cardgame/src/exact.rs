//! The recursion in fractions, and a forecast of how long they will be.

use std::sync::Mutex;

use base::Monitor;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use zerosum::{ExactGame, Silent};

use crate::grid::Grid;
use crate::limits::{
    MAX_EXACT_DIGITS, MAX_EXACT_OPERATIONS, MAX_EXACT_STATES, MAX_EXACT_TABLE_DIGITS,
};
use crate::stage::{ClosedForm, Mix, Number, Rule, guess, matrix};
use crate::walk::walk;
use crate::{Deck, Error, Method};

impl Number for RBig {
    fn ratio(numerator: usize, denominator: usize) -> Self {
        Self::from_parts(IBig::from(numerator), UBig::from(denominator))
    }
}

/// The equilibrium in fractions: by the closed form for one hidden card, else through `zerosum`.
pub(crate) struct Exact;

impl Exact {
    pub(crate) fn mix_in_fractions(state: Deck, a: &RBig, b: &RBig) -> Result<Mix<RBig>, Error> {
        if state.hidden > 1 {
            return Ok(Self::solve_stage(state, a, b)?.1);
        }
        // D = 1 + (m+1)B;  bluff = 1/D;  believe = ((m+1)B − mA)/D.
        let weight = b * UBig::from(state.m + 1);
        let bluff = RBig::ONE / (&weight + RBig::ONE);
        let believe = (weight - a * UBig::from(state.m)) * &bluff;
        let (ask, doubt) = (RBig::ONE - &bluff, RBig::ONE - &believe);
        Ok(Mix::naming([bluff, ask], [believe, RBig::ZERO, doubt]))
    }

    fn solve_stage(state: Deck, a: &RBig, b: &RBig) -> Result<(RBig, Mix<RBig>), Error> {
        let stage = ExactGame::from_rows(&matrix(state, a.clone(), b.clone()))
            .and_then(|game| game.solve())
            .map_err(Error::Stage)?;
        let (g, mix) = (guess::<RBig>(state), Mix::of_matrix(&stage.row, &stage.column));
        Ok(if g > stage.value { (g, mix.guessing()) } else { (stage.value, mix) })
    }
}

impl Rule for Exact {
    type Value = RBig;
    const NAME: &'static str = "exact";
    const GRAIN: usize = 1;
    const STATES_PER_REPORT: u64 = 1;

    fn last(&self, state: Deck) -> RBig {
        guess(state)
    }

    fn step(&self, state: Deck, a: &RBig, b: &RBig) -> Result<RBig, Error> {
        if state.hidden > 1 {
            return Ok(Self::solve_stage(state, a, b)?.0);
        }
        // F = (1 + mB(1 − A))/(1 + (m+1)B) in whole numbers, so that it is reduced only once.
        let (a_over, a_under) = (a.numerator(), a.denominator().as_ibig());
        let (b_over, b_under) = (b.numerator(), b.denominator().as_ibig());
        let over = a_under * b_under + state.m * b_over * (a_under - a_over);
        let under = a_under * (b_under + (state.m + 1) * b_over);
        Ok(RBig::from_parts_signed(over, under))
    }

    fn float(value: &RBig) -> f64 {
        value.to_f64().value()
    }

    fn mix(&self, state: Deck, a: &RBig, b: &RBig) -> Result<Mix, Error> {
        Ok(Self::mix_in_fractions(state, a, b)?.map(Self::float))
    }
}

/// A value less ½.
pub(crate) fn edge(value: &RBig) -> RBig {
    value - RBig::ratio(1, 2)
}

/// The naive recursion in fractions, which are far shorter than the equilibrium's.
pub(crate) fn naive(deck: Deck, monitor: &dyn Monitor) -> Result<Grid<RBig>, Error> {
    Method::Exact.within(deck, deck.table_entries(), MAX_EXACT_STATES, "states")?;
    // Each turn multiplies the denominator by at most the cards.
    let turns = 2 * deck.n.min(deck.m) as u64 + 1;
    let digits =
        deck.table_entries() * turns * (deck.total() + deck.hidden).to_string().len() as u64;
    Method::Exact.within(deck, digits, MAX_EXACT_TABLE_DIGITS, "digits in all (at most)")?;
    Grid::solve(&ExactNaive, deck, monitor)
}

struct ExactNaive;

impl Rule for ExactNaive {
    type Value = RBig;
    const NAME: &'static str = "naive";
    const GRAIN: usize = 64;

    fn last(&self, state: Deck) -> RBig {
        guess(state)
    }

    fn step(&self, state: Deck, a: &RBig, _: &RBig) -> Result<RBig, Error> {
        let g: RBig = guess(state);
        Ok(((RBig::ONE - &g) * (RBig::ONE - a)).max(g))
    }

    fn float(value: &RBig) -> f64 {
        Exact::float(value)
    }
}

/// Refuses one value, or a whole table, whose fractions would be too long.
pub(crate) fn check(deck: Deck, whole_table: bool) -> Result<(), Error> {
    let within = |needed: f64, limit, unit| Method::Exact.within(deck, needed as u64, limit, unit);
    within(deck.n as f64 * deck.m as f64, MAX_EXACT_STATES, "states")?;
    let forecast = Forecast::default();
    if whole_table {
        within(deck.table_entries() as f64, MAX_EXACT_STATES, "states")?;
        Grid::solve(&forecast, deck, &Silent)?;
    } else {
        walk(&forecast, deck, &Silent)?;
    }
    let totals = *forecast.totals();
    within(totals.longest, MAX_EXACT_DIGITS, "digits in a fraction (estimated)")?;
    if whole_table {
        within(totals.digits, MAX_EXACT_TABLE_DIGITS, "digits in all (estimated)")?;
    }
    within(totals.operations, MAX_EXACT_OPERATIONS, "operations on digits (estimated)")
}

/// Runs the recursion in floats, and follows how long each denominator would be.
#[derive(Default)]
struct Forecast(Mutex<Totals>);

#[derive(Clone, Copy, Default)]
struct Totals {
    longest: f64,
    digits: f64,
    operations: f64,
}

#[derive(Clone, Copy, Default)]
struct Size {
    value: f64,
    digits: f64,
    /// The digits of this state's own A.
    inherited: f64,
}

/// With several hidden cards, a stage costs about as much as this many reductions.
const REDUCTIONS_PER_STAGE: f64 = 10.0;

impl Forecast {
    fn totals(&self) -> std::sync::MutexGuard<'_, Totals> {
        self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

impl Rule for Forecast {
    type Value = Size;
    const NAME: &'static str = "forecast";
    // On one thread, the totals do not depend on an order.
    const GRAIN: usize = usize::MAX;

    fn last(&self, state: Deck) -> Size {
        Size { value: guess(state), ..Size::default() }
    }

    fn step(&self, state: Deck, a: &Size, b: &Size) -> Result<Size, Error> {
        let (value, mix) = ClosedForm::solve(state, a.value, b.value);
        // A fit to measured lengths. With one hidden card much of B's denominator cancels, and
        // digits grow 2.5-fold along the diagonal; with several nothing does, and they grow 4-fold.
        let from_b = match state.hidden {
            1 => b.inherited,
            _ if mix.doubt > 0.0 => b.digits,
            _ => 0.0,
        };
        let own = ((state.n.max(state.m) + state.hidden) as f64).log10();
        let digits = if mix.guess > 0.0 { 0.0 } else { a.digits + from_b + own };
        let reductions = if state.hidden > 1 { REDUCTIONS_PER_STAGE } else { 1.0 };
        let mut totals = self.totals();
        totals.longest = totals.longest.max(digits);
        totals.digits += digits;
        totals.operations += reductions * digits * digits;
        Ok(Size { value, digits, inherited: a.digits })
    }

    fn float(size: &Size) -> f64 {
        size.value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forecast_is_within_a_factor_of_three() {
        for (n, m, hidden) in
            [(11, 11, 1), (300, 1, 1), (3, 40, 1), (9, 9, 2), (40, 2, 2), (9, 9, 3), (12, 12, 6)]
        {
            let deck = Deck::new(n, m).unwrap().with_hidden(hidden).unwrap();
            let forecast = walk(&Forecast::default(), deck, &Silent).unwrap().value.digits;
            let exact = walk(&Exact, deck, &Silent).unwrap().value;
            let ratio = forecast / exact.denominator().to_string().len() as f64;
            assert!((1.0 / 3.0..3.0).contains(&ratio), "{deck:?}: {ratio}");
        }
    }
}
