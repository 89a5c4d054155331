//! The binary starts. The end-to-end tests, in the workspace's `tests` package, build it through this target.

use std::process::Command;

#[test]
fn it_states_its_version() {
    let output = Command::new(env!("CARGO_BIN_EXE_bluff")).arg("--version").output().unwrap();
    let version = String::from_utf8(output.stdout).unwrap();
    assert_eq!(version.trim(), concat!("bluff ", env!("CARGO_PKG_VERSION")));
}
