//! A card on one phone screen. Each row's moves lie under the faces of the die that draws them.

use dice::{CardCell, CardText};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::Chart;
use super::sheet::{Drawn, INK, Sheet, colour};

const WIDTH: u32 = 390;
const MARGIN: u32 = 10;
/// The size of the type, and the characters of it that fit on a line.
const TYPE: u32 = 15;
const COLUMNS: usize = 54;
/// The height of a line of prose, of the gap after a paragraph, and of a row of the table.
const LINE: u32 = 16;
const GAP: u32 = 6;
const ROW: u32 = 23;
/// The room for the title, which may take two lines.
const TITLE: u32 = 2 * LINE + GAP;
/// Where the labels of the raise start, where the moves do, and the width of one face of the die.
const RAISES: u32 = 76;
const MOVES: u32 = 122;
const FACE: u32 = 43;

pub struct PocketCard<'a> {
    pub title: String,
    pub text: &'a CardText,
    pub footer: String,
}

fn height(paragraph: &str) -> u32 {
    textwrap::wrap(paragraph, COLUMNS).len() as u32 * LINE + GAP
}

/// Writes a paragraph, and moves `top` below it.
fn prose<B: DrawingBackend>(sheet: &Sheet<B>, paragraph: &str, top: &mut u32) -> Drawn<B> {
    for (line, text) in (0..).zip(textwrap::wrap(paragraph, COLUMNS)) {
        sheet.write(
            &text,
            sheet.font(TYPE),
            HPos::Left,
            [MARGIN, *top + line * LINE + LINE / 2],
        )?;
    }
    *top += height(paragraph);
    Ok(())
}

fn heading<B: DrawingBackend>(sheet: &Sheet<B>, stage: &str, top: u32) -> Drawn<B> {
    let write = |text: &str, side, at| sheet.write(text, sheet.font(TYPE).color(&WHITE), side, at);
    let below = top + ROW + LINE / 2;
    sheet.fill([[0, top], [WIDTH, top + ROW + LINE + 2]], INK)?;
    write(&format!("{stage}: the spare die picks the move"), HPos::Left, [MARGIN, top + ROW / 2])?;
    write("need", HPos::Left, [MARGIN, below])?;
    write("raise", HPos::Left, [RAISES, below])?;
    (0..6).try_for_each(|face| {
        write(&(face + 1).to_string(), HPos::Center, [MOVES + face * FACE + FACE / 2, below])
    })
}

fn moves<B: DrawingBackend>(sheet: &Sheet<B>, cell: &CardCell, top: u32) -> Drawn<B> {
    let mut left = MOVES;
    for &(made, sixths) in &cell.0 {
        let (width, name) = (u32::from(sixths) * FACE, made.to_string());
        let name = if sixths == 1 && name.len() > 6 { "chall." } else { &name };
        sheet.fill(
            [[left, top + 1], [left + width - 2, top + ROW - 2]],
            colour([1, 4, 2, 0][made as usize]).mix(0.35),
        )?;
        sheet.write(name, sheet.font(TYPE), HPos::Center, [left + width / 2, top + ROW / 2])?;
        left += width;
    }
    Ok(())
}

impl Chart for PocketCard<'_> {
    fn size(&self) -> (u32, u32) {
        let prose: u32 =
            self.text.sentences.iter().chain([&self.footer]).map(|text| height(text)).sum();
        let rows: usize = self.text.rows.iter().map(|row| row.cells().len()).sum();
        (WIDTH, 2 * MARGIN + TITLE + prose + rows as u32 * ROW + 2 * (ROW + LINE + GAP) + GAP)
    }

    fn draw<B: DrawingBackend>(&self, sheet: &Sheet<B>) -> Drawn<B> {
        prose(sheet, &sheet.title(&self.title), &mut { MARGIN })?;
        let mut top = MARGIN + TITLE;
        self.text.sentences.iter().try_for_each(|paragraph| prose(sheet, paragraph, &mut top))?;
        for row in &self.text.rows {
            if row.or_less {
                heading(sheet, row.stage(), top)?;
                top += ROW + LINE + GAP;
            }
            sheet.write(&row.needs(), sheet.font(TYPE), HPos::Left, [MARGIN, top + ROW / 2])?;
            for (raise, cell) in row.cells() {
                sheet.write(raise, sheet.font(TYPE), HPos::Left, [RAISES, top + ROW / 2])?;
                moves(sheet, cell, top)?;
                top += ROW;
            }
        }
        prose(sheet, &self.footer, &mut (top + GAP))
    }
}
