//! Tables as text, CSV, Markdown or LaTeX, written a cell at a time.

use std::fmt::Write as _;
use std::io::{self, Write};

use clap::{Args, ValueEnum};

use crate::text::{Table, sanitise};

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

/// How to spell a table, for any command to flatten into its own arguments.
#[derive(Args, Clone, Copy)]
pub struct Style {
    /// How to print the table. All but text print it bare; --json takes its place
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,

    /// Decimals to print, also in place of fractions [default: a few; in CSV, all]
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u8).range(0..=17))]
    pub digits: Option<u8>,
}

impl Style {
    pub fn is_bare(self) -> bool {
        self.format != Format::Text
    }

    /// Words, which stay words whatever characters they hold.
    pub fn words(self, text: &str) -> String {
        let text = sanitise(text);
        let escape = |c: char| match (self.format, c) {
            (Format::Latex, '\\') => r"$\backslash$".to_owned(),
            (Format::Latex, '~' | '^') => format!(r"\{c}{{}}"),
            (Format::Latex, '<' | '>' | '|') => format!("${c}$"),
            // At the start of a row, these two would belong to the `\\` before it.
            (Format::Latex, '[' | '*') => format!("{{{c}}}"),
            (Format::Latex, _) if "{}$&#_%".contains(c) => format!(r"\{c}"),
            (Format::Markdown, _) if r"\|*_`[]<>&~$".contains(c) => format!(r"\{c}"),
            _ => c.to_string(),
        };
        // A spreadsheet would run a cell that starts like a formula.
        let is_formula = self.format == Format::Csv && text.starts_with(['=', '+', '-', '@']);
        is_formula.then(|| "'".to_owned()).into_iter().chain(text.chars().map(escape)).collect()
    }

    /// A number, with `usual` decimals unless the style says otherwise.
    pub fn figure(self, value: f64, usual: usize) -> String {
        // With room from the start: growing takes as long as the digits do.
        let mut figure = String::with_capacity(32);
        match (self.digits, self.format) {
            (None, Format::Csv) => write!(figure, "{value}"),
            (digits, _) => write!(figure, "{value:.*}", digits.map_or(usual, usize::from)),
        }
        .expect("a string takes any text");
        match figure.strip_prefix('-') {
            Some(zero) if zero.bytes().all(|byte| matches!(byte, b'0' | b'.')) => zero.to_owned(),
            Some(_) if self.format == Format::Latex => format!("${figure}$"),
            _ => figure,
        }
    }

    /// A number of any size, as `4.975e-5`.
    pub fn scientific(self, value: f64, usual: usize) -> String {
        let figure = format!("{value:.*e}", self.digits.map_or(usual, usize::from));
        match (self.format, figure.split_once('e')) {
            (Format::Csv, _) if self.digits.is_none() => value.to_string(),
            _ if value == 0.0 => "0".to_owned(),
            (Format::Latex, Some((digits, power))) => format!(r"${digits} \times 10^{{{power}}}$"),
            _ => figure,
        }
    }

    pub fn fraction(self, exact: &str) -> String {
        match exact.split_once('/').filter(|_| self.format == Format::Latex) {
            Some((over, under)) => format!(r"$\frac{{{over}}}{{{under}}}$"),
            None => exact.to_owned(),
        }
    }

    /// Marks a figure as simulated, except where a program is to read it.
    pub fn roughly(self, figure: String) -> String {
        match self.format {
            Format::Text => format!("~{figure}"),
            Format::Csv => figure,
            Format::Markdown => format!(r"\~{figure}"),
            Format::Latex => format!(r"$\sim${figure}"),
        }
    }

    /// Writes spelt cells, the titles first. The columns of `words`, from 0, stand to the left.
    pub fn write<Row: IntoIterator<Item = String>>(
        self,
        out: &mut dyn Write,
        words: &[usize],
        rows: impl IntoIterator<Item = Row>,
    ) -> io::Result<()> {
        let mut rows = rows.into_iter();
        let titles = Vec::from_iter(rows.next().into_iter().flatten());
        let is_left: Vec<bool> = (0..titles.len()).map(|column| words.contains(&column)).collect();
        match self.format {
            Format::Text => {
                let mut table = Table::new(titles).left(words.iter().copied());
                rows.for_each(|row| table.row(row));
                write!(out, "{table}")
            }
            Format::Csv => {
                let mut sheet = csv::Writer::from_writer(out);
                sheet.write_record(titles).map_err(as_it_was)?;
                rows.try_for_each(|row| sheet.write_record(row)).map_err(as_it_was)?;
                sheet.flush()
            }
            Format::Markdown => {
                let marks = ["| ", " | ", " |"];
                line(out, marks, titles)?;
                line(
                    out,
                    marks,
                    is_left.iter().map(|&left| if left { ":--" } else { "--:" }.into()),
                )?;
                rows.try_for_each(|row| line(out, marks, row))
            }
            Format::Latex => {
                let (marks, side) = (["", " & ", r" \\"], |left| if left { 'l' } else { 'r' });
                let runs = is_left[1..].chunk_by(|a, b| a == b);
                let others: String =
                    runs.map(|run| format!("*{{{}}}{{{}}}", run.len(), side(run[0]))).collect();
                writeln!(out, r"\begin{{tabular}}{{{}|{others}}}", side(is_left[0]))?;
                line(out, marks, titles)?;
                writeln!(out, r"\hline")?;
                rows.try_for_each(|row| line(out, marks, row))?;
                writeln!(out, r"\end{{tabular}}")
            }
        }
    }
}

fn line(
    out: &mut dyn Write,
    [start, between, end]: [&str; 3],
    cells: impl IntoIterator<Item = String>,
) -> io::Result<()> {
    for (index, cell) in cells.into_iter().enumerate() {
        out.write_all(if index == 0 { start } else { between }.as_bytes())?;
        out.write_all(cell.as_bytes())?;
    }
    writeln!(out, "{end}")
}

/// The writer's own conversion would hide that a pipe has closed.
fn as_it_was(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_stay_words() {
        let spelt = |format| Style { format, digits: None }.words("=a_b|50%\n[x]");
        assert_eq!(spelt(Format::Csv), "'=a_b|50% [x]");
        assert_eq!(spelt(Format::Markdown), r"=a\_b\|50% \[x\]");
        assert_eq!(spelt(Format::Latex), r"=a\_b$|$50\% {[}x]");
    }
}
