//! The best response to a card, and how what it wins changes with each of the card's chances.
//!
//! A card's turn depends only on the last bid and on whether it has raised before, so what it does with every
//! hand is worked out once for each such turn. The response then walks the tree of bids with the card's
//! *range*: for each hand, the chance that it is dealt and makes the card's bids so far. Where a range
//! weighs less than a *floor*, the walk stops. A search estimates the rest, and a proof gives all of it to
//! the response.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use base::Budget;
use rayon::prelude::*;

use super::moves::{ByMove, CardMove, MOVES};
use super::seating::Seating;
use super::turn::{Frame, Reading, Turn};
use crate::error::Result;
use crate::rules::{Bid, BidState, Compiled, Game, states};

/// A search passes over a bid that can gain no hand more than this share of the range.
const NEGLIGIBLE: f32 = 0.02;
/// A node costs as much as so many more hands would.
const OVERHEAD: usize = 30;
/// The budget is checked once in so many nodes.
const CHECK_EVERY: usize = 1024;

/// One of the card's turns, for all its hands.
struct Spread {
    turn: Turn,
    readings: Vec<Option<Reading>>,
    /// The position that each of its raises leads to, or that its fixed bid does.
    positions: Vec<usize>,
}

/// Finds responses to the cards of one frame, at one table. It keeps the turns that they have come to.
pub(super) struct Responder<'a> {
    game: &'a Game,
    compiled: &'a Compiled,
    states: Vec<BidState>,
    /// The card's seats. Where it has both, the cups are equal, so the first stands for either.
    seats: &'a [usize],
    frame: Frame,
    turns: Vec<OnceLock<Spread>>,
}

/// What a response wins.
pub(super) struct Won {
    /// Its chance against the card in each of the card's seats.
    pub chances: Vec<f64>,
    /// Over those seats, what it would win in each case if the card made this move there.
    pub by_move: ByMove,
    /// The nodes that were walked.
    pub nodes: usize,
}

/// A turn of the response: each hand's bid, and the card's replies to the bids that some hand makes.
#[derive(Default)]
pub(super) struct Node {
    picks: Vec<Option<u16>>,
    /// A bid with no replies is taken to be challenged.
    replies: Vec<(usize, Replies)>,
}

/// The response's turn after each of the card's raises, if any hand makes it.
type Replies = Vec<Option<Arc<Node>>>;

/// The response's turns after each fixed bid, where the range is still the deal, with their values.
type AfterFixed = HashMap<usize, (Arc<Node>, Vec<f32>)>;

/// How far to walk.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    /// The walk stops where the card's range weighs less than this.
    pub floor: f32,
    /// Whether the result must be an upper bound, rather than an estimate with its gradient.
    pub is_proof: bool,
    /// With more nodes than this, there is no result.
    pub most_nodes: usize,
}

struct Walk<'a> {
    responder: &'a Responder<'a>,
    chances: &'a ByMove,
    depth: Depth,
    /// For each turn, each hand's chance of each raise, and last of the challenge.
    shares: Vec<OnceLock<Vec<Vec<f32>>>>,
    nodes: AtomicUsize,
    is_cancelled: AtomicBool,
    budget: &'a Budget<'a>,
}

impl<'a> Responder<'a> {
    /// There is none for a table that has not been compiled.
    pub fn new(seating: &'a Seating, frame: Frame) -> Result<Option<Self>> {
        let (game, Some(compiled)) = (&seating.unseen.game, &seating.compiled) else {
            return Ok(None);
        };
        let turns = 2 * (compiled.positions.len() + 1);
        let turns = (0..turns).map(|_| OnceLock::new()).collect();
        Ok(Some(Self {
            game,
            compiled,
            states: states(game)?,
            seats: &seating.seats,
            frame,
            turns,
        }))
    }

    /// How many steps of arithmetic a node takes, roughly.
    pub fn work_per_node(&self) -> usize {
        let hands: usize = self.compiled.seats.iter().map(|seat| seat.hands.len()).sum();
        (hands / 2 + OVERHEAD) * self.game.kinds().count().pow(2)
    }

