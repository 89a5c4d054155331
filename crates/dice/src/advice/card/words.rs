//! A card in words: a few sentences, and a small table.

use std::fmt::{self, Display};

use base::words::joined;
use serde::Serialize;

use super::moves::{CardMove, NEEDS, Row, Sixths};
use super::turn::Frame;
use crate::rules::{Game, Straight};

/// All that a card says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CardText {
    /// How to open, and how to read the table.
    pub sentences: Vec<String>,
    /// The table: the rows for my first raise, and then those for my later ones.
    pub rows: Vec<CardRow>,
    /// The sentences, and then each row as a line of its own.
    pub lines: Vec<String>,
}

/// What to do about the bids that have one need.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CardRow {
    /// Whether the row is for when I have raised before in this round.
    pub later: bool,
    /// What the last bid needs.
    pub need: usize,
    /// Whether the row is for lower needs too.
    pub or_less: bool,
    /// What to do if my best raise is good.
    pub good: CardCell,
    /// What to do if it is poor.
    pub poor: CardCell,
}

/// Some moves, each with its chance in sixths. It prints as `challenge 1, theirs 2, else best`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardCell(pub Vec<(CardMove, u8)>);

impl Display for CardCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(((last, _), others)) = self.0.split_last() else { return Ok(()) };
        others.iter().try_for_each(|(made, sixths)| write!(f, "{made} {sixths}, "))?;
        write!(f, "{}{last}", if others.is_empty() { "" } else { "else " })
    }
}

impl Serialize for CardCell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

impl CardRow {
    /// Its need in words: `1 or less`, or `2`.
    pub fn needs(&self) -> String {
        format!("{}{}", self.need, if self.or_less { " or less" } else { "" })
    }

    /// Its cells, each with the kind of best raise that it is for. Equal cells are given once.
    pub fn cells(&self) -> Vec<(&'static str, &CardCell)> {
        match self.good == self.poor {
            true => vec![("either", &self.good)],
            false => vec![("good", &self.good), ("poor", &self.poor)],
        }
    }

    /// `first raise` or `later raise`.
    pub fn stage(&self) -> &'static str {
        if self.later { "later raise" } else { "first raise" }
    }

    fn line(&self) -> String {
        let Self { later, good, poor, .. } = self;
        let (when, needs) = (if *later { "a later" } else { "my first" }, self.needs());
        let start = format!("At {when} raise, against a bid that needs {needs}");
        match good == poor {
            true => format!("{start}: {good}."),
            false => format!("{start}: with a good raise, {good}; with a poor one, {poor}."),
        }
    }
}

impl CardText {
    pub(super) fn new(game: &Game, frame: Frame, sixths: &Sixths) -> Self {
        let cell = |row| CardCell(sixths.of(row).collect());
        let mut rows = Vec::new();
        for later in [false, true] {
            rows.extend((0..NEEDS).map(|excess| {
                let [good, poor] = [false, true]
                    .map(|is_poor| cell(Row::Reply { is_later: later, excess, is_poor }));
                CardRow { later, need: frame.least + excess, or_less: excess == 0, good, poor }
            }));
            // A need that has no row is challenged, so a last row that says no more is left out.
            while rows.pop_if(|row| matches!(row.cells()[..], [(_, cell)] if cell.0 == [(CardMove::Challenge, 6)])).is_some() {}
        }
        let mut sentences = vec![
            opening(game, frame, &cell(Row::Opening)),
            need(game, frame),
            best(game, frame),
            "Look up the last bid's need in the table. If it has no row, or I cannot raise, challenge. The \
             numbers after the moves are chances in sixths, to draw with a spare die."
                .into(),
            moves(game),
        ];
        sentences.extend(
            game.has_calls().then(|| "Make no call, and open the cups when doubled.".into()),
        );
        let lines = sentences.iter().cloned().chain(rows.iter().map(CardRow::line)).collect();
        Self { sentences, rows, lines }
    }
}

fn opening(game: &Game, frame: Frame, cell: &CardCell) -> String {
    let lower = if game.lets_counts_fall() {
        "any lower bid whose count is no higher"
    } else {
        "any lower bid"
    };
    let plain = match game.rules().has_zhai() {
        true if game.can_end_wilds_for_good() => "In zhai, or once nothing is wild",
        true => "In zhai",
        false => "Once nothing is wild",
    };
    let [pass, plain_pass] = [false, true].map(|is_plain| frame.pass(game, is_plain));
    let start = match pass {
        Some(pass) => format!("With any hand, open with {pass}, and answer {lower} with it."),
        None => format!("The opening counts as my first raise. Its moves are: {cell}."),
    };
    let later = match (pass, plain_pass) {
        (None, None) => return start,
        (None, Some(other)) => format!(" {plain}, answer {lower} with {other}."),
        (Some(_), Some(other)) => format!(" {plain}, use {other} instead."),
        (Some(_), None) if game.can_end_wilds() => format!(" {plain}, go by the table instead."),
        (Some(_), None) => String::new(),
    };
    format!("{start}{later} Such a bid does not count as my first raise.")
}

fn need(game: &Game, frame: Frame) -> String {
    let rules = game.rules();
    let counted = [
        (game.wild_face().is_some(), "wilds"),
        (rules.baozi, "baozi"),
        (rules.straight == Straight::Nothing, "the rule on straights"),
    ];
    let counted = joined(counted.iter().filter(|rule| rule.0).map(|rule| rule.1), " and ");
    let counted = if counted.is_empty() { counted } else { format!(", with {counted}") };
    let shift = match frame.shift {
        0 => String::new(),
        shift => format!(" Add {shift} if wilds do not help it."),
    };
    format!("A bid's need is its count, less what my cup counts for it{counted}.{shift}")
}

fn best(game: &Game, frame: Frame) -> String {
    let then = if game.rules().has_zhai() { ", and then zhai" } else { "" };
    format!(
        "My best raise is the legal bid that needs least; in a tie, take the face with most pips{then}. It \
         is good if it needs at most {}, and otherwise poor.",
        frame.least
    )
}

fn moves(game: &Game) -> String {
    let not_wild = match game.wild_face() {
        None => "",
        Some(1) => ", ones aside",
        Some(_) => ", the wild face aside",
    };
    let marks = if game.rules().has_zhai() { " Both are in zhai if the last bid is." } else { "" };
    format!(
        "Two moves ignore my dice, and so are my bluffs. \"Theirs\" is one more of the last bid's face. \"Any\" \
         is a random face among those that allow the lowest count{not_wild}.{marks} If one is impossible, make my best raise."
    )
}
