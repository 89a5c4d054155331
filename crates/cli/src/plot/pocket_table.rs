//! Small tables in large type, as narrow as a phone.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::Chart;
use super::sheet::{Drawn, GRID, INK, Sheet, colour, fit};

const WIDTH: u32 = 360;
const MARGIN: u32 = 14;
/// The height of a line of prose, and of a row of figures.
const LINE: u32 = 22;
const ROW: u32 = 36;
/// The characters of prose that fit on a line.
const COLUMNS: usize = 42;

pub struct PocketTable {
    pub title: String,
    /// Lines below the title.
    pub lead: Vec<String>,
    /// Each column's name, on two lines.
    pub columns: Vec<[&'static str; 2]>,
    pub blocks: Vec<Block>,
}

pub struct Block {
    pub title: String,
    pub rows: Vec<Vec<String>>,
    /// Lines below the rows.
    pub notes: Vec<String>,
}

impl Block {
    fn height(&self) -> u32 {
        (1 + self.rows.len() as u32) * ROW + (2 + self.notes.len() as u32) * LINE + MARGIN
    }
}

impl PocketTable {
    fn head(&self) -> u32 {
        2 * MARGIN + ROW + self.lead.len() as u32 * LINE
    }

    fn draw_block<B: DrawingBackend>(&self, sheet: &Sheet<B>, block: &Block, top: u32) -> Drawn<B> {
        let width = (WIDTH - 2 * MARGIN) / self.columns.len() as u32;
        let middle = |column: u32| MARGIN + column * width + width / 2;
        sheet.fill([[0, top], [WIDTH, top + ROW - 4]], INK)?;
        sheet.write(
            &fit(&block.title, COLUMNS - 8),
            sheet.font(19).color(&WHITE),
            HPos::Left,
            [MARGIN, top + ROW / 2 - 2],
        )?;
        let mut top = top + ROW;
        for (column, names) in (0..).zip(&self.columns) {
            for (line, name) in (0..).zip(names) {
                sheet.write(
                    name,
                    sheet.font(17),
                    HPos::Center,
                    [middle(column), top + line * (LINE - 3) + LINE / 2],
                )?;
            }
        }
        top += 2 * LINE;
        for (index, row) in block.rows.iter().enumerate() {
            if index % 2 == 0 {
                sheet.fill([[MARGIN, top], [WIDTH - MARGIN, top + ROW]], GRID)?;
            }
            for (column, cell) in (0..).zip(row) {
                let ink = if column == 0 { INK } else { colour(column as usize - 1) };
                sheet.write(
                    &fit(cell, 7),
                    sheet.font(26).color(&ink),
                    HPos::Center,
                    [middle(column), top + ROW / 2],
                )?;
            }
            top += ROW;
        }
        prose(sheet, &block.notes, top + 4)
    }
}

fn prose<B: DrawingBackend>(sheet: &Sheet<B>, lines: &[String], top: u32) -> Drawn<B> {
    let write = |(line, text): (u32, &String)| {
        sheet.write(
            &fit(text, COLUMNS),
            sheet.font(16),
            HPos::Left,
            [MARGIN, top + line * LINE + LINE / 2],
        )
    };
    (0..).zip(lines).try_for_each(write)
}

impl Chart for PocketTable {
    fn size(&self) -> (u32, u32) {
        (WIDTH, self.head() + self.blocks.iter().map(Block::height).sum::<u32>())
    }

    fn draw<B: DrawingBackend>(&self, sheet: &Sheet<B>) -> Drawn<B> {
        sheet.write(
            &fit(&sheet.title(&self.title), 26),
            sheet.font(26),
            HPos::Left,
            [MARGIN, MARGIN + ROW / 2],
        )?;
        prose(sheet, &self.lead, MARGIN + ROW)?;
        let mut top = self.head();
        for block in &self.blocks {
            self.draw_block(sheet, block, top)?;
            top += block.height();
        }
        Ok(())
    }
}
