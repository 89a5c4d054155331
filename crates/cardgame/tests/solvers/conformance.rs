//! One suite, run on every method.

use cardgame::{Error, Method, Show, Table, Turn, Value};
use dashu_ratio::RBig;
use zerosum::{Progress, Silent};

use crate::oracle::Oracle;
use crate::{deck, methods, solve};

/// On small decks every method is good to a few roundings.
const CLOSE: f64 = 1e-14;

/// What `auto` promises, and the published values hold.
const TWELVE_DECIMALS: f64 = 5e-13;

#[track_caller]
fn assert_encloses(lower: f64, truth: &RBig, upper: f64) {
    let [low, high] = [lower, upper].map(|bound| RBig::try_from(bound).unwrap());
    assert!(&low <= truth && truth <= &high, "{lower} to {upper} misses {truth}");
    assert!(upper - lower < TWELVE_DECIMALS);
}

#[test]
fn values_match_brute_force() {
    for (hidden, method) in (1..=3).flat_map(|k| methods().map(move |method| (k, method))) {
        let mut oracle = Oracle::new(hidden, !method.is_naive());
        let squares = (0..7).flat_map(|n| (0..7).map(move |m| (n, m)));
        for (n, m) in squares.chain([(40, 1), (1, 40), (2, 21), (21, 2)]) {
            let solved = Value::solve(deck(n, m, hidden), method, &Silent).unwrap();
            assert!((solved.value - oracle.float(n, m)).abs() < CLOSE, "{solved:?}");
            assert_eq!(solved.method, if method == Method::Auto { Method::Sweep } else { method });
            let fraction = (method == Method::Exact).then(|| oracle.value(n, m).to_string());
            assert_eq!(solved.exact, fraction);
            assert!((solved.edge + 0.5 - oracle.float(n, m)).abs() < CLOSE, "{solved:?}");
            if matches!(method, Method::Band | Method::Taylor) {
                let edge = oracle.value(n, m) - RBig::try_from(0.5).unwrap();
                assert_encloses(solved.edge_lower.unwrap(), &edge, solved.edge_upper.unwrap());
                assert_encloses(solved.lower.unwrap(), &oracle.value(n, m), solved.upper.unwrap());
            }
        }
    }
}

#[test]
fn tables_of_every_shape_match_brute_force() {
    for (hidden, method) in (1..=3).flat_map(|k| methods().map(move |method| (k, method))) {
        let mut oracle = Oracle::new(hidden, !method.is_naive());
        for (rows, columns) in [(0, 0), (0, 4), (4, 0), (6, 6), (9, 2), (2, 9)] {
            let deck = deck(rows, columns, hidden);
            let table = Table::solve(deck, method, Show::Value, &Silent).unwrap();
            assert_eq!(table.values.dim(), (rows + 1, columns + 1));
            assert_eq!(table.value, table.values[[rows, columns]]);
            for ((n, m), value) in table.values.indexed_iter() {
                assert!((value - oracle.float(n, m)).abs() < CLOSE, "{method} at {n}, {m}");
                let (truth, entry) = (oracle.value(n, m), [n, m]);
                if method == Method::Exact {
                    assert_eq!(table.exact.as_ref().unwrap()[entry], truth.to_string());
                } else if method == Method::Band {
                    let bounds = [&table.lower, &table.upper].map(|b| b.as_ref().unwrap()[entry]);
                    assert_encloses(bounds[0], &truth, bounds[1]);
                }
            }
        }
    }
}

#[test]
fn every_method_finds_the_published_strategy() {
    let eleven = deck(5, 5, 1);
    for method in methods().filter(|method| !method.is_naive()) {
        let turn = Turn::solve(eleven, method, &Silent).unwrap();
        let shown = |show| Table::solve(eleven, method, show, &Silent).unwrap().values[[5, 5]];
        for (found, expected) in [
            (turn.solved.value, 0.5388509043664208),
            (turn.mix.bluff, 0.2229253858929459),
            (turn.mix.believe, 0.2062396205046835),
            (shown(Show::Bluff), 0.2229253858929459),
            (shown(Show::Believe), 0.2062396205046835),
            (shown(Show::Gap), 0.5388509043664208 - 4.0 / 9.0),
        ] {
            assert!((found - expected).abs() < CLOSE, "{method}: {found} for {expected}");
        }
    }
}

#[test]
fn naive_play_never_bluffs_and_always_believes() {
    for method in [Method::Naive, Method::NaiveMemo] {
        for (n, value) in [(1, 0.5), (2, 4.0 / 9.0), (3, 7.0 / 16.0), (5, 4.0 / 9.0)] {
            let Turn { solved, mix, .. } = Turn::solve(deck(n, n, 1), method, &Silent).unwrap();
            assert!((solved.value - value).abs() < CLOSE);
            assert_eq!((mix.bluff, mix.believe, mix.guess), (0.0, 1.0, f64::from(n == 1)));
        }
    }
}

