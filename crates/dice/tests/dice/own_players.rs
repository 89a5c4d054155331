//! The referee, and players that a user of the library writes.

use dice::Silent;
use dice::policy::{self, Mix, Policy};
use dice::{Action, AdviceOptions, ArenaOptions, Bid, Error, Game, Habits, Hand, Model, Player};
use dice::{Profiles, Referee, Round, Rules, Tournament};

use crate::{assert_near, assert_refused, rule_sets, table};

/// Opens with this mix, and challenges every bid.
struct Opens(Mix);

impl Policy for Opens {
    fn mix(&self, round: &Round, _: &Hand) -> Result<Mix, policy::Error> {
        Ok(round.last().map_or(self.0.clone(), |_| vec![(Action::Challenge, 1.0)]))
    }
}

struct Broken;

impl Policy for Broken {
    fn mix(&self, _: &Round, _: &Hand) -> Result<Mix, policy::Error> {
        Err("it is broken".into())
    }
}

fn bid(count: usize, face: usize) -> Action {
    Action::Bid(Bid::new(count, face))
}

fn arena(game: &Game, first: Player, learn: Option<u64>) -> Result<Tournament, Error> {
    let mut options = ArenaOptions::default();
    (options.rounds, options.learn) = (4000, learn);
    game.arena(
        &[first, game.policy_player("sure", Opens(vec![(bid(2, 6), 1.0)]))],
        &options,
        &Silent,
    )
}

#[test]
fn a_policy_gives_every_hand_its_own_mix() {
    /// Opens with one of its lowest die.
    struct Lowest;

    impl Policy for Lowest {
        fn mix(&self, _: &Round, hand: &Hand) -> Result<Mix, policy::Error> {
            let face = hand.to_string()[..1].parse().unwrap();
            Ok(vec![(bid(1, face), 1.0)])
        }
    }

    let game = table("dahua", &[2, 2]);
    let hands = ["56", "23"].map(|hand| game.parse_hand(0, hand).unwrap());
    let mixes =
        Lowest.mixes(&game.parse_round("").unwrap(), &hands, &base::Budget::unlimited()).unwrap();
    assert_eq!(mixes, [[(bid(1, 5), 1.0)], [(bid(1, 2), 1.0)]]);
}

#[test]
fn the_referee_takes_exactly_the_actions_that_it_lists() {
    for (rules, seed) in rule_sets().zip(0..) {
        let game = table(rules, &[2, 5, 1]);
        let mut referee = Referee::deal(&game, seed);
        while referee.turn().is_some() {
            let actions = referee.actions();
            let bids = (0..16).flat_map(|count| (2..8).map(move |face| bid(count, face)));
            for action in bids.chain([Action::Challenge]) {
                assert_eq!(
                    referee.clone().act(action).is_ok(),
                    actions.contains(&action),
                    "{rules}"
                );
            }
            referee.act(actions[actions.len() / 3]).unwrap();
        }
        let showdown = referee.showdown().unwrap();
        assert_eq!((0..3).map(|seat| showdown.payoff(seat)).sum::<i32>(), 0);
        assert!(referee.actions().is_empty() && referee.act(Action::Challenge).is_err());
    }
}

#[test]
fn a_deal_must_fit_its_table() {
    let game = table("dahua", &[2, 1]);
    let hand = game.hand(0, &[3, 4]).unwrap();
    assert_refused(Referee::new(&game, vec![hand.clone()]), "2 seats");
    assert_refused(Referee::new(&game, vec![hand.clone(), hand]), "holds 1");
}

#[test]
fn a_policy_is_played_by_its_mix() {
    let game = table("plain", &[1, 1]);
    let mixed = game.policy_player("mine", Opens(vec![(bid(1, 6), 0.25), (bid(2, 6), 0.75)]));
    // Of two dice, one is a six with probability 11/36, and both with 1/36.
    let expected = (0.25 * 11.0 / 36.0 + 0.75 / 36.0 + 35.0 / 36.0) / 2.0;
    assert_near(arena(&game, mixed, None).unwrap().players[0].win.rate, expected, 0.012);
}

#[test]
fn a_bad_player_is_an_error() {
    let game = table("plain", &[1, 1]);
    let run = |mix| arena(&game, game.policy_player("mine", Opens(mix)), None);
    for mix in [vec![], vec![(bid(1, 6), f64::NAN)], vec![(bid(1, 5), 2.0), (bid(1, 6), -1.0)]] {
        assert_refused(run(mix), "sum to 1");
    }
    assert_refused(run(vec![(bid(3, 6), 1.0)]), "1 to 2");
    assert_refused(arena(&game, game.policy_player("mine", Broken), None), "it is broken");
    let elsewhere = table("plain", &[2, 2]).policy_player("mine", Broken);
    assert_refused(arena(&game, elsewhere, None), "another table");
}

#[test]
fn who_can_learn_does_not_depend_on_a_name() {
    let game = table("plain", &[1, 1]);
    let learns = |player| arena(&game, player, Some(10));
    assert!(learns(Player::advised("mine", AdviceOptions::default())).is_ok());
    assert!(learns(game.player("odds:bold", &Profiles::default()).unwrap()).is_ok());
    assert_refused(learns(Player::simulated("bayes", Habits::default())), "only a model");
    assert_refused(learns(game.policy_player("bayes", Broken)), "only a model");
}

#[test]
fn the_library_never_solves_unasked() {
    let mut options = AdviceOptions::default();
    options.model = Model::Equilibrium;
    let game = table("dahua", &[5, 5]);
    let hand = game.parse_hand(0, "12336").unwrap();
    assert!(matches!(game.advise(&Round::default(), &hand, &options), Err(Error::NoStrategy)));
    assert!(matches!(game.player("equilibrium", &Profiles::default()), Err(Error::NoStrategy)));
}

#[test]
fn rules_that_lack_a_later_switch_still_open() {
    let mut older = serde_json::to_value(Rules::preset("perudo").unwrap()).unwrap();
    older.as_object_mut().unwrap().remove("palifico").unwrap();
    assert_eq!(serde_json::from_value::<Rules>(older).unwrap().name(), Some("perudo"));
}
