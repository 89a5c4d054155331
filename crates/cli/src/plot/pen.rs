//! How one line is drawn, so that it can be told from the others without colour, and where they coincide.

use std::f64::consts::TAU;

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::sheet::{Drawn, INK, Sheet, colour};

type Pixel = (i32, i32);

/// The lengths of a dash and of a gap. Every line but the first lets earlier ones show through its gaps.
const DASHES: [[u32; 2]; 4] = [[12, 6], [3, 5], [7, 9], [20, 8]];

/// Each mark is a regular polygon: its corners, the turn of the first from the top, and its radius. The radii
/// differ, so that marks at one place nest.
const MARKS: [(u32, f64, f64); 7] = [
    (16, 0.0, 3.0),
    (4, 0.125, 7.0),
    (3, 0.0, 6.0),
    (4, 0.0, 5.0),
    (3, 0.5, 8.0),
    (16, 0.0, 7.0),
    (5, 0.0, 5.0),
];

pub struct Pen {
    colour: RGBColor,
    width: u32,
    dashes: Option<[u32; 2]>,
    mark: Option<(u32, f64, f64)>,
}

impl Pen {
    pub const SOLID: Self =
        Self { colour: INK, width: 3, dashes: None, mark: Some((16, 0.0, 9.0)) };
    pub const DASHED: Self = Self { colour: INK, width: 1, dashes: Some([6, 6]), mark: None };

    pub fn coloured(index: usize) -> Self {
        let (dashes, mark) = (
            index.checked_sub(1).map(|later| DASHES[later % DASHES.len()]),
            Some(MARKS[index % MARKS.len()]),
        );
        Self { colour: colour(index), width: 2, dashes, mark }
    }

    pub fn line<B: DrawingBackend>(&self, sheet: &Sheet<B>, points: &[Pixel]) -> Drawn<B> {
        let style = self.colour.stroke_width(sheet.pixels(self.width));
        match self.dashes.map(|lengths| lengths.map(|length| sheet.pixels(length))) {
            Some([dash, gap]) => {
                sheet.area.draw(&DashedPathElement::new(points.to_vec(), dash, gap, style))
            }
            // A segment at a time, since a bitmap's sharp turns grow spikes.
            None => points
                .windows(2)
                .try_for_each(|ends| sheet.area.draw(&PathElement::new(ends, style))),
        }
    }

    pub fn mark<B: DrawingBackend>(&self, sheet: &Sheet<B>, (x, y): Pixel) -> Drawn<B> {
        let Some((corners, turn, radius)) = self.mark else { return Ok(()) };
        let corner = |k: u32| {
            let (sine, cosine) = (TAU * (turn + f64::from(k) / f64::from(corners))).sin_cos();
            let radius = radius * f64::from(sheet.pixels(1));
            (x + (radius * sine).round() as i32, y - (radius * cosine).round() as i32)
        };
        let outline = Self { width: 1, dashes: None, ..*self };
        outline.line(sheet, &Vec::from_iter((0..=corners).map(corner)))
    }

    /// A bar between two ends, one above the other.
    pub fn spread<B: DrawingBackend>(&self, sheet: &Sheet<B>, ends: [Pixel; 2]) -> Drawn<B> {
        let cap = |(x, y): Pixel| [-1, 1].map(|side| (x + side * sheet.pixels(5) as i32, y));
        let style = self.colour.stroke_width(sheet.pixels(1));
        [ends, cap(ends[0]), cap(ends[1])]
            .into_iter()
            .try_for_each(|ends| sheet.area.draw(&PathElement::new(ends, style)))
    }
}
