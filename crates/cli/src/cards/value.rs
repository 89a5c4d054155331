//! `cards value`.

use cardgame::Value;

use super::{SolveArguments, words};
use crate::context::Context;
use crate::failure::Failure;

pub fn run(arguments: &SolveArguments, context: &Context) -> Result<(), Failure> {
    let solved = Value::solve(arguments.deck.deck()?, arguments.method, &context.progress())?;
    context.emit(&solved, |out| {
        words::verdict(out, solved.deck, solved.value, solved.method)?;
        writeln!(out)?;
        words::evidence(out, &solved)
    })
}
