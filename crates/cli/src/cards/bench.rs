//! `cards bench`.

use std::iter::once;
use std::path::PathBuf;

use app::cards::bench::{AGREEMENT, Bench, Cause, Report, Run};
use app::{Source, defaults};
use base::words::joined;
use cardgame::Deck;
use clap::Args;

use crate::context::Context;
use crate::failure::Failure;
use crate::plot::{LineChart, PlotFile, Series, Stroke};
use crate::text::{Format, Style};

#[derive(Args)]
pub struct Arguments {
    /// Any of sweep, band, taylor, lp, exact, memo, naive, naive-memo and auto [default: memo,lp,sweep,band,taylor]
    #[arg(long, value_name = "A,B,…")]
    methods: Vec<String>,

    /// The cards in each hand [default: 30, 100, 300 and so on, to 30,000]
    #[arg(long, value_name = "N,N,…")]
    sizes: Vec<String>,

    /// The numbers of threads to try [default: one, and all]
    #[arg(long, value_name = "T,T,…")]
    thread_counts: Vec<String>,

    /// The cards face down [default: 1]
    #[arg(long, value_name = "K", value_parser = Deck::parse_count)]
    hidden: Option<usize>,

    /// The timings of each case, of which the median counts
    #[arg(long, value_name = "R", default_value_t = defaults::REPEATS)]
    repeats: usize,

    /// The time for everything; the slowest cases are skipped to keep within it
    #[arg(long, value_name = "SECONDS", default_value_t = defaults::BUDGET)]
    budget: f64,

    /// An earlier run's --json, to set beside this one. Its cases become the defaults
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    #[command(flatten)]
    style: Style,

