//! The method for games in which few strategies are played: simplex pivots on a subgame that grows.
//!
//! The subgame is solved, the strategies of one player that do best against its solution join it, and it
//! is solved again from the same basis. The player who has just gained strategies takes the columns, so
//! that basis is still feasible, and the primal simplex method always serves. It follows the steepest edge.

pub(crate) mod crossover;
mod tableau;

use ndarray::Array2;

use self::tableau::Tableau;
use crate::certificate::support;
use crate::kernels::{add_multiple, least, vectorised};
use crate::scale::Scale;
use crate::search::{Search, Strategies};
use crate::tolerance::{IMPROVING, SOUND_PIVOT, TIE_BREAK};
use crate::{Error, Game, Method, Progress};

/// A player with at most so many strategies has them all in the subgame from the start.
const FEW: usize = 128;
/// At least so many strategies join at a time, and else as many as are played.
const LEAST_JOINING: usize = 8;
/// One solve ends after this many pivots for each strategy in the subgame, since it must be cycling.
const PIVOTS_PER_STRATEGY: usize = 20;

/// The entries that are worth updating before the interior point takes over. With m ≤ n strategies it
/// takes about as long as m²n updates, so a game that is not for this method loses only a few percent.
pub(crate) fn allowance(game: &Game) -> usize {
    let (m, n) = game.shape();
    if m.min(n) <= FEW { usize::MAX } else { m.min(n).saturating_mul(m * n / 128) }
}

/// Offers the search a vertex, unless that takes over `allowance` updates. Says whether the search is over.
pub(crate) fn solve(
    search: &mut Search,
    scale: Scale,
    mut allowance: usize,
) -> Result<bool, Error> {
    let (game, budget) = (search.game, search.budget);
    let check = || Ok(budget.report(Progress::new("pivoting", 0.0))?);
    let counts = <[usize; 2]>::from(game.shape());
    let safest =
        [&search.best.row.strategy, &search.best.column.strategy].map(|strategy| support(strategy));
    // The first subgame has all of a player's strategies if they are few, and otherwise their safest one.
    let mut kept = [0, 1].map(|side| {
        if counts[side] <= FEW { (0..counts[side]).collect() } else { safest[side][..1].to_vec() }
    });
    // A power of two scales without rounding.
    let factor = (-scale.unit().log2().round()).exp2();
    // `grown` is the player who last gained strategies. The subgame is turned so that theirs are the columns.
    let (mut basis, mut grown): (Strategies, usize) = (Default::default(), 1);
    loop {
        let subgame = oriented(game, &kept, grown)?;
        // The shift makes the safest row's least payoff 1, so that the value is positive.
        let floor = |row| least(subgame.row(row), 1.0);
        let shift = 1.0 - factor * (0..subgame.shape().0).map(floor).fold(f64::MIN, f64::max);
        let mut tableau = Tableau::new(&subgame, factor, shift);
        let entered = support(&basis[0]).len();
        tableau.enter(&turned(basis, grown), 0.0, &check)?;
        let most_pivots = (PIVOTS_PER_STRATEGY * (kept[0].len() + kept[1].len()))
            .min(allowance / subgame.cells().len());
        let Some(pivots) = tableau.climb(most_pivots, &check)? else { return Ok(false) };
        allowance = allowance.saturating_sub((entered + pivots) * subgame.cells().len());

        let mixes = turned(tableau.strategies(), grown);
        let joining = [1 - grown, grown]
            .into_iter()
            .map(|side| (side, better(game, &kept, &mixes, side, factor)));
        let Some((side, joining)) = joining.into_iter().find(|(_, joining)| !joining.is_empty())
        else {
            tableau.refine(1);
            let [row, column] = spread(turned(tableau.strategies(), grown), &kept, counts);
            return Ok(search.offer(Method::Simplex, row, column));
        };
        basis = turned(tableau.basis(), grown);
        kept[side].extend(joining);
        grown = side;
    }
}

