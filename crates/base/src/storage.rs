//! Where files are kept, and what it means when one cannot be read or written.

use std::any::Any;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::words::shown_path;

/// A place for what Bluff keeps without being told where.
#[derive(Clone, Copy, Debug)]
pub enum Folder {
    /// What the user would miss.
    Data,
    /// What can be computed again.
    Cache,
}

/// Files by name: a disk, or whatever stands in for one.
pub trait Storage: Send + Sync {
    /// A file's content, and its size. A pipe's size is 0.
    fn open(&self, path: &Path) -> io::Result<(Box<dyn Read>, u64)>;

    /// Makes a file hold `parts`, one after another, or else leaves it as it was.
    fn write(&self, path: &Path, parts: &[&[u8]]) -> io::Result<()>;

    /// Fails unless `path` is a file that can be written over and over.
    fn check_writable(&self, path: &Path) -> io::Result<()>;

    /// Makes the folder of `path`, and keeps other claims on it waiting until the result is dropped.
    fn claim(&self, path: &Path) -> io::Result<Box<dyn Any>>;

    /// Where that folder is, if there is one.
    fn folder(&self, folder: Folder) -> Option<PathBuf>;
}

impl dyn Storage + '_ {
    /// Reads a file of at most `limit` bytes.
    pub fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        read_within(self.open(path), path, limit)
    }
}

/// Reads what was `opened` from `path`. More than `limit` bytes are refused, not held.
pub fn read_within(
    opened: io::Result<(impl Read, u64)>,
    path: &Path,
    limit: u64,
) -> Result<Vec<u8>, FileError> {
    let unreadable = |source| FileError::Read { path: path.to_owned(), source };
    let too_large = || FileError::TooLarge { path: path.to_owned(), mebibytes: limit >> 20 };
    let (source, size) = opened.map_err(unreadable)?;
    if size > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    source.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Why a file could not be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum FileError {
    #[error("cannot read {}: {source}", shown_path(path))]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {}: {source}", shown_path(path))]
    Write { path: PathBuf, source: io::Error },
    #[error("{} is larger than the limit of {mebibytes} MiB", shown_path(path))]
    TooLarge { path: PathBuf, mebibytes: u64 },
}

impl FileError {
    /// Whether naming another file would mend it: any failure to read, and a misplaced write.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Read { .. } | Self::TooLarge { .. } => true,
            Self::Write { source, .. } => is_misplaced(source),
        }
    }
}

/// Whether a write failed for where it was to go, and not for the machine, as on a full disk.
pub fn is_misplaced(failure: &io::Error) -> bool {
    matches!(
        failure.kind(),
        ErrorKind::NotFound
            | ErrorKind::IsADirectory
            | ErrorKind::NotADirectory
            | ErrorKind::AlreadyExists
            | ErrorKind::InvalidInput
            | ErrorKind::InvalidFilename
            | ErrorKind::PermissionDenied
            | ErrorKind::ReadOnlyFilesystem
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_inclusive_whether_or_not_a_size_is_stated() {
        let read = |size, limit| read_within(Ok((&b"1,2\n"[..], size)), Path::new("game"), limit);
        for size in [0, 4] {
            assert_eq!(read(size, 4).unwrap(), b"1,2\n");
            assert!(matches!(read(size, 3), Err(FileError::TooLarge { .. })));
        }
    }
}
