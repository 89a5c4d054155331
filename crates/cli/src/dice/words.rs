//! The sentences that the dice commands share.

use std::io::{self, Write};

use dice::{Game, Hand, Round};

use crate::text::describe;

/// Writes what was understood, so that a misheard bid or a mistyped die is seen at once.
pub fn echo(
    out: &mut dyn Write,
    game: &Game,
    mine: Option<(usize, &Hand)>,
    round: &Round,
) -> io::Result<()> {
    writeln!(out, "Table  {}", describe(game))?;
    if let Some((seat, hand)) = mine {
        writeln!(out, "Hand   {hand}, in seat {}", seat + 1)?;
    }
    if round.last().is_some() {
        writeln!(out, "Bids   {round}")?;
    }
    writeln!(out)
}

/// A win probability that is proved from below, rounded so that what is printed is still proved.
pub fn at_least(bound: f64) -> String {
    format!("{:.2}%", (bound * 1e4).floor() / 100.0)
}
