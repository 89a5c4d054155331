//! Line charts.

use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::Chart;
use super::sheet::{Drawn, INK, Sheet, colour, fit, is_drawable, span};

/// A line of up to this many points has each one marked.
const MARKED_POINTS: usize = 40;

/// With more lines than this, the axis runs on to make room for the legend.
const FEW_LINES: usize = 2;

pub struct Series {
    pub name: String,
    pub stroke: Stroke,
    pub points: Vec<(f64, f64)>,
}

/// A line in a colour of its own, or in ink as a reference for the others.
#[derive(Clone, Copy, PartialEq)]
pub enum Stroke {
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
    pub series: Vec<Series>,
}

impl Chart for LineChart<'_> {
    fn draw<B: DrawingBackend>(&self, sheet: &Sheet<B>) -> Drawn<B> {
        let xs = self.series.iter().flat_map(|series| self.shown(series)).map(|point| point.0);
        let x = span(xs.map(|x| if self.log_x { x.ln() } else { x }));
        let end = x.end + if self.series.len() > FEW_LINES { 0.6 * (x.end - x.start) } else { 0.0 };
        if self.log_x {
            let range = x.start.exp()..end.exp();
            // plotters' own ticks start at a power of ten, and crowd towards the next.
            let steps: &[f64] =
                if range.end > 1e4 * range.start { &[1.0] } else { &[1.0, 2.0, 5.0] };
            let ticks = (-150..150)
                .flat_map(|power| steps.iter().map(move |step| step * 10f64.powi(power)));
            let ticks = ticks.filter(|tick| range.contains(tick)).collect();
            return self.draw_along(sheet, range.log_scale().with_key_points(ticks));
        }
        self.draw_along(sheet, x.start..end)
    }
}

impl LineChart<'_> {
    fn shown<'s>(&self, series: &'s Series) -> impl Iterator<Item = (f64, f64)> + use<'s> {
        let least = if self.log_x { 1e-150 } else { f64::MIN };
        series
            .points
            .iter()
            .copied()
            .filter(move |&(x, y)| x > least && is_drawable(x) && is_drawable(y))
    }

    fn draw_along<B: DrawingBackend, X>(&self, sheet: &Sheet<B>, x: X) -> Drawn<B>
    where
        X: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
    {
        let y = span(self.series.iter().flat_map(|series| self.shown(series)).map(|point| point.1));
        let margin = (y.end - y.start) / 25.0;
        let mut chart =
            sheet.frame(self.title, 36).build_cartesian_2d(x, y.start - margin..y.end + margin)?;
        let mut mesh = chart.configure_mesh();
        sheet.dress(&mut mesh, [self.x_label, self.y_label]);
        mesh.x_label_formatter(&|x| format!("{}", *x as f32)).draw()?;

        let [dash, dot, key] = [7, 3, 20].map(|length| sheet.pixels(length) as i32);
        for (index, series) in self.series.iter().enumerate() {
            let style = match series.stroke {
                Stroke::Colour => colour(index).stroke_width(sheet.pixels(2)),
                Stroke::Solid | Stroke::Dashed => INK.stroke_width(sheet.pixels(3)),
            };
            // A solid line is drawn a segment at a time, since a bitmap's sharp turns grow spikes.
            let points: Vec<(f64, f64)> = self.shown(series).collect();
            let (drawn, key) = if series.stroke == Stroke::Dashed {
                (
                    chart.draw_series(DashedLineSeries::new(points.clone(), dash, dash, style))?,
                    [dash, key],
                )
            } else {
                (
                    chart
                        .draw_series(points.windows(2).map(|ends| PathElement::new(ends, style)))?,
                    [key, key],
                )
            };
            drawn.label(fit(&series.name, 40)).legend(move |(x, y)| {
                DashedPathElement::new([(x, y), (x + key[1], y)], key[0], key[0], style)
            });
            if points.len() <= MARKED_POINTS {
                chart.draw_series(points.iter().map(|&at| Circle::new(at, dot, style.filled())))?;
            }
        }
        sheet.legend(&mut chart)
    }
}
