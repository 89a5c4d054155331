//! The cells between a table's labels, and the account of those that hold no payoff.

use super::notation::Notation;
use super::{cell, mirror, names, summary};
use crate::Error;
use crate::read::note::Note;
use crate::read::payoffs::Payoffs;
use crate::read::place::Place;
use crate::read::sums::Sums;
use crate::read::{LabelledGame, Labels, Problem, excerpt, number};

/// A diagonal and summaries explain at most about this many holes for each row and column.
const HOLES_PER_LINE: usize = 8;

/// A cell without a payoff. It is a fault, unless it is on the diagonal or in a summary.
struct Hole {
    index: usize,
    place: Place,
    problem: Problem,
    /// Whether it is empty, struck out or marked as missing, rather than mistyped.
    is_blank: bool,
}

pub(in crate::read) struct Grid<'a> {
    text: &'a str,
    columns: usize,
    notation: Notation,
    payoffs: Payoffs,
    holes: Vec<Hole>,
    /// Where each row starts in the text.
    offsets: Vec<usize>,
    sums: Sums,
    has_scores: bool,
    has_minus: bool,
    has_dash: bool,
    /// Whether any payoff is a percentage, and whether any other is too large to be a rate.
    scales: [bool; 2],
    /// The first loss in brackets.
    loss: Option<(Place, String)>,
}

impl<'a> Grid<'a> {
    pub(in crate::read) fn new(text: &'a str, columns: usize, notation: Notation) -> Self {
        Self {
            text,
            columns,
            notation,
            payoffs: Payoffs::default(),
            holes: Vec::new(),
            offsets: Vec::new(),
            sums: Sums::default(),
            has_scores: false,
            has_minus: false,
            has_dash: false,
            scales: [false; 2],
            loss: None,
        }
    }

    /// Adds the next cell, row by row.
    pub(in crate::read) fn push(&mut self, cell: &str, place: Place) -> Result<(), Error> {
        self.begin(place);
        let pushed = if self.notation.is_paired {
            self.push_pair(cell, place)
        } else {
            self.push_amount(cell, place)
        };
        let problem = match pushed {
            Some(outcome) => return outcome.map_err(|problem| place.fail(self.text, problem)),
            None if cell::is_dash(cell) => Problem::EmptyCell,
            None if self.notation.is_paired && cell::is_amount(cell) => {
                let found = format!("{:?}", excerpt(cell));
                Problem::Expected {
                    expected: "both players' payoffs, as in the other cells",
                    found,
                }
            }
            None => number::diagnose(cell),
        };
        let is_blank = cell::is_blank(cell) || number::is_missing(cell);
        self.push_hole(Hole { index: self.payoffs.len(), place, problem, is_blank })
    }

    /// Adds a cell that the table does not have.
    pub(super) fn push_absent(&mut self, place: Place, problem: Problem) -> Result<(), Error> {
        self.begin(place);
        self.push_hole(Hole { index: self.payoffs.len(), place, problem, is_blank: true })
    }

    fn begin(&mut self, place: Place) {
        if self.payoffs.len() == self.offsets.len() * self.columns {
            self.offsets.push(place.offset);
        }
    }

    fn push_amount(&mut self, cell: &str, place: Place) -> Option<Result<(), Problem>> {
        let plain = match number::plain(cell, self.notation.mark) {
            Some(plain) => {
                self.has_minus |= plain.starts_with('-');
                plain
            }
            None if self.notation.is_accounting && cell::is_dash(cell) => {
                self.has_dash = true;
                "0".into()
            }
            None => {
                let negated = cell::amount(cell, self.notation.mark)?;
                self.loss.get_or_insert_with(|| (place, excerpt(cell)));
                negated
            }
        };
        let pushed = self.payoffs.push(&plain);
        let is_percentage = cell.ends_with('%');
        self.scales[0] |= is_percentage;
        self.scales[1] |= !is_percentage && self.payoffs.last() > 1.0;
        Some(pushed)
    }

