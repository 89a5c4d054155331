//! The long form: a line for each pair, with its row, its column and its payoff or its results.

use std::collections::{HashMap, HashSet};

use cells::Decimal;
use cells::number::value;

use super::grid::{Grid, Kind};
use super::layout::Layout;
use super::note::Note;
use super::results::{Results, heads_win_rates, says};
use super::{LabelledGame, Problem, SkippedKind, cell, edges, excerpt, game};
use crate::Error;

/// A list with more fields than this is not looked for.
const MAX_FIELDS: usize = 30;

/// The different cells, in the order of their first use.
fn distinct<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    cells.filter(|&cell| seen.insert(cell)).collect()
}

/// The columns that name each line's row and column, if the table is a list.
pub(super) fn keys(table: &Layout) -> Result<Option<[usize; 2]>, Error> {
    let (fields, lines, long) = (table.left..table.width, table.body.len(), table.options.long);
    let is_shaped = (3..=MAX_FIELDS).contains(&fields.len()) && lines > 1;
    if !long.unwrap_or(is_shaped && !edges::names_entrants(table, table.left)) {
        return Ok(None);
    }
    let names = |k| table.column(k).collect::<HashSet<_>>();
    let has_words = |&k: &usize| {
        2 * table.column(k).take(9).filter(|c| table.is_word(c)).count() > lines.min(9)
    };
    let mut words = Vec::from_iter(fields.clone().filter(has_words));
    let pairs = words.iter().flat_map(|&a| words.iter().map(move |&b| [a, b]));
    let of_chart = pairs.filter(|[a, b]| a < b).find(|&[a, b]| !names(a).is_disjoint(&names(b)));
    // Among more than two columns of words, one that never changes names no strategy.
    let has_spare = words.len() > 2;
    words.retain(|&k| names(k).len() < lines && (names(k).len() > 1 || !has_spare));
    let headed = |list| {
        fields.clone().find(|&k| says(table.heading(k), list) && !says(table.heading(k), "min max"))
    };
    let by_headings = headed("i row rows 行").zip(headed("j col column columns 列"));
    let first = [table.left, table.left + 1];
    let found = by_headings.filter(|(a, b)| a != b).map(<[usize; 2]>::from).or(of_chart);
    if let Some(keys) = found.or(words.first_chunk().copied()).or(long.map(|_| first)) {
        return Ok(Some(keys));
    }
    // Numbers can name strategies, but payoffs can also run through every pair of their values.
    let [rows, columns] = first.map(|k| names(k).len());
    let pairs: HashSet<_> = table.column(first[0]).zip(table.column(first[1])).collect();
    let mirrors = if rows == columns && rows > 2 { rows } else { 0 };
    let is_grid = pairs.len() == lines && [lines, lines + mirrors].contains(&(rows * columns));
    let is_signed = pairs.iter().any(|(a, b)| a.starts_with('-') || b.starts_with('-'));
    let is_plain = fields.len() == 3 || table.header.is_some();
    match is_grid && rows.min(columns) > 1 && !is_signed && is_plain {
        true if !first.iter().any(has_words) => {
            Err(Problem::AmbiguousList.at(table.body[0].line, None))
        }
        is_list => Ok(is_list.then_some(first)),
    }
}

pub(super) fn read(table: &Layout, keys: [usize; 2]) -> Result<LabelledGame, Error> {
    let (results, mut cells) = (Results::of(table, keys), HashMap::new());
    // How often each name is used, and the line and the spelling of its first use.
    let (mut uses, mut pairs) = (HashMap::new(), Vec::new());
    for line in table.body {
        if let Some(k) = keys.into_iter().find(|&k| line.cell(k).is_empty()) {
            let found = "an empty cell".to_owned();
            return Err(Problem::Expected { expected: "a name", found }.at(line.line, Some(k)));
        } else if line.width > table.width {
            return Err(Problem::ListFields.at(line.line, None));
        }
        let pair = keys.map(|k| {
            let used =
                uses.entry(cell::name_key(line.cell(k))).or_insert((0, line.line, line.cell(k)));
            used.0 += 1;
            used.2
        });
        pairs.push(pair);
        if cells.insert(pair, (results.payoff(line)?, line.line)).is_some() {
            return Err(Problem::ListedTwice(pair.map(excerpt)).at(line.line, None));
        }
    }
    let heading = results.payoff.map_or("win rate", |k| table.heading(k));
    let are_large =
        2 * cells.values().filter(|(rate, _)| value(rate) > Some(1.0)).count() > cells.len();
    let win = heads_win_rates(heading).then_some(if are_large { 100.0 } else { 1.0 });
    let off = cells.values().filter(|(rate, _)| win.is_some() && value(rate) > win);
    if let Some((rate, line)) = off.min_by_key(|(_, line)| line) {
        return Err(Problem::BadResult(excerpt(rate)).at(*line, results.payoff));
    }

    // A chart has its entrants in one order on both sides. If pairs are listed one way only, some
    // entrant never stands first, and some never second.
    let [mut rows, mut columns] = [0, 1].map(|side| distinct(pairs.iter().map(|pair| pair[side])));
    let all = distinct(rows.iter().chain(&columns).copied());
    let is_one_way = pairs.iter().all(|&[a, b]| a == b || !cells.contains_key(&[b, a]));
    let is_partial =
        all.len() < rows.len() + columns.len() && cells.len() < rows.len() * columns.len();
    if all.len() == rows.len().min(columns.len()) || is_partial && (is_one_way || win.is_some()) {
        (rows, columns) = (all.clone(), all);
    }
    // The rarest name may be misspelt, so a missing pair is reported where that stands. This comes
    // before a short list's many holes can take up memory.
    let (_, rare_line, rarest) = uses.into_values().min().unwrap_or_default();
    let every = rows.iter().flat_map(|&a| columns.iter().map(move |&b| [a, b]));
    let is_absent = |&[a, b]: &[&str; 2]| {
        a != b && !cells.contains_key(&[a, b]) && !cells.contains_key(&[b, a])
    };
    let mut suspects = every.clone().filter(|pair| pair.contains(&rarest)).chain(every);
    if table.options.unplayed.is_none()
        && let Some(pair) = suspects.find(is_absent)
    {
        return Err(Problem::Unplayed(pair.map(excerpt)).at(rare_line, None));
    }

    let mut labels = table.titled();
    labels.note([Note::LongForm(excerpt(heading))]);
    let unread = (table.left..table.width).filter(|&k| !keys.contains(&k) && !results.reads(k));
    unread.for_each(|k| labels.skip(SkippedKind::SummaryColumn, table.heading(k)));
    labels.players = table.header.map(|_| keys.map(|k| table.heading(k).to_owned()));
    [labels.rows, labels.columns] =
        [&rows, &columns].map(|side| Some(side.iter().map(|&name| name.to_owned()).collect()));
    let mut options = table.options.clone();
    if results.payoff.is_none() {
        (options.decimal, options.pairs) = (Some(Decimal::Point), Some(false));
    }
    let cell = |[i, j]: [usize; 2]| cells.get(&[rows[i], columns[j]]);
    let grid = Grid {
        shape: [rows.len(), columns.len()],
        text: &|at| cell(at).map_or("", |(text, _)| text),
        fail: &|at, problem| match cell(at) {
            Some(&(_, line)) => problem.at(line, results.payoff),
            None => problem.at(rare_line, None),
        },
        options: &options,
        delimiter: table.delimiter,
        kind: Kind::List(win),
    };
    game::read(&grid, labels)
}
