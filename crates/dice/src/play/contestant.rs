//! Whoever takes a seat.

use std::sync::Arc;

use base::words::shown;

use super::Error;
use crate::advice::{AdviceOptions, Adviser, Model, Moment};
use crate::equilibrium::{AsStored, Strategy};
use crate::odds::Unseen;
use crate::opponents::{Habits, Imitation, Profiles};
use crate::policy::{self, Policy};
use crate::rules::{Action, Game};

/// A policy with a name, for one game.
#[derive(Clone)]
pub struct Contestant {
    /// For results alone. It says nothing of who this is.
    pub(crate) name: String,
    pub(crate) game: Game,
    pub(super) policy: Arc<dyn Policy>,
    /// The advice that it follows, if it is a model.
    pub(super) advice: Option<AdviceOptions>,
    /// The strategy that it plays as stored, if it does.
    pub(super) stored: Option<Arc<Strategy>>,
    /// The habits that it imitates, if it does.
    pub(super) habits: Option<Habits>,
    /// What decides its calls, at a table that has them. Without one it opens the cups when it is doubled, and waits for its turn.
    caller: Option<Arc<Adviser>>,
}

/// The names that need no profiles: the models, then the simulated people.
pub(crate) fn player_names() -> Vec<&'static str> {
    let models = Model::ALL.iter().map(|model| model.name());
    models.chain(Habits::STYLES.map(|(name, _)| name)).collect()
}

/// Whether a model has been told the habits of each rival, so that their order of play matters to it.
pub(super) fn tells_rivals_apart(advice: Option<&AdviceOptions>) -> bool {
    advice.is_some_and(|advice| advice.opponents.len() > 1)
}

impl Contestant {
    pub(crate) fn new(game: &Game, name: &str, policy: Arc<dyn Policy>) -> Self {
        Self {
            name: name.to_owned(),
            game: game.clone(),
            policy,
            advice: None,
            stored: None,
            habits: None,
            caller: None,
        }
    }

    pub(crate) fn advised(game: &Game, name: &str, advice: AdviceOptions) -> Result<Self, Error> {
        let adviser = Arc::new(Adviser::new(game, &advice)?);
        Ok(Self {
            advice: Some(advice),
            caller: game.has_calls().then(|| Arc::clone(&adviser)),
            ..Self::new(game, name, adviser)
        })
    }

    pub(crate) fn stored(name: &str, strategy: Arc<Strategy>) -> Self {
        let player = Self::new(strategy.game(), name, Arc::new(AsStored(Arc::clone(&strategy))));
        Self { stored: Some(strategy), ..player }
    }

    pub(crate) fn simulated(game: &Game, name: &str, habits: Habits) -> Self {
        let by_odds = AdviceOptions { model: Model::Odds, ..AdviceOptions::default() };
        let caller =
            game.has_calls().then(|| Adviser::new(game, &by_odds).ok().map(Arc::new)).flatten();
        Self {
            habits: Some(habits),
            caller,
            ..Self::new(game, name, Arc::new(Imitation(habits, Unseen::new(game))))
        }
    }

    /// `MODEL`, `MODEL:OPPONENTS`, or a person.
    pub(crate) fn named(game: &Game, name: &str, profiles: &Profiles) -> Result<Self, Error> {
        let name = name.trim();
        let Some(model) = Model::of_player(name) else {
            let habits =
                profiles.habits(name).ok_or_else(|| Error::UnknownPlayer { name: shown(name) })?;
            return Ok(Self::simulated(game, name, habits));
        };
        let opponents = profiles.habits_of(name.split_once(':').map_or("", |(_, who)| who))?;
        Self::advised(game, name, AdviceOptions { model, opponents, ..AdviceOptions::default() })
    }

    /// The same model at another table, where its `rivals` play after it in this order. Any other
    /// player stays as it is.
    pub(super) fn facing(
        &self,
        game: &Game,
        rivals: impl Iterator<Item = usize>,
    ) -> Result<Self, Error> {
        let Some(mut advice) = self.advice.clone() else { return Ok(self.clone()) };
        if tells_rivals_apart(Some(&advice)) {
            advice.opponents = rivals.map(|rival| advice.opponents[rival]).collect();
        }
        Self::advised(game, &self.name, advice)
    }

    /// Its action. A policy is never asked about a turn that its own game cannot have.
    pub(crate) fn action(&self, at: Moment, draw: f64) -> Result<Action, Error> {
        let Moment { round, seat, hand, .. } = at;
        self.game.check_view(round, seat, hand)?;
        let advice = self.caller.as_ref().map(|caller| caller.advice(at)).transpose()?;
        let is_to_bid = self.game.is_to_bid(round, seat);
        Ok(match advice {
            Some(advice) if self.advice.is_some() => {
                policy::draw(advice.mix(), draw).unwrap_or(advice.action)
            }
            // A person bids by habit, and calls by the odds.
            Some(advice) if !is_to_bid || matches!(advice.action, Action::Calza | Action::Pi) => {
                advice.action
            }
            _ if is_to_bid => self.policy.act(round, hand, draw)?,
            _ if round.stake() > 1 => Action::Open,
            _ => Action::Wait,
        })
    }
}
