//! Seeded games through the referee, in parallel.

use std::ops::Range;

use base::{Budget, Instant, Monitor};
use rayon::prelude::*;
use serde::Serialize;

use super::limits;
use super::{Chance, Error, Player, Referee, Seat, exact};
use crate::Deck;
use crate::limits::MAX_GAMES;

/// The games between two calls of the monitor.
const GAMES_PER_REPORT: u64 = 1000;

/// The series that are played before their spread is trusted to say how many are needed.
const PILOT_SERIES: u64 = 50;

/// How many more series are played than the spread so far calls for.
const MARGIN: f64 = 1.05;

/// How many games to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Schedule {
    /// The games in all.
    pub games: u64,
    /// The games in a series. Players learn within a series, and start afresh with the next.
    pub series: u64,
    /// The same seed gives the same games, on any number of threads.
    pub seed: u64,
}

impl Default for Schedule {
    fn default() -> Self {
        Self { games: 100_000, series: 1000, seed: 0 }
    }
}

impl Schedule {
    /// `games` games, in series of 1,000.
    pub fn new(games: u64, seed: u64) -> Self {
        Self { games, seed, ..Self::default() }
    }

    /// Reads a number of games as people type it: `1000`, `1,000` or `1e6`.
    pub fn parse_games(text: &str) -> Result<u64, Error> {
        let games = Deck::parse_count(text).ok().map(|games| games as u64);
        games.filter(|games| (1..=MAX_GAMES).contains(games)).ok_or(Error::GameCount(text.into()))
    }
}

/// What the first player won.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Simulation {
    /// The deck.
    #[serde(flatten)]
    pub deck: Deck,
    /// The first player's name.
    pub first: String,
    /// The second player's name.
    pub second: String,
    /// The games played.
    pub games: u64,
    /// The games in a series.
    pub series: u64,
    /// The seed.
    pub seed: u64,
    /// The games that the first player won.
    pub wins: u64,
    /// `wins` over `games`.
    pub win_rate: f64,
    /// The standard error of `win_rate`. If a player learns, it allows for the spread of series.
    pub standard_error: f64,
    /// The exact win probability, if both players are policies.
    pub expected: Option<f64>,
    /// The mean number of turns in a game, the guess included.
    pub mean_turns: f64,
    /// The time taken.
    pub seconds: f64,
}

/// Sums over series of g games with w wins. They are whole, so their order cannot matter.
#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    series: u64,
    games: u64,
    wins: u64,
    turns: u64,
    /// Σw², Σwg and Σg².
    moments: [u128; 3],
}

impl Score {
    fn plus(self, other: Self) -> Self {
        Self {
            series: self.series + other.series,
            games: self.games + other.games,
            wins: self.wins + other.wins,
            turns: self.turns + other.turns,
            moments: [0, 1, 2].map(|i| self.moments[i] + other.moments[i]),
        }
    }

    pub(super) fn rate(&self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    /// √(p(1 − p)/G), which holds for independent games.
    fn binomial_error(&self) -> f64 {
        (self.rate() * (1.0 - self.rate()) / self.games as f64).sqrt()
    }

    /// Learning ties the games of a series together, but S series are independent:
    /// √(S/(S − 1) · Σ(w − pg)²)/G. Few series may show too little spread, hence the floor.
    pub(super) fn series_error(&self) -> f64 {
        let ([ww, wg, gg], p) = (self.moments.map(|sum| sum as f64), self.rate());
        let spread = (ww - 2.0 * p * wg + p * p * gg).max(0.0);
        let correction = if self.series > 1 { 1.0 + 1.0 / (self.series - 1) as f64 } else { 0.0 };
        ((correction * spread).sqrt() / self.games as f64).max(self.binomial_error())
    }
}

/// Plays `first` against `second` with real cards.
pub fn simulate(
    deck: Deck,
    first: &Player,
    second: &Player,
    schedule: Schedule,
    monitor: &dyn Monitor,
) -> Result<Simulation, Error> {
    limits::SIMULATE.check(deck)?;
    first.check(deck).and(second.check(deck))?;
    let Schedule { games, series, seed } = schedule;
    if let Some(&count) = [games, series].iter().find(|count| !(1..=MAX_GAMES).contains(count)) {
        return Err(Error::GameCount(count.to_string()));
    }
    let start = Instant::now();
    let score = play(deck, [first, second], schedule, 0..games.div_ceil(series), monitor)?;
    let expected = first.policy().zip(second.policy()).map(|(a, b)| exact::win(deck, [a, b]));
    let standard_error = expected.map_or(score.series_error(), |_| score.binomial_error());
    Ok(Simulation {
        deck,
        first: first.name().to_owned(),
        second: second.name().to_owned(),
        games,
        series,
        seed,
        wins: score.wins,
        win_rate: score.rate(),
        standard_error,
        expected,
        mean_turns: score.turns as f64 / games as f64,
        seconds: start.elapsed().as_secs_f64(),
    })
}

/// Plays whole series until the standard error is at most `target`.
pub(super) fn until(
    target: f64,
    deck: Deck,
    players: [&Player; 2],
    seed: u64,
    monitor: &dyn Monitor,
) -> Result<Score, Error> {
    let schedule = Schedule::new(u64::MAX, seed);
    let mut score = play(deck, players, schedule, 0..PILOT_SERIES, monitor)?;
    while score.series_error() > target {
        // The error falls with the square root of the number of series.
        let needed = score.series as f64 * (score.series_error() / target).powi(2) * MARGIN;
        let more = score.series..needed.ceil() as u64;
        score = score.plus(play(deck, players, schedule, more, monitor)?);
    }
    Ok(score)
}

fn play(
    deck: Deck,
    players: [&Player; 2],
    schedule: Schedule,
    series: Range<u64>,
    monitor: &dyn Monitor,
) -> Result<Score, Error> {
    let total = ((series.end - series.start) * schedule.series).min(schedule.games);
    let progress = Budget::new(monitor).steps("games", total, GAMES_PER_REPORT);
    let one_series = |index: u64| {
        let mut chance = Chance::new(Chance::branch(schedule.seed, index));
        let [mut first, mut second] = players.map(Player::start);
        let games = schedule.series.min(schedule.games - index * schedule.series);
        let (mut wins, mut turns) = (0, 0);
        for game in 0..games {
            if game % GAMES_PER_REPORT == 0 {
                progress.advance(GAMES_PER_REPORT.min(games - game) as usize)?;
            }
            let mut referee = Referee::deal(deck, &mut chance)?;
            let outcome = referee.play_out(&mut *first, &mut *second, &mut chance)?;
            wins += u64::from(outcome.winner == Seat::First);
            turns += referee.view(Seat::First).history().len() as u64 + 1;
        }
        let (w, g) = (u128::from(wins), u128::from(games));
        Ok(Score { series: 1, games, wins, turns, moments: [w * w, w * g, g * g] })
    };
    series.into_par_iter().map(one_series).try_reduce(Score::default, |a, b| Ok(a.plus(b)))
}
