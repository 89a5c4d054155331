//! What has been learnt of each player, and the rounds that it rests on.

use std::cmp::Reverse;

use base::words::shown;
use base::{Budget, Stop};
use serde::Serialize;

use super::overlap::{Likeness, Overlap, Run, overlap};
use super::record::{plain_name, same_name};
use super::{Error, Habits, Log, Profile, Record};
use crate::input::tidy;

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

/// Something about each of some known logs, with that log's place in the list.
type ByPlace<T> = Vec<(usize, T)>;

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

    fn remove(&mut self, records: &[Record]) {
        self.removed += self.note(records);
    }
}

impl Profiles {
    /// Everyone who is known, in the order that they were first seen.
    pub fn players(&self) -> &[Profile] {
        &self.players
    }

    /// The habits of each opponent in a list.
    pub(crate) fn habits_of(&self, names: &str) -> Result<Vec<Habits>, Error> {
        let habits = |name: &str| {
            self.habits(name).ok_or_else(|| Error::UnknownOpponent {
                name: shown(name),
                known: self.players.iter().map(|player| shown(&player.name)).collect(),
            })
        };
        // A name from a spreadsheet may itself hold a comma.
        if let Some(habits) = self.habits(names) {
            return Ok(vec![habits]);
        }
        tidy(names).split([',', '、']).filter(|name| !name.trim().is_empty()).map(habits).collect()
    }

    /// A learnt player takes precedence over a built-in one of the same name.
    pub(crate) fn habits(&self, name: &str) -> Option<Habits> {
        let name = plain_name(name);
        let learnt = self.players.iter().find(|player| same_name(&player.name, &name));
        let assumed = [("rational", Habits::TYPICAL), ("irrational", Habits::IRRATIONAL)];
        let mut built_in = assumed.into_iter().chain(Habits::STYLES);
        let built_in = built_in.find(|(known, _)| same_name(known, &name));
        learnt.map(Profile::habits).or(built_in.map(|(_, habits)| habits))
    }

    /// Adds the rounds of `logs` that are new, and estimates their players afresh. An error
    /// changes nothing.
    pub(crate) fn absorb(
        &mut self,
        logs: &[Log],
        doubtful: Doubtful,
        budget: &Budget,
    ) -> Result<Learnt, Error> {
        let (mut next, mut changes) = (self.clone(), Changes::default());
        logs.iter().try_for_each(|log| next.add(log, doubtful, &mut changes))?;
        next.refit(&changes.names, budget)?;
        *self = next;
        Ok(Learnt {
            new_rounds: changes.added,
            known_rounds: logs.iter().map(Log::rounds).sum::<usize>() - changes.added,
            replaced_rounds: changes.removed,
            players: self.players.clone(),
        })
    }

    /// These and the `others` together, with each round counted once, and then the `new` rounds.
    pub(crate) fn merged(
        mut self,
        others: Vec<Self>,
        new: Vec<Record>,
        budget: &Budget,
    ) -> Result<Self, Error> {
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
        changes.add(&new);
        match self.logs.last_mut().filter(|log| log.name.is_empty()) {
            Some(log) => log.records.extend(new),
            None => self.logs.extend((!new.is_empty()).then(|| Log::of(new))),
        }
        self.refit(&changes.names, budget)?;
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
    fn add(&mut self, new: &Log, doubtful: Doubtful, changes: &mut Changes) -> Result<(), Error> {
        let (versions, suspects) = self.compare(new);
        let is_known = |round: usize| versions.iter().any(|(_, run)| run.in_new().contains(&round));
        let mut unknown: Vec<&Record> = (0..new.rounds())
            .filter(|&round| !is_known(round))
            .map(|round| &new.records[round])
            .collect();
        if unknown.is_empty() {
            return Ok(());
        }

        // Each earlier log that the new one stands for, with the rounds of it that the new one has.
        let mut replaced: Vec<_> =
            versions.iter().map(|&(log, run)| (log, run.known..run.known + run.length)).collect();
        match (doubtful, suspects.first()) {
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
            (Doubtful::Correction, _) => {
                for (log, likeness) in &suspects {
                    let earlier = &self.logs[*log];
                    let mut span = likeness.span(earlier.rounds(), new.rounds());
                    if !new.name.is_empty() && earlier.name == new.name {
                        span.end = earlier.rounds();
                    }
                    changes.remove(&earlier.records[span.clone()]);
                    replaced.push((*log, span));
                }
            }
        }
        changes.add(unknown);

        // What they have before and after those rounds stays, on either side of the new log.
        let tops = replaced.iter().flat_map(|(log, span)| &self.logs[*log].records[..span.start]);
        let ends = replaced.iter().flat_map(|(log, span)| &self.logs[*log].records[span.end..]);
        let whole =
            Log::of(tops.chain(&new.records).chain(ends).cloned().collect()).named(&new.name);
        replaced.sort_by_key(|&(log, _)| Reverse(log));
        replaced.into_iter().for_each(|(log, _)| drop(self.logs.remove(log)));
        self.logs.push(whole);
        Ok(())
    }

    /// The logs that are versions of the `new` one or of a part of it, and those
    /// that the rest of it may correct.
    fn compare(&self, new: &Log) -> (ByPlace<Run>, ByPlace<Likeness>) {
        let (mut same, mut suspects) = (Vec::new(), Vec::new());
        for (log, known) in self.logs.iter().enumerate() {
            match overlap(known, new) {
                Overlap::None => {}
                Overlap::Same(run) => same.push((log, run)),
                Overlap::Doubtful(likeness) => suspects.push((log, likeness)),
            }
        }
        same.sort_by_key(|&(_, run)| Reverse(run.length));
        let mut is_known = vec![false; new.rounds()];
        same.retain(|(_, run)| {
            let is_apart = !is_known[run.in_new()].contains(&true);
            is_known[run.in_new()].iter_mut().for_each(|known| *known |= is_apart);
            is_apart
        });
        suspects.retain(|(_, likeness)| {
            same.is_empty()
                || likeness.is_strong && likeness.places.keys().any(|&round| !is_known[round])
        });
        suspects.sort_by_key(|(_, likeness)| Reverse(likeness.places.len()));
        (same, suspects)
    }
}

fn question(new: &Log, earlier: &Log, likeness: &Likeness) -> Error {
    let (log, before) = (shown(&new.name), shown(&earlier.name));
    Error::MayBeCorrection {
        log: if log.is_empty() { "this log".into() } else { log },
        earlier: match before.is_empty() {
            true => "a log that was learnt before".into(),
            false => format!("the log that was learnt from {before}"),
        },
        alike: likeness.places.len(),
        rounds: new.rounds(),
    }
}