    fn push_pair(&mut self, cell: &str, place: Place) -> Option<Result<(), Problem>> {
        let pair = cell::pair(cell)?;
        let [mine, theirs] = pair.halves.map(|half| number::plain(half, self.notation.mark));
        let (mine, theirs, index) = (mine?, theirs?, self.payoffs.len());
        self.has_scores |= pair.is_score;
        let cell = (index / self.columns, index % self.columns);
        Some(self.sums.add([&mine, &theirs], cell, place).and_then(|()| self.payoffs.push(&mine)))
    }

    fn push_hole(&mut self, hole: Hole) -> Result<(), Error> {
        let lines = hole.index / self.columns + 1 + self.columns;
        self.holes.push(hole);
        self.payoffs.push_unknown();
        if self.holes.len() > HOLES_PER_LINE * lines {
            let is_off_diagonal =
                |hole: &&Hole| hole.index / self.columns != hole.index % self.columns;
            return Err(
                self.fault(self.holes.iter().find(is_off_diagonal).unwrap_or(&self.holes[0]))
            );
        }
        Ok(())
    }

    fn fault(&self, hole: &Hole) -> Error {
        hole.place.fail(self.text, hole.problem.clone())
    }

    /// Takes out the summaries, and fills a blank diagonal.
    pub(in crate::read) fn finish(
        mut self,
        mut labels: Labels,
        summaries: Option<bool>,
    ) -> Result<LabelledGame, Error> {
        self.note_notation(&mut labels)?;
        let all = self.payoffs.view(self.columns);
        let [rows, columns] = summary::strategies(all, &mut labels, summaries)
            .map_err(|(row, problem)| problem.at(self.text, self.offsets[row], None))?;
        for (side, labelled) in [("rows", &labels.rows), ("columns", &labels.columns)] {
            if names::repeats(labelled.iter().flatten().map(String::as_str)) {
                labels
                    .notes
                    .push(format!("some {side} share a label, but each was read as a strategy"));
            }
        }
        let place = |hole: &Hole| {
            let row = rows.binary_search(&(hole.index / self.columns)).ok()?;
            Some((row, columns.binary_search(&(hole.index % self.columns)).ok()?))
        };
        let holes: Vec<_> = self.holes.iter().filter_map(|h| Some((h, place(h)?))).collect();
        let is_mirror = |&&(hole, (i, j)): &&(&Hole, (usize, usize))| hole.is_blank && i == j;
        let size = holes.iter().filter(is_mirror).count();
        let is_chart = size > 1 && (rows.len(), columns.len()) == (size, size);
        if let Some((hole, _)) = holes.iter().find(|hole| !is_chart || !is_mirror(hole)) {
            return Err(self.fault(hole));
        }
        let payoff = |i: usize, j: usize| all[(rows[i], columns[j])];
        let mut even = String::new();
        if let Some((hole, _)) = holes.first() {
            even = mirror::even_match(rows.len(), payoff, self.sums.constant())
                .ok_or_else(|| hole.place.fail(self.text, Problem::EmptyDiagonal))?;
            labels.note([Note::BlankDiagonal(even.clone())]);
        }

        let is_lost = rows.len() == columns.len() && mirror::are_lost(rows.len(), payoff);
        labels.note(is_lost.then_some(Note::LostMirrors));
        labels.note((self.scales == [true; 2]).then_some(Note::MixedScales));
        if !self.holes.is_empty() || (rows.len(), columns.len()) != all.dim() {
            let width = self.columns;
            let kept = rows.iter().flat_map(|i| columns.iter().map(move |j| i * width + j));
            self.payoffs = self.payoffs.select(kept, &even);
        }
        Ok(LabelledGame { game: self.payoffs.into_game(columns.len())?, labels })
    }

    fn note_notation(&self, labels: &mut Labels) -> Result<(), Error> {
        if self.notation.is_paired {
            let sum = self.sums.note().map_err(|(place, problem)| {
                place.fail(self.text, if self.has_scores { Problem::UnevenScores } else { problem })
            })?;
            labels.note([Note::Pairs].into_iter().chain(sum));
        }
        if let Some((place, cell)) = &self.loss {
            // Where losses have minus signs, brackets mean something else, such as a saddle point.
            if self.has_minus {
                return Err(place.fail(self.text, Problem::NotANumber(cell.clone())));
            }
            labels.note([Note::Losses(cell.clone())]);
        }
        labels.note(self.has_dash.then_some(Note::Dashes));
        Ok(())
    }
}
