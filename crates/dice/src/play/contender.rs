//! Whoever plays a match, in which the table changes from round to round.

use std::sync::{Arc, Mutex, PoisonError};

use super::contestant::tells_rivals_apart;
use super::{Contestant, Error};
use crate::advice::AdviceOptions;
use crate::policy;
use crate::rules::Game;

/// It keeps its player for so many tables, which is all those of two players with eight dice each.
const KEPT_TABLES: usize = 64;

/// Makes the player for a table. One who tells its rivals apart is given their order of play.
type Maker = dyn Fn(&Game, &[usize]) -> Result<Contestant, Error> + Send + Sync;

/// That order, and the player that was made.
type Seated = (Vec<usize>, Arc<Contestant>);

/// A player for every table of a match.
#[derive(Clone)]
pub struct Contender {
    pub(super) name: String,
    /// The advice that it follows, if it is a model.
    pub(super) advice: Option<AdviceOptions>,
    make: Arc<Maker>,
    kept: Arc<Mutex<Vec<Seated>>>,
}

impl Contender {
    fn with(name: &str, make: Arc<Maker>) -> Self {
        Self { name: name.to_owned(), advice: None, make, kept: Arc::default() }
    }

    pub(crate) fn making(
        name: &str,
        make: impl Fn(&Game) -> Result<Contestant, policy::Error> + Send + Sync + 'static,
    ) -> Self {
        Self::with(name, Arc::new(move |game, _| Ok(make(game)?)))
    }

    /// A model or a person, taken to every table. Any other player has only its own.
    pub(crate) fn like(player: Contestant) -> Self {
        let (name, advice) = (player.name.clone(), player.advice.clone());
        let make = move |game: &Game, rivals: &[usize]| match player.habits {
            _ if *game == player.game && rivals.is_empty() => Ok(player.clone()),
            Some(habits) => Ok(Contestant::simulated(game, &player.name, habits)),
            None => player.facing(game, rivals.iter().copied()),
        };
        Self { advice, ..Self::with(&name, Arc::new(make)) }
    }

    /// What to call it in results.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn at(
        &self,
        game: &Game,
        rivals: impl Iterator<Item = usize>,
    ) -> Result<Arc<Contestant>, Error> {
        let rivals: Vec<usize> =
            rivals.filter(|_| tells_rivals_apart(self.advice.as_ref())).collect();
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, player)) =
            kept.iter().find(|(others, player)| player.game == *game && *others == rivals)
        {
            return Ok(Arc::clone(player));
        }
        let player = Arc::new((self.make)(game, &rivals)?);
        if kept.len() < KEPT_TABLES {
            kept.push((rivals, Arc::clone(&player)));
        }
        Ok(player)
    }
}
