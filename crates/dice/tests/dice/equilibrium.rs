//! The equilibrium as an adviser, a player, a judge and a chart.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use dice::Silent;
use dice::equilibrium::{Mixes, Options, Resolver, Strategy, solve};
use dice::policy::InfoSet;
use dice::{Action, AdviceOptions, Footing, Game, Hand, Model, Round, Session};
use dice::{Budget, Player};

use crate::{assert_near, assert_refused, house, table};

/// What re-solving may take off a guarantee.
const TOLERANCE: f64 = 0.002;

fn solved(game: &Game, target: f64) -> Resolver {
    solve(game, &Options::default().target(target), &Silent).unwrap().strategy.into()
}

/// Small enough to visit every history, with cups that differ.
fn tiny(rules: &str) -> Game {
    Game::new(house(rules), &[2, 1], 3).unwrap()
}

fn deal(game: &Game, seat: usize) -> Vec<(Hand, f64)> {
    game.hands(seat).unwrap()
}

fn after(game: &Game, round: &Round, action: Action) -> Option<Round> {
    let mut next = round.clone();
    game.bid(&mut next, action.bid()?).unwrap();
    Some(next)
}

fn actions(game: &Game, round: &Round) -> Vec<Action> {
    let raises = game.raises(round).into_iter().map(Action::Bid);
    raises.chain(round.last().map(|_| Action::Challenge)).collect()
}

fn histories(game: &Game, round: Round) -> Vec<Round> {
    let next = actions(game, &round).into_iter().filter_map(|action| after(game, &round, action));
    next.flat_map(|next| histories(game, next)).chain([round.clone()]).collect()
}

fn holds(game: &Game, round: &Round, hands: [&Hand; 2]) -> bool {
    let total: usize = hands.iter().map(|hand| game.matching(round, hand).unwrap()).sum();
    total >= round.last().unwrap().count()
}

/// A plain best response to a policy, which gives the probability of an action.
struct Foe<'a> {
    game: &'a Game,
    seat: usize,
    policy: &'a dyn Fn(&Round, &Hand, Action) -> f64,
}

impl Foe<'_> {
    fn value(&self, round: &Round, hand: &Hand, range: &[(Hand, f64)]) -> f64 {
        let mine = self.game.turn(round) == self.seat;
        let values = actions(self.game, round).into_iter().map(|action| {
            let chance = |other| if mine { 1.0 } else { (self.policy)(round, other, action) };
            let narrowed = range.iter().map(|(other, p)| (other.clone(), p * chance(other)));
            let range: Vec<_> = narrowed.filter(|&(_, p)| p > 0.0).collect();
            match after(self.game, round, action) {
                _ if range.is_empty() => 0.0,
                Some(next) => self.value(&next, hand, &range),
                None => (range.iter())
                    .filter(|(other, _)| holds(self.game, round, [hand, other]) != mine)
                    .map(|(_, p)| p)
                    .sum(),
            }
        });
        if mine { values.fold(0.0, f64::max) } else { values.sum() }
    }
}

#[test]
fn a_best_response_to_re_solving_stays_within_the_bounds_and_the_tolerance() {
    for (rules, cups, sides, target) in [
        ("dahua", [1, 1], 6, 1e-4),
        ("perudo", [1, 1], 5, 0.05),
        ("dahua", [2, 2], 3, 1e-3),
        ("bar", [2, 1], 2, 0.02),
    ] {
        let game = Game::new(house(rules), &cups, sides).unwrap();
        let strategy = solved(&game, target);
        let (bounds, known) =
            (strategy.strategy().audit(&Silent).unwrap(), RefCell::new(HashMap::new()));
        let policy = |round: &Round, hand: &Hand, action| {
            let mut known = known.borrow_mut();
            let policy: &Mixes =
                known.entry(round.clone()).or_insert_with(|| strategy.policy(round).unwrap());
            let row = &policy.probabilities[policy.hands.binary_search(hand).unwrap()];
            assert_near(row.iter().sum(), 1.0, 1e-12);
            policy.actions.iter().position(|&taken| taken == action).map_or(0.0, |at| row[at])
        };
        for (seat, most) in [(0, bounds.upper), (1, 1.0 - bounds.lower)] {
            let (foe, range) = (Foe { game: &game, seat, policy: &policy }, deal(&game, 1 - seat));
            let value = |(hand, p): &(Hand, f64)| p * foe.value(&Round::default(), hand, &range);
            let best: f64 = deal(&game, seat).iter().map(value).sum();
            assert!(best <= most + TOLERANCE, "{rules}: seat {seat} wins {best}, above {most}");
        }
        let known = known.into_inner();
        assert!(
            known
                .iter()
                .any(|(round, policy)| *policy != strategy.strategy().policy(round).unwrap())
        );
    }
}

