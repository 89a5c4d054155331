//! Players against each other, over many single rounds.

use base::Monitor;
use serde::Serialize;

use super::{Contestant, Error, Rate, checked_rounds, each_round};
use crate::advice::{AdviceOptions, Model};
use crate::opponents::{Log, Profile, Record};
use crate::rules::{Game, Luck, Referee};

/// The rounds to learn from are numbered from here, so that none of them is played again.
const FIRST_LESSON: u64 = 1 << 40;
/// The most rounds to keep whole, for a log or for learning.
const MAX_RECORDED: u64 = 20_000;

/// How to run an arena.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ArenaOptions {
    /// How many rounds to play. It is rounded up, so that all sit equally often in each seat.
    pub rounds: u64,
    /// Fixes the dice and every random choice.
    pub seed: u64,
    /// Has the first player, which must be a [`Model`], learn the others from this many further
    /// rounds, and then play the same deals again.
    pub learn: Option<u64>,
    /// Whether to keep the rounds, as [`Tournament::log`].
    pub log: bool,
}

impl Default for ArenaOptions {
    fn default() -> Self {
        Self { rounds: 2000, seed: 0, learn: None, log: false }
    }
}

/// The results of an arena.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tournament {
    /// The rounds played.
    pub rounds: u64,
    /// The seed.
    pub seed: u64,
    /// What each rate would be among equals: one over the number of players.
    pub fair: f64,
    /// The players, in their order round the table.
    pub players: Vec<Entrant>,
    /// What learning added, if it was asked for.
    pub learning: Option<Learning>,
    /// The rounds, if they were asked for.
    #[serde(skip)]
    pub log: Option<Log>,
}

/// How one player did. A round has one winner and one loser: the bidder and the challenger.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Entrant {
    /// Its name, numbered where several share one.
    pub name: String,
    /// The share of the rounds that it won.
    pub win: Rate,
    /// The share that it lost.
    pub loss: Rate,
}

/// The first player's results once it has profiles of the others.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Learning {
    /// The rounds that it learnt from.
    pub rounds: u64,
    /// What it learnt.
    pub profiles: Vec<Profile>,
    /// How it then did.
    pub player: Entrant,
    /// The change in its win rate, deal by deal.
    pub gain: Rate,
}

/// Who won a round and who lost it, by their place round the table.
#[derive(Clone, Copy)]
struct Outcome {
    winner: u8,
    loser: u8,
}

struct Arena<'a> {
    game: &'a Game,
    players: Vec<Contestant>,
    names: Vec<String>,
    seed: u64,
    monitor: &'a dyn Monitor,
}

/// The rounds to play and to learn from, if `given` players can have this arena.
pub(crate) fn schedule(
    game: &Game,
    given: usize,
    options: &ArenaOptions,
) -> Result<(u64, Option<u64>), Error> {
    let seats = game.players();
    if given != seats && given != 2 {
        return Err(Error::Entrants { given, seats });
    }
    let rounds = checked_rounds(options.rounds, options.log.then_some(MAX_RECORDED))?;
    let lessons = options.learn.map(|n| checked_rounds(n, Some(MAX_RECORDED))).transpose()?;
    Ok((rounds.next_multiple_of(seats as u64), lessons))
}

pub(crate) fn arena(
    game: &Game,
    players: &[Contestant],
    options: &ArenaOptions,
    monitor: &dyn Monitor,
) -> Result<Tournament, Error> {
    let seats = game.players();
    let (rounds, lessons) = schedule(game, players.len(), options)?;
    let adapts = players[0].advice.clone().filter(|advice| advice.model != Model::Equilibrium);
    let learner = lessons.map(|_| adapts.ok_or(Error::CannotLearn)).transpose()?;

    let players: Vec<_> = (0..seats).map(|i| players[i.min(players.len() - 1)].clone()).collect();
    let names = distinct_names(&players);
    let arena = Arena { game, players, names, seed: options.seed, monitor };
    let outcomes = arena.outcomes(rounds)?;
    let learning = learner.zip(lessons).map(|(advice, n)| arena.learning(advice, n, &outcomes));
    Ok(Tournament {
        rounds,
        seed: options.seed,
        fair: 1.0 / seats as f64,
        players: (0..seats).map(|place| arena.entrant(place, &outcomes)).collect(),
        learning: learning.transpose()?,
        log: options.log.then(|| arena.records(0, rounds).map(Log::of)).transpose()?,
    })
}

