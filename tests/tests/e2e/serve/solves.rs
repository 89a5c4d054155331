//! Long solves: their limit, their cancellation, and what can be read from them.

use std::thread::sleep;
use std::time::Duration;

use bluff_tests::assert_close;
use serde_json::{Value, json};

use super::{Server, route_of};

const POLL: Duration = Duration::from_millis(50);

pub fn ended(server: &Server, route: &str) -> Value {
    loop {
        let status = server.get(route).json();
        if status["running"] == false {
            return status;
        }
        sleep(POLL);
    }
}

pub fn solved(server: &Server, request: Value) -> Value {
    ended(server, &route_of("dice/solves", &server.post("dice/solves", request).json()))
}

/// A solve that cannot reach its target in its time.
fn endless() -> Value {
    json!({"table": {"dice": [3, 3]}, "target": 1e-6, "time_limit": 120})
}

fn numbers(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
fn the_explorers_figures_add_up_to_the_known_value() {
    let server = Server::start("");
    let solve = solved(&server, json!({"table": {"dice": [1, 1], "rules": "plain"}}));
    assert_close(&solve["result"]["value"], 4.0 / 9.0, 1e-3);
    let explore = |bids| {
        server.post(&(route_of("dice/solves", &solve) + "/explore"), json!({"bids": bids})).json()
    };
    let opening = explore("");
    let (shares, wins) = (numbers(&opening["shares"]), numbers(&opening["wins"]));
    let value: f64 = shares.iter().zip(wins).map(|(share, win)| share * win).sum();
    assert_close(&json!(value), 4.0 / 9.0, 2e-3);
    assert_close(&json!(numbers(&opening["frequencies"]).iter().sum::<f64>()), 1.0, 1e-12);
    assert_eq!(opening["ruled_out"], json!(vec![false; 6]));
    // Without a five, opening with two of them loses for certain.
    assert_eq!(explore("2x5 2x6")["ruled_out"][0], true);
}

#[test]
fn long_solves_are_limited_stall_nothing_and_can_be_cancelled() {
    let server = Server::start("--threads 1");
    let routes =
        [(); 2].map(|()| route_of("dice/solves", &server.post("dice/solves", endless()).json()));
    server.post("dice/solves", endless()).refuses(429, "2 dice solves");
    server.post(&format!("{}/explore", routes[0]), json!({})).refuses(409, "still running");
    server.post("cards/table", json!({"n": 50, "m": 50})).json();
    server.post("matrix/solve", json!({"text": "1 0\n0 1"})).json();
    for route in &routes {
        assert_eq!(server.post(&format!("{route}/cancel"), json!({})).status, 200);
    }
    for route in &routes {
        assert_eq!(ended(&server, route)["result"]["stopped"], "interrupt");
        server.post(&format!("{route}/explore"), json!({})).json();
    }
    assert_eq!(solved(&server, json!({"table": {"dice": [1, 1]}}))["result"]["stopped"], "target");
}
