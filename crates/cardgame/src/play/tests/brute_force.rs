//! Best responses and match-ups over every deal and every legal move, through the referee.
//!
//! Nothing here counts cards or assumes what a good move is.

use std::collections::BTreeMap;
use std::sync::Arc;

use base::Silent;
use proptest::prelude::*;

use super::{ROUNDING, assert_close, deck, strategies};
use crate::Deck;
use crate::play::policies::Brain;
use crate::play::response::Response;
use crate::play::{Card, Chance, Move, Plan, Policy, Referee, Seat, Situation, exact};

/// The games that the responder cannot tell apart, each with its probability.
type Belief = Vec<(Referee, f64)>;

/// Every deal in which `seat` holds the lowest cards. Any other hand is the same but for names.
fn deals(deck: Deck, seat: Seat) -> Belief {
    let (own, rest) = (seat.dealt(deck), seat.other().dealt(deck) + deck.hidden());
    let masks: Vec<u32> =
        (0..1_u32 << rest).filter(|mask| mask.count_ones() as usize == deck.hidden()).collect();
    let deal = |mask: &u32| {
        let others = (0..rest).map(|bit| (mask >> bit & 1 == 0).then_some(seat.other()));
        let owners: Vec<_> = vec![Some(seat); own].into_iter().chain(others).collect();
        (Referee::with_owners(deck, &owners), 1.0 / masks.len() as f64)
    };
    masks.iter().map(deal).collect()
}

fn moves_of(policy: &dyn Policy, game: &Referee) -> Vec<(Move, f64)> {
    let view = game.view(game.mover());
    let spread = |(action, probability)| {
        let cards = view.candidates(action);
        cards.iter().map(move |&card| (action.with(card), probability / cards.len() as f64))
    };
    view.actions(policy).flat_map(spread).collect()
}

struct Search<'a> {
    seat: Seat,
    policy: &'a dyn Policy,
    /// If given, its prospects are checked at every turn of the responder.
    response: Option<&'a Response>,
}

impl Search<'_> {
    /// Plays a move in each game, and goes on in each group that the responder can tell apart.
    fn after(&self, games: impl Iterator<Item = (Referee, Move, f64)>) -> f64 {
        let mut won = 0.0;
        let mut groups = BTreeMap::<(Card, bool), Belief>::new();
        for (mut game, played, weight) in games {
            match game.play(played).unwrap() {
                Some(outcome) => won += if outcome.winner == self.seat { weight } else { 0.0 },
                None => {
                    let turn = *game.view(self.seat).history().last().unwrap();
                    groups.entry((turn.card, turn.shown)).or_default().push((game, weight));
                }
            }
        }
        won + groups.values().map(|belief| self.value(belief)).sum::<f64>()
    }

    fn value(&self, belief: &Belief) -> f64 {
        if belief[0].0.mover() != self.seat {
            return self.after(belief.iter().flat_map(|(game, weight)| {
                let moves = moves_of(self.policy, game).into_iter();
                moves.map(move |(played, share)| (game.clone(), played, weight * share))
            }));
        }
        let view = belief[0].0.view(self.seat);
        let mass: f64 = belief.iter().map(|(_, weight)| weight).sum();
        let try_move = |played: Move| {
            let win =
                self.after(belief.iter().map(|(game, weight)| (game.clone(), played, *weight)));
            if let Some(response) = self.response {
                let claimed = response.prospects(view)(view.classify(played));
                assert_close(claimed, win / mass, ROUNDING, (view, played));
            }
            win
        };
        view.moves().map(try_move).fold(0.0, f64::max)
    }
}

fn check_response(deck: Deck, policy: &Arc<dyn Policy>) {
    for seat in [Seat::First, Seat::Second] {
        let response = Response::new(deck, seat.other(), policy.clone(), &Silent).unwrap();
        let search = Search { seat, policy: &**policy, response: Some(&response) };
        let best = search.value(&deals(deck, seat));
        assert_close(response.value(), best, ROUNDING, (deck, seat));
        if seat == Seat::Second {
            let worst = Response::worst_case(deck, policy.clone(), &Silent).unwrap();
            assert_close(worst, 1.0 - best, ROUNDING, deck);
        }
    }
}

