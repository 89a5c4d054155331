//! `bluff.dice`, apart from the equilibrium.

use std::path::PathBuf;

use app::dice::{Advise, Arena, Learn, Mine, Odds, Stored, Table, Thresholds, Who, read_rules};
use app::{App, Host, Source};
use dice::Rules;
use pyo3::prelude::*;
use serde_json::{Map, Value};

use crate::caller::Caller;
use crate::equilibrium::Held;
use crate::failure::{json, named, raised};
use crate::players::{Mishap, Player};

/// Explains a preset or a file, with the switches in the JSON object `changes` set anew.
#[pyfunction]
pub fn dice_rules(name: &str, changes: &str) -> PyResult<String> {
    let rules = read_rules(name, &App::quiet(&Host::system())).map_err(raised)?;
    let mut switches: Map<String, Value> = from_json(&json(&rules)?)?;
    switches.extend(from_json::<Map<String, Value>>(changes)?);
    let rules: Rules = serde_json::from_value(switches.into()).map_err(unfit)?;
    json(&rules.explain())
}

fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> PyResult<T> {
    serde_json::from_str(text).map_err(unfit)
}

fn unfit(cause: serde_json::Error) -> PyErr {
    raised(app::Error::bad_input(cause))
}

/// A table and its rules.
#[pyclass(frozen, module = "bluff._native")]
pub struct Game(pub dice::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(switches: &str, cups: &str, players: Option<usize>, sides: usize) -> PyResult<Self> {
        let cups = dice::parse_cups(cups, players).map_err(raised)?;
        dice::Game::new(from_json(switches)?, &cups, sides).map(Self).map_err(raised)
    }

    /// The rules' explanation, each seat's dice, and the sides.
    fn describe(&self) -> PyResult<(String, Vec<usize>, usize)> {
        Ok((json(&self.0.rules().explain())?, self.0.cups().to_vec(), self.0.sides()))
    }
}

pub fn table(game: Option<&Game>) -> Table {
    game.map(|game| game.0.clone()).into()
}

/// My dice: as a list of faces, or as how many show each face.
type Dice = (Option<String>, Option<String>);

fn my((hand, counts): Dice) -> Mine {
    Mine { hand, counts }
}

#[pyfunction]
pub fn dice_odds(
    py: Python,
    game: Option<&Game>,
    mine: Dice,
    bids: String,
    seat: Option<usize>,
    caller: Caller,
) -> PyResult<String> {
    caller.json(py, Odds { table: table(game), mine: my(mine), bids, seat })
}

#[pyfunction]
pub fn dice_thresholds(
    py: Python,
    game: Option<&Game>,
    mine: Dice,
    seat: usize,
    risk: Option<f64>,
    mix: (bool, Option<u64>, u64),
    caller: Caller,
) -> PyResult<String> {
    let (table, mine, (equilibrium, rounds, seed)) = (table(game), my(mine), mix);
    caller.json(py, Thresholds { table, mine, risk, seat, equilibrium, rounds, seed })
}

#[pyfunction]
pub fn dice_advise(
    py: Python,
    game: Option<&Game>,
    mine: Dice,
    place: (String, Option<usize>, Option<usize>),
    adviser: (Option<String>, Option<f64>, Option<String>, bool, Option<u64>),
    strategy: Option<Held>,
    profiles: Option<PathBuf>,
    caller: Caller,
) -> PyResult<String> {
    let (table, mine, (model, risk, opponents, draw, seed)) = (table(game), my(mine), adviser);
    let (bids, seat, full_cup) = place;
    let (model, strategy) = (model.as_deref().map(named).transpose()?, strategy.map(Stored::from));
    caller.json(
        py,
        Advise {
            table,
            mine,
            bids,
            seat,
            full_cup,
            model,
            strategy,
            risk,
            opponents,
            profiles,
            draw,
            seed,
        },
    )
}

#[pyfunction]
pub fn dice_learn(
    py: Python,
    game: Option<&Game>,
    logs: Vec<PathBuf>,
    switches: (bool, bool, bool),
    profiles: Option<PathBuf>,
    caller: Caller,
) -> PyResult<String> {
    let logs = logs.into_iter().map(Source::File).collect();
    let (is_match, is_correction, is_separate) = switches;
    let doubtful = Learn::doubtful(is_correction, is_separate).map_err(raised)?;
    caller.json(py, Learn { table: table(game), logs, is_match, doubtful, profiles })
}

#[pyfunction]
pub fn dice_arena(
    py: Python,
    game: Option<&Game>,
    players: Vec<Player>,
    schedule: (bool, Option<u64>, u64, Option<u64>, Option<PathBuf>, bool),
    strategy: Option<Held>,
    profiles: Option<PathBuf>,
    caller: Caller,
) -> PyResult<String> {
    let (table, strategy, (is_match, rounds, seed, learn, log, force)) =
        (table(game), strategy.map(Stored::from), schedule);
    let mishap = Mishap::default();
    let listed = |player| match player {
        Player::Named(names) => Who::list(&names),
        other => vec![mishap.who(other)],
    };
    let players = players.into_iter().flat_map(listed).collect();
    let request =
        Arena { table, players, strategy, profiles, is_match, rounds, seed, learn, log, force };
    json(&mishap.ask(py, &caller, request)?)
}