#[test]
fn published_fractions() {
    for (n, m, hidden, fraction) in [
        (1, 1, 1, "1/2"),
        (2, 1, 1, "2/3"),
        (2, 2, 1, "5/9"),
        (3, 3, 1, "23/42"),
        (5, 5, 1, "4449543596704824979/8257467066769766146"),
        (3, 3, 2, "9/16"),
        (4, 4, 2, "43649/78318"),
    ] {
        let solved = Value::solve(deck(n, m, hidden), Method::Exact, &Silent).unwrap();
        assert_eq!(solved.exact.as_deref(), Some(fraction));
    }
}

#[test]
fn published_large_values() {
    use Method::{Auto, Band, Lp, Memo, Sweep};
    for (n, m, value, methods) in [
        (100, 100, 0.504240810888494, &[Auto, Sweep, Band, Lp, Memo][..]),
        (1000, 300, 0.838658265825423, &[Auto, Sweep, Band, Memo]),
        (300, 1000, 0.162328147932403, &[Auto, Sweep, Band]),
        (10_000, 10_000, 0.500049752636957, &[Auto, Sweep, Band]),
    ] {
        for &method in methods {
            let found = solve(n, m, method).value;
            assert!((found - value).abs() < TWELVE_DECIMALS, "{method} on {n}, {m}: {found}");
        }
    }
}

#[test]
fn ten_million_cards_each() {
    let solved = solve(10_000_000, 10_000_000, Method::Auto);
    let (lower, upper) = (solved.lower.unwrap(), solved.upper.unwrap());
    assert!((lower..upper).contains(&(0.5 + 4.9999473077e-8)) && upper - lower < 1e-12);
}

#[test]
fn the_sweep_lies_within_the_band_on_lopsided_decks() {
    for (n, m) in [(200_000, 3), (1, 200_001), (50_000, 70), (2_000, 9_001)] {
        let (sweep, band) = (solve(n, m, Method::Sweep), solve(n, m, Method::Band));
        let (lower, upper) = (band.lower.unwrap(), band.upper.unwrap());
        assert!(upper - lower < TWELVE_DECIMALS, "{band:?}");
        assert!((lower - CLOSE..upper + CLOSE).contains(&sweep.value), "{sweep:?} {band:?}");
    }
}

#[test]
fn the_recursions_as_written_go_a_thousand_deep() {
    for (memo, fast) in [(Method::Memo, Method::Sweep), (Method::NaiveMemo, Method::Naive)] {
        for (n, m) in [(1000, 1000), (99_000, 1)] {
            assert!((solve(n, m, memo).value - solve(n, m, fast).value).abs() < CLOSE);
        }
    }
}

#[test]
fn auto_takes_the_method_with_least_work() {
    let chosen = [(300, 300), (100_000, 3), (10_000, 10_000), (20_000, 9_000), (1 << 20, 1 << 20)]
        .map(|(n, m)| solve(n, m, Method::Auto).method);
    assert_eq!(chosen, [Method::Sweep, Method::Sweep, Method::Band, Method::Band, Method::Taylor]);
}

#[test]
fn the_thread_count_changes_no_bit() {
    let work = [
        (deck(3001, 2503, 1), Method::Sweep),
        (deck(301, 200_000, 1), Method::Sweep),
        (deck(2050, 2100, 2), Method::Sweep),
        (deck(3001, 2503, 1), Method::Band),
        (deck(30, 25, 2), Method::Lp),
        (deck(30_001, 30_000, 1), Method::Taylor),
    ];
    let results = [1, 2, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| work.map(|(deck, method)| Value::solve(deck, method, &Silent).unwrap()))
            .map(|solved| (solved.value, solved.lower, solved.upper))
    });
    assert_eq!([results[0], results[0]], [results[1], results[2]]);
}

#[test]
fn every_method_can_be_cancelled() {
    let (stop, deck) = (|_: Progress| false, deck(6, 6, 1));
    for method in methods() {
        assert_eq!(Value::solve(deck, method, &stop), Err(Error::Cancelled));
        assert_eq!(Turn::solve(deck, method, &stop), Err(Error::Cancelled));
        assert_eq!(Table::solve(deck, method, Show::Bluff, &stop), Err(Error::Cancelled));
    }
}

#[test]
fn long_work_can_be_cancelled_midway() {
    let stop = |progress: Progress| progress.fraction == 0.0;
    for (size, method) in [(1_000_000, Method::Sweep), (3000, Method::Lp), (17, Method::Exact)]
        .into_iter()
        .chain([Method::Band, Method::Taylor].map(|method| (1_000_000_000, method)))
    {
        assert_eq!(Value::solve(deck(size, size, 1), method, &stop), Err(Error::Cancelled));
    }
    let lopsided = deck(1_000_000_000, 900_000_000, 1);
    assert_eq!(Value::solve(lopsided, Method::Naive, &stop), Err(Error::Cancelled));
}