fn first_wins(game: &Referee, policies: [&dyn Policy; 2]) -> f64 {
    let branch = |(played, share): (Move, f64)| {
        let mut next = game.clone();
        share
            * match next.play(played).unwrap() {
                Some(outcome) => f64::from(outcome.winner == Seat::First),
                None => first_wins(&next, policies),
            }
    };
    moves_of(policies[game.mover() as usize], game).into_iter().map(branch).sum()
}

fn check_match_up(deck: Deck, policies: [&dyn Policy; 2]) {
    let deals = deals(deck, Seat::First);
    let win = deals.iter().map(|(game, weight)| weight * first_wins(game, policies)).sum();
    assert_close(exact::win(deck, policies), win, ROUNDING, deck);
}

/// A policy with arbitrary weights, some of them 0, in every situation.
fn arbitrary(seed: u64) -> Arc<dyn Policy> {
    Arc::new(move |now: &Situation| {
        let key = (now.mine * 16 + now.theirs) * 4 + now.last as usize;
        let mut chance = Chance::new(Chance::branch(seed, key as u64));
        let [believe, guess, ask, bluff, echo] =
            [0.3, 0.6, 0.1, 0.2, 0.3].map(|cut| chance.unit() - cut);
        Plan { believe, guess, ask, bluff, echo }
    })
}

#[test]
fn best_responses_and_the_worth_of_every_move_match_a_search() {
    for (n, m, hidden) in
        [(0, 0, 1), (0, 2, 1), (1, 1, 1), (2, 1, 1), (2, 2, 1), (1, 2, 2), (2, 2, 2), (1, 1, 3)]
    {
        let deck = deck(n, m, hidden);
        for strategy in strategies() {
            check_response(deck, &Brain::new(strategy, deck, &Silent).unwrap().policy());
        }
    }
}

#[test]
fn no_legal_play_beats_the_equilibrium() {
    for (deck, value) in
        [(deck(2, 2, 1), 5.0 / 9.0), (deck(2, 1, 1), 2.0 / 3.0), (deck(3, 3, 1), 23.0 / 42.0)]
    {
        let policy = Brain::new(Default::default(), deck, &Silent).unwrap().policy();
        for (seat, share) in [(Seat::First, value), (Seat::Second, 1.0 - value)] {
            let search = Search { seat, policy: &*policy, response: None };
            assert_close(search.value(&deals(deck, seat)), share, ROUNDING, (deck, seat));
        }
    }
}

#[test]
fn the_adaptive_worst_case_follows_what_it_learns_within_a_game() {
    for name in ["adaptive:1:1.6", "adaptive:0.4:1:folk"] {
        let deck = deck(3, 2, 1);
        check_response(deck, &Brain::new(name.parse().unwrap(), deck, &Silent).unwrap().policy());
    }
}

#[test]
fn match_ups_match_a_walk_of_the_whole_tree() {
    for deck in [deck(0, 1, 1), deck(2, 2, 1), deck(3, 2, 1), deck(2, 2, 2)] {
        let brains = strategies().into_iter().map(|name| Brain::new(name, deck, &Silent).unwrap());
        let fixed = brains.filter(|brain| matches!(brain, Brain::Fixed(_)));
        let policies: Vec<_> = fixed.map(|brain| brain.policy()).collect();
        for first in &policies {
            for second in &policies {
                check_match_up(deck, [&**first, &**second]);
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: proptest::test_runner::RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_policy_is_evaluated_exactly(seed: u64, n in 1..3_usize, m in 1..3_usize) {
        let deck = deck(n, m, 5 - n - m);
        check_response(deck, &arbitrary(seed));
        check_match_up(deck, [&*arbitrary(seed), &*arbitrary(!seed)]);
    }
}
