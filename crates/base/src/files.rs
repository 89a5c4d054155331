//! Bytes to text, and writes that are whole or absent.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Decodes UTF-8, or UTF-16 that starts with a byte-order mark. Invalid bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Writes a file through `write`, so that `path` holds either its old content or all of the new.
///
/// A symbolic link is followed, even to a file that is not there yet, and a file that is replaced
/// keeps its permissions. A stream that is already open, such as `/dev/stdout`, is added to. A
/// device or a folder is refused.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let path = destination(path);
    let fill = |file: &File| {
        let mut writer = BufWriter::with_capacity(1 << 20, file);
        write(&mut writer).and_then(|()| writer.flush())
    };
    if is_stream(&path) { fill(&stream(&path)?) } else { replace(&path, fill) }
}

/// Where the links from `path` end, or the stream that they pass through.
pub(crate) fn destination(path: &Path) -> PathBuf {
    let follow = |path: PathBuf, _| match path.read_link() {
        Ok(next) if !is_stream(&path) => folder_of(&path).join(next),
        _ => path,
    };
    (0..MAX_LINKS).fold(path.to_owned(), follow)
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether this names one of the process's open descriptors.
fn is_stream(path: &Path) -> bool {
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

/// Has `fill` write a draft, which then takes the place of the regular file at `path`.
pub(crate) fn replace(path: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let old = path.symlink_metadata().ok();
    if is_stream(path) || old.as_ref().is_some_and(|old| !old.is_file()) {
        let cause = "it is not a regular file; name a file to write";
        return Err(io::Error::new(ErrorKind::InvalidInput, cause));
    }
    // `create_new` gives the usual permissions, where a temporary file would be private.
    let draft = tempfile::Builder::new()
        .prefix(".bluff-")
        .make_in(folder_of(path), |draft| File::create_new(draft))?;
    fill(draft.as_file())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    // This makes the new name outlast a power cut. Not every system lets a folder be synced, and
    // the file is in place either way.
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(())
}
