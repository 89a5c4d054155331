//! Why a request was not answered, in one form for every front end.

use std::fmt::{self, Display};

use base::words::{Setting, joined};
use dice::{FormatError, LogError, PlayError, RulesError};
use serde::Serialize;
use serde_json::{Value, json};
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
    /// The line of a matrix that is at fault.
    pub line: Option<usize>,
    /// What is wrong there.
    problem: Option<Box<Problem>>,
}

impl Error {
    pub fn new(code: Code, text: impl Display) -> Self {
        Self { code, message: text.into(), kind: None, line: None, problem: None }
    }

    pub fn bad_input(text: impl Display) -> Self {
        Self::new(Code::BadInput, text)
    }

    pub fn failed(text: impl Display) -> Self {
        Self::new(Code::Failed, text)
    }

    /// What the page is sent. The fields beside the message let it say this in another language.
    pub fn report(&self) -> Value {
        let problem = json!(self.problem);
        let mut report = json!({
            "code": self.code,
            "message": self.message.text,
            "kind": self.kind,
            "line": self.line,
            "problem": problem["kind"],
            "text": problem["text"],
        });
        if let Value::Object(fields) = &mut report {
            fields.retain(|_, value| !value.is_null());
        }
        json!({ "error": report })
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
        let (line, problem) = match &cause {
            Unreadable { line, problem, .. } => (*line, problem),
            BadEntry { problem, .. } => {
                return Self { problem: Some(problem.clone().into()), ..error };
            }
            Empty => return named("no_payoffs"),
            Ragged { .. } => return named("ragged"),
            TooLarge { .. } => return named("too_large"),
            TooLargeToAnalyse { .. } => {
                return named("too_large_to_analyse").pointing_to(&[("analyse", "on")]);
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
        Self { line: Some(line), problem: Some(problem.clone().into()), ..named(kind) }
            .pointing_to(problem.settings())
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
        Self { kind, ..Self::of(error.is_bad_input(), &error) }.pointing_to(settings)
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
