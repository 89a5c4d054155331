//! The analysis of all optima, against a search of every mix on a grid and against solving again.

use ndarray::Array2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zerosum::{Analysis, Error, Game, Options, Silent};

fn analysed(game: &Game) -> (f64, Analysis) {
    let solution = game.solve_with(&Options::default().analyse(true), &Silent).unwrap();
    (solution.value, solution.analysis.unwrap())
}

/// With three rows of payoffs from −1 to 1, every corner of the optima is a mix in so many parts.
const PARTS: i32 = 840;

/// Every such mix, with what it earns against its worst column, less what `than` earns there.
fn mixes(payoffs: &Array2<f64>, than: Option<usize>) -> impl Iterator<Item = ([i32; 3], i32)> {
    let gain =
        |i: usize, j: usize| (payoffs[[i, j]] - than.map_or(0.0, |row| payoffs[[row, j]])) as i32;
    let columns = Vec::from_iter((0..payoffs.ncols()).map(|j| [0, 1, 2].map(|i| gain(i, j))));
    let all = (0..=PARTS).flat_map(|a| (0..=PARTS - a).map(move |b| [a, b, PARTS - a - b]));
    let all = all.filter(move |mix| than.is_none_or(|row| mix[row] == 0));
    all.map(move |mix| {
        (mix, columns.iter().map(|c| c[0] * mix[0] + c[1] * mix[1] + c[2] * mix[2]).min().unwrap())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn ranges_dominance_and_rates_are_right(columns in 1..5_usize, numbers in prop::collection::vec(-1..=1, 12)) {
        let payoffs = Array2::from_shape_fn((3, columns), |(i, j)| f64::from(numbers[4 * i + j]));
        let (value, found) = analysed(&Game::new(payoffs.clone()).unwrap());
        let optima = Vec::from_iter(mixes(&payoffs, None).filter(|mix| f64::from(mix.1) > value * f64::from(PARTS) - 1e-6));
        prop_assert_eq!(found.row_unique, optima.len() == 1);
        for row in 0..3 {
            let shares = || optima.iter().map(|(mix, _)| mix[row]);
            let range = [shares().min(), shares().max()].map(|parts| f64::from(parts.unwrap()) / f64::from(PARTS));
            prop_assert_eq!(found.row_range[row], range);
            let gain = mixes(&payoffs, Some(row)).map(|mix| mix.1).max().unwrap();
            prop_assert_eq!(found.row_dominated[row].as_ref().map(|by| by.strict), (gain >= 0).then_some(gain > 0));
        }

        let (_, turned) = analysed(&Game::new(-payoffs.clone().reversed_axes()).unwrap());
        prop_assert_eq!((&turned.column_range, turned.column_unique), (&found.row_range, found.row_unique));
        for ((i, j), _) in payoffs.indexed_iter() {
            for (step, rates) in [(1e-5, &found.value_rises), (-1e-5, &found.value_falls)] {
                let mut moved = payoffs.clone();
                moved[[i, j]] += step;
                let moved = Game::new(moved).unwrap().solve_with(&Options::default().exact(true), &Silent).unwrap();
                prop_assert!(((moved.value - value) / step - rates[i][j]).abs() < 1e-3);
            }
        }
    }
}

#[test]
fn a_mix_may_dominate_where_no_one_strategy_does() {
    let (_, found) = analysed(&Game::from_rows(&[[3.0, 0.0], [0.0, 3.0], [1.0, 1.0]]).unwrap());
    let by = found.row_dominated[2].as_ref().unwrap();
    assert_eq!(
        (by.strict, &by.by[..], &by.probabilities[..]),
        (true, &[0, 1][..], &[0.5, 0.5][..])
    );
    assert_eq!((found.row_payoffs, found.column_payoffs), (vec![1.5, 1.5, 1.0], vec![1.5, 1.5]));
}

#[test]
fn a_large_game_is_refused_before_it_is_solved() {
    let refused = Game::new(Array2::zeros((301, 2)))
        .unwrap()
        .solve_with(&Options::default().analyse(true), &|_| panic!());
    assert!(matches!(refused, Err(Error::TooLargeToAnalyse { .. })));
}
