//! The verifier, against a best response that walks every history and every deal.

use base::{Progress, Silent};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::super::Certificate;
use super::super::solver::compile;
use super::super::strategy::{CERTAIN, NodeId, ROOT, Strategy};
use super::{game, solved};
use crate::{Action, Error, Game, Hand, Round, Rules};

/// What `hand` wins at best from `round` on, against opposing hands with these weights.
///
/// It knows the game through its uncompiled rules, and the strategy through its public policy.
fn best(strategy: &Strategy, seat: usize, hand: &Hand, round: &Round, weights: &[f64]) -> f64 {
    let (game, theirs) = (strategy.game(), &strategy.compiled().seats[1 - seat].hands);
    if weights.iter().all(|&weight| weight == 0.0) {
        return 0.0;
    }
    let after = |action: Action, weights: &[f64]| match action.bid() {
        Some(bid) => {
            let mut next = round.clone();
            game.bid(&mut next, bid).unwrap();
            best(strategy, seat, hand, &next, weights)
        }
        None => {
            let held = |hand| game.matching(round, hand).unwrap();
            let met = |other| held(hand) + held(other) >= round.last().unwrap().count();
            let won =
                theirs.iter().zip(weights).filter(|(o, _)| met(o) != (game.turn(round) == seat));
            won.map(|(_, weight)| weight).sum()
        }
    };
    if game.turn(round) == seat {
        let bids = game.raises(round).into_iter().map(Action::Bid);
        let actions = bids.chain(round.last().map(|_| Action::Challenge));
        return actions.map(|action| after(action, weights)).fold(0.0, f64::max);
    }
    let policy = strategy.policy(round).unwrap();
    for row in &policy.probabilities {
        assert_eq!(row.iter().sum::<f64>(), 1.0);
    }
    let taking = |column: usize| -> Vec<f64> {
        weights
            .iter()
            .zip(&policy.probabilities)
            .map(|(weight, row)| weight * row[column])
            .collect()
    };
    policy.actions.iter().enumerate().map(|(column, &action)| after(action, &taking(column))).sum()
}

fn assert_agrees_with_brute_force(strategy: &Strategy) {
    let seats = &strategy.compiled().seats;
    let [opener, second]: [f64; 2] = [0, 1].map(|seat| {
        let value =
            |hand| best(strategy, seat, hand, &Round::default(), &seats[1 - seat].probabilities);
        seats[seat].hands.iter().zip(&seats[seat].probabilities).map(|(h, p)| p * value(h)).sum()
    });
    let bounds = strategy.verify(&Silent).unwrap();
    for slack in [bounds.upper - opener.min(1.0), (1.0 - second).max(0.0) - bounds.lower] {
        assert!((0.0..1e-9).contains(&slack), "{bounds:?} against {opener} and {second}");
    }
}

/// Adds random bids after `node`, for `depth` more turns.
fn scribble(strategy: &mut Strategy, node: NodeId, seat: usize, depth: usize, random: &mut Pcg64) {
    let mut left = vec![CERTAIN; strategy.compiled().seats[seat].hands.len()];
    let legal = strategy.legal(strategy.position(node)).to_vec();
    for &position in legal.iter().filter(|_| depth > 0) {
        let rest = node == ROOT && Some(&position) == legal.last();
        if rest || random.random_bool((3.0 / legal.len() as f64).min(0.8)) {
            let child = strategy.open_node(position);
            for (hand, left) in left.iter_mut().enumerate() {
                let share = if rest { *left } else { random.random_range(0..=*left) };
                if share > 0 && (rest || random.random_bool(0.7)) {
                    strategy.add_share(hand as u16, share);
                    *left -= share;
                }
            }
            scribble(strategy, child, 1 - seat, depth - 1, random);
        }
    }
    strategy.close_node(node);
}

fn random_strategy(game: &Game, seed: u64) -> Strategy {
    let mut strategy = Strategy::new(game.clone(), compile(game).unwrap());
    scribble(&mut strategy, ROOT, 0, 5, &mut Pcg64::seed_from_u64(seed));
    strategy
}

