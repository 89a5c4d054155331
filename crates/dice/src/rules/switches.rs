//! House rules: a set of switches, with presets for the common tables.

use base::words::shown;
use serde::{Deserialize, Serialize};

use super::choices::{
    CalzaBarred, Fei, NextOpener, Ones, OnesReturn, PalificoChange, PalificoDue, Penalty, Raise,
    Straight, Wild, WildsEnd, Zhai,
};
use crate::error::{Result, RulesError};

/// The switches that tables disagree on. The default is the `dahua` preset, and [`Rules::from_toml`] sets any others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
// A switch that is missing takes its default, so rules stored before it existed still open.
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// What makes one bid higher than another.
    pub(crate) raise: Raise,
    /// Where bids on ones stand.
    pub(crate) ones: Ones,
    /// Whether a round may open on ones.
    pub(crate) open_on_ones: bool,
    /// The face that counts as any other.
    pub(crate) wild: Wild,
    /// Which bids on the wild face end the wilds.
    pub(crate) wilds_end: WildsEnd,
    /// What it takes to enter 斋.
    pub(crate) zhai: Zhai,
    /// What it takes to leave 斋.
    pub(crate) fei: Fei,
    /// 豹子: a cup whose dice all match counts one extra, or two if they are identical.
    pub(crate) baozi: bool,
    /// What becomes of 顺子.
    pub(crate) straight: Straight,
    /// Whether P players must open with a count of ⌈1.5P⌉, or P for 斋.
    pub(crate) minimum_opening: bool,
    /// A palifico round: nothing is wild, the face is locked, and ones may open.
    pub palifico: bool,
    /// What it takes to come back from halved ones.
    pub(crate) ones_return: OnesReturn,
    /// Who may change the face in a palifico round.
    pub(crate) palifico_change: PalificoChange,
    /// Whether anyone but the bidder may claim that the last bid is exactly right.
    pub(crate) calza: bool,
    /// When they may not.
    pub(crate) calza_barred: CalzaBarred,
    /// Whether the player whose turn it is may call calza too.
    pub(crate) calza_in_turn: bool,
    /// Whether there is 劈, a challenge for twice the stake.
    pub(crate) pi: bool,
    /// The most that 反劈 may double the stake to.
    pub(crate) pi_cap: usize,
    /// Whether anyone but the bidder may challenge, and not just the next player.
    pub(crate) out_of_turn: bool,
    /// What a round of a match costs.
    pub(crate) penalty: Penalty,
    /// Where that is a drink, how many put a player out.
    pub(crate) drink_limit: usize,
    /// Who opens the next round.
    pub(crate) next_opener: NextOpener,
    /// Whether a player's first drop to one die brings a palifico round.
    pub(crate) palifico_due: PalificoDue,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            raise: Raise::CountOrFace,
            ones: Ones::Lowest,
            open_on_ones: true,
            wild: Wild::Ones,
            wilds_end: WildsEnd::Opening,
            zhai: Zhai::Off,
            fei: Fei::Double,
            baozi: false,
            straight: Straight::Ordinary,
            minimum_opening: false,
            palifico: false,
            ones_return: OnesReturn::DoublePlusOne,
            palifico_change: PalificoChange::Never,
            calza: false,
            calza_barred: CalzaBarred::Palifico,
            calza_in_turn: true,
            pi: false,
            pi_cap: 8,
            out_of_turn: false,
            penalty: Penalty::LoseDie,
            drink_limit: 10,
            next_opener: NextOpener::Loser,
            palifico_due: PalificoDue::Perudo,
        }
    }
}

impl Rules {
    /// The names that [`Rules::preset`] knows, the default first.
    pub const PRESETS: &'static [&'static str] =
        &["dahua", "dahua-strict", "bar", "perudo", "openspiel", "joker", "plain"];

    /// The highest limit on drinks.
    pub const MAX_DRINKS: usize = 1000;
    /// The highest cap on the stake of 劈.
    pub(super) const MAX_STAKE: usize = 64;

    /// The rules of a named table.
    pub fn preset(name: &str) -> Result<Self> {
        let dahua = Self::default();
        let lasting = Self { wilds_end: WildsEnd::Never, ..Self::default() };
        Ok(match name.trim().to_lowercase().replace('_', "-").as_str() {
            "dahua" => dahua,
            "dahua-strict" => Self { raise: Raise::Strict, ..dahua },
            "bar" => Self {
                ones: Ones::Highest,
                zhai: Zhai::Same,
                baozi: true,
                straight: Straight::Nothing,
                minimum_opening: true,
                ..lasting
            },
            "perudo" => Self { ones: Ones::Halved, open_on_ones: false, ..lasting },
            "openspiel" => Self { wild: Wild::Highest, ..lasting },
            "joker" => Self { ones: Ones::Barred, open_on_ones: false, ..lasting },
            "plain" => Self { wild: Wild::None, ..lasting },
            _ => {
                return Err(RulesError::UnknownPreset {
                    name: shown(name),
                    presets: Self::PRESETS.join(", "),
                }
                .into());
            }
        })
    }

    /// The preset that has exactly these switches, palifico aside.
    pub fn name(&self) -> Option<&'static str> {
        let ordinary = Self { palifico: false, ..self.clone() };
        let same = |name: &&str| Self::preset(name).is_ok_and(|preset| preset == ordinary);
        Self::PRESETS.iter().copied().find(same)
    }

    /// Whether bids may be 斋. A palifico round has no wilds for 斋 to switch off.
    pub fn has_zhai(&self) -> bool {
        self.zhai != Zhai::Off && !self.palifico
    }

    /// Whether a match has palifico rounds.
    pub(crate) fn has_palifico(&self) -> bool {
        match self.palifico_due {
            PalificoDue::Perudo => self.ones == Ones::Halved,
            due => due == PalificoDue::Always,
        }
    }

    /// The same order of bids and way of counting, with every call and every rule of a match as usual.
    pub(crate) fn bidding_alone(&self) -> Self {
        let Self { calza, calza_barred, calza_in_turn, pi, pi_cap, out_of_turn, .. } =
            Self::default();
        let Self { penalty, drink_limit, next_opener, palifico_due, .. } = Self::default();
        let without_calls =
            Self { calza, calza_barred, calza_in_turn, pi, pi_cap, out_of_turn, ..self.clone() };
        Self { penalty, drink_limit, next_opener, palifico_due, ..without_calls }
    }

    /// Refuses switches that contradict each other.
    pub(crate) fn check(&self) -> Result<()> {
        if self.zhai != Zhai::Off && self.wild != Wild::Ones {
            return Err(RulesError::ZhaiWithoutWildOnes.into());
        }
        if self.zhai != Zhai::Off && self.ones == Ones::Halved {
            return Err(RulesError::ZhaiWithHalvedOnes.into());
        }
        if self.calza && self.penalty != Penalty::LoseDie {
            return Err(RulesError::CalzaWithoutDice.into());
        }
        if !(self.pi_cap.is_power_of_two() && (2..=Self::MAX_STAKE).contains(&self.pi_cap)) {
            return Err(RulesError::PiCap { found: self.pi_cap, most: Self::MAX_STAKE }.into());
        }
        if !(1..=Self::MAX_DRINKS).contains(&self.drink_limit) {
            return Err(
                RulesError::DrinkLimit { found: self.drink_limit, most: Self::MAX_DRINKS }.into()
            );
        }
        Ok(())
    }
}
