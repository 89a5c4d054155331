//! Bounds on the value from a pair of strategies. Nothing here trusts the solver that found them.
//!
//! Any row strategy x earns at least minⱼ (xᵀA)ⱼ, and any column strategy y concedes at most
//! maxᵢ (Ay)ᵢ. The value lies between the two.

use crate::Game;
use crate::sum::Sum;
use crate::tolerance::{ROUNDOFF, SAFETY, SHARP, TIGHT, UNDERFLOW};

/// A strategy, and what it earns its own player against the best reply.
#[derive(Clone, Debug)]
pub(crate) struct Guarantee {
    pub(crate) strategy: Vec<f64>,
    /// Never more than the truth.
    proven: f64,
    /// The closest figure to the truth.
    estimate: f64,
}

/// A guarantee for each player.
#[derive(Clone, Debug)]
pub(crate) struct Certificate {
    pub(crate) row: Guarantee,
    pub(crate) column: Guarantee,
}

impl Certificate {
    /// Clamps and normalises any two vectors of weights, and finds what they prove.
    pub(crate) fn new(game: &Game, row: Vec<f64>, column: Vec<f64>) -> Self {
        let (rows, columns) = game.shape();
        let (row, column) = (normalise(row), normalise(column));
        let (played_rows, played_columns) = (support(&row), support(&column));
        let mut earned = vec![Sum::default(); columns];
        let mut conceded = vec![Sum::default(); rows];
        // Dispatch turns `mul_add` from a function call into one instruction.
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for &i in &played_rows {
                    for (sum, &payoff) in earned.iter_mut().zip(game.row(i)) {
                        sum.add(row[i], payoff);
                    }
                }
                for (sum, payoffs) in conceded.iter_mut().zip(game.cells().chunks(columns)) {
                    for &j in &played_columns {
                        sum.add(column[j], -payoffs[j]);
                    }
                }
            },
        );
        Self {
            row: Guarantee::new(game, row, &earned),
            column: Guarantee::new(game, column, &conceded),
        }
    }

    pub(crate) fn lower(&self) -> f64 {
        self.row.proven + 0.0
    }

    pub(crate) fn upper(&self) -> f64 {
        0.0 - self.column.proven
    }

    /// The best guess at the value.
    pub(crate) fn value(&self, tight: bool) -> f64 {
        if tight && self.lower() <= 0.0 && 0.0 <= self.upper() {
            return 0.0;
        }
        self.row.estimate.midpoint(-self.column.estimate).clamp(self.lower(), self.upper())
    }

    /// Takes whichever of the other's strategies proves more, and says if there was one.
    pub(crate) fn improve(&mut self, other: Self) -> bool {
        let mut improved = false;
        for (ours, theirs) in [(&mut self.row, other.row), (&mut self.column, other.column)] {
            if theirs.proven > ours.proven {
                *ours = theirs;
                improved = true;
            }
        }
        improved
    }

    /// Whether the gap is negligible beside the value. The range of the payoffs is no yardstick:
    /// one huge penalty would excuse any error.
    pub(crate) fn is_tight(&self, game: &Game) -> bool {
        let (lower, upper) = (self.lower(), self.upper());
        let gap = upper - lower;
        if gap <= TIGHT * lower.abs().min(upper.abs()) {
            return true;
        }
        let next_to_zero = TIGHT * self.smallest_payoff_played(game);
        gap.max(lower.abs()).max(upper.abs()) <= next_to_zero
    }

    /// Whether the bounds straddle zero by more than rounding explains. That may count as tight, but
    /// hides the value's sign.
    pub(crate) fn is_blurred_at_zero(&self, game: &Game) -> bool {
        let (lower, upper) = (self.lower(), self.upper());
        lower < 0.0 && 0.0 < upper && upper - lower > SHARP * self.smallest_payoff_played(game)
    }

    /// The least non-zero magnitude where played rows meet played columns, or else in the game.
    fn smallest_payoff_played(&self, game: &Game) -> f64 {
        let columns = support(&self.column.strategy);
        support(&self.row.strategy)
            .into_iter()
            .map(|i| game.row(i))
            .flat_map(|payoffs| columns.iter().map(|&j| payoffs[j].abs()))
            .filter(|&size| size > 0.0)
            .reduce(f64::min)
            .unwrap_or(game.smallest())
    }
}

impl Guarantee {
    /// `replies` holds the strategy's payoff against each of the opponent's pure strategies.
    fn new(game: &Game, strategy: Vec<f64>, replies: &[Sum]) -> Self {
        let terms = strategy.len();
        // The probabilities sum to 1 + excess, so the true payoff is the sum over 1 + excess.
        let mut excess = Sum::default();
        excess.add(-1.0, 1.0);
        strategy.iter().for_each(|&probability| excess.add(probability, 1.0));
        let excess_bound = excess.total().abs() + excess.error(terms + 1);
        let rarest = strategy.iter().copied().filter(|&p| p > 0.0).fold(1.0, f64::min);
        let inexact = rarest < 1.0 || game.is_rounded();
        let underflow = if inexact && rarest * game.smallest() < UNDERFLOW {
            (2 * terms + 4) as f64 * 0.0_f64.next_up()
        } else {
            0.0
        };
        let reading = if game.is_rounded() { ROUNDOFF } else { 0.0 };

        let (mut proven, mut estimate) = (f64::MAX, f64::MAX);
        for reply in replies {
            let total = reply.total();
            let error = reply.error(terms) + total.abs() * excess_bound + reading * reply.size;
            let error = error * SAFETY + underflow;
            let least = if error == 0.0 { total } else { (total - error).next_down() };
            // An overflow proves nothing beyond the payoffs being finite.
            proven = proven.min(if least.is_finite() { least } else { f64::MIN });
            estimate = estimate.min(total - total * excess.total());
        }
        Self { strategy, proven, estimate: estimate.max(proven) }
    }
}

/// The indices with positive weight.
pub(crate) fn support(strategy: &[f64]) -> Vec<usize> {
    (0..strategy.len()).filter(|&index| strategy[index] > 0.0).collect()
}

/// Turns weights into probabilities. Weights that say nothing become the uniform strategy.
fn normalise(mut weights: Vec<f64>) -> Vec<f64> {
    let mut total = Sum::default();
    for weight in &mut weights {
        *weight = if *weight > 0.0 { *weight } else { 0.0 };
        total.add(*weight, 1.0);
    }
    let (total, uniform) = (total.total(), 1.0 / weights.len() as f64);
    for weight in &mut weights {
        *weight = if total.is_normal() { *weight / total } else { uniform };
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_answer_beside_a_penalty_is_not_tight() {
        let game = Game::from_rows(&[[1.0, -1.0], [-1.0, 2.0], [9.0, -1e12]]).unwrap();
        let wrong = Certificate::new(&game, vec![0.5, 0.5, 0.0], vec![0.5, 0.5]);
        assert_eq!((wrong.lower(), wrong.upper()), (0.0, 0.5));
        assert!(!wrong.is_tight(&game));
        assert!(Certificate::new(&game, vec![3.0, 2.0, -1e-9], vec![3.0, 2.0]).is_tight(&game));
    }

    #[test]
    fn nonsense_weights_still_give_true_bounds() {
        let game = Game::from_rows(&[[4.0, 0.0], [0.0, 2.0]]).unwrap();
        let bounds = Certificate::new(&game, vec![f64::NAN, -1.0], vec![f64::INFINITY, 1.0]);
        assert_eq!((bounds.lower(), bounds.upper()), (1.0, 2.0));
    }
}
