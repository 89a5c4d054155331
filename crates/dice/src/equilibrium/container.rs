//! The frame that strategy and state files share: magic number, version, header, body, checksum.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::{EquilibriumError, FileFault};

/// The newest format, and the one that is written.
pub(super) const VERSION: u32 = 1;

/// Magic number, version, header length, body length.
const PREFIX: usize = 8 + 4 + 4 + 8;
const CHECKSUM: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Strategy,
    State,
}

impl Kind {
    fn magic(self) -> &'static [u8; 8] {
        match self {
            Self::Strategy => b"BLUFFSTR",
            Self::State => b"BLUFFSTA",
        }
    }
}

/// Reads little-endian numbers off the front of a slice.
pub(super) struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    /// The next `length` bytes. Taking before allocating keeps a false length harmless.
    pub fn take(&mut self, length: usize) -> Result<&'a [u8], FileFault> {
        self.0.split_off(..length).ok_or(FileFault::Malformed("a record runs past its end"))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], FileFault> {
        let bytes = self.take(N)?;
        Ok(std::array::from_fn(|i| bytes[i]))
    }

    pub fn u16(&mut self) -> Result<u16, FileFault> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, FileFault> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn finish(self) -> Result<(), FileFault> {
        if self.0.is_empty() { Ok(()) } else { Err(FileFault::Malformed("bytes follow the tree")) }
    }
}

pub(super) fn write(
    out: &mut impl Write,
    kind: Kind,
    header: &impl Serialize,
    body: &[u8],
) -> io::Result<()> {
    let header = serde_json::to_vec(header)?;
    let (header_length, body_length) = (header.len() as u32, body.len() as u64);
    let mut checksum = crc32fast::Hasher::new();
    let parts: [&[u8]; 6] = [
        kind.magic(),
        &VERSION.to_le_bytes(),
        &header_length.to_le_bytes(),
        &body_length.to_le_bytes(),
        &header,
        body,
    ];
    for part in parts {
        checksum.update(part);
        out.write_all(part)?;
    }
    out.write_all(&checksum.finalize().to_le_bytes())
}

/// Checks the start of a file against its length, and returns the length of the header.
fn check_prefix(prefix: &[u8], length: u64, kind: Kind) -> Result<usize, FileFault> {
    if !prefix.starts_with(kind.magic()) {
        return Err(match kind {
            _ if kind.magic().starts_with(prefix) => FileFault::Truncated { found: length },
            Kind::Strategy if prefix.starts_with(Kind::State.magic()) => FileFault::IsState,
            _ => FileFault::Foreign,
        });
    }
    let Some(fields) = prefix.get(8..PREFIX) else {
        return Err(FileFault::Truncated { found: length });
    };
    let mut fields = Cursor(fields);
    match fields.u32()? {
        0 => return Err(FileFault::Checksum),
        VERSION => {}
        version => return Err(FileFault::Newer { version, known: VERSION }),
    }
    let (header, body) = (fields.u32()?, u64::from_le_bytes(fields.array()?));
    let expected = body.saturating_add(u64::from(header) + (PREFIX + CHECKSUM) as u64);
    match length.cmp(&expected) {
        std::cmp::Ordering::Less => Err(FileFault::Truncated { found: length }),
        std::cmp::Ordering::Greater => Err(FileFault::Checksum),
        std::cmp::Ordering::Equal => Ok(header as usize),
    }
}

/// Checks a whole file, and splits it into header and body.
pub(super) fn open<H: DeserializeOwned>(
    bytes: &[u8],
    kind: Kind,
) -> Result<(H, Cursor<'_>), FileFault> {
    let header = check_prefix(bytes, bytes.len() as u64, kind)?;
    let (content, checksum) = bytes.split_at(bytes.len() - CHECKSUM);
    if crc32fast::hash(content).to_le_bytes() != checksum {
        return Err(FileFault::Checksum);
    }
    let (header, body) = content[PREFIX..].split_at(header);
    let header = serde_json::from_slice(header)
        .map_err(|_| FileFault::Malformed("its header cannot be read"))?;
    Ok((header, Cursor(body)))
}

/// Reads a file and parses it. One of another kind is refused from its first bytes.
pub(super) fn read<T>(
    path: &Path,
    kind: Kind,
    parse: impl FnOnce(&[u8]) -> Result<T, FileFault>,
) -> Result<T, EquilibriumError> {
    let unreadable = |source| EquilibriumError::Read { path: path.to_owned(), source };
    let faulty = |fault| EquilibriumError::File { name: path.display().to_string(), fault };
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    let mut bytes = Vec::new();
    (&file).take(PREFIX as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    check_prefix(&bytes, length, kind).map_err(faulty)?;
    (&file).read_to_end(&mut bytes).map_err(unreadable)?;
    parse(&bytes).map_err(faulty)
}

/// Refuses at once a place that cannot be written, where a solve would find out only later.
pub(super) fn check_writable(path: &Path) -> Result<(), EquilibriumError> {
    // The write is abandoned once it has shown that it can start.
    match zerosum::files::write_whole(path, |_| Err(io::ErrorKind::Interrupted.into())) {
        Err(source) if source.kind() != io::ErrorKind::Interrupted => {
            Err(EquilibriumError::Unwritable { path: path.to_owned(), source })
        }
        _ => Ok(()),
    }
}

pub(super) fn save(
    path: &Path,
    kind: Kind,
    header: &impl Serialize,
    body: &[u8],
) -> Result<(), EquilibriumError> {
    zerosum::files::write_whole(path, |out| write(out, kind, header, body))
        .map_err(|source| EquilibriumError::Write { path: path.to_owned(), source })
}
