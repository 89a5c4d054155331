//! Anything that can take a seat.

use std::sync::Arc;

use crate::advice::Adviser;
use crate::equilibrium::Strategy;
use crate::error::shown;
use crate::opponents::{Cup, Turn};
use crate::{Action, AdviceOptions, Error, Game, Habits, Hand, Model, Profiles, Round};

/// A way of playing one particular [`Game`], from any seat.
pub trait Player: Send + Sync {
    /// What to call it in results.
    fn name(&self) -> &str;

    /// Its action when it is its turn in `round` and it holds `hand`.
    ///
    /// `draw` is uniform in [0, 1), and is all the chance that a player may use, so that a seed
    /// fixes every game.
    fn act(&self, round: &Round, hand: &Hand, draw: f64) -> Result<Action, Error>;
}

impl Game {
    /// The names that [`Game::player`] knows without any profiles: the models, then the
    /// simulated people.
    pub fn player_names() -> Vec<&'static str> {
        let models = Model::ALL.iter().map(|model| model.name());
        models.chain(Habits::STYLES.map(|(name, _)| name)).collect()
    }

    /// A player by name: a model (`bayes`), a model that is told whom it faces
    /// (`threshold:irrational`, `bayes:Ann`), a simulated person (`bluffer`), or an imitation of
    /// someone in `profiles`. `equilibrium` plays the [quick solve](crate::equilibrium::quick).
    pub fn player(&self, name: &str, profiles: &Profiles) -> Result<Arc<dyn Player>, Error> {
        self.player_with(name, profiles, None)
    }

    /// The same, with the strategy for `equilibrium` to play.
    pub fn player_with(
        &self,
        name: &str,
        profiles: &Profiles,
        strategy: Option<Arc<Strategy>>,
    ) -> Result<Arc<dyn Player>, Error> {
        let name = name.trim();
        if let Some(model) = Model::of_player(name) {
            let opponents = profiles.opponents(name.split_once(':').map_or("", |(_, who)| who))?;
            let options = AdviceOptions { model, risk: None, opponents, strategy };
            return self.advised_player(name, &options);
        }
        let unknown = || Error::UnknownPlayer { name: shown(name) };
        Ok(self.simulated_player(name, profiles.habits(name).ok_or_else(unknown)?))
    }

    /// A player who always takes the advice. The equilibrium draws from its mix, and is never
    /// overruled, so it keeps its guarantee.
    pub fn advised_player(
        &self,
        name: &str,
        options: &AdviceOptions,
    ) -> Result<Arc<dyn Player>, Error> {
        Ok(Arc::new(Advised { name: name.to_owned(), adviser: Adviser::new(self, options)? }))
    }

    /// A person with these habits.
    pub fn simulated_player(&self, name: &str, habits: Habits) -> Arc<dyn Player> {
        Arc::new(Simulated { name: name.to_owned(), game: self.clone(), habits })
    }

    pub(crate) fn check_turn(&self, round: &Round, hand: &Hand) -> Result<(), Error> {
        self.check_round(round)?;
        self.check_hand(self.turn(round), hand)
    }
}

struct Advised {
    name: String,
    adviser: Adviser,
}

impl Player for Advised {
    fn name(&self) -> &str {
        &self.name
    }

    fn act(&self, round: &Round, hand: &Hand, draw: f64) -> Result<Action, Error> {
        self.adviser.game.check_turn(round, hand)?;
        self.adviser.act(round, hand, draw)
    }
}

struct Simulated {
    name: String,
    game: Game,
    habits: Habits,
}

impl Player for Simulated {
    fn name(&self) -> &str {
        &self.name
    }

    fn act(&self, round: &Round, hand: &Hand, mut draw: f64) -> Result<Action, Error> {
        self.game.check_turn(round, hand)?;
        let turn = Turn::new(&self.game, self.game.turn(round), round.standing());
        let bids = turn.bids(&Cup::known(&self.game, hand), &self.habits);
        let drawn = bids.iter().find(|(_, chance)| {
            draw -= f64::from(chance[0]);
            draw < 0.0
        });
        // What the bids leave is the challenge's share; at the opening it is only rounding.
        let bid = drawn.or(bids.first().filter(|_| round.last().is_none()));
        Ok(bid.map_or(Action::Challenge, |&(bid, _)| Action::Bid(bid)))
    }
}
