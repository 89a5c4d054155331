//! The floating-point tails that the models look up at every turn.

/// The risk at which a player is neither bold nor timid.
pub(crate) const EVEN_RISK: f64 = 0.5;

/// The normal quantile of a 95% interval.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// Probabilities closer than this are equal but for rounding.
pub(crate) const TIE: f64 = 1e-12;

/// P(X ≥ k) for a number X of matching dice.
#[derive(Clone, Debug)]
pub(crate) struct Tail {
    at_least: Vec<f64>,
    /// The expected X.
    pub mean: f64,
}

impl Tail {
    /// The tail of the sum of independent counts with these pmfs.
    pub fn of_sum(pmfs: impl Iterator<Item = Vec<f64>>) -> Self {
        let mut at_least = pmfs.fold(vec![1.0], |sum, pmf| {
            let mut next = vec![0.0; sum.len() + pmf.len() - 1];
            for (shift, chance) in pmf.iter().enumerate() {
                next[shift..].iter_mut().zip(&sum).for_each(|(total, p)| *total += chance * p);
            }
            next
        });
        // Summing from the top keeps the small tails accurate.
        for k in (1..at_least.len()).rev() {
            at_least[k - 1] += at_least[k];
        }
        let total = at_least[0];
        at_least.iter_mut().for_each(|chance| *chance /= total);
        Self { mean: at_least[1..].iter().sum(), at_least }
    }

    /// The chance that X and `held` more dice make at least `count`.
    pub fn reaches(&self, count: usize, held: usize) -> f64 {
        self.at_least.get(count.saturating_sub(held)).copied().unwrap_or(0.0)
    }

    /// How many entries of the cdf are at most `risk`: the most that X can be counted on for.
    pub fn dependable(&self, risk: f64) -> usize {
        // cdf[k] = 1 − P(X ≥ k + 1), and the last entry is 1.
        let within = self.at_least[1..].partition_point(|&chance| 1.0 - chance <= risk + TIE);
        within + usize::from(risk >= 1.0)
    }
}
