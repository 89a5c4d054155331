//! Which of a long form's columns give each line's payoff.

use std::borrow::Cow;

use cells::number::{self, is_figure, value};
use cells::{Decimal, Delimiter, Row};

use super::cell::is_among;
use super::layout::Layout;
use super::{Problem, excerpt};
use crate::Error;

/// The headings of the wins, the losses, the draws and the games.
const RESULTS: [&str; 4] = [
    "w win wins won 胜 勝",
    "l loss losses lost 负 負",
    "d t draw draws drawn tie ties tied 平",
    "n games matches played total 场次 場次",
];

/// Whether a heading holds one of the listed words.
pub(super) fn says(heading: &str, list: &str) -> bool {
    heading.split(|c: char| !c.is_alphanumeric()).any(|word| is_among(list, word))
}

pub(super) fn heads_win_rates(heading: &str) -> bool {
    let is_rate = says(heading, "rate rates pct percent percentage ratio") || heading.contains('%');
    is_rate
        && !says(heading, "opp opponent")
        && (says(heading, "win wins") || is_among("rate rates", heading))
        || is_among("winrate winrates wr 胜率 勝率", heading)
}

pub(super) fn heads_payoffs(heading: &str) -> bool {
    heads_win_rates(heading) || is_among("payoff payoffs value 收益 報酬", heading)
}

pub(super) struct Results {
    /// The column of payoffs. Without one, they are worked out from the counts.
    pub(super) payoff: Option<usize>,
    /// The columns of wins, losses, draws and games.
    counts: [Option<usize>; 4],
    /// The decimal marks to read a count with, the likelier first.
    marks: [Decimal; 2],
}

impl Results {
    pub(super) fn of(table: &Layout, keys: [usize; 2]) -> Self {
        let is_result = |cell| is_figure(cell) || table.is_payoff(cell);
        let has_figures = |&k: &usize| !keys.contains(&k) && table.column(k).any(is_result);
        let figures = Vec::from_iter((table.left..table.width).filter(has_figures));
        let only = |is: &dyn Fn(&str) -> bool| {
            let mut found = figures.iter().copied().filter(|&k| is(table.heading(k)));
            found.next().filter(|_| found.next().is_none())
        };
        let counts = RESULTS.map(|list| only(&|heading| is_among(list, heading)));
        let lone = only(&|_| true).filter(|&k| !counts[1..].contains(&Some(k)));
        let has_commas = table
            .options
            .decimal
            .map_or(table.delimiter == Delimiter::Semicolon, |mark| mark == Decimal::Comma);
        let mut marks = [Decimal::Point, Decimal::Comma];
        marks.rotate_left(has_commas.into());
        Self { payoff: lone.or(only(&heads_payoffs)), counts, marks }
    }

    pub(super) fn reads(&self, column: usize) -> bool {
        self.payoff == Some(column) || self.counts.contains(&Some(column))
    }

    /// The line's payoff, which is empty if no game was played. A draw is half a win.
    pub(super) fn payoff<'a>(&self, line: &Row<'a>) -> Result<Cow<'a, str>, Error> {
        let bad = |k: usize| Problem::BadResult(excerpt(line.cell(k))).at(line.line, Some(k));
        let count = |k: usize| {
            let mut readings =
                self.marks.iter().filter_map(|&mark| value(&number::plain(line.cell(k), mark)?));
            readings
                .find(|&count| count >= 0.0 && (2.0 * count).fract() == 0.0)
                .ok_or_else(|| bad(k))
        };
        let [wins, losses, draws, games] = self.counts.map(|k| k.map(count).transpose());
        let total = [&wins, &losses, &draws].into_iter().flatten().flatten().sum::<f64>();
        if let Some(payoff) = self.payoff {
            let is_unplayed =
                games == Ok(Some(0.0)) || losses == Ok(Some(0.0)) && wins == losses && total == 0.0;
            return Ok(if is_unplayed { "" } else { line.cell(payoff) }.into());
        }
        let (wins, losses, draws, games) = (wins?, losses?, draws?.unwrap_or(0.0), games?);
        let (Some(wins), Some(games)) = (wins, games.or(losses.and(Some(total)))) else {
            return Err(Problem::ListFields.at(line.line, None));
        };
        match self.counts[3] {
            Some(k) if games < total || games > total && losses.is_some() => Err(bad(k)),
            _ if games == 0.0 => Ok("".into()),
            _ => Ok(format!("{}/{games}", wins + draws / 2.0).into()),
        }
    }
}
