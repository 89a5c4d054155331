//! Settings that settle what a table leaves open.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// What separates a table's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Delimiter {
    /// `,`
    Comma,
    /// `;`
    Semicolon,
    /// One tab.
    Tab,
    /// `|`, as in Markdown.
    Pipe,
    /// Any run of spaces and tabs.
    Space,
    /// Two or more spaces, in columns that are lined up: a cell may hold single spaces, and a row
    /// may have gaps.
    Aligned,
}

impl Delimiter {
    pub(super) fn byte(self) -> u8 {
        match self {
            Self::Comma => b',',
            Self::Semicolon => b';',
            Self::Tab => b'\t',
            Self::Pipe => b'|',
            Self::Space | Self::Aligned => b' ',
        }
    }
}

impl FromStr for Delimiter {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.to_ascii_lowercase().as_str() {
            "comma" | "," => Ok(Self::Comma),
            "semicolon" | ";" => Ok(Self::Semicolon),
            "tab" | "\t" | "\\t" => Ok(Self::Tab),
            "pipe" | "|" => Ok(Self::Pipe),
            "space" | " " => Ok(Self::Space),
            "aligned" => Ok(Self::Aligned),
            _ => Err(Error::UnknownName {
                what: "delimiter",
                name: name.to_owned(),
                choices: "comma, semicolon, tab, pipe, space and aligned",
            }),
        }
    }
}

/// The decimal mark. The other of the two may set off thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Decimal {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

impl FromStr for Decimal {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.to_ascii_lowercase().as_str() {
            "point" | "dot" | "." => Ok(Self::Point),
            "comma" | "," => Ok(Self::Comma),
            _ => Err(Error::UnknownName {
                what: "decimal mark",
                name: name.to_owned(),
                choices: "point and comma",
            }),
        }
    }
}

/// How a table is laid out. Whatever is `None` is worked out from the text, or refused as ambiguous.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// What separates the cells.
    pub delimiter: Option<Delimiter>,
    /// The decimal mark.
    pub decimal: Option<Decimal>,
    /// Whether the first row holds the columns' labels.
    pub header: Option<bool>,
    /// Whether the first column holds the rows' labels.
    pub row_labels: Option<bool>,
    /// Whether each line holds a row's name, a column's name and their payoff.
    pub long: Option<bool>,
    /// Whether rows and columns that look like summaries are skipped.
    pub summaries: Option<bool>,
    /// Whether lines that start with `# ` are skipped.
    pub comments: Option<bool>,
    /// Whether a cell like `6,4` or `6/4` holds both players' payoffs.
    pub pairs: Option<bool>,
}
