//! A log of past rounds, as notes on a phone or as a spreadsheet.

mod drafts;
mod entry;
mod following;
mod lone;
mod names;
mod notes;
mod placing;
mod remark;
mod rounds;
mod sheet;
mod write;

use self::entry::Reading;
use super::{Record, plain_name, tidy};
use crate::error::{LogError, Result};
use crate::rules::{Game, Hand, Referee};

/// Finished rounds, each checked against the rules.
#[derive(Clone, Debug)]
pub struct Log {
    /// What it is called, if anything.
    pub(crate) name: String,
    pub(crate) records: Vec<Record>,
    skipped: Vec<usize>,
    unread: Vec<String>,
    lone: Vec<(usize, String)>,
}

/// Two logs are the same if they tell of the same rounds.
impl PartialEq for Log {
    fn eq(&self, other: &Self) -> bool {
        self.records == other.records
    }
}

impl Log {
    /// The size of the largest log.
    pub const MAX_BYTES: u64 = 16 << 20;

    /// Reads a log. `table` gives the rules, the sides, the fewest players at a round, and the dice of
    /// each player in the order that the log first names them.
    ///
    /// It follows a match wherever its cups or its remarks show that dice are lost. With `is_match`, it
    /// does so after every round.
    pub fn parse(text: &str, table: &Game, is_match: bool) -> Result<Self> {
        let text = tidy(text);
        let notes = || notes::entries(&text).map_err(|error| sheet::lack(&text).unwrap_or(error));
        let Reading { lines, skipped, unread } = sheet::entries(&text).unwrap_or_else(notes)?;
        let lone = lone::names(&lines, table.players())?;
        let drafts = drafts::gather(placing::mark_starts(lines)?, table)?;
        let records = rounds::records(&drafts, table, is_match)?;
        if records.is_empty() {
            Err(LogError::Empty.into())
        } else {
            Ok(Self { skipped, unread, lone, ..Self::of(records) })
        }
    }

    /// A log of one round that was seen at a real table, or of none if it has not ended or nobody in it has a
    /// name. `names` and `hands` are by seat, and the referee's own hands are ignored.
    pub fn of_round(referee: &Referee, names: &[String], hands: Vec<Option<Hand>>) -> Self {
        let seats = referee.game().players();
        let is_whole = referee.showdown().is_some() && [names.len(), hands.len()] == [seats; 2];
        let record = is_whole.then(|| Record {
            hands,
            ..Record::of(referee, names.iter().map(|name| plain_name(name)).collect())
        });
        Self::of(
            record
                .into_iter()
                .filter(|record| record.speakers().iter().any(|name| !name.is_empty()))
                .collect(),
        )
    }

    /// Gives it the path of its file, which helps to tell it from the logs that were learnt before.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// How many rounds it has.
    pub fn rounds(&self) -> usize {
        self.records.len()
    }

    /// The lines, from 1, that had text but no play in them, such as a title.
    pub fn skipped_lines(&self) -> &[usize] {
        &self.skipped
    }

    /// The titles of the columns that a spreadsheet has besides those that are read.
    pub fn skipped_columns(&self) -> &[String] {
        &self.unread
    }

    /// The names that it has in only one line, each after that line. They may be misspelt.
    pub fn lone_names(&self) -> &[(usize, String)] {
        &self.lone
    }

    pub(crate) fn of(records: Vec<Record>) -> Self {
        Self {
            name: String::new(),
            records,
            skipped: Vec::new(),
            unread: Vec::new(),
            lone: Vec::new(),
        }
    }
}
