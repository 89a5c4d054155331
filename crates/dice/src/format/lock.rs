//! Locks as a TOML file.

use std::fmt::Display;

use base::words::{printable, shown};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::settings::Settings;
use crate::error::{Error, FormatError, Result};
use crate::input;
use crate::rules::{Action, Compiled, Game, Hand, Round};
use crate::strategy::{CERTAIN, HandLock, Lock, Locks, Move};

/// Each lock holds a rule for every hand.
const MAX_LOCKS: usize = 200;
/// How far a mix may sum from 1, so that thirds may be written 0.33.
const SLACK: f64 = 0.011;

const FORM: &str = "start each lock with the line [[lock]], as in: [[lock]] / after = \"3x4\" / never = \"challenge\"";

type Value<'a> = Spanned<DeValue<'a>>;

impl Locks {
    /// Reads a lock file.
    pub fn from_toml(text: &str, game: &Game) -> Result<Self> {
        parse_locks(text, game, &*game.compile()?)
    }
}

pub(super) fn parse_locks(text: &str, game: &Game, compiled: &Compiled) -> Result<Locks> {
    let settings = Settings::new(text, FormatError::LockFile);
    let (file, mut root) = (settings.parse()?, Lock::default());
    if let Some(key) = file.keys().find(|key| !["version", "lock"].contains(&&**key.get_ref())) {
        return Err(settings
            .fault(key, format_args!("`{}` is outside any lock; {FORM}", shown(key.get_ref()))));
    }
    let locks = file.get("lock").map_or(&[][..], list);
    if locks.is_empty() {
        return Err(settings.fault_at(0, format_args!("it has no lock; {FORM}")));
    } else if let Some(extra) = locks.get(MAX_LOCKS) {
        return Err(
            settings.fault(extra, format_args!("a file has at most {MAX_LOCKS} locks; join some"))
        );
    }
    let reader = Reader { settings: &settings, game, compiled };
    locks.iter().try_for_each(|lock| reader.add(lock, &mut root))?;
    Ok(Locks { game: game.clone(), text: text.into(), root: root.into() })
}

/// The items of a list. Anything else is a list of itself.
fn list<'a, 'b>(value: &'a Value<'b>) -> &'a [Value<'b>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items)
}

struct Reader<'a> {
    settings: &'a Settings,
    game: &'a Game,
    compiled: &'a Compiled,
}

/// A history, and its legal actions.
struct Place {
    round: Round,
    last: Option<usize>,
    actions: Vec<Move>,
}

