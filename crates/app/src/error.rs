//! Why a request was not answered, in one form for every front end.

use std::fmt::{self, Display};

use base::words::{Setting, joined};
use dice::{FormatError, LogError, PlayError, RulesError};
use serde::Serialize;
use serde_json::{Map, Value, json};
use zerosum::Problem;

pub type Result<T> = std::result::Result<T, Error>;

/// Words for the user, and the settings that would act on them.
#[derive(Clone, Debug)]
pub struct Message {
    pub text: String,
    pub settings: Vec<Setting>,
}

impl Message {
    /// The text, and after it the settings as this front end spells them.
    pub fn spelt(&self, spell: impl Fn(Setting) -> String) -> String {
        match joined(self.settings.iter().copied().map(spell), " or ") {
            settings if settings.is_empty() => self.text.clone(),
            settings => format!("{} ({settings})", self.text),
        }
    }
}

impl<T: Display> From<T> for Message {
    fn from(text: T) -> Self {
        Self { text: text.to_string(), settings: Vec::new() }
    }
}

/// What sort of failure it is. Only the page meets any but the first two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    /// The user can mend it.
    BadInput,
    Failed,
    TooLarge,
    Busy,
    Forgotten,
    Unsolved,
    NoRoute,
    #[serde(rename = "no_route")]
    NoMethod,
}

#[derive(Clone, Debug)]
pub struct Error {
    pub code: Code,
    pub message: Message,
    /// Names a common mistake, so that a front end can put it in its own words.
    pub kind: Option<&'static str>,
    /// The places, numbers and texts that the message names, for a front end that has its own words.
    facts: Vec<(String, Value)>,
}

impl Error {
    pub fn new(code: Code, text: impl Display) -> Self {
        Self { code, message: text.into(), kind: None, facts: Vec::new() }
    }

    pub fn bad_input(text: impl Display) -> Self {
        Self::new(Code::BadInput, text)
    }

    pub fn failed(text: impl Display) -> Self {
        Self::new(Code::Failed, text)
    }

    /// What the page is sent. The fields beside the message let it say this in another language.
    pub fn report(&self) -> Value {
        let fields = [
            ("code", json!(self.code)),
            ("message", json!(self.message.text)),
            ("kind", json!(self.kind)),
        ];
        let fields = fields.map(|(name, value)| (name.to_owned(), value));
        let report = self.facts.iter().cloned().chain(fields).filter(|(_, value)| !value.is_null());
        json!({ "error": Map::from_iter(report) })
    }

    /// The same, with the fields of an object among its facts.
    pub(crate) fn stating(mut self, facts: Value) -> Self {
        if let Value::Object(facts) = facts {
            self.facts.extend(facts);
        }
        self
    }

    /// The same, with what is wrong in a matrix.
    fn with_problem(self, problem: &Problem) -> Self {
        let mut parts = json!(problem);
        let facts = match parts["text"].take() {
            facts @ Value::Object(_) => facts,
            text => json!({ "text": text }),
        };
        self.stating(facts).stating(json!({ "problem": parts["kind"] }))
    }

    pub(crate) fn pointing_to(mut self, settings: &[Setting]) -> Self {
        self.message.settings.extend(settings);
        self
    }

    /// The same, with `prefix` before its words.
    pub(crate) fn after(mut self, prefix: &str) -> Self {
        self.message.text.insert_str(0, prefix);
        self
    }

    fn of(is_bad_input: bool, cause: impl Display) -> Self {
        Self::new(if is_bad_input { Code::BadInput } else { Code::Failed }, cause)
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message.text)
    }
}

impl std::error::Error for Error {}

macro_rules! plain {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::of(error.is_bad_input(), error)
            }
        }
    )*};
}

plain!(base::FileError, cardgame::Error, cardgame::play::Error);

impl From<gametree::Error> for Error {
    fn from(error: gametree::Error) -> Self {
        Self::bad_input(error)
    }
}

