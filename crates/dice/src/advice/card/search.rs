//! The search for a card: it chooses a frame, descends to good chances, and rounds them to sixths.
//!
//! Its effort is counted in nodes and rounds, never in seconds, so a slow machine finds as good a card.

use base::{Budget, Progress};

use super::descent::Descent;
use super::moves::Sixths;
use super::rounding::Rounding;
use super::seating::Seating;
use super::turn::Frame;
use crate::error::Result;

/// The steps of each frame's trial, of the descent that follows, and of the rounding.
const TRIAL_STEPS: usize = 12;
const STEPS: usize = 100;
const ROUNDINGS: usize = 24;
/// A short trial favours a frame that settles quickly, so a new one must do better by this much.
const MARGIN: f64 = 0.02;

/// One of a frame's numbers.
type Number = fn(&mut Frame) -> &mut usize;

/// The numbers that are tried higher and lower, in turn.
const NUMBERS: [Number; 3] = [
    |frame| &mut frame.fixed_counts[0],
    |frame| &mut frame.fixed_counts[1],
    |frame| &mut frame.first_need,
];

pub(super) fn search(seatings: &[Seating], budget: &Budget) -> Result<(Frame, Sixths)> {
    let at = |done: f64| budget.showing(Progress::new("tuning the card", done));
    let usual = Frame::usual(&seatings[0].unseen);
    let (mut best, mut best_loss) =
        trial(seatings, usual, true, &at(0.0))?.expect("its floor may rise until it fits");
    for (done, number) in NUMBERS.into_iter().enumerate() {
        for step in [1, -1] {
            let start = best.frame;
            // A step that helps is taken again.
            while let Some(frame) = neighbour(&seatings[0], best.frame, number, step)
                && let Some((other, loss)) =
                    trial(seatings, frame, false, &at(0.05 + 0.1 * done as f64))?
                && loss < best_loss - MARGIN
            {
                (best, best_loss) = (other, loss);
            }
            if best.frame != start {
                break;
            }
        }
    }
    for step in 0..STEPS {
        best.step(true, &at(0.35 + 0.5 * step as f64 / STEPS as f64))?;
    }
    let (frame, mut rounding) = (best.frame, Rounding::new(best));
    for step in 0..ROUNDINGS {
        rounding.step(&at(0.85 + 0.15 * step as f64 / ROUNDINGS as f64))?;
    }
    Ok((frame, rounding.best()))
}

/// The frame with a `step` added to one of its numbers, if that makes another card.
fn neighbour(seating: &Seating, frame: Frame, number: Number, step: isize) -> Option<Frame> {
    let (game, mut other) = (&seating.unseen.game, frame);
    *number(&mut other) = number(&mut other).checked_add_signed(step)?;
    let printed = |frame: Frame| {
        (frame.first_need, [false, true].map(|is_plain| frame.fixed_bid(game, is_plain)))
    };
    (other.fits(game) && printed(other) != printed(frame)).then_some(other)
}

/// A short descent, and its loss. There is none if its responses are too large, and its floor may not be raised.
fn trial<'a>(
    seatings: &'a [Seating],
    frame: Frame,
    may_coarsen: bool,
    budget: &Budget,
) -> Result<Option<(Descent<'a>, f64)>> {
    let mut descent = Descent::new(seatings, frame)?;
    for _ in 0..TRIAL_STEPS {
        if !descent.step(may_coarsen, budget)? {
            return Ok(None);
        }
    }
    let loss = descent.loss(budget)?;
    Ok(Some((descent, loss)))
}
