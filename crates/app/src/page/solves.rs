//! Dice solves, which go on for as long as a client keeps asking about them, and their strategies.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};

use base::{GIB, Monitor, Progress};
use dice::equilibrium::{self, Certificate, Options, Solution, Solver, Stopped, Strategy};
use dice::{Game, store};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::kept::{Slot, lock};
use super::table::Table;
use super::{Call, Page, Reply, crashed, limits, reply};
use crate::dice::{Explore, Policy};
use crate::{Code, Error, Host, Result};

/// Without threads, each request for a solve's status works on it for about this many seconds.
const SPELL: f64 = 0.25;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Start {
    table: Table,
    target: f64,
    time_limit: f64,
    /// In place of those two: until it is good enough to play.
    quick: bool,
}

impl Default for Start {
    fn default() -> Self {
        Self { table: Table::default(), target: 1e-3, time_limit: 30.0, quick: false }
    }
}

pub struct Solve {
    game: Game,
    started: f64,
    /// Until it has ended.
    work: Mutex<Option<Work>>,
    exchange: Mutex<Exchange>,
    end: OnceLock<Result<Ending>>,
}

/// A solve that is taken a step at a time. Only the time within its steps counts.
struct Work {
    solver: Solver,
    options: Options,
    seconds: f64,
    _slot: Slot,
}

impl Work {
    /// Gives the solution once it has stopped.
    fn step(&mut self, monitor: &dyn Monitor) -> Result<Option<Solution>> {
        let mut limits = self.options.start(monitor)?;
        limits.budget = limits.budget.after(self.seconds);
        let stopped = self.solver.step(&limits);
        self.seconds = limits.budget.elapsed();
        Ok(stopped.map(|stopped| self.solver.solution(stopped, self.seconds)))
    }
}

struct Ending {
    /// The solution as a client sees it. A strategy that was sent has none.
    summary: Option<Box<RawValue>>,
    seconds: f64,
    strategy: Arc<Strategy>,
}

/// What passes between the solver and the client while it runs.
struct Exchange {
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
    proof: Option<Proof<'a>>,
}

#[derive(Serialize)]
struct Proof<'a> {
    key: String,
    game: &'a Game,
    #[serde(flatten)]
    certificate: Certificate,
    /// Whether it is as good as the quick solve, and so may be called the equilibrium.
    playable: bool,
}

impl<'a> Proof<'a> {
    fn of(strategy: &'a Strategy) -> Self {
        let (game, certificate) = (strategy.game(), strategy.certificate());
        let playable = Some(certificate.exploitability) <= Options::quick(game).target;
        Self { key: store::strategy_name(game), game, certificate, playable }
    }
}

impl Solve {
    fn new(game: Game, work: Option<Work>, host: &Host) -> Arc<Self> {
        let started = host.clock.seconds();
        let exchange = Exchange { trace: Vec::new(), last_asked: started, cancelled: false };
        Arc::new(Self {
            game,
            started,
            work: work.into(),
            exchange: exchange.into(),
            end: OnceLock::new(),
        })
    }

    pub fn strategy(&self) -> Result<Arc<Strategy>> {
        let ending = self.end.get().and_then(|end| end.as_ref().ok());
        let unsolved = "that solve has no strategy: it is still running, or it failed";
        ending
            .map(|ending| Arc::clone(&ending.strategy))
            .ok_or(Error::new(Code::Unsolved, unsolved))
    }

    /// Works on it until it ends, or for about so many `seconds`.
    fn advance(&self, host: &Host, seconds: f64) {
        let (mut work, until) = (lock(&self.work), host.clock.seconds() + seconds);
        while let Some(solving) = &mut *work
            && host.clock.seconds() < until
        {
            // A panic must end the solve too, or whoever polls it would wait for ever.
            let step = AssertUnwindSafe(|| solving.step(&|progress| self.proceed(progress, host)));
            let Some(solution) = catch_unwind(step).unwrap_or_else(|_| Err(crashed())).transpose()
            else {
                continue;
            };
            *work = None;
            self.end.get_or_init(|| {
                let solution = solution?;
                let summary = Some(to_raw_value(&solution).map_err(Error::failed)?);
                Ok(Ending {
                    summary,
                    seconds: solution.seconds,
                    strategy: solution.strategy.into(),
                })
            });
        }
    }

    /// Records a report, and returns whether the solve is still wanted.
    fn proceed(&self, progress: Progress, host: &Host) -> bool {
        let mut exchange = lock(&self.exchange);
        let bounds = progress.bounds.map(|(lower, upper)| Bounds { lower, upper });
        if bounds.as_ref() != exchange.trace.last() {
            exchange.trace.extend(bounds);
        }
        // Without threads it works only while it is being asked.
        exchange.cancelled |= host.threads.is_some()
            && host.clock.seconds() - exchange.last_asked > limits::SOLVE_LEASE_SECONDS;
        !exchange.cancelled
    }

