//! Whole matches: solved, advised and played.

use std::fs;

use bluff_tests::{binary, bluff};
use tempfile::TempDir;

#[test]
fn every_command_takes_a_solved_match() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str| bluff(&format!("dice {arguments}")).in_folder(folder.path());
    let rough = run("match --dice 2 --sides 4 --target 0.05 --out m --plot m.svg").json();
    let solved = run("match --out m --resume --target 0.005").json();
    assert!(
        solved["stopped"] == "target"
            && solved["iterations"].as_u64() > rough["iterations"].as_u64()
    );
    assert_eq!(solved["values"][2][2], solved["value"]);
    assert_eq!(run("verify m").json()["rounds"], solved["rounds"]);
    assert!(run("verify m/match.json").text().contains("wins the match"));
    assert!(
        fs::read_to_string(folder.path().join("m.svg")).unwrap().contains("chance of the match")
    );

    let advice = run("advise --strategy m --dice 1,2 --hand 3").json();
    assert_eq!(advice["guarantee"]["lower"], solved["rounds"][1]["round"]["lower"]);
    assert!(
        run("advise --strategy m --dice 3,2 --hand 333").refusal().contains("dice 2,2, not 3,2")
    );
    assert_eq!(run("arena --strategy m odds --rounds 20").json()["matches"], 20);
    assert_eq!(run("arena odds bold --matches 4 --dice 1").json()["matches"], 4);
    assert_eq!(run("arena m odds --dice 1,2").json()["matches"], 200);
    assert!(run("arena --match --strategy m/2v2.bluff").refusal().contains("for one round"));
    assert!(run("match --resume m --rules plain").refusal().contains("another game"));
    assert!(run("match --dice 1 --out m.svg").outcome().stderr.contains("cannot write"));

    let played = run("play --strategy m --seed 1").stdin("challenge\n2x4\n".repeat(9)).json();
    assert!(
        played["scoreboard"]["winner"].is_u64()
            && played["reviews"][0]["decisions"][0]["figures"] == "equilibrium"
    );
}

#[test]
fn a_program_and_the_quick_solves_play_each_table_of_a_match() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str| bluff(&format!("dice {arguments}")).in_folder(folder.path());
    run("match --dice 2 --sides 3 --target 0.05 --out m").text();
    let script =
        format!("exec '{}' dice policy m/$(echo $BLUFF_DICE | tr , v).bluff", binary().display());
    fs::write(folder.path().join("bot.sh"), script).unwrap();
    let arena = |player: &str| {
        run("arena --match --dice 2 --sides 3 --rounds 30 equilibrium").arg(player).json()
    };
    assert_eq!(arena("exec:sh bot.sh")["players"][1]["win"], arena("m")["players"][1]["win"]);
}

#[test]
fn a_match_with_calls_is_told_in_words() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("c.toml"), "preset = 'perudo'\ncalza = true\npi = true").unwrap();
    let run = |arguments: &str| {
        bluff(&format!("dice {arguments} --rules c.toml")).in_folder(folder.path())
    };
    let moves = "2x6\n\nchallenge\n".repeat(60);
    let told =
        run("play --match --players 3 --dice 2 --seed 2 --model typical").stdin(moves).text();
    for words in ["Out of turn (calza, wait", "It is palifico", "Dice: You (", "By round: "] {
        assert!(told.contains(words), "{words}: {told}");
    }
    assert!(run("advise --hand 23346 --bids 6x5 pi").text().contains("Advice: give-in"));
    assert!(run("advise --dice 2,0,1,2 --hand 44 --bids 2x4 --seat 4").text().contains("calza"));
    assert!(run("advise --dice 2,0,1 --hand 44 --seat 2").refusal().contains("has no dice"));
    assert!(run("match").refusal().contains("such as `perudo`"));
    assert!(run("rules").text().contains("Asmodée"));
}

#[test]
fn a_stored_match_goes_on_as_an_unbroken_solve_would() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str| bluff(&format!("dice {arguments}")).in_folder(folder.path());
    run("match --dice 2 --rules perudo --target 0.02 --out new/m").text();
    assert_eq!(
        run("match --resume new/m").json()["rounds"],
        run("match --dice 2 --rules perudo").json()["rounds"]
    );

    let at = |name| folder.path().join("new/m").join(name);
    fs::copy(at("1v2.bluff"), at("2v1.bluff")).unwrap();
    assert!(run("verify new/m").refusal().contains("2v1.bluff is for another game"));
    fs::write(at("match.json"), r#"{"format": "bluff-match", "version": 2, "game": 0}"#).unwrap();
    assert!(run("verify new/m").refusal().contains("update Bluff"));
}

#[cfg(unix)]
#[test]
fn a_folder_verifies_and_resumes_wherever_its_writing_was_cut_off() {
    let mut failures = 0;
    // A limit on the size of files either kills the solve or fails its write, each at another file.
    for (blocks, trap) in [2, 4, 8, 32].into_iter().flat_map(|n| [(n, ""), (n, "trap '' XFSZ;")]) {
        let folder = TempDir::new().unwrap();
        let run = |arguments: &str| bluff(&format!("dice {arguments}")).in_folder(folder.path());
        for flags in [
            "--dice 2 --sides 4 --target 0.05 --out m",
            "--target 0.005 --resume m",
            "--dice 2 --sides 5 --target 0.05 --force --out m",
        ] {
            let script =
                format!("{trap} ulimit -c 0; ulimit -f {blocks}; exec \"$0\" dice match {flags}");
            let mut shell = std::process::Command::new("sh");
            let cut = shell.args(["-c", &script]).arg(binary()).current_dir(folder.path()).output();
            failures += usize::from(!cut.unwrap().status.success());
            run("verify m").text();
            assert_eq!(run("match --resume m --target 0.03").json()["stopped"], "target");
        }
    }
    assert!(failures >= 12, "{failures}");
}

#[test]
fn a_match_that_is_too_large_is_refused_before_it_takes_the_memory() {
    for table in ["--dice 16", "--dice 100 --sides 2"] {
        let run =
            bluff(&format!("dice match {table} --time-limit 5 --memory-limit 0.5 --threads 2"));
        let refusal = run.memory_cap(64).refusal();
        assert!(refusal.contains("limit") || refusal.contains("at most"), "{refusal}");
    }
}
