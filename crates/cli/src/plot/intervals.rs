//! Estimates from 0 to 1, each with its interval.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::sheet::{Drawn, GRID, INK, Sheet, colour, fit};
use super::{Chart, SIZE};

/// The room for the titles, for the names and for the scales.
const TOP: u32 = 88;
const LEFT: u32 = 170;
const BOTTOM: u32 = 48;
const ROW: u32 = 44;
/// The room between panels.
const GAP: u32 = 30;
/// More rows than this are left out.
const MOST_ROWS: usize = 60;

/// A row for each name, and side by side a panel for each quantity.
pub struct IntervalChart<'a> {
    pub title: &'a str,
    pub panels: &'a [&'a str],
    /// Each name, with its lower end, estimate and upper end in each panel.
    pub rows: Vec<(String, Vec<[f64; 3]>)>,
}

impl Chart for IntervalChart<'_> {
    fn size(&self) -> (u32, u32) {
        (SIZE.0, TOP + self.rows.len().min(MOST_ROWS) as u32 * ROW + BOTTOM)
    }

    fn draw<B: DrawingBackend>(&self, sheet: &Sheet<B>) -> Drawn<B> {
        let (width, bottom) = ((SIZE.0 - LEFT) / self.panels.len() as u32, self.size().1 - BOTTOM);
        let rest = self.rows.len().saturating_sub(MOST_ROWS);
        let title = if rest > 0 {
            format!("{} ({rest} more not shown)", self.title)
        } else {
            self.title.into()
        };
        sheet.write(&sheet.title(&title), sheet.font(22), HPos::Center, [SIZE.0 / 2, 28])?;
        let rows =
            || (0..).map(|row| TOP + row * ROW + 2 * ROW / 3).zip(self.rows.iter().take(MOST_ROWS));
        rows().try_for_each(|(y, (name, _))| {
            sheet.write(&fit(name, 15), sheet.font(17), HPos::Right, [LEFT - GAP, y])
        })?;
        for (panel, name) in self.panels.iter().enumerate() {
            let x = |share: f64| {
                LEFT + panel as u32 * width + (share * f64::from(width - GAP)).round() as u32
            };
            sheet.write(name, sheet.font(17), HPos::Center, [x(0.5), TOP - 18])?;
            for tick in [0.0, 0.5, 1.0] {
                sheet.fill([[x(tick), TOP], [x(tick) + 1, bottom + 6]], GRID)?;
                sheet.write(
                    &tick.to_string(),
                    sheet.font(14),
                    HPos::Center,
                    [x(tick), bottom + 20],
                )?;
            }
            for (y, (_, figures)) in rows() {
                let [lower, estimate, upper] = figures[panel];
                sheet.fill([[x(lower), y - 3], [x(upper), y + 3]], colour(panel))?;
                sheet.area.draw(&Circle::new(
                    sheet.point([x(estimate), y]),
                    sheet.pixels(4),
                    INK.filled(),
                ))?;
                sheet.write(
                    &format!("{estimate:.2}"),
                    sheet.font(14),
                    HPos::Center,
                    [x(estimate), y - 15],
                )?;
            }
        }
        Ok(())
    }
}
