//! Runs Bluff beside other solvers on the same work, and prints the ratios.

mod cards;

use std::process::ExitCode;

use clap::Parser;

/// Runs Bluff beside other solvers on the same work, and prints the ratios.
#[derive(Parser)]
enum Comparison {
    /// The card game, against memoised and vectorised C++ (needs g++, or CXX)
    Cards(cards::Arguments),
    // matrix

    // dice
}

fn main() -> ExitCode {
    let comparison = Comparison::parse();
    if cfg!(debug_assertions) {
        eprintln!("warning: this build is not optimised; add --release for figures that count");
    }
    let outcome = match comparison {
        Comparison::Cards(arguments) => cards::run(&arguments),
        // matrix

        // dice
    };
    if let Err(cause) = &outcome {
        eprintln!("error: {cause}");
    }
    ExitCode::from(u8::from(outcome.is_err()))
}
