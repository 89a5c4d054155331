//! The table of odds.

use dice::Game;

use crate::{assert_near, assert_refused, house, rule_sets, table};

#[test]
fn the_table_at_five_dice_each() {
    let game = table("dahua", &[5, 5]);
    let hand = game.parse_hand(0, "12336").unwrap();
    let odds = game.odds_table(0, Some(&hand), None).unwrap();
    let [wild, plain] = &odds.sections[..] else { panic!("two sections") };
    assert_eq!((wild.blind.safe, wild.blind.challenge), (3, Some(4)));
    assert_eq!((wild.rows[3].safe, wild.rows[3].challenge, plain.rows[3].safe), (5, Some(6), 4));
    assert_near(wild.rows[3].safe_probability, 131.0 / 243.0, 1e-15);
    assert_eq!(odds.critical.unwrap().to_string(), "5x3");
    let timid = game.odds_table(0, None, Some(0.2)).unwrap();
    assert_eq!((timid.sections[0].rows[3].safe, timid.sections[0].rows[3].critical), (4, 5));
    assert_refused(game.odds_table(2, None, None), "no seat 3");
    assert_refused(game.odds_table(0, None, Some(50.0)), "0 to 1");
}

#[test]
fn the_table_knows_the_lowest_opening() {
    let openings = |rules| {
        let odds = table(rules, &[5; 4]).odds_table(0, None, None).unwrap();
        odds.sections.iter().map(|section| section.opening).collect::<Vec<_>>()
    };
    assert_eq!(openings("dahua"), [1, 1]);
    assert_eq!(openings("bar"), [6, 4]);
}

#[test]
fn a_cdf_entry_equal_to_the_risk_counts() {
    let coins = Game::new(house("plain"), &[2, 7], 2).unwrap();
    assert_eq!(coins.odds_table(0, None, None).unwrap().sections[0].rows[0].safe, 4);
}

#[test]
fn the_table_agrees_with_the_exact_odds() {
    for rules in rule_sets() {
        let game = table(rules, &[5, 5, 5, 4]);
        let hand = game.parse_hand(0, "11446").unwrap();
        let face = &game.odds_table(0, Some(&hand), Some(0.3)).unwrap().faces;
        let row = &face.iter().find(|face| face.face == 4 && !face.zhai).unwrap().row;
        let grid = game.odds(&game.parse_round("").unwrap(), Some((0, &hand))).unwrap().grid;
        let truth = &grid.iter().find(|face| face.face == 4 && !face.zhai).unwrap().at_least;
        assert!(truth[row.safe] >= 0.7 && truth[row.challenge.unwrap()] < 0.7, "{rules}");
        assert!(truth[row.critical] >= 0.5 && truth[row.critical + 1] < 0.5, "{rules}");
    }
}
