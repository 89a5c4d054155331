//! The strategy file. `docs/dice-files.md` specifies it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::container::{self, Cursor, Kind};
use super::error::{EquilibriumError, FileFault};
use super::header::{NodeCodec, NodeRecord, StoredGame};
use super::strategy::{CERTAIN, NodeId, ROOT, Strategy};
use super::verify::Certificate;
use crate::Error;

#[derive(Serialize, Deserialize)]
struct Header {
    game: StoredGame,
    lower: f64,
    upper: f64,
}

impl Strategy {
    /// Reads a file that [`Strategy::save`] wrote, and checks all of it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(container::read(path.as_ref(), Kind::Strategy, parse)?)
    }

    /// Writes it to a file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(container::save(path.as_ref(), Kind::Strategy, &self.header(), &self.body())?)
    }

    /// Reads the content of a strategy file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        parse(bytes)
            .map_err(|fault| EquilibriumError::File { name: "the data".into(), fault }.into())
    }

    /// The content of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        container::write(&mut bytes, Kind::Strategy, &self.header(), &self.body())
            .expect("a vector takes any bytes");
        bytes
    }

    fn header(&self) -> Header {
        let Certificate { lower, upper, .. } = self.certificate();
        Header { game: StoredGame::new(self.game()), lower, upper }
    }

    fn body(&self) -> Vec<u8> {
        let codec = NodeCodec::new(self.game(), self.compiled());
        let mut body = (self.children(ROOT).count() as u16).to_le_bytes().to_vec();
        for node in 0..self.span(ROOT) {
            let Some(position) = self.position(node) else { continue };
            let (hands, children) = (self.shares(node).len(), self.children(node).count());
            codec.write(NodeRecord { position, hands, children }, &mut body);
            for (hand, share) in self.shares(node) {
                body.extend((hand as u16).to_le_bytes());
                body.extend(share.to_le_bytes());
            }
        }
        body
    }
}

fn parse(bytes: &[u8]) -> Result<Strategy, FileFault> {
    let (header, mut body): (Header, _) = container::open(bytes, Kind::Strategy)?;
    let (game, compiled) = header.game.open()?;
    if !(0.0 <= header.lower && header.lower <= header.upper && header.upper <= 1.0) {
        return Err(FileFault::Malformed("its bounds are not probabilities in order"));
    }
    let mut strategy = Strategy::new(game.clone(), compiled.clone());
    strategy.certificate = Certificate::new(header.lower, header.upper);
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
