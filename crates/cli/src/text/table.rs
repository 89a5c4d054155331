//! A table whose columns line up, whatever the script of its cells.

use std::fmt::{self, Display};
use std::iter::repeat_n;

use unicode_width::UnicodeWidthStr;

use base::words::sanitise;

/// Rows of sanitised cells, aligned to the right. Print it with `write!(out, "{table}")`.
pub struct TextTable {
    rows: Vec<Vec<String>>,
    left: Vec<usize>,
}

impl TextTable {
    /// A table with these column titles. With none, it has no title row.
    pub fn new(titles: impl IntoIterator<Item = impl Display>) -> Self {
        let mut table = Self { rows: Vec::new(), left: Vec::new() };
        table.row(titles);
        table.rows.retain(|titles| !titles.is_empty());
        table
    }

    /// Aligns these columns, counted from 0, to the left: for names and bars.
    #[must_use]
    pub fn left(mut self, columns: impl IntoIterator<Item = usize>) -> Self {
        self.left.extend(columns);
        self
    }

    /// Adds a row.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Display>) {
        self.rows.push(cells.into_iter().map(|cell| sanitise(&cell.to_string())).collect());
    }

    /// Lays out one row in columns of these `widths`. A table too large to hold calls this for each row.
    pub fn line(
        cells: impl IntoIterator<Item = impl AsRef<str>>,
        widths: &[usize],
        left: &[usize],
    ) -> String {
        let mut line = String::new();
        for (column, (cell, width)) in cells.into_iter().zip(widths).enumerate() {
            let padding = width.saturating_sub(cell.as_ref().width());
            let before = if left.contains(&column) { 0 } else { padding };
            line.extend(repeat_n(' ', before));
            line.push_str(cell.as_ref());
            line.extend(repeat_n(' ', padding - before + 2));
        }
        line.truncate(line.trim_end().len());
        line
    }
}

impl Display for TextTable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut widths = vec![0; self.rows.iter().map(Vec::len).max().unwrap_or(0)];
        for row in &self.rows {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.width().max(*width);
            }
        }
        self.rows
            .iter()
            .try_for_each(|row| writeln!(out, "{}", Self::line(row, &widths, &self.left)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_line_up() {
        let mut table = TextTable::new(["name", "p"]).left([0]);
        table.row(["剪刀石", "0.25"]);
        table.row(["a", "1"]);
        assert_eq!(table.to_string(), "name       p\n剪刀石  0.25\na          1\n");
    }
}
