//! One remark in a note: a turn, a cup, a heading or who lost.

use base::words::shown;

use super::entry::{Change, Entry, Wording};
use super::names::{cuts, speaker};
use crate::error::{LogError, Result};
use crate::input::numbers::count;
use crate::input::{Said, parse_faces, parse_one};
use crate::rules::Action;

#[rustfmt::skip]
const SHOWED: [&str; 9] = [
    " had", " held", " showed", " shows", "'s dice", "'s cup", "'s hand", "有", "的骰子",
];
const ROLLED: [&str; 6] = [" rolled", " rolls", " roll", " has", " have", "'s roll"];
const DICE: [&str; 6] = ["dice", "die", "个骰子", "個骰子", "颗骰子", "顆骰子"];
const LOST: [&str; 9] = [" lose", " loses", " lost", " drinks", "输", "輸", "喝", "喝酒", "喝一杯"];
const PAYS: [&str; 5] = [" drinks ", " drank ", " pays ", " paid ", "喝"];
const OPENS: [&str; 3] = [" open", " opens", " opened"];
const WON: [&str; 5] = [" win", " wins", " won", "赢", "贏"];
#[rustfmt::skip]
const LOSES_DICE: [&str; 11] = [
    " lose ", " loses ", " lost ", " drops ", " gives up ", " gave up ", " sheds ", "少", "减", "減", "掉",
];
const GAINS_DICE: [&str; 7] =
    [" gains ", " gained ", " regains ", " regained ", " gets ", " got ", " wins "];
#[rustfmt::skip]
const OUT: [&str; 11] = [
    " is out", " are out", " was out", " goes out", " went out", " is eliminated", " eliminated", " out",
    "出局", "被淘汰", "淘汰",
];
/// What stands where a name would, before the count of the dice that were shown.
#[rustfmt::skip]
const TALLIES: &[&str] = &[
    "actual", "actually", "total", "result", "count", "reveal", "revealed", "there were", "there was",
    "only", "实际", "實際", "一共", "总共", "總共", "共", "结果", "結果", "只", "开出", "開出",
];
const ROUNDS: [&str; 3] = ["round", "game", "hand"];
const CHINESE_ROUNDS: [&str; 6] = ["局", "轮", "輪", "回合", "把", "盘"];
const THEN: [&str; 4] = ["then ", "and ", "然后", "然後"];

/// What a remark says. A cup with no verb or colon, as in `Ann 12336`, counts only `after_play` has
/// begun, since a title may end in a number too.
pub(super) fn entries(text: &str, after_play: bool) -> Result<Vec<Entry>> {
    let text = THEN.iter().find_map(|word| text.strip_prefix(word)).unwrap_or(text);
    if let Some((dice, name, rest)) = dice_after_name(text).filter(|(.., rest)| rest.len() > 1) {
        let rest = entries(&format!("{name}{rest}"), true)?;
        return Ok([dice].into_iter().chain(rest).collect());
    }
    let is_date = text.chars().all(|c| c.is_ascii_digit() || "-/.".contains(c)) && text.len() >= 8;
    let is_marked_cup = text.split_once(':').is_some_and(|(_, cup)| is_plainly_cup(cup));
    let one = if text.eq_ignore_ascii_case("palifico") {
        Some(Entry::Palifico)
    } else if is_date {
        Some(Entry::Label(text.to_owned()))
    } else {
        showing(text)?.or_else(|| change(text)).or_else(|| outcome(text)).or_else(|| payment(text))
    };
    one.map(|entry| vec![entry])
        .or_else(|| turn_with_aside(text))
        .or_else(|| Some(vec![turn_or_tally(text)?]))
        .or_else(|| text.split_whitespace().map(turn_or_tally).collect())
        .or_else(|| Some(vec![bare_cup(text).filter(|_| after_play || is_marked_cup)?]))
        .or_else(|| challenge_of(text).filter(|_| after_play))
        .or_else(|| Some(vec![opening(text).filter(|_| after_play)?]))
        .ok_or_else(|| LogError::Remark { text: shown(text) }.into())
}

/// The dice in `Ann (4 dice)`, the name before them, and whatever follows.
pub(super) fn dice_after_name(text: &str) -> Option<(Entry, &str, &str)> {
    let (who, rest) = text.split_once(['(', '['])?;
    let (inside, rest) = rest.split_once([')', ']'])?;
    let (dice, unit) = count(inside.trim())?;
    let name = speaker(who).filter(|_| DICE.contains(&unit.trim_end_matches(" left").trim()))?;
    let is_once = !rest.trim_start().starts_with(['(', '[']);
    is_once.then_some((Entry::Dice { name, change: Change::Has(dice) }, who.trim_end(), rest))
}

