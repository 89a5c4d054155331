//! Runs the `bluff` binary for the end-to-end tests.
