//! Games and strategies as files hold them.

use gametree::{Options, Silent, Tree};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// It has an old header, a comment, commas, escapes, rounded chance, an inner outcome and left-out descriptions.
const UNTIDY: &str = r#"EFG 2 D "A \"game\"" { "Ann" "Bob" } "over
two lines"
c "" 1 "" { "a" 0.3333333333333333 "b" 0.3333333333333333 "c" 0.3333333333333333 } 9 "fee" { -1, 2 }
p "" 2 7 "guess" { "x" "y" } 0
t "" 1 "" { 3, -3 }
t "" 0
p "" 2 7 0
t "" 0
p "" 1 7 "last" { "" "" } 0
t "" 1
t "" 2 "" { 1/2 -.5 }
t "" 1 "" {3 -3}
"#;

fn value(text: &str) -> String {
    Tree::from_efg(text)
        .unwrap()
        .solve_with(&Options::default().exact(true), &Silent)
        .unwrap()
        .exact
        .unwrap()
}

#[test]
fn an_untidy_file_is_read() {
    let tree = Tree::from_efg(UNTIDY).unwrap();
    assert_eq!((tree.title(), tree.nodes()), ("A \"game\"", 10));
    assert!(tree.notes()[0].starts_with("line 3: rounded probabilities are read as 1/3, 1/3, 1/3"));
    assert_eq!(value(UNTIDY), "1");
    assert_eq!(value(&format!("\u{feff}{}", UNTIDY.replace('\n', "\r\n"))), "1");
}

#[test]
fn each_fault_is_named() {
    for (from, to, message) in [
        ("\"Bob\"", "\"Bob\" \"Cy\"", "this one has 3"),
        ("1/2 -.5", "1/2 -1", "add up to 1 after [a → x], but to 1/2 after [b → y → #2]"),
        (
            "1 7 \"last\" { \"\" \"\" }",
            "2 7",
            "the second player reaches information set 7 (\"guess\") both by [a] and by [b → y]",
        ),
        ("{3 -3}", "{4 -4}", "line 12: outcome 1 was described before"),
        ("{3 -3}", "{3 -3} t", "line 12: expected nothing after the tree's last node"),
        ("t \"\" 1 \"\" {3 -3}", "", "but the text ends"),
        (
            "2 7 0",
            "2 7 \"guess\" { \"y\" \"x\" } 0",
            "line 7: information set 7 of player 2 was described before",
        ),
        ("2 7 0", "2 8 0", "line 7: expected the name and the actions"),
        ("\"c\" 0.3333333333333333", "\"c\" 0.25", "line 3: the probabilities add up to 0.91"),
        ("{ \"\" \"\" }", "{ }", "at least one action"),
        ("EFG", "NFG", "matrix"),
    ] {
        let error = Tree::from_efg(&UNTIDY.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_very_deep_tree_needs_no_stack() {
    let moves = (0..100_000).map(|k| format!("p \"\" {} {k} \"s\" {{ \"on\" }} 0\n", k % 2 + 1));
    let text = format!(
        "EFG 2 R \"\" {{ \"\" \"\" }}\n{}t \"\" 1 \"\" {{ 2 -2 }}",
        moves.collect::<String>()
    );
    assert_eq!(value(&text), "2");
}

#[test]
fn other_programs_strategies_are_graded() {
    let tree = Tree::from_efg(UNTIDY).unwrap();
    let by_name = r#"{"strategies": [[{"name": "last", "probabilities": ["1/2", 0.5]}],
        [{"infoset": 7, "actions": ["y"], "probabilities": [1]}]]}"#;
    for text in [by_name, "NE,1/2,0.5000,0,1\n"] {
        let bounds = tree.verify(text).unwrap();
        assert!(
            (bounds.lower - 7.0 / 12.0).abs() < 1e-12 && (bounds.upper - 1.0).abs() < 1e-12,
            "{bounds:?}"
        );
    }
    for (text, message) in [
        ("NE,1,0,1", "has 3 probabilities"),
        ("NE,1,1,1,0", "add up to 2"),
        ("NE,2,-1,1,0", "negative"),
        (r#"{"strategies": [[], []]}"#, "gives no probabilities"),
        (&by_name.replace("\"y\"", "\"z\""), "no single action called \"z\""),
        (&by_name.replace("7,", "8,"), "player 2 has no information set 8"),
    ] {
        let error = tree.verify(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_solved(
        edits in proptest::collection::vec((0..UNTIDY.len(), 0..4_usize, r#"[pct0-9"\\{}/e. é-]{0,3}"#), 1..3),
    ) {
        let mut text = Vec::from_iter(UNTIDY.chars());
        for (at, length, new) in edits {
            text.splice(at.min(text.len())..(at + length).min(text.len()), new.chars());
        }
        if let Ok(tree) = Tree::from_efg(&String::from_iter(text)) {
            let (rounded, exact) = (tree.solve().unwrap(), tree.solve_with(&Options::default().exact(true), &Silent).unwrap());
            prop_assert!(rounded.lower <= exact.value && exact.value <= rounded.upper);
        }
    }
}
