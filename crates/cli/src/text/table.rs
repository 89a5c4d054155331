//! A table whose columns line up, whatever the script of its cells.

use std::fmt::{self, Display};

use unicode_width::UnicodeWidthStr;

use super::sanitise;

/// Rows of sanitised cells, aligned to the right. Print it with `write!(out, "{table}")`.
pub struct Table {
    rows: Vec<Vec<String>>,
    left: Vec<usize>,
}

impl Table {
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
}

impl Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut widths = vec![0; self.rows.iter().map(Vec::len).max().unwrap_or(0)];
        for row in &self.rows {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.width().max(*width);
            }
        }
        for row in &self.rows {
            let mut line = String::new();
            for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
                let padding = " ".repeat(width - cell.width());
                if self.left.contains(&column) {
                    line.extend([cell, &padding, "  "]);
                } else {
                    line.extend([&padding, cell, "  "]);
                }
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_line_up() {
        let mut table = Table::new(["name", "p"]).left([0]);
        table.row(["剪刀石", "0.25"]);
        table.row(["a", "1"]);
        assert_eq!(table.to_string(), "name       p\n剪刀石  0.25\na          1\n");
    }
}
