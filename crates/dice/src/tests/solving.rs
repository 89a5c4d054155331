//! The solver, against published values and the solver of game trees, and at its limits.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use base::{Budget, Progress, Silent};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{files_at, game, resumed, solved};
use crate::equilibrium::{Certificate, Options, Solution, Solver, Stopped, Strategy, solve};
use crate::solver::Node;
use crate::{Game, Rules};

/// How far from the value a tree's solve may end.
const TREE_ERROR: f64 = 1e-9;

/// The value of the tree that the referee plays out.
fn tree_value(game: &Game) -> f64 {
    game.tree().unwrap().solve().unwrap().value
}

#[track_caller]
fn assert_encloses(solution: &Solution, value: f64, target: f64) {
    let bounds = solution.certificate;
    assert!(
        bounds.lower - TREE_ERROR <= value && value <= bounds.upper + TREE_ERROR,
        "{value}: {bounds:?}"
    );
    assert!(bounds.exploitability <= target && solution.stopped == Stopped::Target);
}

#[test]
fn published_values_are_enclosed() {
    for (rules, cups, value) in [
        ("openspiel", [1, 1], 251.0 / 516.0),
        ("plain", [1, 1], 4.0 / 9.0),
        ("joker", [1, 1], 160.0 / 327.0),
        ("joker", [2, 1], 17.0 / 27.0),
    ] {
        assert_encloses(&solved(&game(rules, cups, 6), 1e-5), value, 1e-5);
    }
    // Another solver put this one between 0.50742 and 0.50746.
    let bounds = solved(&game("dahua", [2, 2], 6), 1e-3).certificate;
    assert!(bounds.lower < 0.50746 && 0.50742 < bounds.upper, "{bounds:?}");
}

#[test]
fn the_smallest_games_match_their_trees() {
    for (rules, cups, sides) in [
        ("dahua", [1, 1], 3),
        ("dahua", [1, 2], 2),
        ("dahua-strict", [2, 1], 3),
        ("perudo", [1, 1], 4),
        ("openspiel", [1, 1], 3),
        ("joker", [2, 1], 3),
        ("plain", [2, 1], 2),
        ("bar", [1, 1], 2),
    ] {
        let game = game(rules, cups, sides);
        assert_encloses(&solved(&game, 1e-5), tree_value(&game), 1e-5);
    }
}

/// A table with random rules, unless they allow no game or its tree is large.
fn random_table(random: &mut Pcg64Mcg) -> Option<(Game, String)> {
    let switches: [(&str, &[&str]); 9] = [
        ("raise", &["'count-or-face'", "'strict'", "'face-or-count'"]),
        ("ones", &["'lowest'", "'highest'", "'halved'", "'barred'"]),
        ("wild", &["'ones'", "'highest'", "'none'"]),
        ("wilds_end", &["'never'", "'opening'", "'any-bid'"]),
        ("zhai", &["'off'", "'off'", "'same'", "'one-less'"]),
        ("straight", &["'ordinary'", "'nothing'", "'reroll'"]),
        ("baozi", &["true", "false"]),
        ("minimum_opening", &["true", "false"]),
        ("open_on_ones", &["true", "false"]),
    ];
    let line =
        |(name, values): (&str, &[&str])| format!("{name} = {}\n", values.choose(random).unwrap());
    let rules = String::from_iter(switches.map(line));
    let (cups, sides) = ([(); 2].map(|()| random.random_range(1..=3)), random.random_range(2..=5));
    let game = Game::new(Rules::from_toml(&rules).ok()?, &cups, sides).ok()?;
    let compiled = game.compile().ok()?;
    let deals = compiled.seats[0].hands.len() * compiled.seats[1].hands.len();
    // Each raise leads to a later position, so this counts the histories from each.
    let mut histories = vec![1.0; compiled.positions.len()];
    for (position, raises) in compiled.raises.iter().enumerate().rev() {
        histories[position] += raises.iter().map(|&raise| histories[raise]).sum::<f64>();
    }
    let nodes =
        deals as f64 * compiled.openings.iter().map(|&opening| histories[opening]).sum::<f64>();
    (nodes < 2e4).then(|| (game, format!("{cups:?} with {sides} sides\n{rules}")))
}

/// The bounds after at most so many epochs, or as soon as they meet the target.
fn bounds_within(game: &Game, target: f64, epochs: u32) -> Certificate {
    let budget = Budget::unlimited();
    let mut solver = Solver::new(game, None, &budget).unwrap();
    while solver.bounds().exploitability > target && solver.search.epochs() < epochs {
        solver.advance_to_evaluation(&budget).unwrap();
    }
    solver.bounds()
}

#[test]
fn random_small_tables_converge_to_the_values_of_their_trees() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    for (game, name) in std::iter::repeat_with(|| random_table(&mut random)).flatten().take(300) {
        let (bounds, value) = (bounds_within(&game, 1e-4, 400), tree_value(&game));
        let is_enclosed = bounds.lower - TREE_ERROR <= value && value <= bounds.upper + TREE_ERROR;
        assert!(is_enclosed && bounds.exploitability <= 1e-4, "{name}{value}: {bounds:?}");
    }
}

