//! What charts draw on, and the look that they share.

use std::io;
use std::ops::Range;

use plotters::chart::MeshStyle;
use plotters::coord::Shift;
use plotters::coord::combinators::WithKeyPoints;
use plotters::coord::types::RangedCoordi64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::text::sanitise;

pub const SIZE: (u32, u32) = (900, 600);

/// Something that can be drawn.
pub trait Chart {
    /// Its width and height.
    fn size(&self) -> (u32, u32) {
        SIZE
    }

    fn draw<B: DrawingBackend>(&self, sheet: &Sheet<B>) -> Drawn<B>;
}

/// An SVG only names its font, so it also names those that a viewer is sure to have.
const FONT: &str = "DejaVu Sans, Verdana, sans-serif";

pub const INK: RGBColor = RGBColor(0x22, 0x28, 0x2e);
pub const GRID: RGBColor = RGBColor(0xe4, 0xe6, 0xe9);

/// The width of one category on its axis. Category `k` is centred on `k` times this.
pub const SLOT: i64 = 1000;

pub type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

/// A page whose lengths are given in SVG pixels, whatever its density.
pub struct Sheet<B: DrawingBackend> {
    pub area: DrawingArea<B, Shift>,
    scale: u32,
    /// The user's title, which takes the place of the chart's own.
    title: Option<String>,
}

impl<B: DrawingBackend> Sheet<B> {
    pub fn paint(
        backend: B,
        scale: u32,
        chart: &impl Chart,
        title: Option<&str>,
    ) -> io::Result<()> {
        let font = plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular());
        assert!(font.is_ok(), "the embedded font is valid");
        let sheet = Self {
            area: backend.into_drawing_area(),
            scale,
            title: title.map(|title| fit(title, 90)),
        };
        (sheet
            .area
            .fill(&WHITE)
            .and_then(|()| chart.draw(&sheet))
            .and_then(|()| sheet.area.present()))
        .map_err(|cause| io::Error::other(cause.to_string()))
    }

    pub fn title(&self, own: &str) -> String {
        self.title.clone().unwrap_or_else(|| fit(own, 90))
    }

    pub fn pixels(&self, length: u32) -> u32 {
        length * self.scale
    }

    pub fn font(&self, size: u32) -> TextStyle<'static> {
        (FONT, self.pixels(size)).into_font().color(&INK)
    }

    /// Small text, centred on its place.
    pub fn figure(&self) -> TextStyle<'static> {
        self.font(14).pos(Pos::new(HPos::Center, VPos::Center))
    }

    /// Writes a line whose middle height, and whose `side`, are at a place.
    pub fn write(&self, text: &str, style: TextStyle, side: HPos, at: [u32; 2]) -> Drawn<B> {
        self.area.draw_text(text, &style.pos(Pos::new(side, VPos::Center)), self.point(at))
    }

    /// Fills the rectangle between two corners.
    pub fn fill(&self, corners: [[u32; 2]; 2], colour: impl Color) -> Drawn<B> {
        self.area.draw(&Rectangle::new(corners.map(|corner| self.point(corner)), colour.filled()))
    }

    pub fn point(&self, [x, y]: [u32; 2]) -> (i32, i32) {
        (self.pixels(x) as i32, self.pixels(y) as i32)
    }

    /// A titled chart with room for its axes, and `right` pixels free beside it.
    pub fn frame(&self, title: &str, right: u32) -> ChartBuilder<'_, 'static, B> {
        let mut frame = ChartBuilder::on(&self.area);
        // A long title is set smaller, to fit beside a legend.
        let title = self.title(title);
        let size = (1200 / title.chars().count().max(1) as u32).min(22);
        frame
            .caption(title, self.font(size))
            .margin(self.pixels(16))
            .margin_right(self.pixels(right));
        frame.x_label_area_size(self.pixels(56)).y_label_area_size(self.pixels(96));
        frame
    }

    /// Gives axes their names and the shared look, with a grid line at each value of the left one.
    pub fn dress<X: Ranged, Y: Ranged>(&self, mesh: &mut MeshStyle<X, Y, B>, [x, y]: [&str; 2]) {
        mesh.x_desc(x).y_desc(y).label_style(self.font(16)).axis_desc_style(self.font(17));
        mesh.disable_x_mesh().max_light_lines(0).bold_line_style(GRID.stroke_width(self.scale));
        mesh.axis_style(INK.stroke_width(self.scale)).set_all_tick_mark_size(self.pixels(5));
    }
}

/// The colour of a series, from Okabe and Ito's set, which colour-blind readers can tell apart.
pub fn colour(index: usize) -> RGBColor {
    const SET: [u32; 8] =
        [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x666666, 0xaaaaaa];
    let [_, red, green, blue] = SET[index % SET.len()].to_be_bytes();
    RGBColor(red, green, blue)
}

/// A user's text in at most `most` characters, without the control characters that XML forbids.
pub fn fit(text: &str, most: usize) -> String {
    base::words::printable(&sanitise(text), most)
}

/// An axis of `count` categories, with a tick at each, or at round ones if there are over `most`.
pub fn categories(count: usize, most: usize) -> WithKeyPoints<RangedCoordi64> {
    let last = count.max(1) as i64 - 1;
    let ticks = if count <= most {
        (0..=last).collect()
    } else {
        RangedCoordi64::from(0..last).key_points(most)
    };
    (-SLOT / 2..last * SLOT + SLOT / 2)
        .with_key_points(ticks.into_iter().map(|k| k * SLOT).collect())
}

/// Whether an axis can hold this value. plotters never ends on a range whose width overflows.
pub fn is_drawable(value: f64) -> bool {
    value.abs() < 1e150
}

/// The least range that holds the drawable values. It is never empty, nor too narrow for ticks.
pub fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let ends = values.filter(|&value| is_drawable(value)).map(|value| (value, value));
    let (low, high) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
    let size = low.abs().max(high.abs());
    let margin = if high - low > 1e-12 * size.max(1e-9) { 0.0 } else { (size / 10.0).max(0.5) };
    low - margin..high + margin
}
