//! Arrays in square brackets, as numpy prints them and as MATLAB, Julia and Python write them.

use super::place::Place;
use super::table::{Grid, Notation};
use super::{LabelledGame, Labels, Problem, ReadOptions, SkippedKind};
use crate::Error;

/// An array, without the name and the call around it.
pub(super) struct Literal<'a> {
    text: &'a str,
    /// From the first bracket to the last.
    array: &'a str,
    comments: Vec<&'a str>,
}

/// A comment, a caption, or the prompt that asked for the array.
fn is_remark(line: &str) -> bool {
    let line = line.trim();
    let is_prompt = line.starts_with(">>") || line.starts_with("In [");
    line.starts_with(['%', '#'])
        || line.ends_with(':')
        || is_prompt && !line.contains(['=', ',', ';'])
}

impl<'a> Literal<'a> {
    /// Finds `[…]`, `A = […];` or `np.array([…], dtype=float)`. Whatever else stands around the
    /// brackets, such as a sign or a transposing quote, may change the payoffs.
    pub(super) fn find(text: &'a str) -> Option<Self> {
        if !text.contains('[') {
            return None;
        }
        let lines = text.split_inclusive(['\n', '\r']);
        let above: Vec<&str> = lines.take_while(|l| is_remark(l) || l.trim().is_empty()).collect();
        let code = &text[above.iter().map(|line| line.len()).sum()..];
        let code = code
            .strip_prefix("Out[")
            .and_then(|rest| Some(rest.split_once("]:")?.1))
            .unwrap_or(code);
        let is_in_name = |c: char| c.is_alphanumeric() || c.is_whitespace() || "_.>=(".contains(c);
        let array = code.trim_start_matches(is_in_name);
        let before = code[..code.len() - array.len()].trim();
        let is_in_call = |c: char| is_in_name(c) || ",;)".contains(c);
        let array = array.trim_end_matches(is_in_call);
        let after = code[code.trim_end_matches(is_in_call).len()..].trim();
        let call = before.rsplit(['=', '>', '.']).next()?.trim();
        let is_plain = (before.is_empty() || before.ends_with(['=', '(', '>']))
            && matches!(call, "" | "array(" | "asarray(" | "matrix(" | "Matrix(" | "tensor(")
            && (after.trim_end_matches([')', ';']).is_empty()
                || after.trim_start_matches([',', ' ', '\n']).starts_with("dtype="));
        // `[1, -1] [0, 0]` is a row of a table of pairs.
        let is_nested = array.get(1..)?.trim_start().starts_with('[');
        let is_table = !is_nested && array.lines().any(|line| line.matches('[').count() > 1);
        let comments = above.into_iter().filter(|line| is_remark(line)).collect();
        (array.starts_with('[') && array.ends_with(']') && is_plain && !is_table).then_some(Self {
            text,
            array,
            comments,
        })
    }

    pub(super) fn parse(mut self, options: &ReadOptions) -> Result<LabelledGame, Error> {
        let mut rows = Rows { text: self.text, row: Vec::new(), grid: None, count: 0 };
        let is_nested = self.array[1..].trim_start().starts_with('[');
        let start = self.array.as_ptr().addr() - self.text.as_ptr().addr();
        let (mut rest, mut depth, mut after_comma) = (self.array, 0_usize, false);
        let mut opened = 0;
        while let Some(next) = rest.chars().next() {
            let offset = start + self.array.len() - rest.len();

            let mut length = next.len_utf8();
            match next {
                // Each row may have brackets of its own, but a second matrix is no part of the first.
                '[' if depth == 0 && rows.count > if is_nested { 0 } else { opened } => {
                    let (expected, found) = ("the row player's array alone", "another".to_owned());
                    return Err(Problem::Expected { expected, found }.at(self.text, offset, None));
                }
                '[' if depth < 2 && rows.row.is_empty() => {
                    (depth, opened, after_comma) = (depth + 1, opened + 1, true)
                }
                '%' | '#' => {
                    length = rest.find(['\n', '\r']).unwrap_or(rest.len());
                    self.comments.push(&rest[..length]);
                }
                // MATLAB carries a row over a line break so. In numpy's print, dots stand for payoffs.
                '.' if !is_nested
                    && rest.starts_with("...")
                    && rest[3..].trim_start_matches([' ', '\t']).starts_with(['\n', '\r']) =>
                {
                    length = rest.len() - rest[3..].trim_start().len();
                }
                ']' | ';' | '\n' | '\r' if next == ']' || next == ';' || !is_nested => {
                    depth = depth.saturating_sub(usize::from(next == ']'));
                    after_comma = false;
                    rows.end(offset)?;
                }
                ',' if !after_comma => after_comma = true,
                _ if next.is_whitespace() => {}
                _ => {
                    let ends = |c: char| c.is_whitespace() || ",;]".contains(c);
                    length = rest.find(ends).unwrap_or(rest.len());
                    if let Some(inside) = rest[..length].find('(').map(|open| open + 1) {
                        let close =
                            rest[inside..].find(['(', ')', ']', '\n']).map(|at| inside + at);
                        length = close
                            .filter(|&at| rest[at..].starts_with(')'))
                            .map_or(length, |at| at + 1);
                    }
                    after_comma = false;
                    rows.row.push((unwrapped(&rest[..length]), offset));
                }
            }
            rest = &rest[length..];
        }
        if depth > 0 {
            let found = "the end of the file".to_owned();
            return Err(Problem::Expected { expected: "]", found }.at(
                self.text,
                self.text.len(),
                None,
            ));
        }
        let mut labels = Labels::default();
        self.comments.iter().for_each(|comment| labels.skip(SkippedKind::Comment, comment.trim()));
        rows.grid.ok_or(Error::Empty)?.0.finish(labels, options.summaries)
    }
}

/// The number in `"1/3"` or `np.float64(4.0)`.
fn unwrapped(cell: &str) -> &str {
    let call = cell.strip_suffix(')').and_then(|cell| cell.split_once('('));
    let typed = call.filter(|(name, _)| name.starts_with("np.float") || name.starts_with("np.int"));
    typed.map_or(cell, |(_, number)| number).trim_matches(['"', '\''])
}

struct Rows<'a> {
    text: &'a str,
    /// The cells of the row that is being read, and where each starts.
    row: Vec<(&'a str, usize)>,
    /// The rows before it, and their length.
    grid: Option<(Grid<'a>, usize)>,
    count: usize,
}

impl Rows<'_> {
    fn end(&mut self, offset: usize) -> Result<(), Error> {
        let (text, found) = (self.text, self.row.len());
        if found == 0 {
            return Ok(());
        }
        self.count += 1;
        let notation = || Notation::of_array(self.row.iter().map(|(cell, _)| *cell));
        let (grid, expected) =
            self.grid.get_or_insert_with(|| (Grid::new(text, found, notation()), found));
        for (column, (cell, offset)) in (1..).zip(self.row.drain(..)) {
            let place = Place { offset, column: Some(column) };
            if cell == "..." {
                return Err(place.fail(text, Problem::Abridged));
            }
            grid.push(cell, place)?;
        }
        if found != *expected {
            return Err(Problem::Ragged { found, expected: *expected }.at(text, offset, None));
        }
        Ok(())
    }
}
