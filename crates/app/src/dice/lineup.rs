//! Players, and the game that they are to play.

use std::path::Path;
use std::sync::Arc;

use dice::{AdviceOptions, Game, Model, Player, Profiles};

use super::cache::quick;
use super::players::{BOT, command, look_up, note_inputs};
use super::protocol::ProgramPolicy;
use super::stored::{Opened, Strategies};
use super::{PlayerSpec, Stored, TableSpec, bot, cards};
use crate::process::start_command;
use crate::{App, Result};

pub(super) struct Lineup<'a> {
    pub game: Game,
    /// What `equilibrium` plays. Once the players are seated, it may be from quick solves.
    pub strategies: Option<Strategies>,
    pub is_match: bool,
    /// Each with its strategy, if it plays a stored one.
    players: Vec<(PlayerSpec, Option<Opened>)>,
    profiles: Option<&'a Path>,
}

impl<'a> Lineup<'a> {
    /// What `table` leaves open comes from `strategy`, or else from the first player's that has one.
    /// `is_match` is `None` where no match can be played. Otherwise the strategy of a match also asks for one.
    pub fn new(
        table: &TableSpec,
        players: Vec<PlayerSpec>,
        strategy: Option<Stored>,
        is_match: Option<bool>,
        profiles: Option<&'a Path>,
        app: &App,
    ) -> Result<Self> {
        let open = |player: PlayerSpec| {
            let player = player.identified(profiles, app);
            let stored = match &player {
                PlayerSpec::Strategy(_, stored) => Some(stored.clone().open(app)?),
                PlayerSpec::Named(name) => command(name)
                    .map_or(Ok(()), |command| note_inputs(command, app))
                    .map(|()| None)?,
                PlayerSpec::Own(_) => None,
            };
            Ok((player, stored))
        };
        let players: Vec<_> = players.into_iter().map(open).collect::<Result<_>>()?;
        let strategy = strategy.map(|stored| stored.open(app)).transpose()?;
        let own = players.iter().filter_map(|(_, stored)| stored.as_ref());
        let mut stored = strategy.iter().chain(own).peekable();
        let game = table.game(stored.peek().map(|stored| stored.game()), app)?;
        let is_match = is_match.is_some_and(|is_asked| is_asked || stored.any(Opened::is_match));
        let mut lineup = Self { game, strategies: None, is_match, players, profiles };
        lineup.strategies =
            strategy.map(|stored| lineup.strategies(Some(&stored), app)).transpose()?;
        Ok(lineup)
    }

    /// Makes the players, each ready for the first table.
    pub fn seat(&mut self, app: &App) -> Result<Vec<Player>> {
        let mut waiting: Vec<_> = self.players.drain(..).enumerate().collect();
        // A misspelt name is refused before the wait for a solve.
        waiting.sort_by_key(|(_, (player, _))| player.is_equilibrium() || player.is_card());
        let mut seated = Vec::new();
        for (place, (player, stored)) in waiting {
            let player = self.player(player, stored, app)?;
            if !player.has_memory() {
                player.policy(&self.game)?;
            }
            seated.push((place, player));
        }
        seated.sort_by_key(|&(place, _)| place);
        Ok(seated.into_iter().map(|(_, player)| player).collect())
    }

    fn player(&mut self, player: PlayerSpec, stored: Option<Opened>, app: &App) -> Result<Player> {
        let (is_equilibrium, is_card) = (player.is_equilibrium(), player.is_card());
        let name = match player {
            PlayerSpec::Own(player) => return Ok(player),
            PlayerSpec::Strategy(name, _) => {
                let Strategies(rounds) = self.strategies(stored.as_ref(), app)?;
                return Ok(Player::stored(
                    &name,
                    rounds.iter().map(|round| round.strategy().clone()).collect(),
                ));
            }
            PlayerSpec::Named(name) => name.trim().to_owned(),
        };
        if is_equilibrium {
            let strategies =
                self.strategies.take().map_or_else(|| self.strategies(None, app), Ok)?;
            self.strategies = Some(strategies.clone());
            Ok(Player::new(&name, move |game| {
                Ok(Arc::new(game.adviser(&AdviceOptions::equilibrium(strategies.round(game)))?))
            }))
        } else if is_card {
            Ok(Player::of_cards(cards::CARD, cards::for_play(&self.game, self.is_match, app)?))
        } else if let Some(command) = name.strip_prefix(BOT).map(str::to_owned) {
            let programs = app.host.programs.clone();
            Ok(bot(&name, move || start_command(&command, &[], programs.as_deref())))
        } else if let Some(command) = command(&name).map(str::to_owned) {
            let (label, programs) = (name.clone(), app.host.programs.clone());
            Ok(Player::new(&name, move |game| {
                Ok(Arc::new(ProgramPolicy::start(&label, &command, game, programs.as_deref())?))
            }))
        } else if self.profiles.is_none() && name.parse::<Model>().is_ok() {
            // A model alone needs no profiles, so the page, which plays only those, reads no file.
            Ok(self.game.player(&name, &Profiles::default())?)
        } else {
            look_up(self.profiles, app, |profiles| self.game.player(&name, profiles))
        }
    }

    fn strategies(&self, stored: Option<&Opened>, app: &App) -> Result<Strategies> {
        match stored {
            _ if self.is_match => Strategies::of_match(&self.game, stored, app),
            Some(stored) => Ok(Strategies(vec![stored.round(&self.game, app)?])),
            None => Ok(Strategies(vec![quick(&self.game, app)?])),
        }
    }
}
