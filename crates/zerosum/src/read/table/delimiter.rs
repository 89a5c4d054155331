//! The choice of what separates a table's cells.

use super::aligned::has_wide_gap;
use super::cell::{is_blank, is_payoff, is_placeholder};
use super::records::{DelimitedText, Record};
use crate::Error;
use crate::read::Delimiter::{Aligned, Comma, Pipe, Semicolon, Space, Tab};
use crate::read::{Decimal, Problem, ReadOptions, excerpt};

/// The delimiter is judged by at most this much text.
const SAMPLE_BYTES: usize = 1 << 18;

/// The top of the text, as one delimiter cuts it.
struct Trial<'a> {
    table: DelimitedText<'a>,
    rows: Vec<Record>,
    /// The indices of the rows that look like payoffs.
    sound: Vec<usize>,
}

/// Takes the delimiter that makes the most rows look like payoffs; of equals, the one least often
/// found inside a cell.
pub(super) fn choose<'a>(
    text: &'a str,
    options: &'a ReadOptions,
) -> Result<DelimitedText<'a>, Error> {
    let top = &text.as_bytes()[..text.len().min(SAMPLE_BYTES)];
    let last_digit = top.iter().rposition(u8::is_ascii_digit).filter(|_| top.len() < text.len());
    let top = last_digit.map_or(text, |index| &text[..=index]);
    let trial = |delimiter| Trial::new(DelimitedText::new(top, options, delimiter));
    let chosen = match options.delimiter {
        Some(Aligned) => trial(Space).aligned(),
        Some(delimiter) => trial(delimiter),
        None => {
            let marks = [Comma, Pipe, Semicolon, Tab].into_iter();
            let marks = marks.filter(|&c| c != Comma || options.decimal != Some(Decimal::Comma));
            let marked = marks.map(trial).max_by_key(Trial::score).expect("there are candidates");
            let spaced = trial(Space);
            let aligned = spaced.aligned();
            if marked.score() >= spaced.score().max(aligned.score()) {
                marked
            } else {
                better_spacing(spaced, aligned)?
            }
        }
    };
    Ok(DelimitedText { text, ..chosen.table })
}

/// Whether every space separates cells, or only the wide ones do.
fn better_spacing<'a>(spaced: Trial<'a>, aligned: Trial<'a>) -> Result<Trial<'a>, Error> {
    let has_gaps = aligned.rows.iter().any(|row| row.from(0).any(str::is_empty));
    if has_gaps || aligned.fit() > spaced.fit() {
        return Ok(aligned);
    }
    let tops = (aligned.body().next(), spaced.body().next());
    if aligned.fit() == spaced.fit()
        && let (Some(narrow), Some(wide)) = tops
        && (3 - usize::from(is_payoff(narrow.cell(0)))..wide.width).contains(&narrow.width)
    {
        // Labels differ, so in `Plan 1` and `Plan 2` the number is part of the label.
        let first = wide.cell(0);
        if !is_payoff(first) && spaced.body().all(|row| row.cell(0) == first) {
            return Ok(aligned);
        }
        let cell = narrow.from(0).find(|cell| cell.contains(' ')).unwrap_or(first);
        return Err(wide
            .place(None)
            .fail(spaced.table.text, Problem::AmbiguousSpace(excerpt(cell))));
    }
    Ok(spaced)
}

impl<'a> Trial<'a> {
    fn new(table: DelimitedText<'a>) -> Self {
        let rows = table.sample();
        let sound = (0..rows.len()).filter(|&k| looks_like_payoffs(&rows[k], &table)).collect();
        Self { table, rows, sound }
    }

    /// The same lines, read as columns that are lined up.
    fn aligned(&self) -> Self {
        let mut table = DelimitedText::new(self.table.text, self.table.options, Aligned);
        table.columns.spaced_thousands = table.options.delimiter.is_some();
        table.columns.line_up(self.rows.iter().map(|row| self.table.line(row)));
        Self::new(table)
    }

    fn score(&self) -> (usize, bool) {
        // With no sound row, the delimiter that splits the last gives the aptest message.
        let splits = self.rows.last().is_some_and(|row| row.cells.len() > 1);
        (self.sound.len(), splits || self.sound.is_empty() && self.table.is_spaced())
    }

    /// The sound rows that are as long as the last of them.
    fn body(&self) -> impl Iterator<Item = &Record> {
        let width = self.sound.last().map(|&k| self.rows[k].width);
        self.sound.iter().map(|&k| &self.rows[k]).filter(move |row| Some(row.width) == width)
    }

    /// The count of rows that agree, and whether the line above them fits as a header.
    fn fit(&self) -> (usize, bool) {
        let has_header = self.body().next().is_some_and(|top| {
            let above = self.rows.iter().rfind(|row| row.offset < top.offset);
            let indent = |row| self.table.line(row).bytes().take_while(|&b| b == b' ').count();
            // An indented header has no corner.
            let is_labelled = !is_payoff(top.cell(0));
            above.is_some_and(|header| match top.width.checked_sub(header.width) {
                Some(0) => !is_labelled || indent(header) <= indent(top),
                short => short == Some(1),
            })
        });
        (self.body().count(), has_header)
    }
}

/// Whether the row has several cells, and payoffs or gaps in all but its labels.
fn looks_like_payoffs(row: &Record, table: &DelimitedText) -> bool {
    let mut cells = row.from(0).filter(|cell| !cell.is_empty());
    let first = cells.next().unwrap_or("");
    let mut parts = first.split([',', ';', ' ', '\t']).filter(|part| !part.is_empty());
    let hides_cells = table.delimiter == Aligned
        && first.contains([',', ';', '|'])
        && !has_wide_gap(table.line(row));
    let is_unsplit = !is_payoff(first) && (hides_cells || parts.all(is_payoff));
    // A line of a long form has two labels.
    let has_name = cells.clone().next().is_some_and(|cell| cell.contains(char::is_alphabetic));
    let labels = usize::from(has_name && !table.is_spaced() && cells.clone().count() == 2);
    let is_gap = |cell| is_blank(cell) || is_placeholder(cell);
    !is_unsplit
        && cells.clone().any(is_payoff)
        && cells.skip(labels).all(|cell| is_payoff(cell) || is_gap(cell))
}
