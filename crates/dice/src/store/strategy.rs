//! The strategy file.

use std::path::Path;

use base::Storage;
use serde::{Deserialize, Serialize};

use super::container::{self, Cursor, Kind};
use super::tree::{NodeCodec, NodeRecord, StoredGame};
use crate::equilibrium::strategy::{CERTAIN, NodeId, ROOT};
use crate::equilibrium::{Certificate, EquilibriumError, FileFault, Strategy};

#[derive(Serialize, Deserialize)]
struct Header {
    game: StoredGame,
    lower: f64,
    upper: f64,
}

/// Reads a strategy file, and checks all of it but the bounds that it claims.
pub fn load_strategy(storage: &dyn Storage, path: &Path) -> Result<Strategy, EquilibriumError> {
    container::read(storage, path, Kind::Strategy, parse_strategy)
}

pub(crate) fn save_strategy(
    storage: &dyn Storage,
    path: &Path,
    strategy: &Strategy,
) -> Result<(), EquilibriumError> {
    container::save(storage, path, Kind::Strategy, &header(strategy), &body(strategy))
}

pub(crate) fn strategy_bytes(strategy: &Strategy) -> Vec<u8> {
    let body = body(strategy);
    let (front, back) = container::frame(Kind::Strategy, &header(strategy), &body);
    [&front[..], &body, &back].concat()
}

fn header(strategy: &Strategy) -> Header {
    let Certificate { lower, upper, .. } = strategy.claim;
    Header { game: StoredGame::new(strategy.game()), lower, upper }
}

fn body(strategy: &Strategy) -> Vec<u8> {
    let codec = NodeCodec::new(strategy.game(), strategy.compiled());
    let mut body = (strategy.children(ROOT).count() as u16).to_le_bytes().to_vec();
    for node in 0..strategy.span(ROOT) {
        let Some(position) = strategy.position(node) else { continue };
        let (hands, children) = (strategy.shares(node).len(), strategy.children(node).count());
        codec.write(NodeRecord { position, hands, children }, &mut body);
        for (hand, share) in strategy.shares(node) {
            body.extend((hand as u16).to_le_bytes());
            body.extend(share.to_le_bytes());
        }
    }
    body
}

pub(crate) fn parse_strategy(bytes: &[u8]) -> Result<Strategy, FileFault> {
    let (header, mut body): (Header, _) = container::open(bytes, Kind::Strategy)?;
    let (game, compiled) = header.game.open()?;
    if !(0.0 <= header.lower && header.lower <= header.upper && header.upper <= 1.0) {
        return Err(FileFault::Malformed("its bounds are not probabilities in order"));
    }
    let mut strategy = Strategy::new(game.clone(), compiled.clone());
    strategy.claim = Certificate::new(header.lower, header.upper);
    let openings = body.u16()?.into();
    let mut reader = Reader {
        codec: NodeCodec::new(&game, &compiled),
        spent: [0, 1].map(|seat| vec![0; compiled.seats[seat].hands.len()]),
        strategy,
        body,
    };
    reader.children(ROOT, 0, openings)?;
    reader.body.finish()?;
    Ok(reader.strategy)
}

struct Reader<'a> {
    codec: NodeCodec<'a>,
    body: Cursor<'a>,
    strategy: Strategy,
    /// For each seat and hand, the sum of its shares at the node being checked; otherwise 0.
    spent: [Vec<u64>; 2],
}

impl Reader<'_> {
    /// Reads the `count` bids that `seat` has at `parent`, with all that follows them.
    fn children(&mut self, parent: NodeId, seat: usize, count: usize) -> Result<(), FileFault> {
        let mut last_position = None;
        for _ in 0..count {
            let record = self.codec.read(self.strategy.position(parent), &mut self.body)?;
            if last_position.replace(record.position) >= Some(record.position) {
                return Err(FileFault::Malformed("its bids are out of order"));
            }
            if record.hands == 0 && record.children == 0 {
                return Err(FileFault::Malformed("it holds an empty node"));
            }
            let node = self.strategy.open_node(record.position);
            let mut last_hand = None;
            for _ in 0..record.hands {
                let (hand, share) = (self.body.u16()?, self.body.u32()?);
                if last_hand.replace(hand) >= Some(hand) || self.spent[seat].len() <= hand.into() {
                    return Err(FileFault::Malformed("its hands are unknown or out of order"));
                }
                if share == 0 {
                    return Err(FileFault::Malformed("it lists a bid that is never made"));
                }
                self.strategy.add_share(hand, share);
            }
            self.children(node, 1 - seat, record.children)?;
        }
        self.strategy.close_node(parent);
        self.check_mixes(parent, seat)
    }

    fn check_mixes(&mut self, node: NodeId, seat: usize) -> Result<(), FileFault> {
        let (strategy, spent) = (&self.strategy, &mut self.spent[seat]);
        let shares = || strategy.children(node).flat_map(|child| strategy.shares(child));
        shares().for_each(|(hand, share)| spent[hand] += u64::from(share));
        let certain = u64::from(CERTAIN);
        // Nobody can challenge before the opening.
        let unopened = node == ROOT && spent.iter().any(|&spent| spent != certain);
        if unopened || shares().any(|(hand, _)| std::mem::take(&mut spent[hand]) > certain) {
            return Err(FileFault::Malformed("a hand's probabilities do not sum to 1"));
        }
        Ok(())
    }
}
