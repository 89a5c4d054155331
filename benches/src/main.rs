//! Runs Bluff beside other solvers on the same work, and prints the ratios.

mod cards;
mod matrix;

use std::process::ExitCode;

use clap::Parser;

/// Runs Bluff beside other solvers on the same work, and prints the ratios.
#[derive(Parser)]
enum Comparison {
    /// The card game, against memoised and vectorised C++ (needs g++, or CXX)
    Cards(cards::Arguments),
    /// Matrix games, against HiGHS (needs Python with numpy and highspy)
    Matrix(matrix::Arguments),
    // dice
}

fn main() -> ExitCode {
    let comparison = Comparison::parse();
    if cfg!(debug_assertions) {
        eprintln!("warning: this build is not optimised; add --release for figures that count");
    }
    let outcome = match comparison {
        Comparison::Cards(arguments) => cards::run(&arguments),
        Comparison::Matrix(arguments) => matrix::run(&arguments),
        // dice
    };
    if let Err(cause) = &outcome {
        eprintln!("error: {cause}");
    }
    ExitCode::from(u8::from(outcome.is_err()))
}
