//! Where in a text a problem is reported.

use super::Problem;
use crate::Error;

impl Problem {
    /// Places the problem on the line that holds the byte at `offset`.
    pub(super) fn at(self, text: &str, offset: usize, column: Option<usize>) -> Error {
        let before = &text.as_bytes()[..offset.min(text.len())];
        let count = |end: u8| before.iter().filter(|&&byte| byte == end).count();
        Error::Unreadable { line: 1 + count(b'\n').max(count(b'\r')), column, problem: self }
    }
}

/// Where a fault would be reported.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// A byte of the line.
    pub(super) offset: usize,
    /// The cell, counting from 1.
    pub(super) column: Option<usize>,
}

impl Place {
    pub(super) fn fail(self, text: &str, problem: Problem) -> Error {
        problem.at(text, self.offset, self.column)
    }
}
