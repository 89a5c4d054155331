//! One round, from the deal to the showdown. Everything that plays, plays through this.

use std::sync::Arc;

use serde::Serialize;

use super::calls::illegal_call;
use super::choices::Penalty;
use super::{Action, Bid, Game, Hand, Random, Round};
use crate::error::{Result, RulesError};

/// Something that was said after the last bid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Call {
    /// Who said it, from 0.
    pub seat: usize,
    /// What they said.
    pub action: Action,
}

/// How a round ended. Seats count from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Showdown {
    /// The bid that was challenged.
    pub bid: Bid,
    /// Who made it.
    pub bidder: usize,
    /// Who challenged it, or called calza on it.
    pub challenger: usize,
    /// Each seat's hand.
    pub hands: Vec<Hand>,
    /// What each counts towards the bid, with wilds and bonuses.
    pub matches: Vec<usize>,
    /// Their sum.
    pub total: usize,
    /// The bidder if the bid was true, and otherwise the challenger. A calza wins if the bid was
    /// exactly right, and whoever gives in loses.
    pub winner: usize,
    /// The other of the two.
    pub loser: usize,
    /// The action that ended the round.
    pub call: Action,
    /// What the round was played for: 1, unless 劈 doubled it.
    pub stake: usize,
}

impl Showdown {
    /// What the round gains `seat`, which is the stake for the winner, its negative for the loser, and 0
    /// for the rest. A calza costs the bidder nothing, and gains them nothing.
    pub fn payoff(&self, seat: usize) -> i32 {
        let stake =
            if self.call == Action::Calza && seat == self.bidder { 0 } else { self.stake as i32 };
        stake * (i32::from(seat == self.winner) - i32::from(seat == self.loser))
    }

    pub(crate) fn outcome(&self) -> Outcome {
        let calza = (self.call == Action::Calza).then_some(self.challenger);
        Outcome { winner: self.winner, loser: self.loser, stake: self.stake, calza }
    }
}

/// What a round decided, and all that a match needs of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub winner: usize,
    pub loser: usize,
    pub stake: usize,
    /// Whichever of the two called calza.
    pub calza: Option<usize>,
}

impl Outcome {
    /// The outcome of an ordinary challenge.
    pub fn plain(winner: usize, loser: usize) -> Self {
        Self { winner, loser, stake: 1, calza: None }
    }

    /// The same outcome with each seat replaced by the player in it.
    pub fn among(self, players: &[usize]) -> Self {
        let (winner, loser, calza) =
            (players[self.winner], players[self.loser], self.calza.map(|seat| players[seat]));
        Self { winner, loser, calza, ..self }
    }

    /// Takes the penalty from each player's `dice`. None can have more than their `full` cup.
    pub fn charge(self, penalty: Penalty, dice: &mut [usize], full: &[usize]) {
        let Self { winner, loser, stake, calza } = self;
        match penalty {
            _ if calza == Some(winner) => dice[winner] += usize::from(dice[winner] < full[winner]),
            Penalty::LoseDie => dice[loser] = dice[loser].saturating_sub(stake),
            Penalty::ShedDie => dice[winner] = dice[winner].saturating_sub(stake),
            Penalty::Drink => {}
        }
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
    calls: Vec<Call>,
    /// The seats that have let the last bid pass, out of turn.
    waiting: Vec<usize>,
    end: Option<Showdown>,
}

impl Referee {
    /// A round in which each seat holds its hand of `hands`.
    pub fn new(game: &Game, hands: Vec<Hand>) -> Result<Self> {
        if hands.len() != game.players() {
            return Err(RulesError::Deal { hands: hands.len(), seats: game.players() }.into());
        }
        hands.iter().enumerate().try_for_each(|(seat, hand)| game.check_hand(seat, hand))?;
        Ok(Self::start(game, hands))
    }

    /// A round with rolled dice. The same seed rolls the same.
    pub fn deal(game: &Game, seed: u64) -> Self {
        Self::roll(game, &mut Random::new(seed, 0))
    }

