//! Runs Bluff beside other solvers on the same work, and prints the ratios.

mod cards;
mod dice;
mod matrix;
mod tree;

use std::process::ExitCode;

use clap::Parser;

/// Runs Bluff beside other solvers on the same work, and prints the ratios.
#[derive(Parser)]
enum Comparison {
    /// The card game, against memoised and vectorised C++ (needs g++, or CXX)
    Cards(cards::Arguments),
    /// Matrix games, against HiGHS (needs Python with numpy and highspy)
    Matrix(matrix::Arguments),
    /// Game trees, against HiGHS and OpenSpiel (needs Python with numpy, scipy, highspy and open-spiel)
    Tree(tree::Arguments),
    /// Liar's Dice, against OpenSpiel (needs Python with open-spiel)
    Dice(dice::Arguments),
}

fn main() -> ExitCode {
    let comparison = Comparison::parse();
    if cfg!(debug_assertions) {
        eprintln!("warning: this build is not optimised; add --release for figures that count");
    }
    let outcome = match comparison {
        Comparison::Cards(arguments) => cards::run(&arguments),
        Comparison::Matrix(arguments) => matrix::run(&arguments),
        Comparison::Tree(arguments) => tree::run(&arguments),
        Comparison::Dice(arguments) => dice::run(&arguments),
    };
    if let Err(cause) = &outcome {
        eprintln!("error: {cause}");
    }
    ExitCode::from(u8::from(outcome.is_err()))
}
