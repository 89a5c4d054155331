//! The profiles file: versioned JSON, written whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use zerosum::Monitor;

use super::{Habits, Learnt, Log, Profile, Profiles, Record};
use crate::error::printable;
use crate::input::read_text;
use crate::{Error, Game, Hand, Rules};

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
    follows: String,
}

impl Profiles {
    /// `bluff/profiles.json` in the user's data folder.
    pub fn default_path() -> Result<PathBuf, Error> {
        Ok(dirs::data_dir().ok_or(Error::NoDataFolder)?.join("bluff").join("profiles.json"))
    }

    /// Reads a profiles file. One that does not exist yet knows nobody.
    pub fn load(path: &Path) -> Result<Self, Error> {
        match read_text(path, MAX_BYTES) {
            Err(Error::Read { source, .. }) if source.kind() == io::ErrorKind::NotFound => {
                Ok(Self::default())
            }
            text => Self::from_json(&text?).map_err(|error| error.in_file(path)),
        }
    }

    /// Writes the file, and its folder if need be.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let contents = self.contents();
        let write = || {
            fs::create_dir_all(folder(path))?;
            zerosum::files::write_whole(path, |out| {
                serde_json::to_writer(&mut *out, &contents)?;
                writeln!(out)
            })
        };
        write().map_err(|source| Error::Write { path: path.to_owned(), source })
    }

    /// Loads the file, learns `logs`, and saves it if they held anything new.
    pub fn update(path: &Path, logs: &[Log], monitor: &dyn Monitor) -> Result<Learnt, Error> {
        // Two updates at once would each lose the other's rounds. The file itself is replaced, so
        // its folder is what is locked, on the systems that allow it.
        let _lock = fs::create_dir_all(folder(path))
            .and_then(|()| File::open(folder(path)))
            .and_then(|folder| folder.lock().map(|()| folder));
        let mut profiles = Self::load(path)?;
        let learnt = profiles.learn(logs, monitor)?;
        if learnt.new_rounds > 0 {
            profiles.save(path)?;
        }
        Ok(learnt)
    }

    fn from_json(text: &str) -> Result<Self, Error> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let header: Header = serde_json::from_str(text).map_err(damaged)?;
        if header.format != FORMAT {
            return Err(damaged("it has another format"));
        } else if header.version != VERSION {
            return Err(Error::Version { found: header.version, known: VERSION });
        }
        let Contents { players, tables, rounds, .. } =
            serde_json::from_str(text).map_err(damaged)?;
        for Profile { honesty, bluff, risk, jump, .. } in &players {
            Habits::new(honesty.estimate, bluff.estimate, risk.estimate, jump.estimate)
                .map_err(damaged)?;
        }
        let game = |table: StoredTable| Game::new(table.rules, &table.cups, table.sides);
        let games: Vec<Game> =
            tables.into_iter().map(game).collect::<Result<_, _>>().map_err(damaged)?;
        let records = rounds.iter().map(|round| round.record(&games)).collect::<Result<_, _>>()?;
        Ok(Self { players, records, follows: rounds.into_iter().map(|r| r.follows).collect() })
    }

    fn contents(&self) -> Contents {
        let mut tables = Vec::new();
        let stored = |(record, follows): (&Record, &String)| {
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
            StoredRound { table, names, hands, bids, follows: follows.clone() }
        };
        let rounds = self.records.iter().zip(&self.follows).map(stored).collect();
        let (format, players) = (FORMAT.to_owned(), self.players.clone());
        Contents { format, version: VERSION, players, tables, rounds }
    }
}

impl StoredRound {
    fn record(&self, games: &[Game]) -> Result<Record, Error> {
        let fits = |game: &&Game| [self.names.len(), self.hands.len()] == [game.players(); 2];
        let game = games.get(self.table).filter(fits);
        let game = game.ok_or_else(|| damaged("a round does not fit its table"))?;
        let hand = |(seat, hand): (usize, &Option<String>)| {
            hand.as_deref().map(|hand| game.parse_hand(seat, hand)).transpose()
        };
        let hands =
            self.hands.iter().enumerate().map(hand).collect::<Result<_, _>>().map_err(damaged)?;
        let round = game.parse_round(&self.bids).map_err(damaged)?;
        round.last().ok_or_else(|| damaged("a round has no bids"))?;
        Ok(Record { game: game.clone(), names: self.names.clone(), hands, round })
    }
}

fn damaged(cause: impl ToString) -> Error {
    Error::NotProfiles { cause: printable(&cause.to_string(), 200) }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
