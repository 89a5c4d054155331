//! A game of three turns: my action, their reply, and whether I challenge that.
//!
//! The opponent is either a person with their habits, or a rival who learns. The rival also chooses
//! the hands with which it has made the last bid. Fictitious play solves it for all hands at once.

use std::array::from_fn;
use std::iter::zip;
use std::rc::Rc;

use super::field::{Field, Onward};
use super::rows::{
    Claim, ME, Spread, THEM, approach, dot, larger, product, raise_to, soften, sum, total,
};
use crate::advice::bayes::Bayes;

use crate::equilibrium::solver::board::START;
use crate::equilibrium::solver::dense::{Best, vectorized};
use crate::rules::{Action, Round};

// These were tuned together, to trade the wins against simple players for a low exploitability.

/// The weight of the rival's whole deal beside the person's 1: before any bid, and after two.
const RIVAL: (f32, f32) = (0.7, 3.0);
/// Each bid multiplies that weight by this, up to so many bids.
const FADING: (f32, usize) = (0.85, 5);
/// What the rival is taken to get elsewhere: this sum, and this share of its rough worth there.
const ELSEWHERE: (f32, f32) = (0.43, 0.2);
/// A hand of the rival's that loses this much by the last bid makes it 1/e as often as it does not.
const GATE: f32 = 0.02;
/// Bidding on is worth this many times more against the rival, whose raises are looser.
const LOOSENESS: f32 = 1.4;
/// An action of mine that is this far behind has 1/e of the best one's share.
const TEMPERATURE: f32 = 0.028;
/// My answer to a reply goes from a sure raise to a sure challenge over this difference in worth.
const BLUR: f32 = 0.3;

const ITERATIONS: u16 = 20;
/// Besides the lowest raises, I weigh those that are this likely to be true before the cups are seen.
const BOLDEST: f32 = 0.004;
/// Their replies are followed if they are this likely to be true, or this common for the person.
const FOLLOWED: (f32, f32) = (0.05, 0.01);
/// From this iteration on, a raise that is rarer than this over my whole range is dropped,
const RARE: (u16, f32) = (3, 0.003);
/// unless some hand gives it this share.
const FAVOURED: f32 = 0.15;

/// A bid, and the opponent's hands that lead to its showdown.
struct Showdown<'a> {
    claim: Claim<'a>,
    person: Spread,
    /// The average so far.
    rival: Spread,
}

impl<'a> Showdown<'a> {
    fn new(claim: Claim<'a>, person: &[f32]) -> Self {
        Self { claim, person: claim.spread(THEM, person), rival: Spread::default() }
    }

    #[inline(always)]
    fn opponents(&self) -> Spread {
        from_fn(|held| self.person[held] + self.rival[held])
    }

    /// The weight of the opponents, if I bid on.
    #[inline(always)]
    fn onward_weight(&self) -> f32 {
        total(&self.person) + LOOSENESS * total(&self.rival)
    }
}

/// A raise of theirs on a raise of mine.
struct Reply<'a> {
    showdown: Showdown<'a>,
    /// What each of my hands gets by bidding on.
    onward: Rc<[f32]>,
    /// On average so far: my hands that challenge it, and what the opponent gets from the others.
    doubters: Spread,
    conceded: f32,
}

/// An action of mine. The challenge has no replies.
struct Turn<'a> {
    action: Action,
    showdown: Showdown<'a>,
    replies: Vec<Reply<'a>>,
    /// Each hand's average so far.
    shares: Vec<f32>,
    /// Its part of my whole range.
    usual: f32,
}

pub struct Skirmish<'a> {
    range: &'a [f32],
    lean: f32,
    /// The rival's deal, and its weight.
    deal: &'a [f32],
    weight: f32,
    /// What each of its hands could have had in place of the last bid, if there is one.
    forgone: Option<Vec<f32>>,
    turns: Vec<Turn<'a>>,
}

