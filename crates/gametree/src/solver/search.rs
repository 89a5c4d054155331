//! The search in floating point: CFR finds which sequences are played, and LPs on those finish the work.
//!
//! Gaps are in the form's payoffs, whose usual size is 1.

use base::{Budget, Stop};

use super::best::Best;
use super::cfr::{Cfr, Variant};
use super::finish::{Outcome, Start, finish};
use super::layout::blocks;
use crate::Method;
use crate::form::{Form, largest};

/// A game with at most this many sequences goes to the LP at once.
const SMALL: usize = 400;

/// With at most this many, the LP has all of them, since that is faster than growing it.
const MEDIUM: usize = 5000;

/// CFR's strategies are graded after at least this many times the work that grading takes.
const WORK_PER_GRADING: u64 = 12;

/// A run of CFR that is behind gets one part of the work for so many of the leader's.
const LEADER_SHARE: u64 = 6;

/// LPs are tried once CFR's gap is below this, or once its work is that of so many passes over the game.
const FINISH_FROM: f64 = 4e-3;
const MOST_PASSES: u64 = 2000;

/// No LP is tried while CFR promises to reach the goal within so many doublings of its work.
const DOUBLINGS: i32 = 2;

/// Each player's LPs may take this many times the work of CFR so far. If they fail, they wait until that has doubled.
const LP_SHARE: u64 = 16;

/// Each player's LPs always get this much work, which takes a fraction of a second.
const LEAST_LP_WORK: u64 = 1 << 26;

/// When rounding has defeated the LPs so often, floating point can do no better.
const MAX_DEFEATS: u32 = 3;

/// One variant of CFR on one form, and the gap at which it was last graded.
struct Run<'a> {
    cfr: Cfr<'a>,
    gap: f64,
}

/// Improves `best` until its gap is at most `goal`, or until floating point can do no better.
///
/// One meeting with a huge payoff leaves CFR with regrets that it takes ages to forget. So if the game has such
/// payoffs, CFR also runs on the `clipped` game. Every strategy is graded in the true one.
pub(super) fn search(
    best: &mut Best,
    clipped: Option<&Form<f64>>,
    goal: f64,
    budget: &Budget,
) -> Result<(), Stop> {
    let form = best.form;
    let sequences: usize = form.sides.iter().map(|side| side.sequences()).sum();
    if sequences <= SMALL {
        return finish(best, Start::All, None, LEAST_LP_WORK, budget).map(drop);
    }
    let start = if sequences <= MEDIUM { Start::All } else { Start::Played };
    let layouts = Vec::from_iter([form].into_iter().chain(clipped).map(blocks));
    let mut runs = Vec::from_iter(layouts.iter().flat_map(|blocks| {
        [Variant::Predictive, Variant::Discounted]
            .map(|variant| Run { cfr: Cfr::new(form, blocks, variant), gap: 0.0 })
    }));
    let (mut next_finish, mut defeats, mut gaps) = (0, 0, Vec::new());
    while best.gap() > goal {
        let turn = whose_turn(&runs);
        runs[turn].advance(best, &budget.showing(best.progress("minimising regret", goal)))?;

        let work: u64 = runs.iter().map(|run| run.cfr.work).sum();
        gaps.push((work, best.gap()));
        let halfway = gaps.iter().rfind(|(earlier, _)| 2 * earlier <= work);
        let is_slow = halfway
            .is_some_and(|(_, before)| best.gap() * (best.gap() / before).powi(DOUBLINGS) > goal);
        let is_ripe = best.gap() < FINISH_FROM || work > MOST_PASSES * form.size();
        if is_slow && is_ripe && work >= next_finish {
            let budget = budget.showing(best.progress("solving linear programs", goal));
            let outcome =
                finish(best, start, Some(goal), LEAST_LP_WORK.max(LP_SHARE * work), &budget)?;
            defeats += u32::from(outcome == Outcome::Defeated);
            if outcome == Outcome::Done || defeats == MAX_DEFEATS {
                break;
            }
            next_finish = 2 * work;
        }
    }
    Ok(())
}

/// The index of the leading run, or of another whose share of the work is due.
fn whose_turn(runs: &[Run]) -> usize {
    // The gap falls about as fast as the work grows, so their product compares runs of unequal lengths.
    let scores = Vec::from_iter(runs.iter().map(|run| -run.gap * run.cfr.work as f64));
    let leader = largest(&scores);
    let is_due = |run: &Run| run.cfr.work * LEADER_SHARE <= runs[leader].cfr.work;
    runs.iter().position(is_due).unwrap_or(leader)
}

impl Run<'_> {
    /// Iterates until a grading is due, and offers each player's average or current strategy, whichever is better.
    fn advance(&mut self, best: &mut Best, budget: &Budget) -> Result<(), Stop> {
        let (form, cfr, mut checked) = (best.form, &mut self.cfr, 0);
        let until = cfr.work + (cfr.work / 8).max(WORK_PER_GRADING * form.size());
        while cfr.work < until {
            if cfr.work >= checked {
                budget.check()?;
                checked = cfr.work + (1 << 18);
            }
            cfr.iterate();
        }
        let better = |player: usize| {
            let [average, current] = [cfr.average(player), cfr.current(player)]
                .map(|strategy| (form.response(player, &strategy)[0], strategy));
            if average.0 <= current.0 { average } else { current }
        };
        let (first, second) = rayon::join(|| better(0), || better(1));
        self.gap = first.0 + second.0;
        best.offer(0, first.1, first.0, Method::Cfr);
        best.offer(1, second.1, second.0, Method::Cfr);
        Ok(())
    }
}
