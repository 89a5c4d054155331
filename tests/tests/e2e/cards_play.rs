//! `cards compare`, `simulate`, `advise` and `play`.

use bluff_tests::{assert_close, bluff};
use serde_json::json;

const VALUE: f64 = 0.5388509043664208;

#[test]
fn compare_keeps_the_three_numbers_apart() {
    let command = bluff("cards compare --strategies naive,always-bluff,equilibrium");
    let table = command.json();
    assert_eq!(table["strategies"], json!(["naive", "always-bluff", "equilibrium"]));
    assert_close(&table["naive_claim"], 4.0 / 9.0, 1e-12);
    assert_close(&table["matchups"][0][0], 4.0 / 9.0, 1e-12);
    assert_close(&table["matchups"][1][0], 1.0, 0.0);
    assert_eq!(table["naive_wins"][1]["win"], table["matchups"][0][1]);
    assert_close(&table["equilibrium_guarantee"], VALUE, 1e-12);
    assert_close(&table["worst_case"][2], VALUE, 1e-12);
    assert_close(&table["errors"][0][2], 0.0, 0.0);
    let text = command.text();
    for line in ["naive recursion claims", "really wins", "equilibrium guarantees", "0.5389"] {
        assert!(text.contains(line), "{text}");
    }
}

#[test]
fn a_learner_is_simulated_to_the_stated_error_on_any_threads() {
    let run = |threads| {
        bluff(&format!("cards compare 2 2 --strategies adaptive,naive --threads {threads}")).json()
    };
    let (table, again) = (run(1), run(2));
    let error = table["errors"][0][1].as_f64().unwrap();
    assert!(error > 0.0 && error <= 0.001);
    assert_eq!(table["matchups"], again["matchups"]);
}

#[test]
fn several_hidden_cards_are_compared_and_simulated() {
    let table = bluff("cards compare 4 4 --hidden 2 --strategies equilibrium").json();
    assert_close(&table["worst_case"][0], 43649.0 / 78318.0, 1e-12);
    let games = bluff("cards simulate 3 3 --hidden 2 --games 4e4 --seed 3").json();
    let error = games["standard_error"].as_f64().unwrap();
    assert_close(&games["standard_error"], 0.5 / 200.0, 1e-4);
    assert_close(&games["win_rate"], 9.0 / 16.0, 4.0 * error);
}

#[test]
fn the_plot_names_each_curve() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sizes.svg");
    let table = bluff("cards compare 6 6 --strategies uniform,echo --plot").arg(&file).json();
    assert_close(&table["by_size"][1]["equilibrium_guarantee"], 5.0 / 9.0, 1e-12);
    let picture = std::fs::read_to_string(file).unwrap();
    for name in ["naive claim", "naive play against", "echo", "guarantee"] {
        assert!(picture.contains(name), "{name}");
    }
}

#[test]
fn bad_input_is_named_beside_what_is_valid() {
    for (command, named, valid) in [
        ("compare --strategies naive,clever", "clever", "always-bluff"),
        ("simulate 5 5 --first clever", "clever", "guess-now"),
        ("simulate 5 5 --second fixed:1.5", "1.5", "[0, 1]"),
        ("simulate 5 5 --games 0", "0", "1 to"),
        ("compare 1000000 5", "1000000", "200"),
        ("play --opponent clever", "clever", "equilibrium"),
        ("play --seat third", "third", "first and second"),
        ("advise --hand 1,2 --named 9", "9", "1 to 5"),
        ("advise --hand 1,2 --named 1+,3", "1+", "write 1-"),
    ] {
        let message = bluff(&format!("cards {command}")).refusal();
        assert!(message.contains(named) && message.contains(valid), "{command}: {message}");
    }
}

#[test]
fn advice_says_what_to_do_and_how_often() {
    let command = bluff("cards advise --hand 1 2 3 4 5 --named J");
    assert!(command.text().contains("20.6%  Believe: guess 11."));
    assert_eq!(command.json()["drawn"], json!(null));
    let sure = bluff("cards advise --hand 1,2 --named 4- 1 --draw").json();
    assert_eq!(sure["drawn"], json!({"guess": 4}));
}

#[test]
fn a_mistyped_move_is_asked_for_again_and_the_game_is_reviewed() {
    let command = bluff("cards play --seed 1").stdin("gues 3\nguess 99\nguess 3\n");
    let text = command.text();
    assert_eq!(text.matches("Your move:").count(), 3);
    assert!(text.contains("is not a move") && text.contains("no card 99") && text.contains("cost"));
    let decision = &command.json()["games"][0]["review"]["decisions"][0];
    assert_close(&decision["cost"], VALUE - decision["win"].as_f64().unwrap(), 1e-12);
    let csv = command.arg("--format=csv").arg("--digits=2").text();
    assert!(csv.contains("\n\nturn,you played,which is,wins,cost,better\n1,guess 3,"), "{csv}");
}

