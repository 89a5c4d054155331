//! A state's value by formula, for one state or for a run of them in vector lanes.
//!
//! With several hidden cards the stage game has three columns, and its value lies where two of them cross:
//! a sure bluff is never better, since B ≥ A. With M = m + K, Q = n + K − 1 and s = m(1 − A), the
//! crossings are:
//!
//! - believe and doubt:          (K + Bs) / (K + MB);
//! - believe and guess another:  (n + s) / (n + M);
//! - guess another and doubt:    (x(1 − B) + z(s + K)) / (x + Mz), with x = K(K − 1), z = BQ − K.
//!
//! The first decides where nB ≥ K, which is nearly everywhere, and the better of the others elsewhere.

use pulp::{Arch, Simd, WithSimd};

use crate::Deck;

/// The offsets of a vector's lanes, for the widest.
const LANES: [f64; 8] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

/// The mover's win probability with `n` cards against `m`, and `k` hidden.
#[inline(always)]
pub(crate) fn value(k: f64, n: f64, m: f64, a: f64, b: f64) -> f64 {
    let usual = usual(k, m, a, b);
    if k == 1.0 || n * b >= k && usual * (m + k) >= k { usual } else { rare(k, n, m, a, b) }
}

#[inline(always)]
fn usual(k: f64, m: f64, a: f64, b: f64) -> f64 {
    (k + m * b * (1.0 - a)) / (k + (m + k) * b)
}

fn rare(k: f64, n: f64, m: f64, a: f64, b: f64) -> f64 {
    let (s, x, z) = (m * (1.0 - a), k * (k - 1.0), (b * (n + k - 1.0) - k).max(0.0));
    let later = (x * (1.0 - b) + z * (s + k)) / (x + (m + k) * z);
    let naming = if n * b >= k { usual(k, m, a, b) } else { later.max((n + s) / (n + m + k)) };
    naming.max(k / (m + k))
}

/// The values of the states from `first` on. Each has `drift` more cards for the mover than the one
/// before, and as many fewer for the opponent.
pub(crate) fn run(first: Deck, drift: isize, [a, b]: [&[f64]; 2], values: &mut [f64]) {
    // A rare state costs its whole run a second look, and those are near the ends.
    let ends = (4 * first.hidden).next_multiple_of(LANES.len()).min(values.len() / 2);
    let cuts = if first.hidden == 1 {
        [0, 0, 0, values.len()]
    } else {
        [0, ends, values.len() - ends, values.len()]
    };
    for part in cuts.windows(2).map(|cut| cut[0]..cut[1]).filter(|part| !part.is_empty()) {
        let first = first.shifted(drift * part.start as isize);
        let (a, b, values) = (&a[part.clone()], &b[part.clone()], &mut values[part]);
        Arch::new().dispatch(Run { first, drift: drift as f64, a, b, values });
    }
}

struct Run<'a> {
    first: Deck,
    drift: f64,
    a: &'a [f64],
    b: &'a [f64],
    values: &'a mut [f64],
}

impl WithSimd for Run<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { first, drift, a, b, values } = self;
        let [k, n, m] = [first.hidden, first.n, first.m].map(|cards| cards as f64);
        let one = |index: usize| {
            let moved = drift * index as f64;
            value(k, n + moved, m - moved, a[index], b[index])
        };
        let (vectors, rest) = S::as_mut_simd_f64s(values);
        let inputs = S::as_simd_f64s(a).0.iter().zip(S::as_simd_f64s(b).0);
        let [ks, ones, total, stride] =
            [k, 1.0, n + m, drift * S::F64_LANES as f64].map(|x| simd.splat_f64s(x));
        let offsets = simd.mul_f64s(simd.splat_f64s(drift), S::as_simd_f64s(&LANES).0[0]);
        let (mut ms, mut slack) = (simd.sub_f64s(simd.splat_f64s(m), offsets), ks);
        // The same operations as in `value`, in the same order, so that no bit depends on the lanes.
        for (vector, (&a, &b)) in vectors.iter_mut().zip(inputs) {
            let unseen = simd.add_f64s(ms, ks);
            let shown = simd.mul_f64s(simd.mul_f64s(ms, b), simd.sub_f64s(ones, a));
            *vector = simd
                .div_f64s(simd.add_f64s(ks, shown), simd.add_f64s(ks, simd.mul_f64s(unseen, b)));
            let tests =
                [simd.mul_f64s(simd.sub_f64s(total, ms), b), simd.mul_f64s(*vector, unseen)];
            slack = simd.min_f64s(slack, simd.min_f64s(tests[0], tests[1]));
            ms = simd.sub_f64s(ms, stride);
        }
        let whole = vectors.len() * S::F64_LANES;
        rest.iter_mut().zip(whole..).for_each(|(slot, index)| *slot = one(index));
        if k > 1.0 && simd.reduce_min_f64s(slack) < k {
            for (index, slot) in values[..whole].iter_mut().enumerate() {
                let moved = drift * index as f64;
                if (n + moved) * b[index] < k || *slot * (m - moved + k) < k {
                    *slot = one(index);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::stage::{guess, payoffs};

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 20_000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
        })]

        #[test]
        fn the_formula_is_the_value_of_the_matrix(
            n in 1..40_usize, m in 1..40_usize, hidden in 2..12_usize,
            a in 0.0..1.0, b in 0.0..1.0_f64,
        ) {
            let state = Deck { n, m, hidden };
            // B is at least what a guess wins, and at least A.
            let least: f64 = guess(state.after_doubt());
            let b = least + (1.0 - least) * b.powi(3);
            let a = a * b;
            let right = zerosum::solve_2xn(payoffs(state, a, b)).value.max(guess(state));
            prop_assert!((value(hidden as f64, n as f64, m as f64, a, b) - right).abs() < 1e-14);
        }
    }
}
