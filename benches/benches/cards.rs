//! Every method of the card game, across deck sizes.

use std::time::Duration;

use cardgame::{Deck, Method, Show, Table, Value};
use criterion::{BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};
use dice::Silent;

/// Square decks that each method solves within a second or so.
fn sizes(method: Method) -> &'static [usize] {
    match method {
        Method::Exact => &[5, 10, 13],
        Method::Lp => &[5, 30, 100],
        Method::Memo | Method::NaiveMemo => &[5, 100, 1_000],
        Method::Sweep => &[5, 100, 1_000, 5_000, 30_000],
        _ => &[5, 100, 1_000, 5_000, 100_000, 1_000_000],
    }
}

/// Times `solve` on each deck of (n, m, hidden) cards.
fn time<T>(
    criterion: &mut Criterion,
    name: &str,
    decks: impl IntoIterator<Item = (usize, usize, usize)>,
    solve: impl Fn(Deck) -> Result<T, cardgame::Error>,
) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for (n, m, hidden) in decks {
        let deck = Deck::new(n, m).and_then(|deck| deck.with_hidden(hidden)).unwrap();
        let id = BenchmarkId::from_parameter(format!("{n}+{m}+{hidden}"));
        group.bench_function(id, |bencher| bencher.iter(|| solve(deck).unwrap()));
    }
}

fn values(criterion: &mut Criterion) {
    for &method in Method::ALL {
        let mut decks: Vec<_> = sizes(method).iter().map(|&size| (size, size, 1)).collect();
        match method {
            Method::Taylor => decks.extend([(10_000_000, 10_000_000, 1), (1 << 59, 1 << 59, 1)]),
            Method::Auto | Method::Band => decks.extend([(1_000_000, 3, 1), (300_000, 100_000, 1)]),
            Method::Sweep => decks.extend([(1_000_000, 3, 1), (1_000, 300, 1), (1_000, 1_000, 2)]),
            Method::Lp => decks.push((30, 30, 2)),
            Method::Exact => decks.push((8, 8, 2)),
            _ => {}
        }
        let name = format!("value/{method}");
        time(criterion, &name, decks, |deck| Value::solve(deck, method, &Silent));
    }
}

fn tables(criterion: &mut Criterion) {
    for &show in Show::ALL {
        let (name, decks) = (format!("table/{show}"), [(5, 5, 1), (1_000, 1_000, 1)]);
        time(criterion, &name, decks, |deck| Table::solve(deck, Method::Auto, show, &Silent));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2));
    targets = values, tables
}
criterion_main!(benches);
