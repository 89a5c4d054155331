//! What each hand does: its plan's mix, cleared of blunders.

use super::ledger::Ledger;
use crate::rules::Compiled;

/// An action that wins this much less than the hand's best is a blunder.
const BLUNDER: f64 = 0.05;

/// Blunders with less than this share of a mix are the search's noise, and are left alone.
const NOISE: f64 = 0.05;

/// A raise, or `None` to challenge.
type Choice = Option<usize>;

/// What one hand does on its turn.
#[derive(Clone)]
pub(crate) struct Play {
    /// Its actions, with their probabilities, in the order of the legal ones.
    pub mix: Vec<(Choice, f64)>,
    /// The probability that it has made my bids so far.
    pub reach: f64,
    /// Whether the mix is not the plan's.
    pub mended: bool,
    /// Whether the ledger still answers for it. If not, it has been written off as lost, or should
    /// not have come here, and it takes its best action.
    planned: bool,
    /// The bids after which the ledger will.
    planned_bids: Vec<usize>,
}

/// Each hand's play.
#[derive(Clone)]
pub(crate) struct Mixes(pub Vec<Play>);

/// The turn's legal actions, and what the dice of the seat to act say of them.
struct Options<'a> {
    compiled: &'a Compiled,
    seat: usize,
    last: Choice,
    actions: Vec<Choice>,
    /// For each tally, the least and the most that the other cup can count.
    spans: Vec<(usize, usize)>,
}

impl Options<'_> {
    /// Whether a bid is true, where `hand` settles that whatever the other cup holds.
    fn certainty(&self, position: usize, hand: usize) -> Option<bool> {
        let claim = &self.compiled.positions[position];
        let held = usize::from(self.compiled.seats[self.seat].matches[claim.tally][hand]);
        let (least, most) = self.spans[claim.tally];
        let truth = held + least >= claim.count;
        (truth || held + most < claim.count).then_some(truth)
    }

    /// Whether an action loses in every deal, whatever the opponent does.
    fn is_hopeless(&self, action: Choice, hand: usize) -> bool {
        match action {
            Some(bid) => {
                self.compiled.raises[bid].is_empty() && self.certainty(bid, hand) == Some(false)
            }
            None => self.last.is_some_and(|last| self.certainty(last, hand) == Some(true)),
        }
    }

    /// The index of the first action that wins most, among those that can win if any can.
    fn best(&self, hand: usize, wins: &[f64]) -> usize {
        let score = |at: usize| (!self.is_hopeless(self.actions[at], hand), wins[at]);
        (0..wins.len()).fold(0, |best, at| if score(at) > score(best) { at } else { best })
    }
}

/// Gives the shares of the `bad` actions to `best`, and returns how much has moved.
fn redirect(shares: &mut [f64], best: usize, bad: impl Fn(usize) -> bool) -> f64 {
    let moved = (0..shares.len()).filter(|&at| at != best && shares[at] > 0.0 && bad(at));
    let moved: Vec<usize> = moved.collect();
    let moved: f64 = moved.into_iter().map(|at| std::mem::take(&mut shares[at])).sum();
    shares[best] += moved;
    moved
}

impl Mixes {
    pub(super) fn new(hands: usize) -> Self {
        let (mix, planned_bids) = (Vec::new(), Vec::new());
        Self(vec![Play { mix, reach: 1.0, mended: false, planned: true, planned_bids }; hands])
    }

    /// Takes every hand through my bid.
    pub(super) fn follow(&mut self, position: usize) {
        for play in &mut self.0 {
            let mix = std::mem::take(&mut play.mix);
            play.reach *= mix.iter().find(|part| part.0 == Some(position)).map_or(0.0, |p| p.1);
            play.planned = std::mem::take(&mut play.planned_bids).contains(&position);
        }
    }

    /// Sets every hand's mix, given what each action `wins` with it.
    ///
    /// To give up a sure loss, or to take a sure win, is no worse in any deal. Any other change is
    /// paid for as if it lost every time, so only the worst blunders of rare hands can be mended.
    pub(super) fn decide(
        &mut self,
        compiled: &Compiled,
        seat: usize,
        last: Choice,
        ledger: &mut Ledger,
        wins: &[Vec<f64>],
    ) {
        let theirs = compiled.deal(1 - seat);
        let span = |matches: &Vec<u8>| {
            let counts = theirs.iter().map(|&(hand, _)| usize::from(matches[hand]));
            counts.fold((usize::MAX, 0), |(least, most), held| (least.min(held), most.max(held)))
        };
        let spans = compiled.seats[1 - seat].matches.iter().map(span).collect();
        let raises = compiled.legal(last).iter().map(|&raise| Some(raise));
        let actions = raises.chain(last.map(|_| None)).collect();
        let options = Options { compiled, seat, last, actions, spans };
        let actions = &options.actions;

        let (mut rows, mut blunders) = (Vec::new(), Vec::new());
        for (hand, (play, wins)) in self.0.iter_mut().zip(wins).enumerate() {
            let (mut shares, mut best) = (vec![0.0; actions.len()], options.best(hand, wins));
            let is_sure = last.is_some_and(|last| options.certainty(last, hand) == Some(false));
            best = if is_sure { actions.len() - 1 } else { best };
            if play.planned && ledger.reach(hand) > 0.0 {
                for (action, share) in ledger.mix(hand).filter(|part| part.1 > 0.0) {
                    let at = actions.iter().position(|&legal| legal == action);
                    shares[at.expect("a plan's actions are legal")] += share;
                    play.planned_bids.extend(action);
                }
                let bad = |at: usize| is_sure || options.is_hopeless(actions[at], hand);
                play.mended = redirect(&mut shares, best, bad) > 0.0;
                let lost = shares.iter().zip(wins).filter(|&(_, win)| wins[best] - win > BLUNDER);
                let (share, loss) = lost.fold((0.0, 0.0), |(sum, loss), (share, win)| {
                    (sum + share, loss + share * (wins[best] - win))
                });
                if share >= NOISE {
                    blunders.push((hand, share * ledger.reach(hand), loss));
                }
            } else {
                (shares[best], play.mended) = (1.0, true);
            }
            rows.push((shares, best));
        }

        blunders.sort_by(|a, b| b.2.total_cmp(&a.2));
        let mut spare = ledger.spare();
        for (hand, price, _) in blunders {
            if price <= spare {
                let ((shares, best), wins) = (&mut rows[hand], &wins[hand]);
                redirect(shares, *best, |at| wins[*best] - wins[at] > BLUNDER);
                self.0[hand].mended = true;
                spare -= price;
                ledger.write_off(price);
            }
        }
        for (play, (shares, _)) in self.0.iter_mut().zip(rows) {
            play.mix = actions.iter().copied().zip(shares).filter(|part| part.1 > 0.0).collect();
        }
    }
}
