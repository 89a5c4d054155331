//! The state file, from which a solve goes on.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::container::{self, Bytes, Kind};
use super::game::{BidCodec, StoredGame};
use super::lock::parse_locks;
use crate::error::{FormatError, Result};
use crate::solver::{
    BoundsSample, Counters, Entry, FlatGame, Node, START, Search, SeatSearch, Solver,
};

/// Added to the code of a bid whose node stands for a class of bids.
const MERGED: u16 = 1 << 15;

/// How far past 1 rounding may put the sum of a policy.
const ROUNDING: f32 = 1e-5;

#[derive(Serialize, Deserialize)]
struct Header {
    game: StoredGame,
    clocks: [Counters; 2],
    history: Vec<BoundsSample>,
    /// The text of a lock file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    locks: Option<String>,
}

impl Solver {
    /// The memory that a solve takes for each byte of its state, roughly and at the least.
    pub const BYTES_PER_STATE_BYTE: f64 = 3.0;

    /// All that it needs to go on, but for its best [strategy](Solver::strategy).
    pub fn state(&self) -> Vec<u8> {
        let Search { flat, seats } = &self.search;
        let header = Header {
            game: StoredGame::new(self.game()),
            clocks: seats.each_ref().map(|search| search.counters),
            history: self.history.clone(),
            locks: self.locks.as_ref().map(|locks| locks.text.clone()),
        };
        let codec = BidCodec::new(self.game(), &self.compiled);
        container::frame(Kind::State, &header, |body| {
            for SeatSearch { tree, .. } in seats {
                body.extend((tree.root.children.len() as u16).to_le_bytes());
                write_children(&tree.root, flat, &codec, body);
            }
        })
    }

    /// Takes up a solve from a file of its [state](Solver::state).
    pub fn load_state(path: &Path) -> Result<Self> {
        container::read(path, Kind::State, Self::parse_state)
    }

    pub(crate) fn parse_state(bytes: &[u8]) -> Result<Self, FormatError> {
        let (version, header, body): (_, Header, _) = container::open(bytes, Kind::State)?;
        let (game, compiled) = header.game.open()?;
        let locks = header.locks.map(|text| parse_locks(&text, &game, &compiled)).transpose();
        let locks = locks.map_err(|_| FormatError::Malformed("its locks cannot be read"))?;
        let (flat, codec) =
            (FlatGame::new(&compiled, locks.as_ref()), BidCodec::new(&game, &compiled));
        let mut reader = Reader { version, flat: &flat, codec, body };
        let mut read = |seat: usize| {
            let (mut tree, counters) = (flat.dealt(), header.clocks[seat]);
            if !counters.is_sound() {
                return Err(FormatError::Malformed("its counters are impossible"));
            }
            let openings = reader.body.u16()?;
            reader.children(&mut tree.root, openings, &tree.deal, seat == 0)?;
            flat.apply_locks(&mut tree, seat);
            Ok(SeatSearch { seat, tree, counters })
        };
        let seats = [read(0)?, read(1)?];
        reader.body.finish()?;
        Ok(Solver::resume(game, compiled, locks, Search { flat, seats }, header.history))
    }
}

fn write_children(node: &Node, flat: &FlatGame, codec: &BidCodec, body: &mut Vec<u8>) {
    for child in &node.children {
        let merged = if flat.merges.is_class(child.position) { MERGED } else { 0 };
        let code = codec.code(flat.merges.top(child.position).into()) | merged;
        let record = [code, child.entries.len() as u16, child.children.len() as u16];
        body.extend(record.map(u16::to_le_bytes).as_flattened());
        for entry in &child.entries {
            body.extend([entry.hand, entry.idle].map(u16::to_le_bytes).as_flattened());
            let Entry { regret, challenge_regret, policy, average, long_average, .. } = *entry;
            let numbers = [regret, challenge_regret, policy, average, long_average];
            body.extend(numbers.map(f32::to_le_bytes).as_flattened());
        }
        write_children(child, flat, codec, body);
    }
}

struct Reader<'a> {
    version: u32,
    flat: &'a FlatGame,
    codec: BidCodec<'a>,
    body: Bytes<'a>,
}

impl Reader<'_> {
    /// Reads the `count` bids at `node`, where the hands of `present` can act.
    fn children(
        &mut self,
        node: &mut Node,
        count: u16,
        present: &[Entry],
        defending: bool,
    ) -> Result<(), FormatError> {
        let from = (node.position != START).then(|| self.flat.merges.top(node.position).into());
        // What each hand's raises leave of a probability of 1. A file may hold more than that, and no action
        // would then ever beat the policy's mean.
        let mut left = vec![1.0_f32; present.len()];
        for _ in 0..count {
            let (code, hands, children) = (self.body.u16()?, self.body.u16()?, self.body.u16()?);
            // Only the attacker's bids are merged.
            let merged = if defending { 0 } else { code & MERGED };
            let top = self.codec.position(from, code - merged)? as u16;
            let mut child = Node::new(if merged == 0 { top } else { self.flat.merges.class(top) });
            if node.children.last().is_some_and(|last| last.position >= child.position) {
                return Err(FormatError::Malformed("its bids are out of order"));
            }
            child.entries.reserve_exact(present.len().min(hands.into()));
            // One pass over the hands that are present also checks that these are in order.
            let mut candidates = present.iter().zip(&mut left);
            for _ in 0..hands {
                let mut entry = self.entry()?;
                let Some((_, left)) = candidates.find(|(actor, _)| actor.hand == entry.hand) else {
                    return Err(FormatError::Malformed("a hand bids where it never comes"));
                };
                if entry.policy > *left + ROUNDING {
                    entry.policy = left.max(0.0);
                }
                *left -= entry.policy;
                child.entries.push(entry);
            }
            self.children(&mut child, children, &node.entries, !defending)?;
            node.children.push(child);
        }
        node.children.shrink_to_fit();
        node.count(present.len());
        Ok(())
    }

    fn entry(&mut self) -> Result<Entry, FormatError> {
        let (hand, idle) = (self.body.u16()?, self.body.u16()?.min(u16::MAX - 1));
        let mut number = |most: f32| {
            let number = f32::from_bits(self.body.u32()?);
            let possible = (0.0..=most).contains(&number).then_some(number);
            possible.ok_or(FormatError::Malformed("it holds an impossible number"))
        };
        // A regret grows by at most 1 an iteration, and rounding may put a probability just past 1.
        let (regret, challenge_regret) = (number(1e12)?, number(1e12)?);
        let (policy, average) = (number(1.01)?, number(1.01)?);
        let long_average = if self.version == 1 { average } else { number(1.01)? };
        let unsaved = Entry::default();
        Ok(Entry { hand, idle, regret, challenge_regret, policy, average, long_average, ..unsaved })
    }
}
