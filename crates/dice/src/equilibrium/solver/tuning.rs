//! The solver's settings. They change how fast the bounds close, never whether they hold.

pub(super) struct Tuning {
    /// Iterations in round r: `iterations + iteration_growth · √r`.
    pub iterations: f32,
    pub iteration_growth: f32,
    /// How much of the last iteration's regret is expected again in the next.
    pub optimism: f32,
    /// Round r weighs r to this power in the average.
    pub recency: f32,
    /// The share of the last round in the attacker's average.
    pub attacker_recency: f32,
    /// A round's weight halves when it is this many times as exploitable as usual.
    pub tolerance: f32,
    /// The least gain that earns a hand a raise in round r: `threshold / r^threshold_decay`.
    pub threshold: f32,
    pub threshold_decay: f32,
    /// The attacker's threshold, as a share of the defender's.
    pub attacker_threshold: f32,
    /// A new bid of the defender must gain `bid_price · (attacking hands + bid_overhead)` thresholds.
    pub bid_price: f32,
    pub bid_overhead: f32,
    /// The weight of a gain on a line that the defender does not play yet, but would like to.
    pub curiosity: f32,
    /// The defender's wins are divided by `1 + toll / r^toll_decay` for each raise that it makes.
    pub toll: f32,
    pub toll_decay: f32,
    /// By habit, a hand raises if that wins this many times as often as a challenge.
    pub habit_caution: f32,
    /// Rounds for which an unplayed raise is kept: `grace + grace_growth · r · √(opposing reach)`.
    pub grace: f32,
    pub grace_growth: f32,
    /// The average reach, in thresholds, under which an unplayed raise of the defender may go.
    pub negligible: f32,
    /// The defender looks for new raises in one round out of so many.
    pub defender_period: f32,
}

pub(super) static TUNING: Tuning = Tuning {
    iterations: 4.0,
    iteration_growth: 1.5,
    optimism: 1.0,
    recency: 6.0,
    attacker_recency: 0.3,
    tolerance: 0.7,
    threshold: 1e-3,
    threshold_decay: 2.0,
    attacker_threshold: 1.0,
    bid_price: 2.0,
    bid_overhead: 20.0,
    curiosity: 0.03,
    toll: 10.0,
    toll_decay: 1.6,
    habit_caution: 0.8,
    grace: 2.0,
    grace_growth: 0.0,
    negligible: 300.0,
    defender_period: 2.0,
};
