//! How long one answer takes at a table, from nothing: no cache outlives an iteration.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use dice::{Advice, AdviceOptions, Error, Game, Rules};

fn advise(rules: &str, players: usize, bids: &str) -> Result<Advice, Error> {
    let game = Game::new(Rules::preset(rules)?, &vec![5; players], 6)?;
    let round = game.parse_round(bids)?;
    let hand = game.parse_hand(game.turn(&round), "12336")?;
    game.advise(&round, &hand, &AdviceOptions::default())
}

fn advice(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("advise");
    for (rules, players, bids) in [
        ("dahua", 2, ""),
        ("bar", 2, ""),
        ("dahua", 6, ""),
        ("dahua", 6, "6x2 7x4 8x3 8x5 9x5 10x2 10x6"),
        ("bar", 6, ""),
        ("dahua", 20, "28x2 30x4 31x3"),
    ] {
        let name = format!("{rules}, {players} players, {} bids", bids.split_whitespace().count());
        let answer = || advise(rules, players, black_box(bids)).expect("the round is legal");
        group.bench_function(name, |bencher| bencher.iter(answer));
    }
    group.finish();
}

criterion_group!(benches, advice);
criterion_main!(benches);
