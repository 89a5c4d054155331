//! `bluff dice advise`.

use std::io::{self, Write};

use clap::Args;
use dice::{Action, Advice, AdviceOptions, Model};

use super::arguments::{BidsArguments, HandArguments, ProfilesArguments, TableArguments, echo};
use crate::context::Context;
use crate::failure::Failure;
use crate::text::{Table, percent};

/// How many actions the text shows without `--all`, besides the challenge.
const SHOWN: usize = 6;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    mine: HandArguments,

    #[command(flatten)]
    round: BidsArguments,

    /// bayes, threshold or odds
    #[arg(long, default_value_t)]
    model: Model,

    /// From 0 to 1; higher is bolder [default: 0.5, adjusted to the opponents' risk]
    #[arg(long, value_name = "P")]
    risk: Option<f64>,

    /// rational, irrational or a learnt name: one for all, or each in the order of play after me
    #[arg(long, value_name = "NAME[,NAME…]", alias = "opponents")]
    opponent: Vec<String>,

    #[command(flatten)]
    profiles: ProfilesArguments,

    /// List every legal action
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    table: TableArguments,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let game = self.table.game()?;
        let round = self.round.round(&game)?;
        let seat = game.turn(&round);
        let hand = self.mine.required(&game, seat)?;
        let mut options = AdviceOptions::default();
        (options.model, options.risk) = (self.model, self.risk);
        if !self.opponent.is_empty() {
            let names = self.opponent.join(",");
            options.opponents = self.profiles.find(|profiles| profiles.opponents(&names))?;
        }
        let advice = game.advise(&round, &hand, &options)?;
        context.emit(&advice, |out| {
            echo(out, &game, Some((seat, &hand)), &round)?;
            writeln!(out, "Advice: {} ({})\n", advice.action, advice.reason)?;
            write_options(out, &advice, self.all)?;
            write_beliefs(out, &advice)?;
            write!(out, "\nThe {} model, at risk {:.2}", advice.model, advice.risk)?;
            if !self.opponent.is_empty() {
                write!(out, ", against a table whose risk is {:.2}", advice.table_risk)?;
            }
            writeln!(out, ".")
        })
    }
}

fn write_options(out: &mut dyn Write, advice: &Advice, all: bool) -> io::Result<()> {
    let forecasts = advice.options.iter().any(|choice| choice.win.is_some());
    let win = if advice.beliefs.len() > 1 { "not lost" } else { "win" };
    let columns = |cells: [String; 5]| {
        let kept = move |&(column, _): &(usize, String)| forecasts || !(1..=2).contains(&column);
        cells.into_iter().enumerate().filter(kept).map(|(_, cell)| cell)
    };
    let titles = ["action", win, "challenged", "right", "why"].map(String::from);
    let mut table = Table::new(columns(titles)).left([0, if forecasts { 4 } else { 2 }]);
    let mut left_out = 0;
    for (rank, choice) in advice.options.iter().enumerate() {
        if all || rank < SHOWN || choice.action == Action::Challenge {
            let [win, challenged, right] =
                [choice.win, choice.challenged, Some(choice.probability)]
                    .map(|figure| figure.map(percent).unwrap_or_default());
            let (action, why) = (choice.action.to_string(), choice.why.to_string());
            table.row(columns([action, win, challenged, right, why]));
        } else {
            left_out += 1;
        }
    }
    write!(out, "{table}")?;
    if left_out > 0 { writeln!(out, "… and {left_out} more, with --all") } else { Ok(()) }
}

fn write_beliefs(out: &mut dyn Write, advice: &Advice) -> io::Result<()> {
    // A seat that has not bid yet has given nothing away.
    let heard: Vec<_> =
        advice.beliefs.iter().filter(|b| b.seat < advice.bids.bids().len()).collect();
    let Some(first) = heard.first() else { return Ok(()) };
    let faces = (1..=first.expected.len()).map(|face| format!("x{face}"));
    let mut table = Table::new(["likely holds".to_owned()].into_iter().chain(faces)).left([0]);
    for belief in heard {
        let held = belief.expected.iter().map(|held| format!("{held:.1}"));
        table.row([format!("seat {}", belief.seat + 1)].into_iter().chain(held));
    }
    write!(out, "\n{table}")
}