#[test]
fn the_player_draws_from_the_re_solved_policy() {
    const DRAWS: u32 = 200;
    let game = tiny("dahua");
    let strategy = solved(&game, 0.01);
    let options = AdviceOptions::equilibrium(strategy.clone());
    let player = Player::advised("", options).policy(&game).unwrap();
    for round in histories(&game, Round::default()) {
        let policy = strategy.policy(&round).unwrap();
        for (hand, row) in policy.hands.iter().zip(&policy.probabilities) {
            let draws = (0..DRAWS).map(|step| (f64::from(step) + 0.5) / f64::from(DRAWS));
            let at =
                InfoSet { game: &game, round: &round, seat: game.turn(&round), hand, full_cup: 2 };
            let taken: Vec<_> =
                draws.map(|draw| player.act(at, draw, &Budget::unlimited()).unwrap()).collect();
            for (action, &share) in policy.actions.iter().zip(row) {
                let times = taken.iter().filter(|&taken| taken == action).count();
                assert_near(times as f64, share * f64::from(DRAWS), 1.0);
            }
        }
    }
}

#[test]
fn advice_is_sensible_and_honest_after_every_history() {
    let mut footings = HashSet::new();
    for (rules, target) in [("dahua", 1e-3), ("dahua-strict", 0.3), ("perudo", 0.3)] {
        let game = tiny(rules);
        let strategy = solved(&game, target);
        let options = AdviceOptions::equilibrium(strategy.clone());
        let deals = [0, 1].map(|seat| deal(&game, seat));
        for round in histories(&game, Round::default()) {
            let seat = game.turn(&round);
            let shown = strategy.analyse(&round).unwrap();
            for (index, (hand, _)) in deals[seat].iter().enumerate() {
                let advice = game.advise(&round, hand, &options).unwrap();
                let guarantee = advice.guarantee.as_ref().unwrap();
                assert_eq!(advice.options.len(), actions(&game, &round).len());
                let taken = shown.actions.iter().zip(&shown.probabilities[index]);
                let mix: Vec<_> =
                    taken.map(|(&a, &p)| (a, p)).filter(|part| part.1 > 0.0).collect();
                assert!(mix.iter().any(|part| part.0 == advice.action));

                let loses = |action: Action| {
                    let next = after(&game, &round, action);
                    let is_last = next.as_ref().is_none_or(|next| game.raises(next).is_empty());
                    let truth =
                        |other| holds(&game, next.as_ref().unwrap_or(&round), [hand, other]);
                    is_last && deals[1 - seat].iter().all(|d| truth(&d.0) == next.is_none())
                };
                if !shown.actions.iter().all(|&action| loses(action)) {
                    assert!(!mix.iter().any(|part| loses(part.0)), "{hand}: {round}");
                }

                let mixed = advice.options.iter().filter_map(|c| Some((c.action, c.mix?)));
                let advised: HashMap<_, _> = mixed.filter(|part| part.1 > 0.0).collect();
                let stored = strategy.strategy().mix_on_path(&round, hand).unwrap();
                assert_eq!(guarantee.applies, shown.reach[index] > 0.0);
                match guarantee.footing {
                    Footing::OffPath => assert!(advised.is_empty() && !guarantee.applies),
                    Footing::OnPath => {
                        let (kept, dropped): (Vec<_>, Vec<_>) = stored
                            .unwrap()
                            .into_iter()
                            .partition(|part| advised.contains_key(&part.0));
                        let total: f64 = kept.iter().map(|part| part.1).sum();
                        assert!(
                            kept.len() == mix.len() && dropped.iter().all(|part| part.1 < 0.05)
                        );
                        kept.iter().for_each(|(action, share)| {
                            assert_near(advised[action], share / total, 1e-12)
                        });
                    }
                    _ => assert_eq!(advised, mix.into_iter().collect()),
                }
                footings.insert(format!("{:?}", guarantee.footing));
            }
        }
    }
    assert!(footings.is_superset(&["OnPath", "OddBid", "OffPath"].map(String::from).into()));
}

