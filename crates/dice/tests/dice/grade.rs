//! Grades, against brute force and a published value.

use dice::Silent;
use dice::equilibrium::{Options, solve};
use dice::policy::{Error, Mix, Policy};
use dice::{Action, Budget, Game, Grade, Hand, Player, Profiles, Round};

use crate::{assert_near, assert_refused, house, rule_sets, table};

fn actions(game: &Game, round: &Round) -> Vec<Action> {
    let bids = game.raises(round).into_iter().map(Action::Bid);
    bids.chain(round.last().map(|_| Action::Challenge)).collect()
}

/// Weighs each action by a hash of the history and the hand, raised to a power. At 0 it is uniform.
#[derive(Clone)]
struct Arbitrary(Game, i32);

impl Policy for Arbitrary {
    fn mix(&self, round: &Round, hand: &Hand) -> Result<Mix, Error> {
        let weigh = |action: Action| {
            let hash = format!("{round} {hand} {action}")
                .bytes()
                .fold(0, |hash, byte| (31 * hash + u32::from(byte)) % 101);
            (action, f64::from(1 + hash).powi(self.1))
        };
        let mix: Mix = actions(&self.0, round).into_iter().map(weigh).collect();
        let total: f64 = mix.iter().map(|part| part.1).sum();
        Ok(mix.into_iter().map(|(action, weight)| (action, weight / total)).collect())
    }
}

fn grade(game: &Game, player: &Player) -> Grade {
    game.grade(player, &Budget::unlimited()).unwrap()
}

/// What `mine` wins at best in `seat`, from the policy's hands that come with these weights.
fn best(
    policy: &Arbitrary,
    round: &Round,
    seat: usize,
    mine: &Hand,
    theirs: &[(Hand, f64)],
) -> f64 {
    let game = &policy.0;
    let is_mine = game.turn(round) == seat;
    let worth = |action: Action| {
        let share =
            |hand| policy.mix(round, hand).unwrap().iter().find(|part| part.0 == action).unwrap().1;
        let theirs = theirs
            .iter()
            .map(|(hand, w)| (hand.clone(), if is_mine { *w } else { w * share(hand) }));
        let Action::Bid(bid) = action else {
            let held = |hand: &Hand| game.matching(round, hand).unwrap();
            let wins = |(hand, _): &(Hand, f64)| {
                (held(mine) + held(hand) < round.last().unwrap().count()) == is_mine
            };
            return theirs.filter(wins).map(|part| part.1).sum();
        };
        let mut next = round.clone();
        game.bid(&mut next, bid).unwrap();
        best(policy, &next, seat, mine, &theirs.collect::<Vec<_>>())
    };
    let worths = actions(game, round).into_iter().map(worth);
    if is_mine { worths.fold(0.0, f64::max) } else { worths.sum() }
}

#[test]
fn a_small_game_is_graded_as_brute_force_does() {
    for (rules, power) in rule_sets().zip([1, 3, 8].into_iter().cycle()) {
        let (cups, sides) =
            if house(rules).to_toml().contains("baozi = true") { ([1, 1], 2) } else { ([2, 1], 2) };
        let game = Game::new(house(rules), &cups, sides).unwrap();
        let (policy, deal) = (Arbitrary(game.clone(), power), |seat| game.hands(seat).unwrap());
        let won = |seat: usize| -> f64 {
            deal(seat)
                .iter()
                .map(|(hand, p)| p * best(&policy, &Round::default(), seat, hand, &deal(1 - seat)))
                .sum()
        };
        let grade = grade(&game, &game.policy_player("any", policy.clone()));
        assert!(grade.complete, "{rules}");
        assert_near(grade.upper, won(0), 1e-12);
        assert_near(grade.lower, 1.0 - won(1), 1e-12);
    }
}

#[test]
fn the_uniform_policy_has_openspiels_exploitability() {
    let game = table("openspiel", &[1, 1]);
    let grade = grade(&game, &game.policy_player("uniform", Arbitrary(game.clone(), 0)));
    assert!(grade.complete);
    assert_near(grade.exploitability, 0.780_744_323_192_239_8, 1e-12);
}

#[test]
fn a_pruned_grade_finds_most_of_what_is_proved_and_never_more() {
    let game = table("dahua", &[2, 2]);
    let solution = solve(&game, &Options::default().target(0.05), &Silent).unwrap();
    let (proved, strategy) = (solution.certificate, solution.strategy);
    let found = grade(&game, &game.policy_player("hidden", strategy.clone()));
    assert!((0.9..1.000001).contains(&(found.exploitability / proved.exploitability)), "{found:?}");
    let known = grade(&game, &Player::stored("stored", vec![strategy]));
    assert!(known.complete && (known.lower, known.upper) == (proved.lower, proved.upper));
}

#[test]
fn a_leak_says_where_with_what_and_how_much() {
    /// Opens 1x2, and challenges everything.
    struct Sceptic;
    impl Policy for Sceptic {
        fn mix(&self, round: &Round, _: &Hand) -> Result<Mix, Error> {
            Ok(vec![(round.last().map_or("1x2".parse()?, |_| Action::Challenge), 1.0)])
        }
    }
    let game = table("plain", &[1, 1]);
    let grade = grade(&game, &game.policy_player("sceptic", Sceptic));
    assert_near(grade.upper, 1.0, 1e-12);
    assert!(grade.leaks.is_sorted_by(|a, b| a.cost >= b.cost));
    assert!(grade.leaks.iter().map(|leak| leak.cost).sum::<f64>() <= grade.exploitability + 1e-12);
    let leak =
        grade.leaks.iter().find(|leak| leak.seat == 1 && leak.bids.to_string() == "1x6").unwrap();
    assert_near(leak.share, 1.0 / 6.0, 1e-12);
    assert_eq!(
        leak.note,
        "After 1x6, with 0 to 1 matching (1, 2, 3 and 3 more), it challenges and loses 100%."
    );
}

#[test]
fn a_larger_table_and_a_bad_limit_are_refused() {
    let ask = |game: &Game, time_limit| {
        game.grade(
            &game.player("odds", &Profiles::default()).unwrap(),
            &Budget::within(time_limit, None, &Silent)?,
        )
    };
    assert_refused(ask(&table("dahua", &[1, 1, 1]), None), "two players, not 3");
    assert_refused(ask(&table("dahua", &[1, 1]), Some(0.0)), "seconds above 0");
    assert_refused(ask(&table("dahua", &[90, 90]), None), "at most");
}
