//! The sole right to write a file, among all the processes that ask for it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::files::{FileError, destination};

/// The right to write one file, until this is dropped or the process ends.
///
/// A write replaces the file, so the lock is on a hidden one beside it. A process that is killed
/// leaves that behind, unlocked, and the next to ask takes it over.
#[derive(Debug)]
pub struct FileLock {
    marker: PathBuf,
    _held: File,
}

impl FileLock {
    /// Takes the right to write `path`, unless another has it.
    pub fn try_new(path: &Path) -> Result<Option<Self>, FileError> {
        match Self::take(path, |file| file.try_lock().map_err(io::Error::from)) {
            Err(cause) if cause.kind() == ErrorKind::WouldBlock => Ok(None),
            taken => taken.map(Some).map_err(FileError::writing(path)),
        }
    }

    /// Waits for the right to write `path`.
    pub fn wait(path: &Path) -> Result<Self, FileError> {
        Self::take(path, File::lock).map_err(FileError::writing(path))
    }

    fn take(path: &Path, lock: fn(&File) -> io::Result<()>) -> io::Result<Self> {
        let path = destination(path);
        let name = [".".as_ref(), path.file_name().unwrap_or_default(), ".lock".as_ref()];
        let marker = path.with_file_name(OsString::from_iter(name));
        loop {
            let file = File::options().append(true).create(true).open(&marker)?;
            match lock(&file) {
                // Some network drives have no locks, and must still take a file.
                Err(cause) if cause.kind() == ErrorKind::Unsupported => {}
                locked => locked?,
            }
            // Its last holder may have removed the marker since it was opened here.
            if is_at(&file, &marker)? {
                return Ok(Self { marker, _held: file });
            }
        }
    }
}

#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let opened = file.metadata()?;
    Ok(path.metadata().is_ok_and(|named| named.ino() == opened.ino()))
}

#[cfg(not(unix))]
fn is_at(_: &File, path: &Path) -> io::Result<bool> {
    path.try_exists()
}

impl Drop for FileLock {
    fn drop(&mut self) {
        // A marker that stays does no harm.
        let _ = fs::remove_file(&self.marker);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_writer_has_the_file_at_a_time_and_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let count = folder.path().join("count");
        let first = FileLock::try_new(&count).unwrap();
        assert!(first.is_some() && FileLock::try_new(&count).unwrap().is_none());
        drop(first);

        let add_one = || {
            let _lock = FileLock::wait(&count).unwrap();
            let before = fs::read(&count).unwrap_or_default();
            fs::write(&count, [&before[..], b"."].concat()).unwrap();
        };
        std::thread::scope(|scope| {
            (0..4).for_each(|_| _ = scope.spawn(|| (0..100).for_each(|_| add_one())));
        });
        assert_eq!(fs::read(&count).unwrap().len(), 400);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
