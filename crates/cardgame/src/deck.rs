//! Who holds how many cards.

use serde::Serialize;

use crate::Error;
use crate::limits::{MAX_CARDS, MAX_LINEAR_CARDS};

/// A state of the game: the mover's unrevealed cards, the opponent's, and those face down.
///
/// The default is the 11-card game, 5 + 5 + 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Deck {
    pub(crate) n: usize,
    pub(crate) m: usize,
    pub(crate) hidden: usize,
}

impl Default for Deck {
    fn default() -> Self {
        Self { n: 5, m: 5, hidden: 1 }
    }
}

impl Deck {
    /// The mover holds `n` cards, the opponent `m`, and one lies face down.
    pub fn new(n: usize, m: usize) -> Result<Self, Error> {
        Ok(Self { n: within_limit(n)?, m: within_limit(m)?, hidden: 1 })
    }

    /// The same hands with `hidden` cards face down, where guessing any one of them wins.
    pub fn with_hidden(self, hidden: usize) -> Result<Self, Error> {
        if hidden == 0 {
            return Err(Error::NothingHidden);
        }
        if hidden > MAX_LINEAR_CARDS {
            let (work, needed, limit) =
                ("this deck".into(), hidden as u64, MAX_LINEAR_CARDS as u64);
            return Err(Error::TooLarge {
                work,
                needed,
                limit,
                unit: "hidden cards",
                advice: "hide fewer",
            });
        }
        Ok(Self { hidden, ..self })
    }

    /// A deck of so many `cards`, with `hidden` of them face down and the rest dealt evenly.
    pub fn dealt(cards: usize, hidden: usize) -> Result<Self, Error> {
        let in_hands = cards.checked_sub(hidden).filter(|rest| rest.is_multiple_of(2));
        let each = in_hands.ok_or(Error::UnevenDeal { cards, hidden })? / 2;
        Self::new(each, each)?.with_hidden(hidden)
    }

    /// Reads a number of cards as people type it: `5`, `5.0`, `10,000`, `10_000`, `1e7` or `10^7`.
    pub fn parse_count(text: &str) -> Result<usize, Error> {
        let typed = text.trim();
        let not_a_count = || Error::NotACount(typed.to_owned());
        let plain = without_grouping(typed).ok_or_else(not_a_count)?;
        let plain = plain.strip_prefix("10^").map_or(plain.clone(), |power| format!("1e{power}"));
        // A digit must be there, or "inf" and "nan" would pass for numbers.
        let number = plain.parse::<f64>().ok().filter(|_| plain.contains(char::is_numeric));
        let number =
            number.filter(|&count| count >= 0.0 && (count.fract() == 0.0 || count.is_infinite()));
        // A float cannot hold every large count, but it prints a short one such as 1.23e17 as it was typed.
        let digits =
            plain.split_once('.').filter(|(_, rest)| rest.bytes().all(|digit| digit == b'0'));
        let whole = digits.map_or(&*plain, |(digits, _)| digits).parse().ok();
        let count = whole.or(number.ok_or_else(not_a_count)?.abs().to_string().parse().ok());
        count
            .filter(|&count| count <= MAX_CARDS)
            .ok_or_else(|| Error::TooManyCards(typed.to_owned()))
    }

    /// Reads several such numbers, with commas or spaces between them and so none inside.
    pub fn parse_counts(text: &str) -> Result<Vec<usize>, Error> {
        let parts = text.split([',', ' ']).filter(|part| !part.is_empty());
        let parse = |part: &str| match part.as_bytes() {
            [b'0', b'0'..=b'9', b'0'..=b'9'] => Err(Error::SplitCount(text.trim().to_owned())),
            _ => Self::parse_count(part),
        };
        parts.map(parse).collect()
    }

    /// The mover's unrevealed cards.
    pub fn n(self) -> usize {
        self.n
    }

    /// The opponent's unrevealed cards.
    pub fn m(self) -> usize {
        self.m
    }

    /// The cards that lie face down.
    pub fn hidden(self) -> usize {
        self.hidden
    }

    /// The states from (0, 0) up to this one.
    pub(crate) fn table_entries(self) -> u64 {
        (self.n as u64 + 1).saturating_mul(self.m as u64 + 1)
    }

    /// Those of them in which no hand is empty.
    pub(crate) fn open_states(self) -> u64 {
        (self.n as u64).saturating_mul(self.m as u64)
    }

    /// How many more cards the mover has than the opponent.
    pub(crate) fn lead(self) -> isize {
        self.n as isize - self.m as isize
    }

    /// The cards in both hands.
    pub(crate) fn total(self) -> usize {
        self.n + self.m
    }

    /// The least deck whose table holds all these states.
    pub(crate) fn around(states: &[Self]) -> Option<Self> {
        states.iter().copied().reduce(|all, state| all.at(all.n.max(state.n), all.m.max(state.m)))
    }

    /// Another state of the same game.
    pub(crate) fn at(self, n: usize, m: usize) -> Self {
        Self { n, m, ..self }
    }

    /// The state in which so many cards have gone from the opponent to the mover.
    pub(crate) fn shifted(self, cards: isize) -> Self {
        self.at(self.n.wrapping_add_signed(cards), self.m.wrapping_add_signed(-cards))
    }

    /// Whether a hand is empty: then one player knows the hidden cards, and the mover must guess.
    pub(crate) fn is_final(self) -> bool {
        self.n == 0 || self.m == 0
    }

    /// The opponent's state once they have shown a card. Its value is called A.
    pub(crate) fn after_show(self) -> Self {
        self.at(self.m - 1, self.n)
    }

    /// The opponent's state once they have doubted a bluff. Its value is called B.
    pub(crate) fn after_doubt(self) -> Self {
        self.at(self.m, self.n - 1)
    }
}

fn within_limit(count: usize) -> Result<usize, Error> {
    if count > MAX_CARDS { Err(Error::TooManyCards(count.to_string())) } else { Ok(count) }
}

/// Drops separators of thousands. `2,5` has none: it is a decimal comma, or two numbers.
fn without_grouping(typed: &str) -> Option<String> {
    let mut groups = typed.split([',', '_']);
    let first = groups.next()?.to_owned();
    groups.try_fold(first, |digits, group| {
        (!digits.is_empty() && group.len() == 3).then(|| digits + group)
    })
}
