//! A table that the page shows, as a file to take away.

use serde::Deserialize;
use serde_json::json;

use super::{Call, Page, Reply, reply};
use crate::sheet::Markup;
use crate::{Error, Result};

/// A table for print has this many significant digits. A spreadsheet gets them all.
const DIGITS: usize = 6;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    format: Markup,
    /// The titles first.
    rows: Vec<Vec<Option<Cell>>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Cell {
    Number(f64),
    Words(String),
    Exact { fraction: String },
}

impl Cell {
    fn spelt(&self, markup: Markup) -> String {
        match self {
            Self::Number(number) if markup == Markup::Csv || number.fract() == 0.0 => {
                markup.figure(number.to_string())
            }
            Self::Number(number) => {
                let rounded = format!("{number:.*e}", DIGITS - 1).parse().unwrap_or(*number);
                markup.figure(rounded.to_string())
            }
            Self::Exact { fraction }
                if fraction
                    .strip_prefix('-')
                    .unwrap_or(fraction)
                    .chars()
                    .all(|c| c.is_ascii_digit() || c == '/') =>
            {
                markup.fraction(fraction)
            }
            Self::Words(text) | Self::Exact { fraction: text } => markup.words(text),
        }
    }
}

pub fn write(_: &Page, call: Call) -> Result<Reply> {
    let Body { format, rows } = call.read()?;
    let width = rows.first().map_or(0, Vec::len);
    if width == 0 || rows.iter().any(|row| row.len() != width) {
        return Err(Error::bad_input("give the titles, and then rows that are as long as those"));
    }
    let is_words =
        |&column: &usize| rows[1..].iter().any(|row| matches!(row[column], Some(Cell::Words(_))));
    let words: Vec<usize> = (0..width).filter(is_words).collect();
    let spelt = |row: &Vec<Option<Cell>>| -> Vec<String> {
        row.iter()
            .map(|cell| cell.as_ref().map(|cell| cell.spelt(format)).unwrap_or_default())
            .collect()
    };
    let mut text = Vec::new();
    format
        .write(&mut text, &words, spelt(&rows[0]), rows[1..].iter().map(spelt))
        .map_err(Error::failed)?;
    reply(&json!({ "text": String::from_utf8_lossy(&text) }))
}
