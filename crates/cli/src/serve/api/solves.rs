//! Dice solves, which run in the background for as long as a client keeps asking about them.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use axum::Json;
use axum::extract::{Path, State};
use dice::Game;
use dice::equilibrium::{self, Options, Overview, Solution, Strategy};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::oneshot;
use zerosum::Progress;

use super::table::Table;
use super::{Reply, Shared};
use crate::serve::body::Body;
use crate::serve::refusal::Refusal;
use crate::serve::store::lock;
use crate::serve::{limits, work};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Start {
    table: Table,
    target: f64,
    time_limit: f64,
}

impl Default for Start {
    fn default() -> Self {
        Self { table: Table::default(), target: 1e-3, time_limit: 30.0 }
    }
}

pub struct Solve {
    game: Game,
    started: Instant,
    watch: Mutex<Watch>,
    end: OnceLock<Result<Ending, String>>,
}

struct Ending {
    /// The solution as a client sees it.
    summary: Value,
    seconds: f64,
    strategy: Arc<Strategy>,
}

impl Ending {
    fn of(solution: Solution) -> Self {
        let (summary, seconds) = (json!(solution), solution.seconds);
        Self { summary, seconds, strategy: Arc::new(solution.strategy) }
    }
}

/// What passes between the solver and the client while it runs.
struct Watch {
    trace: Vec<Bounds>,
    last_asked: Instant,
    cancelled: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
struct Bounds {
    lower: f64,
    upper: f64,
}

#[derive(Serialize)]
pub struct Status {
    id: String,
    game: Game,
    running: bool,
    seconds: f64,
    trace: Vec<Bounds>,
    result: Option<Value>,
}

impl Solve {
    fn new(game: Game) -> Self {
        let started = Instant::now();
        let watch = Watch { trace: Vec::new(), last_asked: started, cancelled: false };
        Self { game, started, watch: Mutex::new(watch), end: OnceLock::new() }
    }

    pub fn strategy(&self) -> Result<Arc<Strategy>, Refusal> {
        let ending = self.end.get().and_then(|end| end.as_ref().ok());
        ending.map(|ending| Arc::clone(&ending.strategy)).ok_or(Refusal::Unsolved)
    }

    /// Records a report, and returns whether the solve is still wanted.
    fn proceed(&self, progress: Progress) -> bool {
        let mut watch = lock(&self.watch);
        let bounds = progress.bounds.map(|(lower, upper)| Bounds { lower, upper });
        if bounds.as_ref() != watch.trace.last() {
            watch.trace.extend(bounds);
        }
        watch.cancelled |= watch.last_asked.elapsed() > limits::SOLVE_LEASE;
        !watch.cancelled
    }

    fn status(&self, id: String) -> Reply<Status> {
        let ending = self.end.get().map(Result::as_ref).transpose().map_err(Refusal::internal)?;
        let mut watch = lock(&self.watch);
        watch.last_asked = Instant::now();
        Ok(Json(Status {
            id,
            game: self.game.clone(),
            running: ending.is_none(),
            seconds: ending.map_or(self.started.elapsed().as_secs_f64(), |ending| ending.seconds),
            trace: watch.trace.clone(),
            result: ending.map(|ending| ending.summary.clone()),
        }))
    }
}

pub async fn start(State(server): Shared, Body(request): Body<Start>) -> Reply<Status> {
    request.table.dice.iter().try_for_each(|&dice| limits::SOLVED_CUP.check(dice))?;
    limits::SOLVED_SIDES.check(request.table.sides)?;
    limits::SOLVE_SECONDS.check(request.time_limit.ceil() as usize)?;
    let options = Options::default().target(request.target).time_limit(request.time_limit);
    let options = options.memory_limit(limits::SOLVE_GIB);
    let solve = Arc::new(Solve::new(request.table.game()?));

    // The library checks its input before its first report, so the answer waits for either.
    let (accepted, acceptance) = oneshot::channel();
    let (slot, shared) = (server.dice_solves.take()?, Arc::clone(&solve));
    tokio::task::spawn_blocking(move || {
        let accepted = Mutex::new(Some(accepted));
        let tell = |verdict| lock(&accepted).take().map(|accepted| accepted.send(verdict));
        let monitor = |progress| {
            tell(Ok(()));
            shared.proceed(progress)
        };
        let solved = work::apart(|| Ok(equilibrium::solve(&shared.game, &options, &monitor)?));
        drop(slot);
        let (ending, verdict) = match solved {
            Ok(solution) => (Ok(Ending::of(solution)), Ok(())),
            Err(refusal) => (Err(refusal.to_string()), Err(refusal)),
        };
        shared.end.get_or_init(|| ending);
        tell(verdict);
    });
    acceptance.await.map_err(Refusal::internal)??;
    solve.status(server.solves.add(Arc::clone(&solve))?)
}

pub async fn show(State(server): Shared, Path(id): Path<String>) -> Reply<Status> {
    server.solves.get(&id)?.status(id)
}

/// The solver stops at its next report, and keeps the strategy that it has.
pub async fn cancel(State(server): Shared, Path(id): Path<String>) -> Reply<Status> {
    let solve = server.solves.get(&id)?;
    lock(&solve.watch).cancelled = true;
    solve.status(id)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct History {
    #[serde(default)]
    bids: String,
}

pub async fn explore(
    State(server): Shared,
    Path(id): Path<String>,
    Body(history): Body<History>,
) -> Reply<Overview> {
    let strategy = server.solves.get(&id)?.strategy()?;
    let overview = move || Ok(strategy.overview(&strategy.game().parse_round(&history.bids)?)?);
    server.answer(overview).await
}
