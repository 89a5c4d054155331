//! What a reader wants to know of each information set: how often it is reached, and what each action is worth.

use dashu_ratio::RBig;

use crate::Decision;
use crate::fraction::nearest;
use crate::tree::{Node, Profile, Tree};

/// In a larger tree, sets without names are not given paths.
const MAX_NODES_WITH_PATHS: usize = 100_000;

/// Beliefs are worked out with logarithms of probabilities, and this stands for that of 0. So a node
/// that takes more impossible moves to reach than another counts for nothing beside it.
const LOG_OF_ZERO: f64 = -1000.0;

/// The same for chance, whose impossible move is less to be believed than a player's mistakes.
const LOG_OF_NO_CHANCE: f64 = -1e6;

/// The first player's expected payoff, and each player's decisions.
pub(crate) fn decisions(
    tree: &Tree,
    profile: &Profile<f64>,
    exact: Option<&Profile<RBig>>,
) -> (f64, [Vec<Decision>; 2]) {
    let lotteries = Vec::from_iter(
        tree.lotteries
            .iter()
            .map(|lottery| Vec::from_iter(lottery.probabilities.iter().map(nearest))),
    );
    let play = Play { tree, profile, lotteries };
    let of = |player: usize| {
        let (payoff, values, weights) = play.values(player);
        let (mut paths, total) = (paths(tree, player), nearest(&tree.total));
        let mut plan = profile[player].clone();
        let mut decisions = Vec::from_iter(
            tree.infosets[player].iter().zip(weights).enumerate().map(|(index, (set, weight))| {
                let own_reach = plan[set.parent as usize];
                plan[set.sequences()].iter_mut().for_each(|share| *share *= own_reach);
                let value = |sum: &f64| {
                    if player == 0 { sum / weight.sum } else { total - sum / weight.sum }
                };
                Decision {
                    infoset: set.number,
                    name: set.name.clone(),
                    path: paths.get_mut(index).and_then(Option::take),
                    reach: (own_reach * weight.likeliest.exp() * weight.sum).min(1.0),
                    actions: set.actions.clone(),
                    probabilities: profile[player][set.sequences()].to_vec(),
                    exact_probabilities: exact.map(|exact| {
                        exact[player][set.sequences()].iter().map(RBig::to_string).collect()
                    }),
                    values: values[set.sequences()].iter().map(value).collect(),
                }
            }),
        );
        decisions.sort_by_cached_key(|decision| decision.infoset);
        (payoff, decisions)
    };
    let ((payoff, first), (_, second)) = rayon::join(|| of(0), || of(1));
    (payoff, [first, second])
}

struct Play<'a> {
    tree: &'a Tree,
    profile: &'a Profile<f64>,
    lotteries: Vec<Vec<f64>>,
}

/// How likely chance and the opponent are to lead to a set.
#[derive(Clone, Copy)]
struct Weight {
    /// The logarithm of the probability for its likeliest node.
    likeliest: f64,
    /// The sum over its nodes, as a multiple of that probability.
    sum: f64,
}

impl Play<'_> {
    fn probabilities(&self, node: Node) -> &[f64] {
        match node {
            Node::Terminal(_) => &[],
            Node::Chance(lottery) => &self.lotteries[lottery as usize],
            Node::Decision { player, set } => {
                &self.profile[player as usize]
                    [self.tree.infosets[player as usize][set as usize].sequences()]
            }
        }
    }

    /// The first player's payoff from the root; the same after each of `player`'s actions, summed over the
    /// set's nodes with their weights; and each set's weight.
    fn values(&self, player: usize) -> (f64, Vec<f64>, Vec<Weight>) {
        let own_set = |node| match node {
            Node::Decision { player: mover, set } if mover as usize == player => Some(set as usize),
            _ => None,
        };
        let logarithm = |node, probability: f64| match probability {
            0.0 if matches!(node, Node::Chance(_)) => LOG_OF_NO_CHANCE,
            0.0 => LOG_OF_ZERO,
            1.0 => 0.0,
            _ => probability.ln(),
        };
        let mut weights =
            vec![Weight { likeliest: f64::MIN, sum: 0.0 }; self.tree.infosets[player].len()];
        let (mut logarithms, mut pending) = (Vec::new(), vec![0.0]);
        for &node in &self.tree.nodes {
            let here: f64 = pending.pop().expect("each node has a parent");
            let probabilities = self.probabilities(node).iter().rev();
            if let Some(set) = own_set(node) {
                weights[set].likeliest = weights[set].likeliest.max(here);
                logarithms.push(here);
                pending.extend(probabilities.map(|_| here));
            } else {
                pending
                    .extend(probabilities.map(|&probability| here + logarithm(node, probability)));
            }
        }

        // Backwards, a node's children are on top of the stack when it is met, with the first child last.
        let payoffs = Vec::from_iter(self.tree.payoffs.iter().map(nearest));
        let (mut values, mut stack) = (vec![0.0; self.tree.sequences(player)], Vec::new());
        for &node in self.tree.nodes.iter().rev() {
            if let Node::Terminal(payoff) = node {
                stack.push(payoffs[payoff as usize]);
                continue;
            }
            let probabilities = self.probabilities(node);
            let rest = stack.len() - probabilities.len();
            let children = stack[rest..].iter().rev();
            if let Some(set) = own_set(node) {
                let below =
                    logarithms.pop().expect("it was met on the way down") - weights[set].likeliest;
                let weight = if below > LOG_OF_ZERO / 2.0 { below.exp() } else { 0.0 };
                weights[set].sum += weight;
                let sums = &mut values[self.tree.infosets[player][set].sequences()];
                sums.iter_mut()
                    .zip(children.clone())
                    .for_each(|(sum, child)| *sum += weight * child);
            }
            let value =
                children.zip(probabilities).map(|(child, probability)| child * probability).sum();
            stack.truncate(rest);
            stack.push(value);
        }
        (stack[0] + 0.0, values, weights)
    }
}

/// The path to the first node of each of a player's sets that has no name.
fn paths(tree: &Tree, player: usize) -> Vec<Option<String>> {
    if tree.nodes() > MAX_NODES_WITH_PATHS {
        return Vec::new();
    }
    let mut paths = vec![None; tree.infosets[player].len()];
    tree.each_path(|index, path| {
        if let Node::Decision { player: mover, set } = tree.nodes[index]
            && mover as usize == player
            && tree.infosets[player][set as usize].name.is_empty()
        {
            paths[set as usize].get_or_insert_with(|| tree.spell(path));
        }
    });
    paths
}
