//! The words, labels and numbers of an `.efg` text, with an error where one is missing.

use base::words::shown;
use cells::gambit::{Tokens, label_length, unquoted};

use crate::Error;
use crate::fraction::Written;

pub(super) struct Scanner<'a> {
    pub tokens: Tokens<'a>,
}

impl<'a> Scanner<'a> {
    /// Takes the next token if `read` makes something of it.
    pub fn word<T>(
        &mut self,
        wanted: &str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, Error> {
        self.tokens.read(read).ok_or_else(|| self.missing(wanted))
    }

    pub fn whole(&mut self, wanted: &str) -> Result<u64, Error> {
        self.word(wanted, |word| word.parse().ok())
    }

    pub fn number(&mut self, wanted: &str) -> Result<Written, Error> {
        self.word(wanted, Written::parse)
    }

    pub fn skip_label(&mut self, wanted: &str) -> Result<(), Error> {
        self.word(wanted, label_length).map(drop)
    }

    pub fn label(&mut self, wanted: &str) -> Result<String, Error> {
        self.word(wanted, unquoted)
    }

    /// Takes a list in braces.
    pub fn list<T>(
        &mut self,
        wanted: &str,
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.word(wanted, |word| (word == "{").then_some(()))?;
        let mut items = Vec::new();
        while !self.tokens.take("}") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn missing(&self, wanted: &str) -> Error {
        let rest = self.tokens.rest();
        let problem = match cells::lines(rest).next() {
            _ if self.tokens.is_at_label() && label_length(rest).is_none() => {
                "a quotation mark is never closed".to_owned()
            }
            Some(line) => format!("expected {wanted}, but found `{}`", shown(line)),
            None => format!("expected {wanted}, but the text ends"),
        };
        self.error(self.tokens.offset(), problem)
    }

    pub fn error(&self, offset: usize, problem: impl Into<String>) -> Error {
        Error::Unreadable { line: self.tokens.line(offset), problem: problem.into() }
    }
}
