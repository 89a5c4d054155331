//! One turn as a strategy sees it: whether the bids lie on its path, and what they give away.

use super::strategy::Strategy;
use super::track::Track;
use crate::rules::{Error, Hand, Round};

/// A bid that a seat makes less often than this, over all its hands that come there, is odd. The
/// solver hardly trains such a line, so the hands that make it are mostly noise.
const ODD: f64 = 2e-3;

/// How one hand has come to its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Course {
    /// By bids that the strategy makes with it.
    Followed,
    /// By a raise in place of a challenge that was sure to lose.
    Conceded,
    /// By some other bid.
    Left,
}

/// The turn of one hand.
pub(crate) struct Spot<'a> {
    strategy: &'a Strategy,
    seat: usize,
    hand: usize,
    position: Option<usize>,
    theirs: Track,
    pub course: Course,
    /// Whether the strategy makes every bid so far often enough to have learnt what follows.
    pub usual: bool,
}

impl Strategy {
    pub(crate) fn spot(&self, round: &Round, hand: &Hand) -> Result<Spot<'_>, Error> {
        let seat = self.game().turn(round);
        let hand = self.compiled().seats[seat].hands.binary_search(hand);
        let mut spot = Spot {
            strategy: self,
            seat,
            hand: hand.map_err(|_| Error::ForeignRound)?,
            position: None,
            theirs: self.track(1 - seat),
            course: Course::Followed,
            usual: true,
        };
        let mut tracks = [0, 1].map(|seat| self.track(seat));
        for (bidder, &bid) in [0, 1].into_iter().cycle().zip(round.bids()) {
            let position = self.compiled().after(spot.position, bid).ok_or(Error::ForeignRound)?;
            let next = tracks[bidder].bid(position);
            let made = next.reach(spot.hand) > 0.0;
            if bidder == seat && spot.course == Course::Followed && !made {
                let hopeless =
                    spot.certainty() == Some(true) && tracks[seat].challenges(spot.hand) > 0.0;
                spot.course = if hopeless { Course::Conceded } else { Course::Left };
            }
            spot.usual &= next.weight() > ODD * tracks[bidder].weight();
            tracks[1 - bidder] = tracks[1 - bidder].hear(position);
            (tracks[bidder], spot.position) = (next, Some(position));
        }
        spot.theirs = tracks[1 - seat].clone();
        Ok(spot)
    }

    /// Whether the claim at `position` holds, when `seat` has the hand `mine`.
    pub(super) fn holds(&self, position: usize, seat: usize, mine: usize, theirs: usize) -> bool {
        let claim = &self.compiled().positions[position];
        let held = |seat: usize, hand: usize| {
            usize::from(self.compiled().seats[seat].matches[claim.tally][hand])
        };
        held(seat, mine) + held(1 - seat, theirs) >= claim.count
    }
}

impl Spot<'_> {
    /// The index of my hand among my seat's.
    pub fn hand(&self) -> usize {
        self.hand
    }

    /// Whether the last bid is true, where my own dice settle it whatever the other cup holds.
    pub fn certainty(&self) -> Option<bool> {
        let (position, dealt) = (self.position?, self.strategy.compiled().deal(1 - self.seat));
        let mut truths = dealt.iter().map(|&(theirs, _)| self.holds(position, theirs));
        let first = truths.next()?;
        truths.all(|truth| truth == first).then_some(first)
    }

    /// For each legal action, the bids and then the challenge: the chance that it is right against
    /// the opponent's strategy, and for a bid the chance that it is challenged.
    pub fn prospects(&self) -> Vec<(f64, Option<f64>)> {
        let truth = |position| self.mean(|theirs| f64::from(self.holds(position, theirs)));
        let raise = |&position: &usize| {
            let answer = self.theirs.hear(position);
            (truth(position), Some(self.mean(|theirs| answer.challenges(theirs))))
        };
        let challenge = self.position.map(|last| (1.0 - truth(last), None));
        self.strategy.compiled().legal(self.position).iter().map(raise).chain(challenge).collect()
    }

    /// The mean of a figure over the hands with which the opponent's strategy comes here.
    pub fn expect(&self, figure: impl Fn(&Hand) -> f64) -> f64 {
        let hands = &self.strategy.compiled().seats[1 - self.seat].hands;
        self.mean(|theirs| figure(&hands[theirs]))
    }

    fn mean(&self, figure: impl Fn(usize) -> f64) -> f64 {
        let sum: f64 = self.theirs.range.iter().map(|&(hand, weight)| weight * figure(hand)).sum();
        sum / self.theirs.weight()
    }

    fn holds(&self, position: usize, theirs: usize) -> bool {
        self.strategy.holds(position, self.seat, self.hand, theirs)
    }
}