/// The subgame in which the player on this `side` has the columns.
fn oriented(game: &Game, [rows, columns]: &[Vec<usize>; 2], side: usize) -> Result<Game, Error> {
    let payoffs =
        Array2::from_shape_fn((rows.len(), columns.len()), |(i, j)| game.row(rows[i])[columns[j]]);
    Game::new(if side == 1 { payoffs } else { -payoffs.reversed_axes() })
}

/// From the game's order of the players to that subgame's, or back.
fn turned([first, second]: Strategies, side: usize) -> Strategies {
    if side == 1 { [first, second] } else { [second, first] }
}

fn spread(mixes: Strategies, kept: &[Vec<usize>; 2], counts: [usize; 2]) -> Strategies {
    [0, 1].map(|side| {
        let mut whole = vec![0.0; counts[side]];
        kept[side]
            .iter()
            .zip(&mixes[side])
            .for_each(|(&strategy, &weight)| whole[strategy] = weight);
        whole
    })
}

/// The best of the strategies on this `side` that beat all those kept, against the other side's mix.
fn better(
    game: &Game,
    kept: &[Vec<usize>; 2],
    mixes: &Strategies,
    side: usize,
    factor: f64,
) -> Vec<usize> {
    let count = <[usize; 2]>::from(game.shape())[side];
    if kept[side].len() == count {
        return Vec::new();
    }
    let played = kept[1 - side].iter().zip(&mixes[1 - side]).filter(|(_, weight)| **weight > 0.0);
    let played = Vec::from_iter(played.map(|(&strategy, &weight)| (strategy, factor * weight)));
    let mut earnings = vec![0.0; count];
    vectorised(
        #[inline(always)]
        || match side {
            0 => (0..count).for_each(|i| {
                earnings[i] = played.iter().map(|&(j, weight)| game.row(i)[j] * weight).sum()
            }),
            _ => played
                .iter()
                .for_each(|&(i, weight)| add_multiple(&mut earnings, -weight, game.row(i))),
        },
    );
    let bar =
        kept[side].iter().map(|&strategy| earnings[strategy]).fold(f64::MIN, f64::max) + IMPROVING;
    let mut better = Vec::from_iter((0..count).filter(|&strategy| earnings[strategy] > bar));
    let most = played.len().max(LEAST_JOINING);
    if better.len() > most {
        better.select_nth_unstable_by(most, |&a, &b| {
            earnings[b].total_cmp(&earnings[a]).then(a.cmp(&b))
        });
        better.truncate(most);
    }
    better.sort_unstable();
    better
}

impl Tableau<'_> {
    /// Pivots from a feasible basis to an optimal one, and counts the pivots, unless that takes over `most`.
    fn climb(
        &mut self,
        most: usize,
        check: &dyn Fn() -> Result<(), Error>,
    ) -> Result<Option<usize>, Error> {
        let (height, width) = (self.height, self.width);
        self.perturb();
        for pivots in 0..=most {
            check()?;
            let mut lengths = vec![1.0; width];
            vectorised(
                #[inline(always)]
                || {
                    for line in &self.lines[..height] {
                        lengths
                            .iter_mut()
                            .zip(line)
                            .for_each(|(length, entry)| *length += entry * entry);
                    }
                },
            );
            let costs = self.lines[height].iter().zip(lengths).enumerate();
            let gains = costs
                .filter(|(_, (cost, _))| **cost < -IMPROVING)
                .map(|(c, (cost, length))| (cost * cost / length, c));
            let Some((_, c)) = gains.max_by(|a, b| a.0.total_cmp(&b.0)) else {
                return Ok(Some(pivots));
            };
            let lines =
                self.lines[..height].iter().zip(0..).filter(|(line, _)| line[c] > SOUND_PIVOT);
            let ratios = lines.map(|(line, r)| {
                ((line[width] + TIE_BREAK * line[width + 1]).max(0.0) / line[c], r)
            });
            let Some((_, r)) = ratios.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            self.pivot(r, c);
        }
        Ok(None)
    }
}
