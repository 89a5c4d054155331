//! Seeded randomness for deals and mixed strategies.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// A seeded source of random choices.
#[derive(Debug)]
pub struct Chance(Pcg64Mcg);

impl Chance {
    /// The same seed gives the same choices.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// The seed of one of many independent streams, so that no result depends on the threads.
    pub(super) fn branch(seed: u64, stream: u64) -> u64 {
        Self::new(seed).0.random::<u64>().wrapping_add(stream)
    }

    /// A number from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f64 {
        self.0.random()
    }

    /// One of `items`, each as likely as any other, or `None` if there are none.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.0.random_range(0..items.len())])
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        rand::seq::SliceRandom::shuffle(items, &mut self.0);
    }
}
