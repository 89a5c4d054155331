//! The game that a grid of cells makes. Each cell is read, skipped, filled in or refused.

use ndarray::ArrayView2;

use super::chart::Chart;
use super::grid::{At, Grid, Kind};
use super::holes::Holes;
use super::note::Note;
use super::payoffs::Payoffs;
use super::{LabelledGame, Labels, Problem, cell, excerpt, notation, summary};
use crate::{Error, Game};

pub(super) fn read(grid: &Grid, mut labels: Labels) -> Result<LabelledGame, Error> {
    Game::check_shape(grid.shape[0], grid.shape[1])?;
    let is_paired = cell::are_paired(grid.cells().map(|(_, cell)| cell), grid.options);
    let (mut payoffs, sum) = match is_paired {
        true => notation::pairs(grid, &mut labels)?,
        false => (notation::amounts(grid, &mut labels)?, None),
    };
    let values = ArrayView2::from_shape(grid.shape, &payoffs.values).expect("it has every cell");
    let mut chart = Chart::find(values, &labels);
    let (all_labels, choice) = (labels.clone(), grid.options.summaries);
    let ([rows, columns], question) = match grid.kind {
        Kind::Table => summary::strategies(values, &chart, &mut labels, choice),
        _ => (grid.shape.map(|count| (0..count).collect()), None),
    };
    chart.entrants.retain(|[i, j]| rows.binary_search(i).and(columns.binary_search(j)).is_ok());
    let kept = rows.iter().flat_map(|&i| columns.iter().map(move |&j| [i, j]));
    let is_whole = [rows.len(), columns.len()] == grid.shape && !values.iter().any(|p| p.is_nan());
    let is_spoilt = |&at: &At| values[at].is_nan() && !cell::is_blank((grid.text)(at));
    if let Some(at) = kept.clone().take_while(|_| !is_whole).find(is_spoilt) {
        return Err((grid.fail)(at, cell::diagnose((grid.text)(at), is_paired)));
    }
    let win = check_scale(grid, kept.clone(), values, &mut labels)?.then_some(1.0);
    let win = if let Kind::List(stated) = grid.kind { stated.or(win) } else { win };
    let total = chart.total(values, sum.or(win));
    let are_lost = chart.entrants.len() > 2 && chart.entrants.iter().all(|&at| values[at] == 0.0);
    labels.note((are_lost && matches!(total, Some(1.0 | 100.0))).then_some(Note::LostMirrors));

    if !is_whole {
        let holes = Holes::new(grid, &payoffs, &chart, total, win);
        let mut game = Payoffs::default();
        for at in kept {
            if values[at].is_nan() {
                let fail = |problem| (grid.fail)(at, problem);
                let (plain, note) = holes.fill(at, &all_labels).map_err(fail)?;
                labels.note([note]);
                game.push(Some(&plain)).map_err(fail)?;
            } else {
                game.copy(&payoffs, grid.index(at));
            }
        }
        payoffs = game;
    }
    if let Some((at, problem)) = question {
        return Err((grid.fail)(at, problem));
    }
    let repeated = [&labels.rows, &labels.columns]
        .map(|side| cell::repeated(side.iter().flatten().map(String::as_str)).map(excerpt));
    labels.note(repeated.into_iter().flatten().map(Note::SharedLabel));
    Ok(LabelledGame { game: payoffs.into_game(columns.len())?, labels })
}

/// Whether the payoffs are rates in percent. One among many that lacks its sign is a slip.
fn check_scale(
    grid: &Grid,
    kept: impl Iterator<Item = At> + Clone,
    values: ArrayView2<f64>,
    labels: &mut Labels,
) -> Result<bool, Error> {
    let is_percentage = |&at: &At| cell::is_percentage((grid.text)(at));
    if !kept.clone().take(notation::SAMPLE).any(|at| is_percentage(&at)) {
        return Ok(false);
    }
    let percentages = kept.clone().filter(is_percentage).take(3).count();
    let mut others = kept.filter(|at| !is_percentage(at) && !values[*at].is_nan());
    if let Some(at) = others.clone().find(|&at| values[at].abs() > 1.0) {
        if others.nth(1).is_none() && percentages > 2 {
            return Err(grid.quote(at, Problem::NoPercentSign));
        }
        labels.note([Note::MixedScales]);
    }
    Ok(!values.iter().any(|&value| value < 0.0))
}
