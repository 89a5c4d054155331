//! Estimating habits, and keeping them.

use std::fs;

use dice::{ArenaOptions, Game, Habits, Log, Profile, Profiles};
use zerosum::Silent;

use crate::{assert_near, assert_refused, table};

/// Rounds of a simulated player, "subject", against the threshold model.
fn simulate(game: &Game, habits: Habits, rounds: u64, seed: u64) -> Log {
    let other = game.player("threshold", &Profiles::default()).unwrap();
    let mut options = ArenaOptions::default();
    (options.rounds, options.seed, options.log) = (rounds, seed, true);
    let players = [game.simulated_player("subject", habits), other];
    game.arena(&players, &options, &Silent).unwrap().log.unwrap()
}

fn subject(log: Log) -> Profile {
    Profiles::default().learn(&[log], &Silent).unwrap().players.remove(0)
}

#[test]
fn the_habits_of_simulated_players_are_recovered_within_honest_intervals() {
    let game = table("dahua", &[5, 5]);
    let truths = [[0.8, 0.1, 0.3, 0.3], [0.25, 0.6, 0.55, 0.5], [0.5, 0.2, 0.75, 0.8]];
    let (mut covered, mut all) = (0, 0);
    for (seed, truth) in (0..24).zip(truths.iter().cycle()) {
        let habits = Habits::new(truth[0], truth[1], truth[2], truth[3]).unwrap();
        let profile = subject(simulate(&game, habits, 400, seed));
        for (found, &truth) in
            [profile.honesty, profile.bluff, profile.risk, profile.jump].iter().zip(truth)
        {
            assert_near(found.estimate, truth, 0.15);
            assert!(found.upper - found.lower < 0.3, "{profile:?}");
            covered += u32::from((found.lower..=found.upper).contains(&truth));
            all += 1;
        }
    }
    assert!(covered * 100 >= all * 87, "{covered} of {all}");
}

#[test]
fn without_cups_the_risk_is_still_learnt_and_honesty_is_less_sure() {
    let game = table("dahua", &[3, 3]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log.csv");
    let log = simulate(&game, Habits::new(0.7, 0.1, 0.25, 0.5).unwrap(), 300, 1);
    log.save(&path).unwrap();
    assert_eq!(Log::load(&path, &game).unwrap(), log);
    let blind = fs::read_to_string(&path).unwrap().replacen("cup", "ignored", 1);
    let (seen, unseen) = (subject(log), subject(Log::parse(&blind, &game).unwrap()));
    assert_eq!((seen.cups_seen, unseen.cups_seen), (300, 0));
    assert_near(unseen.risk.estimate, 0.25, 0.1);
    assert!(unseen.honesty.upper - unseen.honesty.lower > seen.honesty.upper - seen.honesty.lower);
}

#[test]
fn a_round_is_counted_once() {
    let game = table("dahua", &[5, 5]);
    let mut profiles = Profiles::default();
    let mut new = |text: &str| {
        profiles.learn(&[Log::parse(text, &game).unwrap()], &Silent).unwrap().new_rounds
    };
    let (short, long) = ("Ann 3x4, Bob liar\n", "Bob 2x2, Ann 3x3, Bob liar\n");
    let seen = "Ann 3x6 (12366), Bob liar\n";
    assert_eq!(new(&[short, short, long, seen].concat()), 4);
    assert_eq!(new(&[short, short, long, seen].concat().to_uppercase()), 0);
    assert_eq!(new(&[short, short, long, seen, short].concat()), 1, "the log grew");
    assert_eq!(new(&[long, seen].concat()), 0, "its top was cut off");
    assert_eq!(new(seen), 0);
    assert_eq!(new(&["Bob 5x5, Ann liar\n", short].concat()), 2, "another night");
}

#[test]
fn the_file_round_trips_and_a_bad_one_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/profiles.json");
    let logs = [simulate(&table("bar", &[5, 2, 3]), Habits::default(), 21, 0)];
    let mut expected = Profiles::default();
    assert_eq!(
        Profiles::update(&path, &logs, &Silent).unwrap(),
        expected.learn(&logs, &Silent).unwrap()
    );
    assert_eq!(Profiles::load(&path).unwrap(), expected);
    assert_eq!(Profiles::update(&path, &logs, &Silent).unwrap().known_rounds, 21);

    let good = fs::read_to_string(&path).unwrap();
    for (bad, words) in [
        (good[..good.len() / 2].to_owned(), "damaged"),
        (good.replace("\"version\":1", "\"version\":2"), "update Bluff"),
        (good.replace("\"table\":0", "\"table\":9"), "does not fit"),
        ("{\"name\": \"something else\"}".to_owned(), "not a profiles file"),
    ] {
        fs::write(&path, &bad).unwrap();
        assert_refused(Profiles::update(&path, &logs, &Silent), words);
        assert_eq!(fs::read_to_string(&path).unwrap(), bad);
    }
}

#[test]
fn a_file_of_version_one_still_reads() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/profiles-v1.json");
    let mut profiles = Profiles::load(path.as_ref()).unwrap();
    assert_eq!(profiles.opponents("bob").unwrap(), [profiles.players()[1].habits()]);
    let log = Log::parse(include_str!("../fixtures/log.txt"), &table("dahua", &[5, 5])).unwrap();
    let learnt = profiles.learn(&[log], &Silent).unwrap();
    assert_eq!((learnt.new_rounds, learnt.known_rounds), (0, 3));
}
