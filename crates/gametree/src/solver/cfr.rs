//! Counterfactual regret minimisation on the sequence form, with alternating updates.
//!
//! The two variants are discounted CFR (Brown and Sandholm, 2019) and predictive discounted CFR+ (Xu and
//! others, 2024). An iteration skips the tiles that the opponent's current strategy does not reach.
//! So that those need no visit, positive regrets are not discounted: new ones get growing weights. Negative
//! regrets are halved only in the tiles that are visited.

use pulp::{Arch, Simd, WithSimd};
use rayon::prelude::*;

use super::layout::{Block, TILE, Tile};
use crate::form::Form;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Variant {
    Discounted,
    Predictive,
}

impl Variant {
    /// α and γ: iteration t discounts positive regrets by tᵅ/(tᵅ + 1), and has weight tᵞ in the average.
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
    learners: [Vec<Learner<'a>>; 2],
    iteration: u32,
    regret_weight: f64,
    /// How many slots and payoffs have been touched.
    pub work: u64,
}

/// What all the blocks share in one iteration.
#[derive(Clone, Copy)]
struct Step {
    variant: Variant,
    regret_weight: f64,
    average_weight: f64,
}

/// What is kept for each slot of one block.
struct Learner<'a> {
    block: &'a Block,
    /// The counterfactual values, which are zero between iterations, but for slot 0's, which is never read.
    values: Vec<f64>,
    regrets: Vec<f64>,
    strategy: Vec<f64>,
    plan: Vec<f64>,
    average: Vec<f64>,
    /// The slots that the current strategy plays, counted through all the player's blocks, and their weights in its plan.
    played: Vec<(u32, f64)>,
}

impl<'a> Cfr<'a> {
    pub fn new(form: &'a Form<f64>, blocks: &'a [Vec<Block>; 2], variant: Variant) -> Self {
        let learners =
            blocks.each_ref().map(|blocks| blocks.par_iter().map(Learner::new).collect());
        Self { form, variant, learners, iteration: 0, regret_weight: 1.0, work: 0 }
    }

    pub fn iterate(&mut self) {
        self.iteration += 1;
        let (time, (alpha, gamma)) = (f64::from(self.iteration), self.variant.exponents());
        let step = Step {
            variant: self.variant,
            regret_weight: self.regret_weight,
            average_weight: time.powi(gamma),
        };
        for player in 0..2 {
            let [first, second] = &mut self.learners;
            let (own, opponent) = if player == 0 { (first, &*second) } else { (second, &*first) };
            let update = |learner| Arch::new().dispatch(Update { learner, opponent, step });
            self.work += match &mut own[..] {
                [only] => update(only),
                several => several.par_iter_mut().map(update).sum(),
            };
        }
        self.regret_weight *= 1.0 + time.powf(-alpha);
    }

    pub fn average(&self, player: usize) -> Vec<f64> {
        self.strategy(player, |learner| &learner.average)
    }

    pub fn current(&self, player: usize) -> Vec<f64> {
        self.strategy(player, |learner| &learner.strategy)
    }

    fn strategy(
        &self,
        player: usize,
        weights: impl for<'b> Fn(&'b Learner) -> &'b [f64],
    ) -> Vec<f64> {
        let mut all = vec![1.0];
        for learner in &self.learners[player] {
            let weights = weights(learner);
            all.extend(learner.block.slots.iter().map(|&slot| weights[slot as usize]));
        }
        self.form.sides[player].strategy(all)
    }
}

/// One block's part of an iteration, which is compiled for each kind of vector instructions. It gives its work.
struct Update<'a, 'b> {
    learner: &'a mut Learner<'b>,
    opponent: &'a [Learner<'b>],
    step: Step,
}

impl WithSimd for Update<'_, '_> {
    type Output = u64;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> u64 {
        let Self { learner, opponent, step } = self;
        let mut work = learner.collect(opponent);
        for tile in learner.block.tiles.iter().rev() {
            work += learner.learn(tile, step);
        }
        (work + learner.play(step.average_weight)) as u64
    }
}

impl<'a> Learner<'a> {
    fn new(block: &'a Block) -> Self {
        let [values, regrets, mut strategy, mut plan, average] =
            [block.size(); 5].map(|size| vec![0.0; size]);
        for tile in &block.tiles {
            strategy[tile.slots.clone()].fill(tile.parents.len() as f64 / tile.slots.len() as f64);
        }
        plan[0] = 1.0;
        let mut learner =
            Self { block, values, regrets, strategy, plan, average, played: Vec::new() };
        learner.play(0.0);
        learner
    }

