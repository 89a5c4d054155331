//! Line charts.

use plotters_backend::DrawingBackend;

use super::Chart;
use super::axes::{Frame, Scale};
use super::canvas::{Canvas, Colour, Drawn};

/// A line of up to this many points has each one marked.
const MARKED_POINTS: usize = 40;

/// One line. Without a name it has no entry in the legend.
pub struct Series {
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

/// Lines over shared axes. A point that an axis cannot show, such as 0 on a logarithmic one, is left out.
#[derive(Default)]
pub struct LineChart<'a> {
    pub title: &'a str,
    pub x_label: &'a str,
    pub y_label: &'a str,
    pub log_x: bool,
    pub log_y: bool,
    pub series: Vec<Series>,
}

impl Chart for LineChart<'_> {
    fn draw<B: DrawingBackend>(&self, canvas: &mut Canvas<B>) -> Drawn<B> {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let x = Scale::around(points().map(|point| point.0), self.log_x);
        let y = Scale::around(points().map(|point| point.1), self.log_y).padded();
        let least_x_step = if points().all(|point| point.0.fract() == 0.0) { 1.0 } else { 0.0 };

        canvas.title(self.title)?;
        let frame = Frame::below(canvas.legend(self.series.iter().map(|series| &*series.name))?);
        frame.x_axis(canvas, self.x_label, &x.ticks(least_x_step), false)?;
        frame.y_axis(canvas, self.y_label, &y.ticks(0.0), true)?;
        for (index, series) in self.series.iter().enumerate() {
            let colour = Colour::of_series(index);
            let path: Vec<_> = (series.points.iter())
                .map(|point| frame.at(x.share(point.0), y.share(point.1)))
                .filter(|point| point.0.is_finite() && point.1.is_finite())
                .collect();
            canvas.line(&path, colour, 2)?;
            if path.len() <= MARKED_POINTS {
                path.iter().try_for_each(|&point| canvas.dot(point, colour))?;
            }
        }
        Ok(())
    }
}
