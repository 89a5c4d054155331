//! Counterfactual regret minimisation on the sequence form, with alternating updates.
//!
//! The two variants are discounted CFR (Brown and Sandholm, 2019) and predictive discounted CFR+ (Xu and
//! others, 2024). An iteration touches only the information sets that the opponent's current strategy reaches.
//! So that the others need no visit, old regrets are not discounted: new ones get growing weights.

use std::ops::Range;

use rayon::prelude::*;

use crate::form::{Form, Set, Side};

/// A player with fewer sequences than this is not worth a second thread.
const SEQUENCES_PER_THREAD: usize = 30_000;
const MAX_BLOCKS: usize = 16;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Variant {
    Discounted,
    Predictive,
}

impl Variant {
    /// The papers' α and γ: iteration t discounts positive regrets by tᵅ/(tᵅ + 1), and has weight tᵞ in the average.
    fn exponents(self) -> (f64, i32) {
        match self {
            Self::Discounted => (1.5, 3),
            Self::Predictive => (2.3, 5),
        }
    }
}

pub(super) struct Cfr<'a> {
    form: &'a Form<f64>,
    variant: Variant,
    blocks: [Vec<Block>; 2],
    iteration: u32,
    regret_weight: f64,
    /// How many sequences and payoffs have been touched.
    pub work: u64,
}

/// What all the blocks share in one iteration.
#[derive(Clone, Copy)]
struct Step {
    variant: Variant,
    iteration: u32,
    regret_weight: f64,
    average_weight: f64,
}

/// Some of a player's first information sets, and all the sets below them. One thread updates it. The order of
/// every sum is the same however the sets are shared out, so threads do not change the result.
///
/// It numbers its own sets and sequences, and its sequence 0 is the empty one.
struct Block {
    sets: Vec<Set>,
    /// The player's number for a sequence, less the block's.
    offset: u32,
    /// For each of the opponent's sequences, which of its losses go to this block.
    spans: Vec<Range<u32>>,
    cells: Vec<Cell>,
    /// The iteration in which each set was last updated.
    updated: Vec<u32>,
    /// One bit for each set that has a counterfactual value in this iteration.
    touched: Vec<u64>,
    /// The sequences that the current strategy plays, by the player's numbers, with their weights in its plan.
    played: Vec<(u32, f64)>,
}

/// What is kept for one sequence.
#[derive(Clone, Copy, Default)]
struct Cell {
    value: f64,
    regret: f64,
    probability: f64,
    reach: f64,
    average: f64,
    set: u32,
}

impl<'a> Cfr<'a> {
    pub fn new(form: &'a Form<f64>, variant: Variant) -> Self {
        let blocks = [0, 1].map(|player| {
            let side = &form.sides[player];
            share_out(side)
                .into_par_iter()
                .map(|sets| Block::new(side, sets, &form.sides[1 - player]))
                .collect()
        });
        Self { form, variant, blocks, iteration: 0, regret_weight: 1.0, work: 0 }
    }

    pub fn iterate(&mut self) {
        self.iteration += 1;
        let (time, (alpha, gamma)) = (f64::from(self.iteration), self.variant.exponents());
        let step = Step {
            variant: self.variant,
            iteration: self.iteration,
            regret_weight: self.regret_weight,
            average_weight: time.powi(gamma),
        };
        for player in 0..2 {
            let [first, second] = &mut self.blocks;
            let (own, other) = if player == 0 { (first, &*second) } else { (second, &*first) };
            let update = |block: &mut Block| {
                block.collect(&self.form.sides[1 - player], other)
                    + block.learn(step)
                    + block.play(step.average_weight)
            };
            self.work += 1 + match &mut own[..] {
                [only] => update(only),
                several => several.par_iter_mut().map(update).sum(),
            };
        }
        self.regret_weight *= 1.0 + time.powf(-alpha);
    }

    pub fn average(&self, player: usize) -> Vec<f64> {
        self.strategy(player, |cell| cell.average)
    }

    pub fn current(&self, player: usize) -> Vec<f64> {
        self.strategy(player, |cell| cell.probability)
    }

    fn strategy(&self, player: usize, weight: impl Fn(&Cell) -> f64) -> Vec<f64> {
        let mut weights = vec![1.0];
        self.blocks[player]
            .iter()
            .for_each(|block| weights.extend(block.cells[1..].iter().map(&weight)));
        self.form.sides[player].strategy(weights)
    }
}

/// Cuts a player's sets into runs of about the same length, one for each thread, between whole subtrees.
fn share_out(side: &Side<f64>) -> Vec<Range<usize>> {
    let wanted = (side.sequences() / SEQUENCES_PER_THREAD)
        .clamp(1, rayon::current_num_threads().min(MAX_BLOCKS));
    let (mut runs, mut start, mut end) = (Vec::new(), 0, 0);
    while let Some(root) = side.sets.get(end) {
        let middle = (end + root.end as usize) / 2;
        if end > start && middle * wanted > (runs.len() + 1) * side.sets.len() {
            runs.push(start..end);
            start = end;
        }
        end = root.end as usize;
    }
    runs.extend((start < end).then_some(start..end));
    runs
}

