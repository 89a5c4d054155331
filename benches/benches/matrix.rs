//! Every method for matrix games, across sizes; the stages of the card game; and the reader.

use std::hint::black_box;
use std::time::Duration;

use bluff_benches::games::{blotto, integers, uniform};
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use zerosum::{Game, LabelledGame, Method, Options, ReadOptions, Silent, solve_2x2, solve_2xn};

fn methods(criterion: &mut Criterion) {
    let square = |sizes: &[usize]| sizes.iter().map(|&size| uniform(size, size)).collect();
    let cases: [(&str, Method, Vec<_>); 6] = [
        ("closed-form", Method::ClosedForm, vec![uniform(2, 2), uniform(2, 5000)]),
        ("lp", Method::Lp, square(&[2, 5, 20, 100])),
        ("dense", Method::Dense, square(&[5, 20, 100, 300, 1000])),
        ("thin", Method::Auto, vec![uniform(10, 5000), uniform(5000, 10)]),
        ("blotto", Method::Auto, vec![blotto([11, 10], 5)]),
        ("exact", Method::Exact, [5, 30, 100].map(integers).into()),
    ];
    for (name, method, games) in cases {
        let mut group = criterion.benchmark_group(format!("matrix/{name}"));
        group.sampling_mode(SamplingMode::Flat);
        let options = Options::default().method(method);
        for game in games.into_iter().map(|payoffs| Game::new(payoffs).unwrap()) {
            let (rows, columns) = game.shape();
            group.bench_function(format!("{rows}x{columns}"), |bencher| {
                bencher.iter(|| game.solve_with(&options, &Silent).unwrap());
            });
        }
    }
}

fn stages(criterion: &mut Criterion) {
    criterion.bench_function("matrix/stage/2x2", |bencher| {
        bencher.iter(|| solve_2x2(black_box([[1.0, 0.42], [0.38, 0.55]])));
    });
    criterion.bench_function("matrix/stage/2x3", |bencher| {
        bencher.iter(|| solve_2xn(black_box([[1.0, 0.6, 0.35], [0.3, 0.56, 0.63]])));
    });
}

fn reader(criterion: &mut Criterion) {
    let payoffs = uniform(300, 300);
    let line = |row: ndarray::ArrayView1<f64>| row.map(f64::to_string).to_vec().join(",") + "\n";
    let text: String = payoffs.rows().into_iter().map(line).collect();
    criterion.bench_function("matrix/read/300x300", |bencher| {
        bencher.iter(|| LabelledGame::parse(&text, &ReadOptions::default()).unwrap());
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = methods, stages, reader
}
criterion_main!(benches);
