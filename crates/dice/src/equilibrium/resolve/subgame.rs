//! Solves the rest of a round, from my turn.

use std::sync::Arc;

use base::Budget;

use super::super::plan::{Hands, weight};
use super::super::solver::board::Board;
use super::super::solver::defence::Defence;
use super::super::solver::gate::Gate;
use super::super::solver::search::Search;
use super::super::track::Track;
use super::ledger::{Ledger, Offer};
use crate::rules::Compiled;

/// The work of a round's first re-solve, in sequences visited. Each later one gets half as much as
/// the one before, so that a whole round takes about twice this.
const WORK: f64 = 3.5e7;

/// The most re-solves by which the work is halved. The rest of a round is small by then.
const HALVINGS: u32 = 7;

/// A search ends early once the two plans are this close to an equilibrium.
const CLOSE: f64 = 0.002;

/// A plan leaves out probabilities below this.
const DUST: f64 = 0.002;

/// How far inside each hand's limit the search aims, so that its own error has room.
const MARGIN: f64 = 0.008;

/// The share of the tolerance that pays for hands which would not have made my bids.
const STRAYS: f64 = 0.25;

/// The rest of a round.
pub(super) struct Subgame<'a> {
    pub compiled: &'a Compiled,
    pub board: &'a Board,
    pub seat: usize,
    pub last: usize,
    /// For each seat and hand, the chance that a person who had made these bids would hold it.
    pub people: &'a [Vec<f64>; 2],
    /// The re-solves that came before in this round.
    pub earlier: u32,
}

/// How far from an equilibrium two plans are: what best responses to them win together, less 1.
///
/// `wins` are those of each hand in one range, against the whole of the other.
pub(super) fn gap(ranges: [&Hands; 2], wins: [&[f64]; 2]) -> f64 {
    let won = |seat: usize| ranges[seat].iter().map(move |&(hand, w)| w * wins[seat][hand]);
    won(0).chain(won(1)).sum::<f64>() / (weight(ranges[0]) * weight(ranges[1])) - 1.0
}

impl Subgame<'_> {
    /// Gives the ledger a better plan if it finds one, and returns the opponent's side of the equilibrium.
    pub fn solve(&self, ledger: &mut Ledger) -> Track {
        let (compiled, seat) = (self.compiled, self.seat);
        let borrowed = ledger.borrow();
        let reach =
            |(hand, _)| (hand, ledger.reach(hand) + STRAYS * borrowed * self.people[seat][hand]);
        let range: Vec<(usize, f64)> = compiled.deal(seat).into_iter().map(reach).collect();
        let total = weight(&range);
        let mut mine = vec![0.0; self.people[seat].len()];
        range.iter().for_each(|&(hand, weight)| mine[hand] = weight / total);

        let caps =
            ledger.limits().map(|limit| (limit - (1.0 - STRAYS) * borrowed) / total - MARGIN);
        let gate = Gate::new(&self.people[1 - seat], caps);
        let mut search = Search::new(self.board.rest(seat, self.last, &mine, gate));

        let mut work = WORK / f64::from(1 << self.earlier.min(HALVINGS));
        let mut review = 8;
        loop {
            work -= search.work();
            search.advance(&Budget::unlimited()).expect("nothing stops it");
            let spent = work <= 0.0;
            if spent || search.rounds() >= review {
                review += review / 2;
                // A review takes about half a round.
                work -= search.work() / 2.0;
                let (offer, theirs, gap) = self.review(&search, ledger, &range);
                let is_better = self.conceded(&offer.worth) * ledger.weight()
                    <= self.conceded(&ledger.worth) * total;
                if spent || gap <= CLOSE && (offer.share == 1.0 || !is_better) {
                    if is_better {
                        ledger.accept(offer);
                    }
                    return theirs;
                }
            }
        }
    }

    /// What people win at best, from what each of their hands does.
    fn conceded(&self, worth: &[f64]) -> f64 {
        self.people[1 - self.seat].iter().zip(worth).map(|(weight, won)| weight * won).sum()
    }

    fn review(&self, search: &Search, ledger: &Ledger, range: &Hands) -> (Offer, Track, f64) {
        let Search { board, defences: [mine, theirs] } = search;
        let track = |defence: &Defence, seat: usize, range: Vec<(usize, f64)>| {
            Track::new(Arc::new(defence.plan(board, DUST)), seat, range)
                .starting_at(self.seat, self.last)
        };
        let (offer, (wins, theirs)) = rayon::join(
            || ledger.weigh(self.compiled, track(mine, self.seat, range.to_vec())),
            || {
                let entries = theirs.tree.root.entries.iter();
                let range = entries.map(|entry| (entry.hand.into(), entry.average.into()));
                let theirs = track(theirs, 1 - self.seat, range.collect());
                (theirs.worth(self.compiled), theirs)
            },
        );
        let gap = gap([range, &theirs.range], [&wins, &offer.worth]);
        (offer, theirs, gap)
    }
}
