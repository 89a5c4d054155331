//! Von Neumann's poker. Each player antes 1 and draws one of 100 hands. The first checks, or bets 2, which the
//! second may call. With infinitely many hands, the first wins 1/9, and bets the lowest 1/9 and the highest 2/9.

use gametree::{State, Tree, Turn};

const HANDS: u32 = 100;
const BET: f64 = 2.0;

/// Both hands, from 1, and then each player's stake beyond the ante: 0 to check or fold, and 1 to bet or call.
struct Poker(Vec<u32>);

impl State for Poker {
    type Action = u32;

    fn turn(&self) -> Turn<u32> {
        let choice = |player, hand: u32| Turn::Player {
            player,
            infoset: hand.to_string(),
            actions: vec![0, 1],
        };
        let showdown = |first: u32, second: u32| f64::from(first.cmp(&second) as i8);
        match self.0[..] {
            [first, _] => choice(0, first),
            [first, second, 0] => Turn::Over(showdown(first, second)),
            [_, second, _] => choice(1, second),
            [_, _, _, 0] => Turn::Over(1.0),
            [first, second, _, _] => Turn::Over((1.0 + BET) * showdown(first, second)),
            _ => Turn::Chance((1..=HANDS).map(|hand| (hand, 1.0 / f64::from(HANDS))).collect()),
        }
    }

    fn after(&self, action: &u32) -> Self {
        Self([&self.0[..], &[*action]].concat())
    }
}

fn main() -> Result<(), gametree::Error> {
    let solution = Tree::from_rules("Von Neumann's poker", Poker(Vec::new()))?.solve()?;
    println!("The first player wins {:.6} a hand.", solution.value);
    for decision in solution.strategies[0].iter().filter(|decision| decision.probabilities[1] > 0.0)
    {
        println!("Hand {:>3} bets {:.3}", decision.name, decision.probabilities[1]);
    }
    Ok(())
}

#[test]
fn the_value_is_near_that_of_the_continuous_game() {
    let solution = Tree::from_rules("", Poker(Vec::new())).unwrap().solve().unwrap();
    assert!((solution.value - 1.0 / 9.0).abs() < 1e-3);
}