impl Arena<'_> {
    /// The place round the table of whoever has `seat` in this round.
    fn place(&self, number: u64, seat: usize) -> usize {
        ((number + seat as u64) % self.players.len() as u64) as usize
    }

    fn play(&self, number: u64) -> Result<Referee, Error> {
        let mut luck = Luck::new(self.seed, number);
        let mut referee = Referee::roll(self.game, &mut luck);
        while let Some(seat) = referee.turn() {
            let player = &self.players[self.place(number, seat)];
            referee.act(player.action(referee.round(), &referee.hands()[seat], luck.draw())?)?;
        }
        Ok(referee)
    }

    fn outcomes(&self, rounds: u64) -> Result<Vec<Outcome>, Error> {
        each_round(0..rounds, "playing", self.monitor, &|number| {
            let referee = self.play(number)?;
            let showdown = referee.showdown().expect("the round was played out");
            let [winner, loser] =
                [showdown.winner, showdown.loser].map(|seat| self.place(number, seat) as u8);
            Ok(Outcome { winner, loser })
        })
    }

    fn records(&self, first: u64, rounds: u64) -> Result<Vec<Record>, Error> {
        each_round(first..first + rounds, "recording", self.monitor, &|number| {
            let referee = self.play(number)?;
            let name = |seat| self.names[self.place(number, seat)].clone();
            let names = (0..self.players.len()).map(name).collect();
            let hands = referee.hands().iter().cloned().map(Some).collect();
            Ok(Record { game: self.game.clone(), names, hands, round: referee.round().clone() })
        })
    }

    fn entrant(&self, place: usize, outcomes: &[Outcome]) -> Entrant {
        let share = |who: fn(&Outcome) -> u8| {
            let hits = outcomes.iter().filter(|outcome| usize::from(who(outcome)) == place);
            Rate::share(hits.count(), outcomes.len())
        };
        Entrant {
            name: self.names[place].clone(),
            win: share(|o| o.winner),
            loss: share(|o| o.loser),
        }
    }

    fn learning(
        &self,
        advice: AdviceOptions,
        lessons: u64,
        before: &[Outcome],
    ) -> Result<Learning, Error> {
        let records = self.records(FIRST_LESSON, lessons)?;
        let fit = |name: &String| Profile::fit(name, &records, self.monitor);
        let profiles: Vec<Profile> = self.names[1..].iter().map(fit).collect::<Result<_, _>>()?;
        let opponents = profiles.iter().map(Profile::habits).collect();
        let mut players = self.players.clone();
        players[0] = Contestant::advised(self.game, "", AdviceOptions { opponents, ..advice })?;
        let informed = Arena { players, names: self.names.clone(), ..*self };
        let after = informed.outcomes(before.len() as u64)?;
        let won = |outcome: &Outcome| f64::from(outcome.winner == 0);
        let gains: Vec<f64> = after.iter().zip(before).map(|(a, b)| won(a) - won(b)).collect();
        let (player, gain) = (informed.entrant(0, &after), Rate::mean(&gains));
        Ok(Learning { rounds: lessons, profiles, player, gain })
    }
}

fn distinct_names(players: &[Contestant]) -> Vec<String> {
    let name = |(place, player): (usize, &Contestant)| {
        let name = &player.name;
        let shared = players.iter().filter(|p| p.name.to_lowercase() == name.to_lowercase());
        if shared.count() > 1 { format!("{name} {}", place + 1) } else { name.to_owned() }
    };
    players.iter().enumerate().map(name).collect()
}
