//! The odds, against known values and against rolling every die.

use dice::{Bid, Game, Odds, Round};
use serde_json::{Value, json};

use crate::{assert_near, assert_refused, rule_sets, table};

fn odds(game: &Game, hand: &str, bids: &str) -> Odds {
    let hand = (!hand.is_empty()).then(|| game.parse_hand(0, hand).unwrap());
    game.odds(&game.parse_round(bids).unwrap(), hand.as_ref().map(|hand| (0, hand))).unwrap()
}

#[test]
fn known_fractions() {
    for (rules, hand, bid, exact) in [
        ("dahua", "12336", "4x3", "211/243"),
        ("dahua", "34456", "4x3", "17/81"),
        ("dahua", "12334", "2x1", "4651/7776"),
        ("dahua", "13356", "5x3", "131/243"),
        ("straight = 'nothing'", "13356", "5x3", "116/243"),
        ("straight = 'reroll'", "13356", "5x3", "232/441"),
        ("bar", "22222", "11x2", "11/243"),
    ] {
        assert_eq!(odds(&table(rules, &[5, 5]), hand, bid).exact.unwrap(), exact);
    }
    assert_eq!(odds(&table("perudo", &[5, 5]), "12336", "4x3").calza_exact.unwrap(), "80/243");
}

#[test]
fn known_distributions() {
    let six = odds(&table("dahua", &[6; 4]), "123456", "");
    assert_eq!(six.unknown, 18);
    assert_near(six.hand_probability.unwrap(), 0.0154321, 5e-8);
    let cdf = [0.0006766395, 0.0067663948, 0.0326478551, 0.1016650826, 0.2310723840, 0.4122426060];
    six.cdf.iter().zip(cdf).for_each(|(&actual, expected)| assert_near(actual, expected, 5e-11));
    for (bid, chance) in [("3x2", 0.70), ("4x2", 0.44), ("5x2", 0.21), ("6x2", 0.08)] {
        assert_near(odds(&table("dahua", &[5, 5]), "", bid).probability.unwrap(), chance, 0.005);
    }
}

/// What one roll counts, straight from the wording of the rules; `None` if it is rolled again.
fn count(rules: &Value, roll: &[usize], face: usize, wild: Option<usize>) -> Option<usize> {
    let straight = roll.len() == 5 && (0..5).all(|i| !roll[..i].contains(&roll[i]));
    let matching = roll.iter().filter(|&&die| die == face || Some(die) == wild).count();
    match rules["straight"].as_str() {
        Some("reroll") if straight => None,
        Some("nothing") if straight => Some(0),
        _ if rules["baozi"] == false || matching < roll.len() => Some(matching),
        _ if roll.iter().all(|&die| die == roll[0]) => Some(matching + 2),
        _ => Some(matching + 1),
    }
}

fn wild_for(rules: &Value, opening: Bid) -> Option<usize> {
    let face = [("ones", 1), ("highest", 6)].into_iter().find(|&(w, _)| rules["wild"] == w);
    face.map(|(_, face)| face).filter(|_| rules["palifico"] == false && !opening.is_zhai())
}

#[test]
fn every_rule_set_matches_brute_force() {
    for name in rule_sets() {
        let game = table(name, &[5, 5, 1]);
        let rules = &json!(game.rules());
        let mut openings = game.raises(&Round::default());
        openings.retain(|bid| bid.count() == 6 && [1, 2, 6].contains(&bid.face()));
        assert!(openings.len() >= 2);
        for bid in openings {
            let count = |roll: &[usize]| count(rules, roll, bid.face(), wild_for(rules, bid));
            let mut rolls = [0.0; 11];
            for number in 0..6_usize.pow(6) {
                let dice: [usize; 6] =
                    std::array::from_fn(|i| number / 6_usize.pow(i as u32) % 6 + 1);
                if let Some(five) = count(&dice[..5]) {
                    rolls[five + count(&dice[5..]).unwrap()] += 1.0;
                }
            }
            let all: f64 = rolls.iter().sum();
            for mine in [[1, 1, 1, 1, 1], [1, 2, 2, 2, 2], [1, 2, 2, 6, 6], [1, 2, 3, 4, 6]] {
                let Some(held) = count(&mine) else { continue };
                let odds = odds(&game, &format!("{mine:?}"), &bid.to_string());
                for (k, rolls) in rolls.iter().enumerate() {
                    assert_eq!(
                        odds.pmf.get(k).copied().unwrap_or(0.0),
                        rolls / all,
                        "{name} {bid}"
                    );
                }
                let truth = rolls[6_usize.saturating_sub(held)..].iter().sum::<f64>() / all;
                assert_eq!(odds.probability, Some(truth), "{name} {bid} {mine:?}");
                assert_eq!(
                    odds.calza,
                    Some(6_usize.checked_sub(held).map_or(0.0, |k| rolls[k] / all))
                );
                let column =
                    odds.grid.iter().find(|c| (c.face, c.zhai) == (bid.face(), bid.is_zhai()));
                assert_near(column.unwrap().at_least[6], truth, 1e-14);
            }
        }
    }
}

#[test]
fn a_thousand_dice_keep_their_tails() {
    let game = table("dahua", &[50; 20]);
    // Sums of binomial terms, in Python's exact fractions.
    for (count, expected) in [(334, 0.49405300348614273), (600, 1.452015794776725e-66)] {
        let odds = odds(&game, "", &format!("{count}x2"));
        assert_eq!(odds.probability, Some(expected));
        assert_near(odds.grid[1].at_least[count] / expected, 1.0, 1e-12);
        assert_eq!(odds.cdf[1000], 1.0);
    }
}

#[test]
fn a_hand_or_round_from_another_game_is_refused() {
    let (small, large) = (table("dahua", &[2, 2]), table("perudo", &[5, 5]));
    let hand = large.parse_hand(0, "12336").unwrap();
    assert_refused(small.odds(&Round::default(), Some((0, &hand))), "5 dice");
    assert_refused(small.odds(&large.parse_round("9x2").unwrap(), None), "1 to 4");
}
