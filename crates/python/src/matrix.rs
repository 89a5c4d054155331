//! `bluff.matrix`.

use std::path::PathBuf;

use app::Source;
use app::matrix::{Payoffs, Solve};
use ndarray::Array2;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use zerosum::{Game, Options, ReadOptions};

use crate::caller::Caller;
use crate::failure::{json, named, raised};

/// The JSON, and what the user must be told if the bounds are not tight.
type Answer = PyResult<(String, Option<String>)>;

/// The method, whether to be exact and whether to analyse, the time limit, and who watches.
#[derive(FromPyObject)]
pub struct Settings(String, (bool, bool), Option<f64>, Caller);

impl Settings {
    fn solve(self, py: Python, payoffs: Payoffs) -> Answer {
        let Self(method, (exact, analyse), time_limit, caller) = self;
        let options = Options::default()
            .method(named(&method)?)
            .exact(exact)
            .analyse(analyse)
            .time_limit(time_limit);
        let solved = caller.ask(py, Solve { payoffs, options })?;
        Ok((json(&solved)?, solved.solution.caveat()))
    }
}

/// Refuses a shape before its payoffs are copied.
#[pyfunction]
pub fn matrix_check_shape(rows: usize, columns: usize) -> PyResult<()> {
    Game::check_shape(rows, columns).map_err(raised)
}

/// If they `were_float32`, each payoff is read as such a number prints.
#[pyfunction]
pub fn matrix_solve_array(
    py: Python,
    payoffs: PyBuffer<f64>,
    shape: (usize, usize),
    were_float32: bool,
    settings: Settings,
) -> Answer {
    let payoffs = Array2::from_shape_vec(shape, payoffs.to_vec(py)?);
    let mut payoffs = payoffs.map_err(|cause| raised(app::Error::bad_input(cause)))?;
    let game = py.detach(|| {
        if were_float32 {
            payoffs.mapv_inplace(|payoff| format!("{:e}", payoff as f32).parse().unwrap_or(payoff));
        }
        Game::new(payoffs)
    });
    settings.solve(py, Payoffs::Numbers(game.map_err(raised)?))
}

#[pyfunction]
pub fn matrix_solve_text(py: Python, text: String, settings: Settings) -> Answer {
    settings.solve(py, Payoffs::Text(Source::Given(text.into(), None), ReadOptions::default()))
}

#[pyfunction]
pub fn matrix_solve_file(
    py: Python,
    path: PathBuf,
    texts: [Option<String>; 3],
    switches: [Option<bool>; 6],
    settings: Settings,
) -> Answer {
    let mut layout = ReadOptions::default();
    let [delimiter, decimal, unplayed] = texts;
    let unknown = |message: String| raised(app::Error::bad_input(message));
    layout.delimiter = delimiter.as_deref().map(str::parse).transpose().map_err(unknown)?;
    layout.decimal = decimal.as_deref().map(str::parse).transpose().map_err(unknown)?;
    layout.unplayed = unplayed;
    [
        layout.header,
        layout.row_labels,
        layout.long,
        layout.summaries,
        layout.comments,
        layout.pairs,
    ] = switches;
    settings.solve(py, Payoffs::Text(Source::File(path), layout))
}
