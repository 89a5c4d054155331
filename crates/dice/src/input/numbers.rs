//! Numbers in digits, English and Chinese. Each reader takes what it understands from the front
//! of lower-case text, and returns the rest.

#[rustfmt::skip]
const UNITS: [&str; 19] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
/// Other names for the first faces.
const NICKNAMES: [&[&str]; 3] = [&["ace", "paco"], &["deuce"], &["trey"]];

/// A bid's count: `12`, `twelve`, `twenty-one` or `十二`.
pub(crate) fn count(text: &str) -> Option<(usize, &str)> {
    digits(text).or_else(|| english_count(text)).or_else(|| chinese_count(text))
}

/// A bid's face: `4`, `4s`, `4's`, `four`, `fours`, `aces`, `四` or `⚃`.
pub(super) fn face(text: &str) -> Option<(usize, &str)> {
    let (face, rest) = digits(text).or_else(|| symbol(text)).or_else(|| english_face(text))?;
    let plural = ["'s", "s", "es"].iter().find_map(|ending| strip_word(rest, ending));
    Some((face, plural.unwrap_or(rest)))
}

/// The face that one character stands for, digits aside.
pub(super) fn face_symbol(symbol: char) -> Option<usize> {
    let glyph = "⚀⚁⚂⚃⚄⚅".chars().position(|glyph| glyph == symbol).map(|index| index + 1);
    glyph.or_else(|| chinese_digit(symbol))
}

/// The text after `word`, unless that would split a longer Latin word.
pub(super) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let latin = |c: char| c.is_ascii_alphabetic();
    text.strip_prefix(word).filter(|rest| !(word.ends_with(latin) && rest.starts_with(latin)))
}

fn digits(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

fn symbol(text: &str) -> Option<(usize, &str)> {
    let mut chars = text.chars();
    Some((face_symbol(chars.next()?)?, chars.as_str()))
}

fn one_of<'a>(text: &'a str, words: &[&str]) -> Option<(usize, &'a str)> {
    words.iter().enumerate().find_map(|(index, word)| Some((index, strip_word(text, word)?)))
}

fn english_count(text: &str) -> Option<(usize, &str)> {
    let Some((tens, rest)) = one_of(text, &TENS) else {
        return one_of(text, &UNITS).map(|(index, rest)| (index + 1, rest));
    };
    let tens = 10 * (tens + 2);
    let unit = one_of(rest.trim_start_matches([' ', '-']), &UNITS[..9]);
    Some(unit.map_or((tens, rest), |(index, rest)| (tens + index + 1, rest)))
}

fn english_face(text: &str) -> Option<(usize, &str)> {
    let (word, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let named = |name: &&str| word.strip_prefix(name).is_some_and(|s| matches!(s, "" | "s" | "es"));
    let nickname = || NICKNAMES.iter().position(|names| names.iter().any(named));
    let index = UNITS.iter().position(named).or_else(nickname)?;
    Some((index + 1, rest))
}

fn chinese_digit(digit: char) -> Option<usize> {
    let spellings = ["一幺么", "二两兩俩倆", "三仨", "四", "五", "六", "七", "八", "九"];
    spellings.iter().position(|spelling| spelling.contains(digit)).map(|index| index + 1)
}

/// 一 to 九十九.
fn chinese_count(text: &str) -> Option<(usize, &str)> {
    fn digit(text: &str) -> Option<(usize, &str)> {
        let mut chars = text.chars();
        Some((chinese_digit(chars.next()?)?, chars.as_str()))
    }
    let first = digit(text);
    let (tens, rest) = first.unwrap_or((1, text));
    let Some(rest) = rest.strip_prefix('十') else { return first };
    let (units, rest) = digit(rest).unwrap_or((0, rest));
    Some((10 * tens + units, rest))
}
