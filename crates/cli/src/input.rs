//! The standard input, whole or a line at a time.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use app::Source;

use crate::failure::Failure;

/// No move or history is this long.
const MAX_LINE_BYTES: u64 = 1 << 16;

/// The file of this name, or for `-` at most `limit` bytes of the standard input.
pub fn source(path: PathBuf, limit: u64) -> app::Result<Source> {
    if path != Path::new("-") {
        return Ok(Source::File(path));
    }
    let bytes = base::files::read_within(io::stdin().lock(), 0, Path::new("stdin"), limit)?;
    Ok(Source::Given(bytes, Some("stdin")))
}

/// The next line, trimmed, or `None` at the end.
pub fn line(input: &mut dyn BufRead) -> Result<Option<String>, Failure> {
    let mut line = Vec::new();
    let length = input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    if length as u64 == MAX_LINE_BYTES {
        return Err(Failure::bad_input("a line is too long; give one move or history on each"));
    }
    // A bad byte makes a move that is refused and asked for again. It must not end the game.
    let line = String::from_utf8_lossy(&line);
    Ok((length > 0).then(|| line.trim_start_matches('\u{feff}').trim().to_owned()))
}
