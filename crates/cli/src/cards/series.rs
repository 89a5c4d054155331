//! `cards series`.

use std::iter::once;

use cardgame::{Deck, Series, SeriesRow};
use clap::Args;

use crate::context::Context;
use crate::failure::Failure;
use crate::plot::{self, LineChart, PlotFile, Stroke};
use crate::text::{Format, Style};

#[derive(Args)]
pub struct Arguments {
    /// The mover's cards in each row [default: 1, 2, 5, 10 and so on, to 1e6]
    #[arg(long, value_name = "N,N,…")]
    sizes: Vec<String>,

    /// The opponent's cards for each of the mover's
    #[arg(long, value_name = "R", default_value_t = app::defaults::RATIO)]
    ratio: f64,

    /// The cards face down; guessing any one of them wins
    #[arg(long, value_name = "K", value_parser = Deck::parse_count)]
    #[arg(default_value_t = Deck::default().hidden())]
    hidden: usize,

    #[command(flatten)]
    style: Style,

    /// Draw the gap and the rates on logarithmic axes, with their asymptotes
    #[arg(long, value_name = "FILE.svg|png")]
    plot: Option<PlotFile>,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<(), Failure> {
    let Arguments { sizes, ratio, hidden, style, plot } = arguments;
    let sizes = (!sizes.is_empty()).then(|| sizes.join(","));
    let series = context.ask(app::cards::Series { sizes, ratio, hidden })?;
    let title =
        format!("The equilibrium beside the naive recursion: m = {ratio}·n, {hidden} hidden");
    if let Some(file) = &plot {
        context.plot(file, &chart(&series, &title));
    }
    context.emit(&series, |out| {
        if style.is_bare() {
            return style.write(out, &[], rows(&series, style));
        }
        writeln!(out, "The mover's win probability with n cards against m, and {hidden} hidden.")?;
        writeln!(out, "naive is the recursion without bluffs, gap is value less naive, and edge is value less ½.\n")?;
        style.write(out, &[], rows(&series, style))?;
        let widths = series.rows.iter().filter_map(|row| Some(row.upper? - row.lower?));
        if let Some(width) = widths.reduce(f64::max) {
            write!(out, "\nEach value is enclosed within {width:.1e}, rounding included.")?;
        }
        writeln!(out, "\nMethod: {}, in {:.3} s.", series.method, series.seconds)
    })
}

fn rows(series: &Series, style: Style) -> impl Iterator<Item = Vec<String>> {
    // Bounds would no longer hold once rounded.
    let has_bounds = style.format == Format::Csv && series.rows[0].lower.is_some();
    let titles = ["n", "m", "value", "naive", "gap", "bluff", "believe"].into_iter();
    let more: &[_] = if has_bounds {
        &["lower", "upper", "edge", "edge_lower", "edge_upper"]
    } else {
        &["edge"]
    };
    let titles = titles.chain(more.iter().copied()).map(String::from);
    let row = move |row: &SeriesRow| {
        let hands = [row.n, row.m].map(|cards| cards.to_string());
        let wins = [row.value, row.naive].map(|win| style.figure(win, 12));
        let rates = [row.gap, row.bluff, row.believe].map(|rate| style.scientific(rate, 4));
        let bounds = |both: [Option<f64>; 2]| {
            both.into_iter()
                .flatten()
                .filter(|_| has_bounds)
                .map(|bound| Style { digits: None, ..style }.figure(bound, 0))
        };
        let cells =
            hands.into_iter().chain(wins).chain(rates).chain(bounds([row.lower, row.upper]));
        cells
            .chain([style.scientific(row.edge, 4)])
            .chain(bounds([row.edge_lower, row.edge_upper]))
            .collect()
    };
    once(titles.collect()).chain(series.rows.iter().map(row))
}

fn chart<'a>(series: &Series, title: &'a str) -> LineChart<'a> {
    let mut rows = series.rows.clone();
    rows.sort_by_key(|row| row.n);
    let line = |name: &str, stroke, figure: &dyn Fn(&SeriesRow) -> f64| plot::Series {
        name: name.to_owned(),
        stroke,
        spreads: Vec::new(),
        points: rows.iter().map(|row| (row.n as f64, figure(row))).collect(),
    };
    let mut lines = vec![
        line("believe", Stroke::Colour, &|row| row.believe),
        line("bluff", Stroke::Colour, &|row| row.bluff),
        line("gap: value − naive", Stroke::Colour, &|row| row.gap),
        line("a negative gap: naive − value", Stroke::Colour, &|row| -row.gap),
    ];
    if (series.ratio, series.hidden) == (1.0, 1) {
        lines.push(line("value − ½", Stroke::Colour, &|row| row.edge));
        lines.push(line("½ − naive", Stroke::Colour, &|row| row.gap - row.edge));
        let named = [(3.0, "3/n, 2/n, 1/n, 1/(2n)"), (2.0, ""), (1.0, ""), (0.5, "")];
        lines.extend(named.map(|(c, name)| line(name, Stroke::Dashed, &|row| c / row.n as f64)));
    } else if let Some(last) = rows.last() {
        let named = [(last.believe, "c/n, through the last row"), (last.bluff, "")];
        let through = |end: f64, row: &SeriesRow| end * last.n as f64 / row.n as f64;
        lines.extend(named.map(|(end, name)| line(name, Stroke::Dashed, &|row| through(end, row))));
    }
    // The axis shows probabilities above 0.
    lines.iter_mut().for_each(|line| line.points.retain(|&(_, y)| y > 0.0 && y <= 1.0));
    lines.retain(|line| !line.points.is_empty());
    LineChart {
        title,
        x_label: "n, the mover's cards",
        y_label: "probability",
        log_x: true,
        log_y: true,
        series: lines,
    }
}
