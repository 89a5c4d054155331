//! The solver's settings. They change how fast the bounds close, never whether they hold.
//!
//! `docs/benchmarks/dice.md` shows what is lost without them.

pub(crate) struct Tuning {
    /// Epoch r has `iterations · √r` iterations.
    pub iterations: f32,
    /// Growing the tree costs as much for a node as for this many sequences. Epochs are longer in
    /// proportion where nodes have few hands.
    pub node_cost: f32,
    /// In one epoch, a raise on probation gets a probability of at most `probation + promotion · p`. Here p is
    /// the hand's last probability for it, or its average share of all the raises there if that is more.
    pub probation: f32,
    pub promotion: f32,
    /// Epoch r weighs r to this power in the defender's average.
    pub recency: f32,
    /// The share of the last epoch in the attacker's average.
    pub attacker_recency: f32,
    /// An epoch's weight halves when it is this many times as far behind the best epoch as is usual.
    pub tolerance: f32,
    /// A raise is added in epoch r if it gains `threshold / r²`. From the epoch `settled` on, that falls as
    /// 1 / r. A tree that grows faster leaves CFR too few iterations to learn it.
    pub threshold: f32,
    pub settled: f32,
    /// A new bid of the defender must gain `bid_price · (attacking hands + bid_overhead)` thresholds.
    pub bid_price: f32,
    pub bid_overhead: f32,
    /// The weight of a gain at an information set that the defender does not reach yet, but would gain by reaching.
    pub off_path_weight: f32,
    /// The reach that the defender is taken to have, at least, when it looks for new bids.
    pub least_reach: f32,
    /// The epochs for which an unplayed raise is kept.
    pub idle_epochs: f32,
    /// An unplayed raise of the defender is removed only if its average reach is under this many thresholds.
    pub negligible: f32,
    /// A bid is cheap, and starts in a class, if it is at least this likely to be true.
    pub cheap: f32,
    /// A class is split if it costs this many thresholds for each sequence of its subtree.
    pub split: f32,
    /// What a class is taken to cost, at least, each time that it is bid, so that each is split in the end.
    pub presumed: f32,
    /// The heuristic takes a lone die to be this much likelier to match its owner's bid.
    pub trust: f32,
    /// A hand's line is copied to the other search if its reach is this many thresholds.
    pub transfer: f32,
}

pub(crate) static TUNING: Tuning = Tuning {
    iterations: 1.8,
    node_cost: 13.0,
    probation: 0.002,
    promotion: 1.5,
    recency: 10.0,
    attacker_recency: 0.5,
    tolerance: 0.6,
    threshold: 7e-4,
    settled: 80.0,
    bid_price: 0.4,
    bid_overhead: 30.0,
    off_path_weight: 0.08,
    least_reach: 3e-4,
    idle_epochs: 4.0,
    negligible: 200.0,
    cheap: 0.5,
    split: 0.5,
    presumed: 5e-4,
    trust: 10.0,
    transfer: 100.0,
};
