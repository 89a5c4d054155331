//! A solved match, as a folder: `match.json`, and the two files of each round's solve.
//!
//! The folder verifies and resumes wherever a solve is cut off. Each file is replaced whole, and
//! any round's strategy goes with any other's. Until every round has its files, the index says that
//! the folder is empty, and each round then stands at the start of its solve.

use std::fs;
use std::path::{Path, PathBuf};

use base::words::{joined, shown_path};
use base::{Budget, FileError, FileLock, files};
use dice::Game;
use dice::equilibrium::{MatchIndex, MatchSolver, MatchStrategy, Resolver, Solver, Strategy};
use rayon::prelude::*;

use super::cache;
use super::checkpoint::{self, Checkpoints, MATCH_INDEX as INDEX, SolveFiles, state_file};
use crate::files::Existing;
use crate::{App, Error, Files, Result};

const MAX_INDEX_BYTES: u64 = 1 << 20;

/// The folder that `path` names, which it may do by its index.
pub(super) fn folder(path: &Path) -> &Path {
    if path.ends_with(INDEX) { files::folder_of(path) } else { path }
}

fn round_file(folder: &Path, game: &Game) -> PathBuf {
    folder.join(format!("{}.bluff", joined(game.cups(), "v")))
}

/// A folder that holds a solved match.
pub struct MatchFolder {
    path: PathBuf,
    index: MatchIndex,
}

impl MatchFolder {
    /// Whether `path` names such a folder.
    pub fn is_at(path: &Path) -> bool {
        folder(path).join(INDEX).is_file()
    }

    pub fn open(path: &Path, files: &Files) -> Result<Self> {
        if folder(path).is_file() {
            let path = shown_path(path);
            return Err(Error::bad_input(format!(
                "cannot read {path}: it is a file, and a match is a folder"
            )));
        }
        let file = folder(path).join(INDEX);
        let faulty = |fault| Error::from(fault).after(&(shown_path(&file) + ": "));
        let index = MatchIndex::from_bytes(&files.read(&file, MAX_INDEX_BYTES)?).map_err(faulty)?;
        let opened = Self { path: folder(path).to_owned(), index };
        // All its rounds are inputs, whichever of them are read.
        for table in opened.tables()? {
            files.input(&round_file(&opened.path, &table))?;
        }
        Ok(opened)
    }

    /// The table of its first round.
    pub fn game(&self) -> &Game {
        &self.index.game
    }

    /// Refuses a match other than its own, naming the difference.
    pub(super) fn check_game(&self, game: &Game) -> Result<()> {
        Ok(self.index.check_game(&shown_path(&self.path), game)?)
    }

    fn tables(&self) -> Result<Vec<Game>> {
        Ok(MatchSolver::tables(self.game(), &Budget::unlimited())?)
    }

    /// The strategy of the round with the cups of `game`.
    pub(super) fn round(&self, game: &Game) -> Result<Strategy> {
        match self.tables()?.iter().find(|table| table.cups() == game.cups()) {
            Some(table) => self.strategy(table),
            None => {
                Err(self.index.check_game("the match", game).expect_err("it has other cups").into())
            }
        }
    }

    fn strategy(&self, table: &Game) -> Result<Strategy> {
        if self.index.is_empty {
            return Ok(Solver::new(table, None, &Budget::unlimited())?.strategy());
        }
        let file = round_file(&self.path, table);
        let strategy = Strategy::load(&file)?;
        strategy.game().check_serves(&shown_path(&file), table)?;
        Ok(strategy)
    }

    /// Every round's strategy.
    pub fn load(&self) -> Result<MatchStrategy> {
        let rounds =
            self.tables()?.into_iter().map(|table| self.strategy(&table).map(Resolver::from));
        Ok(MatchStrategy::new(self.game(), &rounds.collect::<Result<Vec<_>>>()?)?)
    }

    /// Takes up its solve.
    pub(super) fn resume(&self, budget: &Budget, files: &Files) -> Result<MatchSolver> {
        if self.index.is_empty {
            return start(self.game(), budget);
        }
        let file = |table: &Game| round_file(&self.path, table);
        budget.fit(
            self.tables()?.iter().map(|table| checkpoint::bytes_to_resume(&file(table))).sum(),
        )?;
        MatchSolver::new(self.game(), budget, |table| {
            checkpoint::resume_game(&file(table), table, budget, files)
        })
    }
}

