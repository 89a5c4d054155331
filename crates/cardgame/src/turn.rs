//! What to do in one state, and the matrix game behind it.

use base::{Instant, Monitor};
use serde::Serialize;

use crate::exact::{self, Exact};
use crate::lp::Lp;
use crate::naive::Naive;
use crate::stage::{ClosedForm, Mix, Rule, guess, matrix};
use crate::taylor::{self, Solved};
use crate::walk::{Corner, walk};
use crate::{Deck, Error, Method, Value, band};

/// The solution of one turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Turn {
    /// The state, and its value.
    #[serde(flatten)]
    pub solved: Value,
    /// What both players do. Where a hand is empty, the mover guesses.
    #[serde(flatten)]
    pub mix: Mix,
    /// From [`Method::Exact`]: the same in fractions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact_mix: Option<Mix<String>>,
    /// What a guess at once would win.
    pub guess_value: f64,
    /// The mover's win probability after each pair of moves. It is empty where a hand is.
    pub matrix: Vec<Vec<f64>>,
    /// The mover's moves: the names of the matrix's rows.
    pub rows: &'static [&'static str],
    /// The opponent's replies: the names of its columns.
    pub columns: &'static [&'static str],
}

impl Turn {
    /// Solves the first turn of a deck.
    pub fn solve(deck: Deck, method: Method, monitor: &dyn Monitor) -> Result<Self, Error> {
        let (start, method) = (Instant::now(), method.for_value(deck)?);
        let walked = |corner: &Corner<f64>| Value::new(deck, method, corner.value);
        let mut turn = match method {
            Method::Exact => Self::exactly(deck, monitor)?,
            Method::Lp => {
                let corner = walk(&Lp, deck, monitor)?;
                Self::new(&Lp, walked(&corner), corner.successors)?
            }
            Method::Sweep if deck.hidden > 1 => {
                let corner = walk(&ClosedForm, deck, monitor)?;
                Self::new(&ClosedForm, walked(&corner), corner.successors)?
            }
            Method::Band | Method::Taylor if !deck.is_final() => {
                let Solved { enclosure, successors, mix } = match method {
                    Method::Band => Solved::by_band(deck, band::enclose_all(&[deck], monitor)?[0]),
                    _ => taylor::solve(&[deck], monitor)?.remove(0),
                };
                Self {
                    mix,
                    ..Self::new(
                        &ClosedForm,
                        Value::within(deck, method, enclosure),
                        Some(successors),
                    )?
                }
            }
            // These methods keep no state but the last, so A and B are solved in their own right.
            _ => {
                let solve = |state| Value::solve(state, method, monitor);
                let (solved, mut successors) = (solve(deck)?, None);
                if !deck.is_final() {
                    let (a, b) = (solve(deck.after_show())?, solve(deck.after_doubt())?);
                    successors = Some((a.value, b.value));
                }
                if method.is_naive() {
                    Self::new(&Naive, solved, successors)?
                } else {
                    Self::new(&ClosedForm, solved, successors)?
                }
            }
        };
        turn.solved.seconds = start.elapsed().as_secs_f64();
        Ok(turn)
    }

    fn new(
        rule: &impl Rule<Value = f64>,
        solved: Value,
        successors: Option<(f64, f64)>,
    ) -> Result<Self, Error> {
        let (deck, mix) = (solved.deck, Mix::honest().guessing());
        let (guess_value, rows, columns) = (guess(deck), &[], &[]);
        let turn =
            Self { solved, mix, exact_mix: None, guess_value, matrix: vec![], rows, columns };
        let Some((a, b)) = successors else { return Ok(turn) };
        Ok(Self {
            mix: rule.mix(deck, &a, &b)?,
            matrix: matrix(deck, a, b).into(),
            rows: &["bluff", "ask"],
            columns: match deck.hidden {
                1 => &["believe", "doubt"],
                _ => &["believe", "guess another", "doubt"],
            },
            ..turn
        })
    }

    fn exactly(deck: Deck, monitor: &dyn Monitor) -> Result<Self, Error> {
        exact::check(deck, false)?;
        let Corner { value, successors } = walk(&Exact, deck, monitor)?;
        let mix = match &successors {
            Some((a, b)) => Exact::mix_in_fractions(deck, a, b)?,
            None => Mix::honest().guessing(),
        };
        let solved = Value::exactly(deck, &value);
        let successors = successors.map(|(a, b)| (Exact::float(&a), Exact::float(&b)));
        Ok(Self {
            mix: mix.map(Exact::float),
            exact_mix: Some(mix.map(ToString::to_string)),
            ..Self::new(&ClosedForm, solved, successors)?
        })
    }
}
