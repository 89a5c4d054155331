//! The search for an equilibrium. `docs/methods/dice-solver.md` explains the design.

pub(crate) mod board;
pub(crate) mod defence;
pub(crate) mod dense;
mod export;
mod flat;
pub(crate) mod gate;
mod graft;
mod grow;
mod locked;
mod lure;
mod merge;
mod regret;
mod respond;
pub(crate) mod search;
pub(crate) mod tailor;
pub(crate) mod tree;
mod tuning;

use std::sync::Arc;

use base::{Budget, Stop};

use self::board::Board;
use self::search::Search;
use super::error::{EquilibriumError, Error};
use super::lock::Lock;
use super::plan::Plan;
use super::track::Track;
use super::verify::exposure;
use super::{Certificate, Mark, Strategy};
use crate::rules::{Compiled, Game, Hand, standings};

/// The bounds are measured each time that the rounds have grown by one part in so many.
const LAP: u32 = 32;

/// A plan leaves out probabilities below this share of the exploitability.
const DUST: f64 = 1e-3;

/// And those below this, which is the rounding of the averages.
const ROUNDING: f64 = 5e-7;

/// Memory that does not depend on the game: the program, its threads and their scratch space.
pub(super) const BASE_BYTES: f64 = 16e6;

/// The most hands that one cup may have.
const MAX_HANDS: usize = 25_000;

/// The most bids that a game may have, which also bounds the depth of every recursion.
const MAX_BIDS: usize = 600;

/// Refuses a game that the solver does not take.
pub fn check_solvable(game: &Game) -> Result<(), EquilibriumError> {
    if game.players() != 2 {
        return Err(EquilibriumError::NotTwoPlayers { players: game.players() });
    }
    EquilibriumError::check_calls(game)?;
    let within = |what, found, limit| match found > limit {
        true => Err(EquilibriumError::TooLarge { what, found, limit }),
        false => Ok(()),
    };
    within("bids", game.max_count() * game.sides(), MAX_BIDS)?;
    let most_dice = game.cups()[0].max(game.cups()[1]);
    within("hands in a cup", Hand::kinds(most_dice, game.sides()) as usize, MAX_HANDS)
}

/// Compiles a game that the solver takes.
pub(crate) fn compile(game: &Game) -> Result<Arc<Compiled>, Error> {
    check_solvable(game)?;
    Ok(Compiled::of(game)?.into())
}

/// A plan, with what the verifier's best response wins against it.
type Proved = (Arc<Plan>, f64);

/// The locks of a solve, which fix what the seats may do at given histories.
#[derive(Clone)]
pub struct Locks {
    /// Their file.
    pub(crate) text: String,
    pub(crate) root: Arc<Lock>,
}

/// A search of a whole game, and the best plan that it has found for each seat.
pub struct Solver {
    pub(crate) game: Game,
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) locks: Option<Locks>,
    pub(crate) search: Search,
    pub(crate) history: Vec<Mark>,
    /// The time of the runs that this one has resumed.
    pub(super) earlier_seconds: f64,
    /// The memory that its game takes before any search.
    fixed_bytes: f64,
    best: [Proved; 2],
}

impl Solver {
    pub(crate) fn start(game: &Game, locks: Option<Locks>, budget: &Budget) -> Result<Self, Error> {
        check_solvable(game)?;
        budget.fit(fixed_bytes(game))?;
        let compiled = compile(game)?;
        let search = Search::new(board(&compiled, locks.as_ref()));
        Ok(Self::resume(game.clone(), compiled, locks, search, Vec::new()))
    }

