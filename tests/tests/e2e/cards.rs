//! `cards table`, `cards value` and `cards strategy`.

use bluff_tests::{assert_close, bluff};
use serde_json::json;

const ELEVEN_CARDS: f64 = 0.5388509043664208;

#[test]
fn the_main_job_answers_in_plain_words() {
    let text = bluff("cards table").text();
    assert!(text.contains("  5  1.00000  0.75000  0.68085  0.61894  0.58097  0.53885\n"), "{text}");
    assert!(text.contains("Nobody has a sure win") && text.contains("53.885% against 46.115%"));
    assert!(bluff("cards table 3 0").text().contains("first player has a sure win"));
    assert!(bluff("cards table --method naive").text().contains("would win 44.444%"));
}

#[test]
fn a_table_in_json_is_indexed_by_n_then_m() {
    let table = bluff("cards table 1 2").json();
    assert_eq!(table["values"], json!([[1.0, 0.5, 1.0 / 3.0], [1.0, 0.5, 0.5]]));
    for (show, corner) in [
        ("bluff", 0.2229253858929459),
        ("believe", 0.2062396205046835),
        ("gap", ELEVEN_CARDS - 4.0 / 9.0),
    ] {
        let table = bluff("cards table --show").arg(show).json();
        assert_close(&table["values"][5][5], corner, 1e-14);
        assert_close(&table["value"], ELEVEN_CARDS, 1e-14);
    }
}

#[test]
fn tables_come_in_every_format() {
    let table = |options: &str| bluff(&format!("cards table 2 1 {options}")).text();
    assert!(table("--format csv").starts_with("n\\m,0,1\n0,1,0.5\n1,1,0.5\n2,1,0.666666666666666"));
    let markdown = table("--format markdown --digits 2");
    assert!(
        markdown.contains("| --: | --: | --: |\n") && markdown.ends_with("| 2 | 1.00 | 0.67 |\n")
    );
    let latex = table("--format latex --method exact");
    assert!(latex.starts_with("\\begin{tabular}{r|*{2}{r}}\n"), "{latex}");
    assert!(latex.ends_with("2 & 1 & $\\frac{2}{3}$ \\\\\n\\end{tabular}\n"), "{latex}");
    assert!(table("--method exact").contains("n\\m  0    1\n  0  1  1/2\n"));
}

#[test]
fn naive_values_come_as_fractions_too() {
    for (window, corner) in [("", 5), ("--from 5 --step 9", 0)] {
        let table =
            bluff(&format!("cards table 40 40 --show naive --method exact {window}")).json();
        assert_eq!(table["exact"][corner][corner], "4/9");
    }
}

#[test]
fn a_far_window_takes_little_memory() {
    let far = bluff("cards table 1e4 1e4 --from 300,300 --step 700 --threads 1").memory_cap(64);
    let table = far.json();
    assert_eq!((&table["ns"][1], &table["ms"][13]), (&json!(1000), &json!(9400)));
    assert_close(&table["values"][1][0], 0.838658265825423, 1e-13);
    assert_close(&table["values"][0][1], 0.162328147932403, 1e-13);
    assert_close(&table["value"], 0.500049752636957, 1e-13);
    let naive = bluff("cards table 3 3 --from 2 --show naive --format csv --digits 4").text();
    assert!(naive.starts_with("n\\m,2,3\n2,0.4444,") && naive.ends_with(",0.4375\n"), "{naive}");
    let rates = bluff("cards table 1e5 1e5 --from 1e5 --show bluff").text();
    assert!(rates.contains("100000  0.000019999\n"), "{rates}");
    for (options, words) in [
        ("--from 9", "start at 9"),
        ("--step 0", "1 or more"),
        ("--from 1,000", "1e4"),
        ("--from 1,2,3", "or two"),
    ] {
        assert!(bluff(&format!("cards table {options}")).refusal().contains(words), "{options}");
    }
}

