//! Keeping a solve as it goes: the strategy in one file, and the solver's state beside it.

use std::path::{Path, PathBuf};

use base::words::shown_path;
use base::{Budget, FileLock, files};
use dice::Game;
use dice::equilibrium::{Solver, Stopped, Strategy};

use crate::files::{Existing, lock_to_write};
use crate::{Error, Files, Result};

/// The file that makes a folder of solves a match.
pub(super) const MATCH_INDEX: &str = "match.json";

/// The first checkpoint comes after this many seconds, and the later ones at doubling times.
pub(super) const FIRST_SECONDS: f64 = 1.0;
/// They are at most so many seconds apart,
const MOST_SECONDS: f64 = 120.0;
/// unless they would then take more than this share of the time.
const MOST_SHARE: f64 = 0.03;

/// Where the checkpoints of a solver go.
pub(super) trait Checkpoints<S> {
    /// Stores a solver that has run for so many seconds.
    fn save(&mut self, solver: &S, seconds: f64) -> Result<()>;

    /// The file or the folder, if anything is kept.
    fn path(&self) -> Option<&Path>;

    /// Whether the last save left a stronger strategy that was there before.
    fn kept_stronger(&self) -> bool;
}

/// Takes steps until one says why the solver has stopped, with checkpoints between them and at the end.
/// Gives the reason, and the seconds until then.
pub(super) fn run<S>(
    solver: &mut S,
    step: impl Fn(&mut S) -> Option<Stopped>,
    budget: &Budget,
    checkpoints: &mut dyn Checkpoints<S>,
) -> Result<(Stopped, f64)> {
    let mut due = FIRST_SECONDS;
    loop {
        let (stopped, now) = (step(solver), budget.elapsed());
        if stopped.is_some() || now >= due {
            checkpoints.save(solver, now)?;
            due = now + now.min(MOST_SECONDS).max((budget.elapsed() - now) / MOST_SHARE);
        }
        if let Some(stopped) = stopped {
            return Ok((stopped, now));
        }
    }
}

/// The two files of one solve.
pub(super) struct SolveFiles {
    path: PathBuf,
    _locks: Vec<FileLock>,
    /// The solver's iterations when it was last saved.
    saved: Option<u64>,
    /// A solver that is more exploitable than this is not saved.
    to_beat: f64,
    kept_stronger: bool,
}

impl SolveFiles {
    /// Those at `path`, which the caller has the right to replace.
    pub fn new(path: PathBuf, locks: impl IntoIterator<Item = FileLock>) -> Self {
        Self {
            path,
            _locks: locks.into_iter().collect(),
            saved: None,
            to_beat: f64::INFINITY,
            kept_stronger: false,
        }
    }

    /// Checks and locks those at `path`, for a command to write.
    pub fn claim(path: &Path, existing: Existing, files: &Files) -> Result<Self> {
        let lock = files.claim(path, existing)?;
        // A solve writes many times, which a stream cannot take.
        files::check_writable(path)?;
        files.output(&state_file(path))?;
        existing.check(&state_file(path))?;
        // The solve of a match locks only its index, for all its rounds.
        let index = path.with_file_name(MATCH_INDEX);
        let of_match = index.is_file().then(|| lock_to_write(&index)).transpose()?;
        Ok(Self::new(path.to_owned(), lock.into_iter().chain(of_match)))
    }

    /// The same files, which are not to be replaced by a strategy that is more exploitable than this.
    pub fn keeping_best(self, exploitability: Option<f64>) -> Self {
        Self { to_beat: exploitability.unwrap_or(f64::INFINITY), ..self }
    }
}

impl Checkpoints<Solver> for SolveFiles {
    fn save(&mut self, solver: &Solver, _: f64) -> Result<()> {
        let now = Some(solver.iterations());
        self.kept_stronger = solver.bounds().exploitability > self.to_beat;
        if self.saved != now && !self.kept_stronger {
            // The state goes first, since a solve can go on from that alone.
            files::write(&state_file(&self.path), &solver.state())?;
            files::write(&self.path, &solver.strategy().to_bytes())?;
            self.saved = now;
        }
        Ok(())
    }

    fn path(&self) -> Option<&Path> {
        Some(&self.path)
    }

    fn kept_stronger(&self) -> bool {
        self.kept_stronger
    }
}

/// Takes up the solve whose strategy is at `path`.
pub(super) fn resume(path: &Path, budget: &Budget, files: &Files) -> Result<Solver> {
    let state = state_file(path);
    // A solve that was killed in its first checkpoint may have written the state alone.
    let is_alone = !path.exists() && state.exists();
    let stored =
        (!is_alone).then(|| Ok::<_, Error>(Strategy::load(files.input(path)?)?)).transpose()?;
    if stored.is_some() && !state.exists() {
        let (path, state) = (shown_path(path), shown_path(&state));
        return Err(Error::bad_input(format!(
            "{path} cannot be resumed without {state}, which `dice solve` writes beside its strategy; copy that too, or solve afresh"
        )));
    }
    budget.fit(bytes_to_resume(path))?;
    let mut solver = Solver::load_state(files.input(&state)?)?;
    if let Some(stored) = stored {
        stored.game().check_serves(&shown_path(path), solver.game())?;
        if stored.is_tailored() != solver.is_locked() {
            let (path, state) = (shown_path(path), shown_path(&state));
            return Err(Error::bad_input(format!(
                "{state} is not the state of the solve that wrote {path}; solve afresh"
            )));
        }
        solver.keep_best_of(&stored, &budget.for_set_up())?;
    }
    Ok(solver)
}

/// The same, where it must be a solve of `game`.
pub(super) fn resume_game(
    path: &Path,
    game: &Game,
    budget: &Budget,
    files: &Files,
) -> Result<Solver> {
    let solver = resume(path, budget, files)?;
    solver.game().check_serves(&shown_path(path), game)?;
    Ok(solver)
}

/// The memory that it takes to go on with the solve at `path`.
pub(super) fn bytes_to_resume(path: &Path) -> f64 {
    Solver::BYTES_PER_STATE_BYTE * state_file(path).metadata().map_or(0, |state| state.len()) as f64
}

pub(super) fn state_file(strategy: &Path) -> PathBuf {
    let mut name = strategy.as_os_str().to_owned();
    name.push(".state");
    name.into()
}
