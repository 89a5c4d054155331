//! The chance of each action, given a player's habits and cup. Simulated players draw from it,
//! the Bayesian model inverts it, and learning fits it.
//!
//! A player first decides whether to challenge. If not, they are in one of three moods, which
//! picks the face: honest, bluffing or casual. They then bid the lowest legal count on it, or jump
//! to the highest count that they trust. Some jumps stop short of it, to hide a strong cup.

use super::{Cup, Habits};
use crate::odds::{Tail, Unseen};
use crate::rules::{Action, Bid, BidState, Random, Tally};

/// The share of turns that are any legal action at all, so that nothing seen is ever impossible.
const LAPSE: f64 = 0.01;
/// One more matching die makes a face e^this times as attractive, or as unattractive to a bluffer.
const PREFERENCE: f64 = 2.5;
/// A casual bid is this many times as likely to stay on the last face as to move to a given other.
const FOLLOWING: f64 = 3.0;
/// The share of jumps that go no higher than a poor cup would, however good the real one is.
const MODEST: f64 = 0.5;
/// Keeps a hopeless face possible when every face is hopeless.
const LEAST_PLAUSIBLE: f64 = 1e-9;

/// What one seat can do at one point of a round.
pub(crate) struct Turn<'g> {
    last: Option<(usize, Tally, &'g Tail)>,
    faces: Vec<Face<'g>>,
    max_count: usize,
    /// The chance of each legal action through a lapse.
    lapse: f64,
}

/// The raises on one face.
struct Face<'g> {
    lowest: Bid,
    tally: Tally,
    others: &'g Tail,
    /// Its appeal with none held, in an honest mood and in a bluffing one.
    bare: [f64; 2],
    /// The exponentials of those, as shares of the highest among the faces.
    pull: [f64; 2],
    /// What a bluffer, and a casual bidder, bid as if they held.
    pretence: [usize; 2],

    /// The share of casual bids that it draws.
    casual: f64,
}

/// A chance at one count, and at the count above it.
#[derive(Clone, Copy, Debug)]
struct Step {
    at: f32,
    above: f32,
}

/// Where a count stands among the raises on its face.
#[derive(Clone, Copy, Debug)]
struct Rung {
    is_lowest: bool,
    /// The chance that modesty lets a jump get this far.
    reach: Step,
}

/// Everything about one action with one hand that does not depend on the habits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clue {
    prospect: f32,
    lapse: f32,
    bid: Option<BidClue>,
}

#[derive(Clone, Copy, Debug)]
struct BidClue {
    rung: Rung,
    /// For each mood, the chance of this face and the truth of this count.
    moods: [(f32, Step); 3],
}

impl<'g> Turn<'g> {
    pub fn new(unseen: &'g Unseen, seat: usize, last: Option<BidState>) -> Self {
        let game = &unseen.game;
        let dice = game.cups()[seat];
        let face = |lowest: Bid| {
            let tally = game.tally(game.step(last, lowest));
            let others = unseen.others(seat, tally.wild.is_some());
            let usual =
                (dice * (1 + usize::from(tally.wild.is_some()))) as f64 / game.sides() as f64;
            let average = usual.round() as usize;
            let plausible = others.reaches(lowest.count(), average).max(LEAST_PLAUSIBLE);
            let follows = last.is_some_and(|last| game.tally(last) == tally);
            let casual = plausible * if follows { FOLLOWING } else { 1.0 };
            let pretence = [(average + 1).min(dice), average];
            // Honesty seeks the most dice to spare; a bluff, the fewest held among credible faces.
            let spare = others.mean - lowest.count() as f64;
            let bare = [PREFERENCE * spare, PREFERENCE * usual + plausible.ln()];
            Face { lowest, tally, others, bare, pull: bare, pretence, casual }
        };
        let mut faces: Vec<Face> = game.lowest_raises(last).map(face).collect();
        let casual: f64 = faces.iter().map(|face| face.casual).sum();
        let top =
            [0, 1].map(|mood| faces.iter().map(|face| face.bare[mood]).fold(f64::MIN, f64::max));
        for face in &mut faces {
            face.casual /= casual;
            face.pull = [0, 1].map(|mood| (face.bare[mood] - top[mood]).exp());
        }
        let raises: usize = faces.iter().map(|f| game.max_count() + 1 - f.lowest.count()).sum();
        let lapse = LAPSE / (raises + usize::from(last.is_some())) as f64;
        let last = last.map(|last| {
            let tally = game.tally(last);
            (last.bid.count(), tally, unseen.others(seat, tally.wild.is_some()))
        });
        Self { last, faces, max_count: game.max_count(), lapse }
    }

