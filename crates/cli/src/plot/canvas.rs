//! The sheet that charts draw on, and the look that they share.

use std::io;

use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, DrawingBackend, DrawingErrorKind,
};

use super::font::Style;
use super::{Chart, SIZE};
use crate::text::sanitise;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub [u8; 3]);

pub const PAPER: Colour = Colour([0xff, 0xff, 0xff]);
pub const INK: Colour = Colour([0x22, 0x28, 0x2e]);
pub const GRID: Colour = Colour([0xe4, 0xe6, 0xe9]);
pub const LABEL: Style = Style { size: 13.0, colour: INK, align: HPos::Center, upward: false };
pub const WIDTH: f64 = SIZE.0 as f64;
pub const HEIGHT: f64 = SIZE.1 as f64;

impl Colour {
    /// The colour of a series, from Okabe and Ito's set, which colour-blind readers can tell apart.
    pub fn of_series(index: usize) -> Self {
        const SET: [u32; 8] =
            [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x333333, 0x999999];
        let [_, rgb @ ..] = SET[index % SET.len()].to_be_bytes();
        Self(rgb)
    }
}

impl From<Colour> for BackendColor {
    fn from(colour: Colour) -> Self {
        Self { alpha: 1.0, rgb: colour.0.into() }
    }
}

struct Stroke(Colour, u32);

impl BackendStyle for Stroke {
    fn color(&self) -> BackendColor {
        self.0.into()
    }

    fn stroke_width(&self) -> u32 {
        self.1
    }
}

pub type Point = (f64, f64);
pub type Drawn<B> = Result<(), DrawingErrorKind<<B as DrawingBackend>::ErrorType>>;

/// A sheet whose lengths are given in SVG pixels, whatever its density.
pub struct Canvas<B> {
    backend: B,
    scale: u32,
}

impl<B: DrawingBackend> Canvas<B> {
    pub fn paint(backend: B, scale: u32, chart: &impl Chart) -> io::Result<()> {
        let mut canvas = Self { backend, scale };
        canvas
            .rectangle((0.0, 0.0), (WIDTH, HEIGHT), PAPER)
            .and_then(|()| chart.draw(&mut canvas))
            .and_then(|()| canvas.backend.present())
            .map_err(|cause| io::Error::other(cause.to_string()))
    }

    fn pixel(&self, (x, y): Point) -> BackendCoord {
        let scale = f64::from(self.scale);
        ((x * scale).round() as i32, (y * scale).round() as i32)
    }

    pub fn rectangle(&mut self, a: Point, b: Point, colour: Colour) -> Drawn<B> {
        let low = self.pixel((a.0.min(b.0), a.1.min(b.1)));
        let high = self.pixel((a.0.max(b.0), a.1.max(b.1)));
        self.backend.draw_rect(low, high, &Stroke(colour, 1), true)
    }

    pub fn line(&mut self, points: &[Point], colour: Colour, width: u32) -> Drawn<B> {
        let mut path: Vec<_> = points.iter().map(|&point| self.pixel(point)).collect();
        path.dedup();
        let stroke = Stroke(colour, width * self.scale);
        if self.scale == 1 {
            return self.backend.draw_path(path, &stroke);
        }
        // The bitmap back end mitres a path's sharp turns into long spikes.
        path.windows(2).try_for_each(|ends| self.backend.draw_line(ends[0], ends[1], &stroke))
    }

    pub fn dot(&mut self, centre: Point, colour: Colour) -> Drawn<B> {
        self.backend.draw_circle(self.pixel(centre), 3 * self.scale, &Stroke(colour, 1), true)
    }

    /// The SVG back end escapes markup; control characters, which XML forbids, are dropped here.
    pub fn text(&mut self, text: &str, at: Point, style: Style) -> Drawn<B> {
        let style = Style { size: style.size * f64::from(self.scale), ..style };
        self.backend.draw_text(&sanitise(text), &style, self.pixel(at))
    }

    pub fn title(&mut self, title: &str) -> Drawn<B> {
        let style = Style { size: 18.0, ..LABEL };
        self.text(&style.fit(title, WIDTH - 32.0), (WIDTH / 2.0, 28.0), style)
    }

    /// Names the series, in rows under the title, and returns the height at which they end.
    pub fn legend<'a>(
        &mut self,
        names: impl Iterator<Item = &'a str>,
    ) -> Result<f64, DrawingErrorKind<B::ErrorType>> {
        const MARGIN: f64 = 96.0;
        const LOWEST_ROW: f64 = 160.0;
        let style = Style { align: HPos::Left, ..LABEL };
        let (mut x, mut y) = (MARGIN, 60.0);
        for (index, name) in names.enumerate().filter(|(_, name)| !name.is_empty()) {
            let name = style.fit(name, 340.0);
            let width = 20.0 + style.width(&name);
            if x + width > WIDTH - 24.0 {
                (x, y) = (MARGIN, y + 20.0);
            }
            if y > LOWEST_ROW {
                break;
            }
            self.rectangle((x, y - 6.0), (x + 13.0, y + 6.0), Colour::of_series(index))?;
            self.text(&name, (x + 20.0, y), style)?;
            x += width + 22.0;
        }
        Ok(if x == MARGIN { y } else { y + 22.0 })
    }
}
