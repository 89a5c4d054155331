//! `cards compare`.

use std::io::{self, Write};

use app::cards::{Compare, Compared};
use cardgame::play::{Claims, Comparison};
use clap::Args;

use super::DeckArguments;
use super::players::{self, STRATEGIES};
use super::words;
use crate::context::Context;
use crate::failure::Failure;
use crate::plot::{LineChart, PlotFile, Series, Stroke};
use crate::text::Table;

#[derive(Args)]
#[command(after_help = STRATEGIES)]
pub struct Arguments {
    #[command(flatten)]
    deck: DeckArguments,

    /// The strategies to compare [default: all]
    #[arg(long, value_name = "A,B,…")]
    strategies: Vec<String>,

    /// Also list the naive claim, naive play and the equilibrium for each smaller deck
    #[arg(long)]
    by_size: bool,

    /// Draw those against the size of the deck
    #[arg(long, value_name = "FILE.svg|png")]
    plot: Option<PlotFile>,

    /// The seed of the figures that are simulated
    #[arg(long, default_value_t = app::defaults::SEED)]
    seed: u64,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<(), Failure> {
    let report = context.ask(Compare {
        deck: arguments.deck.deck()?,
        strategies: (!arguments.strategies.is_empty()).then(|| arguments.strategies.join(",")),
        by_size: arguments.by_size || arguments.plot.is_some(),
        seed: arguments.seed,
    })?;
    let plotted = arguments.plot.as_ref().map_or(Ok(()), |file| file.save(&chart(&report)));
    context.emit(&report, |out| {
        match_ups(out, &report.comparison)?;
        three_numbers(out, &report.comparison)?;
        if arguments.by_size { by_size(out, &report) } else { Ok(()) }
    })?;
    plotted
}

/// A probability, marked if it is simulated.
fn figure(win: f64, simulated: bool) -> String {
    format!("{}{win:.4}", if simulated { "~" } else { "" })
}

fn match_ups(out: &mut dyn Write, all: &Comparison) -> io::Result<()> {
    writeln!(out, "{}: what the first player wins.\n", words::game(all.claims.deck))?;
    let names = all.strategies.iter().map(String::as_str);
    let titles = ["first \\ second"].into_iter().chain(names).chain(["worst case"]);
    let mut table = Table::new(titles).left([0]);
    for (first, name) in all.strategies.iter().enumerate() {
        let cells = all.matchups[first].iter().zip(&all.simulated);
        let cells = cells.map(|(&win, &second)| figure(win, all.simulated[first] || second));
        let worst = figure(all.worst_case[first], all.worst_case_errors[first] > 0.0);
        table.row([name.clone()].into_iter().chain(cells).chain([worst]));
    }
    writeln!(out, "{table}")?;
    writeln!(
        out,
        "The worst case is against a best response: it knows the strategy, not its cards."
    )?;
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

fn three_numbers(out: &mut dyn Write, all: &Comparison) -> io::Result<()> {
    let claims = &all.claims;
    let mut table = Table::new([""; 0]).left([0]);
    table.row(["1. The naive recursion claims".to_owned(), figure(claims.naive_claim, false)]);
    table.row(["2. Naive play really wins, against"]);
    for (name, real) in all.strategies.iter().zip(&claims.naive_wins) {
        let error = if real.exact { String::new() } else { format!("± {:.4}", real.error) };
        table.row([format!("     {name}"), figure(real.win, !real.exact), error]);
    }
    let guarantee = figure(claims.equilibrium_guarantee, false);
    table.row(["3. The equilibrium guarantees".to_owned(), guarantee]);
    write!(out, "\nThree different numbers, each for the first player:\n{table}")
}

fn by_size(out: &mut dyn Write, report: &Compared) -> io::Result<()> {
    let opponents = report.comparison.strategies.iter().map(|name| format!("v {name}"));
    let titles = ["hands", "naive claim"].map(String::from).into_iter().chain(opponents);
    let mut table = Table::new(titles.chain(["guarantee".to_owned()]));
    for claims in &report.by_size {
        let hands = players::hands(claims.deck);
        let real = claims.naive_wins.iter().map(|real| figure(real.win, !real.exact));
        let cells = [hands, figure(claims.naive_claim, false)].into_iter().chain(real);
        table.row(cells.chain([figure(claims.equilibrium_guarantee, false)]));
    }
    write!(out, "\nThe same by size of deck (v: what naive play wins against it):\n{table}")?;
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
        Series { name, stroke, points: report.by_size.iter().map(|c| (cards(c), win(c))).collect() }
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
        series: reals.chain(references).collect(),
    }
}
