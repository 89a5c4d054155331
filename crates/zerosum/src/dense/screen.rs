//! A cheap first-order pass that sets aside the strategies which are clearly not played.
//!
//! An interior-point step costs the cube of the strategies kept, and in a typical game nearly half
//! can go. The pass is the primal-dual hybrid gradient method with reflection, Halpern's anchoring
//! and restarts, in single precision. It only guesses: the certificate judges the whole game.

use base::Budget;
use rayon::prelude::*;

use crate::kernels::{add_multiple, dot, vectorised};
use crate::scale::Scale;
use crate::search::Strategies;
use crate::tolerance::SETTLED_GAP;
use crate::{Error, Game, Progress};

/// One step for so many strategies balances this pass against the interior point's.
const STRATEGIES_PER_STEP: usize = 5;
const LEAST_STEPS: usize = 80;
const MOST_STEPS: usize = 500;

/// The anchor moves up once it has held for this share of all steps so far.
const RESTART_SHARE: f32 = 0.36;
const FIRST_RESTART: f32 = 10.0;

/// The norm is estimated from below in this many rounds, so steps stay a little under its inverse.
const NORM_ROUNDS: usize = 10;
const STEP_SHARE: f32 = 0.9;

/// A strategy is kept if it loses less than this many times √(gap · mean loss). On random games, the
/// strategies that are really played lose up to about 2 in these units.
const MARGIN: f32 = 3.0;

/// Each thread takes about this many entries at a time.
const ENTRIES_PER_TASK: usize = 1 << 18;

/// One player's payoffs: a line for each of the opponent's strategies.
struct Payoffs {
    entries: Vec<f32>,
    strategies: usize,
}

impl Payoffs {
    fn of_column_player(game: &Game, scale: Scale) -> Self {
        let entries = game.cells().iter().map(|&payoff| -scale.apply(payoff) as f32).collect();
        Self { entries, strategies: game.shape().1 }
    }

    fn of_opponent(&self) -> Self {
        /// Lines filled together, so that the transposed read uses each cache line whole.
        const BAND: usize = 16;
        let strategies = self.entries.len() / self.strategies;
        let mut entries = vec![0.0; self.entries.len()];
        entries.par_chunks_mut(BAND * strategies).enumerate().for_each(|(band, lines)| {
            for (reply, line) in (band * BAND..).zip(lines.chunks_mut(strategies)) {
                for (entry, theirs) in line.iter_mut().zip(self.entries.chunks(self.strategies)) {
                    *entry = -theirs[reply];
                }
            }
        });
        Self { entries, strategies }
    }

    /// What each strategy earns against the opponent's weights. Lines of weight zero cost nothing.
    fn against(&self, weights: &[f32]) -> Vec<f32> {
        let count = ENTRIES_PER_TASK.div_ceil(self.strategies).max(128);
        let partial_sum = |(lines, weights): (&[f32], &[f32])| {
            let mut sum = vec![0.0; self.strategies];
            let played = lines.chunks(self.strategies).zip(weights).filter(|(_, w)| **w != 0.0);
            vectorised(
                #[inline(always)]
                || {
                    for (line, &weight) in played {
                        sum.iter_mut().zip(line).for_each(|(sum, payoff)| *sum += weight * payoff);
                    }
                },
            );
            sum
        };
        let blocks =
            self.entries.par_chunks(count * self.strategies).zip(weights.par_chunks(count));
        let parts: Vec<Vec<f32>> = blocks.map(partial_sum).collect();
        parts.into_iter().reduce(|a, b| blend(1.0, &a, 1.0, &b)).unwrap_or_default()
    }
}

/// p·a + q·b.
fn blend(p: f32, a: &[f32], q: f32, b: &[f32]) -> Vec<f32> {
    a.iter().zip(b).map(|(a, b)| p * a + q * b).collect()
}

/// The nearest probability vector: max(vₖ − θ, 0), with θ raised until the sum is 1.
fn project(mut vector: Vec<f32>) -> Vec<f32> {
    let mut threshold = f32::MIN;
    loop {
        let (mut sum, mut count) = (0.0, 0_u32);
        for &value in &vector {
            let above = value > threshold;
            sum += value * f32::from(above);
            count += u32::from(above);
        }
        let next = (sum - 1.0) / count as f32;
        if next > threshold {
            threshold = next;
        } else {
            vector.iter_mut().for_each(|value| *value = (*value - threshold).max(0.0));
            return vector;
        }
    }
}

