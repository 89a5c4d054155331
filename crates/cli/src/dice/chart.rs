//! `bluff dice thresholds --strategy`.

use std::io::{self, Write};

use app::dice::AtTable;
use dice::equilibrium::{ChallengeTable, Chart, Opening, OpeningFace, OpeningHabit};
use dice::{Game, Round};

use super::words::{at_least, echo};
use crate::context::Context;
use crate::failure::Failure;
use crate::plot::{HeatMap, PlotFile};
use crate::text::{TextTable, percent};

/// The text leaves out what is done less often than this.
const WORTH_LEARNING: f64 = 0.05;
/// It lists the places in a round that at least this share of rounds come to.
const COMMON: f64 = 0.005;

pub fn run(
    request: app::dice::Chart,
    plot: Option<&PlotFile>,
    context: &Context,
) -> Result<(), Failure> {
    let AtTable { game, answer: chart, .. } = context.ask(request)?;
    let (game, hand) = (&game, chart.hand.as_ref());
    if let Some(file) = plot {
        draw(file, game, &chart, context);
    }
    context.emit(&chart, |out| {
        echo(out, game, hand.map(|hand| (0, hand)), &Round::default())?;
        writeln!(
            out,
            "The strategy wins at least {} as the opener, and {} in the second seat.\n\
             This chart sums up its play against itself; the guarantee is not the chart's.",
            at_least(chart.bounds.lower),
            at_least(1.0 - chart.bounds.upper),
        )?;
        write_openings(out, game, &chart)?;
        chart.challenges.iter().try_for_each(|table| write_challenges(out, game, table))?;
        write_bluffs(out, &chart)
    })
}

fn whole(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// Those of `choices`, which are in falling order, that are worth learning; at least the first.
fn listed(choices: impl Iterator<Item = (String, f64)>) -> String {
    let kept =
        choices.enumerate().filter(|(rank, (_, share))| *rank == 0 || *share >= WORTH_LEARNING);
    kept.map(|(_, (name, share))| format!("{name} {}", whole(share))).collect::<Vec<_>>().join(", ")
}

fn write_openings(out: &mut dyn Write, game: &Game, chart: &Chart) -> io::Result<()> {
    let wild = chart.challenges.iter().find_map(|table| table.wild);
    let habit = |habit: &OpeningHabit| {
        let face = match (habit.face, wild) {
            (OpeningFace::Best, _) => " of it".to_owned(),
            (OpeningFace::Other, _) => " of another".to_owned(),
            _ if game.rules().has_zhai() => " in 斋".to_owned(),
            (_, Some(wild)) => format!("x{wild}"),
            (_, None) => " of the wild face".to_owned(),
        };
        (format!("{}{face}", habit.count), habit.share)
    };
    let mut table = TextTable::new(["my best face counts", "deals", "wins", "open"]).left([3]);
    for row in &chart.opening_rows {
        let habits = listed(row.habits.iter().map(habit));
        table.row([row.held.to_string(), percent(row.dealt), percent(row.win), habits]);
    }
    write!(out, "\nWhat to open\n{table}")?;
    let bids = |openings: &[Opening]| listed(openings.iter().map(|o| (o.bid.to_string(), o.share)));
    writeln!(out, "Over all hands: {}.", bids(&chart.openings))?;
    if let Some(hand) = &chart.hand {
        writeln!(out, "Holding {hand}: {}.", bids(&chart.hand_openings))?;
    }
    let critical = chart.critical;
    let [at, below, above, win] =
        [critical.at, critical.below, critical.above, critical.win].map(percent);
    writeln!(
        out,
        "The opening is the critical bid {at} of the time, lower {below} and higher {above}.\n\
         Always opening the critical bid wins at best {win} against this second seat."
    )
}

/// The counts that some holding in these tables meets.
fn counts(tables: &[ChallengeTable]) -> Vec<usize> {
    let rows = || tables.iter().flat_map(|table| &table.rows);
    let most = rows().map(|row| row.rates.len()).max().unwrap_or(0);
    (0..most).filter(|&count| rows().any(|row| row.rates[count].is_some())).collect()
}

fn counting(game: &Game, table: &ChallengeTable) -> String {
    let wild = table.wild.map_or("nothing wild".into(), |wild| format!("{wild}s wild"));
    if game.cups()[0] == game.cups()[1] { wild } else { format!("{wild}, cup of {}", table.dice) }
}

fn write_challenges(out: &mut dyn Write, game: &Game, rates: &ChallengeTable) -> io::Result<()> {
    let counts = counts(std::slice::from_ref(rates));
    let titles = ["I hold", "challenge from", "fits"].map(String::from);
    let mut table =
        TextTable::new(titles.into_iter().chain(counts.iter().map(|n| format!("{n}x"))));
    for row in &rates.rows {
        let from = row.from.map_or("-".into(), |count| count.to_string());
        let cells = counts.iter().map(|&count| row.rates[count].map(whole).unwrap_or_default());
        table.row([row.held.to_string(), from, whole(row.agreement)].into_iter().chain(cells));
    }
    let counting = counting(game, rates);
    write!(
        out,
        "\nWhen to challenge, with {counting}: the rule, and the rate at each count\n{table}"
    )
}

fn write_bluffs(out: &mut dyn Write, chart: &Chart) -> io::Result<()> {
    let titles = ["bid", "rounds", "probably false", "holding none", "over by the next turn"];
    let (mut table, mut over) = (TextTable::new(titles), 0.0);
    let places = chart.bluffs.iter().zip(&chart.lengths[1..]).zip(1..);
    for ((bids, ended), place) in places.take_while(|((bids, _), _)| bids.rounds >= COMMON) {
        over += ended;
        // Rounded first, since a sum that should be 1 is so only nearly.
        let shares =
            [bids.rounds, bids.unlikely, bids.empty, over].map(|p| (p * 1e9).round() / 1e9);
        table.row([format!("{place}")].into_iter().chain(shares.map(percent)));
    }
    let mean: f64 = chart.lengths.iter().zip(0..).map(|(share, n)| share * f64::from(n)).sum();
    write!(out, "\nHow often to bluff, judged on the bidder's own dice\n{table}")?;
    writeln!(out, "A round has {mean:.1} bids on average, and then the challenge.")?;
    if chart.critical.at > 0.0 {
        let short = percent(chart.critical_lengths.iter().take(3).sum::<f64>().min(1.0));
        writeln!(out, "Of those that open with the critical bid, {short} end within three turns.")?;
    }
    Ok(())
}

fn draw(file: &PlotFile, game: &Game, chart: &Chart, context: &Context) {
    let counts = counts(&chart.challenges);
    let (mut names, mut rows) = (Vec::new(), Vec::new());
    for table in &chart.challenges {
        let cup = if game.cups()[0] == game.cups()[1] { None } else { Some(table.dice) };
        let cup = cup.map(|dice| format!("/{dice}")).unwrap_or_default();
        let mark = if table.wild.is_some() { "w" } else { "" };
        names.extend(table.rows.iter().map(|row| format!("{}{cup}{mark}", row.held)));
        rows.extend(&table.rows);
    }
    context.plot(
        file,
        &HeatMap {
            is_signed: false,
            title: "How often the equilibrium challenges",
            x_label: "the count of the last bid",
            y_label: "matching dice that I hold (w: with wilds)",
            rows: rows.len(),
            columns: counts.len(),
            names: (&names, &counts.iter().map(usize::to_string).collect::<Vec<_>>()),
            value: &|row, column| rows[row].rates[counts[column]].unwrap_or(f64::NAN),
        },
    );
}