    fn status(&self, id: &str, page: &Page) -> Result<Reply> {
        let ending = self.end.get().map(|end| end.as_ref().map_err(Error::clone)).transpose()?;
        let (mut exchange, now) = (lock(&self.exchange), page.host.clock.seconds());
        exchange.last_asked = now;
        reply(&Status {
            id,
            game: &self.game,
            running: ending.is_none(),
            seconds: ending.map_or(now - self.started, |ending| ending.seconds),
            trace: &exchange.trace,
            result: ending.and_then(|ending| ending.summary.as_deref()),
            proof: ending.map(|ending| Proof::of(&ending.strategy)),
        })
    }
}

/// Refuses a game that is larger than the page solves.
pub fn check_size(cups: &[usize], sides: usize) -> Result<()> {
    cups.iter().try_for_each(|&dice| limits::SOLVED_CUP.check(dice))?;
    limits::SOLVED_SIDES.check(sides)
}

/// The GiB that a solve may take.
fn room(host: &Host) -> f64 {
    let available = host.memory.available().map_or(f64::INFINITY, |bytes| bytes as f64 / GIB);
    available.min(limits::SOLVE_GIB)
}

/// The equilibrium of `game`, from a quick solve that the request waits for if none is remembered.
pub fn quick(page: &Page, game: &Game, monitor: &dyn Monitor) -> Result<Arc<Strategy>> {
    check_size(game.cups(), game.sides())?;
    let name = store::strategy_name(game);
    if let Ok(strategy) = page.equilibria.get(&name) {
        return Ok(strategy);
    }
    let _slot = page.dice_solves.take()?;
    let solution =
        equilibrium::solve(game, &Options::quick(game).memory_limit(room(&page.host)), monitor)?;
    if solution.stopped != Stopped::Target {
        let text = "the quick solve stopped short of its target; start a longer solve, and give its id as `solve`";
        return Err(Error::new(Code::Unsolved, text));
    }
    let strategy = Arc::new(solution.strategy);
    page.equilibria.add_as(name, Arc::clone(&strategy));
    Ok(strategy)
}

pub fn start(page: &Page, call: Call) -> Result<Reply> {
    let Start { table, target, time_limit, quick } = call.read()?;
    check_size(&table.dice, table.sides)?;
    limits::SOLVE_SECONDS.check(time_limit.ceil() as usize)?;
    let game = table.game()?;
    let options = match quick {
        true => Options::quick(&game).time_limit(limits::SOLVE_SECONDS.most as f64),
        false => Options::default().target(target).time_limit(time_limit),
    };
    let options = options.memory_limit(room(&page.host));
    let solver = Solver::new(&game, None, &options.start(&*call.monitor)?.budget)?;
    let work = Work { solver, options, seconds: 0.0, _slot: page.dice_solves.take()? };
    let solve = Solve::new(game, Some(work), &page.host);
    if page.host.threads.is_some() {
        let solve = Arc::clone(&solve);
        page.spawn(move |host| solve.advance(host, f64::INFINITY))?;
    }
    solve.status(&page.solves.add(Arc::clone(&solve), &page.host)?, page)
}

pub fn show(page: &Page, call: Call) -> Result<Reply> {
    let solve = page.solves.get(call.id)?;
    if page.host.threads.is_none() {
        solve.advance(&page.host, SPELL);
    }
    solve.status(call.id, page)
}

/// The solver stops at its next report, and keeps the strategy that it has.
pub fn cancel(page: &Page, call: Call) -> Result<Reply> {
    let solve = page.solves.get(call.id)?;
    lock(&solve.exchange).cancelled = true;
    solve.status(call.id, page)
}

/// The strategy's file.
pub fn give(page: &Page, call: Call) -> Result<Reply> {
    Ok(Reply::File(page.solves.get(call.id)?.strategy()?.to_bytes()))
}

/// Verifies such a file, and holds it as a solve that has ended.
pub fn take(page: &Page, call: Call) -> Result<Reply> {
    let strategy = Arc::new(Strategy::from_bytes(call.body)?);
    check_size(strategy.game().cups(), strategy.game().sides())?;
    strategy.audit(&*call.monitor)?;
    let solve = Solve::new(strategy.game().clone(), None, &page.host);
    solve.end.get_or_init(|| Ok(Ending { summary: None, seconds: 0.0, strategy }));
    solve.status(&page.solves.add(Arc::clone(&solve), &page.host)?, page)
}

pub fn explore(page: &Page, call: Call) -> Result<Reply> {
    #[derive(Default, Deserialize)]
    #[serde(deny_unknown_fields, default)]
    struct Body {
        bids: String,
    }
    let (Body { bids }, strategy) = (call.read()?, page.solves.get(call.id)?.strategy()?);
    reply(&page.app().ask(Explore(Policy { strategy: &strategy, bids: &bids, resolve: true }))?)
}
