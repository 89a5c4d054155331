//! Estimates a player's habits from their rounds.
//!
//! The habits are mapped to four unbounded numbers, with a wide normal prior about the typical
//! player. Newton's method finds the posterior's mode, and its curvature there gives the
//! uncertainty (Laplace's approximation). A cup that was not seen is summed over.

use std::array;

use base::{Budget, Progress, Stop};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::behaviour::Clue;
use super::{Cup, Habits, Turn};
use crate::input::Record;
use crate::odds::{Unseen, Z_95};

/// Only a player's latest rounds count, this many of them: habits drift, and memory is finite.
const MAX_ROUNDS: usize = 2000;
/// The most hands to sum an unseen cup over: all those of six ordinary dice.
const MAX_HANDS: usize = 462;
/// The prior's standard deviation, in log odds.
const PRIOR_SPREAD: f64 = 1.5;
/// The step of the finite differences.
const STEP: f64 = 1e-3;
/// Newton's method stops once no parameter moves by more than this.
const SETTLED: f64 = 1e-4;
const MAX_ITERATIONS: usize = 60;

/// ln(honest/casual), ln(bluff/casual), and the log odds of risk and of jumping.
type Point = [f64; 4];
type Matrix = [Point; 4];

/// One habit of one player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The most probable value.
    pub estimate: f64,
    /// The low end of its 95% credible interval.
    pub lower: f64,
    /// The high end.
    pub upper: f64,
}

/// What is known of one player. The manual says what each habit means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Profile {
    /// Their name, as a log first spelt it.
    pub name: String,
    /// The rounds that the estimates rest on.
    pub rounds: usize,
    /// Those in which their cup was seen.
    pub cups_seen: usize,
    /// How often they bid their best face.
    pub honesty: Estimate,
    /// How often they bid a face that they lack.
    pub bluff: Estimate,
    /// Their risk appetite.
    pub risk: Estimate,
    /// How often they jump.
    pub jump: Estimate,
}

/// One player's turns in one round, for each hand that they may have held.
struct Evidence {
    prior: Vec<f64>,
    /// By turn, then by hand.
    clues: Vec<Vec<Clue>>,
}

impl Profile {
    /// The most probable habits.
    pub fn habits(&self) -> Habits {
        let [honesty, bluff, risk, jump] =
            [self.honesty, self.bluff, self.risk, self.jump].map(|habit| habit.estimate);
        Habits::new(honesty, bluff, risk, jump).unwrap_or_default()
    }

    pub(crate) fn fit<'a>(
        name: &str,
        records: impl DoubleEndedIterator<Item = &'a Record>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let played = records.rev().filter_map(|record| Some((record, record.seat_of(name)?)));
        let played: Vec<(&Record, usize)> = played.take(MAX_ROUNDS).collect();
        // Rounds in a row at one table share its odds.
        let sittings = played.chunk_by(|a, b| a.0.game == b.0.game).flat_map(|rounds| {
            let unseen = Unseen::new(&rounds[0].0.game);
            let evidence =
                rounds.par_iter().map(|&(record, seat)| Evidence::of(record, seat, &unseen));
            evidence.collect::<Vec<_>>()
        });
        let evidence: Vec<Evidence> = sittings.collect();
        let (mode, factor) = maximise(&|point| log_posterior(point, &evidence), budget)?;
        let [honesty, bluff, risk, jump] = array::from_fn(|habit| {
            // The delta method, in log odds so that the interval stays within 0 and 1.
            let at = |point: Point| logit(values(point)[habit]);
            let slope = gradient(&at, mode);
            let variance: f64 = slope.iter().zip(solve(&factor, slope)).map(|(a, b)| a * b).sum();
            let [lower, estimate, upper] =
                [-Z_95, 0.0, Z_95].map(|z| logistic(at(mode) + z * variance.sqrt()));
            Estimate { estimate, lower, upper }
        });
        let cups_seen = played.iter().filter(|&&(r, seat)| r.hands[seat].is_some()).count();
        let (name, rounds) = (name.to_owned(), played.len());
        Ok(Self { name, rounds, cups_seen, honesty, bluff, risk, jump })
    }
}

impl Evidence {
    fn of(record: &Record, seat: usize, unseen: &Unseen) -> Self {
        let game = &record.game;
        let cup = match &record.hands[seat] {
            Some(hand) => Cup::known(game, std::slice::from_ref(hand)),
            None => Cup::every(game, game.cups()[seat], MAX_HANDS),
        };
        let turns = record.turns().filter(|&(_, actor, _)| actor == seat);
        let clues = turns.map(|(place, _, action)| {
            Turn::new(unseen, seat, record.round.state_after(place)).clues(&cup, action)
        });
        Self { clues: clues.collect(), prior: cup.prior }
    }

