//! Linear programs on the sequences that CFR plays, which grow until they hold an equilibrium.

use base::{Budget, Stop};
use rayon::prelude::*;

use super::best::{Best, ROUNDING};
use crate::Method;
use crate::form::{Form, largest};
use crate::lp::{Allowance, Basis, Restricted};
use crate::tree::Profile;

/// A program is begun only if its allowance is at least this many times the square of its rows.
const WORK_PER_SQUARE: u64 = 4;

/// A sequence counts as played if it has at least this weight.
const PLAYED: f64 = 1e-4;

/// The sequences that the first programs allow.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    All,
    Played,
}

/// How the programs ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    /// Either the goal is met, or the programs have stopped growing and floating point can do no better.
    Done,
    TooMuchWork,
    /// Rounding kept the simplex method from an optimum.
    Defeated,
}

/// One player's series of programs.
struct Series {
    player: usize,
    allowed: Vec<bool>,
    /// The last program's optimal basis, from which the next starts.
    basis: Option<Basis>,
    allowance: Allowance,
    is_growing: bool,
}

/// Solves each player's program. While their `work` lasts, a best response to its dual solution adds actions,
/// and it is solved again. With a `goal`, this ends as soon as the gap is that small.
pub(super) fn finish(
    best: &mut Best,
    start: Start,
    goal: Option<f64>,
    work: u64,
    budget: &Budget,
) -> Result<Outcome, Stop> {
    let least = if start == Start::All { 0.0 } else { PLAYED };
    let mut both = [0, 1].map(|player| Series {
        player,
        allowed: played(best.form, player, &best.profile[player], least),
        basis: None,
        allowance: Allowance(work),
        is_growing: true,
    });
    // The dual solution of a program with all the sequences is the opponent's optimum, so one may be enough.
    let at_once = if start == Start::All { 1 } else { 2 };
    loop {
        let due = Vec::from_iter(both.iter_mut().filter(|series| series.is_growing).take(at_once));
        if due.is_empty() {
            return Ok(Outcome::Done);
        }
        let steps: Result<Vec<_>, Stop> = due
            .into_par_iter()
            .map(|series| Ok((series.player, series.step(best, budget)?)))
            .collect();
        let mut failure = None;
        for (player, step) in steps? {
            match step {
                Ok((mut profile, losses)) => {
                    let (opponent, mut take) =
                        (1 - player, |side: usize| std::mem::take(&mut profile[side]));
                    best.offer(player, take(player), losses[player], Method::Lp);
                    if losses[opponent] < best.losses[opponent] - ROUNDING {
                        best.offer(opponent, take(opponent), losses[opponent], Method::Lp);
                    }
                }
                Err(outcome) => failure = Some(outcome),
            }
        }
        if goal.is_some_and(|goal| best.gap() <= goal) {
            return Ok(Outcome::Done);
        } else if let Some(outcome) = failure {
            return Ok(outcome);
        }
    }
}

/// A program's primal and dual strategies, and the most that each can lose.
type Optimum = (Profile<f64>, [f64; 2]);

impl Series {
    /// Solves the next program, and allows what its dual solution calls for.
    fn step(&mut self, best: &Best, budget: &Budget) -> Result<Result<Optimum, Outcome>, Stop> {
        let (form, player) = (best.form, self.player);
        let mut profile = best.profile.clone();
        let mut lp =
            Restricted::new(form, player, &self.allowed, self.basis.as_ref(), &profile, budget)?;
        let needed =
            if self.basis.is_some() { 0 } else { WORK_PER_SQUARE * (lp.rows() as u64).pow(2) };
        if !self.allowance.spend(form.size()) || self.allowance.0 < needed {
            return Ok(Err(Outcome::TooMuchWork));
        }
        if !lp.solve(&mut profile, &mut self.allowance, budget)? {
            return Ok(Err(if self.allowance.0 == 0 {
                Outcome::TooMuchWork
            } else {
                Outcome::Defeated
            }));
        }
        self.basis = Some(lp.basis());
        let responses = [0, 1].map(|side| form.response(side, &profile[side]));
        let losses = [responses[0][0], responses[1][0]];
        self.is_growing =
            losses[0] + losses[1] > ROUNDING && self.grow(form, &responses[1 - player]);
        Ok(Ok((profile, losses)))
    }

    /// At each set that the allowed actions reach, also allows the best one by these counterfactual values.
    /// Says whether any was new.
    fn grow(&mut self, form: &Form<f64>, values: &[f64]) -> bool {
        let (allowed, mut is_played, mut has_grown) =
            (&mut self.allowed, vec![false; values.len()], false);
        is_played[0] = true;
        for set in &form.sides[self.player].sets {
            if is_played[set.parent as usize] {
                let top = set.first as usize + largest(&values[set.sequences()]);
                let is_as_good = |&sequence: &usize| {
                    allowed[sequence] && values[sequence] >= values[top] - ROUNDING / 100.0
                };
                let chosen = set.sequences().find(is_as_good).unwrap_or(top);
                has_grown |= !allowed[chosen];
                allowed[chosen] = true;
                set.sequences().for_each(|sequence| is_played[sequence] = allowed[sequence]);
            }
        }
        has_grown
    }
}

/// The sequences that have at least this weight in a strategy's plan, and the likeliest action at each set.
pub(super) fn played(form: &Form<f64>, player: usize, strategy: &[f64], least: f64) -> Vec<bool> {
    let mut played =
        Vec::from_iter(form.sides[player].plan(strategy).iter().map(|&weight| weight >= least));
    for set in &form.sides[player].sets {
        played[set.first as usize + largest(&strategy[set.sequences()])] = true;
    }
    played
}
