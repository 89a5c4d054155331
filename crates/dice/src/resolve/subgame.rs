//! Solves the subgame that starts at my turn, with the solver's search behind the re-solving gadget.

use std::sync::Arc;

use base::Budget;

use super::margins::{Margins, NewPlan};
use crate::rules::Compiled;
use crate::solver::{FlatGame, Gadget, Search, SeatSearch};
use crate::strategy::{Cursor, Range, weight};

/// The work of a round's first re-solve, in sequences visited. The second gets a quarter as much, the third
/// a quarter of that, and so on.
const WORK: f64 = 8e7;

/// The most re-solves by which the work is quartered. The rest of a round is small by then.
const QUARTERINGS: u32 = 4;

/// A search ends early once the two plans are this close to an equilibrium.
const CLOSE: f64 = 0.002;

/// A new plan that is safe to play less often than this would change too little to be worth taking up.
const LEAST_SHARE: f64 = 0.1;

/// A plan leaves out probabilities below this.
const CUTOFF: f64 = 0.002;

/// How far inside each hand's limit the search aims, so that its own error has room.
const MARGIN: f64 = 0.008;

/// The share of the tolerance that pays for hands which would not have made my bids.
const OFF_PATH_HANDS: f64 = 0.25;

/// The rest of a round.
pub(super) struct Subgame<'a> {
    pub compiled: &'a Compiled,
    pub flat: &'a FlatGame,
    pub seat: usize,
    pub last: usize,
    /// For each seat and hand, the chance that a person who had made these bids would hold it.
    pub posteriors: &'a [Vec<f64>; 2],
    /// The re-solves that came before in this round.
    pub earlier: u32,
}

/// How far from an equilibrium two plans are: what best responses to them win together, less 1.
///
/// `wins` are those of each hand in one range, against the whole of the other.
pub(super) fn gap(ranges: [&Range; 2], wins: [&[f64]; 2]) -> f64 {
    let won = |seat: usize| ranges[seat].iter().map(move |&(hand, w)| w * wins[seat][hand]);
    won(0).chain(won(1)).sum::<f64>() / (weight(ranges[0]) * weight(ranges[1])) - 1.0
}

impl Subgame<'_> {
    /// The opponent's side of the equilibrium, and my own if that is better than my plan so far.
    pub fn solve(&self, margins: &mut Margins) -> (Cursor, Option<NewPlan>) {
        let (compiled, seat) = (self.compiled, self.seat);
        let borrowed = margins.borrow();
        let reach = |(hand, _)| {
            (hand, margins.reach(hand) + OFF_PATH_HANDS * borrowed * self.posteriors[seat][hand])
        };
        let range: Vec<(usize, f64)> = compiled.deal(seat).into_iter().map(reach).collect();
        let total = weight(&range);
        let mut mine = vec![0.0; self.posteriors[seat].len()];
        range.iter().for_each(|&(hand, weight)| mine[hand] = weight / total);

        let caps = margins
            .limits()
            .map(|limit| (limit - (1.0 - OFF_PATH_HANDS) * borrowed) / total - MARGIN);
        let gadget = Gadget::new(&self.posteriors[1 - seat], caps);
        let mut search = Search::new(self.flat.subgame(seat, self.last, &mine, gadget));

        let mut work = WORK / f64::from(4_u32.pow(self.earlier.min(QUARTERINGS)));
        let mut evaluation = 8;
        loop {
            work -= search.work();
            search.advance(&Budget::unlimited()).expect("nothing stops it");
            let spent = work <= 0.0;
            if spent || search.epochs() >= evaluation {
                evaluation += evaluation / 2;
                // An evaluation takes about half as long as an epoch.
                work -= search.work() / 2.0;
                let (new_plan, theirs, gap) = self.evaluate(&search, margins, &range);
                let is_better = self.value_to_people(&new_plan.values) * margins.weight()
                    <= self.value_to_people(&margins.values) * total;
                if spent || gap <= CLOSE && (new_plan.share == 1.0 || !is_better) {
                    return (
                        theirs,
                        Some(new_plan).filter(|plan| is_better && plan.share >= LEAST_SHARE),
                    );
                }
            }
        }
    }

    /// What a typical person's range wins at best, from the value of each hand.
    fn value_to_people(&self, values: &[f64]) -> f64 {
        self.posteriors[1 - self.seat].iter().zip(values).map(|(weight, won)| weight * won).sum()
    }

    fn evaluate(
        &self,
        search: &Search,
        margins: &Margins,
        range: &Range,
    ) -> (NewPlan, Cursor, f64) {
        let Search { flat, seats: [mine, theirs] } = search;
        let cursor = |side: &SeatSearch, seat: usize, range: Vec<(usize, f64)>| {
            Cursor::new(Arc::new(side.plan(flat, CUTOFF)), seat, range)
                .starting_at(self.seat, self.last)
        };
        let (new_plan, (wins, theirs)) = rayon::join(
            || margins.weigh(self.compiled, cursor(mine, self.seat, range.to_vec())),
            || {
                let entries = theirs.tree.root.entries.iter();
                let range = entries.map(|entry| (entry.hand.into(), entry.average.into()));
                let theirs = cursor(theirs, 1 - self.seat, range.collect());
                (theirs.counterfactual_values(self.compiled), theirs)
            },
        );
        let gap = gap([range, &theirs.range], [&wins, &new_plan.values]);
        (new_plan, theirs, gap)
    }
}
