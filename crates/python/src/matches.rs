//! Matches: their referee, and their solve.

use std::path::PathBuf;
use std::sync::Arc;

use app::Files;
use app::dice::{MatchFolder, SolveMatch};
use dice::{Referee, equilibrium};
use pyo3::prelude::*;
use serde_json::json;

use crate::caller::Caller;
use crate::equilibrium::{Strategy, request};
use crate::failure::{json, raised};
use crate::game::Game;

/// As `dice_solve`.
#[pyfunction]
pub fn dice_match(
    py: Python,
    game: Option<&Game>,
    limits: [Option<f64>; 3],
    files: [Option<PathBuf>; 3],
    force: bool,
    caller: Caller,
) -> PyResult<(String, MatchStrategy, Option<PyErr>)> {
    let (solution, stop) =
        caller.ask_until_stopped(py, SolveMatch(request(game, limits, files, force)))?;
    Ok((json(&solution)?, MatchStrategy(solution.answer.strategy.into()), stop))
}

/// A strategy for each round of a match.
#[pyclass(frozen, module = "bluff._native")]
pub struct MatchStrategy(pub Arc<equilibrium::MatchStrategy>);

#[pymethods]
impl MatchStrategy {
    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Self> {
        let loaded = py.detach(|| MatchFolder::open(&path, &Files::default())?.load());
        Ok(Self(loaded.map_err(raised)?.into()))
    }

    #[staticmethod]
    fn of(game: &Game, rounds: Vec<Py<Strategy>>) -> PyResult<Self> {
        let rounds: Vec<_> = rounds.iter().map(|round| round.get().0.clone()).collect();
        Ok(Self(equilibrium::MatchStrategy::new(&game.0, &rounds).map_err(raised)?.into()))
    }

    fn game(&self) -> Game {
        Game(self.0.game().clone())
    }

    fn rounds(&self) -> Vec<Strategy> {
        self.0.rounds().iter().cloned().map(Strategy).collect()
    }
}

/// A match, and its latest round.
#[pyclass(module = "bluff._native")]
pub struct Match {
    contest: dice::Match,
    /// With the player in each seat.
    round: Option<(Referee, Vec<usize>)>,
}

#[pymethods]
impl Match {
    #[new]
    fn new(game: &Game) -> PyResult<Self> {
        Ok(Self { contest: dice::Match::new(&game.0).map_err(raised)?, round: None })
    }

    fn scoreboard(&self) -> PyResult<String> {
        json(self.contest.scoreboard())
    }

    fn game(&self) -> Option<Game> {
        self.contest.game().cloned().map(Game)
    }

    fn deal(&mut self, hands: Option<Vec<String>>, seed: u64) -> PyResult<String> {
        let game = self.contest.game().ok_or_else(|| raised(dice::RulesError::MatchOver))?;
        if self.round.as_ref().is_some_and(|(referee, _)| referee.turn().is_some()) {
            return Err(raised(dice::RulesError::RoundNotOver));
        }
        let referee = match hands {
            Some(hands) => {
                let hands =
                    hands.iter().enumerate().map(|(seat, hand)| game.parse_hand(seat, hand));
                Referee::new(game, hands.collect::<Result<_, _>>().map_err(raised)?)
                    .map_err(raised)?
            }
            None => Referee::deal(game, seed),
        };
        let (referee, players) =
            self.round.insert((referee, self.contest.scoreboard().seats.clone()));
        Ok(state(referee, players))
    }

    fn act(&mut self, action: &str, seat: Option<usize>) -> PyResult<String> {
        let (referee, players) =
            self.round.as_mut().ok_or_else(|| raised(dice::RulesError::ShowdownOver))?;
        let seat = seat.or(referee.asked()).unwrap_or_default();
        if let Some(showdown) =
            referee.act_for(seat, action.parse().map_err(raised)?).map_err(raised)?
        {
            self.contest.settle(showdown).map_err(raised)?;
        }
        Ok(state(referee, players))
    }
}

fn state(referee: &Referee, players: &[usize]) -> String {
    let actions = referee.asked().map(|seat| referee.actions_of(seat)).unwrap_or_default();
    let state = json!({
        "players": players, "hands": referee.hands(), "bids": referee.round(), "calls": referee.calls(),
        "history": referee.round().to_string(), "asked": referee.asked(), "actions": actions,
        "showdown": referee.showdown(),
    });
    state.to_string()
}
