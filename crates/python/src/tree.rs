//! `bluff.tree`.

use std::cell::OnceCell;
use std::fmt::{self, Display};
use std::path::PathBuf;

use app::Source;
use app::tree::{Export, Game, Solve, Verify};
use cardgame::play::Guess;
use gametree::{Options, State, Tree, Turn};
use pyo3::prelude::*;

use crate::caller::Caller;
use crate::cards::{Counts, deck};
use crate::failure::{json, raised};
use crate::game::table;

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
    fn game(self) -> PyResult<Game> {
        Ok(match self {
            Self::Efg(text) => Game::Efg(text.into()),
            Self::Rules(start) => {
                let failure = OnceCell::new();
                let tree = Tree::from_rules("", Foreign { state: start, failure: &failure });
                Game::Built(failure.into_inner().map_or_else(|| tree.map_err(raised), Err)?.into())
            }
        })
    }
}

/// A state that Python holds. After an exception every state is over with no payoff, which stops the walk.
struct Foreign<'a, 'py> {
    state: Bound<'py, PyAny>,
    failure: &'a OnceCell<PyErr>,
}

/// An action, and its name.
struct Action<'py>(Bound<'py, PyAny>, String);

impl Display for Action<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.1)
    }
}

impl<'py> Action<'py> {
    fn new(action: Bound<'py, PyAny>) -> PyResult<Self> {
        action.str().map(|name| Self(action, name.to_string()))
    }
}

impl<'py> Foreign<'_, 'py> {
    /// What the call gave, or else its exception is kept, if it is the first.
    fn kept<T>(&self, call: impl FnOnce() -> PyResult<T>) -> Option<T> {
        self.failure.get().is_none().then(call)?.map_err(|error| self.failure.set(error)).ok()
    }

    fn ask(&self) -> PyResult<Turn<Action<'py>>> {
        self.state.py().check_signals()?;
        let turn = self.state.call_method0("turn")?;
        Ok(match &*turn.get_type().name()?.to_cow()? {
            "Over" => Turn::Over(turn.getattr("payoff")?.extract()?),
            "Chance" => {
                let branch = |item: PyResult<Bound<'py, PyAny>>| {
                    let (action, probability) = item?.extract()?;
                    Ok((Action::new(action)?, probability))
                };
                let items = turn.getattr("probabilities")?.call_method0("items")?;
                Turn::Chance(items.try_iter()?.map(branch).collect::<PyResult<_>>()?)
            }
            "Player" => Turn::Player {
                player: turn.getattr("player")?.extract()?,
                infoset: turn.getattr("infoset")?.str()?.to_string(),
                actions: turn
                    .getattr("actions")?
                    .try_iter()?
                    .map(|action| Action::new(action?))
                    .collect::<PyResult<_>>()?,
            },
            other => {
                let text = format!(
                    "turn() gave a {other}; it must give a bluff.tree.Over, Chance or Player"
                );
                return Err(pyo3::exceptions::PyTypeError::new_err(text));
            }
        })
    }
}

impl<'py> State for Foreign<'_, 'py> {
    type Action = Action<'py>;

    fn turn(&self) -> Turn<Self::Action> {
        self.kept(|| self.ask()).unwrap_or(Turn::Over(f64::NAN))
    }

    fn after(&self, action: &Self::Action) -> Self {
        let next = self.kept(|| {
            let next = self.state.call_method1("after", (&action.0,))?;
            if next.is(&self.state) || next.is_none() {
                return Err(raised(app::Error::bad_input(
                    "after() must return a new state, and leave the old one as it was",
                )));
            }
            Ok(next)
        });
        Self { state: next.unwrap_or_else(|| self.state.clone()), failure: self.failure }
    }

    fn total(&self) -> f64 {
        let total = || self.state.getattr_opt("total")?.map_or(Ok(0.0), |total| total.extract());
        self.kept(total).unwrap_or(0.0)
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
) -> PyResult<String> {
    let options = Options::default().target(target).exact(exact).time_limit(time_limit);
    options.check().map_err(raised)?;
    let request =
        Solve { game: game.game()?, options, out: None, force: false, drawable_nodes: None };
    json(&caller.ask(py, request)?.solution)
}

#[pyfunction]
pub fn tree_verify(py: Python, game: Given, strategies: Text, caller: Caller) -> PyResult<String> {
    caller.json(py, Verify { game: game.game()?, strategies: strategies.into() })
}
