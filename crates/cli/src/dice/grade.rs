//! `bluff dice grade`.

use std::io::{self, Write};

use app::dice::{AtTable, Grade};
use clap::Args;

use super::arguments::SubjectArguments;
use crate::context::Context;
use crate::failure::Failure;
use crate::text::{TextTable, describe, percent, sanitise};

/// How many leaks the text shows.
const SHOWN: usize = 5;

#[derive(Args)]
pub struct Arguments {
    /// Search for this long [default: about 30,000 histories, for 45 s at most]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,

    #[command(flatten)]
    subject: SubjectArguments,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let name = sanitise(&self.subject.player);
        let AtTable { game, answer: grade, .. } =
            context.ask(Grade { subject: self.subject.into(), time_limit: self.time_limit })?;
        context.emit(&grade, |out| {
            writeln!(out, "Table   {}\nPlayer  {name}\n", describe(&game))?;
            report(out, &grade)
        })
    }
}

fn report(out: &mut dyn Write, grade: &dice::Grade) -> io::Result<()> {
    let (opening, second) = (grade.lower, 1.0 - grade.upper);
    let [opening, second, both] = [opening, second, opening.midpoint(second)].map(percent);
    let (response, bound) =
        if grade.complete { ("best response", "") } else { ("response", "at least ") };
    writeln!(
        out,
        "Against the {response} it wins {opening} as opener and {second} as second: {both} in all."
    )?;
    writeln!(out, "Exploitability: {bound}{:.4}", grade.exploitability)?;
    if !grade.complete {
        let dice::Grade { histories, seconds, .. } = grade;
        writeln!(
            out,
            "The search was pruned to {histories} histories, in {seconds:.1} s. A longer one may find more."
        )?;
    }
    if grade.leaks.is_empty() {
        return Ok(());
    }
    let mut table = TextTable::new(["seat", "rounds", "cost", "leak"]).left([3]);
    for leak in grade.leaks.iter().take(SHOWN) {
        let (seat, cost) = ((leak.seat + 1).to_string(), format!("{:.4}", leak.cost));
        table.row([&seat, &percent(leak.share), &cost, &leak.note]);
    }
    writeln!(out, "\n{table}")?;
    writeln!(
        out,
        "`rounds` is the share of that seat's rounds, and `cost` a part of the exploitability."
    )
}
