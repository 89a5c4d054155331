//! Which states the band keeps. This decides how tight the bounds are, never whether they hold.
//!
//! As in the full sweep, cell (i, j) is the state in which the shorter hand has i cards and the
//! longer j. Without bluffs, play stays on the line j − i = lead, and each bluff moves it two cards
//! to one side. By the time that the short hand is down to i, each player has bluffed about
//! 2x times, with x = ln(short/i), and the long one 2y more, with y = lead·(1/i − 1/short). The
//! counts are nearly Poisson, so the band reaches a multiple of their square roots past the line.
//! With K hidden cards, both players bluff K times as often.
//!
//! The unknown cells also spoil a layer along each edge. The damage shrinks by a factor of 1 + i/j
//! a cell and must fall to about 1/i, so the layer is ln(i) deep, and deeper as the lead grows.
//! The constants are fitted so that what is left out weighs about 1e-14.

use crate::Deck;

/// The cards by which the band always reaches past the line.
const LEAST_REACH: f64 = 12.0;

/// The further cards for each √x.
const REACH_PER_ROOT: f64 = 23.0;

/// The further cards for each ln(i), between equal hands: 2/ln(2).
const LAYER: f64 = 2.9;

/// The cards by which the long player's extra bluffs leave the line, for each unit of y.
const DRIFT: f64 = 4.0;

/// How much the layer deepens for each ln(i)·lead/i.
const LAYER_PER_LEAD: f64 = 1.5;

/// The cells with −ahead − flare/i ≤ (j − i) − lead ≤ behind.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub(super) short: usize,
    pub(super) long: usize,
    pub(super) hidden: usize,
    /// How many times wider it is than what nearly every deck needs.
    scale: f64,
    flare: i64,
    behind: i64,
    ahead: i64,
}

/// The first and the last row that are kept on an anti-diagonal.
pub(super) type Rows = (usize, usize);

impl Band {
    pub(super) fn new(deck: Deck, scale: f64) -> Self {
        let (short, long) = (deck.n.min(deck.m), deck.n.max(deck.m));
        Self { short, long, hidden: deck.hidden, scale, flare: 0, behind: 0, ahead: 0 }
    }

    /// The same band, with the reach that these rows call for.
    pub(super) fn fitted(self, (first, last): Rows) -> Self {
        let (short, lead) = (self.short as f64, (self.long - self.short) as f64);
        let [first, next] = [first, last].map(|row| (row + 1).min(self.short) as f64);
        let k = self.hidden as f64;
        let reach = |i: f64, y: f64| {
            LEAST_REACH + LAYER * i.ln() + REACH_PER_ROOT * (k * ((short / i).ln() + y)).sqrt()
        };
        let scaled = |cards: f64| (self.scale * cards).ceil() as i64;
        Self {
            behind: scaled(reach(first, 0.0)),
            ahead: scaled(reach(next, lead * (1.0 / next - 1.0 / short))),
            flare: scaled(lead * (k * DRIFT + LAYER_PER_LEAD * next.ln())),
            ..self
        }
    }

    /// The rows of the anti-diagonal i + j = `total`. Each end moves on by at most one.
    #[inline(always)]
    pub(super) fn rows(self, total: usize, (first, last): Rows) -> Rows {
        let past_line = |i: usize| (2 * i + self.long - self.short) as i64 - total as i64;
        let drop_first = total - first > self.long || past_line(first) < -self.behind;
        let next = last + 1;
        let add_next = next <= self.short
            && (past_line(next) - self.ahead).saturating_mul(next as i64) <= self.flare;
        (first + usize::from(drop_first), last + usize::from(add_next))
    }

    /// Whether every cell of the rectangle is kept.
    pub(super) fn is_whole(self) -> bool {
        self.scale * LEAST_REACH > (self.short + self.long) as f64
    }

    /// Roughly how many cells are kept: the reach on both sides, summed over the rows.
    pub(super) fn expected_states(self) -> f64 {
        let (short, lead) = (self.short as f64, (self.long - self.short) as f64);
        let (logarithm, k) = (short.max(1.0).ln(), self.hidden as f64);
        let near_line = 2.0 * short * (LEAST_REACH + LAYER * logarithm + REACH_PER_ROOT * k.sqrt());
        let flared = lead * logarithm * (k * DRIFT + LAYER_PER_LEAD * logarithm / 2.0);
        self.scale * (near_line + flared + 2.0 * REACH_PER_ROOT * (k * lead * short).sqrt())
    }
}
