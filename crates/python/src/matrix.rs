//! `bluff.matrix`.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use ndarray::Array2;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use zerosum::{Error, Game, LabelledGame, Monitor, Options, ReadOptions};

use crate::failure::{Failure, Outcome, json};
use crate::watch::Watch;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(matrix_check_shape, module)?)?;
    module.add_function(wrap_pyfunction!(matrix_solve_array, module)?)?;
    module.add_function(wrap_pyfunction!(matrix_solve_text, module)?)?;
    module.add_function(wrap_pyfunction!(matrix_solve_file, module)?)
}

/// The JSON, and what the user must be told if the bounds are not tight.
type Answer = (String, Option<String>);

/// The method, whether to be exact, and the time limit.
#[derive(FromPyObject)]
struct Settings(String, bool, Option<f64>);

impl Settings {
    fn options(&self) -> Outcome<Options> {
        Ok(Options::default().method(self.0.parse()?).exact(self.1).time_limit(self.2))
    }
}

/// The delimiter, the decimal mark, and whether the columns and the rows have labels.
#[derive(FromPyObject)]
struct Layout(Option<String>, Option<String>, Option<bool>, Option<bool>);

/// Refuses a shape before its payoffs are copied.
#[pyfunction]
fn matrix_check_shape(rows: usize, columns: usize) -> Outcome<()> {
    let (limit, advice) = (Game::MAX_PAYOFFS, "; leave out some strategies");
    match rows.saturating_mul(columns) {
        0 => Err(Error::Empty.into()),
        count if count > limit => Err(Error::TooLarge { rows, columns, limit, advice }.into()),
        _ => Ok(()),
    }
}

#[pyfunction]
fn matrix_solve_array(
    py: Python<'_>,
    payoffs: PyBuffer<f64>,
    shape: (usize, usize),
    settings: Settings,
    watch: Watch,
) -> Outcome<Answer> {
    let options = settings.options()?;
    let payoffs = Array2::from_shape_vec(shape, payoffs.to_vec(py)?);
    let payoffs = payoffs.map_err(|cause| Failure::new(true, cause))?;
    watch.run(py, |monitor| {
        let solution = Game::new(payoffs)?.solve_with(&options, monitor)?;
        Ok((json(&solution)?, solution.caveat()))
    })
}

#[pyfunction]
fn matrix_solve_text(
    py: Python<'_>,
    text: &str,
    settings: Settings,
    watch: Watch,
) -> Outcome<Answer> {
    let options = settings.options()?;
    watch.run(py, |monitor| {
        solve(&LabelledGame::parse(text, &ReadOptions::default())?, &options, monitor)
    })
}

#[pyfunction]
fn matrix_solve_file(
    py: Python<'_>,
    path: PathBuf,
    layout: Layout,
    settings: Settings,
    watch: Watch,
) -> Outcome<Answer> {
    let (options, mut reading) = (settings.options()?, ReadOptions::default());
    reading.delimiter = layout.0.as_deref().map(str::parse).transpose()?;
    reading.decimal = layout.1.as_deref().map(str::parse).transpose()?;
    (reading.header, reading.row_labels) = (layout.2, layout.3);
    watch.run(py, |monitor| {
        let game = LabelledGame::parse(&zerosum::files::decode(&read(&path)?), &reading)
            .map_err(|error| Failure::new(true, format!("{}: {error}", path.display())))?;
        solve(&game, &options, monitor)
    })
}

fn solve(game: &LabelledGame, options: &Options, monitor: &dyn Monitor) -> Outcome<Answer> {
    let answer = game.solve_with(options, monitor)?;
    Ok((json(&answer)?, answer.solution.caveat()))
}

fn read(path: &Path) -> Outcome<Vec<u8>> {
    let unreadable = |cause: io::Error| {
        let misnamed = matches!(
            cause.kind(),
            ErrorKind::NotFound | ErrorKind::IsADirectory | ErrorKind::NotADirectory
        );
        Failure::new(misnamed, format!("cannot read {}: {cause}", path.display()))
    };
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > LabelledGame::MAX_BYTES {
        return Err(Error::TooLong.into());
    }
    // A pipe states no size; one byte too many is enough for the parser to refuse it.
    let mut bytes = Vec::new();
    file.take(LabelledGame::MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}
