//! `bluff dice advise`.

use std::io::{self, Write};

use app::dice::{Advise, Advised, AtTable};
use clap::Args;
use dice::{Advice, Guarantee, Model};

use super::arguments::{
    BidsArguments, HandArguments, ProfilesArguments, StrategyArguments, TableArguments,
};
use super::words::{at_least, echo};
use crate::context::Context;
use crate::failure::Failure;
use crate::text::{TextTable, percent};

/// How many actions the text shows without `--all`, besides the challenge and the other calls.
const SHOWN: usize = 6;
/// An action with less of the mix than this is not named in the headline.
const RARE: f64 = 0.01;
const COSTS: &str =
    "I expect to pay `pays` in dice or drinks. `cost` also counts my share of what the others pay.";

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    mine: HandArguments,

    #[command(flatten)]
    round: BidsArguments,

    /// My seat, to ask about a call out of turn; the opener's is 1 [default: it is my turn]
    #[arg(long, value_name = "N", value_parser = super::arguments::seat)]
    seat: Option<usize>,

    /// The dice that I began the match with, up to which calza wins them back [default: 5]
    #[arg(long, value_name = "N")]
    full_cup: Option<usize>,

    /// equilibrium, bayes, threshold or odds [default: equilibrium for two players with up to five dice
    /// each and no calls; bayes at other tables, or with --opponent or --risk]
    #[arg(long)]
    model: Option<Model>,

    #[command(flatten)]
    strategy: StrategyArguments,

    /// From 0 to 1; higher is bolder [default: 0.5, adjusted to the opponents' risk]
    #[arg(long, value_name = "P")]
    risk: Option<f64>,

    /// rational, irrational, a simulated person or a learnt name: one for all, or each in the order
    /// of play after me
    #[arg(long, value_name = "NAME[,NAME…]", alias = "opponents")]
    opponent: Vec<String>,

    #[command(flatten)]
    profiles: ProfilesArguments,

    /// Also draw one action from the mix
    #[arg(long)]
    draw: bool,

    /// Draw with this seed, and not a fresh one
    #[arg(long, requires = "draw")]
    seed: Option<u64>,

    /// List every legal action
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    table: TableArguments,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let AtTable { game, seat, answer } = context.ask(Advise {
            table: self.table.into(),
            mine: self.mine.into(),
            bids: self.round.text(),
            seat: self.seat,
            full_cup: self.full_cup,
            model: self.model,
            strategy: self.strategy.stored(),
            risk: self.risk,
            opponents: (!self.opponent.is_empty()).then(|| self.opponent.join(",")),
            profiles: self.profiles.profiles,
            draw: self.draw,
            seed: self.seed,
        })?;
        let Advised { advice, assumption, drawn } = &answer;
        context.emit(&answer, |out| {
            echo(out, &game, Some((seat, &advice.hand)), &advice.bids)?;
            writeln!(out, "Advice: {}", headline(advice))?;
            drawn.map_or(Ok(()), |drawn| writeln!(out, "The lot says: {drawn}."))?;
            writeln!(out)?;
            write_options(out, advice, self.all)?;
            write_beliefs(out, advice)?;
            writeln!(out)?;
            assumption.as_ref().map_or(Ok(()), |assumption| writeln!(out, "{assumption}"))?;
            if let Some(guarantee) = &advice.guarantee {
                return write_guarantee(out, guarantee);
            }
            write!(out, "This is the {} model, at risk {:.2}", advice.model, advice.risk)?;
            if !self.opponent.is_empty() {
                write!(out, ", against a table whose risk is {:.2}", advice.table_risk)?;
            }
            writeln!(out, ". It guarantees nothing against other opponents.")?;
            if game.has_calls() {
                writeln!(out, "{COSTS}")?;
            }
            Ok(())
        })
    }
}

/// The action and its reason, or the mix to draw from.
pub fn headline(advice: &Advice) -> String {
    let mut mix: Vec<_> = advice
        .options
        .iter()
        .filter_map(|choice| Some((choice, choice.mix.filter(|&share| share >= RARE)?)))
        .collect();
    mix.sort_by(|a, b| b.1.total_cmp(&a.1));
    if mix.len() < 2 {
        let choice = mix.first().map_or(&advice.options[0], |part| part.0);
        return format!("{} ({})", choice.action, choice.why);
    }
    let parts =
        mix.iter().map(|(choice, share)| format!("{} {:.0}%", choice.action, 100.0 * share));
    format!("draw from {}", base::words::joined(parts, ", "))
}

fn write_guarantee(out: &mut dyn Write, guarantee: &Guarantee) -> io::Result<()> {
    writeln!(
        out,
        "Over all deals, the strategy wins at least {} in this seat (exploitability {:.1e}).\n{}",
        at_least(guarantee.at_least),
        guarantee.bounds.exploitability,
        guarantee.note,
    )?;
    match guarantee.figures {
        Model::Equilibrium => Ok(()),
        model => writeln!(
            out,
            "The mix is as it was stored. The figures are those of the {model} model."
        ),
    }
}

fn write_options(out: &mut dyn Write, advice: &Advice, all: bool) -> io::Result<()> {
    let forecasts = advice.options.iter().any(|choice| choice.win.is_some());
    let win = if advice.beliefs.len() > 1 { "not lost" } else { "win" };
    let mixes = advice.options.iter().any(|choice| choice.mix.is_some());
    let costs = advice.options.iter().any(|choice| choice.cost.is_some());
    let kept = [true, mixes, costs, costs, forecasts, forecasts, true, true];
    let columns = |cells: [String; 8]| {
        cells.into_iter().zip(kept).filter_map(|(cell, on)| on.then_some(cell))
    };
    let titles =
        ["action", "mix", "cost", "pays", win, "challenged", "right", "why"].map(String::from);
    let mut table =
        TextTable::new(columns(titles)).left([0, kept.iter().filter(|&&on| on).count() - 1]);
    let mut left_out = 0;
    for (rank, choice) in advice.options.iter().enumerate() {
        let mixed = choice.mix.is_some_and(|share| share >= RARE);
        if all || rank < SHOWN || mixed || choice.action.bid().is_none() {
            let [mix, win, challenged, right] =
                [choice.mix, choice.win, choice.challenged, Some(choice.probability)]
                    .map(|figure| figure.map(percent).unwrap_or_default());
            let [cost, pays] = [choice.cost, choice.pays]
                .map(|figure| format!("{:.2}", figure.unwrap_or_default()));
            let (action, why) = (choice.action.to_string(), choice.why.to_string());
            table.row(columns([action, mix, cost, pays, win, challenged, right, why]));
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
    let mut table = TextTable::new(["likely holds".to_owned()].into_iter().chain(faces)).left([0]);
    for belief in heard {
        let held = belief.expected.iter().map(|held| format!("{held:.1}"));
        table.row([format!("seat {}", belief.seat + 1)].into_iter().chain(held));
    }
    write!(out, "\n{table}")
}
