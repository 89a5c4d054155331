//! Players against each other, over many single rounds or matches.

use std::sync::Arc;

use base::{Budget, Monitor};
use serde::Serialize;

use super::contestant::tells_rivals_apart;
use super::table::rivals;
use super::{Contender, Contestant, Error, Rate, Table, checked_rounds, each_round};
use crate::advice::{AdviceOptions, Model};
use crate::opponents::{Log, Profile, Record};
use crate::rules::{Game, Luck, Match, Referee};

/// The rounds to learn from are numbered from here, so that none of them is played again.
const FIRST_LESSON: u64 = 1 << 40;
/// The most rounds to keep whole, for a log or for learning.
const MAX_RECORDED: u64 = 20_000;

/// How to run an arena.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ArenaOptions {
    /// How many rounds or matches to play. It is rounded up, so that the first player has each seat equally often.
    pub rounds: u64,
    /// Fixes the dice and every random choice.
    pub seed: u64,
    /// Has the first player, which must be a [`Model`], learn the others from this many further
    /// rounds or matches, and then play the same deals again.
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
    /// The matches that they made up, unless they stood alone.
    pub matches: Option<u64>,
    /// The seed.
    pub seed: u64,
    /// What each rate would be among equals: one over the number of players.
    pub fair: f64,
    /// The players, in the order that they were given.
    pub players: Vec<Entrant>,
    /// What learning added, if it was asked for.
    pub learning: Option<Learning>,
    /// The rounds, if they were asked for.
    #[serde(skip)]
    pub log: Option<Log>,
}

/// How one player did. A round has one winner and one loser: the bidder and the challenger. A match
/// has one winner, and its loser is the first to be out, or else the last to lose a round.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Entrant {
    /// Its name, numbered where several share one.
    pub name: String,
    /// The share of the rounds or matches that it won.
    pub win: Rate,
    /// The share that it lost.
    pub loss: Rate,
}

/// The first player's results once it has profiles of the others.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Learning {
    /// The rounds or matches that it learnt from.
    pub rounds: u64,
    /// What it learnt.
    pub profiles: Vec<Profile>,
    /// How it then did.
    pub player: Entrant,
    /// The change in its win rate, deal by deal.
    pub gain: Rate,
}

/// Who won a round or a match and who lost it, by their place in the list of players.
#[derive(Clone, Copy)]
struct Outcome {
    winner: u8,
    loser: u8,
    rounds: u32,
}

/// The players, who decide whether single rounds or matches are played.
#[derive(Clone)]
pub(crate) enum Entrants {
    Rounds(Vec<Arc<Contestant>>),
    Matches(Vec<Contender>),
}

impl Entrants {
    /// Each one's name, and the advice that it follows.
    fn profiles(&self) -> Vec<(&String, &Option<AdviceOptions>)> {
        match self {
            Self::Rounds(players) => {
                players.iter().map(|player| (&player.name, &player.advice)).collect()
            }
            Self::Matches(players) => {
                players.iter().map(|player| (&player.name, &player.advice)).collect()
            }
        }
    }

    /// The same, with another first player.
    fn led_by(mut self, first: Contestant) -> Self {
        match &mut self {
            Self::Rounds(players) => players[0] = first.into(),
            Self::Matches(players) => players[0] = Contender::like(first),
        }
        self
    }
}

/// The player in this place. The last of a short list takes all that are left.
fn in_place<T>(players: &[T], place: usize) -> &T {
    &players[place.min(players.len() - 1)]
}

struct Arena<'a> {
    game: &'a Game,
    players: Entrants,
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
    players: Entrants,
    options: &ArenaOptions,
    monitor: &dyn Monitor,
) -> Result<Tournament, Error> {
    let (seats, profiles) = (game.players(), players.profiles());
    let (rounds, lessons) = schedule(game, profiles.len(), options)?;
    let adapts = profiles[0].1.clone().filter(|advice| advice.model != Model::Equilibrium);
    let learner = lessons.map(|_| adapts.ok_or(Error::CannotLearn)).transpose()?;

    let names =
        distinct_names(&(0..seats).map(|place| in_place(&profiles, place).0).collect::<Vec<_>>());
    let matches = matches!(players, Entrants::Matches(_)).then_some(rounds);
    let arena = Arena { game, players, names, seed: options.seed, monitor };
    let outcomes = arena.outcomes(rounds)?;
    let learning = learner.zip(lessons).map(|(advice, n)| arena.learning(advice, n, &outcomes));
    Ok(Tournament {
        rounds: outcomes.iter().map(|outcome| u64::from(outcome.rounds)).sum(),
        matches,
        seed: options.seed,
        fair: 1.0 / seats as f64,
        players: (0..seats).map(|place| arena.entrant(place, &outcomes)).collect(),
        learning: learning.transpose()?,
        log: options.log.then(|| arena.records(0, rounds).map(Log::of)).transpose()?,
    })
}

