//! The words, labels and numbers of an `.efg` text.

use base::words::shown;

use crate::Error;
use crate::fraction::Written;

pub(super) struct Scanner<'a> {
    text: &'a str,
    /// Always at the start of a token, or at the end of the text.
    at: usize,
    /// Where the last token ended.
    end: usize,
}

fn is_gap(byte: u8) -> bool {
    byte <= b' ' || byte == b','
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut scanner = Self { text, at: 0, end: 0 };
        scanner.advance(text.len() - text.trim_start_matches('\u{feff}').len());
        scanner
    }

    pub fn offset(&self) -> usize {
        self.at
    }

    /// The tokens that have been taken since this offset.
    pub fn since(&self, offset: usize) -> &'a str {
        &self.text[offset..self.end]
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn advance(&mut self, length: usize) {
        self.end = self.at + length;
        self.at = self.end
            + self.text.as_bytes()[self.end..].iter().take_while(|&&byte| is_gap(byte)).count();
    }

    /// Takes this text, if it comes next.
    pub fn take(&mut self, text: &str) -> bool {
        let is_next = self.rest().starts_with(text);
        if is_next {
            self.advance(text.len());
        }
        is_next
    }

    pub fn expect(&mut self, text: &str, wanted: &str) -> Result<(), Error> {
        if self.take(text) { Ok(()) } else { Err(self.missing(wanted)) }
    }

    pub fn is_at_label(&self) -> bool {
        self.rest().starts_with('"')
    }

    /// Takes the next word if `read` makes something of it.
    pub fn word<T>(
        &mut self,
        wanted: &str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, Error> {
        let is_inside = |&byte: &u8| !is_gap(byte) && !matches!(byte, b'"' | b'{' | b'}');
        let length = self.rest().bytes().take_while(is_inside).count();
        let found = read(&self.rest()[..length]).ok_or_else(|| self.missing(wanted))?;
        self.advance(length);
        Ok(found)
    }

    pub fn whole(&mut self, wanted: &str) -> Result<u64, Error> {
        self.word(wanted, |word| word.parse().ok())
    }

    pub fn number(&mut self, wanted: &str) -> Result<Written, Error> {
        self.word(wanted, Written::parse)
    }

    /// Takes a label, and gives what stands between its quotation marks.
    pub fn raw_label(&mut self, wanted: &str) -> Result<&'a str, Error> {
        let inside = self.rest().strip_prefix('"').ok_or_else(|| self.missing(wanted))?;
        let mut length = 0;
        loop {
            match inside.as_bytes().get(length) {
                Some(b'"') => break,
                Some(byte) => length += if *byte == b'\\' { 2 } else { 1 },
                None => return Err(self.error(self.at, "a quotation mark is never closed")),
            }
        }
        self.advance(length + 2);
        Ok(&inside[..length])
    }

    pub fn label(&mut self, wanted: &str) -> Result<String, Error> {
        let raw = self.raw_label(wanted)?;
        Ok(match raw.contains('\\') {
            true => {
                base::words::joined(raw.split(r"\\").map(|part| part.replace("\\\"", "\"")), "\\")
            }
            false => raw.to_owned(),
        })
    }

    /// Takes a list in braces.
    pub fn list<T>(
        &mut self,
        wanted: &str,
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.expect("{", wanted)?;
        let mut items = Vec::new();
        while !self.take("}") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn missing(&self, wanted: &str) -> Error {
        let problem = match cells::lines(self.rest()).next() {
            Some(line) => format!("expected {wanted}, but found `{}`", shown(line)),
            None => format!("expected {wanted}, but the text ends"),
        };
        self.error(self.at, problem)
    }

    pub fn line(&self, offset: usize) -> usize {
        cells::line_at(self.text, offset)
    }

    pub fn error(&self, offset: usize, problem: impl Into<String>) -> Error {
        Error::Unreadable { line: self.line(offset), problem: problem.into() }
    }
}
