//! One step of the recursion on a bound, with several cards hidden.
//!
//! Every payoff of the stage game falls as A or B rises, and so does its value. As with one card,
//! the step is δ = F − (1 − A), which is small. F is the formula of [`crate::closed`], written here
//! as the least of the three games of two columns so that no rounding can choose a wrong case:
//!
//! F = max(g, min(max(V₁₃, 1 − B), max(V₁₂, 1 − K/Q), max(V₂₃, 1 − B, S + gn/Q))).
//!
//! Each candidate is moved outward by more than its rounding, so their minima and maxima are too.
//!
//! B is never below A (`docs/methods/cards.md` has the proof), so a lower bound on A is one on B.

use super::bound::{Bound, MARGIN};

/// The mover's cards, the opponent's, and those hidden.
pub(super) type Cards = [f64; 3];

impl<const UPPER: bool> Bound<UPPER> {
    #[inline(always)]
    pub(super) fn own_move_among(cards: Cards, a: Self, b: Self) -> Self {
        let loss = |win: Self| (1.0 - win.head) - win.tail;
        a.plus(gain(cards, loss(a), loss(b), if UPPER { MARGIN } else { -MARGIN }))
    }

    #[inline(always)]
    pub(super) fn opponents_move_among(cards: Cards, a: Self, b: Self) -> Self {
        a.plus(-gain(cards, a.head, b.head, if UPPER { -MARGIN } else { MARGIN }))
    }
}

/// The mover's δ. `a` and `b` are A and B to about an ulp, and no term below is rounded over ten times,
/// so `margin` times the sum of the terms' sizes outweighs the error.
#[inline(always)]
fn gain([n, m, k]: Cards, a: f64, b: f64, margin: f64) -> f64 {
    // Without this, a sure bluff would carry the unknown cells' bounds far into the band.
    let b = if margin > 0.0 { most(a, b) } else { b };
    let (others, unseen) = (n + k - 1.0, m + k);
    let (per_other, per_unseen) = (1.0 / others, 1.0 / unseen);
    let less = |more: f64, less: f64| more - less + margin * (more + less);
    let [guess, bluff, another] = [m * per_unseen, b, k * per_other].map(|loss| less(a, loss));
    let ask = k * per_unseen * less(a, (k - 1.0) * per_other);
    let believe_or_doubt = k * less(a + a * b, b) / (k + unseen * b);
    let believe_or_another = less((n + k) * a, k) / (n + unseen);

    // B is at least a guess's K/Q. Near there z is all rounding, which the last term allows for.
    let (x, z) = (k * (k - 1.0), most(b * others - k, 0.0));
    let share = 1.0 / (x + unseen * z);
    let slope = x * share * (k * a + unseen * (a - b).abs());
    let another_or_doubt = share * (less((x + z * k) * a, x * b) + margin * (z + k) * slope);

    let naming = least(
        least(most(believe_or_doubt, bluff), most(believe_or_another, another)),
        most(most(another_or_doubt, bluff), ask),
    );
    most(guess, naming)
}

// No NaN comes here, and `f64::max` would spend instructions on it.
#[inline(always)]
fn most(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
fn least(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[cfg(test)]
mod tests {
    use dashu_ratio::RBig;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::bound::tests::{exact, probability};
    use super::*;
    use crate::Deck;
    use crate::exact::Exact;
    use crate::stage::{Rule, guess};

    /// Checks both players' steps against the matrix game in fractions.
    fn check<const UPPER: bool>(state: Deck, a: (f64, f64), b: (f64, f64)) {
        let cards = [state.n, state.m, state.hidden].map(|cards| cards as f64);
        let [a, b] = [a, b].map(|(head, tail)| Bound::<UPPER> { head, tail });
        for is_own in [true, false] {
            let theirs = |win| if is_own { RBig::ONE - exact(win) } else { exact(win) };
            let least: RBig = guess(state.after_doubt());
            let doubted = if is_own == UPPER { theirs(b).max(theirs(a)) } else { theirs(b) };
            // No bound from above is below the true B.
            if doubted < least && is_own != UPPER {
                continue;
            }
            let is_reachable = doubted >= least;
            let mover = Exact.step(state, &theirs(a), &doubted.max(least)).unwrap();
            let slack = match is_own {
                true => exact(Bound::own_move_among(cards, a, b)) - mover,
                false => exact(Bound::opponents_move_among(cards, a, b)) + mover - RBig::ONE,
            };
            let slack = slack.to_f64().value() * if UPPER { 1.0 } else { -1.0 };
            assert!(slack >= 0.0 && (slack < 1e-6 || !is_reachable), "{is_own}: {slack:e}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
        })]

        #[test]
        fn every_step_errs_on_the_safe_side(
            sizes in [0..30_u32, 0..30, 20..30], cards in proptest::array::uniform3(1..1_000_000_000_usize),
            a in probability(), b in probability(), near in proptest::option::of(-3.0..3.0_f64),
        ) {
            let [n, m, more] = [0, 1, 2].map(|k| (cards[k] >> sizes[k]).max(1));
            let state = Deck { n, m, hidden: more + 1 };
            // Half the time B is close to a guess, where the cases meet.
            let least: f64 = guess(state.after_doubt());
            let b = near.map_or(b, |power| ((least * (1.0 + 1e-4_f64.powf(power.abs() + 1.0) * power)).min(1.0), 0.0));
            check::<false>(state, a, b);
            check::<true>(state, a, b);
        }
    }
}
