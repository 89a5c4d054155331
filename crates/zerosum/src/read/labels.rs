//! The words around a game's payoffs, and the account of how they were read.

use base::words::Setting;
use serde::Serialize;

use super::excerpt;
use super::note::Note;

/// The words that came with a game. They are the user's text: escape them before showing them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Labels {
    /// What stood above the table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The names of the row player and the column player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<[String; 2]>,
    /// One label for each row.
    #[serde(rename = "row_labels", skip_serializing_if = "Option::is_none")]
    pub rows: Option<Vec<String>>,
    /// One label for each column.
    #[serde(rename = "column_labels", skip_serializing_if = "Option::is_none")]
    pub columns: Option<Vec<String>>,
    /// What the user should know about how the text was read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// What the text holds that is no part of the game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<Skipped>,
    /// The notes, before they were put into English.
    #[serde(skip)]
    noted: Vec<Note>,
}

/// A part of a text that is no part of its game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Skipped {
    /// What it was taken for.
    pub kind: SkippedKind,
    /// How it starts, or the summary's label.
    pub text: String,
}

/// What a part of a text was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SkippedKind {
    /// A remark after `#`.
    #[strum(to_string = "comment")]
    Comment,
    /// A name for all of the rows, or a column that stands before their labels.
    #[strum(to_string = "name")]
    Name,
    /// A first line that gives the counts of rows and columns.
    #[strum(to_string = "size")]
    Size,
    /// A row of minima, maxima, means or totals, or a chart's row that is no entrant.
    #[strum(to_string = "row")]
    SummaryRow,
    /// A column of those, or a long form's column that was not read.
    #[strum(to_string = "column")]
    SummaryColumn,
}

impl Labels {
    /// Each note, with the setting of [`ReadOptions`](crate::ReadOptions) that would read the
    /// text the other way.
    pub fn remarks(&self) -> impl Iterator<Item = (&str, Option<Setting>)> {
        let noted = |text: &str| self.noted.iter().find(|note| note.to_string() == text);
        self.notes.iter().map(move |text| (&**text, noted(text).and_then(Note::setting)))
    }

    /// The label of the row at `index`, or else its number, counting from 1.
    pub fn row(&self, index: usize) -> String {
        label(self.rows.as_deref(), index)
    }

    /// The label of the column at `index`, or else its number, counting from 1.
    pub fn column(&self, index: usize) -> String {
        label(self.columns.as_deref(), index)
    }

    #[doc(hidden)]
    pub fn noted(&self) -> &[Note] {
        &self.noted
    }

    pub(super) fn note(&mut self, notes: impl IntoIterator<Item = Note>) {
        for note in notes {
            if !self.noted.contains(&note) {
                self.notes.push(note.to_string());
                self.noted.push(note);
            }
        }
    }

    pub(super) fn skip(&mut self, kind: SkippedKind, text: &str) {
        self.skipped.push(Skipped { kind, text: excerpt(text) });
    }
}

fn label(labels: Option<&[String]>, index: usize) -> String {
    let given = labels.and_then(|labels| labels.get(index)).filter(|label| !label.is_empty());
    given.cloned().unwrap_or_else(|| (index + 1).to_string())
}
