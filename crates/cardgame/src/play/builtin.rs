//! The built-in strategies' names and parameters.

use std::fmt;
use std::str::FromStr;

use cells::number;
use serde::{Deserialize, Serialize};

use super::Error;
use super::names::{ADAPTIVE, ECHO, FIXED, UNIFORM};

const FIXED_RATE: f64 = 0.25;
const PRIOR: f64 = 1.0;
const MAX_PRIOR: f64 = 1e12;

/// A built-in strategy. Parse one from its name: `naive`, `uniform:0.5`, `fixed:bluff=0.2`.
///
/// Unless stated, each asks, doubts, and guesses only when it is certain or its opponent has no
/// secret left. In JSON it is its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[derive(strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub enum Builtin {
    /// Perfect play.
    #[default]
    Equilibrium,
    /// The recursion without bluffs. It always believes.
    Naive,
    /// Names any unnamed card.
    #[non_exhaustive]
    Uniform {
        /// Each card of its own is 1 − `bias` times as likely as each that it lacks.
        bias: f64,
    },
    /// Names its own cards while it has any unnamed.
    AlwaysBluff,
    /// Guesses on its first turn.
    GuessNow,
    /// Names back the card that was just named, unless that was itself a second naming.
    #[non_exhaustive]
    Echo {
        /// Whether it also names back a card that it has just shown.
        shown: bool,
    },
    /// Bluffs and believes at set rates.
    #[non_exhaustive]
    Fixed {
        /// The share of its namings that are bluffs.
        bluff: f64,
        /// The share of claims that it believes.
        believe: f64,
    },
    /// Learns the opponent's bluff rate from game to game, and believes when that is better.
    #[non_exhaustive]
    Adaptive {
        /// The prior is Beta(`bluffs`, `asks`).
        bluffs: f64,
        /// The prior is Beta(`bluffs`, `asks`).
        asks: f64,
        /// Whether it believes when a bluff is less likely than not, instead.
        folk: bool,
    },
}

impl Builtin {
    /// Every strategy, with its default parameters.
    pub const ALL: &[Self] = &[
        Self::Equilibrium,
        Self::Naive,
        Self::Uniform { bias: 0.0 },
        Self::AlwaysBluff,
        Self::GuessNow,
        Self::Echo { shown: true },
        Self::Fixed { bluff: FIXED_RATE, believe: FIXED_RATE },
        Self::Adaptive { bluffs: PRIOR, asks: PRIOR, folk: false },
    ];

    /// Reads names with commas between them. `fixed(0.2,0.3)` and `fixed:0.2,0.3` are one name.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, Error> {
        let mut names: Vec<String> = Vec::new();
        for item in text.split([',', ';']).map(str::trim).filter(|item| !item.is_empty()) {
            let head = item.split([':', '(']).next().unwrap_or(item);
            let is_parameter = head.contains(['=', ')']) || !head.starts_with(char::is_alphabetic);
            match names.last_mut() {
                Some(name) if is_parameter && name.contains([':', '(']) => {
                    *name = format!("{name},{item}");
                }
                _ => names.push(item.to_owned()),
            }
        }
        names.iter().map(|name| name.parse()).collect()
    }

    /// One line on how it plays.
    pub fn description(self) -> &'static str {
        match self {
            Self::Equilibrium => "perfect play",
            Self::Naive => "the recursion without bluffs; it always believes",
            Self::Uniform { .. } => "names any unrevealed card, its own or not",
            Self::AlwaysBluff => "names its own cards while it can",
            Self::GuessNow => "guesses on its first turn",
            Self::Echo { .. } => "names back the card that was just named",
            Self::Fixed { .. } => "bluffs and believes at set rates",
            Self::Adaptive { .. } => "learns how often its opponent bluffs",
        }
    }

    fn name(self) -> &'static str {
        self.into()
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters = match *self {
            _ if Self::ALL.contains(self) => String::new(),
            Self::Uniform { bias } => format!(":{bias}"),
            Self::Echo { .. } => ":unshown".to_owned(),
            Self::Fixed { bluff, believe } => format!(":{bluff}:{believe}"),
            Self::Adaptive { bluffs: PRIOR, asks: PRIOR, .. } => ":folk".to_owned(),
            Self::Adaptive { bluffs, asks, folk } => {
                format!(":{bluffs}:{asks}{}", if folk { ":folk" } else { "" })
            }
            _ => String::new(),
        };
        out.pad(&format!("{}{parameters}", self.name()))
    }
}