    /// u / (u + f): u is the chance that the hand's best raise is true, and f the chance that the last
    /// bid is false.
    fn prospect(&self, cup: &Cup, hand: usize) -> f64 {
        let Some((count, tally, others)) = self.last else { return 1.0 };
        let held = |tally| usize::from(cup.matches(tally)[hand]);
        let truths = self.faces.iter().map(|f| f.others.reaches(f.lowest.count(), held(f.tally)));
        let wrong = 1.0 - others.reaches(count, held(tally));
        truths
            .reduce(f64::max)
            .map_or(0.0, |best| if wrong > 0.0 { best / (best + wrong) } else { 1.0 })
    }

    fn prospects(&self, cup: &Cup) -> impl Iterator<Item = f64> {
        (0..cup.len()).map(move |hand| self.prospect(cup, hand))
    }

    /// The chance of each face in an honest mood and in a bluffing one, as `[mood][face][hand]`.
    fn face_shares(&self, cup: &Cup) -> [Vec<Vec<f64>>; 2] {
        [0, 1].map(|mood| self.softmax(cup, mood))
    }

    /// Shares in proportion to the exponential of each face's appeal.
    fn softmax(&self, cup: &Cup, mood: usize) -> Vec<Vec<f64>> {
        let scores = |face: &Face| {
            cup.matches(face.tally).iter().map(|&held| face.appeal(mood, held)).collect()
        };
        let mut shares: Vec<Vec<f64>> = self.faces.iter().map(scores).collect();
        for hand in 0..cup.len() {
            let top = shares.iter().map(|face| face[hand]).fold(f64::MIN, f64::max);
            shares.iter_mut().for_each(|face| face[hand] = (face[hand] - top).exp());
            let total: f64 = shares.iter().map(|face| face[hand]).sum();
            shares.iter_mut().for_each(|face| face[hand] /= total);
        }
        shares
    }

    /// What the legal `action` says of each hand.
    pub fn clues(&self, cup: &Cup, action: Action) -> Vec<Clue> {
        let lapse = self.lapse as f32;
        let clue = |prospect: f64| Clue { prospect: prospect as f32, lapse, bid: None };
        let mut clues: Vec<Clue> = self.prospects(cup).map(clue).collect();
        let Action::Bid(bid) = action else { return clues };
        let Some(index) = self.faces.iter().position(|f| f.lowest.with_count(bid.count()) == bid)
        else {
            unreachable!("a legal bid is on a face that can be raised");
        };
        let face = &self.faces[index];
        let [honest, bluff] = self.face_shares(cup);
        for (hand, (clue, &held)) in clues.iter_mut().zip(cup.matches(face.tally)).enumerate() {
            let moods = [
                (honest[index][hand], held.into()),
                (bluff[index][hand], face.pretence[0]),
                (face.casual, face.pretence[1]),
            ];
            let moods = moods.map(|(share, held)| (share as f32, face.step(bid.count(), held)));
            clue.bid = Some(BidClue { rung: face.rung(bid.count()), moods });
        }
        clues
    }

    /// Each hand's chance of challenging.
    pub fn challenges(&self, cup: &Cup, habits: &Habits) -> Vec<f32> {
        let chance = |prospect| (1.0 - LAPSE) * (1.0 - habits.bids_on(prospect)) + self.lapse;
        self.prospects(cup).map(|prospect| chance(prospect) as f32).collect()
    }

