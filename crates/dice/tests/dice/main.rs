//! The dice library, through its public interface.

mod advice;
mod bayes;
mod calls;
mod card;
mod card_reader;
mod equilibrium;
mod grade;
mod input;
mod learning;
mod logs;
mod match_logs;
mod match_play;
mod match_values;
mod matches;
mod odds;
mod odds_table;
mod own_players;
mod play;
mod rules;

use dice::equilibrium::{MatchSolution, MatchSolver, Options, Solver};
use dice::{Game, Log, Rules};

/// A table of six-sided dice under a preset, or under the switches in `rules`, with `;` between.
fn table(rules: &str, cups: &[usize]) -> Game {
    Game::new(house(rules), cups, 6).unwrap()
}

fn house(rules: &str) -> Rules {
    Rules::preset(rules).or_else(|_| Rules::from_toml(&rules.replace(';', "\n"))).unwrap()
}

/// Every preset, and every switch that no preset turns on.
fn rule_sets() -> impl Iterator<Item = &'static str> {
    Rules::PRESETS.iter().copied().chain([
        "preset = 'perudo'; palifico = true",
        "preset = 'bar'; palifico = true",
        "preset = 'bar'; straight = 'reroll'; zhai = 'one-less'; fei = 'plus-two'",
        "preset = 'bar'; baozi = false; zhai = 'half-plus-one'; fei = 'double-plus-one'",
        "preset = 'bar'; raise = 'strict'; straight = 'ordinary'",
        "wilds_end = 'any-bid'; straight = 'reroll'",
        "wild = 'highest'; baozi = true",
        "preset = 'openspiel'; raise = 'face-or-count'",
        "preset = 'perudo'; ones_return = 'double'",
        "preset = 'perudo'; palifico = true; palifico_change = 'one-die'",
    ])
}

fn sheet(log: &Log) -> String {
    cells::decode(&log.to_csv()).unwrap().into()
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

#[track_caller]
fn assert_refused<T>(result: Result<T, dice::Error>, words: &str) {
    let Err(error) = result else { panic!("accepted, where `{words}` was expected") };
    assert!(error.is_bad_input() && error.to_string().contains(words), "{error}");
}

fn solve_match(game: &Game, target: f64) -> Result<MatchSolution, dice::Error> {
    let limits = Options::default().target(target).start_match(&dice::Silent)?;
    let mut solver =
        MatchSolver::new(game, &limits.budget, |table| Solver::new(table, None, &limits.budget))?;
    let stopped = std::iter::repeat_with(|| solver.step(&limits)).flatten().next().unwrap();
    Ok(solver.solution(stopped, 0.0))
}
