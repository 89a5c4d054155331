//! Hands as people type them.

use std::iter;

use base::words::shown;

use super::numbers::face_symbol;
use super::tidy;
use crate::error::{InputError, Result, RulesError};
use crate::rules::{Game, Hand};

fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let between = |c: char| c.is_whitespace() || ",;、-./|[](){}\"'".contains(c);
    text.split(between).filter(|piece| !piece.is_empty())
}

/// Reads faces. Where a face may have two digits, a run of digits is one face, unless it is all
/// there is and is as long as the cup.
pub(crate) fn parse_faces(text: &str, sides: usize, cup: usize) -> Result<Vec<usize>> {
    let text = tidy(text);
    let pieces: Vec<&str> = pieces(&text).collect();
    let single_digits = sides <= 9 || matches!(pieces[..], [only] if only.len() == cup);
    let mut faces = Vec::new();
    for piece in pieces {
        if let (false, Ok(face)) = (single_digits, piece.parse()) {
            faces.push(face);
            continue;
        }
        for symbol in piece.chars() {
            let digit = symbol.to_digit(10).map(|digit| digit as usize);
            let face =
                digit.or_else(|| face_symbol(symbol)).ok_or_else(|| RulesError::NotAFace {
                    place: faces.len() + 1,
                    text: shown(&symbol.to_string()),
                    sides,
                })?;
            faces.push(face);
        }
    }
    Ok(faces)
}

impl Game {
    /// Reads the hand of `seat`: `12336`, `1 2 3 3 6`, `[1, 2, 3, 3, 6]`, `⚀⚁⚂⚂⚅` and the like.
    pub fn parse_hand(&self, seat: usize, text: &str) -> Result<Hand> {
        self.hand(seat, &parse_faces(text, self.sides(), self.cup(seat)?)?)
    }

    /// Reads the hand of `seat` from how many dice show each face: `1,1,2,0,0,1`.
    pub fn parse_counts(&self, seat: usize, text: &str) -> Result<Hand> {
        let unreadable = || InputError::Counts { text: shown(text), sides: self.sides() };
        let tidied = tidy(text);
        let counts: Option<Vec<usize>> = match pieces(&tidied).collect::<Vec<_>>()[..] {
            [run] => run.chars().map(|c| c.to_digit(10).map(|count| count as usize)).collect(),
            ref pieces => pieces.iter().map(|piece| piece.parse().ok()).collect(),
        };
        let counts = counts.filter(|counts| counts.len() == self.sides()).ok_or_else(unreadable)?;
        self.check_size(seat, counts.iter().fold(0, |sum, &count| count.saturating_add(sum)))?;
        let faces = (1..).zip(counts).flat_map(|(face, count)| iter::repeat_n(face, count));
        self.hand(seat, &faces.collect::<Vec<_>>())
    }
}
