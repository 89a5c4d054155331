//! The search for one seat's strategy.
//!
//! That seat *defends*: it challenges wherever it has no raise, and pays dearly for each new bid.
//! The other seat *attacks*: it gets every raise that gains it anything, and its play is not kept.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::grow::Gardener;
use super::regret::{Lesson, play_round};
use super::respond::{Brief, Outlook, respond};
use super::tree::Tree;
use super::tuning::TUNING;

/// The peak memory of a round, with a margin: for each sequence, and for each node.
const BYTES: [f64; 2] = [70.0, 600.0];

/// Until this round the tree is too young for its pace to say anything.
const FIRST_REVIEW: u32 = 40;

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
    hope: f32,
    /// The round and the gap at the last review.
    reviewed: (u32, f64),
}

pub(crate) struct Defence {
    pub seat: usize,
    pub tree: Tree,
    pub clock: Clock,
}

impl Defence {
    pub fn new(board: &Board, seat: usize) -> Self {
        let clock = Clock {
            rounds: 0,
            iterations: 0,
            weight: 0.0,
            record: 1.0,
            excess: 0.0,
            hope: 0.0,
            reviewed: (FIRST_REVIEW, 1.0),
        };
        Self { seat, tree: Tree::seedling(board), clock }
    }

    /// The defender's setting, and the attacker's, by seat.
    fn by_seat(&self, defender: f32, attacker: f32) -> [f32; 2] {
        [0, 1].map(|seat| if seat == self.seat { defender } else { attacker })
    }

    fn iterations(&self, round: f32) -> u32 {
        let root = &self.tree.root;
        let overhead = 1.0 + TUNING.node_cost * root.nodes as f32 / root.size as f32;
        let share = if defender_looks(round - 1.0) { TUNING.probe } else { 1.0 };
        (share * overhead * (TUNING.iterations + TUNING.iteration_growth * round.sqrt())).ceil()
            as u32
    }

    /// Plays a round and regrows the tree. If `proceed` says no, nothing changes.
    pub fn advance(&mut self, board: &Board, proceed: &(dyn Fn() -> bool + Sync)) -> bool {
        let round = (self.clock.rounds + 1) as f32;
        let iterations = self.iterations(round);
        // The toll steers the defender to short lines where long ones are no better. It hardly
        // bends its mixes, which are set by keeping the attacker, who pays none, indifferent.
        let patience = 1.0 / (1.0 + TUNING.toll / round.powi(2));
        let lesson = Lesson { iterations, patience: self.by_seat(patience, 1.0) };
        if !play_round(board, &mut self.tree, lesson, proceed) {
            return false;
        }

        let threshold = TUNING.threshold / (round * round.min(TUNING.settled));
        let attack = Brief { seat: 1 - self.seat, recent: 1.0, threshold, defender: None };
        let won = respond(board, &mut self.tree, attack);
        let recent = TUNING.attacker_recency;
        if defender_looks(round) {
            let defender = Some(Outlook { patience, hope: self.clock.hope });
            let brief = Brief { seat: self.seat, recent, threshold, defender };
            respond(board, &mut self.tree, brief);
        }

        self.clock.iterations += u64::from(iterations);
        let share = self.clock.weigh(won);
        let shares = self.by_seat(share, recent);
        Gardener { board, defender: self.seat, threshold, shares }.run(&mut self.tree);
        true
    }

    /// The memory that the next round takes at its peak.
    pub fn bytes(&self) -> f64 {
        let root = &self.tree.root;
        BYTES[0] * f64::from(root.size) + BYTES[1] * f64::from(root.nodes)
    }

    /// What the attacker wins at most against the average strategy, in single precision.
    pub fn exposure(&mut self, board: &Board) -> f64 {
        let brief =
            Brief { seat: 1 - self.seat, recent: 0.0, threshold: f32::INFINITY, defender: None };
        respond(board, &mut self.tree, brief)
    }
}

fn defender_looks(round: f32) -> bool {
    round % (round / TUNING.period_rounds).floor().clamp(2.0, TUNING.longest_period) == 0.0
}

impl Clock {
    /// Whether a search can go on from these numbers, which a file gave.
    pub fn is_sound(&self) -> bool {
        let counts = [self.rounds.into(), self.iterations as f64, self.weight, self.excess];
        counts.iter().all(|count| (0.0..1e9).contains(count))
            && [self.record, self.hope.into()].iter().all(|share| (0.0..=1.0).contains(share))
    }

    /// Raises the defender's hope if the `gap` has stopped closing, and lowers it if it closes fast.
    ///
    /// Without hope the tree stays small, but may never find a line that starts with a low bid. With
    /// full hope it misses no bid that gains against the attacker's play as it stands.
    pub fn review(&mut self, gap: f64) {
        let (round, before) = self.reviewed;
        if self.rounds as f32 >= TUNING.review * round as f32 {
            let left = (gap / before) as f32;
            let steps = i8::from(left > TUNING.stall) - i8::from(left < TUNING.stall.powi(3));
            self.hope = (self.hope + f32::from(steps) * TUNING.hope_step).clamp(0.0, 1.0);
            self.reviewed = (self.rounds, gap);
        }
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
