//! An approximate best response to any policy, as a best-first search of the game tree.
//!
//! An exact best response asks the policy about every history, and five dice each have 2⁶⁰. This one asks in
//! passes, and each pass takes the histories whose *priority* is above a falling threshold. A priority is
//! what the responder's hands still lose at that history, discounted by what they give up in coming there.
//! It is 0 only if the answer cannot matter, so a small game is searched whole and the response is exact.

use base::{Budget, Progress, Stop};
use rayon::prelude::*;

use super::Policy;
use super::heads_up::{HeadsUp, dot};
use super::responder::{PolicyNode, Responder, ResponderNode, Root};
use crate::error::{Error, Result};

/// An action that wins this much less than a hand's best keeps a quarter of its relevance.
const CLOSE: f64 = 0.05;
/// A bid's priority is in proportion to this plus its chance of being true, so bluffs are tried too.
const BLUFF: f64 = 0.05;
/// The priority of pruned raises, for each unit of the range that makes them.
const PRUNED: f64 = 0.3;
/// Each pass lowers the threshold by this factor, and by its square after one that found little.
const STEP: f64 = 0.8;
/// A hand that loses less than this share of a range has only rounding left to gain.
const ROUNDING: f64 = 1e-13;
/// Work is shared among threads down to this many bids, which keeps their stacks small.
pub(super) const FORK_BIDS: usize = 6;
/// The answers that are kept stop growing at this size.
pub(crate) const MOST_BYTES: usize = 1 << 30;
/// The factor by which one pass may add to them, with a margin.
const PASS_GROWTH: f64 = 2.0;

/// Without a time limit, it asks about this many histories,
const USUAL_QUESTIONS: usize = 30_000;
/// for at most this many seconds.
const USUAL_SECONDS: f64 = 45.0;

/// The result of some work, or `None` if a limit on its time or its memory has cut it short.
pub(crate) fn within_limits<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Stopped(stop)) if stop != Stop::Cancelled => Ok(None),
        result => result.map(Some),
    }
}

/// A response from each seat.
pub(crate) struct Response<'a> {
    pub responders: [Responder<'a>; 2],
    pub roots: [Root; 2],
    /// Whether no further answer could matter.
    pub complete: bool,
}

impl<'a> Response<'a> {
    /// Asks until no answer could matter, or the time is up, or the answers fill their memory. A
    /// `budget` without a time limit gets the usual number of questions and seconds.
    pub fn run(table: HeadsUp<'a>, policy: &'a dyn Policy, budget: &Budget) -> Result<Self> {
        // Without its first answers there is no result, so only a limit that was given stops those.
        let set_up = budget.showing(Progress::new("responding", 0.0)).for_set_up();
        let (most_questions, budget) = match budget.seconds_left().is_finite() {
            true => (usize::MAX, *budget),
            false => (USUAL_QUESTIONS, budget.part(1.0).time_limit(USUAL_SECONDS)),
        };
        let responders = [0, 1].map(|seat| Responder::new(table, seat, policy));
        let questions = || responders.iter().map(Responder::questions).sum::<usize>();
        let showing = || {
            budget.showing(Progress::new("responding", questions() as f64 / most_questions as f64))
        };
        let start = |seat: usize| responders[seat].start(&set_up);
        let (opening, second) = rayon::join(|| start(0), || start(1));
        let (mut roots, mut threshold) = ([opening?, second?], 0.5);
        loop {
            let (before, mut priority) = (questions(), 0.0_f64);
            for (responder, root) in responders.iter().zip(&mut roots) {
                priority =
                    priority.max(Pass { responder, threshold, budget: showing() }.run(root)?);
            }
            // These two are checked between passes, so that no result depends on the threads.
            let bytes: usize = responders.iter().map(Responder::bytes).sum();
            let is_full = bytes > MOST_BYTES || budget.fit(PASS_GROWTH * bytes as f64).is_err();
            if priority == 0.0
                || is_full
                || questions() >= most_questions
                || budget.seconds_left() == 0.0
            {
                return Ok(Self { responders, roots, complete: priority == 0.0 });
            }
            let found_little = questions() < before + before / 8;
            threshold = threshold.min(priority) * if found_little { STEP * STEP } else { STEP };
        }
    }
}

struct Pass<'a> {
    responder: &'a Responder<'a>,
    threshold: f64,
    budget: Budget<'a>,
}

