//! House rules: a set of switches, with presets for the common tables.

use serde::{Deserialize, Serialize};

use super::Error;
use base::words::shown;

/// What makes one bid higher than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Raise {
    /// A higher count of any face, or the same count of a higher face.
    CountOrFace,
    /// Neither count nor face may fall, and one must rise.
    Strict,
}

/// Where bids on ones stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ones {
    /// Below the twos.
    Lowest,
    /// Above every other face.
    Highest,
    /// As in Perudo: from a count q, going to ones needs ⌈q/2⌉, and coming back 2q + 1.
    Halved,
    /// Ones cannot be bid.
    Barred,
}

/// The face that counts as any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Wild {
    /// The ones.
    Ones,
    /// The die's highest face.
    Highest,
    /// No face.
    None,
}

/// Which bids on the wild face end the wilds for the rest of the round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum WildsEnd {
    /// None does.
    Never,
    /// Only the opening bid.
    Opening,
    /// Every one.
    AnyBid,
}

/// What it takes to enter 斋 (a bid for which ones are not wild) from a count q.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Zhai {
    /// There is no 斋.
    Off,
    /// An ordinary raise, or the same bid made 斋.
    Same,
    /// A count of q − 1.
    OneLess,
    /// A count of ⌈q/2⌉ + 1.
    HalfPlusOne,
}

/// What it takes to leave 斋 (飞) from a count q.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fei {
    /// A count of 2q.
    Double,
    /// A count of q + 2.
    PlusTwo,
    /// A count of 2q + 1.
    DoublePlusOne,
}

/// What becomes of 顺子, a cup of five dice that all differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Straight {
    /// It counts like any other cup.
    Ordinary,
    /// It counts nothing.
    Nothing,
    /// It is rolled again.
    Reroll,
}

/// The switches that tables disagree on. The default is the `dahua` preset.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
// A switch that is missing takes its default, so rules stored before it existed still open.
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// What makes one bid higher than another.
    pub raise: Raise,
    /// Where bids on ones stand.
    pub ones: Ones,
    /// Whether a round may open on ones.
    pub open_on_ones: bool,
    /// The face that counts as any other.
    pub wild: Wild,
    /// Which bids on the wild face end the wilds.
    pub wilds_end: WildsEnd,
    /// What it takes to enter 斋.
    pub zhai: Zhai,
    /// What it takes to leave 斋.
    pub fei: Fei,
    /// 豹子: a cup whose dice all match counts one extra, or two if they are identical.
    pub baozi: bool,
    /// What becomes of 顺子.
    pub straight: Straight,
    /// Whether P players must open with a count of ⌈1.5P⌉, or P for 斋.
    pub minimum_opening: bool,
    /// A palifico round: nothing is wild, the face is locked, and ones may open.
    pub palifico: bool,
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
        }
    }
}

impl Rules {
    /// The names that [`Rules::preset`] knows, the default first.
    pub const PRESETS: &'static [&'static str] =
        &["dahua", "dahua-strict", "bar", "perudo", "openspiel", "joker", "plain"];

    pub(crate) fn named(name: &str) -> Result<Self, Error> {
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
            _ => return Err(Error::UnknownPreset { name: shown(name) }),
        })
    }

    /// The preset that has exactly these switches, palifico aside.
    pub fn name(&self) -> Option<&'static str> {
        let ordinary = Self { palifico: false, ..self.clone() };
        let same = |name: &&str| Self::named(name).is_ok_and(|preset| preset == ordinary);
        Self::PRESETS.iter().copied().find(same)
    }

    /// Whether bids may be 斋. A palifico round has no wilds for 斋 to switch off.
    pub fn has_zhai(&self) -> bool {
        self.zhai != Zhai::Off && !self.palifico
    }

    /// Refuses switches that contradict each other.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.zhai != Zhai::Off && self.wild != Wild::Ones {
            return Err(Error::ZhaiWithoutWildOnes);
        }
        if self.zhai != Zhai::Off && self.ones == Ones::Halved {
            return Err(Error::ZhaiWithHalvedOnes);
        }
        Ok(())
    }
}
