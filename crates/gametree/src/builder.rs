//! Puts a tree together a node at a time, in prefix order, and checks that it can be solved.

use std::sync::Arc;

use dashu_ratio::RBig;
use foldhash::{HashMap, HashSet};

use crate::Error;
use crate::tree::{Infoset, Lottery, Node, Tree};

/// An index of both players' payoffs.
pub(crate) type Outcome = u32;

/// The outcome that pays nothing.
pub(crate) const NOTHING: Outcome = 0;

/// What holds at a node that is still to come.
#[derive(Clone, Copy)]
struct Place {
    /// Each player's last action.
    last: [u32; 2],
    /// The sum of the outcomes above it.
    paid: Outcome,
}

pub(crate) struct Builder {
    pub tree: Tree,
    /// The next node's is last.
    pending: Vec<Place>,
    outcomes: Vec<[RBig; 2]>,
    outcome_indices: HashMap<[RBig; 2], Outcome>,
    sums: HashMap<[Outcome; 2], Outcome>,
    /// For each outcome, its index among the tree's payoffs, once a path has ended with it.
    endings: Vec<Option<u32>>,
    labels: HashSet<Arc<[String]>>,
}

pub(crate) const TOO_MANY_NODES: Error =
    Error::TooLarge { limit: Tree::MAX_NODES, what: "nodes", fix: "solve a smaller one" };

impl Builder {
    pub fn new(title: String, players: [String; 2]) -> Self {
        let mut builder = Self {
            tree: Tree { title, players, ..Tree::default() },
            pending: vec![Place { last: [0, 0], paid: NOTHING }],
            outcomes: Vec::new(),
            outcome_indices: HashMap::default(),
            sums: HashMap::default(),
            endings: Vec::new(),
            labels: HashSet::default(),
        };
        builder.outcome([RBig::ZERO, RBig::ZERO]);
        builder
    }

    pub fn is_complete(&self) -> bool {
        self.pending.is_empty()
    }

    /// Equal payoffs get the same index.
    pub fn outcome(&mut self, payoffs: [RBig; 2]) -> Outcome {
        *self.outcome_indices.entry(payoffs).or_insert_with_key(|payoffs| {
            self.outcomes.push(payoffs.clone());
            self.endings.push(None);
            self.outcomes.len() as Outcome - 1
        })
    }

    pub fn lottery(&mut self, actions: Vec<String>, probabilities: Vec<RBig>) -> u32 {
        let actions = self.shared(actions);
        self.tree.lotteries.push(Lottery { actions, probabilities });
        self.tree.lotteries.len() as u32 - 1
    }

    /// Declares the information set of the next node.
    pub fn infoset(
        &mut self,
        player: usize,
        number: u64,
        name: String,
        actions: Vec<String>,
    ) -> u32 {
        let parent = self.pending.last().expect("a node is still to come").last[player];
        let (first, actions) = (self.tree.sequences(player) as u32, self.shared(actions));
        self.tree.infosets[player].push(Infoset { number, name, actions, parent, first });
        self.tree.infosets[player].len() as u32 - 1
    }

    fn shared(&mut self, actions: Vec<String>) -> Arc<[String]> {
        self.labels.get(&actions[..]).cloned().unwrap_or_else(|| {
            let actions = Arc::from(actions);
            self.labels.insert(Arc::clone(&actions));
            actions
        })
    }

    pub fn terminal(&mut self, outcome: Outcome) -> Result<(), Error> {
        let paid = self.enter(outcome, 0)?.paid as usize;
        if self.endings[paid].is_none() {
            let [own, other] = &self.outcomes[paid];
            let total = own + other;
            if !self.tree.payoffs.is_empty() && total != self.tree.total {
                let paths = self.paths(|node| matches!(node, Node::Terminal(_)));
                let sums =
                    [&self.tree.total, &total].map(|sum| base::words::shown(&sum.to_string()));
                return Err(Error::GeneralSum { sums, paths });
            }
            self.endings[paid] = Some(self.tree.payoffs.len() as u32);
            self.tree.payoffs.push(own.clone());
            self.tree.total = total;
        }
        self.tree.nodes.extend(self.endings[paid].map(Node::Terminal));
        Ok(())
    }

