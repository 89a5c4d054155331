//! Bar charts.

use plotters_backend::DrawingBackend;

use super::Chart;
use super::axes::{Frame, Scale};
use super::canvas::{Canvas, Colour, Drawn, LABEL};
use super::font::Style;

/// The share of a category's width that its bars fill.
const FILL: f64 = 0.8;
/// Where labels would have fewer pixels than this, only every few categories get one.
const LEAST_LABEL_ROOM: f64 = 34.0;

/// A group of bars for each label, with a bar for each series.
#[derive(Default)]
pub struct BarChart<'a> {
    pub title: &'a str,
    pub x_label: &'a str,
    pub y_label: &'a str,
    pub labels: Vec<String>,
    /// Each series' name (empty for no legend), and its height at each label.
    pub series: Vec<(String, Vec<f64>)>,
}

impl Chart for BarChart<'_> {
    fn draw<B: DrawingBackend>(&self, canvas: &mut Canvas<B>) -> Drawn<B> {
        let heights = self.series.iter().flat_map(|(_, heights)| heights);
        let y = Scale::around(heights.map(|height| 1.08 * height).chain([0.0]), false);
        canvas.title(self.title)?;
        let frame = Frame::below(canvas.legend(self.series.iter().map(|(name, _)| &**name))?);
        frame.y_axis(canvas, self.y_label, &y.ticks(0.0), true)?;

        let slot = 1.0 / self.labels.len().max(1) as f64;
        let width = FILL * slot / self.series.len() as f64;
        let pixels = frame.right - frame.left;
        for (index, (_, heights)) in self.series.iter().enumerate() {
            let bars = heights.iter().take(self.labels.len()).enumerate();
            for (category, &height) in bars.filter(|(_, height)| height.is_finite()) {
                let left = (category as f64 + (1.0 - FILL) / 2.0) * slot + index as f64 * width;
                let foot = frame.at(left, y.share(0.0));
                let head = frame.at(left + width.max(1.0 / pixels), y.share(height));
                canvas.rectangle(foot, head, Colour::of_series(index))?;
                let (figure, style) = (format!("{height:.3}"), Style { size: 11.0, ..LABEL });
                if style.width(&figure) <= width * pixels {
                    let above = head.1 - 9.0 * height.signum();
                    canvas.text(&figure, (foot.0.midpoint(head.0), above), style)?;
                }
            }
        }

        let stride = (LEAST_LABEL_ROOM / (slot * pixels)).ceil();
        let room = stride * slot * pixels;
        let ticks: Vec<_> = (self.labels.iter().enumerate().step_by(stride as usize))
            .map(|(category, label)| ((category as f64 + 0.5) * slot, LABEL.fit(label, room)))
            .collect();
        frame.x_axis(canvas, self.x_label, &ticks, false)
    }
}
