//! A log as a spreadsheet: a row for each turn, under a header.

use base::words::shown;

use super::{Entry, Error, Line, check_encoding, name};
use crate::input::parse_one;

/// A title and remarks may take this many lines above the header.
const HEADER_WITHIN: usize = 30;
const DELIMITERS: [u8; 4] = *b",;\t|";

const PLAYER: [&str; 6] = ["player", "name", "who", "玩家", "姓名", "名字"];
const ACTION: [&str; 8] = ["action", "bid", "move", "call", "said", "叫", "动作", "動作"];
const CUP: [&str; 5] = ["cup", "hand", "roll", "骰子", "手牌"];
const DICE: [&str; 3] = ["dice", "骰数", "骰數"];
const ROUND: [&str; 4] = ["round", "局", "回合", "轮"];
/// What people put for a cup that they did not see.
const BLANKS: [&str; 8] = ["", "-", "?", "n/a", "na", "#n/a", "none", "null"];

/// Which cell of a row holds what. Other columns are the keeper's own business.
struct Columns {
    player: usize,
    action: usize,
    cup: Option<usize>,
    dice: Option<usize>,
    round: Option<usize>,
}

/// The entries of a spreadsheet, or `None` if the text has no header.
pub(super) fn entries(text: &str) -> Option<Result<Vec<Line>, Error>> {
    let mut start = 0;
    for (above, line) in text.split_inclusive('\n').take(HEADER_WITHIN).enumerate() {
        for delimiter in DELIMITERS {
            if let Some(columns) =
                rows(line, delimiter).next().and_then(|(_, row)| Columns::of(&row))
            {
                return Some(columns.read(&text[start..], delimiter, above));
            }
        }
        start += line.len();
    }
    None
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

/// A cell without the marks that keep a spreadsheet from taking it for a number.
fn cell(row: &csv::StringRecord, column: Option<usize>) -> &str {
    let text = column.and_then(|column| row.get(column)).unwrap_or("");
    text.strip_prefix("=\"").unwrap_or(text).trim_matches(['"', ' '])
}

/// The same, for digits, which a spreadsheet may have given decimals.
fn digits(row: &csv::StringRecord, column: Option<usize>) -> Option<&str> {
    let text = cell(row, column).trim_start_matches('\'');
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros));
    Some(whole.unwrap_or(text)).filter(|text| !BLANKS.contains(&&*text.to_lowercase()))
}

impl Columns {
    fn of(header: &csv::StringRecord) -> Option<Self> {
        let titles: Vec<String> =
            (0..header.len()).map(|column| cell(header, Some(column)).to_lowercase()).collect();
        let find = |names: &[&str]| {
            names
                .iter()
                .find_map(|name| titles.iter().position(|t| t.trim_end_matches('s') == *name))
        };
        Some(Self {
            player: find(&PLAYER)?,
            action: find(&ACTION)?,
            cup: find(&CUP),
            dice: find(&DICE),
            round: find(&ROUND),
        })
    }

    fn read(&self, text: &str, delimiter: u8, lines_above: usize) -> Result<Vec<Line>, Error> {
        let mut lines = Vec::new();
        for (line, row) in rows(text, delimiter) {
            // A spreadsheet's error values start with # too, but those rows have their action.
            let is_comment = cell(&row, Some(0)).starts_with('#')
                && parse_one(cell(&row, Some(self.action))).is_err();
            // Logs that were pasted together repeat their header.
            if Self::of(&row).is_none() && !is_comment {
                let line = lines_above + line;
                let entries = self.row(&row).map_err(|error| error.on_line(line))?;
                lines.extend(entries.into_iter().map(|entry| (line, entry)));
            }
        }
        Ok(lines)
    }

    fn row(&self, row: &csv::StringRecord) -> Result<Vec<Entry>, Error> {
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
            let dice = text.parse().map_err(|_| Error::LogDice { text: shown(text) })?;
            entries.push(Entry::Dice { name: name.clone(), dice });
        }
        if !BLANKS.contains(&&*action.to_lowercase()) {
            entries.push(Entry::Turn { name: name.clone(), said: parse_one(action)? });
        }
        entries.extend(cup.map(|text| Entry::Cup { name, text: text.to_owned() }));
        Ok(entries)
    }
}
