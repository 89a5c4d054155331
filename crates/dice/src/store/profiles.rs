//! The profiles file: versioned JSON, written whole or not at all.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use base::files::decode;
use base::words::printable;
use base::{FileError, Folder, Monitor, Storage};
use serde::{Deserialize, Serialize};

use super::Error;
use crate::input;
use crate::opponents::{Habits, Learnt, Log, Profile, Profiles, Record, plain_name};
use crate::rules::{Action, Call, Game, Hand, Referee, Rules};

const FORMAT: &str = "bluff-profiles";
const VERSION: u64 = 1;
const MAX_BYTES: u64 = 256 << 20;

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
    rounds: Vec<StoredRound>,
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
    follows: String,
}

/// Where the profiles are kept unless a file is named.
pub fn profiles_file(storage: &dyn Storage) -> Result<PathBuf, Error> {
    Ok(storage.folder(Folder::Data).ok_or(Error::NoDataFolder)?.join("profiles.json"))
}

/// Reads a profiles file. One that does not exist yet knows nobody.
pub fn load_profiles(storage: &dyn Storage, path: &Path) -> Result<Profiles, Error> {
    match storage.read(path, MAX_BYTES) {
        Err(FileError::Read { source, .. }) if source.kind() == ErrorKind::NotFound => {
            Ok(Profiles::default())
        }
        bytes => from_json(&decode(&bytes?)).map_err(|error| error.in_file(path)),
    }
}

/// Loads the file, learns `logs`, and saves it if they held anything new.
pub fn learn(
    storage: &dyn Storage,
    path: &Path,
    logs: &[Log],
    monitor: &dyn Monitor,
) -> Result<Learnt, Error> {
    // Two updates at once would each lose the other's rounds. A folder that cannot be made matters
    // only if there is something to write, and the write will say so.
    let _claim = storage.claim(path);
    let mut profiles = load_profiles(storage, path)?;
    let learnt = profiles.absorb(logs, monitor)?;
    if learnt.new_rounds > 0 {
        save_profiles(storage, path, &profiles)?;
    }
    Ok(learnt)
}

/// A round that has ended at a real table. Its referee's own cups are stand-ins.
pub struct Witnessed {
    pub referee: Referee,
    /// By seat, as are the cups that were seen.
    pub names: Vec<String>,
    pub hands: Vec<Option<Hand>>,
}

/// The text of one profiles file that has all of these `files` and `rounds`, and whom it knows.
pub fn merge_profiles(
    files: &[String],
    rounds: Vec<Witnessed>,
    monitor: &dyn Monitor,
) -> Result<(String, Vec<Profile>), Error> {
    let record = |Witnessed { referee, names, hands }| Record {
        hands,
        ..Record::of(&referee, names.iter().map(|name| plain_name(name)).collect())
    };
    let rounds = rounds.into_iter().filter(|round| round.referee.showdown().is_some()).map(record);
    let new = rounds.filter(|round| round.speakers().iter().any(|name| !name.is_empty()));
    let mut files = files.iter().map(|text| from_json(text));
    let first = files.next().transpose()?.unwrap_or_default();
    let profiles = first.merged(files.collect::<Result<_, _>>()?, new, monitor)?;
    Ok((to_json(&profiles), profiles.players))
}

/// The habits of those with these names. A stranger is typical.
pub fn habits_by_name(players: Vec<Profile>, names: &[&str]) -> Vec<Habits> {
    let profiles = Profiles { players, ..Profiles::default() };
    names.iter().map(|name| profiles.habits(name).unwrap_or_default()).collect()
}

pub(crate) fn save_profiles(
    storage: &dyn Storage,
    path: &Path,
    profiles: &Profiles,
) -> Result<(), FileError> {
    storage
        .write(path, &[to_json(profiles).as_bytes()])
        .map_err(|source| FileError::Write { path: path.to_owned(), source })
}

fn from_json(text: &str) -> Result<Profiles, Error> {
    if text.trim().is_empty() {
        return Ok(Profiles::default());
    }
    let header: Header = serde_json::from_slice(text.as_bytes()).map_err(damaged)?;
    if header.format != FORMAT {
        return Err(damaged("it has another format"));
    } else if header.version != VERSION {
        return Err(Error::Version { found: header.version, known: VERSION });
    }
    let Contents { players, tables, rounds, .. } =
        serde_json::from_slice(text.as_bytes()).map_err(damaged)?;
    for Profile { honesty, bluff, risk, jump, .. } in &players {
        Habits::checked(honesty.estimate, bluff.estimate, risk.estimate, jump.estimate)
            .map_err(damaged)?;
    }
    let game = |table: StoredTable| Game::checked(table.rules, &table.cups, table.sides);
    let games: Vec<Game> =
        tables.into_iter().map(game).collect::<Result<_, _>>().map_err(damaged)?;
    let records = rounds.iter().map(|round| round.record(&games)).collect::<Result<_, _>>()?;
    Ok(Profiles { players, records, follows: rounds.into_iter().map(|r| r.follows).collect() })
}

fn to_json(profiles: &Profiles) -> String {
    let mut tables = Vec::new();
    let stored = |(record, follows): (&Record, &String)| {
        let game = &record.game;
        let (rules, cups) = (game.rules().clone(), game.cups().to_vec());
        let table = StoredTable { rules, cups, sides: game.sides() };
        let table = tables.iter().position(|known| *known == table).unwrap_or_else(|| {
            tables.push(table);
            tables.len() - 1
        });
        let hands = record.hands.iter().map(|hand| hand.as_ref().map(Hand::to_string)).collect();
        let (names, bids) = (record.names.clone(), record.round.to_string());
        let calls = record
            .unusual_calls()
            .iter()
            .map(|call| (call.seat, call.action.to_string()))
            .collect();
        StoredRound { table, names, hands, bids, calls, follows: follows.clone() }
    };
    let rounds = profiles.records.iter().zip(&profiles.follows).map(stored).collect();
    let (format, players) = (FORMAT.to_owned(), profiles.players.clone());
    let contents = Contents { format, version: VERSION, players, tables, rounds };
    serde_json::to_string(&contents).expect("profiles are plain data") + "\n"
}

impl StoredRound {
    fn record(&self, games: &[Game]) -> Result<Record, Error> {
        let fits = |game: &&Game| [self.names.len(), self.hands.len()] == [game.players(); 2];
        let game = games.get(self.table).filter(fits);
        let game = game.ok_or_else(|| damaged("a round does not fit its table"))?;
        let hand = |(seat, hand): (usize, &Option<String>)| {
            hand.as_deref().map(|hand| input::hand(game, seat, hand)).transpose()
        };
        let hands =
            self.hands.iter().enumerate().map(hand).collect::<Result<_, _>>().map_err(damaged)?;
        let round = input::round(game, &self.bids).map_err(damaged)?.undoubled();
        round.last().ok_or_else(|| damaged("a round has no bids"))?;
        let call = |&(seat, ref text): &(usize, String)| match input::action(text) {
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
    Error::NotProfiles { cause: printable(&cause.to_string(), 200) }
}
