//! Bids and calls as people say them. The count always comes first.

use std::str::FromStr;

use base::words::shown;

use super::numbers::{self, strip_word};
use super::tidy;
use crate::error::{Error, InputError, Result};
use crate::rules::{Action, Bid, Game, Illegal, Round};

#[rustfmt::skip]
const CHALLENGES: &[&str] = &[
    "challenge", "challenges", "challenged", "liar", "calls bluff", "called bluff", "call", "calls",
    "called", "i call", "dudo", "doubts", "不信", "质疑", "質疑", "开你", "開你", "开了", "開了",
    "开盅", "開盅", "开", "開",
];
/// The other calls, each with its longer spellings first.
#[rustfmt::skip]
const CALLS: &[(Action, &[&str])] = &[
    (Action::Calza, &["calza", "calzo", "spot on", "spot-on", "exactly", "exact"]),
    (Action::Fanpi, &["fanpi", "fan pi", "反劈了", "反劈"]),
    (Action::Pi, &["pi", "劈你", "劈了", "劈"]),
    (Action::Open, &["opens the cups", "opened the cups", "open the cups", "open"]),
    (Action::GiveIn, &["give-in", "give in", "gives in", "gave in", "concedes", "concede", "认输", "認輸"]),
    (Action::Wait, &["wait"]),
    (Action::Challenge, CHALLENGES),
];
/// What may stand before a verb or an action.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "then ", "now ", "我", "先", "又", "再", "就", "也", "要", "跟", "接着", "接著", "直接", "选择",
    "選擇",
];
/// What may stand before an action, and adds nothing to it.
#[rustfmt::skip]
const VERBS: &[&str] = &[
    "bid", "bids", "bet", "bets", "says", "said", "call", "calls", "called", "raise", "raises",
    "raised", "opens", "opened", "i bid", "i say", "has bid", "have bid", "has called", "have called",
    "叫", "喊", "报", "報", "说", "說", "加到", "加至", "起叫",
];
const AFTER_VERB: [&str; 3] = ["to", "with", "了"];
const PAIRS: [&str; 4] = ["a pair of", "pair of", "一对", "一對"];
const TIMES: [&str; 11] = ["x", "d", "×", "✕", "✖", "*", "个", "個", "颗", "顆", "粒"];
const PIPS: [&str; 2] = ["点", "點"];
const ZHAI: [&str; 5] = ["zhai", "z", "斋", "齋", "斎"];
const FEI: [&str; 4] = ["fei", "f", "飞", "飛"];

/// One thing said at the table, not yet checked against any rules.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Said {
    Bid { bid: Bid, fei: bool },
    Call(Action),
}

/// Reads exactly one bid or call.
pub(crate) fn parse_one(text: &str) -> Result<Said> {
    match parse_all(text).as_deref() {
        Ok(&[said]) => Ok(said),
        _ => Err(InputError::NotABid { text: shown(text) }.into()),
    }
}

/// Reads any number of bids and calls.
fn parse_all(text: &str) -> Result<Vec<Said>> {
    let text = tidy(text).to_lowercase();
    let between = |c: char| c.is_whitespace() || ",;、。.!>→-/|[]()\"'".contains(c);
    let mut all = Vec::new();
    let mut rest = text.trim_start_matches(between);
    while !rest.is_empty() {
        let unreadable = || InputError::UnreadableBid { place: all.len() + 1, text: shown(rest) };
        let (said, after) = said(rest).ok_or_else(unreadable)?;
        all.push(said);
        rest = after.trim_start_matches(between);
    }
    Ok(all)
}

fn any_word<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    words.iter().find_map(|word| strip_word(text.trim_start(), word))
}

/// The text after the bid or challenge that it starts with, if it starts with one.
pub(super) fn after_action(text: &str) -> Option<&str> {
    let (said, rest) = said(text)?;
    matches!(said, Said::Bid { .. } | Said::Call(Action::Challenge)).then_some(rest)
}

