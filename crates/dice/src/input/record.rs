//! One finished round, as learning needs it.

use super::tidy;
use crate::rules::{Action, Call, Game, Hand, Referee, Round};

/// Who sat where, what was bid, and the cups that were seen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    pub game: Game,
    /// By seat. It is empty for a seat that is never named, and nothing is learnt of that.
    pub names: Vec<String>,
    pub hands: Vec<Option<Hand>>,
    /// The bids alone.
    pub round: Round,
    /// What ended them. There is at least one.
    pub calls: Vec<Call>,
}

/// Names are the same whatever their case.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// A name as it is kept, however it was typed.
pub(crate) fn plain_name(name: &str) -> String {
    tidy(name).split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Record {
    /// The round that `referee` has run to its end.
    pub fn of(referee: &Referee, names: Vec<String>) -> Self {
        let (game, hands) =
            (referee.game().clone(), referee.hands().iter().cloned().map(Some).collect());
        Self {
            game,
            names,
            hands,
            round: referee.round().undoubled(),
            calls: referee.calls().to_vec(),
        }
    }

    /// The next player's challenge, with which a round usually ends.
    pub fn usual_call(game: &Game, round: &Round) -> Call {
        Call { seat: game.turn(round), action: Action::Challenge }
    }

    /// The calls, unless they are just that.
    pub fn unusual_calls(&self) -> &[Call] {
        if self.calls == [Self::usual_call(&self.game, &self.round)] { &[] } else { &self.calls }
    }

    /// Every turn that says something of a player's habits: its place in the round, its seat and its
    /// action. 劈 counts as a challenge, and calza and calls out of turn as nothing.
    pub fn turns(&self) -> impl Iterator<Item = (usize, usize, Action)> {
        let Call { seat, action } = self.calls[0];
        let is_doubt = seat == self.game.turn(&self.round) && action != Action::Calza;
        let bids = self.round.bids().iter().map(|&bid| Action::Bid(bid));
        let actions = bids.chain(is_doubt.then_some(Action::Challenge)).enumerate();
        actions.map(|(place, action)| (place, place % self.names.len(), action))
    }

    /// The seat in which this player took at least one turn.
    pub fn seat_of(&self, name: &str) -> Option<usize> {
        self.speakers().iter().position(|speaker| same_name(speaker, name))
    }

    /// Those who took a turn.
    pub fn speakers(&self) -> &[String] {
        &self.names[..self.turns().take(self.names.len()).count()]
    }

    /// The cups of those who took a turn, where they were seen.
    pub fn speakers_hands(&self) -> &[Option<Hand>] {
        &self.hands[..self.speakers().len()]
    }
}
