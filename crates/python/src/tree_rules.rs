//! A game whose rules are written in Python, played out as a tree.

use std::cell::{Cell, OnceCell};
use std::fmt::{self, Display};
use std::rc::Rc;
use std::time::Instant;

use base::Progress;
use base::words::{joined, shown};
use gametree::{Number, State, Tree, Turn};
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyString};

use crate::caller::Caller;
use crate::failure::raised;

/// The first so many moves are checked for changing the state that they start from.
const CHECKED_MOVES: usize = 200;

/// The clock, the signals and the callback get a turn after so many moves.
const MOVES_PER_TICK: usize = 1024;

/// An error's note names at most so many of the last actions.
const SHOWN_ACTIONS: usize = 16;

/// The tree of every game that can follow from `start`.
pub fn played_out(start: Bound<PyAny>, time_limit: Option<f64>, caller: &Caller) -> PyResult<Tree> {
    let rules = start.py().import("bluff.tree._rules")?;
    let kinds = [rules.getattr("Over")?, rules.getattr("Chance")?, rules.getattr("Player")?];
    let (failure, moves) = Default::default();
    let walk = Walk { kinds, caller, started: Instant::now(), time_limit, moves, failure };
    let tree = Tree::from_rules("", Foreign { state: start, last: None, walk: &walk });
    walk.failure.into_inner().map_or_else(|| tree.map_err(raised), Err)
}

/// What all the states of one game share.
struct Walk<'a, 'py> {
    /// The classes `Over`, `Chance` and `Player`.
    kinds: [Bound<'py, PyAny>; 3],
    caller: &'a Caller,
    started: Instant,
    time_limit: Option<f64>,
    moves: Cell<usize>,
    /// The first exception. After it, every state is over with no payoff, which stops the walk.
    failure: OnceCell<PyErr>,
}

impl Walk<'_, '_> {
    fn tick(&self, py: Python) -> PyResult<()> {
        let moves = self.moves.get();
        if self.time_limit.is_some_and(|limit| self.started.elapsed().as_secs_f64() > limit) {
            return Err(PyRuntimeError::new_err(format!(
                "the time ran out after {moves} moves, before the whole game was played out; raise time_limit, or solve a smaller game"
            )));
        }
        let progress = Progress::new("playing out the game", moves as f64 / Tree::MAX_NODES as f64);
        self.caller.tick(py, Some(progress), Vec::new())
    }
}

/// A state that Python holds.
struct Foreign<'a, 'py> {
    state: Bound<'py, PyAny>,
    last: Option<Rc<Move>>,
    walk: &'a Walk<'a, 'py>,
}

/// An action's name, and the move before it.
struct Move(String, Option<Rc<Move>>);

/// An action, and its name.
struct Action<'py>(Bound<'py, PyAny>, String);

impl Display for Action<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.1)
    }
}

impl PartialEq for Action<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.1 == other.1
    }
}

impl<'py> Action<'py> {
    fn new(action: Bound<'py, PyAny>) -> PyResult<Self> {
        action.str().map(|name| Self(action, name.to_string()))
    }
}

fn mistyped(what: &str, wanted: &str, found: &Bound<PyAny>) -> PyErr {
    let found =
        found.repr().map_or_else(|_| "something else".to_owned(), |text| shown(&text.to_string()));
    PyTypeError::new_err(format!("{what} must be {wanted}, but is {found}"))
}

/// Integers, fractions, decimals and strings are taken exactly.
fn number(what: &str, given: &Bound<PyAny>) -> PyResult<Number> {
    let is_float = given.is_instance_of::<PyFloat>()
        || (given.is_instance_of::<PyInt>() && given.extract::<i32>().is_ok());
    if !is_float
        && (given.is_instance_of::<PyString>()
            || given.hasattr("denominator")?
            || given.hasattr("as_tuple")?)
    {
        return Ok(Number::Text(given.str()?.to_string()));
    }
    given.extract().map(Number::Float).map_err(|_| mistyped(what, "one number", given))
}

