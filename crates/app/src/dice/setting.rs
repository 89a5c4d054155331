//! The table and the hand that a request is about.

use std::path::Path;

use dice::equilibrium::Resolver;
use dice::{Game, Hand, Rules};
use serde::Serialize;

use super::Stored;
use super::stored::Opened;
use crate::{App, Error, Request, Result, Source, defaults};

/// A rules file is two dozen lines, so anything larger is some other file.
const MAX_RULES_BYTES: u64 = 1 << 20;

/// The preset of that name, or else the rules in the file at that path.
pub fn read_rules(name: &str, app: &App) -> Result<Rules> {
    // A bare word that names no file was meant for a preset.
    let is_file = name.contains(['.', '/', '\\']) || Path::new(name).exists();
    match Rules::preset(name) {
        Err(_) if is_file => {
            Source::File(name.into()).parse(MAX_RULES_BYTES, app, Rules::from_toml)
        }
        preset => Ok(preset?),
    }
}

/// A game, and changes to it. Without one, it is the strategy's, or else the usual table.
#[derive(Clone, Default)]
pub struct TableSpec {
    pub game: Option<Game>,
    /// Each seat's, or one number for all.
    pub dice: Option<String>,
    pub players: Option<usize>,
    pub sides: Option<usize>,
    /// A preset's name, or a file's.
    pub rules: Option<String>,
    pub palifico: bool,
}

impl From<Option<Game>> for TableSpec {
    fn from(game: Option<Game>) -> Self {
        Self { game, ..Self::default() }
    }
}

impl TableSpec {
    pub(crate) fn game(&self, stored: Option<&Game>, app: &App) -> Result<Game> {
        let usual = Game::new(Rules::default(), &[defaults::DICE; 2], defaults::SIDES)?;
        let start = self.game.as_ref().or(stored).unwrap_or(&usual);
        let mut rules = match &self.rules {
            Some(name) => read_rules(name, app)?,
            None => start.rules().clone(),
        };
        rules.palifico |= self.palifico;
        let cups = match (&self.dice, self.players) {
            (Some(dice), players) => Game::parse_cups(dice, players)?,
            (None, Some(players)) if players != start.players() => {
                Game::parse_cups(&start.cups()[0].to_string(), Some(players))?
            }
            (None, _) => start.cups().to_vec(),
        };
        Ok(Game::new(rules, &cups, self.sides.unwrap_or(start.sides()))?)
    }

    /// The same table with so many `players`, unless it says how many it has.
    pub(super) fn with_default_players(self, players: usize) -> Self {
        let fits =
            self.dice.as_deref().is_none_or(|dice| Game::parse_cups(dice, Some(players)).is_ok());
        let is_open = self.game.is_none() && self.players.is_none() && fits;
        if is_open { Self { players: Some(players), ..self } } else { self }
    }

    /// The game, and the strategy if there is one. The two must agree.
    pub(super) fn open(
        &self,
        stored: Option<Stored>,
        app: &App,
    ) -> Result<(Game, Option<Resolver>)> {
        let stored = stored.map(|stored| stored.open(app)).transpose()?;
        let game = self.game(stored.as_ref().map(Opened::game), app)?;
        let strategy = stored.map(|stored| stored.round(&game, app)).transpose()?;
        Ok((game, strategy))
    }

    /// The seat that has this place, from 0, in the list of dice. That list may have players who are out.
    pub(super) fn seat(&self, place: usize) -> Result<usize> {
        let cups = self
            .dice
            .as_deref()
            .map_or(Ok(Vec::new()), |dice| Game::parse_cups(dice, self.players))?;
        if cups.get(place) == Some(&0) {
            return Err(Error::bad_input(format!(
                "seat {} has no dice; name a player who is still in",
                place + 1
            )));
        }
        Ok(place - cups.iter().take(place).filter(|&&dice| dice == 0).count())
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
pub struct Explain(pub TableSpec);

/// A rule set, for people and for a file.
#[derive(Serialize)]
pub struct Explanation {
    /// The preset with these switches, if there is one.
    pub name: Option<&'static str>,
    pub rules: Rules,
    pub words: Vec<&'static str>,
    pub toml: String,
}

impl From<&Rules> for Explanation {
    fn from(rules: &Rules) -> Self {
        Self {
            name: rules.name(),
            rules: rules.clone(),
            words: rules.explain(),
            toml: rules.to_toml(),
        }
    }
}

impl Request for Explain {
    type Answer = Explanation;

    fn answer(self, app: &App) -> Result<Explanation> {
        Ok(self.0.game(None, app)?.rules().into())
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