#[test]
fn a_deck_is_dealt_evenly_and_one_hand_alone_is_remarked_on() {
    assert_close(&bluff("cards value --deck 11").json()["value"], ELEVEN_CARDS, 1e-15);
    assert_eq!(bluff("cards strategy --deck 8 --hidden 2 --method exact").json()["exact"], "9/16");
    assert!(bluff("cards table --deck 100").refusal().contains("a deck of 101"));
    assert!(bluff("cards value 5 --deck 11").refusal().contains("not both"));
    let remark = |hands| bluff(&format!("cards value {hands}")).outcome().stderr;
    assert!(remark("1e3").contains("1000 cards against 5") && remark("1e3").contains("--deck"));
    assert_eq!(remark("1e3 5"), "");
}

#[test]
fn the_other_commands_print_their_tables_bare() {
    let csv = |command: &str| bluff(&format!("cards {command} --format csv --digits 3")).text();
    let turn = ",believe,doubt,how often\nbluff,1.000,0.000,0.333\nask,0.250,0.750,0.667\n\
                guess,0.500,0.500,0.000\nhow often,0.500,0.500,\n";
    assert_eq!(csv("strategy 1 1"), turn);
    let compare = "compare 2 2 --strategies naive,equilibrium";
    assert!(csv(compare).starts_with("first \\ second,naive,equilibrium,worst case\nnaive,0.444,"));
    assert!(csv(&format!("{compare} --show claims")).ends_with("guarantee,0.556\n"));
    assert!(csv(&format!("{compare} --by-size")).ends_with("2,2,0.444,0.444,0.556,0.556\n"));
    assert!(csv("series --sizes 2").contains("\n2,2,0.556,0.444,1.111e-1,3.333e-1,3.333e-1,0.555"));
}

#[test]
fn a_series_is_drawn_with_its_asymptotes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("series.svg");
    let series = bluff("cards series --sizes 5,100,1e4 --plot").arg(&path).json();
    assert_close(&series["rows"][0]["gap"], ELEVEN_CARDS - 4.0 / 9.0, 1e-14);
    assert_close(&series["rows"][1]["value"], 0.504240810888494, 1e-14);
    assert!(std::fs::read_to_string(&path).unwrap().contains("1/(2n)"));
    bluff("cards series --sizes 10,100 --ratio 2 --plot").arg(&path).text();
    assert!(std::fs::read_to_string(path).unwrap().contains("a negative gap"));
}

#[test]
fn a_table_is_drawn_as_a_heat_map() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bluffs.svg");
    bluff("cards table --show bluff --plot").arg(&path).text();
    let picture = std::fs::read_to_string(path).unwrap();
    assert!(picture.contains("How often the mover bluffs") && picture.contains("0.223"));
}

#[test]
fn a_value_comes_with_its_method_and_evidence() {
    let auto = bluff("cards value 5 5").json();
    assert_close(&auto["value"], ELEVEN_CARDS, 1e-15);
    assert!(auto["method"] == "sweep" && auto["seconds"].is_f64() && auto.get("lower").is_none());
    let band = bluff("cards value 1e4 10,000").json();
    assert_eq!(band["method"], "band");
    assert_close(&band["lower"], 0.500049752636957, 1e-13);
    assert_close(&band["upper"], 0.500049752636957, 1e-13);
    assert_eq!(bluff("cards value 3 3 --method exact").json()["exact"], "23/42");
    assert!(bluff("cards value 3 3 --method exact").text().contains("exact   23/42\n"));
}

#[test]
fn a_strategy_says_what_to_do() {
    let turn = bluff("cards strategy 5 5").json();
    assert_close(&turn["bluff"], 0.2229253858929459, 1e-14);
    assert_close(&turn["ask"], 1.0 - 0.2229253858929459, 1e-14);
    assert_close(&turn["believe"], 0.2062396205046835, 1e-14);
    assert!(turn["guess"] == 0.0 && turn["matrix"][0][0] == 1.0);
    let text = bluff("cards strategy 5 5").text();
    assert!(text.contains("22.293%  Bluff") && text.contains("20.624%  Believe"), "{text}");
    assert!(bluff("cards strategy 0 3").text().contains("Guess now"));
    assert!(bluff("cards strategy 2 2 --hidden 9").text().contains("100.000%  Guess:"));
}

