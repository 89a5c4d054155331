//! The sentences that the dice commands share.

use std::io::{self, Write};

use dice::{Game, Hand, Round};

/// The table in a line: `2 players × 5 dice, dahua rules`.
pub fn describe(game: &Game) -> String {
    let cups = game.cups();
    let dice = if cups.iter().all(|&dice| dice == cups[0]) {
        format!("× {} {}", cups[0], if cups[0] == 1 { "die" } else { "dice" })
    } else {
        format!("with {} dice", base::words::joined(cups, ","))
    };
    let sides =
        if game.sides() == 6 { String::new() } else { format!(" of {} sides", game.sides()) };
    let rules = game.rules().name().unwrap_or("house");
    let palifico = if game.rules().palifico { ", palifico" } else { "" };
    format!("{} players {dice}{sides}, {rules} rules{palifico}", cups.len())
}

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