#[test]
fn a_rare_hands_blunders_are_replaced() {
    let game = table("dahua", &[3, 3]);
    let options = AdviceOptions::equilibrium(solved(&game, 0.03));
    let mut improved = 0;
    for bids in ["2x6 3x2", "2x6 4x2", "2x5 3x2", "1x1 3x3", "2x6 3x3"] {
        let round = game.parse_round(bids).unwrap();
        for (hand, _) in deal(&game, game.turn(&round)) {
            let advice = game.advise(&round, &hand, &options).unwrap();
            if advice.guarantee.unwrap().footing == Footing::Improved {
                let best = advice.options.iter().filter_map(|c| c.win).fold(0.0, f64::max);
                let mut played = advice.options.iter().filter(|choice| choice.mix > Some(0.0));
                improved += usize::from(played.all(|choice| choice.win >= Some(best - 0.05)));
            }
        }
    }
    assert!(improved > 0);
}

#[test]
fn a_re_solve_depends_on_the_bids_alone() {
    let game = table("dahua", &[2, 2]);
    let bytes = solved(&game, 0.01).strategy().to_bytes();
    let round = |bids: &str| game.parse_round(bids).unwrap();
    let [alone, after_others] =
        [(1, &[][..]), (3, &["3x2", "1x2 1x6 2x2"])].map(|(threads, earlier)| {
            let strategy = Resolver::from(Strategy::from_bytes(&bytes).unwrap());
            let ask = |bids| strategy.analyse(&round(bids)).unwrap();
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                earlier.iter().for_each(|bids| drop(ask(bids)));
                ask("1x2 2x4 3x1")
            })
        });
    assert_eq!(alone, after_others);
}

#[test]
fn the_advised_openings_win_the_value_of_the_game() {
    let game = table("plain", &[1, 1]);
    let options = AdviceOptions::equilibrium(solved(&game, 1e-4));
    let win = |(hand, p): &(Hand, f64)| {
        let choices = game.advise(&Round::default(), hand, &options).unwrap().options;
        p * choices.iter().map(|choice| choice.mix.unwrap() * choice.win.unwrap()).sum::<f64>()
    };
    assert_near(deal(&game, 0).iter().map(win).sum(), 4.0 / 9.0, 1e-4);
    let other = table("dahua", &[1, 1]);
    assert_refused(other.adviser(&options), "another game");
}

#[test]
fn a_review_puts_the_costliest_decision_first() {
    let game = table("dahua", &[2, 2]);
    let options = AdviceOptions::equilibrium(solved(&game, 0.01));
    let mut session = Session::new(&game, Player::advised("", options.clone()), 0, 3).unwrap();
    assert_refused(session.review(&options), "not over");
    let mut several = 0;
    for _ in 0..20 {
        let mut turns = 0;
        while session.view().showdown.is_none() {
            let lowest =
                session.view().raises.first().map_or(Action::Challenge, |&b| Action::Bid(b));
            session.say(&lowest.to_string()).unwrap();
            turns += 1;
        }
        let review = session.review(&options).unwrap();
        assert_eq!(review.decisions.len(), turns);
        assert!(review.decisions.is_sorted_by(|a, b| a.cost >= b.cost));
        for decision in &review.decisions {
            let choices = game.advise(&decision.bids, &review.hand, &options).unwrap().options;
            let most = choices.iter().filter_map(|choice| choice.win).fold(0.0, f64::max);
            if most - decision.win > decision.tolerance + 1e-5 {
                assert_near(decision.win + decision.cost, most, 1e-5);
            } else {
                assert_eq!((decision.cost, decision.best), (0.0, decision.action));
            }
            assert!((1e-6..0.06).contains(&decision.tolerance), "{decision:?}");
        }
        let plain = session.review(&AdviceOptions::default()).unwrap();
        assert!(plain.decisions.iter().all(|decision| decision.figures == Model::Bayes));
        several += usize::from(turns > 1 && review.total_cost > 0.0);
        session.next_round().unwrap();
    }
    assert!(several > 0);
}

