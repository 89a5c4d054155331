//! Reads of a limited size, and writes that are whole or absent.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::words::shown_path;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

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
    /// Makes the error for a failure to read `path`.
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        |source| Self::Read { path: path.to_owned(), source }
    }

    /// Makes the error for a failure to write `path`.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        |source| Self::Write { path: path.to_owned(), source }
    }

    /// Whether it is a read of a file that is not there.
    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Read { source, .. } if source.kind() == ErrorKind::NotFound)
    }

    /// Whether naming another file would mend it. That is so unless the machine has failed a write,
    /// as when its disk is full.
    pub fn is_bad_input(&self) -> bool {
        use ErrorKind::*;
        let Self::Write { source, .. } = self else { return true };
        matches!(
            source.kind(),
            NotFound
                | IsADirectory
                | NotADirectory
                | AlreadyExists
                | InvalidInput
                | InvalidFilename
                | PermissionDenied
                | ReadOnlyFilesystem
        )
    }
}

/// Reads a file of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let file = File::open(path).map_err(FileError::reading(path))?;
    let size = file.metadata().map_err(FileError::reading(path))?.len();
    read_within(file, size, path, limit)
}

/// Reads `source`, which is called `name`. More than `limit` bytes are refused, not held. A `size`
/// that is not known, such as a pipe's, is 0.
pub fn read_within(
    source: impl Read,
    size: u64,
    name: &Path,
    limit: u64,
) -> Result<Vec<u8>, FileError> {
    let too_large = || FileError::TooLarge { path: name.to_owned(), mebibytes: limit >> 20 };
    if size > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    source.take(limit + 1).read_to_end(&mut bytes).map_err(FileError::reading(name))?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Writes a file, so that `path` holds either its old content or all of the new.
///
/// A symbolic link is followed, even to a file that is not there yet, and a file that is replaced
/// keeps its permissions. A [stream](is_stream) is added to. A read-only file, a device or a
/// folder is refused.
pub fn write(path: &Path, content: &[u8]) -> Result<(), FileError> {
    let target = destination(path);
    let written = match is_stream(&target) {
        true => stream(&target).and_then(|mut stream| stream.write_all(content)),
        false => replace(&target, content),
    };
    written.map_err(FileError::writing(path))
}

/// Fails unless `path` is a place where [`write`] can put a regular file. It changes nothing.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    draft_for(&destination(path)).map(drop).map_err(FileError::writing(path))
}

/// Whether this names one of the process's open descriptors, as `/dev/stdout` does.
pub fn is_stream(path: &Path) -> bool {
    is_descriptor(&destination(path))
}

/// A name that is the same for all the paths at which a write would replace one file.
pub fn identity(path: &Path) -> PathBuf {
    let path = destination(path);
    let in_folder = || Some(folder_of(&path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or(path)
}

/// Where the links from `path` end, or the stream that they pass through.
pub(crate) fn destination(path: &Path) -> PathBuf {
    let follow = |path: PathBuf, _| match path.read_link() {
        Ok(next) if !is_descriptor(&path) => folder_of(&path).join(next),
        _ => path,
    };
    (0..MAX_LINKS).fold(path.to_owned(), follow)
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn is_descriptor(path: &Path) -> bool {
    let real = |folder: &Path| folder.canonicalize().ok();
    real(Path::new("/dev/fd")).is_some_and(|streams| real(folder_of(path)) == Some(streams))
}

fn stream(path: &Path) -> io::Result<File> {
    // These two share their place in the file with what the program prints, or each would write
    // over the other.
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;
        if path.ends_with("1") {
            return Ok(io::stdout().as_fd().try_clone_to_owned()?.into());
        } else if path.ends_with("2") {
            return Ok(io::stderr().as_fd().try_clone_to_owned()?.into());
        }
    }
    File::options().append(true).open(path)
}

/// An empty file that can take the place of `path`. It is deleted unless it does.
fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let refused = |kind, cause| Err(io::Error::new(kind, cause));
    let old = path.symlink_metadata().ok();
    let names_folder =
        path.to_string_lossy().ends_with(std::path::is_separator) || path.file_name().is_none();
    if names_folder || is_descriptor(path) || old.as_ref().is_some_and(|old| !old.is_file()) {
        return refused(ErrorKind::InvalidInput, "it is not a regular file; name a file to write");
    } else if !folder_of(path).is_dir() {
        return refused(
            ErrorKind::NotFound,
            "its folder does not exist; create it, or choose another place",
        );
    }
    // Renaming over a file needs no right to write it, so that right is checked here.
    let is_protected = |old: &std::fs::Metadata| {
        old.permissions().readonly() || File::options().append(true).open(path).is_err()
    };
    if old.as_ref().is_some_and(is_protected) {
        return refused(ErrorKind::PermissionDenied, "it is read-only; name another file");
    }
    // `create_new` gives the usual permissions, where a temporary file would be private.
    let draft = tempfile::Builder::new()
        .prefix(".bluff-")
        .make_in(folder_of(path), |draft| File::create_new(draft))?;
    old.map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
    Ok(draft)
}

fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let draft = draft_for(path)?;
    draft.as_file().write_all(content)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    // This makes the new name outlast a power cut. Not every system lets a folder be synced, and
    // the file is in place either way.
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_inclusive_whether_or_not_a_size_is_stated() {
        let read = |size, limit| read_within(&b"1,2\n"[..], size, Path::new("game"), limit);
        for size in [0, 4] {
            assert_eq!(read(size, 4).unwrap(), b"1,2\n");
            assert!(matches!(read(size, 3), Err(FileError::TooLarge { .. })));
        }
    }
}
