//! Reads a pair of strategies, ours or another program's, for the verifier.

use std::collections::{BTreeMap, BTreeSet};

use base::words::shown;
use foldhash::HashMap;
use serde::Deserialize;
use serde_json::Value;

use crate::fraction::{Written, nearest};
use crate::tree::{Infoset, Node, Profile};
use crate::{Bounds, Error, Tree, verify};

/// Probabilities that were printed with a few decimals may add up to this much more or less than 1.
const SLACK: f64 = 2e-3;

#[derive(Deserialize)]
#[serde(
    expecting = "an object whose \"strategies\" holds a list of information sets for each player"
)]
struct File {
    strategies: [Vec<Entry>; 2],
}

#[derive(Deserialize)]
struct Entry {
    infoset: Option<u64>,
    name: Option<String>,
    actions: Option<Vec<Value>>,
    probabilities: Vec<Value>,
}

/// For each player, the probabilities that are given at each of their sets.
type Mixes = [Vec<Option<Vec<f64>>>; 2];

impl Tree {
    /// The bounds that a pair of strategies proves. The text is JSON with `strategies` as a
    /// [`Solution`](crate::Solution) has them, or the line `NE,…` that Gambit's solvers print.
    pub fn verify(&self, strategies: &str) -> Result<Bounds, Error> {
        let text = strategies.trim_start_matches('\u{feff}').trim();
        let mixes = match text.strip_prefix("NE,") {
            Some(numbers) => self.read_line(numbers),
            None => self.read_json(text),
        };
        let profile = mixes.and_then(|mixes| self.profile(mixes)).map_err(Error::BadStrategy)?;
        Ok(verify::bounds(self, &profile))
    }

    fn read_json(&self, text: &str) -> Result<Mixes, String> {
        let file: File = serde_json::from_str(text)
            .map_err(|cause| format!("these are neither strategies in JSON nor a line of Gambit's that starts with NE: {cause}"))?;
        let mut mixes = self.infosets.each_ref().map(|sets| vec![None; sets.len()]);
        for (player, entries) in file.strategies.into_iter().enumerate() {
            let sets = &self.infosets[player];
            let by_number =
                HashMap::from_iter(sets.iter().enumerate().map(|(index, set)| (set.number, index)));
            let mut by_name = HashMap::default();
            for (index, set) in sets.iter().enumerate() {
                by_name
                    .entry(&set.name[..])
                    .and_modify(|shared| *shared = None)
                    .or_insert(Some(index));
            }
            for entry in entries {
                let name = entry.name.as_deref().filter(|name| !name.is_empty());
                let index = match (entry.infoset, name) {
                    (Some(number), _) => by_number
                        .get(&number)
                        .copied()
                        .ok_or(format!("has no information set {number}")),
                    (None, Some(name)) => by_name
                        .get(name)
                        .copied()
                        .flatten()
                        .ok_or(format!("has no single information set called \"{}\"", shown(name))),
                    (None, None) => {
                        Err("has an entry without an \"infoset\" or a \"name\"".to_owned())
                    }
                };
                let index = index.map_err(|problem| format!("player {} {problem}", player + 1))?;
                let mix = match mixes[player][index] {
                    Some(_) => Err("it is given twice".to_owned()),
                    None => entry.mix(&sets[index]),
                };
                mixes[player][index] =
                    Some(mix.map_err(|problem| at(player, &sets[index], &problem))?);
            }
        }
        Ok(mixes)
    }

    /// Gambit lists every action of the first player and then of the second, set by set.
    fn read_line(&self, numbers: &str) -> Result<Mixes, String> {
        if numbers.contains("NE,") {
            return Err(
                "there are several lines that start with NE; keep the one to be graded".to_owned()
            );
        }
        let numbers: Vec<f64> =
            numbers.split(',').map(|word| number(word.trim())).collect::<Result<_, _>>()?;
        let actions = self.sequences(0) + self.sequences(1) - 2;
        if numbers.len() != actions {
            return Err(format!(
                "the line has {} probabilities, but the game has {actions} actions",
                numbers.len()
            ));
        }
        // Gambit's versions order the sets by number or as they are met, so the two must agree.
        let mut met = [BTreeMap::new(), BTreeMap::new()];
        for &node in &self.nodes {
            if let Node::Decision { player, set } = node {
                let (met, number) = (
                    &mut met[player as usize],
                    self.infosets[player as usize][set as usize].number,
                );
                if met.insert(number, set as usize).is_none()
                    && met.last_key_value().is_some_and(|(last, _)| *last > number)
                {
                    return Err("the game does not number its information sets in the order in which it meets them, \
                                so the line could be read in two ways; give the strategies in JSON".to_owned());
                }
            }
        }
        let mut numbers = numbers.into_iter();
        Ok([0, 1].map(|player| {
            let mut mixes = vec![None; met[player].len()];
            for &set in met[player].values() {
                mixes[set] =
                    Some(numbers.by_ref().take(self.infosets[player][set].actions.len()).collect());
            }
            mixes
        }))
    }

