//! Where in a text a problem is reported.

use super::{Problem, excerpt};
use crate::Error;

impl Problem {
    /// Places the problem on a line, and perhaps in the cell at this index.
    pub(super) fn at(self, line: usize, index: Option<usize>) -> Error {
        Error::Unreadable { line, column: index.map(|index| index + 1), problem: self }
    }
}

impl From<cells::Error> for Error {
    fn from(error: cells::Error) -> Self {
        use cells::Error::*;
        match error {
            OpenQuote { line, column } => Problem::OpenQuote.at(line, Some(column - 1)),
            AmbiguousSpace { line, cell } => Problem::AmbiguousSpace(excerpt(&cell)).at(line, None),
        }
    }
}
