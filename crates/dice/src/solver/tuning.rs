//! The solver's settings. They change how fast the bounds close, never whether they hold.
//!
//! `docs/benchmarks/dice.md` shows what is lost without them.

/// Epoch r has `ITERATIONS · √r` iterations.
pub const ITERATIONS: f32 = 1.8;
/// Growing the tree costs as much for a node as for this many sequences. Epochs are longer in
/// proportion where nodes have few hands.
pub const NODE_COST: f32 = 13.0;
/// Epoch r weighs r to this power in the defender's average.
pub const RECENCY: f32 = 10.0;
/// A policy counts on this share of the last iteration's regret coming again.
pub const PREDICTION: f32 = 0.5;
/// An epoch that is more exploitable than the best so far weighs less in the average. Its weight halves when
/// that excess is this share of the usual excess.
pub const SETBACK: f32 = 0.2;
/// A raise is added in epoch r if it gains `THRESHOLD / r²`. From the epoch `SETTLED` on, that falls as
/// 1 / r. A tree that grows faster leaves CFR too few iterations to learn it.
pub const THRESHOLD: f32 = 7e-4;
pub const SETTLED: f32 = 80.0;
/// A new bid of the defender must gain `BID_PRICE · (attacking hands + BID_OVERHEAD)` thresholds.
pub const BID_PRICE: f32 = 0.4;
pub const BID_OVERHEAD: f32 = 30.0;
/// The weight of a gain at an information set that the defender does not reach yet, but would gain by reaching.
pub const OFF_PATH_WEIGHT: f32 = 0.08;
/// The epochs for which an unplayed raise is kept.
pub const IDLE_EPOCHS: f32 = 4.0;
/// An unplayed raise of the defender is removed only if its average reach is under this many thresholds.
pub const NEGLIGIBLE: f32 = 200.0;
/// A bid is cheap, and starts in a class, if it is at least this likely to be true.
pub const CHEAP: f32 = 0.5;
/// A class is split if it costs this many thresholds for each sequence of its subtree.
pub const SPLIT: f32 = 0.5;
/// A class with a larger subtree is priced as if it had this one, since it would otherwise stay until it was most of
/// the gap. It takes so long to learn again that it loses all its riskiest bids at once, and not only its top.
pub const HUGE: u32 = 250_000;
/// That holds only once the threshold is below this. A short solve would not live to see the gain.
pub const LATE: f32 = 5e-8;
/// A class is presumed to cost at least this, times the chance that it is bid, times the chance that its top is false.
/// Much of its true cost shows only when several of its bids have been split off, so without this none would be.
pub const PRESUMED: f32 = 0.011;
/// The heuristic takes a lone die to be this much likelier to match its owner's bid.
pub const TRUST: f32 = 10.0;
/// A hand's line is copied to the other search if its reach is this many thresholds.
pub const TRANSFER: f32 = 100.0;
/// Where the larger cup has k times fewer hands than this, each is dealt more often, and needs k^1.5 times as much.
pub const TRANSFER_HANDS: f32 = 252.0;