    pub fn chance(&mut self, lottery: u32, outcome: Outcome) -> Result<(), Error> {
        let children = self.tree.lotteries[lottery as usize].actions.len();
        let place = self.enter(outcome, children)?;
        self.pending.extend(std::iter::repeat_n(place, children));
        self.tree.nodes.push(Node::Chance(lottery));
        Ok(())
    }

    pub fn decision(&mut self, player: usize, set: u32, outcome: Outcome) -> Result<(), Error> {
        let sequences = self.tree.infosets[player][set as usize].sequences();
        let mut place = self.enter(outcome, sequences.len())?;
        // Recall is perfect if the player's last action is the same at all the nodes of every set.
        if place.last[player] != self.tree.infosets[player][set as usize].parent {
            let infoset = self.tree.infosets[player][set as usize].described();
            let paths = self.paths(|node| {
                matches!(node, Node::Decision { player: p, set: s } if (p as usize, s) == (player, set))
            });
            return Err(Error::ImperfectRecall { player: player + 1, infoset, paths });
        }
        for sequence in sequences.rev() {
            place.last[player] = sequence as u32;
            self.pending.push(place);
        }
        self.tree.nodes.push(Node::Decision { player: player as u8, set });
        Ok(())
    }

    /// Takes the next node's place, and adds its outcome to what has been paid.
    fn enter(&mut self, outcome: Outcome, children: usize) -> Result<Place, Error> {
        if self.tree.nodes.len() + self.pending.len() + children > Tree::MAX_NODES {
            return Err(TOO_MANY_NODES);
        }
        let mut place = self.pending.pop().expect("a node is still to come");
        place.paid = match [place.paid, outcome] {
            [NOTHING, only] | [only, NOTHING] => only,
            both => self.sums.get(&both).copied().unwrap_or_else(|| {
                let [a, b] = both.map(|outcome| &self.outcomes[outcome as usize]);
                let sum = self.outcome([&a[0] + &b[0], &a[1] + &b[1]]);
                self.sums.insert(both, sum);
                sum
            }),
        };
        Ok(place)
    }

    /// The path to the node that was to come next, for an error. It spoils the tree.
    pub fn path(&mut self) -> String {
        let [_, next] = self.paths(|_| false);
        next
    }

    /// The same, after the path to the first node that is `wanted`.
    fn paths(&mut self, wanted: impl Fn(Node) -> bool) -> [String; 2] {
        let tree = &mut self.tree;
        let places = [tree.nodes.iter().position(|&node| wanted(node)), Some(tree.nodes.len())];
        tree.nodes.push(Node::Terminal(0));
        let mut paths = <[String; 2]>::default();
        tree.each_path(|index, path| {
            if let Some(which) = places.iter().position(|&place| place == Some(index)) {
                paths[which] = format!("[{}]", tree.spell(path));
            }
        });
        paths
    }

    pub fn finish(mut self) -> Tree {
        let places = [0, 1].map(|player| {
            let sequences = self.tree.sequences(player);
            sort_depth_first(&mut self.tree.infosets[player], sequences)
        });
        for node in &mut self.tree.nodes {
            if let Node::Decision { player, set } = node {
                *set = places[*player as usize][*set as usize];
            }
        }
        self.tree
    }
}

/// Puts each set straight before the sets below it, and numbers the sequences anew. Gives each set's new place.
fn sort_depth_first(sets: &mut Vec<Infoset>, sequences: usize) -> Vec<u32> {
    let mut below = vec![Vec::new(); sequences];
    for (index, set) in std::mem::take(sets).into_iter().enumerate().rev() {
        below[set.parent as usize].push((index, set));
    }
    let mut places = vec![0; below.iter().map(Vec::len).sum()];
    let (mut pending, mut first) = (std::mem::take(&mut below[0]), 1);
    while let Some((index, set)) = pending.pop() {
        for (action, sequence) in set.sequences().enumerate().rev() {
            let parent = first + action as u32;
            let children = std::mem::take(&mut below[sequence]).into_iter();
            pending.extend(children.map(|(index, child)| (index, Infoset { parent, ..child })));
        }
        places[index] = sets.len() as u32;
        let next = first + set.actions.len() as u32;
        sets.push(Infoset { first, ..set });
        first = next;
    }
    places
}
