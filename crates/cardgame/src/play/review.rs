//! What each of a player's choices cost.

use serde::Serialize;

use super::response::Response;
use super::{Action, Card, Move, Outcome, Policy, View};

/// A difference in win probability below this is rounding, and costs nothing.
const ROUNDING: f64 = 1e-12;

/// One kind of move that was open to the player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Prospect {
    /// The kind of move.
    pub action: Action,
    /// Its win probability against this opponent, on what the player knew, with best play after it.
    pub win: f64,
    /// How often the equilibrium takes it.
    pub equilibrium: f64,
}

/// One of the player's turns.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Decision {
    /// The turn of the game, counted from 1 over both players.
    pub turn: usize,
    /// The move that was made.
    pub played: Move,
    /// What kind of move that was.
    pub action: Action,
    /// Its win probability. See [`Prospect::win`].
    pub win: f64,
    /// The best kind of move: the one that was made, unless another wins more.
    pub best: Action,
    /// How much more the best move wins.
    pub cost: f64,
    /// Every kind of move that was open, best first.
    pub options: Vec<Prospect>,
}

impl Decision {
    pub(super) fn judge(
        view: &View,
        played: Move,
        response: &Response,
        equilibrium: &dyn Policy,
    ) -> Self {
        let prospects = response.prospects(view);
        let mut options: Vec<Prospect> = Vec::new();
        for action in view.moves().map(|legal| view.classify(legal)) {
            if options.iter().all(|option| option.action != action) {
                let share = view.actions(equilibrium).find(|&(taken, _)| taken == action);
                let equilibrium = share.map_or(0.0, |(_, probability)| probability);
                options.push(Prospect { action, win: prospects(action), equilibrium });
            }
        }
        // Among moves that win alike, the equilibrium's favourite is the one to recommend.
        let rank = |option: &Prospect| ((option.win / ROUNDING).round(), option.equilibrium);
        options.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal));
        let action = view.classify(played);
        let win = prospects(action);
        let (best, cost) = match options[0].win - win {
            cost if cost > ROUNDING => (options[0].action, cost),
            _ => (action, 0.0),
        };
        Self { turn: view.history().len() + 1, played, action, win, best, cost, options }
    }
}

/// A finished game, with all cards face up.
///
/// Costs judge choices, not luck: on average, a player wins `best_win` less `total_cost`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// How the game ended.
    pub outcome: Outcome,
    /// Whether the player won.
    pub won: bool,
    /// The cards that lay face down.
    pub hidden: Vec<Card>,
    /// The opponent's cards.
    pub opponent_hand: Vec<Card>,
    /// The turns, counted from 1, on which the opponent bluffed.
    pub opponent_bluffs: Vec<usize>,
    /// What the best play against this opponent wins from this seat, before the deal.
    pub best_win: f64,
    /// The player's turns.
    pub decisions: Vec<Decision>,
    /// The sum of their costs.
    pub total_cost: f64,
}
