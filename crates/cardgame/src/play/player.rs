//! Named players.

use std::fmt;
use std::sync::Arc;

use base::Monitor;

use super::adaptive::Adaptive;
use super::policies::Brain;
use super::{Builtin, Chance, Error, Move, Policy, Strategy, View};
use crate::Deck;

struct Follower(Arc<dyn Policy>);

impl Strategy for Follower {
    fn choose(&mut self, view: &View, chance: &mut Chance) -> Move {
        view.follow(&*self.0, chance)
    }
}

#[derive(Clone)]
pub(super) enum Kind {
    Policy(Arc<dyn Policy>),
    Adaptive(Adaptive),
    Other(Arc<dyn Fn() -> Box<dyn Strategy> + Send + Sync>),
}

/// A strategy with a name, ready to be compared or simulated.
#[derive(Clone)]
pub struct Player {
    name: String,
    pub(super) kind: Kind,
    /// The largest deck that its tables cover.
    made_for: Option<Deck>,
}

impl Player {
    /// A player whose figures are simulated. Each series of games starts from a clone.
    pub fn new(name: impl Into<String>, strategy: impl Strategy + Clone + Sync + 'static) -> Self {
        Self::from_fn(name, move || Box::new(strategy.clone()))
    }

    pub(super) fn from_fn(
        name: impl Into<String>,
        start: impl Fn() -> Box<dyn Strategy> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), kind: Kind::Other(Arc::new(start)), made_for: None }
    }

    /// A player whose figures are exact.
    pub fn from_policy(name: impl Into<String>, policy: impl Policy + 'static) -> Self {
        Self { name: name.into(), kind: Kind::Policy(Arc::new(policy)), made_for: None }
    }

    /// A built-in player, for either seat of `deck` or of one with smaller hands.
    pub fn builtin(strategy: Builtin, deck: Deck, monitor: &dyn Monitor) -> Result<Self, Error> {
        let kind = match Brain::new(strategy, deck, monitor)? {
            Brain::Fixed(policy) => Kind::Policy(policy),
            Brain::Adaptive(adaptive) => Kind::Adaptive(adaptive),
        };
        Ok(Self { name: strategy.to_string(), kind, made_for: Some(deck) })
    }

    pub(super) fn made_for(self, deck: Deck) -> Self {
        Self { made_for: Some(deck), ..self }
    }

    /// The name that results show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The strategy, before it has learnt anything.
    pub fn start(&self) -> Box<dyn Strategy> {
        match &self.kind {
            Kind::Policy(policy) => Box::new(Follower(policy.clone())),
            Kind::Adaptive(adaptive) => Box::new(adaptive.clone()),
            Kind::Other(start) => start(),
        }
    }

    /// Its policy, if it plays every game alike.
    pub(super) fn policy(&self) -> Option<&dyn Policy> {
        match &self.kind {
            Kind::Policy(policy) => Some(&**policy),
            _ => None,
        }
    }

    pub(super) fn check(&self, deck: Deck) -> Result<(), Error> {
        let hands = |deck: Deck| (deck.n().min(deck.m()), deck.n().max(deck.m()));
        let covers = |own: Deck| {
            let (own_hands, hands) = (hands(own), hands(deck));
            own.hidden() == deck.hidden() && own_hands.0 >= hands.0 && own_hands.1 >= hands.1
        };
        if self.made_for.is_none_or(covers) {
            Ok(())
        } else {
            Err(Error::OtherDeck(self.name.clone()))
        }
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Player").field("name", &self.name).finish_non_exhaustive()
    }
}