/// `Round 3` or `第三局`, and what follows it.
pub(super) fn heading(text: &str) -> Option<(Entry, &str)> {
    // This keeps every character in its place.
    let lower = text.to_ascii_lowercase();
    let rest = match lower.strip_prefix('第') {
        Some(rest) => {
            let (_, rest) = count(rest.trim_start())?;
            CHINESE_ROUNDS.iter().find_map(|word| rest.trim_start().strip_prefix(word))?
        }
        None => {
            let rest = ROUNDS.iter().find_map(|word| lower.strip_prefix(word))?;
            count(rest.trim_start_matches([' ', '#', ':']))?.1
        }
    };
    let (label, rest) = text.split_at(text.len() - rest.len());
    // `Hand 1 3x4` is the turn of a player with that name.
    let is_turn = parse_one(rest.trim_start_matches(':')).is_ok();
    (!is_turn).then(|| (Entry::Label(label.to_lowercase()), rest.trim_start_matches([':', ' '])))
}

/// `Ann 3x4`. The name ends where an action can begin.
pub(super) fn turn(text: &str) -> Option<Entry> {
    let mut cuts = cuts(text).filter(|(_, rest)| !rest.starts_with([')', ']']));
    let (who, said) = cuts.find_map(|(who, rest)| Some((who, parse_one(rest).ok()?)))?;
    // These words are also found in titles.
    let is_idle =
        matches!(said, Said::Call(Action::Wait | Action::Open)) && !text.ends_with("cups");
    Some(Entry::Turn { name: speaker(who).filter(|_| !is_idle)?, said })
}

/// `Ann opens`, which as a title would be no turn.
fn opening(text: &str) -> Option<Entry> {
    let who = OPENS.iter().find_map(|word| text.strip_suffix(word))?;
    Some(Entry::Turn { name: speaker(who)?, said: Said::Call(Action::Open) })
}

/// `Actual: 3x4` and `一共有3个4` read like turns.
fn turn_or_tally(text: &str) -> Option<Entry> {
    let turn = turn(text)?;
    let name = turn.player()?.trim_end_matches(['有', '是']).to_lowercase();
    Some(if TALLIES.contains(&&*name) { Entry::Tally } else { turn })
}

/// `Ann calls Bob a liar`, `Ann calls Bob's bluff` or `甲开乙`.
fn challenge_of(text: &str) -> Option<Vec<Entry>> {
    let text = text.trim_end_matches('!').trim_end_matches(" a liar").trim_end_matches("'s bluff");
    let is_challenge = |entry: &Entry| matches!(entry, Entry::Turn { said: Said::Call(_), .. });
    cuts(text).find_map(|(before, whom)| {
        Some(vec![
            turn(before).filter(is_challenge)?,
            Entry::Outcome { name: speaker(whom)?, has_lost: None },
        ])
    })
}

/// A turn, and then in brackets the player's cup or who lost.
fn turn_with_aside(text: &str) -> Option<Vec<Entry>> {
    let mut brackets = cuts(text).filter(|(_, rest)| rest.starts_with(['(', '[']));
    let (turn, aside) = brackets.find_map(|(before, aside)| Some((turn(before)?, aside)))?;
    let aside = aside.trim_matches(['(', '[', ']', ')', ' ']);
    let name = turn.player()?.to_owned();
    Some(vec![
        turn,
        change(aside).or_else(|| outcome(aside)).unwrap_or(Entry::Cup {
            name,
            text: aside.to_owned(),
            wording: Wording::WithTurn,
        }),
    ])
}

