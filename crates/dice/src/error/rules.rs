//! What the rules refuse.

/// Why a table, a hand or an action was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum RulesError {
    #[error("no rules are called `{name}`; use {presets}, or a .toml file")]
    UnknownPreset { name: String, presets: String },
    #[error(
        "斋 switches off wild ones, so it needs `wild = \"ones\"`; set that, or `zhai = \"off\"`"
    )]
    ZhaiWithoutWildOnes,
    #[error("`ones = \"halved\"` and 斋 each set the count for a bid on ones; keep one of them")]
    ZhaiWithHalvedOnes,
    #[error(
        "these rules let the bidding loop for ever ({bids}); make `zhai` or `fei` ask for more, or choose another `raise`"
    )]
    Loop { bids: String },
    #[error("the minimum opening is more than the {dice} dice allow; add dice, or switch it off")]
    NoOpening { dice: usize },
    #[error("a {what} has 2 to {most} players, not {players}")]
    Players { what: &'static str, players: usize, most: usize },
    #[error("seat {seat} has no dice; a round needs two players who have some")]
    EmptyCup { seat: usize },
    #[error("a table holds at most {most} dice, not {dice}")]
    TooManyDice { dice: usize, most: usize },
    #[error("a die has 2 to {most} sides, not {sides}")]
    Sides { sides: usize, most: usize },
    #[error("there is no seat {seat}; the seats are 1 to {players}")]
    NoSuchSeat { seat: usize, players: usize },
    #[error("die {place} of the hand is `{text}`, but the faces are 1 to {sides}")]
    NotAFace { place: usize, text: String, sides: usize },
    #[error(
        "the hand has {found} dice, but the cup of seat {seat} holds {cup}; check the hand and \
         each seat's dice (seat 1 opens)"
    )]
    HandSize { found: usize, seat: usize, cup: usize },
    #[error("{hand} is 顺子, which these rules roll again; give the new roll")]
    Rerolled { hand: String },
    #[error("bid {place}, {bid}, is not legal: {why}")]
    IllegalBid { place: usize, bid: String, why: String },
    #[error("these bids were read under other rules; read them again for this game")]
    ForeignRound,
    #[error("there is no bid to challenge yet; open with a bid")]
    NothingToChallenge,
    #[error("this round is over; deal the next one")]
    ShowdownOver,
    #[error("{hands} hands were dealt to {seats} seats; give one a seat")]
    Deal { hands: usize, seats: usize },
    #[error(
        "calza wins a die back, so it needs `penalty = \"lose-die\"`; set that, or `calza = false`"
    )]
    CalzaWithoutDice,
    #[error(
        "each 反劈 doubles the stake, so `pi_cap` is 2, 4, 8 and so on up to {most}, not {found}"
    )]
    PiCap { found: usize, most: usize },
    #[error("`drink_limit` is from 1 to {most}, not {found}")]
    DrinkLimit { found: usize, most: usize },
    #[error("seat {seat} cannot say `{action}` now: {why}")]
    IllegalCall { seat: usize, action: String, why: &'static str },
    #[error("this round is not over; bid or challenge first")]
    RoundNotOver,
    #[error("the match is over; start another")]
    MatchOver,
}