impl From<zerosum::Error> for Error {
    fn from(cause: zerosum::Error) -> Self {
        use zerosum::Error::*;
        let error = Self::of(cause.is_bad_input(), &cause);
        let named = |kind| Self { kind: Some(kind), ..error.clone() };
        let (place, problem) = match &cause {
            Unreadable { line, column, problem } => {
                (json!({ "line": line, "cell": column }), problem)
            }
            BadEntry { row, column, problem } => {
                return error.with_problem(problem).stating(json!({ "entry": [row, column] }));
            }
            Empty => return named("no_payoffs"),
            Ragged { .. } => return named("ragged"),
            TooLarge { rows, columns, limit, .. } => {
                let facts = json!({ "limit": "payoffs", "most": limit, "asked": rows * columns });
                return named("too_large").stating(facts);
            }
            TooLargeToAnalyse { limit, .. } => {
                let error = named("too_large_to_analyse").stating(json!({ "most": limit }));
                return error.pointing_to(&[("analyse", "on")]);
            }
            TooHard { .. } => return named("too_hard"),
            OutOfTime => return named("out_of_time"),
            _ => return error,
        };
        let kind = match problem {
            Problem::Unplayed(_) => "unplayed",
            Problem::EmptyCell | Problem::EmptyDiagonal => "empty_cell",
            Problem::NotANumber(_) | Problem::NotFinite(_) => "not_a_number",
            Problem::Ragged { .. } | Problem::LabelCount { .. } => "ragged",
            _ if problem.settings().is_empty() => "unreadable",
            _ => "ambiguous",
        };
        named(kind).with_problem(problem).stating(place).pointing_to(problem.settings())
    }
}

impl From<dice::Error> for Error {
    fn from(error: dice::Error) -> Self {
        use dice::Error::*;
        if let Player(cause) = &error
            && let Some(own) = cause.downcast_ref::<Self>()
        {
            return own.clone();
        }
        let mut cause = &error;
        while let At { cause: inner, .. } = cause {
            cause = inner;
        }
        let kind = match cause {
            Rules(RulesError::ZhaiWithoutWildOnes) => Some("zhai_without_wild_ones"),
            Rules(RulesError::ZhaiWithHalvedOnes) => Some("zhai_with_halved_ones"),
            Rules(RulesError::Loop { .. }) => Some("loop"),
            Rules(RulesError::NoOpening { .. }) => Some("no_opening"),
            Rules(RulesError::IllegalBid { .. }) => Some("illegal_bid"),
            Rules(RulesError::IllegalCall { .. }) => Some("illegal_call"),
            Rules(RulesError::CalzaWithoutDice) => Some("calza_without_dice"),
            Rules(RulesError::Players { .. }) => Some("players"),
            Rules(RulesError::Rerolled { .. }) => Some("rerolled"),
            Play(PlayError::UnknownOpponent { .. }) => Some("unknown_opponent"),
            Format(FormatError::NotProfiles(_)) => Some("not_profiles"),
            Format(FormatError::Newer { .. }) => Some("newer"),
            Format(FormatError::RulesFile(_)) => Some("rules_file"),
            Format(FormatError::Foreign) => Some("foreign"),
            _ => None,
        };
        let settings: &[base::words::Setting] = match cause {
            Log(LogError::CupSize { .. }) => &[("dice", "")],
            Log(LogError::MayBeCorrection { .. }) => &[("correction", "on"), ("separate", "on")],
            Play(PlayError::Rounds { setting, .. }) => &[(setting, "")],
            Stopped(base::Stop::Memory { .. }) => &[("memory_limit", "")],
            Stopped(base::Stop::Time) => &[("time_limit", "")],
            _ => &[],
        };
        let facts = match cause {
            Rules(RulesError::IllegalBid { place, bid, .. }) => {
                json!({ "place": place, "bid": bid })
            }
            _ => Value::Null,
        };
        Self { kind, ..Self::of(error.is_bad_input(), &error) }.pointing_to(settings).stating(facts)
    }
}

macro_rules! through_dice {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                dice::Error::from(error).into()
            }
        }
    )*};
}

through_dice!(base::Stop, base::BadSetting, RulesError, PlayError);
