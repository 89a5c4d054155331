//! The state file, from which a solve goes on.

use std::path::Path;

use base::Storage;
use serde::{Deserialize, Serialize};

use super::container::{self, Cursor, Kind};
use super::tree::{NodeCodec, NodeRecord, StoredGame};
use crate::equilibrium::options::Limits;
use crate::equilibrium::solver::Solver;
use crate::equilibrium::solver::board::{Board, START};
use crate::equilibrium::solver::defence::{Clock, Defence};
use crate::equilibrium::solver::tree::{Entry, Node, Tree};
use crate::equilibrium::{EquilibriumError, FileFault, Mark};

/// The memory that a solve takes for each byte of its state file, roughly and at the least.
const EXPANSION: f64 = 3.0;

#[derive(Serialize, Deserialize)]
struct Header {
    game: StoredGame,
    clocks: [Clock; 2],
    history: Vec<Mark>,
}

pub(super) fn save_state(
    storage: &dyn Storage,
    path: &Path,
    solver: &Solver,
) -> Result<(), EquilibriumError> {
    let header = Header {
        game: StoredGame::new(&solver.game),
        clocks: solver.defences.each_ref().map(|defence| defence.clock),
        history: solver.history.clone(),
    };
    let codec = NodeCodec::new(&solver.game, &solver.compiled);
    let mut body = Vec::new();
    for Defence { tree, .. } in &solver.defences {
        body.extend((tree.root.children.len() as u16).to_le_bytes());
        write_children(&tree.root, &codec, &mut body);
    }
    container::save(storage, path, Kind::State, &header, &body)
}

pub(super) fn load_state(
    storage: &dyn Storage,
    path: &Path,
    limits: &Limits,
) -> Result<Solver, EquilibriumError> {
    limits.fit(EXPANSION * storage.open(path).map_or(0, |(_, size)| size) as f64)?;
    container::read(storage, path, Kind::State, parse_state)
}

pub(crate) fn parse_state(bytes: &[u8]) -> Result<Solver, FileFault> {
    let (header, mut body): (Header, _) = container::open(bytes, Kind::State)?;
    let (game, compiled) = header.game.open()?;
    let (board, codec) = (Board::new(&compiled), NodeCodec::new(&game, &compiled));
    let mut read = |seat: usize| {
        let (mut tree, clock) = (Tree::dealt(&board), header.clocks[seat]);
        if !clock.is_sound() {
            return Err(FileFault::Malformed("its counters are impossible"));
        }
        let openings = body.u16()?.into();
        read_children(&mut tree.root, openings, &tree.deal, &codec, &mut body)?;
        Ok(Defence { seat, tree, clock })
    };
    let defences = [read(0)?, read(1)?];
    body.finish()?;
    Ok(Solver { game, compiled, board, defences, history: header.history })
}

fn write_children(node: &Node, codec: &NodeCodec, body: &mut Vec<u8>) {
    for child in &node.children {
        let (hands, children) = (child.entries.len(), child.children.len());
        codec.write(NodeRecord { position: child.position.into(), hands, children }, body);
        for entry in &child.entries {
            body.extend([entry.hand, entry.idle].map(u16::to_le_bytes).as_flattened());
            let numbers = [entry.regret, entry.challenge_regret, entry.policy, entry.average];
            body.extend(numbers.map(f32::to_le_bytes).as_flattened());
        }
        write_children(child, codec, body);
    }
}

/// Reads the `count` bids at `node`, where the hands of `present` can act.
fn read_children(
    node: &mut Node,
    count: usize,
    present: &[Entry],
    codec: &NodeCodec,
    body: &mut Cursor,
) -> Result<(), FileFault> {
    let from = (node.position != START).then_some(node.position.into());
    for _ in 0..count {
        let record = codec.read(from, body)?;
        let mut child = Node::new(record.position as u16);
        if node.children.last().is_some_and(|last| last.position >= child.position) {
            return Err(FileFault::Malformed("its bids are out of order"));
        }
        child.entries.reserve_exact(record.hands.min(present.len()));
        // One pass over the hands that are present also checks that these are in order.
        let mut candidates = present.iter();
        for _ in 0..record.hands {
            let entry = read_entry(body)?;
            if !candidates.any(|candidate| candidate.hand == entry.hand) {
                return Err(FileFault::Malformed("a hand bids where it never comes"));
            }
            child.entries.push(entry);
        }
        read_children(&mut child, record.children, &node.entries, codec, body)?;
        node.children.push(child);
    }
    node.children.shrink_to_fit();
    node.count(present.len());
    Ok(())
}

fn read_entry(body: &mut Cursor) -> Result<Entry, FileFault> {
    let (hand, idle) = (body.u16()?, body.u16()?.min(u16::MAX - 1));
    let mut number = |most: f32| {
        let number = f32::from_bits(body.u32()?);
        let possible = (0.0..=most).contains(&number).then_some(number);
        possible.ok_or(FileFault::Malformed("it holds an impossible number"))
    };
    // A regret grows by at most 1 an iteration, and rounding may put a probability just past 1.
    let (regret, challenge_regret) = (number(1e12)?, number(1e12)?);
    let (policy, average) = (number(1.01)?, number(1.01)?);
    Ok(Entry { hand, idle, regret, challenge_regret, policy, average, ..Entry::default() })
}
