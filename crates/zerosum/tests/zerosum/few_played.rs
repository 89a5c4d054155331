//! The simplex method on a growing subgame, and exact answers by lifting.

use ndarray::Array2;
use zerosum::{ExactGame, Game, Method, Options, Silent};

use crate::families::{FAMILIES, assert_equilibrium, fraction, game};

/// Scrambled whole numbers from −100 to 100.
fn scrambled(shape: (usize, usize)) -> Array2<f64> {
    let hash = |k: usize| {
        (k as u64 + 1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(29)
            .wrapping_mul(0xbf58_476d_1ce4_e5b9)
    };
    Array2::from_shape_fn(shape, |(i, j)| ((hash(i * shape.1 + j) >> 32) % 201) as f64 - 100.0)
}

#[test]
fn auto_pivots_where_few_are_played_and_agrees_with_the_interior_point() {
    let low_rank = scrambled((400, 4)).dot(&scrambled((4, 500))) + 1.0;
    let cases = [
        scrambled((2000, 7)),
        scrambled((7, 2000)),
        scrambled((60, 60)),
        low_rank,
        scrambled((200, 200)),
    ];
    let methods = cases.map(|payoffs| {
        let game = Game::new(payoffs).unwrap();
        let [auto, simplex, dense] = [Method::Auto, Method::Simplex, Method::Dense]
            .map(|method| game.solve_with(&Options::default().method(method), &Silent).unwrap());
        assert!(auto.tight && simplex.tight && simplex.method == Method::Simplex);
        assert!(simplex.lower <= dense.upper && dense.lower <= simplex.upper);
        auto.method
    });
    assert_eq!(
        methods,
        [Method::Simplex, Method::Simplex, Method::Simplex, Method::Simplex, Method::Dense]
    );
}

#[test]
fn exact_answers_with_many_played_are_equilibria_in_every_family() {
    for family in FAMILIES {
        let exact = ExactGame::new(game(family, (34, 30), 1).payoffs().map(fraction)).unwrap();
        assert_equilibrium(exact.payoffs(), &exact.solve().unwrap());
    }
    let exact = ExactGame::new(scrambled((120, 130)).map(fraction)).unwrap();
    assert_equilibrium(exact.payoffs(), &exact.solve().unwrap());
}
