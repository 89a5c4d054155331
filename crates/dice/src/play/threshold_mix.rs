//! The equilibrium of the matrix game in which each side picks a threshold policy.

use base::Monitor;
use serde::Serialize;

use super::Rate;
use super::rounds::{checked_rounds, each_round};
use crate::error::Result;
use crate::odds::Unseen;
use crate::policy::thresholds::{ThresholdPolicy, Thresholds};
use crate::policy::{Policy, draw};
use crate::rules::{Action, Game, Random, Referee};

/// Each deal keeps a bit for every pair of policies.
const MAX_DEALS: u64 = 200_000;
/// A weight below this is the solver's rounding.
const NO_WEIGHT: f64 = 1e-9;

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

/// Some of the policies, a bit for each: there are fewer than 64.
type Set = u64;

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

impl Game {
    /// Plays the threshold policies against each other on so many deals, and solves the matrix of their results.
    pub fn threshold_mix(
        &self,
        seat: usize,
        rounds: u64,
        seed: u64,
        monitor: &dyn Monitor,
    ) -> Result<ThresholdMix> {
        self.cup(seat)?;
        checked_rounds(rounds, Some(MAX_DEALS))?;
        let (policies, unseen) = (ThresholdPolicy::grid(), Unseen::new(self));
        let players: Vec<_> = policies.iter().map(|&policy| Thresholds(policy, &unseen)).collect();
        let play =
            |sides, number| survivals(self, seat, &players, sides, Random::new(seed, number));

        let all = (1 << policies.len()) - 1;
        let deals = each_round(0..rounds, "playing policies", monitor, &|number, _| {
            play([all; 2], number)
        })?;
        let cell = |row: usize, column: usize| {
            deals.iter().map(|deal| deal[row] >> column & 1).sum::<u64>() as f64 / rounds as f64
        };
        let row = |row| (0..policies.len()).map(|column| cell(row, column)).collect();
        let matrix: Vec<Vec<f64>> = (0..policies.len()).map(row).collect();
        let zerosum::Solution { value, row, column, .. } =
            zerosum::Game::from_rows(&matrix)?.solve()?;

        let used = |weights: &[f64]| {
            members(all).filter(|&k| weights[k] > NO_WEIGHT).fold(0, |set, k| set | 1 << k)
        };
        let sides = [used(&row), used(&column)];
        // My chance of not losing one deal, when both sides mix.
        let survival = |deal: &Vec<Set>| -> f64 {
            let against =
                |mine: usize| members(deal[mine] & sides[1]).map(|k| column[k]).sum::<f64>();
            members(sides[0]).map(|mine| row[mine] * against(mine)).sum()
        };
        let fresh = each_round(rounds..2 * rounds, "playing the mix", monitor, &|number, _| {
            play(sides, number)
        })?;
        let [sampled, replayed] =
            [deals, fresh].map(|deals| Rate::mean(&deals.iter().map(survival).collect::<Vec<_>>()));
        let listed = |set: Set, weights: &[f64]| {
            let weighted = |k: usize| Weighted { policy: policies[k], weight: weights[k] };
            let mut mix: Vec<Weighted> = members(set).map(weighted).collect();
            // Weights that differ only by rounding keep the order of their policies.
            mix.sort_by_key(|used| -(used.weight / NO_WEIGHT).round() as i64);
            mix
        };
        Ok(ThresholdMix {
            value,
            standard_error: sampled.standard_error,
            replayed,
            mine: listed(sides[0], &row),
            theirs: listed(sides[1], &column),
            shared: self.players() > 2,
            seat,
            rounds,
            policies,
            matrix,
        })
    }
}

/// For each of my policies in `sides`, those of the other side that it does not lose this deal to.
///
/// Every pair gets the same dice and the same draws, so that their differences are not down to luck. Pairs
/// that have acted alike so far share one referee, and part where their actions do.
fn survivals(
    game: &Game,
    me: usize,
    players: &[impl Policy],
    sides: [Set; 2],
    mut random: Random,
) -> Result<Vec<Set>> {
    let mut lines = vec![(Referee::roll(game, &mut random), random, sides)];
    let mut survived = vec![0; players.len()];
    let mut choices: Vec<(Action, Set)> = Vec::new();
    while let Some((referee, mut random, mut sides)) = lines.pop() {
        let Some(seat) = referee.turn() else {
            if referee.showdown().is_some_and(|showdown| showdown.payoff(me) >= 0) {
                members(sides[0]).for_each(|mine| survived[mine] |= sides[1]);
            }
            continue;
        };
        let (side, uniform) = (usize::from(seat != me), random.draw());
        for player in members(sides[side]) {
            let action =
                draw(players[player].mix(referee.round(), &referee.hands()[seat])?, uniform)
                    .expect("a mix has an action");
            match choices.iter_mut().find(|choice| choice.0 == action) {
                Some((_, set)) => *set |= 1 << player,
                None => choices.push((action, 1 << player)),
            }
        }
        for (action, set) in choices.drain(..) {
            let mut next = referee.clone();
            next.act(action)?;
            sides[side] = set;
            lines.push((next, random.clone(), sides));
        }
    }
    Ok(survived)
}