impl<'py> Foreign<'_, 'py> {
    /// What the call gave, or else its exception is kept, with a note of where it arose.
    fn kept<T>(&self, call: impl FnOnce() -> PyResult<T>) -> Option<T> {
        let failure = &self.walk.failure;
        let keep = |error: PyErr| {
            let moves = std::iter::successors(self.last.as_deref(), |last| last.1.as_deref());
            let mut names = Vec::from_iter(moves.take(SHOWN_ACTIONS).map(|last| shown(&last.0)));
            names.reverse();
            let note = match names.is_empty() {
                true => "This was at the start of the game.".to_owned(),
                false => format!("This was after the actions {}.", joined(names, " → ")),
            };
            _ = error.add_note(self.state.py(), note);
            failure.set(error)
        };
        failure.get().is_none().then(call)?.map_err(keep).ok()
    }

    fn ask(&self) -> PyResult<Turn<Action<'py>, Number>> {
        let (turn, [over, chance, player]) = (self.state.call_method0("turn")?, &self.walk.kinds);
        if turn.is_instance(over)? {
            Ok(Turn::Over(number("the first player's payoff", &turn.getattr("payoff")?)?))
        } else if turn.is_instance(chance)? {
            let given = turn.getattr("probabilities")?;
            let wanted = "a dict from each action to its probability";
            let items = given
                .call_method0("items")
                .map_err(|_| mistyped("what Chance holds", wanted, &given))?;
            let branch = |item: PyResult<Bound<'py, PyAny>>| {
                let (action, probability) = item?.extract()?;
                Ok((Action::new(action)?, number("a probability", &probability)?))
            };
            Ok(Turn::Chance(items.try_iter()?.map(branch).collect::<PyResult<_>>()?))
        } else if turn.is_instance(player)? {
            let (player, infoset, actions) =
                (turn.getattr("player")?, turn.getattr("infoset")?, turn.getattr("actions")?);
            let listed = actions.try_iter().ok().filter(|_| !actions.is_instance_of::<PyString>());
            Ok(Turn::Player {
                player: player.extract().map_err(|_| mistyped("the player", "0 or 1", &player))?,
                infoset: infoset
                    .extract()
                    .map_err(|_| mistyped("the information set", "a string", &infoset))?,
                actions: listed
                    .ok_or_else(|| mistyped("the actions", "a list", &actions))?
                    .map(|action| Action::new(action?))
                    .collect::<PyResult<_>>()?,
            })
        } else {
            Err(mistyped("what turn() gives", "a bluff.tree.Over, Chance or Player", &turn))
        }
    }

    fn play(&self, action: &Action<'py>) -> PyResult<Bound<'py, PyAny>> {
        let moves = self.walk.moves.replace(self.walk.moves.get() + 1) + 1;
        if moves.is_multiple_of(MOVES_PER_TICK) {
            self.walk.tick(self.state.py())?;
        }
        let before = (moves <= CHECKED_MOVES).then(|| self.ask()).transpose()?;
        let next = self.state.call_method1("after", (&action.0,))?;
        let has_changed = before.is_some_and(|before| !self.ask().is_ok_and(|now| now == before));
        if next.is(&self.state) || next.is_none() || has_changed {
            return Err(PyValueError::new_err(
                "after() must return a new state, and leave the old one as it was",
            ));
        }
        Ok(next)
    }
}

impl<'py> State<Number> for Foreign<'_, 'py> {
    type Action = Action<'py>;

    fn turn(&self) -> Turn<Self::Action, Number> {
        self.kept(|| self.ask()).unwrap_or(Turn::Over(f64::NAN.into()))
    }

    fn after(&self, action: &Self::Action) -> Self {
        let state = self.kept(|| self.play(action)).unwrap_or_else(|| self.state.clone());
        Self {
            state,
            last: Some(Move(action.1.clone(), self.last.clone()).into()),
            walk: self.walk,
        }
    }

    fn total(&self) -> Number {
        let sum = || {
            self.state.getattr_opt("payoff_sum")?.map(|sum| number("payoff_sum", &sum)).transpose()
        };
        self.kept(sum).flatten().unwrap_or_default()
    }
}
