//! One turn as a matrix game, and the ways to solve it.
//!
//! Throughout, A = F\[m−1]\[n] and B = F\[m]\[n−1] are the opponent's win probabilities after a
//! shown card and after a doubted bluff.

use std::ops::{Add, Mul, Sub};

use serde::Serialize;

use crate::{Deck, Error, closed};

/// A guess must win this much more than naming a card, so that rounding does not break ties.
const TIE: f64 = 1e-14;

/// What both players do in one state. Each player's three probabilities sum to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mix<T = f64> {
    /// The mover guesses a hidden card.
    pub guess: T,
    /// The mover names a card that they lack.
    pub ask: T,
    /// The mover names one of their own cards.
    pub bluff: T,
    /// The opponent, who lacks the named card, guesses it.
    pub believe: T,
    /// The opponent guesses some other card instead. With one hidden card they never do.
    pub guess_another: T,
    /// The opponent counts the named card as the mover's, and plays on.
    pub doubt: T,
}

impl<T: Number> Mix<T> {
    /// From the rows (bluff, ask) and the columns (believe, guess another, doubt) of [`payoffs`].
    pub(crate) fn naming([bluff, ask]: [T; 2], [believe, guess_another, doubt]: [T; 3]) -> Self {
        Self { guess: T::ratio(0, 1), ask, bluff, believe, guess_another, doubt }
    }

    /// From the strategies of [`matrix`].
    pub(crate) fn of_matrix(row: &[T], column: &[T]) -> Self {
        let another = if column.len() == 3 { column[1].clone() } else { T::ratio(0, 1) };
        let replies = [column[0].clone(), another, column[column.len() - 1].clone()];
        Self::naming([row[0].clone(), row[1].clone()], replies)
    }

    pub(crate) fn map<U>(&self, convert: impl Fn(&T) -> U) -> Mix<U> {
        Mix {
            guess: convert(&self.guess),
            ask: convert(&self.ask),
            bluff: convert(&self.bluff),
            believe: convert(&self.believe),
            guess_another: convert(&self.guess_another),
            doubt: convert(&self.doubt),
        }
    }

    /// The mover always asks, and is believed.
    pub(crate) fn honest() -> Self {
        let whole = |count| T::ratio(count, 1);
        Self::naming([0, 1].map(whole), [1, 0, 0].map(whole))
    }

    /// The same replies, to a mover who guesses at once.
    pub(crate) fn guessing(self) -> Self {
        Self { guess: T::ratio(1, 1), ask: T::ratio(0, 1), bluff: T::ratio(0, 1), ..self }
    }
}

/// A float or a fraction, so that the payoffs are written once.
pub trait Number: Clone + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn ratio(numerator: usize, denominator: usize) -> Self;
}

impl Number for f64 {
    #[inline]
    fn ratio(numerator: usize, denominator: usize) -> Self {
        numerator as f64 / denominator as f64
    }
}

/// g = K/(m+K), the chance that a guess is right.
#[inline]
pub(crate) fn guess<T: Number>(state: Deck) -> T {
    T::ratio(state.hidden, state.m + state.hidden)
}

/// The mover's win probability: rows bluff and ask; columns believe, guess another and doubt.
#[inline]
pub(crate) fn payoffs<T: Number>(state: Deck, a: T, b: T) -> [[T; 3]; 2] {
    let Deck { n, m, hidden } = state;
    let (one, g) = (T::ratio(1, 1), guess::<T>(state));
    // S = (1 − g)(1 − A): the asked card is shown, and the mover goes on to win.
    let shown = T::ratio(m, m + hidden) * (one.clone() - a);
    let others = n + hidden - 1;
    [
        [one.clone(), T::ratio(n - 1, others), one - b],
        [shown.clone(), shown.clone() + g.clone() * T::ratio(n, others), shown + g],
    ]
}

/// The same, without the middle column if one card is hidden: then doubting is never worse.
pub(crate) fn matrix<T: Number>(state: Deck, a: T, b: T) -> [Vec<T>; 2] {
    payoffs(state, a, b).map(|[believe, another, doubt]| match state.hidden {
        1 => vec![believe, doubt],
        _ => vec![believe, another, doubt],
    })
}