    /// Gives each slot what it gains at its own leaves against the opponent's current plan.
    #[inline(always)]
    fn collect(&mut self, opponent: &[Learner]) -> usize {
        let (values, mut work) = (&mut self.values[..], 0);
        for learner in opponent {
            for &(reply, reach) in &learner.played {
                let gains = self.block.gains.row(reply as usize);
                gains.iter().for_each(|(slot, gain)| values[*slot as usize] += reach * gain);
                work += 1 + gains.len();
            }
        }
        work
    }

    /// Regret matching at a tile's sets, whose values then pass to the sequences before them.
    #[inline(always)]
    fn learn(&mut self, tile: &Tile, step: Step) -> usize {
        let values = &mut self.values[tile.slots.clone()];
        if !any_nonzero(values) {
            return 0;
        }
        let regrets = &mut self.regrets[tile.slots.clone()];
        let strategy = &mut self.strategy[tile.slots.clone()];
        let width = tile.parents.len();
        let (means, sums) = (&mut [0.0; TILE][..width], &mut [0.0; TILE][..width]);
        let actions = (0..values.len()).step_by(width).map(|start| start..start + width);

        for action in actions.clone() {
            let (values, strategy) = (&values[action.clone()], &strategy[action]);
            for set in 0..width {
                means[set] += strategy[set] * values[set];
            }
        }
        // From here, `values` holds the actions' weights in the next strategy.
        for action in actions.clone() {
            let (values, regrets) = (&mut values[action.clone()], &mut regrets[action]);
            for set in 0..width {
                let (old, new) = (regrets[set], step.regret_weight * (values[set] - means[set]));
                // Discounted CFR halves a negative regret, and the predictive kind forgets it.
                (regrets[set], values[set]) = if step.variant == Variant::Discounted {
                    let regret = new + 0.5 * (old + positive(old));
                    (regret, positive(regret))
                } else {
                    let regret = positive(old + new);
                    (regret, positive(regret + new))
                };
                sums[set] += values[set];
            }
        }
        for action in actions {
            let (values, strategy) = (&mut values[action.clone()], &mut strategy[action]);
            for set in 0..width {
                // With no regret, any strategy will do, so it stays as it is.
                let share = values[set] / sums[set];
                strategy[set] = if sums[set] > 0.0 { share } else { strategy[set] };
                values[set] = 0.0;
            }
        }
        for (&parent, mean) in tile.parents.iter().zip(means) {
            self.values[parent as usize] += *mean;
        }
        tile.slots.len()
    }

    /// Works out the current strategy's plan, lists the slots that it plays, and adds it to the average.
    #[inline(always)]
    fn play(&mut self, average_weight: f64) -> usize {
        self.played.clear();
        self.played.push((self.block.offset, 1.0));
        for tile in &self.block.tiles {
            let width = tile.parents.len();
            let reaches = &mut [0.0; TILE][..width];
            for (reach, &parent) in reaches.iter_mut().zip(&tile.parents) {
                *reach = self.plan[parent as usize];
            }
            if !any_nonzero(reaches) {
                self.plan[tile.slots.clone()].fill(0.0);
                continue;
            }
            for start in tile.slots.clone().step_by(width) {
                let strategy = &self.strategy[start..start + width];
                let plan = &mut self.plan[start..start + width];
                let average = &mut self.average[start..start + width];
                // One bit for each set that plays this action.
                let mut playing = 0_u64;
                for set in 0..width {
                    plan[set] = reaches[set] * strategy[set];
                    average[set] += average_weight * plan[set];
                    playing |= u64::from(plan[set] > 0.0) << set;
                }
                while playing != 0 {
                    let set = playing.trailing_zeros();
                    self.played.push((self.block.offset + start as u32 + set, plan[set as usize]));
                    playing &= playing - 1;
                }
            }
        }
        self.played.len()
    }
}

/// It has no early exit, so that it is vectorised.
#[inline(always)]
fn any_nonzero(numbers: &[f64]) -> bool {
    numbers.iter().fold(0, |bits, number| bits | number.to_bits()) != 0
}

/// Unlike `f64::max`, this is one instruction.
#[inline(always)]
fn positive(number: f64) -> f64 {
    if number > 0.0 { number } else { 0.0 }
}
