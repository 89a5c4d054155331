//! The card of thresholds, as a picture to keep on a phone.

use dice::{Card, CardRow, CardSection, Game};

use crate::plot::{Block, PocketCard};
use crate::text::describe;

/// A larger cup has only the rows about its usual holding.
const MOST_ROWS: usize = 12;

pub fn card(game: &Game, card: &Card) -> PocketCard {
    let table = describe(game);
    let (players, rules) = table.split_once(", ").unwrap_or((&table, ""));
    PocketCard {
        title: "Liar's Dice".into(),
        lead: vec![players.into(), format!("{rules}, at risk {}", card.risk)],
        columns: vec![["I", "hold"], ["bid", "up to"], ["challenge", "from"]],
        blocks: card.sections.iter().map(|section| block(game, card, section)).collect(),
    }
}

fn block(game: &Game, card: &Card, section: &CardSection) -> Block {
    let title = match (section.wild, card.sections[0].wild) {
        (Some(wild), _) => format!("{wild}s wild: count them too"),
        (None, Some(_)) if game.rules().has_zhai() => "Zhai: nothing is wild".into(),
        (None, Some(wild)) => format!("On {wild}s, or once nothing is wild"),
        (None, None) => "On any face".into(),
    };
    let usual = section.blind.critical.saturating_sub(section.rows[0].critical);
    let first =
        usual.saturating_sub(MOST_ROWS / 2).min(section.rows.len().saturating_sub(MOST_ROWS));
    let rows = &section.rows[first..section.rows.len().min(first + MOST_ROWS)];
    let cells = |row: &CardRow| {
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
