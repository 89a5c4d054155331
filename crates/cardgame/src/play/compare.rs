//! Match-ups and worst cases, and what the two recursions claim beside them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use base::{Instant, Monitor, Progress};
use rayon::prelude::*;
use serde::Serialize;

use super::limits;
use super::player::Kind;
use super::response::Response;
use super::{Builtin, Error, Player, exact, probe, simulate};
use crate::limits::MAX_STRATEGIES;
use crate::{Deck, Solution};

/// The largest standard error of a simulated figure.
const TARGET_ERROR: f64 = 0.001;

/// The same for a point on a curve, where it is about the width of the line.
const CURVE_ERROR: f64 = 0.0025;

/// The most decks on a curve.
const CURVE_POINTS: usize = 25;

/// The first player's win probability.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// The probability.
    pub win: f64,
    /// Its standard error, which is 0 if it is exact.
    pub error: f64,
    /// Whether it was computed, and not simulated.
    pub exact: bool,
}

impl Figure {
    fn exact(win: f64) -> Self {
        Self { win, error: 0.0, exact: true }
    }
}

/// Three numbers that are easily confused, for the first player of one deck.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Claims {
    /// The deck.
    #[serde(flatten)]
    pub deck: Deck,
    /// What the naive recursion claims to win.
    pub naive_claim: f64,
    /// What naive play really wins against each strategy.
    pub naive_wins: Vec<Figure>,
    /// What the equilibrium wins at least, against anybody.
    pub equilibrium_guarantee: f64,
}

/// Every strategy against every other.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The players' names, in the order given.
    pub strategies: Vec<String>,
    /// The first player's win probability, by `[first][second]`.
    pub matchups: Vec<Vec<f64>>,
    /// The match-ups' standard errors: 0 where exact, and otherwise at most 0.001.
    pub errors: Vec<Vec<f64>>,
    /// Whether each strategy's match-ups are simulated.
    pub simulated: Vec<bool>,
    /// What each strategy wins moving first against a best response. See [`worst_case`].
    ///
    /// It is empty where [`Comparison::by_size`] went past the limit of best responses.
    pub worst_case: Vec<f64>,
    /// The worst cases' standard errors: 0 where exact, and otherwise at most 0.001.
    pub worst_case_errors: Vec<f64>,
    /// The deck, and what the recursions say of it.
    #[serde(flatten)]
    pub claims: Claims,
    /// The seed of the simulated figures.
    pub seed: u64,
    /// The time taken.
    pub seconds: f64,
}

