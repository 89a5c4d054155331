//! `bluff dice` at a real table: rules, odds, thresholds, advice, learning, the arena and play.

use std::fs;

use bluff_tests::{assert_close, bluff};

#[test]
fn printed_rules_are_a_rules_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("house.toml");
    let text = bluff("dice rules bar").text();
    assert!(text.contains("counts nothing"), "{text}");
    fs::write(&path, text.replace("\"nothing\"", "\"reroll\"").replace('\n', "\r\n")).unwrap();
    let odds = bluff("dice odds --hand 13356 --bids 5x3 --rules").arg(&path).json();
    assert_eq!(odds["exact"], "232/441");

    fs::write(&path, "preset = 'bar'\nzhai = 'half-plus-one'\nfei = 'plus-two'").unwrap();
    assert!(bluff("dice rules").arg(&path).refusal().contains("4x1z → 6x2 → 4x1z"));
}

#[test]
fn odds_keep_to_the_contract_and_echo_the_input() {
    let odds = bluff("dice odds --counts 1,1,2,0,0,1 --bids 四个三").json();
    assert_eq!(odds["unknown"], 5);
    assert_close(&odds["probability"], 211.0 / 243.0, 0.0);
    assert_close(&odds["pmf"][0], 32.0 / 243.0, 0.0);
    let blind = bluff("dice odds --players 3 --dice 6").json();
    assert_close(&blind["cdf"][6], 0.6085103465, 5e-11);
    let text = bluff("dice odds --hand ⚀⚁⚂⚂⚅ --bids").arg("three twos, 4 3s").text();
    for part in ["Hand   12336", "Bids   3x2 4x3", "211/243", "█", "86.8%"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn my_cup_is_that_of_the_seat_whose_turn_it_is() {
    assert_eq!(bluff("dice odds --dice 5,3 --hand 123 --bids 2x2").json()["unknown"], 5);
    assert!(
        bluff("dice odds --dice 5,3 --hand 12336 --bids 2x2").refusal().contains("seat 2 holds 3")
    );
    assert_eq!(bluff("dice odds --dice 5,3 --hand 12336 --bids 2x2 --seat 1").json()["unknown"], 3);
}

#[test]
fn every_plot_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plot.svg");
    for (command, title) in [
        ("odds --hand 12336", "holding 12336"),
        ("odds --players 20 --dice 50", "Of 1000 unknown dice"),
        ("thresholds --model odds --rules bar", "bar rules, at risk 0.5"),
        ("thresholds --dice 1", "the spare die picks the move"),
        ("arena odds threshold --rounds 20", "share of rounds"),
    ] {
        bluff(&format!("dice {command} --plot")).arg(&path).text();
        assert!(fs::read_to_string(&path).unwrap().contains(title), "{command}");
    }
}

#[test]
fn advice_keeps_to_the_contract() {
    let table =
        "dice advise --players 4 --dice 6 --bids 10x2 --model threshold --opponent rational";
    assert_eq!(bluff(table).arg("--hand=123334").json()["action"], "10x3");
    assert_eq!(bluff(table).arg("--hand=122334").json()["action"], "challenge");
    let advice = bluff("dice advise --hand 12336 --risk 0.5 --bids 4x3 4x6").json();
    let options = advice["options"].as_array().unwrap();
    assert_eq!((&advice["model"], &options[0]["action"]), (&"bayes".into(), &advice["action"]));
    assert!(options.is_sorted_by(|a, b| a["win"].as_f64() >= b["win"].as_f64()));
    assert!(bluff("dice advise --hand 12336 --bids 3x4 2x6").refusal().contains("is 3x5"));
    assert!(bluff("dice advise").refusal().contains("--hand"));
}

#[test]
fn a_log_from_the_arena_is_learnt_once_and_changes_the_advice() {
    let folder = tempfile::tempdir().unwrap();
    let (log, store) = (folder.path().join("log.csv"), folder.path().join("profiles.json"));
    bluff("dice arena threshold bluffer --rounds 200 --log").arg(&log).text();
    let rounds = fs::read_to_string(&log).unwrap().replace("bluffer", "Ann");
    let learn = bluff("dice learn - --profiles").arg(&store);
    let learnt = learn.clone().stdin(&rounds).json();
    assert_close(&learnt["players"][1]["bluff"]["estimate"], 0.65, 0.15);
    let saved = fs::read(&store).unwrap();
    assert_eq!(learn.clone().stdin(&rounds).json()["new_rounds"], 0);
    assert!(learn.stdin("Ann 3x4, Cy liar\nAnn 3x7, Cy liar").refusal().contains("line 2"));
    assert_eq!(fs::read(&store).unwrap(), saved);

    let doubt = |opponent: &str| {
        let run = bluff("dice advise --hand 23356 --bids 3x4 --profiles").arg(&store);
        let advice = run.arg("--opponent").arg(opponent).json();
        let options = advice["options"].as_array().unwrap();
        options.iter().find(|o| o["action"] == "challenge").unwrap()["win"].as_f64().unwrap()
    };
    assert!(doubt("ann") > doubt("rational") + 0.03);
}

#[test]
fn the_arena_follows_its_seed_and_not_its_threads() {
    let run = |options: &str| {
        bluff(&format!("dice arena bayes,typical --players 3 --rounds 60 {options}")).json()
    };
    assert_eq!(run("--threads 1"), run("--threads 3"));
    assert_ne!(run("--seed 1")["players"], run("--seed 2")["players"]);
}

#[test]
fn a_game_takes_mistakes_and_hints_and_keeps_the_score() {
    let game = bluff("dice play --model odds --seed 1 --rounds 2").stdin("liar\nhint\n10x6\n开\n");
    let text = game.text();
    for part in ["no bid to challenge", "Hint: ", "so 10x6 is false. You lose", "Rounds: 2."] {
        assert!(text.contains(part), "{text}");
    }
    // The odds model opens with a certainty, so the second challenge loses too.
    assert_eq!(game.json()["losses"], 2);
    assert_eq!(bluff("dice play").json()["rounds"], 0);
}

#[test]
fn a_log_that_may_be_a_correction_is_learnt_only_once_that_is_settled() {
    let folder = tempfile::tempdir().unwrap();
    let learn = |flags| {
        bluff(&format!("dice learn log.txt --profiles new/p.json {flags}")).in_folder(folder.path())
    };
    let write = |bid| {
        let log =
            format!("Ann 3x4, Bob 4x4, Ann liar\nBob 2x2, Ann {bid}, Bob liar\nAnn 2x6, Bob liar");
        fs::write(folder.path().join("log.txt"), log).unwrap();
    };
    write("3x3");
    learn("").text();
    write("4x3");
    assert!(learn("").refusal().contains("(--correction or --separate)"));
    assert_eq!(learn("--correction").json()["players"][0]["rounds"], 3);
    write("5x3");
    assert_eq!(learn("--separate").json()["players"][0]["rounds"], 6);
}

#[test]
fn the_order_of_the_names_does_not_decide_an_arena() {
    let wins =
        ["odds threshold timid bold", "timid odds bold threshold", "bold timid threshold odds"]
            .map(|names| {
                let results =
                    bluff(&format!("dice arena --players 4 --rounds 4000 {names}")).json();
                let place = names.split(' ').position(|name| name == "odds").unwrap();
                results["players"][place]["win"]["rate"].clone()
            });
    // That is four standard errors of a difference.
    wins.iter().for_each(|win| assert_close(win, wins[0].as_f64().unwrap(), 0.045));
}
