//! What the first seat opens.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use crate::rules::{Bid, Game, Hand, Round};
use crate::strategy::{Analysis, Strategy};

/// One opening bid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Opening {
    /// The bid.
    pub bid: Bid,
    /// How often it is made.
    pub share: f64,
    /// What it then wins against the second seat's strategy, with best play after it.
    pub win: f64,
}

/// The openings of the hands whose best face counts the same.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OpeningRow {
    /// What the best face counts, with wilds and bonuses.
    pub held: usize,
    /// The share of the deals that give such a hand.
    pub dealt: f64,
    /// What they win.
    pub win: f64,
    /// What they open, the commonest first.
    pub habits: Vec<OpeningHabit>,
}

/// An opening, told by how it relates to the hand.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OpeningHabit {
    /// The bid's count.
    pub count: usize,
    /// Its face.
    pub face: OpeningFace,
    /// How often the row's hands open so.
    pub share: f64,
}

/// Which of my faces an opening is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OpeningFace {
    /// One that counts most.
    Best,
    /// Another.
    Other,
    /// The wild face itself, or any face in 斋: a bid that wilds do not help.
    Bare,
}

/// The openings beside the critical bid of [`crate::Card`], over the hands that have one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CriticalOpening {
    /// How often the opening is lower than the critical bid.
    pub below: f64,
    /// How often it is that bid.
    pub at: f64,
    /// How often it is higher.
    pub above: f64,
    /// What an opener who always makes the critical bid wins against the second seat's strategy,
    /// with best play after it. A hand that has none opens as the strategy does.
    pub win: f64,
}

/// One hand making one opening.
struct Case<'a> {
    hand: &'a Hand,
    bid: Bid,
    /// The chance of the hand and the bid together.
    chance: f64,
    win: f64,
}

/// Every hand with every legal opening.
pub(super) struct Openings<'a> {
    game: &'a Game,
    cases: Vec<Case<'a>>,
}

impl<'a> Openings<'a> {
    pub fn new(strategy: &'a Strategy) -> Self {
        let opening = strategy.analyse(&Round::default()).expect("no bid is illegal yet");
        let Analysis { actions, probabilities, values, .. } = opening;
        let values = values.expect("every hand of the second seat meets the opening");
        let mut cases = Vec::new();
        for (index, dealt) in strategy.compiled().deal(0) {
            let hand = &strategy.compiled().seats[0].hands[index];
            for ((action, share), &win) in
                actions.iter().zip(&probabilities[index]).zip(&values[index])
            {
                cases.extend(action.bid().map(|bid| Case {
                    hand,
                    bid,
                    chance: dealt * share,
                    win,
                }));
            }
        }
        Self { game: strategy.game(), cases }
    }

    /// The openings of the `chosen` hands.
    pub fn of(&self, chosen: impl Fn(&Hand) -> bool) -> Vec<Opening> {
        let cases = self.made().filter(|case| chosen(case.hand));
        let mut openings: Vec<Opening> = (summarise(cases, |case| case.bid).into_iter())
            .map(|(bid, share, win)| Opening { bid, share, win })
            .collect();
        openings.sort_by(|a, b| b.share.total_cmp(&a.share));
        openings
    }

    pub fn rows(&self) -> Vec<OpeningRow> {
        let row = |(held, dealt, win)| {
            let cases = self.made().filter(|case| self.best(case.hand) == held);
            let told = summarise(cases, |case| (case.bid.count(), self.face(case, held)));
            let mut habits: Vec<OpeningHabit> = (told.into_iter())
                .map(|((count, face), share, _)| OpeningHabit { count, face, share })
                .collect();
            habits.sort_by(|a, b| b.share.total_cmp(&a.share));
            OpeningRow { held, dealt, win, habits }
        };
        summarise(self.made(), |case| self.best(case.hand)).into_iter().map(row).collect()
    }

    /// Compares the openings with each hand's critical bid in `bids`.
    pub fn critical(&self, bids: &HashMap<&Hand, Bid>) -> CriticalOpening {
        let mut sums = CriticalOpening::default();
        for cases in self.cases.chunk_by(|a, b| a.hand == b.hand) {
            let critical = bids.get(cases[0].hand).copied();
            let critical = cases.iter().find(|case| Some(case.bid) == critical);
            for case in cases {
                sums.win += case.chance * critical.unwrap_or(case).win;
                match critical.map(|c| self.game.height(case.bid).cmp(&self.game.height(c.bid))) {
                    Some(Ordering::Less) => sums.below += case.chance,
                    Some(Ordering::Equal) => sums.at += case.chance,
                    Some(Ordering::Greater) => sums.above += case.chance,
                    None => {}
                }
            }
        }
        let total = (sums.below + sums.at + sums.above).max(f64::MIN_POSITIVE);
        let [below, at, above] = [sums.below, sums.at, sums.above].map(|sum| sum / total);
        CriticalOpening { below, at, above, win: sums.win }
    }

    fn made(&self) -> impl Iterator<Item = &Case<'a>> {
        self.cases.iter().filter(|case| case.chance > 0.0)
    }

    /// What `hand` counts towards an opening, unless it is one that the wilds do not help.
    fn held(&self, hand: &Hand, bid: Bid) -> Option<usize> {
        let tally = self.game.tally(self.game.step(None, bid));
        (tally.wild == self.game.wild_face()).then(|| self.game.matches(tally, hand))
    }

    fn best(&self, hand: &Hand) -> usize {
        self.game.kinds().filter_map(|kind| self.held(hand, kind)).max().unwrap_or(0)
    }

    fn face(&self, case: &Case, best: usize) -> OpeningFace {
        match self.held(case.hand, case.bid) {
            Some(held) if held == best => OpeningFace::Best,
            Some(_) => OpeningFace::Other,
            None => OpeningFace::Bare,
        }
    }
}

/// Groups cases by `key`, and gives each group's share of them all and its mean win probability.
fn summarise<'c, 'a: 'c, K: Ord>(
    cases: impl Iterator<Item = &'c Case<'a>>,
    key: impl Fn(&Case) -> K,
) -> Vec<(K, f64, f64)> {
    let mut groups: BTreeMap<K, (f64, f64)> = BTreeMap::new();
    for case in cases {
        let (chance, won) = groups.entry(key(case)).or_default();
        *chance += case.chance;
        *won += case.chance * case.win;
    }
    let total: f64 = groups.values().map(|(chance, _)| chance).sum();
    groups.into_iter().map(|(key, (chance, won))| (key, chance / total, won / chance)).collect()
}
