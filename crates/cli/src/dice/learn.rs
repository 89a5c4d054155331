//! `bluff dice learn`.

use std::path::PathBuf;

use app::dice::{Learn, Learnt};
use clap::Args;
use dice::{Estimate, Log, Profile};

use super::arguments::{ProfilesArguments, TableArguments};
use crate::context::Context;
use crate::failure::Failure;
use crate::input;
use crate::plot::{IntervalChart, PlotFile};
use crate::text::{TextTable, sanitise};

const HABITS: [&str; 4] = ["honesty", "bluff rate", "risk", "jump rate"];
const LOG_FORMS: &str = "\
A log is notes:
  Ann 3x4, Bob 4x4, Ann liar
  Ann had 12336, Bob had 34456
or a spreadsheet (CSV), with a row a turn:
  player,action,cup
  Ann,3x4,12336
  Bob,challenge,34456
A round may also end in calza or 劈, and be followed by \"Bob loses a die\" or \"Bob is out\".
Cups are optional. A log that was learnt before adds only the rounds that it has gained since.";

#[derive(Args)]
#[command(after_help = LOG_FORMS)]
pub struct Arguments {
    /// Logs of past rounds (- is stdin); with none, show what is known
    #[arg(value_name = "LOG")]
    logs: Vec<PathBuf>,

    /// Follow the rules of a match after every round, even where the log does not show a lost die
    #[arg(long = "match")]
    is_match: bool,

    /// If a log is much like one that was learnt before, let it take that one's place
    #[arg(long, conflicts_with = "separate")]
    correction: bool,

    /// If a log is much like one that was learnt before, keep both
    #[arg(long)]
    separate: bool,

    #[command(flatten)]
    profiles: ProfilesArguments,

    /// Draw each player's habits, with their intervals
    #[arg(long, value_name = "FILE.svg|png")]
    plot: Option<PlotFile>,

    #[command(flatten)]
    table: TableArguments,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let has_logs = !self.logs.is_empty();
        let logs = self.logs.into_iter().map(|log| input::source(log, Log::MAX_BYTES));
        let (logs, profiles) = (logs.collect::<Result<_, _>>()?, self.profiles.profiles);
        let Learnt { file: path, learnt } = context.ask(Learn {
            table: self.table.into(),
            logs,
            is_match: self.is_match,
            doubtful: Learn::doubtful(self.correction, self.separate)?,
            profiles,
        })?;
        if let Some(file) = &self.plot {
            let ends = |habit: Estimate| [habit.lower, habit.estimate, habit.upper];
            let row = |player: &Profile| (player.name.clone(), habits(player).map(ends).into());
            let rows = learnt.players.iter().map(row).collect();
            context.plot(
                file,
                &IntervalChart {
                    title: "Each player's habits, with 95% intervals",
                    panels: &HABITS,
                    rows,
                },
            );
        }
        context.emit(&learnt, |out| {
            if has_logs {
                let (new, known) = (learnt.new_rounds, learnt.known_rounds);
                write!(out, "Rounds learnt: {new} new, {known} already known")?;
                match learnt.replaced_rounds {
                    0 => writeln!(out, ".")?,
                    replaced => writeln!(out, ", and {replaced} replaced.")?,
                }
            }
            writeln!(out, "Profiles: {}\n", sanitise(&path.to_string_lossy()))?;
            if learnt.players.is_empty() {
                return writeln!(out, "Nobody is known yet.\n\n{LOG_FORMS}");
            }
            writeln!(out, "{}", profile_table(&learnt.players))?;
            writeln!(out, "In brackets: 95% intervals. Use a name with `dice advise --opponent`.")
        })
    }
}

fn habits(profile: &Profile) -> [Estimate; 4] {
    [profile.honesty, profile.bluff, profile.risk, profile.jump]
}

pub fn profile_table(profiles: &[Profile]) -> TextTable {
    let mut table =
        TextTable::new(["player", "rounds", "cups seen"].iter().chain(&HABITS)).left([0]);
    for profile in profiles {
        let estimates =
            habits(profile).map(|e| format!("{:.2} ({:.2}–{:.2})", e.estimate, e.lower, e.upper));
        let counts = [profile.rounds, profile.cups_seen].map(|count| count.to_string());
        table.row([&profile.name].into_iter().chain(&counts).chain(&estimates));
    }
    table
}
