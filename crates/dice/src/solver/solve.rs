//! A solve from start to finish: epochs of the search, with an evaluation by the verifier every few epochs.

use std::sync::Arc;

use base::{Budget, Monitor, Stop};

use super::flat_game::FlatGame;
use super::search::Search;
use super::seat_search::SeatSearch;
use super::{BoundsSample, Limits, Options, Solution, Stopped};
use crate::error::Result;
use crate::rules::{Compiled, Game, Hand, states};
use crate::strategy::{Certificate, Cursor, Locks, Plan, Strategy, best_response_value};

/// The verifier runs each time that the epochs have grown by one part in so many.
const EVALUATION_SPACING: u32 = 32;
/// A plan leaves out probabilities below this share of the exploitability.
const CUTOFF: f64 = 1e-3;
/// It always leaves out those below this, which is the rounding of the averages.
const ROUNDING: f64 = 5e-7;
/// Memory that does not depend on the game: the program, its threads and their scratch space.
pub(crate) const BASE_BYTES: f64 = 16e6;

/// Solves a game of two players.
///
/// Whatever stops it, the monitor included, the result is a valid strategy with true bounds. It is
/// the same for any number of threads, unless time or the monitor stops it.
pub fn solve(game: &Game, options: &Options, monitor: &dyn Monitor) -> Result<Solution> {
    let limits = options.start(monitor)?;
    Ok(Solver::new(game, None, &limits.budget)?.run(&limits))
}

/// A plan, with the verifier's best-response value against it.
type Proved = (Arc<Plan>, f64);

/// A solve that its caller takes a step at a time, and so can store or pause.
pub struct Solver {
    game: Game,
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) locks: Option<Locks>,
    pub(crate) search: Search,
    pub(crate) history: Vec<BoundsSample>,
    /// The time of the runs that this one has resumed.
    earlier_seconds: f64,
    /// The memory that its game takes before any search.
    fixed_bytes: f64,
    /// The least exploitable plan so far, for each seat.
    best: [Proved; 2],
}

impl Solver {
    /// Starts a solve. A game that does not fit the budget's memory is refused at once.
    pub fn new(game: &Game, locks: Option<Locks>, budget: &Budget) -> Result<Self> {
        game.check_solvable()?;
        locks.iter().try_for_each(|locks| locks.game.check_serves("the lock file", game))?;
        budget.fit(fixed_bytes(game))?;
        let compiled = game.compile()?;
        let search = Search::new(FlatGame::new(&compiled, locks.as_ref()));
        Ok(Self::resume(game.clone(), compiled, locks, search, Vec::new()))
    }

    /// Takes up a search. Until its first evaluation, its best plans are those of a new solve.
    pub(crate) fn resume(
        game: Game,
        compiled: Arc<Compiled>,
        locks: Option<Locks>,
        search: Search,
        history: Vec<BoundsSample>,
    ) -> Self {
        let best = [0, 1].map(|seat| {
            let plan = Arc::new(SeatSearch::new(&search.flat, seat).plan(&search.flat, ROUNDING));
            prove(&compiled, &search.flat, seat, plan, &Budget::unlimited())
                .expect("nothing stops it")
        });
        let (earlier_seconds, fixed_bytes) =
            (history.last().map_or(0.0, |sample| sample.seconds), fixed_bytes(&game));
        Self { game, compiled, locks, search, history, earlier_seconds, fixed_bytes, best }
    }

    /// The game that it solves.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether it solves a locked game.
    pub fn is_locked(&self) -> bool {
        self.locks.is_some()
    }

    /// The iterations of both seats' searches, counting the runs that were resumed.
    pub fn iterations(&self) -> u64 {
        self.search.iterations()
    }

    /// The bounds that its best plans prove. Under locks, they are of the locked game.
    pub fn bounds(&self) -> Certificate {
        Certificate::of(self.best.each_ref().map(|&(_, value)| value))
    }

    /// Works until the bounds are next measured. Once a limit has stopped it, it says which.
    pub fn step(&mut self, limits: &Limits) -> Option<Stopped> {
        let bounds @ Certificate { lower, upper, exploitability } = self.bounds();
        let seconds = self.earlier_seconds + limits.budget.elapsed();
        self.history.push(BoundsSample { seconds, lower, upper });
        if exploitability <= limits.target {
            return Some(Stopped::Target);
        }
        self.advance_to_evaluation(&limits.budget_at(bounds)).err().map(Stopped::from)
    }

