//! The whole game tree as one sequence-form LP, from the rules alone.
//!
//! Unnamed cards are interchangeable, so a card goes by the turn on which it was first named, and
//! chance decides only then who holds it. A player may guess any card, and name any card within the
//! limit on namings: nothing says that a doubted card is dead, or that a found one is guessed.

use std::collections::HashMap;

use base::Silent;
use good_lp::{Expression, ProblemVariables, Solution as _, SolverModel, microlp, variable};

use super::{assert_close, deck};
use crate::Solution;

const LP_TOLERANCE: f64 = 1e-8;

/// The owners are the players 0 and 1, and this.
const TABLE: usize = 2;

/// One player's sequences. Sequence 0 is the empty one.
#[derive(Default)]
struct Sequences {
    /// The information set of each (own last sequence, what was seen since).
    index: HashMap<(usize, Vec<u8>), usize>,
    /// Each information set's parent, and its sequences.
    sets: Vec<(usize, std::ops::Range<usize>)>,
}

impl Sequences {
    fn count(&self) -> usize {
        self.sets.last().map_or(1, |(_, own)| own.end)
    }

    fn at(&mut self, parent: usize, seen: &[u8], moves: usize) -> std::ops::Range<usize> {
        let (next, first) = (self.sets.len(), self.count());
        let set = *self.index.entry((parent, seen.to_vec())).or_insert(next);
        if set == next {
            self.sets.push((parent, first..first + moves));
        }
        assert_eq!(self.sets[set].1.len(), moves, "the moves must follow from what is known");
        self.sets[set].1.clone()
    }
}

#[derive(Clone)]
struct Node {
    mover: usize,
    /// The unnamed cards of each owner.
    unnamed: [usize; 3],
    /// Each named card's owner, and its namings.
    named: Vec<(usize, u8)>,
    /// What both have seen: each turn's card, and whether it was shown.
    public: Vec<u8>,
    sequences: [usize; 2],
    probability: f64,
}

#[derive(Clone, Copy)]
enum Choice {
    GuessUnnamed,
    GuessNamed(usize),
    NameOwn,
    NameLacking,
    NameAgain(usize),
}

struct Tree {
    max_namings: u8,
    players: [Sequences; 2],
    /// The first player's win probability, by pair of sequences.
    payoffs: HashMap<[usize; 2], f64>,
}

impl Tree {
    fn grow(&mut self, node: &Node) {
        let (me, you) = (node.mover, 1 - node.mover);
        let lacking = node.unnamed[you] + node.unnamed[TABLE];
        let cards = || node.named.iter().enumerate();
        let mut choices = Vec::new();
        // Guessing a card of one's own just loses, and some other guess is always open.
        choices.extend(cards().filter(|(_, c)| c.0 != me).map(|(at, _)| Choice::GuessNamed(at)));
        choices.extend(
            cards().filter(|(_, c)| c.1 < self.max_namings).map(|(at, _)| Choice::NameAgain(at)),
        );
        choices.extend((node.unnamed[me] > 0).then_some(Choice::NameOwn));
        if lacking > 0 {
            choices.extend([Choice::GuessUnnamed, Choice::NameLacking]);
        }
        let own = self.players[me].at(node.sequences[me], &node.public, choices.len());
        for (choice, sequence) in choices.into_iter().zip(own) {
            let mut next = node.clone();
            next.sequences[me] = sequence;
            let share = |owner: usize| node.unnamed[owner] as f64 / lacking as f64;
            match choice {
                Choice::GuessUnnamed => self.end(&next, share(TABLE)),
                Choice::GuessNamed(card) => self.end(&next, f64::from(node.named[card].0 == TABLE)),
                Choice::NameOwn => self.name_new(next, me, 1.0),
                Choice::NameLacking => {
                    for owner in [you, TABLE].into_iter().filter(|&owner| node.unnamed[owner] > 0) {
                        self.name_new(next.clone(), owner, share(owner));
                    }
                }
                Choice::NameAgain(card) => self.name(next, card),
            }
        }
    }

