//! Why a game or a strategy was refused.

/// Why a game or a strategy was refused. A path lists the actions from the root, and players count from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message documents it")]
#[non_exhaustive]
pub enum Error {
    #[error("line {line}: {problem}")]
    Unreadable { line: usize, problem: String },
    #[error("only a game of two players can be solved, and this one has {0}")]
    Players(usize),
    #[error(
        "the game is not zero-sum: the payoffs add up to {} after {}, but to {} after {}; \
         they must have the same sum however the game ends",
        sums[0], paths[0], sums[1], paths[1]
    )]
    GeneralSum { sums: [String; 2], paths: [String; 2] },
    #[error(
        "the game has imperfect recall: the {} player reaches information set {infoset} both by {} and by {}, \
         and so forgets something that they knew or did; split that set",
        if *player == 1 { "first" } else { "second" }, paths[0], paths[1]
    )]
    ImperfectRecall { player: usize, infoset: String, paths: [String; 2] },
    #[error("at {path}: {problem}")]
    BadState { path: String, problem: String },
    #[error("the game has more than {limit} {what}, which is the limit; {fix}")]
    TooLarge { limit: usize, what: &'static str, fix: &'static str },
    #[error("{0}")]
    BadStrategy(String),
    #[error(transparent)]
    BadSetting(#[from] base::BadSetting),
}
