//! Games a move at a time.

use super::{SIGMAS, assert_close, deck, strategies};
use crate::play::{Action, Builtin, Chance, Error, Move, Seat, Session};

/// Plays at random, and mostly names.
fn finish(session: &mut Session, chance: &mut Chance) {
    while session.snapshot().outcome.is_none() {
        let mut moves = session.legal_moves();
        if chance.unit() < 0.7 && !session.snapshot().nameable.is_empty() {
            moves.retain(|played| matches!(played, Move::Name(_)));
        }
        session.play(chance.pick(&moves).unwrap()).unwrap();
    }
}

#[test]
fn a_session_can_move_between_threads() {
    let session = Session::new(deck(5, 5, 1), Builtin::Equilibrium, Seat::Second, 1).unwrap();
    let history = std::thread::spawn(move || session.snapshot().history).join().unwrap();
    assert_eq!(history.len(), 1);
}

#[test]
fn a_bluff_looks_exactly_like_an_ask() {
    // The same deal, against one opponent who bluffs and one who asks for the hidden card.
    let opening = |name: &str, seed| {
        let session =
            Session::new(deck(1, 1, 1), name.parse().unwrap(), Seat::Second, seed).unwrap();
        let mut json = serde_json::to_value(session.snapshot()).unwrap();
        json["opponent"].take();
        json.to_string()
    };
    let bluffs: Vec<String> = (0..100).map(|seed| opening("always-bluff", seed)).collect();
    let asks = (0..100).map(|seed| opening("fixed:0:0", seed));
    let hits: Vec<String> = asks.filter(|json| json.contains("\"shown\":false")).collect();
    assert!(hits.len() > 20 && hits.iter().all(|hit| bluffs.contains(hit)));
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut session = Session::new(deck(5, 5, 1), "echo".parse().unwrap(), Seat::First, 1).unwrap();
    let own = session.snapshot().hand[0];
    session.play(Move::Name(own)).unwrap();
    let before = session.snapshot();
    assert_eq!(session.play(Move::Name(own)), Err(Error::NamedTwice(own)));
    assert_eq!(session.play(Move::Guess(12)), Err(Error::NoSuchCard { card: 12, cards: 11 }));
    assert_eq!(session.review(), Err(Error::GameNotOver));
    assert_eq!(session.snapshot(), before);
    session.play(Move::Guess(own)).unwrap();
    assert_eq!(session.play(Move::Guess(own)), Err(Error::GameOver));
    let review = session.review().unwrap();
    let actions: Vec<Action> = review.decisions.iter().map(|decision| decision.action).collect();
    assert_eq!((review.won, actions), (false, vec![Action::Bluff, Action::GuessSeen]));
}

#[test]
fn wins_and_costs_add_up_to_the_best_win() {
    const GAMES: usize = 1200;
    let mut chance = Chance::new(9);
    for (index, opponent) in strategies().into_iter().enumerate() {
        let mut session =
            Session::new(deck(4, 3, 1 + index % 2), opponent, Seat::First, 3).unwrap();
        let mut gaps = Vec::new();
        for game in 0..GAMES {
            session.next_game([Seat::First, Seat::Second][game % 2]).unwrap();
            finish(&mut session, &mut chance);
            let review = session.review().unwrap();
            gaps.push(f64::from(review.won) + review.total_cost - review.best_win);
        }
        let mean = gaps.iter().sum::<f64>() / GAMES as f64;
        let error = gaps.iter().map(|gap| gap * gap).sum::<f64>().sqrt() / GAMES as f64;
        assert_close(mean, 0.0, SIGMAS * error, opponent);
        assert_eq!(session.snapshot().games, GAMES as u64);
    }
}

#[test]
fn an_adaptive_opponent_remembers_earlier_games() {
    let opponent = "adaptive:1:30".parse().unwrap();
    let mut session = Session::new(deck(5, 5, 1), opponent, Seat::First, 1).unwrap();
    let believed = (0..20).map(|_| {
        session.next_game(Seat::First).unwrap();
        session.play(Move::Name(session.snapshot().hand[0])).unwrap();
        session.snapshot().outcome.is_some()
    });
    let believed: Vec<bool> = believed.collect();
    assert!(believed[0] && !believed[19]);
}
