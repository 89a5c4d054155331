//! The card, and the equilibrium of threshold policies.

use dice::Game;
use dice::Silent;

use crate::{assert_near, assert_refused, house, rule_sets, table};

#[test]
fn the_card_at_five_dice_each() {
    let game = table("dahua", &[5, 5]);
    let hand = game.parse_hand(0, "12336").unwrap();
    let card = game.card(0, Some(&hand), None).unwrap();
    let [wild, plain] = &card.sections[..] else { panic!("two sections") };
    assert_eq!((wild.blind.safe, wild.blind.challenge), (3, Some(4)));
    assert_eq!((wild.rows[3].safe, wild.rows[3].challenge, plain.rows[3].safe), (5, Some(6), 4));
    assert_near(wild.rows[3].safe_probability, 131.0 / 243.0, 1e-15);
    assert_eq!(card.critical.unwrap().to_string(), "5x3");
    let timid = game.card(0, None, Some(0.2)).unwrap();
    assert_eq!((timid.sections[0].rows[3].safe, timid.sections[0].rows[3].critical), (4, 5));
    assert_refused(game.card(2, None, None), "no seat 3");
    assert_refused(game.card(0, None, Some(50.0)), "0 to 1");
}

#[test]
fn the_card_knows_the_lowest_opening() {
    let openings = |rules| {
        let card = table(rules, &[5; 4]).card(0, None, None).unwrap();
        card.sections.iter().map(|section| section.opening).collect::<Vec<_>>()
    };
    assert_eq!(openings("dahua"), [1, 1]);
    assert_eq!(openings("bar"), [6, 4]);
}

#[test]
fn a_cdf_entry_equal_to_the_risk_counts() {
    let coins = Game::new(house("plain"), &[2, 7], 2).unwrap();
    assert_eq!(coins.card(0, None, None).unwrap().sections[0].rows[0].safe, 4);
}

#[test]
fn the_card_agrees_with_the_exact_odds() {
    for rules in rule_sets() {
        let game = table(rules, &[5, 5, 5, 4]);
        let hand = game.parse_hand(0, "11446").unwrap();
        let face = &game.card(0, Some(&hand), Some(0.3)).unwrap().faces;
        let row = &face.iter().find(|face| face.face == 4 && !face.zhai).unwrap().row;
        let grid = game.odds(&game.parse_round("").unwrap(), Some((0, &hand))).unwrap().grid;
        let truth = &grid.iter().find(|face| face.face == 4 && !face.zhai).unwrap().at_least;
        assert!(truth[row.safe] >= 0.7 && truth[row.challenge.unwrap()] < 0.7, "{rules}");
        assert!(truth[row.critical] >= 0.5 && truth[row.critical + 1] < 0.5, "{rules}");
    }
}

#[test]
fn no_policy_gains_against_the_mix() {
    for cups in [&[5, 5][..], &[2, 3, 2]] {
        let mix = table("dahua", cups).threshold_mix(0, 300, 0, &Silent).unwrap();
        let index = |policy| mix.policies.iter().position(|&known| known == policy).unwrap();
        for other in 0..mix.policies.len() {
            let mine: f64 =
                mix.mine.iter().map(|w| w.weight * mix.matrix[index(w.policy)][other]).sum();
            let theirs: f64 =
                mix.theirs.iter().map(|w| w.weight * mix.matrix[other][index(w.policy)]).sum();
            assert!(mine >= mix.value - 1e-7 && theirs <= mix.value + 1e-7);
        }
        assert_eq!(mix.shared, cups.len() > 2);
        assert!(mix.standard_error > 0.005 && mix.standard_error < 0.03);
        assert_near(mix.replayed.rate, mix.value, 5.0 * mix.standard_error);
        assert_near(mix.value, 1.0 - 1.0 / cups.len() as f64, 0.2);
    }
}
