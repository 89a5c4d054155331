//! `bluff dice arena`.

use std::io::{self, Write};
use std::path::PathBuf;

use app::dice::{Arena, AtTable, PlayerSpec};
use clap::Args;
use dice::{Game, Rate, Score, Tournament};

use super::arguments::{ProfilesArguments, StrategyArguments, TableArguments};
use super::learn::profile_table;
use crate::context::Context;
use crate::failure::Failure;
use crate::plot::{BarChart, PlotFile};
use crate::text::{Style, TextTable, describe, percent, sanitise};

#[derive(Args)]
pub struct Arguments {
    /// One player a seat, or two: the first against the rest
    ///
    /// A player is a model (bayes, threshold, odds, equilibrium), a model that is told whom it faces
    /// (threshold:irrational, bayes:Ann), a simulated person (typical, honest, bluffer, timid,
    /// bold), a learnt name, a strategy file, card, bot:COMMAND or exec:COMMAND. Three or more names
    /// set the number of players. The default is bayes against threshold.
    /// With --strategy, it is equilibrium against bayes, or against the one player that is named.
    #[arg(value_name = "PLAYER")]
    names: Vec<String>,

    #[command(flatten)]
    strategy: StrategyArguments,

    /// Play whole matches, in which dice are lost; the strategy of a match does so too
    #[arg(long = "match")]
    is_match: bool,

    /// Rounds to play, or matches [default: 2000 rounds, or 200 matches]
    #[arg(long, value_name = "N", alias = "games")]
    rounds: Option<u64>,

    /// Play this many whole matches
    #[arg(long, value_name = "N", conflicts_with = "rounds")]
    matches: Option<u64>,

    /// Fixes the dice and every random choice
    #[arg(long, default_value_t = app::defaults::SEED)]
    seed: u64,

    /// Let the first player learn the others from N further rounds or matches, and replay the same deals
    #[arg(long, value_name = "N")]
    learn: Option<u64>,

    /// Write the rounds as a log that `dice learn` reads
    #[arg(long, value_name = "FILE.csv")]
    log: Option<PathBuf>,

    /// Replace the file of --log, if there is one
    #[arg(long)]
    force: bool,

    /// Draw the rates
    #[arg(long, value_name = "FILE.svg|png")]
    plot: Option<PlotFile>,

    #[command(flatten)]
    style: Style,

    #[command(flatten)]
    profiles: ProfilesArguments,

    #[command(flatten)]
    table: TableArguments,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let played = context.ask(Arena {
            table: self.table.into(),
            players: self.names.iter().cloned().map(PlayerSpec::Named).collect(),
            strategy: self.strategy.stored(),
            profiles: self.profiles.profiles,
            is_match: self.is_match || self.matches.is_some(),
            rounds: self.rounds.or(self.matches),
            seed: self.seed,
            learn: self.learn,
            log: self.log,
            force: self.force,
        });
        let AtTable { game, answer: results, .. } = played.map_err(|mut error| {
            // `--matches` is this front end's own way to give the rounds.
            let named = error.message.settings.iter_mut().filter(|setting| setting.0 == "rounds");
            named.filter(|_| self.matches.is_some()).for_each(|setting| setting.0 = "matches");
            error
        })?;
        if let Some(file) = &self.plot {
            let (labels, entrants): (Vec<String>, Vec<&Score>) = rows(&results).unzip();
            context.plot(
                file,
                &BarChart {
                    title: &describe(&game),
                    y_label: &format!("share of {}", unit(&results)),
                    labels,
                    series: vec![
                        ("won".into(), entrants.iter().map(|entrant| entrant.win.rate).collect()),
                        ("lost".into(), entrants.iter().map(|entrant| entrant.loss.rate).collect()),
                    ],
                    ..BarChart::default()
                },
            );
        }
        context.emit(&results, |out| match self.style.is_bare() {
            true => write_bare(out, &results, self.style),
            false => write_results(out, &game, &results),
        })
    }
}

fn unit(results: &Tournament) -> &'static str {
    if results.matches.is_some() { "matches" } else { "rounds" }
}

fn rows(results: &Tournament) -> impl Iterator<Item = (String, &Score)> {
    let informed = results.learning.iter().map(|learning| &learning.player);
    (results.players.iter().map(|entrant| (entrant.name.clone(), entrant)))
        .chain(informed.map(|entrant| (format!("{} with profiles", entrant.name), entrant)))
}

fn write_bare(out: &mut dyn Write, results: &Tournament, style: Style) -> io::Result<()> {
    let titles =
        ["player", "won", "won, lower", "won, upper", "lost", "lost, lower", "lost, upper"];
    let row = |(name, score): (String, &Score)| {
        let figures = [score.win, score.loss]
            .into_iter()
            .flat_map(|rate| [rate.rate, rate.lower, rate.upper]);
        Vec::from_iter(
            [style.words(&name)].into_iter().chain(figures.map(|figure| style.figure(figure, 3))),
        )
    };
    style.write(
        out,
        &[0],
        [titles.map(String::from).into()].into_iter().chain(rows(results).map(row)),
    )
}

fn write_results(out: &mut dyn Write, game: &Game, results: &Tournament) -> io::Result<()> {
    let (rounds, seed) = (results.rounds, results.seed);
    let matches = results.matches.map(|matches| format!("{matches} matches, ")).unwrap_or_default();
    let seats = if game.players() > 2 { "shuffled" } else { "rotated" };
    writeln!(out, "{}: {matches}{rounds} rounds, seats {seats}, seed {seed}\n", describe(game))?;
    let interval = |rate: Rate| format!("{} to {}", percent(rate.lower), percent(rate.upper));
    let mut table =
        TextTable::new(["player", "won", "95% interval", "lost", "95% interval"]).left([0]);
    for (name, &Score { win, loss, .. }) in rows(results) {
        table.row([name, percent(win.rate), interval(win), percent(loss.rate), interval(loss)]);
    }
    write!(out, "{table}")?;
    if game.players() > 2 {
        let fair = percent(results.fair);
        let one = match results.matches {
            Some(_) => "A match has one winner, and is lost by the first to be out",
            None => "A round has one winner and one loser",
        };
        writeln!(out, "\n{one}. Equals would have {fair} of each.")?;
    }
    let Some(learning) = &results.learning else { return Ok(()) };
    let [gain, lower, upper] =
        [learning.gain.rate, learning.gain.lower, learning.gain.upper].map(|gain| 100.0 * gain);
    writeln!(
        out,
        "\nProfiles learnt from {} other {} change the win rate of {} by {gain:+.1} points \
         ({lower:+.1} to {upper:+.1}).\n",
        learning.rounds,
        unit(results),
        sanitise(&learning.player.name),
    )?;
    write!(out, "{}", profile_table(&learning.profiles))
}
