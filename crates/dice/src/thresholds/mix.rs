//! The equilibrium of the matrix game in which each side picks a threshold policy.

use std::collections::BTreeMap;

use serde::Serialize;
use zerosum::Monitor;

use super::ThresholdPolicy;
use super::policy::Outlook;
use crate::play::{Luck, checked_rounds, each_round};
use crate::round::Standing;
use crate::{Error, Game, Hand, Rate};

/// Each deal keeps a bit for every pair of policies.
const MAX_DEALS: u64 = 200_000;
/// A weight below this is the solver's rounding.
const NO_WEIGHT: f64 = 1e-9;

/// How to sample the matrix.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MixOptions {
    /// My seat, from 0.
    pub seat: usize,
    /// The deals that every pair of policies plays.
    pub rounds: u64,
    /// Fixes the dice and the bluffs.
    pub seed: u64,
}

impl Default for MixOptions {
    fn default() -> Self {
        Self { seat: 0, rounds: 4000, seed: 0 }
    }
}

/// A policy, and how often to pick it at the start of a round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Weighted {
    /// The policy.
    #[serde(flatten)]
    pub policy: ThresholdPolicy,
    /// Its share of the rounds.
    pub weight: f64,
}

/// The best mix of threshold policies against the same kind of play. It is no equilibrium of the
/// whole game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ThresholdMix {
    /// My chance of not losing the round, in the sampled matrix. With two players it is my
    /// chance of winning.
    pub value: f64,
    /// The sampling error of that value.
    pub standard_error: f64,
    /// The two mixes played again on fresh deals, which they were not fitted to.
    pub replayed: Rate,
    /// My mix, the commonest policy first.
    pub mine: Vec<Weighted>,
    /// The other side's.
    pub theirs: Vec<Weighted>,
    /// Whether the other side is several players, who all share one policy in a round.
    pub shared: bool,
    /// My seat, from 0.
    pub seat: usize,
    /// The deals that each pair of policies played.
    pub rounds: u64,
    /// Every policy that was tried.
    pub policies: Vec<ThresholdPolicy>,
    /// My chance of not losing, as `[my policy][theirs]`.
    pub matrix: Vec<Vec<f64>>,
}

/// One deal, which every pair of policies plays, so that their differences are not the dice's.
struct Deal<'a> {
    game: &'a Game,
    seat: usize,
    hands: Vec<Hand>,
    luck: Luck,
    outlooks: BTreeMap<(usize, Option<Standing>), Outlook<'a>>,
}

impl Game {
    /// Plays the threshold policies against each other, and solves the matrix of their results.
    pub fn threshold_mix(
        &self,
        options: &MixOptions,
        monitor: &dyn Monitor,
    ) -> Result<ThresholdMix, Error> {
        self.cup(options.seat)?;
        let rounds = checked_rounds(options.rounds, Some(MAX_DEALS))?;
        let policies = ThresholdPolicy::grid();
        let survivals = each_round(0..rounds, "playing policies", monitor, |number| {
            let mut deal = Deal::new(self, options, number);
            // A row of results as the bits of one word: there are fewer than 64 policies.
            let row = |mine| {
                policies
                    .iter()
                    .rfold(0, |bits, theirs| bits << 1 | u64::from(deal.survive(mine, theirs)))
            };
            Ok(policies.iter().map(row).collect::<Vec<u64>>())
        })?;
        let cell = |row: usize, column: usize| {
            survivals.iter().map(|deal| deal[row] >> column & 1).sum::<u64>() as f64 / rounds as f64
        };
        let row = |row| (0..policies.len()).map(|column| cell(row, column)).collect();
        let matrix: Vec<Vec<f64>> = (0..policies.len()).map(row).collect();
        let solution = zerosum::Game::from_rows(&matrix)?.solve()?;

        let (mine, theirs) = (mix(&policies, &solution.row), mix(&policies, &solution.column));
        let mixed = |first: u64| {
            let samples = each_round(first..first + rounds, "playing the mix", monitor, |number| {
                Ok(Deal::new(self, options, number).survival(&mine, &theirs))
            });
            samples.map(|samples| Rate::mean(&samples))
        };
        let (standard_error, replayed) = (mixed(0)?.standard_error, mixed(rounds)?);
        Ok(ThresholdMix {
            value: solution.value,
            standard_error,
            replayed,
            mine,
            theirs,
            shared: self.players() > 2,
            seat: options.seat,
            rounds,
            policies,
            matrix,
        })
    }
}

fn mix(policies: &[ThresholdPolicy], weights: &[f64]) -> Vec<Weighted> {
    let all = policies.iter().zip(weights).map(|(&policy, &weight)| Weighted { policy, weight });
    let mut used: Vec<Weighted> = all.filter(|used| used.weight > NO_WEIGHT).collect();
    used.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    used
}

impl<'a> Deal<'a> {
    fn new(game: &'a Game, options: &MixOptions, number: u64) -> Self {
        let mut luck = Luck::new(options.seed, number);
        let hands = luck.deal(game);
        Self { game, seat: options.seat, hands, luck, outlooks: BTreeMap::new() }
    }

    /// Whether I come through the round without losing it.
    fn survive(&mut self, mine: &ThresholdPolicy, theirs: &ThresholdPolicy) -> bool {
        let (game, mut luck) = (self.game, self.luck.clone());
        let (mut last, mut bidder, mut seat) = (None, 0, 0);
        loop {
            let policy = if seat == self.seat { mine } else { theirs };
            let outlook = (self.outlooks.entry((seat, last)))
                .or_insert_with(|| Outlook::new(game, seat, &self.hands[seat], last));
            match (policy.bid(outlook, &mut luck), last) {
                (Some(bid), _) => last = Some(game.step(last, bid)),
                (None, Some(last)) => {
                    let held = self.hands.iter().map(|hand| game.matches(game.tally(last), hand));
                    let is_true = held.sum::<usize>() >= last.bid.count();
                    return self.seat != if is_true { seat } else { bidder };
                }
                (None, None) => unreachable!("every game has an opening"),
            }
            (bidder, seat) = (seat, (seat + 1) % game.players());
        }
    }

    /// My chance of not losing this deal, when both sides mix.
    fn survival(mut self, mine: &[Weighted], theirs: &[Weighted]) -> f64 {
        let pairs = mine.iter().flat_map(|a| theirs.iter().map(move |b| (a, b)));
        let survived = pairs.filter(|(a, b)| self.survive(&a.policy, &b.policy));
        survived.map(|(a, b)| a.weight * b.weight).sum()
    }
}
