//! A game tree from left to right, with each branch as thick as it is likely.

use gametree::{Branch, Solution, Tree, Vertex};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::Chart;
use super::sheet::{Drawn, INK, SIZE, Sheet, colour, fit};

const ROW: u32 = 26;
const COLUMN: u32 = 190;
const TOP: u32 = 100;
const MARGIN: u32 = 30;

pub struct TreeChart<'a> {
    title: &'a str,
    solution: &'a Solution,
    branches: Vec<Branch>,
    /// Each node's column and row. A node shares the row of its first child.
    places: Vec<[u32; 2]>,
}

impl<'a> TreeChart<'a> {
    pub const MAX_NODES: usize = 200;

    pub fn new(tree: &'a Tree, solution: &'a Solution) -> Self {
        let (branches, mut places, mut leaves) =
            (tree.outline(solution), Vec::<[u32; 2]>::new(), 0);
        for branch in &branches {
            places.push([branch.parent.map_or(0, |parent| places[parent][0] + 1), leaves]);
            leaves += u32::from(matches!(branch.vertex, Vertex::Over(_)));
        }
        Self { title: tree.title(), solution, branches, places }
    }

    fn place(&self, node: usize) -> [u32; 2] {
        let [column, row] = self.places[node];
        [MARGIN + column * COLUMN, TOP + row * ROW]
    }
}

/// The first player is a disc and the second a square, so that they differ in grey too. Chance is a ring.
fn mark<B: DrawingBackend>(sheet: &Sheet<B>, player: Option<usize>, [x, y]: [u32; 2]) -> Drawn<B> {
    let disc = |radius, fill: RGBColor| {
        sheet.area.draw(&Circle::new(sheet.point([x, y]), sheet.pixels(radius), fill.filled()))
    };
    match player {
        Some(0) => disc(6, colour(0)),
        Some(_) => sheet.fill([[x - 6, y - 6], [x + 6, y + 6]], colour(1)),
        None => disc(6, INK).and_then(|()| disc(4, WHITE)),
    }
}

impl Chart for TreeChart<'_> {
    fn size(&self) -> (u32, u32) {
        let [right, bottom] = [0, 1].map(|axis| {
            (0..self.places.len()).map(|node| self.place(node)[axis]).max().unwrap_or(0)
        });
        (SIZE.0.max(right + 120), bottom + MARGIN)
    }

    fn draw<B: DrawingBackend>(&self, sheet: &Sheet<B>) -> Drawn<B> {
        let players = self.solution.players.each_ref().map(|name| fit(name, 16));
        sheet.write(&sheet.title(self.title), sheet.font(17), HPos::Left, [MARGIN - 6, 22])?;
        let key = [(Some(0), &*players[0]), (Some(1), &*players[1]), (None, "chance")];
        for ((player, name), x) in key.into_iter().zip((MARGIN..).step_by(COLUMN as usize)) {
            mark(sheet, player, [x, 56])?;
            sheet.write(name, sheet.font(14), HPos::Left, [x + 12, 56])?;
        }
        let payoffs = format!("payoffs are to {}", players[0]);
        sheet.write(&payoffs, sheet.font(14), HPos::Left, [MARGIN + 3 * COLUMN, 56])?;

        for (node, branch) in self.branches.iter().enumerate() {
            let Some(parent) = branch.parent else { continue };
            let ([left, top], [x, y]) = (self.place(parent), self.place(node));
            let (shade, width) = match branch.probability {
                0.0 => (colour(7), 1),
                likely => (INK, 1 + (2.0 * likely).round() as u32),
            };
            let line = |ends: [[u32; 2]; 2], style: ShapeStyle| {
                sheet.area.draw(&PathElement::new(ends.map(|end| sheet.point(end)), style))
            };
            line([[left, top], [left, y]], colour(6).stroke_width(sheet.pixels(1)))?;
            line([[left, y], [x, y]], shade.stroke_width(sheet.pixels(width)))?;
            let label =
                format!("{} {}", fit(&branch.action, 12), crate::text::percent(branch.probability));
            sheet.write(&label, sheet.font(12), HPos::Right, [x - 12, y - 10])?;
        }
        for (node, branch) in self.branches.iter().enumerate() {
            let [x, y] = self.place(node);
            match branch.vertex {
                Vertex::Over(payoff) => {
                    let payoff = if payoff.abs() < 1e7 {
                        format!("{}", payoff as f32)
                    } else {
                        format!("{payoff:.3e}")
                    };
                    sheet.write(&fit(&payoff, 12), sheet.font(14), HPos::Left, [x + 6, y])?;
                }
                Vertex::Chance => mark(sheet, None, [x, y])?,
                Vertex::Player { player, decision } => {
                    mark(sheet, Some(player), [x, y])?;
                    let set = format!("set {}", self.solution.strategies[player][decision].infoset);
                    sheet.write(
                        &set,
                        sheet.font(11).color(&colour(player)),
                        HPos::Left,
                        [x + 8, y - 10],
                    )?;
                }
            }
        }
        Ok(())
    }
}
