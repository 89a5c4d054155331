//! What a solve returns.

use std::sync::Arc;

use serde::Serialize;

/// Both players' strategies, and the bounds that they prove.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The first player's expected payoff when both follow these strategies.
    pub value: f64,
    /// The first player's strategy gets at least this, whatever the second does.
    pub lower: f64,
    /// The second player's strategy holds the first to at most this.
    pub upper: f64,
    /// The game's value as a fraction, such as `-1/18`, if the solve was exact.
    pub exact: Option<String>,
    /// Why the solve ended.
    pub status: Status,
    /// What found the strategies.
    pub method: Method,
    /// The time that the solve took, with its proof.
    pub seconds: f64,
    /// The size of the tree.
    pub nodes: usize,
    /// The players' names.
    pub players: [String; 2],
    /// What each player does at each of their information sets, in the order of the sets' numbers.
    pub strategies: [Vec<Decision>; 2],
}

/// The play at one information set.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Decision {
    /// The set's number in the file. For a game that is given by its rules, they count from 1 as they are met.
    pub infoset: u64,
    /// The set's name, which may be empty.
    pub name: String,
    /// For a set without a name in a tree of up to 100,000 nodes, the actions that lead to its first node.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// The probability that a game comes here, when both players follow the solution.
    pub reach: f64,
    /// The actions' names.
    pub actions: Arc<[String]>,
    /// How often each is taken.
    pub probabilities: Vec<f64>,
    /// The same as fractions, if the solve was exact.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact_probabilities: Option<Vec<String>>,
    /// What the player who chooses here can expect from each, if both follow the solution afterwards. At a set
    /// that the opponent never leads to, they are taken to have got there by as few mistakes as possible.
    pub values: Vec<f64>,
}

/// Why a solve ended. The bounds are true in every case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// The target was met, or the answer is exact.
    Solved,
    /// The time ran out.
    TimeLimit,
    /// The monitor cancelled it.
    Cancelled,
}

/// What found a solution's strategies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Method {
    /// Counterfactual regret minimisation alone.
    Cfr,
    /// A linear program in floating point, for at least one player.
    Lp,
    /// Linear programs in fractions.
    Exact,
}
