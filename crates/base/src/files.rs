//! Bytes to text, and writes that are whole or absent.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Decodes UTF-8, or UTF-16 that starts with a byte-order mark. Invalid bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Writes a file through `write`, so that `path` holds either its old content or all of the new.
///
/// A symbolic link is followed, and a file that is replaced keeps its permissions.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        let cause = "it is not a regular file; name a file to write";
        return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // `create_new` gives the usual permissions, where a temporary file would be private.
    let draft = tempfile::Builder::new()
        .prefix(".bluff-")
        .make_in(folder.unwrap_or(Path::new(".")), |draft| File::create_new(draft))?;
    let mut writer = BufWriter::with_capacity(1 << 20, draft.as_file());
    write(&mut writer)?;
    writer.flush()?;
    drop(writer);
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
