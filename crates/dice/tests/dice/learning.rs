//! Estimating habits, and keeping them.

use dice::Silent;
use dice::{ArenaOptions, Doubtful, Game, Habits, Log, Player, Profile, Profiles};

use crate::{assert_near, assert_refused, sheet, table};

/// Rounds of a simulated player, "subject", against the threshold model.
fn simulate(game: &Game, habits: Habits, rounds: u64, seed: u64) -> Log {
    let other = game.player("threshold", &Profiles::default()).unwrap();
    let mut options = ArenaOptions::default();
    (options.rounds, options.seed, options.log) = (rounds, seed, true);
    let players = [Player::simulated("subject", habits), other];
    game.arena(&players, &options, &Silent).unwrap().log.unwrap()
}

fn subject(log: Log) -> Profile {
    Profiles::default().learn(&[log], Doubtful::Ask, &Silent).unwrap().players.remove(0)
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
    let log = simulate(&game, Habits::new(0.7, 0.1, 0.25, 0.5).unwrap(), 300, 1);
    assert_eq!(Log::parse(&sheet(&log), &game, false).unwrap(), log);
    let blind = sheet(&log).replacen("cup", "ignored", 1);
    let (seen, unseen) = (subject(log), subject(Log::parse(&blind, &game, false).unwrap()));
    assert_eq!((seen.cups_seen, unseen.cups_seen), (300, 0));
    assert_near(unseen.risk.estimate, 0.25, 0.1);
    assert!(unseen.honesty.upper - unseen.honesty.lower > seen.honesty.upper - seen.honesty.lower);
}

const FRIDAY: [&str; 3] = [
    "Ann 3x4, Bob 4x4, Ann liar\n",
    "Bob 2x2, Ann 3x3, Bob 4x3, Ann liar\n",
    "Ann 3x6 (12366), Bob liar\n",
];

/// The rounds that are new, known and replaced, when a file of this name is learnt.
fn learn(
    profiles: &mut Profiles,
    name: &str,
    rounds: &[&str],
    doubtful: Doubtful,
) -> Result<[usize; 3], dice::Error> {
    let log = Log::parse(&rounds.concat(), &table("dahua", &[5, 5]), false)?.named(name);
    let learnt = profiles.learn(&[log], doubtful, &Silent)?;
    Ok([learnt.new_rounds, learnt.known_rounds, learnt.replaced_rounds])
}

fn after_friday() -> Profiles {
    let mut profiles = Profiles::default();
    assert_eq!(learn(&mut profiles, "friday", &FRIDAY, Doubtful::Ask).unwrap(), [3, 0, 0]);
    profiles
}

#[test]
fn a_log_that_is_known_or_has_grown_adds_only_what_is_new() {
    let mut profiles = after_friday();
    let mut counts =
        |name, rounds: &[&str]| learn(&mut profiles, name, rounds, Doubtful::Ask).unwrap();
    assert_eq!(counts("friday", &FRIDAY), [0, 3, 0]);
    assert_eq!(counts("copy", &[&FRIDAY.concat().to_uppercase()]), [0, 3, 0]);
    assert_eq!(counts("friday", &[&FRIDAY.concat(), FRIDAY[0]]), [1, 3, 0]);
    assert_eq!(counts("without its top", &[FRIDAY[1], FRIDAY[2], FRIDAY[0]]), [0, 3, 0]);
    assert_eq!(profiles.players()[0].rounds, 4);
}

#[test]
fn two_evenings_that_open_with_the_same_round_lose_nothing() {
    let mut profiles = after_friday();
    let saturday = [FRIDAY[0], "Bob 5x5, Ann liar\n", "Ann 2x5, Bob 3x5, Ann liar\n"];
    assert_eq!(learn(&mut profiles, "saturday", &saturday, Doubtful::Ask).unwrap(), [3, 0, 0]);
    assert_eq!(profiles.players()[0].rounds, 6);
}

#[test]
fn independent_logs_lose_nothing_however_few_the_dice() {
    let mut profiles = Profiles::default();
    for seed in 0..12 {
        let log = simulate(&table("dahua", &[1, 1]), Habits::default(), 200, seed)
            .named(&format!("{seed}.csv"));
        assert_eq!(profiles.learn(&[log], Doubtful::Ask, &Silent).unwrap().new_rounds, 200);
    }
}

