//! A named seat in the arena.

use std::sync::{Arc, Mutex, PoisonError};

use base::words::{joined, shown};
use strum::VariantArray;

use super::person::Person;
use crate::advice::{AdviceOptions, Card, CardPolicy, Model};
use crate::error::{Error, PlayError, Result};
use crate::opponents::{Habits, Profiles};
use crate::policy::{self, Policy};
use crate::rules::Game;
use crate::strategy::Strategy;

/// It keeps its policy for so many tables, which is all those of two players with eight dice each.
const KEPT_TABLES: usize = 64;

/// A name, and a [`Policy`] for each table that play comes to. Its clones share those policies.
#[derive(Clone)]
pub struct Player {
    name: String,
    pub(super) source: Source,
    made: Arc<Mutex<Vec<Made>>>,
}

/// Where a player's policies come from.
#[derive(Clone)]
pub(super) enum Source {
    Advised(AdviceOptions),
    Stored(Vec<Strategy>),
    Function(Arc<PolicyFor>),
    WithMemory(Arc<Start>),
}

type PolicyFor = dyn Fn(&Game) -> Result<Arc<dyn Policy>> + Send + Sync;

type Start = dyn Fn() -> Result<Arc<dyn Policy>> + Send + Sync;

type Made = (Purpose, Arc<dyn Policy>);

/// What a policy was made for.
#[derive(PartialEq)]
enum Purpose {
    /// A table, and the order in which the rivals play there.
    Table(Game, Vec<usize>),
    /// One place in the list of players, at every table.
    Place(usize),
}

impl Game {
    /// A player by name: a model (`bayes`), a model that is told whom it faces (`threshold:irrational`,
    /// `bayes:Ann`), a simulated person (`bluffer`), or an imitation of someone in `profiles`.
    ///
    /// `equilibrium` is [`Error::NoStrategy`]. Give its strategy to [`Player::advised`] instead, and give
    /// cards to [`Player::of_cards`].
    pub fn player(&self, name: &str, profiles: &Profiles) -> Result<Player> {
        let name = name.trim();
        let Some(model) = Model::of_player(name) else {
            let known =
                [joined(Model::VARIANTS, ", "), joined(Habits::STYLES.map(|style| style.0), ", ")]
                    .join(", ");
            let habits = profiles
                .habits(name)
                .ok_or(PlayError::UnknownPlayer { name: shown(name), known })?;
            return Ok(Player::simulated(name, habits));
        };
        let opponents = profiles.opponents(name.split_once(':').map_or("", |(_, who)| who))?;
        let options = AdviceOptions::default().model(model).opponents(opponents);
        self.adviser(&options)?;
        Ok(Player::advised(name, options))
    }

    /// A player who follows a policy of your own, at this table alone.
    pub fn policy_player(&self, name: &str, policy: impl Policy + 'static) -> Player {
        let (own, label, policy): (_, _, Arc<dyn Policy>) =
            (self.clone(), shown(name), Arc::new(policy));
        Player::new(name, move |game| match *game == own {
            true => Ok(Arc::clone(&policy)),
            false => Err(Error::from(PlayError::OtherTable { name: label.clone() }).into()),
        })
    }
}

impl Player {
    /// One who asks `policy_for` for its policy at each table, as a match needs.
    pub fn new(
        name: &str,
        policy_for: impl Fn(&Game) -> Result<Arc<dyn Policy>, policy::Error> + Send + Sync + 'static,
    ) -> Self {
        Self::of(name, Source::Function(Arc::new(move |game| Ok(policy_for(game)?))))
    }

    /// One who remembers what it has seen. `start` is called once for each seat that it fills, and that
    /// policy then plays every round at every table. An arena plays it one round at a time, in order.
    pub fn with_memory(
        name: &str,
        start: impl Fn() -> Result<Arc<dyn Policy>, policy::Error> + Send + Sync + 'static,
    ) -> Self {
        Self::of(name, Source::WithMemory(Arc::new(move || Ok(start()?))))
    }

    /// One who plays whichever of these cards is for its seat.
    pub fn of_cards(name: &str, cards: Vec<Card>) -> Self {
        Self::new(name, move |game| Ok(Arc::new(CardPolicy::new(game, &cards)?)))
    }

    /// One who always draws from the mix that is advised.
    pub fn advised(name: &str, options: AdviceOptions) -> Self {
        Self::of(name, Source::Advised(options))
    }

    /// A person with these habits.
    pub fn simulated(name: &str, habits: Habits) -> Self {
        Self::new(name, move |game| Ok(Arc::new(Person::new(game, habits)?)))
    }

    /// One who plays whichever of these strategies is for the table, and never re-solves.
    pub fn stored(name: &str, strategies: Vec<Strategy>) -> Self {
        Self::of(name, Source::Stored(strategies))
    }

    fn of(name: &str, source: Source) -> Self {
        Self { name: name.to_owned(), source, made: Arc::default() }
    }

    /// What to call it in results.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it was made by [`Player::with_memory`].
    pub fn has_memory(&self) -> bool {
        matches!(self.source, Source::WithMemory(_))
    }

    /// Its policy at a table.
    pub fn policy(&self, game: &Game) -> Result<Arc<dyn Policy>> {
        self.policy_facing(game, 0, std::iter::empty())
    }

    /// The same, for its `place` in the list of players, where the `rivals` play after it in this order.
    /// Each is an index into the opponents that a model has been told of.
    pub(super) fn policy_facing(
        &self,
        game: &Game,
        place: usize,
        rivals: impl Iterator<Item = usize>,
    ) -> Result<Arc<dyn Policy>> {
        let order_matters =
            matches!(&self.source, Source::Advised(options) if options.opponents.len() > 1);
        let rivals: Vec<usize> = if order_matters { rivals.collect() } else { Vec::new() };
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        let is_wanted = |(purpose, _): &&Made| match purpose {
            Purpose::Table(table, order) => table == game && *order == rivals,
            Purpose::Place(own) => *own == place,
        };
        if let Some((_, policy)) = made.iter().find(is_wanted) {
            return Ok(Arc::clone(policy));
        }
        let policy: Arc<dyn Policy> = match &self.source {
            Source::Advised(options) => {
                let seated: Option<Vec<Habits>> =
                    rivals.iter().map(|&rival| options.opponents.get(rival).copied()).collect();
                let opponents = seated
                    .filter(|_| !rivals.is_empty())
                    .unwrap_or_else(|| options.opponents.clone());
                Arc::new(game.adviser(&options.clone().opponents(opponents))?)
            }
            Source::Stored(strategies) => Arc::new(strategy_for(strategies, game)?.clone()),
            Source::Function(policy_for) => policy_for(game)?,
            Source::WithMemory(start) => start()?,
        };
        if self.has_memory() {
            made.push((Purpose::Place(place), Arc::clone(&policy)));
        } else if made.len() < KEPT_TABLES {
            made.push((Purpose::Table(game.clone(), rivals), Arc::clone(&policy)));
        }
        Ok(policy)
    }
}

/// The one of these strategies that is for `game`.
pub(super) fn strategy_for<'a>(strategies: &'a [Strategy], game: &Game) -> Result<&'a Strategy> {
    let found = strategies.iter().find(|strategy| strategy.game().cups() == game.cups());
    let found = found.or(strategies.last()).ok_or(Error::NoStrategy)?;
    found.game().check_serves("the strategy", game).map(|()| found)
}
