//! One policy against another, exactly.
//!
//! Policies treat unnamed cards alike, and a player whose ask finds a hidden card guesses it on
//! the next turn. So until the last two turns, both players agree on the two counts, and those
//! counts and the last naming are the whole state.

use super::{Last, Policy, Situation};
use crate::Deck;

/// The mover's win probability at one pair of counts, by seat and by [`Last`].
type Cell = [[f64; 3]; 2];

/// The first player's win probability.
pub(super) fn win(deck: Deck, policies: [&dyn Policy; 2]) -> f64 {
    let hidden = deck.hidden();
    let mut above = vec![Cell::default(); deck.m() + 1];
    let mut row = above.clone();
    for first in 0..=deck.n() {
        std::mem::swap(&mut above, &mut row);
        for second in 0..=deck.m() {
            // The cells in which each seat has one card fewer. An empty hand gives them no weight.
            let fewer = [above[second], row[second.saturating_sub(1)]];
            let mut cell = Cell::default();
            // `Nothing` comes first, because an echo leads to it within the cell.
            for (last, me) in Last::ALL.into_iter().flat_map(|last| [(last, 0), (last, 1)]) {
                let you = 1 - me;
                let (mine, theirs) = ([first, second][me], [first, second][you]);
                let dealt = [deck.n(), deck.m()];
                let (all_mine, all_theirs) = (mine == dealt[me], theirs == dealt[you]);
                // A policy is never asked about a naming that took no card out of play.
                if (last == Last::Shown && all_mine) || (last == Last::Claim && all_theirs) {
                    continue;
                }
                let plan = Situation::new(mine, theirs, hidden, last).ask(policies[me]);
                let hit = hidden as f64 / (theirs + hidden) as f64;
                let leaving = |cell: &Cell, last: Last| 1.0 - cell[you][last as usize];
                let found = mine.checked_sub(1).map_or(0.0, |counted| {
                    let reply = Situation::new(theirs, counted, hidden, Last::Claim);
                    let plan = reply.ask(policies[you]);
                    1.0 - plan.believe - reply.guesses_right(plan, hidden - 1)
                });
                // A claim that reaches this table is a bluff, so believing it wins nothing.
                cell[me][last as usize] = plan.guess * hit
                    + plan.ask * ((1.0 - hit) * leaving(&fewer[you], Last::Shown) + hit * found)
                    + plan.bluff * leaving(&fewer[me], Last::Claim)
                    + plan.echo * leaving(&cell, Last::Nothing);
            }
            row[second] = cell;
        }
    }
    row[deck.m()][0][Last::Nothing as usize].clamp(0.0, 1.0)
}
