//! The game as a file names it, so that a file does not depend on how the rules are compiled.

use serde::{Deserialize, Serialize};

use super::container::Cursor;
use super::error::{EquilibriumError, FileFault};
use crate::{Bid, Compiled, Error, Game, Rules};

/// The most hands that one cup may have.
const MAX_HANDS: usize = 25_000;

/// The most bids that a game may have, which also bounds the depth of every recursion.
const MAX_BIDS: usize = 600;

/// Compiles a game that the solver takes.
pub(super) fn compile(game: &Game) -> Result<Compiled, Error> {
    if game.players() != 2 {
        return Err(EquilibriumError::NotTwoPlayers { players: game.players() }.into());
    }
    let within = |what, found, limit| match found > limit {
        true => Err(EquilibriumError::TooLarge { what, found, limit }),
        false => Ok(()),
    };
    within("bids", game.max_count() * game.sides(), MAX_BIDS)?;
    let compiled = game.compile()?;
    for seat in &compiled.seats {
        within("hands in a cup", seat.hands.len(), MAX_HANDS)?;
    }
    Ok(compiled)
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredGame {
    /// The text of a rules file.
    rules: String,
    cups: Vec<usize>,
    sides: usize,
}

impl StoredGame {
    pub fn new(game: &Game) -> Self {
        let text = game.rules().to_toml();
        let switches = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let rules = switches.collect::<Vec<_>>().join("\n");
        Self { rules, cups: game.cups().to_vec(), sides: game.sides() }
    }

    pub fn open(&self) -> Result<(Game, Compiled), FileFault> {
        let open = || {
            let game = Game::new(Rules::from_toml(&self.rules)?, &self.cups, self.sides)?;
            compile(&game).map(|compiled| (game, compiled))
        };
        open().map_err(|_| FileFault::Malformed("its game is not one that can be solved"))
    }
}

/// The positions that may follow `from`, in rising order.
pub(super) fn legal(compiled: &Compiled, from: Option<usize>) -> &[usize] {
    from.map_or(&compiled.openings, |from| &compiled.raises[from])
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
        let position = legal(self.compiled, from).iter().find(|&&next| self.codes[next] == code);
        let &position = position.ok_or(FileFault::Malformed("it holds an illegal bid"))?;
        Ok(NodeRecord { position, hands, children })
    }
}
