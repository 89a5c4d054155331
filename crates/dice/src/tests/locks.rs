//! Locked games, against a linear program, and their files.

use base::{Budget, Silent};

use super::program::{Fixed, LP_ERROR, Program};
use super::{files_at, game, resumed, solved};
use crate::equilibrium::{Locks, Options, Solution, Solver, Stopped};
use crate::error::Result;
use crate::{Action, Bid, Game, Hand, Round};

fn locked_solver(game: &Game, text: &str) -> Result<Solver> {
    Solver::new(game, Some(Locks::from_toml(&text.replace(';', "\n"), game)?), &Budget::unlimited())
}

fn locked(game: &Game, text: &str, options: Options) -> Result<Solution> {
    Ok(locked_solver(game, text)?.run(&options.time_limit(60.0).start(&Silent)?))
}

fn is_on(action: Action, face: usize) -> bool {
    matches!(action, Action::Bid(bid) if bid.face() == face)
}

#[test]
fn locked_games_match_their_linear_programs() {
    let never_on_twos = |round: &Round, _: &Hand, action| {
        (round.last().is_none() && is_on(action, 2)).then_some(0.0)
    };
    let trusting = |round: &Round, hand: &Hand, action| {
        let is_locked = ["1x2", "1x3"].contains(&&*round.to_string()) && hand.count(1) == 0;
        (is_locked && action == Action::Challenge).then_some(0.0)
    };
    let both = |round: &Round, hand: &Hand, action| match &*round.to_string() {
        "" if hand.count(2) > 0 => {
            Some(if action == Action::Bid(Bid::new(1, 2)) { 1.0 } else { 0.0 })
        }
        "1x2" => Some(
            [(Action::Challenge, 0.25), (Action::Bid(Bid::new(1, 3)), 0.75)]
                .iter()
                .find(|part| part.0 == action)
                .map_or(0.0, |part| part.1),
        ),
        "1x2 1x3" => (!is_on(action, 3)).then_some(0.0),
        _ => None,
    };
    let cases: [(&str, Fixed); 3] = [
        ("[[lock]]; after = ''; never = 'x2'", &never_on_twos),
        (
            "[[lock]]; after = '1x2'; hands = [2, 3]; never = 'liar'; [[lock]]; after = '1x3'; hands = ['2', '3']; never = ['challenge']",
            &trusting,
        ),
        (
            "[[lock]]; after = []; hands = 2; play = '1x2'; [[lock]]; after = '1x2'; play = { challenge = 0.25, 1x3 = 0.75 }; [[lock]]; after = ['1x2', '1x3']; only = 'x3'",
            &both,
        ),
    ];
    for rules in ["dahua", "plain", "openspiel"] {
        let game = game(rules, [1, 1], 3);
        let (free, mut moved) = (Program::new(&game).value(), false);
        for (text, fixed) in cases {
            let mut program = Program::new(&game);
            program.fixed = fixed;
            let (value, solution) =
                (program.value(), locked(&game, text, Options::default().target(1e-4)).unwrap());
            let bounds = solution.certificate;
            assert_eq!(solution.stopped, Stopped::Target, "{rules} {text}: {value} {bounds:?}");
            assert!(
                bounds.lower - LP_ERROR <= value && value <= bounds.upper + LP_ERROR,
                "{rules} {text}: {value} {bounds:?}"
            );
            let unlocked = solution.strategy.reverified();
            assert!(solution.locked && solution.unlocked == Some(unlocked));
            assert!(unlocked.lower - LP_ERROR <= free && free <= unlocked.upper + LP_ERROR);
            moved |= (value - free).abs() > 0.01;
        }
        assert!(moved, "{rules}");
    }
}

#[test]
fn a_plan_that_breaks_a_lock_proves_nothing() {
    let game = game("dahua", [1, 1], 4);
    let (strategy, compiled) = (solved(&game, 0.01).strategy, game.compile().unwrap());
    let best_response_value = |text: &str| {
        let locks = Locks::from_toml(&text.replace(';', "\n"), &game).unwrap();
        locks.root.best_response_value(&compiled, &strategy.cursor(0))
    };
    assert_eq!(best_response_value("[[lock]]; after = ''; only = '2x4'"), None);
    let unbound = best_response_value("[[lock]]; after = '2x4'; only = 'challenge'").unwrap();
    assert!((1.0 - unbound - strategy.bounds().lower).abs() < 1e-9);
}

#[test]
fn a_resumed_solve_keeps_its_locks() {
    let solver =
        locked_solver(&game("dahua", [2, 2], 6), "[[lock]]; after = ''; never = ['x1', 'x6']");
    let (strategy, state) = files_at(solver.unwrap(), 0.05);
    let resumed = resumed(&strategy, &state, 2e-3);
    assert!(resumed.locked && resumed.certificate.exploitability <= 2e-3);
    let openings = resumed.strategy.policy(&Round::default()).unwrap().actions;
    assert!(!openings.iter().any(|&bid| is_on(bid, 1) || is_on(bid, 6)), "{openings:?}");
}

#[test]
fn a_bad_lock_is_refused_with_its_line() {
    let game = game("dahua", [2, 2], 6);
    for (text, words) in [
        ("", "line 1: it has no lock"),
        ("after = ''", "`after` is outside any lock"),
        ("version = 2; [[lock]]", "format version 2"),
        ("[[lock]]; never = 'x1'", "say which bids it follows"),
        ("[[lock]]; after = ''", "limits nothing"),
        ("[[lock]]; after = ''; always = 'x1'", "line 3: a lock has no `always`"),
        ("[[lock]]; after = '2x3 1x3'; never = 'x1'", "line 2: "),
        ("[[lock]]; after = ''; never = 'challenge'", "line 3: "),
        ("[[lock]]; after = ''; never = 'x7'", "no bid `x7` is legal"),
        ("[[lock]]; after = ''; never = []", "this list is empty"),
        ("[[lock]]; after = '4x6'; never = 'challenge'", "leaves 11 nothing to do"),
        ("[[lock]]; after = ''; hands = '444'; never = 'x1'", "no hand holds `444`"),
        ("[[lock]]; after = ''; play = { 1x2 = 0.5, 1x3 = 0.2 }", "sum to 0.700"),
        ("[[lock]]; after = ''; play = { 1x2 = 60, 1x3 = 40 }", "`60` is no probability"),
        ("[[lock]]; after = ''; play = '1x2'; never = 'x1'", "`play` gives the whole mix"),
        (
            "[[lock]]; after = ''; play = '1x2'; [[lock]]; after = ''; never = 'x1'",
            "line 4: an earlier lock",
        ),
    ] {
        let error = locked(&game, text, Options::default()).unwrap_err();
        assert!(error.is_bad_input() && error.to_string().contains(words), "{text}: {error}");
    }
}

#[test]
fn locks_are_refused_at_another_table() {
    let locks =
        Locks::from_toml("[[lock]]\nafter = ''\nnever = 'x1'", &game("dahua", [1, 1], 6)).unwrap();
    let refusal =
        Solver::new(&game("dahua", [2, 2], 6), Some(locks), &Budget::unlimited()).err().unwrap();
    assert!(refusal.to_string().contains("dice 1,1, not 2,2"), "{refusal}");
}
