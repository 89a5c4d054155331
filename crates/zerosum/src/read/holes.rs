//! What goes into a blank cell: an even match, the rest of a match that is given the other way round,
//! or the payoff that the user has given for unplayed pairs.

use std::collections::HashMap;

use cells::number;
use ndarray::ArrayView2;

use super::chart::Chart;
use super::grid::{At, Grid, Kind};
use super::note::Note;
use super::number::exact;
use super::payoffs::Payoffs;
use super::{Labels, Problem, cell, excerpt};

pub(super) struct Holes<'a, 'g> {
    grid: &'a Grid<'g>,
    payoffs: &'a Payoffs,
    /// Each entrant's column by its row, and its row by its column.
    others: [HashMap<usize, usize>; 2],
    /// What the two sides of a match add up to, and what a win is worth among win rates.
    total: Option<f64>,
    win: Option<f64>,
    is_diagonal_blank: bool,
    is_one_way: bool,
}

impl<'a, 'g> Holes<'a, 'g> {
    pub(super) fn new(
        grid: &'a Grid<'g>,
        payoffs: &'a Payoffs,
        chart: &Chart,
        total: Option<f64>,
        win: Option<f64>,
    ) -> Self {
        let values =
            ArrayView2::from_shape(grid.shape, &payoffs.values).expect("it has every cell");
        let Chart { entrants, is_named } = chart;
        let others =
            [0, 1].map(|side| entrants.iter().map(|at| (at[side], at[1 - side])).collect());
        let is_diagonal_blank = entrants.iter().all(|&at| values[at].is_nan());
        let is_one_way = *is_named && entrants.len() > 2 && chart.matches(values).next().is_none();
        Self { grid, payoffs, others, total, win: total.or(win), is_diagonal_blank, is_one_way }
    }

    /// The plain spelling of the cell's payoff, and the note that tells of it.
    pub(super) fn fill(&self, at @ [i, j]: At, labels: &Labels) -> Result<(String, Note), Problem> {
        let opposite = self.others[1].get(&j).zip(self.others[0].get(&i)).map(|(&i, &j)| [i, j]);
        let is_list = matches!(self.grid.kind, Kind::List(_));
        let is_mirror = (self.is_diagonal_blank || is_list) && opposite == Some(at);
        // In a chart that is otherwise whole, one blank is a slip.
        let is_meant = self.is_one_way || is_list || self.grid.options.unplayed.is_some();
        let reverse = opposite.map(|at| self.grid.index(at));
        let reverse = reverse.filter(|&k| is_meant && !self.payoffs.values[k].is_nan());
        match (self.total, reverse, &self.grid.options.unplayed) {
            (Some(total), ..) if is_mirror => {
                let even = (total / 2.0).to_string();
                Ok((even.clone(), Note::BlankDiagonal(even)))
            }
            (Some(total), Some(reverse), _) => {
                let rest = exact(&total.to_string()) - exact(&self.payoffs.spelling(reverse));
                Ok((rest.to_string(), Note::OneWay(total.to_string())))
            }
            (None, ..) if self.is_one_way => Err(Problem::OneWay),
            (.., Some(given)) => Ok((self.on_scale(given.trim())?, Note::Unplayed(excerpt(given)))),
            _ if is_mirror => Err(Problem::EmptyDiagonal),
            _ if opposite.is_some() || is_list => {
                Err(Problem::Unplayed([labels.row(i), labels.column(j)].map(|name| excerpt(&name))))
            }
            _ => Err(cell::diagnose((self.grid.text)(at), false)),
        }
    }

    /// The payoff's plain spelling, if it fits the others: 50 is no percentage, and 50% no rate out of 100.
    fn on_scale(&self, payoff: &str) -> Result<String, Problem> {
        let is_off = |&p: &f64| {
            self.win == Some(1.0) && p > 1.0 || self.win == Some(100.0) && p > 0.0 && p < 1.0
        };
        let plain = number::value(payoff).filter(|p| !is_off(p)).and(number::any(payoff));
        plain.map(String::from).ok_or_else(|| Problem::BadUnplayed(excerpt(payoff)))
    }
}
