//! One step of the recursion on a bound, with every rounding error counted against it.
//!
//! Let w be one player's win probability, a its value after a shown card and b after a doubted
//! bluff, and m the cards of the player who does not move. The closed form is then w = a + δ, with
//!
//! - on the player's own move:  δ = (1 − a − (1−b)a) / (1 + (m+1)(1−b));
//! - on the opponent's:         δ = (b − a − b·a) / (1 + (m+1)b).
//!
//! Both rise with a and b on \[0, 1], so lower bounds give a lower bound and upper ones an upper.
//! δ is of order 1/m, and so is its rounding error. The sum a + δ is kept in two floats and loses
//! nothing, so ten million steps cost about what a few dozen plain ones would.

/// What is added to δ's numerator, for each unit of its terms' size, to outweigh all rounding.
///
/// With u = 2⁻⁵³, and in units of u: dropping the tails of a and b and rounding the numerator cost
/// at most 10; the denominator and the division 9; and adding this margin, a's tail and a itself
/// (inexact only where |δ| > a) 6. The margin is 32.
pub(super) const MARGIN: f64 = 16.0 * f64::EPSILON;

/// A bound on a probability, as the unrounded sum of two floats. `UPPER` says which kind.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bound<const UPPER: bool> {
    pub(super) head: f64,
    /// At most about an ulp of the head.
    pub(super) tail: f64,
}

impl<const UPPER: bool> Bound<UPPER> {
    /// What is known of a state that was not computed.
    pub(super) const UNKNOWN: Self = Self { head: if UPPER { 1.0 } else { 0.0 }, tail: 0.0 };

    const OUTWARD: f64 = if UPPER { MARGIN } else { -MARGIN };

    /// With a hand empty, the mover guesses among m + k cards, of which k are hidden.
    #[inline(always)]
    pub(super) fn last(own_move: bool, m: f64, k: f64) -> Self {
        let wins = if own_move { k } else { m };
        let head = wins / (m + k);
        let slack = if m == 0.0 { 0.0 } else { head * f64::EPSILON / 2.0 };
        Self { head, tail: slack.copysign(Self::OUTWARD) }
    }

    #[inline(always)]
    pub(super) fn own_move(m: f64, a: Self, b: Self) -> Self {
        // The tail keeps 1 − b accurate where it is small, since m multiplies its error.
        let miss = (1.0 - b.head) - b.tail;
        let numerator = (1.0 - a.head) - miss * a.head + Self::OUTWARD;
        a.plus(numerator / (1.0 + (m + 1.0) * miss))
    }

    #[inline(always)]
    pub(super) fn opponents_move(m: f64, a: Self, b: Self) -> Self {
        let numerator = (b.head - a.head) - b.head * a.head + Self::OUTWARD * (a.head + b.head);
        a.plus(numerator / (1.0 + (m + 1.0) * b.head))
    }

    /// Dekker's error-free sum, cut back to \[0, 1].
    #[inline(always)]
    pub(super) fn plus(self, delta: f64) -> Self {
        let addend = self.tail + delta;
        let head = self.head + addend;
        let tail = addend - (head - self.head);
        let inside = if UPPER { head < 1.0 } else { head > 0.0 };
        Self {
            head: if inside { head } else { Self::UNKNOWN.head },
            tail: if inside { tail } else { 0.0 },
        }
    }

    /// The bound as one float, rounded outward.
    pub(super) fn rounded(self) -> f64 {
        outward(self.head + self.tail, UPPER)
    }

    /// The bound less ½, rounded outward. From a head of ¼ on, taking ½ from it is exact.
    pub(super) fn edge(self) -> f64 {
        let outward = if UPPER { f64::next_up } else { f64::next_down };
        let head = if self.head < 0.25 { outward(self.head - 0.5) } else { self.head - 0.5 };
        outward(head + self.tail).clamp(-0.5, 0.5)
    }

    /// The opposite kind of bound on the other player's win probability, rounded outward.
    pub(super) fn complement(self) -> f64 {
        outward(1.0 - self.rounded(), !UPPER)
    }
}

fn outward(probability: f64, up: bool) -> f64 {
    if up { probability.next_up().min(1.0) } else { probability.next_down().max(0.0) }
}

#[cfg(test)]
pub(super) mod tests {
    use dashu_ratio::RBig;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    pub fn exact<const UPPER: bool>(bound: Bound<UPPER>) -> RBig {
        RBig::try_from(bound.head).unwrap() + RBig::try_from(bound.tail).unwrap()
    }

    /// Probabilities of every size, near 1 as well as near 0, with tails.
    pub fn probability() -> impl Strategy<Value = (f64, f64)> {
        (0.0..1.0, 0..12, any::<bool>(), -0.5..0.5_f64).prop_map(|(x, scale, flip, tail)| {
            let small: f64 = x * 0.1_f64.powi(scale * scale / 12);
            let head = if flip { 1.0 - small } else { small };
            (head, if head < 1.0 { tail * (head - head.next_down()) } else { 0.0 })
        })
    }

    fn errs_outward<const UPPER: bool>(m: u32, a: (f64, f64), b: (f64, f64)) -> bool {
        let [a, b] = [a, b].map(|(head, tail)| Bound::<UPPER> { head, tail });
        let (cards, one) = (RBig::from(m), RBig::ONE);
        let mover =
            |a: RBig, b: RBig| (&one + &cards * &b * (&one - a)) / (&one + (&cards + &one) * b);
        let m = f64::from(m);
        [
            (Bound::own_move(m, a, b), mover(&one - exact(a), &one - exact(b))),
            (Bound::opponents_move(m, a, b), &one - mover(exact(a), exact(b))),
            (Bound::last(true, m, 1.0), &one / (&cards + &one)),
            (Bound::last(false, m, 1.0), &cards / (&cards + &one)),
        ]
        .into_iter()
        .all(|(bound, truth)| if UPPER { exact(bound) >= truth } else { exact(bound) <= truth })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 4000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
        })]

        #[test]
        fn every_step_errs_on_the_safe_side(
            m in 1..1_000_000_000_u32, shift in 0..30_u32, a in probability(), b in probability(),
        ) {
            let m = (m >> shift).max(1);
            prop_assert!(errs_outward::<false>(m, a, b) && errs_outward::<true>(m, a, b));
        }
    }
}
