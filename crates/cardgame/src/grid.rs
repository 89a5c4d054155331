//! Any rule over the states of a deck, an anti-diagonal at a time.
//!
//! A and B both lie on the anti-diagonal before, so the states of one are independent.

use std::mem::{swap, take};

use base::Monitor;
use ndarray::Array2;
use rayon::prelude::*;

use crate::error::filled;
use crate::limits::MAX_TABLE_ENTRIES;
use crate::meter::Meter;
use crate::stage::Rule;
use crate::{Deck, Error};

/// A state that a [`walk`] stopped at.
#[derive(Clone)]
pub(crate) struct Corner<T> {
    pub(crate) value: T,
    /// A and B, unless a hand is empty.
    pub(crate) successors: Option<(T, T)>,
}

/// Solves the N × M states that one value needs, and keeps only two anti-diagonals of them.
pub(crate) fn walk<R: Rule>(
    rule: &R,
    deck: Deck,
    monitor: &dyn Monitor,
) -> Result<Corner<R::Value>, Error> {
    if deck.is_final() {
        return Ok(Corner { value: rule.last(deck), successors: None });
    }
    Ok(walk_past(rule, &[deck], monitor)?.remove(0))
}

/// The same for several states at once. None is final, and their totals of cards rise in even steps.
pub(crate) fn walk_past<R: Rule>(
    rule: &R,
    stops: &[Deck],
    monitor: &dyn Monitor,
) -> Result<Vec<Corner<R::Value>>, Error> {
    let (Some(deck), Some(last)) = (Deck::around(stops), stops.last()) else {
        return Ok(Vec::new());
    };
    let mut corners = Vec::with_capacity(stops.len());
    let meter = meter::<R>(monitor, deck.table_entries());
    let diagonal = || filled(R::Value::default(), deck.n.min(deck.m) + 1);
    let (mut before, mut next) = (diagonal()?, diagonal()?);
    let (end, mut unreported) = (last.total(), 0);
    for total in 0..=end {
        swap(&mut before, &mut next);
        // In cell (i, j) the first player holds i cards and the second j, whoever is to move.
        let first_moves = (end - total).is_multiple_of(2);
        let (start, start_before) =
            (total.saturating_sub(deck.m), total.saturating_sub(deck.m + 1));
        let length = total.min(deck.n) + 1 - start;
        fill::<R>(&mut next[..length], |index| {
            let (i, j) = (start + index, total - start - index);
            let state = if first_moves { deck.at(i, j) } else { deck.at(j, i) };
            if state.is_final() {
                return Ok(rule.last(state));
            }
            let (up, left) = (&before[i - 1 - start_before], &before[i - start_before]);
            if first_moves { rule.step(state, left, up) } else { rule.step(state, up, left) }
        })?;
        for stop in stops[corners.len()..].iter().take_while(|stop| stop.total() == total) {
            let [a, b] = [stop.n, stop.n - 1].map(|i| before[i - start_before].clone());
            corners.push(Corner { value: next[stop.n - start].clone(), successors: Some((a, b)) });
        }
        unreported += length;
        if total == 0 || unreported as u64 >= R::STATES_PER_REPORT {
            meter.advance(take(&mut unreported))?;
        }
    }
    Ok(corners)
}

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
        let meter = meter::<R>(monitor, (wide.len() + tall.len()) as u64);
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
            meter.advance(states.len())?;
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
        advice: "ask for one value instead, by the method band or sweep",
    })
}

/// A table of default values, or an error if the system refuses the memory.
pub(crate) fn array<T: Clone + Default>(rows: usize, columns: usize) -> Result<Array2<T>, Error> {
    let items = filled(T::default(), rows * columns)?;
    Ok(Array2::from_shape_vec((rows, columns), items).expect("the length is rows × columns"))
}

fn meter<R: Rule>(monitor: &dyn Monitor, states: u64) -> Meter<'_> {
    Meter::new(monitor, R::NAME, states, R::STATES_PER_REPORT)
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
