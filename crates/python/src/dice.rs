//! `bluff.dice`, apart from the equilibrium.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dice::equilibrium;
use dice::{AdviceOptions, ArenaOptions, Error, Hand, Log, MixOptions, Model, Profiles, Rules};
use pyo3::prelude::*;
use serde_json::{Map, Value};
use zerosum::Monitor;

use crate::equilibrium::Strategy;
use crate::failure::{Failure, Outcome, json};
use crate::watch::Watch;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("PRESETS", Rules::PRESETS)?;
    module.add_function(wrap_pyfunction!(dice_rules, module)?)?;
    module.add_class::<Game>()
}

/// Explains a preset or a file, with the switches in the JSON object `changes` set anew.
#[pyfunction]
fn dice_rules(name: &str, changes: &str) -> Outcome<String> {
    let mut switches: Map<String, Value> = from_json(&json(&Rules::load(name)?)?)?;
    switches.extend(from_json::<Map<String, Value>>(changes)?);
    json(&from_switches(switches)?.explain())
}

fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> Outcome<T> {
    serde_json::from_str(text).map_err(|cause| Failure::new(true, cause))
}

fn from_switches(switches: Map<String, Value>) -> Outcome<Rules> {
    serde_json::from_value(switches.into()).map_err(|cause| Failure::new(true, cause))
}

/// My dice: as a list of faces, or as how many show each face.
#[derive(FromPyObject)]
struct Mine(Option<String>, Option<String>);

/// The model, the risk, and the opponents' names.
#[derive(FromPyObject)]
struct Adviser(String, Option<f64>, Option<String>);

/// The rounds, the seed, the rounds to learn from, and the file to log to.
#[derive(FromPyObject)]
struct Schedule(Option<u64>, u64, Option<u64>, Option<PathBuf>);

/// The file of learnt players, and the strategy for the equilibrium to play.
#[derive(FromPyObject)]
struct Known(Option<PathBuf>, Option<Py<Strategy>>);

/// A table and its rules.
#[pyclass(frozen, module = "bluff._native")]
pub struct Game(pub dice::Game);

impl Game {
    fn hand(&self, seat: usize, mine: &Mine) -> Result<Option<Hand>, Error> {
        let listed = mine.0.as_deref().map(|text| self.0.parse_hand(seat, text));
        listed.or_else(|| mine.1.as_deref().map(|text| self.0.parse_counts(seat, text))).transpose()
    }

    /// The given strategy, or else the quick solve if a strategy is `needed`.
    fn strategy(
        &self,
        known: &Known,
        needed: bool,
        monitor: &dyn Monitor,
    ) -> Result<Option<Arc<equilibrium::Strategy>>, Error> {
        let Some(given) = known.1.as_ref().map(|strategy| &strategy.get().0) else {
            return needed.then(|| equilibrium::quick(&self.0, monitor).map(Arc::new)).transpose();
        };
        given.check_game(&self.0)?;
        Ok(Some(Arc::clone(given)))
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(switches: &str, cups: &str, players: Option<usize>, sides: usize) -> Outcome<Self> {
        let rules = from_switches(from_json(switches)?)?;
        Ok(Self(dice::Game::new(rules, &dice::parse_cups(cups, players)?, sides)?))
    }

    /// The rules' explanation, each seat's dice, and the sides.
    fn describe(&self) -> Outcome<(String, Vec<usize>, usize)> {
        Ok((json(&self.0.rules().explain())?, self.0.cups().to_vec(), self.0.sides()))
    }

    fn odds(
        &self,
        py: Python<'_>,
        mine: Mine,
        bids: &str,
        seat: Option<usize>,
        watch: Watch,
    ) -> Outcome<String> {
        let round = self.0.parse_round(bids)?;
        let seat = seat.unwrap_or(self.0.turn(&round));
        let hand = self.hand(seat, &mine)?;
        watch.run(py, |_| json(&self.0.odds(&round, hand.as_ref().map(|hand| (seat, hand)))?))
    }

    fn card(
        &self,
        py: Python<'_>,
        mine: Mine,
        seat: usize,
        risk: Option<f64>,
        watch: Watch,
    ) -> Outcome<String> {
        watch.run(py, |_| json(&self.0.card(seat, self.hand(seat, &mine)?.as_ref(), risk)?))
    }

    fn threshold_mix(
        &self,
        py: Python<'_>,
        seat: usize,
        rounds: Option<u64>,
        seed: u64,
        watch: Watch,
    ) -> Outcome<String> {
        let mut options = MixOptions::default();
        (options.seat, options.seed) = (seat, seed);
        options.rounds = rounds.unwrap_or(options.rounds);
        watch.run(py, |monitor| json(&self.0.threshold_mix(&options, monitor)?))
    }

    fn advise(
        &self,
        py: Python<'_>,
        mine: Mine,
        bids: &str,
        adviser: Adviser,
        known: Known,
        watch: Watch,
    ) -> Outcome<String> {
        let round = self.0.parse_round(bids)?;
        let missing = || Failure::new(true, r#"give your dice, as in hand="12336""#);
        let hand = self.hand(self.0.turn(&round), &mine)?.ok_or_else(missing)?;
        let mut options = AdviceOptions::default();
        (options.model, options.risk) = (adviser.0.parse()?, adviser.1);
        if let Some(names) = &adviser.2 {
            options.opponents = find(known.0.as_deref(), |profiles| profiles.opponents(names))?;
        }
        watch.run(py, |monitor| {
            options.strategy =
                self.strategy(&known, options.model == Model::Equilibrium, monitor)?;
            json(&self.0.advise(&round, &hand, &options)?)
        })
    }

    fn learn(
        &self,
        py: Python<'_>,
        logs: Vec<PathBuf>,
        profiles: Option<PathBuf>,
        watch: Watch,
    ) -> Outcome<String> {
        watch.run(py, |monitor| {
            let logs = logs.iter().map(|path| Log::load(path, &self.0));
            let logs = logs.collect::<Result<Vec<_>, _>>()?;
            let path = profiles.map_or_else(Profiles::default_path, Ok)?;
            json(&Profiles::update(&path, &logs, monitor)?)
        })
    }

    fn arena(
        &self,
        py: Python<'_>,
        names: Vec<String>,
        schedule: Schedule,
        known: Known,
        watch: Watch,
    ) -> Outcome<String> {
        let Schedule(rounds, seed, learn, log) = schedule;
        let mut options = ArenaOptions::default();
        options.rounds = rounds.unwrap_or(options.rounds);
        (options.seed, options.learn, options.log) = (seed, learn, log.is_some());
        watch.run(py, |monitor| {
            let needed =
                names.iter().any(|name| Model::of_player(name.trim()) == Some(Model::Equilibrium));
            let strategy = self.strategy(&known, needed, monitor)?;
            let players: Vec<_> = find(known.0.as_deref(), |profiles| {
                names
                    .iter()
                    .map(|name| self.0.player_with(name, profiles, strategy.clone()))
                    .collect()
            })?;
            let results = self.0.arena(&players, &options, monitor)?;
            if let (Some(rounds), Some(path)) = (&results.log, &log) {
                rounds.save(path)?;
            }
            json(&results)
        })
    }
}

/// Looks names up in the given file. The default file is read only for a name that is not built in.
fn find<T>(file: Option<&Path>, names: impl Fn(&Profiles) -> Result<T, Error>) -> Result<T, Error> {
    match file {
        Some(file) => names(&Profiles::load(file)?),
        None => names(&Profiles::default())
            .or_else(|_| names(&Profiles::load(&Profiles::default_path()?)?)),
    }
}
