//! A log as notes: `Ann 3x4, Bob 4x4 (34456), Ann liar`, then perhaps `Ann had 12336`.

use super::entry::{Entry, Reading};
use super::names::{Uses, Way};
use super::remark;
use crate::error::{Error, Result};
use crate::input::{Said, parse_one};

/// What may stand around a remark in a list.
const MARKS: [char; 7] = [' ', '\t', '-', '*', '•', '.', '>'];

pub(super) fn entries(text: &str) -> Result<Reading> {
    let mut notes = Notes::default();
    let mut title = None;
    let first = text.lines().position(|line| !is_rule(without_comment(line)));
    for (number, whole) in (1..).zip(text.lines()) {
        let line = without_comment(whole);
        if is_rule(line) {
            let lines = &mut notes.reading.lines;
            lines.extend((is_rule(whole) && !lines.is_empty()).then_some((number, Entry::Gap)));
            continue;
        }
        match notes.read(number, line) {
            Ok(()) => {}
            Err(error) if first == Some(number - 1) && !has_play(line) => {
                title = Some((number, line, error))
            }
            Err(error) => return Err(Error::on_line(number, error)),
        }
    }
    // A note's first line is its title, unless it may be a turn gone wrong.
    if let Some((number, line, error)) = title {
        if notes.reading.lines.is_empty() || notes.uses.start(line.trim_matches(MARKS)) {
            return Err(Error::on_line(number, error));
        }
        notes.reading.skipped.push(number);
    }
    notes.uses.check()?;
    Ok(notes.reading)
}

#[derive(Default)]
struct Notes {
    reading: Reading,
    uses: Uses,
}

impl Notes {
    fn read(&mut self, number: usize, line: &str) -> Result<()> {
        let lines = &mut self.reading.lines;
        for text in remarks(without_numbering(line)) {
            let (heading, text) = after_heading(text);
            lines.extend(heading.map(|label| (number, label)));
            if text.is_empty() {
                continue;
            }
            for entry in remark::entries(text, !lines.is_empty())? {
                let way = match entry {
                    _ if text.starts_with('[') => Way::Marked,
                    Entry::Turn { said: Said::Bid { .. }, .. } => Way::Bidding,
                    Entry::Turn { said: Said::Call(_), .. } => Way::Challenging,
                    _ => Way::Marked,
                };
                if let Some(name) = entry.player() {
                    self.uses.add(name, number, way);
                }
                lines.push((number, entry));
            }
        }
        Ok(())
    }
}

/// Whether this is blank, or no more than a line drawn across the page.
fn is_rule(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || "-=_*~`:|+".contains(c))
}

/// The line without its number in a list, or its time in a chat.
fn without_numbering(line: &str) -> &str {
    let is_time = |text: &str| {
        text.contains(':') && text.chars().all(|c| c.is_ascii_digit() || ":/-., APM".contains(c))
    };
    if let Some((time, rest)) = line.strip_prefix('[').and_then(|line| line.split_once(']'))
        && is_time(time)
    {
        return rest;
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let item = line.trim_start().trim_start_matches(is_digit).strip_prefix(['.', ')', '、']);
    item.filter(|item| !item.starts_with(is_digit)).unwrap_or(line)
}

/// The round's heading that a remark may start with, and the rest.
fn after_heading(text: &str) -> (Option<Entry>, &str) {
    let text = text.trim_matches(MARKS);
    let text = ["[ ] ", "[x] "].iter().find_map(|tick| text.strip_prefix(tick)).unwrap_or(text);
    let (heading, rest) = remark::heading(text).unzip();
    (heading, rest.unwrap_or(text).trim_matches(MARKS))
}

/// The line up to its comment. The `#` of `Round #2` or of a player called `#1` starts none.
fn without_comment(line: &str) -> &str {
    let is_number = |at: usize| {
        line[at + 1..].starts_with(|c: char| c.is_ascii_digit())
            && (remark::heading(line).is_some() || has_play(&line[at..]))
    };
    // Only the first is put to that test, so that a line of them takes no longer than any other.
    let mut marks = line.match_indices('#').map(|(at, _)| at).peekable();
    let has_numbers = marks.peek().is_some_and(|&at| is_number(at));
    let comment =
        marks.find(|at| !(has_numbers && line[at + 1..].starts_with(|c: char| c.is_ascii_digit())));
    &line[..comment.unwrap_or(line.len())]
}

/// Whether there is a turn in the line, or the remains of one, such as `4y4` or `for fives`.
pub(super) fn has_play(line: &str) -> bool {
    let letters: Vec<char> = line.chars().collect();
    let is_bid = |three: &[char], numerals: &str| {
        let is_number = |c: char| c.is_ascii_digit() || numerals.contains(c);
        let is_times = three[1].is_alphabetic() && !"年月日点點时時十".contains(three[1]);
        is_number(three[0]) && (is_times || "×*".contains(three[1])) && is_number(three[2])
    };
    // Chinese numerals are found in many words, so they count only where a bid would stand.
    let ends_with_bid =
        letters.last_chunk::<3>().is_some_and(|end| is_bid(end, "一二两三四五六七八九十"));
    let last = line.split_whitespace().next_back().unwrap_or("");
    let ends_with_face = last.ends_with('s') && parse_one(&format!("1 {last}")).is_ok();
    ends_with_bid
        || ends_with_face
        || letters.windows(3).any(|three| is_bid(three, ""))
        || remarks(line).into_iter().any(|text| remark::turn(text).is_some())
}

/// Splits a line at its commas and semicolons, except those before a number: between the dice of a
/// cup, or inside a bid.
fn remarks(line: &str) -> Vec<&str> {
    let mut remarks = Vec::new();
    let mut start = 0;
    for (at, mark) in line.match_indices([',', ';', '、', '。']) {
        let after = at + mark.len();
        if !line[after..].trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            remarks.push(&line[start..at]);
            start = after;
        }
    }
    remarks.push(&line[start..]);
    remarks
}
