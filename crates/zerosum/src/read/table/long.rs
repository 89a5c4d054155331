//! The long form: a line for each cell, with its row, its column and its payoff.

use std::collections::{HashMap, HashSet};

use super::grid::Grid;
use super::layout::Sample;
use super::names::{is_among, is_strategy};
use super::notation::Notation;
use super::records::Record;
use crate::read::note::Note;
use crate::read::place::Place;
use crate::read::{Labels, Problem, SkippedKind, excerpt};
use crate::{Error, Game};

/// A list with more fields than this is not looked for.
const MAX_FIELDS: usize = 6;

const ROW_HEADINGS: &str = "i row rows 行";
const COLUMN_HEADINGS: &str = "j col column columns 列";

/// A table that is to be read as a list.
pub(super) struct List<'a> {
    header: Option<&'a Record>,
    /// The first line.
    top: &'a Record,
    /// The indices of the fields: the row's name, the column's, and the payoff.
    fields: [usize; 3],
}

/// Names in the order of their first use.
#[derive(Default)]
struct Names {
    numbers: HashMap<String, usize>,
    names: Vec<String>,
}

impl Names {
    fn number(&mut self, name: &str) -> usize {
        if let Some(&number) = self.numbers.get(name) {
            return number;
        }
        self.numbers.insert(name.to_owned(), self.names.len());
        self.names.push(name.to_owned());
        self.names.len() - 1
    }
}

/// How two fields run through a grid of at least 2 × 2, if they cover one. A diagonal's worth of
/// cells may be missing, unless the list is short.
#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Once,
    WithRepeats,
}

fn cover(sample: &Sample, first: usize) -> Option<Cover> {
    let (text, start) = (sample.table.text, sample.rows[sample.start].offset);
    let most = 2 * text[start..].bytes().filter(|byte| matches!(byte, b'\n' | b'\r')).count() + 2;
    let (mut sides, mut seen) = (<[Names; 2]>::default(), HashSet::new());
    let (mut size, mut cover) = ([0, 0], Cover::Once);
    for line in sample.table.rows().filter(|line| line.offset >= start) {
        if !seen.insert([0, 1].map(|k| sides[k].number(line.cell(first + k)))) {
            cover = Cover::WithRepeats;
        }
        size = [0, 1].map(|k| sides[k].names.len());
        if size[0] * size[1] > most {
            return None;
        }
    }
    let smaller = size[0].min(size[1]);
    let missing = if seen.len() > 4 { smaller } else { 0 };
    (smaller > 1 && size[0] * size[1] <= seen.len() + missing).then_some(cover)
}

/// Warns of a table of bare numbers that could be a list.
pub(super) fn note_resemblance(sample: &Sample, labels: &mut Labels) {
    let top = &sample.rows[sample.start];
    let is_bare = labels.columns.is_none() && sample.table.options.long.is_none();
    if is_bare && top.width == top.indent() + 3 && cover(sample, top.indent()) == Some(Cover::Once)
    {
        labels.note([Note::MayBeLong]);
    }
}

impl<'a> List<'a> {
    pub(super) fn find(sample: &Sample<'a>) -> Result<Option<Self>, Error> {
        let options = sample.table.options;
        let (above, lines) = sample.rows.split_at(sample.start);
        let (top, left) = (&lines[0], lines[0].indent());
        let fits = |row: &&Record| {
            row.width > left + 2 && (row.width..=row.width + 1).contains(&top.width)
        };
        let header = above.last().filter(fits).filter(|_| options.header != Some(false));
        let heading = |k: usize| header.map_or("", |row| heading(row, top, k));
        let is_counted = top.width > left + 3
            && top.cell(left).parse::<usize>().is_ok()
            && header.is_some()
            && heading(left).is_empty();
        let first = left + usize::from(is_counted);
        let count = top.width - first;
        let is_long = options.long == Some(true);
        if options.long == Some(false) || !is_long && !(3..=MAX_FIELDS).contains(&count) {
            return Ok(None);
        }

        let has_words = |k| lines.iter().all(|line| sample.is_word(line.cell(k)));
        let says = |k, list| heading(k).split([' ', '_']).any(|word| is_among(list, word));
        let is_headed = |i, j| says(i, ROW_HEADINGS) && says(j, COLUMN_HEADINGS);
        let is_sure =
            |k| is_headed(k, k + 1) || is_headed(k + 1, k) || has_words(k) && has_words(k + 1);
        let heads_strategies =
            (first..top.width - 1).all(|k| is_strategy(heading(k), heading(k + 1)));
        // Numbers can name strategies, but payoffs can also repeat as such names do.
        let may_name = |k| {
            let is_signed = lines.iter().any(|line| line.cell(k).starts_with('-'));
            let has_heading = !heading(k).is_empty() && !heads_strategies;
            has_words(k) || !is_signed && (is_long || has_heading)
        };
        let found = (first..top.width - 1).find_map(|k| {
            let has_word = has_words(k) || has_words(k + 1);
            if is_sure(k) && count == 3 && lines.len() > 1 {
                return Some((k, true));
            }
            let cover =
                (has_word || may_name(k) && may_name(k + 1)).then(|| cover(sample, k))??;
            let is_once = cover == Cover::Once;
            (is_once || k == first && (has_word || count == 3))
                .then_some((k, is_once && has_word && count == 3))
        });
        let keys = match found {
            None if !is_long => return Ok(None),
            // Two columns of words leave no other reading.
            Some((k, false)) if !(is_long || has_words(k) && has_words(k + 1)) => {
                return Err(sample.fail(top, None, Problem::AmbiguousList));
            }
            _ if count != 3 => return Err(sample.fail(top, None, Problem::ListFields(count))),
            found => found.map_or(first, |(k, _)| k),
        };
        let swap = usize::from(is_headed(keys + 1, keys));
        let fields = [keys + swap, keys + 1 - swap, if keys == first { first + 2 } else { first }];
        Ok(Some(Self { header, top, fields }))
    }