#[test]
fn a_log_that_may_be_a_correction_gets_a_question() {
    let corrected = [FRIDAY[0], "Bob 2x2, Ann 3x3, Bob 5x3, Ann liar\n", FRIDAY[2]];
    let mut profiles = after_friday();
    assert_refused(learn(&mut profiles, "friday", &corrected, Doubtful::Ask), "correction");
    assert_eq!(profiles, after_friday());

    learn(&mut profiles, "friday", &corrected, Doubtful::Correction).unwrap();
    let mut right_at_once = Profiles::default();
    learn(&mut right_at_once, "friday", &corrected, Doubtful::Ask).unwrap();
    assert_eq!(profiles, right_at_once);

    let mut both = after_friday();
    assert_eq!(learn(&mut both, "friday", &corrected, Doubtful::Separate).unwrap(), [3, 0, 0]);
    assert_eq!(both.players()[0].rounds, 6);
    assert_eq!(learn(&mut both, "friday", &corrected, Doubtful::Ask).unwrap(), [0, 3, 0]);
}

#[test]
fn the_file_round_trips_and_a_bad_one_is_refused() {
    let logs = [simulate(&table("bar", &[5, 2, 3]), Habits::default(), 21, 0)];
    let mut profiles = Profiles::default();
    profiles.learn(&logs, Doubtful::Ask, &Silent).unwrap();
    let good = profiles.to_json();
    assert_eq!(Profiles::from_json(&good).unwrap(), profiles);
    for (bad, words) in [
        (good[..good.len() / 2].to_owned(), "damaged"),
        (good.replace("\"version\":2", "\"version\":3"), "update Bluff"),
        (good.replace("\"table\":0", "\"table\":9"), "does not fit"),
        (good.replace("\"rounds\":21}", "\"rounds\":22}"), "damaged"),
        ("{\"name\": \"something else\"}".to_owned(), "not a profiles file"),
    ] {
        assert_refused(Profiles::from_json(&bad), words);
    }
}

#[test]
fn a_file_of_each_version_reads() {
    for file in
        [include_str!("../fixtures/profiles-v1.json"), include_str!("../fixtures/profiles-v2.json")]
    {
        let mut profiles = Profiles::from_json(file).unwrap();
        assert_eq!(profiles.opponents("bob").unwrap(), [profiles.players()[1].habits()]);
        let log = [include_str!("../fixtures/log.txt")];
        assert_eq!(learn(&mut profiles, "log.txt", &log, Doubtful::Ask).unwrap(), [0, 3, 0]);
    }
}

/// Rounds without cups, none of which is like another.
fn season(rounds: usize) -> Vec<String> {
    let round = |n| format!("Ann {}x{}, Bob 9x{}, Ann liar\n", 1 + n % 7, 2 + n % 5, 2 + n / 35);
    (0..rounds).map(round).collect()
}

/// The rounds that are kept after each of these files is learnt in turn. Only the last ones are corrections.
fn kept(files: &[(&str, Vec<usize>)], corrections: usize) -> Result<usize, dice::Error> {
    let (mut profiles, season) = (Profiles::default(), season(100));
    for (place, (name, rounds)) in files.iter().enumerate() {
        let doubtful =
            if place + corrections < files.len() { Doubtful::Ask } else { Doubtful::Correction };
        let rounds: Vec<&str> = rounds.iter().map(|&round| &*season[round]).collect();
        learn(&mut profiles, name, &rounds, doubtful)?;
    }
    Ok(profiles.players()[0].rounds)
}

#[test]
fn a_correction_replaces_no_round_of_another_evening() {
    let without =
        |struck: &[usize]| ("friday", (0..10).filter(|round| !struck.contains(round)).collect());
    let season = ("season", Vec::from_iter(0..60));
    let files = [without(&[]), season.clone(), without(&[3]), without(&[3, 6])];
    assert_eq!(kept(&files, 2).unwrap(), 58);
    assert_eq!(kept(&[season, ("friday", (0..10).chain([99]).collect())], 1).unwrap(), 61);
}

#[test]
fn each_kind_of_correction_is_noticed() {
    let file = |rounds: &[usize]| ("log", rounds.to_vec());
    let joined = ("all", (10..60).chain([0, 99, 2]).chain(60..70).collect());
    for (files, rounds) in [
        (vec![file(&[0, 1, 2]), file(&[0, 2, 3, 4])], 4),
        (vec![file(&[0, 1, 2]), file(&[0, 9, 1, 2, 3, 4])], 6),
        (vec![file(&[0]), file(&[35])], 1),
        (vec![("first", (10..60).collect()), file(&[0, 1, 2]), joined], 63),
    ] {
        assert_refused(kept(&files, 0), "correction");
        assert_eq!(kept(&files, 1).unwrap(), rounds);
    }
    // A file that has lost its top keeps those rounds, unless it is said to be a correction.
    let files = [("log", (0..20).collect()), ("log", (1..20).collect())];
    assert_eq!([0, 1].map(|corrections| kept(&files, corrections).unwrap()), [20, 19]);
}
