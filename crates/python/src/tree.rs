//! `bluff.tree`.

use std::path::PathBuf;
use std::time::Instant;

use app::Source;
use app::tree::{Export, Game, Solve, Verify};
use cardgame::play::Guess;
use gametree::Options;
use pyo3::prelude::*;

use crate::caller::Caller;
use crate::cards::{Counts, deck};
use crate::failure::{json, raised};
use crate::game::table;
use crate::tree_rules::played_out;

/// A string is the text itself, and a `pathlib.Path` names its file.
#[derive(FromPyObject)]
pub enum Text {
    Itself(String),
    File(PathBuf),
}

impl From<Text> for Source {
    fn from(text: Text) -> Self {
        match text {
            Text::Itself(text) => Self::Given(text.into(), None),
            Text::File(path) => Self::File(path),
        }
    }
}

/// An `.efg`, or else the first state of a game.
#[derive(FromPyObject)]
pub enum Given<'py> {
    Efg(Text),
    Rules(Bound<'py, PyAny>),
}

impl Given<'_> {
    fn game(self, time_limit: Option<f64>, caller: &Caller) -> PyResult<Game> {
        Ok(match self {
            Self::Efg(text) => Game::Efg(text.into()),
            Self::Rules(start) => Game::Built(played_out(start, time_limit, caller)?.into()),
        })
    }
}

fn efg(py: Python, game: Export, caller: &Caller) -> PyResult<String> {
    let mut text = Vec::new();
    caller.ask(py, game)?.write_efg(&mut text)?;
    Ok(String::from_utf8(text)?)
}

#[pyfunction]
pub fn cards_tree(
    py: Python,
    counts: Counts,
    guesses_all: bool,
    caller: Caller,
) -> PyResult<String> {
    efg(
        py,
        Export::Cards(deck(counts)?, if guesses_all { Guess::All } else { Guess::Any }),
        &caller,
    )
}

#[pyfunction]
pub fn dice_tree(py: Python, game: Option<&crate::game::Game>, caller: Caller) -> PyResult<String> {
    efg(py, Export::Dice(table(game)), &caller)
}

#[pyfunction]
pub fn tree_solve(
    py: Python,
    game: Given,
    target: Option<f64>,
    exact: bool,
    time_limit: Option<f64>,
    caller: Caller,
) -> PyResult<(String, Option<PyErr>)> {
    let options = Options::default().target(target).exact(exact).time_limit(time_limit);
    options.check().map_err(raised)?;
    let started = Instant::now();
    let game = game.game(time_limit, &caller)?;
    // The solve has the time that playing out the rules has left.
    let left = |limit: f64| (limit - started.elapsed().as_secs_f64()).max(f64::MIN_POSITIVE);
    let request = Solve {
        game,
        options: options.time_limit(time_limit.map(left)),
        out: None,
        force: false,
        drawable_nodes: None,
    };
    let (solved, stop) = caller.ask_until_stopped(py, request)?;
    Ok((json(&solved.solution)?, stop))
}

#[pyfunction]
pub fn tree_verify(py: Python, game: Given, strategies: Text, caller: Caller) -> PyResult<String> {
    caller.json(py, Verify { game: game.game(None, &caller)?, strategies: strategies.into() })
}
