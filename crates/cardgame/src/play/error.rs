//! What can go wrong in play.

use super::names::SPELLINGS;
use super::{Card, Seat};
use crate::Deck;
use crate::error::grouped;
use crate::limits::{MAX_GAMES, MAX_STRATEGIES};

/// Why a strategy, a move or a history was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message shows what its fields are")]
pub enum Error {
    /// No built-in strategy has this name.
    #[error(
        "unknown strategy {0:?}; the strategies are {all}, and in a comparison file:RATES.csv",
        all = SPELLINGS.join(", ")
    )]
    UnknownStrategy(String),
    /// The strategy has no such parameter, or got it twice.
    #[error("{given:?} is an unknown or repeated parameter; the strategy is written {spelling}")]
    UnknownParameter { given: String, spelling: &'static str },
    /// A parameter is out of its range.
    #[error("{name} cannot be {given:?}; it must be {valid}")]
    BadParameter { name: &'static str, given: String, valid: &'static str },
    /// A comparison has no strategies, or too many.
    #[error("cannot compare {0} strategies; give 1 to {MAX_STRATEGIES} of {all}", all = SPELLINGS.join(", "))]
    StrategyCount(usize),
    /// A simulation has no games, or too many.
    #[error("cannot play {0:?} games; give a whole number from 1 to {max}", max = grouped(MAX_GAMES))]
    GameCount(String),
    /// The deck is past a stated limit.
    #[error("{work} takes at most {limit} cards in a hand or face down, not {cards}")]
    TooManyCards { work: &'static str, cards: usize, limit: usize },
    /// A player was made for a deck that does not lead to this one.
    #[error("the player {0:?} was made for another deck; make it again for this one")]
    OtherDeck(String),
    /// A sheet of rates lacks its titles.
    #[error("a sheet of rates needs a header with the columns n, m, bluff and believe")]
    NoRatesHeader,
    /// A column of such a sheet is repeated, or nearly has a title that is read.
    #[error(
        "the column {0:?} would be ignored; remove it, or give it an unused title among n, m, \
         bluff, believe, guess and guess_another"
    )]
    RatesTitle(String),
    /// A row of such a sheet is at fault.
    #[error("line {line}: {cause}")]
    RatesLine { line: usize, cause: Box<Error> },
    /// Such a sheet cannot be cut into cells.
    #[error(transparent)]
    Cells(#[from] cells::Error),
    /// A row runs past the header.
    #[error("the row has more cells than the header; write decimals with a point, or quote them")]
    LongRatesRow,
    /// A state has two rows that differ.
    #[error("n = {n}, m = {m} has other rates above; keep one row")]
    RatesTwice { n: usize, m: usize },
    /// Two rates of one player leave less than nothing for the third.
    #[error("{0} add up to more than 1; each is a share of all the player's choices")]
    RatesPastOne(&'static str),
    /// A state has no row.
    #[error(
        "there are no rates for n = {n}, m = {m}; give a row for all hands from 1 up to {} and \
         {}, either way round",
        deck.n(), deck.m()
    )]
    MissingRates { n: usize, m: usize, deck: Deck },
    /// The text is not a card.
    #[error("{0:?} is not a card; cards are numbered from 1, and A, J, Q, K are 1, 11, 12, 13")]
    NotACard(String),
    /// The text is not a move.
    #[error("{0:?} is not a move; type \"name 7\" to name a card, or \"guess 7\" to guess it")]
    NotAMove(String),
    /// The text is not a seat.
    #[error("{0:?} is not a seat; the seats are first and second")]
    NotASeat(String),
    /// The deck has no such card.
    #[error("there is no card {card}; the deck has the cards 1 to {cards}")]
    NoSuchCard { card: Card, cards: usize },
    /// A hand lists a card twice.
    #[error("card {0} is in the hand twice; the deck has one of each card")]
    HeldTwice(Card),
    /// A card may be named at most twice.
    #[error("card {0} has been named twice, which is the limit; name another card, or guess")]
    NamedTwice(Card),
    /// No deal leads to this history.
    #[error("turn {turn} of the history, {entry:?}, cannot be: {cause}")]
    ImpossibleHistory { turn: usize, entry: String, cause: String },
    /// A strategy broke the rules.
    #[error("the {seat} player broke the rules: {cause}")]
    Foul { seat: Seat, cause: Box<Error> },
    /// A move came after the guess.
    #[error("the game is over; start the next one")]
    GameOver,
    /// The review would give away the opponent's play.
    #[error("the game is not over; the review comes after a guess")]
    GameNotOver,
    /// The recursion that a strategy rests on could not be solved.
    #[error(transparent)]
    Solver(crate::Error),
    /// The monitor stopped the work.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// Whether the caller's input is at fault, a refused size included.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Solver(cause) => cause.is_bad_input(),
            Self::Cancelled => false,
            _ => true,
        }
    }
}

impl From<crate::Error> for Error {
    fn from(cause: crate::Error) -> Self {
        match cause {
            crate::Error::Cancelled => Self::Cancelled,
            cause => Self::Solver(cause),
        }
    }
}

impl From<base::Stop> for Error {
    fn from(stop: base::Stop) -> Self {
        crate::Error::from(stop).into()
    }
}
