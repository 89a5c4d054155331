//! The routes for a match at a real table, and those that let a client keep all the state.

use bluff_tests::bluff;
use serde_json::{Value, json};

use super::{Server, route_of, solves};

fn turn(server: &Server, round: &Value) -> Value {
    server.post("dice/turn", json!({"round": round, "seed": 1})).json()
}

#[test]
fn a_match_is_followed_from_what_is_told() {
    let server = Server::start("");
    let table = json!({"dice": [2, 2, 2], "rules": "perudo"});
    let mut round =
        json!({"table": table, "standing": {"opener": 1}, "bids": "2x3 3x3", "hands": ["13"]});
    let mine = turn(&server, &round);
    let advice = bluff("dice advise --rules perudo --dice 2,2,2 --hand 13 --bids 2x3,3x3").json();
    assert_eq!(mine["advice"]["options"], advice["options"]);
    assert_eq!(mine["calls"], json!([{"player": 0, "action": "challenge"}]));

    round["calls"] = mine["calls"].clone();
    let outcomes = turn(&server, &round)["outcomes"].clone();
    assert_eq!([&outcomes[0]["loser"], &outcomes[1]["loser"]], [2, 0]);
    let next = turn(&server, &json!({"table": table, "standing": outcomes[0]["standing"]}));
    assert_eq!((&next["players"], &next["game"]["cups"]), (&json!([2, 0, 1]), &json!([1, 2, 2])));
    assert_eq!(next["game"]["rules"]["palifico"], true);

    round["names"] = json!(["", " Ann ", ""]);
    let learnt = server.post("dice/profiles", json!({"rounds": [round]})).json();
    assert_eq!(learnt["players"].as_array().unwrap().len(), 1);
    assert_eq!(learnt["players"][0]["name"], "Ann");
    let twice = json!({"files": [learnt["file"], learnt["file"]]});
    assert_eq!(server.post("dice/profiles", twice).json(), learnt);
    // What is told again has happened again.
    let more =
        server.post("dice/profiles", json!({"files": [learnt["file"]], "rounds": [round]})).json();
    assert_eq!(more["players"][0]["rounds"], 2);
    let fewer = json!({"files": [more["file"]], "taken_back": [round]});
    assert_eq!(server.post("dice/profiles", fewer).json(), learnt);
    assert_eq!(
        server.post("dice/profiles", json!({"files": [learnt["file"], more["file"]]})).json(),
        more
    );
}

#[test]
fn what_cannot_be_is_refused() {
    let server = Server::start("");
    for (round, words) in [
        (json!({"standing": {"opener": 2}}), "no seat"),
        (json!({"standing": {"dice": [0, 5]}}), "2 to"),
        (json!({"standing": {"winner": 0}}), "match is over"),
        (json!({"bids": "3x4", "calls": [{"player": 7, "action": "challenge"}]}), "no dice"),
        (json!({"bids": "3x4", "calls": [{"player": 1, "action": "calza"}]}), "no calza"),
        (json!({"hands": ["123"]}), "3 dice"),
    ] {
        server.post("dice/turn", json!({"round": round})).refuses(400, words);
    }
    server.post("dice/profiles", json!({"files": ["[1]"]})).refuses(400, "profiles");
    server.post("dice/strategies", json!({})).refuses(400, "not the kind of file");
    for rows in [json!([]), json!([[]]), json!([["a"], [1, 2]])] {
        server.post("sheets", json!({"format": "latex", "rows": rows})).refuses(400, "titles");
    }
}

#[test]
fn a_seed_and_its_moves_give_the_game_that_was_played() {
    let server = Server::start("");
    let solve = solves::solved(&server, json!({"table": {"dice": [1, 2]}, "quick": true}));
    assert_eq!(solve["proof"]["playable"], true);
    for (games, mut start, played, body) in [
        (
            "dice/games",
            json!({"solve": solve["id"], "seat": 1}),
            json!("challenge"),
            json!({"action": "challenge"}),
        ),
        ("cards/games", json!({"seat": "first"}), json!({"guess": 3}), json!({"guess": 3})),
    ] {
        start["seed"] = 5.into();
        let dealt = server.post(games, start.clone()).json();
        assert_eq!(dealt["seat"], start["seat"]);
        let mut moved = server.post(&format!("{}/move", route_of(games, &dealt)), body).json();
        start["moves"] = json!([played]);
        let replayed = server.post(games, start).json();
        moved["id"] = replayed["id"].clone();
        assert!(moved == replayed && moved["review"].is_object(), "{replayed}");
    }
}

#[test]
fn a_card_is_drilled_from_every_seat_of_an_uneven_table() {
    let (server, table) = (Server::start(""), json!({"dice": [1, 2, 2], "sides": 3}));
    let card = server.post("dice/thresholds", json!({"table": table, "numbers": "stale"})).json();
    let printed = bluff("dice thresholds --dice 1,2,2 --sides 3").json();
    assert_eq!(card["rows"], printed["card"]["rows"]);
    for seat in 0..3 {
        let drill = json!({"table": table, "numbers": card["numbers"], "seat": seat});
        let scene = server.post("dice/drills", drill).json();
        assert_eq!((&scene["seat"], &scene["game"]["cups"][seat]), (&json!(seat), &json!(1)));
    }
}
