//! The recursion without bluffs: N\[n]\[m] = max(g, (1 − g)(1 − N\[m−1]\[n])).

use base::{Budget, Monitor};

use crate::stage::{Mix, Rule, guess, or_guess};
use crate::{Deck, Error, taylor};

/// Play in which nobody bluffs, and so everybody believes.
pub(crate) struct Naive;

impl Naive {
    #[inline]
    pub(crate) fn solve(state: Deck, a: f64) -> (f64, Mix) {
        or_guess(state, (1.0 - guess::<f64>(state)) * (1.0 - a), Mix::honest())
    }
}

impl Rule for Naive {
    type Value = f64;
    const NAME: &'static str = "naive";
    const GRAIN: usize = 4096;

    fn last(&self, state: Deck) -> f64 {
        guess(state)
    }

    #[inline]
    fn step(&self, state: Deck, a: &f64, _: &f64) -> Result<f64, Error> {
        Ok(Self::solve(state, *a).0)
    }

    fn float(value: &f64) -> f64 {
        *value
    }

    fn mix(&self, state: Deck, a: &f64, _: &f64) -> Result<Mix, Error> {
        Ok(Self::solve(state, *a).1)
    }
}

/// The turns between two progress reports.
const TURNS_PER_REPORT: usize = 1 << 20;

/// From so many cards in the hands on, nearly even ones go by blocks of turns.
const BLOCKS_FROM: usize = 1_000_000;

/// The turns that [`edges`] takes one by one, to reach this state.
pub(crate) fn turns(state: Deck) -> usize {
    let turns = 2 * state.n.min(state.m);
    if taylor::reaches(state) { turns.min(BLOCKS_FROM) } else { turns }
}

/// The edges of `stops`, which are not final, rise in size, and have one difference of the hands.
pub(crate) fn edges(stops: &[Deck], monitor: &dyn Monitor) -> Result<Vec<f64>, Error> {
    let is_small = |stop: &Deck| stop.total() <= BLOCKS_FROM || !taylor::reaches(*stop);
    let (small, large) = stops.split_at(stops.partition_point(is_small));
    let Some(&next) = large.first() else { return along(small, monitor) };
    let fewer = (next.total() - BLOCKS_FROM).div_ceil(2);
    let from = next.at(next.n - fewer, next.m - fewer);
    let mut edges = along(&[small, &[from]].concat(), monitor)?;
    let edge = edges.pop().expect("it was the last stop");
    Ok([edges, taylor::naive_edges(from, edge, large)].concat())
}

/// The same, a turn at a time. Without bluffs the stops lie on a single line of play, which is followed
/// back from its end.
fn along(stops: &[Deck], monitor: &dyn Monitor) -> Result<Vec<f64>, Error> {
    let deck = stops[stops.len() - 1];
    // The hands shrink in turn, the opponent's first, until one is empty.
    let mut turns = (2 * deck.m - 1).min(2 * deck.n);
    let state = |turn: usize| {
        let (first, second) = (deck.n - turn / 2, deck.m - turn.div_ceil(2));
        if turn.is_multiple_of(2) { deck.at(first, second) } else { deck.at(second, first) }
    };
    let progress = Budget::new(monitor).steps(Naive::NAME, turns as u64, TURNS_PER_REPORT as u64);
    // Carrying x = N − ½ keeps rounding from piling up: x = max(g − ½, −x′ − g(½ − x′)).
    let mut edge = guess::<f64>(state(turns)) - 0.5;
    let reach = |stop: &Deck| {
        let at = deck.total() - stop.total();
        while turns > at {
            let batch = at.max(turns.saturating_sub(TURNS_PER_REPORT))..turns;
            progress.advance(batch.len())?;
            turns = batch.start;
            for turn in batch.rev() {
                let g: f64 = guess(state(turn));
                edge = (g - 0.5).max(-edge - g * (0.5 - edge));
            }
        }
        Ok(edge)
    };
    stops.iter().map(reach).collect()
}
