//! A rigorous enclosure for nearly even hands, in time that grows as the logarithm of the deck.
//!
//! The edges along the band change smoothly with the deck. So after a start by [`band`], the band moves on
//! by a quarter of the deck at a time, with a polynomial in the turn's number for each cell ([`block`]).
//! It does so once from below and once from above ([`bound`]), between two ends that hold a loose bound
//! ([`prior`]). The ends' influence falls by a factor of 2.6 with each cell.

mod block;
mod bound;
mod naive;
mod prior;
mod step;

use base::{Budget, Monitor, Progress};

use self::block::Block;
use self::bound::Bound;
pub(crate) use self::naive::naive_edges;
use self::step::{CELLS, MIDDLE, TwoTurns};
use crate::enclosure::Enclosure;
use crate::limits::{MAX_TAYLOR_HIDDEN, MAX_TAYLOR_LEAD};
use crate::stage::{ClosedForm, Mix};
use crate::{Deck, Error, band};

/// The blocks start at this many cards or more for each hidden one, so that each block has hundreds of steps.
const LEAST_START: usize = 4000;
/// They also start at this many times the largest difference of the hands in the band, or more. Each hand then
/// has 0.45 of the cards, as the prior bound and the proof need.
const CARDS_PER_LEAD: usize = 10;
/// One pass serves the states whose leads are in one run of so many.
const LEADS_PER_PASS: isize = 16;
/// What a block costs, in states of the sweep.
const BLOCK_COST: f64 = 3e6;

/// What is found of one state.
pub(crate) struct Solved {
    pub(crate) enclosure: Enclosure,
    /// A and B.
    pub(crate) successors: (f64, f64),
    pub(crate) mix: Mix,
}

impl Solved {
    /// From the band's enclosures of a state, of its A and of its B.
    pub(crate) fn by_band(state: Deck, [enclosure, a, b]: band::Enclosures) -> Self {
        let (a, b) = (a.value.middle, b.value.middle);
        Self { enclosure, successors: (a, b), mix: ClosedForm::solve(state, a, b).1 }
    }
}

/// Whether the hands are even enough, with few enough cards hidden.
pub(crate) fn reaches(deck: Deck) -> bool {
    deck.lead().unsigned_abs() <= MAX_TAYLOR_LEAD && deck.hidden <= MAX_TAYLOR_HIDDEN
}

/// The lead at the middle of the pass that serves a state. It has the same parity as the state's own lead.
pub(crate) fn pass_of(state: Deck) -> isize {
    (state.lead() + LEADS_PER_PASS / 2).div_euclid(LEADS_PER_PASS) * LEADS_PER_PASS
        + state.lead().rem_euclid(2)
}

/// The state with this `lead` at which the blocks start.
fn start(lead: isize, hidden: usize) -> Deck {
    let total = (LEAST_START * hidden).max(CARDS_PER_LEAD * (lead.unsigned_abs() + CELLS));
    let m = total.wrapping_add_signed(-lead).div_ceil(2);
    Deck { n: m.wrapping_add_signed(lead), m, hidden }
}

/// Roughly what a pass to this deck costs, in states of the sweep.
pub(crate) fn cost(deck: Deck) -> f64 {
    let start = start(pass_of(deck), deck.hidden);
    band::WIDE * band::cost(start)
        + BLOCK_COST * Block::count(start.total(), deck.total(), deck.hidden)
}

/// Solves `states`, which are not final, rise in size, and share a pass.
pub(crate) fn solve(states: &[Deck], monitor: &dyn Monitor) -> Result<Vec<Solved>, Error> {
    let (end, lead) = (states[states.len() - 1], pass_of(states[0]));
    let (start, step) = (start(lead, end.hidden), TwoTurns::new(lead, end.hidden));
    let small = &states[..states.partition_point(|state| state.total() <= start.total())];
    let by_band = small.iter().zip(band::enclose_all(small, monitor)?);
    let mut solved = Vec::from_iter(by_band.map(|(&state, three)| Solved::by_band(state, three)));
    if solved.len() == states.len() {
        return Ok(solved);
    }

    let cells =
        Vec::from_iter((0..CELLS).map(|cell| start.shifted(cell as isize - MIDDLE as isize)));
    let budget = Budget::new(monitor);
    let first = band::enclose_across(&cells, &budget.showing(Progress::new("taylor", 0.0)))?;
    let mut lower = Bound::new(-1.0, std::array::from_fn(|cell| first[cell].edge.lower));
    let mut upper = Bound::new(1.0, std::array::from_fn(|cell| first[cell].edge.upper));
    let blocks = Block::count(start.total(), end.total(), end.hidden);
    for (done, block) in Block::from(start.total(), end.hidden).enumerate() {
        let left = &states[solved.len()..];
        if left.is_empty() {
            break;
        }
        budget.report(Progress::new("taylor", done as f64 / blocks))?;
        rayon::join(|| lower.advance(block, &step), || upper.advance(block, &step));
        for &state in left.iter().take_while(|state| state.total() <= block.last()) {
            let cell = MIDDLE.wrapping_add_signed((state.lead() - lead) / 2);
            let [low, high] =
                [&lower, &upper].map(|bound| bound.at(block.place(state.total()))[cell]);
            // A and B are one turn on from the anti-diagonal two turns back.
            let before = state.total() - 2;
            let [below, above] = [&lower, &upper].map(|bound| bound.at(block.place(before)));
            let edges = std::array::from_fn(|cell| below[cell].midpoint(above[cell]));
            let [a, b] = [cell, cell - 1].map(|cell| -step.between(before as f64, &edges, cell));
            let (enclosure, mix) =
                (Enclosure::of_edge(low, high), ClosedForm::usual_mix(state, 0.5 + b, b - a));
            solved.push(Solved { enclosure, successors: (0.5 + a, 0.5 + b), mix });
        }
    }
    Ok(solved)
}
