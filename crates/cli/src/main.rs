//! The `bluff` binary.

fn main() {}
