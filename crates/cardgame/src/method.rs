//! The ways to solve the game, what each can take, and which is fastest.

use std::str::FromStr;

use base::words::joined;
use serde::Serialize;
use strum::{Display, IntoStaticStr, VariantArray};

use crate::limits::{
    MAX_HIDDEN_SWEEP_STATES, MAX_LINEAR_CARDS, MAX_LP_STATES, MAX_MEMO_STATES, MAX_PICKED_WORK,
    MAX_SWEEP_STATES,
};
use crate::walk::WALK_COST;
use crate::{Deck, Error, band, taylor};

/// How values are computed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[derive(Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// The fastest that gives 12 decimals. A result names the method that ran, never this.
    #[default]
    Auto,
    /// The closed form of every state.
    Sweep,
    /// A rigorous enclosure, rounding included.
    Band,
    /// The same for nearly even hands of any size, in logarithmic time.
    Taylor,
    /// A linear program for every state: the reference, which needs no closed form.
    Lp,
    /// Fractions.
    Exact,
    /// The recursion without bluffs. Its result is not the equilibrium.
    Naive,
    /// The equilibrium's recursion as it is written, memoised: the baseline for research.
    Memo,
    /// The naive recursion as it is written, memoised.
    NaiveMemo,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether it solves the game without bluffs, in place of the real one.
    pub fn is_naive(self) -> bool {
        matches!(self, Self::Naive | Self::NaiveMemo)
    }

    /// The method that will compute one value, if the deck is within its limits.
    pub(crate) fn for_value(self, deck: Deck) -> Result<Self, Error> {
        let states = match self {
            Self::NaiveMemo => 2 * deck.n.min(deck.m) as u64,
            _ => deck.open_states(),
        };

        let each = if deck.hidden == 1 { 1.0 } else { WALK_COST };
        match self {
            Self::Auto
                if !deck.is_final()
                    && taylor::reaches(deck)
                    && taylor::cost(deck) < band::cost(deck) =>
            {
                Self::Taylor
            }
            Self::Auto if band::cost(deck) < each * states as f64 => Self::Band,
            Self::Auto if Self::Sweep.checked(deck, states).is_err() => Self::Band,
            Self::Auto => Self::Sweep,
            chosen => chosen,
        }
        .checked(deck, states)
    }

    /// The method that will fill a table, if the deck is within its limits.
    pub(crate) fn for_table(self, deck: Deck) -> Result<Self, Error> {
        let method = match self {
            Self::Auto => Self::Sweep,
            // It starts by the band, and a whole table ends before its blocks would begin.
            Self::Taylor => Self::Band,
            chosen => chosen,
        };
        method.checked(deck, deck.table_entries())
    }

    pub(crate) fn checked(self, deck: Deck, states: u64) -> Result<Self, Error> {
        let limit = match self {
            Self::Taylor if !taylor::reaches(deck) => return Err(Error::NotNearlyEven),
            Self::Taylor => return Ok(self),
            Self::Naive if taylor::reaches(deck) => return Ok(self),
            _ if deck.n.max(deck.m) > MAX_LINEAR_CARDS => {
                return Err(Error::TooLarge {
                    work: format!("a game of {} by {} cards", deck.n, deck.m),
                    needed: deck.n.max(deck.m) as u64,
                    limit: MAX_LINEAR_CARDS as u64,
                    unit: "cards in a hand",
                    advice: "only the method taylor goes further, and only if in every state the hands differ by at most 1,000 cards, with up to 100 hidden",
                });
            }
            Self::Band if deck.hidden > 1 => {
                let (work, unit) = (band::cost(deck) as u64, "steps (estimated)");
                return self.within(deck, work, MAX_PICKED_WORK, unit).map(|()| self);
            }
            Self::Sweep if deck.hidden > 1 => MAX_HIDDEN_SWEEP_STATES,
            Self::Sweep => MAX_SWEEP_STATES,
            Self::Lp => MAX_LP_STATES,
            Self::Memo | Self::NaiveMemo => MAX_MEMO_STATES,
            // `exact` is limited by the length of its fractions, which it forecasts itself.
            Self::Auto | Self::Band | Self::Naive | Self::Exact => u64::MAX,
        };
        self.within(deck, states, limit, "states").map(|()| self)
    }

    /// Refuses work past a limit, and names the method that would serve.
    pub(crate) fn within(
        self,
        deck: Deck,
        needed: u64,
        limit: u64,
        unit: &'static str,
    ) -> Result<(), Error> {
        if needed <= limit {
            return Ok(());
        }
        let sweepable = deck.open_states() <= MAX_HIDDEN_SWEEP_STATES;
        let is_banded = deck.hidden == 1 || band::cost(deck) <= MAX_PICKED_WORK as f64;
        let advice = match (self.is_naive(), sweepable, is_banded) {
            (true, ..) => "use the method naive",
            (_, false, _) if taylor::reaches(deck) => {
                "use the method taylor, which proves its bounds"
            }
            (_, true, true) => "use the method sweep, or band for proven bounds",
            (_, false, true) => "use the method band, which proves 12 decimals",
            (_, true, false) => "use the method sweep",
            _ => "choose smaller hands, or hide fewer cards",
        };
        let work = format!("the method {self} on {} by {} cards", deck.n, deck.m);
        Err(Error::TooLarge { work, needed, limit, unit, advice })
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        choose("method", name, Self::ALL)
    }
}

/// Finds the choice that a name stands for.
pub(crate) fn choose<T>(what: &'static str, name: &str, choices: &[T]) -> Result<T, Error>
where
    T: Copy + std::fmt::Display,
{
    let unknown =
        || Error::UnknownChoice { what, name: name.into(), choices: joined(choices, ", ") };
    base::words::choose(name, choices).ok_or_else(unknown)
}
