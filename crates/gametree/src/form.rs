//! The sequence form (von Stengel, 1996). A *realisation plan* gives each of a player's sequences the product
//! of its actions' probabilities, and the payoff of two plans is then xᵀAy for a sparse matrix A.

use std::ops::Range;

use dashu_base::Abs;
use dashu_ratio::RBig;

use crate::fraction::nearest;
use crate::scalar::Scalar;
use crate::sparse::Rows;
use crate::spread::Spread;
use crate::tree::{Node, Tree};

/// No payoff of a form is larger, so that none of the solvers' numbers overflows.
const LARGEST_PAYOFF: u128 = 1 << 100;

/// An information set, as the solvers need it.
#[derive(Clone, Copy)]
pub(crate) struct Set {
    pub parent: u32,
    pub first: u32,
    pub actions: u32,
    /// The index of the next set that is not below this one.
    pub end: u32,
}

impl Set {
    pub fn sequences(self) -> Range<usize> {
        self.first as usize..(self.first + self.actions) as usize
    }
}

/// One player's half of the game.
pub(crate) struct Side<T> {
    pub sets: Vec<Set>,
    /// For each of the player's sequences and each of the opponent's: what the opponent gains, chance
    /// included, where the game ends with the two.
    pub losses: Rows<T>,
}

pub(crate) struct Form<T> {
    pub sides: [Side<T>; 2],
    /// A payoff of the tree is `shift + scale · payoff`, where `payoff` is the form's. The usual ones lie in [−1, 1].
    pub shift: f64,
    pub scale: f64,
}

impl<T: Scalar> Form<T> {
    pub fn new(tree: &Tree, spread: &Spread) -> Self {
        Self::with_payoffs(tree, spread, &tree.payoffs)
    }

    /// The game in which each outlying payoff is moved in among the usual ones.
    pub fn clipped(tree: &Tree, spread: &Spread) -> Self {
        let [least, most] = &spread.usual;
        let clipped = tree.payoffs.iter().map(|payoff| payoff.clamp(least, most).clone());
        Self::with_payoffs(tree, spread, &Vec::from_iter(clipped))
    }

    fn with_payoffs(tree: &Tree, spread: &Spread, payoffs: &[RBig]) -> Self {
        let [least, most] = &spread.usual;
        // Zeros keep the matrix sparse, so payoffs are shifted only if they all have one sign.
        let shift = RBig::ZERO.clamp(least.clone(), most.clone());
        let largest =
            tree.payoffs.iter().map(|payoff| (payoff - &shift).abs()).max().unwrap_or_default();
        let size = (most - &shift).max(&shift - least).max(largest / RBig::from(LARGEST_PAYOFF));
        let scale = if size.is_zero() { RBig::ONE } else { size };
        let payoffs =
            Vec::from_iter(payoffs.iter().map(|payoff| T::of(&((payoff - &shift) / &scale))));

        let leaves = leaves(tree, &payoffs);
        let unsorted = Rows::new(tree.sequences(1), || {
            leaves.iter().map(|([first, second], gain)| (*second, *first, gain.clone()))
        });
        drop(leaves);
        // Turning the matrix round sorts each row by its columns.
        let opposed = |losses: &Rows<T>, player: usize| {
            Rows::new(tree.sequences(player), || {
                losses.entries().map(|(row, column, loss)| (column, row, -loss.clone()))
            })
        };
        let first = Side { sets: sets(tree, 0), losses: opposed(&unsorted, 0).merged() };
        drop(unsorted);
        let second = Side { sets: sets(tree, 1), losses: opposed(&first.losses, 1) };
        Self { sides: [first, second], shift: nearest(&shift), scale: nearest(&scale) }
    }

    /// The counts of sequences and of payoffs, which is about the work of one pass over the game.
    pub fn size(&self) -> u64 {
        self.sides.iter().map(|side| (side.sequences() + side.losses.count()) as u64).sum()
    }
}

