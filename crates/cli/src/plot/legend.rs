//! The names of a chart's series, beside it, where they cover nothing and take nothing from its axes.

use plotters::prelude::DrawingBackend;
use plotters::style::text_anchor::HPos;

use super::sheet::{Drawn, SIZE, Sheet, fit};

/// The characters in a name, and on one of its lines.
const MOST_CHARACTERS: usize = 60;
const COLUMNS: usize = 20;
/// The width of a character, of the key before a name, and of the room on either side of it.
const CHARACTER: u32 = 8;
const KEY: u32 = 36;
const GAP: u32 = 10;
const TOP: u32 = 64;
const LINE: u32 = 17;

/// Each name's lines, and its place among the series. A series without a name is left out.
pub struct Legend(Vec<(usize, Vec<String>)>);

impl Legend {
    pub fn of<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let lines = |name| {
            textwrap::wrap(&fit(name, MOST_CHARACTERS), COLUMNS)
                .into_iter()
                .map(String::from)
                .collect()
        };
        Self(
            names
                .enumerate()
                .filter(|(_, name)| !name.is_empty())
                .map(|(index, name)| (index, lines(name)))
                .collect(),
        )
    }

    /// The room that it takes at the right of the sheet.
    pub fn width(&self) -> u32 {
        let longest =
            self.0.iter().flat_map(|(_, lines)| lines).map(|line| line.chars().count()).max();
        KEY + longest.map_or(0, |longest| 3 * GAP + CHARACTER * longest as u32)
    }

    /// `key` draws the sign of a series between two ends.
    pub fn draw<B: DrawingBackend>(
        &self,
        sheet: &Sheet<B>,
        key: impl Fn(usize, [(i32, i32); 2]) -> Drawn<B>,
    ) -> Drawn<B> {
        let (left, mut y) = (SIZE.0 - self.width() + GAP, TOP);
        for (index, lines) in &self.0 {
            key(*index, [left, left + KEY].map(|x| sheet.point([x, y])))?;
            for line in lines {
                sheet.write(line, sheet.font(16), HPos::Left, [left + KEY + GAP, y])?;
                y += LINE;
            }
            y += GAP / 2;
        }
        Ok(())
    }
}