    /// The response to a card with these chances, unless it has too many nodes.
    pub fn respond(&self, chances: &ByMove, depth: Depth, budget: &Budget) -> Result<Option<Won>> {
        let shares = self.turns.iter().map(|_| OnceLock::new()).collect();
        let walk = Walk {
            responder: self,
            chances,
            depth,
            shares,
            nodes: 0.into(),
            is_cancelled: false.into(),
            budget,
        };
        let [range, reach] = [self.card_seat(), self.own_seat()].map(|seat| self.deal(seat));
        let (mut known, mut chances, mut by_move) =
            (AfterFixed::new(), Vec::new(), ByMove::default());
        for &seat in self.seats {
            let is_credited = || !depth.is_proof && !walk.is_stopped();
            let values = if seat == 0 {
                let (replies, values) = walk.first_reply(None, &range, &mut known);
                if is_credited() {
                    walk.credit_reply(None, false, &replies, [&range, &reach], &mut by_move);
                }
                values
            } else {
                let (node, values) = walk.first_turn(None, &range, &mut known);
                if is_credited() {
                    walk.credit_turn(None, false, Some(&node), [&range, &reach], &mut by_move);
                }
                values
            };
            chances.push(
                reach.iter().zip(values).map(|(&reach, value)| f64::from(reach * value)).sum(),
            );
        }
        budget.check()?;
        Ok((!walk.is_stopped()).then_some(Won {
            chances,
            by_move,
            nodes: walk.nodes.load(Relaxed),
        }))
    }

    /// The seat whose hands the card holds.
    fn card_seat(&self) -> usize {
        self.seats[0]
    }

    /// The seat whose hands the response holds.
    fn own_seat(&self) -> usize {
        1 - self.card_seat()
    }

    fn deal(&self, seat: usize) -> Vec<f32> {
        self.compiled.seats[seat].probabilities.iter().map(|&chance| chance as f32).collect()
    }

    fn index(&self, last: Option<usize>, is_later: bool) -> usize {
        2 * last.map_or(0, |last| last + 1) + usize::from(is_later)
    }

    fn spread(&self, last: Option<usize>, is_later: bool) -> &Spread {
        self.turns[self.index(last, is_later)].get_or_init(|| {
            let turn =
                Turn::new(self.game, self.frame, last.map(|last| self.states[last]), is_later);
            let read = |hand| turn.read(self.game, |tally| self.game.matches(tally, hand));
            let readings = self.compiled.seats[self.card_seat()].hands.iter().map(read).collect();
            let bids = turn
                .fixed_bid
                .map_or_else(|| turn.raises.iter().map(|r| r.0).collect(), |fixed| vec![fixed]);
            let position = |bid| self.compiled.after(last, bid).expect("a card's bids are legal");
            Spread { readings, positions: bids.into_iter().map(position).collect(), turn }
        })
    }

    /// For each hand of `seat`, the part of the other's `range` with which the bid at `position` is true,
    /// or else false.
    fn showdown(&self, position: usize, seat: usize, range: &[f32], is_true: bool) -> Vec<f32> {
        let claim = self.compiled.positions[position];
        let [mine, theirs] = [seat, 1 - seat].map(|s| &self.compiled.seats[s].matches[claim.tally]);
        // 豹子 counts two more than its dice. Four lanes of sums keep neighbours from waiting on each other.
        let most = self.game.cups()[0].max(self.game.cups()[1]) + 3;
        let mut sums = vec![[0.0_f32; 4]; most + 1];
        for (hand, (&held, weight)) in theirs.iter().zip(range).enumerate() {
            sums[usize::from(held)][hand % 4] += weight;
        }
        let mut at_least = vec![0.0; most + 1];
        for held in (0..most).rev() {
            at_least[held] = at_least[held + 1] + sums[held].iter().sum::<f32>();
        }
        let part = |held: usize| at_least[claim.count.saturating_sub(held).min(most)];
        let parts = Vec::from_iter(
            (0..most).map(|held| if is_true { part(held) } else { at_least[0] - part(held) }),
        );
        mine.iter().map(|&held| parts[usize::from(held)]).collect()
    }
}

fn product(a: &[f32], b: &[f32]) -> Vec<f32> {
    a.iter().zip(b).map(|(a, b)| a * b).collect()
}

fn add(sums: &mut [f32], more: &[f32]) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

/// The sum, in eight lanes so that it is vectorised.
fn weight(range: &[f32]) -> f32 {
    let (chunks, rest) = range.as_chunks::<8>();
    let lanes =
        chunks.iter().fold([0.0; 8], |sums, chunk| std::array::from_fn(|k| sums[k] + chunk[k]));
    lanes.iter().chain(rest).sum()
}

