//! A log as a spreadsheet: a row for each turn, under a header.

use std::borrow::Cow;

use base::words::{joined, shown};

use super::entry::{Change, Entry, Reading, check_encoding, is_rule};
use super::names::name;
use super::notes;
use crate::error::{Error, LogError, Result};
use crate::input::parse_one;
use crate::rules::Game;

/// A title and remarks may take this many lines above the header.
const HEADER_WITHIN: usize = 30;
const DELIMITERS: [u8; 5] = *b",;\t| ";

const PLAYER: [&str; 8] =
    ["player", "name", "who", "player name", "bidder", "玩家", "姓名", "名字"];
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
    /// A bid's count and its face, where they stand apart from the action.
    bid: Option<[usize; 2]>,
    unread: Vec<String>,
    /// How many cells have a title.
    width: usize,
}

/// The entries of a spreadsheet, or `None` if the text has no header.
pub(super) fn entries(text: &str) -> Option<Result<Reading>> {
    let mut start = 0;
    for line in text.split_inclusive('\n').take(HEADER_WITHIN) {
        let (above, sheet) = text.split_at(start);
        for delimiter in DELIMITERS {
            let spaced = delimiter == b' ';
            let header = rows(&evened(line, spaced), delimiter).next();
            let Some(columns) = header.and_then(|(_, row)| Columns::of(&row)) else { continue };
            // `Player calls` is a turn in a note.
            let is_plain = line.trim_start().starts_with('"') || columns.all().count() > 2;
            if is_plain || !spaced {
                return Some(columns.read(above, &evened(sheet, spaced), delimiter));
            }
        }
        start += line.len();
    }
    None
}

/// The text with one space between its cells, if it is `spaced` out.
fn evened(text: &str, spaced: bool) -> Cow<'_, str> {
    let even = |line: &str| joined(line.split_whitespace(), " ");
    if spaced { joined(text.lines().map(even), "\n").into() } else { text.into() }
}

/// Each row, with the line that it starts on. Rows may differ in length, and text is valid
/// UTF-8, so the reader has no way to fail.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, csv::StringRecord)> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    reader.from_reader(text.as_bytes()).into_records().flatten().map(|row| {
        let (line, byte) = row.position().map_or((1, 0), |at| (at.line(), at.byte()));
        // A position is where the reader stood, before any empty lines.
        let skipped = text.as_bytes()[byte as usize..].iter().take_while(|&&byte| byte == b'\n');
        (line as usize + skipped.count(), row)
    })
}

/// A cell without Markdown's emphasis, or the marks that keep a spreadsheet from taking it for a
/// number.
fn cell(row: &csv::StringRecord, column: Option<usize>) -> &str {
    let text = column.and_then(|column| row.get(column)).unwrap_or("");
    let plain = ["**", "`"].iter().find_map(|mark| text.strip_prefix(mark)?.strip_suffix(mark));
    plain.or_else(|| text.strip_prefix("=\"")).unwrap_or(text).trim_matches(['"', ' '])
}

/// The same, for digits, which a spreadsheet may have given decimals.
fn digits(row: &csv::StringRecord, column: Option<usize>) -> Option<&str> {
    let text = cell(row, column).trim_start_matches('\'');
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros));
    Some(whole.unwrap_or(text)).filter(|text| !BLANKS.contains(&&*text.to_lowercase()))
}

/// Whether the row is a rule, or what R and pandas print about a table's types and size.
fn is_furniture(row: &csv::StringRecord) -> bool {
    row.iter().all(is_rule)
        || row.iter().all(|cell| cell.starts_with('<') && cell.ends_with('>') && cell != "<NA>")
        || cell(row, Some(0)).starts_with('[') && row.as_slice().ends_with("columns]")
}

