//! What separates a table's cells.

use serde::{Deserialize, Serialize};

use crate::number::{self, Decimal};

/// What separates a table's cells, in order of precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(ascii_case_insensitive, parse_err_ty = String, parse_err_fn = unknown)]
#[non_exhaustive]
pub enum Delimiter {
    /// One tab.
    #[strum(serialize = "tab", serialize = "\t", serialize = "\\t")]
    Tab,
    /// `|`, as in Markdown.
    #[strum(serialize = "pipe", serialize = "|")]
    Pipe,
    /// `;`
    #[strum(serialize = "semicolon", serialize = ";")]
    Semicolon,
    /// `,`
    #[strum(serialize = "comma", serialize = ",")]
    Comma,
    /// Any run of spaces and tabs.
    #[strum(serialize = "space", serialize = " ")]
    Space,
    /// Spaces that line up the columns: a cell may hold single spaces, and a row may have gaps.
    Aligned,
}

fn unknown(name: &str) -> String {
    format!("there is no delimiter {name:?}; choose comma, semicolon, tab, pipe, space or aligned")
}

impl Delimiter {
    /// The first delimiter that most of the lines of several cells hold, or else spaces. If exactly
    /// half hold one, the last line decides, because a title comes first.
    pub(crate) fn of(lines: &[&str], decimal: Option<Decimal>) -> Self {
        let may_be_cut = |line: &&str| line.trim().contains([' ', '\t', '|', ';', ',']);
        let lines = Vec::from_iter(lines.iter().copied().filter(may_be_cut));
        let is_used = |delimiter: &Self| {
            let holders = lines.iter().filter(|line| delimiter.is_in(line)).count();
            let in_last = lines.last().is_some_and(|line| delimiter.is_in(line));
            2 * holders + usize::from(in_last) > lines.len()
        };
        let marks = [Self::Tab, Self::Pipe, Self::Semicolon, Self::Comma].into_iter();
        let mut marks = marks.filter(|&d| d != Self::Comma || decimal != Some(Decimal::Comma));
        marks.find(is_used).unwrap_or(Self::Space)
    }

    /// Whether it is spaces of either kind.
    pub fn is_spaces(self) -> bool {
        matches!(self, Self::Space | Self::Aligned)
    }

    pub(crate) fn mark(self) -> char {
        match self {
            Self::Tab => '\t',
            Self::Pipe => '|',
            Self::Semicolon => ';',
            Self::Comma => ',',
            Self::Space | Self::Aligned => ' ',
        }
    }

    fn is_in(self, line: &str) -> bool {
        // What stands between quotes or brackets is one cell.
        let (mut is_quoted, mut is_bracketed) = (false, false);
        let mut is_outside = |&c: &char| {
            is_quoted ^= c == '"' && (is_quoted || line.matches('"').nth(1).is_some());
            is_bracketed = matches!(c, '(' | '[') || is_bracketed && !matches!(c, ')' | ']');
            !is_quoted && !is_bracketed
        };
        let line: String = line.chars().filter(&mut is_outside).collect();
        match self {
            // A tab after a comma, or at the end of a CSV line, only lays the line out.
            Self::Tab => line.replace(",\t", ",").replace(";\t", ";").trim().contains('\t'),
            Self::Comma => line.contains(',') && !line.split(',').any(holds_two_numbers),
            _ => line.contains(self.mark()),
        }
    }
}

/// Whether spaces separate numbers here, so that the commas are inside cells, as in `1,5 2,5`.
fn holds_two_numbers(field: &str) -> bool {
    let words = field.split_whitespace().filter(|&word| word != "%" && !number::is_currency(word));
    words.rev().take(2).filter(|word| number::is_figure(word)).count() == 2
        && !number::is_number(field.trim())
}