#[test]
fn several_cards_may_be_hidden() {
    assert_close(&bluff("cards table 3 3 --hidden 2").json()["values"][3][3], 9.0 / 16.0, 1e-15);
    assert_close(&bluff("cards value 4 4 --hidden 2").json()["value"], 43649.0 / 78318.0, 1e-15);
    let turn = bluff("cards strategy 4 4 --hidden 2 --method exact").json();
    assert!(turn["exact"] == "43649/78318" && turn["exact_mix"]["bluff"] == "1540/4351");
    assert_eq!(turn["columns"], json!(["believe", "guess another", "doubt"]));
}

#[test]
fn bad_sizes_are_refused_under_a_memory_cap() {
    for (arguments, cause, remedy) in [
        ("value -1 5", "-1", "whole number from 0"),
        ("strategy 5 2.5", "2.5", "whole number from 0"),
        ("value 1e30 5", "limit of 1,000,000,000,000,000,000", "fewer"),
        ("value 1e18 5", "limit of 1,000,000,000", "differ by at most 1,000"),
        ("table 1e18 1e18 --from 1e17", "limit of 2,000,000", "longer step"),
        ("series --sizes 1e18 --ratio 0.5", "limit of 1,000,000,000", "differ by at most 1,000"),
        ("table --hidden 0", "no hidden card", "1 or more"),
        ("table 100000 100000", "limit of 20,000,000", "one value"),
        ("value 1e9 1e9 --method sweep", "limit of 1,000,000,000,000", "taylor"),
        ("value 40 40 --method exact", "limit of 1,500,000", "sweep"),
        ("table 1000 900 --method exact", "limit of 1,500,000", "sweep"),
        ("value 1e5 1e5 --method lp", "limit of 10,000,000", "sweep"),
        ("value 1e9 1e9 --hidden 1e6", "5,000,000,000,000", "fewer cards"),
        ("value 5 5 --method fast", "fast", "auto, sweep, band"),
    ] {
        let message = bluff(&format!("cards {arguments} --threads 2")).memory_cap(128).refusal();
        assert!(message.contains(cause) && message.contains(remedy), "{arguments}: {message}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_the_system_refuses_is_an_error_and_one_value_needs_little() {
    let capped = |arguments: &str| bluff(&format!("cards {arguments} --threads 2")).memory_cap(64);
    for arguments in ["table 4000 4000", "value 2000 2000 --method memo"] {
        assert!(capped(arguments).refusal().contains("MB of memory"));
    }
    let wide = capped("value 1e7 3 --method sweep").json();
    assert_close(&wide["value"], 0.9997099652166738, 1e-13);
    let square = capped("value 1e4 1e4 --method sweep").json();
    assert_close(&square["value"], 0.500049752636957, 1e-13);
}

#[test]
fn a_csv_has_decimals_with_the_fractions_beside_them() {
    let csv = |command| bluff(&format!("cards {command} --method exact --format csv")).text();
    let table = csv("table 2 1");
    assert!(table.starts_with("n\\m,0,1,0 (exact),1 (exact)\n"), "{table}");
    assert!(table.ends_with(&format!("2,1,{},'1,'2/3\n", 2.0 / 3.0)), "{table}");
    let turn = csv("strategy 2 2");
    let rows: Vec<Vec<&str>> = turn.lines().map(|row| row.split(',').collect()).collect();
    assert!(rows.iter().all(|row| row.len() == 5), "{turn}");
    assert_eq!(rows[1][3..], [&(1.0_f64 / 3.0).to_string(), "'1/3"]);
    assert_eq!(rows[5][0], "how often (exact)");
}

#[test]
fn a_tiny_figure_keeps_its_digits_and_an_unproved_sign_is_not_shown() {
    let close = bluff("cards value 999999999999999999 1e18");
    assert!(close.text().contains("too close to tell") && close.json()["edge"] == 0.0);
    assert!(bluff("cards strategy 1e7 1e7 --format markdown").text().contains("2.000e-7"));
    assert!(bluff("cards table 1e18 1e18 --from 1e18 --show edge").text().contains("5.0000e-19"));
}
