//! `bluff dice`: Liar's Dice.

mod arguments;
mod odds;
mod rules;

use clap::Subcommand;

use crate::context::Context;
use crate::failure::Failure;

#[derive(Subcommand)]
pub enum Command {
    /// Explain a rule set in words, and print its file
    Rules(rules::Arguments),
    /// The chance that a bid is true, with a hand or blind
    Odds(odds::Arguments),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        match self {
            Self::Rules(arguments) => arguments.run(context),
            Self::Odds(arguments) => arguments.run(context),
        }
    }
}

impl From<dice::Error> for Failure {
    fn from(error: dice::Error) -> Self {
        Self::new(error.is_bad_input(), error)
    }
}