/// Starts the solve of a match.
pub(super) fn start(game: &Game, budget: &Budget) -> Result<MatchSolver> {
    MatchSolver::new(game, budget, |table| Ok(Solver::new(table, None, budget)?))
}

/// The folder that a match's solve writes.
pub(super) struct MatchFiles {
    path: PathBuf,
    game: Game,
    _lock: Option<FileLock>,
    rounds: Vec<SolveFiles>,
    /// Whether it already holds every round of this match.
    is_whole: bool,
}

impl MatchFiles {
    /// Makes, checks and locks the folder at `path`, for the match of `game` with these `tables`.
    pub fn claim(
        path: &Path,
        game: &Game,
        tables: &[Game],
        existing: Existing,
        files: &Files,
    ) -> Result<Self> {
        let (path, index) = (folder(path), folder(path).join(INDEX));
        files.output_folder(path)?;
        if path.is_file() {
            let path = shown_path(path);
            return Err(Error::bad_input(format!(
                "cannot write {path}: it is a file, and a match needs a folder"
            )));
        }
        fs::create_dir_all(path).map_err(FileError::writing(path))?;
        let lock = files.claim(&index, Existing::Replace)?;
        let stored = MatchFolder::open(path, &Files::default()).ok();
        let existing = existing.unless(stored.is_some_and(|stored| stored.index.is_empty));
        existing.check(&index)?;
        for round in tables.iter().map(|table| round_file(path, table)) {
            for file in [state_file(&round), round] {
                files.output(&file)?;
                existing.check(&file)?;
            }
        }
        let claimed = Self::new(path, game, tables, lock);
        if !index.exists() {
            claimed.write_index(true)?;
        }
        Ok(claimed)
    }

    /// The folder for this match in the cache, which keeps the strongest strategy of each round.
    pub fn in_cache(game: &Game, tables: &[Game], app: &App) -> Result<Self> {
        let switches = serde_json::json!(game.rules());
        let word = |switch: &str| switches[switch].as_str().unwrap_or_default().replace('-', "");
        let house = game
            .rules()
            .name()
            .is_none()
            .then(|| format!("-{}-{}", word("penalty"), word("next_opener")));
        let name = format!("{}-match{}", game.strategy_name(), house.unwrap_or_default());
        let (index, lock) = cache::claim(&name, &format!("/{INDEX}"), |_| true, app)?;
        let mut kept = Self::new(folder(&index), game, tables, Some(lock));
        let holding = |(files, table): (SolveFiles, &Game)| {
            let strategy =
                kept.is_whole.then(|| cache::sound_strategy(&round_file(&kept.path, table), table));
            files.keeping_best(strategy.flatten().map(|kept| kept.1))
        };
        kept.rounds =
            std::mem::take(&mut kept.rounds).into_par_iter().zip(tables).map(holding).collect();
        Ok(kept)
    }

    fn new(path: &Path, game: &Game, tables: &[Game], lock: Option<FileLock>) -> Self {
        let stored = MatchFolder::open(path, &Files::default());
        let is_whole =
            stored.is_ok_and(|stored| !stored.index.is_empty && stored.check_game(game).is_ok());
        let rounds =
            tables.iter().map(|table| SolveFiles::new(round_file(path, table), None)).collect();
        Self { path: path.to_owned(), game: game.clone(), _lock: lock, rounds, is_whole }
    }

    fn write_index(&self, is_empty: bool) -> Result<()> {
        let index = MatchIndex { game: self.game.clone(), is_empty };
        Ok(files::write(&self.path.join(INDEX), &index.to_bytes())?)
    }
}

impl Checkpoints<MatchSolver> for MatchFiles {
    fn save(&mut self, solver: &MatchSolver, seconds: f64) -> Result<()> {
        if !self.is_whole {
            self.write_index(true)?;
        }
        let rounds = self.rounds.par_iter_mut().zip(solver.rounds());
        rounds.try_for_each(|(files, solver)| files.save(solver, seconds))?;
        if !self.is_whole {
            self.write_index(false)?;
            self.is_whole = true;
        }
        Ok(())
    }

    fn path(&self) -> Option<&Path> {
        Some(&self.path)
    }

    fn kept_stronger(&self) -> bool {
        self.rounds.iter().any(SolveFiles::kept_stronger)
    }
}
