//! The proved value of a match, against published values and a direct solve.

use std::collections::HashMap;

use dice::Silent;
use dice::equilibrium::{MatchRound, MatchStrategy, Options, solve};
use dice::{Budget, Game, Match, Player, Referee};

use crate::{assert_near, assert_refused, house, solve_match, table};

/// The whole match as one tree, in which each player remembers all that they have seen.
enum Node {
    /// What the first player wins.
    End(f64),
    Deal(Vec<(f64, Node)>),
    /// A player, what they know, and their actions.
    Turn(usize, usize, Vec<Node>),
}

/// Plain CFR+, which knows nothing of rounds.
#[derive(Default)]
struct Direct {
    known: HashMap<String, usize>,
    regrets: Vec<Vec<f64>>,
    gains: Vec<Vec<f64>>,
    averages: Vec<Vec<f64>>,
}

fn shares(weights: &[f64]) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    weights
        .iter()
        .map(|weight| if total > 0.0 { weight / total } else { 1.0 / weights.len() as f64 })
        .collect()
}

impl Direct {
    fn deal(&mut self, contest: &Match, seen: &str) -> Node {
        let Some(game) = contest.game() else {
            return Node::End(f64::from(contest.scoreboard().winner == Some(0)));
        };
        let [mine, theirs] = [0, 1].map(|seat| game.hands(seat).unwrap());
        let deals = mine.iter().flat_map(|one| theirs.iter().map(move |other| (one, other)));
        let round = |((a, p), (b, q)): (&(dice::Hand, f64), &(dice::Hand, f64))| {
            (
                p * q,
                self.turn(contest, &Referee::new(game, vec![a.clone(), b.clone()]).unwrap(), seen),
            )
        };
        Node::Deal(deals.map(round).collect())
    }

    fn turn(&mut self, contest: &Match, referee: &Referee, seen: &str) -> Node {
        let Some(seat) = referee.turn() else {
            let mut contest = contest.clone();
            contest.settle(referee.showdown().unwrap()).unwrap();
            return self
                .deal(&contest, &format!("{seen} {} {:?}", referee.round(), referee.hands()));
        };
        let (actions, next) = (referee.actions(), self.known.len());
        let known = *self
            .known
            .entry(format!("{seen} {} {}", referee.round(), referee.hands()[seat]))
            .or_insert(next);
        if known == next {
            for rows in [&mut self.regrets, &mut self.gains, &mut self.averages] {
                rows.push(vec![0.0; actions.len()]);
            }
        }
        let child = |action| {
            let mut referee = referee.clone();
            referee.act(action).unwrap();
            self.turn(contest, &referee, seen)
        };
        Node::Turn(
            contest.scoreboard().seats[seat],
            known,
            actions.into_iter().map(child).collect(),
        )
    }

    /// The value of the latest strategies. `me` learns, with this own and other reach.
    fn walk(&mut self, node: &Node, me: usize, [own, other]: [f64; 2]) -> f64 {
        match *node {
            Node::End(won) => won,
            _ if own == 0.0 && other == 0.0 => 0.0,
            Node::Deal(ref deals) => {
                deals.iter().map(|(p, node)| p * self.walk(node, me, [own, other * p])).sum()
            }
            Node::Turn(player, known, ref children) => {
                let mix = shares(&self.regrets[known]);
                let reach = |p: f64| if player == me { [own * p, other] } else { [own, other * p] };
                let values: Vec<f64> = children
                    .iter()
                    .zip(&mix)
                    .map(|(node, &p)| self.walk(node, me, reach(p)))
                    .collect();
                let value: f64 = values.iter().zip(&mix).map(|(value, p)| value * p).sum();
                for action in (0..mix.len()).filter(|_| player == me) {
                    self.gains[known][action] += other * (values[action] - value) * [1.0, -1.0][me];
                    self.averages[known][action] += own * mix[action];
                }
                value
            }
        }
    }

    fn value(game: &Game) -> f64 {
        let mut direct = Self::default();
        let root = direct.deal(&Match::new(game).unwrap(), "");
        for step in 0..300 {
            direct.walk(&root, step % 2, [(step * step) as f64, 1.0]);
            for (regret, gain) in
                direct.regrets.iter_mut().flatten().zip(direct.gains.iter_mut().flatten())
            {
                *regret = (*regret + std::mem::take(gain)).max(0.0);
            }
        }
        direct.regrets = direct.averages.clone();
        direct.walk(&root, 2, [1.0; 2])
    }
}

