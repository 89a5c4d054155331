//! The sentences that the solving commands share.

use std::io::{self, Write};

use cardgame::{Deck, Method, Value};

/// `The 11-card game (5 + 5 + 1 hidden)`.
pub fn game(deck: Deck) -> String {
    let (n, m, hidden) = (deck.n(), deck.m(), deck.hidden());
    format!("The {}-card game ({n} + {m} + {hidden} hidden)", n + m + hidden)
}

/// A probability as `53.885%`, with more decimals where fewer would pass for 0, a half or 1.
pub fn percent(probability: f64) -> String {
    let distance = |landmark: f64| (probability - landmark).abs() * 100.0;
    let nearest = distance(0.0).min(distance(0.5)).min(distance(1.0));
    if probability > 0.0 && probability < 1e-12 {
        return format!("{:.1e}%", probability * 100.0);
    }
    // A difference past the twelfth decimal of the probability may be rounding.
    let decimals = (3..=10).find(|&decimals| nearest >= 0.1_f64.powi(decimals));
    format!("{:.*}%", decimals.unwrap_or(3) as usize, probability * 100.0)
}

/// Who wins the game, and how surely.
pub fn verdict(out: &mut dyn Write, deck: Deck, value: f64, method: Method) -> io::Result<()> {
    writeln!(out, "{}:", game(deck))?;
    let odds = format!("{} against {}", percent(value), percent(1.0 - value));
    if deck.m() == 0 {
        writeln!(out, "The first player has a sure win: every card that they lack is hidden.")
    } else if (value - 0.5).abs() < 1e-12 && deck.m() > 1_000_000 {
        writeln!(
            out,
            "The game is even to twelve decimals. What is left is its edge, the value less ½."
        )
    } else if method.is_naive() {
        writeln!(out, "If nobody could bluff, the first player would win {odds}.")
    } else {
        writeln!(out, "Nobody has a sure win. With best play the first player wins {odds}.")
    }
}

/// The value in full, its evidence, and how it was found.
pub fn evidence(out: &mut dyn Write, solved: &Value) -> io::Result<()> {
    writeln!(out, "value   {}", solved.value)?;
    if let Some(exact) = &solved.exact {
        writeln!(out, "exact   {exact}")?;
    }
    if let (Some(lower), Some(upper)) = (solved.lower, solved.upper) {
        writeln!(out, "lower   {lower}")?;
        writeln!(out, "upper   {upper}")?;
        writeln!(out, "width   {:.1e}, rounding included", upper - lower)?;
    }
    writeln!(out, "edge    {:e}, the value less ½", solved.edge)?;
    if let (Some(lower), Some(upper)) = (solved.edge_lower, solved.edge_upper) {
        let doubt =
            if lower < 0.0 && 0.0 < upper { ": too close to tell who is ahead" } else { "" };
        writeln!(out, "        proven from {lower:e} to {upper:e}{doubt}")?;
    }
    writeln!(out, "method  {}, in {:.6} s", solved.method, solved.seconds)
}

#[cfg(test)]
mod tests {
    use super::percent;

    #[test]
    fn a_small_edge_or_risk_is_not_rounded_away() {
        let shown = [0.538_850_9, 0.5, 1.0, 0.500_000_06, 1.0 - 2e-8, 3e-9, 2e-18].map(percent);
        let expected = [
            "53.885%",
            "50.000%",
            "100.000%",
            "50.000006%",
            "99.999998%",
            "0.0000003%",
            "2.0e-16%",
        ];
        assert_eq!(shown, expected);
    }
}
