//! What one policy wins against another, summed over all the deals at once.
//!
//! Every history is followed exactly down to a certain reach. Below that, it is followed at random with its
//! weight raised to match (Russian roulette), so the estimate is unbiased and has a known variance.

use base::Budget;
use rayon::prelude::*;

use super::Policy;
use super::heads_up::{HeadsUp, History, dot};
use super::response::{FORK_BIDS, within_limits};
use crate::error::Result;
use crate::odds::Z_95;
use crate::rules::Random;

/// The reach down to which histories are followed at first.
const FIRST_FLOOR: f64 = 0.1;
/// The factor by which that floor then falls.
const FLOOR_FACTOR: f64 = 0.2;
/// It looks closer for at least so many seconds,
const LEAST_SECONDS: f64 = 0.4;
/// and then until the floor is under this.
const LOW_FLOOR: f64 = 5e-3;
/// A policy that is slow to answer gets no more than so many seconds for that.
const MOST_SECONDS: f64 = 5.0;

/// A share of the rounds.
#[derive(Clone, Copy, Default)]
struct Part {
    /// Those that the opener wins, less half of them all.
    lead: f64,
    variance: f64,
}

struct Evaluation<'a> {
    table: HeadsUp<'a>,
    policies: [&'a dyn Policy; 2],
    floor: f64,
    budget: Budget<'a>,
}

/// The opener's win probability, and the half-width of its 95% interval.
///
/// The first, rough look may take all of the `budget`. Closer ones follow within this `share` of it,
/// until the figure is exact or close enough. With no time even for the first, the interval is 0 to 1.
pub(crate) fn win_probability(
    table: HeadsUp,
    policies: [&dyn Policy; 2],
    budget: &Budget,
    share: f64,
) -> Result<(f64, f64)> {
    let closer = budget.part(share).time_limit(MOST_SECONDS);
    let mut evaluation =
        Evaluation { table, policies, floor: FIRST_FLOOR, budget: budget.for_set_up() };
    let (mut found, deals) = ((0.5, 0.5), [table.deal(0), table.deal(1)]);
    while let Some(all) = within_limits(evaluation.walk(&History::default(), deals, 0))? {
        found = ((0.5 + all.lead).clamp(0.0, 1.0), Z_95 * all.variance.sqrt());
        let is_enough = closer.elapsed() > LEAST_SECONDS && evaluation.floor < LOW_FLOOR;
        if all.variance == 0.0 || is_enough || evaluation.floor < f64::EPSILON {
            break;
        }
        (evaluation.floor, evaluation.budget) = (evaluation.floor * FLOOR_FACTOR, closer);
    }
    Ok(found)
}

impl Evaluation<'_> {
    fn walk(&self, history: &History, ranges: [&[f64]; 2], seed: u64) -> Result<Part> {
        let (table, seat) = (self.table, self.table.game.turn(&history.round));
        let answer = table.ask(self.policies[seat], history, ranges[seat], &self.budget)?;
        let mut won = vec![0.0; ranges[1 - seat].len()];
        table.add_showdown(history, 1 - seat, &answer.challengers, &mut won);
        let others: f64 = ranges[1 - seat].iter().sum();
        let lead =
            dot(&won, ranges[1 - seat]) - others * answer.challengers.iter().sum::<f64>() / 2.0;
        let ended = Part { lead: if seat == 1 { lead } else { -lead }, variance: 0.0 };

        let follow = |(position, mut range): (usize, Vec<f64>)| {
            let chance = others * range.iter().sum::<f64>();
            let (kept, draw) =
                ((chance / self.floor).min(1.0), Random::new(seed, position as u64).draw());
            if draw >= kept {
                return Ok(Part { lead: 0.0, variance: (chance / 2.0).powi(2) });
            }
            range.iter_mut().for_each(|weight| *weight /= kept);
            let mut ranges = ranges;
            ranges[seat] = &range;
            let Part { lead, variance } =
                self.walk(&table.after(history, position), ranges, draw.to_bits())?;
            Ok(Part { lead, variance: (1.0 - kept) * lead * lead + kept * variance })
        };
        let parts: Result<Vec<Part>> = match history.round.bids().len() < FORK_BIDS {
            true => answer.raises.into_par_iter().map(follow).collect(),
            false => answer.raises.into_iter().map(follow).collect(),
        };
        Ok(parts?
            .into_iter()
            .fold(ended, |a, b| Part { lead: a.lead + b.lead, variance: a.variance + b.variance }))
    }
}
