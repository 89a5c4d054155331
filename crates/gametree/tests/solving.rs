//! The solvers against published values, and against the matrix of all pure strategies.

use dashu_ratio::RBig;
use gametree::{Error, Options, Silent, Solution, State, Status, Tree, Turn};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

fn exactly(tree: &Tree) -> Solution {
    tree.solve_with(&Options::default().exact(true), &Silent).unwrap()
}

/// A game of three moves after chance, in which each player sees only a random signal of what went before.
#[derive(Clone)]
struct Random {
    seed: u64,
    history: Vec<u64>,
}

impl Random {
    fn draw(&self, about: &[u64], count: u64) -> u64 {
        let key = about.iter().fold(self.seed, |key, part| key * 5 + part + 1);
        Pcg64Mcg::seed_from_u64(key).random_range(0..count)
    }

    /// The index of the mover's information set, which is below 10.
    fn set(&self) -> u64 {
        let signal = self.draw(&self.history, 2);
        match self.history[..] {
            [card, own, _] => 2 + 4 * self.draw(&[card], 2) + 2 * own + signal,
            _ => signal,
        }
    }

    /// The payoff of two pure strategies, each of which has a bit for each set.
    fn payoff(&self, plans: [u64; 2]) -> f64 {
        match self.turn() {
            Turn::Over(payoff) => payoff,
            Turn::Chance(branches) => branches
                .iter()
                .map(|(action, chance)| chance * self.after(action).payoff(plans))
                .sum(),
            Turn::Player { player, .. } => {
                self.after(&(plans[player] >> self.set() & 1)).payoff(plans)
            }
        }
    }
}

impl State for Random {
    type Action = u64;

    fn turn(&self) -> Turn<u64> {
        match self.history.len() {
            0 => Turn::Chance(vec![(0, 0.5), (1, 0.25), (2, 0.25), (3, 0.0)]),
            moves if moves == 4 || (moves > 1 && self.draw(&self.history, 7) == 0) => {
                Turn::Over(self.draw(&self.history, 11) as f64 - 4.0)
            }
            moves => Turn::Player {
                player: (moves + 1) % 2,
                infoset: self.set().to_string(),
                actions: vec![0, 1],
            },
        }
    }

    fn after(&self, action: &u64) -> Self {
        Self { seed: self.seed, history: [&self.history[..], &[*action]].concat() }
    }
}

#[test]
fn random_games_have_the_value_of_their_normal_form() {
    for seed in 0..100 {
        let game = Random { seed, history: Vec::new() };
        let rows = Vec::from_iter(
            (0..1 << 10).map(|first| [0, 1, 2, 3].map(|second| game.payoff([first, second]))),
        );
        let value = zerosum::Game::from_rows(&rows).unwrap().solve().unwrap().value;
        let tree = Tree::from_rules("", game).unwrap();
        let (rounded, exact) = (tree.solve().unwrap(), exactly(&tree));
        assert!(
            (rounded.value - value).abs() < 1e-9 && (exact.value - value).abs() < 1e-12,
            "{seed}"
        );
        assert!(rounded.lower <= exact.lower && exact.upper <= rounded.upper, "{seed}");
        assert!(rounded.upper - rounded.lower < 1e-8, "{seed}");

        let mut text = Vec::new();
        tree.write_efg(&mut text).unwrap();
        let copy = Tree::from_efg(std::str::from_utf8(&text).unwrap()).unwrap();
        assert_eq!(exactly(&copy).strategies, exact.strategies);
        let bounds = copy.verify(&serde_json::to_string(&rounded).unwrap()).unwrap();
        assert!(
            (bounds.lower - rounded.lower).abs() < 1e-12
                && (bounds.upper - rounded.upper).abs() < 1e-12
        );
    }
}

/// Liar's Dice with one die each, whose highest face is wild.
struct Dice {
    sides: usize,
    history: Vec<usize>,
}

impl State for Dice {
    type Action = usize;

    fn turn(&self) -> Turn<usize> {
        let (sides, challenge) = (self.sides, 2 * self.sides);
        let Some((dice, bids)) = self.history.split_at_checked(2) else {
            return Turn::Chance((0..sides).map(|face| (face, 1.0 / sides as f64)).collect());
        };
        let player = bids.len() % 2;
        let actions = match *bids {
            [.., bid, last] if last == challenge => {
                let count =
                    dice.iter().filter(|&&face| face == bid % sides || face == sides - 1).count();
                return Turn::Over(if (count > bid / sides) == (player == 0) { 1.0 } else { -1.0 });
            }
            [.., last] => last + 1..challenge + 1,
            [] => 0..challenge,
        };
        Turn::Player {
            player,
            infoset: format!("{} {bids:?}", dice[player]),
            actions: actions.collect(),
        }
    }

