//! The search for one seat's strategy.
//!
//! That seat *defends*: it challenges wherever it has no raise, and pays dearly for each new bid.
//! The other seat *attacks*: it gets every raise that gains it anything, and its play is not kept.

use base::{Budget, Stop};
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::grow::Gardener;
use super::regret::play_round;
use super::respond::{Brief, respond};
use super::tree::{Node, Tree};
use super::tuning::TUNING;

/// The peak memory of a round, with a margin: for each sequence, and for each node.
const BYTES: [f64; 2] = [70.0, 600.0];

/// Growing the tree takes about as long as so many iterations.
const GROWTH_ITERATIONS: f64 = 10.0;

/// How fast the usual excess follows the last round's.
const SMOOTHING: f64 = 0.1;

/// Where a search stands, apart from its tree.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub rounds: u32,
    pub iterations: u64,
    /// The weight of the rounds so far, where an ordinary last round has 1.
    weight: f64,
    /// The least that the attacker has won against any one round.
    record: f64,
    /// By how much the attacker usually beats that record.
    excess: f64,
}

pub(crate) struct Defence {
    pub seat: usize,
    pub tree: Tree,
    pub clock: Clock,
}

impl Defence {
    pub fn new(board: &Board, seat: usize) -> Self {
        let clock = Clock { rounds: 0, iterations: 0, weight: 0.0, record: 1.0, excess: 0.0 };
        let mut tree = Tree::seedling(board, seat);
        board.conform(&mut tree, seat);
        Self { seat, tree, clock }
    }

    /// The length of the next round.
    fn iterations(&self) -> u32 {
        let round = (self.clock.rounds + 1) as f32;
        let root = &self.tree.root;
        let overhead = 1.0 + TUNING.node_cost * root.nodes as f32 / root.size as f32;
        (overhead * TUNING.iterations * round.sqrt()).ceil() as u32
    }

    /// Plays a round and regrows the tree. If the budget stops it, nothing changes.
    pub fn advance(&mut self, board: &Board, budget: &Budget) -> Result<(), Stop> {
        let (round, iterations) = (self.clock.rounds + 1, self.iterations());
        play_round(board, &mut self.tree, self.seat, iterations, budget)?;

        let threshold = threshold(round);
        let attack = Brief { seat: 1 - self.seat, recent: 1.0, threshold, defending: false };
        let mut won = respond(board, &mut self.tree, attack);
        if let Some(gate) = board.gate.as_ref().filter(|_| self.seat == 1) {
            won -= gate.owed(&self.tree.root.entries);
        }
        let recent = TUNING.attacker_recency;
        let looked = defender_looks(round);
        if looked {
            let brief = Brief { seat: self.seat, recent, threshold, defending: true };
            respond(board, &mut self.tree, brief);
        }

        self.clock.iterations += u64::from(iterations);
        let share = self.clock.weigh(won);
        let shares = [0, 1].map(|seat| if seat == self.seat { share } else { recent });

        Gardener { board, defender: self.seat, threshold, looked, shares }.run(&mut self.tree);
        board.conform(&mut self.tree, self.seat);
        Ok(())
    }

    /// The sequences that the next round visits, where growing the tree counts as some iterations.
    pub fn work(&self) -> f64 {
        let Node { size, nodes, .. } = self.tree.root;
        let iterations = self.iterations();
        let growth = f64::from(size) + f64::from(TUNING.node_cost) * f64::from(nodes);
        f64::from(size) * f64::from(iterations) + GROWTH_ITERATIONS * growth
    }

    /// The memory that the next round takes at its peak.
    pub fn bytes(&self) -> f64 {
        let root = &self.tree.root;
        BYTES[0] * f64::from(root.size) + BYTES[1] * f64::from(root.nodes)
    }
}

/// The least gain that earns a hand a raise.
pub(super) fn threshold(round: u32) -> f32 {
    let round = round as f32;
    TUNING.threshold / (round * round.min(TUNING.settled))
}

/// Whether the defender looks for new raises in this round.
pub(super) fn defender_looks(round: u32) -> bool {
    round.is_multiple_of(2)
}

impl Clock {
    /// Whether a search can go on from these numbers, which a file gave.
    pub fn is_sound(&self) -> bool {
        let counts = [self.rounds.into(), self.iterations as f64, self.weight, self.excess];
        counts.iter().all(|count| (0.0..1e9).contains(count)) && (0.0..=1.0).contains(&self.record)
    }

    /// Counts a round against which the attacker `won`, and returns its share of the average.
    ///
    /// Now and then a round leaves a wide hole, which the next one mends. It counts for little.
    fn weigh(&mut self, won: f64) -> f32 {
        let excess = (won - self.record).max(0.0);
        let unusual = excess / (f64::from(TUNING.tolerance) * self.excess).max(f64::MIN_POSITIVE);
        let weight = 1.0 / (1.0 + unusual.min(1e3).powi(2));
        self.excess += SMOOTHING * ((won - self.record).abs() - self.excess);
        self.record = self.record.min(won);
        self.rounds += 1;
        let aged = (1.0 - 1.0 / f64::from(self.rounds)).powf(TUNING.recency.into());
        self.weight = self.weight * aged + weight;
        (weight / self.weight) as f32
    }
}
