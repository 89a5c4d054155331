//! `bluff matrix solve`.

use std::fs;

use bluff_tests::{Run, assert_close, bluff};
use serde_json::json;

const PENALTY_KICK: &str = "Penalty kick\n,dive left,dive right\nleft,58%,95%\nright,93%,70%\n";

fn solve(flags: &str, input: impl AsRef<[u8]>) -> Run {
    bluff(&format!("matrix solve - {flags}")).stdin(input)
}

/// A table of scrambled whole numbers.
fn table(size: u64) -> String {
    let cell = |k: u64| ((k * k).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54).to_string();
    let row = |i| (0..size).map(|j| cell(i * size + j)).collect::<Vec<_>>().join(",") + "\n";
    (0..size).map(row).collect()
}

#[test]
fn json_has_the_promised_fields() {
    let answer = solve("", "7,2\n3,5\n").json();
    assert_close(&answer["value"], 29.0 / 7.0, 1e-14);
    assert_close(&answer["lower"], 29.0 / 7.0, 1e-14);
    assert_close(&answer["upper"], 29.0 / 7.0, 1e-14);
    assert_close(&answer["row"][0], 2.0 / 7.0, 1e-14);
    assert_close(&answer["column"][0], 3.0 / 7.0, 1e-14);
    assert_eq!((&answer["method"], &answer["tight"]), (&json!("closed-form"), &json!(true)));
    assert!(answer["seconds"].is_f64() && answer.get("exact").is_none());
    for method in ["lp", "dense"] {
        assert_eq!(solve(&format!("--method {method}"), "7,2\n3,5\n").json()["method"], method);
    }
}

