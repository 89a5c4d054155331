//! Tests that need to build or spoil a strategy by hand.

mod certificate;
mod compiled;
mod exploits;
mod files;
mod locks;
mod program;
mod solving;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use base::{Progress, Silent};

use crate::equilibrium::{Certificate, Options, Solution, Solver, Stopped, Strategy, solve};
use crate::{Game, Rules};

impl Strategy {
    /// Its bounds, computed afresh from its plans.
    fn reverified(&self) -> Certificate {
        Self::new(self.game().clone(), self.game().compile().unwrap(), self.plans.clone()).bounds()
    }
}

fn game(rules: &str, cups: [usize; 2], sides: usize) -> Game {
    Game::new(Rules::preset(rules).unwrap(), &cups, sides).unwrap()
}

/// Takes up a solve from the content of its two files, and goes on to `target`.
fn resumed(strategy: &[u8], state: &[u8], target: f64) -> Solution {
    let limits = Options::default().target(target).start(&Silent).unwrap();
    let mut solver = Solver::parse_state(state).unwrap();
    solver.keep_best_of(&Strategy::from_bytes(strategy).unwrap(), &limits.budget).unwrap();
    solver.run(&limits)
}

/// Those two, once `solver` has come to `target`.
fn files_at(mut solver: Solver, target: f64) -> (Vec<u8>, Vec<u8>) {
    let limits = Options::default().target(target).start(&Silent).unwrap();
    while solver.step(&limits).is_none() {}
    (solver.strategy().to_bytes(), solver.state())
}

/// A search that stalls fails the test, where it would otherwise never end.
fn solved(game: &Game, target: f64) -> Solution {
    let calls = AtomicUsize::new(0);
    let patient = |_: Progress| calls.fetch_add(1, Relaxed) < 200_000;
    let solution = solve(game, &Options::default().target(target), &patient).unwrap();
    assert_eq!(solution.stopped, Stopped::Target, "{game:?}: {:?}", solution.certificate);
    solution
}
