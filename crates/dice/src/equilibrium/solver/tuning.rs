//! The solver's settings. They change how fast the bounds close, never whether they hold.

pub(crate) struct Tuning {
    /// Iterations in round r: `iterations + iteration_growth · √r`.
    pub iterations: f32,
    pub iteration_growth: f32,
    /// Growing the tree costs as much for a node as for this many sequences. Rounds are longer in
    /// proportion where nodes have few hands.
    pub node_cost: f32,
    /// How much of the last iteration's regret is expected again in the next.
    pub optimism: f32,
    /// Round r weighs r to this power in the average.
    pub recency: f32,
    /// The share of the last round in the attacker's average.
    pub attacker_recency: f32,
    /// A round's weight halves when its excess is this many times the usual.
    pub tolerance: f32,
    /// The least gain that earns a hand a raise in round r is `threshold / r²`, and from the
    /// round `settled` on it falls as 1 / r. A tree that grows faster leaves too few rounds to learn it.
    pub threshold: f32,
    pub settled: f32,
    /// A new bid of the defender must gain `bid_price · (attacking hands + bid_overhead)` thresholds.
    pub bid_price: f32,
    pub bid_overhead: f32,
    /// The weight of a gain on a line that the defender does not play yet, but would like to.
    pub curiosity: f32,
    /// The reach that the defender is taken to have, at least, when it looks for new bids.
    pub prospect: f32,
    /// The search has stalled when the gap stays above `stall` times itself while the rounds grow
    /// by the factor `review`. Each stall adds `hope_step` to the defender's hope.
    pub stall: f32,
    pub review: f32,
    pub hope_step: f32,
    /// The means at which the defender has half its hope. Exploring is for where the stakes are high.
    pub hope_means: f32,
    /// In round r, the defender's wins are divided by `1 + toll / r²` for each raise that it makes.
    pub toll: f32,
    /// By habit, a hand raises if that wins this many times as often as a challenge.
    pub habit_caution: f32,
    /// By habit, a bidder is this much likelier to hold a cup for each of its dice that matches.
    pub habit_trust: f32,
    /// Rounds for which a raise is kept unplayed.
    pub grace: f32,
    /// The average reach, in thresholds, under which an unplayed raise of the defender may go.
    pub negligible: f32,
    /// The defender looks for new raises every second round at first. The period grows by one in
    /// so many rounds, up to the longest.
    pub period_rounds: f32,
    pub longest_period: f32,
    /// The length of the round after it has looked, as a share of the usual. It rushes into lines
    /// that the attacker cannot answer yet, so that round serves only to show them.
    pub probe: f32,
}

pub(crate) static TUNING: Tuning = Tuning {
    iterations: 3.0,
    iteration_growth: 1.1,
    node_cost: 13.0,
    optimism: 0.3,
    recency: 5.0,
    attacker_recency: 0.6,
    tolerance: 0.6,
    threshold: 2e-4,
    settled: 80.0,
    bid_price: 0.6,
    bid_overhead: 30.0,
    curiosity: 0.08,
    prospect: 0.015,
    stall: 0.8,
    review: 1.4,
    hope_step: 0.34,
    hope_means: 1e3,
    toll: 30.0,
    habit_caution: 0.8,
    habit_trust: 10.0,
    grace: 4.0,
    negligible: 200.0,
    period_rounds: 20.0,
    longest_period: 6.0,
    probe: 0.3,
};
