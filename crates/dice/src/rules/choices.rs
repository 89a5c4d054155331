//! What each switch of the house rules can be set to.

use serde::{Deserialize, Serialize};

/// What makes one bid higher than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Raise {
    /// A higher count of any face, or the same count of a higher face.
    CountOrFace,
    /// Neither count nor face may fall, and one must rise.
    Strict,
    /// A higher face at any count, or the same face at a higher count.
    FaceOrCount,
}

/// Where bids on ones stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ones {
    /// Below the twos.
    Lowest,
    /// Above every other face.
    Highest,
    /// As in Perudo: from a count q, going to ones needs ⌈q/2⌉, and [coming back](OnesReturn) 2q + 1.
    Halved,
    /// Ones cannot be bid.
    Barred,
}

/// The face that counts as any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Wild {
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
pub(crate) enum WildsEnd {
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
pub(crate) enum Zhai {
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
pub(crate) enum Fei {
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
pub(crate) enum Straight {
    /// It counts like any other cup.
    Ordinary,
    /// It counts nothing.
    Nothing,
    /// It is rolled again.
    Reroll,
}

/// What it takes to come back from halved ones at a count q.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum OnesReturn {
    /// A count of 2q + 1.
    DoublePlusOne,
    /// A count of 2q. Going to ones then takes more than half the count.
    Double,
}

/// Who may change the face in a palifico round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PalificoChange {
    /// Nobody.
    Never,
    /// A player with one die, by an ordinary raise.
    OneDie,
}

/// What a round of a match costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Penalty {
    /// The loser gives up a die, and the last player with dice wins.
    LoseDie,
    /// The winner sheds a die, and the first player with none wins.
    ShedDie,
    /// The loser drinks, and the cups stay full.
    Drink,
}

/// Who opens the next round of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum NextOpener {
    /// The loser of the last.
    Loser,
    /// Its winner.
    Winner,
}

/// Whether a match has palifico rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PalificoDue {
    /// Only where the ones are halved, as in Perudo.
    Perudo,
    /// Under any rules.
    Always,
    /// Under none.
    Never,
}

/// When calza may not be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum CalzaBarred {
    /// In a palifico round.
    Palifico,
    /// With two players left.
    TwoPlayers,
    /// In either case.
    Both,
}