    fn name_new(&mut self, mut node: Node, owner: usize, probability: f64) {
        node.unnamed[owner] -= 1;
        node.named.push((owner, 0));
        node.probability *= probability;
        let card = node.named.len() - 1;
        self.name(node, card);
    }

    fn name(&mut self, mut node: Node, card: usize) {
        node.mover = 1 - node.mover;
        node.named[card].1 += 1;
        node.public.extend([card as u8, u8::from(node.named[card].0 == node.mover)]);
        self.grow(&node);
    }

    fn end(&mut self, node: &Node, right: f64) {
        let first_wins = if node.mover == 0 { right } else { 1.0 - right };
        *self.payoffs.entry(node.sequences).or_default() += node.probability * first_wins;
    }

    /// Maximises v₀ over the first player's plans x, where the second player's sets have values v:
    /// for each sequence s of theirs, v(the set of s) ≤ (xᵀA)ₛ + Σ v(the sets that follow s).
    fn value(&self) -> f64 {
        let [first, second] = &self.players;
        let mut problem = ProblemVariables::new();
        let plan = problem.add_vector(variable().min(0), first.count());
        // No payoff is negative, so no set's value is.
        let values = problem.add_vector(variable().min(0), second.sets.len());
        let root = problem.add(variable().min(0));
        let mut slack = vec![Expression::default(); second.count()];
        slack[0] -= root;
        for ((parent, own), &value) in second.sets.iter().zip(&values) {
            slack[*parent] += value;
            own.clone().for_each(|sequence| slack[sequence] -= value);
        }
        for (&[mine, theirs], &win) in self.payoffs.iter().filter(|(_, win)| **win > 0.0) {
            slack[theirs].add_mul(win, plan[mine]);
        }
        let mut model = problem.maximise(root).using(microlp);
        model.add_constraint(Expression::from(plan[0]).eq(1));
        for (parent, own) in &first.sets {
            model.add_constraint(plan[own.clone()].iter().sum::<Expression>().eq(plan[*parent]));
        }
        for slack in slack {
            model.add_constraint(slack.geq(0));
        }
        model.solve().unwrap().value(root)
    }
}

fn check(decks: &[[usize; 3]], max_namings: u8) {
    for &unnamed @ [n, m, hidden] in decks {
        let mut tree = Tree { max_namings, players: Default::default(), payoffs: HashMap::new() };
        let (named, public) = (Vec::new(), Vec::new());
        tree.grow(&Node { mover: 0, unnamed, named, public, sequences: [0, 0], probability: 1.0 });
        let recursion = Solution::equilibrium(deck(n, m, hidden), &Silent).unwrap().value(n, m);
        assert_close(tree.value(), recursion, LP_TOLERANCE, unnamed);
    }
}

#[test]
fn the_recursion_is_the_game_with_one_hidden_card() {
    check(
        &[
            [0, 2, 1],
            [2, 0, 1],
            [1, 1, 1],
            [2, 1, 1],
            [1, 3, 1],
            [2, 2, 1],
            [3, 2, 1],
            [3, 3, 1],
            [4, 4, 1],
        ],
        1,
    );
}

#[test]
fn the_recursion_is_the_game_with_two_hidden_cards() {
    check(&[[0, 2, 2], [1, 1, 2], [2, 1, 2], [1, 3, 2], [2, 2, 2], [3, 2, 2], [3, 3, 2]], 1);
}

#[test]
fn the_recursion_is_the_game_with_three_hidden_cards() {
    check(&[[1, 1, 3], [2, 1, 3], [1, 3, 3], [2, 2, 3], [3, 3, 3]], 1);
}

#[test]
fn naming_a_card_twice_changes_no_value() {
    check(&[[0, 2, 1], [1, 1, 1], [2, 1, 1], [1, 2, 1], [1, 1, 2]], 2);
}
