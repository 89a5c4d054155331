//! Rules as a TOML file.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Fei, Ones, Raise, Rules, Straight, Wild, WildsEnd, Zhai};
use crate::Error;
use crate::error::printable;
use crate::input::{read_text, tidy};

const VERSION: u32 = 1;
/// A rules file is a dozen lines, so anything larger is some other file.
const MAX_BYTES: u64 = 1 << 20;

/// A preset and the switches that differ from it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    preset: Option<String>,
    raise: Option<Raise>,
    ones: Option<Ones>,
    open_on_ones: Option<bool>,
    wild: Option<Wild>,
    wilds_end: Option<WildsEnd>,
    zhai: Option<Zhai>,
    fei: Option<Fei>,
    baozi: Option<bool>,
    straight: Option<Straight>,
    minimum_opening: Option<bool>,
    palifico: Option<bool>,
}

/// Read first, so that a newer file is called newer, whatever switches it has.
#[derive(Deserialize)]
struct Header {
    version: Option<u32>,
}

impl Rules {
    /// The preset of that name, or else the rules in the TOML file at that path.
    pub fn load(name_or_path: &str) -> Result<Self, Error> {
        let path = Path::new(name_or_path);
        let preset = Self::preset(name_or_path);
        if preset.is_ok() || !(path.exists() || name_or_path.contains(['.', '/', '\\'])) {
            return preset;
        }
        Self::from_toml(&read_text(path, MAX_BYTES)?).map_err(|error| error.in_file(path))
    }

    /// Reads a rules file. Switches that it leaves out come from its `preset`, or from `dahua`.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        // Phones capitalise the start of a line, and every key and value here is lower case.
        let text = tidy(text).to_lowercase();
        let located = |error: toml::de::Error| {
            let start = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
            Error::RulesFile { line, cause: printable(error.message(), 300) }
        };
        let header: Header = toml::from_str(&text).map_err(located)?;
        if let Some(found) = header.version.filter(|&found| found != VERSION) {
            return Err(Error::Version { found: found.into(), known: VERSION.into() });
        }
        let file: File = toml::from_str(&text).map_err(located)?;
        let base = file.preset.as_deref().map_or(Ok(Self::default()), Self::preset)?;
        let rules = Self {
            raise: file.raise.unwrap_or(base.raise),
            ones: file.ones.unwrap_or(base.ones),
            open_on_ones: file.open_on_ones.unwrap_or(base.open_on_ones),
            wild: file.wild.unwrap_or(base.wild),
            wilds_end: file.wilds_end.unwrap_or(base.wilds_end),
            zhai: file.zhai.unwrap_or(base.zhai),
            fei: file.fei.unwrap_or(base.fei),
            baozi: file.baozi.unwrap_or(base.baozi),
            straight: file.straight.unwrap_or(base.straight),
            minimum_opening: file.minimum_opening.unwrap_or(base.minimum_opening),
            palifico: file.palifico.unwrap_or(base.palifico),
        };
        rules.check()?;
        Ok(rules)
    }

    /// A file with every switch, and its choices in a comment.
    pub fn to_toml(&self) -> String {
        [
            format!("version = {VERSION}\n"),
            line("raise", self.raise, "count-or-face, strict"),
            line("ones", self.ones, "lowest, highest, halved, barred"),
            line("open_on_ones", self.open_on_ones, "true, false"),
            line("wild", self.wild, "ones, highest, none"),
            line("wilds_end", self.wilds_end, "never, opening, any-bid"),
            line("zhai", self.zhai, "斋: off, same, one-less, half-plus-one"),
            line("fei", self.fei, "飞: double, plus-two, double-plus-one"),
            line("baozi", self.baozi, "豹子: true, false"),
            line("straight", self.straight, "顺子: ordinary, nothing, reroll"),
            line("minimum_opening", self.minimum_opening, "true, false"),
            line("palifico", self.palifico, "true, false"),
        ]
        .concat()
    }
}

fn line(key: &str, value: impl Serialize, choices: &str) -> String {
    let value = toml::Value::try_from(value).expect("a switch is a name or a boolean");
    format!("{:<26}# {choices}\n", format!("{key} = {value} "))
}
