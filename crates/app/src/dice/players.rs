//! Who a name stands for, and learning new ones.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::words::{joined, shown};
use dice::equilibrium::Strategy;
use dice::{Game, Log, Model, Player, Profiles, store};
use serde::Serialize;

use super::Table;
use super::setting::quick;
use crate::{App, Notice, Request, Result, Source};

/// A remark names at most this many lines or columns.
const NAMED: usize = 10;

/// Looks names up. A model's name comes first, then a learnt one, then the other built-in ones.
///
/// Only a name that is not built in needs the default file, so a damaged one gets in the way of
/// nothing else.
pub(super) fn look_up<T>(
    file: Option<&Path>,
    app: &App,
    find: impl Fn(&Profiles) -> std::result::Result<T, dice::Error>,
) -> Result<T> {
    match profiles_file(file, app)
        .and_then(|path| Ok(store::load_profiles(&*app.host.storage, &path)?))
    {
        Ok(profiles) => Ok(find(&profiles)?),
        Err(unreadable) if file.is_none() => find(&Profiles::default()).map_err(|_| unreadable),
        Err(unreadable) => Err(unreadable),
    }
}

fn profiles_file(given: Option<&Path>, app: &App) -> Result<PathBuf> {
    given.map_or_else(|| Ok(store::profiles_file(&*app.host.storage)?), |path| Ok(path.into()))
}

pub(super) fn is_equilibrium(name: &str) -> bool {
    Model::of_player(name) == Some(Model::Equilibrium)
}

/// The players with these names. If the equilibrium is among them and there is no `strategy`, that
/// becomes the quick solve.
pub(super) fn seat(
    game: &Game,
    names: &[String],
    strategy: &mut Option<Arc<Strategy>>,
    profiles: Option<&Path>,
    app: &App,
) -> Result<Vec<Arc<dyn Player>>> {
    let players = |strategy: &Option<Arc<Strategy>>| {
        let ready = || names.iter().filter(|name| strategy.is_some() || !is_equilibrium(name));
        let find = |known: &Profiles| {
            ready().map(|name| game.ready_player(name, known, strategy.clone())).collect()
        };
        // Models alone need no profiles, so the page, which plays only those, reads no file.
        if profiles.is_none() && names.iter().all(|name| name.parse::<Model>().is_ok()) {
            return Ok(find(&Profiles::default())?);
        }
        look_up(profiles, app, find)
    };
    // A misspelt name is refused before the wait for a solve.
    let found: Vec<_> = players(strategy)?;
    if found.len() == names.len() {
        return Ok(found);
    }
    *strategy = Some(quick(game, app)?);
    players(strategy)
}

/// Adds logs to the profiles. With none, it says who is known.
pub struct Learn {
    pub table: Table,
    pub logs: Vec<Source>,
    pub profiles: Option<PathBuf>,
}

#[derive(Serialize)]
#[serde(transparent)]
pub struct Learnt {
    #[serde(skip)]
    pub file: PathBuf,
    pub learnt: dice::Learnt,
}

impl Request for Learn {
    type Answer = Learnt;

    fn answer(self, app: &App) -> Result<Learnt> {
        let game = self.table.game(None, app)?;
        let read = |source: Source| {
            let prefix = source.prefix();
            let log = source.parse(Log::MAX_BYTES, app, |text| Log::parse(text, &game))?;
            if let Some(lines) = skipped(log.skipped_lines()) {
                (app.listener)(Notice::Remark(format!("{prefix}skipped {lines}").into()));
            }
            if !log.skipped_columns().is_empty() {
                let titles = log
                    .skipped_columns()
                    .iter()
                    .take(NAMED)
                    .map(|title| format!("`{}`", shown(title)));
                let text = format!("{prefix}did not read the columns {}", joined(titles, ", "));
                (app.listener)(Notice::Remark(text.into()));
            }
            Ok(log)
        };
        let logs: Vec<Log> = self.logs.into_iter().map(read).collect::<Result<_>>()?;
        let file = profiles_file(self.profiles.as_deref(), app)?;
        Ok(Learnt { learnt: store::learn(&*app.host.storage, &file, &logs, app.monitor)?, file })
    }
}

/// The lines of a log that were skipped, in words, if there are any.
fn skipped(lines: &[usize]) -> Option<String> {
    let named = joined(lines.iter().take(NAMED), ", ");
    match lines.len() {
        0 => None,
        1 => Some(format!("line {named}, which has no turn or cup")),
        2..=NAMED => Some(format!("lines {named}, which have no turn or cup")),
        all => Some(format!("{all} lines that have no turn or cup, starting with lines {named}")),
    }
}
