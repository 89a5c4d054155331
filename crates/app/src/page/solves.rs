//! Dice solves, which run in the background for as long as a client keeps asking about them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock, mpsc};

use base::Progress;
use dice::Game;
use dice::equilibrium::{Options, Strategy};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::kept::lock;
use super::table::Table;
use super::{Call, Page, crashed, limits, reply};
use crate::dice::{Explore, Policy};
use crate::{App, Code, Error, Result};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Start {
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
    started: f64,
    watch: Mutex<Watch>,
    end: OnceLock<Result<Ending>>,
}

struct Ending {
    /// The solution as a client sees it.
    summary: Box<RawValue>,
    seconds: f64,
    strategy: Arc<Strategy>,
}

/// What passes between the solver and the client while it runs.
struct Watch {
    trace: Vec<Bounds>,
    last_asked: f64,
    cancelled: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
struct Bounds {
    lower: f64,
    upper: f64,
}

#[derive(Serialize)]
struct Status<'a> {
    id: &'a str,
    game: &'a Game,
    running: bool,
    seconds: f64,
    trace: &'a [Bounds],
    result: Option<&'a RawValue>,
}

impl Solve {
    pub fn strategy(&self) -> Result<Arc<Strategy>> {
        let ending = self.end.get().and_then(|end| end.as_ref().ok());
        let unsolved = "that solve has no strategy: it is still running, or it failed";
        ending
            .map(|ending| Arc::clone(&ending.strategy))
            .ok_or(Error::new(Code::Unsolved, unsolved))
    }

    fn run(&self, options: Options, app: &App) -> Result<Ending> {
        let table = Some(Some(self.game.clone()).into());
        let solution = app.ask(crate::dice::Solve { table, options, resume: None })?;
        let summary = to_raw_value(&solution).map_err(Error::failed)?;
        Ok(Ending { summary, seconds: solution.seconds, strategy: solution.strategy.into() })
    }

    /// Records a report, and returns whether the solve is still wanted.
    fn proceed(&self, progress: Progress, now: f64) -> bool {
        let mut watch = lock(&self.watch);
        let bounds = progress.bounds.map(|(lower, upper)| Bounds { lower, upper });
        if bounds.as_ref() != watch.trace.last() {
            watch.trace.extend(bounds);
        }
        watch.cancelled |= now - watch.last_asked > limits::SOLVE_LEASE_SECONDS;
        !watch.cancelled
    }

    fn ending(&self) -> Result<Option<&Ending>> {
        self.end.get().map(|end| end.as_ref().map_err(Error::clone)).transpose()
    }

    fn status(&self, id: &str, page: &Page) -> Result<String> {
        let (ending, now) = (self.ending()?, page.host.clock.seconds());
        let mut watch = lock(&self.watch);
        watch.last_asked = now;
        reply(&Status {
            id,
            game: &self.game,
            running: ending.is_none(),
            seconds: ending.map_or(now - self.started, |ending| ending.seconds),
            trace: &watch.trace,
            result: ending.map(|ending| &*ending.summary),
        })
    }
}

pub fn start(page: &Page, call: Call) -> Result<String> {
    let Start { table, target, time_limit } = call.read()?;
    table.dice.iter().try_for_each(|&dice| limits::SOLVED_CUP.check(dice))?;
    limits::SOLVED_SIDES.check(table.sides)?;
    limits::SOLVE_SECONDS.check(time_limit.ceil() as usize)?;
    let options =
        Options::default().target(target).time_limit(time_limit).memory_limit(limits::SOLVE_GIB);
    let (game, started) = (table.game()?, page.host.clock.seconds());
    let watch = Mutex::new(Watch { trace: Vec::new(), last_asked: started, cancelled: false });
    let solve = Arc::new(Solve { game, started, watch, end: OnceLock::new() });

    let (slot, shared) = (page.dice_solves.take()?, Arc::clone(&solve));
    let (reported, reports) = mpsc::sync_channel(1);
    page.spawn(move |host| {
        let monitor = |progress| {
            reported.try_send(()).ok();
            shared.proceed(progress, host.clock.seconds())
        };
        // A panic must end the solve too, or whoever polls it would wait for ever.
        let run = || shared.run(options, &App { monitor: &monitor, ..App::quiet(host) });
        let ending = catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| Err(crashed()));
        drop(slot);
        shared.end.get_or_init(|| ending);
    })?;
    // A solve checks its input before its first report, so the answer waits for that or for its end.
    reports.recv().ok();
    solve.ending()?;
    solve.status(&page.solves.add(Arc::clone(&solve), &page.host)?, page)
}

pub fn show(page: &Page, call: Call) -> Result<String> {
    page.solves.get(call.id)?.status(call.id, page)
}

/// The solver stops at its next report, and keeps the strategy that it has.
pub fn cancel(page: &Page, call: Call) -> Result<String> {
    let solve = page.solves.get(call.id)?;
    lock(&solve.watch).cancelled = true;
    solve.status(call.id, page)
}

pub fn explore(page: &Page, call: Call) -> Result<String> {
    #[derive(Default, Deserialize)]
    #[serde(deny_unknown_fields, default)]
    struct Body {
        bids: String,
    }
    let (Body { bids }, strategy) = (call.read()?, page.solves.get(call.id)?.strategy()?);
    reply(&page.app().ask(Explore(Policy { strategy: &strategy, bids: &bids, resolve: true }))?)
}
