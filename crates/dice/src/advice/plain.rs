//! The two models that go by my dice alone, `odds` and `threshold`.

use std::cmp::Reverse;

use super::choice::{challenge, lean, leaning, sort_by_score};
use super::{Choice, Reason};
use crate::odds::Unseen;
use crate::rules::{Action, Bid, BidState, Game, Hand, Round};

pub(super) enum Plain {
    /// Bids what I hold plus what the other cups can be counted on for. A `rational` bidder is taken to hold one more.
    Threshold { rational: bool },
    /// Takes the action that is likeliest to be right.
    Odds,
}

impl Plain {
    /// Every bid and the challenge, the best first. There is always at least one.
    pub fn ranked(&self, unseen: &Unseen, round: &Round, hand: &Hand, risk: f64) -> Vec<Choice> {
        let mut choices = by_odds(unseen, round, hand);
        match *self {
            Self::Threshold { rational } => {
                sort_by_score(&mut choices, |choice| choice.probability);
                promote(unseen, round, hand, risk, rational, &mut choices);
            }
            Self::Odds => {
                sort_by_score(&mut choices, |c| leaning(c.action, c.probability, lean(risk)))
            }
        }
        choices
    }
}

/// Every action with its plain odds. Among equals, the bids on faces that I hold more of come
/// first, then the lower bids, then the challenge.
fn by_odds(unseen: &Unseen, round: &Round, hand: &Hand) -> Vec<Choice> {
    let (game, last) = (&unseen.game, round.state());
    let seat = game.turn(round);
    let held = |bid: Bid| game.matches(game.tally(game.step(last, bid)), hand);
    let mut bids: Vec<(Bid, usize)> =
        game.raises(round).into_iter().map(|b| (b, held(b))).collect();
    bids.sort_by_key(|&(_, held)| Reverse(held));
    let raise = |&(bid, held): &(Bid, usize)| {
        let chance = unseen.truth(seat, hand, game.step(last, bid));
        Choice::new(Action::Bid(bid), chance, Reason::Odds { bid, held, chance })
    };
    let doubt =
        |last: BidState| challenge(last.bid, 1.0 - unseen.truth(seat, hand, last), bids.is_empty());
    bids.iter().map(raise).chain(last.map(doubt)).collect()
}

/// Moves the threshold model's own choices to the front of `choices`, which are in order of probability:
/// its legal candidates, the likelier first, and then the challenge.
fn promote(
    unseen: &Unseen,
    round: &Round,
    hand: &Hand,
    risk: f64,
    rational: bool,
    choices: &mut [Choice],
) {
    let (game, last) = (&unseen.game, round.state());
    let tally = |kind: Bid| game.tally(game.step(last, kind));
    let held = |kind: Bid| game.matches(tally(kind), hand);
    let candidate = |kind: Bid, credit: usize| {
        let unseen = unseen.others(game.turn(round), tally(kind).wild.is_some()).dependable(risk);
        let bid = kind.with_count(held(kind) + unseen + credit);
        let why = Reason::Threshold { bid, held: held(kind), unseen, credit };
        game.legal(last, bid).is_ok().then_some((bid, why))
    };
    let best = best_face(game, round, held);
    let mut candidates: Vec<(Bid, Reason)> = [
        best.and_then(|kind| candidate(kind, 0)),
        round.last().and_then(|bid| candidate(bid, rational.into())),
    ]
    .into_iter()
    .flatten()
    .collect();
    if candidates.is_empty() && last.is_none() {
        let opening = best.and_then(|kind| game.lowest_like(None, kind));
        candidates.extend(opening.map(|bid| (bid, Reason::BestFace { bid, held: held(bid) })));
    }

    let reason = |action| candidates.iter().find(|&&(bid, _)| action == Action::Bid(bid));
    for choice in choices.iter_mut() {
        choice.why = match (reason(choice.action), choice.why) {
            (Some(&(_, why)), _) => why,
            (None, Reason::Doubt { bid, chance }) if candidates.is_empty() => {
                Reason::NoSafeRaise { bid, chance }
            }
            (None, why) => why,
        };
    }
    choices.sort_by_key(|c| (reason(c.action).is_none(), c.action != Action::Challenge));
}

/// The face that I hold most of, the lowest on a tie. The bidding stays in 斋, or out of it.
fn best_face(game: &Game, round: &Round, held: impl Fn(Bid) -> usize) -> Option<Bid> {
    let best = |zhai: bool| {
        game.kinds()
            .filter(|&kind| kind == game.spelt(kind.with_zhai(zhai)))
            .filter(|&kind| round.last().is_some() || game.lowest_like(None, kind).is_some())
            .min_by_key(|&kind| Reverse(held(kind)))
    };
    // A very small table may be able to open only in 斋.
    best(round.last().is_some_and(Bid::is_zhai)).or_else(|| best(true))
}
