//! Games too large for the LP to be the general path, and the limits on work.

use std::sync::atomic::{AtomicUsize, Ordering};

use ndarray::Array2;
use zerosum::{Error, ExactGame, Game, Method, Options, Progress, Silent, Solution};

use crate::families::Family::*;
use crate::families::{assert_equilibrium, fraction, game};

/// Checks the bounds again, in plain floating point.
fn assert_proven(game: &Game, found: &Solution) {
    let payoffs = game.payoffs();
    let mean = |line: ndarray::ArrayView1<f64>, weights: &[f64]| {
        line.iter().zip(weights).map(|(a, p)| a * p).sum::<f64>()
    };
    let slack = 1e-12 * found.value.abs().max(1.0);
    assert!(payoffs.columns().into_iter().all(|a| mean(a, &found.row) >= found.lower - slack));
    assert!(payoffs.rows().into_iter().all(|a| mean(a, &found.column) <= found.upper + slack));
}

#[test]
fn the_dense_method_settles_each_kind_of_large_game() {
    for family in [Uniform, Degenerate, Symmetric, Duplicated, NearDuplicated, Offset, Penalty] {
        for shape in [(120, 100), (260, 300), (10, 900)] {
            let game = game(family, shape, 11);
            let options = Options::default().method(Method::Dense);
            let found = game.solve_with(&options, &Silent).unwrap();
            assert_eq!((found.method, found.tight), (Method::Dense, true), "{family:?} {shape:?}");
            assert_proven(&game, &found);
        }
    }
}

#[test]
fn the_thread_count_changes_no_bit() {
    let game = game(Uniform, (800, 700), 5);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let found = pool.install(|| game.solve().unwrap());
        assert!(found.tight);
        (found.lower, found.upper, found.row, found.column)
    });
    assert_eq!(one, three);
}

#[test]
fn a_hundred_by_a_hundred_is_solved_exactly() {
    for family in [Integers, Symmetric] {
        let exact = ExactGame::new(game(family, (100, 100), 2).payoffs().map(fraction)).unwrap();
        assert_equilibrium(exact.payoffs(), &exact.solve().unwrap());
    }
}

#[test]
fn a_large_game_with_many_equilibria_is_solved_exactly_at_a_small_one() {
    // Rock, paper, scissors, with 250 copies of each.
    let copies = Array2::from_shape_fn((750, 750), |(i, j)| [1.0, 2.0, -1.0][(i + 2 * j) % 3]);
    let found = Game::new(copies).unwrap().solve_with(&Options::default().exact(true), &Silent);
    assert_eq!(found.unwrap().exact.unwrap(), "2/3");
}

#[test]
fn every_method_can_be_cancelled() {
    let game = game(Integers, (120, 120), 1);
    for method in [Method::Lp, Method::Simplex, Method::Dense, Method::Exact] {
        let reports = AtomicUsize::new(0);
        let monitor = |progress: Progress| {
            reports.fetch_add(1, Ordering::Relaxed);
            method == Method::Exact && !progress.stage.starts_with("exact")
        };
        let outcome = game.solve_with(&Options::default().method(method), &monitor);
        assert_eq!(outcome, Err(Error::Cancelled));
        assert_eq!(reports.into_inner() > 1, method == Method::Exact);
    }
}

#[test]
fn running_out_of_time_leaves_true_bounds() {
    let game = game(Uniform, (60, 60), 1);
    let hurried = Options::default().time_limit(1e-12);
    let found = game.solve_with(&hurried, &Silent).unwrap();
    assert!(found.timed_out && !found.tight && found.caveat().is_some());
    assert_proven(&game, &found);
    assert_eq!(game.solve_with(&hurried.exact(true), &Silent), Err(Error::OutOfTime));
    assert!(game.solve_with(&Options::default().time_limit(f64::MAX), &Silent).unwrap().tight);
}

#[test]
fn bounds_that_cannot_be_made_tight_are_reported_as_such() {
    // Rewards and penalties of 1e15 cancel, which takes more digits than a float's probabilities
    // have. A tiny payoff in each row puts the fractions out of reach.
    let mut payoffs = game(Uniform, (300, 300), 4).payoffs().into_owned();
    for i in 0..300 {
        (payoffs[[i, i]], payoffs[[i, (i + 1) % 300]]) = (1e15, -1e15);
        payoffs[[i, (i + 2) % 300]] = 1e-300;
    }
    let found = Game::new(payoffs).unwrap().solve().unwrap();
    assert!(!found.tight && !found.timed_out && found.lower < found.upper);
    assert!(found.caveat().unwrap().contains("only known to lie between"));
}

#[test]
fn hopeless_work_is_refused() {
    // The equilibrium mixes every strategy, and the payoffs span a thousand bits.
    let diagonal = Array2::from_shape_fn((600, 600), |(i, j)| if i == j { 1.0 } else { 1e-300 });
    let outcome = Game::new(diagonal).unwrap().solve_with(&Options::default().exact(true), &Silent);
    assert!(matches!(outcome, Err(Error::TooHard { rows: 600, .. })), "{outcome:?}");
    let wide = Game::new(Array2::zeros((1, 3_000_000))).unwrap();
    let outcome = wide.solve_with(&Options::default().method(Method::Lp), &Silent);
    assert!(matches!(outcome, Err(Error::TooLarge { .. })));
}

#[test]
fn a_game_in_hand_is_valid() {
    assert_eq!(Game::from_rows::<[f64; 0]>(&[[]]), Err(Error::Empty));
    let ragged = Game::from_rows(&[vec![1.0, 2.0], vec![3.0]]);
    assert_eq!(ragged, Err(Error::Ragged { row: 2, found: 1, expected: 2 }));
    let infinite = Game::from_rows(&[[1.0, 2.0], [f64::INFINITY, 3.0]]);
    assert!(matches!(infinite, Err(Error::NotFinite { row: 2, column: 1, .. })));
    let transposed = Game::new(ndarray::array![[1.0, 3.0], [2.0, 4.0]].reversed_axes()).unwrap();
    assert_eq!(transposed.solve().unwrap().value, 3.0);
}