impl<'a> Skirmish<'a> {
    pub fn new(bayes: &'a Bayes, field: &'a Field, round: &Round, range: &'a [f32]) -> Self {
        let (seat, last) = (bayes.game().turn(round), field.position(round.standing()));
        let (deal, mut person) = (field.deal(1 - seat), vec![0.0; field.deal(1 - seat).len()]);
        zip(&mut person, &bayes.read(round, seat).posteriors[0].1)
            .for_each(|(out, &weight)| *out = weight as f32);
        let mut onward = Onward::new(bayes, field, seat, &person);
        let turn = |action, showdown, replies| Turn {
            action,
            showdown,
            replies,
            shares: vec![0.0; range.len()],
            usual: 1.0,
        };

        let raise = |&position: &u16| {
            let mine = field.standings[usize::from(position)];
            let forecast = bayes.forecast(1 - seat, mine);
            let mut showdown =
                Showdown::new(field.claim(seat, position), &product(&person, &forecast.challenges));
            let mut replies = Vec::new();
            for (bid, chances) in bayes.replies(1 - seat, mine, &forecast) {
                let theirs = field.position(Some(bayes.game().step(Some(mine), *bid)));
                if field.truths[usize::from(theirs)] > FOLLOWED.0
                    || dot(&person[..chances.len()], chances) > FOLLOWED.1
                {
                    let showdown =
                        Showdown::new(field.claim(seat, theirs), &product(&person, chances));
                    replies.push(Reply {
                        showdown,
                        onward: onward.over(theirs),
                        doubters: Spread::default(),
                        conceded: 0.0,
                    });
                }
            }
            // The replies that are followed stand in for the rest.
            let followed = total(&showdown.person)
                + replies.iter().map(|reply| total(&reply.showdown.person)).sum::<f32>();
            for showdown in
                replies.iter_mut().map(|reply| &mut reply.showdown).chain([&mut showdown])
            {
                showdown.person = showdown.person.map(|weight| weight / followed);
            }
            turn(Action::Bid(mine.bid), showdown, replies)
        };
        let weighed = |ladder: &'a Vec<u16>| {
            let credible = ladder.partition_point(|&bid| field.truths[usize::from(bid)] > BOLDEST);
            &ladder[..credible.max(1)]
        };
        let mut turns: Vec<Turn> =
            field.board.ladders(last).iter().flat_map(weighed).map(raise).collect();

        let forgone = (last != START).then(|| {
            turns.push(turn(
                Action::Challenge,
                Showdown::new(field.claim(seat, last), &person),
                Vec::new(),
            ));
            let before = field.position(round.without_last().standing());
            let mut best = Onward::new(bayes, field, 1 - seat, range).over(before).to_vec();
            if before != START {
                let claim = field.claim(seat, before);
                raise_to(&mut best, &claim.row(THEM, &claim.refuted(&claim.spread(ME, range))));
            }
            best.iter().map(|worth| ELSEWHERE.0 + ELSEWHERE.1 * worth).collect()
        });
        let weight = match round.bids().len() {
            0 => RIVAL.0,
            bids => RIVAL.1 * FADING.0.powi(bids.min(FADING.1) as i32 - 2),
        };
        Self { range, lean: bayes.lean as f32, deal, weight, forgone, turns }
    }

    /// Each action, with each hand's share.
    pub fn solve(mut self) -> Vec<(Action, Vec<f32>)> {
        let mut rivals = 0.0;
        for iteration in 0..ITERATIONS {
            let step = 2.0 / (f32::from(iteration) + 2.0);
            self.answer(step, 1.0 + rivals);
            if iteration >= RARE.0 {
                let is_favoured = |turn: &Turn| turn.shares.iter().any(|&share| share > FAVOURED);
                self.turns.retain(|turn| {
                    turn.usual > RARE.1 || turn.action == Action::Challenge || is_favoured(turn)
                });
            }
            rivals += step * (self.attack(step) - rivals);
        }
        self.turns.into_iter().map(|turn| (turn.action, turn.shares)).collect()
    }

    /// Moves my average a `step` towards a soft best response, to opponents of this weight in all.
    fn answer(&mut self, step: f32, opponents: f32) {
        let score = |turn: &Turn| {
            let lean = if turn.action == Action::Challenge { self.lean } else { 0.0 };
            let (mut values, sharpness) = (turn.values(), 1.0 / (opponents * TEMPERATURE));
            values.iter_mut().for_each(|value| *value = *value * sharpness - lean / TEMPERATURE);
            values
        };
        let mut shares: Vec<Vec<f32>> = self.turns.iter().map(score).collect();
        soften(&mut shares);
        for (turn, shares) in zip(&mut self.turns, shares) {
            approach(&mut turn.shares, &shares, step);
            turn.usual = dot(&turn.shares, self.range);
            turn.answer_replies(&product(self.range, &shares), step);
        }
    }

    /// Moves the rival's average a `step` towards its best response. Returns the weight of that.
    fn attack(&mut self, step: f32) -> f32 {
        let mut worth = vec![0.0; self.deal.len()];
        let choices: Vec<Vec<u32>> =
            self.turns.iter().map(|turn| turn.best_replies(self.range, &mut worth)).collect();
        let enters = |((chance, worth), forgone): ((&f32, f32), &f32)| {
            self.weight * chance / (1.0 + ((forgone - worth) / GATE).exp())
        };
        let rivals: Vec<f32> = match &self.forgone {
            Some(forgone) => zip(zip(self.deal, worth), forgone).map(enters).collect(),
            None => self.deal.iter().map(|chance| self.weight * chance).collect(),
        };
        for (turn, choices) in zip(&mut self.turns, choices) {
            let replies = turn.replies.iter_mut().map(|reply| &mut reply.showdown);
            let mut showdowns: Vec<&mut Showdown> =
                [&mut turn.showdown].into_iter().chain(replies).collect();
            showdowns
                .iter_mut()
                .for_each(|showdown| approach(&mut showdown.rival, &Spread::default(), step));
            for (hand, (choice, weight)) in zip(choices, &rivals).enumerate() {
                let Showdown { claim, rival, .. } = &mut showdowns[choice as usize];
                rival[claim.held[THEM][hand] as usize] += step * weight;
            }
        }
        rivals.iter().sum()
    }
}

