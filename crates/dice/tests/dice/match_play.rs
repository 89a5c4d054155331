//! Matches in the arena, and against a person.

use dice::Silent;
use dice::{Action, AdviceOptions, ArenaOptions, Game, Log, Player, Profiles, Session, Tournament};

use crate::{assert_near, assert_refused, sheet, solve_match, table};

fn named(game: &Game, name: &str) -> Player {
    game.player(name, &Profiles::default()).unwrap()
}

fn arena(game: &Game, players: &[Player], matches: u64) -> Tournament {
    game.arena(players, &ArenaOptions::default().rounds(matches).matches(true).log(true), &Silent)
        .unwrap()
}

#[test]
fn stored_strategies_win_the_match_as_often_as_was_proved() {
    let game = table("dahua", &[2, 1]);
    let solution = solve_match(&game, 0.002).unwrap();
    let stored = Player::stored(
        "stored",
        solution.strategy.rounds().iter().map(|round| round.strategy().clone()).collect(),
    );
    let results = arena(&game, &[stored.clone(), stored], 10_000);
    // A second round is played just if the opener, who has two dice, loses the first.
    let first = solution.values.rounds.iter().find(|round| round.dice == [2, 1]).unwrap();
    assert_near(results.rounds as f64 / 1e4, 2.0 - first.round.lower, 0.015);
    assert_near(results.players[0].win.rate + results.players[0].loss.rate, 1.0, 1e-12);
}

#[test]
fn the_log_of_an_arena_reads_back_whatever_is_called() {
    let rules = [
        "perudo",
        "preset = 'perudo'; calza = true; palifico_change = 'one-die'",
        "preset = 'bar'; pi = true; out_of_turn = true; penalty = 'drink'",
        "pi = true; penalty = 'shed-die'",
    ];
    for (rules, call) in rules.into_iter().zip([",palifico,", ",calza,", ",give-in,", ",pi,"]) {
        let game = table(rules, &[3, 2, 3]);
        let results = arena(
            &game,
            &["odds:timid,bold", "typical", "threshold"].map(|name| named(&game, name)),
            30,
        );
        assert_near(results.players.iter().map(|player| player.win.rate).sum(), 1.0, 1e-12);
        let log = results.log.unwrap();
        assert_eq!((results.matches, results.rounds), (Some(30), log.rounds() as u64));
        let sheet = sheet(&log);
        assert!(sheet.contains(call), "{rules}");
        assert!(Log::parse(&sheet, &game, false).unwrap() == log, "{rules}");
    }
}

#[test]
fn a_person_plays_to_the_end_of_a_match_and_is_asked_out_of_turn() {
    let game = table("preset = 'perudo'; calza = true; pi = true", &[2; 3]);
    let mut waited = false;
    for seed in 0..6 {
        let mut session = Session::new_match(&game, named(&game, "typical"), seed).unwrap();
        loop {
            let adviser = session.game().adviser(&AdviceOptions::default()).unwrap();
            while session.view().showdown.is_none() {
                assert_refused(session.say("99x6").map(drop), "not legal");
                waited |= session.view().can_say.contains(&Action::Wait);
                session.say(&session.hint(&adviser).unwrap().action.to_string()).unwrap();
            }
            assert_eq!(session.view().players[session.view().seat], 0);
            assert_near(session.review(&AdviceOptions::default()).unwrap().total_cost, 0.0, 1e-5);
            if session.is_over() {
                break;
            }
            session.next_round().unwrap();
        }
        let board = session.view().scoreboard.clone().unwrap();
        assert!(board.winner == Some(0) || board.out.contains(&0));
        assert_refused(session.next_round().map(drop), "match is over");
    }
    assert!(waited);
}