    pub(super) fn read(&self, sample: &Sample<'a>) -> Result<(Grid<'a>, Labels), Error> {
        let (table, [row, column, payoff]) = (sample.table, self.fields);
        let mut labels = Labels::default();
        let lines = || table.rows().filter(|line| line.offset >= self.top.offset);
        let notation = Notation::find(sample, lines(), payoff, &mut labels)?;
        let (mut rows, mut columns) = (Names::default(), Names::default());
        for line in table.records() {
            table.check_quotes(&line)?;
            if line.is_comment {
                let is_entry = line.width == self.top.width
                    && !table.is_spaced()
                    && sample.is_payoff(line.cell(payoff));
                if is_entry && table.options.comments.is_none() {
                    let problem = Problem::AmbiguousComment(excerpt(table.line(&line).trim()));
                    return Err(sample.fail(&line, None, problem));
                }
                labels.skip(SkippedKind::Comment, table.line(&line).trim());
            } else if line.offset >= self.top.offset {
                let is_named = [row, column].iter().all(|&k| !line.cell(k).is_empty());
                if !is_named || line.width > self.top.width || line.indent() < self.top.indent() {
                    let found = line.from(0).filter(|cell| !cell.is_empty()).count();
                    return Err(sample.fail(&line, None, Problem::ListFields(found)));
                }
                rows.number(line.cell(row));
                columns.number(line.cell(column));
            }
        }
        // A chart's diagonal is a diagonal only if both sides list its entrants in one order.
        let is_chart = rows.names.len() == columns.names.len()
            && rows.names.iter().all(|name| columns.numbers.contains_key(name));
        let columns = if is_chart { &rows } else { &columns };
        Game::check_shape(rows.names.len(), columns.names.len())?;

        let mut cells: HashMap<[usize; 2], (String, Place)> = HashMap::new();
        let named = |[i, j]: [usize; 2]| [&rows.names[i], &columns.names[j]].map(|n| excerpt(n));
        for line in lines() {
            let at = [rows.numbers[line.cell(row)], columns.numbers[line.cell(column)]];
            let cell = (line.cell(payoff).to_owned(), line.place(Some(payoff)));
            if cells.insert(at, cell).is_some() {
                return Err(sample.fail(&line, None, Problem::ListedTwice(named(at))));
            }
        }
        let mut grid = Grid::new(table.text, columns.names.len(), notation);
        let top = Place { offset: self.top.offset, column: None };
        for at in (0..rows.names.len()).flat_map(|i| (0..columns.names.len()).map(move |j| [i, j]))
        {
            match cells.get(&at) {
                Some((cell, place)) => grid.push(cell, *place)?,
                None if is_chart => grid.push_absent(top, Problem::NotListed(named(at)))?,
                None => return Err(top.fail(table.text, Problem::NotListed(named(at)))),
            }
        }

        let above = &sample.rows[..sample.start - usize::from(self.header.is_some())];
        labels.title = sample.title(above);
        let name = |header, k| heading(header, self.top, k).to_owned();
        labels.players = self.header.map(|header| [row, column].map(|k| name(header, k)));
        labels.note([Note::LongForm]);
        (labels.rows, labels.columns) = (Some(rows.names.clone()), Some(columns.names.clone()));
        Ok((grid, labels))
    }
}

/// What a header has above the cell at `index` of the first line. R leaves out the corner.
fn heading<'a>(header: &'a Record, top: &Record, index: usize) -> &'a str {
    (index + header.width).checked_sub(top.width).map_or("", |index| header.cell(index))
}
