//! A table's text as rows of cells, and the choice of the delimiter that makes them.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::number::is_number;
use super::{Decimal, Delimiter, Problem, ReadOptions};
use crate::Error;

/// The delimiter and the layout are judged by this many rows from the top.
pub(super) const SAMPLE_ROWS: usize = 64;

/// The delimiter is judged by at most this much text.
const SAMPLE_BYTES: usize = 1 << 18;

/// One row's cells, trimmed.
#[derive(Clone, Default)]
pub(super) struct Record {
    pub(super) cells: StringRecord,
    /// The count of cells up to the last that is not empty.
    pub(super) width: usize,
    /// Where the row starts in the text.
    offset: usize,
}

impl Record {
    /// The cells from `first` to the last that is not empty.
    pub(super) fn from(&self, first: usize) -> impl Iterator<Item = &str> {
        self.cells.iter().take(self.width).skip(first)
    }

    pub(super) fn cell(&self, index: usize) -> &str {
        self.cells.get(index).unwrap_or("")
    }

    /// Places a problem in this row, at the cell with this index if it has one.
    pub(super) fn fail(&self, text: &str, index: Option<usize>, problem: Problem) -> Error {
        problem.at(text, self.offset, index.map(|index| index + 1))
    }

    /// Blank rows, rules like `|---|---|`, comments after `# `, code fences, and Excel's `sep=;`.
    fn is_decoration(&self, line: &[u8]) -> bool {
        let is_rule = |cell: &str| cell.len() > 2 && cell.chars().all(|c| "-=:+".contains(c));
        self.from(0).all(|cell| cell.is_empty() || is_rule(cell))
            || ["# ", "```", "sep="].iter().any(|mark| line.starts_with(mark.as_bytes()))
    }
}

/// The rows of a table that say something.
pub(super) struct Records<'a> {
    text: &'a [u8],
    reader: Reader<&'a [u8]>,
    raw: csv::ByteRecord,
    spaced: bool,
}

impl<'a> Records<'a> {
    pub(super) fn new(text: &'a [u8], delimiter: Delimiter) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(delimiter.byte());
        let spaced = delimiter == Delimiter::Space;
        Self { text, reader: builder.from_reader(text), raw: csv::ByteRecord::new(), spaced }
    }

    fn split(&self, record: &mut Record) {
        let invisible = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        for field in &self.raw {
            // Only the end of a sample can cut a character in two.
            let field = str::from_utf8(field).unwrap_or("");
            if self.spaced {
                let cells = field.split(|c| c != ' ' && invisible(c)).filter(|c| !c.is_empty());
                cells.for_each(|cell| record.cells.push_field(cell));
            } else {
                // A quote after a space is no quote to the CSV reader.
                let cell = field.trim_matches(invisible);
                let unquoted = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
                record.cells.push_field(unquoted.unwrap_or(cell));
            }
        }
        let padding = record.cells.iter().rev().take_while(|cell| cell.is_empty()).count();
        record.width = record.cells.len() - padding;
    }
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        loop {
            let end_of_last = self.reader.position().byte() as usize;
            // A flexible reader of bytes in memory has no way to fail.
            self.reader.read_byte_record(&mut self.raw).ok().filter(|&more| more)?;
            let line = self.text[end_of_last..].trim_ascii_start();
            let mut record = Record { offset: self.text.len() - line.len(), ..Record::default() };
            self.split(&mut record);
            if !record.is_decoration(line) {
                return Some(record);
            }
        }
    }
}

/// The delimiter that makes the most rows look like payoffs; of equals, the one least often found
/// inside a cell.
pub(super) fn delimiter(text: &str, options: &ReadOptions) -> Delimiter {
    use Delimiter::{Comma, Pipe, Semicolon, Space, Tab};
    let mut sample = &text.as_bytes()[..text.len().min(SAMPLE_BYTES)];
    if sample.len() < text.len() {
        let last_digit = sample.iter().rposition(u8::is_ascii_digit);
        sample = &sample[..last_digit.map_or(sample.len(), |index| index + 1)];
    }
    let score = |&delimiter: &Delimiter| {
        let rows: Vec<Record> = Records::new(sample, delimiter).take(SAMPLE_ROWS).collect();
        let sound = rows.iter().filter(|row| looks_like_payoffs(row)).count();
        // With no sound row, the delimiter that splits the last gives the aptest message.
        let splits = rows.last().is_some_and(|row| row.cells.len() > 1);
        (sound, splits || (sound == 0 && delimiter == Space))
    };
    let candidates = [Space, Comma, Pipe, Semicolon, Tab].into_iter();
    let allowed = candidates.filter(|&c| c != Comma || options.decimal != Some(Decimal::Comma));
    options.delimiter.or_else(|| allowed.max_by_key(score)).unwrap_or(Space)
}

/// Whether the row has several cells, and numbers in all but perhaps a label.
fn looks_like_payoffs(row: &Record) -> bool {
    let mut cells = row.from(0).filter(|cell| !cell.is_empty());
    let first = cells.next().unwrap_or("");
    let mut parts = first.split([',', ';', ' ', '\t']).filter(|part| !part.is_empty());
    let is_unsplit = !is_number(first) && parts.all(is_number);
    !is_unsplit && cells.next().is_some_and(is_number) && cells.all(is_number)
}
