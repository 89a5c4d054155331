//! The machine that the program runs on.

use std::any::Any;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use crate::files::write_whole;
use crate::{Folder, Storage};

/// This machine: its disk, the user's folders on it, and its memory.
#[derive(Clone, Copy, Debug)]
pub struct System;

impl System {
    /// The bytes of memory that this process could still take, if the system says.
    pub fn available_memory() -> Option<u64> {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
        Some(system.available_memory().min(container)).filter(|&bytes| bytes > 0)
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
        write_whole(path, |_| Err(ErrorKind::Interrupted.into())).or_else(|cause| {
            if cause.kind() == ErrorKind::Interrupted { Ok(()) } else { Err(cause) }
        })
    }

    fn claim(&self, path: &Path) -> io::Result<Box<dyn Any>> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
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
