//! What each line of the card of thresholds is worth, at five dice each under `dahua`.
//!
//! It takes one idea at a time out of the card, without tuning the rest again, and measures what is left.
//!
//! `cargo run --release -p bluff-benches --example card_lines`

use dice::equilibrium::{Options, solve};
use dice::{ArenaOptions, Budget, Card, Game, Player, Profiles, Rules, Silent};
use serde_json::{Value, json};

const ROUNDS: u64 = 200_000;
/// The seconds for each search for a response, which gives the lower bound.
const GRADING: f64 = 5.0;

/// A change to a card's JSON. Its `sixths` has the opening's row, six for the first raise and six for later
/// ones, with good and poor raises in turn. A row has the sixths of challenge, any, theirs and best.
type Change = fn(&mut Value);

const CHANGES: [(&str, Change); 7] = [
    ("the whole card", |_| {}),
    ("no fixed opening", |card| card["frame"]["fixed_counts"] = json!([0, 0])),
    ("nothing added without wilds", |card| card["frame"]["shift"] = json!(0)),
    ("no bluffs", |card| each_row(card, |[challenge, ..]| [challenge, 0, 0, 6 - challenge])),
    ("no die", |card| each_row(card, commonest)),
    ("no rows for later raises", |card| {
        (7..13).for_each(|row| card["sixths"][row] = card["sixths"][row - 6].clone())
    }),
    ("every raise taken for poor", |card| {
        (1..13).step_by(2).for_each(|row| card["sixths"][row] = card["sixths"][row + 1].clone())
    }),
];

fn each_row(card: &mut Value, change: fn([u8; 4]) -> [u8; 4]) {
    let rows: Vec<[u8; 4]> =
        serde_json::from_value(card["sixths"].take()).expect("a card has rows of four");
    card["sixths"] = rows.into_iter().map(|row| json!(change(row))).collect();
}

/// All six sixths for the move that has most.
fn commonest(row: [u8; 4]) -> [u8; 4] {
    let most = (0..4).max_by_key(|&made| row[made]);
    std::array::from_fn(|made| if Some(made) == most { 6 } else { 0 })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = Game::new(Rules::default(), &[5, 5], 6)?;
    let whole: Value = serde_json::from_str(&game.card(0, &Budget::unlimited())?.to_json())?;
    let strategy = solve(&game, &Options::default().target(0.005), &Silent)?.strategy;
    let rivals = [
        Player::stored("equilibrium", vec![strategy]),
        game.player("typical", &Profiles::default())?,
    ];
    println!(
        "| Card | Exploitability | Against the equilibrium | Against `typical` |\n|---|--:|--:|--:|"
    );
    for (name, change) in CHANGES {
        let mut numbers = whole.clone();
        change(&mut numbers);
        let card = Card::from_json(numbers.to_string().as_bytes(), &game, 0)?;
        let [opening, second] =
            card.least_wins(&Budget::unlimited())?.ok_or("there is no proof")?;
        let player = Player::of_cards("card", vec![card]);
        let found = game.grade(&player, &Budget::unlimited().time_limit(GRADING))?.exploitability;
        print!("| {name} | {found:.3} to {:.3} |", 1.0 - opening - second);
        for rival in &rivals {
            let played = game.arena(
                &[player.clone(), rival.clone()],
                &ArenaOptions::default().rounds(ROUNDS),
                &Silent,
            )?;
            print!(" {:.1}% |", 100.0 * played.players[0].win.rate);
        }
        println!();
    }
    Ok(())
}
