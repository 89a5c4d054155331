//! Tables as people save and type them.

use zerosum::{Decimal, Delimiter, LabelledGame, Options, ReadOptions, Silent};

#[track_caller]
pub fn read(text: &str) -> LabelledGame {
    LabelledGame::parse(text, &ReadOptions::default()).unwrap_or_else(|e| panic!("{text:?}: {e}"))
}

pub fn payoffs(game: &LabelledGame) -> Vec<Vec<f64>> {
    game.game.payoffs().rows().into_iter().map(|row| row.to_vec()).collect()
}

pub fn exact_value(text: &str) -> String {
    read(text).game.solve_with(&Options::default().exact(true), &Silent).unwrap().exact.unwrap()
}

#[track_caller]
pub fn assert_refused(text: &str, expected: &str) {
    let outcome = LabelledGame::parse(text, &ReadOptions::default());
    let error = outcome.err().unwrap_or_else(|| panic!("{text:?} was accepted"));
    assert!(error.is_bad_input() && error.to_string().contains(expected), "{text:?}: {error}");
}

#[test]
fn every_spelling_gives_the_same_payoffs() {
    for text in [
        "1.5,-2\n0.25,4",
        "\u{feff}1.5, -2,\r\n\r\n,,\r\n0.25, 4,\r\n",
        "1.5\t-2\r.25\t+4\r",
        "  1.5   -2\n# a remark\n 25e-2   4.\n",
        "1,5;−2\n0,25;4",
        "1,5 -2\n0,25 4",
        "\"1,5\",-2\n\"0,25\",4",
        "```csv\n1.5,-2\n0.25,4\n```",
        "sep=;\n3/2;–2\n25 %;400%",
        "$1.50,-$2\n$0.25,４",
        "1.5,\t-2\n0.25,\t4",
        "Payoffs for 2024\n\n1.5,-2\n0.25,4",
        "Table 1 of the paper\n1.5 -2\n0.25 4",
        "Exported,2024,by me,v2\n,a,b\nx,1.5,-2\ny,0.25,4",
        ",,\n,1.5,-2\n,0.25,4",
        ",0,1\n0,1.5,-2\n1,0.25,4",
        "     0  1\n0  1.5 -2\n1 0.25  4",
        "\"a\" \"b\"\n\"1\" 1.5 -2\n\"2\" 0.25 4",
        "Plan 1 1.5 -2\nPlan 2 0.25 4",
        "go left 1.5 -2\ngo right 0.25 4",
        "１.５，－２\n０.２５，４",
        "Plan 1\t1.5\t-2\nPlan 2\t0.25\t4",
    ] {
        assert_eq!(payoffs(&read(text)), [[1.5, -2.0], [0.25, 4.0]], "{text:?}");
    }
    assert_eq!(payoffs(&read("1.234,5;1 000\n2.000;7")), [[1234.5, 1000.0], [2000.0, 7.0]]);
    assert_eq!(payoffs(&read("\"1,234\",0.5")), [[1234.0, 0.5]]);
    assert_eq!(payoffs(&read("payoff\n3\n-4")), [[3.0], [-4.0]]);
}

#[test]
fn labels_and_titles_are_kept() {
    for text in [
        "Duel\n,left,far right\nup,5,2\ndown low,3,4",
        "Duel,,\n,,\nme/you,left,far right\nup,5,2\ndown low,3,4",
        "Duel\nleft;far right\nup;5;2\ndown low;3;4",
        "Duel\n  left \"far right\"\nup 5 2\n\"down low\" 3 4",
        "Duel\n| | left | far right |\n|---|--:|--:|\n| up | 5 | 2 |\n| down low | 3 | 4 |",
    ] {
        let game = read(text);
        assert_eq!(payoffs(&game), [[5.0, 2.0], [3.0, 4.0]], "{text:?}");
        assert_eq!(game.labels.title.as_deref(), Some("Duel"), "{text:?}");
        assert_eq!(game.labels.rows.unwrap(), ["up", "down low"], "{text:?}");
        assert_eq!(game.labels.columns.unwrap(), ["left", "far right"], "{text:?}");
    }
    assert_eq!(read(",10,20\nlow,5,2\nhigh,3,4").labels.column(1), "20");
    assert_eq!(read(",a,b\n10,5,2\n20,3,4").labels.row(1), "20");
}

#[test]
fn numbers_are_read_exactly() {
    assert_eq!(exact_value("0.1"), "1/10");
    assert_eq!(exact_value("-1/3"), "-1/3");
    assert_eq!(exact_value("-2 1/4,1½"), "-9/4");
    let zeros = "0".repeat(308);
    assert_eq!(exact_value(&format!("1{zeros}1/1{zeros}0")), format!("1{zeros}1/1{zeros}0"));
    assert_eq!(exact_value("1e-400/3e-400"), "1/3");
    assert_eq!(exact_value("12,5%;1"), "1/8");
    assert_eq!(exact_value("9007199254740993"), "9007199254740993");
    assert_eq!(exact_value("0e999999999999,0.1"), "0");
    assert_eq!(exact_value("1,1.00000000000000000001\n1.00000000000000000001,1").len(), 43);
}

