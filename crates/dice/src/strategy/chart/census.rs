//! Counts challenges, bluffs and the lengths of rounds over every history of a strategy against itself.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use base::{Budget, Progress, Stop};
use serde::Serialize;

use crate::odds::{TIE, Unseen};
use crate::rules::{Bid, BidState, Hand};
use crate::strategy::{Cursor, Strategy};

/// What comes up less than once in so many rounds is left out. The solver hardly trains it, so its
/// figures would be noise.
const SELDOM: f64 = 1.0 / 1000.0;

/// When to challenge, for one way of counting.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ChallengeTable {
    /// The dice in my cup.
    pub dice: usize,
    /// The face that is wild for these bids.
    pub wild: Option<usize>,
    /// A row for each holding that meets such bids.
    pub rows: Vec<ChallengeRow>,
}

/// When to challenge with one holding.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ChallengeRow {
    /// What my cup counts towards the last bid, with wilds and bonuses.
    pub held: usize,
    /// `rates[count]`: how often such a bid is challenged, unless it comes up less than once in
    /// 1,000 rounds.
    pub rates: Vec<Option<f64>>,
    /// The rule that fits best: challenge this count or more. With none, always raise.
    pub from: Option<usize>,
    /// The share of these turns on which the strategy does as that rule says.
    pub agreement: f64,
}

/// The bids at one place in a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bluffing {
    /// The share of rounds that have such a bid.
    pub rounds: f64,
    /// The share of those bids that are probably false, on the bidder's own dice.
    pub unlikely: f64,
    /// The share on a face for which the bidder's cup counts nothing.
    pub empty: f64,
}

/// How many times a round a kind of bid is faced, and raised.
#[derive(Clone, Copy, Default)]
struct Turns {
    faced: f64,
    raised: f64,
}

impl Turns {
    fn challenged(self) -> f64 {
        (self.faced - self.raised).max(0.0)
    }
}

/// My dice, and the wild face. The bids that wilds help sort first.
type Counting = (usize, Reverse<Option<usize>>);

pub(super) struct Census<'a> {
    strategy: &'a Strategy,
    unseen: &'a Unseen,
    /// As `[held][count]`.
    turns: BTreeMap<Counting, Vec<Vec<Turns>>>,
    /// For each place in the round, with every figure as a share of all rounds.
    bids: Vec<Bluffing>,
}

impl<'a> Census<'a> {
    /// Counts the rounds that open with a hand and a bid that are `chosen`.
    pub fn take(
        strategy: &'a Strategy,
        unseen: &'a Unseen,
        chosen: impl Fn(&Hand, Bid) -> bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut census = Self { strategy, unseen, turns: BTreeMap::new(), bids: Vec::new() };
        let (compiled, opener, second) =
            (strategy.compiled(), strategy.cursor(0), strategy.cursor(1));
        for position in opener.raises() {
            budget.report(Progress::new(
                "charting",
                position as f64 / compiled.positions.len() as f64,
            ))?;
            let (bid, hands) = (compiled.positions[position].bid, &compiled.seats[0].hands);
            let mut bidders = opener.after(position);
            bidders.range.retain(|&(hand, _)| chosen(&hands[hand], bid));
            census.bid(position, 0, None, &bidders, &second.after(position));
        }
        Ok(census)
    }

    /// Counts the bid at `position`, which `bidders` make on `last` against `others`, and all after it.
    fn bid(
        &mut self,
        position: usize,
        place: usize,
        last: Option<BidState>,
        bidders: &Cursor,
        others: &Cursor,
    ) {
        if bidders.range.is_empty() {
            return;
        }
        let (game, compiled) = (self.strategy.game(), self.strategy.compiled());
        let claim = &compiled.positions[position];
        let (seat, state) = (place % 2, game.step(last, claim.bid));
        let (bidding, facing) = (bidders.weight(), others.weight());

        self.bids.resize(self.bids.len().max(place + 1), Bluffing::default());
        let (sums, cup) = (&mut self.bids[place], &compiled.seats[seat]);
        sums.rounds += bidding * facing;
        for &(hand, chance) in &bidders.range {
            let unlikely = self.unseen.truth(seat, &cup.hands[hand], state) < 0.5 - TIE;
            sums.unlikely += chance * facing * f64::from(unlikely);
            sums.empty += chance * facing * f64::from(cup.matches[claim.tally][hand] == 0);
        }

        let replies: Vec<_> = others.raises().map(|reply| (reply, others.after(reply))).collect();
        let counts = game.max_count() + 1;
        let counting = (game.cups()[1 - seat], Reverse(game.tally(state).wild));
        let turns = self
            .turns
            .entry(counting)
            .or_insert_with(|| vec![vec![Turns::default(); counts]; counts]);
        let held = |hand: usize| usize::from(compiled.seats[1 - seat].matches[claim.tally][hand]);
        for &(hand, chance) in &others.range {
            turns[held(hand)][claim.count].faced += chance * bidding;
        }
        for &(hand, chance) in replies.iter().flat_map(|(_, raisers)| &raisers.range) {
            turns[held(hand)][claim.count].raised += chance * bidding;
        }
        for (reply, raisers) in replies {
            self.bid(reply, place + 1, Some(state), &raisers, &bidders.after(reply));
        }
    }

    pub fn challenges(&self) -> Vec<ChallengeTable> {
        let table = |(&(dice, Reverse(wild)), turns): (&Counting, &Vec<Vec<Turns>>)| {
            let rows = turns.iter().enumerate().filter_map(|(held, turns)| row(held, turns));
            ChallengeTable { dice, wild, rows: rows.collect() }
        };
        self.turns.iter().map(table).filter(|table| !table.rows.is_empty()).collect()
    }

    pub fn bluffs(&self) -> Vec<Bluffing> {
        let shares = |&Bluffing { rounds, unlikely, empty }: &Bluffing| Bluffing {
            rounds,
            unlikely: unlikely / rounds,
            empty: empty / rounds,
        };
        self.bids.iter().take_while(|sums| sums.rounds >= SELDOM).map(shares).collect()
    }

    /// A round ends after n bids if it has an n-th bid, and no further one.
    pub fn lengths(&self) -> Vec<f64> {
        let reached = |place: usize| self.bids.get(place).map_or(0.0, |sums| sums.rounds);
        let ended =
            (0..self.bids.len()).map(|place| (reached(place) - reached(place + 1)).max(0.0));
        std::iter::once(0.0).chain(ended.map(|rounds| rounds / reached(0))).collect()
    }
}

/// The row of one holding, from its turns by count, if it comes up at all.
fn row(held: usize, turns: &[Turns]) -> Option<ChallengeRow> {
    let rate = |turns: &Turns| (turns.faced >= SELDOM).then(|| turns.challenged() / turns.faced);
    let rates: Vec<Option<f64>> = turns.iter().map(rate).collect();
    if rates.iter().all(Option::is_none) {
        return None;
    }
    let agreed = |from: Option<usize>| {
        let (raising, challenging) = turns.split_at(from.unwrap_or(turns.len()));
        let challenged = challenging.iter().map(|turns| turns.challenged());
        raising.iter().map(|turns| turns.raised).chain(challenged).sum::<f64>()
    };
    let rules = (0..turns.len()).filter(|&count| rates[count].is_some()).map(Some);
    let from = rules.fold(None, |best, rule| if agreed(rule) > agreed(best) { rule } else { best });
    let faced: f64 = turns.iter().map(|turns| turns.faced).sum();
    Some(ChallengeRow { held, rates, from, agreement: (agreed(from) / faced).min(1.0) })
}
