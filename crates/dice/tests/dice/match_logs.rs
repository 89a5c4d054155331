//! Logs of matches.

use dice::Silent;
use dice::{Doubtful, Log, Profiles};

use crate::{assert_refused, sheet, table};

const FIRST: &str = "Ann 3x4, Bob 5x4, Ann dudo\n";
const CUPS: &str = "Ann had 23446, Bob had 12356\n";
const SECOND: &str = "Bob 2x6, Ann 3x6, Bob dudo\n";

fn read(parts: &[&str], cups: &[usize]) -> Result<Log, dice::Error> {
    Log::parse(&parts.concat(), &table("perudo", cups), false)
}

#[test]
fn a_lost_die_is_followed_however_the_log_shows_it() {
    let stated = read(&[FIRST, CUPS, "Bob has 4 dice\n", SECOND], &[5, 5]).unwrap();
    for remark in [
        "Bob loses a die",
        "bob lost one die!",
        "Bob drops 1 die",
        "Bob少一个骰子",
        "Bob has 4 dice, Bob loses a die",
    ] {
        assert_eq!(
            read(&[FIRST, CUPS, remark, "\n", SECOND], &[5, 5]).unwrap(),
            stated,
            "{remark}"
        );
    }
    assert_eq!(read(&[FIRST, "Bob loses a die\n", CUPS, SECOND], &[5, 5]).unwrap(), stated);
    assert_eq!(
        Log::parse(&[FIRST, CUPS, SECOND].concat(), &table("perudo", &[5, 5]), true).unwrap(),
        stated
    );
    // With nothing to show a match, the cups stay full.
    assert_ne!(read(&[FIRST, CUPS, SECOND], &[5, 5]).unwrap(), stated);

    for before in [CUPS, "Bob loses\n", "Ann wins\n", ""] {
        let log = read(&[FIRST, before, SECOND, "Bob had 2356\n"], &[5, 5]).unwrap();
        assert!(sheet(&log).contains("2,Bob,2x6,2356,4\n2,Ann,3x6,,5"), "{before}");
    }
    assert_refused(read(&[FIRST, CUPS, SECOND, "Ann had 2356\n"], &[5, 5]), "shows 4 dice, not 5");
    assert_refused(
        Log::parse(&[FIRST, SECOND].concat(), &table("perudo", &[5, 5]), true),
        "who lost",
    );
    assert_refused(
        read(&["Ann 2x4, Bob dudo, Bob loses a die\n", "Bob 4x5, Ann dudo"], &[2, 2]),
        "not legal",
    );
}

#[test]
fn players_go_out_palifico_falls_due_and_a_new_match_begins() {
    let evening = [
        "A 2x3, B 4x3, C dudo, B loses a die\n",
        "B 1x5, C 2x5, A dudo, C loses a die\n",
        "C 1x2, A 1x3, B dudo, B is out\n",
        "C 1x6, A 2x6, C dudo, C loses a die and is out\n",
        "A 5x6, B dudo",
    ];
    let written = sheet(&read(&evening, &[2, 2, 2]).unwrap());
    for row in
        ["2,,palifico,,\n2,B,1x5,,1", "3,C,1x2,,1", "4,B,,,0\n4,C,1x6,,1", "5,B,challenge,,2"]
    {
        assert!(written.contains(row), "{row}\n{written}");
    }
    assert!(!written.contains("3,,palifico"));
    for stray in ["A loses a die", "Bb loses a die", "Bb is out"] {
        assert_refused(read(&["A 2x3, B 4x3, C dudo\n", stray], &[2, 2, 2]), "check the name");
    }
    assert_refused(read(&[evening[0], "B is out\n", evening[1]], &[2, 2, 2]), "B has no dice left");
}

#[test]
fn calza_and_doublings_end_a_round_and_are_kept_with_the_profiles() {
    for (ending, said) in [
        ("C calza", "C,calza"),
        ("A spot on", "A,calza"),
        ("C calls exact", "C,calza"),
        ("C劈", "C,pi"),
        ("C劈B, B反劈, C认输", "C,give-in"),
        ("C pi, B opens the cups", "B,open"),
        ("C劈, B开", "B,open"),
        ("C pi, B open", "B,open"),
        ("C pi, B: opens", "B,open"),
        ("C劈, B开\nB drinks 2", "B,open"),
        ("C劈, B开\nC pays 2", "B,open"),
        ("C劈, B开\nB喝两杯", "B,open"),
    ] {
        let log =
            read(&["A 3x4, B 4x4, ", ending, "\nA 2x2, B 3x2, C 4x2, A dudo"], &[5; 3]).unwrap();
        assert!(log.rounds() == 2 && sheet(&log).contains(said), "{ending}");

        let (mut profiles, logs) = (Profiles::default(), [log]);
        profiles.learn(&logs, Doubtful::Ask, &Silent).unwrap();
        let mut reread = Profiles::from_json(&profiles.to_json()).unwrap();
        assert_eq!(reread.learn(&logs, Doubtful::Ask, &Silent).unwrap().new_rounds, 0);
    }
    assert_refused(read(&["A 3x4, B 4x4, B calza"], &[5; 3]), "their own");
    assert_refused(read(&["A 3x4, B pi, B open the cups"], &[5; 2]), "another player");
    assert_refused(read(&["A 3x4, B 4x4, C 5x4, B dudo"], &[5; 3]), "out of turn");
    assert_eq!(read(&["Perudo Open\n", FIRST], &[5, 5]).unwrap().skipped_lines(), [1]);
}
