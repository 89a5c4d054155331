//! The verifier, against a best response that walks every history and every deal.

use std::sync::Arc;

use base::{Progress, Silent};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{game, solved};
use crate::equilibrium::Certificate;
use crate::equilibrium::Strategy;
use crate::rules::Compiled;
use crate::strategy::{CERTAIN, NodeId, Plan, ROOT};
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
    let bounds = strategy.reverified();
    for slack in [bounds.upper - opener.min(1.0), (1.0 - second).max(0.0) - bounds.lower] {
        assert!((0.0..1e-9).contains(&slack), "{bounds:?} against {opener} and {second}");
    }
}

/// Writes a random plan for one seat.
struct Scribe<'a> {
    compiled: &'a Compiled,
    seat: usize,
    plan: Plan,
    random: Pcg64,
}

impl Scribe<'_> {
    /// Adds some of the `legal` bids as raises, for `depth` more turns.
    fn raises(&mut self, node: NodeId, legal: &[usize], depth: usize) {
        let mut left = vec![CERTAIN; self.compiled.seats[self.seat].hands.len()];
        for &position in legal.iter().filter(|_| depth > 0) {
            let rest = node == ROOT && Some(&position) == legal.last();
            if rest || self.random.random_bool((3.0 / legal.len() as f64).min(0.8)) {
                let mut shares = Vec::new();
                for (hand, left) in left.iter_mut().enumerate() {
                    let share = if rest { *left } else { self.random.random_range(0..=*left) };
                    if share > 0 && (rest || self.random.random_bool(0.7)) {
                        shares.push((hand, share));
                        *left -= share;
                    }
                }
                if !shares.is_empty() {
                    let child = self.plan.open([position]);
                    shares.into_iter().for_each(|(hand, share)| self.plan.add_share(hand, share));
                    self.answers(child, Some(position), depth - 1);
                }
            }
        }
        self.plan.close(node);
    }

    /// Answers some bids on `last`, in groups of up to three, with raises that suit a whole group.
    fn answers(&mut self, node: NodeId, last: Option<usize>, depth: usize) {
        let (compiled, mut group) = (self.compiled, Vec::new());
        let legal = compiled.legal(last);
        for &position in legal.iter().filter(|_| depth > 0) {
            if self.random.random_bool((5.0 / legal.len() as f64).min(0.8)) {
                group.push(position);
            }
            if group.len() >= self.random.random_range(1..=3) {
                let mut raises = compiled.raises[group[0]].clone();
                raises
                    .retain(|raise| group.iter().all(|&bid| compiled.raises[bid].contains(raise)));
                let child = self.plan.open(group.drain(..));
                self.raises(child, &raises, depth - 1);
            }
        }
        self.plan.close(node);
    }
}

fn random_strategy(game: &Game, seed: u64) -> Strategy {
    let compiled = game.compile().unwrap();
    let plans = [0, 1].map(|seat| {
        let random = Pcg64::seed_from_u64(seed ^ seat as u64);
        let mut scribe = Scribe { compiled: &compiled, seat, plan: Plan::new(), random };
        match seat {
            0 => scribe.raises(ROOT, &compiled.openings, 5),
            _ => scribe.answers(ROOT, None, 5),
        }
        Arc::new(scribe.plan)
    });
    Strategy::new(game.clone(), compiled, plans)
}

/// A copy in which `edit` has changed each node's bids, given its depth. A node without any is cut.
fn edited(strategy: &Strategy, edit: &dyn Fn(usize, usize, &mut Vec<usize>)) -> Strategy {
    fn copy(
        from: &Plan,
        node: NodeId,
        to: &mut Plan,
        depth: usize,
        edit: &dyn Fn(usize, &mut Vec<usize>),
    ) {
        for child in from.children(node) {
            let mut bids = from.bids(child).collect();
            edit(depth, &mut bids);
            if !bids.is_empty() {
                let node = to.open(bids);
                from.shares(child).for_each(|(hand, share)| to.add_share(hand, share));
                copy(from, child, to, depth + 1, edit);
                to.close(node);
            }
        }
    }
    let plans = [0, 1].map(|seat| {
        let mut plan = Plan::new();
        copy(&strategy.plans[seat], ROOT, &mut plan, 0, &|depth, bids| edit(seat, depth, bids));
        plan.close(ROOT);
        Arc::new(plan)
    });
    Strategy::new(strategy.game().clone(), strategy.compiled().clone().into(), plans)
}

fn merges(strategy: &Strategy) -> usize {
    let merges =
        |plan: &Arc<Plan>| (1..plan.span(ROOT)).filter(|&n| plan.bids(n).len() > 1).count();
    strategy.plans.iter().map(merges).sum()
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
        prop_assert_eq!(reread.reverified(), strategy.reverified());
    }
}