    /// Takes steps until a limit stops it.
    pub(crate) fn run(mut self, limits: &Limits) -> Solution {
        loop {
            if let Some(stopped) = self.step(limits) {
                return self.solution(stopped, limits.budget.elapsed());
            }
        }
    }

    /// Runs epochs up to the next evaluation, and verifies the average strategies there. Evaluations come
    /// at the same epochs in every solve, so a longer one verifies every plan that a shorter one did.
    pub(crate) fn advance_to_evaluation(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (cutoff, goal) =
            (cutoff(self.bounds().exploitability), next_evaluation(self.search.epochs()));
        while self.search.epochs() < goal {
            budget.fit(self.bytes())?;
            self.search.advance(budget)?;
        }
        self.keep_best(
            |search, seat| Arc::new(search.seats[seat].plan(&search.flat, cutoff)),
            budget,
        )
    }

    /// Keeps each seat's side of `strategy`, where that proves more than its own.
    pub fn keep_best_of(&mut self, strategy: &Strategy, budget: &Budget) -> Result<()> {
        strategy.game().check_serves("the strategy", &self.game)?;
        Ok(self.keep_best(|_, seat| Arc::clone(&strategy.plans[seat]), budget)?)
    }

    /// Verifies a plan for each seat, and keeps it if it proves more than the best so far.
    fn keep_best(
        &mut self,
        plan: impl Fn(&Search, usize) -> Arc<Plan> + Sync,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let keep = |seat: usize, best: &mut Proved| {
            let proved =
                prove(&self.compiled, &self.search.flat, seat, plan(&self.search, seat), budget)?;
            if proved.1 < best.1 {
                *best = proved;
            }
            Ok(())
        };
        let [opener, second] = &mut self.best;
        let (opener, second) = rayon::join(|| keep(0, opener), || keep(1, second));
        opener.and(second)
    }

    /// The memory that its next epoch takes at its peak.
    pub(crate) fn bytes(&self) -> f64 {
        self.fixed_bytes + self.search.bytes()
    }

    /// The best plans so far.
    pub fn strategy(&self) -> Strategy {
        let plans = self.best.each_ref().map(|(plan, _)| Arc::clone(plan));
        let mut strategy = Strategy::new(self.game.clone(), self.compiled.clone(), plans);
        strategy.is_tailored = self.is_locked();
        // A strategy's own bounds hold against anyone, whether or not they keep to the locks.
        let proof = if self.is_locked() { strategy.bounds() } else { self.bounds() };
        strategy.with_proof(proof)
    }

    /// What it has found, now that it has `stopped` after so many `seconds`.
    pub fn solution(&self, stopped: Stopped, seconds: f64) -> Solution {
        let (strategy, certificate, locked) = (self.strategy(), self.bounds(), self.is_locked());
        Solution {
            value: certificate.lower.midpoint(certificate.upper),
            certificate,
            locked,
            unlocked: locked.then(|| strategy.bounds()),
            iterations: self.iterations(),
            seconds,
            stopped,
            history: self.history.clone(),
            strategy,
        }
    }
}

fn prove(
    compiled: &Compiled,
    flat: &FlatGame,
    seat: usize,
    plan: Arc<Plan>,
    budget: &Budget,
) -> Result<Proved, Stop> {
    let start = || Cursor::new(Arc::clone(&plan), seat, compiled.deal(seat));
    let value = match &flat.lock {
        Some(lock) => lock.best_response_value(compiled, &start()).unwrap_or(1.0),
        None => best_response_value(compiled, seat, &plan, budget)?,
    };
    Ok((plan, value))
}

/// The epoch at which the verifier next runs, after so many `epochs`.
pub(crate) fn next_evaluation(epochs: u32) -> u32 {
    let mut goal = 0;
    while goal <= epochs {
        goal += 2 + goal / EVALUATION_SPACING;
    }
    goal
}

/// The least probability that is worth keeping in a plan which is about so exploitable.
pub(crate) fn cutoff(exploitability: f64) -> f64 {
    (CUTOFF * exploitability).max(ROUNDING)
}

/// The memory that a game takes before any search: its rules, several times over, and the heuristic.
/// This allocates little, so that a game which does not fit is refused at once.
pub(crate) fn fixed_bytes(game: &Game) -> f64 {
    let hands: f64 = game.cups().iter().map(|&dice| Hand::kinds(dice, game.sides())).sum();
    let (positions, tallies) = (states(game).map_or(0, |all| all.len()), 2 * game.sides());
    BASE_BYTES
        + hands * (12 * positions + 8 * tallies + 400) as f64
        + (32 * positions * positions) as f64
}
