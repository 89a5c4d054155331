//! The method `taylor`, and all that reaches huge decks by it.

use cardgame::{Method, Series, Show, Table, Turn, Value, Window};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zerosum::Silent;

use crate::{deck, solve};

const MOST: usize = 1_000_000_000_000_000_000;

fn edges(solved: &Value) -> [f64; 2] {
    [solved.edge_lower.unwrap(), solved.edge_upper.unwrap()]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn it_agrees_with_the_band(m in 1500..30_000_usize, lead in -1000..=1000_isize, fewer in 0..10_u32, hidden in 1..4_usize) {
        let deck = deck(m.wrapping_add_signed(lead >> fewer), m, hidden);
        let [ours, band] = [Method::Taylor, Method::Band].map(|method| Turn::solve(deck, method, &Silent).unwrap());
        let ([lower, upper], [least, most]) = (edges(&ours.solved), edges(&band.solved));
        prop_assert!(lower <= most && least <= upper && upper - lower < 1e-10, "{:?}", ours.solved);
        prop_assert!((ours.solved.edge - band.solved.edge).abs() < 1e-13);
        prop_assert!((ours.mix.bluff - band.mix.bluff).abs() < 1e-13 && (ours.mix.believe - band.mix.believe).abs() < 1e-11);
    }
}

#[test]
fn a_series_has_the_known_edges_each_to_a_billionth_of_its_size() {
    let series = Series::solve(&[5, 10_000_000, 1_000_000_000, MOST], 1.0, 1, &Silent).unwrap();
    assert_eq!(series.method, Method::Taylor);
    for (row, known) in
        series.rows.iter().zip([0.0388509043664208, 4.9999473077295e-8, 4.9999992866375e-10, 5e-19])
    {
        let (lower, upper, n) = (row.edge_lower.unwrap(), row.edge_upper.unwrap(), row.n as f64);
        assert!(lower < known && known < upper && upper - lower < 1e-9 * known, "{row:?}");
        assert!(
            (row.edge / known - 1.0).abs() < 1e-12
                && row.lower <= Some(0.5 + known)
                && Some(0.5 + known) <= row.upper
        );
        // The naive recursion has a closed form.
        let behind = (n - 1.0) / (2.0 * (n + 1.0).powi(2));
        assert!((row.gap / (known + behind) - 1.0).abs() < 1e-12, "{row:?}");
    }
    let last = series.rows[3];
    assert!((last.bluff * 1e18 - 2.0).abs() < 1e-9 && (last.believe * 1e18 - 3.0).abs() < 1e-9);
}

#[test]
fn a_window_of_edges_is_the_values_one_by_one() {
    let (from, last) = (10_usize.pow(10), 10_usize.pow(10) + 18);
    let window = Window::new((from, from + 9), 9);
    let table =
        Table::window(deck(last, last, 1), window, Method::Auto, Show::Edge, &Silent).unwrap();
    assert_eq!(table.values.dim(), (3, 2));
    for ((i, j), edge) in table.values.indexed_iter() {
        // A card of lead is worth as much as the first move.
        let (n, m) = (table.ns[i], table.ms[j]);
        assert!((edge * 2e10 - (n as f64 - m as f64 + 1.0)).abs() < 1e-6);
        assert!(
            table.lower.as_ref().unwrap()[[i, j]] < *edge
                && *edge < table.upper.as_ref().unwrap()[[i, j]]
        );
    }
    let [lower, upper] = edges(&solve(from, last, Method::Auto));
    assert!((lower..upper).contains(&table.values[[0, 1]]));
}

#[test]
fn the_naive_recursion_by_blocks_is_that_by_turns() {
    for (lead, hidden) in [(0, 2), (-7, 1), (1000, 3)] {
        let (m, k) = (700_000_usize, hidden as f64);
        let (mut own, mut other) = (m.wrapping_add_signed(lead), m);
        let by_blocks = Value::solve(deck(own, other, hidden), Method::Naive, &Silent).unwrap();
        // N = max(g, (1 − g)(1 − N′)), from the end of the line of play.
        let mut guesses = vec![k / (other as f64 + k)];
        while own > 0 && other > 0 {
            (own, other) = (other - 1, own);
            guesses.push(k / (other as f64 + k));
        }
        let by_turns =
            guesses.into_iter().rev().reduce(|next, g| g.max((1.0 - g) * (1.0 - next))).unwrap();
        assert!((by_blocks.value - by_turns).abs() < 1e-12, "{by_blocks:?} {by_turns}");
    }
}

#[test]
fn every_quantity_of_an_exact_table_has_its_fraction() {
    let fraction = |show| {
        Table::solve(deck(2, 2, 1), Method::Exact, show, &Silent).unwrap().exact.unwrap()[[2, 2]]
            .clone()
    };
    // With A = 1/2 and B = 2/3, D = 3.
    let shown =
        [Show::Value, Show::Edge, Show::Bluff, Show::Believe, Show::Naive, Show::Gap].map(fraction);
    assert_eq!(shown, ["5/9", "1/18", "1/3", "1/3", "4/9", "1/9"]);
}
