//! From a tree to a solution: search, polish, and have the verifier prove the bounds.

mod best;
mod cfr;
mod exact;
mod finish;
mod layout;
mod polish;
mod search;

use base::{Monitor, Silent, Stop};

use crate::form::Form;
use crate::fraction::nearest;
use crate::spread::Spread;
use crate::{Bounds, Error, Method, Options, Solution, Status, Tree, report, verify};
use best::Best;

/// The search never aims below this gap, in the form's payoffs.
const LEAST_GOAL: f64 = 1e-11;

impl Tree {
    /// Finds an equilibrium, with bounds that are apart by at most [`Options::USUAL_TARGET`] of the payoffs' spread.
    pub fn solve(&self) -> Result<Solution, Error> {
        self.solve_with(&Options::default(), &Silent)
    }

    /// The same with options, and with a monitor that hears of the progress. If the time runs out or the monitor
    /// cancels, the solution has the best strategies so far, and true bounds.
    pub fn solve_with(&self, options: &Options, monitor: &dyn Monitor) -> Result<Solution, Error> {
        let budget = options.budget(monitor)?;
        let spread = Spread::of(self);
        let form = Form::<f64>::new(self, &spread);
        let clipped = spread.has_outliers.then(|| Form::clipped(self, &spread));
        let target = options.target.unwrap_or(Options::USUAL_TARGET * spread.distance);
        // A margin is left for the verifier's rounding.
        let goal =
            if options.exact { 0.0 } else { 0.99 * target / form.scale }.clamp(LEAST_GOAL, 1.0);
        let mut best = Best::new(&form);
        let mut stop = search::search(&mut best, clipped.as_ref(), goal, &budget).err();

        let mut exact = None;
        let mut proved = None;
        if !options.exact {
            polish::polish(&mut best, true);
            proved = Some(verify::bounds(self, &best.profile));
        }
        // Fractions also serve where floating point cannot prove a target that small.
        if stop.is_none() && proved.is_none_or(|bounds| bounds.upper - bounds.lower > target) {
            match exact::solve(self, &spread, &best, &budget) {
                Ok(found) => exact = Some(found),
                Err(cause) => stop = Some(cause),
            }
        }
        let (bounds, method) = match &exact {
            Some((value, profile)) => {
                best.profile = exact::rounded(profile);
                (Bounds::around(value), Method::Exact)
            }
            None => (
                proved.unwrap_or_else(|| verify::bounds(self, &best.profile)),
                if best.methods.contains(&Method::Lp) { Method::Lp } else { Method::Cfr },
            ),
        };
        let (payoff, strategies) =
            report::decisions(self, &best.profile, exact.as_ref().map(|(_, profile)| profile));
        Ok(Solution {
            value: exact
                .as_ref()
                .map_or(payoff.clamp(bounds.lower, bounds.upper), |(value, _)| nearest(value)),
            lower: bounds.lower,
            upper: bounds.upper,
            exact: exact.map(|(value, _)| value.to_string()),
            status: match stop {
                None => Status::Solved,
                Some(Stop::Cancelled) => Status::Cancelled,
                Some(Stop::Time | Stop::Memory { .. }) => Status::TimeLimit,
            },
            method,
            seconds: budget.elapsed(),
            nodes: self.nodes(),
            players: self.players.clone(),
            strategies,
        })
    }
}