    /// Draw seconds against cards, on logarithmic axes
    #[arg(long, value_name = "FILE.svg|png")]
    plot: Option<PlotFile>,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<(), Failure> {
    let Arguments { methods, sizes, thread_counts, hidden, repeats, budget, style, .. } = arguments;
    let [methods, sizes, thread_counts] =
        [methods, sizes, thread_counts].map(|list| (!list.is_empty()).then(|| list.join(",")));
    let baseline = arguments.baseline.map(Source::File);
    let report =
        context.ask(Bench { methods, sizes, thread_counts, hidden, repeats, budget, baseline })?;
    if let Some(file) = &arguments.plot {
        context.plot(file, &chart(&report));
    }
    let shown = context.emit(&report, |out| {
        if style.is_bare() {
            remarks(&report).for_each(|remark| context.note(remark));
            return style.write(out, &[0], rows(&report, style));
        }
        if !report.runs.is_empty() {
            let hidden = report.hidden;
            writeln!(
                out,
                "One value, for n cards against n and {hidden} hidden: each case's median seconds."
            )?;
            writeln!(out, "The speed-up is over the memoised recursion, where that could run.\n")?;
            style.write(out, &[0], rows(&report, style))?;
            writeln!(out)?;
        }
        remarks(&report).try_for_each(|remark| writeln!(out, "{remark}"))
    });
    if !report.agree {
        return Err(Failure::other(
            "the values do not agree, which is a fault in Bluff; please report it",
        ));
    }
    shown
}

fn rows(report: &Report, style: Style) -> impl Iterator<Item = Vec<String>> {
    const FIELDS: [&str; 13] = [
        "method",
        "n",
        "m",
        "threads",
        "seconds",
        "spread",
        "states_per_second",
        "peak_bytes",
        "speed_up",
        "growth",
        "value",
        "baseline_seconds",
        "baseline_speed_up",
    ];
    const TITLES: [&str; 11] = [
        "method",
        "n",
        "threads",
        "seconds",
        "spread",
        "states/s",
        "peak MB",
        "speed-up",
        "growth",
        "baseline",
        "speed-up on it",
    ];
    let has_baseline = report.runs.iter().any(|run| run.baseline_seconds.is_some());
    let titles: &[&str] = if style.format == Format::Csv { &FIELDS } else { &TITLES };
    let width = titles.len() - if has_baseline { 0 } else { 2 };
    let figure = move |value: Option<f64>, usual| {
        value.map_or_else(String::new, |value| style.figure(value, usual))
    };
    // Three significant digits, since methods differ a millionfold.
    let times = move |time: Option<f64>| {
        figure(time, time.map_or(0, |time| (2.0 - time.log10().floor()) as usize))
    };
    let row = move |(index, run): (usize, &Run)| {
        let [method, n, m, threads] =
            [run.method.to_string(), run.n.to_string(), run.m.to_string(), run.threads.to_string()];
        let (seconds, rate) =
            (times(Some(run.seconds)), style.scientific(run.states_per_second, 1));
        let growth = figure(report.growth.get(run.method.name()).copied(), 2);
        let mut cells = if style.format == Format::Csv {
            let peak = run.peak_bytes.map_or_else(String::new, |bytes| bytes.to_string());
            let [spread, value] = [run.spread, run.value].map(|figure| style.figure(figure, 0));
            vec![
                method,
                n,
                m,
                threads,
                seconds,
                spread,
                rate,
                peak,
                times(run.speed_up),
                growth,
                value,
            ]
        } else {
            let spread = style.words(&format!("{:.0}%", 100.0 * run.spread));
            let peak = figure(run.peak_bytes.map(|bytes| bytes as f64 / 1e6), 3);
            // It stands by the last of the runs to which it was fitted.
            let is_fitted_after =
                |later: &Run| later.method == run.method && later.threads <= run.threads;
            let has_fewer_threads =
                |other: &Run| other.method == run.method && other.threads < run.threads;
            let is_last = !report.runs[index + 1..].iter().any(is_fitted_after)
                && !report.runs.iter().any(has_fewer_threads);
            let growth = if is_last { growth } else { String::new() };
            vec![method, n, threads, seconds, spread, rate, peak, times(run.speed_up), growth]
        };
        cells.extend([times(run.baseline_seconds), times(run.baseline_speed_up)]);
        cells.truncate(width);
        cells
    };
    let titles = titles[..width].iter().map(|&title| title.to_owned()).collect();
    once(titles).chain(report.runs.iter().enumerate().map(row))
}

/// What was skipped, whether the rest agrees, and where it ran.
fn remarks(report: &Report) -> impl Iterator<Item = String> {
    let alike = report.skipped.chunk_by(|a, b| (a.method, a.cause) == (b.method, b.cause));
    let skips = alike.map(|cases| {
        let decks = cases.chunk_by(|a, b| a.n == b.n).map(|deck| {
            let is_partial =
                report.runs.iter().any(|run| (run.method, run.n) == (deck[0].method, deck[0].n));
            let threads = joined(deck.iter().map(|case| case.threads), " or ");
            if is_partial {
                format!("{} (threads: {threads})", deck[0].n)
            } else {
                deck[0].n.to_string()
            }
        });
        let flag = if cases[0].cause == Cause::Budget { " (--budget)" } else { "" };
        format!(
            "Skipped {} at n = {}: {}{flag}.",
            cases[0].method,
            joined(decks, ", "),
            cases[0].reason
        )
    });
    let verdict = match report.disagreement {
        _ if !report.agree => format!("Values differ by over {AGREEMENT:e}, or with the threads."),
        Some(most) => {
            format!("The methods agree: on one deck, no two values differ by over {most:.1e}.")
        }
        None => {
            "No two methods solved the same deck, so no value was checked against another.".into()
        }
    };
    let Report { version, compiler, processor, .. } = report;
    skips.chain([verdict, format!("Bluff {version}, built by {compiler}, on {processor}.")])
}

fn chart(report: &Report) -> LineChart<'static> {
    let mut series = Vec::new();
    let mut earlier_name = "baseline";
    let mut earlier = Vec::new();
    for own in report.runs.chunk_by(|a, b| a.method == b.method) {
        let mut runs: Vec<&Run> = own.iter().collect();
        runs.sort_by_key(|run| run.threads);
        for (index, line) in runs.chunk_by(|a, b| a.threads == b.threads).enumerate() {
            let Run { method, threads, .. } = line[0];
            let growth = report.growth.get(method.name()).filter(|_| index == 0);
            let growth = growth.map_or_else(String::new, |power| format!(": n^{power:.2}"));
            let name = format!(
                "{method}, {threads} thread{}{growth}",
                if *threads == 1 { "" } else { "s" }
            );
            let points = |seconds: fn(&Run) -> Option<f64>| -> Vec<(f64, f64)> {
                line.iter().filter_map(|run| Some((run.n as f64, seconds(run)?))).collect()
            };
            series.push(Series {
                name,
                stroke: Stroke::Colour,
                points: points(|run| Some(run.seconds)),
                spreads: line
                    .iter()
                    .map(|run| (run.n as f64, [run.fastest, run.slowest]))
                    .collect(),
            });
            let points = points(|run| run.baseline_seconds);
            if !points.is_empty() {
                let name = std::mem::take(&mut earlier_name).to_owned();
                earlier.push(Series { name, stroke: Stroke::Dashed, points, spreads: Vec::new() });
            }
        }
    }
    series.extend(earlier);
    LineChart {
        title: "The time for one value",
        x_label: "n, the cards in each hand",
        y_label: "seconds: the median, with the fastest and the slowest",
        log_x: true,
        log_y: true,
        series,
    }
}
