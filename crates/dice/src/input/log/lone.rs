//! Names that a log has in only one line. Each is a guest, or a misspelling.

use base::words::shown;

use super::entry::{Entry, Line};
use crate::error::{Error, LogError, Result};
use crate::input::same_name;

/// More different names than this is a column of something else.
const MAX_NAMES: usize = 1000;

/// A shorter name is one letter away from too many others.
const SHORTEST_ALIKE: usize = 3;

/// Each such name, with its line. One that takes a single turn is refused if the log has more names
/// than the table has `seats`, and either the regulars fill those or it is a slip away from a name.
pub(super) fn names(lines: &[Line], seats: usize) -> Result<Vec<(usize, String)>> {
    let (mut names, mut uses) = (Vec::<&str>::new(), Vec::<Vec<&Line>>::new());
    for (name, line) in lines.iter().filter_map(|line| Some((line.1.player()?, line))) {
        match names.iter().position(|known| same_name(known, name)) {
            Some(player) => uses[player].push(line),
            None if names.len() == MAX_NAMES => {
                return Err(Error::on_line(line.0, LogError::Names { most: MAX_NAMES }));
            }
            None => {
                names.push(name);
                uses.push(vec![line]);
            }
        }
    }
    let is_lone = |uses: &[&Line]| uses.iter().all(|(line, _)| *line == uses[0].0);
    let regulars = uses.iter().filter(|uses| !is_lone(uses)).count();
    let mut lone = Vec::new();
    let named = names.iter().zip(&uses);
    for (name, uses) in named.clone().filter(|(_, uses)| is_lone(uses)) {
        let count = |is: fn(&Entry) -> bool| uses.iter().filter(|(_, entry)| is(entry)).count();
        let has_dice = count(|entry| matches!(entry, Entry::Dice { .. })) > 0;
        // Of two lone names that are a slip apart, the later is blamed.
        let mut likelier =
            named.clone().filter(|(_, other)| !is_lone(other) || other[0].0 <= uses[0].0);
        let is_odd =
            regulars >= seats && !has_dice || likelier.any(|(other, _)| is_slip(name, other));
        if is_odd && names.len() > seats && count(|entry| matches!(entry, Entry::Turn { .. })) == 1
        {
            let error = LogError::LoneName { name: shown(name), players: names.len() };
            return Err(Error::on_line(uses[0].0, error));
        }
        lone.push((uses[0].0, name.to_string()));
    }
    Ok(lone)
}

/// Whether one wrong, missing or swapped letter tells the names apart. Numbers are meant to.
fn is_slip(name: &str, other: &str) -> bool {
    let [name, other] = [name, other].map(|name| name.to_lowercase().replace(char::is_numeric, ""));
    name.chars().count().max(other.chars().count()) >= SHORTEST_ALIKE
        && strsim::osa_distance(&name, &other) == 1
}
