//! A part of a table.

use base::{Instant, Monitor};
use ndarray::{Array2, s};

use crate::enclosure::Bounded;
use crate::limits::{MAX_BAND_TABLE_ENTRIES, MAX_PICKED_STATES, MAX_TABLE_ENTRIES};
use crate::survey::{self, Entry};
use crate::{Deck, Error, Method, Show, Table};

/// A window with at least one in so many of a table's entries is cut from the whole table.
const DENSE: u64 = 4;

/// Which rows and columns a table has. The default is all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Window {
    /// The mover's cards in the first row, and the opponent's in the first column.
    pub from: (usize, usize),
    /// The cards from one row or column to the next.
    pub step: usize,
}

impl Default for Window {
    fn default() -> Self {
        Self { from: (0, 0), step: 1 }
    }
}

impl Window {
    /// Every `step`th row and column, starting `from` that state.
    pub fn new(from: (usize, usize), step: usize) -> Self {
        Self { from, step }
    }

    /// How many rows and columns it has on the way to `deck`.
    fn shape(self, deck: Deck) -> Result<(usize, usize), Error> {
        let count = |from: usize, to: usize| {
            let span = to.checked_sub(from).ok_or(Error::EmptyWindow { from, to })?;
            Ok::<_, Error>(span.checked_div(self.step).ok_or(Error::NoStep)? + 1)
        };
        Ok((count(self.from.0, deck.n)?, count(self.from.1, deck.m)?))
    }
}

impl Table {
    /// Solves the states of a window, in memory that follows their count and not the deck.
    ///
    /// ```
    /// use cardgame::{Deck, Method, Show, Table, Window};
    /// let (deck, window) = (Deck::new(1000, 1000)?, Window::new((300, 300), 700));
    /// let table = Table::window(deck, window, Method::Auto, Show::Value, &zerosum::Silent)?;
    /// assert_eq!(table.ns, [300, 1000]);
    /// assert!((table.values[[1, 0]] - 0.838658265825423).abs() < 1e-12);
    /// # Ok::<(), cardgame::Error>(())
    /// ```
    pub fn window(
        deck: Deck,
        window: Window,
        method: Method,
        show: Show,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        let (start, shape) = (Instant::now(), window.shape(deck)?);
        if window == Window::default() {
            return Self::solve(deck, method, show, monitor);
        }
        let (entries, whole) =
            ((shape.0 as u64).saturating_mul(shape.1 as u64), deck.table_entries());
        let most = if matches!(method, Method::Band | Method::Taylor) {
            MAX_BAND_TABLE_ENTRIES
        } else {
            MAX_TABLE_ENTRIES
        };
        let is_dense = whole <= most.min(DENSE.saturating_mul(entries));
        if !is_dense && entries > MAX_PICKED_STATES {
            return Err(Error::TooLarge {
                work: format!("this part of the table up to {} by {}", deck.n, deck.m),
                needed: entries,
                limit: MAX_PICKED_STATES,
                unit: "entries",
                advice: "start later, or take a longer step",
            });
        }
        let ns = (window.from.0..=deck.n).step_by(window.step).collect();
        let ms = (window.from.1..=deck.m).step_by(window.step).collect();
        let table = if method == Method::Exact {
            Self::in_fractions(deck, [ns, ms], show, monitor)?
        } else if is_dense {
            Self { ns, ms, ..Self::solve(deck, method, show, monitor)?.cut(window) }
        } else {
            Self::picked(deck, [ns, ms], method, show, monitor)?
        };
        Ok(Self { seconds: start.elapsed().as_secs_f64(), ..table })
    }

    fn cut(self, window: Window) -> Self {
        fn part<T>(whole: Array2<T>, Window { from, step }: Window) -> Array2<T> {
            whole.slice_move(s![from.0..;step, from.1..;step])
        }
        Self {
            values: part(self.values, window),
            lower: self.lower.map(|whole| part(whole, window)),
            upper: self.upper.map(|whole| part(whole, window)),
            ..self
        }
    }

    fn picked(
        deck: Deck,
        [ns, ms]: [Vec<usize>; 2],
        method: Method,
        show: Show,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        show.check(method)?;
        let cells = ns.iter().flat_map(|&n| ms.iter().map(move |&m| deck.at(n, m)));
        let states: Vec<Deck> = cells.chain([deck]).collect();
        let naive = match show {
            Show::Gap | Show::Naive => survey::solve(&states, Method::Naive, monitor)?.1,
            _ => Vec::new(),
        };
        let wanted = if show == Show::Naive { &[deck][..] } else { &states };
        let (method, mut entries) = survey::solve(wanted, method, monitor)?;
        let Entry { value, bounds, .. } = entries.pop().expect("the deck is among them");
        let shape = (ns.len(), ms.len());
        let array = |figure: &dyn Fn(usize) -> f64| {
            Array2::from_shape_fn(shape, |(i, j)| figure(i * shape.1 + j))
        };
        let values = array(&|k| match show {
            Show::Value => entries[k].value,
            Show::Bluff => entries[k].bluff,
            Show::Believe => entries[k].believe,
            Show::Gap => entries[k].edge - naive[k].edge,
            Show::Edge => entries[k].edge,
            Show::Naive => naive[k].value,
        });
        let part = |part: fn(Bounded) -> f64| {
            let last = show.bounds(bounds?)?;
            Some(array(&|k| {
                part(entries[k].bounds.and_then(|both| show.bounds(both)).unwrap_or(last))
            }))
        };
        let (lower, upper, exact) =
            (part(|bounds| bounds.lower), part(|bounds| bounds.upper), None);
        Ok(Self { deck, value, show, ns, ms, values, lower, upper, exact, method, seconds: 0.0 })
    }
}
