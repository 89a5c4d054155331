//! Lines that are named at their ends, some of which stand out as references for the rest.

use plotters_backend::DrawingBackend;
use plotters_backend::text_anchor::HPos;

use super::axes::{Frame, Scale};
use super::canvas::{Canvas, Colour, Drawn, GRID, INK, LABEL, Point, WIDTH};
use super::font::Style;
use super::{Chart, Series};

const LABEL_WIDTH: f64 = 230.0;
const LABEL_HEIGHT: f64 = 17.0;
/// The length of a dash, and of the gap after it.
const DASH: f64 = 6.0;
/// The colours of the set that are not greys, which the references would be mistaken for.
const HUES: usize = 6;

/// Thin coloured lines, beside a solid and a dashed reference in ink.
pub struct LabelledLines<'a> {
    pub title: &'a str,
    pub x_label: &'a str,
    pub y_label: &'a str,
    pub solid: Series,
    pub dashed: Series,
    pub thin: Vec<Series>,
}

impl Chart for LabelledLines<'_> {
    fn draw<B: DrawingBackend>(&self, canvas: &mut Canvas<B>) -> Drawn<B> {
        let all = || self.thin.iter().chain([&self.solid, &self.dashed]);
        let points = || all().flat_map(|series| &series.points);
        let x = Scale::around(points().map(|point| point.0), false);
        let y = Scale::around(points().map(|point| point.1), false).padded();
        let frame = Frame { right: WIDTH - LABEL_WIDTH - 40.0, ..Frame::below(60.0) };
        canvas.title(self.title)?;
        frame.x_axis(canvas, self.x_label, &x.ticks(1.0), false)?;
        frame.y_axis(canvas, self.y_label, &y.ticks(0.0), true)?;

        let mut ends = Vec::new();
        for (index, series) in all().enumerate() {
            let place = |point: &Point| frame.at(x.share(point.0), y.share(point.1));
            let path: Vec<Point> = series.points.iter().map(place).collect();
            let reference = index.checked_sub(self.thin.len());
            let colour = reference.map_or(Colour::of_series(index % HUES), |_| INK);
            match reference {
                None => canvas.line(&path, colour, 2)?,
                Some(0) => canvas.line(&path, colour, 4)?,
                Some(_) => dashes(&path).try_for_each(|dash| canvas.line(&dash, colour, 4))?,
            }
            ends.extend(path.last().map(|&end| (end, &series.name, colour)));
        }

        // Each label goes as near to its line's end as those above it and below it leave room for.
        ends.sort_by(|a, b| a.0.1.total_cmp(&b.0.1));
        let spacing = LABEL_HEIGHT.min((frame.bottom - frame.top) / ends.len() as f64);
        let mut height = f64::MIN;
        for (index, &(end, name, colour)) in ends.iter().enumerate() {
            let lowest = frame.bottom - spacing * (ends.len() - 1 - index) as f64;
            height = end.1.max(height + spacing).min(lowest);
            let style = Style { align: HPos::Left, colour, size: LABEL.size.min(spacing), ..LABEL };
            canvas.line(&[end, (frame.right + 26.0, height)], GRID, 1)?;
            canvas.dot(end, colour)?;
            canvas.text(&style.fit(name, LABEL_WIDTH), (frame.right + 30.0, height), style)?;
        }
        Ok(())
    }
}

/// Cuts a path into dashes.
fn dashes(path: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    path.windows(2).flat_map(|ends| {
        let (from, (dx, dy)) = (ends[0], (ends[1].0 - ends[0].0, ends[1].1 - ends[0].1));
        let count = (dx.hypot(dy) / (2.0 * DASH)).round().max(1.0);
        let at = move |step: f64| (from.0 + dx * step / count, from.1 + dy * step / count);
        (0..count as u32).map(f64::from).map(move |step| [at(step), at(step + 0.5)])
    })
}
