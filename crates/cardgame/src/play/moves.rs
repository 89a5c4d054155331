//! Moves, and how people spell them, cards and seats.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::Display;

use super::{Card, Error, Seat};
use crate::Deck;

/// Reads `7`, or `A`, `J`, `Q` or `K` for those who play with one suit.
pub(super) fn parse_card(text: &str) -> Result<Card, Error> {
    match text.to_lowercase().as_str() {
        "a" => Ok(1),
        "j" => Ok(11),
        "q" => Ok(12),
        "k" => Ok(13),
        number => number.parse().map_err(|_| Error::NotACard(text.to_owned())),
    }
}

/// How many cards there are in all.
pub(super) fn size(deck: Deck) -> usize {
    deck.n() + deck.m() + deck.hidden()
}

pub(super) fn check_card(card: Card, cards: usize) -> Result<(), Error> {
    if (1..=cards).contains(&card) { Ok(()) } else { Err(Error::NoSuchCard { card, cards }) }
}

impl FromStr for Seat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_lowercase().as_str() {
            "first" | "1" | "1st" => Ok(Self::First),
            "second" | "2" | "2nd" => Ok(Self::Second),
            _ => Err(Error::NotASeat(text.to_owned())),
        }
    }
}

/// What a player does on a turn. In JSON it is `{"name": 7}` or `{"guess": 7}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Move {
    /// Name a card, which the opponent must show if they hold it.
    #[strum(to_string = "name {0}")]
    Name(Card),
    /// Guess a hidden card, and end the game.
    #[strum(to_string = "guess {0}")]
    Guess(Card),
}

/// Reads `name 7`, `ask 7`, `bluff 7`, `n7` or just `7`; and `guess 7` or `g7`.
impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let typed = text.trim().trim_end_matches(['?', '!', '.']).to_lowercase();
        let split = typed.find(|c: char| !c.is_alphabetic()).unwrap_or(0);
        let (verb, card) = typed.split_at(split);
        let not_a_move = || Error::NotAMove(text.trim().to_owned());
        let card = parse_card(card.trim()).map_err(|_| not_a_move())?;
        match verb {
            "" | "n" | "name" | "a" | "ask" | "b" | "bluff" => Ok(Self::Name(card)),
            "g" | "guess" => Ok(Self::Guess(card)),
            _ => Err(not_a_move()),
        }
    }
}

/// A naming, as both players saw it. A bluff and an ask for a hidden card look alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Turn {
    /// Who named the card.
    pub seat: Seat,
    /// The card.
    pub card: Card,
    /// Whether the other player showed it.
    pub shown: bool,
    /// Whether it had been named before.
    pub again: bool,
}

/// What a move means to the player who makes it. Moves of one kind are equally good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Guess a card that I named myself, and that neither of us holds.
    #[strum(to_string = "guess the known card")]
    GuessKnown,
    /// Guess the card that the opponent has just named, and that I lack.
    Believe,
    /// Guess a card that I lack and nobody has named.
    Guess,
    /// Name a card that I lack and nobody has named.
    Ask,
    /// Name a card of mine that nobody has named.
    Bluff,
    /// Name back the card that the opponent has just named.
    Echo,
    /// Name some other card for the second time.
    Pass,
    /// Guess a card that the opponent named earlier, and that I doubted then.
    #[strum(to_string = "guess a doubted card")]
    GuessDoubted,
    /// Guess a card that I hold or was shown.
    #[strum(to_string = "guess a seen card")]
    GuessSeen,
}

impl Action {
    /// The move that does this with `card`.
    pub fn with(self, card: Card) -> Move {
        match self {
            Self::Ask | Self::Bluff | Self::Echo | Self::Pass => Move::Name(card),
            _ => Move::Guess(card),
        }
    }
}
