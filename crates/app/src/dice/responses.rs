//! Best responses to one player: its grade, and a strategy that exploits it.

use std::path::PathBuf;

use base::{Budget, Stop};
use dice::equilibrium::{self, ExploitOptions};
use dice::{Game, Player};

use super::lineup::Lineup;
use super::{AtTable, PlayerSpec, Saved, TableSpec, cache};
use crate::files::Existing;
use crate::{App, Code, Request, Result};

/// The player to be studied.
pub struct Subject {
    pub table: TableSpec,
    pub player: PlayerSpec,
    pub profiles: Option<PathBuf>,
}

impl Subject {
    /// Makes the player, which may take a solve within the `budget`. Before that, `check` is called with
    /// the command's inputs known.
    fn seat<T>(
        self,
        budget: &Budget,
        app: &App,
        check: impl FnOnce() -> Result<T>,
    ) -> Result<(Game, Player, T)> {
        let (Self { table, player, profiles }, app) =
            (self, App { monitor: &budget.for_set_up(), ..*app });
        let seated = Lineup::new(&table, vec![player], None, None, profiles.as_deref(), &app)
            .and_then(|mut lineup| {
                let checked = check()?;
                let player = lineup.seat(&app)?.remove(0);
                Ok((lineup.game, player, checked))
            });
        match seated {
            Err(error) if error.code == Code::Failed && budget.seconds_left() == 0.0 => {
                Err(Stop::Time.into())
            }
            seated => seated,
        }
    }
}

pub struct Grade {
    pub subject: Subject,
    pub time_limit: Option<f64>,
}

impl Request for Grade {
    type Answer = AtTable<dice::Grade>;

    fn answer(self, app: &App) -> Result<Self::Answer> {
        let budget = Budget::within(self.time_limit, None, app.monitor)?;
        let (game, player, ()) = self.subject.seat(&budget, app, || Ok(()))?;
        Ok(AtTable { answer: game.grade(&player, &budget.part(1.0))?, game, seat: 0 })
    }
}

pub struct Exploit {
    pub subject: Subject,
    pub options: ExploitOptions,
    pub time_limit: Option<f64>,
    /// Unless given, a strategy that took long is kept in the cache.
    pub out: Option<PathBuf>,
    /// Whether `out` may be replaced.
    pub force: bool,
}

impl Request for Exploit {
    type Answer = Saved<equilibrium::Exploit>;

    fn answer(self, app: &App) -> Result<Self::Answer> {
        let Self { subject, options, time_limit, out, force } = self;
        let budget = Budget::within(time_limit, None, app.monitor)?;
        let claim = || {
            out.as_deref()
                .map(|out| app.host.files.claim(out, Existing::Keep.unless(force)))
                .transpose()
        };
        let (game, player, _lock) = subject.seat(&budget, app, claim)?;
        let exploit = game.exploit(&player, &options, &budget.part(1.0))?;
        out.as_ref().map_or(Ok(()), |out| exploit.strategy.save(out))?;
        let file = out.or_else(|| cache::keep_exploit(&exploit.strategy, exploit.seconds, app));
        Ok(Saved::new(exploit, file.as_deref()))
    }
}
