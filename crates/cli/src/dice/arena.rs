//! `bluff dice arena`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use dice::{ArenaOptions, Entrant, Game, Model, Rate, Tournament};

use super::arguments::{ProfilesArguments, TableArguments, describe};
use super::learn::profile_table;
use super::strategy::{StrategyArguments, or_quick};
use crate::context::Context;
use crate::failure::Failure;
use crate::plot::{BarChart, PlotFile};
use crate::text::{Table, percent, sanitise};

#[derive(Args)]
pub struct Arguments {
    /// One player a seat, or two: the first against the rest
    ///
    /// A player is a model (bayes, threshold, odds, equilibrium), a model that is told whom it faces
    /// (threshold:irrational, bayes:Ann), a simulated person (typical, honest, bluffer, timid,
    /// bold), or a learnt name. The default is bayes against threshold. With --strategy, it is
    /// equilibrium against bayes, or against the one player that is named.
    #[arg(value_name = "PLAYER", value_delimiter = ',')]
    names: Vec<String>,

    #[command(flatten)]
    strategy: StrategyArguments,

    /// Rounds to play
    #[arg(long, value_name = "N", alias = "games", default_value_t = ArenaOptions::default().rounds)]
    rounds: u64,

    /// Fixes the dice and every random choice
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// Let the first player learn the others from N further rounds, and replay the same deals
    #[arg(long, value_name = "N")]
    learn: Option<u64>,

    /// Write the rounds as a log that `dice learn` reads
    #[arg(long, value_name = "FILE.csv")]
    log: Option<PathBuf>,

    /// Draw the rates
    #[arg(long, value_name = "FILE.svg|png")]
    plot: Option<PlotFile>,

    #[command(flatten)]
    profiles: ProfilesArguments,

    #[command(flatten)]
    table: TableArguments,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let names = match (&self.names[..], self.strategy.is_given()) {
            ([], false) => vec!["bayes".into(), "threshold".into()],
            ([], true) => vec!["equilibrium".into(), "bayes".into()],
            ([other], true) => vec!["equilibrium".into(), other.clone()],
            (names, _) => names.to_vec(),
        };
        let (solved, others): (Vec<_>, Vec<_>) = names
            .iter()
            .cloned()
            .partition(|name| Model::of_player(name) == Some(Model::Equilibrium));
        if self.strategy.is_given() && solved.is_empty() {
            return Err(Failure::bad_input(
                "nobody plays --strategy; name one player `equilibrium`",
            ));
        }
        let (game, stored) = self.strategy.open(&self.table)?;
        // A misspelt name is refused before the wait for a solve.
        self.profiles.players(&game, &others, None)?;
        let strategy = or_quick(stored, !solved.is_empty(), &game, context)?;
        let players = self.profiles.players(&game, &names, strategy.as_ref())?;
        let mut options = ArenaOptions::default();
        (options.rounds, options.seed) = (self.rounds, self.seed);
        (options.learn, options.log) = (self.learn, self.log.is_some());
        let results = game.arena(&players, &options, &context.progress())?;
        if let (Some(log), Some(path)) = (&results.log, &self.log) {
            log.save(path)?;
        }
        if let Some(file) = &self.plot {
            let (labels, entrants): (Vec<String>, Vec<&Entrant>) = rows(&results).unzip();
            file.save(&BarChart {
                title: &describe(&game),
                y_label: "share of rounds",
                labels,
                series: vec![
                    ("won".into(), entrants.iter().map(|entrant| entrant.win.rate).collect()),
                    ("lost".into(), entrants.iter().map(|entrant| entrant.loss.rate).collect()),
                ],
                ..BarChart::default()
            })?;
        }
        context.emit(&results, |out| write_results(out, &game, &results))
    }
}

fn rows(results: &Tournament) -> impl Iterator<Item = (String, &Entrant)> {
    let informed = results.learning.iter().map(|learning| &learning.player);
    (results.players.iter().map(|entrant| (entrant.name.clone(), entrant)))
        .chain(informed.map(|entrant| (format!("{} with profiles", entrant.name), entrant)))
}

fn write_results(out: &mut dyn Write, game: &Game, results: &Tournament) -> io::Result<()> {
    let (rounds, seed) = (results.rounds, results.seed);
    writeln!(out, "{}: {rounds} rounds, seats rotated, seed {seed}\n", describe(game))?;
    let interval = |rate: Rate| format!("{} to {}", percent(rate.lower), percent(rate.upper));
    let mut table = Table::new(["player", "won", "95% interval", "lost", "95% interval"]).left([0]);
    for (name, &Entrant { win, loss, .. }) in rows(results) {
        table.row([name, percent(win.rate), interval(win), percent(loss.rate), interval(loss)]);
    }
    write!(out, "{table}")?;
    if game.players() > 2 {
        let fair = percent(results.fair);
        writeln!(out, "\nA round has one winner and one loser. Equals would have {fair} of each.")?;
    }
    let Some(learning) = &results.learning else { return Ok(()) };
    let [gain, lower, upper] =
        [learning.gain.rate, learning.gain.lower, learning.gain.upper].map(|gain| 100.0 * gain);
    writeln!(
        out,
        "\nProfiles learnt from {} other rounds change the win rate of {} by {gain:+.1} points \
         ({lower:+.1} to {upper:+.1}).\n",
        learning.rounds,
        sanitise(&learning.player.name),
    )?;
    write!(out, "{}", profile_table(&learning.profiles))
}
