//! What has been learnt of each player, and the rounds that it rests on.

use std::cmp::Reverse;
use std::ops::Range;
use std::path::Path;

use base::words::{joined, shown, shown_path};
use base::{Budget, Monitor, Stop};
use serde::Serialize;

use super::overlap::{ByPlace, Comparison, Likeness};
use super::{Habits, Profile};
use crate::error::{Error, LogError, PlayError, Result};
use crate::input::{Log, Record, plain_name, same_name, tidy};

/// The players that are known. The default knows nobody.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profiles {
    pub(crate) players: Vec<Profile>,
    /// The logs that they were learnt from, the latest last. No two are the same log.
    pub(crate) logs: Vec<Log>,
}

/// What to do with a log that may be a correction of one that was learnt before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubtful {
    /// Learn nothing, and fail with the question.
    #[default]
    Ask,
    /// Let it take the earlier log's place.
    Correction,
    /// Keep both, as logs of different rounds.
    Separate,
    /// Add to the earlier log the rounds that it lacks, as for two copies that have each gone on.
    Merge,
}

/// What some logs added.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Learnt {
    /// The rounds that were new.
    pub new_rounds: usize,
    /// The rounds that had been learnt before, and were not counted again.
    pub known_rounds: usize,
    /// The earlier rounds whose place a correction took.
    pub replaced_rounds: usize,
    /// Everyone who is now known.
    pub players: Vec<Profile>,
}

/// What learning has changed so far.
#[derive(Default)]
struct Changes {
    added: usize,
    removed: usize,
    /// Those who play in any of these rounds.
    names: Vec<String>,
}

impl Changes {
    fn note<'a>(&mut self, records: impl IntoIterator<Item = &'a Record>) -> usize {
        let mut count = 0;
        for record in records {
            count += 1;
            for name in record.speakers() {
                if !name.is_empty() && !self.names.iter().any(|known| same_name(known, name)) {
                    self.names.push(name.clone());
                }
            }
        }
        count
    }

    fn add<'a>(&mut self, records: impl IntoIterator<Item = &'a Record>) {
        self.added += self.note(records);
    }

    fn remove<'a>(&mut self, records: impl IntoIterator<Item = &'a Record>) {
        self.removed += self.note(records);
    }
}

/// Profiles without the logs behind them, which serve to look names up.
impl From<Vec<Profile>> for Profiles {
    fn from(players: Vec<Profile>) -> Self {
        Self { players, logs: Vec::new() }
    }
}

impl Profiles {
    /// Everyone who is known, in the order that they were first seen.
    pub fn players(&self) -> &[Profile] {
        &self.players
    }

    /// Reads a list of opponents, with commas between. Each is `rational`, `irrational`, a
    /// simulated person such as `bluffer`, or the name of a profile.
    pub fn opponents(&self, names: &str) -> Result<Vec<Habits>> {
        let known = || match self.players.is_empty() {
            true => "none has been learnt yet".into(),
            false => joined(self.players.iter().map(|player| shown(&player.name)), ", "),
        };
        let habits = |name: &str| {
            self.habits(name).ok_or_else(|| {
                PlayError::UnknownOpponent { name: shown(name), known: known() }.into()
            })
        };
        if let Some(habits) = self.habits(names) {
            return Ok(vec![habits]);
        }
        let names = self.split_names(&tidy(names).replace('、', ","));
        names.iter().filter(|name| !name.trim().is_empty()).map(|name| habits(name)).collect()
    }

    /// Cuts a list at its commas, except those within a learnt name such as `Smith, Ann`. That name
    /// may follow a model's, as in `bayes:Smith, Ann`.
    pub fn split_names(&self, list: &str) -> Vec<String> {
        let (pieces, mut names) = (Vec::from_iter(list.split(',')), Vec::new());
        let is_learnt = |name: &str| {
            let name = plain_name(name);
            self.players.iter().any(|player| same_name(&player.name, &name))
        };
        let mut rest = &pieces[..];
        while !rest.is_empty() {
            let is_name = |&length: &usize| {
                let name = rest[..length].join(",");
                is_learnt(&name) || name.split_once(':').is_some_and(|(_, name)| is_learnt(name))
            };
            let length = (2..=rest.len()).rev().find(is_name).unwrap_or(1);
            names.push(rest[..length].join(","));
            rest = &rest[length..];
        }
        names
    }

    /// The habits of the player with this name. A learnt one comes before a built-in one.
    pub fn habits(&self, name: &str) -> Option<Habits> {
        let name = plain_name(name);
        let learnt = self.players.iter().find(|player| same_name(&player.name, &name));
        let assumed = [("rational", Habits::TYPICAL), ("irrational", Habits::IRRATIONAL)];
        let mut built_in = assumed.into_iter().chain(Habits::STYLES);
        let built_in = built_in.find(|(known, _)| same_name(known, &name));
        learnt.map(Profile::habits).or(built_in.map(|(_, habits)| habits))
    }

    /// Adds the rounds of `logs` that are new, and estimates their players afresh. An error
    /// changes nothing.
    pub fn learn(
        &mut self,
        logs: &[Log],
        doubtful: Doubtful,
        monitor: &dyn Monitor,
    ) -> Result<Learnt> {
        let (mut next, mut changes) = (self.clone(), Changes::default());
        logs.iter().try_for_each(|log| next.add(log, doubtful, &mut changes))?;
        next.refit(&changes.names, &Budget::new(monitor))?;
        *self = next;
        Ok(Learnt {
            new_rounds: changes.added,
            known_rounds: logs.iter().map(Log::rounds).sum::<usize>() - changes.added,
            replaced_rounds: changes.removed,
            players: self.players.clone(),
        })
    }

