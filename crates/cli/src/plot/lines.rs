//! Line charts.

use std::ops::Range;

use plotters::coord::combinators::{LogCoord, WithKeyPoints};
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;

use super::Chart;
use super::legend::Legend;
use super::pen::Pen;
use super::sheet::{Drawn, Sheet, is_drawable, span};

/// A line of up to this many points has each one marked.
const MARKED_POINTS: usize = 40;

/// A longer one has about so many marks.
const SPARSE_MARKS: usize = 8;

#[derive(Default)]
pub struct Series {
    /// A line without a name is left out of the legend.
    pub name: String,
    pub stroke: Stroke,
    pub points: Vec<(f64, f64)>,
    /// For any x, the least and the most that y was seen to be.
    pub spreads: Vec<(f64, [f64; 2])>,
}

/// A line with a colour, dashes and marks of its own, or in ink as a reference for the others.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stroke {
    #[default]
    Colour,
    Solid,
    Dashed,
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
    fn draw<B: DrawingBackend>(&self, sheet: &Sheet<B>) -> Drawn<B> {
        let xs = self.series.iter().flat_map(|series| self.shown(series)).map(|point| point.0);
        let x = span(xs.map(|x| if self.log_x { x.ln() } else { x }));
        let margin = (x.end - x.start) / 50.0;
        let x = x.start - margin..x.end + margin;
        if self.log_x { self.draw_along(sheet, logarithmic(x)) } else { self.draw_along(sheet, x) }
    }
}

/// The axis between the exponentials of two numbers.
fn logarithmic(logs: Range<f64>) -> WithKeyPoints<LogCoord<f64>> {
    let range = logs.start.exp()..logs.end.exp();
    // plotters' own ticks start at a power of ten, and crowd towards the next.
    let steps: &[f64] = if range.end > 1e4 * range.start { &[1.0] } else { &[1.0, 2.0, 5.0] };
    let stride = ((range.end / range.start).log10() / 10.0).ceil().max(1.0) as i32;
    let powers = (-150..150).filter(|power| power % stride == 0);
    let ticks = powers.flat_map(|power| steps.iter().map(move |step| step * 10f64.powi(power)));
    let ticks = ticks.filter(|tick| range.contains(tick)).collect();
    range.log_scale().with_key_points(ticks)
}

/// A tick's number, in powers of ten where it would be long.
fn tick(at: &f64) -> String {
    let at = *at as f32;
    if at == 0.0 || (1e-3..1e5).contains(&at.abs()) { format!("{at}") } else { format!("{at:e}") }
}

impl LineChart<'_> {
    fn shown<'s>(&self, series: &'s Series) -> impl Iterator<Item = (f64, f64)> + use<'s> {
        let [left, floor] = [self.log_x, self.log_y].map(|log| if log { 1e-150 } else { f64::MIN });
        series
            .points
            .iter()
            .copied()
            .filter(move |&(x, y)| x > left && y > floor && is_drawable(x) && is_drawable(y))
    }

    fn draw_along<B: DrawingBackend, X>(&self, sheet: &Sheet<B>, x: X) -> Drawn<B>
    where
        X: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
    {
        let ys = self.series.iter().flat_map(|series| self.shown(series)).map(|point| point.1);
        let ys = ys.chain(
            self.series.iter().flat_map(|series| &series.spreads).flat_map(|spread| spread.1),
        );
        let y = span(ys.map(|y| if self.log_y { y.ln() } else { y }));
        let margin = (y.end - y.start) / 25.0;
        let y = y.start - margin..y.end + margin;
        if self.log_y { self.draw_on(sheet, x, logarithmic(y)) } else { self.draw_on(sheet, x, y) }
    }

    fn draw_on<B: DrawingBackend, X, Y>(&self, sheet: &Sheet<B>, x: X, y: Y) -> Drawn<B>
    where
        X: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
        Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
    {
        let legend = Legend::of(self.series.iter().map(|series| &*series.name));
        let mut chart = sheet.frame(self.title, legend.width()).build_cartesian_2d(x, y)?;
        let mut mesh = chart.configure_mesh();
        sheet.dress(&mut mesh, [self.x_label, self.y_label]);
        if self.log_y {
            mesh.y_label_formatter(&tick);
        }
        mesh.x_label_formatter(&tick).draw()?;

        let mut coloured = 0..;
        let pen = |series: &Series| match series.stroke {
            Stroke::Colour => Pen::coloured(coloured.next().unwrap_or_default()),
            Stroke::Solid => Pen::SOLID,
            Stroke::Dashed => Pen::DASHED,
        };
        let pens = Vec::from_iter(self.series.iter().map(pen));
        let pixels =
            |series| Vec::from_iter(self.shown(series).map(|point| chart.backend_coord(&point)));
        // Every line goes under every mark, and marks are hollow, so no series can hide another.
        self.series
            .iter()
            .zip(&pens)
            .try_for_each(|(series, pen)| pen.line(sheet, &pixels(series)))?;
        for (index, (series, pen)) in self.series.iter().zip(&pens).enumerate() {
            let points = pixels(series);
            let step = if points.len() <= MARKED_POINTS { 1 } else { points.len() / SPARSE_MARKS };
            points
                .iter()
                .skip(index % step)
                .step_by(step)
                .try_for_each(|&at| pen.mark(sheet, at))?;
            for &(x, ends) in &series.spreads {
                pen.spread(sheet, ends.map(|y| chart.backend_coord(&(x, y))))?;
            }
        }
        legend.draw(sheet, |index, [left, right]| {
            pens[index].line(sheet, &[left, right])?;
            pens[index].mark(sheet, (left.0.midpoint(right.0), left.1))
        })
    }
}
