//! The strategy file.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::container::{self, Bytes, Kind};
use super::game::{BidCodec, StoredGame};
use crate::error::{Error, FormatError, Result};
use crate::rules::Compiled;
use crate::strategy::{CERTAIN, Certificate, NodeId, Plan, ROOT, Strategy, answered};

#[derive(Serialize, Deserialize)]
struct Header {
    game: StoredGame,
    lower: f64,
    upper: f64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    tailored: bool,
}

impl Strategy {
    /// Reads a strategy file, and checks all of it but the bounds that it claims. [`Strategy::audit`] checks those.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        container::read(path.as_ref(), Kind::Strategy, parse)
    }

    /// Writes it to a file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Ok(base::files::write(path.as_ref(), &self.to_bytes())?)
    }

    /// Reads the content of a strategy file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        parse(bytes).map_err(|fault| Error::at("the strategy", fault))
    }

    /// The content of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Certificate { lower, upper, .. } = self.claim;
        let header =
            Header { game: StoredGame::new(self.game()), lower, upper, tailored: self.is_tailored };
        container::frame(Kind::Strategy, &header, |body| write_body(self, body))
    }
}

fn write_body(strategy: &Strategy, body: &mut Vec<u8>) {
    let codec = BidCodec::new(strategy.game(), strategy.compiled());
    let count = |count: usize| (count as u16).to_le_bytes();
    for plan in &strategy.plans {
        body.extend(count(plan.children(ROOT).count()));
        for node in 1..plan.span(ROOT) {
            // A node has hands or merged bids, never both.
            let merged = plan.bids(node).len() - 1;
            body.extend(codec.code(plan.bid(node)).to_le_bytes());
            body.extend(count(merged + plan.shares(node).len()));
            body.extend(count(plan.children(node).count()));
            body.extend(plan.bids(node).take(merged).flat_map(|bid| codec.code(bid).to_le_bytes()));
            for (hand, share) in plan.shares(node) {
                body.extend(count(hand));
                body.extend(share.to_le_bytes());
            }
        }
    }
}

fn parse(bytes: &[u8]) -> Result<Strategy, FormatError> {
    let (version, header, body): (_, Header, _) = container::open(bytes, Kind::Strategy)?;
    let (game, compiled) = header.game.open()?;
    if !(0.0 <= header.lower && header.lower <= header.upper && header.upper <= 1.0) {
        return Err(FormatError::Malformed("its bounds are not probabilities in order"));
    }
    let mut reader = Reader {
        compiled: &compiled,
        codec: BidCodec::new(&game, &compiled),
        spent: [0, 1].map(|seat| vec![0; compiled.seats[seat].hands.len()]),
        body,
    };
    let plans = if version == 1 {
        let shared = reader.tree(None)?;
        [0, 1].map(|seat| part_of(&shared, seat))
    } else {
        [reader.tree(Some(0))?, reader.tree(Some(1))?]
    };
    reader.body.finish()?;
    let mut strategy = Strategy::new(game, compiled, plans.map(Arc::new));
    strategy.claim = Certificate::new(header.lower, header.upper);
    strategy.is_tailored = header.tailored;
    Ok(strategy)
}

/// One seat's plan, out of the tree that both share in version 1.
fn part_of(shared: &Plan, seat: usize) -> Plan {
    fn copy(shared: &Plan, from: NodeId, own: bool, plan: &mut Plan, to: NodeId) {
        for child in shared.children(from).filter(|&child| !own || shared.shares(child).len() > 0) {
            let node = plan.open(shared.bids(child));
            shared.shares(child).filter(|_| own).for_each(|(h, share)| plan.add_share(h, share));
            copy(shared, child, !own, plan, node);
        }
        plan.close(to);
    }
    let mut plan = Plan::new();
    copy(shared, ROOT, seat == 0, &mut plan, ROOT);
    plan
}

struct Reader<'a> {
    compiled: &'a Compiled,
    codec: BidCodec<'a>,
    body: Bytes<'a>,
    /// For each seat and hand, the sum of its shares at the node being checked; otherwise 0.
    spent: [Vec<u64>; 2],
}

/// A node whose children are to be read.
#[derive(Clone, Copy)]
struct Parent {
    node: NodeId,
    position: Option<usize>,
    /// The seat to act.
    seat: usize,
    /// The seat whose plan this is, unless both share it.
    owner: Option<usize>,
}

impl Reader<'_> {
    fn tree(&mut self, owner: Option<usize>) -> Result<Plan, FormatError> {
        let (mut plan, openings) = (Plan::new(), self.body.u16()?);
        self.children(&mut plan, Parent { node: ROOT, position: None, seat: 0, owner }, openings)?;
        Ok(plan)
    }

    fn bid(&mut self, from: Option<usize>) -> Result<usize, FormatError> {
        self.codec.position(from, self.body.u16()?)
    }

    /// Reads `count` bids, with all that follows them.
    fn children(&mut self, plan: &mut Plan, parent: Parent, count: u16) -> Result<(), FormatError> {
        let (seat, mut last_position) = (parent.seat, None);
        let own = parent.owner.is_none_or(|owner| owner == seat);
        for _ in 0..count {
            let position = self.bid(parent.position)?;
            let (entries, children) = (self.body.u16()?, self.body.u16()?);
            let (hands, merged) = if own { (entries, 0) } else { (0, entries) };
            let mut bids: Vec<usize> =
                (0..merged).map(|_| self.bid(parent.position)).collect::<Result<_, _>>()?;
            bids.push(position);
            if last_position.replace(position) >= Some(position) || !bids.is_sorted() {
                return Err(FormatError::Malformed("its bids are out of order"));
            }
            if hands == 0 && children == 0 {
                return Err(FormatError::Malformed("it holds an empty node"));
            }
            let node = plan.open(bids);
            self.shares(plan, seat, hands)?;
            let next = Parent { node, position: Some(position), seat: 1 - seat, ..parent };
            self.children(plan, next, children)?;
        }
        plan.close(parent.node);
        if own {
            return self.check_mixes(plan, parent.node, seat);
        }
        let legal = answered(self.compiled, plan, parent.node, parent.position);
        legal
            .map(drop)
            .ok_or(FormatError::Malformed("it merges bids that cannot be answered alike"))
    }

    fn shares(&mut self, plan: &mut Plan, seat: usize, count: u16) -> Result<(), FormatError> {
        let mut last_hand = None;
        for _ in 0..count {
            let (hand, share) = (usize::from(self.body.u16()?), self.body.u32()?);
            if last_hand.replace(hand) >= Some(hand) || self.spent[seat].len() <= hand {
                return Err(FormatError::Malformed("its hands are unknown or out of order"));
            }
            if share == 0 {
                return Err(FormatError::Malformed("it lists a bid that is never made"));
            }
            plan.add_share(hand, share);
        }
        Ok(())
    }

    fn check_mixes(&mut self, plan: &Plan, node: NodeId, seat: usize) -> Result<(), FormatError> {
        let spent = &mut self.spent[seat];
        let shares = || plan.children(node).flat_map(|child| plan.shares(child));
        shares().for_each(|(hand, share)| spent[hand] += u64::from(share));
        let certain = u64::from(CERTAIN);
        // Nobody can challenge before the opening.
        let unopened = node == ROOT && spent.iter().any(|&spent| spent != certain);
        if unopened || shares().any(|(hand, _)| std::mem::take(&mut spent[hand]) > certain) {
            return Err(FormatError::Malformed("a hand's probabilities do not sum to 1"));
        }
        Ok(())
    }
}
