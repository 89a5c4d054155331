//! `bluff dice policy`.

use std::io::{self, BufRead, Read};
use std::path::PathBuf;

use clap::Args;
use dice::equilibrium::Strategy;
use serde_json::json;

use crate::context::Context;
use crate::failure::Failure;

/// The longest legal history is far shorter.
const MAX_LINE_BYTES: u64 = 1 << 16;

#[derive(Args)]
pub struct Arguments {
    /// A strategy that `dice solve --out` wrote
    file: PathBuf,
}

impl Arguments {
    /// Answers every line, a bad one too, so that a program on the other end stays in step.
    pub fn run(self) -> Result<(), Failure> {
        let strategy = Strategy::load(&self.file)?;
        let (answers, mut input) = (Context::new(true), io::stdin().lock());
        let (mut line, mut first_fault) = (Vec::new(), None);
        for number in 1u64.. {
            line.clear();
            match input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64 {
                0 => break,
                MAX_LINE_BYTES => {
                    let cause = format!("line {number} is too long; give one history on each line");
                    return Err(Failure::bad_input(cause));
                }
                _ => {}
            }
            let round = strategy.game().parse_round(zerosum::files::decode(&line).trim());
            match round.and_then(|round| strategy.policy(&round)) {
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
