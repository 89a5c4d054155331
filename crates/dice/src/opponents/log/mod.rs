//! A log of past rounds, as notes on a phone or as a spreadsheet.

mod error;
mod notes;
mod rounds;
mod sheet;

use std::io::Write;

use base::words::shown;

pub use self::error::Error;
use super::Record;
use crate::input::{Said, tidy};
use crate::rules::{Game, Hand};

/// Finished rounds, each checked against the rules.
#[derive(Clone, Debug, PartialEq)]
pub struct Log {
    pub(super) records: Vec<Record>,
}

/// One thing that a log says, in either form.
#[derive(Debug)]
enum Entry {
    /// The label of the round that follows. A new label starts a new round.
    Label(String),
    Palifico,
    Turn {
        name: String,
        said: Said,
    },
    Cup {
        name: String,
        text: String,
    },
    Dice {
        name: String,
        dice: usize,
    },
}

/// An entry and its line, from 1.
type Line = (usize, Entry);

impl Log {
    /// The size of the largest log.
    pub const MAX_BYTES: u64 = 16 << 20;

    pub(crate) fn read(text: &str, table: &Game) -> Result<Self, Error> {
        let text = tidy(text);
        let lines = sheet::entries(&text).unwrap_or_else(|| notes::entries(&text))?;
        let records = rounds::records(lines, table)?;
        if records.is_empty() { Err(Error::EmptyLog) } else { Ok(Self { records }) }
    }

    /// How many rounds it has.
    pub fn rounds(&self) -> usize {
        self.records.len()
    }

    /// Writes it as a spreadsheet.
    pub(crate) fn write(&self, out: impl Write) -> std::io::Result<()> {
        let mut sheet = csv::Writer::from_writer(out);
        sheet.write_record(["round", "player", "action", "cup", "dice"])?;
        for (number, record) in (1_usize..).zip(&self.records) {
            if record.game.rules().palifico {
                sheet.write_record([&number.to_string(), "", "palifico", "", ""])?;
            }
            let turns =
                record.turns().map(|(place, seat, action)| (place, seat, action.to_string()));
            let silent =
                (record.speakers().len()..record.names.len()).map(|s| (s, s, String::new()));
            for (place, seat, action) in turns.chain(silent) {
                let name = &record.names[seat];
                // A spreadsheet would run a name that starts like a formula.
                let guard = if name.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
                let cup = record.hands[seat].as_ref().filter(|_| place == seat);
                let cup = cup.map(Hand::to_string).unwrap_or_default();
                let dice = record.game.cups()[seat].to_string();
                if !name.is_empty() {
                    sheet.write_record([
                        number.to_string(),
                        format!("{guard}{name}"),
                        action,
                        cup,
                        dice,
                    ])?;
                }
            }
        }
        sheet.flush()
    }

    pub(crate) fn of(records: Vec<Record>) -> Self {
        Self { records }
    }
}

/// A player's name, with its spaces evened out.
fn name(text: &str) -> Result<String, Error> {
    let name = text
        .trim()
        .trim_start_matches('\'')
        .trim_end_matches(['.', ':'])
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    if name.is_empty() || name.contains(char::is_control) {
        return Err(Error::LogName { text: shown(text) });
    }
    Ok(name)
}

/// Refuses text that was not saved as Unicode, in which two names could not be told apart.
fn check_encoding(text: &str) -> Result<(), Error> {
    if text.contains(['\u{fffd}', '\0']) { Err(Error::Encoding) } else { Ok(()) }
}
