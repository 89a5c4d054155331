//! A history summed up for someone who is exploring a strategy.

use serde::Serialize;

use super::{Analysis, Strategy};

/// A solve leaves a trace of every early guess, so a hand that comes this much less often than the
/// keenest one counts as not coming at all.
const TRACE: f64 = 1e-3;

/// An [`Analysis`], with its sums over hands and over actions.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Overview {
    /// The figures for each hand and action.
    #[serde(flatten)]
    pub analysis: Analysis,
    /// For each hand, the chance that the seat holds it, given the bids. All are 0 if none comes.
    pub shares: Vec<f64>,
    /// For each hand, whether the seat's own bids all but rule it out.
    pub ruled_out: Vec<bool>,
    /// For each hand, what its mix wins, where the actions have values.
    pub wins: Option<Vec<f64>>,
    /// For each action, how often it is taken, over all hands.
    pub frequencies: Vec<f64>,
}

impl Overview {
    pub(crate) fn of(strategy: &Strategy, analysis: Analysis) -> Self {
        let Analysis { seat, reach, actions, probabilities, values, .. } = &analysis;
        let dealt = &strategy.compiled().seats[*seat].probabilities;
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();

        // Bayes: P(hand | bids) = P(hand) · reach / Σ P(hand) · reach.
        let total = dot(dealt, reach).max(f64::MIN_POSITIVE);
        let shares: Vec<f64> =
            dealt.iter().zip(reach).map(|(p, reach)| p * reach / total).collect();
        let keenest = reach.iter().copied().fold(0.0, f64::max);
        let frequency = |action| {
            probabilities
                .iter()
                .zip(&shares)
                .map(move |(mix, share): (&Vec<f64>, _)| share * mix[action])
        };
        let wins = |values: &Vec<Vec<f64>>| {
            values.iter().zip(probabilities).map(|(values, mix)| dot(values, mix)).collect()
        };
        Self {
            ruled_out: reach.iter().map(|&reach| reach <= TRACE * keenest).collect(),
            wins: values.as_ref().map(wins),
            frequencies: (0..actions.len()).map(|action: usize| frequency(action).sum()).collect(),
            shares,
            analysis,
        }
    }
}