/// A way to get a state's value from A and B.
pub(crate) trait Rule: Sync {
    type Value: Clone + Default + Send + Sync;

    /// What the progress report calls the work.
    const NAME: &'static str;

    /// The fewest states that are worth handing to another thread.
    const GRAIN: usize;

    /// The anti-diagonals that a thread may take in one go, where a step is too quick to share alone.
    const LEAP: usize = 1;

    /// The states between two progress reports.
    const STATES_PER_REPORT: u64 = 1 << 16;

    /// The value of a state in which a hand is empty.
    fn last(&self, state: Deck) -> Self::Value;

    /// The value of any other state.
    fn step(&self, state: Deck, a: &Self::Value, b: &Self::Value) -> Result<Self::Value, Error>;

    /// The values of the states from `first` on, from their As and Bs. Each has `drift` more cards for
    /// the mover than the one before, and as many fewer for the opponent.
    fn run(
        &self,
        first: Deck,
        drift: isize,
        [a, b]: [&[Self::Value]; 2],
        values: &mut [Self::Value],
    ) -> Result<(), Error> {
        for (k, value) in values.iter_mut().enumerate() {
            *value = self.step(first.shifted(drift * k as isize), &a[k], &b[k])?;
        }
        Ok(())
    }

    fn float(value: &Self::Value) -> f64;

    /// What both players do in a state that is not final.
    fn mix(&self, state: Deck, a: &Self::Value, b: &Self::Value) -> Result<Mix, Error> {
        Ok(ClosedForm::solve(state, Self::float(a), Self::float(b)).1)
    }
}

/// The equilibrium by formula. The strategies for several hidden cards are from `zerosum`.
pub(crate) struct ClosedForm;

impl ClosedForm {
    // Inlined, so that a caller who wants only the value does not pay for the mix.
    #[inline(always)]
    pub(crate) fn solve(state: Deck, a: f64, b: f64) -> (f64, Mix) {
        if state.hidden > 1 {
            let stage = zerosum::solve_2xn(payoffs(state, a, b));
            return or_guess(state, stage.value, Mix::naming(stage.row, stage.column));
        }
        (closed::value(1.0, state.n as f64, state.m as f64, a, b), Self::usual_mix(state, b, b - a))
    }

    /// The mixes where the opponent believes or doubts, which with one hidden card is everywhere.
    /// They take B − A as it is given, since in a large deck it is far smaller than either.
    #[inline(always)]
    pub(crate) fn usual_mix(state: Deck, b: f64, b_less_a: f64) -> Mix {
        // D = K + (m + K)B;  bluff = K/D;  believe = (KB + m(B − A))/D.
        let (m, k) = (state.m as f64, state.hidden as f64);
        let d = k + (m + k) * b;
        let believe = ((k * b + m * b_less_a) / d).clamp(0.0, 1.0);
        Mix::naming([k / d, 1.0 - k / d], [believe, 0.0, 1.0 - believe])
    }
}

impl Rule for ClosedForm {
    type Value = f64;
    const NAME: &'static str = "sweep";
    const GRAIN: usize = 1024;
    const LEAP: usize = 128;

    fn last(&self, state: Deck) -> f64 {
        guess(state)
    }

    #[inline]
    fn step(&self, state: Deck, a: &f64, b: &f64) -> Result<f64, Error> {
        Ok(closed::value(state.hidden as f64, state.n as f64, state.m as f64, *a, *b))
    }

    fn run(
        &self,
        first: Deck,
        drift: isize,
        successors: [&[f64]; 2],
        values: &mut [f64],
    ) -> Result<(), Error> {
        closed::run(first, drift, successors, values);
        Ok(())
    }

    fn float(value: &f64) -> f64 {
        *value
    }
}

/// F = max(g, the value of naming a card).
#[inline]
pub(crate) fn or_guess(state: Deck, naming: f64, mix: Mix) -> (f64, Mix) {
    let g: f64 = guess(state);
    (g.max(naming), if g > naming + TIE { mix.guessing() } else { mix })
}
