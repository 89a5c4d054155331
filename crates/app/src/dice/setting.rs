//! The table, the hand and the strategy that a request is about.

use std::path::PathBuf;
use std::sync::{Arc, Once};

use base::Progress;
use dice::equilibrium::Strategy;
use dice::rules::Explanation;
use dice::{Game, Hand, Rules, parse_cups, store};
use serde::Serialize;

use super::Bounds;
use crate::{App, Error, Notice, Request, Result, defaults};

const UNCACHED: &str = "the strategy could not be cached, so it will be solved again next time; set \
                        BLUFF_CACHE to a folder that you can write to";

/// A game, and changes to it. Without one, it is the strategy's, or else the usual table.
#[derive(Clone, Default)]
pub struct Table {
    pub game: Option<Game>,
    /// Each seat's, or one number for all.
    pub dice: Option<String>,
    pub players: Option<usize>,
    pub sides: Option<usize>,
    /// A preset's name, or a file's.
    pub rules: Option<String>,
    pub palifico: bool,
}

impl From<Option<Game>> for Table {
    fn from(game: Option<Game>) -> Self {
        Self { game, ..Self::default() }
    }
}

impl Table {
    pub(super) fn game(&self, stored: Option<&Game>, app: &App) -> Result<Game> {
        let usual = Game::new(Rules::default(), &[defaults::DICE; 2], defaults::SIDES)?;
        let start = self.game.as_ref().or(stored).unwrap_or(&usual);
        let mut rules = match &self.rules {
            Some(name) => store::load_rules(&*app.host.storage, name)?,
            None => start.rules().clone(),
        };
        rules.palifico |= self.palifico;
        let cups = match (&self.dice, self.players) {
            (Some(dice), players) => parse_cups(dice, players)?,
            (None, Some(players)) if players != start.players() => {
                parse_cups(&start.cups()[0].to_string(), Some(players))?
            }
            (None, _) => start.cups().to_vec(),
        };
        Ok(Game::new(rules, &cups, self.sides.unwrap_or(start.sides()))?)
    }

    /// The game, and the strategy if there is one. The two must agree.
    pub(super) fn open(
        &self,
        stored: Option<Stored>,
        app: &App,
    ) -> Result<(Game, Option<Arc<Strategy>>)> {
        let strategy = stored.map(|stored| stored.open(app)).transpose()?;
        let game = self.game(strategy.as_deref().map(Strategy::game), app)?;
        if let Some(strategy) = &strategy {
            strategy.check_game(&game)?;
            app.ask(Bounds(strategy))?;
        }
        Ok((game, strategy))
    }
}

/// An answer, with the table and the seat that it is for. As JSON it is the answer alone.
#[derive(Serialize)]
#[serde(transparent)]
pub struct AtTable<T> {
    #[serde(skip)]
    pub game: Game,
    #[serde(skip)]
    pub seat: usize,
    pub answer: T,
}

/// The rules in words. Whether bidding can loop depends on the table, so they are checked at one.
pub struct Explain(pub Table);

impl Request for Explain {
    type Answer = Explanation;

    fn answer(self, app: &App) -> Result<Explanation> {
        Ok(self.0.game(None, app)?.rules().explain())
    }
}

/// My dice: their faces, or how many show each face.
#[derive(Default)]
pub struct Mine {
    pub hand: Option<String>,
    pub counts: Option<String>,
}

impl Mine {
    pub(super) fn hand(&self, game: &Game, seat: usize) -> Result<Option<Hand>> {
        match (&self.hand, &self.counts) {
            (None, None) => Ok(None),
            (Some(faces), None) => Ok(Some(game.parse_hand(seat, faces)?)),
            (None, Some(counts)) => Ok(Some(game.parse_counts(seat, counts)?)),
            _ => Err(Error::bad_input("give your dice as hand or as counts, not both")),
        }
    }
}

/// A solved strategy.
#[derive(Clone)]
pub enum Stored {
    File(PathBuf),
    Loaded(Arc<Strategy>),
}

impl Stored {
    pub(super) fn open(self, app: &App) -> Result<Arc<Strategy>> {
        match self {
            Self::File(path) => Ok(store::load_strategy(&*app.host.storage, &path)?.into()),
            Self::Loaded(strategy) => Ok(strategy),
        }
    }
}

/// What the equilibrium plays when it is given no strategy: solved once, and then cached.
pub(super) fn quick(game: &Game, app: &App) -> Result<Arc<Strategy>> {
    // A solve checks its input before it reports, so nothing is announced that is then refused.
    let begun = Once::new();
    let monitor = |progress: Progress| {
        begun.call_once(|| (app.listener)(Notice::Solving(game)));
        app.monitor.proceed(progress)
    };
    let solved = |strategy: &Strategy, file| match file {
        Some(file) => (app.listener)(Notice::Cached(strategy.certificate().exploitability, file)),
        None => app.warn(UNCACHED.into()),
    };
    Ok(store::quick(&*app.host.storage, game, app.host.memory.available(), &monitor, solved)?
        .into())
}
