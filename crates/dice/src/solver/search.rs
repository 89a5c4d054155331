//! The two seats' searches, kept in step.

use base::{Budget, Stop};

use super::flat_game::FlatGame;
use super::seat_search::SeatSearch;
use super::transfer::transfer;

/// One search for each seat's strategy.
pub(crate) struct Search {
    pub flat: FlatGame,
    pub seats: [SeatSearch; 2],
}

impl Search {
    pub fn new(flat: FlatGame) -> Self {
        let seats = [0, 1].map(|seat| SeatSearch::new(&flat, seat));
        Self { flat, seats }
    }

    /// The epochs that both have run.
    pub fn epochs(&self) -> u32 {
        self.seats[0].counters.epochs.min(self.seats[1].counters.epochs)
    }

    pub fn iterations(&self) -> u64 {
        self.seats.iter().map(|search| search.counters.iterations).sum()
    }

    /// A measure of the next epoch's time that is the same on every machine.
    pub fn work(&self) -> f64 {
        self.seats.iter().map(SeatSearch::work).sum()
    }

    /// The memory that the next epoch takes at its peak.
    pub fn bytes(&self) -> f64 {
        self.seats.iter().map(SeatSearch::bytes).sum()
    }

    /// Runs the next epoch, unless the budget stops it. In one epoch both searches ask the same gain
    /// of a raise, so the harder seat gets the larger tree and most of the time.
    pub fn advance(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (done, flat) = (self.epochs(), &self.flat);
        // One is ahead if the other was stopped in this epoch.
        let advance = |search: &mut SeatSearch| {
            if search.counters.epochs > done { Ok(()) } else { search.advance(flat, budget) }
        };
        let [opener, second] = &mut self.seats;
        let (first, other) = rayon::join(|| advance(opener), || advance(second));
        first.and(other)?;
        if opener.counters.epochs == second.counters.epochs {
            transfer(flat, second, opener);
            transfer(flat, opener, second);
        }
        Ok(())
    }
}
