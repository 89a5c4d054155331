//! What must hold in every state.

use cardgame::{Method, Mix, Solution, Turn};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zerosum::Silent;

use crate::deck;

/// What rounding may let a player gain by deviating.
const SLACK: f64 = 1e-12;

/// Both strategies are distributions, and each holds every move of the other player to `value`.
fn assert_equilibrium(mix: Mix, value: f64, guess: f64, [bluff, ask]: [[f64; 3]; 2]) {
    let replies = [mix.believe, mix.guess_another, mix.doubt];
    for strategy in [[mix.guess, mix.ask, mix.bluff], replies] {
        assert!(strategy.iter().all(|p| (0.0..=1.0).contains(p)), "{mix:?}");
        assert!((strategy.iter().sum::<f64>() - 1.0).abs() < SLACK, "{mix:?}");
    }
    for reply in 0..3 {
        let wins = mix.guess * guess + mix.bluff * bluff[reply] + mix.ask * ask[reply];
        assert!(wins > value - SLACK, "reply {reply} beats {mix:?}");
    }
    for row in [[guess; 3], bluff, ask] {
        let wins: f64 = row.iter().zip(replies).map(|(payoff, p)| payoff * p).sum();
        assert!(wins < value + SLACK, "{row:?} beats {mix:?}");
    }
}

#[test]
fn neither_player_gains_by_deviating_in_any_state() {
    for (hidden, rows, columns) in
        [(1, 300, 300), (1, 4, 5000), (2, 90, 90), (3, 300, 9), (25, 60, 60)]
    {
        let solution = Solution::equilibrium(deck(rows, columns, hidden), &Silent).unwrap();
        let states = (1..=rows).flat_map(|n| (1..=columns).flat_map(move |m| [(n, m), (m, n)]));
        for (n, m) in states {
            let (k, others) = (hidden as f64, (n + hidden - 1) as f64);
            let g = k / (m as f64 + k);
            let shown = (1.0 - g) * (1.0 - solution.value(m - 1, n));
            let bluff = [1.0, 1.0 - k / others, 1.0 - solution.value(m, n - 1)];
            let ask = [shown, shown + g * n as f64 / others, shown + g];
            let value = solution.value(n, m);
            assert!(0.0 < value && value < 1.0, "a sure result at {n}, {m}");
            assert_equilibrium(solution.mix(n, m), value, g, [bluff, ask]);
        }
    }
}

#[test]
fn a_card_more_never_hurts_its_holder() {
    let solution = Solution::equilibrium(deck(200, 200, 1), &Silent).unwrap();
    for (n, m) in (1..=200).flat_map(|n| (1..=200).map(move |m| (n, m))) {
        assert!(solution.value(n, m) > solution.value(n - 1, m) - SLACK);
        assert!(solution.value(n, m) < solution.value(n, m - 1) + SLACK);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: RngSeed::Fixed(2), failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_turn_solves_its_own_matrix(
        n in 1..200_usize, m in 1..200_usize, hidden in 1..4_usize,
        method in prop::sample::select(&[Method::Sweep, Method::Band, Method::Lp, Method::Exact]),
    ) {
        let deck = match method {
            Method::Band => deck(n * 10, m * 10, 1),
            Method::Sweep => deck(n, m, hidden),
            _ => deck(1 + n % 8, 1 + m % 8, hidden),
        };
        let turn = Turn::solve(deck, method, &Silent).unwrap();
        prop_assert_eq!(turn.columns.len(), if deck.hidden() == 1 { 2 } else { 3 });
        let rows = [0, 1].map(|row| {
            let payoffs = &turn.matrix[row];
            [payoffs[0], payoffs[1], payoffs[turn.columns.len() - 1]]
        });
        assert_equilibrium(turn.mix, turn.solved.value, turn.guess_value, rows);
    }

    #[test]
    fn the_fast_methods_match_the_plain_tables(n in 0..400_usize, m in 0..400_usize) {
        let perfect = Solution::equilibrium(deck(n, m, 1), &Silent).unwrap().value(n, m);
        let naive = Solution::naive(deck(n, m, 1), &Silent).unwrap().value(n, m);
        let pairs = [(Method::Sweep, perfect), (Method::Band, perfect), (Method::Naive, naive)];
        for (method, value) in pairs {
            prop_assert!((crate::solve(n, m, method).value - value).abs() < 1e-14, "{}", method);
        }
    }
}
