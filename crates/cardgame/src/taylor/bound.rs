//! One bound on the band's edges, carried through a block with a proof.
//!
//! Two turns are monotone: higher edges lead to higher ones. So polynomials that start above the true
//! edges, and rise at every turn by more than the step adds, stay above them; and likewise below. They
//! are fitted with a small *margin* on their slope, and then their defect is bounded over the whole block.
//! The margin is on the slope, so the step itself shrinks what earlier margins have added.
//!
//! A defect is N(t)/D(t), where N is a polynomial of degree 4·DEGREE + 3, and D is the product of the
//! denominators of three turns. N is at most Lebesgue's constant times its largest size at Chebyshev's
//! nodes, and D varies little. So the defects at those nodes bound it everywhere.

use pulp::{Arch, Simd, WithSimd};

use super::block::{Block, DEGREE, Polynomials, nodes};
use super::prior::MOST_EDGE;
use super::step::{CELLS, TwoTurns};

const NODES: usize = 4 * DEGREE + 4;
/// Lebesgue's constant for those is below (2/π)·ln(NODES) + 1.
const LEBESGUE: f64 = 3.6;
/// A hand grows by at most this factor in a block, since it holds over 0.44 of the cards.
const HAND_GROWTH: f64 = 1.29;
/// One turn changes an edge, or its weight in a denominator, by less than this.
const ONE_TURN: f64 = 0.01;
/// No proof is tried for an edge that comes nearer to ±½ than this.
const LEAST_ROOM: f64 = 0.08;
/// The rounding error of a defect is less than this, times the size of the edges that it comes from, over
/// (2·room)². Most is from the slope: 2·DEGREE roundings of terms that are up to DEGREE times that size.
const ROUNDING: f64 = 512.0 * f64::EPSILON / 2.0;
/// The same for one value of a polynomial, its t included.
const VALUE_ROUNDING: f64 = 64.0 * f64::EPSILON / 2.0;
/// A margin is this many times what the last attempt needed.
const SAFETY: f64 = 1.5;
const MOST_ATTEMPTS: usize = 8;

pub(super) struct Bound {
    /// 1 for the upper bound, and −1 for the lower.
    side: f64,
    /// The bound at the start of the next block.
    start: [f64; CELLS],
    /// The bound over the last block.
    edges: Polynomials<CELLS>,
    margins: [f64; CELLS],
}

impl Bound {
    /// From bounds on this `side`. The end cells, and any whose bound is looser, get the prior bound.
    pub fn new(side: f64, edges: [f64; CELLS]) -> Self {
        let start = within_prior(side, edges);
        Self { side, start, edges: Polynomials::constant(start), margins: [0.0; CELLS] }
    }

    /// The bound on each cell at t in the last block.
    pub fn at(&self, t: f64) -> [f64; CELLS] {
        let ([values, _], sizes) = (self.edges.at(t, 0.0), self.sizes());
        std::array::from_fn(|cell| values[cell] + self.side * VALUE_ROUNDING * sizes[cell])
    }

    pub fn advance(&mut self, block: Block, step: &TwoTurns) {
        Arch::new().dispatch(Advance { bound: self, block, step });
        self.start = within_prior(self.side, self.at(1.0));
    }

    /// The most that each polynomial can be in size.
    #[inline(always)]
    fn sizes(&self) -> [f64; CELLS] {
        let swings = self.edges.swings();
        std::array::from_fn(|cell| self.edges.0[0][cell].abs() + swings[cell])
    }

    /// Fits the block with the present margins, and says whether they are enough. Either way, it sets them anew.
    #[inline(always)]
    fn attempt(&mut self, block: Block, step: &TwoTurns) -> bool {
        // The fit may stop once its own error is a small part of the margin.
        let (surplus, tolerance) = (
            self.margins.map(|margin| self.side * margin),
            self.margins.map(|margin| margin / 256.0),
        );
        self.edges.fit(block, step, &self.start, [&surplus, &tolerance]);
        let (swings, sizes) = (self.edges.swings(), self.sizes());
        // The polynomials must start beyond the bound, whatever their constant terms lost in rounding.
        (1..CELLS - 1)
            .for_each(|cell| self.edges.0[0][cell] += self.side * VALUE_ROUNDING * sizes[cell]);

        let mut worst = [0.0_f64; CELLS];
        for t in nodes(NODES) {
            let defects = self.edges.defects(block, step, t);
            for cell in 0..CELLS {
                // Unlike `max`, this keeps a NaN, which then fails the check.
                let size = (defects[cell] + surplus[cell]).abs();
                worst[cell] = if size <= worst[cell] { worst[cell] } else { size };
            }
        }
        let mut is_proved = true;
        for cell in 1..CELLS - 1 {
            let most = |figures: &[f64; CELLS]| {
                figures[cell - 1].max(figures[cell]).max(figures[cell + 1])
            };
            // No edge near this cell comes closer than `room` to ±½, so no denominator is near 0.
            let room = (0.5 - ONE_TURN - most(&sizes)).max(0.0);
            // This bounds max D / min D. Each of D's three factors changes with a hand and with an edge.
            let variation = (HAND_GROWTH * (1.0 + (2.0 * most(&swings) + ONE_TURN) / room)).powi(3);
            // The size of all that enters the defect, to which its rounding error is proportional.
            let inputs = sizes[cell - 1..=cell + 1].iter().sum::<f64>()
                + step.scale(cell) / block.first as f64;
            let needed =
                LEBESGUE * variation * (worst[cell] + ROUNDING * inputs / (2.0 * room).powi(2));
            is_proved &= room >= LEAST_ROOM && needed <= self.margins[cell];
            self.margins[cell] = SAFETY * needed;
        }
        is_proved
    }
}

fn within_prior(side: f64, edges: [f64; CELLS]) -> [f64; CELLS] {
    let is_end = |cell| cell == 0 || cell == CELLS - 1;
    std::array::from_fn(|cell| {
        side * if is_end(cell) { MOST_EDGE } else { (side * edges[cell]).min(MOST_EDGE) }
    })
}

struct Advance<'a> {
    bound: &'a mut Bound,
    block: Block,
    step: &'a TwoTurns,
}

impl WithSimd for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        let Self { bound, block, step } = self;
        bound.edges.restart(&bound.start);
        for _ in 0..MOST_ATTEMPTS {
            if bound.attempt(block, step) {
                return;
            }
        }
        // The prior bound holds without any proof here. It is loose, but never wrong.
        *bound = Bound::new(bound.side, [bound.side * MOST_EDGE; CELLS]);
    }
}
