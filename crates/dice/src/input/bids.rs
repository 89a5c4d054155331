//! Bids and challenges as people say them. The count always comes first.

use super::numbers::{self, strip_word};
use super::tidy;
use crate::error::shown;
use crate::{Action, Bid, Error, Game, Illegal, Round};

const CHALLENGES: [&str; 8] = ["challenge", "liar", "call", "dudo", "开你", "開你", "开", "開"];
const TIMES: [&str; 7] = ["x", "×", "✕", "✖", "*", "个", "個"];
const PIPS: [&str; 2] = ["点", "點"];
const ZHAI: [&str; 5] = ["zhai", "z", "斋", "齋", "斎"];
const FEI: [&str; 4] = ["fei", "f", "飞", "飛"];

/// One thing said at the table, not yet checked against any rules.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Said {
    Bid { bid: Bid, fei: bool },
    Challenge,
}

/// Reads exactly one bid or challenge.
pub(crate) fn parse_one(text: &str) -> Result<Said, Error> {
    match parse_all(text).as_deref() {
        Ok(&[said]) => Ok(said),
        _ => Err(Error::NotABid { text: shown(text) }),
    }
}

/// Reads any number of bids and challenges.
fn parse_all(text: &str) -> Result<Vec<Said>, Error> {
    let text = tidy(text).to_lowercase();
    let between = |c: char| c.is_whitespace() || ",;、。.!>→-/|[]()\"'".contains(c);
    let mut all = Vec::new();
    let mut rest = text.trim_start_matches(between);
    while !rest.is_empty() {
        let unreadable = || Error::UnreadableBid { place: all.len() + 1, text: shown(rest) };
        let (said, after) = said(rest).ok_or_else(unreadable)?;
        all.push(said);
        rest = after.trim_start_matches(between);
    }
    Ok(all)
}

fn any_word<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    words.iter().find_map(|word| strip_word(text.trim_start(), word))
}

fn said(text: &str) -> Option<(Said, &str)> {
    if let Some(rest) = any_word(text, &CHALLENGES) {
        return Some((Said::Challenge, rest));
    }
    let (count, rest) = numbers::count(text)?;
    let rest = any_word(rest, &TIMES).unwrap_or(rest);
    let (face, rest) = numbers::face(rest.trim_start())?;
    let rest = any_word(rest, &PIPS).unwrap_or(rest);
    let (zhai, fei) = (any_word(rest, &ZHAI), any_word(rest, &FEI));
    let bid = Bid::new(count, face, zhai.is_some());
    let stored = (bid.count(), bid.face()) == (count, face);
    stored.then_some((Said::Bid { bid, fei: fei.is_some() }, zhai.or(fei).unwrap_or(rest)))
}

impl Game {
    /// Reads the bids of a round so far, the opening first. Empty text is a round not yet opened.
    pub fn parse_round(&self, text: &str) -> Result<Round, Error> {
        let mut round = Round::default();
        for said in parse_all(text)? {
            match self.understand(&round, said)? {
                Action::Bid(bid) => self.bid(&mut round, bid)?,
                Action::Challenge => return Err(Error::RoundOver),
            }
        }
        Ok(round)
    }

    /// Reads one action, and checks that it may follow `round`.
    pub fn parse_action(&self, round: &Round, text: &str) -> Result<Action, Error> {
        self.understand(round, parse_one(text)?)
    }

    pub(crate) fn understand(&self, round: &Round, said: Said) -> Result<Action, Error> {
        let Said::Bid { bid, fei } = said else {
            return round.last().map(|_| Action::Challenge).ok_or(Error::NothingToChallenge);
        };
        let legal = match fei {
            true if !self.rules().has_zhai() => Err(Illegal::NoZhai),
            true if bid.face() == 1 => Err(Illegal::FeiOnOnes),
            _ => self.legal(round.standing(), bid),
        };
        let place = round.bids().len() + 1;
        legal.map(Action::Bid).map_err(|why| Error::IllegalBid { place, bid, why })
    }
}