#[test]
fn the_recursion_agrees_with_a_direct_solve_of_the_whole_match() {
    let mut values = Vec::new();
    for rules in [
        "preset = 'plain'",
        "preset = 'plain'; next_opener = 'winner'",
        "preset = 'plain'; penalty = 'shed-die'",
        "raise = 'strict'",
    ] {
        for cups in [[2, 1], [1, 2]] {
            let game = Game::new(house(rules), &cups, 2).unwrap();
            let solved = solve_match(&game, 1e-4).unwrap().values;
            assert_near(solved.bounds.value, Direct::value(&game), 2e-3);
            values.push(solved.bounds.value);
        }
    }
    assert!(
        values.iter().filter(|&&value| 0.05 < value && value < 0.95).count() >= 6,
        "{values:?}"
    );
}

#[test]
fn the_bounds_enclose_the_exact_values_of_joker() {
    let solved = solve_match(&table("joker", &[2, 1]), 1e-4).unwrap().values;
    assert!(
        (solved.bounds.upper - solved.bounds.lower) <= 1e-4
            && solved.rounds.iter().all(|round| round.winning_is_better)
    );
    for (dice, exact) in [([1, 1], 160.0 / 327.0), ([2, 1], 7159.0 / 8829.0)] {
        let bounds = solved.rounds.iter().find(|round| round.dice == dice).unwrap().onward;
        assert!(bounds.lower <= exact && exact <= bounds.upper, "{bounds:?}");
    }
    assert_eq!(
        (solved.values[2][1], solved.values[2][0], solved.values[0][1], solved.values[2][2]),
        (Some(solved.bounds.value), Some(1.0), Some(0.0), None)
    );
}

#[test]
fn the_bounds_hold_at_every_corner_of_the_rounds_bounds_and_are_nearly_met() {
    fn value(chances: &HashMap<[usize; 2], f64>, [a, b]: [usize; 2]) -> f64 {
        let Some(v) = chances.get(&[a, b]) else { return 0.0 };
        v * (1.0 - value(chances, [b - 1, a])) + (1.0 - v) * value(chances, [a - 1, b])
    }
    let game = Game::new(house("dahua"), &[3, 3], 4).unwrap();
    let solved = solve_match(&game, 0.01).unwrap().values;
    let corner = |corner: usize| {
        let end = |(index, one): (usize, &MatchRound)| {
            (one.dice, [one.round.lower, one.round.upper][corner >> index & 1])
        };
        solved.rounds.iter().enumerate().map(end).collect()
    };
    let corners: Vec<_> = (0..1 << solved.rounds.len()).map(corner).collect();
    for MatchRound { dice, onward, .. } in &solved.rounds {
        let values = corners.iter().map(|chances| value(chances, *dice));
        let (least, most) = (values.clone().fold(1.0, f64::min), values.fold(0.0, f64::max));
        assert!(onward.lower <= least && most <= onward.upper, "{dice:?}");
        assert!((onward.upper - onward.lower) < 1.2 * (most - least) + 1e-9, "{dice:?}");
    }
    assert!(solved.bounds.exploitability > 1.5 * (solved.bounds.upper - solved.bounds.lower));
}

#[test]
fn a_match_is_its_rounds() {
    let game = table("perudo", &[2, 2]);
    let solved = solve_match(&game, 0.05).unwrap();
    let rebuilt = |rounds| MatchStrategy::new(&game, rounds);
    assert_eq!(rebuilt(solved.strategy.rounds()).unwrap().audit(&Silent).unwrap(), solved.values);
    assert_refused(rebuilt(&solved.strategy.rounds()[1..]), "dice 1,1");
}

#[test]
fn rules_that_break_the_recursion_name_the_nearest_that_do_not() {
    let solved = |rules, cups: &[usize]| solve_match(&table(rules, cups), 0.5);
    assert_refused(
        solved("preset = 'perudo'; calza = true", &[1, 1]),
        "`calza = false`, such as `perudo`",
    );
    assert_refused(
        solved("preset = 'bar'; pi = true; penalty = 'drink'", &[1, 1]),
        "`pi = false` and `penalty",
    );
    assert_refused(solved("penalty = 'drink'", &[1, 1]), "cups stay full");
    assert_refused(solved("dahua", &[1, 1, 1]), "two only");
    assert_refused(
        solve(&table("pi = true", &[1, 1]), &Options::default(), &Silent),
        "`pi = false`",
    );
    assert!(solved("calza = true; calza_barred = 'both'; out_of_turn = true", &[1, 1]).is_ok());
}

#[test]
fn a_round_whose_raises_depend_on_the_seat_is_solved() {
    let value = |change| {
        let game = table(&format!("palifico = true; palifico_change = '{change}'"), &[2, 1]);
        let solution = solve(&game, &Options::default().target(1e-3), &Silent).unwrap();
        let stored = Player::stored("stored", vec![solution.strategy]);
        assert!(game.grade(&stored, &Budget::unlimited()).unwrap().exploitability <= 1e-3);
        solution.value
    };
    // Only the second seat has gained choices.
    assert!(value("one-die") < value("never") - 0.01);
}
