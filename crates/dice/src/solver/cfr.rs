//! CFR+ on the restricted game: regret matching+ with alternating updates (Tammelin 2014), and with a
//! prediction of the next regret (Farina, Kroer and Sandholm 2021).
//!
//! An iteration for one seat passes the other's reach down to the showdowns, and then counterfactual values up,
//! updating the regrets on the way. A showdown costs one histogram of matching dice and a running sum. It departs
//! from CFR+ in that the iterations of an epoch weigh alike in the average.

use std::array::from_fn;
use std::cell::RefCell;

use base::{Budget, Stop};
use rayon::prelude::*;

use super::dense::{LANES, vectorized};
use super::flat_game::FlatGame;
use super::pieces::{Forced, Lanes, Piece, Side, bins, compile};
use super::tree::Tree;
use super::tuning::PREDICTION;

/// Less regret than this counts as none, which keeps its inverse finite.
const LEAST_REGRET: f32 = 1e-30;

#[derive(Default)]
struct Scratch {
    /// For each sequence: its reach on the way down, its counterfactual value on the way up.
    sequences: Vec<f32>,
    showdowns: Vec<f32>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

fn zeroed(buffer: &mut Vec<f32>, length: usize) -> &mut [f32] {
    buffer.clear();
    buffer.resize(length, 0.0);
    buffer
}

impl Side {
    fn sequences(&self) -> usize {
        self.base + self.rows.len() * LANES
    }

    /// Passes reach from the imports down to every sequence, and tallies it at the showdowns.
    #[inline(always)]
    fn descend(&mut self, reach: &mut [f32], showdowns: &mut [f32]) {
        let mut first = 0;
        for block in &self.blocks {
            let rows = &self.rows[first..][..block.actions as usize];
            let (start, sums) = (self.base + first * LANES, &mut self.reaches[first..]);
            first += rows.len();
            let parent: Lanes = from_fn(|i| reach[block.parents[i] as usize]);
            if all_zero(&parent) {
                continue;
            }
            for ((row, sum), out) in
                rows.iter().zip(sums).zip(reach[start..].as_chunks_mut::<LANES>().0)
            {
                let here: Lanes = from_fn(|i| parent[i] * row.policy[i]);
                *sum = from_fn(|i| sum[i] + here[i]);
                *out = here;
                for i in 0..LANES {
                    showdowns[row.slots[i] as usize] += here[i];
                }
            }
        }
        // Neighbours add to the same slot, and each would wait for the last sum, so four runs are interleaved.
        let (runs, rest) = self.forced.split_at(self.forced.len() / 4 * 4);
        let runs: [&[Forced]; 4] = from_fn(|run| &runs[run * (runs.len() / 4)..][..runs.len() / 4]);
        let mut tally =
            |forced: Forced| showdowns[forced.slot as usize] += reach[forced.sequence as usize];
        for at in 0..runs[0].len() {
            runs.iter().for_each(|run| tally(run[at]));
        }
        rest.iter().copied().for_each(tally);
    }

