//! Compiles the restricted game to flat arrays for CFR, in pieces that each fit the processor's cache.
//!
//! A *sequence* is one hand's action after one history, and a *decision* is an information set with more than
//! one action. Decisions with equally many actions are set side by side, eight to a vector, so the kernels have
//! no branch that depends on a node. The *trunk* is the piece that holds the root.

use std::collections::VecDeque;
use std::ops::Range;

use rayon::prelude::*;

use super::dense::LANES;
use super::flat_game::FlatGame;
use super::payoffs::FixedPayoffs;
use super::tree::{Entry, Node, START};

pub(crate) type Lanes = [f32; LANES];

/// The sequences that a piece aims to hold. Larger subtrees make up the trunk.
const PIECE_SIZE: u32 = 12_000;

/// What rounding may leave of a probability of 1, once a hand's raises are taken from it.
const RESIDUE: f32 = 1e-6;

/// Eight decisions of one seat, with one row for each of their actions.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    /// The sequence that leads to each decision. Unused lanes have 0, which is never reached.
    pub parents: [u32; LANES],
    pub actions: u32,
}

/// One action of each decision in a block: the cache line that both passes read.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Row {
    pub policy: Lanes,
    /// Where the showdown that can follow is tallied.
    pub slots: [u32; LANES],
}

/// A showdown that follows a sequence with no further choice.
#[derive(Clone, Copy)]
pub(crate) struct Forced {
    pub sequence: u32,
    pub slot: u32,
}

/// One seat's share of a piece. Sequences are numbered: 0, the imports, then the rows' lanes.
#[derive(Default)]
pub(crate) struct Side {
    /// The trunk's sequences that lead into the piece. For the trunk itself, the hands dealt.
    pub imports: Vec<u32>,
    /// The number of the first row's first lane.
    pub base: usize,
    /// Parents come before their children.
    pub blocks: Vec<Block>,
    pub rows: Vec<Row>,
    /// For each row, the regret for its action.
    pub regrets: Vec<Lanes>,
    /// For each row, its reach summed over the epoch.
    pub reaches: Vec<Lanes>,
    pub forced: Vec<Forced>,
    /// Sequences that have a payoff, with it.
    pub payoffs: Vec<(u32, f32)>,
}

impl Side {
    /// Gives the action in `lane` its hand's payoff, if it has one.
    #[inline(always)]
    fn offer(&mut self, lane: usize, payoffs: &[f32], hand: u16) {
        if let Some(&payoff) = payoffs.get(usize::from(hand)).filter(|&&payoff| payoff != 0.0) {
            self.payoffs.push(((self.base + lane) as u32, payoff));
        }
    }
}

/// Where an entry's numbers are during an epoch.
struct Location<'a> {
    entry: &'a mut Entry,
    /// Lanes, counted from the first row.
    lane: u32,
    challenge: u32,
}

#[derive(Default)]
pub(crate) struct Piece<'a> {
    pub sides: [Side; 2],
    /// Showdowns, counting an unused one at 0.
    pub showdowns: usize,
    locations: [Vec<Location<'a>>; 2],
}

/// A node that waits to be compiled, with each seat's `(hand, sequence)` pairs that lead to it.
struct Visit<'a> {
    position: u16,
    children: &'a mut [Node],
    fixed: Option<&'a FixedPayoffs>,
    seat: usize,
    depth: u32,
    actors: Range<usize>,
    bidders: Range<usize>,
}

type Arrivals = Vec<(u16, u32)>;

struct Builder<'a, 'b> {
    flat: &'b FlatGame,
    piece: Piece<'a>,
    arrivals: Arrivals,
    queue: VecDeque<Visit<'a>>,
    /// For each seat and number of actions: the block with lanes to spare, and its next lane.
    open: [Vec<Option<(usize, usize)>>; 2],
    /// For each hand at the node in hand: its number of raises, then its first and last lane.
    raises: Vec<usize>,
    lanes: Vec<(usize, usize)>,
    /// The subtrees that the trunk leaves to other pieces, with their sizes.
    branches: Option<Vec<(Visit<'a>, u32)>>,
}

impl<'a, 'b> Builder<'a, 'b> {
    fn new(flat: &'b FlatGame) -> Self {
        let hands = flat.hands[0].count.max(flat.hands[1].count);
        Self {
            flat,
            piece: Piece { showdowns: 1, ..Piece::default() },
            arrivals: Vec::new(),
            queue: VecDeque::new(),
            open: Default::default(),
            raises: vec![0; hands],
            lanes: vec![(0, 0); hands],
            branches: None,
        }
    }

