//! The `bluff` command: it parses arguments, asks `app` and prints.

mod arguments;
mod cards;
mod context;
mod dice;
mod failure;
mod input;
mod matrix;
mod plot;
mod progress;
mod prompt;
mod serve;
mod signals;
mod text;
mod tree;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::context::Context;
use crate::failure::Failure;
use crate::plot::PlotFile;

/// Solves bluffing games and proves its answers.
#[derive(Parser)]
#[command(name = "bluff", version, propagate_version = true, max_term_width = 110)]
struct Cli {
    /// Print one JSON document, with full-precision numbers
    #[arg(long, global = true, help_heading = "Options for every command")]
    json: bool,

    /// Threads to work on; results do not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = arguments::threads)]
    #[arg(help_heading = "Options for every command")]
    threads: Option<usize>,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// The n+m+1 card guessing game: values, strategies and match-ups
    #[command(subcommand)]
    Cards(cards::Command),
    /// Any two-player zero-sum game, given as a matrix of payoffs
    #[command(subcommand)]
    Matrix(matrix::Command),
    /// Any two-player zero-sum game, given as a tree in Gambit's .efg format
    #[command(subcommand)]
    Tree(tree::Command),
    /// Liar's Dice: odds, advice, opponents and equilibria
    #[command(subcommand)]
    Dice(dice::Command),
    /// A local web page, for people who would rather look and tap
    Serve(serve::Command),
}

impl Cli {
    fn run(self, plot: Option<PlotFile>, title: Option<String>) -> Result<(), Failure> {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().map_err(
                |cause| Failure::other(format!("cannot start {threads} threads: {cause}")),
            )?;
        }
        let context = Context::new(self.json, title);
        plot.map_or(Ok(()), |plot| context.check_plot(&plot))?;
        let ran = match self.command {
            Command::Cards(command) => command.run(&context),
            Command::Matrix(command) => command.run(&context),
            Command::Tree(command) => command.run(&context),
            Command::Dice(command) => command.run(&context),
            Command::Serve(command) => command.run(&context),
        };
        context.finish(ran)
    }
}

/// Does what the process's arguments ask.
pub fn run() -> ExitCode {
    let (cli, plot, title) = arguments::parse::<Cli>();
    match cli.run(plot, title) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
