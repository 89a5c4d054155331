//! `cards bench`. Nothing here depends on how long a solve takes.

use bluff_tests::{assert_close, bluff};
use serde_json::{Value, json};

fn cases(list: &Value) -> Vec<String> {
    let name = |case: &Value| format!("{} {} {}", case["method"], case["n"], case["threads"]);
    list.as_array().unwrap().iter().map(|case| name(case).replace('"', "")).collect()
}

#[test]
fn each_method_solves_each_deck_on_each_thread_count() {
    let options = "--methods sweep,lp --sizes 10,5 --thread-counts 1,2 --repeats 3 --budget 600";
    let report = bluff(&format!("cards bench {options}")).json();
    let expected =
        ["sweep", "lp"].map(|m| ["5 1", "5 2", "10 1", "10 2"].map(|c| format!("{m} {c}")));
    assert_eq!(cases(&report["runs"]), expected.concat());
    assert_eq!((&report["skipped"], &report["agree"]), (&json!([]), &json!(true)));

    let small = &report["runs"][4];
    let seconds = |run: &Value| run["seconds"].as_f64().unwrap();
    assert_close(&small["value"], 0.5388509043664208, 1e-12);
    assert_close(&small["states_per_second"], 25.0 / seconds(small), 1e-3);
    assert_eq!(report["growth"], json!({}), "two decks support no exponent");
    assert!(
        report["compiler"].as_str().unwrap().starts_with("rustc 1.")
            && report["processor"].is_string()
    );
    assert!(small["speed_up"].is_f64() && small["repeats"] == 3);
}

#[test]
fn peak_memory_is_each_case_s_own() {
    let options = "--methods memo,sweep --sizes 200 --thread-counts 1 --repeats 1 --budget 600";
    let report = bluff(&format!("cards bench {options}")).json();
    let peak = |run: usize| report["runs"][run]["peak_bytes"].as_u64().unwrap();
    // The memo keeps a key of three words and a value for each state; the sweep keeps a row or so.
    assert!((32 * 200 * 200..114 * 200 * 200).contains(&peak(0)), "{report}");
    assert!((8 * 200..100 * 200).contains(&peak(1)), "{report}");
}

#[test]
fn what_would_pass_the_budget_or_a_limit_is_skipped_and_named() {
    let command = bluff("cards bench --methods sweep --sizes 1e6,1e7 --thread-counts 1 --budget 2");
    let report = command.json();
    assert_eq!(cases(&report["skipped"]), ["sweep 1000000 1", "sweep 10000000 1"]);
    assert_eq!(
        [&report["skipped"][0]["cause"], &report["skipped"][1]["cause"]],
        ["budget", "limit"]
    );
    let text = command.text();
    assert!(text.contains("budget of 2 s (--budget)") && text.contains("past the limit"), "{text}");
}

#[test]
fn a_baseline_sets_the_cases_and_stands_beside_them() {
    let folder = tempfile::tempdir().unwrap();
    let run = json!({"method": "band", "n": 8, "m": 8, "threads": 1, "seconds": 3.0});
    let earlier = json!({"hidden": 2, "runs": [run]}).to_string();
    std::fs::write(folder.path().join("old.json"), earlier).unwrap();
    let command = bluff("cards bench --baseline old.json --budget 600").in_folder(folder.path());

    let report = command.clone().arg("--plot=times.svg").json();
    assert_eq!((cases(&report["runs"]), &report["hidden"]), (vec!["band 8 1".into()], &json!(2)));
    let run = &report["runs"][0];
    assert_close(&run["baseline_speed_up"], 3.0 / run["seconds"].as_f64().unwrap(), 1e-3);
    let picture = std::fs::read_to_string(folder.path().join("times.svg")).unwrap();
    assert!(picture.contains("band, 1 thread") && picture.contains("baseline"));

    let csv = command.clone().arg("--format=csv").text();
    assert!(csv.contains(",baseline_seconds,baseline_speed_up\nband,8,8,1,"), "{csv}");
    assert!(command.arg("--hidden=1").outcome().stderr.contains("no run of the baseline"));
}

#[test]
fn bad_settings_are_refused() {
    for (options, words) in [
        ("--methods swep", "sweep"),
        ("--sizes 0", "1 card or more"),
        ("--thread-counts two", "--thread-counts"),
        ("--budget 0", "above 0"),
        ("--repeats 0", "from 1 to"),
        ("--baseline Cargo.toml", "no baseline"),
    ] {
        assert!(bluff(&format!("cards bench {options}")).refusal().contains(words), "{options}");
    }
}
