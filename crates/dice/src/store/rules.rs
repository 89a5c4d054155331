//! Rules as a TOML file.

use std::io::ErrorKind;
use std::path::Path;

use base::files::decode;
use base::words::printable;
use base::{FileError, Storage};
use serde_json::{Value, json};
use toml::de::{DeTable, DeValue};

use super::Error;
use crate::input::tidy;
use crate::rules::Rules;

const VERSION: u64 = 1;
/// A rules file is a dozen lines, so anything larger is some other file.
const MAX_BYTES: u64 = 1 << 20;

/// Each switch in the order of a file, with its choices.
const SWITCHES: [(&str, &str); 11] = [
    ("raise", "count-or-face, strict"),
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
];

/// The preset of that name, or else the rules in the file at that path.
pub fn load_rules(storage: &dyn Storage, name_or_path: &str) -> Result<Rules, Error> {
    let path = Path::new(name_or_path);
    Rules::named(name_or_path).or_else(|unknown| match storage.read(path, MAX_BYTES) {
        Ok(bytes) => parse_rules(&decode(&bytes)).map_err(|error| error.in_file(path)),
        // A bare word that names no file was meant for a preset.
        Err(FileError::Read { source, .. })
            if source.kind() == ErrorKind::NotFound && !name_or_path.contains(['.', '/', '\\']) =>
        {
            Err(unknown.into())
        }
        Err(unreadable) => Err(unreadable.into()),
    })
}

pub(crate) fn parse_rules(text: &str) -> Result<Rules, Error> {
    // Phones capitalise the start of a line, and every key and value here is lower case.
    let text = tidy(text).to_lowercase();
    let fault = |start: usize, cause: &str| {
        let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
        Error::RulesFile { line, cause: printable(cause, 300) }
    };
    let file = DeTable::parse(&text)
        .map_err(|error| fault(error.span().map_or(0, |span| span.start), error.message()))?
        .into_inner();
    // The version comes first, so that a newer file is called newer, whatever switches it has.
    if let Some(version) = file.get("version") {
        let digits = version.get_ref().as_integer();
        match digits.and_then(|digits| u64::from_str_radix(digits.as_str(), digits.radix()).ok()) {
            Some(VERSION) => {}
            Some(found) => return Err(Error::Version { found, known: VERSION }),
            None => return Err(fault(version.span().start, "the version is a whole number")),
        }
    }
    let mut rules = Rules::default();
    if let Some(preset) = file.get("preset") {
        rules = Rules::named(preset.get_ref().as_str().unwrap_or(&text[preset.span()]))?;
    }
    // One switch at a time, so that an error has its line.
    for (key, value) in
        file.iter().filter(|(key, _)| !["version", "preset"].contains(&&**key.get_ref()))
    {
        let mut switches = json!(rules);
        switches[&**key.get_ref()] = match value.get_ref() {
            DeValue::Boolean(on) => Value::Bool(*on),
            other => other.as_str().unwrap_or(&text[value.span()]).into(),
        };
        rules = serde_json::from_value(switches)
            .map_err(|error| fault(key.span().start, &error.to_string()))?;
    }
    rules.check()?;
    Ok(rules)
}

pub(crate) fn rules_text(rules: &Rules) -> String {
    let switches = json!(rules);
    let line =
        |(key, choices)| format!("{:<26}# {choices}\n", format!("{key} = {} ", switches[key]));
    format!("version = {VERSION}\n{}", SWITCHES.map(line).concat())
}
