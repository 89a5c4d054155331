//! `bluff tree`: any two-player zero-sum game, given as a tree.

mod report;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use app::tree::{Export, Game, Solve, Solved, Verify};
use clap::{Args, Subcommand};
use gametree::{Options, Tree};

use crate::context::Context;
use crate::failure::Failure;
use crate::plot::{PlotFile, TreeChart};
use crate::text::{Style, in_full};
use crate::{input, signals};

#[derive(Subcommand)]
pub enum Command {
    /// Find the value and both players' best strategies, with bounds that prove them
    Solve(SolveArguments),
    /// Find what a pair of strategies guarantees, by a best response to each
    Verify(VerifyArguments),
}

#[derive(Args)]
pub struct SolveArguments {
    /// The game, as Gambit or OpenSpiel writes an .efg file; - reads stdin
    file: PathBuf,

    /// Stop when the bounds are this close, in the file's payoffs [default: 1e-9 of their spread]
    #[arg(long, value_name = "GAP")]
    target: Option<f64>,

    /// Give the value and the strategies as fractions
    #[arg(long)]
    exact: bool,

    /// Stop after this long, with the best bounds so far [default: 60, or none with --target or --exact]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,

    /// Keep the solution in this file, as JSON
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Replace the file of --out if it exists
    #[arg(long, requires = "out")]
    force: bool,

    /// Draw a small tree, with the strategies on it
    #[arg(long, value_name = "FILE.svg|png")]
    plot: Option<PlotFile>,

    #[command(flatten)]
    style: Style,
}

#[derive(Args)]
pub struct VerifyArguments {
    /// The game, as an .efg file; - reads stdin
    file: PathBuf,

    /// Both players' strategies: JSON as `tree solve` writes it, or Gambit's line NE,…; - reads stdin
    strategy: PathBuf,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        match self {
            Self::Solve(arguments) => arguments.run(context),
            Self::Verify(arguments) => arguments.run(context),
        }
    }
}

/// Writes one of our own games to stdout, as an `.efg`.
pub fn export(game: Export, context: &Context) -> Result<(), Failure> {
    if context.json() {
        return Err(Failure::bad_input(
            "a tree is written as an .efg, and not as JSON; leave out --json",
        ));
    }
    let tree = context.ask(game)?;
    context.print(|out| tree.write_efg(out))
}

impl SolveArguments {
    fn run(self, context: &Context) -> Result<(), Failure> {
        let request = Solve {
            game: Game::Efg(input::source(self.file, Tree::MAX_BYTES)?),
            options: Options::default()
                .target(self.target)
                .exact(self.exact)
                .time_limit(self.time_limit),
            out: self.out,
            force: self.force,
            drawable_nodes: self.plot.as_ref().map(|_| TreeChart::MAX_NODES),
        };
        // Until the solver first reports there is nothing to keep, so Ctrl-C ends the program as usual.
        let stop = OnceLock::new();
        let is_wanted =
            |_| !stop.get_or_init(signals::stop_flag).as_ref().is_ok_and(|stop| stop.load(Relaxed));
        let Solved { tree, solution, unsaved } = context.ask_while(request, &is_wanted)?;
        if let Some(file) = &self.plot {
            context.plot(file, &TreeChart::new(&tree, &solution));
        }
        context.emit(&solution, |out| match self.style.is_bare() {
            true => report::write_bare(out, &solution, self.style),
            false => report::describe(out, tree.title(), &solution, self.style),
        })?;
        unsaved.map_or(Ok(()), |error| Err(error.into()))
    }
}

impl VerifyArguments {
    fn run(self, context: &Context) -> Result<(), Failure> {
        if self.file == Path::new("-") && self.strategy == self.file {
            return Err(Failure::bad_input(
                "only one of the game and the strategies can come from stdin; name a file",
            ));
        }
        let game = Game::Efg(input::source(self.file, Tree::MAX_BYTES)?);
        let bounds = context
            .ask(Verify { game, strategies: input::source(self.strategy, Tree::MAX_BYTES)? })?;
        context.emit(&bounds, |out| {
            writeln!(out, "The first player's strategy gets at least {}.", in_full(bounds.lower))?;
            writeln!(out, "The second player's holds them to at most {}.", in_full(bounds.upper))?;
            writeln!(
                out,
                "The gap, which is 0 at an equilibrium, is {:.1e}.",
                bounds.upper - bounds.lower
            )
        })
    }
}
