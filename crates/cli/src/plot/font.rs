//! Text in the embedded DejaVu Sans, so that a plot needs no font from the system.

use std::convert::Infallible;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, PxScaleFont, ScaleFont, point};
use plotters_backend::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{BackendColor, BackendCoord, BackendTextStyle, FontFamily, FontTransform};

use super::canvas::Colour;

static DEJAVU: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(dejavu::sans::regular()).expect("the embedded font is valid")
});
/// plotters states a font's size as the height of a line, which it takes to be this many ems.
const LINE_EMS: f64 = 1.24;
/// The height of a capital letter, in ems: text is centred on it.
const CAPITAL_EMS: f64 = 0.73;

/// How a piece of text is set. It is always centred across its line.
#[derive(Clone, Copy)]
pub struct Style {
    /// The em, in pixels.
    pub size: f64,
    pub colour: Colour,
    pub align: HPos,
    /// Whether it reads from bottom to top.
    pub upward: bool,
}

impl Style {
    fn font(&self) -> PxScaleFont<&'static FontRef<'static>> {
        let ems = DEJAVU.height_unscaled() / DEJAVU.units_per_em().unwrap_or(2048.0);
        LazyLock::force(&DEJAVU).into_scaled(self.size as f32 * ems)
    }

    pub fn width(&self, text: &str) -> f64 {
        let font = self.font();
        text.chars().map(|character| f64::from(font.h_advance(font.glyph_id(character)))).sum()
    }

    /// `text`, cut short with an ellipsis if it is wider than `room`.
    pub fn fit(&self, text: &str, room: f64) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let mut used = self.width("…");
        let fits = |character: &char| {
            used += self.width(character.encode_utf8(&mut [0; 4]));
            used <= room
        };
        text.chars().take_while(fits).chain(['…']).collect()
    }
}

impl BackendTextStyle for Style {
    type FontError = Infallible;

    fn color(&self) -> BackendColor {
        self.colour.into()
    }

    fn size(&self) -> f64 {
        self.size * LINE_EMS
    }

    fn transform(&self) -> FontTransform {
        if self.upward { FontTransform::Rotate270 } else { FontTransform::None }
    }

    fn anchor(&self) -> Pos {
        Pos::new(self.align, VPos::Center)
    }

    // An SVG only names its font, so it also names those that a viewer is sure to have.
    fn family(&self) -> FontFamily<'_> {
        FontFamily::Name("DejaVu Sans, Verdana, sans-serif")
    }

    fn layout_box(&self, text: &str) -> Result<(BackendCoord, BackendCoord), Infallible> {
        Ok(((0, 0), (self.width(text) as i32, (self.size * CAPITAL_EMS) as i32)))
    }

    fn draw<E, F: FnMut(i32, i32, BackendColor) -> Result<(), E>>(
        &self,
        text: &str,
        (left, top): BackendCoord,
        mut draw: F,
    ) -> Result<Result<(), E>, Infallible> {
        let font = self.font();
        let mut pen = point(left as f32, top as f32 + (self.size * CAPITAL_EMS) as f32);
        let mut drawn = Ok(());
        for character in text.chars() {
            let mut glyph = font.scaled_glyph(character);
            glyph.position = pen;
            pen.x += font.h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                if drawn.is_ok() {
                    let ink = BackendColor { alpha: coverage.min(1.0).into(), ..self.color() };
                    drawn = draw(corner.x as i32 + x as i32, corner.y as i32 + y as i32, ink);
                }
            });
        }
        Ok(drawn)
    }
}
