//! Players' names, and telling them from the words around them.

use std::collections::HashMap;

use base::words::shown;

use super::Error;
use crate::input::after_action;

/// No name in a note is longer, so the search for its end stops here.
const MAX_CHARS: usize = 60;

/// A player's name, with its spaces evened out.
pub(super) fn name(text: &str) -> Result<String, Error> {
    let words = text.trim().trim_start_matches('\'').trim_end_matches(['.', ':']);
    let name = words.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.is_empty() || name.contains(char::is_control) {
        return Err(Error::LogName { text: shown(text) });
    }
    Ok(name)
}

/// Each way to cut the text in two that leaves its Latin words whole. A name may be several words,
/// or run straight into a Chinese bid.
pub(super) fn cuts(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let latin = |c: char| c.is_ascii_alphanumeric();
    let all = text.char_indices().skip(1).take(MAX_CHARS).map(|(at, _)| text.split_at(at));
    all.filter(move |(left, right)| !(left.ends_with(latin) && right.starts_with(latin)))
}

/// The name in `Ann`, `Ann:`, `**Ann**` or `[Ann]`. Text with a turn in it is no name: two turns
/// with no comma between would otherwise pass for one player's.
pub(super) fn speaker(text: &str) -> Option<String> {
    let text = text.trim_end_matches([':', ',', ' ', '\t', '*']).trim_start_matches('*');
    let text = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    let has_turn = cuts(&text.to_lowercase()).any(|(before, rest)| {
        // 张三四 and 李开 are names.
        after_action(rest).is_some_and(|after| {
            let action = &rest[..rest.len() - after.len()];
            before.ends_with(' ')
                || after.starts_with(' ')
                || action.contains(|c: char| c.is_ascii_digit() || "个個".contains(c))
        })
    });
    name(text).ok().filter(|name| !has_turn && !name.contains(':'))
}

/// How each name in a note has been used, to find a word that was taken for part of one.
#[derive(Default)]
pub(super) struct Uses(HashMap<String, Use>);

struct Use {
    name: String,
    first_line: usize,
    ways: [bool; 2],
}

/// A way to use a name.
pub(super) enum Way {
    Bidding,
    Challenging,
    /// In brackets or with a cup, where it is plain where the name ends.
    Marked,
}

impl Uses {
    pub fn add(&mut self, name: &str, line: usize, way: Way) {
        let first = || Use { name: name.to_owned(), first_line: line, ways: [false; 2] };
        let known = self.0.entry(name.to_lowercase()).or_insert_with(first);
        match way {
            Way::Bidding => known.ways[0] = true,
            Way::Challenging => known.ways[1] = true,
            Way::Marked => known.ways = [true; 2],
        }
    }

    /// Whether the text starts with one of the names.
    pub fn start(&self, text: &str) -> bool {
        cuts(&text.to_lowercase()).any(|(left, _)| self.0.contains_key(left))
    }

    /// Refuses `Ann shouts` or `then Ann` beside `Ann`. A stray word goes with one kind of turn,
    /// where a real name is used for both.
    pub fn check(&self) -> Result<(), Error> {
        let doubtful = self.0.iter().filter(|(_, used)| used.ways != [true; 2]);
        let pairs = doubtful.filter_map(|(key, long)| {
            let mut parts = cuts(key).flat_map(|(left, right)| [left, right]);
            Some((long, parts.find_map(|part| self.0.get(part))?))
        });
        pairs.min_by_key(|(long, _)| (long.first_line, &long.name)).map_or(
            Ok(()),
            |(long, short)| {
                let names =
                    Error::LogSimilarNames { long: shown(&long.name), short: shown(&short.name) };
                Err(names.on_line(long.first_line))
            },
        )
    }
}
