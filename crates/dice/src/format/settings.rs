//! What the TOML files that people write share: their tidying, their version and their errors.

use std::fmt::Display;

use base::words::printable;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, FormatError, Result};
use crate::input::tidy;

pub(super) const VERSION: u64 = 1;

pub(super) struct Settings {
    text: String,
    error: fn(String) -> FormatError,
}

impl Settings {
    pub fn new(text: &str, error: fn(String) -> FormatError) -> Self {
        // Phones capitalise the start of a line, and every key and value here is lower case.
        Self { text: tidy(text).to_lowercase(), error }
    }

    pub fn parse(&self) -> Result<DeTable<'_>> {
        let file = DeTable::parse(&self.text)
            .map_err(|error| {
                self.fault_at(error.span().map_or(0, |span| span.start), error.message())
            })?
            .into_inner();
        // The version comes first, so that a newer file is called newer, whatever else it has.
        let Some(version) = file.get("version") else { return Ok(file) };
        let digits = version.get_ref().as_integer();
        match digits.and_then(|digits| u64::from_str_radix(digits.as_str(), digits.radix()).ok()) {
            Some(VERSION) => Ok(file),
            Some(found) => Err(FormatError::Newer { found, known: VERSION }.into()),
            None => Err(self.fault(version, "the version is a whole number")),
        }
    }

    /// A string's content, or any other value as it is written.
    pub fn text<'a>(&'a self, value: &'a Spanned<DeValue>) -> &'a str {
        value.get_ref().as_str().unwrap_or(&self.text[value.span()])
    }

    pub fn fault<T>(&self, at: &Spanned<T>, cause: impl Display) -> Error {
        self.fault_at(at.span().start, cause)
    }

    pub fn fault_at(&self, start: usize, cause: impl Display) -> Error {
        let line = 1 + self.text.bytes().take(start).filter(|&byte| byte == b'\n').count();
        Error::on_line(line, (self.error)(printable(&cause.to_string(), 300)))
    }
}
