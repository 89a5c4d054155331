//! `bluff dice rules`.

use app::dice::{Explain, TableSpec};
use clap::Args;
use dice::Rules;

use super::arguments::TableArguments;
use crate::context::Context;
use crate::failure::Failure;

#[derive(Args)]
pub struct Arguments {
    /// The rules to explain; the same as --rules
    #[arg(value_name = "NAME|FILE.toml", conflicts_with = "rules")]
    name: Option<String>,

    /// Print only the file, to save and edit
    #[arg(long)]
    toml: bool,

    #[command(flatten)]
    table: TableArguments,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let table = TableSpec::from(self.table);
        let explanation =
            context.ask(Explain(TableSpec { rules: self.name.or(table.rules), ..table }))?;
        // The words are comments, so that the whole output is a rules file.
        context.emit(&explanation, |out| {
            if !self.toml {
                writeln!(out, "# The {} rules", explanation.name.unwrap_or("house"))?;
                explanation.words.iter().try_for_each(|rule| writeln!(out, "# - {rule}"))?;
                writeln!(out, "# The presets are {}.\n", Rules::PRESETS.join(", "))?;
            }
            write!(out, "{}", explanation.toml)
        })
    }
}
