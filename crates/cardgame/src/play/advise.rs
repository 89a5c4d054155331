//! What the equilibrium does in a game in progress.

use base::Monitor;
use serde::Serialize;

use super::policies::Recursion;
use super::{Action, Card, Chance, Error, Last, Move, Position, Seat, Situation, Turn, View};
use crate::{Deck, Solution};

/// One thing to do, and how often.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Recommendation {
    /// What to do.
    pub action: Action,
    /// How often to do it.
    pub probability: f64,
    /// The cards to do it with, each as likely as any other.
    pub cards: Vec<Card>,
}

/// What to do now.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The deck as it was dealt.
    #[serde(flatten)]
    pub deck: Deck,
    /// My seat, which follows from the length of the history.
    pub seat: Seat,
    /// The history as it was understood.
    pub history: Vec<Turn>,
    /// The equilibrium's actions, likeliest first. Their probabilities sum to 1.
    pub options: Vec<Recommendation>,
    /// One move, drawn with those probabilities, if a seed was given.
    pub drawn: Option<Move>,
    /// My win probability against perfect play, unless perfect play cannot have led here.
    pub win: Option<f64>,
    /// The probability that the card just named is hidden, if a perfect player named it and I lack it.
    pub hidden_chance: Option<f64>,
}

/// The equilibrium's advice. The seed decides only [`Advice::drawn`].
pub fn advise(
    position: &Position,
    seed: Option<u64>,
    monitor: &dyn Monitor,
) -> Result<Advice, Error> {
    let view = position.view()?;
    let policy = Recursion(Solution::equilibrium(view.deck(), monitor)?);
    let recommend = |(action, probability)| {
        let mut cards = view.candidates(action).to_vec();
        cards.sort_unstable();
        Recommendation { action, probability, cards }
    };
    let mut options: Vec<_> = view.actions(&policy).map(recommend).collect();
    options.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    let (win, hidden_chance) = match view.situation() {
        Ok(now) => outlook(&policy.0, now),
        Err(forced) => forced_outlook(&view, forced),
    };
    Ok(Advice {
        deck: view.deck(),
        seat: view.seat(),
        history: view.history().to_vec(),
        options,
        drawn: seed.map(|seed| view.follow(&policy, &mut Chance::new(seed))),
        win,
        hidden_chance,
    })
}

fn outlook(solution: &Solution, now: Situation) -> (Option<f64>, Option<f64>) {
    let playing_on = solution.value(now.mine, now.theirs);
    if now.last != Last::Claim {
        return (Some(playing_on), None);
    }
    let (mix, hidden) = (solution.mix(now.theirs + 1, now.mine), now.hidden as f64);
    // A claim is a bluff, or an ask that hit one of K among my n + K: h = hit/(hit + bluff).
    let hit = mix.ask * hidden / (now.mine as f64 + hidden);
    if hit + mix.bluff == 0.0 {
        return (None, None);
    }
    let h = hit / (hit + mix.bluff);
    let another = (hidden - h) / (now.theirs as f64 + hidden);
    (Some(h.max(another).max((1.0 - h) * playing_on)), Some(h))
}

/// A forced guess is sure if its card is known, or if no other card can be hidden.
fn forced_outlook(view: &View, forced: Action) -> (Option<f64>, Option<f64>) {
    let possible = view.doubted().len() + view.unknown().len();
    let sure = forced == Action::GuessKnown || possible == view.deck().hidden();
    (sure.then_some(1.0), (sure && forced == Action::Believe).then_some(1.0))
}
