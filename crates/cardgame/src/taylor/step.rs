//! What two turns add to the edges along a band, written so that nothing cancels.
//!
//! Follow one player, who holds i cards against j, with K hidden. Let a and b be their edge after a shown
//! card and after a doubted bluff. With r(x) = 1/(x + 3K) and w(x) = 1 − 2K·r(x), their edge is
//!
//! - on the opponent's move:  a − K·r(i)/2 + K·r(i)·(−3a/2 + (1 + w(i))·b/2 − ab) / (½ + w(i)·b);
//! - on their own:            a + K·r(j)/2 + K·r(j)·(−3a/2 + (1 + w(j))·b/2 + ab) / (½ − w(j)·b).
//!
//! The middle terms are far larger than what two turns add, so their sum is taken as K(i − j)·r(i)·r(j)/2.

use super::block::Step;

/// The states on one anti-diagonal of the band. Each has one card more for the mover than the one before,
/// and one fewer for the opponent. The first and the last are not stepped.
pub(super) const CELLS: usize = 160;
pub(super) const MIDDLE: usize = CELLS / 2;

pub(super) struct TwoTurns {
    hidden: f64,
    /// Each cell's i − j.
    leads: [f64; CELLS],
}

/// The last term of a turn. `sign` is 1 on the opponent's move, and −1 on one's own.
#[inline(always)]
fn last_term(rate: f64, [a, b]: [f64; 2], sign: f64) -> f64 {
    let w = 1.0 - 2.0 * rate;
    rate * (-1.5 * a + (0.5 + 0.5 * w) * b - sign * a * b) / (0.5 + sign * w * b)
}

impl TwoTurns {
    /// The band whose middle cell has this `lead`.
    pub fn new(lead: isize, hidden: usize) -> Self {
        let leads = std::array::from_fn(|cell| lead as f64 + 2.0 * (cell as f64 - MIDDLE as f64));
        Self { hidden: hidden as f64, leads }
    }

    /// K·r(x), where x is one more than the hand that has this `lead` at this `total`.
    #[inline(always)]
    fn rate(&self, total: f64, lead: f64) -> f64 {
        self.hidden / (0.5 * (total + lead) + (1.0 + 3.0 * self.hidden))
    }

    /// Over the total, this bounds the part of a cell's edge that comes from the middle terms.
    #[inline(always)]
    pub fn scale(&self, cell: usize) -> f64 {
        self.leads[cell].abs() + self.hidden
    }

    /// The player's edge with one card more than in a cell, on the opponent's move.
    pub fn between(&self, total: f64, edges: &[f64; CELLS], cell: usize) -> f64 {
        let rate = self.rate(total, self.leads[cell]);
        edges[cell] + (last_term(rate, [edges[cell], edges[cell + 1]], 1.0) - 0.5 * rate)
    }
}

impl Step<CELLS> for TwoTurns {
    #[inline(always)]
    fn increments(&self, total: f64, edges: &[f64; CELLS]) -> [f64; CELLS] {
        let [mut rates, mut terms, mut between, mut increments] = [[0.0; CELLS]; 4];
        for cell in 0..CELLS - 1 {
            rates[cell] = self.rate(total, self.leads[cell]);
            terms[cell] = last_term(rates[cell], [edges[cell], edges[cell + 1]], 1.0);
            between[cell] = edges[cell] + (terms[cell] - 0.5 * rates[cell]);
        }
        for cell in 1..CELLS - 1 {
            let rate = self.rate(total, -self.leads[cell]);
            let middle = 0.5 / self.hidden * self.leads[cell] * rates[cell] * rate;
            increments[cell] =
                middle + terms[cell] + last_term(rate, [between[cell], between[cell - 1]], -1.0);
        }
        increments
    }
}

#[cfg(test)]
mod tests {
    use dashu_ratio::RBig;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Deck;
    use crate::exact::Exact;
    use crate::stage::Rule;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_step_is_two_turns_of_the_matrix_game_in_fractions(
            digits in 4.0..18.0_f64, lead in -1000..1000_isize, hidden in 1..5_usize, is_small: bool,
            mut near in proptest::array::uniform3(-0.35..0.35_f64),
        ) {
            let m = 10_f64.powf(digits) as usize;
            let state = Deck { n: m.wrapping_add_signed(lead), m, hidden };
            let total = state.total() as f64;
            // In the game, F rises along an anti-diagonal.
            near.sort_by(f64::total_cmp);
            let near = near.map(|edge| if is_small { 10.0 * edge / total } else { edge });
            let mut edges = [0.0; CELLS];
            edges[MIDDLE - 1..=MIDDLE + 1].copy_from_slice(&near);
            let found = TwoTurns::new(lead, hidden).increments(total, &edges)[MIDDLE];

            let [fewer, own, more] = near.map(|edge| RBig::try_from(edge).unwrap() + RBig::try_from(0.5).unwrap());
            let next = state.at(state.n + 1, state.m + 1);
            let a = Exact.step(next.after_show(), &own, &more).unwrap();
            let b = Exact.step(next.after_doubt(), &fewer, &own).unwrap();
            let exact = (Exact.step(next, &a, &b).unwrap() - own).to_f64().value();
            let size = near.iter().map(|edge| edge.abs()).sum::<f64>() + (lead.abs() + hidden as isize) as f64 / total;
            prop_assert!((found - exact).abs() < 1e-14 * size * hidden as f64 / total, "{found:e} for {exact:e}");
        }
    }
}
