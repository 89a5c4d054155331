//! `bluff cards`: the n+m+1 card guessing game.

mod advise;
mod bench;
mod compare;
mod formats;
mod play;
mod players;
mod series;
mod simulate;
mod strategy;
mod table;
mod words;

use cardgame::{Deck, Method};
use clap::{Args, Subcommand};

use crate::context::Context;
use crate::failure::Failure;

#[derive(Subcommand)]
pub enum Command {
    /// Print the first player's win probability for every size of hands up to N and M
    Table(table::Arguments),
    /// Compute one win probability, for hands of up to a billion cards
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
        }
    }
}

/// `[N [M]] [--hidden K]`, for any command to flatten into its own arguments.
#[derive(Args)]
pub struct DeckArguments {
    /// The first player's unrevealed cards [default: 5]
    #[arg(value_parser = Deck::parse_count)]
    n: Option<usize>,

    /// The second player's unrevealed cards [default: 5, whatever N is]
    #[arg(value_parser = Deck::parse_count)]
    m: Option<usize>,

    /// In place of N and M: a deck of D cards, whose unhidden ones are dealt evenly
    #[arg(long = "deck", value_name = "D", value_parser = Deck::parse_count)]
    cards: Option<usize>,

    /// The cards face down; naming any one of them wins
    #[arg(long, value_name = "K", value_parser = Deck::parse_count)]
    #[arg(default_value_t = Deck::default().hidden())]
    hidden: usize,
}

impl DeckArguments {
    pub fn deck(&self, context: &Context) -> app::Result<Deck> {
        let &Self { n, m, cards, hidden } = self;
        context.ask(app::cards::Hands { n, m, cards, hidden })
    }
}

/// A deck, and how to solve it.
#[derive(Args)]
pub struct SolveArguments {
    #[command(flatten)]
    deck: DeckArguments,

    /// How to solve: auto, sweep, band, lp, exact, naive, memo or naive-memo
    ///
    /// auto: the fastest that gives 12 decimals.
    /// sweep: the closed form of every state.
    /// band: proven bounds, for the largest decks.
    /// lp: a linear program for every state, the reference.
    /// exact: fractions.
    /// naive: the recursion without bluffs, which is not the equilibrium.
    /// memo, naive-memo: the two recursions as they are written, memoised.
    #[arg(long, default_value_t, verbatim_doc_comment)]
    method: Method,
}
