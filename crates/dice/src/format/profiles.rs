//! The profiles file: JSON with the estimates, and the logs behind them.

use base::words::printable;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::error::{Error, FormatError, Result};
use crate::input::{Log, Record};
use crate::opponents::{Habits, Profile, Profiles};
use crate::rules::{Action, Call, Game, Hand, Rules};

const FORMAT: &str = "bluff-profiles";
const VERSION: u64 = 2;

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    format: String,
    version: u64,
    players: Vec<Profile>,
    tables: Vec<StoredTable>,
    /// Each has the next so many of the rounds. Version 1 has none.
    #[serde(default)]
    logs: Vec<StoredLog>,
    rounds: Vec<StoredRound>,
}

#[derive(Serialize, Deserialize)]
struct StoredLog {
    name: String,
    rounds: usize,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct StoredTable {
    rules: Rules,
    cups: Vec<usize>,
    sides: usize,
}

#[derive(Serialize, Deserialize)]
struct StoredRound {
    /// An index into the tables.
    table: usize,
    names: Vec<String>,
    hands: Vec<Option<String>>,
    bids: String,
    /// Each with its seat. There are none if the next player simply challenged.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    calls: Vec<(usize, String)>,
    /// In version 1: the fingerprint of the round before it in its log.
    #[serde(default, skip_serializing)]
    follows: String,
}

impl Profiles {
    /// Reads a profiles file of any version. An empty one knows nobody.
    pub fn from_json(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            return Ok(Profiles::default());
        }
        let header: Header = serde_json::from_slice(text.as_bytes()).map_err(damaged)?;
        if header.format != FORMAT {
            return Err(damaged("it has another format"));
        } else if !(1..=VERSION).contains(&header.version) {
            return Err(FormatError::Newer { found: header.version, known: VERSION }.into());
        }
        let Contents { players, tables, logs, rounds, .. } =
            serde_json::from_slice(text.as_bytes()).map_err(damaged)?;
        for Profile { honesty, bluff, risk, jump, .. } in &players {
            Habits::new(honesty.estimate, bluff.estimate, risk.estimate, jump.estimate)
                .map_err(damaged)?;
        }
        let game = |table: StoredTable| Game::new(table.rules, &table.cups, table.sides);
        let games: Vec<Game> =
            tables.into_iter().map(game).collect::<Result<_, _>>().map_err(damaged)?;
        let records: Vec<Record> =
            rounds.iter().map(|round| round.record(&games)).collect::<Result<_, _>>()?;
        if header.version == 1 {
            return Ok(Profiles { players, logs: chained(records, &rounds) });
        }
        let mut records = records.into_iter();
        let log = |stored: &StoredLog| {
            let log = Log::of(records.by_ref().take(stored.rounds).collect()).named(&stored.name);
            (stored.rounds > 0 && log.rounds() == stored.rounds).then_some(log)
        };
        let logs = logs.iter().map(log).collect::<Option<_>>().filter(|_| records.len() == 0);
        Ok(Profiles {
            players,
            logs: logs.ok_or_else(|| damaged("its logs do not fit its rounds"))?,
        })
    }

    /// The content of its file.
    pub fn to_json(&self) -> String {
        let mut tables = Vec::new();
        let stored = |record: &Record| {
            let game = &record.game;
            let (rules, cups) = (game.rules().clone(), game.cups().to_vec());
            let table = StoredTable { rules, cups, sides: game.sides() };
            let table = tables.iter().position(|known| *known == table).unwrap_or_else(|| {
                tables.push(table);
                tables.len() - 1
            });
            let hands =
                record.hands.iter().map(|hand| hand.as_ref().map(Hand::to_string)).collect();
            let (names, bids) = (record.names.clone(), record.round.to_string());
            let calls = record
                .unusual_calls()
                .iter()
                .map(|call| (call.seat, call.action.to_string()))
                .collect();
            StoredRound { table, names, hands, bids, calls, follows: String::new() }
        };
        let rounds = self.logs.iter().flat_map(|log| &log.records).map(stored).collect();
        let log = |log: &Log| StoredLog { name: log.name.clone(), rounds: log.rounds() };
        let logs = self.logs.iter().map(log).collect();
        let (format, players) = (FORMAT.to_owned(), self.players.clone());
        let contents = Contents { format, version: VERSION, players, tables, logs, rounds };
        serde_json::to_string(&contents).expect("profiles are plain data") + "\n"
    }
}

/// The logs of version 1. Each round joins the latest log that ends in the round which it follows.
fn chained(records: Vec<Record>, rounds: &[StoredRound]) -> Vec<Log> {
    let mut logs: Vec<(String, Vec<Record>)> = Vec::new();
    for (record, round) in records.into_iter().zip(rounds) {
        let end = fingerprint(&record);
        match logs.iter_mut().rfind(|log| log.0 == round.follows) {
            Some(log) => {
                log.0 = end;
                log.1.push(record);
            }
            None => logs.push((end, vec![record])),
        }
    }
    logs.into_iter().map(|(_, records)| Log::of(records)).collect()
}

/// The digest by which version 1 names a round.
fn fingerprint(record: &Record) -> String {
    let mut digest = Sha256::new_with_prefix(record.round.to_string());
    for (name, hand) in record.speakers().iter().zip(&record.hands) {
        let hand = hand.as_ref().map(Hand::to_string).unwrap_or_default();
        digest.update(format!("\n{}\n{hand}", name.to_lowercase()));
    }
    for Call { seat, action } in record.unusual_calls() {
        digest.update(format!("\n{} {action}", record.names[*seat].to_lowercase()));
    }
    digest.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl StoredRound {
    fn record(&self, games: &[Game]) -> Result<Record> {
        let fits = |game: &&Game| [self.names.len(), self.hands.len()] == [game.players(); 2];
        let game = games.get(self.table).filter(fits);
        let game = game.ok_or_else(|| damaged("a round does not fit its table"))?;
        let hand = |(seat, hand): (usize, &Option<String>)| {
            hand.as_deref().map(|hand| game.parse_hand(seat, hand)).transpose()
        };
        let hands =
            self.hands.iter().enumerate().map(hand).collect::<Result<_, _>>().map_err(damaged)?;
        let round = game.parse_round(&self.bids).map_err(damaged)?.undoubled();
        round.last().ok_or_else(|| damaged("a round has no bids"))?;
        let call = |&(seat, ref text): &(usize, String)| match text.parse() {
            Ok(action) if seat < game.players() && !matches!(action, Action::Bid(_)) => {
                Ok(Call { seat, action })
            }
            _ => Err(damaged("a round has a call that cannot be made")),
        };
        let mut calls: Vec<Call> = self.calls.iter().map(call).collect::<Result<_, _>>()?;
        if calls.is_empty() {
            calls.push(Record::usual_call(game, &round));
        }
        Ok(Record { game: game.clone(), names: self.names.clone(), hands, round, calls })
    }
}

fn damaged(cause: impl ToString) -> Error {
    FormatError::NotProfiles(printable(&cause.to_string(), 200)).into()
}
