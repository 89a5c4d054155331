//! `bluff dice thresholds --model odds`.

use std::io::{self, Write};

use dice::{Game, OddsRow, OddsSection, OddsTable, Round};

use super::words::echo;
use crate::plot::{Block, PocketTable};
use crate::text::{Style, TextTable, describe, percent};

const TITLES: [&str; 6] = ["I hold", "bid up to", "true", "challenge from", "false", "critical"];
/// In a picture, a larger cup has only the rows about its usual holding.
const MOST_ROWS: usize = 12;

fn cells(held: String, row: &OddsRow) -> [String; 6] {
    let count = |count: usize| if count == 0 { "-".into() } else { count.to_string() };
    [
        held,
        count(row.safe),
        if row.safe == 0 { String::new() } else { percent(row.safe_probability) },
        count(row.challenge.unwrap_or(0)),
        row.challenge_probability.map(percent).unwrap_or_default(),
        count(row.critical),
    ]
}

pub fn write(out: &mut dyn Write, game: &Game, seat: usize, odds: &OddsTable) -> io::Result<()> {
    echo(out, game, odds.hand.as_ref().map(|hand| (seat, hand)), &Round::default())?;
    writeln!(out, "Counts at risk {}, with {} dice unseen.", odds.risk, odds.unknown)?;
    writeln!(out, "The critical count is probably true, and one more is probably false.")?;
    for section in &odds.sections {
        let title = match (section.wild, odds.sections[0].wild) {
            (Some(wild), _) => format!("With {wild}s wild (count them in what I hold)"),
            (None, Some(_)) if game.rules().has_zhai() => "In 斋".to_owned(),
            (None, Some(wild)) => format!("On {wild}s, or once nothing is wild"),
            (None, None) => "On any face".to_owned(),
        };
        let mut table = TextTable::new(TITLES);
        section.rows.iter().for_each(|row| table.row(cells(row.held.to_string(), row)));
        table.row(cells("blind".into(), &section.blind));
        write!(out, "\n{title}\n{table}")?;
        if section.opening > 1 {
            writeln!(out, "No opening is below {}.", section.opening)?;
        }
    }
    let Some(hand) = &odds.hand else { return Ok(()) };
    let mut table = TextTable::new(["face"].into_iter().chain(TITLES));
    for face in &odds.faces {
        let name = format!("x{}{}", face.face, if face.zhai { "z" } else { "" });
        table.row([name].into_iter().chain(cells(face.row.held.to_string(), &face.row)));
    }
    write!(out, "\nHolding {hand}\n{table}")?;
    odds.critical.map_or(Ok(()), |bid| {
        writeln!(out, "The critical bid is {bid}: every raise on it is probably false.")
    })
}

/// Every row in one table, whose first column says what each is for.
pub fn write_bare(out: &mut dyn Write, odds: &OddsTable, style: Style) -> io::Result<()> {
    let line = |bids: String, held: String, row: &OddsRow| {
        let challenge = row.challenge.map(|count| count.to_string()).unwrap_or_default();
        let [safe, wrong] = [Some(row.safe_probability), row.challenge_probability]
            .map(|chance| chance.map(|chance| style.figure(chance, 3)).unwrap_or_default());
        vec![
            style.words(&bids),
            held,
            row.safe.to_string(),
            safe,
            challenge,
            wrong,
            row.critical.to_string(),
        ]
    };
    let mut rows = vec![Vec::from_iter(["bids"].into_iter().chain(TITLES).map(String::from))];
    for section in &odds.sections {
        let bids = || section.wild.map_or("nothing wild".into(), |wild| format!("{wild}s wild"));
        rows.extend(section.rows.iter().map(|row| line(bids(), row.held.to_string(), row)));
        rows.push(line(bids(), "blind".into(), &section.blind));
    }
    for face in &odds.faces {
        let bids = format!("x{}{}", face.face, if face.zhai { "z" } else { "" });
        rows.push(line(bids, face.row.held.to_string(), &face.row));
    }
    style.write(out, &[0], rows)
}

/// The table as a picture to keep on a phone.
pub fn picture(game: &Game, odds: &OddsTable) -> PocketTable {
    let table = describe(game);
    let (players, rules) = table.split_once(", ").unwrap_or((&table, ""));
    PocketTable {
        title: "Liar's Dice".into(),
        lead: vec![players.into(), format!("{rules}, at risk {}", odds.risk)],
        columns: vec![["I", "hold"], ["bid", "up to"], ["challenge", "from"]],
        blocks: odds.sections.iter().map(|section| block(game, odds, section)).collect(),
    }
}

fn block(game: &Game, odds: &OddsTable, section: &OddsSection) -> Block {
    let title = match (section.wild, odds.sections[0].wild) {
        (Some(wild), _) => format!("{wild}s wild: count them too"),
        (None, Some(_)) if game.rules().has_zhai() => "Zhai: nothing is wild".into(),
        (None, Some(wild)) => format!("On {wild}s, or once nothing is wild"),
        (None, None) => "On any face".into(),
    };
    let usual = section.blind.critical.saturating_sub(section.rows[0].critical);
    let first =
        usual.saturating_sub(MOST_ROWS / 2).min(section.rows.len().saturating_sub(MOST_ROWS));
    let rows = &section.rows[first..section.rows.len().min(first + MOST_ROWS)];
    let cells = |row: &OddsRow| {
        let bid = Some(row.safe).filter(|&safe| safe >= section.opening);

        [Some(row.held), bid, row.challenge]
            .map(|count| count.map_or("–".into(), |count| count.to_string()))
            .into()
    };
    let mut notes = Vec::new();
    if section.opening > 1 {
        notes.push(format!("Open on {} or more.", section.opening));
    }
    if rows.iter().any(|row| row.safe < section.opening) {
        notes.push("A dash under bid: no opening is safe.".into());
    }
    if rows.len() < section.rows.len() {
        notes.push("For each die more or less, add or drop 1.".into());
    }
    Block { title, rows: rows.iter().map(cells).collect(), notes }
}
