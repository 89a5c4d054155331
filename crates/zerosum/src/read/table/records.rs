//! A table's text as rows of cells.

use std::io::Cursor;

use csv::{ByteRecord, Position, Reader, ReaderBuilder, StringRecord};

use super::aligned::Columns;
use crate::Error;
use crate::read::place::Place;
use crate::read::{Delimiter, Problem, ReadOptions};

/// The layout is judged by this many rows from the top. Wide rows take longer, so fewer of them do.
const SAMPLE_ROWS: usize = 64;
const SAMPLE_CELLS: usize = 1 << 13;
const FEW_ROWS: usize = 8;
const FEW_ROWS_CELLS: usize = 1 << 20;

/// One row's cells, without the spaces, quotes and emphasis around them.
#[derive(Clone, Default)]
pub(super) struct Record {
    pub(super) cells: StringRecord,
    /// The count of cells up to the last that is not empty.
    pub(super) width: usize,
    /// Where the row starts in the text.
    pub(super) offset: usize,
    pub(super) is_comment: bool,
    /// Whether a quoted cell runs over a line break.
    spans_lines: bool,
}

impl Record {
    /// The cells from `first` to the last that is not empty.
    pub(super) fn from(&self, first: usize) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().take(self.width).skip(first)
    }

    pub(super) fn cell(&self, index: usize) -> &str {
        self.cells.get(index).unwrap_or("")
    }

    /// The count of empty cells that the row starts with.
    pub(super) fn indent(&self) -> usize {
        self.from(0).take_while(|cell| cell.is_empty()).count()
    }

    /// The place of this row, or of its cell at `index`.
    pub(super) fn place(&self, index: Option<usize>) -> Place {
        Place { offset: self.offset, column: index.map(|index| index + 1) }
    }

    fn push(&mut self, cell: &str) {
        // Markdown may mark one half of a pair, and escape a minus sign.
        let has_marks = cell.bytes().any(|byte| matches!(byte, b'*' | b'\\'));
        let unmarked = has_marks.then(|| cell.replace("**", "").replace("\\-", "-"));
        self.push_bare(bare(unmarked.as_deref().unwrap_or(cell)));
    }

    fn push_bare(&mut self, cell: &str) {
        self.cells.push_field(cell);
        if !cell.is_empty() {
            self.width = self.cells.len();
        }
    }

    /// Adds cells, and mends a pair like `(2, -2)` that the delimiter cut in two.
    fn extend<'a>(&mut self, cells: impl Iterator<Item = &'a str>, delimiter: char) {
        let mut cells = cells.peekable();
        while let Some(cell) = cells.next() {
            if delimiter != '|' && is_figure(cell) {
                self.push_bare(cell);
                continue;
            }
            let is_open = cell.trim_start().starts_with('(') && !cell.contains(')');
            let closes = |next: &&str| next.trim_end().ends_with(')') && !next.contains('(');
            match is_open.then(|| cells.next_if(closes)).flatten() {
                Some(rest) => self.push(&format!("{cell}{delimiter}{rest}")),
                None => self.push(cell),
            }
        }
    }
}

/// Whether there is nothing to strip or mend, as in nearly every cell of a large table.
fn is_figure(cell: &str) -> bool {
    matches!(cell.as_bytes(), [b'0'..=b'9' | b'-', .., b'0'..=b'9'] | [b'0'..=b'9'] | [])
}

fn is_invisible(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

/// The cell without Markdown's emphasis, and without quotes that the CSV reader missed, as it does
/// after a space.
fn bare(cell: &str) -> &str {
    let mut cell = cell.trim_matches(is_invisible);
    while let Some(mark) = cell.chars().next().filter(|&c| matches!(c, '"' | '*' | '_' | '`'))
        && let Some(inner) = cell[1..].strip_suffix(mark)
    {
        cell = inner;
    }
    cell
}

/// Blank lines, rules like `|---|---|`, code fences, Excel's `sep=;` and pandas' `[2 rows x 3
/// columns]` say nothing.
fn is_decoration(row: &Record, line: &str, delimiter: Delimiter) -> bool {
    // Accountants write zero as a lone dash.
    let shortest = if delimiter == Delimiter::Pipe && !line.contains(" - ") { 1 } else { 3 };
    let is_rule = |cell: &str| cell.len() >= shortest && cell.chars().all(|c| "-=:+ ".contains(c));
    row.from(0).all(|cell| cell.is_empty() || is_rule(cell))
        || ["```", "sep="].iter().any(|mark| line.starts_with(mark))
        || line.starts_with('[') && line.ends_with(" columns]")
}

/// The line that `text` starts with.
fn first_line(text: &str) -> &str {
    &text[..text.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(text.len())]
}

/// A text, and the way to cut it into cells.
pub(super) struct DelimitedText<'a> {
    pub(super) text: &'a str,
    pub(super) options: &'a ReadOptions,
    pub(super) delimiter: Delimiter,
    /// Where the columns stand, if the delimiter is [`Delimiter::Aligned`].
    pub(super) columns: Columns,
}

