//! The diagonal of a match-up chart, where each entrant meets itself.

/// Two measured win rates may miss 100% by this share of it.
const WIN_RATE_SLACK: f64 = 0.02;

/// The plain spelling of what an even match is worth, if the other cells show it.
///
/// In a chart, `a[i][j] + a[j][i]` is the same total for every two entrants, so `a[i][i]` is half
/// of it. `stated` is the total that the cells state themselves, as scores do.
pub(super) fn even_match(
    size: usize,
    payoff: impl Fn(usize, usize) -> f64,
    stated: Option<f64>,
) -> Option<String> {
    let matches = || (0..size).flat_map(|i| (0..i).map(move |j| (i, j)));
    let both = || matches().map(|(i, j)| [payoff(i, j), payoff(j, i)]);
    let add_up_to = |total: f64, slack: f64| {
        both().all(|[a, b]| (a + b - total).abs() <= slack + 1e-12 * (a.abs() + b.abs()))
    };
    // Any two numbers have a total, so it takes more than one match to show it.
    let found = both().next().filter(|_| size > 2).map(|[a, b]| a + b);
    let exact = [Some(0.0), stated, found].into_iter().flatten().find(|&t| add_up_to(t, 0.0));
    let are_win_rates = |&total: &f64| {
        add_up_to(total, WIN_RATE_SLACK * total) && both().flatten().all(|rate| rate >= 0.0)
    };
    let total = exact.or_else(|| [1.0, 100.0].into_iter().find(are_win_rates))?;
    // Twelve digits take off what rounding added to the sum.
    let half: f64 = format!("{:.11e}", total / 2.0).parse().ok()?;
    Some(half.to_string())
}

/// Whether a chart of win rates has 0 all along its diagonal.
pub(super) fn are_lost(size: usize, payoff: impl Fn(usize, usize) -> f64) -> bool {
    size > 2
        && (0..size).all(|i| payoff(i, i) == 0.0)
        && even_match(size, payoff, None).is_some_and(|even| even == "0.5" || even == "50")
}
