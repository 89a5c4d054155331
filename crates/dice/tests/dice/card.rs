//! The card of thresholds: its words, its proof and its strength.

use dice::policy::Policy;
use dice::{
    Action, ArenaOptions, Budget, Card, CardPolicy, Game, Player, Profiles, Referee, Silent,
};
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::card_reader::Reader;
use crate::{assert_near, assert_refused, house, rule_sets, table};

fn tuned(game: &Game) -> Vec<Card> {
    let seats = if game.cups()[0] == game.cups()[1] { 1 } else { 2 };
    (0..seats).map(|seat| game.card(seat, &Budget::unlimited()).unwrap()).collect()
}

/// A card of random numbers, which come to far more kinds of words and of play than tuned ones do.
fn random_card(game: &Game, seat: usize, random: &mut rand_pcg::Pcg64) -> Card {
    let mut rows = [[0; 4]; 13];
    for (index, row) in rows.iter_mut().enumerate() {
        let moves: &[usize] = match index {
            0 => &[1, 3],
            1 | 2 | 7 | 8 => &[1, 2, 3],
            _ => &[0, 0, 1, 2, 3],
        };
        for sixths in [[6, 0, 0], [1, 2, 3], [1, 5, 0]][random.random_range(0..3)] {
            row[moves[random.random_range(0..moves.len())]] += sixths;
        }
    }
    let (least, passes) =
        (random.random_range(0..3), [3, 2].map(|most| random.random_range(0..=most)));
    let shift = if game.rules().palifico || json!(game.rules())["wild"] == "none" {
        0
    } else {
        random.random_range(0..=least)
    };
    let table = game.card_table(seat).unwrap().strategy_name();
    let numbers = json!({"version": 1, "table": table, "frame": {"first_need": least, "shift": shift, "fixed_counts": passes}, "sixths": rows});
    Card::from_json(numbers.to_string().as_bytes(), game, seat).unwrap()
}

/// Compares the player with the words, at every turn of some rounds of random low raises.
fn assert_plays_its_words(game: &Game, cards: &[Card], random: &mut rand_pcg::Pcg64) {
    let policy = CardPolicy::new(game, cards).unwrap();
    for _ in 0..12 {
        let mut referee = Referee::deal(game, random.random());
        for _ in 0..10 {
            let (round, seat) = (referee.round(), referee.turn().unwrap());
            let card =
                cards.iter().find(|card| *card.game() == game.card_table(seat).unwrap()).unwrap();
            let (lines, hand) = (card.text().lines, &referee.hands()[seat]);
            let (said, played) =
                (Reader::new(game, &lines).chances(round, hand), policy.mix(round, hand).unwrap());
            let agrees = |(action, chance): &(Action, f64)| {
                said.get(&action.to_string()).is_some_and(|said| (said - chance).abs() < 1e-9)
            };
            assert!(
                played.len() == said.len() && played.iter().all(agrees),
                "{hand} {}: {played:?}, not {said:?}\n{lines:#?}\n{game:?}",
                round.when()
            );
            // Half of the bids are the card's own, so that its fixed bids come up.
            let raises = game.raises(round);
            let own = played[0].0.bid().filter(|_| random.random_bool(0.5));
            let Some(bid) = own.or(raises.get(random.random_range(0..6)).copied()) else { break };
            referee.act(Action::Bid(bid)).unwrap();
        }
    }
}

#[test]
fn the_player_does_what_the_words_say_under_any_rules() {
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    for rules in rule_sets().chain(["preset = 'bar'; wilds_end = 'any-bid'"]) {
        for cups in [&[5, 5][..], &[3, 2], &[3, 1, 4]] {
            let game = table(rules, cups);
            for _ in 0..6 {
                let cards = Vec::from_iter(
                    (0..cups.len()).map(|seat| random_card(&game, seat, &mut random)),
                );
                assert_plays_its_words(&game, &cards, &mut random);
            }
        }
    }
}

#[test]
fn the_proof_is_what_an_independent_best_response_finds() {
    let mut random = rand_pcg::Pcg64::seed_from_u64(2);
    for (rules, cups) in rule_sets().zip([[2, 2], [1, 2], [2, 1]].into_iter().cycle()) {
        let game = Game::new(house(rules), &cups, 3).unwrap();
        let mut cards = Vec::from_iter((0..2).map(|seat| random_card(&game, seat, &mut random)));
        cards.dedup_by(|a, b| a.game() == b.game());
        let wins = Vec::from_iter(
            cards.iter().map(|card| card.least_wins(&Budget::unlimited()).unwrap().unwrap()),
        );
        let grade = game.grade(&Player::of_cards("card", cards), &Budget::unlimited()).unwrap();
        assert!(grade.complete, "{rules}");
        for (proved, found) in
            [(wins[0][0], grade.lower), (wins[wins.len() - 1][1], 1.0 - grade.upper)]
        {
            assert!(
                proved <= found.max(0.0) && found - proved < 2e-4,
                "{rules}: {proved} and {found}"
            );
        }
    }
}

fn loses_to_typical(game: &Game, cards: Vec<Card>) -> f64 {
    let players =
        [Player::of_cards("card", cards), game.player("typical", &Profiles::default()).unwrap()];
    game.arena(&players, &ArenaOptions::default().rounds(8000), &Silent).unwrap().players[0]
        .loss
        .rate
}

#[test]
fn the_card_for_five_dice_each_is_short_and_hard_to_exploit() {
    let game = table("dahua", &[5, 5]);
    let cards = tuned(&game);
    let words = cards[0].text().lines.join(" ");
    assert!(
        words.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count()
            <= 30
    );
    let [opening, second] = cards[0].least_wins(&Budget::unlimited()).unwrap().unwrap();
    assert!(1.0 - opening - second <= 0.28, "{opening} and {second}\n{words}");
    assert_plays_its_words(&game, &cards, &mut rand_pcg::Pcg64::seed_from_u64(3));
    assert_near(loses_to_typical(&game, cards), 0.41, 0.03);
}

#[test]
fn a_card_for_four_seldom_loses_and_has_no_proof() {
    let game = table("dahua", &[5; 4]);
    let cards = tuned(&game);
    assert_eq!(cards[0].least_wins(&Budget::unlimited()).unwrap(), None);
    assert!(loses_to_typical(&game, cards) < 0.2);
}

#[test]
fn the_search_is_the_same_on_any_threads_and_can_be_cancelled() {
    let game = table("joker", &[1, 2]);
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| tuned(&game))
    };
    assert_eq!(on(1), on(3));
    assert!(matches!(game.card(0, &Budget::new(&|_| false)), Err(dice::Error::Stopped(_))));
    assert_refused(table("dahua", &[1; 21]).card(0, &Budget::unlimited()), "20 players");
}

#[test]
fn a_stored_card_is_only_for_its_own_table_and_must_be_whole() {
    let game = table("dahua", &[3, 2]);
    let card = random_card(&game, 0, &mut rand_pcg::Pcg64::seed_from_u64(4));
    let json = card.to_json();
    assert_eq!(Card::from_json(json.as_bytes(), &game, 0).unwrap(), card);
    assert!(Card::from_json(json.as_bytes(), &game, 1).is_err());
    for (from, to) in [
        ("[[0,", "[[1,"),
        ("\"first_need\":", "\"first_need\":9"),
        ("\"version\":1", "\"version\":0"),
    ] {
        assert!(Card::from_json(json.replace(from, to).as_bytes(), &game, 0).is_err(), "{to}");
    }
}
