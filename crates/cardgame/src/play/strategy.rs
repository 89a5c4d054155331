//! The interface of any way to play.

use super::{Card, Chance, Move, View};

/// Any way to play. It sees its own cards and the whole history, and may learn from game to game.
///
/// ```
/// use cardgame::play::{Chance, Move, Player, Schedule, Strategy, View, simulate};
/// #[derive(Clone)]
/// struct Lowest;
/// impl Strategy for Lowest {
///     fn choose(&mut self, view: &View, _: &mut Chance) -> Move {
///         Move::Guess(view.cards().find(|&card| !view.holds(card)).unwrap())
///     }
/// }
/// let (player, deck) = (Player::new("lowest", Lowest), cardgame::Deck::new(1, 1)?);
/// let games = simulate(deck, &player, &player, Schedule::new(10_000, 7), &zerosum::Silent)?;
/// assert!((games.win_rate - 0.5).abs() < 4.0 * games.standard_error);
/// # Ok::<(), cardgame::play::Error>(())
/// ```
pub trait Strategy: Send {
    /// The next move. Draw on `chance` alone, so that a seed repeats the games.
    fn choose(&mut self, view: &View, chance: &mut Chance) -> Move;

    /// Takes in a finished game, with the cards that lay face down.
    fn learn(&mut self, view: &View, hidden: &[Card]) {
        let _ = (view, hidden);
    }
}