    /// Makes room for a piece of the usual size and shape.
    fn reserve(&mut self) {
        let size = PIECE_SIZE as usize;
        self.arrivals.reserve(size);
        for (side, locations) in self.piece.sides.iter_mut().zip(&mut self.piece.locations) {
            side.rows.reserve(size / 2 / LANES);
            side.regrets.reserve(size / 2 / LANES);
            side.forced.reserve(size / 4);
            locations.reserve(size / 4);
        }
    }

    fn import(&mut self, seat: usize, pairs: impl Iterator<Item = (u16, u32)>) -> Range<usize> {
        let start = self.arrivals.len();
        let imports = &mut self.piece.sides[seat].imports;
        for (hand, source) in pairs {
            imports.push(source);
            self.arrivals.push((hand, imports.len() as u32));
        }
        start..self.arrivals.len()
    }

    /// Compiles everything in the queue, breadth first.
    fn build(&mut self) {
        for side in &mut self.piece.sides {
            side.base = (side.imports.len() + 1).next_multiple_of(LANES);
        }
        let mut depth = 0;
        while let Some(visit) = self.queue.pop_front() {
            if std::mem::replace(&mut depth, visit.depth) != visit.depth {
                self.open.iter_mut().for_each(Vec::clear);
            }
            self.visit(visit);
        }
        for side in &mut self.piece.sides {
            side.reaches = vec![[0.0; LANES]; side.rows.len()];
        }
    }

    /// Takes a lane for a decision, and returns that of its first action.
    fn decision(&mut self, seat: usize, parent: u32, actions: usize) -> usize {
        let (side, open) = (&mut self.piece.sides[seat], &mut self.open[seat]);
        if open.len() <= actions {
            open.resize(actions + 1, None);
        }
        let (block, lane) = open[actions].unwrap_or_else(|| {
            let first = side.rows.len();
            side.blocks.push(Block { parents: [0; LANES], actions: actions as u32 });
            side.rows.resize(first + actions, Row::default());
            side.regrets.resize(first + actions, [0.0; LANES]);
            (side.blocks.len() - 1, first * LANES)
        });
        side.blocks[block].parents[lane % LANES] = parent;
        open[actions] = ((lane + 1) % LANES != 0).then_some((block, lane + 1));
        lane
    }

    /// A new showdown, as the function from a seat and hand to its slot.
    ///
    /// Slots are numbered so that the second seat wins exactly when its bin is at least the
    /// opener's. Eight showdowns lie side by side, so that sums over bins run on vectors.
    fn showdown(&mut self, position: u16, bidder: usize) -> impl Fn(usize, u16) -> u32 + use<'b> {
        let (flat, index) = (self.flat, self.piece.showdowns);
        self.piece.showdowns += 1;
        let (claim, most) = (flat.claim(position), flat.hands[1].most);
        let matches = flat.hands.each_ref().map(|dealt| &dealt.matches[claim.tally][..]);
        let first = index / LANES * LANES * bins(flat) + index % LANES;
        move |seat, hand| {
            let held = matches[seat][usize::from(hand)] as usize;
            let bin = if seat == 0 { claim.count.saturating_sub(held).min(most + 1) } else { held };
            let bin = if bidder == 1 { bin } else { most + 1 - seat - bin };
            (first + bin * LANES) as u32
        }
    }

