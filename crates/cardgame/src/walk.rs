//! Any rule over the rectangle of states that one value needs, keeping only two anti-diagonals.
//!
//! In cell (i, j) the first player holds i cards and the second j, whoever is to move. A and B both
//! lie on the anti-diagonal before, so the cells of one are independent, and how they are shared
//! among threads changes no bit.

use std::mem::swap;
use std::ops::Range;

use base::Monitor;
use rayon::prelude::*;

use crate::error::filled;
use crate::grid::progress;
use crate::stage::Rule;
use crate::{Deck, Error};

/// What a state of the closed form costs here, in states of the sweep.
pub(crate) const WALK_COST: f64 = 3.0;

/// The most rows that leap together, which stay in the first-level cache.
const MAX_LEAP_ROWS: usize = 2048;

/// A state that a walk stopped at.
pub(crate) struct Corner<T> {
    pub(crate) value: T,
    /// A and B, unless a hand is empty.
    pub(crate) successors: Option<(T, T)>,
}

/// Solves one state.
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

/// Solves several states at once. None is final, and their totals of cards rise in even steps.
pub(crate) fn walk_past<R: Rule>(
    rule: &R,
    stops: &[Deck],
    monitor: &dyn Monitor,
) -> Result<Vec<Corner<R::Value>>, Error> {
    let Some(deck) = Deck::around(stops) else { return Ok(Vec::new()) };
    // From within the pool, sharing an anti-diagonal does not put this thread to sleep.
    let is_shared = deck.n.min(deck.m).div_ceil(2) >= grain::<R>(R::LEAP);
    let run = || visit(rule, deck, stops, monitor);
    if is_shared { rayon::scope(|_| run()) } else { run() }
}

/// The fewest rows that are worth handing to another thread, for so many steps.
fn grain<R: Rule>(steps: usize) -> usize {
    // A quick rule's single step is over before another thread could start.
    if steps == 1 { R::GRAIN.saturating_mul(R::LEAP) } else { 2 * steps }
}

fn visit<R: Rule>(
    rule: &R,
    deck: Deck,
    stops: &[Deck],
    monitor: &dyn Monitor,
) -> Result<Vec<Corner<R::Value>>, Error> {
    let walk = Walk { rule, deck, parity: stops[0].total() % 2 };
    let progress = progress::<R>(monitor, deck.table_entries());
    progress.advance(1)?;
    let diagonal = || filled(R::Value::default(), deck.n.min(deck.m) + 1);
    let (mut before, mut next) = (diagonal()?, diagonal()?);
    next[0] = rule.last(deck.at(0, 0));
    let (mut corners, mut total) = (Vec::with_capacity(stops.len()), 0);
    for stop in stops {
        while total < stop.total() {
            swap(&mut before, &mut next);
            // The last step is a single one, which leaves A and B beside the value.
            let steps = (stop.total() - 1 - total).clamp(1, R::LEAP);
            walk.share(total, steps, &before, &mut next)?;
            total += steps;
            progress.advance(steps * walk.rows(total).len())?;
        }
        let [a, b] = [stop.n, stop.n - 1].map(|i| before[i - walk.rows(total - 1).start].clone());
        let value = next[stop.n - walk.rows(total).start].clone();
        corners.push(Corner { value, successors: Some((a, b)) });
    }
    Ok(corners)
}

struct Walk<'a, R> {
    rule: &'a R,
    deck: Deck,
    /// The first player moves where i + j has this parity.
    parity: usize,
}

/// Consecutive cells of an anti-diagonal, and the row of the first.
type Part<'a, T> = (usize, &'a [T]);

impl<R: Rule> Walk<'_, R> {
    /// The rows of the anti-diagonal i + j = `total`.
    fn rows(&self, total: usize) -> Range<usize> {
        total.saturating_sub(self.deck.m)..total.min(self.deck.n) + 1
    }

    /// Goes from the anti-diagonal of `total` to that `steps` later, on several threads if it pays.
    fn share(
        &self,
        total: usize,
        steps: usize,
        before: &[R::Value],
        next: &mut [R::Value],
    ) -> Result<(), Error> {
        let (before, rows) = ((self.rows(total).start, before), self.rows(total + steps));
        let next = &mut next[..rows.len()];
        let run = |start, part: &mut [R::Value]| match steps {
            1 => self.step(total + 1, before, start, part),
            _ => self.leap(total, steps, before, start, part),
        };
        let grain = grain::<R>(steps);
        if rows.len() / 2 < grain {
            return run(rows.start, next);
        }
        let parts =
            rows.len().div_ceil(MAX_LEAP_ROWS).next_multiple_of(rayon::current_num_threads());
        let length = if steps == 1 { grain } else { rows.len().div_ceil(parts).max(grain) };
        let parts = next.par_chunks_mut(length).enumerate();
        parts.try_for_each(|(index, part)| run(rows.start + index * length, part))
    }

    /// Computes the cells of `part`, from row `start` on, by way of all the cells that lead to them.
    /// A neighbouring part works out some of those too, which saves waiting for it at every step.
    fn leap(
        &self,
        total: usize,
        steps: usize,
        before: Part<R::Value>,
        start: usize,
        part: &mut [R::Value],
    ) -> Result<(), Error> {
        let needed = |step: usize| {
            let all = self.rows(total + step);
            start.saturating_sub(steps - step).max(all.start)..all.end.min(start + part.len())
        };
        let mut buffers = [(); 2].map(|()| vec![R::Value::default(); part.len() + steps]);
        let [mut old, mut new] = buffers.each_mut();
        for step in 1..steps {
            let before = if step == 1 { before } else { (needed(step - 1).start, &old[..]) };
            let rows = needed(step);
            self.step(total + step, before, rows.start, &mut new[..rows.len()])?;
            swap(&mut old, &mut new);
        }
        self.step(total + steps, (needed(steps - 1).start, old), start, part)
    }

    /// Computes the cells of `part`, from row `start` on, from the anti-diagonal just `before`.
    fn step(
        &self,
        total: usize,
        (origin, before): Part<R::Value>,
        start: usize,
        part: &mut [R::Value],
    ) -> Result<(), Error> {
        let first_moves = total % 2 == self.parity;
        let state = |i: usize| match first_moves {
            true => self.deck.at(i, total - i),
            false => self.deck.at(total - i, i),
        };
        let rows = start..start + part.len();
        for edge in [0, total].into_iter().filter(|edge| rows.contains(edge)) {
            part[edge - start] = self.rule.last(state(edge));
        }
        let inner = rows.start.max(1)..rows.end.min(total);
        if inner.is_empty() {
            return Ok(());
        }
        let [up, left] =
            [inner.start - 1, inner.start].map(|i| &before[i - origin..][..inner.len()]);
        let (drift, successors) = if first_moves { (1, [left, up]) } else { (-1, [up, left]) };
        let values = &mut part[inner.start - start..inner.end - start];
        self.rule.run(state(inner.start), drift, successors, values)
    }
}
