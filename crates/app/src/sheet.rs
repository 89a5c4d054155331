//! Tables as CSV, Markdown or LaTeX, written a cell at a time.

use std::io::{self, Write};

use base::words::sanitise;
use serde::Deserialize;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Markup {
    Csv,
    Markdown,
    Latex,
}

impl Markup {
    /// Words, which stay words whatever characters they hold.
    pub fn words(self, text: &str) -> String {
        let text = sanitise(text);
        let escape = |c: char| match (self, c) {
            (Self::Latex, '\\') => r"$\backslash$".to_owned(),
            (Self::Latex, '~' | '^') => format!(r"\{c}{{}}"),
            (Self::Latex, '<' | '>' | '|') => format!("${c}$"),
            // At the start of a row, these two would belong to the `\\` before it.
            (Self::Latex, '[' | '*') => format!("{{{c}}}"),
            (Self::Latex, _) if "{}$&#_%".contains(c) => format!(r"\{c}"),
            (Self::Markdown, _) if r"\|*_`[]<>&~$".contains(c) => format!(r"\{c}"),
            _ => c.to_string(),
        };
        (self == Self::Csv && is_misread(&text))
            .then(|| "'".to_owned())
            .into_iter()
            .chain(text.chars().map(escape))
            .collect()
    }

    /// A number that is already in digits.
    pub fn figure(self, digits: String) -> String {
        if self == Self::Latex && digits.starts_with('-') { format!("${digits}$") } else { digits }
    }

    /// An exact number. In CSV it is text, to stand beside a decimal: a spreadsheet would take `7/12`
    /// for a date, and round a long whole number.
    pub fn fraction(self, exact: &str) -> String {
        match (self, exact.split_once('/')) {
            (Self::Csv, _) => format!("'{exact}"),
            (Self::Latex, Some((over, under))) => format!(r"$\frac{{{over}}}{{{under}}}$"),
            _ => exact.to_owned(),
        }
    }

    /// The title of the fractions that stand beside the decimals under `title`.
    pub fn exact_title(title: &str) -> String {
        format!("{title} (exact)")
    }

    /// A written table under its caption. CSV has no place for one.
    pub fn captioned(self, table: &str, caption: &str) -> String {
        let caption = self.words(caption);
        match self {
            Self::Csv => table.to_owned(),
            Self::Markdown => format!("Table: {caption}\n\n{table}"),
            Self::Latex => format!(
                "\\begin{{table}}\n\\centering\n\\caption{{{caption}}}\n{table}\\end{{table}}\n"
            ),
        }
    }

    /// Writes spelt cells, under at least one title. The columns of `words`, from 0, stand to the left.
    pub fn write<Row: IntoIterator<Item = String>>(
        self,
        out: &mut dyn Write,
        words: &[usize],
        titles: Vec<String>,
        mut rows: impl Iterator<Item = Row>,
    ) -> io::Result<()> {
        let is_left: Vec<bool> = (0..titles.len()).map(|column| words.contains(&column)).collect();
        match self {
            Self::Csv => {
                let mut sheet = csv::Writer::from_writer(out);
                sheet.write_record(titles).map_err(as_it_was)?;
                rows.try_for_each(|row| sheet.write_record(row)).map_err(as_it_was)?;
                sheet.flush()
            }
            Self::Markdown => {
                let marks = ["| ", " | ", " |"];
                line(out, marks, titles)?;
                line(
                    out,
                    marks,
                    is_left.iter().map(|&left| if left { ":--" } else { "--:" }.into()),
                )?;
                rows.try_for_each(|row| line(out, marks, row))
            }
            Self::Latex => {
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

/// Whether a spreadsheet would run these words as a formula, or take them for a date or a time.
fn is_misread(words: &str) -> bool {
    let is_date = words.contains(['/', '-', ':'])
        && words.chars().all(|c| c.is_ascii_digit() || "/-:. ".contains(c));
    is_date || words.starts_with(['=', '+', '-', '@'])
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
        let spelt = |markup: Markup| markup.words("=a_b|50%\n[x]");
        assert_eq!(spelt(Markup::Csv), "'=a_b|50% [x]");
        assert_eq!(
            ["1/2", "3-4", "3x4", "12336"].map(|words| Markup::Csv.words(words)),
            ["'1/2", "'3-4", "3x4", "12336"]
        );
        assert_eq!(spelt(Markup::Markdown), r"=a\_b\|50% \[x\]");
        assert_eq!(spelt(Markup::Latex), r"=a\_b$|$50\% {[}x]");
    }
}