    /// Each legal bid, with each hand's chance of making it.
    pub fn bids(&self, cup: &Cup, habits: &Habits) -> Vec<(Bid, Vec<f32>)> {
        let bids_on = |prospect| (1.0 - LAPSE) * habits.bids_on(prospect);
        let bids_on: Vec<f64> = self.prospects(cup).map(bids_on).collect();
        let [honest, bluff] = self.face_shares(cup);
        let moods = habits.moods();
        let mut bids = Vec::new();
        for (index, face) in self.faces.iter().enumerate() {
            let matches = cup.matches(face.tally);
            let most = matches.iter().copied().max().unwrap_or(0);
            for count in face.lowest.count()..=self.max_count {
                let rung = face.rung(count);
                let share = |held: usize| face.step(count, held).share(habits, rung);
                let by_held: Vec<f64> = (0..=most).map(|h| moods[0] * share(h.into())).collect();
                let bluffed = moods[1] * share(face.pretence[0]);
                let casual = moods[2] * share(face.pretence[1]) * face.casual;
                let faces = honest[index].iter().zip(&bluff[index]);
                let row = faces.zip(matches).zip(&bids_on).map(|(((honest, bluff), &held), on)| {
                    let chosen = honest * by_held[usize::from(held)] + bluff * bluffed + casual;
                    (on * chosen + self.lapse) as f32
                });
                bids.push((face.lowest.with_count(count), row.collect()));
            }
        }
        bids
    }

    /// One action of one hand, or one of its raises if it `must_bid`. It always uses four random numbers.
    pub fn draw(
        &self,
        cup: &Cup,
        hand: usize,
        habits: &Habits,
        must_bid: bool,
        random: &mut Random,
    ) -> Action {
        let [gate, mood, face, count] = [(); 4].map(|()| random.draw());
        let raises = |face: &Face| (self.max_count + 1 - face.lowest.count()) as f64;
        let lapses = self.lapse * self.faces.iter().map(raises).sum::<f64>();
        let bids = lapses + (1.0 - LAPSE) * habits.bids_on(self.prospect(cup, hand));
        let gate = if must_bid { gate * bids } else { gate };
        if gate >= bids {
            return Action::Challenge;
        } else if gate < lapses {
            let face = &self.faces[pick(self.faces.iter().map(raises), face)];
            let count = face.lowest.count() + (count * raises(face)) as usize;
            return Action::Bid(face.lowest.with_count(count));
        }

        let mood = pick(habits.moods().into_iter(), mood);
        let held = |face: &Face| cup.matches(face.tally)[hand];
        let face = &self.faces[if mood == 2 {
            pick(self.faces.iter().map(|face| face.casual), face)
        } else {
            // The exponentials of the appeals, in proportion. Working each out would take most of a draw.
            let cups = self.faces.iter().map(held);
            let liked = if mood == 0 { cups.max() } else { cups.min() }.unwrap_or(0);
            let fade = |face: &Face| (-PREFERENCE).exp().powi(held(face).abs_diff(liked).into());
            pick(self.faces.iter().map(|face| face.pull[mood] * fade(face)), face)
        }];
        let held = if mood == 0 { held(face).into() } else { face.pretence[mood - 1] };
        let goes_on = |&k: &usize| {
            count < at_least(habits, face.step(k, held).above, face.rung(k).reach.above)
        };
        let jump = (face.lowest.count()..self.max_count).take_while(goes_on).count();
        Action::Bid(face.lowest.with_count(face.lowest.count() + jump))
    }
}

/// The place on which a uniform `draw` falls, among these weights.
fn pick(weights: impl Iterator<Item = f64> + Clone, draw: f64) -> usize {
    let (mut left, mut place) = (draw * weights.clone().sum::<f64>(), 0);
    for (at, weight) in weights.enumerate() {
        if left < 0.0 {
            break;
        }
        (left, place) = (left - weight, at);
    }
    place
}

/// The chance of a jump to a count or beyond, given its face.
fn at_least(habits: &Habits, truth: f32, reach: f32) -> f64 {
    habits.jump * habits.trusts(truth.into()) * f64::from(reach)
}

