//! Advice from a strategy that was made for one opponent, or for a locked game.
//!
//! Its two seats are no equilibrium, so neither can judge the other, and to re-solve would undo
//! what it was made for. It is played as it is stored, and `bayes` gives the figures.

use super::bayes::{Outlook, Posterior};
use super::choice::sort_by_score;
use super::{Choice, Footing, Guarantee, Model};
use crate::error::Result;
use crate::policy::Mix;
use crate::rules::{Action, Hand};
use crate::strategy::Strategy;

/// Every legal action with its figures, the likeliest first, and what that proves.
pub(super) fn advice(
    strategy: &Strategy,
    posterior: &Posterior,
    hand: &Hand,
) -> Result<(Vec<Choice>, Guarantee)> {
    let Posterior { bayes, round, .. } = *posterior;
    let (mix, footing) = mix(strategy, posterior, hand)?;
    let mut choices = Outlook::new(posterior, hand).choices(Some(mix));
    sort_by_score(&mut choices, |choice| choice.win.unwrap_or(0.0));
    sort_by_score(&mut choices, |choice| choice.mix.unwrap_or(0.0));
    let guarantee = Guarantee::new(strategy.bounds(), bayes.game().turn(round), footing);
    Ok((choices, Guarantee { figures: Model::Bayes, ..guarantee }))
}

/// The stored mix. That of `bayes` stands in for it off the path, and for its sure losses.
pub(super) fn mix(
    strategy: &Strategy,
    posterior: &Posterior,
    hand: &Hand,
) -> Result<(Mix, Footing)> {
    let Posterior { bayes, round, .. } = *posterior;
    let Some(stored) = strategy.mix_on_path(round, hand)? else {
        return Ok((Outlook::new(posterior, hand).mix(), Footing::OffPath));
    };
    let is_proved = |last| bayes.game().matching(round, hand) >= Some(last);
    let is_lost = |action| {
        action == Action::Challenge && round.last().is_some_and(|last| is_proved(last.count()))
    };
    let (lost, mut mix): (Mix, Mix) = stored.into_iter().partition(|part| is_lost(part.0));
    let Some(&(_, lost)) = lost.first() else { return Ok((mix, Footing::OnPath)) };
    for (action, share) in Outlook::new(posterior, hand).mix() {
        match mix.iter_mut().find(|part| part.0 == action) {
            Some(part) => part.1 += lost * share,
            None => mix.push((action, lost * share)),
        }
    }
    Ok((mix, Footing::Improved))
}
