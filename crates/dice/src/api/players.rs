//! Players, and a person's game against one.

use std::sync::Arc;

use crate::advice::{FULL_CUP, Moment};
use crate::play::{Contender, Contestant};
use crate::policy::{self, Mix, Policy};
use crate::{Action, AdviceOptions, Error, Game, Habits, Hand, Review, Round, Session, View};
use crate::{Advice, Adviser, Profiles, input};

/// How many evenly spaced draws estimate the mix of a player that only acts.
const DRAWS: u16 = 1024;

/// Whoever can take a seat at one particular [`Game`].
///
/// For a player of your own, write a [`Policy`] and pass it to [`Game::policy_player`].
pub trait Player: Send + Sync {
    /// What to call it in results.
    fn name(&self) -> &str;

    /// Its action when it is its turn in `round` and it holds `hand`.
    ///
    /// `draw` is uniform in [0, 1), and is all the chance that a player may use, so that a seed
    /// fixes every game.
    fn act(&self, round: &Round, hand: &Hand, draw: f64) -> Result<Action, Error>;

    /// Who it is, if this crate made it.
    #[doc(hidden)]
    fn as_contestant(&self) -> Option<&Contestant> {
        None
    }
}

impl Player for Contestant {
    fn name(&self) -> &str {
        &self.name
    }

    fn act(&self, round: &Round, hand: &Hand, draw: f64) -> Result<Action, Error> {
        Ok(self.action(
            Moment { round, seat: self.game.turn(round), hand, full_cup: FULL_CUP },
            draw,
        )?)
    }

    fn as_contestant(&self) -> Option<&Contestant> {
        Some(self)
    }
}

/// A player from outside this crate, as a policy.
struct Foreign(Arc<dyn Player>);

impl Policy for Foreign {
    fn mix(&self, round: &Round, hand: &Hand) -> Result<Mix, policy::Error> {
        let share = 1.0 / f64::from(DRAWS);
        let part = |step| Ok((self.act(round, hand, (f64::from(step) + 0.5) * share)?, share));
        (0..DRAWS).map(part).collect()
    }

    fn act(&self, round: &Round, hand: &Hand, draw: f64) -> Result<Action, policy::Error> {
        Ok(self.0.act(round, hand, draw)?)
    }
}

pub(super) fn seated(game: &Game, player: &Arc<dyn Player>) -> Contestant {
    let foreign = || Contestant::new(game, player.name(), Arc::new(Foreign(Arc::clone(player))));
    player.as_contestant().cloned().unwrap_or_else(foreign)
}

impl Contender {
    /// A model or a person, by any name that [`Game::player`] takes. `game` is the match's first round.
    /// The equilibrium needs a strategy for each table, which [`Contender::new`] can give it.
    pub fn named(game: &Game, name: &str, profiles: &Profiles) -> Result<Self, Error> {
        Ok(Self::like(Contestant::named(game, name, profiles)?))
    }

    /// One who asks `make` for its player at each table that the match comes to.
    pub fn new(
        name: &str,
        make: impl Fn(&Game) -> Result<Arc<dyn Player>, policy::Error> + Send + Sync + 'static,
    ) -> Self {
        Self::making(name, move |game| Ok(seated(game, &make(game)?)))
    }
}

impl Habits {
    /// Habits with these rates. `honesty` and `bluff` sum to at most 1; the remaining bids take
    /// no notice of the cup.
    pub fn new(honesty: f64, bluff: f64, risk: f64, jump: f64) -> Result<Self, Error> {
        Ok(Self::checked(honesty, bluff, risk, jump)?)
    }
}

impl Session {
    /// Deals the first round. `opponent` must have been made for `game`.
    pub fn new(game: Game, opponent: Arc<dyn Player>, seed: u64) -> Self {
        Self::start(&game, seated(&game, &opponent), seed)
    }

    /// Deals the first round of a match, which is `game`.
    pub fn new_match(game: &Game, opponent: Contender, seed: u64) -> Result<Self, Error> {
        Ok(Self::start_match(game, opponent, seed)?)
    }

    #[doc(hidden)]
    pub fn open_in_seat(&mut self, seat: usize) -> Result<(), Error> {
        Ok(self.reseat(seat)?)
    }

    /// Makes the person's move, as they typed it.
    pub fn say(&mut self, text: &str) -> Result<&View, Error> {
        if self.view().showdown.is_some() {
            return Err(Error::ShowdownOver);
        }
        let View { bids, seat, .. } = self.view();
        self.act(input::understand(self.game(), bids, *seat, input::parse_one(text)?)?)
    }

    /// Makes the person's move, and then the model's. An error changes nothing.
    pub fn act(&mut self, action: Action) -> Result<&View, Error> {
        Ok(self.take_turn(action)?)
    }

    /// Deals the next round, once this one has ended.
    pub fn next_round(&mut self) -> Result<&View, Error> {
        Ok(self.deal()?)
    }

    /// What `adviser`, which must be for this round's table, would have the person do now.
    pub fn hint(&self, adviser: &Adviser) -> Result<Advice, Error> {
        Ok(adviser.advice(self.moment())?)
    }

    /// Judges the round that has just ended: by the equilibrium if that is the model of `options`,
    /// and otherwise by `bayes`, since the other models have no win probabilities.
    pub fn review(&self, options: &AdviceOptions) -> Result<Review, Error> {
        Ok(Review::of(self, options)?)
    }
}
