//! An opponent for a strategy that can only be watched.
//!
//! It watches the strategy play, fits a policy to what it saw, and responds to that. Real games
//! then measure the result, so the figure is one that some opponent achieves: the true worst case
//! is no higher.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use base::Monitor;

use super::response::{Responder, Response};
use super::{
    Card, Chance, Error, Move, Plan, Player, Schedule, Seat, Situation, Strategy, View, simulate,
};
use crate::Deck;

/// Each round watches play against the last response, and so learns the states that it visits.
const ROUNDS: u64 = 4;
const GAMES_PER_ROUND: u64 = 50_000;

/// How often each of a [`Plan`]'s actions was taken in each situation.
struct Notes {
    width: usize,
    counts: Vec<[AtomicU32; 5]>,
}

impl Notes {
    fn index(&self, now: &Situation) -> usize {
        (now.mine * self.width + now.theirs) * 3 + now.last as usize
    }

    fn fit(&self, now: &Situation) -> Plan {
        let counts = self.counts[self.index(now)].each_ref();
        let [believe, guess, ask, bluff, echo] = counts.map(|count| count.load(Relaxed).into());
        Plan { believe, guess, ask, bluff, echo }
    }

    fn copy(&self) -> Self {
        let copy = |cell: &[AtomicU32; 5]| cell.each_ref().map(|count| count.load(Relaxed).into());
        Self { width: self.width, counts: self.counts.iter().map(copy).collect() }
    }
}

struct Watched {
    strategy: Box<dyn Strategy>,
    notes: Arc<Notes>,
}

impl Strategy for Watched {
    fn choose(&mut self, view: &View, chance: &mut Chance) -> Move {
        let chosen = self.strategy.choose(view, chance);
        let (Move::Name(card) | Move::Guess(card)) = chosen;
        if let (Ok(now), true) = (view.situation(), view.cards().any(|legal| legal == card)) {
            let action = view.classify(chosen);
            let slots =
                Plan::ASK.actions().into_iter().zip(&self.notes.counts[self.notes.index(&now)]);
            for (_, count) in slots.filter(|((slot, _), _)| *slot == action) {
                count.fetch_add(1, Relaxed);
            }
        }
        chosen
    }

    fn learn(&mut self, view: &View, hidden: &[Card]) {
        self.strategy.learn(view, hidden);
    }
}

/// The strongest second player that watching `player` suggests.
pub(super) fn opponent(
    deck: Deck,
    player: &Player,
    seed: u64,
    monitor: &dyn Monitor,
) -> Result<Player, Error> {
    let width = deck.m() + 1;
    let counts = (0..(deck.n() + 1) * width * 3).map(|_| Default::default()).collect();
    let notes = Arc::new(Notes { width, counts });
    let (subject, shared) = (player.clone(), notes.clone());
    let watched = Player::from_fn(player.name(), move || {
        Box::new(Watched { strategy: subject.start(), notes: shared.clone() })
    });
    let explorer = |_: &Situation| Plan { echo: 0.25, ..Plan::bluffing(0.5) };
    let mut opponent = Player::from_policy("explorer", explorer);
    for round in 0..ROUNDS {
        let schedule = Schedule::new(GAMES_PER_ROUND, Chance::branch(!seed, round));
        simulate(deck, &watched, &opponent, schedule, monitor)?;
        // The response must not see the counts change while other threads play.
        let seen = notes.copy();
        let fitted = Arc::new(move |now: &Situation| seen.fit(now));
        let response = Response::new(deck, Seat::First, fitted, monitor)?;
        opponent = Player::new("response", Responder(Arc::new(response)));
    }
    Ok(opponent)
}