    /// Takes up a search. Until it has [considered](Self::consider) a plan, it has only the first.
    pub(crate) fn resume(
        game: Game,
        compiled: Arc<Compiled>,
        locks: Option<Locks>,
        search: Search,
        history: Vec<Mark>,
    ) -> Self {
        let best = [0, 1].map(|seat| {
            let plan =
                Arc::new(defence::Defence::new(&search.board, seat).plan(&search.board, ROUNDING));
            prove(&compiled, &search.board, seat, plan, &Budget::unlimited())
                .expect("nothing stops it")
        });
        let earlier_seconds = history.last().map_or(0.0, |mark| mark.seconds);
        Self {
            fixed_bytes: fixed_bytes(&game),
            game,
            compiled,
            locks,
            search,
            history,
            earlier_seconds,
            best,
        }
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

    /// What its best plans prove. Under locks, that is of the locked game.
    pub fn certificate(&self) -> Certificate {
        Certificate::of(self.best.each_ref().map(|&(_, exposure)| exposure))
    }

    /// The memory that its next round takes at its peak.
    pub(super) fn bytes(&self) -> f64 {
        self.fixed_bytes + self.search.bytes()
    }

    /// Verifies a plan for each seat, and keeps it if it proves more than the best so far.
    pub(crate) fn consider(
        &mut self,
        plan: impl Fn(&Search, usize) -> Arc<Plan> + Sync,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let consider = |seat: usize, best: &mut Proved| {
            let proved =
                prove(&self.compiled, &self.search.board, seat, plan(&self.search, seat), budget)?;
            if proved.1 < best.1 {
                *best = proved;
            }
            Ok(())
        };
        let [opener, second] = &mut self.best;
        let (opener, second) = rayon::join(|| consider(0, opener), || consider(1, second));
        opener.and(second)
    }

    /// Plays on to the end of a lap, and considers the average strategies there. The laps end at
    /// the same rounds in every solve, so a longer one considers all that a shorter one did.
    pub(super) fn lap(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (dust, goal) = (dust(self.certificate().exploitability), lap_end(self.search.rounds()));
        while self.search.rounds() < goal {
            budget.fit(self.bytes())?;
            self.search.advance(budget)?;
        }

        let average = |search: &Search, seat: usize| {
            Arc::new(search.defences[seat].plan(&search.board, dust))
        };
        self.consider(average, budget)
    }

    /// The best plans so far.
    pub fn strategy(&self) -> Strategy {
        let plans = self.best.each_ref().map(|(plan, _)| Arc::clone(plan));
        let mut strategy = Strategy::new(self.game.clone(), self.compiled.clone(), plans);
        strategy.is_tailored = self.locks.is_some();
        // A strategy's own bounds hold against anyone, whether or not they keep to the locks.
        let proof = if strategy.is_tailored { strategy.certificate() } else { self.certificate() };
        strategy.with_proof(proof)
    }
}

pub(crate) fn board(compiled: &Compiled, locks: Option<&Locks>) -> Board {
    let mut board = Board::new(compiled);
    board.lock = locks.map(|locks| Arc::clone(&locks.root));
    board
}

fn prove(
    compiled: &Compiled,
    board: &Board,
    seat: usize,
    plan: Arc<Plan>,
    budget: &Budget,
) -> Result<Proved, Stop> {
    let exposure = match &board.lock {
        Some(lock) => lock
            .exposure(compiled, &Track::new(Arc::clone(&plan), seat, compiled.deal(seat)))
            .unwrap_or(1.0),
        None => exposure(compiled, seat, &plan, budget)?,
    };
    Ok((plan, exposure))
}

/// The round at which the lap in hand ends.
fn lap_end(rounds: u32) -> u32 {
    let mut goal = 0;
    while goal <= rounds {
        goal += 2 + goal / LAP;
    }
    goal
}

/// The least probability that is worth keeping in a plan which is about so exploitable.
fn dust(exploitability: f64) -> f64 {
    (DUST * exploitability).max(ROUNDING)
}

/// The memory that a game takes before any search: its rules, several times over, and the habits.
/// This allocates little, so that a game which does not fit is refused at once.
pub(super) fn fixed_bytes(game: &Game) -> f64 {
    let hands: f64 = game.cups().iter().map(|&dice| Hand::kinds(dice, game.sides())).sum();
    let (positions, tallies) = (standings(game).map_or(0, |all| all.len()), 2 * game.sides());
    BASE_BYTES
        + hands * (12 * positions + 8 * tallies + 400) as f64
        + (32 * positions * positions) as f64
}