impl<'a> DelimitedText<'a> {
    pub(super) fn new(text: &'a str, options: &'a ReadOptions, delimiter: Delimiter) -> Self {
        Self { text, options, delimiter, columns: Columns::default() }
    }

    pub(super) fn is_spaced(&self) -> bool {
        matches!(self.delimiter, Delimiter::Space | Delimiter::Aligned)
    }

    /// The line that a row starts on, with its indentation.
    pub(super) fn line(&self, row: &Record) -> &'a str {
        first_line(&self.text[self.text[..row.offset].rfind(['\n', '\r']).map_or(0, |at| at + 1)..])
    }

    /// The rows that say something, comments included.
    pub(super) fn records(&self) -> Records<'_> {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.delimiter.byte());
        let reader = builder.from_reader(Cursor::new(self.text));
        Records { table: self, reader, raw: ByteRecord::new(), end_of_last: 0 }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Record> {
        self.records().filter(|row| !row.is_comment)
    }

    /// The rows that the layout is judged by.
    pub(super) fn sample(&self) -> Vec<Record> {
        let (mut rows, mut cells) = (0, 0);
        let has_room = |row: &Record| {
            let has_room = cells < if rows < FEW_ROWS { FEW_ROWS_CELLS } else { SAMPLE_CELLS };
            (rows, cells) = (rows + 1, cells + row.width);
            has_room
        };
        self.rows().take(SAMPLE_ROWS).take_while(has_room).collect()
    }

    /// Refuses a quoted cell that has swallowed rows.
    pub(super) fn check_quotes(&self, row: &Record) -> Result<(), Error> {
        let is_row = |line: &str| {
            let cells = line.split(char::from(self.delimiter.byte())).skip(1);
            cells.map(str::trim).any(super::cell::is_payoff)
        };
        let has_rows = |cell: &str| cell.split(['\n', '\r']).skip(1).any(is_row);
        match row.spans_lines.then(|| row.from(0).position(has_rows)).flatten() {
            Some(index) => Err(row.place(Some(index)).fail(self.text, Problem::OpenQuote)),
            None => Ok(()),
        }
    }
}

pub(super) struct Records<'a> {
    table: &'a DelimitedText<'a>,
    reader: Reader<Cursor<&'a str>>,
    raw: ByteRecord,
    end_of_last: usize,
}

impl Records<'_> {
    /// Fills `row` from the CSV reader. `line_end` is where its first line ends.
    fn split(&mut self, row: &mut Record, line_end: usize) -> Option<()> {
        // A flexible reader of text in memory has no way to fail.
        self.reader.read_byte_record(&mut self.raw).ok().filter(|&more| more)?;
        self.end_of_last = self.reader.position().byte() as usize;
        let rest = self.table.text.get(line_end..self.end_of_last);
        row.spans_lines = rest.is_some_and(|rest| !rest.trim().is_empty());
        if row.spans_lines && row.is_comment {
            // A quote in a comment quotes nothing.
            (row.spans_lines, self.end_of_last) = (false, line_end);
            self.reader.seek(Position::new().set_byte(line_end as u64).clone()).ok()?;
            return Some(());
        }
        let fields = self.raw.iter().map(|field| str::from_utf8(field).unwrap_or(""));
        if self.table.delimiter == Delimiter::Space
            && self.raw.as_slice().iter().all(u8::is_ascii_graphic)
        {
            row.extend(fields.filter(|cell| !cell.is_empty()), ' ');
        } else if self.table.delimiter == Delimiter::Space {
            let cells = fields.flat_map(|field| field.split(|c| c != ' ' && is_invisible(c)));
            row.extend(cells.filter(|cell| !cell.is_empty()), ' ');
        } else {
            row.extend(fields, char::from(self.table.delimiter.byte()));
        }
        Some(())
    }
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let table = self.table;
        loop {
            let rest = table.text[self.end_of_last..].trim_start_matches(['\n', '\r']);
            let (offset, whole_line) = (table.text.len() - rest.len(), first_line(rest));
            let line = whole_line.trim();
            let is_comment =
                table.options.comments != Some(false) && (line == "#" || line.starts_with("# "));
            let mut row = Record { offset, is_comment, ..Record::default() };
            if rest.is_empty() {
                return None;
            } else if table.delimiter == Delimiter::Aligned {
                self.end_of_last = offset + whole_line.len();
                row.extend(table.columns.cells(whole_line).into_iter(), ' ');
            } else {
                self.split(&mut row, offset + whole_line.len())?;
            }
            if is_comment || !is_decoration(&row, line, table.delimiter) {
                return Some(row);
            }
        }
    }
}
