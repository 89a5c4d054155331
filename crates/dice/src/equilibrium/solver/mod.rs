//! The search for an equilibrium. `docs/methods/dice-solver.md` explains the design.

pub(crate) mod board;
pub(crate) mod defence;
mod dense;
mod export;
mod flat;
mod grow;
mod regret;
mod respond;

pub(crate) mod tree;
mod tuning;

use self::board::Board;
use self::defence::Defence;
use super::error::{EquilibriumError, Error};
use super::options::Limits;
use super::{Mark, Strategy};
use crate::rules::{Compiled, Game};

/// The bounds are measured each time that the rounds have grown by one part in so many.
const LAP: u32 = 32;

/// Memory that does not depend on the game: the program, its threads and their scratch space.
const BASE_BYTES: f64 = 16e6;

/// The most hands that one cup may have.
const MAX_HANDS: usize = 25_000;

/// The most bids that a game may have, which also bounds the depth of every recursion.
const MAX_BIDS: usize = 600;

/// Compiles a game that the solver takes.
pub(crate) fn compile(game: &Game) -> Result<Compiled, Error> {
    if game.players() != 2 {
        return Err(EquilibriumError::NotTwoPlayers { players: game.players() }.into());
    }
    let within = |what, found, limit| match found > limit {
        true => Err(EquilibriumError::TooLarge { what, found, limit }),
        false => Ok(()),
    };
    within("bids", game.max_count() * game.sides(), MAX_BIDS)?;
    let compiled = Compiled::of(game)?;
    for seat in &compiled.seats {
        within("hands in a cup", seat.hands.len(), MAX_HANDS)?;
    }
    Ok(compiled)
}

/// One search for each seat's strategy.
pub(crate) struct Solver {
    pub game: Game,
    pub compiled: Compiled,
    pub board: Board,
    pub defences: [Defence; 2],
    pub history: Vec<Mark>,
}

impl Solver {
    pub fn new(game: &Game, limits: &Limits) -> Result<Self, Error> {
        let compiled = compile(game)?;
        limits.fit(fixed_bytes(&compiled))?;
        let board = Board::new(&compiled);
        let defences = [0, 1].map(|seat| Defence::new(&board, seat));
        Ok(Self { game: game.clone(), compiled, board, defences, history: Vec::new() })
    }

    pub fn iterations(&self) -> u64 {
        self.defences.iter().map(|defence| defence.clock.iterations).sum()
    }

    /// The exploitability when it was last measured.
    fn gap(&self) -> f64 {
        self.history.last().map_or(0.0, |mark| mark.upper - mark.lower)
    }

    fn each<T: Send>(&mut self, work: impl Fn(&mut Defence, &Board) -> T + Sync) -> (T, T) {
        let ([opener, second], board) = (&mut self.defences, &self.board);
        rayon::join(|| work(opener, board), || work(second, board))
    }

    /// The bounds on the opener's win probability, in single precision.
    pub fn bounds(&mut self) -> (f64, f64) {
        let (opener, second) = self.each(Defence::exposure);
        ((1.0 - opener).max(0.0), second.min(1.0))
    }

    /// Brings both searches to the same, somewhat later, round. They then ask the same gain of a
    /// raise, so the harder seat gets the larger tree and most of the time.
    ///
    /// Returns false if one had to stop short to keep within `bytes`.
    pub fn lap(&mut self, bytes: f64, proceed: &(dyn Fn() -> bool + Sync)) -> bool {
        let gap = self.gap();
        self.defences.iter_mut().for_each(|defence| defence.clock.review(gap));
        let [opener, second] = &self.defences;
        let done = opener.clock.rounds.min(second.clock.rounds);
        let goal = done + 2 + done / LAP;
        // Each search may grow into half of what is spare, whatever the other is doing.
        let spare = bytes - fixed_bytes(&self.compiled) - opener.bytes() - second.bytes();
        let room = self.each(|defence, board| {
            let most = defence.bytes() + spare / 2.0;
            while defence.clock.rounds < goal {
                if defence.bytes() > most {
                    return false;
                }
                if !defence.advance(board, proceed) {
                    break;
                }
            }
            true
        });
        room.0 && room.1
    }

    /// The average strategies, without a certificate yet.
    pub fn strategy(&self) -> Strategy {
        let mut strategy = Strategy::new(self.game.clone(), self.compiled.clone());
        let gap = self.gap();
        export::export(&self.board, self.defences.each_ref().map(|d| &d.tree), gap, &mut strategy);
        strategy
    }
}

/// The memory that a game takes before any search: its rules, several times over, and the habits.
fn fixed_bytes(compiled: &Compiled) -> f64 {
    let hands: usize = compiled.seats.iter().map(|seat| seat.hands.len()).sum();
    let (positions, tallies) = (compiled.positions.len(), compiled.seats[0].matches.len());
    BASE_BYTES + (hands * (12 * positions + 8 * tallies + 400) + 32 * positions * positions) as f64
}
