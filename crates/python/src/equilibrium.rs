//! The dice equilibrium: solving, and the strategy that results.

use std::path::PathBuf;
use std::sync::Arc;

use dice::equilibrium::{self, Options};
use pyo3::prelude::*;

use crate::dice::Game;
use crate::failure::{Outcome, json};
use crate::watch::Watch;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(dice_solve, module)?)?;
    module.add_function(wrap_pyfunction!(dice_resume, module)?)?;
    module.add_class::<Strategy>()
}

/// The target, the time limit, the memory limit, and the file to write.
#[derive(FromPyObject)]
struct Limits(Option<f64>, Option<f64>, Option<f64>, Option<PathBuf>);

impl Limits {
    fn options(self) -> Options {
        let mut options = Options::default();
        Self(options.target, options.time_limit, options.memory_limit, options.out) = self;
        options
    }
}

/// The JSON, the strategy, and the exception that cut the solve short, if one did.
type Solved = (String, Strategy, Option<PyErr>);

#[pyfunction]
fn dice_solve(py: Python<'_>, game: &Game, limits: Limits, watch: Watch) -> Outcome<Solved> {
    let (solution, stop) = watch.run_until_stopped(py, |monitor| {
        Ok(equilibrium::solve(&game.0, &limits.options(), monitor)?)
    })?;
    Ok((json(&solution)?, Strategy(solution.strategy.into()), stop))
}

#[pyfunction]
fn dice_resume(
    py: Python<'_>,
    path: PathBuf,
    game: Option<&Game>,
    limits: Limits,
    watch: Watch,
) -> Outcome<Solved> {
    let (solution, stop) = watch.run_until_stopped(py, |monitor| {
        Ok(equilibrium::resume(&path, game.map(|game| &game.0), &limits.options(), monitor)?)
    })?;
    Ok((json(&solution)?, Strategy(solution.strategy.into()), stop))
}

/// A strategy for each of two seats.
#[pyclass(frozen, module = "bluff._native")]
pub struct Strategy(pub Arc<equilibrium::Strategy>);

#[pymethods]
impl Strategy {
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> Outcome<Self> {
        Ok(Self(py.detach(|| equilibrium::Strategy::load(path))?.into()))
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: &[u8]) -> Outcome<Self> {
        Ok(Self(py.detach(|| equilibrium::Strategy::from_bytes(data))?.into()))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Outcome<()> {
        Ok(py.detach(|| self.0.save(path))?)
    }

    fn to_bytes(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| self.0.to_bytes())
    }

    fn game(&self) -> Game {
        Game(self.0.game().clone())
    }

    fn certificate(&self) -> Outcome<String> {
        json(&self.0.certificate())
    }

    fn verify(&self, py: Python<'_>, watch: Watch) -> Outcome<String> {
        watch.run(py, |monitor| json(&self.0.verify(monitor)?))
    }

    fn chart(&self, py: Python<'_>, hand: Option<&str>, watch: Watch) -> Outcome<String> {
        let hand = hand.map(|text| self.0.game().parse_hand(0, text)).transpose()?;
        watch.run(py, |monitor| json(&self.0.chart(hand.as_ref(), monitor)?))
    }

    fn policy(&self, bids: &str) -> Outcome<String> {
        json(&self.0.policy(&self.0.game().parse_round(bids)?)?)
    }

    fn analyse(&self, py: Python<'_>, bids: &str, watch: Watch) -> Outcome<String> {
        watch.run(py, |_| json(&self.0.analyse(&self.0.game().parse_round(bids)?)?))
    }

    fn mix(&self, hand: &str, bids: &str) -> Outcome<String> {
        let game = self.0.game();
        let round = game.parse_round(bids)?;
        json(&self.0.mix(&round, &game.parse_hand(game.turn(&round), hand)?)?)
    }
}
