//! The routes give what the commands give, and keep the opponent's secrets.

use bluff_tests::{assert_close, bluff};
use serde_json::{Value, json};

use super::{Server, route_of, solves};

#[test]
fn answers_match_the_commands() {
    let server = Server::start("");
    let table = server.post("cards/table", json!({"n": 3, "m": 4, "show": "bluff"})).json();
    assert_eq!(table["values"], bluff("cards table 3 4 --show bluff").json()["values"]);
    let turn = server.post("cards/strategy", json!({"n": 3, "m": 3, "hidden": 2})).json();
    assert_close(&turn["value"], 9.0 / 16.0, 1e-15);
    let matrix = server.post("matrix/solve", json!({"text": "7\t2\n3\t5", "exact": true})).json();
    assert_eq!(matrix["exact"], "29/7");

    let dice = server.post("dice/table", json!({"hand": "12336", "bids": "4x3"})).json();
    assert_close(&dice["probability"], 211.0 / 243.0, 1e-15);
    let advice = bluff("dice advise --hand 12336 --bids 4x3").json();
    assert_eq!(dice["advice"]["options"], advice["options"]);
}

fn fields(answer: &Value) -> String {
    let known = answer.as_object().unwrap().iter().filter(|(_, value)| !value.is_null());
    let mut names: Vec<&str> = known.map(|(name, _)| &**name).collect();
    names.sort_unstable();
    names.join(" ")
}

/// A new field in a game that is under way must be shown to be no secret, and then listed here.
#[test]
fn cards_stay_hidden_until_the_guess() {
    let server = Server::start("");
    let dealt = server.post("cards/games", json!({"seed": 3})).json();
    let public = "cards games hand hidden history id m n nameable opponent seat seen unseen wins";
    assert_eq!(fields(&dealt), public);
    assert_eq!((&dealt["hidden"], &dealt["seen"]), (&json!(1), &json!([])));

    let game = route_of("cards/games", &dealt);
    server.post(&format!("{game}/move"), json!({"name": 12})).refuses(400, "12");
    let over = server.post(&format!("{game}/move"), json!({"guess": dealt["hand"][0]})).json();
    assert_eq!(over["review"]["opponent_hand"].as_array().unwrap().len(), 5);
    let next = server.post(&format!("{game}/next"), json!({})).json();
    assert_eq!((fields(&next).as_str(), &next["seat"]), (public, &json!("second")));
}

#[test]
fn dice_stay_hidden_until_the_showdown_and_the_review_is_in_order() {
    let server = Server::start("");
    let solve = solves::solved(&server, json!({"table": {"dice": [1, 1]}}));
    let mut scene = server.post("dice/games", json!({"solve": solve["id"], "seed": 1})).json();
    let game = route_of("dice/games", &scene);
    let mut unequal_costs = false;
    for _ in 0..20 {
        while scene["showdown"].is_null() {
            let public = "bids calls can_challenge can_say counted_faces game hand id losses players raises round seat wins";
            assert_eq!(fields(&scene).replace(" lost_wild", ""), public);
            let action = scene["raises"].get(0).cloned().unwrap_or(json!("challenge"));
            scene = server.post(&format!("{game}/move"), json!({"action": action})).json();
        }
        assert_eq!(scene["showdown"]["hands"].as_array().unwrap().len(), 2);
        let review = scene["review"]["decisions"].as_array().unwrap();
        let costs: Vec<f64> = review.iter().map(|step| step["cost"].as_f64().unwrap()).collect();
        assert!(costs.is_sorted_by(|a, b| a >= b), "{costs:?}");
        unequal_costs |= costs.first() != costs.last();
        scene = server.post(&format!("{game}/next"), json!({})).json();
    }
    assert!(unequal_costs);
}

#[test]
fn a_csv_has_decimals_with_the_fractions_beside_them() {
    let rows = json!([["move", "mix"], ["1/2", {"fraction": "1/4"}], ["b", {"fraction": "-3/4"}], ["c", {"fraction": "1/0"}]]);
    let sheet = Server::start("").post("sheets", json!({"format": "csv", "rows": rows})).json();
    assert_eq!(sheet["text"], "move,mix,mix (exact)\n'1/2,0.25,'1/4\nb,-0.75,'-3/4\nc,'1/0,\n");
}

#[test]
fn a_table_for_print_has_even_decimals_and_its_caption() {
    let server = Server::start("");
    let print = |row: serde_json::Value| {
        let body = json!({"format": "markdown", "caption": "a|b", "rows": [["n", 1, 2], row]});
        server.post("sheets", body).json()["text"].as_str().unwrap().to_owned()
    };
    let computed = print(json!([3, 1.0 / 3.0, -5.55e-17]));
    assert_eq!(
        computed,
        "Table: a\\|b\n\n| n | 1 | 2 |\n| --: | --: | --: |\n| 3 | 0.333333 | 0.000000 |\n"
    );
    assert!(print(json!([3, 1e9, 0.025])).ends_with("| 3 | 1000000000.000 | 0.025 |\n"));
    assert!(
        print(json!([3, 1e-9 / 3.0, 0])).ends_with("| 0.000000000333333 | 0.000000000000000 |\n")
    );
}
