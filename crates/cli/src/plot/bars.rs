//! Bar charts.

use plotters::prelude::*;

use super::Chart;
use super::legend::Legend;
use super::sheet::{Drawn, SLOT, Sheet, categories, colour, fit, is_drawable, span};

/// With more categories than this, only some get a label. With more bars, none gets its figure.
const MOST_LABELS: usize = 20;

/// The characters that fit across the chart.
const COLUMNS: usize = 80;

/// A group of bars for each label, with a bar for each series.
#[derive(Default)]
pub struct BarChart<'a> {
    pub title: &'a str,
    pub x_label: &'a str,
    pub y_label: &'a str,
    pub labels: Vec<String>,
    /// Each series' name, and its height at each label.
    pub series: Vec<(String, Vec<f64>)>,
}

impl Chart for BarChart<'_> {
    fn draw<B: DrawingBackend>(&self, sheet: &Sheet<B>) -> Drawn<B> {
        let heights = self.series.iter().flat_map(|(_, heights)| heights);
        // A bar's figure stands above it.
        let y = span(heights.clone().map(|height| 1.06 * height).chain([0.0]));
        let legend = Legend::of(self.series.iter().map(|(name, _)| &**name));
        let count = self.labels.len();
        let mut chart = sheet
            .frame(self.title, legend.width())
            .build_cartesian_2d(categories(count, MOST_LABELS), y)?;
        let room = COLUMNS / count.clamp(1, MOST_LABELS);
        let label = |at: &i64| {
            self.labels.get((at / SLOT) as usize).map(|label| fit(label, room)).unwrap_or_default()
        };
        let mut mesh = chart.configure_mesh();
        sheet.dress(&mut mesh, [self.x_label, self.y_label]);
        mesh.x_label_formatter(&label).draw()?;

        let width = SLOT * 4 / 5 / self.series.len().max(1) as i64;
        let (key, lift) = (sheet.pixels(6) as i32, -(sheet.pixels(10) as i32));
        for (index, (_, heights)) in self.series.iter().enumerate() {
            let fill = shade(index);
            let lefts = (0..count as i64).map(|k| k * SLOT - SLOT * 2 / 5 + index as i64 * width);
            let bars = lefts.zip(heights.iter().copied()).filter(|bar| is_drawable(bar.1));
            chart.draw_series(
                bars.clone()
                    .map(|(left, top)| Rectangle::new([(left, 0.0), (left + width, top)], fill)),
            )?;
            if count * self.series.len() <= MOST_LABELS {
                chart.draw_series(bars.map(|(left, top)| {
                    EmptyElement::at((left + width / 2, top))
                        + Text::new(format!("{top:.3}"), (0, lift), sheet.figure())
                }))?;
            }
        }
        legend.draw(sheet, |index, [(left, y), (right, _)]| {
            sheet.area.draw(&Rectangle::new([(left, y - key), (right, y + key)], shade(index)))
        })
    }
}

/// Neighbouring series are dark and pale in turn, so that they differ in grey too.
fn shade(index: usize) -> ShapeStyle {
    colour(index).mix(if index.is_multiple_of(2) { 1.0 } else { 0.45 }).filled()
}
