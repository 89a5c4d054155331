//! What strategy and state files share: the game, and the codes of its bids.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::rules::header_text;
use crate::error::FormatError;
use crate::rules::{Bid, Compiled, Game, Rules};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredGame {
    /// The text of a rules file.
    rules: String,
    cups: Vec<usize>,
    sides: usize,
}

impl StoredGame {
    pub fn new(game: &Game) -> Self {
        Self { rules: header_text(game.rules()), cups: game.cups().to_vec(), sides: game.sides() }
    }

    pub fn open(&self) -> Result<(Game, Arc<Compiled>), FormatError> {
        let open = || {
            let game =
                Game::new(Rules::from_toml(&self.rules).ok()?, &self.cups, self.sides).ok()?;
            game.compile().ok().map(|compiled| (game, compiled))
        };
        open().ok_or(FormatError::Malformed("its game is not one that can be solved"))
    }
}

impl Game {
    /// A name that is the same for all the games that one strategy serves.
    pub fn strategy_name(&self) -> String {
        let game = &self.bidding_alone();
        let digest =
            Sha256::digest(serde_json::to_vec(&StoredGame::new(game)).expect("it is plain data"));
        let key: String = digest[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{}-{key}", game.rules().name().unwrap_or("house"))
    }
}

/// A bid in two bytes: 2 · (sides · (count − 1) + face − 1), plus 1 for 斋.
fn bid_code(bid: Bid, sides: usize) -> u16 {
    (2 * (sides * (bid.count() - 1) + bid.face() - 1) + usize::from(bid.is_zhai())) as u16
}

/// Turns positions into codes, and back again while checking that each bid is legal.
pub(super) struct BidCodec<'a> {
    compiled: &'a Compiled,
    codes: Vec<u16>,
}

impl<'a> BidCodec<'a> {
    pub fn new(game: &Game, compiled: &'a Compiled) -> Self {
        let codes = compiled.positions.iter().map(|p| bid_code(p.bid, game.sides())).collect();
        Self { compiled, codes }
    }

    pub fn code(&self, position: usize) -> u16 {
        self.codes[position]
    }

    pub fn position(&self, from: Option<usize>, code: u16) -> Result<usize, FormatError> {
        let position = self.compiled.legal(from).iter().find(|&&next| self.codes[next] == code);
        position.copied().ok_or(FormatError::Malformed("it holds an illegal bid"))
    }
}
