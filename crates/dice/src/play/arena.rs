//! Players against each other, over many single rounds or matches.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use base::{Budget, Monitor};
use serde::Serialize;

use super::player::Source;
use super::rounds::each_round;
use super::seated::SeatedRound;
use super::{Player, Rate};
use crate::advice::{AdviceOptions, Model};
use crate::error::{PlayError, Result};
use crate::input::{Log, Record};
use crate::opponents::Profile;
use crate::rules::{Game, Match, Random, Referee};

/// The rounds to learn from are numbered from here, so that none of them is played again.
const FIRST_LESSON: u64 = 1 << 40;
/// The most rounds in one run, which keeps a few bytes for each.
const MAX_ROUNDS: u64 = 10_000_000;
/// The most rounds to keep whole, for a log or for learning.
const MAX_RECORDED: u64 = 20_000;

/// How to run an arena.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ArenaOptions {
    /// How many rounds or matches to play. It is rounded up, so that the first player has each seat equally often.
    pub rounds: u64,
    /// Whether to play whole matches, which start at the arena's table.
    pub matches: bool,
    /// Fixes the dice and every random choice.
    pub seed: u64,
    /// Has the first player, which must be a [`Model`], learn the others from this many further
    /// rounds or matches, and then play the same deals again.
    pub learn: Option<u64>,
    /// Whether to keep the rounds, as [`Tournament::log`].
    pub log: bool,
    /// Whether each player keeps their cup and their neighbours, while the opening moves round. Otherwise
    /// the cups stay with the seats, and the players move.
    pub own_cups: bool,
}

impl Default for ArenaOptions {
    fn default() -> Self {
        Self { rounds: 2000, matches: false, seed: 0, learn: None, log: false, own_cups: false }
    }
}

base::setters!(ArenaOptions {
    rounds: u64,
    matches: bool,
    seed: u64,
    learn: u64,
    log: bool,
    own_cups: bool
});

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
    pub players: Vec<Score>,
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
pub struct Score {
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
    pub player: Score,
    /// The change in its win rate, deal by deal.
    pub gain: Rate,
}

/// Who won a round or a match and who lost it, by their place in the list of players.
#[derive(Clone, Copy)]
struct Ending {
    winner: u8,
    loser: u8,
    rounds: u32,
}

#[derive(Clone, Copy)]
struct Arena<'a> {
    game: &'a Game,
    /// The last of a short list takes all the places that are left.
    players: &'a [Player],
    names: &'a [String],
    options: &'a ArenaOptions,
    monitor: &'a dyn Monitor,
}

impl Game {
    /// Plays many rounds or matches, with the seats changed each time. Give a player for each seat, or two:
    /// the first, and one for all the rest.
    pub fn arena(
        &self,
        players: &[Player],
        options: &ArenaOptions,
        monitor: &dyn Monitor,
    ) -> Result<Tournament> {
        self.check_arena(players.len(), options)?;
        let learner = match (options.learn, &players[0].source) {
            (None, _) => None,
            (Some(lessons), Source::Advised(advice)) if advice.model != Model::Equilibrium => {
                Some((advice, lessons))
            }
            _ => return Err(PlayError::CannotLearn.into()),
        };
        let (seats, rounds) =
            (self.players(), options.rounds.next_multiple_of(self.players() as u64));
        let names: Vec<&str> =
            (0..seats).map(|place| players[place.min(players.len() - 1)].name()).collect();
        let arena = Arena { game: self, players, names: &distinct_names(&names), options, monitor };
        let (outcomes, records) = arena.run(0..rounds, options.log)?;
        Ok(Tournament {
            rounds: outcomes.iter().map(|outcome| u64::from(outcome.rounds)).sum(),
            matches: options.matches.then_some(rounds),
            seed: options.seed,
            fair: 1.0 / seats as f64,
            players: (0..seats).map(|place| arena.score(place, &outcomes)).collect(),
            learning: learner
                .map(|(advice, lessons)| arena.learning(advice, lessons, &outcomes))
                .transpose()?,
            log: options.log.then(|| Log::of(records)),
        })
    }

    /// Refuses the numbers that [`Game::arena`] would, before its players are made.
    pub fn check_arena(&self, players: usize, options: &ArenaOptions) -> Result<()> {
        if players != self.players() && players != 2 {
            return Err(PlayError::Players { given: players, seats: self.players() }.into());
        }
        let check = |rounds, most, setting| match (2..=most).contains(&rounds) {
            true => Ok(()),
            false => Err(PlayError::Rounds { rounds, most, setting }),
        };
        check(options.rounds, MAX_ROUNDS, "rounds")?;
        if options.log {
            check(options.rounds, MAX_RECORDED, "log")?;
        }
        Ok(options.learn.map_or(Ok(()), |lessons| check(lessons, MAX_RECORDED, "learn"))?)
    }
}

