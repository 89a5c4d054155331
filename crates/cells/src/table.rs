//! A text's rows of cells.

use std::borrow::Cow;
use std::io::Cursor;

use csv::{Position, ReaderBuilder, StringRecord};

use crate::spaces::Spacing;
use crate::{Decimal, Delimiter, Error, lines, start_of};

/// The delimiter is judged by this many lines from the top, or by fewer if they are long.
const TOP_LINES: usize = 200;
const TOP_BYTES: usize = 1 << 16;

/// What the user has said about a text. Whatever is `None` is found from the text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// What separates the cells.
    pub delimiter: Option<Delimiter>,
    /// The decimal mark. A comma that is one separates no cells.
    pub decimal: Option<Decimal>,
    /// Whether a line that starts with `# ` is a row like any other.
    pub has_no_comments: bool,
}

/// The rows of a text, without its blank lines, rules and code fences.
#[derive(Debug)]
pub struct Table<'a> {
    /// What separates the cells.
    pub delimiter: Delimiter,
    rows: Vec<Stored<'a>>,
    /// Each comment as it was written, and as a row.
    comments: Vec<(String, Stored<'a>)>,
}

/// A row, its cells with one byte between each two, and where each starts. In a large table the
/// cells are the line itself, which is then not copied.
type Stored<'a> = (Row<'static>, Cow<'a, str>, Vec<u32>);

/// One row's cells, without the spaces, quotes and emphasis around them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row<'a> {
    /// The line that it starts on, counting from 1.
    pub line: usize,
    /// The count of cells up to the last that is not empty.
    pub width: usize,
    /// The count of all its cells.
    pub length: usize,
    /// Whether a rule such as `|---|` is drawn under it.
    pub is_ruled: bool,
    text: &'a str,
    starts: &'a [u32],
}

impl<'a> Row<'a> {
    /// The cell at `index`, which is empty past the row's end.
    #[inline]
    pub fn cell(&self, index: usize) -> &'a str {
        let starts = self.starts.get(index..index + 2);
        starts.map_or("", |starts| &self.text[starts[0] as usize..starts[1] as usize - 1])
    }

    /// The cells from `first` to the last that is not empty.
    pub fn from(self, first: usize) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        (first..self.width).map(move |index| self.cell(index))
    }

    /// The count of empty cells that the row starts with.
    pub fn indent(&self) -> usize {
        self.from(0).take_while(|cell| cell.is_empty()).count()
    }
}

impl<'a> Table<'a> {
    /// Cuts a text of less than 4 GiB into cells.
    pub fn cut(source: &'a str, options: Options) -> Result<Self, Error> {
        let source = source.trim_start_matches('\u{feff}');
        let text = &*narrowed(source);
        let is_comment = |line: &str| {
            !options.has_no_comments && (line.trim() == "#" || line.trim_start().starts_with("# "))
        };
        let mut numbered = (1..).zip(lines(text)).filter(|(_, line)| !line.is_empty());
        let top = numbered.clone().filter(|(_, line)| !is_comment(line) && !is_decoration(line));
        let is_near = |&(n, line): &(usize, &str)| n < 10 || start_of(line, text) < TOP_BYTES;
        let top: Vec<_> = top.take(TOP_LINES).take_while(is_near).collect();
        let delimiter = options.delimiter.unwrap_or_else(|| {
            let stated = || lines(text).next()?.strip_prefix("sep=")?.parse().ok();
            let voters = top.iter().map(|&(_, line)| line);
            let voters = voters.filter(|line| line.contains(char::is_numeric));
            stated().unwrap_or_else(|| Delimiter::of(&Vec::from_iter(voters), options.decimal))
        });
        let spacing = match options.delimiter {
            _ if !delimiter.is_spaces() => None,
            Some(Delimiter::Space) => Some(Spacing::default()),
            given => Some(Spacing::find(&top, given.is_some())?),
        };
        let mut table = Self { delimiter, rows: Vec::new(), comments: Vec::new() };
        let mut add = |number, line: &str, cells: &mut dyn Iterator<Item = &str>| {
            if is_decoration(line) {
                return table
                    .rows
                    .iter_mut()
                    .rev()
                    .take(1)
                    .for_each(|row| row.0.is_ruled |= is_rule(line));
            }
            let (row, cells, starts) = gather(number, cells, delimiter.mark());
            let same = source.get(start_of(line, text)..).and_then(|rest| rest.get(..cells.len()));
            let stored =
                (row, same.filter(|&same| same == cells).map_or(cells.into(), Cow::from), starts);
            match row.width {
                0 => {}
                _ if is_comment(line) => table.comments.push((line.trim().to_owned(), stored)),
                _ => table.rows.push(stored),
            }
        };

        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(delimiter.mark() as u8);
        let (mut reader, mut record) =
            (builder.from_reader(Cursor::new(text)), StringRecord::new());
        let mut done = 0;
        while let Some((number, line)) = numbered.find(|(_, line)| start_of(line, text) >= done) {
            done = start_of(line, text) + line.len();
            if let Some(spacing) = &spacing {
                add(number, line, &mut spacing.cells(number, line).into_iter());
                continue;
            }
            // A flexible reader of text in memory has no way to fail.
            reader.read_record(&mut record).ok();
            let end = reader.position().byte() as usize;
            if end > done + 2 && is_comment(line) {
                // A quotation mark in a comment quotes nothing, so the reader goes back.
                reader.seek(Position::new().set_byte(done as u64).clone()).ok();
            } else if end > done + 2 {
                // A quoted cell may run over a line break, but not over rows.
                let has_rows = |(k, cell): (usize, &str)| {
                    let is_long = |line: &&str| line.matches(delimiter.mark()).count() >= k.max(1);
                    lines(cell).skip(1).filter(is_long).any(|line| line.contains(char::is_numeric))
                };
                if let Some(k) = record.iter().enumerate().position(has_rows) {
                    return Err(Error::OpenQuote { line: number, column: k + 1 });
                }
                done = end;
            }
            add(number, line, &mut record.iter());
        }
        Ok(table)
    }

