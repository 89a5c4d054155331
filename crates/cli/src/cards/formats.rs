//! A table of the card game as text, CSV, Markdown or LaTeX, written a cell at a time.

use std::fmt::Write as _;
use std::io::{self, Write};

use cardgame::Table;
use clap::ValueEnum;

/// Enough to tell 53.885% from its neighbours.
const DECIMALS: usize = 5;

/// A text column is padded to at most this width, so that one long fraction does not bloat the rest.
const MAX_WIDTH: usize = 60;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Csv,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
}

/// A table, and how to spell it.
pub struct Cells<'a> {
    table: &'a Table,
    format: Format,
    decimals: Option<usize>,
}

impl<'a> Cells<'a> {
    pub fn new(table: &'a Table, format: Format, decimals: Option<usize>) -> Self {
        Self { table, format, decimals }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (rows, columns) = self.table.values.dim();
        let (start, between, end) = match self.format {
            Format::Text => ("", "  ", ""),
            Format::Csv => ("", ",", ""),
            Format::Markdown => ("| ", " | ", " |"),
            Format::Latex => ("", " & ", r" \\"),
        };
        let corner = match self.format {
            Format::Text | Format::Csv => r"n\m",
            Format::Markdown => r"n \\ m",
            Format::Latex => r"$n \backslash m$",
        };
        let (label_width, widths) = self.widths(corner);
        let line = |out: &mut dyn Write, label: &str, cell: &dyn Fn(usize) -> String| {
            write!(out, "{start}{label:>label_width$}")?;
            for m in 0..columns {
                let (cell, width) = (cell(m), widths.get(m).copied().map_or(0, usize::from));
                let padding = &[b' '; MAX_WIDTH][..width.saturating_sub(cell.len())];
                out.write_all(between.as_bytes())?;
                out.write_all(padding)?;
                out.write_all(cell.as_bytes())?;
            }
            writeln!(out, "{end}")
        };

        if self.format == Format::Latex {
            writeln!(out, r"\begin{{tabular}}{{r|*{{{columns}}}{{r}}}}")?;
        }
        line(out, corner, &|m| m.to_string())?;
        match self.format {
            Format::Markdown => line(out, "--:", &|_| "--:".to_owned())?,
            Format::Latex => writeln!(out, r"\hline")?,
            Format::Text | Format::Csv => {}
        }
        for n in 0..rows {
            line(out, &n.to_string(), &|m| self.cell(n, m))?;
        }
        if self.format == Format::Latex {
            writeln!(out, r"\end{{tabular}}")?;
        }
        Ok(())
    }

    /// The widths of the row labels and of each column. Only text is padded.
    fn widths(&self, corner: &str) -> (usize, Vec<u8>) {
        if self.format != Format::Text {
            return (0, Vec::new());
        }
        let columns = self.table.values.columns().into_iter().enumerate();
        let widths = columns.map(|(m, column)| {
            // Among decimals only a minus sign makes a difference, so the least is the longest.
            let rows = 0..column.len();
            let longest = match &self.table.exact {
                Some(_) => rows.map(|n| self.cell(n, m).len()).max(),
                None => (rows.min_by(|&a, &b| column[a].total_cmp(&column[b])))
                    .map(|n| self.cell(n, m).len()),
            };
            longest.unwrap_or(0).clamp(m.to_string().len(), MAX_WIDTH) as u8
        });
        (self.table.deck.n().to_string().len().max(corner.len()), widths.collect())
    }

    fn cell(&self, n: usize, m: usize) -> String {
        let (value, latex) = (self.table.values[[n, m]], self.format == Format::Latex);
        if let (Some(exact), None) = (&self.table.exact, self.decimals) {
            return match exact[[n, m]].split_once('/') {
                Some((over, under)) if latex => format!(r"$\frac{{{over}}}{{{under}}}$"),
                _ => exact[[n, m]].clone(),
            };
        }
        // With room from the start: growing takes as long as the digits do.
        let mut figure = String::with_capacity(32);
        match (self.decimals, self.format) {
            (None, Format::Csv) => write!(figure, "{value}"),
            (decimals, _) => write!(figure, "{value:.*}", decimals.unwrap_or(DECIMALS)),
        }
        .expect("a string takes any text");
        match figure.strip_prefix('-') {
            Some(zero) if zero.bytes().all(|byte| matches!(byte, b'0' | b'.')) => zero.to_owned(),
            Some(_) if latex => format!("${figure}$"),
            _ => figure,
        }
    }
}
