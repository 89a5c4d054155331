//! Each player's part of a solution, and the spelling of its numbers.

use app::matrix::Solved;
use zerosum::{Dominance, Labels};

use crate::text::in_full;

/// A player with more strategies than this has only the played ones listed.
pub const LIST_ALL_UP_TO: usize = 20;

pub struct Side<'a> {
    pub name: String,
    pub probabilities: &'a [f64],
    pub fractions: Option<&'a [String]>,
    pub analysis: Option<SideAnalysis<'a>>,
    labels: &'a Labels,
    seat: usize,
}

pub struct SideAnalysis<'a> {
    pub is_unique: bool,
    pub ranges: &'a [[f64; 2]],
    pub exact_ranges: Option<&'a [[String; 2]]>,
    pub payoffs: &'a [f64],
    pub dominated: &'a [Option<Dominance>],
}

impl<'a> Side<'a> {
    pub fn both(Solved { solution, labels, .. }: &'a Solved) -> [Self; 2] {
        [0, 1].map(|seat| {
            let role = ["Row player", "Column player"][seat];
            let name = match &labels.players {
                Some(players) if !players[seat].is_empty() => format!("{role} ({})", players[seat]),
                _ => role.to_owned(),
            };
            let analysis = solution.analysis.as_ref().map(|all| SideAnalysis {
                is_unique: [all.row_unique, all.column_unique][seat],
                ranges: [&all.row_range, &all.column_range][seat],
                exact_ranges: [&all.exact_row_range, &all.exact_column_range][seat].as_deref(),
                payoffs: [&all.row_payoffs, &all.column_payoffs][seat],
                dominated: [&all.row_dominated, &all.column_dominated][seat],
            });
            let fractions = [&solution.exact_row, &solution.exact_column][seat].as_deref();
            Self {
                name,
                probabilities: [&solution.row, &solution.column][seat],
                fractions,
                analysis,
                labels,
                seat,
            }
        })
    }

    pub fn label(&self, strategy: usize) -> String {
        [Labels::row, Labels::column][self.seat](self.labels, strategy)
    }

    pub fn listed(&self) -> Vec<usize> {
        let count = self.probabilities.len();
        (0..count).filter(|&k| count <= LIST_ALL_UP_TO || self.probabilities[k] > 0.0).collect()
    }

    /// What dominates a strategy, as in `strictly, by 0.5 × Up + 0.5 × Down`.
    pub fn dominance(&self, dominance: &Option<Dominance>) -> String {
        let Some(Dominance { strict, by, probabilities, .. }) = dominance else {
            return String::new();
        };
        let part = |(&strategy, &share): (&usize, &f64)| match by.len() {
            1 => self.label(strategy),
            _ => format!("{} × {}", rounded(share, 3), self.label(strategy)),
        };
        let mix = base::words::joined(by.iter().zip(probabilities).map(part), " + ");
        format!("{}, by {mix}", if *strict { "strictly" } else { "weakly" })
    }
}

/// At most so many significant digits.
pub fn rounded(number: f64, digits: usize) -> String {
    let shorter = format!("{number:.*e}", digits - 1).parse().ok();
    in_full(shorter.filter(|shorter: &f64| shorter.is_finite()).unwrap_or(number))
}
