//! `bluff tree`, and our own games as trees.

use std::fs;

use bluff_tests::{assert_close, bluff};
use serde_json::{Value, json};

const KUHN: &str = include_str!("../../../examples/kuhn.efg");

fn solved(export: &str) -> Value {
    bluff("tree solve - --exact").stdin(bluff(export).text()).json()
}

#[test]
fn json_has_the_promised_fields() {
    let answer = bluff("tree solve -").stdin(KUHN).json();
    ["value", "lower", "upper"]
        .iter()
        .for_each(|field| assert_close(&answer[field], -1.0 / 18.0, 1e-12));
    assert_eq!(
        (&answer["nodes"], &answer["method"], &answer["exact"]),
        (&json!(55), &json!("lp"), &Value::Null)
    );
    let set = &answer["strategies"][1][0];
    assert_eq!(
        (&set["infoset"], &set["name"], &set["actions"]),
        (&json!(1), &json!("J, after a check"), &json!(["check", "bet"]))
    );
    assert_close(&set["probabilities"][1], 1.0 / 3.0, 1e-12);
    assert_close(&set["values"][1], -1.0, 1e-12);
    assert_close(&answer["strategies"][0][0]["reach"], 1.0 / 3.0, 1e-12);
}

#[test]
fn a_kept_solution_verifies_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("kuhn.efg"), KUHN).unwrap();
    let run = |arguments: &str| bluff(&format!("tree {arguments}")).in_folder(folder.path());
    run("solve kuhn.efg --out s.json --plot tree.svg").text();
    assert_close(&run("verify kuhn.efg s.json").json()["upper"], -1.0 / 18.0, 1e-12);
    assert!(fs::read_to_string(folder.path().join("tree.svg")).unwrap().contains("bet 33.3%"));
    assert!(run("solve kuhn.efg --out s.json").refusal().contains("--force"));
    assert!(
        run("solve kuhn.efg --out kuhn.efg --force")
            .refusal()
            .contains("both an input and an output")
    );
}

#[test]
fn names_stay_text_in_a_table() {
    let table =
        bluff("tree solve - --format csv").stdin(KUHN.replace("\"fold\"", "\"=1+1\"")).text();
    assert!(
        table.starts_with("player,infoset,name,reach,action,probability,value\n")
            && table.contains(",'=1+1,")
    );
}

#[test]
fn the_card_games_tree_has_the_recursions_value() {
    assert_eq!(solved("cards tree 3 3")["exact"], "23/42");
    assert_eq!(solved("cards tree 3 3 --hidden 2")["exact"], "9/16");
}

#[test]
fn a_rounds_tree_has_the_dice_solvers_value() {
    for table in
        ["plain --dice 1 --sides 4", "dahua --dice 2,1 --sides 3", "joker --dice 1,2 --sides 3"]
    {
        let value = solved(&format!("dice tree --rules {table}"))["value"].as_f64().unwrap();
        let special = bluff(&format!("dice solve --target 1e-5 --rules {table}")).json();
        ["lower", "upper"].iter().for_each(|end| assert_close(&special[end], value, 1e-5));
    }
}

#[test]
fn trees_that_are_too_large_are_refused_under_a_memory_cap() {
    for (arguments, cause) in [
        ("cards tree 1e9 1e9", "smaller deck"),
        ("dice tree --dice 5", "fewer dice"),
        ("dice tree --dice 2", "fewer dice"),
        ("dice tree --dice 1 --players 3", "two players"),
    ] {
        let message = bluff(&format!("{arguments} --threads 2")).memory_cap(128).refusal();
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}
