//! Learning people's habits from logs.

use std::fs;
use std::path::{Path, PathBuf};

use base::words::{joined, shown};
use base::{FileError, FileLock, files};
use dice::{Doubtful, Log};
use serde::Serialize;

use super::TableSpec;
use super::players::{profiles_file, read_profiles};
use crate::{App, Error, Notice, Request, Result, Source};

/// A remark names at most this many lines or columns.
const NAMED: usize = 10;

/// Adds logs to the profiles. With none, it says who is known.
pub struct Learn {
    pub table: TableSpec,
    pub logs: Vec<Source>,
    /// Whether every round has its penalty, even where the logs do not show it.
    pub is_match: bool,
    /// What a log is that may be a correction of an earlier one.
    pub doubtful: Doubtful,
    pub profiles: Option<PathBuf>,
}

#[derive(Serialize)]
#[serde(transparent)]
pub struct Learnt {
    #[serde(skip)]
    pub file: PathBuf,
    pub learnt: dice::Learnt,
}

impl Learn {
    /// What the user has said of a log that may be a correction.
    pub fn doubtful(is_correction: bool, is_separate: bool) -> Result<Doubtful> {
        match (is_correction, is_separate) {
            (false, false) => Ok(Doubtful::Ask),
            (true, false) => Ok(Doubtful::Correction),
            (false, true) => Ok(Doubtful::Separate),
            (true, true) => Err(Error::bad_input(
                "a log is a correction or a separate one, not both; choose one",
            )),
        }
    }
}

impl Request for Learn {
    type Answer = Learnt;

    fn answer(self, app: &App) -> Result<Learnt> {
        let game = self.table.game(None, app)?;
        let read = |source: Source| {
            let (prefix, name) = (source.prefix(), source.full_path());
            let log =
                source.parse(Log::MAX_BYTES, app, |text| Log::parse(text, &game, self.is_match))?;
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
            Ok(log.named(&name))
        };
        let prefixes = Vec::from_iter(self.logs.iter().map(Source::prefix));
        let logs: Vec<Log> = self.logs.into_iter().map(read).collect::<Result<_>>()?;
        let file = profiles_file(self.profiles.as_deref(), app)?;
        // Two updates at once would each lose the other's rounds, so one waits for the other.
        let _lock = match logs.is_empty() {
            true => app.host.files.input(&file).map(|_| None)?,
            false => Some(wait_to_write(&file, app)?),
        };
        let before = read_profiles(&file)?;
        let mut profiles = before.clone();
        let learnt = profiles.learn(&logs, self.doubtful, app.monitor)?;
        for (prefix, log) in prefixes.iter().zip(&logs) {
            let new = log.lone_names().iter().filter(|(_, name)| before.habits(name).is_none());
            let new =
                new.take(NAMED).map(|(line, name)| format!("`{}` (line {line})", shown(name)));
            if let names = joined(new, ", ")
                && !names.is_empty()
            {
                let text = format!(
                    "{prefix}check the spelling of each new player who is named in only one line: {names}"
                );
                app.warn(text.into());
            }
        }
        if profiles != before {
            files::write(&file, profiles.to_json().as_bytes())?;
        }
        Ok(Learnt { learnt, file })
    }
}

fn wait_to_write(file: &Path, app: &App) -> Result<FileLock> {
    fs::create_dir_all(files::folder_of(&files::identity(file)))
        .map_err(FileError::writing(file))?;
    app.host.files.output(file)?;
    Ok(FileLock::wait(file)?)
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
