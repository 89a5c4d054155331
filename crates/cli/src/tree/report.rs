//! A tree's solution, in words and as a table.

use std::io::{self, Write};

use app::sheet::Markup;
use gametree::{Decision, Method, Solution};

use crate::text::{Style, TextTable, bar, in_full, percent, sanitise};

/// Of a player's information sets, text shows at most this many: those that are reached most often.
const MOST_SHOWN: usize = 40;
const BAR_WIDTH: usize = 10;

/// A value is given as the game's only if its bounds are this close, for payoffs of size 1.
const SETTLED: f64 = 1e-7;

fn player(solution: &Solution, index: usize) -> String {
    match solution.players[index].trim() {
        "" => format!("Player {}", index + 1),
        name => name.to_owned(),
    }
}

fn name(decision: &Decision) -> String {
    decision
        .path
        .as_ref()
        .map_or_else(|| decision.name.clone(), |path| format!("first met at: {path}"))
}

fn action(decision: &Decision, index: usize) -> String {
    match decision.actions[index].trim() {
        "" => format!("#{}", index + 1),
        name => name.to_owned(),
    }
}

/// The size of the payoffs that matter: the largest that a player expects from an action that they take.
fn size(solution: &Solution) -> f64 {
    let reached = solution.strategies.iter().flatten().filter(|decision| decision.reach > 0.0);
    let actions = reached.flat_map(|decision| decision.values.iter().zip(&decision.probabilities));
    actions
        .map(|(value, probability)| (value * probability).abs())
        .fold(solution.value.abs(), f64::max)
}

/// Spells a payoff with so many decimals, and with an exponent if it, or payoffs of the game's `size`, would need one.
fn payoff_style(size: f64, style: Style) -> impl Fn(f64, usize) -> String {
    let are_tiny = (f64::MIN_POSITIVE..1e-3).contains(&size);
    move |payoff, decimals| match are_tiny || payoff.abs() >= 1e9 {
        true => style.scientific(payoff, decimals),
        false => style.figure(payoff, decimals),
    }
}

pub fn describe(
    out: &mut dyn Write,
    title: &str,
    solution: &Solution,
    style: Style,
) -> io::Result<()> {
    if !title.is_empty() {
        writeln!(out, "{}\n", sanitise(title))?;
    }
    let size = size(solution);
    let payoff = payoff_style(size, style);
    let figure = payoff(solution.value, 9);
    let value = match &solution.exact {
        Some(exact) => format!("{exact} ({figure})"),
        None if solution.upper - solution.lower > SETTLED * size.max(1e-6) => {
            format!("within the bounds; these strategies get {figure}")
        }
        None => figure,
    };
    writeln!(out, "Value   {value} for {}", sanitise(&player(solution, 0)))?;
    writeln!(out, "Bounds  {} to {} (proven)", in_full(solution.lower), in_full(solution.upper))?;
    let method = match solution.method {
        Method::Cfr => "regret minimisation",
        Method::Exact => "linear programs in fractions",
        _ => "linear programs",
    };
    writeln!(
        out,
        "Method  {method}, on {} node{}, in {:.3} s",
        solution.nodes,
        if solution.nodes == 1 { "" } else { "s" },
        solution.seconds
    )?;

    for (index, strategy) in solution.strategies.iter().enumerate() {
        let mut shown = Vec::from_iter(strategy);
        shown.sort_by(|a, b| b.reach.total_cmp(&a.reach));
        shown.truncate(MOST_SHOWN);
        shown.sort_by_key(|decision| decision.infoset);
        write!(out, "\n{}", sanitise(&player(solution, index)))?;
        match strategy.len() {
            0 => {
                writeln!(out, " never moves.")?;
                continue;
            }
            1..=MOST_SHOWN => writeln!(out)?,
            all => writeln!(
                out,
                ": the {MOST_SHOWN} most reached of {all} information sets; --format csv gives all"
            )?,
        }
        write_decisions(out, &shown, style, &payoff)?;
    }
    Ok(())
}

/// A heading for each set, and under it a line for each action. All those lines share their columns.
fn write_decisions(
    out: &mut dyn Write,
    decisions: &[&Decision],
    style: Style,
    payoff: &dyn Fn(f64, usize) -> String,
) -> io::Result<()> {
    let mut table =
        TextTable::new(["", "", "action", "probability", "", "mover's payoff"]).left([2, 4]);
    for decision in decisions {
        for (k, &probability) in decision.probabilities.iter().enumerate() {
            let share = match &decision.exact_probabilities {
                Some(exact) if style.has_fractions_in_place() => exact[k].clone(),
                _ => style.small_figure(probability, 6),
            };
            let (bar, payoff) = (bar(probability, BAR_WIDTH), payoff(decision.values[k], 6));
            table.row(["", "", &action(decision, k), &share, &bar, &payoff]);
        }
    }
    let table = table.to_string();
    let mut lines = table.lines();
    writeln!(out, "{}", lines.next().unwrap_or_default())?;
    for decision in decisions {
        let reach = if decision.reach > 0.0 { percent(decision.reach) } else { "never".to_owned() };
        writeln!(
            out,
            "  {} (set {}, reached {reach})",
            sanitise(&name(decision)),
            decision.infoset
        )?;
        lines.by_ref().take(decision.actions.len()).try_for_each(|line| writeln!(out, "{line}"))?;
    }
    Ok(())
}

/// One table, with a row for each action of each information set.
pub fn write_bare(out: &mut dyn Write, solution: &Solution, style: Style) -> io::Result<()> {
    let payoff = payoff_style(size(solution), style);
    let has_fractions = solution.exact.is_some() && style.has_fractions_beside();
    let titles =
        ["player", "infoset", "name", "reach", "action", "probability", "value"].map(String::from);
    let titles =
        titles.into_iter().chain(has_fractions.then(|| Markup::exact_title("probability")));
    let row = |index: usize, decision: &Decision, k: usize| {
        let fraction = decision.exact_probabilities.as_ref().map(|exact| style.fraction(&exact[k]));
        let in_place = fraction.clone().filter(|_| style.has_fractions_in_place());
        let cells = [
            style.words(&player(solution, index)),
            decision.infoset.to_string(),
            style.words(&name(decision)),
            style.small_figure(decision.reach, 6),
            style.words(&action(decision, k)),
            in_place.unwrap_or_else(|| style.small_figure(decision.probabilities[k], 6)),
            payoff(decision.values[k], 6),
        ];
        Vec::from_iter(cells.into_iter().chain(fraction.filter(|_| has_fractions)))
    };
    let decisions = (0..2)
        .flat_map(|index| solution.strategies[index].iter().map(move |decision| (index, decision)));
    let rows = decisions.flat_map(|(index, decision)| {
        (0..decision.actions.len()).map(move |k| row(index, decision, k))
    });
    style.write(out, &[0, 2, 4], [titles.collect()].into_iter().chain(rows))
}
