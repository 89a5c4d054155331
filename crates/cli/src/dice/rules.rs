//! `bluff dice rules`.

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
        // Whether bidding can loop depends on the table, so the rules are checked at one.
        let game = self.table.game_under(self.name.as_deref())?;
        let explanation = game.rules().explain();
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
