//! What each hand does: its plan's mix, cleared of blunders.

use super::legal::LegalActions;
use super::margins::Margins;
use crate::strategy::Move;

/// An action that wins this much less than the hand's best is a blunder.
const BLUNDER: f64 = 0.05;

/// What one hand does on its turn.
#[derive(Clone)]
pub(crate) struct Play {
    /// Its actions, with their probabilities, in the order of the legal ones.
    pub mix: Vec<(Move, f64)>,
    /// The probability that it has made my bids so far.
    pub reach: f64,
    /// Whether the mix is not the plan's.
    pub is_improved: bool,
    /// Whether it is still following a plan. If not, it takes its best action: either the slack has paid for
    /// its losing every time, or it should not have come here.
    planned: bool,
    /// The bids after which it will still be.
    planned_bids: Vec<usize>,
}

/// Each hand's play.
#[derive(Clone)]
pub(crate) struct Plays(pub Vec<Play>);

/// A hand's mix while it is being decided.
struct Draft<'a> {
    /// For each legal action.
    shares: Vec<f64>,
    wins: &'a [f64],
    best: usize,
    is_improved: bool,
}

impl Draft<'_> {
    /// Gives the shares of some actions to the best.
    fn redirect(&mut self, actions: impl IntoIterator<Item = usize>) {
        for at in actions.into_iter().filter(|&at| at != self.best) {
            let share = std::mem::take(&mut self.shares[at]);
            self.shares[self.best] += share;
            self.is_improved |= share > 0.0;
        }
    }

    fn blunders(&self) -> impl Iterator<Item = usize> {
        (0..self.wins.len()).filter(|&at| self.wins[self.best] - self.wins[at] > BLUNDER)
    }

    /// The share of the mix that goes to blunders.
    fn blundered(&self) -> f64 {
        self.blunders().map(|at| self.shares[at]).sum()
    }

    /// What they lose.
    fn loss(&self) -> f64 {
        self.blunders().map(|at| self.shares[at] * (self.wins[self.best] - self.wins[at])).sum()
    }
}

impl Play {
    fn undecided(reach: f64, planned: bool) -> Self {
        Self { mix: Vec::new(), reach, is_improved: false, planned, planned_bids: Vec::new() }
    }

    /// The plan's mix, with its dominated actions replaced. That is no worse in any deal, so it costs no slack.
    fn draft<'a>(
        &mut self,
        hand: usize,
        legal: &LegalActions,
        margins: &Margins,
        wins: &'a [f64],
    ) -> Draft<'a> {
        let (actions, best) = (&legal.actions, legal.best(hand, wins));
        let mut draft = Draft { shares: vec![0.0; actions.len()], wins, best, is_improved: false };
        if self.planned && margins.reach(hand) > 0.0 {
            draft.shares = margins.shares(hand, actions);
            let taken = actions.iter().zip(&draft.shares).filter(|(_, share)| **share > 0.0);
            self.planned_bids.extend(taken.filter_map(|(action, _)| *action));
            draft.redirect((0..actions.len()).filter(|&at| legal.is_dominated(at, hand)));
        } else {
            (draft.shares[best], draft.is_improved) = (1.0, true);
        }
        draft
    }
}

/// Replaces blunders, the worst first. Each costs as much slack as if the new action lost every time, so only
/// those of rare hands can be afforded.
fn replace_blunders(drafts: &mut [Draft], margins: &mut Margins) {
    let faulty = drafts.iter_mut().enumerate().filter(|(_, draft)| draft.blundered() > 0.0);
    let mut faulty: Vec<_> = faulty.map(|(hand, draft)| (draft.loss(), hand, draft)).collect();
    faulty.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut spare = margins.spare();
    for (_, hand, draft) in faulty {
        let price = draft.blundered() * margins.reach(hand);
        if price <= spare {
            draft.redirect(draft.blunders().collect::<Vec<_>>());
            spare -= price;
            margins.spend(price);
        }
    }
}

impl Plays {
    pub(super) fn new(hands: usize) -> Self {
        Self(vec![Play::undecided(1.0, true); hands])
    }

    /// Every hand after my bid.
    pub(super) fn after(&self, position: usize) -> Self {
        let follow = |play: &Play| {
            let bid = play.mix.iter().find(|part| part.0 == Some(position));
            let reach = play.reach * bid.map_or(0.0, |part| part.1);
            Play::undecided(reach, play.planned_bids.contains(&position))
        };
        Self(self.0.iter().map(follow).collect())
    }

    /// Sets every hand's mix, given what each action `wins` with it.
    pub(super) fn decide(
        &mut self,
        legal: &LegalActions,
        margins: &mut Margins,
        wins: &[Vec<f64>],
    ) {
        let plays = self.0.iter_mut().zip(wins).enumerate();
        let mut drafts: Vec<Draft> =
            plays.map(|(hand, (play, wins))| play.draft(hand, legal, margins, wins)).collect();
        replace_blunders(&mut drafts, margins);
        for (play, Draft { shares, is_improved, .. }) in self.0.iter_mut().zip(drafts) {
            let mix = legal.actions.iter().copied().zip(shares);
            (play.mix, play.is_improved) = (mix.filter(|part| part.1 > 0.0).collect(), is_improved);
        }
    }
}