    pub(crate) fn roll(game: &Game, random: &mut Random) -> Self {
        Self::start(game, game.cups().iter().map(|&dice| random.roll(game, dice)).collect())
    }

    fn start(game: &Game, hands: Vec<Hand>) -> Self {
        Self {
            deal: Arc::new((game.clone(), hands)),
            round: Round::default(),
            calls: Vec::new(),
            waiting: Vec::new(),
            end: None,
        }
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

    /// The seat to hear next: each that may call out of turn and has not yet chosen to
    /// [wait](Action::Wait), and then the seat to act.
    pub fn asked(&self) -> Option<usize> {
        let (turn, game) = (self.turn()?, self.game());
        let others = (1..game.players()).map(|after| (turn + after) % game.players());
        let may_call = |seat: &usize| {
            !self.waiting.contains(seat) && !game.calls(&self.round, *seat).is_empty()
        };
        others.take_while(|_| game.has_calls()).find(may_call).or(Some(turn))
    }

    /// Every action that the seat to act may take now: the bids from the lowest, and then the others.
    pub fn actions(&self) -> Vec<Action> {
        self.turn().map_or_else(Vec::new, |seat| self.actions_of(seat))
    }

    /// The same for any seat. Out of turn there are no bids.
    pub fn actions_of(&self, seat: usize) -> Vec<Action> {
        let may_act = self.end.is_none() && seat < self.game().players();
        if may_act { self.game().actions(&self.round, seat) } else { Vec::new() }
    }

    /// What has been said since the last bid, waiting aside.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// How the round ended, once it has.
    pub fn showdown(&self) -> Option<&Showdown> {
        self.end.as_ref()
    }

    /// Takes the action of the seat to act, and gives the showdown if that ends the round. An
    /// action that is refused changes nothing.
    pub fn act(&mut self, action: Action) -> Result<Option<&Showdown>> {
        self.act_for(self.turn().ok_or(RulesError::ShowdownOver)?, action)
    }

    /// The same for any seat.
    pub fn act_for(&mut self, seat: usize, action: Action) -> Result<Option<&Showdown>> {
        let (turn, game) = (self.turn().ok_or(RulesError::ShowdownOver)?, &self.deal.0);
        if let Action::Bid(bid) = action {
            if seat != turn {
                return Err(illegal_call(seat, action, "it is not their turn"));
            }
            game.bid(&mut self.round, bid)?;
            self.waiting.clear();
            return Ok(None);
        }
        let call = Call { seat, action: game.call(&self.round, seat, action)? };
        match call.action {
            Action::Wait => self.waiting.push(seat),
            Action::Pi | Action::Fanpi => game.double(&mut self.round, seat)?,
            _ => self.end = Some(self.lift_cups(call)?),
        }
        self.calls.extend((call.action != Action::Wait).then_some(call));
        Ok(self.showdown())
    }

    fn lift_cups(&self, Call { seat, action: call }: Call) -> Result<Showdown> {
        let (game, hands) = &*self.deal;
        let last = self.round.state().ok_or(RulesError::NothingToChallenge)?;
        let (bidder, challenger) =
            (game.bidder(&self.round), self.calls.first().map_or(seat, |first| first.seat));
        let matches: Vec<usize> = hands.iter().map(|h| game.matches(game.tally(last), h)).collect();
        let (total, stake) = (matches.iter().sum::<usize>(), self.round.stake());
        let (bidder_wins, stake) = match call {
            Action::Calza => (total != last.bid.count(), stake),
            Action::GiveIn => (seat != bidder, stake / 2),
            _ => (total >= last.bid.count(), stake),
        };
        let (winner, loser) = if bidder_wins { (bidder, challenger) } else { (challenger, bidder) };
        let (bid, hands) = (last.bid, hands.clone());
        Ok(Showdown { bid, bidder, challenger, hands, matches, total, winner, loser, call, stake })
    }
}