    fn visit(&mut self, visit: Visit<'a>) {
        let Visit { position, children, fixed, seat, depth, actors, bidders } = visit;
        let slot = (position != START).then(|| self.showdown(position, 1 - seat));
        if let Some(slot) = &slot {
            let side = &mut self.piece.sides[1 - seat];
            for &(hand, sequence) in &self.arrivals[bidders.clone()] {
                let slot = slot(1 - seat, hand);
                match (sequence as usize).checked_sub(side.base) {
                    Some(lane) => side.rows[lane / LANES].slots[lane % LANES] = slot,
                    None => side.forced.push(Forced { sequence, slot }),
                }
            }
        }

        for entry in children.iter().flat_map(|child| &child.entries) {
            self.raises[usize::from(entry.hand)] += 1;
        }
        for at in actors {
            let (hand, sequence) = self.arrivals[at];
            let raises = std::mem::take(&mut self.raises[usize::from(hand)]);
            // To challenge before the opening is to lose: nothing is ever tallied in slot 0.
            let slot = slot.as_ref().map_or(0, |slot| slot(seat, hand));
            if raises == 0 {
                self.piece.sides[seat].forced.push(Forced { sequence, slot });
                continue;
            }
            let lane = self.decision(seat, sequence, raises + 1);
            let row = &mut self.piece.sides[seat].rows[lane / LANES];
            (row.slots[lane % LANES], row.policy[lane % LANES]) = (slot, 1.0);
            self.lanes[usize::from(hand)] = (lane, lane + LANES);
            if let Some(fixed) = fixed {
                self.piece.sides[seat].offer(lane, &fixed.challenge, hand);
            }
        }

        for Node { position, size, entries, children, fixed: next_fixed, .. } in children {
            let payoffs = fixed.map_or(&[][..], |fixed| fixed.payoffs(*position));
            let start = self.arrivals.len();
            let side = &mut self.piece.sides[seat];
            for entry in entries {
                let (challenge, next) = &mut self.lanes[usize::from(entry.hand)];
                let (challenge, lane) = (*challenge, std::mem::replace(next, *next + LANES));
                let (at, regrets) = (lane % LANES, side.regrets.as_flattened_mut());
                (regrets[lane], regrets[challenge]) = (entry.regret, entry.challenge_regret);
                side.rows[lane / LANES].policy[at] = entry.policy;
                let row = &mut side.rows[challenge / LANES];
                row.policy[at] -= entry.policy;
                if row.policy[at] < RESIDUE {
                    row.policy[at] = 0.0;
                }
                side.offer(lane, payoffs, entry.hand);
                self.arrivals.push((entry.hand, (side.base + lane) as u32));
                let location = Location { entry, lane: lane as u32, challenge: challenge as u32 };
                self.piece.locations[seat].push(location);
            }
            let next = Visit {
                position: *position,
                children,
                fixed: next_fixed.as_deref(),
                seat: 1 - seat,
                depth: depth + 1,
                actors: bidders.clone(),
                bidders: start..self.arrivals.len(),
            };
            match &mut self.branches {
                Some(branches) if *size <= PIECE_SIZE => branches.push((next, *size)),
                _ => self.queue.push_back(next),
            }
        }
    }
}

/// Bins in a showdown.
pub(crate) fn bins(flat: &FlatGame) -> usize {
    flat.hands[1].most + 2
}

/// The trunk, which holds the root, and the pieces that hang from it. The cut depends on the tree
/// alone, so no result depends on the number of threads.
pub(crate) fn compile<'a>(
    flat: &FlatGame,
    deal: &[Entry],
    root: &'a mut Node,
) -> (Piece<'a>, Vec<Piece<'a>>) {
    let mut trunk = Builder::new(flat);
    trunk.branches = (root.size > PIECE_SIZE).then(Vec::new);
    let dealt = |entry: &Entry| (entry.hand, u32::from(entry.hand));
    let actors = trunk.import(0, deal.iter().map(dealt));
    let bidders = trunk.import(1, root.entries.iter().map(dealt));
    let (position, children, fixed) =
        (root.position, &mut root.children[..], root.fixed.as_deref());
    trunk.queue.push_back(Visit { position, children, fixed, seat: 0, depth: 0, actors, bidders });
    trunk.build();

    let mut bundles: Vec<Vec<Visit>> = Vec::new();
    let mut room = 0;
    for (visit, size) in trunk.branches.into_iter().flatten() {
        match bundles.last_mut() {
            Some(bundle) if size <= room => bundle.push(visit),
            _ => {
                bundles.push(vec![visit]);
                room = PIECE_SIZE;
            }
        }
        room -= size;
    }
    let sources = |range: Range<usize>| trunk.arrivals[range].iter().copied();
    let pieces = bundles.into_par_iter().map(|bundle| {
        let mut builder = Builder::new(flat);
        builder.reserve();
        // Siblings are reached by the same hands of the seat to act, which are imported once.
        let (mut source, mut actors) = (0..0, 0..0);
        for visit in bundle {
            if visit.actors != source {
                source = visit.actors;
                actors = builder.import(visit.seat, sources(source.clone()));
            }
            let bidders = builder.import(1 - visit.seat, sources(visit.bidders));
            builder.queue.push_back(Visit { depth: 0, actors: actors.clone(), bidders, ..visit });
        }
        builder.build();
        builder.piece
    });
    let pieces = pieces.collect();
    (trunk.piece, pieces)
}

impl Piece<'_> {
    /// Stores an epoch of `iterations` in the tree.
    pub fn store(self, iterations: u32) {
        for (side, locations) in self.sides.iter().zip(self.locations) {
            for Location { entry, lane, challenge } in locations {
                let (lane, regrets) = (lane as usize, side.regrets.as_flattened());
                (entry.regret, entry.challenge_regret) =
                    (regrets[lane], regrets[challenge as usize]);
                entry.policy = side.rows[lane / LANES].policy[lane % LANES];
                entry.recent = side.reaches.as_flattened()[lane] / iterations as f32;
            }
        }
    }
}
