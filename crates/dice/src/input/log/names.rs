//! Players' names, and telling them from the words around them.

use std::collections::HashMap;

use base::words::shown;

use crate::error::{Error, LogError, Result};
use crate::input::bids::after_action;

/// No name in a note is longer, so the search for its end stops here.
const MAX_CHARS: usize = 60;

/// What names at one table often end in, as 王总 and 李总 do.
const TITLES: &str = "总總哥姐妹弟叔生师師板闆子号號家方队隊";

/// A player's name, with its spaces evened out.
pub(super) fn name(text: &str) -> Result<String> {
    let words = text.trim().trim_start_matches('\'').trim_end_matches(['.', ':']);
    let name = words.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.is_empty() || name.contains(char::is_control) {
        return Err(LogError::Name { text: shown(text) }.into());
    }
    Ok(name)
}

/// Each way to cut the text in two that leaves its Latin words whole. A name may be several words,
/// or run straight into a Chinese bid.
pub(super) fn cuts(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let latin = |c: char| c.is_ascii_alphanumeric();
    let all = text.char_indices().skip(1).take(MAX_CHARS).map(|(at, _)| text.split_at(at));
    let digit = |c: char| c.is_ascii_digit();
    // `2-3` and `2026-03-14` stay whole too.
    let is_dashed = move |left: &str, right: &str| {
        let (before, after) = (left.strip_suffix('-'), right.strip_prefix('-'));
        before.or(after).is_some()
            && before.unwrap_or(left).ends_with(digit)
            && after.unwrap_or(right).starts_with(digit)
    };
    all.filter(move |(left, right)| {
        !(left.ends_with(latin) && right.starts_with(latin) || is_dashed(left, right))
    })
}

/// The name in `Ann`, `Ann:`, `**Ann**`, `<Ann>` or `[Ann]`. Text with a turn in it is no name: two turns
/// with no comma between would otherwise pass for one player's.
pub(super) fn speaker(text: &str) -> Option<String> {
    let text = text.trim_end_matches([':', ',', ' ', '\t', '*']).trim_start_matches('*');
    let inside = |[open, close]: [char; 2]| Some(text.strip_prefix(open)?.trim_end_matches(close));
    let text = [['[', ']'], ['<', '>'], ['【', '】']]
        .into_iter()
        .find_map(inside)
        .filter(|name| !name.contains(']'))
        .unwrap_or(text);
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
    is_marked: bool,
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
        let first =
            || Use { name: name.to_owned(), first_line: line, ways: [false; 2], is_marked: false };
        let known = self.0.entry(name.to_lowercase()).or_insert_with(first);
        match way {
            Way::Bidding => known.ways[0] = true,
            Way::Challenging => known.ways[1] = true,
            Way::Marked => (known.ways, known.is_marked) = ([true; 2], true),
        }
    }

    /// Whether the text starts with one of the names.
    pub fn start(&self, text: &str) -> bool {
        cuts(&text.to_lowercase()).any(|(left, _)| self.0.contains_key(left))
    }

    /// Refuses a name that may have a stray word in it.
    pub fn check(&self) -> Result<()> {
        let found = self.beside_a_shorter().or_else(|| self.with_other_brackets());
        let found = found.or_else(|| self.with_a_shared_ending());
        let Some((long, short)) = found else {
            return Ok(());
        };
        let names = LogError::SimilarNames { long: shown(&long.name), short: shown(short) };
        Err(Error::on_line(long.first_line, names))
    }

    /// `Ann shouts` or `then Ann`, beside `Ann`. A stray word goes with one kind of turn, where a
    /// real name is used for both.
    fn beside_a_shorter(&self) -> Option<(&Use, &str)> {
        let doubtful = self.0.iter().filter(|(_, used)| used.ways != [true; 2]);
        let pairs = doubtful.filter_map(|(key, long)| {
            let mut parts = cuts(key).flat_map(|(left, right)| [left, right]);
            Some((long, &*parts.find_map(|part| self.0.get(part))?.name))
        });
        pairs.min_by_key(|(long, _)| (long.first_line, &long.name))
    }

    /// `Ann (5)` beside `Ann (4)`.
    fn with_other_brackets(&self) -> Option<(&Use, &str)> {
        let mut stems: HashMap<&str, Vec<&Use>> = HashMap::new();
        for used in self.0.values().filter(|used| !used.is_marked) {
            let stem = used.name.split_once(['(', '[']).map(|(stem, _)| stem.trim_end());
            stem.inspect(|stem| stems.entry(stem).or_default().push(used));
        }
        let alike = stems.into_iter().filter(|(_, uses)| uses.len() > 1);
        let pairs = alike.flat_map(|(stem, uses)| uses.into_iter().map(move |used| (used, stem)));
        pairs.min_by_key(|(long, _)| (long.first_line, &long.name))
    }

    /// `Ann offers` and `Bob offers`, or 甲讲 and 乙讲, where nobody else bids.
    fn with_a_shared_ending(&self) -> Option<(&Use, &str)> {
        let bidders: Vec<&Use> = self.0.values().filter(|used| used.ways[0]).collect();
        let first = bidders.iter().min_by_key(|used| (used.first_line, &used.name))?;
        let (short, ending) = cuts(&first.name).last()?;
        let is_word = short.ends_with(' ') && ending.starts_with(char::is_lowercase)
            || ending.starts_with(|c| ('一'..='鿿').contains(&c) && !TITLES.contains(c));
        let is_shared = bidders.iter().all(|used| !used.is_marked && used.name.ends_with(ending));
        (is_word && is_shared && bidders.len() > 1).then_some((first, short.trim_end()))
    }
}
