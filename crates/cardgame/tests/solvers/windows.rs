//! Parts of tables and series, against the whole table.

use cardgame::{Error, Method, Series, Show, Solution, Table, Value, Window};
use zerosum::Silent;

use crate::{deck, methods};

#[test]
fn a_window_is_that_part_of_the_whole_table_by_every_method() {
    let windows = [((0, 0), 3), ((6, 5), 1), ((1, 1), 1), ((2, 0), 4), ((7, 6), 9)];
    for (hidden, method) in (1..=2).flat_map(|k| methods().map(move |method| (k, method))) {
        for &show in Show::ALL.iter().filter(|&&show| show != Show::Gap || !method.is_naive()) {
            let deck = deck(7, 6, hidden);
            let whole = Table::solve(deck, method, show, &Silent).unwrap();
            for (from, step) in windows {
                let part = Table::window(deck, Window::new(from, step), method, show, &Silent);
                let part = part.unwrap();
                assert_eq!(part.ns, Vec::from_iter((from.0..=7).step_by(step)));
                assert!((part.value - whole.value).abs() < 1e-13);
                for ((i, j), value) in part.values.indexed_iter() {
                    let state = [part.ns[i], part.ms[j]];
                    let error = (value - whole.values[state]).abs();
                    assert!(error < 1e-12, "{method} {show} {state:?} with {hidden}: {error}");
                    let exact =
                        |table: &Table, at| table.exact.as_ref().map(|all| String::clone(&all[at]));
                    assert_eq!(exact(&part, [i, j]), exact(&whole, state));
                }
            }
        }
    }
}

#[test]
fn bands_enclose_every_state_of_a_far_or_sparse_window() {
    let deck = deck(2000, 1900, 1);
    let whole = Solution::equilibrium(deck, &Silent).unwrap();
    for window in [Window::new((1980, 1870), 1), Window::new((0, 3), 317)] {
        let shown = |show| Table::window(deck, window, Method::Band, show, &Silent).unwrap();
        let (table, believe) = (shown(Show::Value), shown(Show::Believe).values);
        let (lower, upper) = (table.lower.unwrap(), table.upper.unwrap());
        for ((i, j), believe) in believe.indexed_iter() {
            let (n, m, lower, upper) = (table.ns[i], table.ms[j], lower[[i, j]], upper[[i, j]]);
            // The plain table has rounding of its own.
            assert!((lower - 1e-14..upper + 1e-14).contains(&whole.value(n, m)), "{n} by {m}");
            assert!(upper - lower < 1e-12 && (believe - whole.mix(n, m).believe).abs() < 1e-11);
        }
    }
}

#[test]
fn a_series_has_each_decks_own_figures_in_the_order_given() {
    let sizes = [1000, 5, 0, 100, 5, 333];
    for (ratio, hidden) in [(1.0, 1), (0.3, 1), (1.5, 1), (0.5, 3)] {
        let most = deck(1000, 1500, hidden);
        let equilibrium = Solution::equilibrium(most, &Silent).unwrap();
        let naive = Solution::naive(most, &Silent).unwrap();
        let series = Series::solve(&sizes, ratio, hidden, &Silent).unwrap();
        for (row, n) in series.rows.iter().zip(sizes) {
            let m = (ratio * n as f64).round() as usize;
            let (value, claim, mix) =
                (equilibrium.value(n, m), naive.value(n, m), equilibrium.mix(n, m));
            let found = [row.value, row.naive, row.gap, row.bluff, row.believe];
            let right = [value, claim, value - claim, mix.bluff, mix.believe];
            assert_eq!((row.n, row.m), (n, m));
            assert!(found.iter().zip(right).all(|(a, b)| (a - b).abs() < 1e-11), "{row:?}");
        }
    }
    let far = Series::solve(&[10_000, 100_000], 1.0, 1, &Silent).unwrap().rows[0];
    assert!((far.lower.unwrap() - 1e-15..far.upper.unwrap() + 1e-15).contains(&0.500049752636957));
}

#[test]
fn a_window_that_is_empty_or_too_large_is_refused() {
    let window = |cards, from, step| {
        Table::window(
            deck(cards, cards, 1),
            Window::new(from, step),
            Method::Auto,
            Show::Value,
            &Silent,
        )
    };
    assert_eq!(window(5, (2, 6), 1), Err(Error::EmptyWindow { from: 6, to: 5 }));
    assert_eq!(window(5, (0, 0), 0), Err(Error::NoStep));
    for step in [1, 1000, 10_000_000] {
        assert!(matches!(window(1_000_000_000, (1, 1), step), Err(Error::TooLarge { .. })));
    }
}

#[test]
fn leaps_on_any_threads_give_the_bits_of_the_plain_table() {
    for (n, m, hidden) in [(1500, 1300, 2), (700, 2600, 5), (2300, 40, 300)] {
        let deck = deck(n, m, hidden);
        let right = Solution::equilibrium(deck, &Silent).unwrap().value(n, m);
        for threads in [1, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let solved = pool.install(|| Value::solve(deck, Method::Sweep, &Silent)).unwrap();
            assert_eq!(solved.value, right, "{deck:?} on {threads}");
        }
    }
}
