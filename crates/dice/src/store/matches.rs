//! A solved match, as a folder: `match.json`, and the two files of each round's solve.

use std::path::{Path, PathBuf};

use base::files::decode;
use base::{Monitor, Storage};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::solve::{load_solver, save_solver};
use super::tree::StoredGame;
use super::{Error, Start, check_writable, load_strategy};
use crate::equilibrium::solver::Solver;
use crate::equilibrium::strategy::same_game;
use crate::equilibrium::{
    EquilibriumError, FileFault, Ladder, MatchSolution, MatchStrategy, Options, Pace, Strategy,
    run_match,
};
use crate::rules::Game;

const INDEX: &str = "match.json";
const FORMAT: &str = "bluff-match";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;
/// The width to reach, unless a target or a time limit is given.
const USUAL_TARGET: f64 = 2e-3;

#[derive(Serialize, Deserialize)]
struct Index<G> {
    format: String,
    version: u32,
    game: G,
}

/// A folder that holds a solved match.
pub struct MatchFolder {
    path: PathBuf,
    ladder: Ladder,
}

impl MatchFolder {
    /// The match at `path`, which is its folder or its index, if there is one.
    pub fn find(storage: &dyn Storage, path: &Path) -> Result<Option<Self>, Error> {
        if storage.open(&folder(path).join(INDEX)).is_err() {
            Ok(None)
        } else {
            Self::open(storage, path).map(Some)
        }
    }

    pub fn open(storage: &dyn Storage, path: &Path) -> Result<Self, Error> {
        let (path, file) = (folder(path).to_owned(), folder(path).join(INDEX));
        let faulty = |fault| EquilibriumError::File { name: file.display().to_string(), fault };
        let index = serde_json::from_str::<Index<serde_json::Value>>(&decode(
            &storage.read(&file, MAX_BYTES)?,
        ))
        .ok();
        let index = index
            .filter(|index| index.format == FORMAT)
            .ok_or_else(|| faulty(FileFault::Foreign))?;
        if index.version > VERSION {
            return Err(faulty(FileFault::Newer { version: index.version, known: VERSION }).into());
        }
        let game = StoredGame::deserialize(index.game)
            .map_err(|_| faulty(FileFault::Malformed("it has no game")))?;
        Ok(Self { path, ladder: Ladder::new(&game.open().map_err(faulty)?.0)? })
    }

    /// The table of its first round.
    pub fn game(&self) -> &Game {
        &self.ladder.start
    }

    /// The strategy of the round with the cups of `game`.
    pub fn round(&self, storage: &dyn Storage, game: &Game) -> Result<Strategy, Error> {
        let round = self.ladder.games().find(|round| round.cups() == game.cups());
        // Where there is none, this names the difference.
        same_game(
            "the match",
            round.unwrap_or(self.game()),
            &self.game().in_match(game.cups(), false)?,
        )?;
        let file = round_file(&self.path, game);
        let strategy = load_strategy(storage, &file)?;
        same_game(&file.display().to_string(), strategy.game(), round.unwrap_or(game))?;
        Ok(strategy)
    }

    pub fn load(&self, storage: &dyn Storage) -> Result<MatchStrategy, Error> {
        let rounds = self.ladder.games().map(|game| Ok(self.round(storage, game)?.into()));
        Ok(MatchStrategy {
            rounds: rounds.collect::<Result<_, Error>>()?,
            ladder: self.ladder.clone(),
        })
    }
}

/// Refuses a match other than the `stored` one, naming the difference.
fn same_match(name: &str, stored: &Game, wanted: &Game) -> Result<(), EquilibriumError> {
    same_game(name, stored, wanted)?;
    let [stored, wanted] =
        [stored, wanted].map(|game| (game.rules().penalty, game.rules().next_opener));
    let difference = "its rules have another penalty or next opener".into();
    if stored == wanted {
        Ok(())
    } else {
        Err(EquilibriumError::OtherGame { name: name.into(), difference })
    }
}

/// Solves a match of two players, on a machine with so many bytes `available`, if it says.
pub fn solve_match(
    storage: &dyn Storage,
    start: Start,
    options: &Options,
    available: Option<u64>,
    monitor: &dyn Monitor,
) -> Result<MatchSolution, Error> {
    if options.lock.is_some() {
        return Err(EquilibriumError::LockOnMatch.into());
    }
    let (ladder, resumed) = match start {
        Start::Afresh(game) => (Ladder::new(game)?, None),
        Start::Resume(path, game) => {
            let stored = MatchFolder::open(storage, path)?;
            same_match(&path.display().to_string(), stored.game(), game.unwrap_or(stored.game()))?;
            (stored.ladder, Some(stored.path))
        }
    };
    let usual = options.time_limit.is_none().then_some(USUAL_TARGET);
    let pace = Pace::new(
        Options { target: options.target.or(usual), ..options.clone() }.limits(available)?,
        monitor,
    );
    let solver = |game: &Game| match &resumed {
        None => Ok(Solver::new(game, None, &pace.limits)?),
        Some(path) => load_solver(storage, &round_file(path, game), Some(game), &pace.limits),
    };
    let solvers = ladder
        .games()
        .collect::<Vec<_>>()
        .into_par_iter()
        .map(solver)
        .collect::<Result<_, Error>>()?;

    let out = options.out.as_deref().map(folder).or(resumed.as_deref());
    if let Some(out) = out {
        storage
            .claim(&out.join(INDEX))
            .map_err(|source| EquilibriumError::Unwritable { path: out.into(), source })?;
        check_writable(storage, &out.join(INDEX))?;
    }
    let index =
        Index { format: FORMAT.into(), version: VERSION, game: StoredGame::new(&ladder.start) };
    let index = serde_json::to_vec(&index).expect("it is plain data");
    // The index goes last, so that a folder which has one is whole.
    let keep = |solvers: &[&Solver]| {
        let Some(out) = out else { return Ok(()) };
        solvers.par_iter().try_for_each(|solver| {
            save_solver(storage, &round_file(out, &solver.game), solver, &solver.strategy())
        })?;
        let path = out.join(INDEX);
        storage
            .write(&path, &[&index, b"\n"])
            .map_err(|source| EquilibriumError::Write { path, source })
    };
    Ok(run_match(ladder, solvers, pace, &keep)?)
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|_| path.ends_with(INDEX)).unwrap_or(path)
}

fn round_file(folder: &Path, game: &Game) -> PathBuf {
    folder.join(format!("{}.bluff", base::words::joined(game.cups(), "v")))
}
