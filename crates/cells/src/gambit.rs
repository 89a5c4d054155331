//! The tokens of Gambit's `.nfg` and `.efg` formats: braces, labels in quotation marks, and words.
//! Commas count as spaces.

/// A place in a text, from which tokens are taken.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    text: &'a str,
    /// Always at the start of a token, or at the end of the text.
    at: usize,
    /// Where the last token that was taken starts and ends.
    last: (usize, usize),
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '\u{feff}')
}

impl<'a> Tokens<'a> {
    /// Starts at the text's first token.
    pub fn new(text: &'a str) -> Self {
        Self { text, at: text.len() - text.trim_start_matches(is_gap).len(), last: (0, 0) }
    }

    /// Where the next token starts.
    pub fn offset(&self) -> usize {
        self.at
    }

    /// Where the last token that was taken starts.
    pub fn last_offset(&self) -> usize {
        self.last.0
    }

    /// The line that holds an offset, counting from 1.
    pub fn line(&self, offset: usize) -> usize {
        crate::line_at(self.text, offset)
    }

    /// The tokens that have been taken since this offset.
    pub fn since(&self, offset: usize) -> &'a str {
        &self.text[offset..self.last.1]
    }

    /// The text from the next token on.
    #[inline]
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The next token, which is empty at the end of the text. A label that is never closed runs to that end.
    #[inline]
    pub fn peek(&self) -> &'a str {
        let rest = self.rest();
        let length = match rest.as_bytes().first() {
            Some(b'{' | b'}') => Some(1),
            Some(b'"') => label_length(rest),
            _ => rest.find(|character| is_gap(character) || matches!(character, '{' | '}' | '"')),
        };
        &rest[..length.unwrap_or(rest.len())]
    }

    /// Takes these tokens, if the rest starts with them letter for letter. The last must be a brace or a label, or
    /// be what [`Self::peek`] gave, since a word could be the start of a longer one.
    #[inline]
    pub fn take(&mut self, tokens: &str) -> bool {
        let after = self.rest().strip_prefix(tokens);
        if let Some(after) = after {
            self.last = (self.at, self.at + tokens.len());
            self.at = self.text.len() - after.trim_start_matches(is_gap).len();
        }
        after.is_some()
    }

    /// Takes the next token, if `read` makes something of it.
    #[inline]
    pub fn read<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let token = self.peek();
        read(token).inspect(|_| _ = self.take(token))
    }

    /// Whether the next token starts with a quotation mark.
    #[inline]
    pub fn is_at_label(&self) -> bool {
        self.rest().starts_with('"')
    }
}

/// The length of the label that a text starts with, if it starts with one that is closed.
#[inline]
pub fn label_length(text: &str) -> Option<usize> {
    let (inside, mut length) = (text.strip_prefix('"')?.as_bytes(), 0);
    loop {
        match inside.get(length)? {
            b'"' => return Some(length + 2),
            b'\\' => length += 2,
            _ => length += 1,
        }
    }
}

/// What a token says, if it is a label. `\"` and `\\` are escapes.
pub fn unquoted(token: &str) -> Option<String> {
    let inside = label_length(token).map(|length| &token[1..length - 1])?;
    Some(match inside.contains('\\') {
        true => {
            Vec::from_iter(inside.split(r"\\").map(|part| part.replace("\\\"", "\""))).join("\\")
        }
        false => inside.to_owned(),
    })
}

/// The token for a label.
pub fn quoted(label: &str) -> String {
    format!("\"{}\"", label.replace('\\', r"\\").replace('"', "\\\""))
}
