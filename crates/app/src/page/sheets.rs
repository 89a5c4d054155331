//! A table that the page shows, as a file to take away.

use dashu_ratio::Relaxed;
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
    /// Its fraction and the nearest float, if it is an exact number.
    fn exact(&self) -> Option<(&str, f64)> {
        let Self::Exact { fraction } = self else { return None };
        let (over, under) = fraction.split_once('/').unwrap_or((fraction, "1"));
        let is_whole = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
        let is_plain = is_whole(over.strip_prefix('-').unwrap_or(over)) && is_whole(under);
        let is_number = is_plain && under.contains(|digit| digit != '0');
        let ratio: Relaxed = is_number.then(|| fraction.parse().ok())??;
        Some((fraction, ratio.to_f64().value()))
    }

    fn spelt(&self, markup: Markup) -> String {
        match (self, self.exact()) {
            (_, Some((_, decimal))) if markup == Markup::Csv => decimal.to_string(),
            (_, Some((fraction, _))) => markup.fraction(fraction),
            (Self::Number(number), _) if markup == Markup::Csv || number.fract() == 0.0 => {
                markup.figure(number.to_string())
            }
            (Self::Number(number), _) => {
                let rounded = format!("{number:.*e}", DIGITS - 1).parse().unwrap_or(*number);
                markup.figure(rounded.to_string())
            }
            (Self::Words(text) | Self::Exact { fraction: text }, _) => markup.words(text),
        }
    }
}

pub fn write(_: &Page, call: Call) -> Result<Reply> {
    let Body { format, rows } = call.read()?;
    let width = rows.first().map_or(0, Vec::len);
    if width == 0 || rows.iter().any(|row| row.len() != width) {
        return Err(Error::bad_input("give the titles, and then rows that are as long as those"));
    }
    let columns_with = |is_such: &dyn Fn(&Cell) -> bool| -> Vec<usize> {
        let has =
            |&column: &usize| rows[1..].iter().any(|row| row[column].as_ref().is_some_and(is_such));
        (0..width).filter(has).collect()
    };
    let words = columns_with(&|cell| matches!(cell, Cell::Words(_)));
    // In CSV, a column of fractions becomes decimals, and the fractions follow in a column of text.
    let exact = columns_with(&|cell| format == Markup::Csv && cell.exact().is_some());
    let spelt = |row: &Vec<Option<Cell>>| -> Vec<String> {
        let cells = row.iter().map(|cell| cell.as_ref().map(|cell| cell.spelt(format)));
        let fraction = |&column: &usize| Some(format.fraction(row[column].as_ref()?.exact()?.0));
        cells.chain(exact.iter().map(fraction)).map(Option::unwrap_or_default).collect()
    };
    let mut titles = spelt(&rows[0]);
    for (added, &column) in exact.iter().enumerate() {
        titles[width + added] = Markup::exact_title(&titles[column]);
    }
    let mut text = Vec::new();
    format.write(&mut text, &words, titles, rows[1..].iter().map(spelt)).map_err(Error::failed)?;
    reply(&json!({ "text": String::from_utf8_lossy(&text) }))
}
