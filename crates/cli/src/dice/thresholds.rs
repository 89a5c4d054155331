//! `bluff dice thresholds`.

use std::io::{self, Write};

use app::dice::{AtTable, Chart, Thresholds};
use clap::Args;
use dice::{Card, CardRow, Game, Round, ThresholdMix, Weighted};

use super::arguments::{self, HandArguments, StrategyArguments, TableArguments};
use super::words::echo;
use super::{chart, pocket};
use crate::context::Context;
use crate::failure::Failure;
use crate::plot::{HeatMap, PlotFile};
use crate::text::{TextTable, percent};

const TITLES: [&str; 6] = ["I hold", "bid up to", "true", "challenge from", "false", "critical"];

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    mine: HandArguments,

    #[command(flatten)]
    strategy: StrategyArguments,

    /// The chance of being wrong that I accept; higher is bolder [default: 0.5]
    #[arg(long, value_name = "P", conflicts_with = "strategy")]
    risk: Option<f64>,

    /// My seat, the opener's being 1
    #[arg(long, value_parser = arguments::seat, default_value = "1", conflicts_with = "strategy")]
    seat: usize,

    /// Also play threshold policies against each other, and solve for their best mix
    #[arg(long, conflicts_with = "strategy")]
    equilibrium: bool,

    /// Deals for each pair of policies
    #[arg(long, value_name = "N", requires = "equilibrium")]
    #[arg(default_value_t = app::defaults::THRESHOLD_DEALS)]
    rounds: u64,

    /// Fixes those deals
    #[arg(long, default_value_t = app::defaults::SEED)]
    seed: u64,

    /// Draw the card; with --equilibrium the matrix of policies; with --strategy its challenges
    #[arg(long, value_name = "FILE.svg|png")]
    plot: Option<PlotFile>,

    #[command(flatten)]
    table: TableArguments,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let (table, mine) = (self.table.into(), self.mine.into());
        if let Some(strategy) = self.strategy.stored() {
            return chart::run(Chart { strategy, table, mine }, self.plot.as_ref(), context);
        }
        let Self { risk, seat, equilibrium, seed, .. } = self;
        let request =
            Thresholds { table, mine, risk, seat, equilibrium, rounds: Some(self.rounds), seed };
        let AtTable { game, answer: result, .. } = context.ask(request)?;
        match (&self.plot, &result.equilibrium) {
            (Some(file), Some(mix)) => plot_matrix(file, mix, context),
            (Some(file), None) => context.plot(file, &pocket::card(&game, &result.card)),
            (None, _) => {}
        }
        context.emit(&result, |out| {
            echo(
                out,
                &game,
                result.card.hand.as_ref().map(|hand| (seat, hand)),
                &Round::default(),
            )?;
            write_card(out, &game, &result.card)?;
            result.equilibrium.as_ref().map_or(Ok(()), |mix| write_mix(out, mix))
        })
    }
}

fn cells(held: String, row: &CardRow) -> [String; 6] {
    let count = |count: usize| if count == 0 { "-".into() } else { count.to_string() };
    [
        held,
        count(row.safe),
        if row.safe == 0 { String::new() } else { percent(row.safe_probability) },
        count(row.challenge.unwrap_or(0)),
        row.challenge_probability.map(percent).unwrap_or_default(),
        count(row.critical),
    ]
}

fn write_card(out: &mut dyn Write, game: &Game, card: &Card) -> io::Result<()> {
    writeln!(out, "Counts at risk {}, with {} dice unseen.", card.risk, card.unknown)?;
    writeln!(out, "The critical count is probably true, and one more is probably false.")?;
    for section in &card.sections {
        let title = match (section.wild, card.sections[0].wild) {
            (Some(wild), _) => format!("With {wild}s wild (count them in what I hold)"),
            (None, Some(_)) if game.rules().has_zhai() => "In 斋".to_owned(),
            (None, Some(wild)) => format!("On {wild}s, or once nothing is wild"),
            (None, None) => "On any face".to_owned(),
        };
        let mut table = TextTable::new(TITLES);
        section.rows.iter().for_each(|row| table.row(cells(row.held.to_string(), row)));
        table.row(cells("blind".into(), &section.blind));
        write!(out, "\n{title}\n{table}")?;
        if section.opening > 1 {
            writeln!(out, "No opening is below {}.", section.opening)?;
        }
    }
    let Some(hand) = &card.hand else { return Ok(()) };
    let mut table = TextTable::new(["face"].into_iter().chain(TITLES));
    for face in &card.faces {
        let name = format!("x{}{}", face.face, if face.zhai { "z" } else { "" });
        table.row([name].into_iter().chain(cells(face.row.held.to_string(), &face.row)));
    }
    write!(out, "\nHolding {hand}\n{table}")?;
    card.critical.map_or(Ok(()), |bid| {
        writeln!(out, "The critical bid is {bid}: every raise on it is probably false.")
    })
}

fn write_mix(out: &mut dyn Write, mix: &ThresholdMix) -> io::Result<()> {
    let (policies, rounds, seat) = (mix.policies.len(), mix.rounds, mix.seat + 1);
    writeln!(out, "\nThe equilibrium of {policies} threshold policies, on {rounds} deals a pair")?;
    if mix.shared {
        writeln!(out, "This is my policy against one that all the other players share.")?;
    }
    let titles = ["", "share of rounds", "bid at risk", "challenge if true under", "bluff"];
    let mut table = TextTable::new(titles).left([0]);
    for (side, used) in [("me", &mix.mine), ("them", &mix.theirs)] {
        for Weighted { policy, weight, .. } in used {
            let [weight, below, bluff] =
                [*weight, policy.challenge_below, policy.bluff].map(percent);
            table.row([side.to_owned(), weight, policy.boldness.to_string(), below, bluff]);
        }
    }
    write!(out, "{table}")?;
    let outcome = if mix.shared { "avoid losing" } else { "win" };
    writeln!(
        out,
        "In seat {seat} I {outcome} with probability {:.4} ± {:.4} (one standard error).\n\
         On fresh deals the same mixes give {:.4} ± {:.4}.",
        mix.value, mix.standard_error, mix.replayed.rate, mix.replayed.standard_error,
    )
}

fn plot_matrix(file: &PlotFile, mix: &ThresholdMix, context: &Context) {
    let names: Vec<String> = (mix.policies.iter())
        .map(|policy| [policy.boldness, policy.challenge_below, policy.bluff])
        .map(|figures| figures.map(|figure| format!("{:.0}", 100.0 * figure)).join("/"))
        .collect();
    context.plot(
        file,
        &HeatMap {
            is_signed: false,
            title: "My chance of not losing, by policy (risk / challenge / bluff, in %)",
            x_label: "their policy",
            y_label: "my policy",
            rows: names.len(),
            columns: names.len(),
            names: (&names, &names),
            value: &|row, column| mix.matrix[row][column],
        },
    );
}
