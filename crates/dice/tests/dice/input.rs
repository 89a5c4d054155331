//! Input as people type it.

use dice::{Action, Game, Round, Rules};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{assert_refused, table};

#[test]
fn bids_in_every_spelling() {
    let game = table("bar", &[12, 12]);
    for (spellings, bids) in [
        ("3x4|3×4|3*4|3 4s|three fours|3个4|3個4|三个四|３ｘ４|3 X 4|Three 4’s|3 ⚃|仨4", "3x4"),
        ("bid 3 4|[Bid 3 4]|3, 4s|three, fours|3D4|(3, 4)|Bid(3, 4)|raises to 3x4|喊3个4", "3x4"),
        ("a pair of sixes zhai|pair of 6s z|一对6斋", "2x6z"),
        ("five 2's|five twos|five deuces", "5x2"),
        ("three aces|3 pacos|3x1|3x1z|三个幺", "3x1z"),
        ("两个6斋|2x6z|2 sixes zhai", "2x6z"),
        ("七個六齋", "7x6z"),
        ("3个5斋 6个5飞|3x5z, 6x5", "3x5z 6x5"),
        ("12个6点|十二个六点|twelve sixes", "12x6"),
        ("twenty-one fours|二十一个四", "21x4"),
        ("三个四四个六|3 4s 4 6s|three fours four sixes|3x4，4x6|3x4 -> 4x6", "3x4 4x6"),
        ("3x4 four fives|3x4 4x5", "3x4 4x5"),
    ] {
        for text in spellings.split('|') {
            assert_eq!(game.parse_round(text).unwrap().to_string(), bids, "{text}");
        }
    }
    for word in ["challenge", "Liar!", "call", "DUDO", "开", "開"] {
        assert_eq!(word.parse::<Action>().unwrap(), Action::Challenge);
    }
}

#[test]
fn hands_in_every_spelling() {
    let game = table("dahua", &[5, 5]);
    for text in "12336|1 2 3 3 6|1,2,3,3,6|[1, 2, 3, 3, 6]|1-2-3-3-6|⚀⚁⚂⚂⚅|６３３２１|1，2，3，3，6"
        .split('|')
    {
        assert_eq!(game.parse_hand(0, text).unwrap().to_string(), "12336");
    }
    assert_eq!(game.parse_counts(0, "1,1,2,0,0,1").unwrap().to_string(), "12336");
    let twelve = Game::new(Rules::default(), &[2, 1], 12).unwrap();
    assert_eq!(twelve.parse_hand(0, "12 3").unwrap().dice(), [3, 12]);
    assert_eq!(twelve.parse_hand(0, "11").unwrap().dice(), [1, 1]);
    assert_eq!(twelve.parse_hand(1, "11").unwrap().dice(), [11]);
}

#[test]
fn mistakes_are_named_with_their_place() {
    let (game, bar) = (table("dahua", &[5, 5]), table("bar", &[5, 5]));
    assert_refused(game.parse_round("3x4 3x2"), "bid 2, 3x2, is not legal");
    assert_refused(game.parse_round("3x4 3x2"), "the lowest legal raise on 3x4 is 3x5 (4x2");
    assert_refused(game.parse_round("3x7"), "faces are 1 to 6");
    assert_refused(game.parse_round("11x2"), "1 to 10");
    assert_refused(game.parse_round("3x4 banana"), "bid 2, at `banana`");
    assert_refused(game.parse_round("3,4,5,6"), "bid 1, at `3,4,5,6`");
    assert_refused(game.parse_round("3x4z"), "no 斋");
    assert_refused(game.parse_round("3x4 liar"), "ends the round");
    assert_refused(game.parse_round("10x6 10x6"), "only move is to challenge");
    assert_refused(game.parse_action(&Round::default(), "liar"), "no bid to challenge");
    assert_refused(bar.parse_round("3x5z 4x5"), "write 4x5z");
    assert_refused(bar.parse_round("2x5"), "lowest legal opening is 2x2z");
    assert_refused(game.parse_hand(0, "12736"), "die 3 of the hand is `7`");
    assert_refused(game.parse_hand(1, "1233"), "4 dice, but the cup of seat 2 holds 5");
    assert_refused(game.parse_hand(0, "1\u{1b}[2J"), "`\\u{1b}`");
    assert_refused(game.parse_counts(0, "1,1,2"), "not 6 counts");
    assert_refused(game.parse_counts(0, "99999999999,0,0,0,0,0"), "holds 5");
    assert_refused(table("straight = 'reroll'", &[5, 5]).parse_hand(0, "12345"), "roll again");
}

#[test]
fn tables() {
    assert_eq!(Game::parse_cups("5", None).unwrap(), [5, 5]);
    assert_eq!(Game::parse_cups("6", Some(3)).unwrap(), [6, 6, 6]);
    assert_eq!(Game::parse_cups("5， 3,1", Some(3)).unwrap(), [5, 3, 1]);
    assert_refused(Game::parse_cups("5,5", Some(3)), "3 players but 2 cups");
    assert_refused(Game::parse_cups("5", Some(usize::MAX)), "players");
    assert_refused(Game::parse_cups("five", None), "`five`");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn whatever_is_accepted_reads_back_as_itself(text in "[0-9xz 个三十斋飞⚂,'sé-]{0,9}") {
        let game = table("bar", &[3, 20]);
        if let Ok(round) = game.parse_round(&text) {
            prop_assert_eq!(game.parse_round(&round.to_string()).unwrap(), round);
        }
        if let Ok(hand) = game.parse_hand(0, &text) {
            prop_assert_eq!(game.parse_hand(0, &hand.to_string()).unwrap(), hand);
        }
    }
}
