//! The value of one deck.

use base::{Instant, Monitor, Progress};
use dashu_ratio::RBig;
use serde::Serialize;

use crate::enclosure::Enclosure;
use crate::exact::{self, Exact};
use crate::lp::Lp;
use crate::memo::Memo;
use crate::stage::{ClosedForm, Rule, guess};
use crate::walk::walk;
use crate::{Deck, Error, Method, band, naive, sweep, taylor};

/// The mover's win probability, and the evidence for it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Value {
    /// The state that was solved.
    #[serde(flatten)]
    pub deck: Deck,
    /// The win probability of the player who moves first.
    pub value: f64,
    /// The value less ½. For a large deck, it has digits that the value cannot hold.
    pub edge: f64,
    /// From [`Method::Band`] and [`Method::Taylor`]: the true value is at least this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower: Option<f64>,
    /// From the same: the true value is at most this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upper: Option<f64>,
    /// From the same: the true edge is at least this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edge_lower: Option<f64>,
    /// From the same: the true edge is at most this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edge_upper: Option<f64>,
    /// From [`Method::Exact`]: the fraction in lowest terms, such as `23/42`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<String>,
    /// The method that ran.
    pub method: Method,
    /// The solver's time.
    pub seconds: f64,
}

impl Value {
    pub(crate) fn new(deck: Deck, method: Method, value: f64) -> Self {
        let [lower, upper, edge_lower, edge_upper] = [None; 4];
        Self {
            deck,
            value,
            edge: value - 0.5,
            lower,
            upper,
            edge_lower,
            edge_upper,
            exact: None,
            method,
            seconds: 0.0,
        }
    }

    pub(crate) fn within(deck: Deck, method: Method, Enclosure { value, edge }: Enclosure) -> Self {
        let [lower, upper, edge_lower, edge_upper] =
            [value.lower, value.upper, edge.lower, edge.upper].map(Some);
        Self {
            edge: edge.middle,
            lower,
            upper,
            edge_lower,
            edge_upper,
            ..Self::new(deck, method, value.middle)
        }
    }

    pub(crate) fn exactly(deck: Deck, value: &RBig) -> Self {
        let (edge, exact) = (Exact::float(&exact::edge(value)), Some(value.to_string()));
        Self { edge, exact, ..Self::new(deck, Method::Exact, Exact::float(value)) }
    }

    /// Solves one deck, in memory that grows no faster than the deck does.
    ///
    /// ```
    /// use cardgame::{Deck, Method, Value};
    /// let solved = Value::solve(Deck::new(3, 3)?, Method::Exact, &zerosum::Silent)?;
    /// assert_eq!(solved.exact.as_deref(), Some("23/42"));
    /// # Ok::<(), cardgame::Error>(())
    /// ```
    pub fn solve(deck: Deck, method: Method, monitor: &dyn Monitor) -> Result<Self, Error> {
        let (start, method) = (Instant::now(), method.for_value(deck)?);
        let plain = |value| Self::new(deck, method, value);
        let solved = match method {
            Method::Auto | Method::Sweep if deck.hidden == 1 => plain(sweep::value(deck, monitor)?),
            Method::Auto | Method::Sweep => plain(walk(&ClosedForm, deck, monitor)?.value),
            Method::Taylor if !deck.is_final() => {
                Self::within(deck, method, taylor::solve(&[deck], monitor)?[0].enclosure)
            }
            Method::Band | Method::Taylor => {
                Self::within(deck, method, band::enclose(deck, monitor)?)
            }
            Method::Lp => plain(walk(&Lp, deck, monitor)?.value),
            Method::Exact => {
                exact::check(deck, false)?;
                Self::exactly(deck, &walk(&Exact, deck, monitor)?.value)
            }
            Method::Naive if deck.is_final() => plain(guess(deck)),
            Method::Naive => {
                let edge = naive::edges(&[deck], monitor)?[0];
                Self { edge, ..plain(0.5 + edge) }
            }
            Method::Memo | Method::NaiveMemo => {
                let states =
                    if method.is_naive() { 2 * deck.n.min(deck.m) } else { deck.n * deck.m };
                let memo = Memo(method);
                // The recursion as written has no hook, so it can be stopped only before it starts.
                let wanted = || monitor.proceed(Progress::new(Memo::NAME, 0.0));
                let work = || wanted().then(|| memo.value(deck)).ok_or(Error::Cancelled);
                plain(memo.run(deck, states, work)?)
            }
        };
        Ok(Self { seconds: start.elapsed().as_secs_f64(), ..solved })
    }
}
