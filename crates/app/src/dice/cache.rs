//! The user's cache, which keeps the quick solves, the cards, and any long solve that was given no file.
//!
//! A cache that is damaged or cannot be written costs a solve, and never an answer.

use std::fs;
use std::iter::once;
use std::path::{Path, PathBuf};
use std::sync::Once;

use base::{FileError, FileLock, Progress, Stop, files};
use dice::Game;
use dice::equilibrium::{Options, Resolver, Solver, Stopped, Strategy};

use super::checkpoint::{self, Checkpoints, FIRST_SECONDS, SolveFiles};
use crate::{App, Error, Files, Notice, Result};

/// How many of a game's places are searched for its strategy.
const READ_PLACES: usize = 4;

/// Keeps a solve in the cache, once it has run for long enough.
pub(super) struct InCache<'a, K> {
    app: &'a App<'a>,
    /// A solve that takes fewer seconds is not worth keeping.
    least_seconds: f64,
    /// Finds its place, at the first checkpoint.
    open: Option<Box<dyn FnOnce() -> Result<K> + 'a>>,
    checkpoints: Option<K>,
}

impl<'a, K> InCache<'a, K> {
    pub fn new(app: &'a App<'a>, open: impl FnOnce() -> Result<K> + 'a) -> Self {
        Self { app, least_seconds: FIRST_SECONDS, open: Some(Box::new(open)), checkpoints: None }
    }
}

impl<S, K: Checkpoints<S>> Checkpoints<S> for InCache<'_, K> {
    fn save(&mut self, solver: &S, seconds: f64) -> Result<()> {
        let opened = self.open.take_if(|_| seconds >= self.least_seconds).map(|open| open());
        let saved = opened.or(self.checkpoints.take().map(Ok)).map(|checkpoints| {
            checkpoints
                .and_then(|mut checkpoints| checkpoints.save(solver, seconds).map(|()| checkpoints))
        });
        self.checkpoints = saved.and_then(|saved| or_warn(saved, self.app));
        Ok(())
    }

    fn path(&self) -> Option<&Path> {
        self.checkpoints.as_ref()?.path()
    }

    fn kept_stronger(&self) -> bool {
        self.checkpoints.as_ref().is_some_and(K::kept_stronger)
    }
}

fn or_warn<T>(cached: Result<T>, app: &App) -> Option<T> {
    cached.inspect_err(|cause| warn_not_kept(cause, app)).ok()
}

pub(super) fn warn_not_kept(cause: &Error, app: &App) {
    let fix = "set BLUFF_CACHE to a folder that you can write to";
    app.warn(format!("this solve is not being kept ({cause}); {fix}").into());
}

/// The places for one thing in the cache: `name` with its `ending`, and then the same with a number
/// between them, for when another run is writing the first.
fn places(cache: &Path, name: &str, ending: &str) -> impl Iterator<Item = PathBuf> {
    let numbers = once(String::new()).chain((2_u64..).map(|number| format!("-{number}")));
    numbers.map(move |number| cache.join(format!("{name}{number}{ending}")))
}

/// The first of those places that no other run is writing, and that is `wanted`.
pub(super) fn claim(
    name: &str,
    ending: &str,
    wanted: impl Fn(&Path) -> bool,
    app: &App,
) -> Result<(PathBuf, FileLock)> {
    let cache =
        app.host.cache.as_ref().ok_or_else(|| Error::failed("this system has no cache folder"))?;
    for path in places(cache, name, ending) {
        fs::create_dir_all(files::folder_of(&path)).map_err(FileError::writing(&path))?;
        if let Some(lock) = FileLock::try_new(&path)?.filter(|_| wanted(&path)) {
            return Ok((path, lock));
        }
    }
    unreachable!("a folder does not hold every number")
}

/// The equilibrium of `game` in this file, with its exploitability, if it is whole and proves what it claims.
pub(super) fn sound_strategy(path: &Path, game: &Game) -> Option<(Strategy, f64)> {
    let kept = Strategy::load(path).ok().filter(|kept| !kept.is_tailored())?;
    let bounds =
        kept.game().check_serves("it", game).and_then(|()| kept.audit(&base::Silent)).ok()?;
    Some((kept, bounds.exploitability))
}

/// The files for a solve of `game`. The cache has the strongest equilibrium of each game, and
/// every locked solve.
pub(super) fn solve_files(game: &Game, is_locked: bool, app: &App) -> Result<SolveFiles> {
    let name = game.strategy_name() + if is_locked { "-locked" } else { "" };
    let (path, lock) = claim(&name, ".bluff", |path| !is_locked || !path.exists(), app)?;
    let kept = sound_strategy(&path, game);
    Ok(SolveFiles::new(path, Some(lock)).keeping_best(kept.map(|kept| kept.1)))
}

/// Keeps a strategy that was made to beat one player, if that took so many `seconds`.
pub(super) fn keep_exploit(strategy: &Strategy, seconds: f64, app: &App) -> Option<PathBuf> {
    let keep = || {
        let name = strategy.game().strategy_name() + "-exploit";
        let (path, _lock) = claim(&name, ".bluff", |path| !path.exists(), app)?;
        strategy.save(&path)?;
        Ok(path)
    };
    (seconds >= FIRST_SECONDS).then(keep).and_then(|kept| or_warn(kept, app))
}

/// What the equilibrium plays when it is given no strategy. A cached one serves if it has met the
/// target of the quick solve. Otherwise the solve starts, or goes on from where it was cut short.
pub(super) fn quick(game: &Game, app: &App) -> Result<Resolver> {
    // A solve checks its input before it reports, so nothing is announced that is then refused.
    let begun = Once::new();
    let monitor = |progress: Progress| {
        begun.call_once(|| (app.listener)(Notice::Solving(game)));
        app.monitor.proceed(progress)
    };
    let limits = Options::quick(game).start(&monitor)?;
    let (name, mut best, mut least) = (game.strategy_name(), None, f64::INFINITY);
    for file in
        app.host.cache.iter().flat_map(|cache| places(cache, &name, ".bluff").take(READ_PLACES))
    {
        match sound_strategy(&file, game) {
            Some((kept, exploitability)) if exploitability <= limits.target => {
                return Ok(kept.into());
            }
            Some((kept, exploitability)) if exploitability < least => {
                (best, least) = (Some((file, kept)), exploitability)
            }
            _ => {}
        }
    }
    let (file, kept) = best.unzip();
    let resumed = file.and_then(|file| {
        checkpoint::resume_game(&file, game, &limits.budget, &Files::default()).ok()
    });
    let mut solver = resumed.map_or_else(|| Solver::new(game, None, &limits.budget), Ok)?;
    kept.map_or(Ok(()), |kept| solver.keep_best_of(&kept, &limits.budget.for_set_up()))?;

    let mut checkpoints =
        InCache { least_seconds: 0.0, ..InCache::new(app, || solve_files(game, false, app)) };
    let (stopped, _) = checkpoint::run(
        &mut solver,
        |solver| solver.step(&limits),
        &limits.budget,
        &mut checkpoints,
    )?;
    let reached = solver.bounds().exploitability;
    match (stopped, checkpoints.path()) {
        (Stopped::Interrupt, _) => return Err(Stop::Cancelled.into()),
        (Stopped::Target, Some(file)) => (app.listener)(Notice::Cached(reached, file.to_owned())),
        (Stopped::Target, None) => {}
        _ => app.warn(
            format!(
                "the solve has come only to an exploitability of {reached:.3}, not {}, so this is not \
                 yet the equilibrium; each run goes on with it",
                limits.target
            )
            .into(),
        ),
    }
    Ok(solver.strategy().into())
}
