//! `bluff.cards`.

use std::mem::take;
use std::path::PathBuf;

use app::cards::bench::Bench;
use app::cards::{Advise, Compare, Entrant, Hands, Series, Simulate, Strategy, Tabulate, Value};
use app::{App, Host, Source};
use cardgame::Deck;
use cardgame::play::{Position, Schedule};
use ndarray::Array2;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::caller::Caller;
use crate::failure::{json, named, raised};

/// N, M, the deck's size and the hidden cards. They are text, so that the library's reader judges them.
pub type Counts = (Option<String>, Option<String>, Option<String>, String);

fn count(text: Option<String>) -> PyResult<Option<usize>> {
    text.as_deref().map(Deck::parse_count).transpose().map_err(raised)
}

pub fn deck((n, m, cards, hidden): Counts) -> PyResult<Deck> {
    let hidden = Deck::parse_count(&hidden).map_err(raised)?;
    let hands = Hands { n: count(n)?, m: count(m)?, cards: count(cards)?, hidden };
    App::quiet(&Host::system()).ask(hands).map_err(raised)
}

/// The JSON without its arrays of floats, and those arrays by name.
type TableParts<'py> = (String, Vec<(&'static str, Bound<'py, PyByteArray>)>);

#[pyfunction]
pub fn cards_table<'py>(
    py: Python<'py>,
    counts: Counts,
    method: &str,
    show: &str,
    window: [Option<String>; 2],
    caller: Caller,
) -> PyResult<TableParts<'py>> {
    let [from, step] = window;
    let (method, show, step) = (named(method)?, named(show)?, count(step)?);
    let request = Tabulate { deck: deck(counts)?, method, show, from, step };
    let mut table = caller.ask(py, request)?;
    let mut arrays = vec![("values", bytes(py, take(&mut table.values))?)];
    for (name, bound) in [("lower", table.lower.take()), ("upper", table.upper.take())] {
        if let Some(bound) = bound {
            arrays.push((name, bytes(py, bound)?));
        }
    }
    Ok((json(&table)?, arrays))
}

fn bytes(py: Python<'_>, array: Array2<f64>) -> PyResult<Bound<'_, PyByteArray>> {
    PyByteArray::new_with(py, array.len() * size_of::<f64>(), |bytes| {
        for (slot, number) in bytes.as_chunks_mut().0.iter_mut().zip(&array) {
            *slot = number.to_ne_bytes();
        }
        Ok(())
    })
}

#[pyfunction]
pub fn cards_value(py: Python, counts: Counts, method: &str, caller: Caller) -> PyResult<String> {
    caller.json(py, Value { deck: deck(counts)?, method: named(method)? })
}

#[pyfunction]
pub fn cards_strategy(
    py: Python,
    counts: Counts,
    method: &str,
    caller: Caller,
) -> PyResult<String> {
    caller.json(py, Strategy { deck: deck(counts)?, method: named(method)? })
}

#[pyfunction]
pub fn cards_series(
    py: Python,
    sizes: Option<String>,
    ratio: f64,
    hidden: &str,
    caller: Caller,
) -> PyResult<String> {
    caller.json(py, Series { sizes, ratio, hidden: Deck::parse_count(hidden).map_err(raised)? })
}

/// The `lists` are of methods, sizes and thread counts. The baseline is a file, or else its text.
#[pyfunction]
pub fn cards_bench(
    py: Python,
    lists: [Option<String>; 3],
    hidden: Option<String>,
    repeats: usize,
    budget: f64,
    baseline: (Option<PathBuf>, Option<String>),
    caller: Caller,
) -> PyResult<String> {
    let ([methods, sizes, thread_counts], hidden) = (lists, count(hidden)?);
    let given = baseline.1.map(|text| Source::Given(text.into_bytes(), None));
    let baseline = baseline.0.map(Source::File).or(given);
    caller.json(py, Bench { methods, sizes, thread_counts, hidden, repeats, budget, baseline })
}

/// The hands of a comparison, if it is within the limits.
#[pyfunction]
pub fn cards_compared_hands(counts: Counts, by_size: bool) -> PyResult<(usize, usize)> {
    let deck = deck(counts)?;
    Compare::check(deck, 1, by_size).map_err(raised)?;
    Ok((deck.n(), deck.m()))
}

/// Each of `strategies` is some names, or one name and its sheet of rates.
#[pyfunction]
pub fn cards_compare(
    py: Python,
    counts: Counts,
    strategies: Option<Vec<(String, Option<String>)>>,
    by_size: bool,
    seed: u64,
    caller: Caller,
) -> PyResult<String> {
    let entrants = |(name, rates): (String, Option<String>)| match rates {
        Some(text) => Ok(vec![Entrant::Rates { name, text }]),
        None => Entrant::list(&name).map_err(raised),
    };
    let lists = strategies.map(|all| all.into_iter().map(entrants).collect::<PyResult<Vec<_>>>());
    let strategies = lists.transpose()?.map(|lists| lists.into_iter().flatten().collect());
    caller.json(py, Compare { deck: deck(counts)?, strategies, by_size, seed })
}

#[pyfunction]
pub fn cards_simulate(
    py: Python,
    counts: Counts,
    players: [String; 2],
    schedule: [Option<String>; 2],
    seed: u64,
    caller: Caller,
) -> PyResult<String> {
    let [games, series] =
        schedule.map(|text| text.as_deref().map(Schedule::parse_games).transpose().map_err(raised));
    let (deck, games, series) = (deck(counts)?, games?, series?);
    let (first, second) = (named(&players[0])?, named(&players[1])?);
    caller.json(py, Simulate { deck, first, second, games, series, seed })
}

#[pyfunction]
pub fn cards_advise(
    py: Python,
    hand: &str,
    named: &str,
    counts: [Option<String>; 2],
    draw: bool,
    seed: Option<u64>,
    caller: Caller,
) -> PyResult<String> {
    let [theirs, hidden] = counts.map(count);
    let mut position = Position::new(hand, named);
    (position.opponent_cards, position.hidden) = (theirs?, hidden?);
    caller.json(py, Advise { position, draw, seed })
}