    fn after(&self, action: &usize) -> Self {
        Self { sides: self.sides, history: [&self.history[..], &[*action]].concat() }
    }
}

fn six_sides() -> Tree {
    Tree::from_rules("", Dice { sides: 6, history: Vec::new() }).unwrap()
}

#[test]
fn liars_dice_has_its_known_value_and_a_stopped_solve_encloses_it() {
    let tree = six_sides();
    assert_eq!((tree.nodes(), exactly(&tree).exact.unwrap()), (294_883, "-7/258".to_owned()));
    let cancelled = tree
        .solve_with(&Options::default(), &|progress: gametree::Progress| progress.fraction < 0.1)
        .unwrap();
    let hurried =
        tree.solve_with(&Options::default().exact(true).time_limit(1e-9), &Silent).unwrap();
    for (solution, status) in [(cancelled, Status::Cancelled), (hurried, Status::TimeLimit)] {
        assert_eq!((solution.status, solution.exact), (status, None));
        assert!(solution.lower < -7.0 / 258.0 && -7.0 / 258.0 < solution.upper);
    }
}

#[test]
fn threads_do_not_change_a_bit() {
    let tree = Tree::from_rules("", Dice { sides: 7, history: Vec::new() }).unwrap();
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| tree.solve_with(&Options::default().target(0.05), &Silent).unwrap())
    });
    assert!(
        one.strategies == three.strategies && (one.lower, one.upper) == (three.lower, three.upper)
    );
    assert!(one.upper - one.lower <= 0.05);
}

#[test]
fn play_is_sensible_after_a_mistake() {
    // Stopping is best, so nothing after it is reached. Any reply deters, but only the last is the best.
    let tree = Tree::from_efg(
        r#"EFG 2 R "" { "A" "B" }
        p "" 1 1 "" { "stop" "go" } 0  t "" 1 "" { 10 -10 }
        p "" 2 1 "" { "poor" "good" } 0  t "" 2 "" { 5 -5 }
        p "" 1 2 "" { "poor" "good" } 0  t "" 3 "" { 1 -1 }  t "" 4 "" { 2 -2 }"#,
    )
    .unwrap();
    for solution in [tree.solve().unwrap(), exactly(&tree)] {
        let [first, second] = &solution.strategies;
        assert_eq!(
            (first[1].reach, &first[1].probabilities, &first[1].values),
            (0.0, &vec![0.0, 1.0], &vec![1.0, 2.0])
        );
        assert_eq!(
            (&second[0].probabilities, &second[0].values),
            (&vec![0.0, 1.0], &vec![-5.0, -2.0])
        );
        assert_eq!(first[1].path.as_deref(), Some("go → good"));
    }
}

#[test]
fn payoffs_that_floats_cannot_tell_apart_are_solved_exactly() {
    let tree = Tree::from_efg(
        r#"EFG 2 R "" { "A" "B" }
        p "" 1 1 "" { "a" "b" } 0
        p "" 2 1 "" { "a" "b" } 0  t "" 1 "" { 1e19 -1e19 }  t "" 0
        p "" 2 1 0  t "" 0  t "" 2 "" { 1e-19 -1e-19 }"#,
    )
    .unwrap();
    let large = RBig::from(10_u64.pow(19));
    let value = RBig::ONE / (&large + RBig::ONE / &large);
    assert_eq!(exactly(&tree).exact, Some(value.to_string()));
    let tight = tree.solve_with(&Options::default().target(1e-30), &Silent).unwrap();
    assert!(tight.upper - tight.lower <= 1e-30);
}

/// A game that has `width` actions at each of `depth` moves, and names its sets by `name`.
struct Wide(usize, usize, fn(usize) -> String);

impl State for Wide {
    type Action = usize;

    fn turn(&self) -> Turn<usize> {
        match *self {
            Self(0, ..) => Turn::Over(1.0),
            Self(depth, width, name) => {
                Turn::Player { player: 0, infoset: name(depth), actions: (0..width).collect() }
            }
        }
    }