#[test]
fn exact_answers_are_fractions_with_labels() {
    let answer = solve("--exact", PENALTY_KICK).json();
    assert_eq!(answer["exact"], "191/240");
    assert_eq!(answer["exact_row"], json!(["23/60", "37/60"]));
    assert_eq!(answer["column_labels"], json!(["dive left", "dive right"]));
    let text = solve("--exact --method lp", PENALTY_KICK).text();
    for expected in ["Penalty kick", "191/240 (0.795833333333)", "dive right  7/12"] {
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn the_answer_says_what_was_read() {
    let run = solve("", "# draft\n,a,b,Row min\nx,5,2,2\ny,3,4,3\n");
    let read = "Read    2 × 2 payoffs, with row and column labels\n        \
                skipped the comment \"# draft\"\n        skipped the column \"Row min\"\n\n     a  b\n  x  5  2\n  y  3  4\n\nValue";
    assert!(run.text().starts_with(read), "{}", run.text());
    assert_eq!(run.json()["shape"], json!([2, 2]));
    assert_eq!(run.json()["payoffs"], json!([[5.0, 2.0], [3.0, 4.0]]));
    assert!(solve("", table(21)).json().get("payoffs").is_none());
    assert_eq!(run.json()["skipped"][1], json!({"kind": "summary_column", "text": "Row min"}));
}

#[test]
fn a_utf16_file_is_read_and_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let (file, plot) = (folder.path().join("game.txt"), folder.path().join("game.svg"));
    let text = "\u{feff}\t<b>石头\t\u{1b}[2J\r\nup\t1,5\t−1\r\ndown\t−1\t1\r\n";
    fs::write(&file, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    let text = bluff("matrix solve --exact --plot").arg(&plot).arg(&file).text();
    assert!(text.contains("1/9") && text.contains("<b>石头") && !text.contains('\u{1b}'), "{text}");
    assert!(fs::read_to_string(plot).unwrap().contains("&lt;b&gt;石头"));
}

#[test]
fn flags_settle_what_is_ambiguous() {
    assert!(solve("", "1,234;2\n").refusal().contains("--decimal"));
    assert_eq!(solve("--decimal comma", "1,234;2\n").json()["value"], 1.234);
    assert_eq!(solve("--decimal point", "1,234;2\n").json()["value"], 2.0);
    let numbered = "id,a,b\n1,5,6\n2,3,4\n";
    assert!(solve("", numbered).refusal().contains("--row-labels"));
    assert_eq!(solve("--row-labels yes", numbered).json()["value"], 5.0);
    assert_eq!(solve("--row-labels no", numbered).json()["value"], 2.0);
    let chart = ",a,b,c\na,,2,\nb,-2,,3\nc,,-3,\n";
    assert!(solve("", chart).refusal().contains("--unplayed"));
    assert_eq!(solve("--unplayed -1", chart).json()["payoffs"][2], json!([-1.0, -3.0, 0.0]));
    assert!(solve("", "1,2,3\n0,0,0\n").outcome().stderr.contains("--header yes"));
    assert_eq!(solve("--header yes", "1,2,3\n0,0,0\n").json()["value"], 0.0);
}

#[test]
fn bad_input_is_refused_with_its_place_and_in_little_memory() {
    let refusal = |flags: &str, input: &str| {
        solve(&format!("--threads 1 {flags}"), input).memory_cap(64).refusal()
    };
    assert!(refusal("", "1,2\n3,NaN\n").contains("stdin: line 2, column 2"));
    for bytes in [&b",a,b\ncaf\xe9,1,2"[..], b"PK\n\x03\x04\0\0"] {
        assert!(solve("", bytes).refusal().contains("stdin: line 2: this is not text in UTF-8"));
    }
    assert!(refusal("", "").contains("no payoffs"));
    assert!(refusal("--exact", "1e999999999").contains("out of range"));
    assert!(refusal("", r#"NFG 1 R "" {"a" "b"} {999999 999999}"#).contains("limit"));
    assert!(refusal("", r#"NFG 1 R "" {"a" "b"} {9999 9999} 1 -1"#).contains("end of the file"));
    for limit in ["-1", "0", "NaN"] {
        assert!(refusal(&format!("--time-limit {limit}"), "1").contains("positive number"));
    }
    assert!(bluff("matrix solve no-such-file.csv").refusal().contains("no-such-file.csv"));
}

#[test]
fn a_time_limit_gives_loose_bounds_and_says_so() {
    let run = solve("--time-limit 1e-9", table(40));
    assert!(run.outcome().stderr.contains("time limit"));
    assert!(run.text().contains("NOT tight"));
    let answer = run.json();
    assert_eq!((&answer["tight"], &answer["timed_out"]), (&json!(false), &json!(true)));
    assert_eq!(solve("--time-limit 1e-9 --exact", table(40)).outcome().code, Some(1));
}

#[test]
fn an_analysis_tells_of_the_other_optima_in_every_format() {
    let game = "[[1,1,3],[1,1,0],[0,0,-1]]";
    let analysis = &solve("--analyse", game).json()["analysis"];
    assert_eq!(
        (&analysis["row_unique"], &analysis["column_unique"]),
        (&json!(false), &json!(false))
    );
    assert_eq!(analysis["row_range"], json!([[1.0 / 3.0, 1.0], [0.0, 2.0 / 3.0], [0.0, 0.0]]));
    assert_eq!(analysis["column_range"], json!([[0.0, 1.0], [0.0, 1.0], [0.0, 0.0]]));
    let text = solve("--analyse --exact", game).text();
    assert!(
        text.contains("there are other optimal")
            && text.contains("1/3 to 1")
            && text.contains("strictly, by"),
        "{text}"
    );
    assert!(solve("--analyse --exact --format latex", game).text().contains(r"$\frac{2}{3}$"));
    let sheet = solve("--exact --format csv", "=a,7,2\nb,3,5").text();
    assert!(
        sheet.contains("\nRow player,'=a,0.2857142857142857,'2/7\n") && sheet.ends_with("'29/7\n"),
        "{sheet}"
    );
}

#[test]
fn a_plot_takes_a_title() {
    let folder = tempfile::tempdir().unwrap();
    solve("--plot a.svg --title Kicks&<saves>", PENALTY_KICK).in_folder(folder.path()).text();
    let picture = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(picture.contains("Kicks&amp;&lt;saves&gt;") && !picture.contains("Penalty kick"));
    assert!(solve("--title Kicks", PENALTY_KICK).refusal().contains("--plot"));
}
