//! What one policy wins against another, for all the deals at once.
//!
//! Every history is followed down to a certain chance. Below that, one is followed at random, with
//! its weight raised to make up for those that are not.

use std::time::Duration;

use base::Instant;
use rayon::prelude::*;

use super::duel::{Duel, Line, dot};
use super::inquiry::FORK_BIDS;
use super::{Error, Policy};
use crate::odds::Z_95;
use crate::rules::Luck;

/// The chance down to which histories are followed: at first, and the factor by which it then falls.
const FLOOR: (f64, f64) = (4e-3, 0.2);

/// A share of the rounds.
#[derive(Clone, Copy, Default)]
struct Part {
    /// Those that the opener wins, less half of them all.
    lead: f64,
    variance: f64,
}

struct Meeting<'a> {
    duel: Duel<'a>,
    policies: [&'a dyn Policy; 2],
    floor: f64,
}

/// The opener's win probability, and the half-width of its 95% interval. It looks ever closer, until
/// the figure is exact or `patience` has passed.
pub(crate) fn meet(
    duel: Duel,
    policies: [&dyn Policy; 2],
    patience: Duration,
) -> Result<(f64, f64), Error> {
    let (started, mut meeting) = (Instant::now(), Meeting { duel, policies, floor: FLOOR.0 });
    loop {
        let all = meeting.walk(&Line::default(), [duel.deal(0), duel.deal(1)], 0)?;
        if all.variance == 0.0 || started.elapsed() > patience || meeting.floor < f64::EPSILON {
            return Ok(((0.5 + all.lead).clamp(0.0, 1.0), Z_95 * all.variance.sqrt()));
        }
        meeting.floor *= FLOOR.1;
    }
}

impl Meeting<'_> {
    fn walk(&self, line: &Line, ranges: [&[f64]; 2], seed: u64) -> Result<Part, Error> {
        let (duel, seat) = (self.duel, self.duel.game.turn(&line.round));
        let answer = duel.ask(self.policies[seat], line, ranges[seat])?;
        let mut won = vec![0.0; ranges[1 - seat].len()];
        duel.add_showdown(line, 1 - seat, &answer.challengers, &mut won);
        let others: f64 = ranges[1 - seat].iter().sum();
        let lead =
            dot(&won, ranges[1 - seat]) - others * answer.challengers.iter().sum::<f64>() / 2.0;
        let ended = Part { lead: if seat == 1 { lead } else { -lead }, variance: 0.0 };

        let follow = |(position, mut range): (usize, Vec<f64>)| {
            let chance = others * range.iter().sum::<f64>();
            let (kept, draw) =
                ((chance / self.floor).min(1.0), Luck::new(seed, position as u64).draw());
            if draw >= kept {
                return Ok(Part { lead: 0.0, variance: (chance / 2.0).powi(2) });
            }
            range.iter_mut().for_each(|weight| *weight /= kept);
            let mut ranges = ranges;
            ranges[seat] = &range;
            let Part { lead, variance } =
                self.walk(&duel.after(line, position), ranges, draw.to_bits())?;
            Ok(Part { lead, variance: (1.0 - kept) * lead * lead + kept * variance })
        };
        let parts: Result<Vec<Part>, Error> = match line.round.bids().len() < FORK_BIDS {
            true => answer.raises.into_par_iter().map(follow).collect(),
            false => answer.raises.into_iter().map(follow).collect(),
        };
        Ok(parts?
            .into_iter()
            .fold(ended, |a, b| Part { lead: a.lead + b.lead, variance: a.variance + b.variance }))
    }
}
