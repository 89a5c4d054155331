//! On crates.io the names of our crates are other people's, so nothing may resolve to them there.

use std::process::Command;

use serde_json::Value;

#[test]
fn our_crates_depend_on_each_other_by_path_alone_and_cannot_be_published() {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    let is_ours = |name: &Value| packages.iter().any(|package| package["name"] == *name);
    assert!(is_ours(&"dice".into()));
    for package in packages {
        assert_eq!(package["publish"], Value::Array(vec![]), "{}", package["name"]);
        for used in package["dependencies"].as_array().unwrap() {
            // With a version, `cargo package` would drop the path and keep the name.
            let by_path = used["path"].is_string() && used["req"] == "*";
            assert!(by_path || !is_ours(&used["name"]), "{}: {used}", package["name"]);
        }
    }
}
