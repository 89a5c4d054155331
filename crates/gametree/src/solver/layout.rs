//! The sequence form, laid out so that CFR works on many information sets with each instruction.
//!
//! Each sequence has a *slot* in CFR's arrays. An action that is the only one at its set shares the slot
//! of the sequence before it. The layout depends on the game alone, so threads do not change any sum.

use std::ops::Range;

use rayon::prelude::*;

use crate::form::{Form, Side};
use crate::sparse::Rows;

/// The most sets in a tile, each of which has a bit in a word.
pub(super) const TILE: usize = u64::BITS as usize;

/// Fewer sequences than this are not worth a thread of their own.
const SEQUENCES_PER_BLOCK: usize = 24_000;
const MAX_BLOCKS: usize = 8;

/// Sets that have the same depth and the same number of actions. Their slots hold each one's first
/// action, then each one's second, and so on.
pub(super) struct Tile {
    pub slots: Range<usize>,
    /// For each set, the slot of the sequence before it.
    pub parents: Vec<u32>,
}

/// Some of a player's first information sets, and all the sets below them. One thread updates it.
/// It numbers its own slots, and its slot 0 is the empty sequence.
pub(super) struct Block {
    /// The player's sequences that it holds, and the slot of each.
    pub sequences: Range<usize>,
    pub slots: Vec<u32>,
    /// The shallowest come first.
    pub tiles: Vec<Tile>,
    /// How many slots the player's earlier blocks have.
    pub offset: u32,
    /// For each of the opponent's slots, counted through all their blocks: what this block's slots gain against it.
    pub gains: Rows<f64>,
}

/// Each player's blocks.
pub(super) fn blocks(form: &Form<f64>) -> [Vec<Block>; 2] {
    let mut blocks = form.sides.each_ref().map(|side| {
        let mut blocks =
            Vec::from_iter(share_out(side).into_iter().map(|sets| Block::new(side, sets)));
        for index in 1..blocks.len() {
            blocks[index].offset = blocks[index - 1].offset + blocks[index - 1].size() as u32;
        }
        blocks
    });
    for (player, side) in form.sides.iter().enumerate() {
        let (mut replies, mut height) = (vec![0], 0);
        for block in &blocks[1 - player] {
            replies.extend(block.slots.iter().map(|slot| block.offset + slot));
            height += block.size();
        }
        blocks[player].par_iter_mut().for_each(|block| {
            block.gains = Rows::new(height, || {
                block.sequences.clone().zip(&block.slots).flat_map(|(sequence, &slot)| {
                    let losses = side.losses.row(sequence).iter();
                    let replies = &replies;
                    losses.map(move |(reply, loss)| (replies[*reply as usize], slot, -loss))
                })
            });
        });
    }
    blocks
}

/// Cuts a player's sets into runs of about the same length, between whole subtrees.
fn share_out(side: &Side<f64>) -> Vec<Range<usize>> {
    let wanted = (side.sequences() / SEQUENCES_PER_BLOCK).clamp(1, MAX_BLOCKS);
    let (mut runs, mut start, mut end) = (Vec::new(), 0, 0);
    while let Some(root) = side.sets.get(end) {
        let middle = (end + root.end as usize) / 2;
        if end > start && middle * wanted > (runs.len() + 1) * side.sets.len() {
            runs.push(start..end);
            start = end;
        }
        end = root.end as usize;
    }
    runs.push(start..end);
    runs
}

/// A set with more than one action. These are sorted by their fields in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    depth: u32,
    actions: usize,
    first: usize,
    /// The sequence that owns the slot before it.
    parent: usize,
}

impl Block {
    fn new(side: &Side<f64>, sets: Range<usize>) -> Self {
        let first =
            |set: usize| side.sets.get(set).map_or(side.sequences(), |set| set.first as usize);
        let (sequences, sets) = (first(sets.start)..first(sets.end), &side.sets[sets]);
        // These are indexed by the block's own sequences, with the empty one first.
        let own = |sequence: usize| (sequence + 1).saturating_sub(sequences.start);
        let mut depths = vec![0_u32; sequences.len() + 1];
        // The sequence whose slot each one uses: itself, unless its action is the only one.
        let mut owners = Vec::from_iter(0..depths.len());
        let mut choices = Vec::new();
        for set in sets {
            let (parent, first) = (own(set.parent as usize), own(set.first as usize));
            let depth = depths[parent];
            if set.actions == 1 {
                (depths[first], owners[first]) = (depth, owners[parent]);
            } else {
                depths[first..][..set.actions as usize].fill(depth + 1);
                choices.push(Choice {
                    depth,
                    actions: set.actions as usize,
                    first,
                    parent: owners[parent],
                });
            }
        }
        choices.sort_unstable();

        let (mut slots, mut tiles, mut size) = (vec![0; depths.len()], Vec::new(), 1);
        let alike = choices.chunk_by(|a, b| (a.depth, a.actions) == (b.depth, b.actions));
        for sets in alike.flat_map(|sets| sets.chunks(TILE)) {
            let start = size;
            for action in 0..sets[0].actions {
                for set in sets {
                    slots[set.first + action] = size as u32;
                    size += 1;
                }
            }
            let parents = sets.iter().map(|set| slots[set.parent]).collect();
            tiles.push(Tile { slots: start..size, parents });
        }
        let slots = owners[1..].iter().map(|&sequence| slots[sequence]).collect();
        Self { sequences, slots, tiles, offset: 0, gains: Rows::new(0, std::iter::empty) }
    }

    /// How many slots it has.
    pub fn size(&self) -> usize {
        self.tiles.last().map_or(1, |tile| tile.slots.end)
    }
}
