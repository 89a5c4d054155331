//! `cards compare`.

use std::io::{self, Write};
use std::iter::once;

use app::cards::{Compare, Compared, Entrant};
use cardgame::play::{Claims, Comparison};
use clap::{Args, ValueEnum};

use super::DeckArguments;
use super::players::STRATEGIES;
use super::words;
use crate::context::Context;
use crate::failure::Failure;
use crate::plot::{LineChart, PlotFile, Series, Stroke};
use crate::text::Style;
use crate::text::TextTable;

#[derive(Args)]
#[command(after_help = STRATEGIES)]
pub struct Arguments {
    #[command(flatten)]
    deck: DeckArguments,

    /// The strategies to compare; file:RATES.csv is one of your own [default: all]
    ///
    /// Its columns are n, m, bluff and believe, and optionally guess and guess_another.
    #[arg(long, value_name = "A,B,…")]
    strategies: Vec<String>,

    /// Also list the naive claim, naive play and the equilibrium for each smaller deck
    ///
    /// This takes hands of up to 2,000 cards. Past 200 there are no worst cases.
    #[arg(long)]
    by_size: bool,

    /// Print this table alone [default, except in text: by-size if asked for, or else matchups]
    #[arg(long, value_enum, value_name = "TABLE")]
    show: Option<Part>,

    #[command(flatten)]
    style: Style,

    /// Draw those against the size of the deck
    #[arg(long, value_name = "FILE.svg|png")]
    plot: Option<PlotFile>,

