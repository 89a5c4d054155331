//! What `bayes` promises: true figures, doubt, and a mix that agrees with them.

use dice::Silent;
use dice::policy::InfoSet;
use dice::{Action, AdviceOptions, ArenaOptions, Budget, Game, Profiles, Referee};
use rand::{RngExt, SeedableRng};

use crate::{assert_near, rule_sets, table};

fn advise(game: &Game, hand: &str, bids: &str) -> dice::Advice {
    let round = game.parse_round(bids).unwrap();
    let hand = game.parse_hand(game.turn(&round), hand).unwrap();
    game.advise(&round, &hand, &AdviceOptions::default()).unwrap()
}

/// For each tenth of `win`, by how much each of its turns ended better than that.
fn surprises(game: &Game, rounds: u64) -> [Vec<f64>; 10] {
    let adviser = game.adviser(&AdviceOptions::default()).unwrap();
    let typical = game.player("typical", &Profiles::default()).unwrap().policy(game).unwrap();
    let mut luck = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let mut tenths: [Vec<f64>; 10] = Default::default();
    for number in 0..rounds {
        let (mut referee, me) = (Referee::deal(game, number), number as usize % game.players());
        let mut wins = Vec::new();
        while let Some(seat) = referee.turn() {
            let (round, hand) = (referee.round(), &referee.hands()[seat]);
            let mut action = typical
                .act(
                    InfoSet { game, round, seat, hand, full_cup: 5 },
                    luck.random(),
                    &Budget::unlimited(),
                )
                .unwrap();
            if seat == me {
                let advice = adviser.advise(round, hand).unwrap();
                action = advice.draw(luck.random());
                wins.push(advice.options.iter().find(|c| c.action == action).unwrap().win.unwrap());
            }
            referee.act(action).unwrap();
        }
        let survived = f64::from(referee.showdown().unwrap().loser != me);
        wins.iter().for_each(|win| tenths[(win * 9.999) as usize].push(survived - win));
    }
    tenths
}

/// A quick sample has a wide error. The example `calibration` takes a large one, at five dice each.
fn assert_calibrated(cups: &[usize], rounds: u64) {
    let tenths = surprises(&table("dahua", cups), rounds);
    let filled: Vec<_> = tenths.iter().filter(|turns| turns.len() >= 150).collect();
    assert!(filled.len() >= 2);
    for turns in filled {
        let error = turns.iter().map(|gap| gap * gap).sum::<f64>().sqrt() / turns.len() as f64;
        assert_near(turns.iter().sum::<f64>() / turns.len() as f64, 0.0, 0.03 + 2.0 * error);
    }
}

#[test]
fn win_comes_true_with_two_players() {
    assert_calibrated(&[2; 2], 3000);
}

#[test]
fn win_comes_true_with_three_players() {
    assert_calibrated(&[2; 3], 900);
}

#[test]
fn win_comes_true_with_four_players() {
    assert_calibrated(&[2; 4], 1600);
}

#[test]
fn win_comes_true_with_six_players() {
    assert_calibrated(&[1; 6], 2400);
}

#[test]
fn a_bid_that_habit_hardly_explains_is_doubted() {
    let advice = advise(&table("bar", &[5; 6]), "14446", "16x4");
    assert_eq!(advice.action, Action::Challenge);
    // The dice alone make it false 93% of the time.
    assert_near(advice.options[0].probability, 0.93, 0.04);
}

#[test]
fn a_mix_adds_up_under_every_rule_set_and_draws_follow_it() {
    for (rules, players) in rule_sets().flat_map(|rules| [(rules, 2), (rules, 3)]) {
        let advice = advise(&table(rules, &vec![2; players]), "35", "");
        assert_near(advice.options.iter().map(|choice| choice.mix.unwrap()).sum(), 1.0, 1e-9);
        for choice in &advice.options {
            let draws = (0..1000).map(|seed| advice.draw(seed));
            let share = draws.filter(|&action| action == choice.action).count() as f64 / 1000.0;
            assert_near(share, choice.mix.unwrap(), 0.06);
        }
    }
}

#[test]
fn it_mixes_only_among_actions_within_two_points_of_its_best() {
    let game = table("dahua", &[5, 5]);
    let typical = game.player("typical", &Profiles::default()).unwrap().policy(&game).unwrap();
    let mut positions = vec![advise(&game, "23446", "2x4 3x4 4x4 5x4")];
    let mut luck = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    for deal in 0..60 {
        let mut referee = Referee::deal(&game, deal);
        while let Some(seat) = referee.turn() {
            let (round, hand) = (referee.round(), &referee.hands()[seat]);
            positions.push(game.advise(round, hand, &AdviceOptions::default()).unwrap());
            referee
                .act(
                    typical
                        .act(
                            InfoSet { game: &game, round, seat, hand, full_cup: 5 },
                            luck.random(),
                            &Budget::unlimited(),
                        )
                        .unwrap(),
                )
                .unwrap();
        }
    }
    for advice in positions {
        let best = advice.options.iter().filter_map(|choice| choice.win).fold(0.0, f64::max);
        let played: Vec<_> =
            advice.options.iter().filter(|choice| choice.mix > Some(0.0)).collect();
        assert!(played.iter().all(|choice| choice.win >= Some(best - 0.02)), "{advice:?}");
        assert!(played.iter().any(|choice| choice.action == advice.action), "{advice:?}");
    }
}

#[test]
fn it_wins_65_percent_against_the_simple_models() {
    let game = table("dahua", &[5, 5]);
    let player = |name| game.player(name, &Profiles::default()).unwrap();
    for other in ["threshold", "odds"] {
        let arena =
            game.arena(&[player("bayes"), player(other)], &ArenaOptions::default(), &Silent);
        assert!(arena.unwrap().players[0].win.rate > 0.65, "{other}");
    }
}
