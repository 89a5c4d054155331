//! One dice solve, which goes on for as long as a client keeps asking about it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};

use base::{Monitor, Progress};
use dice::Game;
use dice::equilibrium::{Certificate, Options, Resolver, Solution, Solver, Strategy};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::recent::{Slot, lock};
use super::{Reply, crashed, limits, reply};
use crate::{Code, Error, Host, Result};

pub struct Solve {
    game: Game,
    started: f64,
    /// Until it has ended.
    work: Mutex<Option<Work>>,
    exchange: Mutex<Exchange>,
    end: OnceLock<Result<Ending>>,
}

/// A solve that is taken a step at a time. Only the time within its steps counts.
pub struct Work {
    pub solver: Solver,
    pub options: Options,
    pub seconds: f64,
    pub _slot: Slot,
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
    strategy: Resolver,
    bounds: Certificate,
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
    fn of(ending: &'a Ending) -> Self {
        let (game, certificate) = (ending.strategy.strategy().game(), ending.bounds);
        let playable = Some(certificate.exploitability) <= Options::quick(game).target;
        Self { key: game.strategy_name(), game, certificate, playable }
    }
}

impl Solve {
    pub fn new(game: Game, work: Option<Work>, host: &Host) -> Arc<Self> {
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

    /// One that has ended with a strategy which was sent, and which proves these bounds.
    pub fn of(strategy: Strategy, bounds: Certificate, host: &Host) -> Arc<Self> {
        let solve = Self::new(strategy.game().clone(), None, host);
        solve.end.get_or_init(|| {
            Ok(Ending { summary: None, seconds: 0.0, strategy: strategy.into(), bounds })
        });
        solve
    }

    /// Has the solver stop at its next report, and keep the strategy that it has.
    pub fn cancel(&self) {
        lock(&self.exchange).cancelled = true;
    }

    pub fn strategy(&self) -> Result<Resolver> {
        let ending = self.end.get().and_then(|end| end.as_ref().ok());
        let unsolved = "that solve has no strategy: it is still running, or it failed";
        ending.map(|ending| ending.strategy.clone()).ok_or(Error::new(Code::Unsolved, unsolved))
    }

    /// Works on it until it ends, or for about so many `seconds`.
    pub fn advance(&self, host: &Host, seconds: f64) {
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
                    bounds: solution.certificate,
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

    pub fn status(&self, id: &str, host: &Host) -> Result<Reply> {
        let ending = self.end.get().map(|end| end.as_ref().map_err(Error::clone)).transpose()?;
        let (mut exchange, now) = (lock(&self.exchange), host.clock.seconds());
        exchange.last_asked = now;
        reply(&Status {
            id,
            game: &self.game,
            running: ending.is_none(),
            seconds: ending.map_or(now - self.started, |ending| ending.seconds),
            trace: &exchange.trace,
            result: ending.and_then(|ending| ending.summary.as_deref()),
            proof: ending.map(Proof::of),
        })
    }
}