#[test]
fn solved_strategies_get_the_bounds_of_brute_force_under_every_rule_set() {
    let mut with_merges = 0;
    for rules in Rules::PRESETS {
        // The bar rules have over twice the bids, and brute force doubles with each.
        let sides = if *rules == "bar" { 2 } else { 3 };
        assert_agrees_with_brute_force(&solved(&game(rules, [2, 1], sides), 1e-3).strategy);
        let merged = solved(&game(rules, [3, 2], 2), 1e-2).strategy;
        with_merges += usize::from(merges(&merged) > 0);
        assert_agrees_with_brute_force(&merged);
    }
    // Whether a solve ends with a merge depends on its course, but the check must meet several.
    assert!(with_merges >= 3, "{with_merges}");
}

/// The second seat answers all of `merged` with `raise`, and challenges any other opening.
fn merging(game: &Game, merged: &[&str], raise: &str) -> Strategy {
    let compiled = game.compile().unwrap();
    let read = |text: &str| text.parse::<Action>().unwrap().bid().unwrap();
    let opening = |bid: &str| compiled.after(None, read(bid)).unwrap();
    let mut plan = Plan::new();
    let answer = plan.open(merged.iter().map(|bid| opening(bid)));
    let raise = compiled.after(Some(plan.bid(answer)), read(raise)).unwrap();
    let raise = plan.open([raise]);
    (0..compiled.seats[1].hands.len()).for_each(|hand| plan.add_share(hand, CERTAIN / 2));
    [raise, answer, ROOT].into_iter().for_each(|node| plan.close(node));
    let opener = Arc::clone(&random_strategy(game, 0).plans[0]);
    Strategy::new(game.clone(), compiled, [opener, Arc::new(plan)])
}

#[test]
fn a_spoilt_merge_proves_nothing_and_its_file_is_refused() {
    let game = game("dahua", [1, 1], 4);
    let sound = merging(&game, &["1x2", "1x3"], "1x4");
    assert_agrees_with_brute_force(&sound);
    assert!(sound.bounds().upper < 0.9);
    let second = |edit: &'static dyn Fn(&mut Vec<usize>)| {
        edited(&sound, &|seat, depth, bids| {
            if (seat, depth) == (1, 0) {
                edit(bids)
            }
        })
    };
    for spoilt in [
        // After 1x1 the ones are no longer wild, so 2x2 is another bid.
        merging(&game, &["1x2", "1x1"], "2x2"),
        // 1x3 is no raise on 1x4.
        merging(&game, &["1x4", "1x2"], "1x3"),
        second(&|bids| bids.insert(0, bids[0])),
    ] {
        assert_eq!(spoilt.bounds().upper, 1.0);
        let refusal = Strategy::from_bytes(&spoilt.to_bytes()).unwrap_err().to_string();
        assert!(refusal.contains("is corrupt"), "{refusal}");
    }
}

#[test]
fn a_spoilt_seat_loses_its_own_bound_and_no_other() {
    let good = solved(&game("dahua", [1, 1], 5), 1e-4).strategy;
    let before = good.bounds();
    for cut in [1, 2] {
        // The seat to act after so many bids challenges them all.
        let mut bad = edited(&good, &|seat, depth, bids| {
            if (seat, depth) == (cut % 2, cut) {
                bids.clear()
            }
        });
        bad.claim = before;
        assert_agrees_with_brute_force(&bad);
        let reread = Strategy::from_bytes(&bad.to_bytes()).unwrap();
        let after = reread.reverified();
        assert_eq!(reread.bounds(), after);
        assert!(reread.audit(&Silent).unwrap_err().to_string().contains("prove only"));
        let losses = [before.lower - after.lower, after.upper - before.upper];
        assert!(losses[cut % 2] > 0.02 && losses[1 - cut % 2].abs() < 1e-12, "{losses:?}");
    }
}

#[test]
fn a_claim_stands_only_if_each_bound_is_proved() {
    let mut strategy = solved(&game("dahua", [1, 1], 3), 1e-2).strategy;
    let proved = strategy.bounds();
    for (lower, upper, stands) in
        [(0.0, 0.0, true), (-0.1, 0.1, true), (1e-9, 0.1, false), (-0.1, -1e-9, false)]
    {
        strategy.claim = Certificate::new(proved.lower + lower, proved.upper + upper);
        let reread = Strategy::from_bytes(&strategy.to_bytes()).unwrap();
        assert_eq!(reread.audit(&Silent).ok(), stands.then_some(proved));
        assert_eq!(reread.bounds(), proved);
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
    assert!(matches!(
        Strategy::from_bytes(&strategy.to_bytes()).unwrap().audit(&|_: Progress| false),
        Err(Error::Stopped(base::Stop::Cancelled))
    ));
}

#[test]
fn an_opener_who_never_opens_proves_nothing() {
    let game = game("dahua", [1, 1], 3);
    let plans = [Plan::new(), Plan::new()].map(Arc::new);
    assert_eq!(Strategy::new(game.clone(), game.compile().unwrap(), plans).bounds().lower, 0.0);
}
