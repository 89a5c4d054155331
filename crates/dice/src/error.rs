//! Everything that can go wrong. Seats, places and lines in errors count from 1.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::{Bid, Game, Hand, Model, Rules};

const BID_FORMS: &str = "write the count first, as in 3x4, three fours or 3个4";
const LOG_FORMS: &str = "write turns as `Ann 3x4, Bob 4x4, Ann challenge` and cups as `Ann had \
                         12336`, or use a sheet headed `player,action,cup`";

/// Why a request failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum Error {
    #[error("no rules are called `{name}`; use {}, or a .toml file", Rules::PRESETS.join(", "))]
    UnknownPreset { name: String },
    #[error("line {line}: {cause}; `bluff dice rules --toml` prints a file to start from")]
    RulesFile { line: usize, cause: String },
    #[error(
        "斋 switches off wild ones, so it needs `wild = \"ones\"`; set that, or `zhai = \"off\"`"
    )]
    ZhaiWithoutWildOnes,
    #[error("`ones = \"halved\"` and 斋 each set the count for a bid on ones; keep one of them")]
    ZhaiWithHalvedOnes,
    #[error(
        "these rules let the bidding loop for ever ({}); make `zhai` or `fei` ask for more",
        bids.iter().map(Bid::to_string).collect::<Vec<_>>().join(" → ")
    )]
    Loop { bids: Vec<Bid> },
    #[error("the minimum opening is more than the {dice} dice allow; add dice, or switch it off")]
    NoOpening { dice: usize },

    #[error("a table has 2 to {} players, not {players}", Game::MAX_PLAYERS)]
    Players { players: usize },
    #[error("seat {seat} has no dice; leave out a player who is out of the game")]
    EmptyCup { seat: usize },
    #[error("a table holds at most {} dice, not {dice}", Game::MAX_DICE)]
    TooManyDice { dice: usize },
    #[error("a die has 2 to {} sides, not {sides}", Game::MAX_SIDES)]
    Sides { sides: usize },
    #[error("this game has more than {limit} {what}, too many to list; use fewer dice or sides")]
    TooLarge { what: &'static str, limit: usize },
    #[error(
        "`{text}` is not a number of dice; give one for all, as in 5, or one a seat, as in 5,3"
    )]
    Cups { text: String },
    #[error(
        "there are {players} players but {cups} cups; give one number of dice, or one a player"
    )]
    CupsAndPlayers { cups: usize, players: usize },
    #[error("there is no seat {seat}; the seats are 1 to {players}")]
    NoSuchSeat { seat: usize, players: usize },

    #[error("`{text}` is not one bid or a challenge; {BID_FORMS}")]
    NotABid { text: String },
    #[error("cannot read bid {place}, at `{text}`; {BID_FORMS}")]
    UnreadableBid { place: usize, text: String },
    #[error("bid {place}, {bid}, is not legal: {why}")]
    IllegalBid { place: usize, bid: Bid, why: Illegal },
    #[error("a challenge ends the round, and nothing can follow it; give only the bids before it")]
    RoundOver,
    #[error("these bids were read under other rules; read them again for this game")]
    ForeignRound,
    #[error("there is no bid to challenge yet; open with a bid")]
    NothingToChallenge,
    #[error("die {place} of the hand is `{text}`, but the faces are 1 to {sides}")]
    NotAFace { place: usize, text: String, sides: usize },
    #[error(
        "the hand has {found} dice, but the cup of seat {seat} holds {cup}; check the hand and \
         each seat's dice (seat 1 opens)"
    )]
    HandSize { found: usize, seat: usize, cup: usize },
    #[error("`{text}` is not {sides} counts; give how many dice show each face, as in 1,1,2,0,0,1")]
    Counts { text: String, sides: usize },
    #[error("{hand} is 顺子, which these rules roll again; give the new roll")]
    Rerolled { hand: Hand },

    #[error("no model is called `{name}`; use {}", listed(Model::ALL))]
    UnknownModel { name: String },
    #[error("no player is called `{name}`; use {}, or a learnt name", listed(&Game::player_names()))]
    UnknownPlayer { name: String },
    #[error(
        "no opponent is called `{name}`; use rational, irrational or a learnt name ({})",
        if known.is_empty() { "`bluff dice learn` has added none yet".into() } else { listed(known) }
    )]
    UnknownOpponent { name: String, known: Vec<String> },
    #[error("{given} opponents are named, but I face {others}; name one for all, or each in turn")]
    Opponents { given: usize, others: usize },
    #[error("a risk is a probability from 0 to 1, such as 0.5, not {risk}")]
    Risk { risk: f64 },
    #[error(
        "habits are rates from 0 to 1; honesty and bluff sum to at most 1, and risk is neither end"
    )]
    Habits,
    #[error(
        "{given} players are named for {seats} seats; name one a seat, or two (one against the rest)"
    )]
    Entrants { given: usize, seats: usize },
    #[error("play 2 to {most} rounds, not {rounds}")]
    Rounds { rounds: u64, most: u64 },
    #[error(
        "only a model that adapts to its opponents can learn; make the first player bayes, threshold or odds"
    )]
    CannotLearn,
    #[error("this round is not over; bid or challenge first")]
    RoundNotOver,
    #[error("this round is over; deal the next one")]
    ShowdownOver,
    #[error("the matrix of policies could not be solved: {0}")]
    Matrix(#[from] zerosum::Error),

    #[error("line {line}: {cause}")]
    OnLine { line: usize, cause: Box<Error> },
    #[error("the log has no rounds; {LOG_FORMS}")]
    EmptyLog,
    #[error("cannot read `{text}`; {LOG_FORMS}")]
    LogRemark { text: String },
    #[error("`{text}` is not a player's name; start each turn with who took it")]
    LogName { text: String },
    #[error("the log names more than {most} players; check that each keeps one name")]
    LogNames { most: usize },
    #[error("`{text}` is not a number of dice; give a whole number, such as 4")]
    LogDice { text: String },
    #[error("this round has no challenge; add who challenged, or check where the next begins")]
    LogUnfinished,
    #[error(
        "{name} plays out of turn; look for a missing turn or challenge above, or a misspelt name"
    )]
    LogTurn { name: String },
    #[error("{name} shows a cup but had no seat in this round; check the name")]
    LogAbsent { name: String },
    #[error("{name} shows two different cups in one round; keep one")]
    LogTwoCups { name: String },
    #[error(
        "the cup of {name} shows {found} dice, not {cup}; mend it, or give their dice (with --dice, \
         a dice column, or `{name} has {found} dice`)"
    )]
    LogCupSize { name: String, found: usize, cup: usize },
    #[error("this text is not Unicode; save the file as UTF-8 (in a spreadsheet, \"CSV UTF-8\")")]
    Encoding,
    #[error(
        "not a profiles file, or a damaged one ({cause}); name another, or move it and learn again"
    )]
    NotProfiles { cause: String },
    #[error("this system has no data folder for the profiles; name a file for them")]
    NoDataFolder,

    #[error("cannot read {}: {source}", shown_path(path))]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {}: {source}", shown_path(path))]
    Write { path: PathBuf, source: io::Error },
    #[error("{}: {cause}", shown_path(path))]
    InFile { path: PathBuf, cause: Box<Error> },
    #[error("the file is larger than {mebibytes} MiB; check that it is the right one")]
    FileTooLarge { mebibytes: u64 },
    #[error("the file has format version {found}, and this Bluff reads {known}; update Bluff")]
    Version { found: u64, known: u64 },

    #[error(transparent)]
    Equilibrium(#[from] crate::equilibrium::EquilibriumError),

    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// Whether the caller's input is at fault, as opposed to the machine or a cancellation.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::InFile { cause, .. } => cause.is_bad_input(),
            Self::Write { source, .. } => {
                use io::ErrorKind::{InvalidInput, IsADirectory, NotADirectory, NotFound};
                matches!(source.kind(), InvalidInput | IsADirectory | NotADirectory | NotFound)
            }
            Self::Equilibrium(error) => error.is_bad_input(),
            Self::Matrix(_) | Self::Cancelled => false,
            _ => true,
        }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self::OnLine { line, cause: Box::new(self) }
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self::InFile { path: path.to_owned(), cause: Box::new(self) }
    }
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

/// A user's text, short and safe to print in a message.
pub(crate) fn shown(text: &str) -> String {
    printable(text.trim(), 40)
}

fn listed(names: &[impl ToString]) -> String {
    names.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

fn shown_path(path: &Path) -> String {
    printable(&path.to_string_lossy(), 400)
}

/// At most `limit` characters of `text`, with control characters escaped.
pub(crate) fn printable(text: &str, limit: usize) -> String {
    let escaped = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    let cut = if text.chars().nth(limit).is_some() { "…" } else { "" };
    text.chars().take(limit).map(escaped).collect::<String>() + cut
}
