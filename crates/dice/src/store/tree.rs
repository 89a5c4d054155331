//! What strategy and state files share: the game, and the records of a tree's nodes.

use serde::{Deserialize, Serialize};

use super::container::Cursor;
use super::{parse_rules, rules_text};
use crate::equilibrium::FileFault;
use crate::equilibrium::solver::compile;
use crate::rules::{Bid, Compiled, Game};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredGame {
    /// The text of a rules file.
    rules: String,
    cups: Vec<usize>,
    sides: usize,
}

impl StoredGame {
    pub fn new(game: &Game) -> Self {
        let text = rules_text(game.rules());
        let switches = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let rules = switches.collect::<Vec<_>>().join("\n");
        Self { rules, cups: game.cups().to_vec(), sides: game.sides() }
    }

    pub fn open(&self) -> Result<(Game, Compiled), FileFault> {
        let open = || {
            let game =
                Game::checked(parse_rules(&self.rules).ok()?, &self.cups, self.sides).ok()?;
            compile(&game).ok().map(|compiled| (game, compiled))
        };
        open().ok_or(FileFault::Malformed("its game is not one that can be solved"))
    }
}

/// A bid in two bytes: 2 · (sides · (count − 1) + face − 1), plus 1 for 斋.
pub(super) fn bid_code(bid: Bid, sides: usize) -> u16 {
    (2 * (sides * (bid.count() - 1) + bid.face() - 1) + usize::from(bid.is_zhai())) as u16
}

/// The fixed part of a node's record, which both kinds of file share.
pub(super) struct NodeRecord {
    pub position: usize,
    pub hands: usize,
    pub children: usize,
}

/// Writes node records, and reads them back while checking that each bid is legal.
pub(super) struct NodeCodec<'a> {
    compiled: &'a Compiled,
    codes: Vec<u16>,
}

impl<'a> NodeCodec<'a> {
    pub fn new(game: &Game, compiled: &'a Compiled) -> Self {
        let codes = compiled.positions.iter().map(|p| bid_code(p.bid, game.sides())).collect();
        Self { compiled, codes }
    }

    pub fn write(&self, node: NodeRecord, body: &mut Vec<u8>) {
        for field in [self.codes[node.position], node.hands as u16, node.children as u16] {
            body.extend(field.to_le_bytes());
        }
    }

    pub fn read(&self, from: Option<usize>, body: &mut Cursor) -> Result<NodeRecord, FileFault> {
        let (code, hands, children) = (body.u16()?, body.u16()?.into(), body.u16()?.into());
        let position = self.compiled.legal(from).iter().find(|&&next| self.codes[next] == code);
        let &position = position.ok_or(FileFault::Malformed("it holds an illegal bid"))?;
        Ok(NodeRecord { position, hands, children })
    }
}
