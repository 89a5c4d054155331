//! A solved tree node by node, for drawing it.

use crate::fraction::nearest;
use crate::tree::Node;
use crate::{Solution, Tree};

/// One node of a tree, and how it is reached.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Branch {
    /// The index of the node above it. The root has none.
    pub parent: Option<usize>,
    /// The action that leads here from that node.
    pub action: String,
    /// How often that action is taken there.
    pub probability: f64,
    /// What happens here.
    pub vertex: Vertex,
}

/// What happens at a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Vertex {
    /// The game is over, and this is the first player's payoff.
    Over(f64),
    /// Chance moves.
    Chance,
    /// A player chooses.
    Player {
        /// 0 or 1.
        player: usize,
        /// The index of the information set in that player's strategy.
        decision: usize,
    },
}

impl Tree {
    /// Every node, each before those below it, with the probabilities of a solution.
    ///
    /// # Panics
    /// If the solution is another tree's.
    pub fn outline(&self, solution: &Solution) -> Vec<Branch> {
        let (mut outline, mut pending) = (Vec::new(), vec![(None, String::new(), 1.0)]);
        for (index, &node) in self.nodes.iter().enumerate() {
            let (parent, action, probability) = pending.pop().expect("each node has a parent");
            let (vertex, probabilities) = match node {
                Node::Terminal(payoff) => {
                    (Vertex::Over(nearest(&self.payoffs[payoff as usize])), Vec::new())
                }
                Node::Chance(lottery) => (
                    Vertex::Chance,
                    self.lotteries[lottery as usize].probabilities.iter().map(nearest).collect(),
                ),
                Node::Decision { player, set } => {
                    let player = player as usize;
                    let (number, strategy) =
                        (self.infosets[player][set as usize].number, &solution.strategies[player]);
                    let decision = strategy.partition_point(|decision| decision.infoset < number);
                    (Vertex::Player { player, decision }, strategy[decision].probabilities.clone())
                }
            };
            let children = self.actions(node).iter().zip(probabilities).rev();
            pending.extend(
                children.map(|(action, probability)| (Some(index), action.clone(), probability)),
            );
            outline.push(Branch { parent, action, probability, vertex });
        }
        outline
    }
}
