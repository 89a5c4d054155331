//! Who a name stands for.

use std::path::{Path, PathBuf};

use base::files;
use base::words::shown_path;
use dice::{Model, Player, Profiles};

use super::Stored;
use super::cards::CARD;
use crate::{App, Error, Result};

/// What the name of a program starts with, if it answers with every hand's mix, and if with one action.
pub(super) const EXEC: &str = "exec:";
pub(super) const BOT: &str = "bot:";

const MAX_PROFILES_BYTES: u64 = 256 << 20;

/// A player, as a request gives one.
pub enum PlayerSpec {
    /// A model, a person, a strategy file or folder, `card`, `exec:COMMAND` or `bot:COMMAND`.
    Named(String),
    Strategy(String, Stored),
    /// Code of the caller's own.
    Own(Player),
}

impl PlayerSpec {
    /// The players that it lists, with commas between. A learnt name keeps its own commas, and a
    /// command takes all the rest.
    pub(super) fn listed(self, profiles: Option<&Path>, app: &App) -> Result<Vec<Self>> {
        let list = match self {
            Self::Named(list) if list.contains(',') => list,
            one => return Ok(vec![one]),
        };
        let mut names = look_up(profiles, app, |known| Ok(known.split_names(&list)))?;
        if let Some(first) = names.iter().position(|name| command(name).is_some()) {
            let whole = names.split_off(first).join(",");
            names.push(whole);
        }
        Ok(names.into_iter().map(Self::Named).collect())
    }

    pub(super) fn is_card(&self) -> bool {
        matches!(self, Self::Named(name) if name.trim().eq_ignore_ascii_case(CARD))
    }

    pub(super) fn is_equilibrium(&self) -> bool {
        matches!(self, Self::Named(name) if Model::of_player(name) == Some(Model::Equilibrium))
    }

    /// Its strategy, if it names a file. Every other meaning of a name comes first.
    pub(super) fn identified(self, profiles: Option<&Path>, app: &App) -> Self {
        let Self::Named(name) = &self else { return self };
        let is_file = Model::of_player(name).is_none()
            && !self.is_card()
            && command(name).is_none()
            && (name.contains(['.', '/', '\\']) || Path::new(name).exists())
            && look_up(profiles, app, |known| known.opponents(name)).is_err();
        if is_file { Self::Strategy(name.clone(), Stored::File(name.into())) } else { self }
    }
}

impl From<Model> for PlayerSpec {
    fn from(model: Model) -> Self {
        Self::Named(model.to_string())
    }
}

/// The command in the name of a program.
pub(super) fn command(name: &str) -> Option<&str> {
    [EXEC, BOT].into_iter().find_map(|start| name.trim_start().strip_prefix(start))
}

/// Looks names up. A model's name comes first, then a learnt one, then the other built-in ones.
///
/// Only a name that is not built in needs the default file, so a damaged one gets in the way of
/// nothing else.
pub(super) fn look_up<T>(
    file: Option<&Path>,
    app: &App,
    find: impl Fn(&Profiles) -> std::result::Result<T, dice::Error>,
) -> Result<T> {
    match profiles_file(file, app).and_then(|path| read_profiles(app.host.files.input(&path)?)) {
        Ok(profiles) => Ok(find(&profiles)?),
        Err(unreadable) if file.is_none() => find(&Profiles::default()).map_err(|_| unreadable),
        Err(unreadable) => Err(unreadable),
    }
}

pub(super) fn profiles_file(given: Option<&Path>, app: &App) -> Result<PathBuf> {
    let usual = || Some(app.host.data.as_ref()?.join("profiles.json"));
    given.map(Path::to_owned).or_else(usual).ok_or_else(|| {
        Error::bad_input("this system has no data folder for the profiles; name a file for them")
            .pointing_to(&[("profiles", "")])
    })
}

/// Reads a profiles file. One that does not exist yet knows nobody.
pub(super) fn read_profiles(path: &Path) -> Result<Profiles> {
    let bytes = match files::read(path, MAX_PROFILES_BYTES) {
        Err(error) if error.is_absent() => return Ok(Profiles::default()),
        bytes => bytes?,
    };
    let text = cells::decode(&bytes).map_err(Error::bad_input);
    text.and_then(|text| Ok(Profiles::from_json(&text)?))
        .map_err(|error| error.after(&(shown_path(path) + ": ")))
}

/// Notes the files that a program's command names, such as its script, as inputs.
pub(super) fn note_inputs(command: &str, app: &App) -> Result<()> {
    let words = shell_words::split(command).unwrap_or_default();
    let mut named = words.iter().map(Path::new).filter(|word| word.is_file());
    named.try_for_each(|file| app.host.files.input(file).map(drop))
}
