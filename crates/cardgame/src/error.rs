//! What can go wrong.

use crate::limits::{MAX_CARDS, MAX_LINEAR_CARDS, MAX_TAYLOR_HIDDEN, MAX_TAYLOR_LEAD};

/// Why a question about the card game has no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message shows what its fields are")]
pub enum Error {
    /// The text is not a whole number from 0 up.
    #[error("{0:?} is not a number of cards; give a whole number from 0 to {max}", max = grouped(MAX_CARDS as u64))]
    NotACount(String),
    /// A list of numbers seems to have a comma inside one of them.
    #[error("in {0:?} a comma ends a number; write thousands as 10000, 10_000 or 1e4")]
    SplitCount(String),
    /// No method takes so many cards.
    #[error("{0} cards are past the limit of {max}; give fewer", max = grouped(MAX_CARDS as u64))]
    TooManyCards(String),
    /// The deck is not one for the method `taylor`.
    #[error(
        "the method taylor takes hands that differ by at most {lead}, with up to {MAX_TAYLOR_HIDDEN} cards hidden; for \
         others, use the method band, with up to {max} cards a hand",
        lead = grouped(MAX_TAYLOR_LEAD as u64), max = grouped(MAX_LINEAR_CARDS as u64)
    )]
    NotNearlyEven,
    /// No card lies face down.
    #[error("with no hidden card there is nothing to guess; hide 1 or more")]
    NothingHidden,
    /// The cards that are not hidden do not make two equal hands.
    #[error(
        "{cards} cards, with {hidden} hidden, do not make two equal hands; give a deck of {}, or \
         the size of each hand",
        if *cards < MAX_CARDS { cards + 1 } else { cards - 1 }.max(*hidden)
    )]
    UnevenDeal { cards: usize, hidden: usize },
    /// A table was to start past its end.
    #[error(
        "the table would start at {from} cards but end at {to}; give the largest hands as well"
    )]
    EmptyWindow { from: usize, to: usize },
    /// A table's rows would not move on.
    #[error("a step of 0 cards goes nowhere; give 1 or more")]
    NoStep,
    /// A series has no sizes, or hands in no ratio.
    #[error("a series needs at least one size, and a ratio above 0, such as 0.5")]
    NoSeries,
    /// A name is not one of those on offer.
    #[error("there is no {what} {name:?}; choose from {choices}")]
    UnknownChoice { what: &'static str, name: String, choices: String },
    /// The naive recursion was to be compared with itself.
    #[error("the gap is the equilibrium less the naive recursion; use a method other than naive")]
    GapOfNaive,
    /// The work is past a stated limit. `needed` is `u64::MAX` if it is more than that.
    #[error("{work} needs {} {unit}, past the limit of {}; {advice}", amount(*.needed), grouped(*.limit))]
    TooLarge { work: String, needed: u64, limit: u64, unit: &'static str, advice: &'static str },
    /// The work is within the limits, but the system refused the memory.
    #[error(
        "this needs {} MB of memory at once, which the system refused; choose a smaller deck, or \
         ask for one value by the method band, which needs the least",
        grouped(.bytes.div_ceil(1_000_000))
    )]
    OutOfMemory { bytes: u64 },
    /// A stage game could not be solved.
    #[error("a stage game could not be solved: {0}")]
    Stage(zerosum::Error),
    /// The monitor stopped the work.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// Whether the caller's input is at fault, a refused size included.
    pub fn is_bad_input(&self) -> bool {
        !matches!(self, Self::Stage(_) | Self::Cancelled)
    }
}

/// Spells 1234567 as `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

fn amount(needed: u64) -> String {
    if needed == u64::MAX { "over 10^19".to_owned() } else { grouped(needed) }
}

/// `vec![value; length]`, but an error where that would abort the process.
pub(crate) fn filled<T: Clone>(value: T, length: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    let bytes = length as u64 * size_of::<T>() as u64;
    items.try_reserve_exact(length).map_err(|_| Error::OutOfMemory { bytes })?;
    items.resize(length, value);
    Ok(items)
}

/// The card game sets no limit on time or memory, so only its monitor stops it.
impl From<base::Stop> for Error {
    fn from(_: base::Stop) -> Self {
        Self::Cancelled
    }
}
