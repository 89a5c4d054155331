//! Solving a round or a match of two players, and keeping the result.

use std::path::{Path, PathBuf};

use base::files::{self, identity};
use base::words::shown_path;
use dice::equilibrium::{Locks, MatchSolution, MatchSolver, Options, Solution, Solver, Strategy};
use serde::Serialize;

use super::TableSpec;
use super::cache::{self, InCache};
use super::checkpoint::{self, Checkpoints, SolveFiles};
use super::match_folder::{self, MatchFiles, MatchFolder};
use crate::files::Existing;
use crate::{App, Error, Files, Notice, Request, Result, Source};

const MAX_LOCK_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub struct Solve {
    /// With `resume`, it is checked against the file's.
    pub table: Option<TableSpec>,
    pub options: Options,
    /// Unless given, it is `resume`, or else the cache.
    pub out: Option<PathBuf>,
    /// Whether `out` may be replaced.
    pub force: bool,
    pub resume: Option<PathBuf>,
    pub lock: Option<PathBuf>,
}

/// The same for a whole match, whose files are a folder.
pub struct SolveMatch(pub Solve);

/// An answer, with the place where its strategy is kept.
#[derive(Serialize)]
pub struct Saved<T> {
    #[serde(flatten)]
    pub answer: T,
    /// There is none after a solve that was given no file and took under a second, or for
    /// whose game the cache already had a stronger strategy.
    pub file: Option<String>,
}

impl<T> Saved<T> {
    pub(super) fn new(answer: T, file: Option<&Path>) -> Self {
        Self { answer, file: file.map(|file| file.to_string_lossy().into()) }
    }
}

/// The path that a solve both goes on from and writes, if it does.
fn in_place<'a>(resume: Option<&'a Path>, out: Option<&Path>) -> Option<&'a Path> {
    resume.filter(|resume| out.is_none_or(|out| identity(out) == identity(resume)))
}

impl Request for Solve {
    type Answer = Saved<Solution>;

    fn answer(self, app: &App) -> Result<Self::Answer> {
        let (limits, files) = (self.options.start(app.monitor)?, &app.host.files);
        let in_place = in_place(self.resume.as_deref(), self.out.as_deref());
        if let Some(path) = self.resume.as_deref().filter(|path| MatchFolder::is_at(path)) {
            return Err(Error::bad_input(format!(
                "{} is a whole match; resume it as one, or name a round's file in it",
                shown_path(path)
            )));
        }
        let claim_out = || {
            let existing = Existing::KeepOrResume.unless(self.force);
            self.out.as_deref().map(|out| SolveFiles::claim(out, existing, files)).transpose()
        };
        let (mut solver, given) = match (&self.resume, in_place) {
            (Some(_), _) if self.lock.is_some() => {
                return Err(Error::bad_input(
                    "a resumed solve keeps the locks that it began with; leave out the lock file, or solve afresh",
                ));
            }
            (_, Some(path)) => {
                // What is no solve is refused as an input, before it is checked as an output.
                if !checkpoint::state_file(path).is_file() {
                    Strategy::load(path)?;
                }
                let given = SolveFiles::claim(path, Existing::Replace, files)?;
                (checkpoint::resume(path, &limits.budget, &Files::default())?, Some(given))
            }
            (Some(path), None) => (checkpoint::resume(path, &limits.budget, files)?, claim_out()?),
            (None, None) => {
                let game = self.table.clone().unwrap_or_default().game(None, app)?;
                game.check_solvable()?;
                let read = |path| {
                    Source::File(path)
                        .parse(MAX_LOCK_BYTES, app, |text| Locks::from_toml(text, &game))
                };
                let locks = self.lock.clone().map(read).transpose()?;
                (Solver::new(&game, locks, &limits.budget)?, claim_out()?)
            }
        };
        let (game, is_locked) = (solver.game().clone(), solver.is_locked());
        if let (Some(path), Some(table)) = (&self.resume, &self.table) {
            solver.game().check_serves(&shown_path(path), &table.game(Some(&game), app)?)?;
        }

        let mut checkpoints: Box<dyn Checkpoints<Solver>> = match given {
            Some(given) => Box::new(given),
            None => Box::new(InCache::new(app, || cache::solve_files(&game, is_locked, app))),
        };
        let (stopped, seconds) = checkpoint::run(
            &mut solver,
            |solver| solver.step(&limits),
            &limits.budget,
            &mut *checkpoints,
        )?;
        tell_if_stronger_was_kept(&*checkpoints, "this game", app);
        Ok(Saved::new(
            solver.solution(stopped, seconds),
            checkpoints.path().filter(|_| !checkpoints.kept_stronger()),
        ))
    }
}

fn tell_if_stronger_was_kept<S>(checkpoints: &dyn Checkpoints<S>, what: &str, app: &App) {
    if let Some(path) = checkpoints.path().filter(|_| checkpoints.kept_stronger()) {
        let text = format!(
            "The cache already had a stronger strategy for {what}, which stays in {}",
            path.display()
        );
        (app.listener)(Notice::Remark(text.into()));
    }
}

impl Request for SolveMatch {
    type Answer = Saved<MatchSolution>;

    fn answer(self, app: &App) -> Result<Self::Answer> {
        let (Solve { table, options, out, force, resume, lock }, files) = (self.0, &app.host.files);
        if lock.is_some() {
            return Err(Error::bad_input(
                "a match takes no locks; solve one round with them instead",
            ));
        }
        let limits = options.start_match(app.monitor)?;
        let [resume, out] = [&resume, &out].map(|path| path.as_deref().map(match_folder::folder));
        let (in_place, own_files) = (in_place(resume, out), Files::default());
        let inputs = if in_place.is_some() { &own_files } else { files };

        let stored = resume.map(|path| MatchFolder::open(path, inputs)).transpose()?;
        let game = table.unwrap_or_default().game(stored.as_ref().map(MatchFolder::game), app)?;
        stored.as_ref().map_or(Ok(()), |stored| stored.check_game(&game))?;
        let tables = MatchSolver::tables(&game, &limits.budget)?;
        let existing = Existing::KeepOrResume.unless(force || in_place.is_some());
        let mut checkpoints: Box<dyn Checkpoints<MatchSolver>> = match in_place.or(out) {
            Some(path) => Box::new(MatchFiles::claim(path, &game, &tables, existing, files)?),
            None => Box::new(InCache::new(app, || MatchFiles::in_cache(&game, &tables, app))),
        };
        let mut solver = match &stored {
            Some(stored) => stored.resume(&limits.budget, inputs)?,
            None => match_folder::start(&game, &limits.budget)?,
        };
        let (stopped, seconds) = checkpoint::run(
            &mut solver,
            |solver| solver.step(&limits),
            &limits.budget,
            &mut *checkpoints,
        )?;
        tell_if_stronger_was_kept(&*checkpoints, "some of the rounds", app);
        Ok(Saved::new(solver.solution(stopped, seconds), checkpoints.path()))
    }
}

/// Writes a strategy that is at hand to a file.
pub struct Save<'a> {
    pub strategy: &'a Strategy,
    pub out: &'a Path,
    pub force: bool,
}

impl Request for Save<'_> {
    type Answer = ();

    fn answer(self, app: &App) -> Result<()> {
        let bytes = self.strategy.to_bytes();
        // Writing a file again as it is loses nothing.
        let is_there = self.out.is_file()
            && files::read(self.out, bytes.len() as u64).is_ok_and(|old| old == bytes);
        let _lock =
            app.host.files.claim(self.out, Existing::Keep.unless(self.force || is_there))?;
        Ok(files::write(self.out, &bytes)?)
    }
}
