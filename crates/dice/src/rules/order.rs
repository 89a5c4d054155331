//! Sorts a game's bid states so that every raise leads to a later one (Kahn's algorithm), or finds the
//! loop of raises that prevents it.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap, VecDeque};

use base::words::joined;

use super::{Bid, BidState, Game};
use crate::error::{Result, RulesError};

/// Every reachable state, each before all that can follow it.
pub(crate) fn states(game: &Game) -> Result<Vec<BidState>> {
    let mut unvisited: Vec<BidState> = nearest(game, None).collect();
    let mut ways_in: HashMap<BidState, usize> = unvisited.iter().map(|&s| (s, 0)).collect();
    while let Some(state) = unvisited.pop() {
        for next in nearest(game, Some(state)) {
            *ways_in.entry(next).or_insert_with(|| {
                unvisited.push(next);
                0
            }) += 1;
        }
    }
    // Where there is a choice, the lowest bid comes first.
    let queued = |state: BidState| Reverse((game.height(state.bid), state));
    let mut ready: BinaryHeap<_> =
        ways_in.iter().filter(|&(_, &ways)| ways == 0).map(|(&s, _)| queued(s)).collect();
    let mut order = Vec::with_capacity(ways_in.len());
    while let Some(Reverse((_, state))) = ready.pop() {
        order.push(state);
        ways_in.remove(&state);
        for next in nearest(game, Some(state)) {
            if *ways_in.entry(next).and_modify(|ways| *ways -= 1).or_default() == 0 {
                ready.push(queued(next));
            }
        }
    }
    let mut stuck: Vec<BidState> = ways_in.into_keys().collect();
    stuck.sort_unstable();
    match stuck.into_iter().find_map(|start| loop_through(game, start)) {
        Some(bids) => Err(RulesError::Loop { bids: joined(bids, " → ") }.into()),
        None => Ok(order),
    }
}

/// The states one smallest step away. Any other raise is a chain of such steps, since
/// one more of the same face is always legal. Where raises depend on the seat, one more of
/// the same face, with the same seat to act, is a step too.
fn nearest(game: &Game, from: Option<BidState>) -> impl Iterator<Item = BidState> {
    let below_top = from.filter(|from| game.period() > 1 && from.bid.count() < game.max_count());
    let higher =
        below_top.map(|from| BidState { bid: from.bid.with_count(from.bid.count() + 1), ..from });
    game.lowest_raises(from).map(move |bid| game.step(from, bid)).chain(higher)
}

/// The shortest chain of raises from `start` back to itself.
fn loop_through(game: &Game, start: BidState) -> Option<Vec<Bid>> {
    let mut before = HashMap::new();
    let mut queue = VecDeque::from([start]);
    while !before.contains_key(&start) {
        let state = queue.pop_front()?;
        for next in nearest(game, Some(state)) {
            if let Entry::Vacant(entry) = before.entry(next) {
                entry.insert(state);
                queue.push_back(next);
            }
        }
    }
    let mut bids = vec![start.bid];
    let mut state = before[&start];
    while state != start {
        bids.push(state.bid);
        state = before[&state];
    }
    bids.push(start.bid);
    bids.reverse();
    Some(bids)
}
