//! `bluff.dice`, apart from the equilibrium.

use std::path::PathBuf;

use app::Source;
use app::dice::{Advise, Arena, Learn, Mine, Odds, Stored, Thresholds};
use pyo3::prelude::*;

use crate::caller::Caller;
use crate::failure::{json, named, raised};
use crate::game::{Game, table};
use crate::held::Held;
use crate::players::{FirstException, Player};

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
    model: (Option<String>, Option<f64>),
    measure: (Option<u64>, u64),
    caller: Caller,
) -> PyResult<String> {
    let (table, mine, (model, risk), (rounds, seed)) = (table(game), my(mine), model, measure);
    let model = model.as_deref().map(named).transpose()?;
    caller.json(py, Thresholds { table, model, mine, risk, seat, rounds, seed })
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
    let exception = FirstException::default();
    let players = players.into_iter().map(|player| exception.spec(player)).collect();
    let request =
        Arena { table, players, strategy, profiles, is_match, rounds, seed, learn, log, force };
    json(&exception.ask(py, &caller, request)?)
}
