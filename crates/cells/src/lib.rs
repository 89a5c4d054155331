//! Text as rows of cells, and a cell as a number. It knows no game.
//!
//! A text is cut once, at the first [`Delimiter`] that its lines hold. No other cut is tried, so a
//! faulty cell stays one cell, for the caller to point at.

mod delimiter;
pub mod gambit;
pub mod number;
mod spaces;
mod table;

use std::borrow::Cow;

pub use delimiter::Delimiter;
pub use number::Decimal;
pub use table::{Options, Row, Table};

/// Why a text could not be cut into cells. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum Error {
    #[error("line {line}, column {column}: a quotation mark runs on over later rows; close it")]
    OpenQuote { line: usize, column: usize },
    #[error("line {line}: {cell:?} may be one cell, or two; separate the cells with commas")]
    AmbiguousSpace { line: usize, cell: String },
}

/// Bytes that are not text, on this line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {0}: this is not text in UTF-8; save it as UTF-8 (in Excel, as \"CSV UTF-8\")")]
pub struct NotText(pub usize);

/// Decodes UTF-8, or UTF-16 that starts with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.find(if is_malformed { char::REPLACEMENT_CHARACTER } else { '\0' }) {
        Some(offset) => Err(NotText(line_at(&text, offset))),
        None => Ok(text),
    }
}

/// The lines of a text, whether they end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// The line that holds the byte at `offset`, counting from 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    lines(text).take_while(|line| start_of(line, text) <= offset).count().max(1)
}

/// Where `part`, which is a slice of `text`, starts in it.
fn start_of(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