    /// Passes value from the showdowns up to the imports, and updates every decision on the way.
    ///
    /// R ← max(0, R + r), and the next policy is proportional to max(0, R + `PREDICTION` · r).
    #[inline(always)]
    fn ascend(&mut self, values: &mut [f32], showdowns: &[f32]) {
        for forced in &self.forced {
            values[forced.sequence as usize] += showdowns[forced.slot as usize];
        }
        for &(sequence, payoff) in &self.payoffs {
            values[sequence as usize] += payoff;
        }
        let mut first = self.rows.len();
        for block in self.blocks.iter().rev() {
            first -= block.actions as usize;
            let rows = &mut self.rows[first..][..block.actions as usize];
            let regrets = &mut self.regrets[first..][..rows.len()];
            let actions = values[self.base + first * LANES..].as_chunks_mut::<LANES>().0;
            let mut mean = [0.0; LANES];
            for (row, value) in rows.iter().zip(actions.iter_mut()).rev() {
                let won: Lanes = from_fn(|i| showdowns[row.slots[i] as usize]);
                let total: Lanes = from_fn(|i| value[i] + won[i]);
                mean = from_fn(|i| mean[i] + row.policy[i] * total[i]);
                *value = total;
            }
            if all_zero(&mean) && actions[..rows.len()].iter().all(all_zero) {
                continue;
            }
            let mut sum = [0.0; LANES];
            // Each action's value makes way for its predicted regret.
            for (regret, action) in regrets.iter_mut().zip(actions.iter_mut()) {
                let instant: Lanes = from_fn(|i| action[i] - mean[i]);
                *regret = from_fn(|i| positive(regret[i] + instant[i]));
                *action = from_fn(|i| positive(regret[i] + PREDICTION * instant[i]));
                sum = from_fn(|i| sum[i] + action[i]);
            }
            // A decision that regrets nothing keeps its policy. Arithmetic here spares a branch.
            let stays: Lanes = from_fn(|i| if sum[i] < LEAST_REGRET { 1.0 } else { 0.0 });
            let inverse: Lanes = from_fn(|i| (1.0 - stays[i]) / (sum[i] + stays[i]));
            for (row, predicted) in rows.iter_mut().zip(actions.iter()) {
                row.policy = from_fn(|i| predicted[i] * inverse[i] + row.policy[i] * stays[i]);
            }
            for i in 0..LANES {
                values[block.parents[i] as usize] += mean[i];
            }
        }
    }
}

#[inline(always)]
fn all_zero(lanes: &Lanes) -> bool {
    lanes.iter().fold(0, |any, lane| any | lane.to_bits()) == 0
}

#[inline(always)]
fn positive(x: f32) -> f32 {
    if x > 0.0 { x } else { 0.0 }
}

/// Turns the other seat's reach in each bin into the reach that `seat` beats from each bin.
#[inline(always)]
fn evaluate_showdowns(showdowns: &mut [f32], bins: usize, seat: usize) {
    // Lanes without a showdown point to the first slot.
    showdowns[0] = 0.0;
    for group in showdowns.as_chunks_mut::<LANES>().0.chunks_exact_mut(bins) {
        let mut below = [0.0; LANES];
        for bin in group {
            let through: Lanes = from_fn(|i| below[i] + bin[i]);
            *bin = if seat == 0 { below } else { through };
            below = through;
        }
    }
}

/// The half of an iteration that updates one seat.
#[derive(Clone, Copy)]
struct HalfIteration {
    seat: usize,
    bins: usize,
}

impl HalfIteration {
    /// Sends the other seat's reach through a piece and settles its showdowns. Returns whether
    /// there is anything to win.
    fn propagate(self, piece: &mut Piece, sources: &[f32], scratch: &mut Scratch) -> bool {
        let is_idle = piece.sides[self.seat].payoffs.is_empty();
        let other = &mut piece.sides[1 - self.seat];
        if is_idle && other.imports.iter().all(|&source| sources[source as usize] == 0.0) {
            return false;
        }
        let reach = zeroed(&mut scratch.sequences, other.sequences());
        for (reach, &source) in reach[1..].iter_mut().zip(&other.imports) {
            *reach = sources[source as usize];
        }
        let slots = piece.showdowns.next_multiple_of(LANES) * self.bins;
        let showdowns = zeroed(&mut scratch.showdowns, slots);
        vectorized(
            #[inline(always)]
            || {
                other.descend(reach, showdowns);
                evaluate_showdowns(showdowns, self.bins, self.seat);
            },
        );
        true
    }

    fn learn(self, side: &mut Side, values: &mut [f32], showdowns: &[f32]) {
        vectorized(
            #[inline(always)]
            || side.ascend(values, showdowns),
        );
    }

    /// Updates a piece, and leaves the values of its imports in `exports`.
    fn run(self, piece: &mut Piece, sources: &[f32], exports: &mut Vec<f32>) {
        exports.clear();
        SCRATCH.with_borrow_mut(|scratch| {
            if self.propagate(piece, sources, scratch) {
                let side = &mut piece.sides[self.seat];
                let values = zeroed(&mut scratch.sequences, side.sequences());
                self.learn(side, values, &scratch.showdowns);
                exports.extend_from_slice(&values[1..=side.imports.len()]);
            }
        });
    }
}

/// Runs so many iterations. If the budget stops it, the tree is unchanged.
pub(crate) fn run_cfr(
    flat: &FlatGame,
    tree: &mut Tree,
    iterations: u32,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut gadget = flat.gadget.as_ref().map(|gadget| gadget.open(&tree.root.entries, iterations));
    let (mut trunk, mut pieces) = compile(flat, &tree.deal, &mut tree.root);
    let mut exports = vec![Vec::new(); pieces.len()];
    let mut scratch = Scratch::default();
    for _ in 0..iterations {
        budget.check()?;
        for seat in 0..2 {
            let step = HalfIteration { seat, bins: bins(flat) };
            let range = match &mut gadget {
                Some(gadget) if seat == 0 => gadget.range(),
                _ => &flat.hands[1 - seat].chance,
            };
            step.propagate(&mut trunk, range, &mut scratch);
            let sources = &scratch.sequences;
            let work = pieces.par_iter_mut().zip(&mut exports).with_max_len(1);
            work.for_each(|(piece, exports)| step.run(piece, sources, exports));
            let values = zeroed(&mut scratch.sequences, trunk.sides[seat].sequences());
            for (piece, exports) in pieces.iter().zip(&exports) {
                for (&source, value) in piece.sides[seat].imports.iter().zip(exports) {
                    values[source as usize] += value;
                }
            }
            step.learn(&mut trunk.sides[seat], values, &scratch.showdowns);
            if let Some(gadget) = gadget.as_mut().filter(|_| seat == 1) {
                gadget.learn(&values[1..]);
            }
        }
    }
    pieces.push(trunk);
    pieces.into_par_iter().for_each(|piece| piece.store(iterations));
    if let Some(gadget) = gadget {
        tree.root.entries = gadget.deal;
    }
    Ok(())
}
