//! What can be wrong with a log.

const LOG_FORMS: &str = "write turns as `Ann 3x4, Bob 4x4, Ann challenge` and cups as `Ann had \
                         12336`, or use a sheet headed `player,action,cup`";

/// Why a log was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum LogError {
    #[error("the log has no rounds; {LOG_FORMS}")]
    Empty,
    #[error("cannot read `{text}`; {LOG_FORMS}; start a title or a comment with `# `")]
    Remark { text: String },
    #[error("`{text}` is not a player's name; start each turn with who took it")]
    Name { text: String },
    #[error("the log names more than {most} players; check that each keeps one name")]
    Names { most: usize },
    #[error(
        "`{long}` may be {short} and a word that is not known; drop the word, or if this is the \
         whole name, write `[{long}]` in one of their turns"
    )]
    SimilarNames { long: String, short: String },
    #[error("`{text}` is outside the sheet's columns; give each turn a row under the header")]
    StrayTurn { text: String },
    #[error(
        "{name} is named at this challenge, but neither made the last bid nor challenged it; check \
         the name, and look for a missing turn"
    )]
    Outcome { name: String },
    #[error(
        "`{text}` is not a number of dice; give a whole number, such as 4, or if it is a cup, head its column `cup`"
    )]
    Dice { text: String },
    #[error("this round has no challenge; add who challenged, or check where the next begins")]
    Unfinished,
    #[error(
        "{name} plays out of turn; look for a missing turn or challenge above, or a misspelt name"
    )]
    Turn { name: String },
    #[error("{name} shows a cup but had no seat in this round; check the name")]
    Absent { name: String },
    #[error("{name} shows two different cups in one round; keep one")]
    TwoCups { name: String },
    #[error(
        "the cup of {name} shows {found} dice, not {cup}; mend it, or give their dice (with the table, \
         in a dice column, or as `{name} has {found} dice`)"
    )]
    CupSize { name: String, found: usize, cup: usize },
    #[error(
        "the dice of this round depend on who lost the last; add its cups, or say `{name} loses` or `{name} wins` after it"
    )]
    WhoLost { name: String },
    #[error(
        "{name} has no dice left; check who lost them, or for a new match say `{name} has 5 dice`"
    )]
    NoDice { name: String },
    #[error("{name} cannot say `{action}` here: {why}")]
    Call { name: String, action: String, why: &'static str },
    #[error(
        "it is not clear which round the cup of {name} belongs to; put a heading such as `Round 2` \
         where the next round starts"
    )]
    WhichRound { name: String },
    #[error(
        "`{name}` is named in this line alone, and may be misspelt; mend it, or if this is another \
         player, give the table {players} players or add a line like `{name} has 5 dice`"
    )]
    LoneName { name: String, players: usize },
    #[error("the header has no `{lacking}` column; give that heading to the column of {content}")]
    NoColumn { lacking: &'static str, content: &'static str },
    #[error(transparent)]
    Cells(#[from] cells::Error),
    #[error(
        "{log} may be a correction of {earlier}: {alike} of its rounds are alike. \
         Say whether it replaces {replaced} earlier rounds, or is of other rounds"
    )]
    MayBeCorrection { log: String, earlier: String, alike: usize, replaced: usize },
}
