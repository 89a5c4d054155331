//! The strategies that a request plays: of one round, of a whole match, or from a quick solve.

use std::path::PathBuf;
use std::sync::{Arc, Once};

use base::words::shown_path;
use dice::equilibrium::{Certificate, MatchStrategy, Resolver, Strategy};
use dice::{Game, Match, SolveError};

use super::MatchFolder;
use super::cache::quick;
use crate::{App, Error, Notice, Result};

/// What has been solved.
#[derive(Clone)]
pub enum Stored {
    /// A strategy's file, or a match's folder.
    File(PathBuf),
    Loaded(Resolver),
    Match(Arc<MatchStrategy>),
}

/// The same, with its game known. A folder's rounds are read when they are needed.
#[derive(Clone)]
pub(super) enum Opened {
    Round(Resolver),
    Match(Arc<MatchStrategy>),
    Folder(Arc<MatchFolder>),
}

impl Stored {
    pub(super) fn open(self, app: &App) -> Result<Opened> {
        Ok(match self {
            Self::File(path) if MatchFolder::is_at(&path) => {
                Opened::Folder(MatchFolder::open(&path, &app.host.files)?.into())
            }
            Self::File(path) if path.is_dir() => {
                return Err(Error::bad_input(format!(
                    "cannot read {}: it is a folder with no match.json; name a strategy's file, or the folder of a solved match",
                    shown_path(&path)
                )));
            }
            Self::File(path) => Opened::Round(Strategy::load(app.host.files.input(&path)?)?.into()),
            Self::Loaded(strategy) => Opened::Round(strategy),
            Self::Match(strategy) => Opened::Match(strategy),
        })
    }
}

impl Opened {
    pub fn game(&self) -> &Game {
        match self {
            Self::Round(strategy) => strategy.strategy().game(),
            Self::Match(strategy) => strategy.game(),
            Self::Folder(folder) => folder.game(),
        }
    }

    pub fn is_match(&self) -> bool {
        !matches!(self, Self::Round(_))
    }

    /// Its strategy for `game`, whose bounds have not been checked.
    pub fn unchecked(&self, game: &Game) -> Result<Resolver> {
        let strategy = match self {
            Self::Round(strategy) => strategy.clone(),
            Self::Match(strategy) => for_table(strategy.rounds(), game),
            Self::Folder(folder) => folder.round(game)?.into(),
        };
        strategy.strategy().game().check_serves("the strategy", game)?;
        Ok(strategy)
    }

    pub fn round(&self, game: &Game, app: &App) -> Result<Resolver> {
        let strategy = self.unchecked(game)?;
        bounds(strategy.strategy(), app)?;
        Ok(strategy)
    }
}

/// What a strategy proves. A file that claims more still holds a strategy, so that is a warning.
pub(super) fn bounds(strategy: &Strategy, app: &App) -> Result<Certificate> {
    match strategy.audit(app.monitor) {
        Err(dice::Error::Solve(fault @ SolveError::Overclaim { proved: [lower, upper], .. })) => {
            app.warn(fault.into());
            Ok(Certificate::new(lower, upper))
        }
        audited => Ok(audited?),
    }
}

/// A strategy for each table that play can come to. There is at least one.
#[derive(Clone)]
pub(super) struct Strategies(pub Vec<Resolver>);

impl Strategies {
    /// That of a match which starts with `game`: from what is `stored`, or else from quick solves.
    pub fn of_match(game: &Game, stored: Option<&Opened>, app: &App) -> Result<Self> {
        // One round is announced, and the other notices would only repeat its own.
        let is_told = [(); 2].map(|()| Once::new());
        let listener = |notice: Notice| match notice {
            Notice::Solving(_) => is_told[0].call_once(|| (app.listener)(notice)),
            Notice::Cached(..) => {}
            _ => is_told[1].call_once(|| (app.listener)(notice)),
        };
        let app = App { listener: &listener, ..*app };
        let round = |game: &Game| {
            stored.map_or_else(|| quick(game, &app), |stored| stored.round(game, &app))
        };
        // The first round refuses a table that has no equilibrium, before its successors are listed.
        let (first, games) = (round(game)?, Match::new(game)?.tables_for_two()?);
        if games.len() > 1 && stored.is_some_and(|stored| !stored.is_match()) {
            return Err(Error::bad_input(
                "that strategy is for one round; a match needs the folder that `dice match` writes",
            ));
        }
        Ok(Self(
            [Ok(first)].into_iter().chain(games[1..].iter().map(round)).collect::<Result<_>>()?,
        ))
    }

    pub fn round(&self, game: &Game) -> Resolver {
        for_table(&self.0, game)
    }
}

/// The strategy with the cups of `game`. Without one it is the last, which will refuse that game and say why.
fn for_table(strategies: &[Resolver], game: &Game) -> Resolver {
    let found = strategies.iter().find(|found| found.strategy().game().cups() == game.cups());
    found.unwrap_or(&strategies[strategies.len() - 1]).clone()
}
