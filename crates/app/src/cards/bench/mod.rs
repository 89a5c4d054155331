//! The methods timed side by side, over a ladder of decks and thread counts.

mod baseline;
mod ladder;
mod plan;
mod report;

use cardgame::{Deck, Method};

use self::baseline::{Baseline, Earlier, usual_hidden};
use self::ladder::Ladder;
use self::plan::Plan;
pub use self::plan::{Cause, Skipped};
pub use self::report::{AGREEMENT, Report, Run};
use crate::{App, Error, Request, Result, Source, defaults};

/// More cases than this, or more repeats, is a typing mistake.
const MAX_CASES: usize = 10_000;
const MAX_REPEATS: usize = 1_000;

/// The lists have commas between their items. What is not given follows the baseline, if there is one.
pub struct Bench {
    pub methods: Option<String>,
    /// The cards in each hand.
    pub sizes: Option<String>,
    pub thread_counts: Option<String>,
    pub hidden: Option<usize>,
    pub repeats: usize,
    /// The seconds for everything.
    pub budget: f64,
    /// An earlier report, as JSON.
    pub baseline: Option<Source>,
}

impl Request for Bench {
    type Answer = Report;

    fn answer(mut self, app: &App) -> Result<Report> {
        let read = |source: Source| source.parse(Baseline::MAX_BYTES, app, Baseline::parse);
        let baseline = self.baseline.take().map(read).transpose()?;
        let plan = self.plan(baseline.as_ref())?;
        let mut report = Report::new(&plan, Ladder::climb(&plan, app)?);
        if let Some(baseline) = baseline {
            baseline.set_beside(&mut report);
            if report.runs.iter().all(|run| run.baseline_seconds.is_none()) {
                app.warn(
                    "no run of the baseline has the method, hands, hidden cards and threads of one here".into(),
                );
            }
        }
        Ok(report)
    }
}

impl Bench {
    fn plan(self, baseline: Option<&Baseline>) -> Result<Plan> {
        let Self { repeats, budget, .. } = self;
        if !(budget > 0.0 && budget.is_finite()) {
            return Err(wrong("budget", "give the budget as a number of seconds above 0"));
        } else if !(1..=MAX_REPEATS).contains(&repeats) {
            return Err(wrong("repeats", format!("give from 1 to {MAX_REPEATS} repeats")));
        }
        let earlier = baseline.map(|baseline| &baseline.runs[..]);

        let mut methods: Vec<Method> = match (self.methods, earlier) {
            (Some(text), _) => {
                items(&text).map(str::parse).collect::<std::result::Result<_, _>>()?
            }
            (None, Some(runs)) => runs.iter().filter_map(Earlier::method).collect(),
            (None, None) => defaults::BENCH_METHODS.into(),
        };
        let mut seen = std::collections::HashSet::new();
        methods.retain(|&method| seen.insert(method));

        let sizes = rising(match (self.sizes, earlier) {
            (Some(text), _) => Deck::parse_counts(&text)?,
            (None, Some(runs)) => runs.iter().map(|run| run.n).collect(),
            (None, None) => defaults::BENCH_SIZES.into(),
        });
        let thread_counts = rising(match (self.thread_counts, earlier) {
            (Some(text), _) => items(&text).map(|count| count.parse().unwrap_or(0)).collect(),
            (None, Some(runs)) => runs.iter().map(|run| run.threads).collect(),
            (None, None) => vec![1, rayon::current_num_threads()],
        });

        let most = defaults::MAX_THREADS;
        let cases = methods.len() * sizes.len() * thread_counts.len();
        if methods.is_empty() {
            return Err(wrong("methods", "name at least one method, such as sweep"));
        } else if sizes.first().is_none_or(|&least| least == 0) {
            return Err(wrong("sizes", "give sizes of 1 card or more, such as 100,1e4"));
        } else if thread_counts.first().is_none_or(|&least| least == 0)
            || thread_counts.last() > Some(&most)
        {
            let fix = format!("give whole numbers of threads from 1 to {most}, such as 1,2");
            return Err(wrong("thread_counts", fix));
        } else if cases > MAX_CASES {
            let fix = format!("{cases} cases are past the limit of {MAX_CASES}; give fewer sizes");
            return Err(wrong("sizes", fix));
        }
        let hidden = self.hidden.or(baseline.map(|baseline| baseline.hidden));
        let deck = |n| Ok(Deck::new(n, n)?.with_hidden(hidden.unwrap_or_else(usual_hidden))?);
        let decks = sizes.into_iter().map(deck).collect::<Result<_>>()?;
        Ok(Plan { methods, decks, thread_counts, repeats, budget })
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', ' ']).filter(|item| !item.is_empty())
}

fn rising(mut numbers: Vec<usize>) -> Vec<usize> {
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

fn wrong(setting: &'static str, fix: impl std::fmt::Display) -> Error {
    Error::bad_input(fix).pointing_to(&[(setting, "")])
}