impl FromStr for Builtin {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let typed = text.trim().to_lowercase();
        let mut parts = typed.split([':', ',', '(', ')']).map(str::trim);
        let name = parts.next().unwrap_or_default().replace(['_', ' '], "-");
        let given: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
        let unknown = || Error::UnknownStrategy(text.trim().to_owned());
        let plain = *Self::ALL.iter().find(|plain| plain.name() == name).ok_or_else(unknown)?;
        Ok(match plain {
            Self::Uniform { .. } => {
                let [bias] = assign(&given, ["bias"], UNIFORM)?;
                Self::Uniform { bias: rate("bias", bias, 0.0)? }
            }
            Self::Echo { .. } => match assign(&given, ["cards"], ECHO)? {
                [None | Some("all")] => plain,
                [Some("unshown")] => Self::Echo { shown: false },
                [Some(other)] => return Err(bad("cards", other, "all or unshown")),
            },
            Self::Fixed { .. } => {
                let [bluff, believe] = assign(&given, ["bluff", "believe"], FIXED)?;
                let bluff = rate("bluff", bluff, FIXED_RATE)?;
                Self::Fixed { bluff, believe: rate("believe", believe, FIXED_RATE)? }
            }
            Self::Adaptive { .. } => {
                let spelt = |&part| match part {
                    "folk" => "rule=folk",
                    "value" => "rule=value",
                    _ => part,
                };
                let given: Vec<&str> = given.iter().map(spelt).collect();
                let [bluffs, asks, rule] = assign(&given, ["bluffs", "asks", "rule"], ADAPTIVE)?;
                let folk = match rule {
                    None | Some("value") => false,
                    Some("folk") => true,
                    Some(other) => return Err(bad("rule", other, "value or folk")),
                };
                Self::Adaptive {
                    bluffs: prior("bluffs", bluffs)?,
                    asks: prior("asks", asks)?,
                    folk,
                }
            }
            _ => assign(&given, [], plain.name()).map(|[]| plain)?,
        })
    }
}

impl From<Builtin> for String {
    fn from(strategy: Builtin) -> Self {
        strategy.to_string()
    }
}

impl TryFrom<String> for Builtin {
    type Error = Error;

    fn try_from(name: String) -> Result<Self, Error> {
        name.parse()
    }
}

/// Gives each `key=value` to its key, and each bare value to the first key that has none.
fn assign<'a, const KEYS: usize>(
    given: &[&'a str],
    keys: [&str; KEYS],
    spelling: &'static str,
) -> Result<[Option<&'a str>; KEYS], Error> {
    let mut values = [None; KEYS];
    for &part in given {
        let (place, value) = match part.split_once('=') {
            Some((key, value)) => (keys.iter().position(|&k| k == key.trim()), value.trim()),
            None => (values.iter().position(Option::is_none), part),
        };
        match place {
            Some(place) if values[place].is_none() => values[place] = Some(value),
            _ => return Err(Error::UnknownParameter { given: part.to_owned(), spelling }),
        }
    }
    Ok(values)
}

fn bad(name: &'static str, given: &str, valid: &'static str) -> Error {
    Error::BadParameter { name, given: given.to_owned(), valid }
}

pub(super) fn rate(name: &'static str, given: Option<&str>, default: f64) -> Result<f64, Error> {
    let Some(text) = given else { return Ok(default) };
    let rate = number::value(text.trim()).filter(|rate| (0.0..=1.0).contains(rate));
    rate.ok_or_else(|| bad(name, text, "a rate in [0, 1], such as 0.25, 25% or 1/4"))
}

fn prior(name: &'static str, given: Option<&str>) -> Result<f64, Error> {
    let Some(text) = given else { return Ok(PRIOR) };
    let count = number::value(text.trim()).filter(|&count| count > 0.0 && count <= MAX_PRIOR);
    count.ok_or_else(|| bad(name, text, "a number above 0, up to 1e12"))
}
