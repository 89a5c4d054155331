//! The equilibrium beside the naive recursion, along a ray of decks.

use base::{Instant, Monitor};
use serde::Serialize;

use crate::limits::{MAX_CARDS, MAX_PICKED_STATES};
use crate::survey::{self, Entry};
use crate::{Deck, Error, Method};

/// Both recursions on ever larger decks.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Series {
    /// The cards face down.
    pub hidden: usize,
    /// The opponent's cards for each of the mover's.
    pub ratio: f64,
    /// One for each size, in the order given.
    pub rows: Vec<SeriesRow>,
    /// The method that found the equilibrium.
    pub method: Method,
    /// The solver's time.
    pub seconds: f64,
}

/// One deck of a [`Series`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeriesRow {
    /// The mover's cards.
    pub n: usize,
    /// The opponent's.
    pub m: usize,
    /// The mover's win probability at equilibrium.
    pub value: f64,
    /// What the naive recursion claims.
    pub naive: f64,
    /// `value − naive`.
    pub gap: f64,
    /// The probability that the mover bluffs.
    pub bluff: f64,
    /// The probability that the opponent believes a card that they cannot show.
    pub believe: f64,
    /// The true value is at least this.
    pub lower: Option<f64>,
    /// The true value is at most this.
    pub upper: Option<f64>,
    /// The value less ½.
    pub edge: f64,
    /// The true edge is at least this.
    pub edge_lower: Option<f64>,
    /// The true edge is at most this.
    pub edge_upper: Option<f64>,
}

impl Series {
    /// Solves the deck of n against `ratio`·n cards, rounded, for each n of `sizes`.
    ///
    /// ```
    /// let series = cardgame::Series::solve(&[2, 100], 1.0, 1, &zerosum::Silent)?;
    /// assert!((series.rows[0].gap - 1.0 / 9.0).abs() < 1e-12);
    /// # Ok::<(), cardgame::Error>(())
    /// ```
    pub fn solve(
        sizes: &[usize],
        ratio: f64,
        hidden: usize,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        let start = Instant::now();
        if sizes.is_empty() || !(ratio > 0.0 && ratio.is_finite()) {
            return Err(Error::NoSeries);
        } else if sizes.len() as u64 > MAX_PICKED_STATES {
            let (needed, limit) = (sizes.len() as u64, MAX_PICKED_STATES);
            let (work, advice) = ("this series".to_owned(), "give fewer sizes");
            return Err(Error::TooLarge { work, needed, limit, unit: "rows", advice });
        }
        let deck = |&n: &usize| match (ratio * n as f64).round() {
            // A float cannot hold every large count.
            _ if ratio == 1.0 => Deck::new(n, n)?.with_hidden(hidden),
            m if m > MAX_CARDS as f64 => Err(Error::TooManyCards(format!("{m:e}"))),
            m => Deck::new(n, m as usize)?.with_hidden(hidden),
        };
        let decks: Vec<Deck> = sizes.iter().map(deck).collect::<Result<_, _>>()?;
        let (method, entries) = survey::solve(&decks, survey::proving(&decks), monitor)?;
        let (_, claims) = survey::solve(&decks, Method::Naive, monitor)?;
        let rows = decks.iter().zip(entries).zip(claims).map(|((deck, entry), claim)| {
            let Entry { value, edge, bluff, believe, bounds } = entry;
            let (lower, upper) =
                bounds.map(|bounds| (bounds.value.lower, bounds.value.upper)).unzip();
            let (edge_lower, edge_upper) =
                bounds.map(|bounds| (bounds.edge.lower, bounds.edge.upper)).unzip();
            let (n, m, naive, gap) = (deck.n, deck.m, claim.value, edge - claim.edge);
            SeriesRow {
                n,
                m,
                value,
                naive,
                gap,
                bluff,
                believe,
                lower,
                upper,
                edge,
                edge_lower,
                edge_upper,
            }
        });
        let rows = rows.collect();
        Ok(Self { hidden, ratio, rows, method, seconds: start.elapsed().as_secs_f64() })
    }
}
