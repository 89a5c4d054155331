//! One quantity for every state up to a deck.

use std::str::FromStr;

use base::{Budget, Instant, Monitor};
use ndarray::Array2;
use serde::{Serialize, Serializer};
use strum::{Display, IntoStaticStr, VariantArray};

use crate::band::Intervals;
use crate::enclosure::{Bounded, Enclosure};
use crate::grid::{Grid, array, check_table};
use crate::limits::MAX_BAND_TABLE_ENTRIES;
use crate::lp::Lp;
use crate::memo::Memo;
use crate::method::choose;
use crate::naive::Naive;
use crate::stage::{ClosedForm, Mix, Rule};
use crate::{Deck, Error, Method};

/// What a table holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[derive(Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Show {
    /// The mover's win probability.
    #[default]
    Value,
    /// The probability that the mover bluffs.
    Bluff,
    /// The probability that the opponent believes a card that they cannot show.
    Believe,
    /// The value, less what the naive recursion claims.
    Gap,
    /// What the naive recursion claims.
    Naive,
    /// The value, less ½.
    Edge,
}

impl Show {
    /// Every quantity.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The bounds that an enclosure gives this quantity, if it gives any.
    pub(crate) fn bounds(self, enclosure: Enclosure) -> Option<Bounded> {
        match self {
            Self::Value => Some(enclosure.value),
            Self::Edge => Some(enclosure.edge),
            _ => None,
        }
    }

    pub(crate) fn check(self, method: Method) -> Result<(), Error> {
        if self == Self::Gap && method.is_naive() { Err(Error::GapOfNaive) } else { Ok(()) }
    }
}

impl FromStr for Show {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        choose("quantity", name, Self::ALL)
    }
}

/// A quantity for `ns` by `ms` cards: in a whole table, indexed `[[n, m]]`. Tables serialise as lists of rows.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Table {
    /// The largest state.
    #[serde(flatten)]
    pub deck: Deck,
    /// The largest state's value, whatever is shown.
    pub value: f64,
    /// What `values` holds.
    pub show: Show,
    /// The mover's cards in each row.
    pub ns: Vec<usize>,
    /// The opponent's cards in each column.
    pub ms: Vec<usize>,
    /// That quantity, in each state.
    #[serde(serialize_with = "rows")]
    pub values: Array2<f64>,
    /// From [`Method::Band`] and [`Method::Taylor`], when values or edges are shown: each is at least this.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "some_rows")]
    pub lower: Option<Array2<f64>>,
    /// The same, from above.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "some_rows")]
    pub upper: Option<Array2<f64>>,
    /// From [`Method::Exact`]: the same quantity in fractions.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "some_rows")]
    pub exact: Option<Array2<String>>,
    /// The method that ran.
    pub method: Method,
    /// The solver's time.
    pub seconds: f64,
}

impl Table {
    /// Solves every state up to `deck`.
    pub fn solve(
        deck: Deck,
        method: Method,
        show: Show,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        check_table(deck)?;
        let (start, method) = (Instant::now(), method.for_table(deck)?);
        show.check(method)?;
        let request = Request { deck, method, show, monitor };
        let mut table = match method {
            Method::Auto | Method::Sweep => request.solve(&ClosedForm)?.0,
            Method::Lp => request.solve(&Lp)?.0,
            Method::Naive => request.solve(&Naive)?.0,
            Method::Memo | Method::NaiveMemo => {
                let (memo, states) = (Memo(method), 2 * deck.table_entries() as usize);
                memo.run(deck, states, || request.solve(&memo))?.0
            }
            Method::Band | Method::Taylor => {
                method.within(deck, deck.table_entries(), MAX_BAND_TABLE_ENTRIES, "entries")?;
                let (mut table, grid) = request.solve(&Intervals)?;
                let bounds = |state| show.bounds(grid.get(state).enclosure());
                if let Some(last) = bounds(deck) {
                    let part = |part: fn(Bounded) -> f64| {
                        request.tabulate(|state| Ok(part(bounds(state).unwrap_or(last))))
                    };
                    table.values = part(|bounds| bounds.middle)?;
                    (table.lower, table.upper) =
                        (Some(part(|bounds| bounds.lower)?), Some(part(|bounds| bounds.upper)?));
                }
                table
            }
            Method::Exact => Self::in_fractions(
                deck,
                [deck.n, deck.m].map(|last| (0..=last).collect()),
                show,
                monitor,
            )?,
        };
        if matches!(show, Show::Gap | Show::Naive) && method != Method::Exact {
            let naive = Grid::solve(&Naive, deck, monitor)?;
            for ((n, m), value) in table.values.indexed_iter_mut() {
                let claim = *naive.get(deck.at(n, m));
                *value = if show == Show::Gap { *value - claim } else { claim };
            }
        }
        table.seconds = start.elapsed().as_secs_f64();
        Ok(table)
    }
}

/// The entries between two progress reports, while a table is copied out.
const ENTRIES_PER_REPORT: u64 = 4096;

struct Request<'a> {
    deck: Deck,
    method: Method,
    show: Show,
    monitor: &'a dyn Monitor,
}

impl Request<'_> {
    fn solve<R: Rule>(&self, rule: &R) -> Result<(Table, Grid<R::Value>), Error> {
        let &Self { deck, method, show, monitor } = self;
        let grid = Grid::solve(rule, deck, monitor)?;
        let mix = |state: Deck| {
            if state.is_final() {
                return Ok(Mix::honest().guessing());
            }
            let (a, b) = grid.successors(state);
            rule.mix(state, a, b)
        };
        let values = self.tabulate(|state| match show {
            Show::Value | Show::Gap | Show::Naive => Ok(R::float(grid.get(state))),
            Show::Edge => Ok(R::float(grid.get(state)) - 0.5),
            Show::Bluff => Ok(mix(state)?.bluff),
            Show::Believe => Ok(mix(state)?.believe),
        })?;
        let (value, seconds) = (R::float(grid.get(deck)), 0.0);
        let (lower, upper, exact) = (None, None, None);
        let (ns, ms) = ((0..=deck.n).collect(), (0..=deck.m).collect());
        Ok((
            Table { deck, value, show, ns, ms, values, lower, upper, exact, method, seconds },
            grid,
        ))
    }

    fn tabulate<T: Clone + Default>(
        &self,
        entry: impl Fn(Deck) -> Result<T, Error>,
    ) -> Result<Array2<T>, Error> {
        let mut entries = array(self.deck.n + 1, self.deck.m + 1)?;
        let progress =
            Budget::new(self.monitor).steps("table", entries.len() as u64, ENTRIES_PER_REPORT);
        for (n, row) in entries.rows_mut().into_iter().enumerate() {
            for (m, slot) in row.into_iter().enumerate() {
                *slot = entry(self.deck.at(n, m))?;
            }
            progress.advance(self.deck.m + 1)?;
        }
        Ok(entries)
    }
}

fn rows<T: Serialize, S: Serializer>(table: &Array2<T>, serializer: S) -> Result<S::Ok, S::Error> {
    /// A row of any layout, without a copy.
    struct Row<'a, T>(ndarray::ArrayView1<'a, T>);

    impl<T: Serialize> Serialize for Row<'_, T> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(&self.0)
        }
    }

    serializer.collect_seq(table.rows().into_iter().map(Row))
}

fn some_rows<T: Serialize, S: Serializer>(
    table: &Option<Array2<T>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match table {
        Some(table) => rows(table, serializer),
        None => serializer.serialize_none(),
    }
}