#[test]
fn faults_are_named_with_their_place() {
    for (text, expected) in [
        ("1,2\r\n\r\n3\r\n", "line 3: the row is ragged"),
        ("1,2\n3,4,5", "line 2: the row is ragged"),
        ("a,1\nb,2,3\nc,4,5", "line 1: the row is ragged"),
        ("1,2,3\n4,,6", "line 2, column 2: the cell is empty"),
        ("1,2\n,4", "line 2, column 1: the cell is empty"),
        ("1,2,\n4,5,6", "line 1, column 3: the cell is empty"),
        ("a,b,c\n1,2,\n4,5,", "line 2, column 3: the cell is empty"),
        ("NaN,NaN\n3,4", "line 1, column 1: \"NaN\" is not a finite"),
        ("1 2\n3 -inf", "line 2, column 2: \"-inf\" is not a finite"),
        (",a,b\nx,,\ny,3,4", "line 2, column 2: the cell is empty"),
        ("7,(4)\n9,-1", "line 1, column 2: \"(4)\" is not a number"),
        ("1,x\n3,4", "line 1, column 2: \"x\" is not a number"),
        ("1,2\n3,10²", "not a number"),
        ("1,1/0", "not a finite"),
        ("1e999999999", "out of range"),
        ("1e-999999999/3", "out of range"),
        ("1e999999999/1e999999999", "out of range"),
        ("1e300/1e-300", "out of range"),
        ("1,5;2.5", "different decimal mark"),
        ("just words", "not a number"),
        ("up  1  2\nmid\t3\t4\ndown\t5\t6", "line 1: the row is ragged"),
        (" \n", "no payoffs"),
    ] {
        assert_refused(text, expected);
    }
    assert_refused(&format!("0.{}", "3".repeat(5000)), "limit of 2000 characters");
}

#[test]
fn what_is_ambiguous_is_refused_or_noted_until_an_option_settles_it() {
    type Settle = fn(&mut ReadOptions);
    let cases: [(&str, &str, Settle, f64); 11] = [
        ("1,234;5", "decimal", |o| o.decimal = Some(Decimal::Comma), 1.234),
        ("1.234;5", "decimal", |o| o.decimal = Some(Decimal::Comma), 1234.0),
        ("1,000,2,000", "delimiter", |o| o.delimiter = Some(Delimiter::Comma), 1.0),
        (",2\n3,4", "header", |o| o.header = Some(true), 4.0),
        ("me\\you,10,20\na,3,4", "header", |o| o.header = Some(true), 3.0),
        ("1O,2\n3,4", "row_labels", |o| o.row_labels = Some(true), 2.0),
        ("x,a\n1,7\n2,8\n3,9", "row_labels", |o| o.row_labels = Some(true), 7.0),
        ("a,b\n10,7,5\n20,8,6", "row_labels", |o| o.row_labels = Some(true), 7.0),
        ("1,1,4\n1,2,7\n2,1,9\n2,2,5", "long", |o| o.long = Some(true), 4.0),
        ("2 2\n7 2\n3 5", "header", |o| o.header = Some(true), 7.0),
        ("2 2\n7 2\n3 5\n-7 -2\n-3 -5", "header", |o| o.header = Some(false), 2.0),
    ];
    for (text, setting, settle, first) in cases {
        let refusal = LabelledGame::parse(text, &ReadOptions::default());
        let Err(zerosum::Error::Unreadable { problem, .. }) = refusal else {
            panic!("{text:?} was read")
        };
        assert!(
            problem.settings().iter().all(|&(name, _)| name == setting)
                && !problem.settings().is_empty(),
            "{text:?}: {problem}"
        );
        let mut options = ReadOptions::default();
        settle(&mut options);
        assert_eq!(payoffs(&LabelledGame::parse(text, &options).unwrap())[0][0], first, "{text:?}");
    }
    for text in ["1,2,3\n7,5,6", "1,5\n2,4\n3,9"] {
        assert_eq!(read(text).labels.notes.len(), 1, "{text:?}");
    }
    let titled = read("My game\n1 5 3\n4 2 6");
    assert_eq!((titled.game.shape(), titled.labels.notes.len()), ((2, 3), 1));
    assert!(read("1,2\n3,4").labels.notes.is_empty());
}

#[test]
fn no_text_panics_the_reader() {
    use rand::{RngExt, SeedableRng};
    let pieces = [
        "1", "0", "2", "-", ".", ",", ",", ";", "\t", " ", "\n", "\n", "\r", "\"", "e", "/", "%",
        "a", "−", "|", "#", "[", "]", "$", "\u{a0}", "\u{feff}", "(", ")", "  ", "# ", "x", "*",
        "Total", "½", ":",
    ];
    let mut random = rand_pcg::Pcg64::seed_from_u64(0);
    let mut accepted = 0;
    for _ in 0..10_000 {
        let length = random.random_range(0..16);
        let text: String =
            (0..length).map(|_| pieces[random.random_range(0..pieces.len())]).collect();
        let mut options = ReadOptions::default();
        let mut flag = || [None, None, Some(true), Some(false)][random.random_range(0..4)];
        (options.header, options.row_labels) = (flag(), flag());
        (options.long, options.summaries) = (flag(), flag());
        if let Ok(LabelledGame { game, labels, .. }) = LabelledGame::parse(&text, &options) {
            let (rows, columns) = game.shape();
            assert!(labels.rows.is_none_or(|labels| labels.len() == rows), "{text:?}");
            assert!(labels.columns.is_none_or(|labels| labels.len() == columns), "{text:?}");
            assert!(game.solve_with(&Options::default().exact(true), &Silent).is_ok(), "{text:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 100);
}
