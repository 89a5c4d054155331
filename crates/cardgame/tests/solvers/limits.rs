//! Sizes as people type them, and sizes that are refused.

use cardgame::{Deck, Error, Method, Show, Table, Turn, Value};
use zerosum::Progress;

use crate::{deck, methods};

fn must_not_start(progress: Progress) -> bool {
    panic!("the work began: {progress:?}")
}

#[test]
fn counts_are_read_as_people_type_them() {
    for typed in ["10000", " 10000\n", "+10000", "10,000", "10_000", "1e4", "10^4", "10000.0"] {
        assert_eq!(Deck::parse_count(typed), Ok(10_000), "{typed}");
    }
    for typed in ["-1", "2.5", "2,5", "1e-3", "", ",000", "five", "nan", "inf", "5x5", "0x10"] {
        assert_eq!(Deck::parse_count(typed), Err(Error::NotACount(typed.to_owned())));
    }
    for typed in ["1000000000000000001", "1e400", "99999999999999999999999"] {
        assert_eq!(Deck::parse_count(typed), Err(Error::TooManyCards(typed.to_owned())));
    }
    for (typed, count) in
        [("999999999999999999", 10_usize.pow(18) - 1), ("1.23e17", 123 * 10_usize.pow(15))]
    {
        assert_eq!(Deck::parse_count(typed), Ok(count));
    }
    assert!(matches!(Deck::new(1, usize::MAX), Err(Error::TooManyCards(_))));
    assert_eq!(Deck::default().with_hidden(0), Err(Error::NothingHidden));
}

#[test]
fn names_are_read_back_and_wrong_ones_are_told_the_choices() {
    assert!(Method::ALL.iter().all(|&method| method.name().to_uppercase().parse() == Ok(method)));
    assert!(Show::ALL.iter().all(|&show| show.name().parse() == Ok(show)));
    assert!("fast".parse::<Method>().unwrap_err().to_string().contains("auto, sweep, band"));
}

#[test]
fn work_past_a_limit_is_refused_before_it_starts() {
    for (deck, method, limit, remedy) in [
        (deck(2_000_000, 2_000_000, 1), Method::Sweep, "1,000,000,000,000", "taylor"),
        (deck(700_000, 600_000, 2), Method::Sweep, "400,000,000,000", "band"),
        (deck(900_000_000, 900_000_000, 1000), Method::Auto, "5,000,000,000,000", "fewer cards"),
        (deck(4000, 4000, 1), Method::Lp, "10,000,000", "sweep"),
        (deck(3000, 3000, 1), Method::Memo, "5,000,000", "sweep"),
        (deck(1_000_000, 1, 1), Method::Memo, "100,000", "sweep"),
        (deck(60_000, 60_000, 1), Method::NaiveMemo, "100,000", "naive"),
        (deck(18, 18, 1), Method::Exact, "1,500,000", "sweep"),
        (deck(900, 900, 1), Method::Exact, "1,500,000", "sweep"),
        (deck(15, 15, 2), Method::Exact, "1,500,000", "sweep"),
        (deck(100_000, 1, 1), Method::Exact, "10,000,000,000,000", "sweep"),
        (deck(1_000_000_000, 1_000_000_000, 1), Method::Exact, "1,000,000", "taylor"),
        (deck(1 << 40, 1 << 40, 1), Method::Band, "1,000,000,000", "taylor"),
        (deck(1 << 59, 5, 1), Method::Auto, "1,000,000,000", "differ by at most 1,000"),
    ] {
        let error = Value::solve(deck, method, &must_not_start).unwrap_err();
        let message = error.to_string();
        let (cause, advice) = message.split_once("; ").unwrap();
        assert!(
            cause.ends_with(&format!("limit of {limit}")) && advice.contains(remedy),
            "{message}"
        );
        assert!(error.is_bad_input());
        assert_eq!(Turn::solve(deck, method, &must_not_start), Err(error));
    }
}

#[test]
fn tables_too_large_to_hold_are_refused() {
    let table = |deck, method| Table::solve(deck, method, Show::Value, &must_not_start);
    for method in methods() {
        let message = table(deck(5000, 5000, 1), method).unwrap_err().to_string();
        assert!(message.contains("20,000,000") && message.contains("one value"), "{message}");
    }
    assert!(matches!(table(deck(3000, 3000, 1), Method::Band), Err(Error::TooLarge { .. })));
    assert!(matches!(table(deck(9000, 1, 1), Method::Exact), Err(Error::TooLarge { .. })));
}

#[test]
fn an_empty_hand_is_answered_at_once_by_every_method() {
    for method in methods().filter(|&method| method != Method::Taylor) {
        assert_eq!(crate::solve(1_000_000_000, 0, method).value, 1.0);
        assert_eq!(crate::solve(0, 999_999_999, method).value, 1e-9);
    }
}

#[test]
fn questions_without_an_answer_are_refused() {
    let gap = Table::solve(deck(5, 5, 1), Method::Naive, Show::Gap, &must_not_start);
    assert_eq!(gap, Err(Error::GapOfNaive));
    assert_eq!(
        Value::solve(deck(5000, 3999, 1), Method::Taylor, &must_not_start),
        Err(Error::NotNearlyEven)
    );
}
