//! A player that is another program, which answers each history as `dice policy` does.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

use base::Budget;
use base::words::{joined, printable, shown};
use dice::policy::{Error, Mix, Policy};
use dice::{Game, Hand, Round, RulesError};
use serde::Deserialize;

use crate::process::start_command;
use crate::{NoAnswer, Program, Programs};

/// The most probabilities to remember. An arena meets the same histories again and again.
const KEPT: usize = 4_000_000;

const FORM: &str = r#"answer with one line such as {"hands": ["11", …], "actions": ["2x3", "challenge"], "probabilities": [[0.5, 0.5], …]}"#;

/// Every hand's mix after one history.
type Answer = HashMap<Hand, Mix>;

#[derive(Deserialize)]
struct Reply {
    hands: Vec<String>,
    actions: Vec<String>,
    probabilities: Vec<Vec<f64>>,
}

/// A running program, as a policy.
pub(super) struct ProgramPolicy {
    game: Game,
    name: String,
    state: Mutex<State>,
}

struct State {
    /// A program that has failed is stopped, and every later question gets the same report.
    program: Result<Box<dyn Program>, String>,
    known: HashMap<Round, Answer>,
    /// The probabilities in those answers.
    size: usize,
}

impl ProgramPolicy {
    /// Starts a `command` that plays `game`, and is called `name` in errors.
    pub fn start(
        name: &str,
        command: &str,
        game: &Game,
        programs: Option<&dyn Programs>,
    ) -> crate::Result<Self> {
        let variables = [
            ("BLUFF_DICE", joined(game.cups(), ",")),
            ("BLUFF_SIDES", game.sides().to_string()),
            ("BLUFF_RULES", game.rules().name().unwrap_or("house").to_owned()),
            ("BLUFF_PALIFICO", u8::from(game.rules().palifico).to_string()),
        ];
        let program = start_command(command, &variables, programs)?;
        let state = State { program: Ok(program), known: HashMap::new(), size: 0 };
        Ok(Self { game: game.clone(), name: printable(name, 80), state: state.into() })
    }

    fn named(&self, fault: impl Display) -> Error {
        format!("`{}`: {fault}", self.name).into()
    }

    fn ask(&self, state: &mut State, round: &Round, budget: &Budget) -> Result<Answer, Error> {
        let program = state.program.as_mut().map_err(|first| self.named(first))?;
        match program.ask(&round.to_string(), budget) {
            Ok(line) => self.read(round, &line).map_err(|fault| self.named(fault)),
            Err(NoAnswer::Stopped(stop)) => Err(stop.into()),
            Err(NoAnswer::Failed(did)) => {
                let report = format!("{} {did}", round.when());
                state.program = Err(report.clone());
                Err(self.named(report))
            }
        }
    }

    fn read(&self, round: &Round, line: &str) -> Result<Answer, String> {
        let (game, when) = (&self.game, round.when());
        let reply: Reply = serde_json::from_str(line).map_err(|cause| {
            let (line, cause) = (printable(line.trim(), 120), printable(&cause.to_string(), 120));
            format!("{when} it answered `{line}` ({cause}); {FORM}")
        })?;
        let (rows, columns) = (reply.hands.len(), reply.actions.len());
        let fits = |row: &Vec<f64>| row.len() == columns;
        if reply.probabilities.len() != rows || !reply.probabilities.iter().all(fits) {
            let fix = format!("give a row for each of its {rows} hands, with {columns} in each");
            return Err(format!("{when} its probabilities have the wrong shape; {fix}"));
        }

        let mut actions = Vec::new();
        for at in (0..columns).filter(|&at| reply.probabilities.iter().any(|row| row[at] != 0.0)) {
            let text = &reply.actions[at];
            let refused = |cause| format!("{when} it plays `{}`: {cause}", shown(text));
            actions.push((at, game.parse_action(round, text).map_err(refused)?));
        }

        let mut answer = Answer::with_capacity(rows);
        for (text, row) in reply.hands.iter().zip(&reply.probabilities) {
            let hand = match game.parse_hand(game.turn(round), text) {
                Err(dice::Error::Rules(RulesError::Rerolled { .. })) => continue,
                hand => {
                    hand.map_err(|cause| format!("{when} it lists `{}`: {cause}", shown(text)))?
                }
            };
            let mix =
                actions.iter().map(|&(at, action)| (action, row[at])).filter(|part| part.1 != 0.0);
            if answer.insert(hand, mix.collect()).is_some() {
                return Err(format!("{when} it lists {} twice; give it one row", shown(text)));
            }
        }
        Ok(answer)
    }
}

impl Policy for ProgramPolicy {
    fn mix(&self, round: &Round, hand: &Hand) -> Result<Mix, Error> {
        Ok(self.mixes(round, std::slice::from_ref(hand), &Budget::unlimited())?.remove(0))
    }

    fn mixes(&self, round: &Round, hands: &[Hand], budget: &Budget) -> Result<Vec<Mix>, Error> {
        let rows = |answer: &Answer| {
            let fix = "give one for every hand of the table that it is to play";
            let missing =
                |hand| self.named(format!("{} it has no row for {hand}; {fix}", round.when()));
            hands
                .iter()
                .map(|hand| answer.get(hand).cloned().ok_or_else(|| missing(hand)))
                .collect()
        };
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(answer) = state.known.get(round) {
            return rows(answer);
        }
        let answer = self.ask(&mut state, round, budget)?;
        let mixes = rows(&answer);
        if state.size < KEPT {
            state.size += answer.values().map(|mix| mix.len() + 4).sum::<usize>();
            state.known.insert(round.clone(), answer);
        }
        mixes
    }
}
