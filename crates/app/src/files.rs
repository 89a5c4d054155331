//! The files that one command reads and writes. Every path that a user names passes through here
//! before the work starts, so that no output destroys an input, another output or earlier work.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use base::FileLock;
use base::files::{self, identity, is_stream};
use base::words::{Setting, shown_path};

use crate::{Error, Result};

/// The files that one command has named so far.
#[derive(Default)]
pub struct Files(Mutex<HashMap<PathBuf, Role>>);

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    Output,
}

/// What may become of a file that is already where an output is to go.
#[derive(Clone, Copy)]
pub(crate) enum Existing {
    Replace,
    /// It is refused.
    Keep,
    /// It is refused, with a word that a solve can go on from it.
    KeepOrResume,
}

impl Files {
    /// Notes that the command reads `path`, and gives it back.
    pub fn input<'a>(&self, path: &'a Path) -> Result<&'a Path> {
        self.note(path, Role::Input).map(|()| path)
    }

    /// Reads an input of at most `limit` bytes.
    pub fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        Ok(files::read(self.input(path)?, limit)?)
    }

    /// Checks that the command can write `path`, and notes that it will. A stream is only added to,
    /// so it always serves.
    pub fn output(&self, path: &Path) -> Result<()> {
        if is_stream(path) {
            return Ok(());
        }
        self.note(path, Role::Output)?;
        Ok(files::check_writable(path)?)
    }

    /// Notes that the command will write into this folder.
    pub(crate) fn output_folder(&self, path: &Path) -> Result<()> {
        self.note(path, Role::Output)
    }

    /// The same as [`Files::output`] for the result of long work, which no other process may write
    /// until the lock is dropped.
    pub(crate) fn claim(&self, path: &Path, existing: Existing) -> Result<Option<FileLock>> {
        self.output(path)?;
        if is_stream(path) {
            return Ok(None);
        }
        let lock = lock_to_write(path)?;
        existing.check(path)?;
        Ok(Some(lock))
    }

    fn note(&self, path: &Path, role: Role) -> Result<()> {
        let mut roles = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let clash = match (roles.insert(identity(path), role), role) {
            (None, _) | (Some(Role::Input), Role::Input) => return Ok(()),
            (Some(Role::Output), Role::Output) => {
                "two outputs of this command; give each its own name"
            }
            _ => "both an input and an output of this command; give the output another name",
        };
        Err(Error::bad_input(format!("{} is {clash}", shown_path(path))))
    }
}

/// Takes the sole right to write `path`, or refuses because another run has it.
pub(crate) fn lock_to_write(path: &Path) -> Result<FileLock> {
    let busy = || {
        format!("another run is writing {}; wait for it, or name another file", shown_path(path))
    };
    FileLock::try_new(path)?.ok_or_else(|| Error::bad_input(busy()))
}

impl Existing {
    /// What the user has allowed, where it is otherwise this.
    pub(crate) fn unless(self, force: bool) -> Self {
        if force { Self::Replace } else { self }
    }

    /// Refuses a file that must be kept. An empty one holds nothing to keep.
    pub(crate) fn check(self, path: &Path) -> Result<()> {
        let (ways, settings): (_, &[Setting]) = match self {
            _ if !path.metadata().is_ok_and(|file| file.len() > 0) => return Ok(()),
            Self::Replace => return Ok(()),
            Self::Keep => ("name another, or replace it", &[("force", "on")]),
            Self::KeepOrResume => {
                ("name another, go on from it, or replace it", &[("resume", ""), ("force", "on")])
            }
        };
        Err(Error::bad_input(format!("{} already exists; {ways}", shown_path(path)))
            .pointing_to(settings))
    }
}
