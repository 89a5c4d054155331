//! Seeded dice.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Game, Hand, Straight};

/// The random numbers of one round. Each round has its own, so that no result depends on which thread
/// played it.
#[derive(Clone)]
pub(crate) struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64, round: u64) -> Self {
        // Scrambled first, so that neighbouring seeds share no rounds.
        let scrambled: u64 = Pcg64Mcg::seed_from_u64(seed).random();
        Self(Pcg64Mcg::seed_from_u64(scrambled ^ round))
    }

    /// A uniform number in [0, 1).
    pub fn draw(&mut self) -> f64 {
        self.0.random()
    }

    /// Puts the items in a random order. Fewer than two use no random number.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    pub fn roll(&mut self, game: &Game, dice: usize) -> Hand {
        loop {
            let hand =
                Hand::new((0..dice).map(|_| self.0.random_range(1..=game.sides() as u8)).collect());
            if game.rules().straight != Straight::Reroll || !hand.is_straight() {
                return hand;
            }
        }
    }
}
