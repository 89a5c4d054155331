//! An equilibrium in fractions, from one in floating point.

use base::{Budget, Progress, Stop};
use dashu_ratio::RBig;

use super::best::Best;
use super::finish::played;
use super::polish::polish;
use crate::form::{Form, largest};
use crate::fraction::nearest;
use crate::lp::{Allowance, Restricted};
use crate::spread::Spread;
use crate::tree::{Profile, Tree};
use crate::verify::exact_value;

/// Floating point may pivot for so much work before fractions take over.
const WARM_UP_WORK: u64 = 1 << 33;

/// The value and the strategies. Each player's LP is solved on the actions that `best` plays, and if that
/// is no equilibrium, on all actions.
pub(super) fn solve(
    tree: &Tree,
    spread: &Spread,
    best: &Best,
    budget: &Budget,
) -> Result<(RBig, Profile<RBig>), Stop> {
    let budget = budget.showing(Progress::new("finding exact fractions", 0.0));
    budget.check()?;
    let form = Form::<RBig>::new(tree, spread);
    for least in [1e-9, 0.0] {
        let strategy = |player: usize| {
            let allowed = played(best.form, player, &best.profile[player], least);
            let mut profile = [0, 1].map(|side| likeliest(best, side));
            for is_warm in [true, false] {
                let mut lp =
                    Restricted::new(&form, player, &allowed, None, &best.profile, &budget)?;
                if is_warm {
                    lp.warm_up(&mut Allowance(WARM_UP_WORK), &budget)?;
                }
                // This fails only from a basis that is singular, though it did not seem so in floating point.
                if lp.solve(&mut profile, &mut Allowance(u64::MAX), &budget)? {
                    break;
                }
            }
            Ok(std::mem::take(&mut profile[player]))
        };
        let (first, second) = rayon::join(|| strategy(0), || strategy(1));
        let profile = [first?, second?];
        // Polishing is judged in floating point, so it may spoil an exact equilibrium.
        let polished = [true, false]
            .into_iter()
            .map(|tries_deterrents| polished(best.form, &profile, tries_deterrents));
        for profile in polished.chain(std::iter::once_with(|| profile.clone())) {
            budget.check()?;
            if let Some(value) = exact_value(tree, &profile) {
                return Ok((value, profile));
            }
        }
    }
    unreachable!("exact optima of both players' whole LPs are an equilibrium")
}

/// The pure strategy that takes the likeliest action at each set.
fn likeliest(best: &Best, player: usize) -> Vec<RBig> {
    let mut strategy = vec![RBig::ZERO; best.profile[player].len()];
    strategy[0] = RBig::ONE;
    for set in &best.form.sides[player].sets {
        strategy[set.first as usize + largest(&best.profile[player][set.sequences()])] = RBig::ONE;
    }
    strategy
}

/// A probability that is not zero stays so, however small it is.
pub(super) fn rounded(profile: &Profile<RBig>) -> Profile<f64> {
    let round = |probability: &RBig| {
        if probability.is_zero() { 0.0 } else { nearest(probability).max(f64::MIN_POSITIVE) }
    };
    profile.each_ref().map(|strategy| strategy.iter().map(round).collect())
}

/// Polishing only makes sets pure, so its changes carry over to fractions.
fn polished(form: &Form<f64>, profile: &Profile<RBig>, tries_deterrents: bool) -> Profile<RBig> {
    let before = rounded(profile);
    let losses = [0, 1].map(|player| form.response(player, &before[player])[0]);
    let mut best =
        Best { form, profile: before.clone(), losses, methods: [crate::Method::Exact; 2] };
    polish(&mut best, tries_deterrents);
    let mut profile = profile.clone();
    for (player, after) in best.profile.iter().enumerate() {
        for set in form.sides[player]
            .sets
            .iter()
            .filter(|set| after[set.sequences()] != before[player][set.sequences()])
        {
            set.sequences()
                .for_each(|sequence| profile[player][sequence] = RBig::from(after[sequence] as u8));
        }
    }
    profile
}
