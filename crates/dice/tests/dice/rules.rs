//! Which bids are legal, the rules file, and the compiled form.

use std::collections::HashSet;

use dice::{Game, Rules};

use crate::{assert_refused, house, rule_sets, table};

/// The lowest legal bid on each face, with and without 斋.
fn lowest(rules: &str, bids: &str) -> String {
    let game = table(rules, &[5, 5]);
    let mut raises = game.raises(&game.parse_round(bids).unwrap());
    raises.sort_by_key(|bid| (bid.is_zhai(), bid.face(), bid.count()));
    raises.dedup_by_key(|bid| (bid.is_zhai(), bid.face()));
    raises.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_preset_raises_in_its_own_way() {
    for (rules, bids, expected) in [
        ("dahua", "", "1x1 1x2 1x3 1x4 1x5 1x6"),
        ("dahua", "3x4", "4x1 4x2 4x3 4x4 3x5 3x6"),
        ("dahua", "10x5", "10x6"),
        ("dahua-strict", "3x4", "4x4 3x5 3x6"),
        ("joker", "3x4", "4x2 4x3 4x4 3x5 3x6"),
        ("perudo", "", "1x2 1x3 1x4 1x5 1x6"),
        ("perudo", "5x4", "3x1 6x2 6x3 6x4 5x5 5x6"),
        ("perudo", "5x4 3x1", "4x1 7x2 7x3 7x4 7x5 7x6"),
        ("preset = 'perudo'; palifico = true", "", "1x1 1x2 1x3 1x4 1x5 1x6"),
        ("preset = 'perudo'; palifico = true", "2x1", "3x1"),
        ("bar", "", "3x2 3x3 3x4 3x5 3x6 2x1z 2x2z 2x3z 2x4z 2x5z 2x6z"),
        ("bar", "4x4", "5x2 5x3 5x4 4x5 4x6 4x1z 5x2z 5x3z 4x4z 4x5z 4x6z"),
        ("bar", "3x5z", "6x2 6x3 6x4 6x5 6x6 3x1z 4x2z 4x3z 4x4z 4x5z 3x6z"),
        ("bar", "14x6z", "14x1z"),
    ] {
        assert_eq!(lowest(rules, bids), expected, "{rules} after {bids}");
    }
}

#[test]
fn the_switches_set_the_counts_into_and_out_of_zhai() {
    for (switch, bids, expected) in [
        ("zhai = 'one-less'", "7x4", "6x2z"),
        ("zhai = 'half-plus-one'", "7x4", "5x2z"),
        ("fei = 'plus-two'", "4x4z", "6x2"),
        ("fei = 'double-plus-one'", "4x4z", "9x2"),
    ] {
        let bids = lowest(&format!("preset = 'bar'; {switch}"), bids);
        assert!(bids.split(' ').any(|bid| bid == expected), "{switch}: {bids}");
    }
}

#[test]
fn the_wilds_end_when_the_rules_say() {
    for (rules, bids, held) in [
        ("dahua", "3x3", 3),
        ("dahua", "2x1 3x3", 2),
        ("dahua", "1x2 2x1 3x3", 3),
        ("wilds_end = 'any-bid'", "1x2 2x1 3x3", 2),
        ("bar", "2x1 4x3", 3),
        ("bar", "3x3z", 2),
        ("openspiel", "1x6 2x1", 2),
        ("openspiel", "1x6", 1),
    ] {
        let game = table(rules, &[5, 5]);
        let (round, hand) = (game.parse_round(bids).unwrap(), game.parse_hand(0, "12336").unwrap());
        assert_eq!(game.matching(&round, &hand), Some(held), "{rules} after {bids}");
    }
}

#[test]
fn a_loop_is_refused_by_name() {
    let rules = house("preset = 'bar'; zhai = 'half-plus-one'; fei = 'plus-two'");
    assert_refused(Game::new(rules, &[5, 5], 6), "4x1z → 6x2 → 4x1z");
}

#[test]
fn impossible_tables_are_refused() {
    let dahua = Rules::default;
    assert_refused(Game::new(dahua(), &[5], 6), "players");
    assert_refused(Game::new(dahua(), &[5, 0], 6), "seat 2");
    assert_refused(Game::new(dahua(), &[usize::MAX, 5], 6), "at most 2000");
    assert_refused(Game::new(dahua(), &[5, 5], 1), "sides");
    assert_refused(Game::new(house("minimum_opening = true"), &[1, 1], 6), "minimum opening");
    assert_refused(table("dahua", &[100, 100]).check_solvable(), "at most");
    assert_refused(Rules::from_toml("preset = 'plain'\nzhai = 'same'"), "wild ones");
}

#[test]
fn rules_files_round_trip_and_name_their_mistakes() {
    for rules in rule_sets().map(house) {
        assert_eq!(Rules::from_toml(&rules.to_toml()).unwrap(), rules);
    }
    assert_eq!(Rules::from_toml(include_str!("../fixtures/rules-v1.toml")).unwrap(), house("bar"));
    let phone = "\u{feff}Preset = “Dahua”\r\nRaise\u{a0}＝ ‘strict’\r";
    assert_eq!(Rules::from_toml(phone).unwrap().name(), Some("dahua-strict"));
    assert_refused(Rules::from_toml("\nwilds = 'ones'"), "line 2: unknown field `wilds`");
    assert_refused(Rules::from_toml("wild = 'twos'"), "`highest`");
    assert_refused(Rules::from_toml("version = 2\nnew = 1"), "update Bluff");
    assert_refused(Rules::from_toml("\nversion = 'one'"), "line 2: the version");
    assert_refused(Rules::from_toml("preset = 3"), "no rules are called `3`");
    assert_refused(Rules::from_toml("\n\nbaozi = 1"), "line 3: invalid type");
    assert_refused(Rules::from_toml("\nwild = ones"), "line 2");
    // A switch that the file's table of lines forgot would be lost from every stored strategy.
    let switches = serde_json::to_value(Rules::default()).unwrap().as_object().unwrap().len();
    assert_eq!(Rules::default().to_toml().lines().count(), 1 + switches);
    assert_refused(Rules::preset("dahau"), "dahua-strict");
}

#[test]
fn different_rules_are_explained_differently() {
    let words: HashSet<_> = rule_sets().map(|rules| house(rules).explain()).collect();
    assert_eq!(words.len(), rule_sets().count());
}
