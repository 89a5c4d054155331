//! A log as a spreadsheet: a row for each turn, under a header.

use base::words::{joined, shown};
use cells::{Delimiter, Row, Table};

use super::entry::{Change, Entry, Reading, Wording};
use super::names::name;
use super::{notes, remark};
use crate::error::{Error, LogError, Result};
use crate::input::parse_one;
use crate::rules::Game;

const PLAYER: [&str; 8] =
    ["player", "player name", "name", "who", "bidder", "玩家", "姓名", "名字"];
const ACTION: [&str; 8] = ["action", "bid", "move", "call", "said", "叫", "动作", "動作"];
const CUP: [&str; 7] = ["cup", "hand", "roll", "hand shown", "dice rolled", "骰子", "手牌"];
const COUNT: [&str; 4] = ["quantity", "count", "数量", "數量"];
const FACE: [&str; 3] = ["face", "点数", "點數"];
const DICE: [&str; 3] = ["dice", "骰数", "骰數"];
const ROUND: [&str; 4] = ["round", "局", "回合", "轮"];
/// What people put for a cup that they did not see.
const BLANKS: [&str; 10] = ["", "-", "?", "n/a", "na", "nan", "<na>", "#n/a", "none", "null"];

/// Which cell of a row holds what. Other columns are the keeper's own business.
struct Columns {
    player: usize,
    action: usize,
    cup: Option<usize>,
    dice: Option<usize>,
    round: Option<usize>,
    /// The bid, or its count and its face, where they stand apart from the action.
    bid: Vec<usize>,
    unread: Vec<String>,
    /// How many cells have a title.
    width: usize,
}

/// The entries of a spreadsheet, or `None` if the text has no header.
pub(super) fn entries(text: &str) -> Option<Result<Reading>> {
    // `Player calls` is a turn in a note.
    let is_quoted = text.trim_start().starts_with('"');
    let (columns, line, table) = Table::with_header(text, |row, delimiter| {
        let is_plain = |columns: &Columns| is_quoted || columns.all().count() > 2;
        Columns::of(row).filter(|columns| delimiter != Delimiter::Space || is_plain(columns))
    })?;
    Some(table.map_err(|error| LogError::from(error).into()).and_then(|t| columns.read(&t, line)))
}

/// The heading that is lacking, if the text is a sheet whose header will not do.
pub(super) fn lack(text: &str) -> Option<Error> {
    let (header, line, table) = Table::with_header(text, |row, delimiter| {
        let is_wordy = row.from(0).all(|cell| !cell.contains(char::is_numeric));
        (is_wordy && row.width > 1 && delimiter != Delimiter::Space).then(|| headings(row))
    })?;
    let (table, has) = (table.ok()?, |names: &[&str]| find_loosely(&header, names).is_some());
    let is_turn = |row: &Row| row.line > line && row.from(0).any(|cell| parse_one(cell).is_ok());
    let (lacking, content) = match has(&PLAYER) {
        false => ("player", "who took each turn"),
        true => ("action", "the bids and challenges"),
    };
    let is_sheet = has(&PLAYER) || has(&ACTION) || table.rows().iter().any(is_turn);
    is_sheet.then(|| Error::on_line(line, LogError::NoColumn { lacking, content }))
}

/// A header's cells, in lower case and with spaces between their words.
fn headings(header: Row) -> Vec<String> {
    header.from(0).map(|title| title.to_lowercase().replace(['_', '.'], " ")).collect()
}

/// The column of the first of `names` that the headings have, in the singular or the plural.
fn find(headings: &[String], names: &[&str]) -> Option<usize> {
    names.iter().find_map(|name| headings.iter().position(|h| h.trim_end_matches('s') == *name))
}

/// The same, or else a column that a program has headed like `player_id` or `bid_count`.
fn find_loosely(headings: &[String], names: &[&str]) -> Option<usize> {
    let is_idle = |word: &&str| ["id", "index", "no", "number", "type", "bid"].contains(word);
    let telling = |heading: &String| joined(heading.split(' ').filter(|word| !is_idle(word)), " ");
    find(headings, names).or_else(|| find(&Vec::from_iter(headings.iter().map(telling)), names))
}

/// A cell without the marks that keep a spreadsheet from taking it for a number.
fn cell<'a>(row: &[&'a str], column: Option<usize>) -> &'a str {
    let text = column.and_then(|column| row.get(column)).copied().unwrap_or("");
    text.strip_prefix("=\"").unwrap_or(text).trim_matches(['"', ' '])
}

/// The same, for digits, which a spreadsheet may have given decimals.
fn digits<'a>(row: &[&'a str], column: Option<usize>) -> Option<&'a str> {
    let text = cell(row, column).trim_start_matches('\'');
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros));
    Some(whole.unwrap_or(text)).filter(|text| !BLANKS.contains(&&*text.to_lowercase()))
}

/// Checks that cells which will not be read have no turn in them.
fn refuse_turns<'a>(mut cells: impl Iterator<Item = &'a str>, line: usize) -> Result<()> {
    let is_turn = |text: &str| parse_one(text).is_ok() || notes::has_play(text);
    match cells.find(|cell| cell.split([',', ';', '\t']).any(is_turn)) {
        Some(text) => Err(Error::on_line(line, LogError::StrayTurn { text: shown(text) })),
        None => Ok(()),
    }
}

