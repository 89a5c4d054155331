//! A round in progress, with whoever plays each seat.

use std::sync::Arc;

use base::Budget;

use super::{Contender, Contestant, Error};
use crate::advice::Moment;
use crate::rules::{self, Game, Luck, Match, Referee, Round};

#[derive(Clone)]
pub(super) struct Table {
    pub referee: Referee,
    /// The player in each seat, as a seat of the first table.
    pub players: Vec<usize>,
    /// The dice that each seat began with.
    full_cups: Vec<usize>,
    /// There is none for a person.
    contestants: Vec<Option<Arc<Contestant>>>,
    luck: Luck,
}

impl Table {
    /// Deals the next round of a match. Each player has a place in the list of names, by which the
    /// others know them, and `contender` gives the one in each place.
    pub fn deal<'a>(
        contest: &Match,
        places: &[usize],
        contender: impl Fn(usize) -> Option<&'a Contender>,
        mut luck: Luck,
    ) -> Result<Self, Error> {
        let (game, start) = (contest.game().ok_or(rules::Error::MatchOver)?, contest.start());
        let players = contest.scoreboard().seats.clone();
        let seated: Vec<usize> = players.iter().map(|&player| places[player]).collect();
        let seat = |(seat, &place): (usize, &usize)| {
            let rivals = rivals(&seated, seat, places.len());
            contender(place).map(|contender| contender.at(game, rivals)).transpose()
        };
        let contestants = seated.iter().enumerate().map(seat).collect::<Result<_, _>>()?;
        let full_cups = players.iter().map(|&player| start.cups()[player]).collect();
        Ok(Self { referee: Referee::roll(game, &mut luck), players, full_cups, contestants, luck })
    }

    /// Deals a round that stands alone, with one contestant a seat.
    pub fn single(game: &Game, contestants: Vec<Option<Arc<Contestant>>>, mut luck: Luck) -> Self {
        let (players, full_cups) = ((0..game.players()).collect(), game.cups().to_vec());
        Self { referee: Referee::roll(game, &mut luck), players, full_cups, contestants, luck }
    }

    /// The seat that no contestant has.
    pub fn person(&self) -> usize {
        self.contestants.iter().position(Option::is_none).unwrap_or_default()
    }

    pub fn moment<'a>(&'a self, round: &'a Round, seat: usize) -> Moment<'a> {
        Moment { round, seat, hand: &self.referee.hands()[seat], full_cup: self.full_cups[seat] }
    }

    /// Plays on to the end of the round, or until a person is asked.
    pub fn play(&mut self, budget: &Budget) -> Result<(), Error> {
        while let Some((seat, Some(player))) =
            self.referee.asked().map(|seat| (seat, &self.contestants[seat]))
        {
            budget.check()?;
            let draw = self.luck.draw();
            self.referee
                .act_for(seat, player.action(self.moment(self.referee.round(), seat), draw)?)?;
        }
        Ok(())
    }

    /// The luck of the round after this.
    pub fn into_luck(self) -> Luck {
        self.luck
    }
}

/// Those who play after `seat`, in turn. `seated` has each seat's place in a list of `all` names,
/// and each rival is given as a place after that seat's own, from 0.
pub(super) fn rivals(seated: &[usize], seat: usize, all: usize) -> impl Iterator<Item = usize> {
    let after = seated[seat + 1..].iter().chain(&seated[..seat]);
    after.map(move |rival| (rival + all - seated[seat] - 1) % all)
}
