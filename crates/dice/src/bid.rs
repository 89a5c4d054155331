//! Bids and actions, and how output spells them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Error;
use crate::error::shown;
use crate::input::{Said, parse_one};

/// A claim that at least `count` dice on the table match `face`. It is spelt `3x5`, or `3x5z`
/// when it is 斋.
///
/// Whether a bid is legal depends on the game and the round: see [`crate::Game::bid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Bid {
    count: u16,
    face: u8,
    zhai: bool,
}

impl Bid {
    /// Numbers too large to store saturate, and so stay too large for any game.
    pub(crate) fn new(count: usize, face: usize, zhai: bool) -> Self {
        let count = count.try_into().unwrap_or(u16::MAX);
        Self { count, face: face.try_into().unwrap_or(u8::MAX), zhai }
    }

    /// How many dice are claimed.
    pub fn count(self) -> usize {
        self.count.into()
    }

    /// The face that is claimed, from 1.
    pub fn face(self) -> usize {
        self.face.into()
    }

    /// Whether the bid is 斋, so that ones are not wild for it.
    pub fn is_zhai(self) -> bool {
        self.zhai
    }

    pub(crate) fn with_count(self, count: usize) -> Self {
        Self::new(count, self.face(), self.zhai)
    }

    pub(crate) fn with_zhai(self, zhai: bool) -> Self {
        Self { zhai, ..self }
    }
}

/// What a player does on their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Action {
    /// Open, or raise.
    Bid(Bid),
    /// Lift the cups.
    Challenge,
}

impl Action {
    /// The bid, unless this is a challenge.
    pub fn bid(self) -> Option<Bid> {
        match self {
            Self::Bid(bid) => Some(bid),
            Self::Challenge => None,
        }
    }
}

impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}{}", self.count, self.face, if self.zhai { "z" } else { "" }))
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bid(bid) => bid.fmt(f),
            Self::Challenge => f.pad("challenge"),
        }
    }
}

impl FromStr for Action {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(match parse_one(text)? {
            Said::Bid { bid, .. } => Self::Bid(bid),
            Said::Challenge => Self::Challenge,
        })
    }
}

impl FromStr for Bid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse::<Action>()?.bid().ok_or_else(|| Error::NotABid { text: shown(text) })
    }
}

macro_rules! serde_as_text {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

serde_as_text!(Bid, Action);
