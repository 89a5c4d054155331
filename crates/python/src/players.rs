//! Players, among whom a Python function or object may be, and the study of one.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use app::dice::{Exploit, Grade, PlayerSpec, Subject};
use app::{NoAnswer, Program, Request};
use base::Budget;
use base::words::shown;
use dice::equilibrium::ExploitOptions;
use dice::policy::{self, Mix, Policy};
use dice::{Hand, Round};
use pyo3::prelude::*;

use crate::caller::Caller;
use crate::equilibrium::Strategy;
use crate::failure::json;
use crate::game::{Game, table};
use crate::held::Held;

#[derive(FromPyObject)]
pub enum Player {
    Named(String),
    Strategy(Held),
    /// A name, and a function from a hand and the bids to each action's probability.
    Function(String, Py<PyAny>),
    /// A name, a function from a turn to an action, and one that hears a showdown. Both take JSON.
    Bot(String, Py<PyAny>, Py<PyAny>),
}

/// The first exception that a player's function raised.
#[derive(Clone, Default)]
pub struct FirstException(Arc<OnceLock<PyErr>>);

/// A Python function, as the policy of one table.
struct Function {
    game: dice::Game,
    function: Arc<Py<PyAny>>,
    exception: FirstException,
}

impl Policy for Function {
    fn mix(&self, round: &Round, hand: &Hand) -> Result<Mix, policy::Error> {
        let bids: Vec<String> = round.bids().iter().map(ToString::to_string).collect();
        let dice: Vec<u16> = hand.dice().iter().map(|&die| die.into()).collect();
        let mix: PyResult<Vec<(String, f64)>> =
            Python::attach(|py| self.function.call1(py, (dice, bids))?.extract(py));
        let mix = self.exception.caught(mix)?;
        let read = |(text, share): (String, f64)| {
            let refused = |cause| format!("{} it plays `{}`: {cause}", round.when(), shown(&text));
            Ok((self.game.parse_action(round, &text).map_err(refused)?, share))
        };
        mix.into_iter().filter(|part| part.1 != 0.0).map(read).collect()
    }
}

/// A Python object, as a bot's program.
#[derive(Clone)]
struct Object {
    act: Arc<Py<PyAny>>,
    observe: Arc<Py<PyAny>>,
    exception: FirstException,
}

impl Program for Object {
    fn ask(&mut self, line: &str, _: &Budget) -> Result<String, NoAnswer> {
        let action = Python::attach(|py| self.act.call1(py, (line,))?.extract(py));
        self.exception.caught(action).map_err(NoAnswer::Failed)
    }

    fn tell(&mut self, line: &str) -> Result<(), String> {
        self.exception.caught(Python::attach(|py| self.observe.call1(py, (line,)).map(drop)))
    }
}

impl FirstException {
    /// Keeps the exception of a call that raised one.
    fn caught<T>(&self, called: PyResult<T>) -> Result<T, String> {
        called
            .map_err(|raised| self.0.get_or_init(|| raised))
            .map_err(|_| "it raised an exception".into())
    }

    pub fn spec(&self, player: Player) -> PlayerSpec {
        let (name, function) = match player {
            Player::Named(name) => return PlayerSpec::Named(name),
            Player::Strategy(held) => return PlayerSpec::Strategy("strategy".into(), held.into()),
            Player::Bot(name, act, observe) => {
                let object =
                    Object { act: act.into(), observe: observe.into(), exception: self.clone() };
                return PlayerSpec::Own(app::dice::bot(&name, move || {
                    Ok(Box::new(object.clone()))
                }));
            }
            Player::Function(name, function) => (name, function),
        };
        let (function, exception) = (Arc::new(function), self.clone());
        PlayerSpec::Own(dice::Player::new(&name, move |game| {
            let (function, exception) = (Arc::clone(&function), exception.clone());
            Ok(Arc::new(Function { game: game.clone(), function, exception }))
        }))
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
    let exception = FirstException::default();
    let subject = Subject { table: table(game), player: exception.spec(player), profiles };
    json(&exception.ask(py, &caller, Grade { subject, time_limit })?)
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
    let (exception, mut options, [out, profiles]) =
        (FirstException::default(), ExploitOptions::default(), files);
    let time_limit;
    (options.safety, time_limit, options.curve) = settings;
    let subject = Subject { table: table(game), player: exception.spec(player), profiles };
    let exploit =
        exception.ask(py, &caller, Exploit { subject, options, time_limit, out, force })?;
    Ok((json(&exploit)?, Strategy(exploit.answer.strategy.into())))
}