    fn after(&self, _: &usize) -> Self {
        Self(self.0 - 1, self.1, self.2)
    }
}

#[test]
fn rules_that_make_no_solvable_tree_are_refused() {
    let refusal = |depth, width| {
        Tree::from_rules("", Wide(depth, width, |depth| depth.to_string())).unwrap_err()
    };
    assert!(matches!(refusal(usize::MAX, 1), Error::TooLarge { limit: Tree::MAX_MOVES, .. }));
    assert!(matches!(refusal(80, 30), Error::TooLarge { limit: Tree::MAX_NODES, .. }));
    assert!(matches!(refusal(2, 2), Error::ImperfectRecall { player: 1, .. }));
    assert!(refusal(2, 0).to_string().contains("no action"));
}

/// Chance picks one of some 6 × 6 games, in which a tenth of the payoffs are huge.
fn lopsided(games: usize) -> Tree {
    let mut random = Pcg64Mcg::seed_from_u64(2);
    let mut text = format!(
        "EFG 2 R \"\" {{ \"\" \"\" }} c \"\" 1 \"\" {{ {} }} 0",
        format!("\"\" 1/{games} ").repeat(games)
    );
    for leaf in 0..36 * games {
        for player in [1, 2].into_iter().filter(|player| leaf % [36, 6][player - 1] == 0) {
            text +=
                &format!(" p \"\" {player} {} \"\" {{ {} }} 0", leaf / 36 + 1, "\"\" ".repeat(6));
        }
        let payoff = random.random_range(-9..=9_i64)
            * if random.random_bool(0.1) { 10_000_000_000 } else { 1 };
        text += &format!(" t \"\" {} \"\" {{ {payoff} {} }}", leaf + 1, -payoff);
    }
    Tree::from_efg(&text).unwrap()
}

#[test]
fn a_few_huge_payoffs_neither_stall_the_solve_nor_loosen_its_bounds() {
    // The first goes to the LP at once, the second after CFR, and the third to LPs that grow.
    for games in [1, 40, 450] {
        let solution = lopsided(games).solve().unwrap();
        assert!(solution.upper - solution.lower < 1e-7, "{games}");
    }
}

#[test]
fn a_reach_too_small_for_floating_point_is_still_exact() {
    // The first player goes on once in 1e200 times at each of their first two sets.
    let tree = Tree::from_efg(
        r#"EFG 2 R "" { "A" "B" }
        p "" 1 1 "" { "a" "b" } 0
        p "" 2 1 "" { "a" "b" } 0  t "" 1 "" { 1e-300 -1e-300 }  t "" 0
        p "" 2 1 0  t "" 0
        p "" 1 2 "" { "a" "b" } 0
        p "" 2 2 "" { "a" "b" } 0  t "" 2 "" { 1e-100 -1e-100 }  t "" 0
        p "" 2 2 0  t "" 0
        p "" 1 3 "" { "a" "b" } 0
        p "" 2 3 "" { "a" "b" } 0  t "" 3 "" { 1e100 -1e100 }  t "" 0
        p "" 2 3 0  t "" 0  t "" 4 "" { 1e101 -1e101 }"#,
    )
    .unwrap();
    assert!((exactly(&tree).value / 1e-300 - 1.0).abs() < 1e-12);
}

/// The same game, in which each player may also give up for a huge penalty.
struct Penalised(Dice, Option<f64>);

impl State for Penalised {
    type Action = usize;

    fn turn(&self) -> Turn<usize> {
        let mut turn = self.1.map_or_else(|| self.0.turn(), Turn::Over);
        if let Turn::Player { actions, .. } = &mut turn
            && actions.len() > 2
        {
            actions.push(usize::MAX);
        }
        turn
    }

    fn after(&self, action: &usize) -> Self {
        let penalty = if self.0.history.len().is_multiple_of(2) { -1e9 } else { 1e9 };
        Self(self.0.after(action), (*action == usize::MAX).then_some(penalty))
    }
}

#[test]
fn a_huge_penalty_for_a_forbidden_move_changes_nothing() {
    let start = Penalised(Dice { sides: 6, history: Vec::new() }, None);
    let solution = Tree::from_rules("", start).unwrap().solve().unwrap();
    assert!((solution.value + 7.0 / 258.0).abs() < 1e-9 && solution.upper - solution.lower < 2e-9);
    assert_eq!(solution.exact, None);
}
