//! Any rule over the whole table of a deck, an anti-diagonal at a time.
//!
//! A and B both lie on the anti-diagonal before, so the states of one are independent.

use base::{Budget, Monitor, Steps};
use ndarray::Array2;
use rayon::prelude::*;

use crate::error::filled;
use crate::limits::MAX_TABLE_ENTRIES;
use crate::stage::Rule;
use crate::{Deck, Error};

/// The value of every state up to (N, M), with either player to move.
#[derive(Clone, Debug)]
pub(crate) struct Grid<T> {
    /// The states in which the mover holds at most min(N, M) cards.
    wide: Array2<T>,
    /// The others, whose first row has min(N, M) + 1 cards.
    tall: Array2<T>,
}

impl<T: Clone + Default + Send + Sync> Grid<T> {
    pub(crate) fn solve<R: Rule<Value = T>>(
        rule: &R,
        deck: Deck,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        check_table(deck)?;
        let (short, long) = (deck.n.min(deck.m), deck.n.max(deck.m));
        let (wide, tall) = (array(short + 1, long + 1)?, array(long - short, short + 1)?);
        let progress = progress::<R>(monitor, (wide.len() + tall.len()) as u64);
        let mut grid = Self { wide, tall };
        let (mut states, mut values) = (Vec::new(), Vec::new());
        for total in 0..=short + long {
            let in_wide = total.saturating_sub(long)..=total.min(short);
            let in_tall = total.saturating_sub(short).max(short + 1)..=total.min(long);
            states.clear();
            states.extend(in_wide.chain(in_tall).map(|n| deck.at(n, total - n)));
            values.resize(states.len(), T::default());
            fill::<R>(&mut values, |index| match states[index] {
                state if state.is_final() => Ok(rule.last(state)),
                state => {
                    let (a, b) = grid.successors(state);
                    rule.step(state, a, b)
                }
            })?;
            for (state, value) in states.iter().zip(values.drain(..)) {
                match state.n.checked_sub(short + 1) {
                    None => grid.wide[[state.n, state.m]] = value,
                    Some(row) => grid.tall[[row, state.m]] = value,
                }
            }
            progress.advance(states.len())?;
        }
        Ok(grid)
    }

    #[inline]
    pub(crate) fn get(&self, state: Deck) -> &T {
        match state.n.checked_sub(self.wide.nrows()) {
            None => &self.wide[[state.n, state.m]],
            Some(row) => &self.tall[[row, state.m]],
        }
    }

    /// A and B of a state that is not final.
    #[inline]
    pub(crate) fn successors(&self, state: Deck) -> (&T, &T) {
        (self.get(state.after_show()), self.get(state.after_doubt()))
    }
}

/// Refuses a table with too many entries.
pub(crate) fn check_table(deck: Deck) -> Result<(), Error> {
    let needed = deck.table_entries();
    if needed <= MAX_TABLE_ENTRIES {
        return Ok(());
    }
    Err(Error::TooLarge {
        work: format!("the table up to {} by {}", deck.n, deck.m),
        needed,
        limit: MAX_TABLE_ENTRIES,
        unit: "entries",
        advice: "start from larger hands or take a longer step, or ask for one value",
    })
}

/// A table of default values, or an error if the system refuses the memory.
pub(crate) fn array<T: Clone + Default>(rows: usize, columns: usize) -> Result<Array2<T>, Error> {
    let items = filled(T::default(), rows * columns)?;
    Ok(Array2::from_shape_vec((rows, columns), items).expect("the length is rows × columns"))
}

pub(crate) fn progress<R: Rule>(monitor: &dyn Monitor, states: u64) -> Steps<'_> {
    Budget::new(monitor).steps(R::NAME, states, R::STATES_PER_REPORT)
}

/// Computes one anti-diagonal, on several threads if it is long enough to pay for them.
#[inline]
fn fill<R: Rule>(
    diagonal: &mut [R::Value],
    value: impl Fn(usize) -> Result<R::Value, Error> + Sync,
) -> Result<(), Error> {
    let run = |first: usize, part: &mut [R::Value]| {
        part.iter_mut().zip(first..).try_for_each(|(slot, index)| value(index).map(|v| *slot = v))
    };
    if diagonal.len() / 2 < R::GRAIN {
        return run(0, diagonal);
    }
    let parts = diagonal.par_chunks_mut(R::GRAIN).enumerate();
    parts.try_for_each(|(index, part)| run(index * R::GRAIN, part))
}
