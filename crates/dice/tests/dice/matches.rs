//! The referee of a match, and the switches that came with it.

use dice::{Action, Game, Match, Referee, Rules, Scoreboard, Showdown};
use rand::{RngExt, SeedableRng};

use crate::{assert_refused, house, rule_sets, table};

/// Plays a round from `hands` and `actions`. An action may start with its seat, as in `2:calza`.
fn play(game: &Game, hands: &str, actions: &str) -> Result<Referee, dice::Error> {
    let hands =
        hands.split(' ').enumerate().map(|(seat, hand)| game.parse_hand(seat, hand).unwrap());
    let mut referee = Referee::new(game, hands.collect())?;
    for action in actions.split(' ') {
        match action.split_once(':') {
            Some((seat, action)) => referee.act_for(seat.parse().unwrap(), action.parse()?)?,
            None => referee.act(action.parse()?)?,
        };
    }
    Ok(referee)
}

fn ending(game: &Game, hands: &str, actions: &str) -> Showdown {
    play(game, hands, actions).unwrap().showdown().unwrap().clone()
}

fn settle(contest: &mut Match, hands: &str, actions: &str) -> Scoreboard {
    let showdown = ending(contest.game().unwrap(), hands, actions);
    contest.settle(&showdown).unwrap().clone()
}

fn start(rules: &str, cups: &[usize]) -> Match {
    Match::new(&table(rules, cups)).unwrap()
}

#[test]
fn the_loser_drops_a_die_and_opens() {
    let board = settle(&mut start("dahua", &[2, 2]), "22 35", "2x2 challenge");
    assert_eq!((board.dice, board.seats, board.palifico), (vec![2, 1], vec![1, 0], false));
    let board = settle(&mut start("next_opener = 'winner'", &[2, 2]), "22 35", "2x2 challenge");
    assert_eq!(board.seats, [0, 1]);

    let mut contest = start("dahua", &[2, 1, 2]);
    let board = settle(&mut contest, "22 3 45", "2x2 challenge");
    assert_eq!((board.seats, board.out, board.winner), (vec![2, 0], vec![1], None));
    assert_refused(
        contest.settle(&ending(&table("dahua", &[1, 1]), "2 2", "1x2 challenge")),
        "other rules",
    );
}

#[test]
fn the_winner_may_shed_a_die_instead() {
    let mut contest = start("penalty = 'shed-die'", &[2, 2, 2]);
    assert_eq!(settle(&mut contest, "22 35 46", "2x2 challenge").dice, [1, 2, 2]);
    let board = settle(&mut contest, "35 46 2", "1x2 5x2 challenge");
    assert_eq!((board.winner, board.out, contest.game()), (Some(0), vec![], None));
}

#[test]
fn each_doubling_doubles_the_stake_up_to_its_cap() {
    let (game, hands) = (table("pi = true; penalty = 'drink'", &[5, 5]), "55123 55234");
    let showdown = ending(&game, hands, "4x5 劈 反劈 反劈 open");
    assert_eq!((showdown.total, showdown.payoff(0), showdown.payoff(1)), (5, 8, -8));
    assert_eq!(ending(&game, hands, "4x5 pi give-in").payoff(0), -1);
    assert_eq!(ending(&game, hands, "4x5 pi fanpi give-in").payoff(1), -2);
    assert_eq!(ending(&game, hands, "6x5 pi challenge").payoff(0), -2);
    assert_refused(play(&game, hands, "4x5 pi fanpi fanpi fanpi"), "its cap");
    assert_refused(play(&game, hands, "4x5 pi 5x5"), "bidding is over");
    assert_refused(play(&game, hands, "4x5 pi 1:open"), "another player");
    assert_refused(play(&game, hands, "4x5 give-in"), "nobody has said");
    assert_refused(play(&table("bar", &[5, 5]), hands, "4x5 pi"), "`pi = true`");

    let mut contest = Match::new(&game).unwrap();
    let board = settle(&mut contest, hands, "4x5 pi fanpi fanpi open");
    assert_eq!((board.drinks, board.dice), (vec![0, 8], vec![5, 5]));
    assert_eq!(settle(&mut contest, hands, "6x5 pi open").winner, Some(0));
    assert_eq!(settle(&mut start("pi = true", &[5, 5]), hands, "4x5 pi open").dice, [5, 3]);
}

