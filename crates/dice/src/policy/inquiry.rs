//! Chooses the histories to ask a policy about: in passes, each down to a lower promise than the last.
//!
//! A question's *promise* is what the responder's hands still lose where it arises, discounted by
//! what they give up in coming there. It is 0 only if the answer cannot matter, so a small game is
//! searched whole.

use base::{Budget, Progress};
use rayon::prelude::*;

use super::duel::{Duel, dot};
use super::response::{Probe, Responder, Root, Spot};
use super::{Error, Policy, within_limits};

/// An action that wins this much less than a hand's best keeps a quarter of its interest.
const CLOSE: f64 = 0.05;
/// The promise of a bid that is surely false, where one that is surely true has 1 more.
const BLUFF: f64 = 0.05;
/// The promise of raises that were not kept, for their weight.
const UNHEARD: f64 = 0.3;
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

/// Without a time limit, it asks about this many histories, for at most this many seconds.
const USUAL: (usize, f64) = (30_000, 45.0);

/// A response from each seat.
pub(crate) struct Inquiry<'a> {
    pub responders: [Responder<'a>; 2],
    pub roots: [Root; 2],
    /// Whether no further answer could matter.
    pub complete: bool,
}

impl<'a> Inquiry<'a> {
    /// Asks until no answer could matter, or the time is up, or the answers fill their memory. A
    /// `budget` without a time limit gets the usual number of questions and seconds.
    pub fn run(duel: Duel<'a>, policy: &'a dyn Policy, budget: &Budget) -> Result<Self, Error> {
        // Without its first answers there is no result, so only a limit that was given stops those.
        let set_up = budget.showing(Progress::new("responding", 0.0)).for_set_up();
        let (most_questions, budget) = match budget.seconds_left().is_finite() {
            true => (usize::MAX, *budget),
            false => (USUAL.0, budget.part(1.0).time_limit(USUAL.1)),
        };
        let responders = [0, 1].map(|seat| Responder::new(duel, seat, policy));
        let questions = || responders.iter().map(Responder::questions).sum::<usize>();
        let showing = || {
            budget.showing(Progress::new("responding", questions() as f64 / most_questions as f64))
        };
        let start = |seat: usize| responders[seat].start(&set_up);
        let (opening, second) = rayon::join(|| start(0), || start(1));
        let (mut roots, mut threshold) = ([opening?, second?], 0.5);
        loop {
            let (before, mut promise) = (questions(), 0.0_f64);
            for (responder, root) in responders.iter().zip(&mut roots) {
                promise = promise.max(Pass { responder, threshold, budget: showing() }.run(root)?);
            }
            // These two are checked between passes, so that no result depends on the threads.
            let bytes: usize = responders.iter().map(Responder::bytes).sum();
            let is_full = bytes > MOST_BYTES || budget.fit(PASS_GROWTH * bytes as f64).is_err();
            if promise == 0.0
                || is_full
                || questions() >= most_questions
                || budget.seconds_left() == 0.0
            {
                return Ok(Self { responders, roots, complete: promise == 0.0 });
            }
            let found_little = questions() < before + before / 8;
            threshold = threshold.min(promise) * if found_little { STEP * STEP } else { STEP };
        }
    }
}

struct Pass<'a> {
    responder: &'a Responder<'a>,
    threshold: f64,
    budget: Budget<'a>,
}