#[test]
fn the_end_of_input_ends_the_game_and_gives_nothing_away() {
    let command = bluff("cards play --seat second --opponent always-bluff --games 3 --seed 1");
    let text = command.text();
    assert!(text.contains("which you do not hold") && text.contains("You left"), "{text}");
    assert!(!text.contains("Hidden:") && !text.contains("Game 2"), "{text}");
}

#[test]
fn the_equilibriums_rates_in_a_file_are_the_equilibrium() {
    let folder = tempfile::tempdir().unwrap();
    for hidden in [1, 2] {
        let names = ["n", "m", "bluff", "believe", "guess", "guess_another"];
        let mut sheet = format!("My rates\r\n{}\r\n", names.join(";"));
        for (n, m) in (1..=3).flat_map(|n| (1..=3).map(move |m| (n, m))) {
            let turn = bluff(&format!("cards strategy {n} {m} --hidden {hidden}")).json();
            sheet +=
                &(names.map(|name| turn[name].to_string().replace('.', ",")).join(";") + "\r\n");
        }
        std::fs::write(folder.path().join("Mine.csv"), sheet).unwrap();
        let all = "equilibrium,file:Mine.csv,fixed(0.2,0.5),echo";
        let run = bluff(&format!("cards compare 3 2 --hidden {hidden} --strategies {all}"));
        let found = run.in_folder(folder.path()).json();
        assert_eq!(found["strategies"][1], "file:Mine.csv");
        assert_close(
            &found["worst_case"][1],
            found["equilibrium_guarantee"].as_f64().unwrap(),
            1e-12,
        );
        for other in 0..4 {
            let wins = &found["matchups"];
            assert_close(&wins[1][other], wins[0][other].as_f64().unwrap(), 1e-12);
            assert_close(&wins[other][1], wins[other][0].as_f64().unwrap(), 1e-12);
        }
    }
}

#[test]
fn rates_take_the_forms_of_any_table() {
    let folder = tempfile::tempdir().unwrap();
    let worst_case = |sheet: &str| {
        std::fs::write(folder.path().join("r.csv"), sheet).unwrap();
        let run = bluff("cards compare 1 1 --strategies file:r.csv").in_folder(folder.path());
        run.json()["worst_case"][0].clone()
    };
    let clean = worst_case("n,m,bluff,believe\n1,1,0.25,0.5");
    for sheet in [
        "n，m，bluff，believe\n１，１，２５％，０．５",
        "| n | m | **bluff** | believe |\n|---|---|---|---|\n| 1 | 1 | ¼ | 50 % |",
        "   n  m  bluff  believe\n0  1  1   0.25      0.5",
        "  n  m  bluff  believe\r  1  1   0,25      1/2\r",
    ] {
        assert_eq!(worst_case(sheet), clean, "{sheet}");
    }
}

#[test]
fn a_fault_in_a_file_of_rates_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for (rows, words) in [
        ("n,m,bluff\n1,1,0", "needs a header"),
        ("n,m,bluff,believe\n1,1,0,0\n1,2,0,0", "no rates for n = 2, m = 1"),
        ("n,m,bluff,believe\n\n1,1,25,0", "line 3: bluff cannot be \"25\""),
        ("n,m,bluff,believe\n1,1,0", "line 2: believe cannot be \"\""),
        ("n,m,bluff,believe\n1,1,0,1,0,5", "line 2: the row has more cells"),
        ("n,m,bluff,believe\n1,x,0,0", "line 2: \"x\" is not a number of cards"),
        ("n,m,bluff,believe\n1,1,0,0\n1,1,0,1", "line 3: n = 1, m = 1 has other rates"),
        ("n,m,bluff,believe,guess\n1,1,0.6,0,0.6", "bluff and guess add up"),
        ("n,m,bluff,believe,guess_rate\n1,1,0,0,0", "\"guess_rate\" would be ignored"),
        ("n,m,bluff,believe,gess\n1,1,0,0,0", "\"gess\" would be ignored"),
        ("n,m,bluff,believe,Bluff\n1,1,0,0,0", "\"Bluff\" would be ignored"),
        ("n,m,bluff,believe\n0,1,,\n#note\n9,9,2,0", "no rates for n = 1, m = 1"),
    ] {
        std::fs::write(folder.path().join("r.csv"), rows).unwrap();
        let run = bluff("cards compare 1 2 --strategies file:r.csv").in_folder(folder.path());
        let refusal = run.refusal();
        assert!(refusal.contains("r.csv: ") && refusal.contains(words), "{refusal}");
    }
}

#[test]
fn sizes_go_past_the_limit_of_worst_cases() {
    let large = bluff("cards compare 300 300 --strategies equilibrium");
    assert!(large.refusal().contains("--by-size"));
    let found = large.arg("--by-size").json();
    let value = bluff("cards value 300 300").json()["value"].as_f64().unwrap();
    assert_close(&found["by_size"][24]["naive_wins"][0]["win"], value, 1e-12);
    assert_close(&found["matchups"][0][0], value, 1e-12);
    assert_eq!(found["worst_case"].as_array().unwrap().len(), 0);
}
