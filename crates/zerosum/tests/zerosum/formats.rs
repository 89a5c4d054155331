//! JSON, and Gambit's `.nfg`.

use crate::tables::{assert_refused, exact_value, payoffs, read};

const HEAD: &str = r#"NFG 1 R "" { "Ann" "Bo" }"#;

#[test]
fn json_keeps_its_digits_and_takes_fractions() {
    assert_eq!(payoffs(&read("\n[[1, -2e0],\n [\"1/4\", 0.5]]")), [[1.0, -2.0], [0.25, 0.5]]);
    assert_eq!(exact_value("[[0.1, 0], [0, \"1/3\"]]"), "1/13");
    assert_refused("[[1, 2], [3]]", "row 2 has 1 payoffs");
    assert_refused("[[1, null]]", "row 1, column 2");
    assert_refused("[[1,\n NaN]]", "row 1, column 2");
    assert_refused("[[1e999]]", "out of range");
    assert_refused("[{\"a\": 1}]", "array of rows");
    assert_refused("{\"a\": 1}", "array of rows");
    assert_refused("[]", "no payoffs");
    assert_eq!(read("[draft]\n1,2").labels.title.unwrap(), "[draft]");
}

#[test]
fn in_the_payoff_form_player_one_varies_fastest() {
    let game = read(&format!("{HEAD} {{ 2 3 }}\n1 -1 2 -2 3 -3 4 -4 1/2 -0.5 6 -6"));
    assert_eq!(payoffs(&game), [[1.0, 3.0, 0.5], [2.0, 4.0, 6.0]]);
    assert_eq!(game.labels.players.unwrap(), ["Ann", "Bo"]);
}

#[test]
fn the_outcome_form_has_labels_and_an_outcome_of_zeros() {
    let game = read(
        r#"NFG 1 R "A \"duel\" {1}" { "Ann" "Bo" }
        { { "up" "down" } { "left" "middle" "right" } } "a comment"
        { { "win" 3, -3 } { "loss" -1/2 1/2 } }
        1 0 2 1 0 2"#,
    );
    assert_eq!(payoffs(&game), [[3.0, -0.5, 0.0], [0.0, 3.0, -0.5]]);
    assert_eq!((game.labels.row(1), game.labels.column(2)), ("down".into(), "right".into()));
    assert_eq!(game.labels.title.unwrap(), "A \"duel\" {1}");
}

#[test]
fn a_constant_sum_is_judged_exactly() {
    let text = format!("{HEAD} {{ 2 1 }} 0.1 0.2 0.3 0");
    assert_eq!(exact_value(&text), "3/10");
    assert!(read(&text).labels.notes[0].contains("add up to 3/10"));
}

#[test]
fn sums_need_agree_only_to_the_digits_written() {
    for (cells, sum) in [
        ("0.0333333 0.966667 0.5 0.5", "1"),
        ("0.0333 0.967 0.714 0.286", "1"),
        ("123457 -23456.7 0.25 99999.8", "100000"),
        ("33.333333333333336 -33.33333333333333 0.1 -0.10000000000000853", "0"),
    ] {
        let notes = read(&format!("{HEAD} {{ 2 1 }} {cells}")).labels.notes;
        assert!(notes[0].contains(&format!("add up to {sum} only to the digits")), "{notes:?}");
    }
    for cells in [
        "0.5 0.5 0.6 0.5",
        "1000 0 1000 1",
        "1/3 2/3 1/3 667/1000",
        "0.0333333 0.966669 0.5 0.5",
        "1000.5 -1000.5 0.001 0.2",
    ] {
        assert_refused(&format!("{HEAD} {{ 2 1 }} {cells}"), "not constant-sum");
    }
}

#[test]
fn arrays_are_read_as_programs_print_them() {
    for text in [
        "[[ 1.  -2.5]\n [ 3.   4. ]]",
        "[[1\n  -2.5]\n [3\n  4]]",
        "array([[ 1. , -2.5],\n       [ 3. ,  4. ]], dtype=float32)",
        "A = np.array([[1, -2.5], [3, 4],])",
        "[1 -2.5; 3 4]",
        "% mine\nA = [1, ...\n -2.5 % first\n 3, 4];",
        "[1, -2.5]\n[3, 4]\n",
        "A =\n\n    1.0000   -2.5000\n    3.0000    4.0000",
        "2×2 Matrix{Float64}:\n 1.0  -2.5\n 3.0   4.0",
    ] {
        let game = read(text);
        assert_eq!(payoffs(&game), [[1.0, -2.5], [3.0, 4.0]], "{text:?}");
        assert_eq!(game.labels.columns, None, "{text:?}");
    }
    for (text, expected) in [
        ("[1 2; 3]", "row 2 has 1 payoffs"),
        ("[1,,2; 3,4,5]", "row 1, column 2: the cell is empty"),
        ("[[1 2 ... 4]\n [4 3 ... 1]]", "leaves out payoffs"),
        ("[1 2; 4 3]'", "not a number"),
        ("-[1 2; 4 3]", "not a number"),
        ("[[[1 2]] [[3 4]]]", "no single matrix"),
        ("A =\n 1.0e+03 *\n 1.0 0.002\n 0.004 3.0", "mat2str"),
    ] {
        assert_refused(text, expected);
    }
}

#[test]
fn faults_in_an_nfg_file_are_named() {
    for (rest, expected) in [
        ("{ 2 2 }\n1 -1 2 -2\n3 4 0 0", "line 3: the game is not constant-sum"),
        ("{ 2 2 }\n1 -1 2 -2\n3 4 0 0", "7 in row 1, column 2"),
        ("{ 2 1 } { { \"\" 1 1 } } 1 0", "not constant-sum"),
        ("{ 2 1 } { { \"\" 1 -1 } } 1 2", "no outcome 2"),
        ("{ 2 1 } 1 -1", "found the end of the file"),
        ("{ 1 1 } 1 -1 2 -2", "expected the end of the file"),
        ("{ 1 1 } nan nan", "finite payoff"),
        ("{ 1 1 } 1e999999999 0", "out of range"),
        ("{ 0 1 }", "no payoffs"),
        ("{ 4000000000 4000000000 }", "past the limit"),
        ("{ 99999999999999999999999 2 }", "within the limit"),
        ("{ { \"open", "between quotes"),
    ] {
        assert_refused(&format!("{HEAD} {rest}"), expected);
    }
    assert_refused(r#"NFG 1 R "" { "a" "b" "c" } { 1 1 1 } 0 0 0"#, "has 3 players");
    assert_refused(r#"EFG 2 R "" { "a" "b" }"#, "normal form");
}
