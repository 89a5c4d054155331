//! A benchmark records the compiler that built it.

use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let said = std::env::var_os("RUSTC")
        .and_then(|rustc| Command::new(rustc).arg("--version").output().ok());
    let version =
        said.map_or("unknown".into(), |said| String::from_utf8_lossy(&said.stdout).into_owned());
    println!("cargo::rustc-env=BLUFF_COMPILER={}", version.trim());
}
