//! The one error of the public interface, which every layer's own converts to.

use base::{FileError, Stop};

use crate::equilibrium::EquilibriumError;
use crate::opponents::LogError;
use crate::rules::{Action, Bid, Hand, Illegal};
use crate::{advice, equilibrium, input, opponents, play, policy, rules, store};

/// Gives [`Error`] each layer's variants under their own names, since programs match on those.
///
/// The messages stay with the layers. After `passing` come the variants that wrap another error,
/// and after `else` the arms for the rest.
macro_rules! gather {
    ($(
        $layer:ident = $path:ty { $($variant:ident $({ $($field:ident: $kind:ty),* })?,)* }
        $(passing $($wrapper:ident),*)? $(else { $($pattern:pat => $arm:expr,)* })?;
    )*) => {
        /// Why a request failed. Seats, places and lines count from 1.
        #[derive(Debug, thiserror::Error)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each variant's message says what it means")]
        pub enum Error {
            $($(
                #[error("{}", $layer::$variant { $($($field: $field.to_owned()),*)? })]
                $variant $({ $($field: $kind),* })?,
            )*)*
            #[error("line {line}: {cause}")]
            OnLine { line: usize, cause: Box<Error> },
            #[error(transparent)]
            File(#[from] FileError),
            #[error("the matrix of policies could not be solved: {0}")]
            Matrix(#[from] zerosum::Error),
            #[error(transparent)]
            Equilibrium(#[from] EquilibriumError),
            #[error("a player failed: {0}")]
            Policy(policy::Error),
            #[error(transparent)]
            Stopped(#[from] Stop),
        }

        $(
            type $layer = $path;

            impl From<$layer> for Error {
                fn from(error: $layer) -> Self {
                    match error {
                        $($layer::$variant { $($($field),*)? } => Self::$variant { $($($field),*)? },)*
                        $($($layer::$wrapper(cause) => cause.into(),)*)?
                        $($($pattern => $arm,)*)?
                    }
                }
            }
        )*
    };
}

gather! {
    OfRules = rules::Error {
        UnknownPreset { name: String },
        ZhaiWithoutWildOnes,
        ZhaiWithHalvedOnes,
        Loop { bids: Vec<Bid> },
        NoOpening { dice: usize },
        Players { players: usize },
        EmptyCup { seat: usize },
        TooManyDice { dice: usize },
        Sides { sides: usize },
        TooLarge { what: &'static str, limit: usize },
        NoSuchSeat { seat: usize, players: usize },
        NotAFace { place: usize, text: String, sides: usize },
        HandSize { found: usize, seat: usize, cup: usize },
        Rerolled { hand: Hand },
        IllegalBid { place: usize, bid: Bid, why: Illegal },
        ForeignRound,
        NothingToChallenge,
        ShowdownOver,
        Deal { hands: usize, seats: usize },
        CalzaWithoutDice,
        PiCap { found: usize },
        DrinkLimit { found: usize },
        IllegalCall { seat: usize, action: Action, why: &'static str },
        MatchPlayers { players: usize },
        MatchOver,
    };
    OfInput = input::Error {
        Cups { text: String },
        CupsAndPlayers { cups: usize, players: usize },
        NotABid { text: String },
        UnreadableBid { place: usize, text: String },
        RoundOver,
        Counts { text: String, sides: usize },
    } passing Rules;
    OfOpponents = opponents::Error {
        Habits,
        UnknownOpponent { name: String, known: Vec<String> },
        MayBeCorrection { log: String, earlier: String, alike: usize, replaced: usize },
    } passing Stopped;
    OfLog = LogError {
        EmptyLog,
        LogRemark { text: String },
        LogName { text: String },
        LogNames { most: usize },
        LogSimilarNames { long: String, short: String },
        LogStrayTurn { text: String },
        LogOutcome { name: String },
        LogDice { text: String },
        LogUnfinished,
        LogTurn { name: String },
        LogAbsent { name: String },
        LogTwoCups { name: String },
        LogCupSize { name: String, found: usize, cup: usize },
        LogWhoLost { name: String },
        LogNoDice { name: String },
        LogCall { name: String, action: Action, why: &'static str },
        Encoding,
    } passing Input, Rules else {
        OfLog::OnLine { line, cause } => Self::OnLine { line, cause: Box::new((*cause).into()) },
    };
    OfEquilibrium = equilibrium::Error {} passing Equilibrium, Rules, Stopped;
    OfAdvice = advice::Error {
        UnknownModel { name: String },
        Opponents { given: usize, others: usize },
        Risk { risk: f64 },
        NoStrategy,
        NothingToSay { seat: usize },
    } passing Equilibrium, Rules;
    OfPlay = play::Error {
        UnknownPlayer { name: String },
        Entrants { given: usize, seats: usize },
        Rounds { rounds: u64, most: u64 },
        CannotLearn,
        RoundNotOver,
        NotADuel { players: usize },
    } passing Matrix, Equilibrium, Advice, Opponents, Rules, Stopped else {
        OfPlay::Policy(cause) => Self::of_policy(cause),
    };
    OfStore = store::Error {
        RulesFile { line: usize, cause: String },
        LockFile { line: usize, cause: String },
        NotProfiles { cause: String },
        Version { found: u64, known: u64 },
    } passing File, Equilibrium, Rules, Opponents;
}

impl Error {
    /// Whether the caller's input is at fault, as opposed to the machine or a cancellation.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::File(error) => error.is_bad_input(),
            Self::Matrix(_) | Self::Stopped(Stop::Cancelled) => false,
            _ => true,
        }
    }

    /// A policy's failure. If it is one of this crate's errors, it comes back as it was.
    fn of_policy(cause: policy::Error) -> Self {
        (cause.downcast::<Self>().map(|ours| *ours))
            .or_else(|cause| cause.downcast::<OfRules>().map(|refusal| (*refusal).into()))
            .or_else(|cause| cause.downcast::<OfEquilibrium>().map(|refusal| (*refusal).into()))
            .or_else(|cause| cause.downcast::<EquilibriumError>().map(|refusal| (*refusal).into()))
            .or_else(|cause| cause.downcast::<Stop>().map(|stop| (*stop).into()))
            .unwrap_or_else(Self::Policy)
    }
}
