//! Rules as a TOML file.

use serde_json::{Value, json};
use toml::de::DeValue;

use super::settings::{Settings, VERSION};
use crate::error::{FormatError, Result};
use crate::rules::Rules;

/// Each switch in the order of a file, with its choices. The names of cached solves are hashes of this text,
/// so rewording a line makes them solve again.
const SWITCHES: [(&str, &str); 23] = [
    ("raise", "count-or-face, strict, face-or-count"),
    ("ones", "lowest, highest, halved, barred"),
    ("open_on_ones", "true, false"),
    ("wild", "ones, highest, none"),
    ("wilds_end", "never, opening, any-bid"),
    ("zhai", "斋: off, same, one-less, half-plus-one"),
    ("fei", "飞: double, plus-two, double-plus-one"),
    ("baozi", "豹子: true, false"),
    ("straight", "顺子: ordinary, nothing, reroll"),
    ("minimum_opening", "true, false"),
    ("palifico", "true, false"),
    ("ones_return", "double-plus-one, double"),
    ("palifico_change", "never, one-die"),
    ("calza", "true, false"),
    ("calza_barred", "palifico, two-players, both"),
    ("calza_in_turn", "true, false"),
    ("pi", "劈: true, false"),
    ("pi_cap", "2, 4, 8 and so on"),
    ("out_of_turn", "true, false"),
    ("penalty", "lose-die, shed-die, drink"),
    ("drink_limit", "1 or more"),
    ("next_opener", "loser, winner"),
    ("palifico_due", "perudo, always, never"),
];
/// How many of them the first release had.
const FIRST_SWITCHES: usize = 11;

impl Rules {
    /// Reads a rules file. Switches that it leaves out come from its `preset`, or from `dahua`.
    pub fn from_toml(text: &str) -> Result<Self> {
        let settings = Settings::new(text, FormatError::RulesFile);
        let (file, mut rules) = (settings.parse()?, Rules::default());
        if let Some(preset) = file.get("preset") {
            rules = Rules::preset(settings.text(preset))?;
        }
        // One switch at a time, so that an error has its line.
        for (key, value) in
            file.iter().filter(|(key, _)| !["version", "preset"].contains(&&**key.get_ref()))
        {
            let mut switches = json!(rules);
            switches[&**key.get_ref()] = match value.get_ref() {
                DeValue::Integer(number) => {
                    number.as_str().parse::<i64>().map_or(Value::Null, Value::from)
                }
                // A number, `true` or `false` may also be written in quotes.
                _ => settings.text(value).parse().unwrap_or_else(|_| settings.text(value).into()),
            };
            rules = serde_json::from_value(switches).map_err(|error| settings.fault(key, error))?;
        }
        rules.check()?;
        Ok(rules)
    }

    /// A file with every switch, and its choices in a comment.
    pub fn to_toml(&self) -> String {
        let switches = json!(self);
        let line =
            |(key, choices)| format!("{:<32}# {choices}\n", format!("{key} = {} ", switches[key]));
        format!("version = {VERSION}\n{}", SWITCHES.map(line).concat())
    }
}

/// The rules in the header of a strategy. A cached solve is found by this text, so it stays as the
/// first release wrote it, and has the later switches only where they are set.
pub(super) fn header_text(rules: &Rules) -> String {
    let (switches, usual) = (json!(rules), json!(Rules::default()));
    let is_written = |&(place, (key, _)): &(usize, (&str, _))| {
        place < FIRST_SWITCHES || switches[key] != usual[key]
    };
    let line = |(_, (key, choices)): (_, (&str, &str))| {
        format!(
            "\n{:<26}# {}",
            format!("{key} = {} ", switches[key]),
            choices.trim_end_matches(", face-or-count")
        )
    };
    let lines: String = SWITCHES.into_iter().enumerate().filter(is_written).map(line).collect();
    format!("version = {VERSION}{lines}")
}