impl Block {
    fn new(side: &Side<f64>, sets: Range<usize>, opponent: &Side<f64>) -> Self {
        let (skipped, offset) = (sets.start as u32, side.sets[sets.start].first - 1);
        let own = |set: &Set| Set {
            parent: set.parent.saturating_sub(offset),
            first: set.first - offset,
            end: set.end - skipped,
            ..*set
        };
        let sets = Vec::from_iter(side.sets[sets].iter().map(own));
        let mut cells = vec![Cell { reach: 1.0, ..Cell::default() }];
        for (index, set) in sets.iter().enumerate() {
            let cell = Cell {
                probability: 1.0 / f64::from(set.actions),
                set: index as u32,
                ..Cell::default()
            };
            cells.extend(set.sequences().map(|_| cell));
        }
        let spans = Vec::from_iter((0..opponent.sequences()).map(|sequence| {
            let before = |end: u32| {
                opponent.starts[sequence]
                    + opponent.losses_of(sequence).partition_point(|loss| loss.reply < end) as u32
            };
            before(offset + 1)..before(offset + cells.len() as u32)
        }));
        let (updated, touched) = (vec![0; sets.len()], vec![0; sets.len().div_ceil(64)]);
        let mut block = Self { sets, offset, spans, cells, updated, touched, played: Vec::new() };
        block.play(0.0);
        block
    }

    /// Gives each sequence what it gains at its own leaves against the opponent's current plan.
    fn collect(&mut self, opponent: &Side<f64>, blocks: &[Block]) -> u64 {
        let mut work = 0;
        for played in
            [&[(0, 1.0)][..]].into_iter().chain(blocks.iter().map(|block| &block.played[..]))
        {
            for &(sequence, reach) in played {
                let span = &self.spans[sequence as usize];
                work += u64::from(span.end - span.start);
                for loss in &opponent.losses[span.start as usize..span.end as usize] {
                    let cell = &mut self.cells[(loss.reply - self.offset) as usize];
                    cell.value += reach * loss.amount;
                    self.touched[cell.set as usize / 64] |= 1 << (cell.set % 64);
                }
            }
        }
        work
    }

    /// Updates the regrets and the strategy at each touched set, from the last, and passes its value up.
    fn learn(&mut self, step: Step) -> u64 {
        let mut work = 0;
        for word in (0..self.touched.len()).rev() {
            while let Some(bit) = self.touched[word].checked_ilog2() {
                self.touched[word] ^= 1 << bit;
                let index = word * 64 + bit as usize;
                let set = self.sets[index];
                let waited =
                    step.iteration - std::mem::replace(&mut self.updated[index], step.iteration);
                let value = match_regrets(&mut self.cells[set.sequences()], step, waited);
                work += u64::from(set.actions);
                if set.parent != 0 {
                    let parent = &mut self.cells[set.parent as usize];
                    parent.value += value;
                    self.touched[parent.set as usize / 64] |= 1 << (parent.set % 64);
                }
            }
        }
        work
    }

    /// Lists the sequences that the current strategy plays, and adds its plan to the average.
    fn play(&mut self, average_weight: f64) -> u64 {
        self.played.clear();
        let mut index = 0;
        while let Some(&set) = self.sets.get(index) {
            let reach = self.cells[set.parent as usize].reach;
            if reach == 0.0 {
                index = set.end as usize;
                continue;
            }
            for (cell, sequence) in
                self.cells[set.sequences()].iter_mut().zip(set.first + self.offset..)
            {
                cell.reach = reach * cell.probability;
                if cell.reach > 0.0 {
                    cell.average += average_weight * cell.reach;
                    self.played.push((sequence, cell.reach));
                }
            }
            index += 1;
        }
        self.played.len() as u64
    }
}

/// Regret matching at one set, which was last updated `waited` iterations ago. Gives its counterfactual value.
#[inline]
fn match_regrets(cells: &mut [Cell], step: Step, waited: u32) -> f64 {
    if let [only] = cells {
        return std::mem::take(&mut only.value);
    }
    let value: f64 = cells.iter().map(|cell| cell.probability * cell.value).sum();
    // Discounted CFR halves a negative regret in each iteration, and the predictive kind forgets it at once.
    let kept = if waited < 60 { 1.0 / (1_u64 << waited) as f64 } else { 0.0 };
    let mut sum = 0.0;
    for cell in cells.iter_mut() {
        let regret = step.regret_weight * (cell.value - value);
        // Until the second loop, `value` holds the action's weight in the next strategy.
        cell.value = if step.variant == Variant::Discounted {
            cell.regret = regret + cell.regret.max(cell.regret * kept);
            cell.regret.max(0.0)
        } else {
            cell.regret = (cell.regret + regret).max(0.0);
            (cell.regret + regret).max(0.0)
        };
        sum += cell.value;
    }
    // With no regret, any strategy will do, so it stays as it is.
    if sum > f64::MIN_POSITIVE {
        let inverse = 1.0 / sum;
        cells.iter_mut().for_each(|cell| cell.probability = cell.value * inverse);
    }
    cells.iter_mut().for_each(|cell| cell.value = 0.0);
    value
}
