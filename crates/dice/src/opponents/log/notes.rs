//! A log as notes: `Ann 3x4, Bob 4x4 (34456), Ann liar`, then perhaps `Ann had 12336`.

use base::words::shown;

use super::{Entry, Error, Line, check_encoding, name};
use crate::input::parse_one;
use crate::opponents::record::same_name;

/// No name is longer, so the search for its end stops here.
const MAX_NAME_CHARS: usize = 60;
const SHOWED: [&str; 6] = [" had ", " held ", " showed ", " rolled ", " has ", " 有"];

pub(super) fn entries(text: &str) -> Result<Vec<Line>, Error> {
    let mut lines = Vec::new();
    let mut title = None;
    let written = (1..).zip(text.lines().map(|line| line.split('#').next().unwrap_or("").trim()));
    for (index, (number, line)) in written.filter(|(_, line)| !line.is_empty()).enumerate() {
        check_encoding(line).map_err(|error| error.on_line(number))?;
        let entries: Result<Vec<Vec<Entry>>, Error> =
            remarks(line).into_iter().map(remark).collect();
        match entries {
            Ok(entries) => lines.extend(entries.into_iter().flatten().map(|entry| (number, entry))),
            Err(error) if index == 0 => title = Some((line, error.on_line(number))),
            Err(error) => return Err(error.on_line(number)),
        }
    }
    // A note's first line is its title, unless it is plainly a player's turn gone wrong.
    let begins =
        |line: &str, name: &str| line.get(..name.len()).is_some_and(|s| same_name(s, name));
    let is_turn = |line: &str| {
        lines.is_empty()
            || lines
                .iter()
                .any(|(_, e)| matches!(e, Entry::Turn { name, .. } if begins(line, name)))
    };
    match title {
        Some((line, error)) if is_turn(line) => Err(error),
        _ => Ok(lines),
    }
}

/// Splits a line at its commas and semicolons, except those between the dice of a cup.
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
    let bare =
        remarks.into_iter().map(|remark| remark.trim_matches([' ', '\t', '-', '*', '•', '.']));
    bare.filter(|remark| !remark.is_empty()).collect()
}

fn remark(text: &str) -> Result<Vec<Entry>, Error> {
    let lower = text.to_ascii_lowercase();
    if lower == "palifico" {
        return Ok(vec![Entry::Palifico]);
    }
    let numbered = |rest: &str| rest.trim_matches([' ', ':']).parse::<u64>().is_ok();
    let is_date = text.chars().all(|c| c.is_ascii_digit() || "-/.".contains(c)) && text.len() >= 8;
    if lower.strip_prefix("round").is_some_and(numbered) || is_date {
        return Ok(vec![Entry::Label(lower)]);
    }
    let Some((at, verb)) = SHOWED.iter().find_map(|verb| Some((lower.find(verb)?, verb))) else {
        return turn(text);
    };
    let (name, rest) = (speaker(&text[..at])?, lower[at + verb.len()..].trim());
    Ok(vec![match rest.strip_suffix("dice").or(rest.strip_suffix("die")) {
        Some(dice) => {
            let dice = dice.trim().parse().map_err(|_| Error::LogDice { text: shown(dice) })?;
            Entry::Dice { name, dice }
        }
        None => Entry::Cup { name, text: rest.to_owned() },
    }])
}

/// `Ann 3x4`, perhaps with her cup in brackets.
fn turn(text: &str) -> Result<Vec<Entry>, Error> {
    let (turn, cup) = match text.split_once(['(', '[']) {
        Some((turn, cup)) => (turn, Some(cup.trim_end_matches([')', ']']))),
        None => (text, None),
    };
    // A name may be several words, or run straight into a Chinese bid: it ends where an action can
    // begin.
    let within_word = |at: usize| {
        let latin = |c: char| c.is_ascii_alphanumeric();
        turn[..at].ends_with(latin) && turn[at..].starts_with(latin)
    };
    let ends = turn.char_indices().skip(1).take(MAX_NAME_CHARS).map(|(at, _)| at);
    let mut splits = ends.filter(|&at| !within_word(at)).map(|at| turn.split_at(at));
    let found = splits.find_map(|(who, rest)| Some((who, parse_one(rest).ok()?)));
    let (who, said) = found.ok_or_else(|| Error::LogRemark { text: shown(text) })?;
    let name = speaker(who)?;
    let cup = cup.map(|text| Entry::Cup { name: name.clone(), text: text.to_owned() });
    Ok([Entry::Turn { name, said }].into_iter().chain(cup).collect())
}

/// The name in `Ann:`, `Ann bids` or `Ann`.
fn speaker(text: &str) -> Result<String, Error> {
    let text = text.trim_end_matches([':', ',', ' ', '\t']);
    let verbs = [" bids", " bid", " says", " said", " calls", "叫"];
    let text = verbs.iter().find_map(|verb| text.strip_suffix(verb)).unwrap_or(text);
    // Two turns with no comma between would otherwise pass for one player with a long name.
    if text.split_whitespace().skip(1).any(|word| parse_one(word).is_ok()) {
        return Err(Error::LogRemark { text: shown(text) });
    }
    name(text)
}
