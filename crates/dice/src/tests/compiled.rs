//! The compiled rules, against the rules.

use std::collections::HashSet;

use crate::{Game, Round, Rules};

#[test]
fn the_compiled_game_is_the_same_game() {
    let house = [
        "preset = 'perudo'\npalifico = true",
        "preset = 'bar'\nstraight = 'reroll'\nzhai = 'one-less'",
        "wilds_end = 'any-bid'",
        "raise = 'face-or-count'",
    ];
    for rules in Rules::PRESETS.iter().chain(&house) {
        let game = Game::new(
            Rules::preset(rules).or_else(|_| Rules::from_toml(rules)).unwrap(),
            &[5, 2],
            6,
        )
        .unwrap();
        let compiled = game.compile().unwrap();
        for seat in &compiled.seats {
            assert!((seat.probabilities.iter().sum::<f64>() - 1.0).abs() < 1e-12);
            assert!(seat.hands.is_sorted());
        }
        let mut reached = HashSet::new();
        let mut open = vec![(None, Round::default())];
        while let Some((from, round)) = open.pop() {
            let raises = game.raises(&round);
            assert_eq!(
                raises.len(),
                from.map_or(&compiled.openings, |i: usize| &compiled.raises[i]).len()
            );
            for bid in raises {
                let to = compiled.after(from, bid).unwrap();
                assert!(Some(to) > from, "{rules}: {round} {bid}");
                let mut next = round.clone();
                game.bid(&mut next, bid).unwrap();
                let seat = &compiled.seats[0];
                let matches = &seat.matches[compiled.positions[to].tally];
                for (hand, &held) in seat.hands.iter().zip(matches).step_by(7) {
                    assert_eq!(game.matching(&next, hand), Some(held.into()));
                }
                if reached.insert(to) {
                    open.push((Some(to), next));
                }
            }
        }
        assert_eq!(reached.len(), compiled.positions.len(), "{rules}");
    }
}
