//! The frame that strategy and state files share: magic number, version, header, body, checksum.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use base::FileError;
use base::words::shown_path;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, FormatError, Result};

/// The newest format, and the one that is written.
pub(super) const VERSION: u32 = 2;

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
pub(super) struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    /// The next `length` bytes. Taking before allocating keeps a false length harmless.
    pub fn take(&mut self, length: usize) -> Result<&'a [u8], FormatError> {
        self.0.split_off(..length).ok_or(FormatError::Malformed("a record runs past its end"))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], FormatError> {
        let bytes = self.take(N)?;
        Ok(std::array::from_fn(|i| bytes[i]))
    }

    pub fn u16(&mut self) -> Result<u16, FormatError> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, FormatError> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn finish(self) -> Result<(), FormatError> {
        if self.0.is_empty() {
            Ok(())
        } else {
            Err(FormatError::Malformed("bytes follow the tree"))
        }
    }
}

/// A whole file, whose body `write_body` adds.
pub(super) fn frame(
    kind: Kind,
    header: &impl Serialize,
    write_body: impl FnOnce(&mut Vec<u8>),
) -> Vec<u8> {
    let header = serde_json::to_vec(header).expect("a header is plain data");
    let header_length = (header.len() as u32).to_le_bytes();
    let mut bytes =
        [&kind.magic()[..], &VERSION.to_le_bytes(), &header_length, &[0; 8], &header].concat();
    write_body(&mut bytes);
    let body_length = (bytes.len() - PREFIX - header.len()) as u64;
    bytes[PREFIX - 8..PREFIX].copy_from_slice(&body_length.to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Checks the start of a file against its length, and returns its version and the length of its header.
fn check_prefix(prefix: &[u8], length: u64, kind: Kind) -> Result<(u32, usize), FormatError> {
    if !prefix.starts_with(kind.magic()) {
        return Err(match kind {
            _ if kind.magic().starts_with(prefix) => FormatError::Truncated { found: length },
            Kind::Strategy if prefix.starts_with(Kind::State.magic()) => FormatError::IsState,
            _ => FormatError::Foreign,
        });
    }
    let Some(fields) = prefix.get(8..PREFIX) else {
        return Err(FormatError::Truncated { found: length });
    };
    let mut fields = Bytes(fields);
    let version = match fields.u32()? {
        0 => return Err(FormatError::Checksum),
        known @ 1..=VERSION => known,
        version => return Err(FormatError::Newer { found: version.into(), known: VERSION.into() }),
    };
    let (header, body) = (fields.u32()?, u64::from_le_bytes(fields.array()?));
    let expected = body.saturating_add(u64::from(header) + (PREFIX + CHECKSUM) as u64);
    match length.cmp(&expected) {
        std::cmp::Ordering::Less => Err(FormatError::Truncated { found: length }),
        std::cmp::Ordering::Greater => Err(FormatError::Checksum),
        std::cmp::Ordering::Equal => Ok((version, header as usize)),
    }
}

/// Checks a whole file, and splits it into version, header and body.
pub(super) fn open<H: DeserializeOwned>(
    bytes: &[u8],
    kind: Kind,
) -> Result<(u32, H, Bytes<'_>), FormatError> {
    let (version, header) = check_prefix(bytes, bytes.len() as u64, kind)?;
    let (content, checksum) = bytes.split_at(bytes.len() - CHECKSUM);
    if crc32fast::hash(content).to_le_bytes() != checksum {
        return Err(FormatError::Checksum);
    }
    let (header, body) = content[PREFIX..].split_at(header);
    let header = serde_json::from_slice(header)
        .map_err(|_| FormatError::Malformed("its header cannot be read"))?;
    Ok((version, header, Bytes(body)))
}

/// Reads a file and parses it. One of another kind is refused from its first bytes.
pub(super) fn read<T>(
    path: &Path,
    kind: Kind,
    parse: impl FnOnce(&[u8]) -> Result<T, FormatError>,
) -> Result<T> {
    let unreadable = FileError::reading(path);
    let faulty = |fault| Error::at(shown_path(path), fault);
    let mut file = File::open(path).map_err(unreadable)?;
    let mut bytes = Vec::new();
    file.by_ref().take(PREFIX as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    check_prefix(&bytes, file.metadata().map_err(unreadable)?.len(), kind).map_err(faulty)?;
    file.read_to_end(&mut bytes).map_err(unreadable)?;
    parse(&bytes).map_err(faulty)
}
