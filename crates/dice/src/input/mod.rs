//! Input as people type it.

mod bids;
mod cups;
mod hands;
mod numbers;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

pub(crate) use bids::{Said, parse_one};
pub use cups::parse_cups;
pub(crate) use hands::parse_faces;

use crate::Error;

/// Undoes what keyboards and editors do to plain text: full-width forms, curly quotes, long
/// dashes, invisible marks and foreign line ends.
pub(crate) fn tidy(text: &str) -> String {
    let plain = |c: char| match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{1a}' => None,
        '‘' | '’' => Some('\''),
        '“' | '”' | '„' => Some('"'),
        '\u{2010}'..='\u{2015}' | '−' => Some('-'),
        '\r' | '\u{2028}' | '\u{2029}' => Some('\n'),
        _ => Some(c),
    };
    text.replace("\r\n", "\n").nfkc().filter_map(plain).collect()
}

/// Reads a text file of at most `limit` bytes.
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|source| Error::Read { path: path.to_owned(), source })?;
    if bytes.len() as u64 > limit {
        return Err(Error::FileTooLarge { mebibytes: limit >> 20 }.in_file(path));
    }
    Ok(zerosum::files::decode(&bytes).into_owned())
}
