//! How large a game's usual payoffs are. Unlike their range, this ignores a huge penalty for a forbidden move.

use dashu_base::Abs;
use dashu_ratio::RBig;

use crate::fraction::nearest;
use crate::tree::{Node, Tree};

/// A payoff is *outlying* if it is more than this many spreads from the median.
const USUAL_SPREADS: u8 = 32;

pub(crate) struct Spread {
    /// The median, over the leaves that do not have the median payoff, of their distance from it.
    pub distance: f64,
    /// The least and the most of the payoffs, once the outlying ones are moved in.
    pub usual: [RBig; 2],
    pub has_outliers: bool,
}

impl Spread {
    pub fn of(tree: &Tree) -> Self {
        let mut leaves = vec![0; tree.payoffs.len()];
        for node in &tree.nodes {
            if let Node::Terminal(payoff) = *node {
                leaves[payoff as usize] += 1;
            }
        }
        let payoffs = || tree.payoffs.iter().zip(leaves.iter().copied());
        let middle = median(payoffs().map(|(payoff, count)| (payoff.clone(), count)));
        let others = payoffs().filter(|(payoff, _)| **payoff != middle);
        let distance = median(others.map(|(payoff, count)| ((payoff - &middle).abs(), count)));

        let ends = [tree.payoffs.iter().min(), tree.payoffs.iter().max()];
        let ends = ends.map(|end| end.expect("a tree has a leaf").clone());
        let reach = &distance * RBig::from(USUAL_SPREADS);
        let usual = ends.clone().map(|end| end.clamp(&middle - &reach, &middle + &reach));
        Self { distance: nearest(&distance), has_outliers: usual != ends, usual }
    }
}

/// The median of numbers that each occur so many times, or 0 if there are none.
fn median(numbers: impl Iterator<Item = (RBig, usize)>) -> RBig {
    let mut numbers =
        Vec::from_iter(numbers.map(|(number, count)| (nearest(&number), number, count)));
    numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (all, mut seen) = (numbers.iter().map(|(.., count)| count).sum::<usize>(), 0);
    let middle = numbers.into_iter().find(|(.., count)| {
        seen += count;
        2 * seen >= all
    });
    middle.map_or(RBig::ZERO, |(_, number, _)| number)
}