impl Arena<'_> {
    /// The place in the list of whoever has each seat in the round or match with this number.
    ///
    /// The first player moves one seat along each time. The others are shuffled, since a player's
    /// results depend greatly on who plays just before and after them.
    fn seating(&self, number: u64, luck: &mut Luck) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.names.len()).collect();
        luck.shuffle(&mut places[1..]);
        places.rotate_left((number % self.names.len() as u64) as usize);
        places
    }

    /// Plays the round or match with this number. `ended` hears of each round, with its places by seat.
    fn play(
        &self,
        number: u64,
        budget: &Budget,
        mut ended: impl FnMut(&Referee, &[usize]),
    ) -> Result<Outcome, Error> {
        let mut luck = Luck::new(self.seed, number);
        let places = self.seating(number, &mut luck);
        let place = |seat: usize| places[seat];
        let mut finish = |table: &mut Table| {
            table.play(budget)?;
            ended(
                &table.referee,
                &table.players.iter().map(|&player| place(player)).collect::<Vec<_>>(),
            );
            Ok::<_, Error>(table.referee.showdown().expect("the round was played out").clone())
        };
        let outcome = |winner, loser, rounds| Outcome {
            winner: place(winner) as u8,
            loser: place(loser) as u8,
            rounds,
        };
        let players = match &self.players {
            Entrants::Matches(players) => players,
            Entrants::Rounds(players) => {
                let seated = (0..places.len()).map(|seat| {
                    let player = in_place(players, place(seat));
                    Ok(Some(match tells_rivals_apart(player.advice.as_ref()) {
                        true => {
                            player.facing(self.game, rivals(&places, seat, places.len()))?.into()
                        }
                        false => Arc::clone(player),
                    }))
                });
                let seated = seated.collect::<Result<_, Error>>()?;
                let showdown = finish(&mut Table::single(self.game, seated, luck))?;
                return Ok(outcome(showdown.winner, showdown.loser, 1));
            }
        };
        let mut contest = Match::new(self.game)?;
        loop {
            let mut table =
                Table::deal(&contest, &places, |place| Some(in_place(players, place)), luck)?;
            let showdown = finish(&mut table)?;
            let board = contest.settle(&showdown)?;
            if let Some(winner) = board.winner {
                return Ok(outcome(
                    winner,
                    board.out.first().map_or(table.players[showdown.loser], |&first| first),
                    board.rounds as u32,
                ));
            }
            luck = table.into_luck();
        }
    }

    fn outcomes(&self, rounds: u64) -> Result<Vec<Outcome>, Error> {
        each_round(0..rounds, "playing", self.monitor, &|number, budget| {
            self.play(number, budget, |_, _| ())
        })
    }

    fn records(&self, first: u64, rounds: u64) -> Result<Vec<Record>, Error> {
        let records =
            each_round(first..first + rounds, "recording", self.monitor, &|number, budget| {
                let (mut records, name) = (Vec::new(), |&place: &usize| self.names[place].clone());
                self.play(number, budget, |referee, places| {
                    records.push(Record::of(referee, places.iter().map(name).collect()))
                })?;
                Ok(records)
            });
        Ok(records?.concat())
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
        let fit = |name: &String| Profile::fit(name, records.iter(), &Budget::new(self.monitor));
        let profiles: Vec<Profile> = self.names[1..].iter().map(fit).collect::<Result<_, _>>()?;
        let opponents = profiles.iter().map(Profile::habits).collect();
        let players = self.players.clone().led_by(Contestant::advised(
            self.game,
            "",
            AdviceOptions { opponents, ..advice },
        )?);
        let informed = Arena { players, names: self.names.clone(), ..*self };
        let after = informed.outcomes(before.len() as u64)?;
        let won = |outcome: &Outcome| f64::from(outcome.winner == 0);
        let gains: Vec<f64> = after.iter().zip(before).map(|(a, b)| won(a) - won(b)).collect();
        let (player, gain) = (informed.entrant(0, &after), Rate::mean(&gains));
        Ok(Learning { rounds: lessons, profiles, player, gain })
    }
}

fn distinct_names(names: &[&String]) -> Vec<String> {
    let name = |(place, &name): (usize, &&String)| {
        let shared = names.iter().filter(|other| other.to_lowercase() == name.to_lowercase());
        if shared.count() > 1 { format!("{name} {}", place + 1) } else { name.clone() }
    };
    names.iter().enumerate().map(name).collect()
}
