//! Where a player loses its rounds to the response.

use base::words::joined;
use serde::Serialize;

use super::heads_up::{History, dot};
use super::{PolicyNode, Responder, ResponderNode, Response, Root};
use crate::rules::{Action, Hand, Round};

/// How many leaks a grade lists.
const LISTED: usize = 10;
/// How many of its hands a leak names in words.
const NAMED: usize = 3;

/// A last action of a player's with which it loses more rounds than it wins.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Leak {
    /// The player's seat; 0 opens.
    pub seat: usize,
    /// The bids before it acts.
    pub bids: Round,
    /// What it does: a challenge, or a bid that the response challenges.
    pub action: Action,
    /// The hands that lose by it more often than not, the costliest first.
    pub hands: Vec<Hand>,
    /// The share of its rounds in that seat which end so, with those hands.
    pub share: f64,
    /// How often it then loses.
    pub loss: f64,
    /// This leak's part of the exploitability. Leaks share that by the rounds that they lose, less
    /// those that they win.
    pub cost: f64,
    /// The same, in English.
    pub note: String,
}

/// The costliest leaks, of a player who is so exploitable.
pub(super) fn leaks(response: &Response, exploitability: f64) -> Vec<Leak> {
    let (mut found, mut net) = (Vec::new(), 0.0);
    for (responder, root) in response.responders.iter().zip(&response.roots) {
        let mut finder = LeakFinder { responder, found: &mut found, net: &mut net };
        let deal = responder.table.deal(responder.seat);
        match root {
            Root::Opening(turn) => finder.turn(turn, deal),
            Root::Second(answer) => finder.answer(answer, deal),
        }
    }
    found.iter_mut().for_each(|leak| leak.cost *= exploitability / net);
    found.retain(|leak| leak.cost > 0.0);
    found
}

/// Follows the response's own play. `mine` is always the responder's range.
struct LeakFinder<'a> {
    responder: &'a Responder<'a>,
    /// The costliest so far, in order. Until the end, a cost is the rounds lost less those won.
    found: &'a mut Vec<Leak>,
    /// The sum of that over every leak.
    net: &'a mut f64,
}

impl LeakFinder<'_> {
    fn turn(&mut self, turn: &ResponderNode, mine: &[f64]) {
        let choices = self.responder.choices(turn);
        let taking = |choice| {
            let part = mine.iter().zip(&choices).map(|(&w, &c)| if c == choice { w } else { 0.0 });
            Some(part.collect::<Vec<_>>()).filter(|part| part.iter().any(|&w| w > 0.0))
        };
        if let Some(challengers) = taking(None) {
            self.showdown(&turn.history, &challengers, &turn.range);
        }
        for (at, answer) in turn.bids.iter().enumerate() {
            if let Some(bidders) = taking(Some(at)) {
                self.answer(answer, &bidders);
            }
        }
    }

    fn answer(&mut self, answer: &PolicyNode, mine: &[f64]) {
        self.showdown(&answer.history, mine, &answer.challengers);
        answer.replies.iter().for_each(|reply| self.turn(reply, mine));
    }

    /// Counts the challenge of the last bid of `history`, between these ranges.
    fn showdown(&mut self, history: &History, mine: &[f64], theirs: &[f64]) {
        let (table, seat) = (self.responder.table, 1 - self.responder.seat);
        let Some(last) = history.last else { return };
        let (all, mut won) = (mine.iter().sum::<f64>(), vec![0.0; theirs.len()]);
        table.add_showdown(history, seat, mine, &mut won);
        let net: Vec<f64> = theirs.iter().zip(won).map(|(w, won)| w * (all - 2.0 * won)).collect();
        let losers: Vec<f64> = net.iter().map(|&net| f64::from(net > 0.0)).collect();
        let (cost, share) = (dot(&losers, &net), all * dot(&losers, theirs));
        *self.net += cost;
        let place = self.found.partition_point(|leak| leak.cost >= cost);
        if cost == 0.0 || place >= LISTED {
            return;
        }

        let mut hands: Vec<usize> = (0..net.len()).filter(|&hand| net[hand] > 0.0).collect();
        hands.sort_by(|&a, &b| net[b].total_cmp(&net[a]));
        let (cup, claim) = (&table.compiled.seats[seat], &table.compiled.positions[last]);
        let held = hands.iter().map(|&hand| cup.matches[claim.tally][hand]);
        let held = held.fold([u8::MAX, 0], |[least, most], held| [least.min(held), most.max(held)]);
        let (bids, action) = match table.game.turn(&history.round) == seat {
            true => (history.round.clone(), Action::Challenge),
            false => (history.round.without_last(), Action::Bid(claim.bid)),
        };
        let hands = hands.into_iter().map(|hand| cup.hands[hand].clone()).collect();
        let loss = (0.5 + 0.5 * cost / share).min(1.0);
        let mut leak = Leak { seat, bids, action, hands, share, loss, cost, note: String::new() };
        leak.note = leak.in_words(held);
        self.found.insert(place, leak);
        self.found.truncate(LISTED);
    }
}

impl Leak {
    /// `held` is the least and the most that its hands count towards the bid.
    fn in_words(&self, [least, most]: [u8; 2]) -> String {
        let Self { bids, hands, .. } = self;
        let when = bids.last().map_or("At the opening".into(), |_| format!("After {bids}"));
        let held = if least == most { format!("{most}") } else { format!("{least} to {most}") };
        let others = match hands.len().saturating_sub(NAMED) {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let does = match self.action {
            Action::Bid(bid) => format!("bids {bid}, is challenged,"),
            _ => "challenges".into(),
        };
        let (named, loss) = (joined(hands.iter().take(NAMED), ", "), 100.0 * self.loss);
        format!("{when}, with {held} matching ({named}{others}), it {does} and loses {loss:.0}%.")
    }
}
