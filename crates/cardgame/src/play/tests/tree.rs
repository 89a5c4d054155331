//! The recursions against the whole game tree, in which nothing says that a doubted card is dead,
//! or that a found one is guessed.

use base::Silent;

use super::{assert_close, deck};
use crate::Solution;
use crate::play::tree::{Guess, tree, with_repeats};

fn check(decks: &[[usize; 3]], may_repeat: bool) {
    for &cards @ [n, m, hidden] in decks {
        let solved =
            with_repeats(deck(n, m, hidden), Guess::Any, may_repeat).unwrap().solve().unwrap();
        let recursion = Solution::equilibrium(deck(n, m, hidden), &Silent).unwrap().value(n, m);
        assert_close(solved.value, recursion, 1e-9, cards);
    }
}

#[test]
fn the_recursion_is_the_game_with_one_hidden_card() {
    check(
        &[[0, 2, 1], [2, 0, 1], [1, 1, 1], [2, 1, 1], [1, 3, 1], [2, 2, 1], [3, 2, 1], [4, 4, 1]],
        false,
    );
}

#[test]
fn the_recursion_is_the_game_with_several_hidden_cards() {
    check(
        &[[0, 2, 2], [1, 1, 2], [2, 1, 2], [1, 3, 2], [3, 2, 2], [3, 3, 2], [1, 3, 3], [3, 3, 3]],
        false,
    );
}

#[test]
fn naming_a_card_twice_changes_no_value() {
    check(&[[0, 2, 1], [1, 1, 1], [2, 1, 1], [1, 2, 1], [1, 1, 2]], true);
}

#[test]
fn a_guess_of_all_the_hidden_cards_is_harder() {
    // Against an opponent who will win next turn, a guess of two cards out of four is right once in six times.
    let value = |n, m, hidden| tree(deck(n, m, hidden), Guess::All).unwrap().solve().unwrap().value;
    assert_close(value(0, 2, 2), 1.0 / 6.0, 1e-9, [0, 2, 2]);
    assert_close(value(2, 2, 1), 5.0 / 9.0, 1e-9, [2, 2, 1]);
}
