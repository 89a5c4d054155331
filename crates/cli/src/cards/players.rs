//! What the commands with real cards share.

use cardgame::play::{Card, Seat, Turn};

pub const STRATEGIES: &str = "\
Strategies:
  equilibrium                  perfect play
  naive                        the recursion without bluffs; it always believes
  uniform[:BIAS]               names any unrevealed card; BIAS (0 to 1) favours those it lacks
  always-bluff                 names its own cards while it can
  guess-now                    guesses on its first turn
  echo[:unshown]               names back the card just named (only if it did not show it)
  fixed[:BLUFF:BELIEVE]        bluffs and believes at these rates (default 0.25 each)
  adaptive[:BLUFFS:ASKS:folk]  learns the opponent's bluff rate, from a Beta prior (default 1, 1)";

/// `1 4 7`.
pub fn list(cards: &[Card]) -> String {
    if cards.is_empty() {
        return "none".to_owned();
    }
    base::words::joined(cards, " ")
}

/// A naming, told to the player in `seat`. A turn holds nothing that tells a bluff from an ask.
pub fn tell(turn: Turn, seat: Seat) -> String {
    let card = turn.card;
    match (turn.seat == seat, turn.shown) {
        (true, true) => format!("You name {card}, and the opponent shows it."),
        (true, false) => format!("You name {card}, and the opponent does not show it."),
        (false, true) => format!("The opponent names {card}, and you show it."),
        (false, false) => format!("The opponent names {card}, which you do not hold."),
    }
}

#[cfg(test)]
mod tests {
    use cardgame::play::Builtin;

    #[test]
    fn the_help_lists_every_strategy() {
        for strategy in Builtin::ALL {
            assert!(super::STRATEGIES.contains(&format!("\n  {strategy}")), "{strategy}");
        }
    }
}
