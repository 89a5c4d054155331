//! A round in progress, with the policy that plays each seat.

use std::sync::Arc;

use base::Budget;

use super::Player;
use crate::error::{Result, RulesError};
use crate::policy::{InfoSet, Policy};
use crate::rules::{Game, Match, Random, Referee, Round};

#[derive(Clone)]
pub(super) struct SeatedRound {
    pub referee: Referee,
    /// The player in each seat, as a seat of the first table.
    pub players: Vec<usize>,
    /// The dice that each seat began with.
    full_cups: Vec<usize>,
    /// There is none for a person.
    policies: Vec<Option<Arc<dyn Policy>>>,
    pub random: Random,
}

impl SeatedRound {
    /// Deals the next round of a `contest` that began at the table `start`, or without one, a round at that table.
    ///
    /// `places` gives each seat of that table a place in the list of players, and `player` gives the one in each place.
    pub fn deal<'a>(
        start: &Game,
        contest: Option<&Match>,
        places: &[usize],
        player: impl Fn(usize) -> Option<&'a Player>,
        mut random: Random,
    ) -> Result<Self> {
        let (game, players): (_, Vec<usize>) = match contest {
            Some(contest) => {
                (contest.game().ok_or(RulesError::MatchOver)?, contest.scoreboard().seats.clone())
            }
            None => (start, (0..start.players()).collect()),
        };
        let policy = |seat: usize| {
            let (own, all) = (places[players[seat]], places.len());
            // A model knows its opponents by how far after it they come in the list.
            let rivals = players[seat + 1..]
                .iter()
                .chain(&players[..seat])
                .map(|&rival| (places[rival] + all - own - 1) % all);
            player(own).map(|player| player.policy_facing(game, own, rivals)).transpose()
        };
        let policies: Vec<_> = (0..players.len()).map(policy).collect::<Result<_>>()?;
        let seated = Vec::from_iter(players.iter().map(|&player| places[player]));
        policies.iter().flatten().for_each(|policy| policy.meet(&seated));
        let full_cups = players.iter().map(|&player| start.cups()[player]).collect();
        Ok(Self { referee: Referee::roll(game, &mut random), players, full_cups, policies, random })
    }

    /// The seat that no policy plays.
    pub fn person(&self) -> usize {
        self.policies.iter().position(Option::is_none).unwrap_or_default()
    }

    /// What `seat` knew after these bids.
    pub fn info_set<'a>(&'a self, round: &'a Round, seat: usize) -> InfoSet<'a> {
        let (game, hand) = (self.referee.game(), &self.referee.hands()[seat]);
        InfoSet { game, round, seat, hand, full_cup: self.full_cups[seat] }
    }

    /// Plays on to the end of the round, which each policy then hears, or until a person is asked.
    pub fn play(&mut self, budget: &Budget) -> Result<()> {
        while let Some((seat, Some(policy))) =
            self.referee.asked().map(|seat| (seat, &self.policies[seat]))
        {
            budget.check()?;
            let draw = self.random.draw();
            let action = policy.act(self.info_set(self.referee.round(), seat), draw, budget)?;
            self.referee.act_for(seat, action)?;
        }
        for (seat, policy) in self.policies.iter().enumerate() {
            if let (Some(policy), Some(showdown)) = (policy, self.referee.showdown()) {
                policy.observe(self.info_set(self.referee.round(), seat), showdown)?;
            }
        }
        Ok(())
    }
}
