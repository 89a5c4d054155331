//! The arguments that the card commands share.

use cardgame::{Deck, Method};
use clap::Args;

use crate::context::Context;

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

    /// How many cards lie face down, to be guessed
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
    pub deck: DeckArguments,

    /// How to solve: auto, sweep, band, taylor, lp, exact, naive, memo or naive-memo
    ///
    /// auto: the fastest that gives 12 decimals.
    /// sweep: the closed form of every state.
    /// band: proven bounds, for up to 1e9 cards a hand.
    /// taylor: proven bounds, for up to 1e18 cards a hand, in hands that differ by at most 1,000.
    /// lp: a linear program for every state, the reference.
    /// exact: fractions.
    /// naive: the recursion without bluffs, which is not the equilibrium.
    /// memo, naive-memo: the two recursions as they are written, memoised.
    #[arg(long, default_value_t, verbatim_doc_comment)]
    pub method: Method,
}
