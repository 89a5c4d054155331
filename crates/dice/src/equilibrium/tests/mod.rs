//! Tests that need to build or spoil a strategy by hand.

mod certificate;
mod files;
mod solving;

use zerosum::Silent;

use super::{Options, Solution, solve};
use crate::{Game, Rules};

fn game(rules: &str, cups: [usize; 2], sides: usize) -> Game {
    Game::new(Rules::preset(rules).unwrap(), &cups, sides).unwrap()
}

fn solved(game: &Game, target: f64) -> Solution {
    solve(game, &Options::default().target(target), &Silent).unwrap()
}
