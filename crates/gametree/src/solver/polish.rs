//! Sensible play where an equilibrium leaves it open: at the information sets that are never reached.
//!
//! Such a set takes the best action against an opponent who now and then makes a mistake. If the player's own
//! strategy avoids the set, that costs nothing. If only the opponent's does, the play there may be what deters
//! them, so the change is kept only if the strategy can lose no more than before.

use super::best::{Best, ROUNDING};
use crate::form::largest;

/// The probability that is added to each of the opponent's actions.
const TREMBLE: f64 = 1e-7;

/// Play is changed if it falls short of the best action by this share of the actions' values.
const SHORTFALL: f64 = 1e-4;

/// Each player's changes alter what is best for the other, so both are gone over up to this many times.
const MAX_SWEEPS: u64 = 12;

/// The work that may go into sweeps after the second, and into the changes that must be tried one at a time.
const SPARE_WORK: u64 = 2_000_000;

/// Without `tries_deterrents`, only the sets that a player's own strategy avoids are changed.
pub(super) fn polish(best: &mut Best, tries_deterrents: bool) {
    let passes = SPARE_WORK / best.form.size();
    let mut trials = if tries_deterrents { passes } else { 0 };
    for _ in 0..passes.clamp(2, MAX_SWEEPS) {
        if [0, 1].map(|player| sweep(best, player, &mut trials)) == [false; 2] {
            break;
        }
    }
}

/// Says whether anything was changed.
fn sweep(best: &mut Best, player: usize, trials: &mut u64) -> bool {
    let form = best.form;
    let trembling =
        best.profile[1 - player].iter().map(|probability| probability + TREMBLE).collect();
    let mut values = form.gains_against(1 - player, &form.sides[1 - player].strategy(trembling));
    let strategy = &mut best.profile[player];
    let (plan, mut has_changed) = (form.sides[player].plan(strategy), false);
    for set in form.sides[player].sets.iter().rev() {
        let actions = &values[set.sequences()];
        let mut value: f64 = actions
            .iter()
            .zip(&strategy[set.sequences()])
            .map(|(value, share)| value * share)
            .sum();
        let (choice, size) =
            (largest(actions), actions.iter().fold(0.0, |size, value| value.abs().max(size)));
        let is_avoided = plan[set.parent as usize] == 0.0;
        if actions[choice] - value > SHORTFALL * size && (is_avoided || *trials > 0) {
            let before = (!is_avoided).then(|| strategy[set.sequences()].to_vec());
            strategy[set.sequences()].fill(0.0);
            strategy[set.first as usize + choice] = 1.0;
            *trials -= u64::from(!is_avoided);
            match before {
                Some(before)
                    if form.response(player, strategy)[0]
                        > best.losses[player] + ROUNDING / 100.0 =>
                {
                    strategy[set.sequences()].copy_from_slice(&before);
                }
                _ => (value, has_changed) = (actions[choice], true),
            }
        }
        values[set.parent as usize] += value;
    }
    has_changed
}