    /// These and the `others` together, with each round counted once. The rounds of the `new` logs are
    /// then added without any comparison.
    pub fn merge(
        mut self,
        others: Vec<Self>,
        new: Vec<Log>,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let mut changes = Changes::default();
        for other in others {
            // The logs of one file are known to differ from each other, so each meets only ours.
            let mut theirs = Vec::new();
            for log in &other.logs {
                let before = changes.added;
                self.add(log, Doubtful::Merge, &mut changes)?;
                if changes.added - before == log.rounds() && self.logs.last() == Some(log) {
                    theirs.extend(self.logs.pop());
                }
            }
            self.logs.extend(theirs);
        }
        let new: Vec<Record> = new.into_iter().flat_map(|log| log.records).collect();
        changes.add(&new);
        match self.logs.last_mut().filter(|log| log.name.is_empty()) {
            Some(log) => log.records.extend(new),
            None => self.logs.extend((!new.is_empty()).then(|| Log::of(new))),
        }
        self.refit(&changes.names, &Budget::new(monitor))?;
        Ok(self)
    }

    /// These without the rounds of `logs`. Of several rounds that are the same as one of those, the latest goes.
    pub fn without(mut self, logs: &[Log], monitor: &dyn Monitor) -> Result<Self> {
        let mut changes = Changes::default();
        for round in logs.iter().flat_map(|log| &log.records) {
            let twin = self.logs.iter_mut().rev().find_map(|log| {
                let place = log.records.iter().rposition(|known| known.is_same(round))?;
                Some(log.records.remove(place))
            });
            changes.remove(&twin);
        }
        self.logs.retain(|log| log.rounds() > 0);
        self.refit(&changes.names, &Budget::new(monitor))?;
        Ok(self)
    }

    /// Estimates these players afresh, and forgets any who has no rounds left.
    fn refit(&mut self, names: &[String], budget: &Budget) -> Result<(), Stop> {
        for name in names {
            let records = self.logs.iter().flat_map(|log| &log.records);
            match self.players.iter_mut().find(|player| same_name(&player.name, name)) {
                Some(player) => *player = Profile::fit(&player.name, records, budget)?,
                None => self.players.push(Profile::fit(name, records, budget)?),
            }
        }
        self.players.retain(|player| player.rounds > 0);
        Ok(())
    }

    /// Adds a log, in place of the earlier versions of it.
    fn add(&mut self, new: &Log, doubtful: Doubtful, changes: &mut Changes) -> Result<()> {
        let Comparison { versions, suspects } = Comparison::of(&self.logs, new);
        let is_known = |round: usize| versions.iter().any(|(_, run)| run.in_new().contains(&round));
        let unknown = (0..new.rounds()).filter(|&round| !is_known(round));
        let mut unknown: Vec<&Record> = unknown.map(|round| &new.records[round]).collect();
        if unknown.is_empty() && !versions.iter().any(|&(log, _)| self.logs[log].is_file_of(new)) {
            return Ok(());
        }

        // Each earlier log that the new one stands for, with the rounds of it that give way.
        let mut replaced: ByPlace<_> =
            versions.iter().map(|&(log, run)| (log, run.in_known())).collect();
        match (doubtful, suspects.first()) {
            (Doubtful::Correction, _) => {
                for (log, span) in
                    replaced.iter_mut().filter(|(log, _)| self.logs[*log].is_file_of(new))
                {
                    let records = &self.logs[*log].records;
                    changes.remove(records[..span.start].iter().chain(&records[span.end..]));
                    *span = 0..records.len();
                }
                for (log, likeness) in &suspects {
                    changes.remove(&self.logs[*log].records[likeness.span.clone()]);
                    replaced.push((*log, likeness.span.clone()));
                }
            }
            (Doubtful::Separate, _) | (_, None) => {}
            (Doubtful::Ask, Some((log, likeness))) => {
                return Err(question(new, &self.logs[*log], likeness));
            }
            (Doubtful::Merge, Some(&(first, _))) => {
                for known in suspects.iter().flat_map(|&(log, _)| &self.logs[log].records) {
                    if let Some(twin) = unknown.iter().position(|round| round.is_same(known)) {
                        unknown.remove(twin);
                    }
                }
                changes.add(unknown.iter().copied());
                self.logs[first].records.extend(unknown.into_iter().cloned());
                return Ok(());
            }
        }
        changes.add(unknown);
        self.replace(replaced, new);
        Ok(())
    }

    /// Puts a log in place of these rounds. What their logs have before and after them stays, as logs
    /// of its own, so that a name is only ever on what that file last held.
    fn replace(&mut self, mut spans: ByPlace<Range<usize>>, new: &Log) {
        spans.sort_by_key(|(log, _)| Reverse(*log));
        for (log, span) in spans {
            let records = &self.logs[log].records;
            let rest = [&records[..span.start], &records[span.end..]].into_iter();
            let rest: Vec<Log> =
                rest.filter(|part| !part.is_empty()).map(|part| Log::of(part.to_vec())).collect();
            self.logs.splice(log..=log, rest);
        }
        self.logs.iter_mut().filter(|log| log.is_file_of(new)).for_each(|log| log.name.clear());
        self.logs.push(new.clone());
    }
}

fn question(new: &Log, earlier: &Log, likeness: &Likeness) -> Error {
    let named = |log: &Log| shown_path(Path::new(&log.name));
    LogError::MayBeCorrection {
        log: if new.name.is_empty() { "this log".into() } else { named(new) },
        earlier: match earlier.name.is_empty() {
            true => "a log that was learnt before".into(),
            false if earlier.is_file_of(new) => "what it held before".into(),
            false => format!("the log that was learnt from {}", named(earlier)),
        },
        alike: likeness.alike.len(),
        replaced: likeness.span.len(),
    }
    .into()
}
