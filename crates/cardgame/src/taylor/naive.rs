//! The naive recursion of a huge deck, by the same blocks. It has no bounds, so it needs no proof.

use super::block::{Block, Polynomials, Step};
use crate::Deck;

/// Two turns without bluffs, along the line of play with this lead. Nobody guesses in so large a deck.
struct Honest {
    lead: f64,
    hidden: f64,
}

impl Step<1> for Honest {
    fn increments(&self, total: f64, &[edge]: &[f64; 1]) -> [f64; 1] {
        // With g and h the two players' chances of a guess, N becomes (1 − g)(h + (1 − h)N).
        let [g, h] = [-self.lead, self.lead]
            .map(|lead| self.hidden / (0.5 * (total + lead) + 1.0 + self.hidden));
        [-0.5 * g * h * (1.0 + self.lead / self.hidden) - edge * (g + h - g * h)]
    }
}

/// The edges of `stops`, which rise in size along the line of play from a state with this `edge`.
pub(crate) fn naive_edges(from: Deck, edge: f64, stops: &[Deck]) -> Vec<f64> {
    let step = Honest { lead: from.lead() as f64, hidden: from.hidden as f64 };
    let (mut start, mut edges, mut found) = ([edge], Polynomials::constant([edge]), Vec::new());
    for block in Block::from(from.total(), from.hidden) {
        let left = &stops[found.len()..];
        if left.is_empty() {
            break;
        }
        edges.restart(&start);
        edges.fit(block, &step, &start, [&[0.0]; 2]);
        let within = left.iter().take_while(|stop| stop.total() <= block.last());
        found.extend(within.map(|stop| edges.at(block.place(stop.total()), 0.0)[0][0]));
        [start, _] = edges.at(1.0, 0.0);
    }
    found
}
