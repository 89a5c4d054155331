//! `bluff._native`, the compiled half of the Python package.
//!
//! Each function turns its arguments into a request to `app`, and returns the answer's JSON, which
//! the Python half turns into typed results. Large arrays cross as bytes.

#![cfg(feature = "python")]
#![allow(clippy::too_many_arguments, reason = "a function takes each of its request's settings")]

mod caller;
mod cards;
mod dice;
mod equilibrium;
mod failure;
mod game;
mod held;
mod matches;
mod matrix;
mod players;
mod tree;
mod tree_rules;

/// `cards.bench` asks it for each run's peak.
#[global_allocator]
static HEAP: base::Heap = base::Heap;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        cards::{
            cards_advise, cards_bench, cards_compare, cards_compared_hands, cards_series,
            cards_simulate, cards_strategy, cards_table, cards_value,
        },
        dice::{dice_advise, dice_arena, dice_learn, dice_odds, dice_thresholds},
        equilibrium::{Strategy, dice_solve},
        game::{Game, dice_rules},
        held::dice_verify,
        matches::{Match, MatchStrategy, dice_match},
        matrix::{matrix_check_shape, matrix_solve_array, matrix_solve_file, matrix_solve_text},
        players::{dice_exploit, dice_grade},
        tree::{cards_tree, dice_tree, tree_solve, tree_verify},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const PRESETS: &[&str] = ::dice::Rules::PRESETS;

    #[pyo3::pyfunction]
    fn defaults() -> String {
        app::defaults::shown().to_string()
    }

    /// Fails with an `OSError`, as Python's own writes do.
    #[pyo3::pyfunction]
    fn write_whole(path: std::path::PathBuf, content: &[u8]) -> std::io::Result<()> {
        base::files::write(&path, content).map_err(|error| match &error {
            base::FileError::Write { source, .. } => std::io::Error::new(source.kind(), error),
            _ => std::io::Error::other(error),
        })
    }
}
