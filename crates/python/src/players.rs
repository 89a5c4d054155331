//! Players, among whom a Python function may be, and the study of one.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use app::Request;
use app::dice::{Exploit, Grade, Subject, Who};
use base::Budget;
use dice::equilibrium::ExploitOptions;
use dice::store::Silence;
use pyo3::prelude::*;

use crate::caller::Caller;
use crate::dice::{Game, table};
use crate::equilibrium::{Held, Strategy};
use crate::failure::json;

#[derive(FromPyObject)]
pub enum Player {
    Named(String),
    Strategy(Held),
    /// A name, and a function from the bids and some hands to a line of `dice policy`.
    Function(String, Py<PyAny>),
}

/// The first exception that a player's function raised.
#[derive(Clone, Default)]
pub struct Mishap(Arc<OnceLock<PyErr>>);

impl Mishap {
    pub fn who(&self, player: Player) -> Who {
        let (name, function) = match player {
            Player::Named(name) => return Who::Named(name),
            Player::Strategy(held) => return Who::Strategy("strategy".into(), held.into()),
            Player::Function(name, function) => (name, function),
        };
        let mishap = self.clone();
        let respondent = move |round: &dice::Round, hands: &[dice::Hand], budget: &Budget| {
            budget.check().map_err(Silence::Stopped)?;
            let bids: Vec<String> = round.bids().iter().map(ToString::to_string).collect();
            let hands: Vec<Vec<u16>> = hands
                .iter()
                .map(|hand| hand.dice().iter().map(|&die| die.into()).collect())
                .collect();
            let line = Python::attach(|py| function.call1(py, (bids, hands))?.extract(py));
            line.map_err(|raised| {
                mishap.0.get_or_init(|| raised);
                Silence::Broken(round.clone(), "it raised an exception".into())
            })
        };
        Who::Function(name, Box::new(respondent))
    }

    /// Asks the application. If a function failed, its own exception is the one that is raised.
    pub fn ask<R: Request<Answer: Send> + Send>(
        &self,
        py: Python,
        caller: &Caller,
        request: R,
    ) -> PyResult<R::Answer> {
        let raised = |failure| self.0.get().map_or(failure, |raised| raised.clone_ref(py));
        caller.ask(py, request).map_err(raised)
    }
}

#[pyfunction]
pub fn dice_grade(
    py: Python,
    game: Option<&Game>,
    player: Player,
    time_limit: Option<f64>,
    profiles: Option<PathBuf>,
    caller: Caller,
) -> PyResult<String> {
    let mishap = Mishap::default();
    let subject = Subject { table: table(game), player: mishap.who(player), profiles };
    json(&mishap.ask(py, &caller, Grade { subject, time_limit })?)
}

#[pyfunction]
pub fn dice_exploit(
    py: Python,
    game: Option<&Game>,
    player: Player,
    settings: (Option<f64>, Option<f64>, bool),
    files: [Option<PathBuf>; 2],
    force: bool,
    caller: Caller,
) -> PyResult<(String, Strategy)> {
    let (mishap, mut options, [out, profiles]) =
        (Mishap::default(), ExploitOptions::default(), files);
    (options.safety, options.time_limit, options.curve) = settings;
    let subject = Subject { table: table(game), player: mishap.who(player), profiles };
    let exploit = mishap.ask(py, &caller, Exploit { subject, options, out, force })?;
    Ok((json(&exploit)?, Strategy(exploit.answer.strategy.into())))
}