/// A copy in which `seat` challenges wherever it could have raised after `depth` bids.
fn spoil(from: &Strategy, node: NodeId, to: &mut Strategy, turn: usize, cut: usize) {
    for child in from.children(node) {
        let copy = to.open_node(from.position(child).unwrap());
        for (hand, share) in from.shares(child).filter(|_| turn != cut) {
            to.add_share(hand as u16, share);
        }
        spoil(from, child, to, turn + 1, cut);
        to.close_node(copy);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_strategies_get_the_bounds_of_brute_force(
        rules in 0..Rules::PRESETS.len(),
        cups in [1..=2usize, 1..=2],
        sides in 2..=4usize,
        seed: u64,
    ) {
        let strategy = random_strategy(&game(Rules::PRESETS[rules], cups, sides), seed);
        assert_agrees_with_brute_force(&strategy);
        let reread = Strategy::from_bytes(&strategy.to_bytes()).unwrap();
        prop_assert_eq!(reread.verify(&Silent).unwrap(), strategy.verify(&Silent).unwrap());
    }
}

#[test]
fn solved_strategies_get_the_bounds_of_brute_force_under_every_rule_set() {
    for rules in Rules::PRESETS {
        // The bar rules have over twice the bids, and brute force doubles with each.
        let sides = if *rules == "bar" { 2 } else { 3 };
        assert_agrees_with_brute_force(&solved(&game(rules, [2, 1], sides), 1e-3).strategy);
    }
}

#[test]
fn a_spoilt_seat_loses_its_own_bound_and_no_other() {
    let good = solved(&game("dahua", [1, 1], 5), 1e-4).strategy;
    let before = good.certificate();
    for cut in [1, 2] {
        let mut bad = Strategy::new(good.game().clone(), good.compiled().clone());
        spoil(&good, ROOT, &mut bad, 0, cut);
        bad.close_node(ROOT);
        bad.claim = before;
        assert_agrees_with_brute_force(&bad);
        let reread = Strategy::from_bytes(&bad.to_bytes()).unwrap();
        let after = reread.verify(&Silent).unwrap();
        assert_eq!(reread.certificate(), after);
        assert!(reread.audit(&Silent).unwrap_err().to_string().contains("prove only"));
        let losses = [before.lower - after.lower, after.upper - before.upper];
        assert!(losses[cut % 2] > 0.02 && losses[1 - cut % 2].abs() < 1e-12, "{losses:?}");
    }
}

#[test]
fn a_claim_stands_only_if_each_bound_is_proved() {
    let mut strategy = solved(&game("dahua", [1, 1], 3), 1e-2).strategy;
    let proved = strategy.certificate();
    for (lower, upper, stands) in
        [(0.0, 0.0, true), (-0.1, 0.1, true), (1e-9, 0.1, false), (-0.1, -1e-9, false)]
    {
        strategy.claim = Certificate::new(proved.lower + lower, proved.upper + upper);
        let reread = Strategy::from_bytes(&strategy.to_bytes()).unwrap();
        assert_eq!(reread.audit(&Silent).ok(), stands.then_some(proved));
        assert_eq!(reread.certificate(), proved);
    }
}

#[test]
fn each_action_is_worth_what_brute_force_finds() {
    let strategy = solved(&game("dahua", [2, 1], 4), 1e-3).strategy;
    let game = strategy.game();
    let openings = strategy.policy(&Round::default()).unwrap();
    let round = game.parse_round(&openings.actions[0].to_string()).unwrap();
    let chances = &strategy.compiled().seats[0].probabilities;
    let weights: Vec<f64> =
        chances.iter().zip(&openings.probabilities).map(|(p, r)| p * r[0]).collect();

    let analysis = strategy.analyse(&round).unwrap();
    assert!((analysis.opponent_reach - weights.iter().sum::<f64>()).abs() < 1e-12);
    for (hand, values) in analysis.hands.iter().zip(analysis.values.unwrap()) {
        for (action, value) in analysis.actions.iter().zip(values) {
            let Action::Bid(bid) = action else { continue };
            let next = game.parse_round(&format!("{round} {bid}")).unwrap();
            let expected = best(&strategy, 1, hand, &next, &weights) / analysis.opponent_reach;
            assert!((value - expected).abs() < 1e-12, "{hand} {action}: {value} or {expected}");
        }
    }
}

#[test]
fn verifying_can_be_cancelled() {
    let strategy = solved(&game("dahua", [2, 2], 6), 0.05).strategy;
    assert!(matches!(strategy.verify(&|_: Progress| false), Err(Error::Cancelled)));
}