/// Each method returns the greatest priority that it leaves. A hand's `relevance` is the chance that it
/// is dealt, discounted by what it gives up in coming to the node.
impl Pass<'_> {
    fn run(&self, root: &mut Root) -> Result<f64> {
        let Responder { table, seat, .. } = *self.responder;
        match root {
            Root::Opening(turn) => self.turn(turn, table.deal(seat)),
            Root::Second(answer) => self.answer(answer, table.deal(1 - seat), table.deal(seat)),
        }
    }

    fn answer(&self, answer: &mut PolicyNode, range: &[f64], relevance: &[f64]) -> Result<f64> {
        let pruned = |answer: &PolicyNode| PRUNED * answer.pruned * relevance.iter().sum::<f64>();
        if pruned(answer) > self.threshold {
            within_limits(self.responder.expand(answer, range, &self.budget))?;
        }
        let depth = answer.history.round.bids().len();
        let left = greatest(&mut answer.replies, depth, |reply| self.turn(reply, relevance))?;
        self.responder.update(answer);
        Ok(left.max(pruned(answer)))
    }

    fn turn(&self, turn: &mut ResponderNode, relevance: &[f64]) -> Result<f64> {
        let (responder, weight) = (self.responder, turn.weight);
        let most = weight * relevance.iter().sum::<f64>();
        if most <= self.threshold || self.budget.seconds_left() == 0.0 {
            return Ok(most);
        }
        let loses = |best: f64| Some(weight - best).filter(|&lost| lost > ROUNDING * weight);
        let loss = |(relevance, best): (&f64, f64)| relevance * loses(best).unwrap_or(0.0);
        let losses: Vec<f64> = relevance.iter().zip(responder.values(turn)).map(loss).collect();

        let (mut left, mut asked) = (0.0_f64, Vec::new());
        for (position, priority) in self.priorities(turn, &losses) {
            if priority > self.threshold
                && let Some(answer) =
                    within_limits(responder.ask_about_bid(turn, position, &self.budget))?
            {
                asked.push(answer);
            } else {
                left = left.max(priority);
            }
        }
        turn.add(asked);

        let (best, depth) = (responder.values(turn), turn.history.round.bids().len());
        let below = greatest(&mut turn.bids, depth, |answer| {
            let discounted = |((relevance, &best), won): ((&f64, &f64), &f64)| {
                let behind = (best - won) / (CLOSE * weight);
                loses(best).map_or(0.0, |_| relevance / (1.0 + behind * behind).powi(2))
            };
            let relevance: Vec<f64> =
                relevance.iter().zip(&best).zip(&answer.values).map(discounted).collect();
            self.answer(answer, &turn.range, &relevance)
        })?;
        Ok(left.max(below))
    }

    /// Each bid that has not been asked about, with its priority.
    fn priorities(&self, turn: &ResponderNode, losses: &[f64]) -> Vec<(usize, f64)> {
        let Responder { table, seat, .. } = *self.responder;
        let spread = |tally: usize| {
            let at_least = table.at_least(seat, tally, losses);
            let exactly = at_least.iter().zip(at_least[1..].iter().chain([&0.0]));
            let mine: Vec<f64> = exactly.map(|(some, more)| some - more).collect();
            (mine, table.at_least(1 - seat, tally, &turn.range))
        };
        let mut spreads = vec![None; table.compiled.seats[0].matches.len()];
        let priority = |&position: &usize| {
            let claim = &table.compiled.positions[position];
            let (mine, theirs) = spreads[claim.tally].get_or_insert_with(|| spread(claim.tally));
            let enough = |held| theirs.get(claim.count.saturating_sub(held)).unwrap_or(&0.0);
            let hope = |held| BLUFF + enough(held) / turn.weight;
            (position, dot(mine, &(0..mine.len()).map(hope).collect::<Vec<_>>()))
        };
        let legal = table.compiled.legal(turn.history.last).iter();
        legal.filter(|&&position| turn.find(position).is_err()).map(priority).collect()
    }
}

/// The greatest result of `work` on the items, which are `depth` bids into a round.
fn greatest<T: Send>(
    items: &mut [T],
    depth: usize,
    work: impl Fn(&mut T) -> Result<f64> + Sync + Send,
) -> Result<f64> {
    if depth < FORK_BIDS {
        items.par_iter_mut().map(work).try_reduce(|| 0.0, |a, b| Ok(a.max(b)))
    } else {
        items.iter_mut().try_fold(0.0_f64, |most, item| Ok(most.max(work(item)?)))
    }
}