impl Reader<'_> {
    fn fault<T>(&self, at: &Spanned<T>, cause: impl Display) -> Error {
        self.settings.fault(at, cause)
    }

    fn add(&self, value: &Value, mut lock: &mut Lock) -> Result<()> {
        let table = self.table(value)?;
        let after = table.get("after").ok_or_else(|| self.fault(value, "say which bids it follows, with after = \"3x4 4x4\", or after = \"\" for the opening"))?;
        let bids: Vec<&str> = list(after).iter().map(|bid| self.settings.text(bid)).collect();
        let round =
            self.game.parse_round(&bids.join(" ")).map_err(|cause| self.fault(after, cause))?;
        let mut last = None;
        for &bid in round.bids() {
            let position = self.compiled.after(last, bid).expect("the round is legal");
            (last, lock) = (Some(position), lock.after(position));
        }
        let hands = &self.compiled.seats[self.game.turn(&round)].hands;
        let place = Place { actions: self.compiled.actions(last).collect(), round, last };

        let mut rule = HandLock::default();
        if let Some(never) = table.get("never") {
            self.actions(never, &place)?.into_iter().for_each(|action| rule.bar(action));
        }
        let mut only = table.get("only").map(|only| self.actions(only, &place)).transpose()?;
        if let Some(play) = table.get("play") {
            if only.is_some() || !rule.is_free() {
                return Err(
                    self.fault(play, "`play` gives the whole mix; leave out `never` and `only`")
                );
            }
            rule.fixed = self.mix(play, &place)?;
            only = Some(rule.fixed.iter().map(|part| part.0).collect());
        }
        let is_barred = |action: &Move| {
            !rule.allows(*action) || only.as_ref().is_some_and(|only| !only.contains(action))
        };
        let barred: Vec<Move> = place.actions.iter().copied().filter(is_barred).collect();

        lock.rules.resize(hands.len(), HandLock::default());
        for hand in self.hands(table.get("hands"), hands)? {
            let own = &mut lock.rules[hand];
            if !own.fixed.is_empty() || !own.is_free() && !rule.fixed.is_empty() {
                return Err(self.fault(value, format_args!("an earlier lock also covers {} here, and one of the two has `play`; give them different `hands`", hands[hand])));
            }
            own.fixed.clone_from(&rule.fixed);
            barred.iter().for_each(|&action| own.bar(action));
            if !place.actions.iter().any(|&action| own.allows(action)) {
                return Err(self.fault(
                    value,
                    format_args!("it leaves {} nothing to do; allow some action", hands[hand]),
                ));
            }
        }
        // A fixed bid is told apart from those that are answered like it.
        rule.fixed.iter().filter_map(|part| part.0).for_each(|bid| _ = lock.after(bid));
        Ok(())
    }

    fn table<'a, 'b>(&self, value: &'a Value<'b>) -> Result<&'a DeTable<'b>> {
        const KEYS: [&str; 5] = ["after", "hands", "never", "only", "play"];
        let table = value.get_ref().as_table().ok_or_else(|| self.fault(value, FORM))?;
        if let Some(key) = table.keys().find(|key| !KEYS.contains(&&**key.get_ref())) {
            return Err(self.fault(
                key,
                format_args!(
                    "a lock has no `{}`; it has {}",
                    shown(key.get_ref()),
                    KEYS.join(", ")
                ),
            ));
        }
        if !KEYS[2..].iter().any(|&key| table.contains_key(key)) {
            return Err(
                self.fault(value, "this lock limits nothing; give it `never`, `only` or `play`")
            );
        }
        Ok(table)
    }

    /// The hands that hold all the dice of any item of `value`.
    fn hands(&self, value: Option<&Value>, all: &[Hand]) -> Result<Vec<usize>> {
        let Some(value) = value else { return Ok((0..all.len()).collect()) };
        let (mut hands, cup) = (Vec::new(), all[0].dice().len());
        for item in self.items(value)? {
            let text = self.settings.text(item);
            let faces = input::parse_faces(text, self.game.sides(), cup)
                .map_err(|cause| self.fault(item, cause))?;
            let holds = |hand: &Hand| {
                faces.iter().all(|&face| {
                    hand.count(face) >= faces.iter().filter(|&&other| other == face).count()
                })
            };
            if faces.is_empty() || !all.iter().any(holds) {
                return Err(self.fault(
                    item,
                    format_args!(
                        "no hand holds `{}`; give up to {cup} dice, such as \"44\"",
                        shown(text)
                    ),
                ));
            }
            hands.extend((0..all.len()).filter(|&hand| holds(&all[hand])));
        }
        hands.sort_unstable();
        hands.dedup();
        Ok(hands)
    }

    fn items<'a, 'b>(&self, value: &'a Value<'b>) -> Result<&'a [Value<'b>]> {
        Some(list(value))
            .filter(|items| !items.is_empty())
            .ok_or_else(|| self.fault(value, "this list is empty; fill it, or leave it out"))
    }

    /// The actions that a list names. `x4` is every bid on fours.
    fn actions(&self, value: &Value, place: &Place) -> Result<Vec<Move>> {
        let mut actions = Vec::new();
        for item in self.items(value)? {
            let text = self.settings.text(item).trim();
            let kind = format!("1{text}")
                .parse()
                .ok()
                .and_then(Action::bid)
                .filter(|_| text.starts_with(['x', '×']));
            let Some(kind) = kind else {
                actions.push(self.action(item, text, place)?);
                continue;
            };
            let bids = place
                .actions
                .iter()
                .flatten()
                .map(|&position| (position, self.compiled.positions[position].bid));
            let alike = bids
                .filter(|(_, bid)| bid.face() == kind.face() && (bid.is_zhai() || !kind.is_zhai()));
            let before = actions.len();
            actions.extend(alike.map(|(position, _)| Some(position)));
            if actions.len() == before {
                return Err(self.fault(
                    item,
                    format_args!("no bid `{}` is legal here; leave it out", shown(text)),
                ));
            }
        }
        Ok(actions)
    }

    fn action<T>(&self, at: &Spanned<T>, text: &str, place: &Place) -> Result<Move> {
        match self.game.parse_action(&place.round, text).map_err(|cause| self.fault(at, cause))? {
            Action::Bid(bid) => Ok(self.compiled.after(place.last, bid)),
            _ => Ok(None),
        }
    }

    /// One action, or a table of them with their probabilities.
    fn mix(&self, value: &Value, place: &Place) -> Result<Vec<(Move, u32)>> {
        let Some(table) = value.get_ref().as_table() else {
            return Ok(vec![(self.action(value, self.settings.text(value), place)?, CERTAIN)]);
        };
        let mut mix: Vec<(Move, f64)> = Vec::new();
        for (key, share) in table {
            let (action, text) =
                (self.action(key, key.get_ref(), place)?, self.settings.text(share));
            let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
            let share = share.ok_or_else(|| {
                self.fault(
                    key,
                    format_args!(
                        "`{}` is no probability; give one from 0 to 1",
                        printable(text, 40)
                    ),
                )
            })?;
            if mix.iter().any(|part| part.0 == action) {
                return Err(self.fault(key, "this action is in the mix twice; give it once"));
            }
            mix.push((action, share));
        }
        let total = mix.iter().fold(0.0, |sum, part| sum + part.1);
        if (total - 1.0).abs() > SLACK {
            return Err(self.fault(
                value,
                format_args!("the probabilities sum to {total:.3}; make them sum to 1"),
            ));
        }
        mix.sort_by_key(|part| part.0);
        // Rounding the running sum makes the shares add up exactly.
        let (mut sum, mut given) = (0.0, 0);
        let share = |(action, share): (Move, f64)| {
            sum += share;
            let through = (sum / total * f64::from(CERTAIN)).round() as u32;
            (action, through - std::mem::replace(&mut given, through))
        };
        Ok(mix.into_iter().map(share).filter(|part| part.1 > 0).collect())
    }
}
