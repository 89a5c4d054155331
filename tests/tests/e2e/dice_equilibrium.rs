//! The equilibrium as an adviser, a chart and a player.

use std::fs;
use std::path::{Path, PathBuf};

use bluff_tests::{Run, assert_close, bluff};
use serde_json::Value;
use tempfile::TempDir;

/// A folder that is the cache, and holds the solved strategies.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn run(&self, arguments: &str) -> Run {
        bluff(arguments).env("BLUFF_CACHE", self.0.path().join("cache"))
    }

    fn solve(&self, table: &str) -> PathBuf {
        let file = self.0.path().join("solved.bluff");
        self.run(&format!("dice solve {table} --target 0.002 --out")).arg(&file).text();
        file
    }
}

fn figures(list: &Value, key: &str) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|item| item[key].as_f64().unwrap()).collect()
}

/// Makes a strategy's header claim that the opener wins 99%, and mends its length and checksum.
fn forge(file: &Path) {
    let bytes = fs::read(file).unwrap();
    let body = 24 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let mut header: Value = serde_json::from_slice(&bytes[24..body]).unwrap();
    (header["lower"], header["upper"]) = (0.99.into(), 0.99.into());
    let header = header.to_string().into_bytes();
    let length = (header.len() as u32).to_le_bytes();
    let mut forged =
        [&bytes[..12], &length, &bytes[16..24], &header, &bytes[body..bytes.len() - 4]].concat();
    forged.extend(crc32fast::hash(&forged).to_le_bytes());
    fs::write(file, forged).unwrap();
}

#[test]
fn a_forged_header_changes_no_bound_and_fails_verification() {
    let folder = Folder::new();
    let file = folder.solve("--dice 1");
    let runs = ["advise --hand 3 --json", "advise --hand 3", "thresholds --json", "thresholds"]
        .map(|command| folder.run(&format!("dice {command} --strategy")).arg(&file));
    let honest = runs.each_ref().map(Run::text);
    forge(&file);
    for (run, honest) in runs.iter().zip(honest) {
        let forged = run.outcome();
        assert_eq!(forged.stdout, honest);
        assert_eq!(forged.stderr.matches("claims bounds of 0.99").count(), 1, "{forged:?}");
    }
    assert!(bluff("dice verify").arg(&file).refusal().contains("prove only 0.4"));
}

#[test]
fn the_quick_solve_runs_once_and_survives_a_damaged_cache() {
    let folder = Folder::new();
    let advise = folder.run("dice advise --model equilibrium --dice 1 --hand 3 --json");
    let first = advise.outcome();
    let cached = folder.0.path().join("cache/dahua-03de6f9e857a6a74.bluff");
    assert!(first.stderr.contains(cached.to_str().unwrap()), "{}", first.stderr);
    let second = advise.outcome();
    assert_eq!((&second.stdout, &*second.stderr), (&first.stdout, ""));
    for damage in [forge, |file: &Path| fs::write(file, "damaged").unwrap()] {
        damage(&cached);
        let again = advise.outcome();
        assert_eq!((&again.stdout, &again.stderr), (&first.stdout, &first.stderr));
    }
}

#[test]
fn a_cached_solve_that_was_cut_short_goes_on_to_its_target() {
    let folder = Folder::new();
    let advise = folder.run("dice advise --dice 1 --rules joker --hand 3");
    let whole = advise.json();
    // The page and the first release look for it under this name too.
    let cached = folder.0.path().join("cache/joker-0e05071cea3420be.bluff");
    let rough = bluff("dice solve --dice 1 --rules joker --target 0.1 --force --out").arg(&cached);
    for has_state in [true, false] {
        assert!(rough.json()["exploitability"].as_f64() > Some(0.01));
        if !has_state {
            fs::remove_file(cached.with_extension("bluff.state")).unwrap();
        }
        assert_eq!(advise.json(), whole);
        assert!(bluff("dice verify").arg(&cached).json()["exploitability"].as_f64() <= Some(1e-3));
    }
}

#[test]
fn it_is_the_default_for_two_players_with_few_dice_and_no_calls() {
    let folder = Folder::new();
    let calls = folder.0.path().join("calls.toml");
    fs::write(&calls, "pi = true").unwrap();
    for (flags, model, opponent) in [
        ("--dice 1", "equilibrium", "equilibrium"),
        ("--dice 1,5 --sides 3", "equilibrium", "equilibrium"),
        ("--dice 1,6 --sides 3", "bayes", "typical"),
        ("--dice 1 --players 3", "bayes", "typical"),
        (&format!("--dice 1 --rules {}", calls.display()), "bayes", "typical"),
        ("--dice 1 --risk 0.5", "bayes", "typical"),
        ("--dice 1 --opponent bluffer", "bayes", "named"),
    ] {
        let advise = folder.run(&format!("dice advise --hand 3 {flags}"));
        let advice = advise.json();
        assert!(advice["model"] == model && advice["opponent"] == opponent, "{flags}: {advice}");
        assert!(advise.text().contains(advice["assumption"].as_str().unwrap()), "{flags}");
    }
}