    /// Finds a header among the first lines, and cuts the whole text at that line's delimiter.
    /// `read` gives what it makes of a header. That comes back with the header's line.
    pub fn with_header<T>(
        text: &'a str,
        read: impl Fn(Row, Delimiter) -> Option<T>,
    ) -> Option<(T, usize, Result<Self, Error>)> {
        (1..=TOP_LINES).zip(lines(text)).find_map(|(number, line)| {
            let delimiter = Delimiter::of(&[&narrowed(line)], None);
            let options = Options { delimiter: Some(delimiter), ..Options::default() };
            let header = read(*Self::cut(line, options).ok()?.rows().first()?, delimiter)?;
            Some((header, number, Self::cut(text, options)))
        })
    }

    /// The rows that are no comments.
    pub fn rows(&self) -> Vec<Row<'_>> {
        self.rows.iter().map(|(row, text, starts)| Row { text, starts, ..*row }).collect()
    }

    /// Each comment as it was written, and as the row that it would otherwise be.
    pub fn comments(&self) -> impl Iterator<Item = (&str, Row<'_>)> {
        self.comments
            .iter()
            .map(|(line, (row, text, starts))| (&**line, Row { text, starts, ..*row }))
    }
}

/// The parts of a row that `mark` has cut into these cells.
fn gather(
    line: usize,
    cells: &mut dyn Iterator<Item = &str>,
    mark: char,
) -> (Row<'static>, String, Vec<u32>) {
    let (mut text, mut starts, mut width) = (String::new(), vec![0], 0);
    let mut cells = cells.peekable();
    while let Some(cell) = cells.next() {
        let start = text.len();
        if cell.bytes().any(|byte| matches!(byte, b'(' | b'*' | b'\\')) {
            // The delimiter may have cut a pair like `(2, -2)` in two.
            let is_open = cell.contains('(') && !cell.contains(')');
            let rest = cells.next_if(|next| is_open && next.contains(')') && !next.contains('('));
            let cell = rest.map_or(cell.into(), |rest| format!("{cell}{mark}{rest}"));
            // Markdown may emphasise one half of a pair, and escape a minus sign.
            text.push_str(bare(&cell.replace("**", "").replace("\\-", "-")));
        } else {
            text.push_str(bare(cell));
        }
        width = if text.len() > start { starts.len() } else { width };
        text.push(mark);
        starts.push(text.len() as u32);
    }
    text.pop();
    starts.shrink_to_fit();
    (Row { line, width, length: starts.len() - 1, ..Row::default() }, text, starts)
}

/// The text with ASCII commas and semicolons, if it has only full-width ones.
fn narrowed(text: &str) -> Cow<'_, str> {
    let is_wide = !text.is_ascii() && !text.contains([',', ';']);
    if is_wide { text.replace('，', ",").replace('；', ";").into() } else { text.into() }
}

/// The cell without Markdown's emphasis, and without quotes that follow a space.
fn bare(cell: &str) -> &str {
    let mut cell =
        cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    while let Some(mark) = cell.chars().next().filter(|&c| matches!(c, '"' | '*' | '_' | '`'))
        && let Some(inner) = cell[1..].strip_suffix(mark)
    {
        cell = inner;
    }
    cell
}

/// Whether the line is a rule, rather than a row of the lone dashes that accounts write for zero.
fn is_rule(line: &str) -> bool {
    line.chars().all(|c| "-=:+|,;".contains(c) || c.is_whitespace())
        && ["--", "==", "|-", ":-", "-:"].iter().any(|stroke| line.contains(stroke))
}

/// Rules, code fences, Excel's `sep=;`, R's `<chr> <dbl>` and pandas' `[2 rows x 3 columns]` say nothing.
fn is_decoration(line: &str) -> bool {
    let line = line.trim();
    is_rule(line)
        || line.starts_with("```")
        || line.starts_with("sep=")
        || ["<chr>", "<dbl>", "<int>", "<fct>"].iter().any(|kind| line.starts_with(kind))
        || line.starts_with('[') && line.ends_with(" columns]")
}
