//! What a user should know about how a text was read.

use base::words::Setting;

/// It displays as a line of English. Its variant's name lets a front end translate it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, strum::VariantNames)]
#[serde(rename_all = "snake_case", tag = "kind", content = "text")]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum Note {
    #[error("the payoffs always add up to {0}, so the second player gets {0} less the value")]
    ConstantSum(String),
    #[error(
        "the payoffs add up to {0} only to the digits written, so they were taken as rounded; the \
         value and its bounds are for the first player's payoffs as written"
    )]
    RoundedSum(String),
    #[error("the blank diagonal was read as even matches, each worth {0}")]
    BlankDiagonal(String),
    #[error("where a pair is given one way only, the other way got {0} less its payoff")]
    OneWay(String),
    #[error("each pair that was not played was given {0}")]
    Unplayed(String),
    #[error(
        "the diagonal is 0 among what look like win rates, so each mirror match was read as a sure \
         loss; if they are even, leave those cells blank"
    )]
    LostMirrors,
    #[error("only some payoffs have a % sign: 50% was read as 0.5, but 50 as 50")]
    MixedScales,
    #[error("the first number in each cell was read as the row player's payoff")]
    Pairs,
    #[error("cells like {0} were read as losses")]
    Losses(String),
    #[error("dashes were read as zero")]
    Dashes,
    #[error(
        "the table was read as a long form, with a row, a column and their {} on each line",
        if .0.is_empty() { "payoff" } else { .0 }
    )]
    LongForm(String),
    #[error("some rows or columns share the label {0:?}, but each was read as a strategy")]
    SharedLabel(String),
    #[error("{0:?} was read as one number; say so if cells like it hold both players' payoffs")]
    MayBePair(String),
    #[error("the first column was read as row labels; say so if it is payoffs")]
    MayBePayoffs,
    #[error("the first column was read as payoffs; say so if it is row labels")]
    MayBeLabels,
    #[error("the first row was read as payoffs; say so if it is a header")]
    MayBeHeader,
}

impl Note {
    /// The setting that would read the text the other way.
    pub(super) fn setting(&self) -> Option<Setting> {
        Some(match self {
            Self::MayBePair(_) => ("pairs", "yes"),
            Self::MayBePayoffs => ("row_labels", "no"),
            Self::MayBeLabels => ("row_labels", "yes"),
            Self::MayBeHeader => ("header", "yes"),
            _ => return None,
        })
    }
}
