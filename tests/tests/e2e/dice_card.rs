//! The card of thresholds: printed, cached, played and drilled.

use std::fs;

use bluff_tests::{Run, assert_close, bluff};
use tempfile::TempDir;

fn with_cache(cache: &TempDir, arguments: &str) -> Run {
    bluff(&format!("dice {arguments}")).env("BLUFF_CACHE", cache.path())
}

#[test]
fn the_card_is_tuned_once_and_graded_as_it_is_proved() {
    let cache = TempDir::new().unwrap();
    let run = |command| with_cache(&cache, &format!("{command} --dice 2,1 --sides 4"));
    let first = run("thresholds").outcome();
    assert!(first.stderr.contains("Tuning 2 cards"), "{first:?}");
    let again = run("thresholds --equilibrium").outcome();
    assert_eq!((&again.stdout, &*again.stderr), (&first.stdout, ""));

    let grade = run("grade card").json();
    for seat in ["1", "2"] {
        let card = &run("thresholds").arg("--seat").arg(seat).json()["card"];
        for key in ["lower", "upper", "exploitability"] {
            assert_close(&card[key], grade[key].as_f64().unwrap(), 2e-4);
        }
    }

    for file in fs::read_dir(cache.path()).unwrap() {
        fs::write(file.unwrap().path(), "{").unwrap();
    }
    assert_eq!(run("thresholds").outcome().stdout, first.stdout);
}

#[test]
fn every_format_has_all_the_words() {
    let cache = TempDir::new().unwrap();
    let run = || with_cache(&cache, "thresholds --players 3 --dice 2 --rounds 300");
    let card = &run().json()["card"];
    assert!(card["exploitability"].is_null() && card["against_typical"]["rounds"] == 300);
    let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
    for format in ["text", "csv", "markdown", "latex"] {
        let printed = letters(&run().arg("--format").arg(format).text());
        // A row's line ends with its last cell, which the table prints as it is.
        for line in card["lines"].as_array().unwrap() {
            let words = line
                .as_str()
                .unwrap()
                .rsplit("poor one,")
                .next()
                .unwrap()
                .rsplit(':')
                .next()
                .unwrap();
            assert!(printed.contains(&letters(words)), "{format} lacks `{words}`");
        }
    }
}

#[test]
fn a_risk_or_a_hand_asks_for_the_table_of_odds() {
    let odds = bluff("dice thresholds --model odds").json();
    assert_eq!(odds["sections"][0]["rows"][3]["challenge"], 6);
    assert_eq!(bluff("dice thresholds --risk 0.5").json(), odds);
    assert_eq!(bluff("dice thresholds --hand 12336").json()["critical"], "5x3");
    assert!(
        bluff("dice thresholds --model odds --format csv").text().contains("\n1s wild,3,5,0.539")
    );
    assert!(bluff("dice thresholds --model card --risk 0.3").refusal().contains("--model odds"));
}

#[test]
fn a_drill_reads_the_card_and_tells_a_move_that_is_not_on_it() {
    let play = bluff("dice play --drill --model odds --dice 1 --seed 1 --rounds 1");
    let text = play.stdin("hint\n2x1\nchallenge\n").text();
    assert!(
        text.contains("Hint: The best opening is") && text.contains("That is not on the card."),
        "{text}"
    );
    assert!(text.contains("You kept to the card in 0."), "{text}");
}

#[test]
fn the_card_plays_a_match_of_two_but_not_of_more() {
    assert_eq!(
        bluff("dice arena card odds --dice 2,1 --sides 3 --matches 20").json()["matches"],
        20
    );
    assert!(bluff("dice arena card odds odds --match").refusal().contains("a match of two"));
}
