//! One round, from the deal to the showdown. Everything that plays, plays through this.

use std::sync::Arc;

use serde::Serialize;

use super::{Action, Bid, Error, Game, Hand, Luck, Round};

/// The cups, lifted. Seats count from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Showdown {
    /// The bid that was challenged.
    pub bid: Bid,
    /// Who made it.
    pub bidder: usize,
    /// Who challenged it.
    pub challenger: usize,
    /// Each seat's hand.
    pub hands: Vec<Hand>,
    /// What each counts towards the bid, with wilds and bonuses.
    pub matches: Vec<usize>,
    /// Their sum.
    pub total: usize,
    /// The bidder if the bid was true, and otherwise the challenger.
    pub winner: usize,
    /// The other of the two.
    pub loser: usize,
}

impl Showdown {
    /// What the round gains `seat`, in stakes: 1 for the winner, −1 for the loser, 0 for the rest.
    pub fn payoff(&self, seat: usize) -> i32 {
        i32::from(seat == self.winner) - i32::from(seat == self.loser)
    }
}

/// Runs one round. It knows every cup, takes only legal actions, and says who won.
///
/// ```
/// use dice::{Action, Bid, Game, Referee, Rules};
/// let game = Game::new(Rules::default(), &[2, 2], 6)?;
/// let mut referee = Referee::new(&game, vec![game.hand(0, &[2, 2])?, game.hand(1, &[3, 5])?])?;
/// referee.act(Action::Bid(Bid::new(2, 2)))?;
/// let showdown = referee.act(Action::Challenge)?.expect("a challenge ends the round");
/// assert_eq!([showdown.payoff(0), showdown.payoff(1)], [1, -1]);
/// # Ok::<(), dice::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Referee {
    /// Shared, so that a copy to try an action on is cheap.
    deal: Arc<(Game, Vec<Hand>)>,
    round: Round,
    /// The action that ended the round, and what came of it.
    end: Option<(Action, Showdown)>,
}

impl Referee {
    /// A round in which each seat holds its hand of `hands`.
    pub fn new(game: &Game, hands: Vec<Hand>) -> Result<Self, Error> {
        if hands.len() != game.players() {
            return Err(Error::Deal { hands: hands.len(), seats: game.players() });
        }
        hands.iter().enumerate().try_for_each(|(seat, hand)| game.check_hand(seat, hand))?;
        Ok(Self::start(game, hands))
    }

    /// A round with rolled dice. The same seed rolls the same.
    pub fn deal(game: &Game, seed: u64) -> Self {
        Self::roll(game, &mut Luck::new(seed, 0))
    }

    pub(crate) fn roll(game: &Game, luck: &mut Luck) -> Self {
        Self::start(game, game.cups().iter().map(|&dice| luck.roll(game, dice)).collect())
    }

    fn start(game: &Game, hands: Vec<Hand>) -> Self {
        Self { deal: Arc::new((game.clone(), hands)), round: Round::default(), end: None }
    }

    /// The table.
    pub fn game(&self) -> &Game {
        &self.deal.0
    }

    /// Each seat's hand. Show a player only its own.
    pub fn hands(&self) -> &[Hand] {
        &self.deal.1
    }

    /// The bids so far.
    pub fn round(&self) -> &Round {
        &self.round
    }

    /// The seat to act, from 0, until the round is over.
    pub fn turn(&self) -> Option<usize> {
        self.end.is_none().then(|| self.game().turn(&self.round))
    }

    /// Every action that may be taken now: the bids from the lowest, and then the others.
    pub fn actions(&self) -> Vec<Action> {
        let bids = self.game().raises(&self.round).into_iter().map(Action::Bid);
        let challenge = self.round.last().map(|_| Action::Challenge);
        bids.chain(challenge).filter(|_| self.end.is_none()).collect()
    }

    /// Every action so far, the opening first.
    pub(crate) fn history(&self) -> impl Iterator<Item = Action> {
        let bids = self.round.bids().iter().map(|&bid| Action::Bid(bid));
        bids.chain(self.end.as_ref().map(|end| end.0))
    }

    /// How the round ended, once it has.
    pub fn showdown(&self) -> Option<&Showdown> {
        self.end.as_ref().map(|end| &end.1)
    }

    /// Takes the action of the seat to act, and gives the showdown if that ends the round. An
    /// action that is refused changes nothing.
    pub fn act(&mut self, action: Action) -> Result<Option<&Showdown>, Error> {
        let seat = self.turn().ok_or(Error::ShowdownOver)?;
        match action {
            Action::Bid(bid) => self.deal.0.raise(&mut self.round, bid)?,
            Action::Challenge => self.end = Some((action, self.lift_cups(seat)?)),
        }
        Ok(self.showdown())
    }

    fn lift_cups(&self, challenger: usize) -> Result<Showdown, Error> {
        let (game, hands) = &*self.deal;
        let last = self.round.standing().ok_or(Error::NothingToChallenge)?;
        let bidder = (self.round.bids().len() - 1) % game.players();
        let matches: Vec<usize> = hands.iter().map(|h| game.matches(game.tally(last), h)).collect();
        let total = matches.iter().sum();
        let (winner, loser) =
            if total >= last.bid.count() { (bidder, challenger) } else { (challenger, bidder) };
        let (bid, hands) = (last.bid, hands.clone());
        Ok(Showdown { bid, bidder, challenger, hands, matches, total, winner, loser })
    }
}
