//! Kuhn poker. Each player antes 1 and gets one of three cards. A bet is 1 more, and the higher card wins a showdown.

use gametree::{State, Tree, Turn};

/// The cards that were dealt, and then each move: `p` to pass or fold, and `b` to bet or call.
struct Kuhn(String);

impl State for Kuhn {
    type Action = char;

    fn turn(&self) -> Turn<char> {
        let Some((cards, moves)) = self.0.split_at_checked(2) else {
            let left = Vec::from_iter("JQK".chars().filter(|&card| !self.0.contains(card)));
            return Turn::Chance(
                left.iter().map(|&card| (card, 1.0 / left.len() as f64)).collect(),
            );
        };
        let showdown = if ["QJ", "KJ", "KQ"].contains(&cards) { 1.0 } else { -1.0 };
        match moves {
            "pp" => Turn::Over(showdown),
            "bb" | "pbb" => Turn::Over(2.0 * showdown),
            "bp" => Turn::Over(1.0),
            "pbp" => Turn::Over(-1.0),
            _ => {
                let player = moves.len() % 2;
                let infoset = format!("{}{moves}", &cards[player..=player]);
                Turn::Player { player, infoset, actions: vec!['p', 'b'] }
            }
        }
    }

    fn after(&self, action: &char) -> Self {
        Self(format!("{}{action}", self.0))
    }
}

fn main() -> Result<(), gametree::Error> {
    let solution = Tree::from_rules("Kuhn poker", Kuhn(String::new()))?.solve()?;
    println!("The first player wins {:.6} a hand.", solution.value);
    for decision in solution.strategies.iter().flatten() {
        println!("{:3}  bets or calls {:.3}", decision.name, decision.probabilities[1]);
    }
    Ok(())
}

#[test]
fn the_value_is_kuhns() {
    let solution = Tree::from_rules("", Kuhn(String::new())).unwrap().solve().unwrap();
    assert!((solution.value + 1.0 / 18.0).abs() < 1e-12);
}