/// `Ann had 12336` or `Ann has 4 dice`.
fn showing(text: &str) -> Result<Option<Entry>> {
    let lower = text.to_ascii_lowercase();
    let found = cuts(&lower).find_map(|(who, rest)| {
        let verb = SHOWED.iter().chain(&ROLLED).find(|verb| rest.starts_with(*verb))?;
        // `Ann has bid 3x4` is a turn.
        let rest = Some(&rest[verb.len()..]).filter(|_| parse_one(rest).is_err())?;
        let wording = if ROLLED.contains(verb) { Wording::Rolled } else { Wording::Shown };
        let dice = DICE.iter().find_map(|word| rest.strip_suffix(word)).map(str::trim);
        // 有 is also found in names.
        let is_verb = match verb.is_ascii() {
            true => rest.starts_with([' ', ':']),
            false => dice.is_some() || is_cup(rest.trim_start_matches(':')),
        };
        is_verb.then(|| (&text[..who.len()], rest.trim_start_matches([' ', ':']), dice, wording))
    });
    let Some((who, cup, dice, wording)) = found else { return Ok(None) };
    let name = speaker(who).ok_or_else(|| LogError::Remark { text: shown(text) })?;
    Ok(Some(match dice.map(|text| (text, count(text))) {
        Some((_, Some((dice, "")))) => Entry::Dice { name, change: Change::Has(dice) },
        Some((text, _)) => return Err(LogError::Dice { text: shown(text) }.into()),
        None => Entry::Cup { name, text: cup.to_owned(), wording },
    }))
}

/// `Ann: 12336` or `甲15566`.
fn bare_cup(text: &str) -> Option<Entry> {
    let unmarked = || cuts(text).find(|(_, rest)| is_cup(rest));
    let (who, cup) = text.split_once(':').or_else(unmarked).filter(|(_, cup)| is_cup(cup))?;
    Some(Entry::Cup { name: speaker(who)?, text: cup.to_owned(), wording: Wording::Shown })
}

/// Whether this is some table's dice. The round's own table checks them later.
fn is_cup(text: &str) -> bool {
    parse_faces(text, 6, 0).is_ok_and(|faces| !faces.is_empty())
}

/// Whether this is too many dice to be some other small number.
pub(super) fn is_plainly_cup(text: &str) -> bool {
    parse_faces(text, 6, 0).is_ok_and(|faces| faces.len() > 2)
}

/// `Bob loses a die`, `Ann gets a die back`, `Bob is out` or `乙少一个骰子`.
fn change(text: &str) -> Option<Entry> {
    let text = text.trim_end_matches(['了', '!']);
    let lower = text.to_ascii_lowercase();
    let dice = |rest: &str, verbs: &[&str]| {
        let rest = verbs.iter().find_map(|verb| rest.strip_prefix(verb))?;
        let rest =
            rest.trim_start_matches('了').trim_start_matches("back ").trim_end_matches(" back");
        match DICE.iter().find_map(|word| rest.strip_suffix(word))?.trim() {
            "a" | "another" | "their last" | "his last" | "her last" => Some(1),
            number => count(number).filter(|(_, rest)| rest.is_empty()).map(|(dice, _)| dice),
        }
    };
    cuts(&lower).find_map(|(who, rest)| {
        let change = (OUT.contains(&rest).then_some(Change::IsOut))
            .or_else(|| {
                rest.strip_suffix(" and is out")
                    .and_then(|rest| dice(rest, &LOSES_DICE))
                    .map(|_| Change::IsOut)
            })
            .or_else(|| dice(rest, &LOSES_DICE).map(Change::Loses))
            .or_else(|| dice(rest, &GAINS_DICE).map(Change::Gains))?;
        Some(Entry::Dice { name: speaker(&text[..who.len()])?, change })
    })
}

/// `Bob loses` or `乙输了`. 认输 is to give in.
fn outcome(text: &str) -> Option<Entry> {
    let text = text.trim_end_matches(['了', '!']);
    let who = |words: &[&str]| {
        words
            .iter()
            .find_map(|word| text.strip_suffix(word))
            .filter(|who| !who.ends_with(['认', '認']))
    };
    let (who, has_lost) =
        who(&LOST).map(|who| (who, true)).or_else(|| Some((who(&WON)?, false)))?;
    Some(Entry::Outcome { name: speaker(who)?, has_lost: Some(has_lost) })
}

/// `Bob drinks 2` or `乙喝四杯`. The stake is known from the calls.
fn payment(text: &str) -> Option<Entry> {
    cuts(text.trim_end_matches(['了', '!'])).find_map(|(who, rest)| {
        let amount = PAYS.iter().find_map(|verb| rest.strip_prefix(verb))?;
        let (_, unit) = count(amount.trim_start_matches('了'))?;
        let name = speaker(who).filter(|_| ["", "drink", "drinks", "杯"].contains(&unit.trim()))?;
        Some(Entry::Outcome { name, has_lost: Some(true) })
    })
}
