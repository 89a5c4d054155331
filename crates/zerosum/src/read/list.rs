//! The long form: a line for each pair, with its row, its column and its payoff or its results.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use cells::Row;
use cells::number::value;

use super::cell::{self, is_among};
use super::grid::{Grid, Kind};
use super::layout::Layout;
use super::note::Note;
use super::{LabelledGame, Problem, edges, excerpt, game};
use crate::Error;

/// A list with more fields than this is not looked for.
const MAX_FIELDS: usize = 30;

/// The headings of the wins, the losses, the draws and the games.
const RESULTS: [&str; 4] = [
    "w win wins won 胜 勝",
    "l loss losses lost 负 負",
    "d t draws ties 平",
    "n games matches played total 场次 場次",
];

/// Whether a heading holds one of the listed words.
fn says(heading: &str, list: &str) -> bool {
    heading.split(|c: char| !c.is_alphanumeric()).any(|word| is_among(list, word))
}

fn heads_win_rates(heading: &str) -> bool {
    let is_rate = says(heading, "rate rates pct percent percentage ratio") || heading.contains('%');
    is_rate && (says(heading, "win wins") || is_among("rate rates", heading))
        || is_among("winrate winrates wr 胜率 勝率", heading)
}

pub(super) fn heads_payoffs(heading: &str) -> bool {
    heads_win_rates(heading) || is_among("payoff payoffs value 收益 報酬", heading)
}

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

/// The columns that a line's payoff comes from.
struct Fields {
    payoff: Option<usize>,
    /// The wins, losses, draws and games.
    results: [Option<usize>; 4],
}

impl Fields {
    fn of(table: &Layout, keys: [usize; 2]) -> Self {
        let has_figures =
            |&k: &usize| !keys.contains(&k) && table.column(k).any(|c| table.is_payoff(c));
        let figures = Vec::from_iter((table.left..table.width).filter(has_figures));
        let only = |is: &dyn Fn(&str) -> bool| {
            let mut found = figures.iter().copied().filter(|&k| is(table.heading(k)));
            found.next().filter(|_| found.next().is_none())
        };
        let results = RESULTS.map(|list| only(&|heading| is_among(list, heading)));
        Self { payoff: only(&|_| true).or(only(&heads_payoffs)), results }
    }

    /// The line's payoff, which is empty if no game was played. A draw is half a win.
    fn payoff<'a>(&self, line: &Row<'a>) -> Result<Cow<'a, str>, Error> {
        let mut counts = [None; 4];
        for (count, k) in counts.iter_mut().zip(self.results).filter_map(|(c, k)| Some((c, k?))) {
            let fault = || cell::diagnose(line.cell(k), false).at(line.line, Some(k));
            *count = Some(value(line.cell(k)).ok_or_else(fault)?);
        }
        let [wins, losses, draws, games] = counts;
        let decided = wins.zip(losses).map(|(wins, losses)| wins + losses);
        let games = games.or(decided.map(|decided| decided + draws.unwrap_or(0.0)));
        match (self.payoff, wins, games) {
            (.., Some(0.0)) => Ok("".into()),
            (Some(payoff), ..) => Ok(line.cell(payoff).into()),
            (None, Some(wins), Some(games)) => {
                let draws = draws.or(decided.map(|decided| games - decided)).unwrap_or(0.0);
                Ok(format!("{}/{games}", wins + draws / 2.0).into())
            }
            _ => Err(Problem::ListFields.at(line.line, None)),
        }
    }
}

pub(super) fn read(table: &Layout, keys: [usize; 2]) -> Result<LabelledGame, Error> {
    let (fields, mut cells) = (Fields::of(table, keys), HashMap::new());
    for line in table.body {
        let (pair, nameless) =
            (keys.map(|k| line.cell(k)), keys.into_iter().find(|&k| line.cell(k).is_empty()));
        if nameless.is_some() || line.width > table.width {
            return Err(Problem::ListFields.at(line.line, nameless));
        } else if cells.insert(pair, (fields.payoff(line)?, line.line)).is_some() {
            return Err(Problem::ListedTwice(pair.map(excerpt)).at(line.line, None));
        }
    }
    // A chart has its entrants in one order on both sides. If each pair is listed one way only, some
    // entrant never stands first, and some never second.
    let [mut rows, mut columns] = keys.map(|k| distinct(table.column(k)));
    let all = distinct(rows.iter().chain(&columns).copied());
    let is_one_way = cells.keys().all(|&[a, b]| a == b || !cells.contains_key(&[b, a]));
    let is_partial =
        all.len() < rows.len() + columns.len() && cells.len() < rows.len() * columns.len();
    if all.len() == rows.len().min(columns.len()) || is_one_way && is_partial {
        (rows, columns) = (all.clone(), all);
    }
    // A short list of many names is refused before its many holes take up memory.
    let mut pairs = rows.iter().flat_map(|&a| columns.iter().map(move |&b| [a, b]));
    let is_absent = |&[a, b]: &[&str; 2]| {
        a != b && !cells.contains_key(&[a, b]) && !cells.contains_key(&[b, a])
    };
    if table.options.unplayed.is_none()
        && let Some(pair) = pairs.find(is_absent)
    {
        return Err(Problem::Unplayed(pair.map(excerpt)).at(table.body[0].line, None));
    }

    let heading = fields.payoff.map_or("win rate", |k| table.heading(k));
    let mut labels = table.titled();
    labels.note([Note::LongForm(excerpt(if heading.is_empty() { "payoff" } else { heading }))]);
    labels.players = table.header.map(|_| keys.map(|k| table.heading(k).to_owned()));
    [labels.rows, labels.columns] =
        [&rows, &columns].map(|side| Some(side.iter().map(|&name| name.to_owned()).collect()));
    let is_out_of_100 = cells.values().any(|(payoff, _)| value(payoff) > Some(1.0));
    let cell = |[i, j]: [usize; 2]| cells.get(&[rows[i], columns[j]]);
    let grid = Grid {
        shape: [rows.len(), columns.len()],
        text: &|at| cell(at).map_or("", |(text, _)| text),
        fail: &|at, problem| match cell(at) {
            Some(&(_, line)) => problem.at(line, fields.payoff),
            None => problem.at(table.body[0].line, None),
        },
        options: table.options,
        delimiter: table.delimiter,
        kind: Kind::List(heads_win_rates(heading).then_some(if is_out_of_100 {
            100.0
        } else {
            1.0
        })),
    };
    game::read(&grid, labels)
}
