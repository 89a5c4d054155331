//! The arena, and a person's session.

use dice::Silent;
use dice::{ArenaOptions, Error, Game, Profiles, Session, Tournament};

use crate::{assert_near, assert_refused, rule_sets, table};

fn arena(
    game: &Game,
    names: &[&str],
    rounds: u64,
    learn: Option<u64>,
) -> Result<Tournament, Error> {
    let players: Vec<_> =
        names.iter().map(|n| game.player(n, &Profiles::default()).unwrap()).collect();
    let mut options = ArenaOptions::default();
    (options.rounds, options.learn) = (rounds, learn);
    game.arena(&players, &options, &Silent)
}

#[test]
fn bayes_beats_the_simpler_models() {
    for rival in ["threshold", "odds"] {
        let results = arena(&table("dahua", &[5, 5]), &["bayes", rival], 600, None).unwrap();
        assert!(results.players[0].win.rate > 0.55, "{results:?}");
    }
}

#[test]
fn a_profile_helps_against_a_bluffer() {
    let results = arena(&table("dahua", &[2, 2]), &["bayes", "bluffer"], 3000, Some(200)).unwrap();
    let learning = results.learning.unwrap();
    assert!(learning.gain.lower > 0.0, "{learning:?}");
    assert_near(learning.gain.rate, learning.player.win.rate - results.players[0].win.rate, 1e-12);
}

#[test]
fn rotation_makes_equals_equal_at_unequal_cups() {
    let results = arena(&table("dahua", &[5, 1, 3]), &["odds", "odds"], 2999, None).unwrap();
    assert_eq!(results.rounds, 3000);
    for player in &results.players {
        assert_near(player.loss.rate, 1.0 / 3.0, 3.5 * player.loss.standard_error);
        assert_near(player.loss.upper - player.loss.lower, 3.92 * player.loss.standard_error, 1e-3);
    }
    assert_near(results.players.iter().map(|player| player.win.rate).sum(), 1.0, 1e-12);
}

#[test]
fn threads_do_not_change_the_results() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| arena(&table("bar", &[2, 2]), &["bayes", "bold"], 60, Some(80)).unwrap())
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn every_player_plays_legally_under_every_rule_set() {
    for rules in rule_sets() {
        for names in [&["bayes", "threshold"][..], &["bayes", "odds", "threshold", "bluffer"]] {
            let results =
                arena(&table(rules, &[2, 1, 5, 1][..names.len()]), names, 12, None).unwrap();
            assert_near(results.players.iter().map(|player| player.loss.rate).sum(), 1.0, 1e-12);
        }
    }
}

#[test]
fn an_arena_refuses_nonsense_and_can_be_cancelled() {
    let game = table("dahua", &[2, 2]);
    assert_refused(arena(&game, &["odds"], 10, None), "2 seats");
    assert_refused(arena(&game, &["odds", "odds"], u64::MAX, None), "rounds");
    assert_refused(arena(&game, &["timid", "odds"], 10, Some(10)), "only a model");
    assert_refused(game.player("oracle", &Profiles::default()), "bluffer");
    let player = game.player("odds", &Profiles::default()).unwrap();
    let stopped = game.arena(&[player.clone(), player], &ArenaOptions::default(), &|_| false);
    assert!(matches!(stopped, Err(Error::Stopped(base::Stop::Cancelled))));
}

#[test]
fn a_session_scores_each_showdown_and_survives_mistakes() {
    fn sendable(_: &impl Send) {}
    let game = table("plain", &[2, 3, 2]);
    let opponent = game.player("typical", &Profiles::default()).unwrap();
    let mut session = Session::new(&game, opponent, 0, 5).unwrap();
    sendable(&session);
    let start = session.view().clone();
    assert_refused(session.say("liar"), "no bid");
    assert_refused(session.say("9x2"), "1 to 7");
    assert_refused(session.next_round(), "not over");
    assert_eq!(*session.view(), start);

    let mut losses = 0;
    for number in 0..30 {
        if session.view().showdown.is_none() && !session.view().can_challenge {
            session.say("two threes").unwrap();
        }
        if session.view().can_challenge {
            session.say("开").unwrap();
        }
        let view = session.view().clone();
        let showdown = view.showdown.unwrap();
        let total: usize = showdown.hands.iter().map(|hand| hand.count(showdown.bid.face())).sum();
        let loser =
            if total >= showdown.bid.count() { showdown.challenger } else { showdown.bidder };
        losses += u64::from(loser == view.seat);
        assert_eq!(
            (view.seat, view.losses, &view.hand),
            (number % 3, losses, &showdown.hands[view.seat])
        );
        assert_refused(session.say("7x6"), "over");
        session.next_round().unwrap();
    }
    assert!(losses > 0);
}
