//! Grading a player, exploiting one, and locked solves.

use std::fs;

use bluff_tests::{Run, assert_close, binary, bluff};
use serde_json::Value;
use tempfile::TempDir;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn runner() -> impl Fn(&str) -> Run {
    let folder = TempDir::new().unwrap();
    move |arguments| bluff(&format!("dice {arguments}")).in_folder(folder.path())
}

#[test]
fn a_program_that_plays_a_file_gets_that_files_grade_and_results() {
    let run = runner();
    let solved = run("solve --dice 1,2 --sides 4 --target 0.05 --out a.bluff").json();
    let program = format!("exec:'{}' dice policy a.bluff", binary().display());
    let (file, outside) =
        (run("grade a.bluff").json(), run("grade --dice 1,2 --sides 4").arg(&program).json());
    for key in ["lower", "upper", "exploitability"] {
        assert_eq!(file[key], solved[key]);
        assert_close(&outside[key], number(&solved[key]), 1e-9);
    }
    assert!(outside["complete"] == true && outside["leaks"][0]["note"].is_string());

    let arena =
        |player: &str| run("arena --dice 1,2 --sides 4 --rounds 200 odds").arg(player).json();
    assert_eq!(arena(&program)["players"][1]["win"], arena("a.bluff")["players"][1]["win"]);
    let played =
        run("play --dice 1,2 --sides 4 --rounds 1 --model").arg(&program).stdin("3x4\n").json();
    assert_eq!(played["showdowns"].as_array().unwrap().len(), 1);
}

#[test]
fn a_pruned_grade_says_so() {
    let text = bluff("dice grade typical --time-limit 0.3").text();
    assert!(text.contains("Exploitability: at least 0.") && text.contains("pruned"), "{text}");
}

#[test]
fn a_player_that_cannot_be_had_is_refused() {
    for (player, words) in [
        ("nobody", "`nobody`"),
        ("missing.bluff", "cannot read missing.bluff"),
        ("exec:", "give a command"),
        ("exec:./no-such-bot", "check its path"),
        ("exec:bot 'open", "cannot run"),
    ] {
        let error = runner()("grade --dice 1").arg(player).refusal();
        assert!(error.contains(words), "{error}");
    }
    assert!(bluff("dice exploit odds --safety 0").refusal().contains("from 1e-5 to 1"));
    assert!(bluff("dice exploit odds --out no/folder/x").refusal().contains("cannot write"));
    let hurried = bluff("dice exploit odds --safety 1e-4 --time-limit 0.2").refusal();
    assert!(hurried.contains("give it more time"), "{hurried}");
}

#[test]
fn an_exploit_keeps_its_safety_and_wins_what_it_says() {
    let run = runner();
    let found =
        run("exploit timid --dice 1 --sides 4 --safety 0.04 --out beats.bluff --plot curve.svg")
            .json();
    assert_eq!(run("verify beats.bluff").json()["exploitability"], found["exploitability"]);
    assert!(number(&found["exploitability"]) <= 0.04);
    let mean = |point: &Value| number(&point["win"][0]).midpoint(number(&point["win"][1]));
    assert!(mean(&found) > mean(&found["equilibrium"]) + 0.02);
    let curve = found["curve"].as_array().unwrap();
    assert!(curve.len() > 3 && curve.is_sorted_by_key(mean), "{curve:?}");

    // The advice plays the file as it is, so both seatings win alike.
    for players in ["beats.bluff timid", "--strategy beats.bluff timid"] {
        let win = &run(&format!("arena {players} --rounds 20000")).json()["players"][0]["win"];
        assert_close(&win["rate"], mean(&found), 4.0 * number(&win["standard_error"]));
    }
    let advice = run("advise --strategy beats.bluff --hand 3 --bids 1x4").json();
    assert!(advice["guarantee"]["applies"] == true && advice["guarantee"]["figures"] == "bayes");
}

#[test]
fn a_locked_solve_is_labelled_and_its_file_claims_only_what_holds_against_anyone() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str| bluff(&format!("dice {arguments}")).in_folder(folder.path());
    fs::write(folder.path().join("lock.toml"), "[[Lock]]\r\nAfter = “”\r\nonly = 'x6'\r\n")
        .unwrap();
    let solve = run("solve --dice 1 --lock lock.toml --out locked.bluff --force");
    assert!(solve.text().contains("Exploitability in the locked game"));
    let (solved, verified) = (solve.json(), run("verify locked.bluff").json());
    assert!(solved["locked"] == true && solved["unlocked"] == verified);
    assert!(number(&solved["upper"]) < 0.48 && number(&verified["upper"]) > 0.489, "{solved}");
    assert_eq!(run("solve --dice 1").json()["locked"], false);
}

#[test]
fn advice_draws_from_its_mix() {
    let folder = TempDir::new().unwrap();
    let advise = |more: &str| {
        bluff(&format!("dice advise --dice 1 --hand 2 {more}")).env("BLUFF_CACHE", folder.path())
    };
    let advice = advise("").json();
    let share = |action: &Value| {
        advice["options"].as_array().unwrap().iter().find(|o| o["action"] == *action).unwrap()["mix"].clone()
    };
    let drawn: Vec<Value> = (0..12)
        .map(|seed| advise(&format!("--draw --seed {seed}")).json()["drawn"].clone())
        .collect();
    assert!(
        drawn.iter().all(|action| number(&share(action)) > 0.0)
            && drawn.iter().any(|action| *action != drawn[0])
    );
    assert!(advice.get("drawn").is_none() && advise("--draw").text().contains("The lot says"));
}
