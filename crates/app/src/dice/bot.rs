//! A player that is told each of its turns and each showdown as a line of JSON, and answers a turn with one action.

use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError};

use base::Budget;
use base::words::printable;
use dice::policy::{Error, InfoSet, Mix, Policy};
use dice::{Action, Hand, Player, Round, Showdown};
use serde_json::{Value, json};

use crate::{NoAnswer, Program};

/// A player who has `start` make a program for each seat that it fills.
pub fn bot(
    name: &str,
    start: impl Fn() -> crate::Result<Box<dyn Program>> + Send + Sync + 'static,
) -> Player {
    let label = printable(name, 80);
    Player::with_memory(name, move || {
        Ok(Arc::new(Bot {
            name: label.clone(),
            program: start()?.into(),
            players: Mutex::default(),
        }))
    })
}

struct Bot {
    name: String,
    program: Mutex<Box<dyn Program>>,
    /// Who has each seat of this round.
    players: Mutex<Vec<usize>>,
}

impl Bot {
    fn fault(&self, fault: impl Display) -> Error {
        format!("`{}`: {fault}", self.name).into()
    }

    /// A message: what the seat knows of its table, and `more`.
    fn message(&self, kind: &str, at: InfoSet, more: Value) -> String {
        let InfoSet { game, round, seat, hand, full_cup } = at;
        let mut message = json!({
            "type": kind, "seat": seat, "dice": game.cups(), "sides": game.sides(), "rules": game.rules(),
            "hand": hand.dice(), "bids": round, "stake": round.stake(), "full_cup": full_cup,
                "players": *self.players.lock().unwrap_or_else(PoisonError::into_inner),
                "wild": game.wild(round), "doubler": round.doubler(),
        });
        for (key, value) in more.as_object().into_iter().flatten() {
            message[key] = value.clone();
        }
        message.to_string()
    }
}

impl Policy for Bot {
    fn mix(&self, _: &Round, _: &Hand) -> Result<Mix, Error> {
        Err(self.fault(
            "a bot gives one action for one hand, but a best response needs every hand's mix; use \
             exec:COMMAND, or a function in Python",
        ))
    }

    fn act(&self, at: InfoSet, _: f64, budget: &Budget) -> Result<Action, Error> {
        let (legal, when) = (at.actions(), at.round.when());
        let turn = self.message("turn", at, json!({ "legal": legal }));
        let line =
            match self.program.lock().unwrap_or_else(PoisonError::into_inner).ask(&turn, budget) {
                Ok(line) => line,
                Err(NoAnswer::Stopped(stop)) => return Err(stop.into()),
                Err(NoAnswer::Failed(did)) => return Err(self.fault(format_args!("{when} {did}"))),
            };
        legal.iter().copied().find(|action| action.to_string() == line.trim()).ok_or_else(|| {
            self.fault(format_args!(
                "{when} it answered `{}`, which is not in `legal`; answer a turn with one of those, such as {}, \
                 and print nothing else to stdout",
                printable(line.trim(), 80),
                legal[0],
            ))
        })
    }

    fn meet(&self, players: &[usize]) {
        *self.players.lock().unwrap_or_else(PoisonError::into_inner) = players.into();
    }

    fn observe(&self, at: InfoSet, showdown: &Showdown) -> Result<(), Error> {
        let Showdown { hands, winner, loser, call, stake, challenger, .. } = showdown;
        // After a player gives in, the cups stay down.
        let hands =
            Vec::from_iter(hands.iter().map(Hand::dice).filter(|_| *call != Action::GiveIn));
        let more = json!({
            "hands": hands, "winner": winner, "loser": loser, "challenger": challenger, "call": call, "stake": stake,
        });
        let mut program = self.program.lock().unwrap_or_else(PoisonError::into_inner);
        program.tell(&self.message("showdown", at, more)).map_err(|did| self.fault(did))
    }
}
