//! A game in extensive form, as it was given.

use std::ops::Range;
use std::sync::Arc;

use dashu_ratio::RBig;

/// A finite game of two players with perfect recall, whose payoffs have a constant sum.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub(crate) title: String,
    pub(crate) players: [String; 2],
    /// Each node comes before its subtrees, which follow in the order of its actions.
    pub(crate) nodes: Vec<Node>,
    /// Each set comes straight before all the sets to which the player's own actions lead from it.
    pub(crate) infosets: [Vec<Infoset>; 2],
    pub(crate) lotteries: Vec<Lottery>,
    /// What the first player can end with.
    pub(crate) payoffs: Vec<RBig>,
    /// The sum of both players' payoffs.
    pub(crate) total: RBig,
    pub(crate) notes: Vec<String>,
}

/// Each holds an index into the tree's `payoffs`, its `lotteries`, or a player's `infosets`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Node {
    Terminal(u32),
    Chance(u32),
    Decision { player: u8, set: u32 },
}

/// A player's *sequences* are numbered from 1, one for each action of each of their information sets.
/// Sequence 0 is the empty one, before they have moved.
#[derive(Clone, Debug)]
pub(crate) struct Infoset {
    /// Its number in the file.
    pub number: u64,
    pub name: String,
    pub actions: Arc<[String]>,
    /// The player's last action before it.
    pub parent: u32,
    /// The sequence of its first action.
    pub first: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Lottery {
    pub actions: Arc<[String]>,
    pub probabilities: Vec<RBig>,
}

/// For each player, the probability of each sequence's last action at its information set.
pub(crate) type Profile<T> = [Vec<T>; 2];

impl Infoset {
    pub fn sequences(&self) -> Range<usize> {
        self.first as usize..self.first as usize + self.actions.len()
    }

    /// Its number, and its name if it has one, for a message.
    pub fn described(&self) -> String {
        match base::words::shown(&self.name) {
            name if name.is_empty() => self.number.to_string(),
            name => format!("{} (\"{name}\")", self.number),
        }
    }
}

impl Tree {
    /// The most nodes that a tree may have.
    pub const MAX_NODES: usize = 50_000_000;

    /// The game's title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The players' names.
    pub fn players(&self) -> &[String; 2] {
        &self.players
    }

    /// How many nodes it has, of all three kinds.
    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    /// What the user should know about how it was read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// How many sequences a player has, the empty one included.
    pub(crate) fn sequences(&self, player: usize) -> usize {
        self.infosets[player].last().map_or(1, |set| set.sequences().end)
    }

    pub(crate) fn actions(&self, node: Node) -> &[String] {
        match node {
            Node::Terminal(_) => &[],
            Node::Chance(lottery) => &self.lotteries[lottery as usize].actions,
            Node::Decision { player, set } => &self.infosets[player as usize][set as usize].actions,
        }
    }

    /// Shows `visit` each node's index, and the nodes above it, each with the action taken there.
    pub(crate) fn each_path(&self, mut visit: impl FnMut(usize, &[(Node, usize)])) {
        let mut path = Vec::new();
        for (index, &node) in self.nodes.iter().enumerate() {
            visit(index, &path);
            if !matches!(node, Node::Terminal(_)) {
                path.push((node, 0));
                continue;
            }
            while let Some((above, action)) = path.pop() {
                if action + 1 < self.actions(above).len() {
                    path.push((above, action + 1));
                    break;
                }
            }
        }
    }

    /// A path's actions in words. One that has no label of its own is given by its place, as `#2`.
    pub(crate) fn spell(&self, path: &[(Node, usize)]) -> String {
        const SHOWN: usize = 16;
        let word = |&(node, action): &(Node, usize)| {
            let labels = self.actions(node);
            let is_unique = labels.iter().filter(|label| **label == labels[action]).count() == 1;
            match base::words::shown(&labels[action]) {
                label if is_unique && !label.is_empty() => label,
                label => format!("{label}#{}", action + 1),
            }
        };
        let words = |part: &[(Node, usize)]| base::words::joined(part.iter().map(word), " → ");
        match path.len() {
            0 => "the start".to_owned(),
            1..=SHOWN => words(path),
            length => {
                format!("{} … {}", words(&path[..SHOWN / 2]), words(&path[length - SHOWN / 2..]))
            }
        }
    }
}