#[test]
fn a_review_never_charges_for_the_equilibriums_main_move() {
    let game = table("dahua", &[3, 3]);
    let options = AdviceOptions::equilibrium(solved(&game, 0.01));
    let adviser = game.adviser(&options).unwrap();
    let mut session = Session::new(&game, Player::advised("", options.clone()), 0, 5).unwrap();
    let mut outdone = 0;
    for _ in 0..20 {
        while session.view().showdown.is_none() {
            let choices = session.hint(&adviser).unwrap().options;
            outdone += usize::from(choices.iter().any(|choice| choice.win > choices[0].win));
            session.say(&choices[0].action.to_string()).unwrap();
        }
        assert_eq!(session.review(&options).unwrap().total_cost, 0.0);
        session.next_round().unwrap();
    }
    assert!(outdone > 0);
}

#[test]
fn the_chart_agrees_with_playing_out_every_deal() {
    let game = tiny("plain");
    let strategy = solved(&game, 1e-3);
    let chart = strategy.strategy().chart(None, &Silent).unwrap();
    // Every turn of every deal: the bids before it, the mover's hand, the action, and its chance.
    let mut turns = Vec::new();
    for (first, p) in deal(&game, 0) {
        for (second, q) in deal(&game, 1) {
            let mut open = vec![(Round::default(), p * q)];
            while let Some((round, chance)) = open.pop() {
                let hand = [&first, &second][game.turn(&round)];
                for (action, share) in
                    strategy.strategy().mix_on_path(&round, hand).unwrap().unwrap()
                {
                    open.extend(after(&game, &round, action).map(|next| (next, chance * share)));
                    turns.push((round.clone(), hand.clone(), action, chance * share));
                }
            }
        }
    }
    let total = |chosen: &dyn Fn(&Round, &Hand, Action) -> bool| -> f64 {
        turns.iter().filter(|turn| chosen(&turn.0, &turn.1, turn.2)).map(|turn| turn.3).sum()
    };
    assert_near(chart.lengths.iter().sum(), 1.0, 1e-12);
    for (bids, &share) in chart.lengths.iter().enumerate() {
        assert_near(share, total(&|r, _, a| r.bids().len() == bids && a.bid().is_none()), 1e-12);
    }
    assert!(chart.critical.at > 0.0);
    assert_near(chart.critical_lengths.iter().sum(), 1.0, 1e-12);
    let critical = |hand: &Hand| game.odds_table(0, Some(hand), None).unwrap().critical;
    let direct = total(&|r, hand, a| r.last().is_none() && a.bid() == critical(hand));
    let with_one = total(&|r, hand, _| r.last().is_none() && critical(hand).is_some());
    assert_near(chart.critical.at, direct / with_one, 1e-12);
    for opening in &chart.openings {
        let opens = total(&|r, _, a| r.last().is_none() && a.bid() == Some(opening.bid));
        assert_near(opening.share, opens, 1e-12);
    }
    for (place, bluffs) in chart.bluffs.iter().enumerate() {
        let empty = |hand: &Hand, a: Action| a.bid().is_some_and(|bid| hand.count(bid.face()) == 0);
        let expected = total(&|r, hand, a| r.bids().len() == place && empty(hand, a));
        assert_near(bluffs.empty * bluffs.rounds, expected, 1e-12);
    }
    assert_eq!(chart.challenges.len(), 2);
    for (table, row) in chart.challenges.iter().flat_map(|t| t.rows.iter().map(move |row| (t, row)))
    {
        for (count, rate) in row.rates.iter().enumerate().filter_map(|(n, r)| Some((n, (*r)?))) {
            let faces = |round: &Round, hand: &Hand| {
                hand.dice().len() == table.dice
                    && round.last().is_some_and(|bid| {
                        (bid.count(), hand.count(bid.face())) == (count, row.held)
                    })
            };
            let challenged = total(&|r, hand, a| faces(r, hand) && a.bid().is_none());
            assert_near(rate, challenged / total(&|r, hand, _| faces(r, hand)), 1e-9);
        }
    }
}
