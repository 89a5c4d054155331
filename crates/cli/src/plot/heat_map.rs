//! Heat maps.

use plotters::prelude::*;

use super::Chart;
use super::sheet::{Drawn, GRID, INK, SLOT, Sheet, categories, fit, is_drawable, span};

/// A larger table is sampled evenly, to this many rows and columns.
const MAX_CELLS: usize = 160;
/// A table of at most so many rows and columns has its figures written in.
const MOST_FIGURES: (usize, usize) = (24, 14);

/// A table as colours, with row 0 at the top, as it is printed.
pub struct HeatMap<'a> {
    pub title: &'a str,
    /// What the columns are.
    pub x_label: &'a str,
    /// What the rows are.
    pub y_label: &'a str,
    pub rows: usize,
    pub columns: usize,
    /// Names for the rows and for the columns. Where there are none, they are numbered from 0.
    pub names: (&'a [String], &'a [String]),
    /// Whether zero divides gains from losses, and so gets the middle of two colours.
    pub is_signed: bool,
    /// The cell at a row and column. NaN leaves it blank.
    pub value: &'a dyn Fn(usize, usize) -> f64,
}

impl Chart for HeatMap<'_> {
    fn draw<B: DrawingBackend>(&self, sheet: &Sheet<B>) -> Drawn<B> {
        let cells: Vec<_> = (sample(self.rows)
            .flat_map(|row| sample(self.columns).map(move |column| (row, column))))
        .map(|(row, column)| ((self.value)(row.0, column.0), row.1, column.1))
        .collect();
        let mirrored = cells.iter().filter(|_| self.is_signed).map(|cell| -cell.0);
        let range = span(cells.iter().map(|cell| cell.0).chain(mirrored));
        let share = |value: f64| (value - range.start) / (range.end - range.start);

        // The left axis counts upwards, so the rows are drawn at the negatives of their numbers.
        let rows = categories(self.rows, 24);
        let (ends, ticks) = (rows.range(), rows.bold_points().iter().map(|tick| -tick).collect());
        let rows = (-ends.end..-ends.start).with_key_points(ticks);
        let mut chart =
            sheet.frame(self.title, 130).build_cartesian_2d(categories(self.columns, 12), rows)?;
        let name = |names: &[String], at: i64| {
            names.get((at / SLOT) as usize).map_or((at / SLOT).to_string(), |name| fit(name, 10))
        };
        let (column, row) =
            (|at: &i64| name(self.names.1, *at), |at: &i64| name(self.names.0, -at));
        let mut mesh = chart.configure_mesh();
        sheet.dress(&mut mesh, [self.x_label, self.y_label]);
        mesh.disable_mesh().x_label_formatter(&column).y_label_formatter(&row).draw()?;

        chart.draw_series(cells.iter().map(|&(value, [top, bottom], [left, right])| {
            let fill = if is_drawable(value) { self.colour(share(value)) } else { GRID };
            Rectangle::new([(left, -top), (right, -bottom)], fill.filled())
        }))?;
        if self.rows <= MOST_FIGURES.0 && self.columns <= MOST_FIGURES.1 {
            let is_tiny = range.start.abs().max(range.end.abs()) < 0.01;
            let drawable = cells.iter().filter(|cell| is_drawable(cell.0));
            chart.draw_series(drawable.map(|&(value, [top, bottom], [left, right])| {
                let style = sheet.figure().color(if is_dark(self.colour(share(value))) {
                    &WHITE
                } else {
                    &INK
                });
                let figure = if is_tiny { format!("{value:.1e}") } else { fixed(value, 3) };
                Text::new(figure, (left.midpoint(right), -top.midpoint(bottom)), style)
            }))?;
        }
        draw_key(sheet, range, |share| self.colour(share))
    }
}

impl HeatMap<'_> {
    fn colour(&self, share: f64) -> RGBColor {
        // From dark red through grey to pale blue, so that in grey too the scale runs one way.
        const DIVERGING: [RGBColor; 3] =
            [RGBColor(103, 0, 31), RGBColor(150, 150, 150), RGBColor(205, 235, 255)];
        if self.is_signed {
            DerivedColorMap::new(&DIVERGING).get_color(share)
        } else {
            ViridisRGB::get_color(share)
        }
    }
}

/// A number with so many decimals, and no sign if they round it to zero.
fn fixed(value: f64, decimals: usize) -> String {
    let is_zero = value.abs() < 0.5 / 10f64.powi(decimals as i32);
    format!("{:.decimals$}", if is_zero { 0.0 } else { value })
}

fn is_dark(RGBColor(red, green, blue): RGBColor) -> bool {
    0.3 * f64::from(red) + 0.59 * f64::from(green) + 0.11 * f64::from(blue) < 118.0
}

/// Up to `MAX_CELLS` evenly spread indices below `count`, with the first and the last. Each comes
/// with the ends of its stretch of the axis.
fn sample(count: usize) -> impl Iterator<Item = (usize, [i64; 2])> {
    let kept = count.min(MAX_CELLS);
    let edge = move |index: usize| (index * count) as i64 * SLOT / kept as i64 - SLOT / 2;
    (0..kept)
        .map(move |index| (index * (count - 1) / (kept - 1).max(1), [edge(index), edge(index + 1)]))
}

/// The scale of colours, to the right of the table.
fn draw_key<B: DrawingBackend>(
    sheet: &Sheet<B>,
    range: std::ops::Range<f64>,
    colour: impl Fn(f64) -> RGBColor,
) -> Drawn<B> {
    const BANDS: u8 = 128;
    let [top, bottom, left, labels] =
        [56, 72, super::SIZE.0 - 110, 88].map(|length| sheet.pixels(length));
    // plotters finds no ticks on a tiny range, so that is drawn in units of its power of ten.
    let size = range.start.abs().max(range.end.abs());
    let power = if size < 1e-6 { size.log10().floor() as i32 } else { 0 };
    let range = range.start / 10_f64.powi(power)..range.end / 10_f64.powi(power);
    let area = sheet.area.margin(top, bottom, left, 0);
    let mut key = ChartBuilder::on(&area)
        .right_y_label_area_size(labels)
        .build_cartesian_2d(0..1_i64, range.clone())?;
    let mut mesh = key.configure_mesh();
    sheet.dress(&mut mesh, ["", ""]);
    let decimals = (1.0 - (range.end - range.start).log10()).ceil().max(0.0) as usize;
    let label = |&at: &f64| match fixed(at, decimals.min(9)) {
        figure if power == 0 => figure,
        figure => format!("{figure}e{power}"),
    };
    mesh.disable_mesh().y_label_formatter(&label).draw()?;
    let share = |band: u8| f64::from(band) / f64::from(BANDS);
    let height = |band: u8| range.start + share(band) * (range.end - range.start);
    let band =
        |k: u8| Rectangle::new([(0, height(k)), (1, height(k + 1))], colour(share(k)).filled());
    key.draw_series((0..BANDS).map(band)).map(drop)
}
