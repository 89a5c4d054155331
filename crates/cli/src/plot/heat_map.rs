//! Heat maps.

use plotters_backend::DrawingBackend;
use plotters_backend::text_anchor::HPos;

use super::Chart;
use super::axes::{Frame, Scale};
use super::canvas::{Canvas, Colour, Drawn, GRID, INK, LABEL, PAPER, WIDTH};
use super::font::Style;

/// A larger table is sampled evenly, to this many rows and columns.
const MAX_CELLS: usize = 160;
/// Evenly spaced points of viridis, whose lightness rises steadily and so survives greyscale.
const RAMP: [[u8; 3]; 9] = [
    [68, 1, 84],
    [71, 45, 123],
    [59, 82, 139],
    [44, 114, 142],
    [33, 145, 140],
    [40, 174, 128],
    [94, 201, 98],
    [173, 220, 48],
    [253, 231, 37],
];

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
    /// The cell at a row and column. NaN leaves it blank.
    pub value: &'a dyn Fn(usize, usize) -> f64,
}

impl Chart for HeatMap<'_> {
    fn draw<B: DrawingBackend>(&self, canvas: &mut Canvas<B>) -> Drawn<B> {
        let (rows, columns) = (sample(self.rows), sample(self.columns));
        let cells: Vec<Vec<f64>> = (rows.iter())
            .map(|&row| columns.iter().map(|&column| (self.value)(row, column)).collect())
            .collect();
        let scale = Scale::around(cells.iter().flatten().copied(), false);
        let frame = Frame { right: WIDTH - 136.0, ..Frame::below(60.0) };

        canvas.title(self.title)?;
        let corner = |row: usize, column: usize| {
            frame.at(column as f64 / columns.len() as f64, 1.0 - row as f64 / rows.len() as f64)
        };
        for (row, values) in cells.iter().enumerate() {
            for (column, &value) in values.iter().enumerate() {
                let corners = (corner(row, column), corner(row + 1, column + 1));
                draw_cell(canvas, corners, value, scale.share(value))?;
            }
        }
        let x_ticks = ticks(self.columns, self.names.1, 12, frame.right - frame.left);
        let mut y_ticks = ticks(self.rows, self.names.0, 24, 0.0);
        y_ticks.iter_mut().for_each(|(share, _)| *share = 1.0 - *share);
        frame.x_axis(canvas, self.x_label, &x_ticks, false)?;
        frame.y_axis(canvas, self.y_label, &y_ticks, false)?;
        let key = Frame { left: frame.right + 24.0, right: frame.right + 44.0, ..frame };
        draw_key(canvas, &key, scale)
    }
}

/// Up to `MAX_CELLS` evenly spread indices below `count`, with the first and the last.
fn sample(count: usize) -> Vec<usize> {
    let kept = count.min(MAX_CELLS);
    (0..kept).map(|index| index * (count - 1) / (kept - 1).max(1)).collect()
}

/// Labels for one side: every cell if at most `most`, which share `pixels`; else round indices.
fn ticks(count: usize, names: &[String], most: usize, pixels: f64) -> Vec<(f64, String)> {
    /// The room between the left axis and its name.
    const LEAST_ROOM: f64 = 54.0;
    if names.is_empty() && count > most {
        return Scale::around([-0.5, count as f64 - 0.5], false).ticks(1.0);
    }
    let room = (pixels / count.min(most) as f64 - 6.0).max(LEAST_ROOM);
    let label =
        |index| names.get(index).map_or(format!("{index}"), |n: &String| LABEL.fit(n, room));
    let shown = (0..count).step_by(count.div_ceil(most).max(1));
    shown.map(|index| ((index as f64 + 0.5) / count as f64, label(index))).collect()
}

fn draw_cell<B: DrawingBackend>(
    canvas: &mut Canvas<B>,
    (from, to): ((f64, f64), (f64, f64)),
    value: f64,
    share: f64,
) -> Drawn<B> {
    if !value.is_finite() {
        return canvas.rectangle(from, to, GRID);
    }
    canvas.rectangle(from, to, colour(share))?;
    let style = Style { size: 12.0, colour: if share < 0.55 { PAPER } else { INK }, ..LABEL };
    let figure = format!("{value:.3}");
    if to.1 - from.1 < 18.0 || to.0 - from.0 < style.width(&figure) + 6.0 {
        return Ok(());
    }
    canvas.text(&figure, (from.0.midpoint(to.0), from.1.midpoint(to.1)), style)
}

fn draw_key<B: DrawingBackend>(canvas: &mut Canvas<B>, key: &Frame, scale: Scale) -> Drawn<B> {
    const BANDS: u8 = 128;
    for band in 0..BANDS {
        let [from, to] = [band, band + 1].map(|edge| f64::from(edge) / f64::from(BANDS));
        canvas.rectangle(key.at(0.0, from), key.at(1.0, to), colour(from.midpoint(to)))?;
    }
    for (share, label) in scale.ticks(0.0) {
        let (x, y) = key.at(1.0, share);
        canvas.line(&[(x, y), (x + 4.0, y)], INK, 1)?;
        canvas.text(&label, (x + 8.0, y), Style { align: HPos::Left, ..LABEL })?;
    }
    Ok(())
}

fn colour(share: f64) -> Colour {
    let position = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
    let index = (position as usize).min(RAMP.len() - 2);
    Colour(std::array::from_fn(|channel| {
        let [from, to] = [index, index + 1].map(|stop| f64::from(RAMP[stop][channel]));
        (from + (position - index as f64) * (to - from)).round() as u8
    }))
}
