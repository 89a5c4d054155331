//! What has been learnt of each player, and the rounds that it rests on.

use std::collections::{HashMap, HashSet};

use base::words::shown;
use base::{Cancelled, Monitor};
use serde::Serialize;

use super::record::{plain_name, same_name};
use super::{Error, Habits, Log, Profile, Record};
use crate::input::tidy;

/// The players that are known. The default knows nobody.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profiles {
    pub(crate) players: Vec<Profile>,
    pub(crate) records: Vec<Record>,
    /// For each record, the fingerprint of the one before it in its log.
    pub(crate) follows: Vec<String>,
}

/// What one log added.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Learnt {
    /// The rounds that were new.
    pub new_rounds: usize,
    /// The rounds that had been learnt before, and were not counted again.
    pub known_rounds: usize,
    /// Everyone who is now known.
    pub players: Vec<Profile>,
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
        monitor: &dyn Monitor,
    ) -> Result<Learnt, Cancelled> {
        let mut next = self.clone();
        logs.iter().for_each(|log| next.add(&log.records, None));
        let new_rounds = next.records.len() - self.records.len();
        next.refit(self.records.len(), monitor)?;
        *self = next;
        let known_rounds = logs.iter().map(Log::rounds).sum::<usize>() - new_rounds;
        Ok(Learnt { new_rounds, known_rounds, players: self.players.clone() })
    }

    /// These and the `others` together, with each round counted once, and then the `new` rounds.
    pub(crate) fn merged(
        mut self,
        others: Vec<Self>,
        new: impl Iterator<Item = Record>,
        monitor: &dyn Monitor,
    ) -> Result<Self, Cancelled> {
        let known = self.records.len();
        for other in others {
            self.add(&other.records, Some(&other.follows));
            for player in other.players {
                if !self.players.iter().any(|known| same_name(&known.name, &player.name)) {
                    self.players.push(player);
                }
            }
        }
        for record in new {
            self.follows.push(self.records.last().map(Record::fingerprint).unwrap_or_default());
            self.records.push(record);
        }
        self.refit(known, monitor)?;
        Ok(self)
    }

    /// Estimates afresh whoever plays in the records from `first` on.
    fn refit(&mut self, first: usize, monitor: &dyn Monitor) -> Result<(), Cancelled> {
        let mut names: Vec<&String> = Vec::new();
        for name in self.records[first..].iter().flat_map(Record::speakers) {
            if !name.is_empty() && !names.iter().any(|known| same_name(known, name)) {
                names.push(name);
            }
        }
        for name in names {
            match self.players.iter_mut().find(|player| same_name(&player.name, name)) {
                Some(player) => *player = Profile::fit(&player.name, &self.records, monitor)?,
                None => self.players.push(Profile::fit(name, &self.records, monitor)?),
            }
        }
        Ok(())
    }

    /// Adds the rounds that are not here yet. Each stored round can account for one in the log.
    ///
    /// A round with a cup is known by its content. One without, such as "3x4, challenge", may well
    /// happen on two nights, so it is the same round only if a neighbour is the same too. Each follows
    /// the one before it, unless `follows` says what.
    fn add(&mut self, records: &[Record], follows: Option<&[String]>) {
        let stored: Vec<String> = self.records.iter().map(Record::fingerprint).collect();
        let pairs: Vec<(&str, &str)> =
            stored.iter().zip(&self.follows).map(|(print, before)| (&**print, &**before)).collect();
        let neighbours: HashSet<(&str, &str)> = pairs.iter().copied().collect();
        let mut unclaimed: HashMap<&str, Vec<&str>> = HashMap::new();
        pairs.iter().for_each(|&(print, before)| unclaimed.entry(print).or_default().push(before));

        let prints: Vec<String> = records.iter().map(Record::fingerprint).collect();
        let before = |index: usize| match follows {
            Some(follows) => &*follows[index],
            None => index.checked_sub(1).map_or("", |before| &prints[before]),
        };
        let mut new: Vec<usize> = (0..prints.len()).collect();
        new.retain(|&index| {
            let Some(twins) = unclaimed.get_mut(&*prints[index]) else { return true };
            let exact = twins.iter().position(|&follows| follows == before(index));
            exact.map(|twin| twins.swap_remove(twin)).is_none()
        });
        new.retain(|&index| {
            let print = &*prints[index];
            let leads =
                prints.get(index + 1).is_some_and(|next| neighbours.contains(&(next, print)));
            let distinctive = leads || records[index].hands.iter().any(Option::is_some);
            !(distinctive && unclaimed.get_mut(print).and_then(Vec::pop).is_some())
        });
        self.records.extend(new.iter().map(|&index| records[index].clone()));
        self.follows.extend(new.iter().map(|&index| before(index).to_owned()));
    }
}
