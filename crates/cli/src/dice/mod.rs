//! `bluff dice`: Liar's Dice.

mod advise;
mod arena;
mod arguments;
mod card;
mod chart;
mod exploit;
mod grade;
mod learn;
mod limits;
mod matches;
mod odds;
mod odds_table;
mod play;
mod policy;
mod rules;
mod solve;
mod thresholds;
mod words;

use app::tree::Export;
use clap::Subcommand;

use crate::context::Context;
use crate::failure::Failure;

#[derive(Subcommand)]
pub enum Command {
    /// Explain a rule set in words, and print its file
    Rules(rules::Arguments),
    /// The chance that a bid is true, with a hand or blind
    Odds(odds::Arguments),
    /// A card to learn: how to open, when to challenge, what to raise to and when to bluff
    Thresholds(thresholds::Arguments),
    /// Rank my legal actions, with the figures and a reason
    Advise(advise::Arguments),
    /// Estimate each player's habits from a log of past rounds
    Learn(learn::Arguments),
    /// Play models against each other, and report their win rates
    Arena(arena::Arguments),
    /// Find how exploitable a player is, and where it loses
    Grade(grade::Arguments),
    /// Write a strategy that beats a player, at a risk that I choose
    Exploit(exploit::Arguments),
    /// Play against a model
    Play(play::Arguments),
    /// Solve a game of two players, with bounds that prove how well
    Solve(solve::SolveArguments),
    /// Solve a whole match of two players, with bounds on its value
    Match(matches::Arguments),
    /// Prove a stored strategy's bounds again, from the file alone
    Verify(solve::VerifyArguments),
    /// Answer each history on stdin with every hand's mix, as a line of JSON
    Policy(policy::Arguments),
    /// Write a small round of two players as a tree in Gambit's .efg format, for `tree solve`
    #[command(mut_arg("dice", |dice| {
        dice.default_value("1").help("Each seat's dice, the opener first (2,1), or one number for both")
    }))]
    Tree(arguments::TableArguments),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        match self {
            Self::Rules(arguments) => arguments.run(context),
            Self::Odds(arguments) => arguments.run(context),
            Self::Thresholds(arguments) => arguments.run(context),
            Self::Advise(arguments) => arguments.run(context),
            Self::Learn(arguments) => arguments.run(context),
            Self::Arena(arguments) => arguments.run(context),
            Self::Grade(arguments) => arguments.run(context),
            Self::Exploit(arguments) => arguments.run(context),
            Self::Play(arguments) => arguments.run(context),
            Self::Solve(arguments) => arguments.run(context),
            Self::Match(arguments) => arguments.run(context),
            Self::Verify(arguments) => arguments.run(context),
            Self::Policy(arguments) => arguments.run(),
            Self::Tree(table) => crate::tree::export(Export::Dice(table.into()), context),
        }
    }
}
