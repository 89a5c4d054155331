//! A turn's legal actions, and which of them a hand is sure to win or to lose by.

use crate::rules::Compiled;
use crate::strategy::Move;

pub(super) struct LegalActions<'a> {
    compiled: &'a Compiled,
    seat: usize,
    last: Move,
    pub actions: Vec<Move>,
    /// For each tally, the least and the most that the other cup can count.
    spans: Vec<(usize, usize)>,
}

impl<'a> LegalActions<'a> {
    pub fn new(compiled: &'a Compiled, seat: usize, last: Move) -> Self {
        let theirs = compiled.deal(1 - seat);
        let span = |matches: &Vec<u8>| {
            let counts = theirs.iter().map(|&(hand, _)| usize::from(matches[hand]));
            counts.fold((usize::MAX, 0), |(least, most), held| (least.min(held), most.max(held)))
        };
        let spans = compiled.seats[1 - seat].matches.iter().map(span).collect();
        Self { compiled, seat, last, actions: compiled.actions(last).collect(), spans }
    }

    /// Whether a bid is true, where `hand` settles that whatever the other cup holds.
    fn certainty(&self, position: usize, hand: usize) -> Option<bool> {
        let claim = &self.compiled.positions[position];
        let held = usize::from(self.compiled.seats[self.seat].matches[claim.tally][hand]);
        let (least, most) = self.spans[claim.tally];
        let truth = held + least >= claim.count;
        (truth || held + most < claim.count).then_some(truth)
    }

    /// Whether an action loses in every deal, whatever the opponent does.
    fn is_hopeless(&self, action: Move, hand: usize) -> bool {
        match action {
            Some(bid) => {
                self.compiled.raises[bid].is_empty() && self.certainty(bid, hand) == Some(false)
            }
            None => self.last.is_some_and(|last| self.certainty(last, hand) == Some(true)),
        }
    }

    /// Whether a challenge wins in every deal.
    fn is_sure(&self, hand: usize) -> bool {
        self.last.is_some_and(|last| self.certainty(last, hand) == Some(false))
    }

    /// Whether the action at this index can be replaced at no loss: a challenge is sure to win, or it is sure to lose.
    pub fn is_dominated(&self, at: usize, hand: usize) -> bool {
        self.is_sure(hand) || self.is_hopeless(self.actions[at], hand)
    }

    /// The index of a sure win, or else of the first action that wins most, among those that can
    /// win if any can.
    pub fn best(&self, hand: usize, wins: &[f64]) -> usize {
        if self.is_sure(hand) {
            return self.actions.len() - 1;
        }
        let score = |at: usize| (!self.is_hopeless(self.actions[at], hand), wins[at]);
        (0..wins.len()).fold(0, |best, at| if score(at) > score(best) { at } else { best })
    }
}
