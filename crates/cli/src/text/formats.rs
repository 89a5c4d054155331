//! How a command spells its tables: as text, or in a markup.

use std::fmt::Write as _;
use std::io::{self, Write};

use app::sheet::Markup;
use clap::{Args, ValueEnum};

use base::words::sanitise;

use super::table::TextTable;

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
    /// How to print the table. All but text leave out the notes around it; --json takes its place
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,

    /// Decimals to print, also in place of fractions [default: a few; in CSV, all]
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u8).range(0..=17))]
    pub digits: Option<u8>,
}

impl Style {
    fn markup(self) -> Option<Markup> {
        match self.format {
            Format::Text => None,
            Format::Csv => Some(Markup::Csv),
            Format::Markdown => Some(Markup::Markdown),
            Format::Latex => Some(Markup::Latex),
        }
    }

    pub fn is_bare(self) -> bool {
        self.format != Format::Text
    }

    /// Words, which stay words whatever characters they hold.
    pub fn words(self, text: &str) -> String {
        self.markup().map_or_else(|| sanitise(text), |markup| markup.words(text))
    }

    /// A number, with `usual` decimals unless the style says otherwise.
    pub fn figure(self, value: f64, usual: usize) -> String {
        // With room from the start: growing takes as long as the digits do.
        let mut figure = String::with_capacity(32);
        match (self.digits, self.format) {
            (None, Format::Csv) => push_in_full(&mut figure, value),
            (digits, _) => write!(figure, "{value:.*}", digits.map_or(usual, usize::from))
                .expect("a string takes any text"),
        }
        match (figure.strip_prefix('-'), self.markup()) {
            (Some(zero), _) if zero.bytes().all(|byte| matches!(byte, b'0' | b'.')) => {
                zero.to_owned()
            }
            (_, Some(markup)) => markup.figure(figure),
            _ => figure,
        }
    }

    /// As [`Style::figure`], but with an exponent if the usual decimals would show too little of it.
    pub fn small_figure(self, value: f64, usual: usize) -> String {
        match self.digits.is_none() && value != 0.0 && value.abs() < 10_f64.powi(2 - usual as i32) {
            true => self.scientific(value, 3),
            false => self.figure(value, usual),
        }
    }

    /// A number of any size, as `4.975e-5`.
    pub fn scientific(self, value: f64, usual: usize) -> String {
        let figure = format!("{value:.*e}", self.digits.map_or(usual, usize::from));
        match (self.format, figure.split_once('e')) {
            (Format::Csv, _) if self.digits.is_none() => self.figure(value, usual),
            _ if value == 0.0 => "0".to_owned(),
            (Format::Latex, Some((digits, power))) => format!(r"${digits} \times 10^{{{power}}}$"),
            _ => figure,
        }
    }

    /// Whether an exact number is printed as a fraction, in place of its decimal.
    pub fn has_fractions_in_place(self) -> bool {
        self.digits.is_none() && self.format != Format::Csv
    }

    /// Whether it is printed as a fraction beside its decimal, which a spreadsheet needs.
    pub fn has_fractions_beside(self) -> bool {
        self.digits.is_none() && self.format == Format::Csv
    }

    pub fn fraction(self, exact: &str) -> String {
        self.markup().map_or_else(|| exact.to_owned(), |markup| markup.fraction(exact))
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
        if let Some(markup) = self.markup() {
            return markup.write(out, words, titles, rows);
        }
        let mut table = TextTable::new(titles).left(words.iter().copied());
        rows.for_each(|row| table.row(row));
        write!(out, "{table}")
    }
}

/// Every digit that tells a number from its neighbours.
pub fn in_full(value: f64) -> String {
    let mut text = String::new();
    push_in_full(&mut text, value);
    text
}

/// The same, added to a text.
pub fn push_in_full(text: &mut String, value: f64) {
    // Adding zero takes the sign from −0.
    let mut digits = zmij::Buffer::new();
    let digits = digits.format(value + 0.0);
    let is_whole = matches!(digits.as_bytes(), [.., b'.', b'0']);
    text.push_str(if is_whole { &digits[..digits.len() - 2] } else { digits });
}
