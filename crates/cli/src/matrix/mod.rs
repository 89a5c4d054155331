//! `bluff matrix`: any two-player zero-sum game, given as its payoffs.

mod analysis;
mod report;
mod side;

use std::path::PathBuf;

use app::matrix::{Payoffs, Solve};
use clap::builder::BoolishValueParser;
use clap::{Args, Subcommand};
use zerosum::{Decimal, Delimiter, LabelledGame, Method, Options, ReadOptions};

use crate::context::Context;
use crate::failure::Failure;
use crate::input;
use crate::plot::PlotFile;
use crate::text::Style;

const LAYOUT: &str = "Table layout (worked out from the file unless given)";

#[derive(Subcommand)]
pub enum Command {
    /// Find the value and both players' best strategies, with bounds that prove them
    Solve(SolveArguments),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        match self {
            Self::Solve(arguments) => arguments.run(context),
        }
    }
}

#[derive(Args)]
pub struct SolveArguments {
    /// The row player's payoffs, as CSV, TSV, spaced text, JSON, an array or Gambit's .nfg; - reads stdin
    file: PathBuf,

    /// Give the value and the strategies as fractions, reading 0.1 and 1/3 exactly
    #[arg(long)]
    exact: bool,

    /// Also say whether each optimum is unique, each strategy's range over all optima, which are
    /// dominated, and how the value moves with each payoff
    #[arg(long, alias = "analyze")]
    analyse: bool,

    /// The method to try first: auto, closed-form, lp, simplex, dense or exact
    ///
    /// If its bounds are not tight the others follow, ending in exact arithmetic.
    #[arg(long, default_value_t)]
    method: Method,

    /// Stop after this long, with the best bounds so far
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,

    /// Draw both strategies
    #[arg(long, value_name = "FILE.svg|png")]
    plot: Option<PlotFile>,

    #[command(flatten)]
    style: Style,

    /// What separates the cells: comma, semicolon, tab, pipe, space or aligned
    #[arg(long, value_name = "NAME", help_heading = LAYOUT)]
    delimiter: Option<Delimiter>,

    /// The decimal mark: point (1,234.5) or comma (1.234,5)
    #[arg(long, value_name = "MARK", help_heading = LAYOUT)]
    decimal: Option<Decimal>,

    /// Whether the first row holds the columns' labels
    #[arg(long, value_name = "yes|no", help_heading = LAYOUT)]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    header: Option<bool>,

    /// Whether the first column holds the rows' labels
    #[arg(long, value_name = "yes|no", help_heading = LAYOUT)]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    row_labels: Option<bool>,

    /// Whether each line holds a row, a column and their payoff
    #[arg(long, value_name = "yes|no", help_heading = LAYOUT)]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    long: Option<bool>,

    /// Whether to skip rows and columns that look like summaries, such as Total
    #[arg(long, value_name = "yes|no", help_heading = LAYOUT)]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    summaries: Option<bool>,

    /// Whether to skip lines that start with "# "
    #[arg(long, value_name = "yes|no", help_heading = LAYOUT)]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    comments: Option<bool>,

    /// Whether a cell like 6,4 or 6/4 holds both players' payoffs
    #[arg(long, value_name = "yes|no", help_heading = LAYOUT)]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pairs: Option<bool>,

    /// The payoff of every pair that has none, written as the other cells are: 50%, or 0
    #[arg(long, value_name = "PAYOFF", help_heading = LAYOUT, allow_hyphen_values = true)]
    unplayed: Option<String>,
}

impl SolveArguments {
    fn run(self, context: &Context) -> Result<(), Failure> {
        let mut layout = ReadOptions::default();
        (layout.delimiter, layout.decimal) = (self.delimiter, self.decimal);
        (layout.header, layout.row_labels) = (self.header, self.row_labels);
        (layout.long, layout.summaries, layout.comments, layout.pairs) =
            (self.long, self.summaries, self.comments, self.pairs);
        layout.unplayed = self.unplayed;
        let payoffs = Payoffs::Text(input::source(self.file, LabelledGame::MAX_BYTES)?, layout);
        let options = Options::default()
            .method(self.method)
            .exact(self.exact)
            .analyse(self.analyse)
            .time_limit(self.time_limit);
        let answer = context.ask(Solve { payoffs, options })?;
        if let Some(file) = &self.plot {
            report::draw(file, &answer, context);
        }
        context.emit(&answer, |out| match self.style.is_bare() {
            true => report::write_bare(out, &answer, self.style),
            false => report::describe(out, &answer, self.style),
        })?;
        match answer.solution.caveat() {
            Some(caveat) if answer.solution.timed_out => context.warn(caveat),
            Some(caveat) => return Err(Failure::other(caveat)),
            None => {}
        }
        Ok(())
    }
}
