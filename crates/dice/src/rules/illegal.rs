//! Why a bid is not legal, with the nearest bids that are.

use std::fmt;

use super::Bid;
use crate::error::{Error, RulesError};

/// Why a bid is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Illegal {
    /// The die has no such face.
    Face { sides: usize },
    /// The count is zero, or more than the table can hold.
    Count { most: usize },
    /// The bid is marked 斋 or 飞, and the rules have neither.
    NoZhai,
    /// A bid on ones is marked 飞.
    FeiOnOnes,
    /// The last bid is the highest there is.
    NoRaiseLeft,
    /// The bid does not raise the last one, or may not open.
    TooLow {
        /// The bid to raise, unless this is the opening.
        last: Option<Bid>,
        /// The lowest legal bid.
        lowest: Bid,
        /// The lowest legal bid on the same face, if there is one.
        on_face: Option<Bid>,
        /// The same bid marked 斋, if that would have been legal.
        marked: Option<Bid>,
    },
}

impl Illegal {
    /// The error for a `bid` that follows so many others.
    pub fn of(self, bid: Bid, earlier: usize) -> Error {
        RulesError::IllegalBid { place: earlier + 1, bid: bid.to_string(), why: self.to_string() }
            .into()
    }
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Face { sides } => write!(f, "the faces are 1 to {sides}; the count comes first"),
            Self::Count { most } => write!(f, "counts at this table run from 1 to {most}"),
            Self::NoZhai => write!(f, "these rules have no 斋 or 飞; the `bar` rules do"),
            Self::FeiOnOnes => write!(f, "a bid on ones is always 斋, so it cannot be 飞"),
            Self::NoRaiseLeft => write!(f, "no raise is left, so the only move is to challenge"),
            Self::TooLow { last, lowest, on_face, marked } => {
                match last {
                    Some(last) => write!(f, "the lowest legal raise on {last} is {lowest}")?,
                    None => write!(f, "the lowest legal opening is {lowest}")?,
                }
                match on_face {
                    Some(bid) if bid == lowest => {}
                    Some(bid) => write!(f, " ({bid} on that face)")?,
                    None => write!(f, " (that face cannot be bid here)")?,
                }
                marked.map_or(Ok(()), |bid| {
                    write!(f, "; an unmarked bid is 飞, so to stay in 斋 write {bid}")
                })
            }
        }
    }
}
