//! A player outside this crate, who answers each history as `dice policy` does.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use base::words::{printable, shown};
use base::{Budget, Stop};
use serde::Deserialize;

use crate::input;
use crate::policy::{Error, Mix, Policy, moment, total};
use crate::rules::{Action, Game, Hand, Round};

/// The most probabilities to remember. An arena meets the same histories again and again.
const KEPT: usize = 4_000_000;

const FORM: &str = r#"answer with one line such as {"hands": ["11", …], "actions": ["2x3", "challenge"], "probabilities": [[0.5, 0.5], …]}"#;

/// A respondent is asked about so many hands at a time, so that a slow one can be stopped.
const HANDS_AT_ONCE: usize = 64;

/// Why a respondent gave no answer.
#[derive(Clone)]
pub enum Silence {
    /// It has failed: at this history, by doing this.
    Broken(Round, String),
    /// The budget stopped the wait.
    Stopped(Stop),
}

/// Gives the line of JSON for a history, with at least these hands.
pub type Respondent =
    Box<dyn Fn(&Round, &[Hand], &Budget) -> Result<String, Silence> + Send + Sync>;

type Table = HashMap<Hand, Mix>;

#[derive(Deserialize)]
struct Reply {
    hands: Vec<String>,
    actions: Vec<String>,
    probabilities: Vec<Vec<f64>>,
}

/// A respondent as a policy.
pub struct Outsider {
    game: Game,
    name: String,
    respondent: Respondent,
    /// The answers so far, and the probabilities in them.
    known: Mutex<(HashMap<Round, Arc<Table>>, usize)>,
}

impl Outsider {
    /// One who plays `game`, and is called `name` in errors.
    pub fn new(game: &Game, name: &str, respondent: Respondent) -> Self {
        let (game, name) = (game.clone(), printable(name, 80));
        Self { game, name, respondent, known: Mutex::default() }
    }

    fn known(&self) -> MutexGuard<'_, (HashMap<Round, Arc<Table>>, usize)> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn table(&self, round: &Round, hands: &[Hand], budget: &Budget) -> Result<Arc<Table>, Error> {
        let lacks =
            |table: &Table, hands: &[Hand]| hands.iter().position(|hand| !table.contains_key(hand));
        let known = self.known().0.get(round).cloned();
        if let Some(table) = known.as_ref().filter(|table| lacks(table, hands).is_none()) {
            return Ok(Arc::clone(table));
        }
        let named = |fault: String| Error::from(format!("`{}`: {fault}", self.name));
        let mut table = known.map(Arc::unwrap_or_clone).unwrap_or_default();
        for hands in hands.chunks(HANDS_AT_ONCE) {
            if lacks(&table, hands).is_none() {
                continue;
            }
            budget.check()?;
            let line =
                (self.respondent)(round, hands, budget).map_err(|silence| match silence {
                    Silence::Broken(round, did) => named(format!("{} {did}", moment(&round))),
                    Silence::Stopped(stop) => stop.into(),
                })?;
            table.extend(self.read(round, &line).map_err(|fault| named(fault.to_string()))?);
            if let Some(missing) = lacks(&table, hands) {
                let fix = "give one for every hand of the table that it is to play";
                return Err(named(format!(
                    "{} it has no row for {}; {fix}",
                    moment(round),
                    hands[missing]
                )));
            }
        }
        let table = Arc::new(table);
        let (known, size) = &mut *self.known();
        if *size < KEPT {
            let size_of = |table: &Table| table.values().map(|mix| mix.len() + 4).sum::<usize>();
            *size += size_of(&table);
            *size -= known.insert(round.clone(), Arc::clone(&table)).map_or(0, |old| size_of(&old));
        }
        Ok(table)
    }

    fn read(&self, round: &Round, line: &str) -> Result<Table, Error> {
        let (game, when) = (&self.game, moment(round));
        let reply: Reply = serde_json::from_str(line).map_err(|cause| {
            let (line, cause) = (printable(line.trim(), 120), printable(&cause.to_string(), 120));
            format!("{when} it answered `{line}` ({cause}); {FORM}")
        })?;
        let (rows, columns) = (reply.hands.len(), reply.actions.len());
        let fits = |row: &Vec<f64>| row.len() == columns;
        if reply.probabilities.len() != rows || !reply.probabilities.iter().all(fits) {
            let fix = format!("give a row for each of its {rows} hands, with {columns} in each");
            return Err(format!("{when} its probabilities have the wrong shape; {fix}").into());
        }

        let mut actions: Vec<(usize, Action)> = Vec::new();
        let is_taken = |&at: &usize| reply.probabilities.iter().any(|row| row[at] != 0.0);
        for at in (0..columns).filter(is_taken) {
            let text = &reply.actions[at];
            let legal = |said| Ok(input::understand(game, round, game.turn(round), said)?);
            let action = input::parse_one(text).and_then(legal);
            let refused = |cause| format!("{when} it plays `{}`: {cause}", shown(text));
            actions.push((at, action.map_err(refused)?));
        }

        let (dice, mut table) = (game.cups()[game.turn(round)], Table::with_capacity(rows));
        for (text, row) in reply.hands.iter().zip(&reply.probabilities) {
            let faces = input::parse_faces(text, game.sides(), dice);
            let faces =
                faces.map_err(|cause| format!("{when} it lists `{}`: {cause}", shown(text)))?;
            let hand = Hand::new(faces.into_iter().map(|face| face.min(255) as u8).collect());
            let mix = actions.iter().map(|&(at, action)| (action, row[at]));
            let mix: Mix = mix.filter(|part| part.1 != 0.0).collect();
            total(&mix, round, &hand)?;
            if table.insert(hand, mix).is_some() {
                return Err(
                    format!("{when} it lists {} twice; give it one row", shown(text)).into()
                );
            }
        }
        Ok(table)
    }
}

impl Policy for Outsider {
    fn mix(&self, round: &Round, hand: &Hand) -> Result<Mix, Error> {
        Ok(self.mixes(round, std::slice::from_ref(hand), &Budget::unlimited())?.remove(0))
    }

    fn mixes(&self, round: &Round, hands: &[Hand], budget: &Budget) -> Result<Vec<Mix>, Error> {
        let table = self.table(round, hands, budget)?;
        Ok(hands.iter().map(|hand| table[hand].clone()).collect())
    }
}