impl Comparison {
    /// Makes the built-in players for a comparison, or refuses it before any table is solved.
    pub fn players(
        strategies: &[Builtin],
        deck: Deck,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Player>, Error> {
        Self::check(deck, strategies.len(), false)?;
        strategies.iter().map(|&strategy| Player::builtin(strategy, deck, monitor)).collect()
    }

    /// Refuses a comparison of so many strategies that is past a limit. One `by_size` goes further.
    pub fn check(deck: Deck, strategies: usize, by_size: bool) -> Result<(), Error> {
        if !(1..=MAX_STRATEGIES).contains(&strategies) {
            return Err(Error::StrategyCount(strategies));
        }
        if by_size { limits::MATCH_UPS } else { limits::COMPARE }.check(deck)
    }

    /// What [`compare`] and [`by_size`] give. A deck too large for the first has no worst cases.
    pub fn by_size(
        deck: Deck,
        players: &[Player],
        seed: u64,
        monitor: &dyn Monitor,
    ) -> Result<(Self, Vec<Claims>), Error> {
        let sizes = by_size(deck, players, seed, monitor)?;
        Ok((tabulate(deck, players, sizes.last().cloned(), seed, monitor)?, sizes))
    }
}

/// What `first` wins against `second`: exactly if both are policies, or else to an error of 0.001,
/// over series of 1,000 games.
pub fn match_up(
    deck: Deck,
    first: &Player,
    second: &Player,
    seed: u64,
    monitor: &dyn Monitor,
) -> Result<Figure, Error> {
    measure(TARGET_ERROR, deck, [first, second], seed, monitor)
}

fn measure(
    target: f64,
    deck: Deck,
    [first, second]: [&Player; 2],
    seed: u64,
    monitor: &dyn Monitor,
) -> Result<Figure, Error> {
    limits::SIMULATE.check(deck)?;
    first.check(deck).and(second.check(deck))?;
    if let Some((first, second)) = first.policy().zip(second.policy()) {
        return Ok(Figure::exact(exact::win(deck, [first, second])));
    }
    let score = simulate::until(target, deck, [first, second], seed, monitor)?;
    Ok(Figure { win: score.rate(), error: score.series_error(), exact: false })
}

/// What `player` wins moving first, against an opponent who knows its strategy but not its cards,
/// and may make every legal move.
///
/// For a policy this is exact, and for `adaptive` it is exact for the first game. Any other strategy
/// is simulated against a response to its observed play, so its true worst case may be lower.
pub fn worst_case(
    deck: Deck,
    player: &Player,
    seed: u64,
    monitor: &dyn Monitor,
) -> Result<Figure, Error> {
    limits::COMPARE.check(deck)?;
    player.check(deck)?;
    let policy = match &player.kind {
        Kind::Policy(policy) => policy.clone(),
        Kind::Adaptive(adaptive) => Arc::new(adaptive.clone()),
        Kind::Other(_) => {
            let opponent = probe::opponent(deck, player, seed, monitor)?;
            return match_up(deck, player, &opponent, seed, monitor);
        }
    };
    Ok(Figure::exact(Response::worst_case(deck, policy, monitor)?))
}

/// Every match-up and worst case of these players.
pub fn compare(
    deck: Deck,
    players: &[Player],
    seed: u64,
    monitor: &dyn Monitor,
) -> Result<Comparison, Error> {
    Comparison::check(deck, players.len(), false)?;
    tabulate(deck, players, None, seed, monitor)
}

/// `known` saves working out the deck's claims again.
fn tabulate(
    deck: Deck,
    players: &[Player],
    known: Option<Claims>,
    seed: u64,
    monitor: &dyn Monitor,
) -> Result<Comparison, Error> {
    let (start, count) = (Instant::now(), players.len());
    // A row of match-ups for each player, with its worst case as one more column.
    let width = count + usize::from(limits::COMPARE.check(deck).is_ok());
    let figures = each(count * width, "match-ups", monitor, |index, monitor| {
        let first = &players[index / width];
        match players.get(index % width) {
            Some(second) => match_up(deck, first, second, seed, monitor),
            None => worst_case(deck, first, seed, monitor),
        }
    })?;
    let rows = || figures.chunks(width);
    let worst = || rows().filter_map(|row| row.get(count));
    let matrix = |part: fn(&Figure) -> f64| {
        rows().map(|row| row[..count].iter().map(part).collect()).collect()
    };
    Ok(Comparison {
        strategies: players.iter().map(|player| player.name().to_owned()).collect(),
        matchups: matrix(|figure| figure.win),
        errors: matrix(|figure| figure.error),
        simulated: players.iter().map(|player| player.policy().is_none()).collect(),
        worst_case: worst().map(|figure| figure.win).collect(),
        worst_case_errors: worst().map(|figure| figure.error).collect(),
        claims: known.map_or_else(|| claims(TARGET_ERROR, deck, players, seed, monitor), Ok)?,
        seed,
        seconds: start.elapsed().as_secs_f64(),
    })
}

/// The claims for up to 25 decks, smallest first, whose hands grow together up to those of `deck`.
pub fn by_size(
    deck: Deck,
    players: &[Player],
    seed: u64,
    monitor: &dyn Monitor,
) -> Result<Vec<Claims>, Error> {
    Comparison::check(deck, players.len(), true)?;
    let steps = deck.n().min(deck.m()).saturating_sub(1);
    let points = (steps + 1).min(CURVE_POINTS);
    each(points, "deck sizes", monitor, |point, monitor| {
        // The curves bend most on small decks, so the decks that are left out are large ones.
        let along = point as f64 / (points - 1).max(1) as f64;
        let step = point + ((steps + 1 - points) as f64 * along.powi(3)).round() as usize;
        let smaller = deck.at(deck.n() - (steps - step), deck.m() - (steps - step));
        let target = if step == steps { TARGET_ERROR } else { CURVE_ERROR };
        claims(target, smaller, players, seed, monitor)
    })
}

fn claims(
    target: f64,
    deck: Deck,
    players: &[Player],
    seed: u64,
    monitor: &dyn Monitor,
) -> Result<Claims, Error> {
    let naive = Player::builtin(Builtin::Naive, deck, monitor)?;
    let against = |opponent| measure(target, deck, [&naive, opponent], seed, monitor);
    Ok(Claims {
        deck,
        naive_claim: Solution::naive(deck, monitor)?.value(deck.n(), deck.m()),
        naive_wins: players.par_iter().map(against).collect::<Result<_, _>>()?,
        equilibrium_guarantee: Solution::equilibrium(deck, monitor)?.value(deck.n(), deck.m()),
    })
}

/// Runs `count` jobs in parallel, and reports them to the monitor as one stage.
fn each<T: Send>(
    count: usize,
    stage: &'static str,
    monitor: &dyn Monitor,
    job: impl Fn(usize, &dyn Monitor) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let done = AtomicUsize::new(0);
    let proceed =
        || monitor.proceed(Progress::new(stage, done.load(Relaxed) as f64 / count as f64));
    let run = |index| {
        let result = job(index, &|_: Progress| proceed())?;
        done.fetch_add(1, Relaxed);
        if proceed() { Ok(result) } else { Err(Error::Cancelled) }
    };
    (0..count).into_par_iter().map(run).collect()
}
