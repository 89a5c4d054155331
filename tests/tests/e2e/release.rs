//! Every command and route still answers as release 0.1.0 did. `tests/release` has its answers.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use bluff_tests::bluff;
use serde_json::Value;
use tempfile::TempDir;

use crate::serve::{Server, ended};

fn release() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("release")
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn cases(name: &str) -> Vec<Value> {
    lines(&fs::read_to_string(release().join(name)).unwrap())
}

/// A copy of the files that the release made, for a command to work in.
fn files() -> TempDir {
    let folder = TempDir::new().unwrap();
    for file in fs::read_dir(release().join("files")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

/// Asserts that `now` has all that `then` had: the same values, or with `shape` the same types.
fn assert_kept(now: &Value, then: &Value, shape: bool, place: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (name, then) in then {
                let place = format!("{place}.{name}");
                let now = now.get(name).unwrap_or_else(|| panic!("{place} is gone"));
                let varies = ["seconds", "id", "version", "message"].contains(&name.as_str());
                assert_kept(now, then, shape || varies, &place);
            }
        }
        (Value::Array(now), Value::Array(then)) => {
            assert!(now.len() == then.len() || shape && now.len() > then.len(), "{place}");
            for (index, (placed, then)) in now.iter().zip(then).enumerate() {
                // Another search may rank the same actions in another order.
                let action = then.get("action").filter(|_| shape);
                let same =
                    action.and_then(|action| now.iter().find(|now| now["action"] == *action));
                assert_kept(same.unwrap_or(placed), then, shape, &format!("{place}[{index}]"));
            }
        }
        (Value::Number(now), Value::Number(then)) => {
            // The fitted habits come from finite differences, which magnify rounding.
            let close = (now.as_f64().unwrap() - then.as_f64().unwrap()).abs() <= 1e-7;
            assert!(
                now.is_f64() == then.is_f64() && (shape || close),
                "{place}: {now}, not {then}"
            );
        }
        (Value::String(_), Value::String(_))
        | (Value::Bool(_), Value::Bool(_))
        | (_, Value::Null)
            if shape => {}
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn commands_answer_as_they_did() {
    for mut case in cases("commands.jsonl") {
        if let Some(bound) = case.pointer_mut("/answers/0/guarantee/at_least") {
            *bound = (bound.as_f64().unwrap() - dice::equilibrium::TOLERANCE).into();
        }
        let (run, folder) = (case["run"].as_str().unwrap(), files());
        let command = bluff(run).arg("--json").stdin(case["stdin"].as_str().unwrap_or_default());
        let outcome = command.in_folder(folder.path()).outcome();
        assert_eq!(case["code"], outcome.code.unwrap(), "{run}: {}", outcome.stderr);
        assert_kept(&lines(&outcome.stdout).into(), &case["answers"], case["shape"] == true, run);
    }
}

#[test]
fn routes_answer_as_they_did() {
    let server = Server::start("");
    // `{dice/games}` stands for the id that the first request to that route was given.
    let mut ids: HashMap<String, String> = HashMap::new();
    for case in cases("routes.jsonl") {
        let fill = |text: String| ids.iter().fold(text, |text, (key, id)| text.replace(key, id));
        let case: Value = serde_json::from_str(&fill(case.to_string())).unwrap();
        let (method, route) = case["ask"].as_str().unwrap().split_once(' ').unwrap();
        let response = match method {
            "GET" => server.get(route),
            _ => server.post(route, case["body"].clone()),
        };
        assert_eq!(case["status"], response.status, "{route}: {}", response.body);
        let mut answer: Value = serde_json::from_str(&response.body).unwrap();
        if let Some(id) = answer["id"].as_str().map(str::to_owned) {
            if answer["running"] == true {
                answer = ended(&server, &format!("{route}/{id}"));
            }
            ids.entry(format!("{{{route}}}")).or_insert(id);
        }
        assert_kept(&answer, &case["answer"], case["shape"] == true, route);
    }
}

#[test]
fn stored_solves_go_on_from_where_they_were() {
    for rules in ["dahua", "bar", "perudo"] {
        let folder = files();
        let run = |command: &str| {
            bluff(&format!("dice {command} {rules}.bluff")).in_folder(folder.path()).json()
        };
        let bounds = |answer: Value| ["lower", "upper"].map(|end| answer[end].as_f64().unwrap());
        let [lower, upper] = bounds(run("verify"));
        // The target is met already, unless the state's tree is read in another order of bids.
        let [low, high] = bounds(run("solve --target 0.03 --time-limit 1e-9 --resume"));
        assert!(high - low <= 0.03, "{rules}: {low} to {high}");
        let [low, high] = bounds(run("solve --target 0.002 --resume"));
        assert!(high - low <= 0.002 && low <= upper && lower <= high, "{rules}: {low} to {high}");
    }
}