#[test]
fn calza_may_be_barred_to_the_next_player() {
    let rules = "calza = true; calza_in_turn = false";
    let (game, hands) = (table(rules, &[2, 2, 2]), "23 45 46");
    assert_refused(play(&game, hands, "2x4 calza"), "`calza_in_turn = false`");
    assert_eq!(ending(&game, hands, "2x4 2:calza").winner, 2);
    assert!(!table(rules, &[2, 2]).has_calls());
}

#[test]
fn palifico_falls_due_once_for_each_player_while_three_are_left() {
    let mut contest = start("preset = 'perudo'; calza = true", &[2, 3, 3]);
    assert!(settle(&mut contest, "23 456 456", "5x2 challenge").palifico);
    assert!(contest.game().unwrap().rules().palifico);
    assert_refused(play(contest.game().unwrap(), "2 456 456", "1x2 calza"), "`calza_barred`");
    assert!(!settle(&mut contest, "2 456 456", "1x2 challenge").palifico);
    // The first player wins a die back, out of turn, and loses it again.
    let board = settle(&mut contest, "45 456 2", "1x2 2:calza");
    assert_eq!((board.dice, board.seats), (vec![2, 2, 3], vec![0, 1, 2]));
    let board = settle(&mut contest, "23 45 456", "1x4 3x5 0:calza");
    assert_eq!((board.dice, board.palifico), (vec![1, 2, 3], false));

    for (rules, cups, due) in [
        ("perudo", &[2, 2][..], false),
        ("dahua", &[2, 2, 2], false),
        ("palifico_due = 'always'", &[2, 2, 2], true),
    ] {
        let hands = vec!["23"; cups.len()].join(" ");
        assert_eq!(
            settle(&mut start(rules, cups), &hands, "4x6 challenge").palifico,
            due,
            "{rules}"
        );
    }
}

#[test]
fn calza_never_overfills_a_cup_and_costs_the_bidder_nothing() {
    let mut contest = start("calza = true", &[2, 2]);
    assert_eq!(ending(contest.start(), "22 35", "2x2 calza").payoff(0), 0);
    let board = settle(&mut contest, "22 35", "2x2 calza");
    assert_eq!((board.dice, board.seats), (vec![2, 2], vec![1, 0]));
    assert_refused(play(contest.start(), "22 35", "2x2 0:calza"), "their own");
    assert!(!table("calza = true; calza_barred = 'two-players'", &[2, 2]).has_calls());
    assert_refused(Rules::from_toml("calza = true\npenalty = 'drink'"), "lose-die");
    assert_refused(Rules::from_toml("pi_cap = 6"), "2, 4, 8");
    assert_eq!(house("pi = 'true'; pi_cap = '4'"), house("pi = true; pi_cap = 4"));
    assert_refused(Rules::from_toml("drink_limit = 0"), "from 1");
}

#[test]
fn a_call_out_of_turn_needs_its_switch() {
    assert_refused(
        play(&table("dahua", &[1; 3]), "2 3 4", "2x2 2:challenge"),
        "`out_of_turn = true`",
    );
    let game = table("out_of_turn = true", &[1; 4]);
    let showdown = ending(&game, "2 3 4 5", "2x2 3:challenge");
    assert_eq!((showdown.winner, showdown.loser), (3, 0));
    assert_refused(play(&game, "2 3 4 5", "2x2 2:3x2"), "not their turn");
    let asked = ["1x2", "1x2 2:wait", "1x2 2:wait 3:wait", "1x2 2:wait 3:wait 1x3"]
        .map(|actions| play(&game, "2 3 4 5", actions).unwrap().asked());
    assert_eq!(asked, [2, 3, 1, 3].map(Some));
}