#[test]
fn tables_whose_best_lines_are_hard_to_find_converge() {
    for (rules, cups, sides) in [
        ("wild = 'none'\nbaozi = true", [1, 1], 9),
        ("raise = 'face-or-count'\nones = 'barred'\nwild = 'highest'", [1, 1], 12),
        ("raise = 'face-or-count'\nones = 'barred'\nwild = 'none'", [3, 1], 6),
        ("raise = 'face-or-count'\nwild = 'highest'\nwilds_end = 'any-bid'", [3, 1], 5),
        ("raise = 'strict'\nones = 'barred'\nwild = 'highest'", [2, 2], 6),
    ] {
        let game = Game::new(Rules::from_toml(rules).unwrap(), &cups, sides).unwrap();
        let bounds = bounds_within(&game, 1e-3, 300);
        assert!(bounds.exploitability <= 1e-3, "{rules}: {bounds:?}");
    }
}

#[test]
fn no_hand_s_raises_ever_add_up_to_more_than_one() {
    fn most(node: &Node) -> f32 {
        let mut sums = HashMap::<u16, f32>::new();
        for entry in node.children.iter().flat_map(|child| &child.entries) {
            *sums.entry(entry.hand).or_default() += entry.policy;
        }
        sums.into_values().chain(node.children.iter().map(most)).fold(0.0, f32::max)
    }
    let budget = Budget::unlimited();
    let mut solver = Solver::new(&game("dahua", [3, 3], 6), None, &budget).unwrap();
    for _ in 0..20 {
        solver.search.advance(&budget).unwrap();
        assert!(solver.search.seats.iter().all(|seat| most(&seat.tree.root) < 1.001));
    }
}

#[test]
fn unusual_tables_are_solved() {
    let rerolled = Rules::from_toml("preset = \"bar\"\nstraight = \"reroll\"").unwrap();
    let rerolled = Game::new(rerolled, &[5, 1], 5).unwrap();
    for game in
        [rerolled, game("plain", [9, 8], 2), game("dahua", [1, 1], 12), game("bar", [1, 6], 3)]
    {
        let solution = solved(&game, 0.1);
        let reread = Strategy::from_bytes(&solution.strategy.to_bytes()).unwrap();
        assert_eq!(reread.reverified(), solution.certificate);
    }
}

#[test]
fn no_rule_set_stalls_the_search() {
    for rules in Rules::PRESETS {
        for (cups, sides) in
            [([1, 1], 4), ([1, 2], 3), ([2, 1], 4), ([2, 2], 3), ([3, 1], 2), ([2, 3], 2)]
        {
            assert!(solved(&game(rules, cups, sides), 1e-3).certificate.exploitability <= 1e-3);
        }
    }
}

#[test]
fn threads_do_not_change_the_strategy() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| solved(&game("dahua", [3, 2], 6), 0.03).strategy.to_bytes())
    });
    assert!(one == three);
}

#[test]
fn a_resumed_solve_ends_where_an_unbroken_one_does() {
    // The second is large enough to be cut into pieces.
    for (cups, sides, targets) in [([2, 1], 5, [0.02, 1e-4]), ([3, 2], 6, [0.05, 0.01])] {
        let game = game("dahua", cups, sides);
        let (strategy, state) =
            files_at(Solver::new(&game, None, &Budget::unlimited()).unwrap(), targets[0]);
        let (second, unbroken) =
            (resumed(&strategy, &state, targets[1]), solved(&game, targets[1]));
        assert!(
            strategy != unbroken.strategy.to_bytes() && second.iterations == unbroken.iterations
        );
        assert!(second.strategy.to_bytes() == unbroken.strategy.to_bytes());
    }
}

#[test]
fn every_stop_leaves_a_strategy_with_true_bounds() {
    let game = game("dahua", [3, 3], 6);
    let calls = AtomicUsize::new(0);
    let impatient = |_: Progress| calls.fetch_add(1, Relaxed) < 150;
    let options = Options::default().target(1e-6);
    for (solution, stopped) in [
        (solve(&game, &options, &|_: Progress| false), Stopped::Interrupt),
        (solve(&game, &options, &impatient), Stopped::Interrupt),
        (solve(&game, &options.clone().time_limit(0.05), &Silent), Stopped::Time),
        (solve(&game, &options.clone().memory_limit(0.025), &Silent), Stopped::Memory),
    ] {
        let solution = solution.unwrap();
        assert_eq!(solution.stopped, stopped);
        let bounds = Strategy::from_bytes(&solution.strategy.to_bytes()).unwrap().audit(&Silent);
        assert_eq!(bounds.unwrap(), solution.certificate);
        // Another solver put the value between these.
        assert!(solution.certificate.lower < 0.5198 && 0.5190 < solution.certificate.upper);
    }
}

#[test]
fn more_work_never_widens_either_bound() {
    let game = game("perudo", [2, 2], 4);
    let stopped_after = |most: usize| {
        let calls = AtomicUsize::new(0);
        let monitor = |_: Progress| calls.fetch_add(1, Relaxed) < most;
        solve(&game, &Options::default().target(1e-6), &monitor).unwrap()
    };
    let (short, long) = (stopped_after(1500), stopped_after(6000));
    assert!(long.history.is_sorted_by(|a, b| a.lower <= b.lower && a.upper >= b.upper));
    // A stop may come between the verifying of one seat and the other.
    assert!(long.history.iter().any(|sample| sample.lower == short.certificate.lower));
    assert!(long.history.iter().any(|sample| sample.upper == short.certificate.upper));
    assert!(long.certificate.exploitability < short.certificate.exploitability);
}
