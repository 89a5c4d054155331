//! Ways of playing. Every player, built in or not, is a [`Policy`].

pub(crate) mod duel;
mod grade;
pub(crate) mod inquiry;
mod leaks;
pub(crate) mod meeting;
pub(crate) mod response;
mod thresholds;

pub use grade::{Grade, GradeOptions};
pub use leaks::Leak;
pub use thresholds::ThresholdPolicy;
pub(crate) use thresholds::Thresholds;

use base::words::{joined, printable};
use base::{Budget, Stop};

use crate::rules::{Action, Hand, Round};

/// How far a mix may sum from 1. Single precision, over hundreds of bids, needs this much.
const SLACK: f64 = 1e-3;

/// Actions, each with its probability. One that is never taken may be left out.
pub type Mix = Vec<(Action, f64)>;

/// Why a policy has no answer. Any error converts to it with `?`.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// A way of playing one particular game, from any seat: a history in, each hand's mix out.
///
/// ```
/// use dice::policy::{Error, Mix, Policy};
/// use dice::{Action, Bid, Hand, Round};
///
/// /// Opens on its highest die, and believes nobody.
/// struct Sceptic;
///
/// impl Policy for Sceptic {
///     fn mix(&self, round: &Round, hand: &Hand) -> Result<Mix, Error> {
///         let opening = Bid::new(1, hand.dice()[hand.dice().len() - 1].into());
///         Ok(vec![(round.last().map_or(Action::Bid(opening), |_| Action::Challenge), 1.0)])
///     }
/// }
/// ```
pub trait Policy: Send + Sync {
    /// What the seat to act does after `round`, when it holds `hand`.
    fn mix(&self, round: &Round, hand: &Hand) -> Result<Mix, Error>;

    /// The mix of each of `hands`, unless the budget stops the work. Override it where the hands can
    /// share their work.
    fn mixes(&self, round: &Round, hands: &[Hand], budget: &Budget) -> Result<Vec<Mix>, Error> {
        each_hand(hands, budget, |hand| self.mix(round, hand))
    }

    /// One action of the mix. `draw` is uniform in [0, 1), and is all the chance that a policy may
    /// use, so that a seed fixes every game.
    fn act(&self, round: &Round, hand: &Hand, draw: f64) -> Result<Action, Error> {
        let mix = self.mix(round, hand)?;
        total(&mix, round, hand)?;
        Ok(self::draw(mix, draw).expect("it sums to 1"))
    }
}

/// Works out each hand's mix in turn, unless the budget stops the work.
pub(crate) fn each_hand(
    hands: &[Hand],
    budget: &Budget,
    mix: impl Fn(&Hand) -> Result<Mix, Error>,
) -> Result<Vec<Mix>, Error> {
    hands.iter().map(|hand| budget.check().map_err(Error::from).and_then(|()| mix(hand))).collect()
}

/// The result of some work, or `None` if a limit on its time or its memory has cut it short.
pub(crate) fn within_limits<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(error) if error.downcast_ref().is_some_and(|&stop: &Stop| stop != Stop::Cancelled) => {
            Ok(None)
        }
        result => result.map(Some),
    }
}

/// The action on which a uniform number falls, if the mix has any.
pub(crate) fn draw(mut mix: Mix, mut uniform: f64) -> Option<Action> {
    mix.retain(|part| part.1 > 0.0);
    let drawn = mix.iter().find(|(_, share)| {
        uniform -= share;
        uniform < 0.0
    });
    Some(drawn.or(mix.last())?.0)
}

/// What a mix sums to, if its probabilities make sense.
pub(crate) fn total(mix: &Mix, round: &Round, hand: &Hand) -> Result<f64, Error> {
    let total: f64 = mix.iter().map(|part| part.1).sum();
    if mix.iter().all(|part| part.1 >= 0.0) && (total - 1.0).abs() <= SLACK {
        return Ok(total);
    }
    let parts = joined(mix.iter().map(|(action, share)| format!("{action} {share}")), ", ");
    let (parts, fix) =
        (printable(&parts, 120), "give probabilities that are not negative, and sum to 1");
    Err(format!("{} its mix for {hand} is [{parts}]; {fix}", moment(round)).into())
}

/// A history, as a message names it.
pub(crate) fn moment(round: &Round) -> String {
    round.last().map_or("at the opening".into(), |_| format!("after `{round}`"))
}
