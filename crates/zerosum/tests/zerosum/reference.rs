//! Awkward games that other solvers get wrong, with their known values.

use std::fs;
use std::path::Path;

use dashu_ratio::RBig;
use zerosum::{LabelledGame, Method, Options, ReadOptions, Silent};

use crate::families::fraction;

#[test]
fn every_method_gives_the_known_value_of_the_payoffs_as_written() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/games");
    let read = |name| fs::read_to_string(folder.join(name)).unwrap();
    let values = read("values.tsv");
    assert_eq!(values.lines().count(), 16);
    for (name, value) in values.lines().map(|line| line.split_once('\t').unwrap()) {
        let game = LabelledGame::parse(&read(name), &ReadOptions::default()).unwrap().game;
        let truth: RBig = value.parse().unwrap();
        for method in [Method::Auto, Method::Lp, Method::Dense, Method::Exact] {
            let found = game.solve_with(&Options::default().method(method), &Silent).unwrap();
            let encloses = fraction(&found.lower) <= truth && truth <= fraction(&found.upper);
            let size = if truth.is_zero() { 1e-3 } else { found.value.abs() };
            assert!(encloses && found.upper - found.lower <= 1e-9 * size, "{name}: {found:?}");
            assert!(method != Method::Exact || found.exact.as_deref() == Some(value), "{name}");
        }
    }
}
