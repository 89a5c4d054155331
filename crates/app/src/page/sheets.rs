//! A table that the page shows, as a file to take away.

use dashu_ratio::Relaxed;
use serde::Deserialize;
use serde_json::json;

use super::{Call, Page, Reply, reply};
use crate::sheet::Markup;
use crate::{Error, Result};

/// A table for print has this many decimals, or more if all its numbers are small. A spreadsheet gets them all.
const DECIMALS: usize = 6;
/// Numbers that all end within so many decimals were probably typed, and are printed whole.
const TYPED_DECIMALS: usize = 10;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    format: Markup,
    /// The titles first.
    rows: Vec<Vec<Option<Cell>>>,
    caption: Option<String>,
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

    /// Without `decimals`, a number has all of its own.
    fn spelt(&self, markup: Markup, decimals: Option<usize>) -> String {
        match (self, self.exact()) {
            (_, Some((_, decimal))) if markup == Markup::Csv => decimal.to_string(),
            (_, Some((fraction, _))) => markup.fraction(fraction),
            (Self::Number(number), _) => {
                let digits =
                    decimals.map_or(number.to_string(), |places| format!("{number:.places$}"));
                let is_zero = digits.parse() == Ok(0.0);
                markup.figure(if is_zero { digits.replace('-', "") } else { digits })
            }
            (Self::Words(text) | Self::Exact { fraction: text }, _) => markup.words(text),
        }
    }
}

/// The decimals that all the numbers of a table share in print, apart from its headings.
fn shared_decimals(rows: &[Vec<Option<Cell>>]) -> usize {
    let cells = rows[1..].iter().flat_map(|row| row[1..].iter().flatten());
    let sizes = cells
        .filter_map(|cell| if let Cell::Number(number) = cell { Some(number.abs()) } else { None });
    let own = |size: f64| size.to_string().split_once('.').map_or(0, |(_, after)| after.len());
    let longest = sizes.clone().map(own).max().unwrap_or(0);
    if longest <= TYPED_DECIMALS {
        return longest;
    }
    let leading_zeros = -sizes.fold(0.0, f64::max).log10().ceil();
    longest.min(DECIMALS + leading_zeros as usize)
}

pub fn write(_: &Page, call: Call) -> Result<Reply> {
    let Body { format, rows, caption } = call.read()?;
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
    let decimals = (format != Markup::Csv).then(|| shared_decimals(&rows));
    let spelt = |row: &[Option<Cell>], decimals: Option<usize>| -> Vec<String> {
        let places = |column: usize| decimals.filter(|_| column > 0);
        let cells = row
            .iter()
            .enumerate()
            .map(|(column, cell)| Some(cell.as_ref()?.spelt(format, places(column))));
        let fraction = |&column: &usize| Some(format.fraction(row[column].as_ref()?.exact()?.0));
        cells.chain(exact.iter().map(fraction)).map(Option::unwrap_or_default).collect()
    };
    let mut titles = spelt(&rows[0], None);
    for (added, &column) in exact.iter().enumerate() {
        titles[width + added] = Markup::exact_title(&titles[column]);
    }
    let mut text = Vec::new();
    let body = rows[1..].iter().map(|row| spelt(row, decimals));
    format.write(&mut text, &words, titles, body).map_err(Error::failed)?;
    let table = String::from_utf8_lossy(&text);
    reply(
        &json!({ "text": caption.map_or(table.to_string(), |caption| format.captioned(&table, &caption)) }),
    )
}
