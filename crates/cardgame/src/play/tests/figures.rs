//! Exact figures against the recursions, and against real games.

use std::sync::Arc;

use base::{Progress, Silent};

use super::{ROUNDING, SIGMAS, assert_close, deck, player, strategies};
use crate::play::policies::Brain;
use crate::play::response::{Responder, Response};
use crate::play::*;
use crate::{Deck, Solution};

fn games(deck: Deck, first: &Player, second: &Player, games: u64) -> Simulation {
    simulate(deck, first, second, Schedule::new(games, 1), &Silent).unwrap()
}

#[track_caller]
fn assert_agrees(games: &Simulation, exact: f64) {
    let error = (exact * (1.0 - exact) / games.games as f64).sqrt();
    assert_close(games.win_rate, exact, SIGMAS * error + ROUNDING, games);
}

/// A strategy given as a function of the view.
#[derive(Clone)]
struct Scripted(fn(&View, &mut Chance) -> Move);

impl Strategy for Scripted {
    fn choose(&mut self, view: &View, chance: &mut Chance) -> Move {
        self.0(view, chance)
    }
}

/// Names any card that it may, shown or not, and never guesses of its own accord.
fn babble(view: &View, chance: &mut Chance) -> Move {
    let cards: Vec<Card> = view.cards().filter(|&card| view.may_name(card)).collect();
    Move::Name(chance.pick(&cards).unwrap_or(1))
}

#[test]
fn the_equilibrium_guarantees_the_value_from_either_seat() {
    let small = (0..=7).flat_map(|n| (0..=7).map(move |m| (n, m)));
    for (n, m) in small.chain([(30, 30), (25, 4), (4, 25)]) {
        for hidden in [1, 2, 3, 7] {
            let deck = deck(n, m, hidden);
            let value = Solution::equilibrium(deck, &Silent).unwrap().value(n, m);
            let policy = Brain::new(Builtin::Equilibrium, deck, &Silent).unwrap().policy();
            let worst = Response::worst_case(deck, policy.clone(), &Silent).unwrap();
            assert_close(worst, value, ROUNDING, deck);
            let best = Response::new(deck, Seat::Second, policy, &Silent).unwrap().value();
            assert_close(best, value, ROUNDING, deck);
        }
    }
}

#[test]
fn naive_play_wins_its_claim_against_itself_and_nothing_against_a_bluffer() {
    for deck in [deck(5, 5, 1), deck(3, 7, 1), deck(6, 6, 2)] {
        let players = ["naive", "always-bluff"].map(|name| player(name, deck));
        let table = compare(deck, &players, 0, &Silent).unwrap();
        assert_close(table.matchups[0][0], table.claims.naive_claim, ROUNDING, deck);
        assert_eq!(table.matchups[1][0], 1.0);
        assert_eq!(table.claims.naive_wins[1].win, table.matchups[0][1]);
    }
}

#[test]
fn real_games_agree_with_every_exact_match_up() {
    for deck in [deck(5, 5, 1), deck(3, 4, 2)] {
        let all =
            strategies().into_iter().map(|name| Player::builtin(name, deck, &Silent).unwrap());
        let players: Vec<Player> = all.filter(|player| player.policy().is_some()).collect();
        for first in &players {
            for second in &players {
                let games = games(deck, first, second, 4000);
                assert_agrees(&games, games.expected.unwrap());
            }
        }
    }
}

#[test]
fn a_best_response_with_real_cards_wins_what_it_claims() {
    for deck in [deck(5, 5, 1), deck(4, 6, 3)] {
        for strategy in strategies() {
            let player = Player::builtin(strategy, deck, &Silent).unwrap();
            let policy = Brain::new(strategy, deck, &Silent).unwrap().policy();
            let response = Response::new(deck, Seat::First, policy, &Silent).unwrap();
            let responder = Player::new("response", Responder(Arc::new(response)));
            let first_games = Schedule { series: 1, ..Schedule::new(15_000, 2) };
            let games = simulate(deck, &player, &responder, first_games, &Silent).unwrap();
            assert_agrees(&games, worst_case(deck, &player, 0, &Silent).unwrap().win);
        }
    }
}

#[test]
fn every_game_ends_and_every_strategy_copes_with_any_naming() {
    let babbler = Player::new("babbler", Scripted(babble));
    for deck in [deck(0, 0, 1), deck(2, 3, 1), deck(3, 3, 3)] {
        let endless = games(deck, &babbler, &babbler, 200);
        assert_eq!(endless.mean_turns, (2 * (deck.n() + deck.m() + deck.hidden()) + 1) as f64);
        for strategy in strategies() {
            let player = Player::builtin(strategy, deck, &Silent).unwrap();
            let worst = worst_case(deck, &player, 0, &Silent).unwrap().win;
            let games = games(deck, &player, &babbler, 1000);
            assert!(games.win_rate + SIGMAS * games.standard_error >= worst, "{strategy}");
        }
    }
}

#[test]
fn an_illegal_move_is_a_foul() {
    let deck = deck(3, 3, 1);
    let stubborn = Player::new("stubborn", Scripted(|_, _| Move::Name(1)));
    let foul = simulate(deck, &stubborn, &stubborn, Schedule::default(), &Silent).unwrap_err();
    assert_eq!(foul, Error::Foul { seat: Seat::First, cause: Box::new(Error::NamedTwice(1)) });
}

