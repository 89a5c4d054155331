//! What may be said besides a bid: the challenge, calza, and 劈 with its answers.

use super::choices::CalzaBarred;
use super::{Action, Bid, Game, Round};
use crate::error::{Error, Result, RulesError};

const CALLS: [Action; 7] = [
    Action::Challenge,
    Action::Pi,
    Action::Calza,
    Action::Wait,
    Action::Open,
    Action::GiveIn,
    Action::Fanpi,
];
const DOUBLED: &str =
    "the stake has been doubled, so the bidding is over; open the cups, give in or 反劈";

pub(super) fn illegal_call(seat: usize, action: Action, why: &'static str) -> Error {
    RulesError::IllegalCall { seat: seat.saturating_add(1), action: action.to_string(), why }.into()
}

impl Game {
    /// Whether a round can end in any other way than by the next player's challenge.
    pub fn has_calls(&self) -> bool {
        self.has_calza() || self.rules().pi || self.rules().out_of_turn && self.players() > 2
    }

    pub(crate) fn has_calza(&self) -> bool {
        let (is_palifico, is_heads_up) = (self.rules().palifico, self.players() == 2);
        let is_barred = match self.rules().calza_barred {
            CalzaBarred::Palifico => is_palifico,
            CalzaBarred::TwoPlayers => is_heads_up,
            CalzaBarred::Both => is_palifico || is_heads_up,
        };
        // Of two players, the one who did not bid always has the turn.
        self.rules().calza && !is_barred && (self.rules().calza_in_turn || !is_heads_up)
    }

    /// Whether it is the turn of `seat`, and no doubling has ended the bidding.
    pub(crate) fn is_to_bid(&self, round: &Round, seat: usize) -> bool {
        seat == self.turn(round) && round.stake() == 1
    }

    /// Everything that `seat` may say now, bids aside.
    pub(crate) fn calls(&self, round: &Round, seat: usize) -> Vec<Action> {
        CALLS.into_iter().filter(|&call| self.objection(round, seat, call).is_none()).collect()
    }

    /// The bids that `seat` may make now, from the lowest, and then its calls.
    pub(crate) fn actions(&self, round: &Round, seat: usize) -> Vec<Action> {
        let raises = self.raises(round).into_iter().filter(|_| seat == self.turn(round));
        raises.map(Action::Bid).chain(self.calls(round, seat)).collect()
    }

    /// The call as it is meant here, if it is legal. After a doubling, a challenge opens the cups
    /// and 劈 is 反劈.
    pub(crate) fn call(&self, round: &Round, seat: usize, said: Action) -> Result<Action> {
        self.cup(seat)?;
        round.last().ok_or(RulesError::NothingToChallenge)?;
        let action = match (said, round.stake() > 1) {
            (Action::Challenge, true) => Action::Open,
            (Action::Open, false) => Action::Challenge,
            (Action::Pi, true) => Action::Fanpi,
            _ => said,
        };
        self.objection(round, seat, action)
            .map_or(Ok(action), |why| Err(illegal_call(seat, action, why)))
    }

    /// Adds 劈 or 反劈 to the round, if it is legal.
    pub(crate) fn double(&self, round: &mut Round, seat: usize) -> Result<()> {
        self.call(round, seat, Action::Pi)?;
        round.doubling.get_or_insert((seat as u8, 0)).1 += 1;
        Ok(())
    }

    pub(super) fn check_undoubled(&self, round: &Round, bid: Bid) -> Result<()> {
        let refusal = || illegal_call(self.turn(round), Action::Bid(bid), DOUBLED);
        if round.stake() == 1 { Ok(()) } else { Err(refusal()) }
    }

    /// Why `seat` may not make this call now, if it may not.
    fn objection(&self, round: &Round, seat: usize, call: Action) -> Option<&'static str> {
        let (rules, in_turn) = (self.rules(), seat == self.turn(round));
        let is_answer = matches!(call, Action::Open | Action::GiveIn | Action::Fanpi);
        Some(match call {
            _ if round.last().is_none() => "nothing has been bid yet",
            Action::Pi | Action::Fanpi if !rules.pi => {
                "these rules have no 劈; `pi = true` in a rules file adds it"
            }
            Action::Calza if !rules.calza => {
                "these rules have no calza; `calza = true` in a rules file adds it"
            }
            _ if round.stake() > 1 => match call {
                _ if !in_turn => "another player must answer the doubling",
                _ if !is_answer => DOUBLED,
                Action::Fanpi if round.stake() >= rules.pi_cap => {
                    "the stake is at its cap; open the cups, or give in"
                }
                _ => return None,
            },
            _ if is_answer => "it answers 劈, which nobody has said",
            _ if seat == self.bidder(round) => "the last bid is their own",
            Action::Calza if in_turn && !rules.calza_in_turn => {
                "`calza_in_turn = false` bars it for the player whose turn it is"
            }
            Action::Calza if !self.has_calza() => "`calza_barred` bars it in this round",
            Action::Calza => return None,
            Action::Wait if in_turn => "it is their turn; bid or challenge",
            Action::Wait if self.has_calza() => return None,
            _ if in_turn || rules.out_of_turn => return None,
            _ => "it is not their turn; `out_of_turn = true` in a rules file lets anyone challenge",
        })
    }
}
