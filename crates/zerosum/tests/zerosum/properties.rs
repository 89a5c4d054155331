//! Every method on every family of small games, against exact arithmetic.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zerosum::{ExactGame, Game, Method, Options, Silent};

use crate::families::{FAMILIES, Family, assert_equilibrium, fraction, game, guarantees};

fn check(game: &Game) {
    let exact = ExactGame::new(game.payoffs().map(fraction)).unwrap();
    let truth = exact.solve().unwrap();
    assert_equilibrium(exact.payoffs(), &truth);
    for method in [Method::Auto, Method::Lp, Method::Simplex, Method::Dense, Method::Exact] {
        let found = game.solve_with(&Options::default().method(method), &Silent).unwrap();
        let (lower, upper) = (fraction(&found.lower), fraction(&found.upper));
        assert!(found.tight && lower <= truth.value && truth.value <= upper, "{method}: {found:?}");
        assert!((found.lower..=found.upper).contains(&found.value), "{method}: {found:?}");
        for strategy in [&found.row, &found.column] {
            assert!((strategy.iter().sum::<f64>() - 1.0).abs() < 1e-14, "{method}: {found:?}");
        }
        if found.method == Method::Exact {
            assert_eq!(found.exact, Some(truth.value.to_string()));
            continue;
        }
        let [row, column] =
            [&found.row, &found.column].map(|p| p.iter().map(fraction).collect::<Vec<_>>());
        let (earned, conceded) = guarantees(exact.payoffs(), &row, &column);
        assert!(lower <= earned && conceded <= upper, "{method} overclaims: {found:?}");
        let size = if truth.value.is_zero() { 1.0 } else { found.value.abs() };
        assert!(found.upper - found.lower <= 1e-9 * size, "{method}: {found:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_method_proves_tight_bounds(
        family in prop::sample::select(&FAMILIES[..]),
        shape in (1..9_usize, 1..9_usize),
        seed: u64,
    ) {
        check(&game(family, shape, seed));
    }
}

#[test]
fn thin_and_middling_games_too() {
    for family in FAMILIES {
        for shape in [(1, 60), (2, 60), (16, 2), (3, 150), (14, 30)] {
            check(&game(family, shape, 7));
        }
    }
}

#[test]
fn each_method_settles_ordinary_games_by_itself() {
    use Family::*;
    for family in [Uniform, Degenerate, Symmetric, Duplicated, Tiny, Huge, Offset, Penalty] {
        for method in [Method::Lp, Method::Dense] {
            let options = Options::default().method(method);
            let found = game(family, (12, 15), 3).solve_with(&options, &Silent).unwrap();
            assert_eq!(found.method, method, "{family:?}");
        }
    }
}

#[test]
fn the_exact_solver_recovers_when_floats_cannot_tell_the_payoffs_apart() {
    for seed in 0..20 {
        let family = if seed % 2 == 0 { Family::Degenerate } else { Family::Integers };
        let payoffs = game(family, (25, 22), seed).payoffs().map(|a| fraction(a) + fraction(&1e40));
        let exact = ExactGame::new(payoffs).unwrap();
        assert_equilibrium(exact.payoffs(), &exact.solve().unwrap());
    }
}
