//! Arrays in square brackets, as numpy prints them and as MATLAB, Julia and Python write them.

use super::payoffs::Payoffs;
use super::problem::Place;
use super::{Decimal, LabelledGame, Labels, Problem, SkippedKind, number};
use crate::Error;

/// An array, without the name and the call around it.
pub(super) struct Literal<'a> {
    text: &'a str,
    /// From the first bracket to the last.
    array: &'a str,
    comments: Vec<&'a str>,
}

fn is_comment(text: &str) -> bool {
    text.trim_start().starts_with(['%', '#'])
}

impl<'a> Literal<'a> {
    /// Finds `[…]`, `A = […];` or `np.array([…], dtype=float)`. Whatever else stands around the
    /// brackets, such as a sign or a transposing quote, may change the payoffs.
    pub(super) fn find(text: &'a str) -> Option<Self> {
        let lines = text.split_inclusive(['\n', '\r']);
        let above: Vec<&str> = lines.take_while(|l| is_comment(l) || l.trim().is_empty()).collect();
        let code = &text[above.iter().map(|line| line.len()).sum()..];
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
        let comments = above.into_iter().filter(|line| is_comment(line)).collect();
        (array.starts_with('[') && array.ends_with(']') && is_plain && !is_table).then_some(Self {
            text,
            array,
            comments,
        })
    }

    pub(super) fn parse(mut self) -> Result<LabelledGame, Error> {
        let mut rows = Rows::default();
        let is_nested = self.array[1..].trim_start().starts_with('[');
        let start = self.array.as_ptr().addr() - self.text.as_ptr().addr();
        let (mut rest, mut depth, mut after_comma) = (self.array, 0_usize, false);
        while let Some(next) = rest.chars().next() {
            let offset = start + self.array.len() - rest.len();
            let fail = |column, problem| Place { offset, column }.fail(self.text, problem);
            let line = || rest.find(['\n', '\r']).unwrap_or(rest.len());
            let mut length = next.len_utf8();
            match next {
                '[' if depth < 2 && rows.filled == 0 => (depth, after_comma) = (depth + 1, true),
                '%' | '#' => {
                    length = line();
                    self.comments.push(&rest[..length]);
                }
                // MATLAB carries a row over a line break so. In numpy's print, dots stand for payoffs.
                '.' if !is_nested
                    && rest.starts_with("...")
                    && rest[3..line()].trim().is_empty() =>
                {
                    length = rest.len() - rest[3..].trim_start().len();
                }
                ']' | ';' | '\n' | '\r' if next == ']' || next == ';' || !is_nested => {
                    depth = depth.saturating_sub(usize::from(next == ']'));
                    after_comma = false;
                    rows.end().map_err(|problem| fail(None, problem))?;
                }
                ',' if !after_comma => after_comma = true,
                _ if next.is_whitespace() => {}
                _ => {
                    let ends = |c: char| c.is_whitespace() || ",;]".contains(c);
                    length = rest.find(ends).unwrap_or(rest.len());
                    after_comma = false;
                    rows.push(&rest[..length])
                        .map_err(|problem| fail(Some(rows.filled), problem))?;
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
        Ok(LabelledGame { game: rows.payoffs.into_game(rows.width.unwrap_or(0))?, labels })
    }
}

#[derive(Default)]
struct Rows {
    payoffs: Payoffs,
    width: Option<usize>,
    /// The count of cells in the row that is being read.
    filled: usize,
}

impl Rows {
    fn push(&mut self, cell: &str) -> Result<(), Problem> {
        self.filled += 1;
        let cell = cell.trim_matches(['"', '\'']);
        let plain = number::plain(cell, Decimal::Point).ok_or_else(|| number::diagnose(cell))?;
        self.payoffs.push(&plain)
    }

    fn end(&mut self) -> Result<(), Problem> {
        let found = std::mem::take(&mut self.filled);
        match found {
            0 => Ok(()),
            _ if found == *self.width.get_or_insert(found) => Ok(()),
            _ => Err(Problem::Ragged { found, expected: self.width.unwrap_or(0) }),
        }
    }
}
