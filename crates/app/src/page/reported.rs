//! A round at a real table, as someone who sits there tells it. Players keep their numbers for a
//! whole match, whoever opens.

use dice::{Action, Hand, Match, Referee, RulesError, Standing};
use serde::{Deserialize, Serialize};

use super::limits;
use super::table_body::TableBody;
use crate::{Error, Result};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct ReportedRound {
    /// With the dice that each player began the match with.
    table: TableBody,
    standing: Standing,
    bids: String,
    calls: Vec<Said>,
    /// By player, as are the cups that are known.
    names: Vec<String>,
    hands: Vec<Option<String>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Said {
    pub player: usize,
    pub action: String,
}

/// A reported round, checked against the rules. Its referee's own cups are stand-ins.
pub struct SeenRound {
    pub referee: Referee,
    /// By seat, as are the cups that were seen.
    pub names: Vec<String>,
    pub hands: Vec<Option<Hand>>,
}

impl ReportedRound {
    /// Checks it against the rules. Gives the match before this round, and the round.
    pub fn replay(&self) -> Result<(Match, SeenRound)> {
        let contest = Match::resume(&self.table.game()?, &self.standing)?;
        let (game, players) =
            (contest.game().ok_or(RulesError::MatchOver)?, &contest.scoreboard().seats);
        let round = game.parse_round(&self.bids)?;
        limits::BIDS.check(round.bids().len())?;
        let mut referee = Referee::deal(game, 0);
        for &bid in round.bids() {
            referee.act(Action::Bid(bid))?;
        }
        for Said { player, action } in &self.calls {
            let seat = players.iter().position(|seated| seated == player);
            let seat = seat.ok_or_else(|| {
                Error::bad_input(format!("player {player} has no dice, so cannot call"))
            })?;
            referee.act_for(seat, action.parse()?)?;
        }
        let hand = |(seat, &player): (usize, &usize)| {
            let faces = self.hands.get(player).and_then(Option::as_deref);
            faces.map(|faces| game.parse_hand(seat, faces)).transpose()
        };
        let hands = players.iter().enumerate().map(hand).collect::<std::result::Result<_, _>>()?;
        let names = players
            .iter()
            .map(|&player| self.names.get(player).cloned().unwrap_or_default())
            .collect();
        Ok((contest, SeenRound { referee, names, hands }))
    }
}
