//! Players that speak the protocol of `bot:COMMAND`, and the names that an arena takes.
#![cfg(unix)]

use std::fs;
use std::path::Path;

use bluff_tests::bluff;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A bot that copies what it reads to a file of its own, and makes the last of its legal actions.
const COPIER: &str = r#"bot:sh -c 'while read -r line; do printf "%s\n" "$line" >> heard.$$; case $line in *\"turn\"*) echo "$line" | sed "s/.*\"legal\":[^]]*\"\([^\"]*\)\"].*/\1/";; esac; done'"#;

/// The messages that each process has read.
fn heard(folder: &Path) -> Vec<Vec<Value>> {
    let files = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    let files = files.filter(|file| file.file_stem().unwrap() == "heard");
    let messages = |file| {
        fs::read_to_string(file).unwrap().lines().map(|line| line.parse().unwrap()).collect()
    };
    files.map(messages).collect()
}

#[test]
fn a_bot_is_started_once_a_seat_and_hears_every_round_in_order() {
    let folder = TempDir::new().unwrap();
    let arena = bluff("dice arena --players 3 --dice 2 --rules bar --matches 6 --log log.csv odds");
    let rounds = arena.arg(COPIER).in_folder(folder.path()).json()["rounds"].as_u64().unwrap();
    let heard = heard(folder.path());
    assert_eq!(heard.len(), 2);
    for messages in &heard {
        let rounds_heard =
            Vec::from_iter(messages.split_inclusive(|message| message["type"] == "showdown"));
        assert!((6..=rounds).contains(&(rounds_heard.len() as u64)));
        for round in rounds_heard {
            let (showdown, turns) = round.split_last().unwrap();
            let seat = showdown["seat"].as_u64().unwrap() as usize;
            assert!(showdown["loser"].is_u64() && showdown["hands"][seat] == showdown["hand"]);
            assert_eq!(
                showdown["players"][seat],
                messages[0]["players"][messages[0]["seat"].as_u64().unwrap() as usize]
            );
            for turn in turns {
                assert_eq!(
                    (&turn["hand"], &turn["rules"]["zhai"]),
                    (&showdown["hand"], &json!("same"))
                );
                assert!(
                    turn.get("hands").is_none() && turn["dice"].is_array() && turn["sides"] == 6
                );
            }
        }
    }
}

#[test]
fn a_bot_in_play_keeps_its_process_as_the_seats_move() {
    let folder = TempDir::new().unwrap();
    let play = bluff("dice play --players 3 --rounds 3 --seed 1 --model").arg(COPIER);
    play.in_folder(folder.path()).stdin("1x2\n".to_owned() + &"challenge\n".repeat(3)).text();
    let seats = |messages: &Vec<Value>| {
        json!(Vec::from_iter(
            messages.iter().filter(|m| m["type"] == "showdown").map(|m| &m["seat"])
        ))
    };
    let mut seats =
        Vec::from_iter(heard(folder.path()).iter().map(|messages| seats(messages).to_string()));
    seats.sort();
    assert_eq!(seats, ["[1,2,0]", "[2,0,1]"]);
}

#[test]
fn a_bots_faults_are_named() {
    let error = |arguments, bot: &str| bluff(arguments).arg(bot).outcome().stderr;
    let wrong = error("dice arena odds", "bot:sh -c 'while read line; do echo 99x9; done'");
    assert!(wrong.contains("`99x9`, which is not in `legal`"), "{wrong}");
    assert!(error("dice arena odds", "bot:true").contains("ended without an answer"));
    assert!(error("dice grade --dice 1", "bot:cat").contains("exec:COMMAND"));
}

#[test]
fn names_set_the_players_and_may_hold_commas() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str| {
        bluff(&format!("dice {arguments} --profiles p.json")).in_folder(folder.path())
    };
    let log = run("arena odds bold --rounds 20 --log log.csv").text();
    assert!(log.contains("2 players"));
    let log = fs::read_to_string(folder.path().join("log.csv")).unwrap();
    run("learn -").stdin(log.replace("bold", "\"Lee, Ann\"")).text();
    let played =
        run("arena --rounds 8").arg("odds,Lee, Ann").arg("bayes:Lee, Ann").arg("timid").json();
    let names =
        Vec::from_iter(played["players"].as_array().unwrap().iter().map(|player| &player["name"]));
    assert_eq!(json!(names), json!(["odds", "Lee, Ann", "bayes:Lee, Ann", "timid"]));
    run("advise --players 3 --hand 12336").arg("--opponent=bold, Lee, Ann").text();
    let sheet = run("arena --rounds 8 --format csv odds").arg("Lee, Ann").text();
    assert!(sheet.starts_with("player,won,") && sheet.contains("\n\"Lee, Ann\",0."), "{sheet}");
}

#[test]
fn a_limit_on_rounds_names_its_flag() {
    let folder = TempDir::new().unwrap();
    for (arguments, flag) in [
        ("--rounds 1", "--rounds"),
        ("--rounds 30000 --log a.csv", "--log"),
        ("--learn 30000", "--learn"),
        ("--matches 1", "--matches"),
    ] {
        let refusal = bluff(&format!("dice arena {arguments}")).in_folder(folder.path()).refusal();
        assert!(refusal.contains(&format!("({flag})")), "{refusal}");
    }
    assert!(bluff("dice solve --memory-limit 1e-6").refusal().contains("(--memory-limit)"));
}
