//! Files as people save and type them, in `tests/inputs`, each with its right answer.

use std::fs;
use std::path::Path;

use bluff_tests::bluff;
use serde_json::Value;

/// What a dotted path leads to. `#` is the length of a list.
fn find(answer: &Value, path: &str) -> Value {
    path.split('.').fold(answer.clone(), |value, step| match (value.as_array(), step.parse()) {
        (Some(items), _) if step == "#" => items.len().into(),
        (Some(_), Ok::<usize, _>(index)) => value[index].clone(),
        _ => value[step].clone(),
    })
}

/// Each line of `cases.jsonl` has the arguments to `run`, and the fields that we `want`, or else the
/// words that the command must `refuse` with.
fn check(kind: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("inputs").join(kind);
    let cases = fs::read_to_string(folder.join("cases.jsonl")).unwrap();
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let arguments = case["run"].as_array().unwrap().iter();
        let run =
            arguments.fold(bluff("").in_folder(&folder), |run, a| run.arg(a.as_str().unwrap()));
        if let Some(words) = case["refuse"].as_str() {
            let refusal = run.refusal();
            assert!(refusal.contains(words), "{case}: {refusal}");
            continue;
        }
        let answer = run.json();
        for (path, right) in case["want"].as_object().unwrap() {
            let found = find(&answer, path);
            let is_close =
                found.as_f64().zip(right.as_f64()).is_some_and(|(a, b)| (a - b).abs() < 1e-6);
            assert!(found == *right || is_close, "{case}: {path} is {found}");
        }
    }
}

#[test]
fn payoff_tables() {
    check("matrix");
}

#[test]
fn dice_logs_and_bids() {
    check("dice");
}
