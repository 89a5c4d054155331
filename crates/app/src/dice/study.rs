//! One player's weaknesses.

use std::path::PathBuf;
use std::sync::Arc;

use base::Stop;
use dice::equilibrium::{self, ExploitOptions};
use dice::{Game, GradeOptions, Player};

use super::lineup::Lineup;
use super::{AtTable, Kept, Table, Who, cache};
use crate::files::Existing;
use crate::{App, Code, Request, Result};

/// The player to be studied.
pub struct Subject {
    pub table: Table,
    pub player: Who,
    pub profiles: Option<PathBuf>,
}

impl Subject {
    /// Makes the player, which may take a solve. That counts toward the `time_limit`, which is left
    /// with the rest. Before it, `check` is called with the command's inputs known.
    fn seat<T>(
        self,
        time_limit: &mut Option<f64>,
        app: &App,
        check: impl FnOnce() -> Result<T>,
    ) -> Result<(Game, Arc<dyn Player>, T)> {
        let budget = equilibrium::budget(*time_limit, None, app.monitor)?.for_set_up();
        let (Self { table, player, profiles }, app) = (self, App { monitor: &budget, ..*app });
        let seated = Lineup::new(&table, vec![player], None, None, profiles.as_deref(), &app)
            .and_then(|mut lineup| {
                let checked = check()?;
                let player = lineup.seat(&app)?.remove(0);
                Ok((lineup.game, player, checked))
            });
        *time_limit = time_limit.map(|_| budget.seconds_left().max(f64::MIN_POSITIVE));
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
        let mut options = GradeOptions::default();
        options.time_limit = self.time_limit;
        let (game, player, ()) = self.subject.seat(&mut options.time_limit, app, || Ok(()))?;
        Ok(AtTable { answer: game.grade(&player, &options, app.monitor)?, game, seat: 0 })
    }
}

pub struct Exploit {
    pub subject: Subject,
    pub options: ExploitOptions,
    /// Unless given, a strategy that took long is kept in the cache.
    pub out: Option<PathBuf>,
    /// Whether `out` may be replaced.
    pub force: bool,
}

impl Request for Exploit {
    type Answer = Kept<equilibrium::Exploit>;

    fn answer(self, app: &App) -> Result<Self::Answer> {
        let Self { subject, mut options, out, force } = self;
        let claim = || {
            out.as_deref()
                .map(|out| app.host.files.claim(out, Existing::Keep.unless(force)))
                .transpose()
        };
        let (game, player, _lock) = subject.seat(&mut options.time_limit, app, claim)?;
        let exploit = game.exploit(&player, &options, app.monitor)?;
        out.as_ref().map_or(Ok(()), |out| exploit.strategy.save(out))?;
        let file = out.or_else(|| cache::keep_exploit(&exploit.strategy, exploit.seconds, app));
        Ok(Kept::new(exploit, file.as_deref()))
    }
}
