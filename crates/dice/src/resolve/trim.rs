//! Drops the negligible actions from a turn's mixes, as far as the safety margins allow.
//!
//! A plan keeps traces of many actions, and nobody can draw among fifteen bids at a table.

use super::margins::{Factors, Margins};
use crate::rules::Compiled;
use crate::strategy::Move;

/// The shares below which actions are dropped. They are tried in order, until the verifier finds one that is safe.
const LEAST_SHARES: [f64; 4] = [0.05, 0.02, 0.008, 0.002];

/// Trims the mixes of so many `hands`, over these legal `actions`.
pub(super) fn trim(compiled: &Compiled, margins: &mut Margins, hands: usize, actions: &[Move]) {
    let mixes = Vec::from_iter((0..hands).map(|hand| margins.shares(hand, actions)));
    for least in LEAST_SHARES {
        let is_trim = mixes.iter().flatten().all(|&share| share == 0.0 || share >= least);
        let rows = || mixes.iter().map(|mix| factors(mix, least)).collect();
        if is_trim || margins.reweigh(compiled, Factors { actions: actions.to_vec(), rows: rows() })
        {
            return;
        }
    }
}

/// What each share of one hand's mix is multiplied by. The largest always stays.
fn factors(mix: &[f64], least: f64) -> Vec<f64> {
    let least = mix.iter().copied().fold(0.0, f64::max).min(least);
    let stays = |share: &f64| *share > 0.0 && *share >= least;
    let kept: f64 = mix.iter().copied().filter(stays).sum();
    mix.iter().map(|share| if stays(share) { 1.0 / kept } else { 0.0 }).collect()
}