/// The payoffs' largest singular value on vectors that sum to zero, the only way strategies move.
fn norm(rows: &Payoffs, columns: &Payoffs) -> f32 {
    let mut vector: Vec<f32> = (0..columns.strategies).map(|k| (k * k % 101) as f32).collect();
    let mut length = 0.0;
    for payoffs in [rows, columns].repeat(NORM_ROUNDS) {
        let mean = vector.iter().sum::<f32>() / vector.len() as f32;
        length = vector.iter().map(|value| (value - mean).powi(2)).sum::<f32>().sqrt();
        vector.iter_mut().for_each(|value| *value = (*value - mean) / length);
        vector = payoffs.against(&vector);
    }
    length
}

/// The rows and the columns that may be played. If the pass learns nothing, that is all of them.
pub(super) fn screen(game: &Game, scale: Scale, budget: &Budget) -> Result<[Vec<usize>; 2], Error> {
    let (m, n) = game.shape();
    let check = |fraction| budget.report(Progress::new("screening", fraction));
    let columns = Payoffs::of_column_player(game, scale);
    check(0.0)?;
    let rows = columns.of_opponent();
    check(0.0)?;
    let rate = STEP_SHARE / norm(&rows, &columns);

    let uniform = |count| vec![1.0 / count as f32; count];
    let (mut x, mut y) = (uniform(m), uniform(n));
    let (mut anchor, mut latest) = ((x.clone(), y.clone()), (x.clone(), y.clone()));
    let mut held = 0.0_f32;
    let steps = (m.min(n) / STRATEGIES_PER_STEP).clamp(LEAST_STEPS, MOST_STEPS);
    for step in 1..=steps {
        check(step as f64 / steps as f64)?;
        let next_x = project(blend(1.0, &x, rate, &rows.against(&y)));
        let reflected_x = blend(2.0, &next_x, -1.0, &x);
        let next_y = project(blend(1.0, &y, rate, &columns.against(&reflected_x)));
        let reflected_y = blend(2.0, &next_y, -1.0, &y);
        latest = (next_x, next_y);
        held += 1.0;
        if held >= FIRST_RESTART.max(RESTART_SHARE * step as f32) {
            (anchor, (x, y), held) = (latest.clone(), latest.clone(), 0.0);
        } else {
            let pull = 1.0 / (held + 1.0);
            x = blend(1.0 - pull, &reflected_x, pull, &anchor.0);
            y = blend(1.0 - pull, &reflected_y, pull, &anchor.1);
        }
    }

    let earnings = [rows.against(&latest.1), columns.against(&latest.0)];
    let best = |earnings: &[f32]| earnings.iter().copied().fold(f32::MIN, f32::max);
    let gap = (best(&earnings[0]) + best(&earnings[1])).max(f32::EPSILON);
    Ok([(&earnings[0], &latest.0), (&earnings[1], &latest.1)].map(|(earnings, weights)| {
        let top = best(earnings);
        let mean_loss = top - earnings.iter().sum::<f32>() / earnings.len() as f32;
        let bar = top - (MARGIN * (gap * mean_loss).sqrt()).max(MARGIN * gap);
        // Written so that a NaN anywhere keeps the strategy.
        (0..weights.len()).filter(|&k| !(weights[k] == 0.0 && earnings[k] < bar)).collect()
    }))
}

/// If a strategy that was set aside beats all those kept, against the solution of their subgame, takes
/// it back with every other that comes close. Says whether there was one.
pub(super) fn readmit(
    game: &Game,
    scale: Scale,
    [x, y]: &Strategies,
    kept: &mut [Vec<usize>; 2],
) -> bool {
    if (kept[0].len(), kept[1].len()) == game.shape() {
        return false;
    }
    let mut earnings = [vec![0.0; x.len()], vec![0.0; y.len()]];
    let mut scaled = Vec::new();
    vectorised(
        #[inline(always)]
        || {
            for (i, &weight) in x.iter().enumerate() {
                scaled.clear();
                scaled.extend(game.row(i).iter().map(|&payoff| scale.apply(payoff)));
                earnings[0][i] = dot(&scaled, y);
                add_multiple(&mut earnings[1], -weight, &scaled);
            }
        },
    );
    let bars =
        [0, 1].map(|side| kept[side].iter().map(|&k| earnings[side][k]).fold(f64::MIN, f64::max));
    let excesses =
        [0, 1].into_iter().flat_map(|side| earnings[side].iter().map(move |e| e - bars[side]));
    let excess = excesses.fold(0.0, f64::max);
    if excess == 0.0 {
        return false;
    }
    for ((kept, earnings), bar) in kept.iter_mut().zip(&earnings).zip(bars) {
        let bar = bar - f64::from(MARGIN) * excess.max(SETTLED_GAP);
        kept.extend((0..earnings.len()).filter(|&k| earnings[k] >= bar));
        kept.sort_unstable();
        kept.dedup();
    }
    true
}