impl Walk<'_> {
    fn is_stopped(&self) -> bool {
        self.nodes.load(Relaxed) > self.depth.most_nodes || self.is_cancelled.load(Relaxed)
    }

    fn shares(&self, last: Option<usize>, is_later: bool) -> &[Vec<f32>] {
        self.shares[self.responder.index(last, is_later)].get_or_init(|| {
            let Spread { turn, readings, positions } = self.responder.spread(last, is_later);
            let mut shares = vec![vec![0.0; readings.len()]; positions.len() + 1];
            for (hand, reading) in readings.iter().enumerate() {
                let (None, Some(reading)) = (turn.fixed_bid, reading) else {
                    shares[if turn.fixed_bid.is_some() { 0 } else { positions.len() }][hand] = 1.0;
                    continue;
                };
                shares[positions.len()][hand] =
                    self.chances.0[reading.case.index()][CardMove::Challenge as usize];
                for (&chosen, chance) in MOVES.iter().zip(self.chances.0[reading.case.index()]) {
                    let raises = turn.raises_of(chosen, reading);
                    raises.iter().for_each(|&k| shares[k][hand] += chance / raises.len() as f32);
                }
            }
            shares
        })
    }

    /// The response's bids that are walked, the highest first. A search tries only the lowest
    /// on each face and so many `higher` counts, and as an opening all those up to the card's own.
    fn bids(&self, last: Option<usize>, higher: usize) -> impl Iterator<Item = usize> {
        let Responder { game, compiled, states, frame, .. } = self.responder;
        let state = last.map(|last| states[last]);
        let is_low = move |&position: &usize| {
            let bid = compiled.positions[position].bid;
            let lowest = game.lowest_like(state, bid).map_or(0, Bid::count);
            bid.count() <= lowest.max(frame.fixed_counts[0] * usize::from(last.is_none())) + higher
        };
        compiled.legal(last).iter().rev().copied().filter(move |k| self.depth.is_proof || is_low(k))
    }

    /// What the response has if it challenges. At the opening it cannot, so any bid beats the −1 there.
    fn challenge(&self, last: Option<usize>, range: &[f32]) -> (Node, Vec<f32>) {
        let seat = self.responder.own_seat();
        let hands = self.responder.compiled.seats[seat].hands.len();
        let values = last.map_or_else(
            || vec![-1.0; hands],
            |last| self.responder.showdown(last, seat, range, false),
        );
        (Node { picks: vec![None; hands], replies: Vec::new() }, values)
    }

    /// Gives a bid to the hands for which it is the best so far.
    fn offer(
        (node, best): &mut (Node, Vec<f32>),
        bid: usize,
        (replies, values): (Replies, Vec<f32>),
    ) {
        let mut is_picked = false;
        for ((best, pick), value) in best.iter_mut().zip(&mut node.picks).zip(values) {
            if value > *best {
                (*best, *pick, is_picked) = (value, Some(bid as u16), true);
            }
        }
        node.replies.extend(is_picked.then_some((bid, replies)));
    }

    /// The response's turn while the card has made only fixed bids. Its bids are walked in parallel.
    fn first_turn(
        &self,
        last: Option<usize>,
        deal: &[f32],
        known: &mut AfterFixed,
    ) -> (Node, Vec<f32>) {
        let meets_fixed =
            |&bid: &usize| self.responder.spread(Some(bid), false).turn.fixed_bid.is_some();
        let (low, others): (Vec<_>, Vec<_>) = self.bids(last, 1).partition(meets_fixed);
        let mut turn = self.challenge(last, deal);
        let reply = |&bid: &usize| self.reply(Some(bid), false, deal, &turn.1);
        let replies: Vec<_> = others.par_iter().map(reply).collect();
        for (bid, reply) in others.into_iter().zip(replies) {
            reply.into_iter().for_each(|reply| Self::offer(&mut turn, bid, reply));
        }
        for bid in low {
            Self::offer(&mut turn, bid, self.first_reply(Some(bid), deal, known));
        }
        turn
    }

    /// The card's turn while it has made only fixed bids.
    fn first_reply(
        &self,
        last: Option<usize>,
        deal: &[f32],
        known: &mut AfterFixed,
    ) -> (Replies, Vec<f32>) {
        let spread = self.responder.spread(last, false);
        if spread.turn.fixed_bid.is_none() {
            let worst = self.challenge(None, deal).1;
            return self.reply(last, false, deal, &worst).unwrap_or((Vec::new(), worst));
        }
        let position = spread.positions[0];
        if !known.contains_key(&position) {
            let (node, values) = self.first_turn(Some(position), deal, known);
            known.insert(position, (node.into(), values));
        }
        let (node, values) = known[&position].clone();
        (vec![Some(node)], values)
    }

    /// The card's turn, and the value of each of the response's hands. There is none if no hand can
    /// have more than its `best` so far.
    fn reply(
        &self,
        last: Option<usize>,
        is_later: bool,
        range: &[f32],
        best: &[f32],
    ) -> Option<(Replies, Vec<f32>)> {
        let (Spread { positions, .. }, shares) =
            (self.responder.spread(last, is_later), self.shares(last, is_later));
        let (whole, challengers) = (weight(range), product(range, &shares[positions.len()]));
        let shown =
            |last| self.responder.showdown(last, self.responder.own_seat(), &challengers, true);
        let mut values = last.map_or_else(|| vec![0.0; best.len()], shown);
        let margin = if self.depth.is_proof { 0.0 } else { NEGLIGIBLE * whole };
        let (mut rest, mut replies) = (whole - weight(&challengers), Vec::new());
        for (&position, share) in positions.iter().zip(shares) {
            let may_gain =
                values.iter().zip(best).fold(false, |any, (v, b)| any | (v + rest > b + margin));
            if !may_gain || self.is_stopped() {
                return None;
            }
            let raisers = product(range, share);
            let part = weight(&raisers);
            replies.push((part > 0.0).then(|| {
                let (node, more) = self.turn(position, &raisers, part);
                add(&mut values, &more);
                Arc::new(node)
            }));
            rest -= part;
        }
        Some((replies, values))
    }

    /// The response's turn once the card has raised, against a `range` of this `weight`.
    fn turn(&self, last: usize, range: &[f32], weight: f32) -> (Node, Vec<f32>) {
        if self.nodes.fetch_add(1, Relaxed).is_multiple_of(CHECK_EVERY)
            && self.budget.check().is_err()
        {
            self.is_cancelled.store(true, Relaxed);
        }
        let seat = self.responder.own_seat();
        if weight < self.depth.floor && self.depth.is_proof {
            return (
                Node::default(),
                vec![weight; self.responder.compiled.seats[seat].hands.len()],
            );
        }
        let mut turn = self.challenge(Some(last), range);
        for bid in self.bids(Some(last), 0) {
            let reply = match weight < self.depth.floor {
                true => Some((Vec::new(), self.responder.showdown(bid, seat, range, true))),
                false => self.reply(Some(bid), true, range, &turn.1),
            };
            reply.into_iter().for_each(|reply| Self::offer(&mut turn, bid, reply));
        }
        if self.depth.is_proof { (Node::default(), turn.1) } else { turn }
    }

    /// What each of the card's hands loses from a turn of the response, whose hands have this `reach`.
    /// It adds what every move would lose on the way to `by_move`.
    fn credit_turn(
        &self,
        last: Option<usize>,
        is_later: bool,
        node: Option<&Node>,
        [range, reach]: [&[f32]; 2],
        by_move: &mut ByMove,
    ) -> Vec<f32> {
        let of = |bid: Option<usize>| {
            let picks =
                |hand: usize| node.and_then(|node| node.picks[hand]).map(usize::from) == bid;
            Vec::from_iter((0..reach.len()).map(|hand| if picks(hand) { reach[hand] } else { 0.0 }))
        };
        let shown =
            |last| self.responder.showdown(last, self.responder.card_seat(), &of(None), false);
        let mut lost = last.map_or_else(|| vec![0.0; range.len()], shown);
        for (bid, replies) in node.iter().flat_map(|node| &node.replies) {
            let bidders = of(Some(*bid));
            if weight(&bidders) > 0.0 {
                add(
                    &mut lost,
                    &self.credit_reply(Some(*bid), is_later, replies, [range, &bidders], by_move),
                );
            }
        }
        lost
    }

    /// The same, from a turn of the card.
    fn credit_reply(
        &self,
        last: Option<usize>,
        is_later: bool,
        replies: &Replies,
        [range, reach]: [&[f32]; 2],
        by_move: &mut ByMove,
    ) -> Vec<f32> {
        let shown = |last| self.responder.showdown(last, self.responder.card_seat(), reach, true);
        let challenging = last.map_or_else(|| vec![0.0; range.len()], shown);
        let Spread { turn, readings, positions } = self.responder.spread(last, is_later);
        if replies.is_empty() {
            return challenging;
        } else if turn.fixed_bid.is_some() {
            return self.credit_turn(
                Some(positions[0]),
                is_later,
                replies[0].as_deref(),
                [range, reach],
                by_move,
            );
        }
        let shares = self.shares(last, is_later);
        let (mut lost, mut raising) = (product(&challenging, &shares[positions.len()]), Vec::new());
        for (k, (&position, node)) in positions.iter().zip(replies).enumerate() {
            let raisers = product(range, &shares[k]);
            raising.push(self.credit_turn(
                Some(position),
                true,
                node.as_deref(),
                [&raisers, reach],
                by_move,
            ));
            add(&mut lost, &product(&raising[k], &shares[k]));
        }
        for (hand, reading) in
            readings.iter().enumerate().filter_map(|(k, r)| Some((k, r.as_ref()?)))
        {
            for (sum, chosen) in by_move.0[reading.case.index()].iter_mut().zip(MOVES) {
                let loss = match turn.raises_of(chosen, reading) {
                    [] => challenging[hand],
                    raises => {
                        raises.iter().map(|&k| raising[k][hand]).sum::<f32>() / raises.len() as f32
                    }
                };
                *sum += range[hand] * loss;
            }
        }
        lost
    }
}
