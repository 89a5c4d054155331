//! Match-up charts, whose rows and columns are the same entrants.

use std::collections::{HashMap, HashSet};

use ndarray::ArrayView2;

use super::Labels;
use super::cell::name_key;

/// Two measured win rates may miss 100% by this share of it.
const WIN_RATE_SLACK: f64 = 0.02;

/// Two measured mirror matches may differ by this share.
const MIRROR_SLACK: f64 = 0.06;

/// Each entrant's row and column. A table that is no chart has none.
#[derive(Clone, Default)]
pub(super) struct Chart {
    pub(super) entrants: Vec<[usize; 2]>,
    /// Whether the labels show it to be a chart, and not only its diagonal.
    pub(super) is_named: bool,
}

impl Chart {
    /// Entrants have one name on both sides, or else one place. Their mirror matches are all alike.
    /// A cell without a payoff is NaN.
    pub(super) fn find(payoffs: ArrayView2<f64>, labels: &Labels) -> Self {
        let names = |side: &Option<Vec<String>>| {
            Vec::from_iter(side.iter().flatten().map(|name| name_key(name)).zip(0..))
        };
        let mut columns: HashMap<String, usize> = names(&labels.columns).into_iter().collect();
        let shared = |(name, i): (String, usize)| Some([i, columns.remove(&name)?]);
        let mut entrants = Vec::from_iter(names(&labels.rows).into_iter().filter_map(shared));
        let size = payoffs.nrows().min(payoffs.ncols());
        let is_named = entrants.len() > 1 && 2 * entrants.len() > size;
        entrants.retain(|_| is_named);
        let mirror = payoffs[entrants.first().copied().unwrap_or_default()];
        let is_alike = |&at: &[usize; 2]| match mirror.is_nan() {
            true => payoffs[at].is_nan(),
            false => (payoffs[at] - mirror).abs() <= MIRROR_SLACK * mirror.abs(),
        };
        let taken: HashSet<usize> = entrants.iter().flatten().copied().collect();
        entrants.extend((0..size).filter(|k| !taken.contains(k)).map(|k| [k, k]).filter(is_alike));
        let alike = entrants.iter().filter(|at| is_alike(at) || payoffs[**at].is_nan()).count();
        let chart = Self { entrants, is_named };
        // Two equal cells may be chance. Without names, the whole diagonal must be blank or zero.
        let is_chart = match chart.entrants.len() {
            count if !is_named => {
                count == size.max(2) && (mirror.is_nan() || mirror == 0.0 && payoffs.is_square())
            }
            _ if mirror.is_nan() => true,
            2 => chart.total(payoffs, None) == Some(2.0 * mirror),
            count => 2 * alike > count,
        };
        if is_chart { chart } else { Self::default() }
    }

    /// Both payoffs of each match that is given both ways.
    pub(super) fn matches(
        &self,
        payoffs: ArrayView2<f64>,
    ) -> impl Iterator<Item = [f64; 2]> + Clone {
        let all = self.entrants.iter().enumerate().flat_map(move |(k, a)| {
            self.entrants[..k].iter().map(move |b| [payoffs[[a[0], b[1]]], payoffs[[b[0], a[1]]]])
        });
        all.filter(|[a, b]| !(a + b).is_nan())
    }

    /// What A against B and B against A always add up to, if the chart shows it. An even match is
    /// worth half of that. `stated` is the total that the cells state themselves, as scores do.
    pub(super) fn total(&self, payoffs: ArrayView2<f64>, stated: Option<f64>) -> Option<f64> {
        let matches = self.matches(payoffs);
        let Some([a, b]) = matches.clone().next() else {
            let mirror = payoffs[*self.entrants.first()?];
            let shows_total = mirror > 0.0 || mirror == 0.0 && payoffs.iter().any(|&p| p < 0.0);
            return stated.or(shows_total.then_some(2.0 * mirror));
        };
        let add_up_to = |total: f64, slack: f64| {
            let is_near =
                |[a, b]: [f64; 2]| (a + b - total).abs() <= slack + 1e-12 * (a.abs() + b.abs());
            matches.clone().all(is_near)
        };
        // Any two numbers have a total, so it takes more than one match to show it. Twelve digits
        // take off what rounding added to the sum.
        let found = matches.clone().nth(1).and_then(|_| format!("{:.11e}", a + b).parse().ok());
        let exact = [Some(0.0), stated, found].into_iter().flatten().find(|&t| add_up_to(t, 0.0));
        let are_win_rates = |&total: &f64| {
            add_up_to(total, WIN_RATE_SLACK * total) && matches.clone().flatten().all(|p| p >= 0.0)
        };
        exact.or_else(|| [1.0, 100.0].into_iter().find(are_win_rates))
    }
}
