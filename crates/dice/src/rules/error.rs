//! What the rules refuse. Seats and places in errors count from 1.

use std::fmt;

use base::words::joined;

use super::switches::{MOST_DRINKS, MOST_STAKE};
use super::{Action, Bid, Game, Hand, Match, Rules};

/// Why a table, a hand or an action was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum Error {
    #[error("no rules are called `{name}`; use {}, or a .toml file", Rules::PRESETS.join(", "))]
    UnknownPreset { name: String },
    #[error(
        "斋 switches off wild ones, so it needs `wild = \"ones\"`; set that, or `zhai = \"off\"`"
    )]
    ZhaiWithoutWildOnes,
    #[error("`ones = \"halved\"` and 斋 each set the count for a bid on ones; keep one of them")]
    ZhaiWithHalvedOnes,
    #[error(
        "these rules let the bidding loop for ever ({}); make `zhai` or `fei` ask for more, or choose another `raise`",
        joined(bids, " → ")
    )]
    Loop { bids: Vec<Bid> },
    #[error("the minimum opening is more than the {dice} dice allow; add dice, or switch it off")]
    NoOpening { dice: usize },
    #[error("a table has 2 to {} players, not {players}", Game::MAX_PLAYERS)]
    Players { players: usize },
    #[error("seat {seat} has no dice; a round needs two players who have some")]
    EmptyCup { seat: usize },
    #[error("a table holds at most {} dice, not {dice}", Game::MAX_DICE)]
    TooManyDice { dice: usize },
    #[error("a die has 2 to {} sides, not {sides}", Game::MAX_SIDES)]
    Sides { sides: usize },
    #[error("this game has more than {limit} {what}, too many to list; use fewer dice or sides")]
    TooLarge { what: &'static str, limit: usize },
    #[error("there is no seat {seat}; the seats are 1 to {players}")]
    NoSuchSeat { seat: usize, players: usize },
    #[error("die {place} of the hand is `{text}`, but the faces are 1 to {sides}")]
    NotAFace { place: usize, text: String, sides: usize },
    #[error(
        "the hand has {found} dice, but the cup of seat {seat} holds {cup}; check the hand and \
         each seat's dice (seat 1 opens)"
    )]
    HandSize { found: usize, seat: usize, cup: usize },
    #[error("{hand} is 顺子, which these rules roll again; give the new roll")]
    Rerolled { hand: Hand },
    #[error("bid {place}, {bid}, is not legal: {why}")]
    IllegalBid { place: usize, bid: Bid, why: Illegal },
    #[error("these bids were read under other rules; read them again for this game")]
    ForeignRound,
    #[error("there is no bid to challenge yet; open with a bid")]
    NothingToChallenge,
    #[error("this round is over; deal the next one")]
    ShowdownOver,
    #[error("{hands} hands were dealt to {seats} seats; give one a seat")]
    Deal { hands: usize, seats: usize },
    #[error(
        "calza wins a die back, so it needs `penalty = \"lose-die\"`; set that, or `calza = false`"
    )]
    CalzaWithoutDice,
    #[error(
        "each 反劈 doubles the stake, so `pi_cap` is 2, 4, 8 and so on up to {MOST_STAKE}, not {found}"
    )]
    PiCap { found: usize },
    #[error("`drink_limit` is from 1 to {MOST_DRINKS}, not {found}")]
    DrinkLimit { found: usize },
    #[error("seat {seat} cannot say `{action}` now: {why}")]
    IllegalCall { seat: usize, action: Action, why: &'static str },
    #[error("a match has 2 to {} players, not {players}", Match::MAX_PLAYERS)]
    MatchPlayers { players: usize },
    #[error("the match is over; start another")]
    MatchOver,
}

/// Why a bid is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Illegal {
    /// The die has no such face.
    Face {
        /// The highest face.
        sides: usize,
    },
    /// The count is zero, or more than the table can hold.
    Count {
        /// The highest count.
        most: usize,
    },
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
