//! What a card wins at least, against an opponent who knows it.

use base::{Budget, Progress};

use super::moves::Sixths;
use super::response::{Depth, Responder};
use super::seating::Seating;
use super::turn::Frame;
use crate::error::Result;

/// The floors that are tried in turn. Each proves at least as much as the last, for several times the work.
const FLOORS: [f32; 7] = [1.0, 0.1, 0.03, 1e-2, 1e-3, 1e-4, 1e-7];
/// The most work for one floor, which is a second or two.
const WORK: usize = 2_000_000_000;
/// The bound is lowered by this, for the rounding of sums in single precision, and by the same again
/// for each thousand hands in a sum.
const ROUNDING: f64 = 5e-5;

/// The least chance that the card wins, in each seat of a table. There is none if no response can be walked.
pub(super) fn least_wins(
    seating: &Seating,
    (frame, sixths): (Frame, Sixths),
    budget: &Budget,
) -> Result<Option<Vec<f64>>> {
    let Some(responder) = Responder::new(seating, frame)? else { return Ok(None) };
    let (most_nodes, mut proved) = (WORK / responder.work_per_node(), None);
    for (done, floor) in FLOORS.into_iter().enumerate() {
        let budget = budget.showing(Progress::new("proving", done as f64 / FLOORS.len() as f64));
        let depth = Depth { floor, is_proof: true, most_nodes };
        let Some(won) = responder.respond(&sixths.chances(), depth, &budget)? else { break };
        proved = Some(won.chances);
        if won.nodes > most_nodes / 3 {
            break;
        }
    }
    let seats = seating.compiled.iter().flat_map(|compiled| &compiled.seats);
    let margin = ROUNDING * (1 + seats.map(|seat| seat.hands.len()).sum::<usize>() / 1000) as f64;
    Ok(proved.map(|lost| lost.iter().map(|lost| (1.0 - lost - margin).max(0.0)).collect()))
}