#[test]
fn a_strategy_that_can_only_be_watched_gets_a_simulated_worst_case() {
    let deck = deck(3, 3, 1);
    let known = player("fixed:0.4:0.1", deck);
    let opaque = known.clone();
    let opaque = Player::from_fn("opaque", move || opaque.start());
    let found = worst_case(deck, &opaque, 0, &Silent).unwrap();
    assert!(!found.exact && found.error > 0.0 && found.error <= 0.001);
    let exact = worst_case(deck, &known, 0, &Silent).unwrap().win;
    assert_close(found.win, exact, SIGMAS * found.error, found);
}

#[test]
fn adaptive_learns_to_believe_the_honest_and_to_doubt_the_bluffer() {
    let deck = deck(5, 5, 1);
    let rate = |name, opponent, series| {
        let schedule = Schedule { series, ..Schedule::new(20_000, 3) };
        let (first, second) = (player(name, deck), player(opponent, deck));
        simulate(deck, &first, &second, schedule, &Silent).unwrap().win_rate
    };
    assert!(rate("adaptive", "fixed:0:0", 1000) > rate("adaptive", "fixed:0:0", 1) + 0.1);
    // This prior believes everything at first.
    assert!(rate("adaptive:1:30", "always-bluff", 1) < 0.2);
    assert!(rate("adaptive:1:30", "always-bluff", 1000) > 0.9);
}

#[test]
fn the_folk_rule_doubts_where_believing_is_already_better() {
    // A claim is hidden with probability (4/6)/(1 + 4/6) = 0.4, and doubting wins 0.6 × F[5][4] < 0.4.
    let (deck, now) = (deck(5, 5, 1), Situation::new(5, 4, 1, Last::Claim));
    let believes = |name: &str| {
        Brain::new(name.parse().unwrap(), deck, &Silent).unwrap().policy().plan(&now).believe
    };
    assert_eq!(
        ["adaptive:1:4", "adaptive:1:4:folk", "adaptive:1:7:folk"].map(believes),
        [1.0, 0.0, 1.0]
    );
}

#[test]
fn the_error_allows_for_what_a_series_has_in_common() {
    /// Decides in its first game whether to guess its own card, and so lose, for the whole series.
    #[derive(Clone)]
    struct Moody(Option<bool>);
    impl Strategy for Moody {
        fn choose(&mut self, view: &View, chance: &mut Chance) -> Move {
            let sulks = *self.0.get_or_insert_with(|| chance.unit() < 0.5);
            Move::Guess(if sulks { view.secret()[0] } else { view.unknown()[0] })
        }
    }
    let moody = Player::new("moody", Moody(None));
    // 100 series that each win all or nothing: √(¼/100).
    assert_close(
        games(deck(1, 0, 1), &moody, &moody, 100_000).standard_error,
        0.05,
        0.003,
        "moody",
    );
}

#[test]
fn threads_change_nothing_and_seeds_do() {
    let deck = deck(4, 4, 1);
    let (first, second) = (player("adaptive", deck), player("uniform", deck));
    let wins = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let run = || simulate(deck, &first, &second, Schedule::new(10_500, seed), &Silent);
        pool.install(run).map(|games| (games.wins, games.standard_error)).unwrap()
    };
    assert_eq!(wins(1, 5), wins(3, 5));
    assert_ne!(wins(1, 5), wins(1, 6));
}

#[test]
fn curves_run_from_the_smallest_deck_to_the_given_one() {
    let players = [player("uniform", deck(60, 58, 1))];
    let curve = by_size(deck(60, 58, 1), &players, 0, &Silent).unwrap();
    assert_eq!((curve.len(), curve[0].deck, curve[24].deck), (25, deck(3, 1, 1), deck(60, 58, 1)));
    assert!(curve.is_sorted_by(|a, b| a.deck.n() < b.deck.n()));
}

#[test]
fn work_can_be_cancelled_or_refused() {
    let (small, stop) = (deck(5, 5, 1), |_: Progress| false);
    let players = [player("equilibrium", small)];
    let [one] = &players;
    assert_eq!(compare(small, &players, 0, &stop), Err(Error::Cancelled));
    assert_eq!(simulate(small, one, one, Schedule::default(), &stop), Err(Error::Cancelled));
    assert_eq!(
        simulate(small, one, one, Schedule::new(0, 0), &Silent),
        Err(Error::GameCount("0".into()))
    );
    assert!(matches!(worst_case(deck(6, 5, 1), one, 0, &Silent), Err(Error::OtherDeck(_))));
    let huge = compare(deck(1_000_000_000, 5, 1), &players, 0, &Silent).unwrap_err();
    assert!(huge.is_bad_input() && huge.to_string().contains("at most 200"));
}

#[test]
fn passing_never_helps_and_a_guess_is_best_just_when_n_times_m_is_at_most_k_squared() {
    const HAND: usize = 150;
    for hidden in (1..=12).chain([40]) {
        let solution = Solution::equilibrium(deck(HAND, HAND, hidden), &Silent).unwrap();
        for (n, m) in (1..=HAND).flat_map(|n| (1..=HAND).map(move |m| (n, m))) {
            let value = solution.value(n, m);
            assert!(value + ROUNDING >= 1.0 - solution.value(m, n), "{n} + {m} + {hidden}");
            let guess_is_best = value - hidden as f64 / (m + hidden) as f64 <= ROUNDING;
            assert_eq!(guess_is_best, n * m <= hidden * hidden, "{n} + {m} + {hidden}");
        }
    }
}