#[test]
fn the_orders_of_other_tables() {
    for (rules, cups, legal, illegal) in [
        ("raise = 'face-or-count'", &[5, 5][..], "4x2 5x2 2x5", "2x4 5x3"),
        (
            "preset = 'perudo'; ones_return = 'double'",
            &[5; 3],
            "5x3 3x1 6x4 4x1",
            "5x3 3x1 6x4 3x1",
        ),
        ("preset = 'perudo'; ones_return = 'double'", &[5; 3], "5x3 3x1 6x2", "5x3 3x1 5x6"),
        (
            "palifico = true; palifico_change = 'one-die'",
            &[1, 3, 1],
            "1x3 2x3 2x5 3x1 4x1",
            "1x3 2x5",
        ),
    ] {
        let game = table(rules, cups);
        assert_eq!(game.parse_round(legal).unwrap().to_string(), legal);
        assert_refused(game.parse_round(illegal), "not legal");
    }
    for looping in ["perudo", "bar"] {
        let rules = house(&format!("preset = '{looping}'; raise = 'face-or-count'"));
        assert_refused(Game::new(rules, &[5, 5], 6), "loop");
    }
}

#[test]
fn a_player_who_is_out_has_no_seat() {
    assert_eq!(table("dahua", &[5, 0, 3]).cups(), [5, 3]);
    assert_refused(Game::new(Rules::default(), &[5, 0], 6), "no dice");
    assert_refused(Match::new(&table("dahua", &[1; 21])), "2 to 20");
}

#[test]
fn every_match_ends_and_dice_change_only_as_the_rules_say() {
    let mut luck = rand_pcg::Pcg64Mcg::seed_from_u64(0);
    for (seed, rules) in (0..600).zip(rule_sets().collect::<Vec<_>>().into_iter().cycle()) {
        let (mut rules, penalty) = (
            serde_json::json!(house(rules)),
            ["lose-die", "shed-die", "drink"][luck.random_range(0..3)],
        );
        rules["penalty"] = penalty.into();
        rules["calza"] = (penalty == "lose-die" && luck.random()).into();
        (rules["pi"], rules["out_of_turn"]) =
            (luck.random::<bool>().into(), luck.random::<bool>().into());
        rules["minimum_opening"] = (rules["minimum_opening"] == true || seed % 7 == 0).into();
        let full: Vec<usize> = (0..if seed % 20 == 0 { 20 } else { 2 + seed % 4 })
            .map(|_| luck.random_range(2..=5))
            .collect();
        let Ok(game) = Game::new(serde_json::from_value(rules.clone()).unwrap(), &full, 6) else {
            continue;
        };
        let mut contest = Match::new(&game).unwrap();
        while let Some(game) = contest.game() {
            let (mut referee, before) =
                (Referee::deal(game, luck.random()), contest.scoreboard().clone());
            assert!(
                before.rounds < 2000
                    && before
                        .seats
                        .iter()
                        .map(|&player| before.dice[player])
                        .eq(game.cups().iter().copied())
            );
            while let Some(seat) = referee.asked() {
                let (bids, calls): (Vec<_>, Vec<_>) =
                    referee.actions_of(seat).into_iter().partition(|a| a.bid().is_some());
                let actions: Vec<Action> = bids.into_iter().take(4).chain(calls).collect();
                referee.act_for(seat, actions[luck.random_range(0..actions.len())]).unwrap();
            }
            let showdown = referee.showdown().unwrap();
            let after = contest.settle(showdown).unwrap();
            let (mut dice, [winner, loser]) = (
                before.dice.clone(),
                [showdown.winner, showdown.loser].map(|seat| before.seats[seat]),
            );
            match penalty {
                _ if showdown.call == Action::Calza && showdown.total == showdown.bid.count() => {
                    dice[winner] = full[winner].min(dice[winner] + 1)
                }
                "lose-die" => dice[loser] -= showdown.stake.min(dice[loser]),
                "shed-die" => dice[winner] -= showdown.stake.min(dice[winner]),
                _ => dice[loser] *= usize::from(before.drinks[loser] + showdown.stake < 10),
            }
            assert_eq!(after.dice, dice, "{seed}");
        }
        let board = contest.scoreboard();
        let holders: Vec<usize> = (0..full.len())
            .filter(|&player| (board.dice[player] > 0) != (penalty == "shed-die"))
            .collect();
        assert_eq!(holders, [board.winner.unwrap()], "{seed}");
    }
}
