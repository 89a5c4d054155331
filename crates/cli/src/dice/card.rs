//! The card that `bluff dice thresholds` prints, with its evidence.

use std::io::{self, Write};

use app::dice::CardReport;
use dice::{CardText, Game, Rate};

use super::words::at_least;
use crate::plot::PocketCard;
use crate::text::{Format, Style, describe, percent};

/// The characters in a line of the terminal's sentences.
const WIDTH: usize = 96;
const TITLES: [&str; 4] = ["at my", "the last bid needs", "my best raise is", "the move"];

pub fn write(
    out: &mut dyn Write,
    game: &Game,
    seat: usize,
    card: &CardReport,
    style: Style,
) -> io::Result<()> {
    let (before, after) =
        ([vec![title(game, seat)], card.text.sentences.clone()].concat(), evidence(game, card));
    let titles = TITLES.map(String::from);
    if style.format == Format::Csv {
        // A spreadsheet takes one table, so the sentences go in its last column.
        let prose =
            |text: &String| [String::new(), String::new(), String::new(), style.words(text)];
        let rows =
            before.iter().map(prose).chain(rows(&card.text, style)).chain(after.iter().map(prose));
        return style.write(out, &[], [titles].into_iter().chain(rows));
    }
    let paragraph = |text: &String| textwrap::fill(&style.words(text), WIDTH);
    before.iter().try_for_each(|text| writeln!(out, "{}\n", paragraph(text)))?;
    style.write(out, &[0, 1, 2, 3], [titles].into_iter().chain(rows(&card.text, style)))?;
    after.iter().try_for_each(|text| writeln!(out, "\n{}", paragraph(text)))
}

pub fn picture<'a>(game: &Game, seat: usize, card: &'a CardReport) -> PocketCard<'a> {
    let loss = || {
        format!(
            "It loses {} of rounds to typical players.",
            percent(card.against_typical.loss.rate)
        )
    };
    let footer = card.least_wins.map_or_else(loss, |wins| proved(game, wins));
    PocketCard { title: title(game, seat), text: &card.text, footer }
}

fn title(game: &Game, seat: usize) -> String {
    let is_even = game.cups().iter().all(|&dice| dice == game.cups()[0]);
    let cup = if is_even {
        String::new()
    } else {
        format!(", where I have the cup of {}", game.cups()[seat])
    };
    format!("The card for {}{cup}.", describe(game))
}

/// The table's rows. Except in CSV, a label is not repeated from the row above.
fn rows(text: &CardText, style: Style) -> impl Iterator<Item = [String; 4]> {
    text.rows.iter().flat_map(move |row| {
        row.cells().into_iter().enumerate().map(move |(place, (raise, cell))| {
            let label = |text: String, is_new: bool| {
                if is_new || style.format == Format::Csv { text } else { String::new() }
            };
            let stage = label(row.stage().into(), place == 0 && row.or_less);
            [stage, label(row.needs(), place == 0), raise.into(), cell.to_string()]
        })
    })
}

fn proved(game: &Game, wins: [f64; 2]) -> String {
    let [opening, second] = wins.map(at_least);
    let limit = if game.has_calls() { " and only bids and challenges" } else { "" };
    format!(
        "Proved: against anyone who knows this card{limit}, it wins at least {opening} when I open, and {second} when I do not."
    )
}

fn evidence(game: &Game, card: &CardReport) -> Vec<String> {
    let proof = match (card.least_wins, card.exploitability) {
        (Some(wins), Some(exploitability)) => format!(
            "{} {} exploitability is at most {:.3}.",
            proved(game, wins),
            if game.cups()[0] == game.cups()[1] { "Its" } else { "With the other cup's card, this table's" },
            (1000.0 * exploitability).ceil() / 1000.0,
        ),
        _ if game.players() == 2 => "This table is too large for a proof, so the card is tuned against typical players.".into(),
        _ => "With more than two players nothing can be proved, so the card is tuned against typical players.".into(),
    };
    let measured = &card.against_typical;
    let share = |rate: Rate| {
        format!("{} ({} to {})", percent(rate.rate), percent(rate.lower), percent(rate.upper))
    };
    let results = match game.players() {
        2 => format!("wins {}", share(measured.win)),
        players => format!(
            "loses {} and wins {}, where equals would have {} of each",
            share(measured.loss),
            share(measured.win),
            percent(1.0 / players as f64)
        ),
    };
    vec![
        proof,
        format!(
            "Measured, with 95% intervals: of {} rounds against typical players it {results}.",
            measured.rounds
        ),
    ]
}
