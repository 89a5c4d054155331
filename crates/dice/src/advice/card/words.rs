//! A card in words: a few sentences, and a small table.

use base::words::joined;
use serde::Serialize;

use super::moves::{CardCell, CardMove, Case, NEEDS, Sixths};
use super::terms::CardTerms;
use super::turn::Frame;
use crate::rules::Game;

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
                    .map(|is_poor| cell(Case::Reply { is_later: later, excess, is_poor }));
                CardRow { later, need: frame.first_need + excess, or_less: excess == 0, good, poor }
            }));
            // A need that has no row is challenged, so a last row that says no more is left out.
            while rows.pop_if(|row| matches!(row.cells()[..], [(_, cell)] if cell.0 == [(CardMove::Challenge, 6)])).is_some() {}
        }
        let terms = CardTerms::new(game, frame, sixths);
        let mut sentences = vec![
            opening(&terms),
            need(&terms),
            best(&terms),
            "Look up the last bid's need in the table, and roll a spare die for the move. If that need has no \
             row, or I cannot raise, challenge."
                .into(),
            moves(&terms),
        ];
        sentences.extend(calls(game));
        let lines = sentences.iter().cloned().chain(rows.iter().map(CardRow::line)).collect();
        Self { sentences, rows, lines }
    }
}

fn opening(terms: &CardTerms) -> String {
    let lower =
        if terms.counts_fall { "any lower bid whose count is no higher" } else { "any lower bid" };
    let plain = match terms.has_zhai {
        true if terms.wilds_can_end => "after a zhai bid or once nothing is wild",
        true => "after a zhai bid",
        false => "once nothing is wild",
    };
    let except = if terms.has_zhai || terms.wilds_can_end {
        format!(", except {plain}")
    } else {
        String::new()
    };
    let by_chance = format!("Open with the move: {}. That is my first raise.", terms.opening);
    match [terms.fixed_bid, terms.plain_fixed_bid] {
        [None, None] => by_chance,
        [None, Some(other)] => {
            format!(
                "{by_chance} Only {plain}, bid {other} over {lower}, which does not count as a raise."
            )
        }
        [Some(fixed), None] => format!(
            "With any hand, open with {fixed}, and bid it over {lower}{except}. That bid does not count as a raise."
        ),
        [Some(fixed), Some(other)] => format!(
            "With any hand, open with {fixed}, and bid it over {lower}{except}. There, bid {other} over {lower}. \
             Neither counts as a raise."
        ),
    }
}

/// What the wild face is called.
fn wild_face(terms: &CardTerms) -> Option<&'static str> {
    terms.wild_face.map(|face| if face == 1 { "ones" } else { "the wild face" })
}

/// Those of the `words` that apply, with `and` or `or` between.
fn listed<const N: usize>(words: [(bool, &str); N], link: &str) -> Option<String> {
    Some(joined(words.iter().filter(|word| word.0).map(|word| word.1), link))
        .filter(|list| !list.is_empty())
}

fn need(terms: &CardTerms) -> String {
    let counted = [
        (terms.wild_face.is_some(), "wilds"),
        (terms.has_baozi, "baozi"),
        (terms.has_void_straights, "the rule on straights"),
    ];
    let counted = listed(counted, " and ").map(|counted| format!(", with {counted}"));
    let on_wilds = format!("a bid on {}", wild_face(terms).unwrap_or_default());
    let shifted = [
        (terms.has_zhai, "a zhai bid"),
        (!terms.has_zhai && terms.has_bids_on_wilds, &*on_wilds),
        (terms.wilds_can_end, "every bid once nothing is wild"),
    ];
    let shifted = listed(shifted, ", and for ").filter(|_| terms.shift > 0);
    let shifted = shifted.map(|bids| format!(" Add {} for {bids}.", terms.shift));
    format!(
        "A bid's need is its count, less what my cup counts for it{}.{}",
        counted.unwrap_or_default(),
        shifted.unwrap_or_default()
    )
}

fn best(terms: &CardTerms) -> String {
    let then = if terms.has_zhai { ", and then zhai" } else { "" };
    format!(
        "My best raise is the legal bid that needs least; in a tie, take the face with most pips{then}. It \
         is good if it needs at most {}, and otherwise poor.",
        terms.good_need
    )
}

fn moves(terms: &CardTerms) -> String {
    let aside = wild_face(terms).map(|face| format!(", {face} aside")).unwrap_or_default();
    let marks =
        if terms.has_zhai { " Both are zhai if the last bid is, and only then." } else { "" };
    format!(
        "The move \"best\" makes that raise. Two moves ignore my dice, and so are my bluffs. \"Theirs\" is one more of \
         the last bid's face. For \"any\", roll for a face among those that allow the lowest count{aside}, and bid \
         that count.{marks} If a move is impossible, play \"best\"."
    )
}

fn calls(game: &Game) -> Option<String> {
    let rules = game.rules();
    let out_of_turn = rules.out_of_turn && game.players() > 2;
    let calls = [
        (game.has_calza(), "call calza"),
        (rules.pi, "double"),
        (out_of_turn, "challenge out of turn"),
    ];
    let answer = if rules.pi { " If I am doubled, open the cups." } else { "" };
    listed(calls, " or ").map(|calls| format!("Never {calls}.{answer}"))
}
