//! The win probability of each action under `bayes`, and its mix of the best.

use super::lookahead::Lookahead;
use super::model::{Bayes, ROW_OVERHEAD};
use super::outlook::{Outlook, Reception};
use super::rollout::Rollouts;
use crate::advice::choice::{challenge, leaning, raise, sort_by_score};
use crate::advice::{Choice, Reason};
use crate::policy::Mix;
use crate::rules::{Action, Bid, BidState};

/// Hands times faces times bids: the most to spend on forecasting challenges in one turn.
const FORECAST_CELLS: usize = 4_000_000;
/// Hands times bids squared: the largest game of two whose replies are all followed.
const DUEL_CELLS: usize = 12_000_000;
/// With too many bids to forecast, it keeps those whose chance of being true is nearest to this.
const TELLING_TRUTH: f64 = 0.65;

/// A mix has at most so many actions,
const MOST_MIXED: usize = 4;
/// and none whose win probability is further than this behind the best.
const MIX_MARGIN: f64 = 0.02;
/// An action that is this far behind has 1/e of the best one's share.
const TEMPERATURE: f64 = 0.02;

impl Outlook<'_> {
    /// Every legal action, the best first. A bid that was not worth a forecast goes below all that were.
    pub fn ranked(&mut self) -> Vec<Choice> {
        let (mut choices, lean) = (self.choices(None), self.bayes.lean);
        sort_by_score(&mut choices, |c| {
            c.win.map_or(c.probability - 2.0, |win| leaning(c.action, win, lean))
        });
        choices
    }

    /// Every legal action with its figures, the lowest bid first. The shares are those of `mix`, or
    /// else the model's own.
    pub fn choices(&mut self, mix: Option<Mix>) -> Vec<Choice> {
        let mut choices = self.figures(f64::INFINITY);
        let mix = mix.unwrap_or_else(|| self.mix_of(&choices));
        let share = |action: Action| mix.iter().find(|part| part.0 == action).map_or(0.0, |p| p.1);
        choices.iter_mut().for_each(|choice| choice.mix = Some(share(choice.action)));
        choices
    }

    /// A mix of the best actions.
    pub fn mix(&mut self) -> Mix {
        let choices = self.figures(MIX_MARGIN);
        self.mix_of(&choices)
    }

    fn mix_of(&self, choices: &[Choice]) -> Mix {
        let scored = |c: &Choice| Some((c.action, leaning(c.action, c.win?, self.bayes.lean)));
        let mut mix: Mix = choices.iter().filter_map(scored).collect();
        mix.sort_by(|a, b| b.1.total_cmp(&a.1));
        let best = mix[0].1;
        mix.truncate(mix.partition_point(|part| part.1 >= best - MIX_MARGIN).min(MOST_MIXED));
        mix.iter_mut().for_each(|part| part.1 = ((part.1 - best) / TEMPERATURE).exp());
        let total: f64 = mix.iter().map(|part| part.1).sum();
        mix.into_iter().map(|(action, weight)| (action, weight / total)).collect()
    }

    /// Every legal action. A raise that is sure to be more than `margin` behind may have no `win`.
    fn figures(&mut self, margin: f64) -> Vec<Choice> {
        let (bayes, game, last) = (self.bayes, self.bayes.game(), self.round.state());
        let raises = game.raises(self.round);
        let mut choices: Vec<Choice> = raises.iter().map(|&bid| self.odds(bid)).collect();
        let hands = bayes.cup(self.others[0].0).len();
        let weigh = |index: usize| {
            let state = game.step(last, raises[index]);
            (index, state, self.reception(state))
        };

        let mut weighed: Vec<_> =
            shortlist(bayes, &choices, hands).into_iter().map(weigh).collect();
        weighed.sort_by(|a, b| a.2.caught.total_cmp(&b.2.caught));
        let doubt = last.map(|last| challenge(last.bid, 1.0 - self.truth(last), raises.is_empty()));

        let bids = game.kinds().count() * game.max_count();
        let cells = hands.max(ROW_OVERHEAD).saturating_mul(bids.saturating_pow(2));
        let mut win: Box<dyn FnMut(BidState, Reception) -> f64> = if game.players() == 2
            && cells <= DUEL_CELLS
        {
            let (next, weights) = &self.others[0];
            let mut lookahead = Lookahead::new(bayes, *next, self.hand, weights);
            Box::new(move |state, _| lookahead.win(state))
        } else {
            let passing = weighed.iter().map(|(.., reception)| 1.0 - reception.challenged).sum();
            let mut rollouts = Rollouts::new(self, passing);
            Box::new(move |state, reception| rollouts.win(state, reception))
        };
        let mut best = doubt.as_ref().map_or(0.0, |doubt| doubt.probability - bayes.lean);
        for (index, state, reception) in weighed {
            if 1.0 - reception.caught < best - margin {
                break;
            }
            let (choice, win) = (&mut choices[index], win(state, reception).clamp(0.0, 1.0));
            let figures = raise(state.bid, choice.probability, reception.challenged);
            (*choice, best) = (Choice { win: Some(win), ..figures }, best.max(win));
        }
        choices.extend(doubt.map(|doubt| Choice { win: Some(doubt.probability), ..doubt }));
        choices
    }

    fn odds(&mut self, bid: Bid) -> Choice {
        let game = self.bayes.game();
        let state = game.step(self.round.state(), bid);
        let (held, chance) = (game.matches(game.tally(state), self.hand), self.truth(state));
        Choice::new(Action::Bid(bid), chance, Reason::Odds { bid, held, chance })
    }
}

/// The raises to forecast: all of them, unless the table is very large.
fn shortlist(bayes: &Bayes, raises: &[Choice], hands: usize) -> Vec<usize> {
    let distance = |index: usize| (raises[index].probability - TELLING_TRUTH).abs();
    let faces = bayes.game().kinds().count();
    let mut indices: Vec<usize> = (0..raises.len()).collect();
    // The lowest raises are the safe way to pass the turn on, so they always stay.
    indices[faces.min(raises.len())..].sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    indices.truncate(faces + FORECAST_CELLS / (hands * faces));
    indices
}
