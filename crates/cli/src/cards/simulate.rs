//! `cards simulate`.

use std::io::{self, Write};

use cardgame::play::{Builtin, Schedule, Simulation};
use clap::Args;

use super::players::STRATEGIES;
use super::{DeckArguments, words};
use crate::context::Context;
use crate::failure::Failure;

#[derive(Args)]
#[command(after_help = STRATEGIES)]
pub struct Arguments {
    #[command(flatten)]
    deck: DeckArguments,

    /// The strategy that moves first, with N cards
    #[arg(long, value_name = "STRATEGY", default_value_t)]
    first: Builtin,

    /// The strategy that moves second, with M cards
    #[arg(long, value_name = "STRATEGY", default_value_t)]
    second: Builtin,

    /// How many games to play
    #[arg(long, value_name = "G", default_value_t = Schedule::default().games)]
    #[arg(value_parser = Schedule::parse_games)]
    games: u64,

    /// The games over which adaptive learns, before it starts afresh
    #[arg(long, value_name = "L", default_value_t = Schedule::default().series)]
    #[arg(value_parser = Schedule::parse_games)]
    series: u64,

    /// The same seed gives the same games
    #[arg(long, default_value_t = app::defaults::SEED)]
    seed: u64,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<(), Failure> {
    let &Arguments { first, second, games, series, seed, .. } = arguments;
    let (deck, games, series) = (arguments.deck.deck(context)?, Some(games), Some(series));
    let games = context.ask(app::cards::Simulate { deck, first, second, games, series, seed })?;
    context.emit(&games, |out| describe(out, &games))
}

fn describe(out: &mut dyn Write, games: &Simulation) -> io::Result<()> {
    let Simulation { first, second, wins, win_rate, standard_error, .. } = games;
    writeln!(out, "{}:", words::game(games.deck))?;
    writeln!(
        out,
        "{first}, moving first, won {wins} of {} games against {second}.\n",
        games.games
    )?;
    writeln!(out, "win rate  {win_rate:.6} ± {standard_error:.6} (one standard error)")?;
    match games.expected {
        Some(expected) => writeln!(out, "exact     {expected:.6}")?,
        None => writeln!(out, "learning  over series of {} games", games.series.min(games.games))?,
    }
    writeln!(out, "turns     {:.2} a game", games.mean_turns)?;
    writeln!(out, "seed      {}, in {:.3} s", games.seed, games.seconds)
}