    /// The seed of the figures that are simulated
    #[arg(long, default_value_t = app::defaults::SEED)]
    seed: u64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Matchups,
    Claims,
    BySize,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<(), Failure> {
    let style = arguments.style;
    let usual = if arguments.by_size { Part::BySize } else { Part::Matchups };
    let part = arguments.show.or(style.is_bare().then_some(usual));
    let report = context.ask(Compare {
        deck: arguments.deck.deck(context)?,
        strategies: (!arguments.strategies.is_empty())
            .then(|| Entrant::list(&arguments.strategies.join(",")))
            .transpose()?,
        by_size: arguments.by_size || arguments.plot.is_some() || part == Some(Part::BySize),
        seed: arguments.seed,
    })?;
    if let Some(file) = &arguments.plot {
        context.plot(file, &chart(&report));
    }
    let all = &report.comparison;
    context.emit(&report, |out| match part {
        Some(Part::Matchups) => style.write(out, &[0], match_up_rows(all, style)),
        Some(Part::Claims) => style.write(out, &[0], claim_rows(all, style)),
        Some(Part::BySize) => style.write(out, &[], size_rows(&report, style)),
        None => {
            match_ups(out, all, style)?;
            three_numbers(out, all, style)?;
            if arguments.by_size { by_size(out, &report, style) } else { Ok(()) }
        }
    })?;
    if part.is_some() && !context.json() && all.simulated.contains(&true) {
        context.note("The figures for adaptive are simulated. --json has their standard errors.");
    }
    Ok(())
}

/// A probability, marked if it is simulated.
fn figure(win: f64, simulated: bool, style: Style) -> String {
    let figure = style.figure(win, 4);
    if simulated { style.roughly(figure) } else { figure }
}

fn match_up_rows(all: &Comparison, style: Style) -> Vec<Vec<String>> {
    let names = all.strategies.iter().map(String::as_str);
    let titles = ["first \\ second"]
        .into_iter()
        .chain(names)
        .chain(all.worst_case.first().map(|_| "worst case"));
    let row = |(first, name): (usize, &String)| {
        let cells = all.matchups[first].iter().zip(&all.simulated);
        let cells = cells.map(|(&win, &second)| figure(win, all.simulated[first] || second, style));
        let worst = all
            .worst_case
            .get(first)
            .map(|&win| figure(win, all.worst_case_errors[first] > 0.0, style));
        once(style.words(name)).chain(cells).chain(worst).collect()
    };
    let rows = all.strategies.iter().enumerate().map(row);
    once(titles.map(|title| style.words(title)).collect()).chain(rows).collect()
}

/// The naive claim, naive play's real wins, and the guarantee: their titles, and their figures.
fn claim_titles(all: &Comparison) -> impl Iterator<Item = String> {
    let opponents = all.strategies.iter().map(|name| format!("v {name}"));
    once("naive claim".to_owned()).chain(opponents).chain(["guarantee".to_owned()])
}

fn claim_figures(claims: &Claims, style: Style) -> impl Iterator<Item = String> {
    let real = claims.naive_wins.iter().map(|real| (real.win, !real.exact));
    let all = once((claims.naive_claim, false))
        .chain(real)
        .chain([(claims.equilibrium_guarantee, false)]);
    all.map(move |(win, simulated)| figure(win, simulated, style))
}

fn claim_rows(all: &Comparison, style: Style) -> Vec<[String; 2]> {
    let rows = claim_titles(all).zip(claim_figures(&all.claims, style));
    let titles = [String::new(), "first player wins".to_owned()];
    once(titles).chain(rows.map(|(title, figure)| [style.words(&title), figure])).collect()
}

fn size_rows(report: &Compared, style: Style) -> Vec<Vec<String>> {
    let titles = ["n", "m"].map(String::from).into_iter().chain(claim_titles(&report.comparison));
    let row = |claims: &Claims| {
        let hands = [claims.deck.n(), claims.deck.m()].map(|cards| cards.to_string());
        hands.into_iter().chain(claim_figures(claims, style)).collect()
    };
    once(titles.map(|title| style.words(&title)).collect())
        .chain(report.by_size.iter().map(row))
        .collect()
}

fn match_ups(out: &mut dyn Write, all: &Comparison, style: Style) -> io::Result<()> {
    writeln!(out, "{}: what the first player wins.\n", words::game(all.claims.deck))?;
    style.write(out, &[0], match_up_rows(all, style))?;
    writeln!(out)?;
    let worst = match all.worst_case.is_empty() {
        true => "This deck is too large for worst cases.",
        false => "The worst case is against a best response: it knows the strategy, not its cards.",
    };
    writeln!(out, "{worst}")?;
    if all.simulated.contains(&true) {
        let error = all.errors.iter().flatten().copied().fold(0.0, f64::max);
        writeln!(
            out,
            "~ is simulated, with a standard error of at most {error:.4}; the rest is exact.\n\
             adaptive learns over series of 1,000 games. Its worst case is that of its first game."
        )
    } else {
        writeln!(out, "Every figure is exact.")
    }
}

fn three_numbers(out: &mut dyn Write, all: &Comparison, style: Style) -> io::Result<()> {
    let claims = &all.claims;
    let mut table = TextTable::new([""; 0]).left([0]);
    table.row([
        "1. The naive recursion claims".to_owned(),
        figure(claims.naive_claim, false, style),
    ]);
    table.row(["2. Naive play really wins, against"]);
    for (name, real) in all.strategies.iter().zip(&claims.naive_wins) {
        let error = if real.exact { String::new() } else { format!("± {:.4}", real.error) };
        table.row([format!("     {name}"), figure(real.win, !real.exact, style), error]);
    }
    let guarantee = figure(claims.equilibrium_guarantee, false, style);
    table.row(["3. The equilibrium guarantees".to_owned(), guarantee]);
    write!(out, "\nThree different numbers, each for the first player:\n{table}")
}

fn by_size(out: &mut dyn Write, report: &Compared, style: Style) -> io::Result<()> {
    writeln!(out, "\nThe same by size of deck (v: what naive play wins against it):")?;
    style.write(out, &[], size_rows(report, style))?;
    let simulated =
        report.by_size.iter().flat_map(|claims| &claims.naive_wins).filter(|f| !f.exact);
    match simulated.map(|real| real.error).reduce(f64::max) {
        Some(error) => writeln!(out, "Here ~ has a standard error of at most {error:.4}."),
        None => Ok(()),
    }
}

fn chart(report: &Compared) -> LineChart<'static> {
    let series = |name: String, stroke, win: &dyn Fn(&Claims) -> f64| {
        let cards = |c: &Claims| (c.deck.n() + c.deck.m() + c.deck.hidden()) as f64;
        Series {
            name,
            stroke,
            spreads: Vec::new(),
            points: report.by_size.iter().map(|c| (cards(c), win(c))).collect(),
        }
    };
    let real = |(index, name): (usize, &String)| {
        series(format!("naive play against {name}"), Stroke::Colour, &|claims| {
            claims.naive_wins[index].win
        })
    };
    let references = [
        series("equilibrium guarantee".into(), Stroke::Solid, &|c| c.equilibrium_guarantee),
        series("naive claim".into(), Stroke::Dashed, &|claims| claims.naive_claim),
    ];
    let reals = report.comparison.strategies.iter().enumerate().map(real);
    LineChart {
        title: "What naive play claims and really wins, and what the equilibrium guarantees",
        x_label: "cards in the deck",
        y_label: "first player's win probability",
        log_x: false,
        log_y: false,
        series: reals.chain(references).collect(),
    }
}
