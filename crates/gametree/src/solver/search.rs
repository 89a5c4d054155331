//! The search in floating point: CFR finds which sequences are played, and LPs on those finish the work.

use base::{Budget, Stop};

use super::best::{Best, ROUNDING};
use super::cfr::{Cfr, Variant};
use crate::Method;
use crate::form::{Form, largest};
use crate::lp::{Allowance, Restricted};

/// A game with at most this many sequences goes to the LP at once.
const SMALL: usize = 400;

/// With at most this many, the LP has all of them, since that is faster than growing it.
const MEDIUM: usize = 5000;

/// CFR's strategies are graded after at least this many times the work that grading takes.
const WORK_PER_GRADING: u64 = 8;

/// The variant of CFR that is behind gets one part of the work for so many of the leader's.
const LEADER_SHARE: u64 = 6;

/// LPs are tried once CFR's gap is below this.
const FINISH_FROM: f64 = 2e-3;

/// They are not tried while CFR promises to reach the goal within so many doublings of its work.
const DOUBLINGS: i32 = 8;

/// They start with the sequences that have at least this weight.
const PLAYED: f64 = 1e-4;

/// They may take this many times the work of CFR so far. If they fail, they wait until that has doubled.
const LP_SHARE: u64 = 4;

/// Improves `best` until its gap is at most `goal`, or until floating point can do no better.
pub(super) fn search(best: &mut Best, goal: f64, budget: &Budget) -> Result<(), Stop> {
    let form = best.form;
    let sequences: usize = form.sides.iter().map(|side| side.sequences()).sum();
    if sequences <= SMALL {
        return finish(best, 0.0, 0.0, &mut Allowance(1 << 26), budget).map(drop);
    }
    let least = if sequences <= MEDIUM { 0.0 } else { PLAYED };
    let mut runs = [Variant::Discounted, Variant::Predictive]
        .map(|variant| (Cfr::new(form, variant), f64::INFINITY));
    let (mut next_finish, mut gaps) = (0, Vec::new());
    while best.gap() > goal {
        let [(one, one_gap), (other, other_gap)] = &runs;
        // The gap falls about as fast as the work grows, so their product compares runs of unequal lengths.
        let leader = usize::from(other_gap * (other.work as f64) < one_gap * one.work as f64);
        let turn = if runs[1 - leader].0.work * LEADER_SHARE <= runs[leader].0.work {
            1 - leader
        } else {
            leader
        };
        let (cfr, gap) = &mut runs[turn];
        let until = cfr.work + (cfr.work / 8).max(WORK_PER_GRADING * form.size());
        let (progress, mut reported) = (best.progress("minimising regret", goal), 0);
        while cfr.work < until {
            if cfr.work >= reported {
                budget.report(progress)?;
                reported = cfr.work + (1 << 18);
            }
            cfr.iterate();
        }
        *gap = grade(cfr, best);

        let work = runs[0].0.work + runs[1].0.work;
        gaps.push((work, best.gap()));
        let halfway = gaps.iter().rfind(|(earlier, _)| 2 * earlier <= work);
        let is_slow = halfway
            .is_some_and(|(_, before)| best.gap() * (best.gap() / before).powi(DOUBLINGS) > goal);
        if is_slow && work >= next_finish && best.gap() < FINISH_FROM {
            let budget = budget.showing(best.progress("solving linear programs", goal));
            if finish(best, least, goal, &mut Allowance(LP_SHARE * work), &budget)? {
                break;
            }
            next_finish = 2 * work;
        }
    }
    Ok(())
}

/// Offers a run's average and current strategies, and gives the gap between the better of each.
fn grade(cfr: &Cfr, best: &mut Best) -> f64 {
    let form = best.form;
    let better = |player: usize| {
        let [average, current] = [cfr.average(player), cfr.current(player)]
            .map(|strategy| (form.response(player, &strategy)[0], strategy));
        if average.0 <= current.0 { average } else { current }
    };
    let (first, second) = rayon::join(|| better(0), || better(1));
    let gap = first.0 + second.0;
    best.offer(0, first.1, first.0, Method::Cfr);
    best.offer(1, second.1, second.0, Method::Cfr);
    gap
}

/// The sequences that have at least this weight in a strategy's plan, and the likeliest action at each set.
pub(super) fn played(form: &Form<f64>, player: usize, strategy: &[f64], least: f64) -> Vec<bool> {
    let mut played =
        Vec::from_iter(form.sides[player].plan(strategy).iter().map(|&weight| weight >= least));
    for set in &form.sides[player].sets {
        played[set.first as usize + largest(&strategy[set.sequences()])] = true;
    }
    played
}

/// Solves each player's LP on the sequences that have at least the `least` weight. While the allowance lasts,
/// a best response to the LP's dual solution adds its actions, and the LP is solved again. Says whether floating point
/// can do no better.
fn finish(
    best: &mut Best,
    least: f64,
    goal: f64,
    allowance: &mut Allowance,
    budget: &Budget,
) -> Result<bool, Stop> {
    let form = best.form;
    let mut allowed = [0, 1].map(|player| played(form, player, &best.profile[player], least));
    let mut is_growing = [true; 2];
    while is_growing.contains(&true) {
        for player in 0..2 {
            if !is_growing[player] {
                continue;
            }
            let mut profile = best.profile.clone();
            let lp = Restricted::new(form, player, &allowed[player], &profile, budget)?;
            let is_affordable = allowance.spend(form.size()) && lp.likely_work() < allowance.0;
            if !(is_affordable && lp.solve(&mut profile, allowance, budget)?) {
                // With work to spare it was rounding that stopped it, and a whole LP would fare no better later.
                return Ok(is_affordable && allowance.0 > 0 && least == 0.0);
            }
            let [own, other] = [player, 1 - player].map(|side| std::mem::take(&mut profile[side]));
            let (loss, values) =
                (form.response(player, &own)[0], form.response(1 - player, &other));
            is_growing[player] =
                loss + values[0] > ROUNDING && grow(form, player, &values, &mut allowed[player]);
            best.offer(player, own, loss, Method::Lp);
            if best.gap() <= goal && goal > 0.0 {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// At each set that the allowed actions reach, also allows the best one by these counterfactual values.
/// Says whether any was new.
fn grow(form: &Form<f64>, player: usize, values: &[f64], allowed: &mut [bool]) -> bool {
    let (mut is_played, mut has_grown) = (vec![false; values.len()], false);
    is_played[0] = true;
    for set in &form.sides[player].sets {
        if is_played[set.parent as usize] {
            let best = set.first as usize + largest(&values[set.sequences()]);
            let is_as_good = |&sequence: &usize| {
                allowed[sequence] && values[sequence] >= values[best] - ROUNDING / 100.0
            };
            let chosen = set.sequences().find(is_as_good).unwrap_or(best);
            has_grown |= !allowed[chosen];
            allowed[chosen] = true;
            set.sequences().for_each(|sequence| is_played[sequence] = allowed[sequence]);
        }
    }
    has_grown
}