fn said(text: &str) -> Option<(Said, &str)> {
    // Before a space, such a character is the end of a name.
    let after_filler = |text| any_word(text, FILLERS).filter(|rest| !rest.starts_with(' '));
    let text = (0..2).fold(text, |text, _| after_filler(text).unwrap_or(text));
    let action = |text, has_verb| {
        let call =
            |&(call, words): &(Action, &[&str])| Some((Said::Call(call), any_word(text, words)?));
        CALLS.iter().find_map(call).or_else(|| raise(text, has_verb))
    };
    let after_verb = any_word(text, VERBS).map(|rest| {
        any_word(rest, &AFTER_VERB).unwrap_or(rest).trim_start_matches([' ', ':', '(', '[', '"'])
    });
    after_verb.and_then(|rest| action(rest, true)).or_else(|| action(text, false))
}

fn raise(text: &str, has_verb: bool) -> Option<(Said, &str)> {
    let pair = any_word(text, &PAIRS).map(|rest| (2, rest));
    let (count, rest) = pair.or_else(|| numbers::count(text))?;
    let after_comma = rest.strip_prefix(',');
    let after_dash = after_dash(rest);
    let after_mark = after_comma.or(after_dash).or_else(|| any_word(rest, &TIMES));
    let at_face = after_mark.unwrap_or(rest).trim_start();
    let (face, rest) = numbers::face(at_face)?;
    // OpenSpiel writes `2-3`. Three numbers with dashes between are a hand or a date.
    if after_dash.and(self::after_dash(rest)).is_some() {
        return None;
    }
    // Numbers with commas between are a hand, unless something else marks them as a bid.
    let is_plural = at_face[..at_face.len() - rest.len()].ends_with('s');
    if after_comma.is_some() && !(has_verb || is_plural || rest.starts_with(')')) {
        return None;
    }
    let rest = any_word(rest, &PIPS).unwrap_or(rest);
    let (zhai, fei) = (any_word(rest, &ZHAI), any_word(rest, &FEI));
    let bid = Bid::new(count, face).with_zhai(zhai.is_some());
    let stored = (bid.count(), bid.face()) == (count, face);
    stored.then_some((Said::Bid { bid, fei: fei.is_some() }, zhai.or(fei).unwrap_or(rest)))
}

/// The text from the digit after the dash that it starts with.
fn after_dash(text: &str) -> Option<&str> {
    text.strip_prefix('-').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

impl Game {
    /// Reads the bids of a round so far, the opening first, and any doublings. Empty text is a round not
    /// yet opened.
    pub fn parse_round(&self, text: &str) -> Result<Round> {
        let mut round = Round::default();
        for said in parse_all(text)? {
            let seat = self.turn(&round);
            match understand(self, &round, seat, said)? {
                Action::Bid(bid) => self.bid(&mut round, bid)?,
                Action::Pi | Action::Fanpi => self.double(&mut round, seat)?,
                _ => return Err(InputError::RoundOver.into()),
            }
        }
        Ok(round)
    }

    /// Reads one action, and checks that the seat to act may take it after `round`.
    pub fn parse_action(&self, round: &Round, text: &str) -> Result<Action> {
        understand(self, round, self.turn(round), parse_one(text)?)
    }
}

/// Reads one action, with no rules to check it against.
impl FromStr for Action {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match parse_one(text)? {
            Said::Bid { bid, .. } => Self::Bid(bid),
            Said::Call(call) => call,
        })
    }
}

/// The action that `seat` has `said`, if it may follow `round`.
pub(crate) fn understand(game: &Game, round: &Round, seat: usize, said: Said) -> Result<Action> {
    let (bid, fei) = match said {
        Said::Bid { bid, fei } => (bid, fei),
        Said::Call(call) => return game.call(round, seat, call),
    };
    let legal = match fei {
        true if !game.rules().has_zhai() => Err(Illegal::NoZhai),
        true if bid.face() == 1 => Err(Illegal::FeiOnOnes),
        _ => game.legal(round.state(), bid),
    };
    legal.map(Action::Bid).map_err(|why| why.of(bid, round.bids().len()))
}
