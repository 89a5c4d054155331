//! The two seats' searches, kept in step.

use base::{Budget, Stop};

use super::board::Board;
use super::defence::Defence;
use super::graft::graft;

/// One search for each seat's strategy.
pub(crate) struct Search {
    pub board: Board,
    pub defences: [Defence; 2],
}

impl Search {
    pub fn new(board: Board) -> Self {
        let defences = [0, 1].map(|seat| Defence::new(&board, seat));
        Self { board, defences }
    }

    /// The rounds that both have played.
    pub fn rounds(&self) -> u32 {
        self.defences[0].clock.rounds.min(self.defences[1].clock.rounds)
    }

    pub fn iterations(&self) -> u64 {
        self.defences.iter().map(|defence| defence.clock.iterations).sum()
    }

    /// A measure of the next round's time that is the same on every machine.
    pub fn work(&self) -> f64 {
        self.defences.iter().map(Defence::work).sum()
    }

    /// The memory that the next round takes at its peak.
    pub fn bytes(&self) -> f64 {
        self.defences.iter().map(Defence::bytes).sum()
    }

    /// Plays the next round, unless the budget stops it. In one round both searches ask the same gain
    /// of a raise, so the harder seat gets the larger tree and most of the time.
    pub fn advance(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (done, board) = (self.rounds(), &self.board);
        // One is ahead if the other was stopped in this round.
        let advance = |defence: &mut Defence| {
            if defence.clock.rounds > done { Ok(()) } else { defence.advance(board, budget) }
        };
        let [opener, second] = &mut self.defences;
        let (first_search, second_search) = rayon::join(|| advance(opener), || advance(second));
        first_search.and(second_search)?;
        if opener.clock.rounds == second.clock.rounds {
            graft(board, second, opener);
            graft(board, opener, second);
        }
        Ok(())
    }
}