/// Passes over a row that is no part of the sheet, such as a title or a total.
fn skip(row: &csv::StringRecord, line: usize, reading: &mut Reading) -> Result<()> {
    refuse_turns(row.iter(), line)?;
    reading.skipped.extend((!row.iter().all(is_rule)).then_some(line));
    Ok(())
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
    fn of(header: &csv::StringRecord) -> Option<Self> {
        let titles: Vec<String> = (0..header.len())
            .map(|column| cell(header, Some(column)).to_lowercase().replace('_', " "))
            .collect();
        let find = |names: &[&str]| {
            names
                .iter()
                .find_map(|name| titles.iter().position(|t| t.trim_end_matches('s') == *name))
        };
        let mut columns = Self {
            player: find(&PLAYER)?,
            action: find(&ACTION)?,
            cup: find(&CUP),
            dice: find(&DICE),
            round: find(&ROUND),
            bid: find(&COUNT).zip(find(&FACE)).map(Into::into),
            unread: Vec::new(),
            width: header.len(),
        };
        let others = (0..header.len()).filter(|&k| columns.all().all(|read| read != k));
        let others = others.map(|k| cell(header, Some(k))).filter(|title| !title.is_empty());
        columns.unread = others.map(str::to_owned).collect();
        Some(columns)
    }

    fn all(&self) -> impl Iterator<Item = usize> {
        [Some(self.player), Some(self.action), self.cup, self.dice, self.round]
            .into_iter()
            .flatten()
            .chain(self.bid.into_iter().flatten())
    }

    /// Whether the row starts with a name that has no title over it, as R and pandas print them.
    fn has_row_name(&self, row: &csv::StringRecord) -> bool {
        let is_action = |column| parse_one(cell(row, Some(column))).is_ok();
        row.len() == self.width + 1 && is_action(self.action + 1) && !is_action(self.action)
    }

    fn read(&self, above: &str, text: &str, delimiter: u8) -> Result<Reading> {
        let mut reading = Reading { unread: self.unread.clone(), ..Reading::default() };
        for (line, row) in rows(above, delimiter) {
            if !cell(&row, Some(0)).starts_with('#') && !cell(&row, Some(0)).starts_with("sep=") {
                skip(&row, line, &mut reading)?;
            }
        }
        let lines_above = above.lines().count();
        let has_row_names = rows(text, delimiter).any(|(_, row)| self.has_row_name(&row));
        // Logs that were pasted together repeat their header.
        for (line, row) in rows(text, delimiter).filter(|(_, row)| Self::of(row).is_none()) {
            let line = lines_above + line;
            let cells = row.iter().skip(has_row_names.into()).collect();
            // A spreadsheet's error values start with # too, but those rows have their action.
            let is_comment = cell(&row, Some(0)).starts_with('#')
                && parse_one(cell(&cells, Some(self.action))).is_err();
            if is_comment || is_furniture(&row) {
                continue;
            }
            let entries = self.row(&cells).map_err(|error| Error::on_line(line, error))?;
            if entries.iter().all(|entry| matches!(entry, Entry::Label(_))) {
                skip(&row, line, &mut reading)?;
            } else {
                refuse_turns(cells.iter().skip(self.width), line)?;
                reading.lines.extend(entries.into_iter().map(|entry| (line, entry)));
            }
        }
        Ok(reading)
    }

    fn row(&self, row: &csv::StringRecord) -> Result<Vec<Entry>> {
        let (player, action) = (cell(row, Some(self.player)), cell(row, Some(self.action)));
        let (cup, dice) = (digits(row, self.cup), digits(row, self.dice));
        if player.is_empty() && action.is_empty() && cup.is_none() {
            return Ok(Vec::new());
        }
        [player, action, cup.unwrap_or("")].into_iter().try_for_each(check_encoding)?;
        let mut entries =
            Vec::from_iter(digits(row, self.round).map(|l| Entry::Label(l.to_owned())));
        if action.eq_ignore_ascii_case("palifico") {
            entries.push(Entry::Palifico);
            return Ok(entries);
        }
        let name = name(player)?;
        if let Some(text) = dice {
            let dice = text.parse().ok().filter(|&dice| dice <= Game::MAX_DICE);
            let dice = dice.ok_or_else(|| LogError::Dice { text: shown(text) })?;
            entries.push(Entry::Dice { name: name.clone(), change: Change::Has(dice) });
        }
        let action = if BLANKS.contains(&&*action.to_lowercase()) { "" } else { action };
        let apart = self
            .bid
            .and_then(|[count, face]| digits(row, Some(count)).zip(digits(row, Some(face))));
        let said = match apart {
            Some((count, face)) if parse_one(action).is_err() => {
                Some(parse_one(&format!("{action} {count} {face}"))?)
            }
            _ if action.is_empty() => None,
            _ => Some(parse_one(action)?),
        };
        entries.extend(said.map(|said| Entry::Turn { name: name.clone(), said }));
        entries.extend(cup.map(|text| Entry::Cup { name, text: text.to_owned() }));
        Ok(entries)
    }
}