#[test]
fn a_file_brings_its_table_and_its_model() {
    let folder = Folder::new();
    let file = folder.solve("--dice 1 --rules plain");
    let advise = |flags: &str| folder.run(&format!("dice advise {flags} --strategy")).arg(&file);
    let advice = advise("--hand 6").json();
    assert_eq!(advice["model"], "equilibrium");
    assert_close(&advice["guarantee"]["at_least"], 4.0 / 9.0 - 0.002, 0.002);
    assert!((figures(&advice["options"], "mix").iter().sum::<f64>() - 1.0).abs() < 1e-9);
    assert_eq!(advise("--hand 6 --dice 1").json(), advice);
    assert_eq!(advise("--hand 6 --rules plain --players 2").json(), advice);

    assert!(advise("--hand 66 --dice 2").refusal().contains("dice 1,1, not 2,2"));
    assert!(advise("--hand 6 --rules dahua").refusal().contains("`plain` rules, not `dahua`"));
    assert!(advise("--hand 6 --model odds").refusal().contains("not for odds"));
    assert!(!folder.0.path().join("cache").exists());
}

#[test]
fn advice_off_the_path_says_so() {
    let folder = Folder::new();
    let advise = folder.run("dice advise --model equilibrium --dice 2 --hand 55 --bids 3x2 3x5");
    let advice = advise.json();
    assert_eq!(advice["guarantee"]["applies"], false);
    assert_eq!(advice["guarantee"]["footing"], "off_path");
    assert!(advise.text().contains("the guarantee no longer applies"));
}

#[test]
fn three_players_are_pointed_to_bayes() {
    let folder = Folder::new();
    let file = folder.solve("--dice 1");
    for run in [
        folder.run("dice advise --model equilibrium --hand 12336"),
        folder.run("dice play --model equilibrium"),
        folder.run("dice arena equilibrium bayes"),
        folder.run("dice thresholds --strategy").arg(&file),
        folder.run("dice play --strategy").arg(&file),
    ] {
        let refusal = run.arg("--players=3").refusal();
        assert!(refusal.contains("guarantees nothing") && refusal.contains("`bayes`"), "{refusal}");
    }
}

#[test]
fn a_strategy_is_charted_played_and_entered_in_the_arena() {
    let folder = Folder::new();
    let file = folder.solve("--dice 2");
    let with_file = |command: &str| folder.run(&format!("dice {command} --strategy")).arg(&file);

    let plot = folder.0.path().join("chart.svg");
    let text = with_file("thresholds --hand 16").arg("--plot").arg(&plot).text();
    for part in ["What to open", "Holding 16", "When to challenge", "How often to bluff"] {
        assert!(text.contains(part), "{text}");
    }
    assert!(fs::read_to_string(plot).unwrap().contains("challenges"));
    let openings = figures(&with_file("thresholds").json()["openings"], "share");
    assert!((openings.iter().sum::<f64>() - 1.0).abs() < 1e-9);

    let arena = with_file("arena odds").json();
    assert_eq!(arena["players"][0]["name"], "equilibrium");
    assert!(arena["players"][0]["win"]["lower"].as_f64().unwrap() > 0.5, "{arena}");
    assert!(with_file("arena bayes odds").refusal().contains("nobody plays"));
    assert!(with_file("arena --learn 10").refusal().contains("can learn"));

    let play = with_file("play --seed 1 --rounds 1").stdin("hint\n4x1\n");
    assert!(play.text().contains("At the opening, 4x1 cost"));
    let decision = &play.json()["reviews"][0]["decisions"][0];
    assert!(decision["cost"].as_f64().unwrap() > 0.2 && decision["figures"] == "equilibrium");
}

#[test]
fn the_policy_can_be_re_solved_and_is_then_what_advise_draws_from() {
    let folder = Folder::new();
    let file = folder.solve("--dice 2");
    let policy = |flags: &str| {
        let run = folder.run(&format!("dice policy {flags}")).arg(&file).stdin("1x1 2x2\n");
        serde_json::from_str::<Value>(&run.text()).unwrap()
    };
    let share = |policy: &Value, action: &Value| {
        let place = |list: &str, item: &Value| {
            policy[list].as_array().unwrap().iter().position(|x| x == item)
        };
        let row = &policy["probabilities"][place("hands", &"22".into()).unwrap()];
        place("actions", action).map_or(0.0, |column| row[column].as_f64().unwrap())
    };
    // My own dice prove the bid.
    let resolved = policy("--resolve");
    assert_eq!(share(&resolved, &"challenge".into()), 0.0);
    assert_ne!(resolved, policy(""));
    let advice = folder.run("dice advise --hand 22 --bids 1x1 2x2 --strategy").arg(&file).json();
    assert!(share(&resolved, &advice["action"]) > 0.0);
}
