//! Reading an input file, or stdin.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::failure::Failure;

/// Reads all of `path` (`-` is stdin), and refuses more than `limit` bytes without holding them.
///
/// [`zerosum::files::decode`] turns the bytes into text.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Failure> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { Path::new("the standard input") } else { path };
    let unreadable = |cause| Failure::file("read", name, &cause);
    let too_large = || {
        let (name, mib) = (name.display(), limit as f64 / f64::from(1 << 20));
        Failure::bad_input(format!("{name} is larger than the limit of {mib} MiB"))
    };

    let (source, size): (Box<dyn Read>, u64) = if is_stdin {
        (Box::new(io::stdin().lock()), 0)
    } else {
        let file = File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        (Box::new(file), size)
    };
    if size > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    // Pipes and devices state no size, so the read has its own cap.
    source.take(limit.saturating_add(1)).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_inclusive_and_a_wrong_name_is_bad_input() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.csv");
        assert!(matches!(read(&path, 4), Err(Failure::BadInput(_))));
        std::fs::write(&path, "1,2\n").unwrap();
        assert_eq!(read(&path, 4).unwrap(), b"1,2\n");
        assert!(matches!(read(&path, 3), Err(Failure::BadInput(_))));
    }
}
