//! The closed forms and the LP, against exact arithmetic, on every small game.

use dashu_ratio::RBig;
use zerosum::{ExactGame, Game, Method, Options, Silent, solve_2x2, solve_2xn};

/// Every 2 × N game with payoffs from −1 to 2, ties and all.
fn games<const N: usize>() -> impl Iterator<Item = [[i32; N]; 2]> {
    (0..1 << (4 * N)).map(|code: i32| {
        [0, N].map(|first| std::array::from_fn(|j| (code >> (2 * (first + j)) & 3) - 1))
    })
}

fn check<const N: usize>(game: [[i32; N]; 2], value: f64, row: &[f64], column: &[f64]) {
    let exact = ExactGame::from_rows(&game.map(|row| row.map(RBig::from))).unwrap();
    let truth = exact.solve().unwrap().value.to_f64().value();
    assert!((value - truth).abs() < 1e-12, "{game:?}: {value} is not {truth}");
    for strategy in [row, column] {
        assert!(strategy.iter().all(|&p| p >= -1e-15), "{game:?}");
        assert!((strategy.iter().sum::<f64>() - 1.0).abs() < 1e-12, "{game:?}");
    }
    for (top, bottom) in game[0].into_iter().zip(game[1]) {
        assert!(row[0] * f64::from(top) + row[1] * f64::from(bottom) > truth - 1e-12, "{game:?}");
    }
    for payoffs in game {
        let conceded: f64 = payoffs.iter().zip(column).map(|(&a, y)| f64::from(a) * y).sum();
        assert!(conceded < truth + 1e-12, "{game:?}");
    }
}

#[test]
fn every_2x2_game_in_closed_form_and_by_lp() {
    for game in games::<2>() {
        let payoffs = game.map(|row| row.map(f64::from));
        let stage = solve_2x2(payoffs);
        check(game, stage.value, &stage.row, &stage.column);
        let options = Options::default().method(Method::Lp);
        let lp = Game::from_rows(&payoffs).unwrap().solve_with(&options, &Silent).unwrap();
        assert_eq!((lp.method, lp.tight), (Method::Lp, true), "{game:?}");
        check(game, lp.value, &lp.row, &lp.column);
    }
}

#[test]
fn every_2x3_game_in_closed_form() {
    for game in games::<3>() {
        let stage = solve_2xn(game.map(|row| row.map(f64::from)));
        check(game, stage.value, &stage.row, &stage.column);
    }
}