impl Face<'_> {
    /// How much it draws an honest mood (0), or a bluffing one (1).
    fn appeal(&self, mood: usize, held: u16) -> f64 {
        self.bare[mood] + [PREFERENCE, -PREFERENCE][mood] * f64::from(held)
    }

    fn rung(&self, count: usize) -> Rung {
        let poor = |count| self.others.reaches(count, self.pretence[1].saturating_sub(1));
        let start = poor(self.lowest.count()).max(LEAST_PLAUSIBLE);
        let [at, above] =
            [count, count + 1].map(|k| (1.0 - MODEST + MODEST * poor(k) / start) as f32);
        Rung { is_lowest: count == self.lowest.count(), reach: Step { at, above } }
    }

    fn step(&self, count: usize, held: usize) -> Step {
        let [at, above] = [count, count + 1].map(|count| self.others.reaches(count, held) as f32);
        Step { at, above }
    }
}

impl Step {
    /// The chance of a count with these truths, given its face: S(k) − S(k + 1), where the chance
    /// of bidding k or more is S(k) = jump · trust(k) · reach(k), or 1 for the lowest count.
    fn share(self, habits: &Habits, rung: Rung) -> f64 {
        let at = if rung.is_lowest { 1.0 } else { at_least(habits, self.at, rung.reach.at) };
        at - at_least(habits, self.above, rung.reach.above)
    }
}

impl Clue {
    /// The chance of the action.
    pub fn chance(&self, habits: &Habits) -> f64 {
        let bids_on = habits.bids_on(self.prospect.into());
        let chosen = self.bid.map_or(1.0 - bids_on, |BidClue { rung, moods }| {
            let mood = |(&(face, step), weight): (&(f32, Step), f64)| {
                weight * f64::from(face) * step.share(habits, rung)
            };
            bids_on * moods.iter().zip(habits.moods()).map(mood).sum::<f64>()
        });
        (1.0 - LAPSE) * chosen + f64::from(self.lapse)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Rules};

    /// Learning reads clues, simulation reads rows and `bayes` draws, so all must be one distribution.
    #[test]
    fn clues_and_draws_agree_with_rows_which_sum_to_one() {
        let rounds = [("dahua", ""), ("dahua", "2x1 3x4"), ("bar", "3x5z"), ("perudo", "3x2 2x1")];
        for (rules, bids) in rounds.into_iter().chain([("plain", "8x6")]) {
            let game = Game::new(Rules::preset(rules).unwrap(), &[5, 3], 6).unwrap();
            let round = game.parse_round(bids).unwrap();
            let cup = Cup::every(&game, 5, 1000);
            let unseen = Unseen::new(&game);
            let turn = Turn::new(&unseen, 0, round.state());
            for (_, habits) in Habits::STYLES {
                let bids = turn.bids(&cup, &habits).into_iter();
                let mut rows: Vec<_> = bids.map(|(bid, row)| (Action::Bid(bid), row)).collect();
                rows.extend(
                    round.last().map(|_| (Action::Challenge, turn.challenges(&cup, &habits))),
                );
                let mut totals = vec![0.0; cup.len()];
                let mut random = Random::new(0, 0);
                let draws = [(); 4000].map(|()| turn.draw(&cup, 40, &habits, false, &mut random));
                for (action, row) in rows {
                    let drawn = draws.iter().filter(|&&drawn| drawn == action).count() as f32;
                    let expected = row[40] * draws.len() as f32;
                    assert!(
                        (drawn - expected).abs() < 3.0 + 4.0 * expected.sqrt(),
                        "{rules} {action}"
                    );
                    for (hand, clue) in turn.clues(&cup, action).iter().enumerate() {
                        assert!((clue.chance(&habits) - f64::from(row[hand])).abs() < 1e-5);
                        totals[hand] += row[hand];
                    }
                }
                assert!(totals.iter().all(|total| (total - 1.0).abs() < 1e-4), "{rules}");
            }
        }
    }
}