impl Columns {
    fn of(header: Row) -> Option<Self> {
        let headings = headings(header);
        let loose = |names: &[&str]| find_loosely(&headings, names);
        let find = |names: &[&str]| find(&headings, names);
        let apart = loose(&COUNT).zip(loose(&FACE)).map(|(count, face)| vec![count, face]);
        // Without a column of their own, challenges stand in that of the counts.
        let action = loose(&ACTION).or(apart.as_ref().map(|apart| apart[0]))?;
        let (player, mut bid) = (loose(&PLAYER)?, apart.unwrap_or(Vec::from_iter(find(&["bid"]))));
        bid.retain(|&column| column != action);
        let mut columns = Self {
            player,
            action,
            cup: find(&CUP),
            dice: find(&DICE),
            round: loose(&ROUND),
            bid,
            unread: Vec::new(),
            width: header.length,
        };
        let others = (0..header.width).filter(|&k| columns.all().all(|read| read != k));
        let others = others.map(|k| header.cell(k)).filter(|title| !title.is_empty());
        columns.unread = others.map(str::to_owned).collect();
        Some(columns)
    }

    fn all(&self) -> impl Iterator<Item = usize> {
        let single = [Some(self.player), Some(self.action), self.cup, self.dice, self.round];
        single.into_iter().flatten().chain(self.bid.iter().copied())
    }

    /// Whether the row starts with a name that has no title over it, as R and pandas print them.
    fn has_row_name(&self, row: &Row) -> bool {
        let is_action = |column| parse_one(row.cell(column)).is_ok();
        row.length == self.width + 1 && is_action(self.action + 1) && !is_action(self.action)
    }

    /// `header` is the header's line.
    fn read(&self, table: &Table, header: usize) -> Result<Reading> {
        let mut reading = Reading { unread: self.unread.clone(), ..Reading::default() };
        let rows = table.rows();
        let first = usize::from(rows.iter().any(|row| self.has_row_name(row)));
        // Logs that were pasted together repeat their header.
        for row in rows.into_iter().filter(|&row| Self::of(row).is_none()) {
            let (line, cells) = (row.line, Vec::from_iter(row.from(first)));
            // A spreadsheet's error values start with # too, but those rows have their action.
            let is_comment =
                row.cell(0).starts_with('#') && parse_one(cell(&cells, Some(self.action))).is_err();
            if is_comment {
                continue;
            }
            let entries = if line < header { Ok(Vec::new()) } else { self.row(&cells) };
            let entries = entries.map_err(|error| Error::on_line(line, error))?;
            if entries.iter().all(|entry| matches!(entry, Entry::Label(_))) {
                // The row is no part of the sheet, like a title or a total.
                refuse_turns(row.from(0), line)?;
                reading.skipped.push(line);
            } else {
                refuse_turns(row.from(first + self.width), line)?;
                if self.cup.is_none() && row.from(first + self.width).any(remark::is_plainly_cup) {
                    let error = LogError::NoColumn { lacking: "cup", content: "the cups" };
                    return Err(Error::on_line(line, error));
                }
                reading.lines.extend(entries.into_iter().map(|entry| (line, entry)));
            }
        }
        Ok(reading)
    }

    fn row(&self, row: &[&str]) -> Result<Vec<Entry>> {
        let (player, action) = (cell(row, Some(self.player)), cell(row, Some(self.action)));
        let (cup, dice) = (digits(row, self.cup), digits(row, self.dice));
        if player.is_empty() && action.is_empty() && cup.is_none() {
            return Ok(Vec::new());
        }
        let mut entries =
            Vec::from_iter(digits(row, self.round).map(|l| Entry::Label(l.to_owned())));
        if action.eq_ignore_ascii_case("palifico") {
            entries.push(Entry::Palifico);
            return Ok(entries);
        }
        let counted = remark::dice_after_name(player).filter(|(.., rest)| rest.is_empty());
        let name = name(counted.as_ref().map_or(player, |(_, who, _)| who))?;
        entries.extend(counted.map(|(dice, ..)| dice));
        if let Some(text) = dice {
            let dice = text.parse().ok().filter(|&dice| dice <= Game::MAX_DICE);
            let dice = dice.ok_or_else(|| LogError::Dice { text: shown(text) })?;
            entries.push(Entry::Dice { name: name.clone(), change: Change::Has(dice) });
        }
        let action = if BLANKS.contains(&&*action.to_lowercase()) { "" } else { action };
        let apart: Option<Vec<_>> = self.bid.iter().map(|&k| digits(row, Some(k))).collect();
        let said = match apart.filter(|parts| !parts.is_empty()) {
            Some(parts) if parse_one(action).is_err() => {
                Some(parse_one(&format!("{action} {}", parts.join(" ")))?)
            }
            _ if action.is_empty() => None,
            _ => Some(parse_one(action)?),
        };
        let wording = if said.is_some() { Wording::WithTurn } else { Wording::Shown };
        entries.extend(said.map(|said| Entry::Turn { name: name.clone(), said }));
        entries.extend(cup.map(|text| Entry::Cup { name, text: text.to_owned(), wording }));
        Ok(entries)
    }
}
