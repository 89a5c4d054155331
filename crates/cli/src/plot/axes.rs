//! Scales, their ticks, and the frame that two of them span.

use plotters_backend::DrawingBackend;
use plotters_backend::text_anchor::HPos;

use super::canvas::{Canvas, Drawn, GRID, HEIGHT, INK, LABEL, Point, WIDTH};
use super::font::Style;

/// A range that is narrower than this share of its ends is drawn as a single value.
const FLAT: f64 = 1e-12;
const TICKS: f64 = 7.0;

/// A range of data, held as decimal exponents if it is logarithmic.
#[derive(Clone, Copy)]
pub struct Scale {
    low: f64,
    high: f64,
    log: bool,
}

impl Scale {
    /// The least range that holds those of the values that it can show. It is never empty.
    pub fn around(values: impl IntoIterator<Item = f64>, log: bool) -> Self {
        let shown = values.into_iter().map(|value| if log { value.log10() } else { value });
        let (low, high) = shown
            .filter(|value| value.is_finite())
            .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let size = low.abs().max(high.abs());
        match high / 2.0 - low / 2.0 {
            ..0.0 => Self { low: 0.0, high: 1.0, log },
            half if half <= FLAT * size.max(f64::MIN_POSITIVE / FLAT) => {
                let margin = (size / 10.0).max(0.5);
                Self { low: low - margin, high: high + margin, log }
            }
            _ => Self { low, high, log },
        }
    }

    /// With a little room at both ends, so that no line runs along the frame.
    pub fn padded(self) -> Self {
        let margin = self.high / 25.0 - self.low / 25.0;
        Self { low: self.low - margin, high: self.high + margin, ..self }
    }

    /// Where `value` lies, from 0 to 1. Not finite if the scale cannot show it.
    pub fn share(&self, value: f64) -> f64 {
        let value = if self.log { value.log10() } else { value };
        (value / 2.0 - self.low / 2.0) / (self.high / 2.0 - self.low / 2.0)
    }

    /// Round values, no closer than `least_step`, each with its share and its label.
    pub fn ticks(&self, least_step: f64) -> Vec<(f64, String)> {
        if self.log && self.high - self.low < 2.0 {
            let linear = Self::around([self.low, self.high].map(|end| 10f64.powf(end)), false);
            let (values, step) = linear.round_values(least_step);
            return values.map(|value| (self.share(value), label(value, step))).collect();
        }
        let (values, step) = self.round_values(if self.log { 1.0 } else { least_step });
        values
            .map(|value| if self.log { [10f64.powf(value); 2] } else { [value, step] })
            .map(|[value, step]| (self.share(value), label(value, step)))
            .collect()
    }

    /// The multiples in range of a step that is 1, 2 or 5 times a power of ten, and that step.
    fn round_values(&self, least_step: f64) -> (impl Iterator<Item = f64> + use<>, f64) {
        let rough = (self.high / TICKS - self.low / TICKS).max(least_step);
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|m| m * power >= rough).unwrap_or(10.0) * power;
        let (first, last) = ((self.low / step - FLAT).ceil(), (self.high / step + FLAT).floor());
        let multiples = (0..=2 * TICKS as u8).map(move |index| first + f64::from(index));
        (multiples.take_while(move |&n| n <= last).map(move |n| n * step), step)
    }
}

/// `value`, with as many digits as tell it from a neighbour `step` away.
fn label(value: f64, step: f64) -> String {
    let exponent = |number: f64| (number.abs().log10() + FLAT).floor();
    if value == 0.0 {
        "0".to_owned()
    } else if (1e-4..1e7).contains(&value.abs()) {
        format!("{value:.*}", -exponent(step) as usize)
    } else {
        format!("{value:.*e}", (exponent(value) - exponent(step)) as usize)
    }
}

/// The rectangle of the sheet that holds the data.
pub struct Frame {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

impl Frame {
    /// The usual frame, with room around it for the axes.
    pub fn below(top: f64) -> Self {
        Self { left: 96.0, right: WIDTH - 36.0, top, bottom: HEIGHT - 68.0 }
    }

    /// The point at these shares of its width and height, from the bottom left.
    pub fn at(&self, x: f64, y: f64) -> Point {
        (self.left + x * (self.right - self.left), self.bottom + y * (self.top - self.bottom))
    }

    /// Draws the bottom axis, with grid lines if `grid`.
    pub fn x_axis<B: DrawingBackend>(
        &self,
        canvas: &mut Canvas<B>,
        name: &str,
        ticks: &[(f64, String)],
        grid: bool,
    ) -> Drawn<B> {
        for (share, label) in ticks {
            let (x, y) = self.at(*share, 0.0);
            if grid {
                canvas.line(&[(x, y), (x, self.top)], GRID, 1)?;
            }
            canvas.line(&[(x, y), (x, y + 5.0)], INK, 1)?;
            canvas.text(label, (x, y + 18.0), LABEL)?;
        }
        canvas.line(&[self.at(0.0, 0.0), self.at(1.0, 0.0)], INK, 1)?;
        canvas.text(name, (self.at(0.5, 0.0).0, self.bottom + 45.0), Style { size: 14.0, ..LABEL })
    }

    /// Draws the left axis, with grid lines if `grid`.
    pub fn y_axis<B: DrawingBackend>(
        &self,
        canvas: &mut Canvas<B>,
        name: &str,
        ticks: &[(f64, String)],
        grid: bool,
    ) -> Drawn<B> {
        for (share, label) in ticks {
            let (x, y) = self.at(0.0, *share);
            if grid {
                canvas.line(&[(x, y), (self.right, y)], GRID, 1)?;
            }
            canvas.line(&[(x, y), (x - 5.0, y)], INK, 1)?;
            canvas.text(label, (x - 9.0, y), Style { align: HPos::Right, ..LABEL })?;
        }
        canvas.line(&[self.at(0.0, 0.0), self.at(0.0, 1.0)], INK, 1)?;
        canvas.text(name, (20.0, self.at(0.0, 0.5).1), Style { size: 14.0, upward: true, ..LABEL })
    }
}
