//! `bluff.cards`.

use std::mem::take;

use cardgame::play::{self, Builtin, Comparison, Player, Position, Schedule};
use cardgame::{Deck, Table, Turn, Value};
use ndarray::Array2;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::failure::{Outcome, json};
use crate::watch::Watch;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(cards_table, module)?)?;
    module.add_function(wrap_pyfunction!(cards_value, module)?)?;
    module.add_function(wrap_pyfunction!(cards_strategy, module)?)?;
    module.add_function(wrap_pyfunction!(cards_compare, module)?)?;
    module.add_function(wrap_pyfunction!(cards_simulate, module)?)?;
    module.add_function(wrap_pyfunction!(cards_advise, module)?)
}

/// N, M and the hidden cards, as text, so that the library's reader judges them.
#[derive(FromPyObject)]
struct Counts(String, String, String);

impl Counts {
    fn deck(&self) -> Outcome<Deck> {
        let [n, m, hidden] = [&self.0, &self.1, &self.2].map(|text| Deck::parse_count(text));
        Ok(Deck::new(n?, m?)?.with_hidden(hidden?)?)
    }
}

/// The JSON without its arrays of floats, and those arrays by name.
type TableParts<'py> = (String, Vec<(&'static str, Bound<'py, PyByteArray>)>);

#[pyfunction]
fn cards_table<'py>(
    py: Python<'py>,
    counts: Counts,
    method: &str,
    show: &str,
    watch: Watch,
) -> Outcome<TableParts<'py>> {
    let (deck, method, show) = (counts.deck()?, method.parse()?, show.parse()?);
    let mut table = watch.run(py, |monitor| Ok(Table::solve(deck, method, show, monitor)?))?;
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
fn cards_value(py: Python<'_>, counts: Counts, method: &str, watch: Watch) -> Outcome<String> {
    watch.run(py, |monitor| json(&Value::solve(counts.deck()?, method.parse()?, monitor)?))
}

#[pyfunction]
fn cards_strategy(py: Python<'_>, counts: Counts, method: &str, watch: Watch) -> Outcome<String> {
    watch.run(py, |monitor| json(&Turn::solve(counts.deck()?, method.parse()?, monitor)?))
}

/// The comparison, and its claims by size.
#[pyfunction]
fn cards_compare(
    py: Python<'_>,
    counts: Counts,
    strategies: Option<&str>,
    by_size: bool,
    seed: u64,
    watch: Watch,
) -> Outcome<(String, String)> {
    let strategies = strategies.map_or(Ok(Builtin::ALL.to_vec()), Builtin::parse_list)?;
    let deck = counts.deck()?;
    watch.run(py, |monitor| {
        let players = Comparison::players(&strategies, deck, monitor)?;
        let comparison = play::compare(deck, &players, seed, monitor)?;
        let sizes = if by_size { play::by_size(deck, &players, seed, monitor)? } else { vec![] };
        Ok((json(&comparison)?, json(&sizes)?))
    })
}

#[pyfunction]
fn cards_simulate(
    py: Python<'_>,
    counts: Counts,
    players: (String, String),
    games: Option<&str>,
    series: Option<&str>,
    seed: u64,
    watch: Watch,
) -> Outcome<String> {
    let (deck, mut schedule) = (counts.deck()?, Schedule::default());
    schedule.games = games.map_or(Ok(schedule.games), Schedule::parse_games)?;
    schedule.series = series.map_or(Ok(schedule.series), Schedule::parse_games)?;
    schedule.seed = seed;
    watch.run(py, |monitor| {
        let first = Player::builtin(players.0.parse()?, deck, monitor)?;
        let second = Player::builtin(players.1.parse()?, deck, monitor)?;
        json(&play::simulate(deck, &first, &second, schedule, monitor)?)
    })
}

#[pyfunction]
fn cards_advise(
    py: Python<'_>,
    hand: &str,
    named: &str,
    opponent_cards: Option<&str>,
    hidden: &str,
    seed: Option<u64>,
    watch: Watch,
) -> Outcome<String> {
    let mut position = Position::new(hand, named);
    position.opponent_cards = opponent_cards.map(Deck::parse_count).transpose()?;
    position.hidden = Some(Deck::parse_count(hidden)?);
    watch.run(py, |monitor| json(&play::advise(&position, seed, monitor)?))
}