    /// ln Σ P(hand) Π P(action | hand), rescaled at each turn so that no long round underflows.
    fn log_likelihood(&self, habits: &Habits) -> f64 {
        let mut weights = self.prior.clone();
        let turn = |clues: &Vec<Clue>| {
            weights.iter_mut().zip(clues).for_each(|(weight, clue)| *weight *= clue.chance(habits));
            let total: f64 = weights.iter().sum();
            weights.iter_mut().for_each(|weight| *weight /= total);
            total.ln()
        };
        self.clues.iter().map(turn).sum()
    }
}

fn logit(p: f64) -> f64 {
    (p / (1.0 - p)).ln()
}

fn logistic(x: f64) -> f64 {
    1.0 / (1.0 + (-x).exp())
}

/// Honesty, bluff rate, risk and jump rate.
fn values(point: Point) -> [f64; 4] {
    let (honest, bluff) = (point[0].exp(), point[1].exp());
    let total = 1.0 + honest + bluff;
    [honest / total, bluff / total, logistic(point[2]), logistic(point[3])]
}

fn typical() -> Point {
    let [honest, bluff, casual] = Habits::TYPICAL.moods();
    let Habits { risk, jump, .. } = Habits::TYPICAL;
    [(honest / casual).ln(), (bluff / casual).ln(), logit(risk), logit(jump)]
}

fn log_posterior(point: Point, evidence: &[Evidence]) -> f64 {
    let [honesty, bluff, risk, jump] = values(point);
    let habits = Habits { honesty, bluff, risk, jump };
    // Gathered first and summed in order, so that the threads do not change the rounding.
    let terms: Vec<f64> =
        evidence.par_iter().with_min_len(32).map(|round| round.log_likelihood(&habits)).collect();
    let distance: f64 = point.iter().zip(typical()).map(|(x, mean)| (x - mean).powi(2)).sum();
    terms.iter().sum::<f64>() - distance / (2.0 * PRIOR_SPREAD * PRIOR_SPREAD)
}

/// The mode of `f`, and the Cholesky factor of its negated Hessian there.
fn maximise(f: &dyn Fn(Point) -> f64, budget: &Budget) -> Result<(Point, Matrix), Stop> {
    let mut point = typical();
    for iteration in 0..MAX_ITERATIONS {
        budget.report(Progress::new("learning", 1.0 - 0.7_f64.powi(iteration as i32)))?;
        let newton = solve(&curvature(f, point), gradient(f, point));
        let longest = newton.iter().fold(0.0_f64, |longest, x| longest.max(x.abs()));
        // No step is longer than 1, and one that goes downhill is halved.
        let lengths = std::iter::successors(Some(1.0 / longest.max(1.0)), |t| Some(t / 2.0));
        let steps = lengths.take_while(|length| length * longest > SETTLED);
        let height = f(point);
        let moved = |length: f64| array::from_fn(|i| point[i] + length * newton[i]);
        match steps.map(moved).find(|&next| f(next) > height) {
            Some(next) => point = next,
            None => break,
        }
    }
    Ok((point, curvature(f, point)))
}

fn nudged(mut point: Point, axis: usize, by: f64) -> Point {
    point[axis] += by;
    point
}

fn gradient(f: &dyn Fn(Point) -> f64, point: Point) -> Point {
    array::from_fn(|i| (f(nudged(point, i, STEP)) - f(nudged(point, i, -STEP))) / (2.0 * STEP))
}

/// The Cholesky factor of −f″. Where f is not concave, a pivot falls back on the prior's.
fn curvature(f: &dyn Fn(Point) -> f64, point: Point) -> Matrix {
    let centre = f(point);
    let along: Point = array::from_fn(|i| f(nudged(point, i, STEP)));
    let mut factor = [[0.0; 4]; 4];
    for i in 0..4 {
        for j in 0..=i {
            let both = f(nudged(nudged(point, i, STEP), j, STEP));
            let entry = (along[i] + along[j] - both - centre) / (STEP * STEP);
            let rest = entry - (0..j).map(|k| factor[i][k] * factor[j][k]).sum::<f64>();
            factor[i][j] = if i == j {
                rest.abs().sqrt().max(1.0 / PRIOR_SPREAD)
            } else {
                rest / factor[j][j]
            };
        }
    }
    factor
}

/// Solves L Lᵀ x = b.
fn solve(factor: &Matrix, mut x: Point) -> Point {
    for i in 0..4 {
        x[i] = (x[i] - (0..i).map(|k| factor[i][k] * x[k]).sum::<f64>()) / factor[i][i];
    }
    for i in (0..4).rev() {
        x[i] = (x[i] - (i + 1..4).map(|k| factor[k][i] * x[k]).sum::<f64>()) / factor[i][i];
    }
    x
}
