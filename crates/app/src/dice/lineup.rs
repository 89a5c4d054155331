//! Players, and the game that they are to play.

use std::path::Path;
use std::sync::Arc;

use dice::store::{Outsider, Respondent};
use dice::{AdviceOptions, Contender, Game, Model, Player, Profiles};

use super::cache::quick;
use super::players::{EXEC, look_up, note_inputs, start};
use super::stored::{Book, Opened};
use super::{Stored, Table, Who};
use crate::{App, Result};

/// What stands behind a player's name.
enum Kind {
    Equilibrium,
    /// A model or a person.
    Known,
    Stored(Opened),
    Program(String),
    Function(Arc<Respondent>),
}

pub(super) struct Lineup<'a> {
    pub game: Game,
    /// What `equilibrium` plays. Once the players are seated, it may be from quick solves.
    pub book: Option<Book>,
    pub is_match: bool,
    players: Vec<(String, Kind)>,
    profiles: Option<&'a Path>,
}

impl<'a> Lineup<'a> {
    /// What `table` leaves open comes from `strategy`, or else from the first player's that has one.
    /// If they may play a match, the strategy of one makes them.
    pub fn new(
        table: &Table,
        players: Vec<Who>,
        strategy: Option<Stored>,
        is_match: Option<bool>,
        profiles: Option<&'a Path>,
        app: &App,
    ) -> Result<Self> {
        let kind = |who: Who| {
            let is_equilibrium = who.is_equilibrium();
            Ok(match who.identified(profiles, app) {
                Who::Strategy(name, stored) => (name, Kind::Stored(stored.open(app)?)),
                Who::Function(name, respondent) => (name, Kind::Function(respondent.into())),
                Who::Named(name) if is_equilibrium => (name, Kind::Equilibrium),
                Who::Named(name) => {
                    let command = name.trim_start().strip_prefix(EXEC);
                    command.map_or(Ok(()), |command| note_inputs(command, app))?;
                    (
                        name.trim().to_owned(),
                        command.map_or(Kind::Known, |command| Kind::Program(command.into())),
                    )
                }
            })
        };
        let players: Vec<_> = players.into_iter().map(kind).collect::<Result<_>>()?;
        let strategy = strategy.map(|stored| stored.open(app)).transpose()?;
        let own = players.iter().filter_map(|(_, kind)| {
            if let Kind::Stored(stored) = kind { Some(stored) } else { None }
        });
        let mut stored = strategy.iter().chain(own).peekable();
        let game = table.game(stored.peek().map(|stored| stored.game()), app)?;
        let is_match = is_match.is_some_and(|is_asked| is_asked || stored.any(Opened::is_match));
        let mut lineup = Self { game, book: None, is_match, players, profiles };
        lineup.book = strategy.map(|stored| lineup.book(Some(&stored), app)).transpose()?;
        Ok(lineup)
    }

    /// The players of single rounds.
    pub fn seat(&mut self, app: &App) -> Result<Vec<Arc<dyn Player>>> {
        let game = self.game.clone();
        let known = |name: &str, profiles: &Profiles| game.player(name, profiles);
        self.each(app, known, |_, make| make(&game))
    }

    /// The players of matches.
    pub fn contenders(&mut self, app: &App) -> Result<Vec<Contender>> {
        let game = self.game.clone();
        let known = |name: &str, profiles: &Profiles| Contender::named(&game, name, profiles);
        self.each(app, known, |name, make| Ok(Contender::new(name, move |game| Ok(make(game)?))))
    }

    fn each<T>(
        &mut self,
        app: &App,
        known: impl Fn(&str, &Profiles) -> std::result::Result<T, dice::Error>,
        made: impl Fn(&str, Maker) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut waiting: Vec<_> = self.players.drain(..).enumerate().collect();
        // A misspelt name is refused before the wait for a solve.
        waiting.sort_by_key(|(_, (_, kind))| matches!(kind, Kind::Equilibrium));
        let seat = |(place, (name, kind)): (usize, (String, Kind))| {
            let player = match self.maker(name.clone(), kind, app)? {
                Some(make) => made(&name, make)?,
                // A model alone needs no profiles, so the page, which plays only those, reads no file.
                None if self.profiles.is_none() && name.parse::<Model>().is_ok() => {
                    known(&name, &Profiles::default())?
                }
                None => look_up(self.profiles, app, |profiles| known(&name, profiles))?,
            };
            Ok((place, player))
        };
        let mut seated: Vec<_> = waiting.into_iter().map(seat).collect::<Result<_>>()?;
        seated.sort_by_key(|&(place, _)| place);
        Ok(seated.into_iter().map(|(_, player)| player).collect())
    }

    /// What makes this player for a table, unless it is a model or a person.
    fn maker(&mut self, name: String, kind: Kind, app: &App) -> Result<Option<Maker>> {
        let outsider = |game: &Game, name: &str, respondent| {
            game.policy_player(name, Outsider::new(game, name, respondent))
        };
        Ok(Some(match kind {
            Kind::Known => return Ok(None),
            Kind::Equilibrium => {
                let book = self.book.take().map_or_else(|| self.book(None, app), Ok)?;
                self.book = Some(book.clone());
                Box::new(move |game| {
                    Ok(game.advised_player(&name, &AdviceOptions::equilibrium(book.round(game)))?)
                })
            }
            Kind::Stored(stored) => {
                let book = self.book(Some(&stored), app)?;
                Box::new(move |game| Ok(game.strategy_player(&name, book.round(game))?))
            }
            Kind::Program(command) => {
                let programs = app.host.programs.clone();
                Box::new(move |game| {
                    Ok(outsider(game, &name, start(&command, game, programs.as_deref())?))
                })
            }
            Kind::Function(respondent) => Box::new(move |game| {
                let respondent = Arc::clone(&respondent);
                Ok(outsider(
                    game,
                    &name,
                    Box::new(move |round, hands, budget| respondent(round, hands, budget)),
                ))
            }),
        }))
    }

    fn book(&self, stored: Option<&Opened>, app: &App) -> Result<Book> {
        match stored {
            _ if self.is_match => Book::of_match(&self.game, stored, app),
            Some(stored) => Ok(Book(vec![stored.round(&self.game, app)?])),
            None => Ok(Book(vec![quick(&self.game, app)?])),
        }
    }
}

type Maker = Box<dyn Fn(&Game) -> Result<Arc<dyn Player>> + Send + Sync>;
