//! The search for one seat's strategy, on a restricted game of its own.
//!
//! That seat is the *defender*. Its average strategy is the result, so its tree must stay small: it gets a new
//! bid only for a large gain. The other seat is the *attacker*, which stands in for a best response. It gets
//! every raise that gains more than the threshold, and its strategy is thrown away.

use base::{Budget, Stop};
use serde::{Deserialize, Serialize};

use super::cfr::run_cfr;
use super::flat_game::FlatGame;
use super::grow::Grower;
use super::oracle::{Query, respond};
use super::tree::{Node, Tree};
use super::tuning;

/// The peak memory of an epoch for each sequence, with a margin.
const SEQUENCE_BYTES: f64 = 70.0;
/// The same for each node.
const NODE_BYTES: f64 = 600.0;

/// Growing the tree takes about as long as so many iterations.
const GROWTH_ITERATIONS: f64 = 10.0;

/// How fast the usual excess follows the last epoch's.
const SMOOTHING: f64 = 0.1;

/// Where a search stands, apart from its tree.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Counters {
    /// State files have it under an older name.
    #[serde(rename = "rounds")]
    pub epochs: u32,
    pub iterations: u64,
    /// The weight of the epochs so far, where an ordinary last epoch has 1.
    weight: f64,
    /// The least that the attacker has won against any one epoch.
    record: f64,
    /// By how much the attacker usually beats that record.
    excess: f64,
}

pub(crate) struct SeatSearch {
    pub seat: usize,
    pub tree: Tree,
    pub counters: Counters,
}

impl SeatSearch {
    pub fn new(flat: &FlatGame, seat: usize) -> Self {
        let counters = Counters { epochs: 0, iterations: 0, weight: 0.0, record: 1.0, excess: 0.0 };
        let mut tree = flat.initial_tree(seat);
        flat.apply_locks(&mut tree, seat);
        Self { seat, tree, counters }
    }

    /// The length of the next epoch.
    fn iterations(&self) -> u32 {
        let epoch = (self.counters.epochs + 1) as f32;
        let root = &self.tree.root;
        let overhead = 1.0 + tuning::NODE_COST * root.nodes as f32 / root.size as f32;
        (overhead * tuning::ITERATIONS * epoch.sqrt()).ceil() as u32
    }

    /// Runs one epoch: CFR, then the best responses, then the growth of the tree. If the budget stops it, nothing changes.
    pub fn advance(&mut self, flat: &FlatGame, budget: &Budget) -> Result<(), Stop> {
        let (epoch, iterations) = (self.counters.epochs + 1, self.iterations());
        run_cfr(flat, &mut self.tree, iterations, budget)?;

        let threshold = threshold(epoch);
        let attack = Query { seat: 1 - self.seat, threshold, defending: false };
        let mut won = respond(flat, &mut self.tree, attack);
        if let Some(gadget) = flat.gadget.as_ref().filter(|_| self.seat == 1) {
            won -= gadget.offset(&self.tree.root.entries);
        }
        let defender_looked = defender_looks(epoch);
        if defender_looked {
            let query = Query { seat: self.seat, threshold, defending: true };
            respond(flat, &mut self.tree, query);
        }

        self.counters.iterations += u64::from(iterations);
        let share = self.counters.weigh(won);
        Grower { flat, defender: self.seat, threshold, defender_looked, share }.run(&mut self.tree);
        flat.apply_locks(&mut self.tree, self.seat);
        Ok(())
    }

    /// The sequences that the next epoch visits, where growing the tree counts as some iterations.
    pub fn work(&self) -> f64 {
        let Node { size, nodes, .. } = self.tree.root;
        let iterations = self.iterations();
        let growth = f64::from(size) + f64::from(tuning::NODE_COST) * f64::from(nodes);
        f64::from(size) * f64::from(iterations) + GROWTH_ITERATIONS * growth
    }

    /// The memory that the next epoch takes at its peak.
    pub fn bytes(&self) -> f64 {
        let root = &self.tree.root;
        SEQUENCE_BYTES * f64::from(root.size) + NODE_BYTES * f64::from(root.nodes)
    }
}

/// The least gain for which a raise is added to the tree.
pub(crate) fn threshold(epoch: u32) -> f32 {
    let epoch = epoch as f32;
    tuning::THRESHOLD / (epoch * epoch.min(tuning::SETTLED))
}

/// Whether the defender looks for new raises in this epoch.
pub(super) fn defender_looks(epoch: u32) -> bool {
    epoch.is_multiple_of(2)
}

impl Counters {
    /// Whether a search can go on from these numbers, which a file gave.
    pub fn is_sound(&self) -> bool {
        let counts = [self.epochs.into(), self.iterations as f64, self.weight, self.excess];
        counts.iter().all(|count| (0.0..1e9).contains(count)) && (0.0..=1.0).contains(&self.record)
    }

    /// Counts an epoch against which the attacker `won`, and returns its share of the average.
    ///
    /// Now and then an epoch is far more exploitable than those around it, so it gets little weight.
    fn weigh(&mut self, won: f64) -> f32 {
        let excess = (won - self.record).max(0.0);
        let unusual = excess / (f64::from(tuning::SETBACK) * self.excess).max(f64::MIN_POSITIVE);
        let weight = 1.0 / (1.0 + unusual.min(1e3).powi(2));
        self.excess += SMOOTHING * ((won - self.record).abs() - self.excess);
        self.record = self.record.min(won);
        self.epochs += 1;
        let aged = (1.0 - 1.0 / f64::from(self.epochs)).powf(tuning::RECENCY.into());
        self.weight = self.weight * aged + weight;
        (weight / self.weight) as f32
    }
}
