//! What cannot be read.

const BID_FORMS: &str = "write the count first, as in 3x4, three fours or 3个4";

/// Why typed text was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum InputError {
    #[error(
        "`{text}` is not a number of dice; give one for all, as in 5, or one a seat, as in 5,3"
    )]
    Cups { text: String },
    #[error(
        "there are {players} players but {cups} cups; give one number of dice, or one a player"
    )]
    CupsAndPlayers { cups: usize, players: usize },
    #[error("`{text}` is not one bid or a challenge; {BID_FORMS}")]
    NotABid { text: String },
    #[error("cannot read bid {place}, at `{text}`; {BID_FORMS}")]
    UnreadableBid { place: usize, text: String },
    #[error("a challenge ends the round, and nothing can follow it; give only the bids before it")]
    RoundOver,
    #[error("`{text}` is not {sides} counts; give how many dice show each face, as in 1,1,2,0,0,1")]
    Counts { text: String, sides: usize },
}