/// Each method returns the greatest promise that it leaves. An `interest` is, for each of the
/// responder's hands, its chance with the discount.
impl Pass<'_> {
    fn run(&self, root: &mut Root) -> Result<f64, Error> {
        let Responder { duel, seat, .. } = *self.responder;
        match root {
            Root::Opening(spot) => self.spot(spot, duel.deal(seat)),
            Root::Second(probe) => self.probe(probe, duel.deal(1 - seat), duel.deal(seat)),
        }
    }

    fn probe(&self, probe: &mut Probe, range: &[f64], interest: &[f64]) -> Result<f64, Error> {
        let unheard = |probe: &Probe| UNHEARD * probe.unheard * interest.iter().sum::<f64>();
        if unheard(probe) > self.threshold {
            within_limits(self.responder.listen(probe, range, &self.budget))?;
        }
        let depth = probe.line.round.bids().len();
        let left = greatest(&mut probe.replies, depth, |reply| self.spot(reply, interest))?;
        self.responder.update(probe);
        Ok(left.max(unheard(probe)))
    }

    fn spot(&self, spot: &mut Spot, interest: &[f64]) -> Result<f64, Error> {
        let (responder, weight) = (self.responder, spot.weight);
        let most = weight * interest.iter().sum::<f64>();
        if most <= self.threshold || self.budget.seconds_left() == 0.0 {
            return Ok(most);
        }
        let loses = |best: f64| Some(weight - best).filter(|&lost| lost > ROUNDING * weight);
        let stake = |(interest, best): (&f64, f64)| interest * loses(best).unwrap_or(0.0);
        let stakes: Vec<f64> = interest.iter().zip(responder.values(spot)).map(stake).collect();

        let (mut left, mut asked) = (0.0_f64, Vec::new());
        for (position, promise) in self.promises(spot, &stakes) {
            if promise > self.threshold
                && let Some(probe) = within_limits(responder.probe(spot, position, &self.budget))?
            {
                asked.push(probe);
            } else {
                left = left.max(promise);
            }
        }
        spot.add(asked);

        let (best, depth) = (responder.values(spot), spot.line.round.bids().len());
        let below = greatest(&mut spot.probes, depth, |probe| {
            let discounted = |((interest, &best), won): ((&f64, &f64), &f64)| {
                let behind = (best - won) / (CLOSE * weight);
                loses(best).map_or(0.0, |_| interest / (1.0 + behind * behind).powi(2))
            };
            let interest: Vec<f64> =
                interest.iter().zip(&best).zip(&probe.values).map(discounted).collect();
            self.probe(probe, &spot.range, &interest)
        })?;
        Ok(left.max(below))
    }

    /// Each bid that has not been asked about, with its promise.
    fn promises(&self, spot: &Spot, stakes: &[f64]) -> Vec<(usize, f64)> {
        let Responder { duel, seat, .. } = *self.responder;
        let spread = |tally: usize| {
            let at_least = duel.at_least(seat, tally, stakes);
            let exactly = at_least.iter().zip(at_least[1..].iter().chain([&0.0]));
            let mine: Vec<f64> = exactly.map(|(some, more)| some - more).collect();
            (mine, duel.at_least(1 - seat, tally, &spot.range))
        };
        let mut spreads = vec![None; duel.compiled.seats[0].matches.len()];
        let promise = |&position: &usize| {
            let claim = &duel.compiled.positions[position];
            let (mine, theirs) = spreads[claim.tally].get_or_insert_with(|| spread(claim.tally));
            let enough = |held| theirs.get(claim.count.saturating_sub(held)).unwrap_or(&0.0);
            let hope = |held| BLUFF + enough(held) / spot.weight;
            (position, dot(mine, &(0..mine.len()).map(hope).collect::<Vec<_>>()))
        };
        let legal = duel.compiled.legal(spot.line.last).iter();
        legal.filter(|&&position| spot.find(position).is_err()).map(promise).collect()
    }
}

/// The greatest result of `work` on the items, which are `depth` bids into a round.
fn greatest<T: Send>(
    items: &mut [T],
    depth: usize,
    work: impl Fn(&mut T) -> Result<f64, Error> + Sync + Send,
) -> Result<f64, Error> {
    if depth < FORK_BIDS {
        items.par_iter_mut().map(work).try_reduce(|| 0.0, |a, b| Ok(a.max(b)))
    } else {
        items.iter_mut().try_fold(0.0_f64, |most, item| Ok(most.max(work(item)?)))
    }
}
