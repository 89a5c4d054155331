//! `bluff dice policy`.

use std::io::{self};
use std::path::PathBuf;

use app::dice::{Open, Policy, Stored};
use clap::Args;
use serde_json::json;

use crate::context::Context;
use crate::failure::Failure;
use crate::input;

#[derive(Args)]
pub struct Arguments {
    /// A strategy that `dice solve --out` wrote
    file: PathBuf,
    /// Solve the rest of the round afresh after bids that leave the strategy's path, as `advise` does
    #[arg(long)]
    resolve: bool,
}

impl Arguments {
    /// Answers every line, a bad one too, so that a program on the other end stays in step.
    pub fn run(self) -> Result<(), Failure> {
        let answers = Context::new(true, None);
        let strategy = answers.ask(Open(Stored::File(self.file)))?;
        let (mut input, mut first_fault) = (io::stdin().lock(), None);
        for number in 1u64.. {
            let Some(history) = input::line(&mut input)? else { break };
            match answers.ask(Policy { strategy: &strategy, bids: &history, resolve: self.resolve })
            {
                Ok(policy) => answers.emit(&policy, |_| Ok(()))?,
                Err(fault) => {
                    answers.emit(&json!({ "error": fault.to_string() }), |_| Ok(()))?;
                    first_fault.get_or_insert(format!("line {number}: {fault}"));
                }
            }
        }
        first_fault.map_or(Ok(()), |fault| Err(Failure::bad_input(fault)))
    }
}