impl Turn<'_> {
    /// What each of my hands wins by it.
    fn values(&self) -> Vec<f32> {
        let (claim, opponents) = (self.showdown.claim, self.showdown.opponents());
        let won = if self.action == Action::Challenge {
            claim.refuted(&opponents)
        } else {
            claim.upheld(&opponents)
        };
        let mut values = claim.row(ME, &won);
        let mut doubts = vec![0.0; values.len()];
        vectorized(
            #[inline(always)]
            || {
                for Reply { showdown, onward, .. } in &self.replies {
                    let (opponents, claim) = (showdown.opponents(), showdown.claim);
                    let weight = showdown.onward_weight();
                    claim.fill(ME, &claim.refuted(&opponents), &mut doubts);
                    for (value, (&doubt, onward)) in zip(&mut values, zip(&doubts, &**onward)) {
                        *value += larger(doubt, weight * onward);
                    }
                }
            },
        );
        values
    }

    /// Moves the averages of my answers a `step` towards the best, for hands that come with `reach`.
    fn answer_replies(&mut self, reach: &[f32], step: f32) {
        let (mut doubters, mut conceded) = (vec![0.0; reach.len()], vec![0.0; reach.len()]);

        for reply in &mut self.replies {
            let (opponents, claim) = (reply.showdown.opponents(), reply.showdown.claim);
            let weight = reply.showdown.onward_weight().max(f32::MIN_POSITIVE);
            claim.fill(ME, &claim.refuted(&opponents).map(|won| won / weight), &mut doubters);
            vectorized(
                #[inline(always)]
                || {
                    for ((doubt, conceded), (onward, reach)) in
                        zip(zip(&mut doubters, &mut conceded), zip(&*reply.onward, reach))
                    {
                        let share = larger(0.5 + (*doubt - onward) * (1.0 / BLUR), 0.0);
                        *doubt = reach * if share < 1.0 { share } else { 1.0 };
                        *conceded = (reach - *doubt) * (1.0 - LOOSENESS * onward);
                    }
                },
            );
            approach(&mut reply.doubters, &claim.spread(ME, &doubters), step);
            reply.conceded += step * (sum(&conceded) - reply.conceded);
        }
    }

    /// Each of the rival's hands' best answer: 0 for this turn's showdown, or else one more than the
    /// place of a reply. What it wins is added to `worth`.
    fn best_replies(&self, range: &[f32], worth: &mut [f32]) -> Vec<u32> {
        let claim = self.showdown.claim;
        let mine = claim.spread(ME, &product(range, &self.shares));
        let won = if self.action == Action::Challenge {
            claim.upheld(&mine)
        } else {
            claim.refuted(&mine)
        };
        let mut best = Best { value: claim.row(THEM, &won), position: vec![0; worth.len()] };
        let mut values = vec![0.0; worth.len()];
        vectorized(
            #[inline(always)]
            || {
                for (place, reply) in zip(1.., &self.replies) {
                    let claim = reply.showdown.claim;
                    let upheld = claim.upheld(&reply.doubters);
                    claim.fill(THEM, &from_fn(|held| upheld[held] + reply.conceded), &mut values);
                    best.offer(&values, place);
                }
            },
        );
        zip(worth, best.value).for_each(|(worth, best)| *worth += best);
        best.position
    }
}
