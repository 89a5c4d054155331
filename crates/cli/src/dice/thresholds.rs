//! `bluff dice thresholds`.

use std::path::PathBuf;

use app::dice::{AtTable, Chart, Stored, Summary, Thresholds, ThresholdsModel};
use clap::Args;

use super::arguments::{self, HandArguments, TableArguments};
use super::{card, chart, odds_table};
use crate::context::Context;
use crate::failure::Failure;
use crate::plot::PlotFile;
use crate::text::Style;

#[derive(Args)]
pub struct Arguments {
    /// card, a whole policy with a proof of how good it is; or odds, the counts that are safe by the
    /// odds alone [default: card, or odds with --risk or my dice]
    #[arg(long, value_name = "card|odds", conflicts_with = "strategy")]
    model: Option<ThresholdsModel>,

    /// The same as --model card
    #[arg(long, conflicts_with_all = ["strategy", "model"])]
    equilibrium: bool,

    /// For the odds: the chance of being wrong that I accept; higher is bolder [default: 0.5]
    #[arg(long, value_name = "P", conflicts_with = "strategy")]
    risk: Option<f64>,

    #[command(flatten)]
    mine: HandArguments,

    /// Which entry of --dice is my cup, the first being 1
    #[arg(long, value_parser = arguments::seat, default_value = "1", conflicts_with = "strategy")]
    seat: usize,

    /// The rounds against typical players that measure the card [default: 40000, or fewer at a huge table]
    #[arg(long, value_name = "N")]
    rounds: Option<u64>,

    /// Fixes those rounds; the card itself has no seed
    #[arg(long, default_value_t = app::defaults::SEED)]
    seed: u64,

    /// Print a chart of the equilibrium in FILE instead, which `dice solve --out FILE` wrote
    #[arg(long, value_name = "FILE", conflicts_with_all = ["format", "digits"])]
    strategy: Option<PathBuf>,

    /// Draw it to fit a phone; with --strategy, draw the chart's challenges
    #[arg(long, value_name = "FILE.svg|png")]
    plot: Option<PlotFile>,

    #[command(flatten)]
    style: Style,

    #[command(flatten)]
    table: TableArguments,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let Self { risk, seat, rounds, seed, plot, style, .. } = self;
        let (table, mine) = (self.table.into(), self.mine.into());
        if let Some(strategy) = self.strategy.map(Stored::File) {
            return chart::run(Chart { strategy, table, mine }, plot.as_ref(), context);
        }
        let model = self.model.or(self.equilibrium.then_some(ThresholdsModel::Card));
        let request = Thresholds { table, model, mine, risk, seat, rounds, seed };
        let AtTable { game, seat, answer } = context.ask(request)?;
        match (&plot, &answer) {
            (Some(file), Summary::Card { card }) => {
                context.plot(file, &card::picture(&game, seat, card))
            }
            (Some(file), Summary::Odds(odds)) => {
                context.plot(file, &odds_table::picture(&game, odds))
            }
            (None, _) => {}
        }
        context.emit(&answer, |out| match &answer {
            Summary::Card { card } => card::write(out, &game, seat, card, style),
            Summary::Odds(odds) if style.is_bare() => odds_table::write_bare(out, odds, style),
            Summary::Odds(odds) => odds_table::write(out, &game, seat, odds),
        })
    }
}