    /// A set that the player's own strategy never reaches may be left out, or have nothing but zeros.
    fn profile(&self, mixes: Mixes) -> Result<Profile<f64>, String> {
        let mut profile = [0, 1].map(|player| vec![1.0; self.sequences(player)]);
        for (player, mixes) in mixes.into_iter().enumerate() {
            let mut is_played = vec![false; self.sequences(player)];
            is_played[0] = true;
            for (set, mix) in self.infosets[player].iter().zip(mixes) {
                let is_reached = is_played[set.parent as usize];
                let mix = mix.or_else(|| (set.actions.len() == 1).then(|| vec![1.0]));
                let problem = match mix.as_ref().map(|mix| (mix, mix.iter().sum::<f64>())) {
                    Some((mix, _)) if mix.iter().any(|&share| share < 0.0) => {
                        "a probability is negative".to_owned()
                    }
                    None | Some((_, 0.0)) if !is_reached => continue,
                    None => "the strategy can reach it, but gives no probabilities".to_owned(),
                    Some((_, sum)) if (sum - 1.0).abs() > SLACK + 1e-12 => {
                        format!("the probabilities add up to {sum}, and not to 1")
                    }
                    Some((mix, _)) => {
                        profile[player][set.sequences()].copy_from_slice(mix);
                        set.sequences().zip(mix).for_each(|(sequence, &share)| {
                            is_played[sequence] = is_reached && share > 0.0
                        });
                        continue;
                    }
                };
                return Err(at(player, set, &problem));
            }
        }
        Ok(profile)
    }
}

impl Entry {
    /// Its probabilities in the order of the set's actions. If it names actions, it may leave out those never taken.
    fn mix(&self, set: &Infoset) -> Result<Vec<f64>, String> {
        if let Some(name) = self
            .name
            .as_ref()
            .filter(|name| !name.is_empty() && !set.name.is_empty() && **name != set.name)
        {
            return Err(format!(
                "the strategy calls it \"{}\", so it may be for another game",
                shown(name)
            ));
        }
        let read = |value: &Value| value.as_f64().map_or_else(|| number(&text(value)), Ok);
        let given: Vec<f64> = self.probabilities.iter().map(read).collect::<Result<_, _>>()?;
        let named = self.actions.as_ref().map(|actions| Vec::from_iter(actions.iter().map(text)));
        let actions = named.as_deref().unwrap_or(&set.actions);
        if given.len() != actions.len() {
            return Err(format!(
                "there are {} probabilities for {} actions",
                given.len(),
                actions.len()
            ));
        }
        if *actions == *set.actions {
            return Ok(given);
        }
        if BTreeSet::from_iter(actions).len() < actions.len() {
            return Err("an action is given twice".to_owned());
        }
        let mut mix = vec![0.0; set.actions.len()];
        for (action, share) in actions.iter().zip(given) {
            match Vec::from_iter((0..mix.len()).filter(|&place| set.actions[place] == *action))[..]
            {
                [place] => mix[place] = share,
                _ => return Err(format!("it has no single action called \"{}\"", shown(action))),
            }
        }
        Ok(mix)
    }
}

/// A string without its quotation marks, and anything else as it is written.
fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

fn number(text: &str) -> Result<f64, String> {
    let number = Written::parse(text).map(|number| nearest(&number.value));
    number.ok_or_else(|| format!("`{}` is not a probability; write it as 0.25 or 1/4", shown(text)))
}

fn at(player: usize, set: &Infoset, problem: &str) -> String {
    format!("information set {} of player {}: {problem}", set.described(), player + 1)
}
