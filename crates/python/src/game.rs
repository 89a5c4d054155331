//! Rules and tables.

use app::dice::{Explanation, TableSpec, read_rules};
use app::{App, Host};
use dice::Rules;
use pyo3::prelude::*;
use serde_json::{Map, Value};

use crate::failure::{json, raised};

/// Explains a preset or a file, with the switches in the JSON object `changes` set anew.
#[pyfunction]
pub fn dice_rules(name: &str, changes: &str) -> PyResult<String> {
    let rules = read_rules(name, &App::quiet(&Host::system())).map_err(raised)?;
    let mut switches: Map<String, Value> = from_json(&json(&rules)?)?;
    switches.extend(from_json::<Map<String, Value>>(changes)?);
    let rules: Rules = serde_json::from_value(switches.into()).map_err(unfit)?;
    json(&Explanation::from(&rules))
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
        let cups = dice::Game::parse_cups(cups, players).map_err(raised)?;
        dice::Game::new(from_json(switches)?, &cups, sides).map(Self).map_err(raised)
    }

    /// The rules' explanation, each seat's dice, and the sides.
    fn describe(&self) -> PyResult<(String, Vec<usize>, usize)> {
        Ok((json(&Explanation::from(self.0.rules()))?, self.0.cups().to_vec(), self.0.sides()))
    }
}

pub fn table(game: Option<&Game>) -> TableSpec {
    game.map(|game| game.0.clone()).into()
}
