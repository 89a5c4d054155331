//! The machine that the program runs on.

use std::any::Any;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use crate::files::{destination, folder_of, replace, write_whole};
use crate::{Folder, Storage, cgroup};

/// This machine: its disk, the user's folders on it, and its memory.
#[derive(Clone, Copy, Debug)]
pub struct System;

impl System {
    /// The bytes of memory that this process could still take, if the system says. That is within
    /// the limits of its own cgroup and of those around it.
    pub fn available_memory() -> Option<u64> {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let room = cgroup::room(&groups, Path::new("/sys/fs/cgroup")).unwrap_or(u64::MAX);
        Some(system.available_memory()).filter(|&bytes| bytes > 0).map(|bytes| bytes.min(room))
    }
}

impl Storage for System {
    fn open(&self, path: &Path) -> io::Result<(Box<dyn Read>, u64)> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        Ok((Box::new(file), size))
    }

    fn write(&self, path: &Path, parts: &[&[u8]]) -> io::Result<()> {
        write_whole(path, |out| parts.iter().try_for_each(|part| out.write_all(part)))
    }

    fn check_writable(&self, path: &Path) -> io::Result<()> {
        // The write is abandoned once it has shown that it can start.
        replace(&destination(path), |_| Err(ErrorKind::Interrupted.into())).or_else(|cause| {
            if cause.kind() == ErrorKind::Interrupted { Ok(()) } else { Err(cause) }
        })
    }

    fn claim(&self, path: &Path) -> io::Result<Box<dyn Any>> {
        let path = destination(path);
        let folder = folder_of(&path);
        fs::create_dir_all(folder)?;
        // A write replaces the file, so it is the folder that is locked, where the system allows.
        Ok(Box::new(File::open(folder).and_then(|folder| folder.lock().map(|()| folder))))
    }

    fn folder(&self, folder: Folder) -> Option<PathBuf> {
        match folder {
            Folder::Data => Some(dirs::data_dir()?.join("bluff")),
            Folder::Cache => (std::env::var_os("BLUFF_CACHE").filter(|name| !name.is_empty()))
                .map(PathBuf::from)
                .or_else(|| Some(dirs::cache_dir()?.join("bluff"))),
        }
    }
}
