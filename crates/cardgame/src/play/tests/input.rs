//! Names, moves and histories as people type them.

use base::Silent;
use proptest::prelude::*;

use super::{ROUNDING, assert_close, strategies};
use crate::play::{Action, Advice, Builtin, Error, Move, Position, Seat, advise};

fn advice(hand: &str, named: &str) -> Result<Advice, Error> {
    advise(&Position::new(hand, named), Some(0), &Silent)
}

fn chance_of(advice: &Advice, action: Action) -> f64 {
    advice.options.iter().filter(|option| option.action == action).map(|o| o.probability).sum()
}

#[test]
fn every_name_reads_back() {
    for strategy in strategies() {
        assert_eq!(strategy.to_string().parse(), Ok(strategy));
        let json = serde_json::to_string(&strategy).unwrap();
        assert_eq!(serde_json::from_str::<Builtin>(&json).unwrap(), strategy);
    }
}

#[test]
fn parameters_may_be_spelt_in_several_ways() {
    let expected = [Builtin::Fixed { bluff: 0.2, believe: 0.5 }, Builtin::AlwaysBluff];
    for fixed in ["fixed:0.2:0.5", "Fixed(0.2, 0.5)", "fixed:believe=1/2,bluff=20%", "fixed:.2,.5"]
    {
        assert_eq!(Builtin::parse_list(&format!("{fixed}, always_bluff,")).unwrap(), expected);
    }
}

#[test]
fn a_bad_name_is_quoted_beside_what_is_valid() {
    for (name, quoted, valid) in [
        ("niave", "\"niave\"", "always-bluff, guess-now"),
        ("fixed:1.5", "bluff cannot be \"1.5\"", "[0, 1]"),
        ("fixed:believe=-0.1", "believe cannot be \"-0.1\"", "[0, 1]"),
        ("uniform:nan", "\"nan\"", "[0, 1]"),
        ("uniform:0,5", "\"5\"", "uniform[:bias=0]"),
        ("fixed:bluff=0:bluff=1", "\"bluff=1\"", "fixed[:bluff"),
        ("naive:3", "\"3\"", "naive"),
        ("adaptive:0", "bluffs cannot be \"0\"", "above 0"),
        ("adaptive:rule=wise", "\"wise\"", "value or folk"),
    ] {
        let message = Builtin::parse_list(name).unwrap_err().to_string();
        assert!(message.contains(quoted) && message.contains(valid), "{message}");
    }
}

#[test]
fn moves_read_as_people_type_them() {
    for typed in ["11", " name 11 ", "ASK J", "n11", "bluff 11", "j", "11?"] {
        assert_eq!(typed.parse(), Ok(Move::Name(11)), "{typed}");
    }
    for typed in ["guess 1", "g1", "Guess A!"] {
        assert_eq!(typed.parse(), Ok(Move::Guess(1)), "{typed}");
    }
    for typed in ["", "guess", "gues 3", "name -1", "3 4", "3.5"] {
        assert_eq!(typed.parse::<Move>(), Err(Error::NotAMove(typed.to_owned())));
    }
}

#[test]
fn advice_gives_the_known_rates_of_the_eleven_card_game() {
    let opening = advice("1 2 3 4 5", "").unwrap();
    assert_close(chance_of(&opening, Action::Bluff), 0.2229253858929459, ROUNDING, "bluff");
    assert_close(opening.win.unwrap(), 0.5388509043664208, ROUNDING, "value");
    let reply = advice("A,2,3,4,5", "J").unwrap();
    assert_eq!(reply.seat, Seat::Second);
    assert_close(chance_of(&reply, Action::Believe), 0.2062396205046835, ROUNDING, "believe");
    // Believing and doubting are mixed, so they win alike.
    assert_close(reply.win.unwrap(), reply.hidden_chance.unwrap(), ROUNDING, "indifference");
    // Three cards of each hand are out: two shown, and one claimed.
    let late = advice("1 2 3 4 5", "6+ 7 1 2 8+ 3").unwrap();
    assert_close(late.win.unwrap(), 5.0 / 9.0, ROUNDING, "2, 2");
    assert_eq!([&late.options[0].cards[..], &late.options[1].cards], [&[9, 10, 11][..], &[4, 5]]);
}

#[test]
fn advice_is_to_guess_a_card_that_must_be_hidden() {
    for (named, card) in [("4- 1", 4), ("3 3- 1", 3), ("3+ 1 4+ 5", 5), ("3+ 1 4+ 2", 5)] {
        let advice = advice("1 2", named).unwrap();
        assert_eq!((advice.drawn, advice.win), (Some(Move::Guess(card)), Some(1.0)), "{named}");
    }
}

#[test]
fn an_impossible_history_is_refused_at_its_turn() {
    for (named, turn, fix) in [
        ("6", 1, "1 to 5"),
        ("3 4", 1, "write 3+ if the card was shown, or 3-"),
        ("3+", 1, "write 3-"),
        ("1+ 3", 1, "write 1-"),
        ("1-", 1, "write 1+"),
        ("3+ 3 3+ 1", 3, "named twice"),
        ("3+ 1 3- 2", 3, "write 3+"),
        ("3- 1 3+ 2", 3, "write 3-"),
        ("3- 1 4- 2", 3, "every hidden card"),
        ("3+ 1 4+ 2 5+ 1", 5, "whole hand"),
        ("1 x", 2, "not a card"),
    ] {
        let error = advice("1 2", named).unwrap_err();
        assert!(
            matches!(error, Error::ImpossibleHistory { turn: at, .. } if at == turn),
            "{error}"
        );
        assert!(error.to_string().contains(fix), "{error}");
    }
    assert_eq!(advice("1 1", ""), Err(Error::HeldTwice(1)));
    assert_eq!(advice("1 0", ""), Err(Error::NoSuchCard { card: 0, cards: 5 }));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_history_gets_advice_or_a_refusal(named in "([1-6][-+]{0,1} ){0,7}", hidden in 1..3_usize) {
        let position = Position { hidden: Some(hidden), ..Position::new("1 2", named) };
        match advise(&position, Some(0), &Silent) {
            Ok(advice) => {
                let total = advice.options.iter().map(|option| option.probability).sum();
                assert_close(total, 1.0, ROUNDING, &position);
                prop_assert!(advice.options.iter().all(|option| !option.cards.is_empty()));
            }
            Err(error) => prop_assert!(error.is_bad_input()),
        }
    }
}