impl Arena<'_> {
    /// The place in the list of whoever has each seat in the round or match with this number.
    ///
    /// The first player moves one seat along each time. The others are shuffled, since a player's
    /// results depend greatly on who plays just before and after them.
    fn seating(&self, number: u64, random: &mut Random) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.names.len()).collect();
        if !self.options.own_cups {
            random.shuffle(&mut places[1..]);
        }
        places.rotate_left((number % self.names.len() as u64) as usize);
        places
    }

    /// Plays the round or match with this number. `ended` hears of each round, with its places by seat.
    fn play(
        &self,
        number: u64,
        budget: &Budget,
        mut ended: impl FnMut(&Referee, &[usize]),
    ) -> Result<Ending> {
        let mut random = Random::new(self.options.seed, number);
        let places = self.seating(number, &mut random);
        let moved = self.options.own_cups.then(|| self.game.opened_by(places[0])).transpose()?;
        let game = moved.as_ref().unwrap_or(self.game);
        let mut contest = self.options.matches.then(|| Match::new(game)).transpose()?;
        let player = |place: usize| self.players.get(place).or(self.players.last());
        let outcome = |winner: usize, loser: usize, rounds| Ending {
            winner: places[winner] as u8,
            loser: places[loser] as u8,
            rounds,
        };
        loop {
            let mut round = SeatedRound::deal(game, contest.as_ref(), &places, player, random)?;
            round.play(budget)?;
            ended(
                &round.referee,
                &round.players.iter().map(|&player| places[player]).collect::<Vec<_>>(),
            );
            let showdown = round.referee.showdown().expect("the round was played out");
            let Some(contest) = &mut contest else {
                return Ok(outcome(showdown.winner, showdown.loser, 1));
            };
            let board = contest.settle(showdown)?;
            if let Some(winner) = board.winner {
                let loser = board.out.first().unwrap_or(&round.players[showdown.loser]);
                return Ok(outcome(winner, *loser, board.rounds as u32));
            }
            random = round.random;
        }
    }

    /// Plays the rounds or matches with these numbers, and keeps every round if they are `recorded`.
    fn run(&self, numbers: Range<u64>, is_recorded: bool) -> Result<(Vec<Ending>, Vec<Record>)> {
        let (kept, name) = (Mutex::new(Vec::new()), |&place: &usize| self.names[place].clone());
        let in_order = self.players.iter().any(Player::has_memory);
        let endings = each_round(numbers, in_order, self.monitor, &|number, budget| {
            self.play(number, budget, |referee, places| {
                if is_recorded {
                    let record = Record::of(referee, places.iter().map(name).collect());
                    kept.lock().unwrap_or_else(PoisonError::into_inner).push((number, record));
                }
            })
        })?;
        // The sort is stable, so the rounds of one match stay in order.
        let mut kept = kept.into_inner().unwrap_or_else(PoisonError::into_inner);
        kept.sort_by_key(|&(number, _)| number);
        Ok((endings, kept.into_iter().map(|(_, record)| record).collect()))
    }

    fn score(&self, place: usize, outcomes: &[Ending]) -> Score {
        let share = |who: fn(&Ending) -> u8| {
            let hits = outcomes.iter().filter(|outcome| usize::from(who(outcome)) == place);
            Rate::share(hits.count(), outcomes.len())
        };
        Score {
            name: self.names[place].clone(),
            win: share(|o| o.winner),
            loss: share(|o| o.loser),
        }
    }

    fn learning(
        &self,
        advice: &AdviceOptions,
        lessons: u64,
        before: &[Ending],
    ) -> Result<Learning> {
        let (_, records) = self.run(FIRST_LESSON..FIRST_LESSON + lessons, true)?;
        let fit = |name: &String| Profile::fit(name, records.iter(), &Budget::new(self.monitor));
        let profiles: Vec<Profile> = self.names[1..].iter().map(fit).collect::<Result<_, _>>()?;
        let opponents = profiles.iter().map(Profile::habits).collect();
        let mut players = self.players.to_vec();
        players[0] = Player::advised("", advice.clone().opponents(opponents));
        let informed = Arena { players: &players, ..*self };
        let (after, _) = informed.run(0..before.len() as u64, false)?;
        let won = |outcome: &Ending| f64::from(outcome.winner == 0);
        let gains: Vec<f64> = after.iter().zip(before).map(|(a, b)| won(a) - won(b)).collect();
        let (player, gain) = (informed.score(0, &after), Rate::mean(&gains));
        Ok(Learning { rounds: lessons, profiles, player, gain })
    }
}

fn distinct_names(names: &[&str]) -> Vec<String> {
    let name = |(place, &name): (usize, &&str)| {
        let shared = names.iter().filter(|other| other.to_lowercase() == name.to_lowercase());
        if shared.count() > 1 { format!("{name} {}", place + 1) } else { name.to_owned() }
    };
    names.iter().enumerate().map(name).collect()
}
