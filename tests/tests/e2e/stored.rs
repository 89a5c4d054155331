//! The files that earlier releases wrote still open. They are in `tests/stored`.

use std::fs;
use std::path::Path;

use bluff_tests::{Run, assert_close, bluff};
use serde_json::Value;
use tempfile::TempDir;

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// Runs commands in a copy of that release's folder.
fn among_files_of(release: &str) -> impl Fn(&str) -> Run + use<> {
    let folder = TempDir::new().unwrap();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("stored").join(release), folder.path());
    move |arguments| bluff(arguments).in_folder(folder.path())
}

fn bounds(answer: Value) -> [f64; 2] {
    ["lower", "upper"].map(|end| answer[end].as_f64().unwrap())
}

#[test]
fn solves_verify_and_go_on_from_where_they_were() {
    for (release, command, file) in [
        ("bfa6f49", "solve", "dahua.bluff"),
        ("bfa6f49", "solve", "bar.bluff"),
        ("bfa6f49", "solve", "perudo.bluff"),
        ("7ff4144", "solve", "dahua.bluff"),
        ("7ff4144", "match", "match"),
    ] {
        let run = among_files_of(release);
        let resume = |target| run(&format!("dice {command} --resume {file} --target {target}"));
        let [lower, upper] = bounds(run(&format!("dice verify {file}")).json());
        assert!(upper - lower <= 0.03, "{release}/{file}");
        let stored = resume(0.03).json();
        assert!(stored["iterations"].as_u64() > Some(0), "{release}/{file}");
        assert_eq!(bounds(stored), [lower, upper], "{release}/{file}");
        let [low, high] = bounds(resume(0.002).json());
        assert!(high - low <= 0.002 && lower <= low && high <= upper, "{release}/{file}");
    }
}

#[test]
fn locks_open_from_their_file_and_from_a_locked_solve() {
    let run = among_files_of("7ff4144");
    for start in ["--dice 1 --sides 4 --lock locks.toml", "--resume locked.bluff"] {
        let solved = run(&format!("dice solve {start}")).json();
        assert_eq!(solved["locked"], true);
        assert_close(&solved["value"], 0.75, 1e-3);
    }
}

#[test]
fn an_exploit_keeps_its_bounds_and_is_played_as_it_is_stored() {
    let advice = among_files_of("7ff4144")("dice advise --strategy exploit.bluff --hand 3").json();
    assert_close(&advice["guarantee"]["exploitability"], 0.04684036731053143, 1e-12);
    assert_eq!(advice["guarantee"]["figures"], "bayes");
}

#[test]
fn rules_keep_their_switches() {
    let rules = |release| among_files_of(release)("dice rules house.toml").json()["rules"].take();
    let (first, second) = (rules("bfa6f49"), rules("7ff4144"));
    assert!(first["straight"] == "reroll" && first["zhai"] == "same" && first["pi"] == false);
    assert!(second["calza"] == true && second["zhai"] == "same" && second["pi"] == true);
}

#[test]
fn profiles_keep_their_players_and_know_their_logs() {
    for (release, logs, rounds) in
        [("bfa6f49", "log.txt", 3), ("7ff4144", "other-log.txt log.txt", 4)]
    {
        let run = among_files_of(release);
        let known = run("dice learn --profiles profiles.json").json();
        assert_eq!(known["players"][1]["name"], "Bob");
        assert_eq!(known["players"][1]["rounds"], rounds);
        let again = run(&format!("dice learn {logs} --profiles profiles.json")).json();
        assert!(again["new_rounds"] == 0 && again["known_rounds"] == rounds, "{again}");
        assert_eq!(again["players"], known["players"]);
    }
}

#[test]
fn a_benchmark_serves_as_a_baseline() {
    let report = among_files_of("7ff4144")("cards bench --baseline baseline.json").json();
    let runs = report["runs"].as_array().unwrap();
    assert!(runs.len() == 4 && runs.iter().all(|run| run["baseline_seconds"].is_f64()), "{report}");
}
