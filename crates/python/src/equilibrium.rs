//! The dice equilibrium: solving, and the strategy that results.

use std::path::PathBuf;

use app::dice::{Bounds, Chart, Explore, Mine, Mix, Policy, Save, Solve, Stored};
use app::{App, Host};
use dice::equilibrium::{self, Options};
use pyo3::prelude::*;

use crate::caller::Caller;
use crate::failure::{json, raised};
use crate::game::{Game, table};

pub fn request(
    game: Option<&Game>,
    limits: [Option<f64>; 3],
    [out, resume, lock]: [Option<PathBuf>; 3],
    force: bool,
) -> Solve {
    let mut options = Options::default();
    [options.target, options.time_limit, options.memory_limit] = limits;
    Solve { table: game.map(|_| table(game)), options, out, force, resume, lock }
}

/// Gives the JSON, the strategy, and the exception that cut the solve short, if one did.
#[pyfunction]
pub fn dice_solve(
    py: Python,
    game: Option<&Game>,
    limits: [Option<f64>; 3],
    files: [Option<PathBuf>; 3],
    force: bool,
    caller: Caller,
) -> PyResult<(String, Strategy, Option<PyErr>)> {
    let (solution, stop) = caller.ask_until_stopped(py, request(game, limits, files, force))?;
    Ok((json(&solution)?, Strategy(solution.answer.strategy.into()), stop))
}

/// A strategy for each of two seats.
#[pyclass(frozen, module = "bluff._native")]
pub struct Strategy(pub equilibrium::Resolver);

impl Strategy {
    pub fn stored(&self) -> Stored {
        Stored::Loaded(self.0.clone())
    }
}

#[pymethods]
impl Strategy {
    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Self> {
        Ok(Self(py.detach(|| equilibrium::Strategy::load(path)).map_err(raised)?.into()))
    }

    #[staticmethod]
    fn from_bytes(py: Python, data: &[u8]) -> PyResult<Self> {
        Ok(Self(py.detach(|| equilibrium::Strategy::from_bytes(data)).map_err(raised)?.into()))
    }

    fn save(&self, py: Python, path: PathBuf, force: bool) -> PyResult<()> {
        let save = Save { strategy: self.0.strategy(), out: &path, force };
        py.detach(|| App::quiet(&Host::system()).ask(save)).map_err(raised)
    }

    fn to_bytes(&self, py: Python) -> Vec<u8> {
        py.detach(|| self.0.strategy().to_bytes())
    }

    fn game(&self) -> Game {
        Game(self.0.strategy().game().clone())
    }

    fn certificate(&self, py: Python, caller: Caller) -> PyResult<String> {
        caller.json(py, Bounds(self.0.strategy()))
    }

    fn chart(&self, py: Python, hand: Option<String>, caller: Caller) -> PyResult<String> {
        let mine = Mine { hand, counts: None };
        caller.json(py, Chart { strategy: self.stored(), table: table(None), mine })
    }

    fn analyse(&self, py: Python, bids: &str, resolve: bool, caller: Caller) -> PyResult<String> {
        caller.json(py, Explore(Policy { strategy: &self.0, bids, resolve }))
    }

    fn resolved_policy(&self, py: Python, bids: &str, caller: Caller) -> PyResult<String> {
        caller.json(py, Policy { strategy: &self.0, bids, resolve: true })
    }

    // These two are asked in loops, and take less time than handing them to a thread would.
    fn policy(&self, bids: &str) -> PyResult<String> {
        let policy = Policy { strategy: &self.0, bids, resolve: false };
        json(&App::quiet(&Host::system()).ask(policy).map_err(raised)?)
    }

    fn mix(&self, hand: &str, bids: &str) -> PyResult<String> {
        json(
            &App::quiet(&Host::system())
                .ask(Mix { strategy: self.0.strategy(), hand, bids })
                .map_err(raised)?,
        )
    }
}
