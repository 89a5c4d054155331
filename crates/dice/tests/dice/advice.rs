//! The three models of advice.

use std::collections::HashSet;

use dice::{Action, Advice, AdviceOptions, Game, Model, Profiles, Reason, Rules};

use crate::{assert_near, assert_refused, rule_sets, table};

/// The models that need no solved strategy.
const MODELS: [Model; 3] = [Model::Bayes, Model::Threshold, Model::Odds];

fn ask(
    game: &Game,
    hand: &str,
    bids: &str,
    model: Model,
    opponents: &str,
    risk: Option<f64>,
) -> Advice {
    let round = game.parse_round(bids).unwrap();
    let mut options = AdviceOptions::default();
    (options.model, options.risk) = (model, risk);
    options.opponents = Profiles::default().opponents(opponents).unwrap();
    game.advise(&round, &game.parse_hand(game.turn(&round), hand).unwrap(), &options).unwrap()
}

fn chance(advice: &Advice, action: &str) -> f64 {
    advice.options.iter().find(|choice| choice.action.to_string() == action).unwrap().probability
}

#[test]
fn the_threshold_model() {
    let game = table("dahua", &[6; 4]);
    for (hand, bids, opponent, risk, action) in [
        ("123334", "10x2", "rational", None, "10x3"),
        ("122334", "10x2", "rational", None, "challenge"),
        ("122334", "10x2", "rational", Some(0.7), "11x2"),
        ("122334", "9x2", "rational", None, "10x2"),
        ("122334", "9x2", "irrational", None, "challenge"),
        ("123334", "", "", None, "10x3"),
        // Without wilds, 18 dice can be counted on for three.
        ("223334", "3x1", "irrational", None, "6x3"),
        ("111123", "6x1", "irrational", None, "7x1"),
    ] {
        let advice = ask(&game, hand, bids, Model::Threshold, opponent, risk);
        assert_eq!(advice.action.to_string(), action, "{hand} after {bids}");
    }
    let opening = ask(&table("bar", &[5, 5]), "23456", "", Model::Threshold, "", None);
    assert!(matches!(opening.options[0].why, Reason::BestFace { .. }));
    // 顺子 counts nothing, so every face ties and the lowest is taken.
    assert_eq!(opening.action.to_string(), "2x1z");
}

#[test]
fn the_odds_model() {
    let odds = |rules, hand, bids| ask(&table(rules, &[5, 5]), hand, bids, Model::Odds, "", None);
    assert_eq!(odds("dahua", "34456", "4x3").action, Action::Challenge);
    let strict = odds("dahua-strict", "12336", "4x3 4x6");
    assert_eq!(strict.action, Action::Challenge);
    assert_near(strict.options[0].probability, 112.0 / 243.0, 1e-15);
    assert_near(strict.options[1].probability, 17.0 / 81.0, 1e-15);
    let loose = odds("dahua", "12336", "4x3 4x6");
    assert_eq!(loose.reason, "I hold 3, so 5x3 is true 54% of the time");
}

#[test]
fn bayes_reads_every_bid_by_who_made_it() {
    let game = table("dahua", &[5, 5]);
    let doubt =
        |bids, who| chance(&ask(&game, "23356", bids, Model::Bayes, who, None), "challenge");
    let blind = 1.0 - 51.0 / 243.0;
    assert_near(doubt("3x4", "irrational"), blind, 1e-6);
    assert!(doubt("3x4", "honest") < doubt("3x4", "rational"));
    assert!(doubt("3x4", "rational") < blind);
    assert!(doubt("3x4", "bluffer") > doubt("3x4", "rational") + 0.05);
    // An earlier bid on the same face makes the last one more credible.
    assert!(doubt("1x4 2x3 3x4", "honest") < doubt("1x6 2x3 3x4", "honest"));
    // A low opening does not rule out a strong cup.
    assert!(doubt("2x4 3x3 4x4", "honest") < 1.0 - 11.0 / 243.0 + 0.02);

    let three =
        ask(&table("dahua", &[5, 4, 3]), "233", "3x4 4x6", Model::Bayes, "honest,irrational", None);
    let [first, second] = &three.beliefs[..] else { panic!("two opponents") };
    assert!(first.seat == 0 && first.expected[3] > first.expected[5] + 0.5);
    assert_near(second.expected[1], second.expected[2], 0.1);
}

#[test]
fn a_higher_risk_challenges_less_and_a_table_moves_the_default() {
    let game = table("dahua", &[5, 5]);
    for model in MODELS {
        let challenges = |risk| {
            let hands = ["12336", "34456", "22345", "11556", "23346", "14456"].into_iter();
            let advice = hands.map(|hand| ask(&game, hand, "4x6", model, "", Some(risk)));
            advice.filter(|advice| advice.action == Action::Challenge).count()
        };
        assert!(challenges(0.05) > challenges(0.95), "{model}");
    }
    let risk = |who| ask(&game, "12336", "3x4", Model::Threshold, who, None).risk;
    assert_eq!(risk("rational"), 0.5);
    assert!(risk("timid") > 0.5 && risk("bold") < 0.5);
}

#[test]
fn every_model_ranks_exactly_the_legal_actions_under_every_rule_set() {
    for rules in rule_sets() {
        let game = table(rules, &[2, 2, 2]);
        for model in MODELS {
            let mut round = game.parse_round("").unwrap();
            loop {
                let advice = ask(&game, "13", &round.to_string(), model, "", None);
                let raises = game.raises(&round);
                let legal = raises.iter().map(|&bid| Action::Bid(bid));
                let legal: HashSet<_> =
                    legal.chain(round.last().map(|_| Action::Challenge)).collect();
                assert_eq!(advice.options.len(), legal.len());
                for choice in &advice.options {
                    assert!(legal.contains(&choice.action));
                    let figures = [Some(choice.probability), choice.win, choice.challenged];
                    assert!(
                        figures.iter().flatten().all(|p| (0.0..=1.0).contains(p)),
                        "{choice:?}"
                    );
                }
                let Some(&bid) = raises.get(raises.len() / 5) else { break };
                game.bid(&mut round, bid).unwrap();
            }
        }
    }
}

#[test]
fn bayes_stays_sensible_where_cups_are_sampled() {
    let game = Game::new(Rules::default(), &[50; 20], 6).unwrap();
    let hand = "12345".repeat(10);
    let advice = ask(&game, &hand, "330x4", Model::Bayes, "irrational", None);
    let plain = ask(&game, &hand, "330x4", Model::Odds, "", None);
    assert_near(chance(&advice, "challenge"), chance(&plain, "challenge"), 0.01);
    assert_eq!(ask(&game, &hand, "400x4", Model::Bayes, "", None).action, Action::Challenge);
    assert_ne!(ask(&game, &hand, "200x4", Model::Bayes, "", None).action, Action::Challenge);
}

#[test]
fn bad_options_are_refused() {
    let game = table("dahua", &[1, 1]);
    let (round, hand) = (game.parse_round("").unwrap(), game.parse_hand(0, "1").unwrap());
    let mut options = AdviceOptions::default();
    options.risk = Some(f64::NAN);
    assert_refused(game.advise(&round, &hand, &options), "from 0 to 1");
    options.opponents = Profiles::default().opponents("timid, bold").unwrap();
    assert_refused(game.advise(&round, &hand, &options), "I face 1");
    assert_refused(Profiles::default().opponents("Ann"), "`Ann`");
    assert_refused("oracle".parse::<Model>(), "bayes, threshold, odds");
}
