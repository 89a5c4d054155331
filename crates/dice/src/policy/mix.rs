//! The trait that every player implements, and the mixes that it gives.

use base::Budget;
use base::words::{joined, printable};

use crate::rules::{Action, Game, Hand, Round, Showdown};

/// How far a mix may sum from 1. Single precision, over hundreds of bids, needs this much.
const SLACK: f64 = 1e-3;

/// Actions, each with its probability. One that is never taken may be left out.
pub type Mix = Vec<(Action, f64)>;

/// Why a policy has no answer. Any error converts to it with `?`.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// An information set: all that one seat knows when it may speak, in its turn or out of it.
#[derive(Clone, Copy, Debug)]
pub struct InfoSet<'a> {
    /// The table.
    pub game: &'a Game,
    /// The bids so far.
    pub round: &'a Round,
    /// The seat, from 0.
    pub seat: usize,
    /// Its hand.
    pub hand: &'a Hand,
    /// The dice that it began the match with, up to which calza wins them back.
    pub full_cup: usize,
}

/// A way of playing one particular game, from any seat. Only [`Policy::mix`] must be written.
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
    /// What the seat whose turn it is does after `round`, when it holds `hand`.
    fn mix(&self, round: &Round, hand: &Hand) -> Result<Mix, Error>;

    /// The mix of each of `hands`, unless the budget stops the work. Override it where the hands can
    /// share their work.
    fn mixes(&self, round: &Round, hands: &[Hand], budget: &Budget) -> Result<Vec<Mix>, Error> {
        each_hand(hands, budget, |hand| self.mix(round, hand))
    }

    /// What it says when the referee asks it, which may be out of turn or after a doubling.
    ///
    /// `draw` is uniform in [0, 1), and is all the chance that a policy may use, so that a seed fixes
    /// every game. By default it draws from its mix in its turn, opens the cups when it is doubled, and
    /// otherwise waits. Override it to make calls.
    fn act(&self, at: InfoSet, draw: f64, budget: &Budget) -> Result<Action, Error> {
        match at.game.is_to_bid(at.round, at.seat) {
            true => draw_bid(self, at, draw, budget),
            false if at.round.stake() > 1 => Ok(Action::Open),
            false => Ok(Action::Wait),
        }
    }

    /// Hears who has each seat of a round that is dealt to it. A player keeps their number from round to round.
    fn meet(&self, _players: &[usize]) {}

    /// Hears how a round that it played has ended. A policy that learns from this must be seated by
    /// [`Player::with_memory`](crate::Player::with_memory).
    fn observe(&self, _at: InfoSet, _showdown: &Showdown) -> Result<(), Error> {
        Ok(())
    }
}

impl InfoSet<'_> {
    /// Every action that the seat may take: the bids from the lowest, and then the others.
    pub fn actions(&self) -> Vec<Action> {
        self.game.actions(self.round, self.seat)
    }
}

/// Draws from the mix of a policy whose turn it is.
pub(crate) fn draw_bid(
    policy: &(impl Policy + ?Sized),
    at: InfoSet,
    uniform: f64,
    budget: &Budget,
) -> Result<Action, Error> {
    let mix =
        policy.mixes(at.round, std::slice::from_ref(at.hand), budget)?.pop().unwrap_or_default();
    check_mix(&mix, at.round, at.hand)?;
    Ok(draw(mix, uniform).expect("it sums to 1"))
}

/// [`Policy::mix`], for a policy that does its work in [`Policy::mixes`].
pub(crate) fn only_mix(policy: &impl Policy, round: &Round, hand: &Hand) -> Result<Mix, Error> {
    Ok(policy.mixes(round, std::slice::from_ref(hand), &Budget::unlimited())?.remove(0))
}

/// Works out each hand's mix in turn, unless the budget stops the work.
pub(crate) fn each_hand(
    hands: &[Hand],
    budget: &Budget,
    mix: impl Fn(&Hand) -> Result<Mix, Error>,
) -> Result<Vec<Mix>, Error> {
    hands.iter().map(|hand| budget.check().map_err(Error::from).and_then(|()| mix(hand))).collect()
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

/// Refuses a mix whose probabilities make no sense, and otherwise gives their sum.
pub(crate) fn check_mix(mix: &Mix, round: &Round, hand: &Hand) -> Result<f64, Error> {
    let total: f64 = mix.iter().map(|part| part.1).sum();
    if mix.iter().all(|part| part.1 >= 0.0) && (total - 1.0).abs() <= SLACK {
        return Ok(total);
    }
    let parts = printable(
        &joined(mix.iter().map(|(action, share)| format!("{action} {share}")), ", "),
        120,
    );
    let fix = "give probabilities that are not negative, and sum to 1";
    Err(format!("{} its mix for {hand} is [{parts}]; {fix}", round.when()).into())
}
