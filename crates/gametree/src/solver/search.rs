//! The search in floating point: CFR finds which sequences are played, and LPs on those finish the work.

use base::{Budget, Stop};

use super::best::Best;
use super::cfr::{Cfr, Variant};
use super::finish::{Outcome, finish};
use crate::Method;

/// A game with at most this many sequences goes to the LP at once.
const SMALL: usize = 400;

/// With at most this many, the LP has all of them, since that is faster than growing it.
const MEDIUM: usize = 5000;

/// CFR's strategies are graded after at least this many times the work that grading takes.
const WORK_PER_GRADING: u64 = 12;

/// The variant of CFR that is behind gets one part of the work for so many of the leader's.
const LEADER_SHARE: u64 = 6;

/// LPs are tried once CFR's gap is below this.
const FINISH_FROM: f64 = 4e-3;

/// They are not tried while CFR promises to reach the goal within so many doublings of its work.
const DOUBLINGS: i32 = 2;

/// They start with the sequences that have at least this weight.
const PLAYED: f64 = 1e-4;

/// Each player's may take this many times the work of CFR so far. If they fail, they wait until that has doubled.
const LP_SHARE: u64 = 16;

/// They always get this much, which takes a fraction of a second.
const LEAST_LP_WORK: u64 = 1 << 26;

/// When rounding has defeated them so often, floating point can do no better.
const MAX_DEFEATS: u32 = 3;

/// Improves `best` until its gap is at most `goal`, or until floating point can do no better.
pub(super) fn search(best: &mut Best, goal: f64, budget: &Budget) -> Result<(), Stop> {
    let form = best.form;
    let sequences: usize = form.sides.iter().map(|side| side.sequences()).sum();
    if sequences <= SMALL {
        return finish(best, 0.0, 0.0, LEAST_LP_WORK, budget).map(drop);
    }
    let least = if sequences <= MEDIUM { 0.0 } else { PLAYED };
    let blocks = super::layout::blocks(form);
    let mut runs = [Variant::Discounted, Variant::Predictive]
        .map(|variant| (Cfr::new(form, &blocks, variant), f64::INFINITY));
    let (mut next_finish, mut defeats, mut gaps) = (0, 0, Vec::new());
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
            let outcome = finish(best, least, goal, LEAST_LP_WORK.max(LP_SHARE * work), &budget)?;
            defeats += u32::from(outcome == Outcome::Defeated);
            if outcome == Outcome::Solved || defeats == MAX_DEFEATS {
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