/// Both players' sequences at each leaf that matters, and the first one's payoff times chance's probability.
fn leaves<T: Scalar>(tree: &Tree, payoffs: &[T]) -> Vec<([u32; 2], T)> {
    let lotteries = Vec::from_iter(
        tree.lotteries
            .iter()
            .map(|lottery| Vec::from_iter(lottery.probabilities.iter().map(T::of))),
    );
    let (mut leaves, mut pending) = (Vec::new(), vec![([0, 0], T::ONE)]);
    for &node in &tree.nodes {
        let (mut last, chance) = pending.pop().expect("each node has a parent");
        match node {
            Node::Terminal(payoff) => {
                let gain = chance * &payoffs[payoff as usize];
                leaves.extend((gain != T::ZERO).then_some((last, gain)));
            }
            Node::Chance(lottery) => {
                let probabilities = lotteries[lottery as usize].iter().rev();
                pending
                    .extend(probabilities.map(|probability| (last, chance.clone() * probability)));
            }
            Node::Decision { player, set } => {
                for sequence in tree.infosets[player as usize][set as usize].sequences().rev() {
                    last[player as usize] = sequence as u32;
                    pending.push((last, chance.clone()));
                }
            }
        }
    }
    leaves
}

fn sets(tree: &Tree, player: usize) -> Vec<Set> {
    let mut below = vec![0; tree.sequences(player)];
    let mut sets =
        Vec::from_iter(tree.infosets[player].iter().enumerate().rev().map(|(index, set)| {
            let size = 1 + below[set.sequences()].iter().sum::<u32>();
            below[set.parent as usize] += size;
            Set {
                parent: set.parent,
                first: set.first,
                actions: set.actions.len() as u32,
                end: index as u32 + size,
            }
        }));
    sets.reverse();
    sets
}

impl<T: Scalar> Side<T> {
    pub fn sequences(&self) -> usize {
        self.losses.height()
    }
}

/// The place of the first of the largest numbers.
pub(crate) fn largest(numbers: &[f64]) -> usize {
    (1..numbers.len())
        .fold(0, |best, index| if numbers[index] > numbers[best] { index } else { best })
}

impl Side<f64> {
    /// The strategy that takes each action in proportion to its weight, and evenly where all are zero.
    pub fn strategy(&self, mut weights: Vec<f64>) -> Vec<f64> {
        weights[0] = 1.0;
        for set in &self.sets {
            let mix = &mut weights[set.sequences()];
            match mix.iter().sum::<f64>() {
                sum if sum > 0.0 => mix.iter_mut().for_each(|weight| *weight /= sum),
                _ => mix.fill(1.0 / f64::from(set.actions)),
            }
        }
        weights
    }

    /// A strategy's realisation plan.
    pub fn plan(&self, strategy: &[f64]) -> Vec<f64> {
        let mut plan = strategy.to_vec();
        for set in &self.sets {
            let reach = plan[set.parent as usize];
            plan[set.sequences()].iter_mut().for_each(|weight| *weight *= reach);
        }
        plan
    }
}

impl Form<f64> {
    /// What each of the opponent's sequences gains against a player's strategy, at the leaves where it ends.
    pub fn gains_against(&self, player: usize, strategy: &[f64]) -> Vec<f64> {
        let (side, mut gains) =
            (&self.sides[player], vec![0.0; self.sides[1 - player].sequences()]);
        for (sequence, reach) in
            side.plan(strategy).into_iter().enumerate().filter(|(_, reach)| *reach > 0.0)
        {
            let losses = side.losses.row(sequence).iter();
            losses.for_each(|(reply, loss)| gains[*reply as usize] += reach * loss);
        }
        gains
    }

    /// The counterfactual value of each of the opponent's sequences, if they go on with a best response.
    /// So the first is the most that the player's strategy can lose.
    pub fn response(&self, player: usize, strategy: &[f64]) -> Vec<f64> {
        let mut values = self.gains_against(player, strategy);
        for set in self.sides[1 - player].sets.iter().rev() {
            values[set.parent as usize] +=
                values[set.sequences()].iter().fold(f64::MIN, |a, &b| a.max(b));
        }
        values
    }
}
