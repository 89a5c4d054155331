//! The state file, from which a solve goes on.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Error;
use super::container::{self, Cursor, Kind};
use super::lock::parse_locks;
use super::tree::{BidCodec, StoredGame};
use crate::equilibrium::solver::board::{Board, START};
use crate::equilibrium::solver::defence::{Clock, Defence};
use crate::equilibrium::solver::search::Search;
use crate::equilibrium::solver::tree::{Entry, Node, Tree};
use crate::equilibrium::solver::{self, Solver};
use crate::equilibrium::{FileFault, Mark};

/// Added to the code of a bid whose node stands for a class of bids.
const MERGED: u16 = 1 << 15;

#[derive(Serialize, Deserialize)]
struct Header {
    game: StoredGame,
    clocks: [Clock; 2],
    history: Vec<Mark>,
    /// The text of a lock file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    locks: Option<String>,
}

pub(crate) fn state_bytes(solver: &Solver) -> Vec<u8> {
    let Search { board, defences } = &solver.search;
    let header = Header {
        game: StoredGame::new(&solver.game),
        clocks: defences.each_ref().map(|defence| defence.clock),
        history: solver.history.clone(),
        locks: solver.locks.as_ref().map(|locks| locks.text.clone()),
    };
    let codec = BidCodec::new(&solver.game, &solver.compiled);
    container::frame(Kind::State, &header, |body| {
        for Defence { tree, .. } in defences {
            body.extend((tree.root.children.len() as u16).to_le_bytes());
            write_children(&tree.root, board, &codec, body);
        }
    })
}

pub(crate) fn load_state(path: &Path) -> Result<Solver, Error> {
    container::read(path, Kind::State, parse_state)
}

pub(crate) fn parse_state(bytes: &[u8]) -> Result<Solver, FileFault> {
    let (version, header, body): (_, Header, _) = container::open(bytes, Kind::State)?;
    let (game, compiled) = header.game.open()?;
    let locks = header.locks.map(|text| parse_locks(&text, &game, &compiled)).transpose();
    let locks = locks.map_err(|_| FileFault::Malformed("its locks cannot be read"))?;
    let (board, codec) =
        (solver::board(&compiled, locks.as_ref()), BidCodec::new(&game, &compiled));
    let mut reader = Reader { version, board: &board, codec, body };
    let mut read = |seat: usize| {
        let (mut tree, clock) = (Tree::dealt(&board), header.clocks[seat]);
        if !clock.is_sound() {
            return Err(FileFault::Malformed("its counters are impossible"));
        }
        let openings = reader.body.u16()?;
        reader.children(&mut tree.root, openings, &tree.deal, seat == 0)?;
        board.conform(&mut tree, seat);
        Ok(Defence { seat, tree, clock })
    };
    let defences = [read(0)?, read(1)?];
    reader.body.finish()?;
    Ok(Solver::resume(game, compiled, locks, Search { board, defences }, header.history))
}

fn write_children(node: &Node, board: &Board, codec: &BidCodec, body: &mut Vec<u8>) {
    for child in &node.children {
        let merged = if board.merges.is_class(child.position) { MERGED } else { 0 };
        let code = codec.code(board.merges.top(child.position).into()) | merged;
        let record = [code, child.entries.len() as u16, child.children.len() as u16];
        body.extend(record.map(u16::to_le_bytes).as_flattened());
        for entry in &child.entries {
            body.extend([entry.hand, entry.idle].map(u16::to_le_bytes).as_flattened());
            let Entry { regret, challenge_regret, policy, average, lasting, .. } = *entry;
            let numbers = [regret, challenge_regret, policy, average, lasting];
            body.extend(numbers.map(f32::to_le_bytes).as_flattened());
        }
        write_children(child, board, codec, body);
    }
}

struct Reader<'a> {
    version: u32,
    board: &'a Board,
    codec: BidCodec<'a>,
    body: Cursor<'a>,
}

impl Reader<'_> {
    /// Reads the `count` bids at `node`, where the hands of `present` can act.
    fn children(
        &mut self,
        node: &mut Node,
        count: u16,
        present: &[Entry],
        defending: bool,
    ) -> Result<(), FileFault> {
        let from = (node.position != START).then(|| self.board.merges.top(node.position).into());
        for _ in 0..count {
            let (code, hands, children) = (self.body.u16()?, self.body.u16()?, self.body.u16()?);
            // Only the attacker's bids are merged.
            let merged = if defending { 0 } else { code & MERGED };
            let top = self.codec.position(from, code - merged)? as u16;
            let mut child = Node::new(if merged == 0 { top } else { self.board.merges.class(top) });
            if node.children.last().is_some_and(|last| last.position >= child.position) {
                return Err(FileFault::Malformed("its bids are out of order"));
            }
            child.entries.reserve_exact(present.len().min(hands.into()));
            // One pass over the hands that are present also checks that these are in order.
            let mut candidates = present.iter();
            for _ in 0..hands {
                let entry = self.entry()?;
                if !candidates.any(|candidate| candidate.hand == entry.hand) {
                    return Err(FileFault::Malformed("a hand bids where it never comes"));
                }
                child.entries.push(entry);
            }
            self.children(&mut child, children, &node.entries, !defending)?;
            node.children.push(child);
        }
        node.children.shrink_to_fit();
        node.count(present.len());
        Ok(())
    }

    fn entry(&mut self) -> Result<Entry, FileFault> {
        let (hand, idle) = (self.body.u16()?, self.body.u16()?.min(u16::MAX - 1));
        let mut number = |most: f32| {
            let number = f32::from_bits(self.body.u32()?);
            let possible = (0.0..=most).contains(&number).then_some(number);
            possible.ok_or(FileFault::Malformed("it holds an impossible number"))
        };
        // A regret grows by at most 1 an iteration, and rounding may put a probability just past 1.
        let (regret, challenge_regret) = (number(1e12)?, number(1e12)?);
        let (policy, average) = (number(1.01)?, number(1.01)?);
        let lasting = if self.version == 1 { average } else { number(1.01)? };
        let unsaved = Entry::default();
        Ok(Entry { hand, idle, regret, challenge_regret, policy, average, lasting, ..unsaved })
    }
}
