//! `bluff cards`: the n+m+1 card guessing game.

mod advise;
mod arguments;
mod bench;
mod compare;
mod play;
mod players;
mod series;
mod simulate;
mod strategy;
mod table;
mod words;

use app::tree::Export;
use cardgame::play::Guess;
use clap::Subcommand;

use self::arguments::{DeckArguments, SolveArguments};
use crate::context::Context;
use crate::failure::Failure;

#[derive(Subcommand)]
pub enum Command {
    /// Print the first player's win probability for every size of hands up to N and M
    Table(table::Arguments),
    /// Compute one win probability, for hands of up to 1e18 cards
    Value(SolveArguments),
    /// Say how often to guess, ask and bluff, and how often to believe
    Strategy(strategy::Arguments),
    /// Set the equilibrium beside the naive recursion, on ever larger decks
    Series(series::Arguments),
    /// Time the methods side by side, over a ladder of decks and thread counts
    Bench(bench::Arguments),
    /// Play strategies against each other, and against a best response
    Compare(compare::Arguments),
    /// Play seeded games with real cards
    Simulate(simulate::Arguments),
    /// Say what to do in a game in progress
    Advise(advise::Arguments),
    /// Play against a strategy, and see what each choice cost
    Play(play::Arguments),
    /// Write the whole game as a tree in Gambit's .efg format, for `tree solve`
    Tree {
        #[command(flatten)]
        deck: DeckArguments,

        /// Whether a guess must name any one of the hidden cards, or all of them
        #[arg(long, default_value = "any", value_parser = ["any", "all"])]
        guess: String,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        match self {
            Self::Table(arguments) => table::run(&arguments, context),
            Self::Value(arguments) => strategy::value(&arguments, context),
            Self::Strategy(arguments) => strategy::run(&arguments, context),
            Self::Series(arguments) => series::run(arguments, context),
            Self::Bench(arguments) => bench::run(arguments, context),
            Self::Compare(arguments) => compare::run(&arguments, context),
            Self::Simulate(arguments) => simulate::run(&arguments, context),
            Self::Advise(arguments) => advise::run(&arguments, context),
            Self::Play(arguments) => play::run(&arguments, context),
            Self::Tree { deck, guess } => {
                let guess = if guess == "all" { Guess::All } else { Guess::Any };
                crate::tree::export(Export::Cards(deck.deck(context)?, guess), context)
            }
        }
    }
}
