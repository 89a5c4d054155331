//! Seeded games of every awkward kind, and a checker in fractions that shares no code with the crate.

use dashu_ratio::RBig;
use ndarray::{Array2, ArrayView2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use zerosum::{ExactSolution, Game};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Uniform,
    Integers,
    Degenerate,
    Symmetric,
    Duplicated,
    NearDuplicated,
    Tiny,
    Subnormal,
    Huge,
    Offset,
    Penalty,
    TwoSidedPenalty,
    MixedScales,
}

use Family::*;

pub const FAMILIES: [Family; 13] = [
    Uniform,
    Integers,
    Degenerate,
    Symmetric,
    Duplicated,
    NearDuplicated,
    Tiny,
    Subnormal,
    Huge,
    Offset,
    Penalty,
    TwoSidedPenalty,
    MixedScales,
];

pub fn game(family: Family, (rows, columns): (usize, usize), seed: u64) -> Game {
    let mut random = Pcg64::seed_from_u64(seed);
    let side = if family == Symmetric { (rows, rows) } else { (rows, columns) };
    let base = Array2::from_shape_simple_fn(side, || random.random_range(-1.0..1.0_f64));
    let penalty = 1.0 / rows.max(columns).max(5) as f64;
    let payoffs = Array2::from_shape_fn(side, |(i, j)| {
        let (a, twin, luck) = (base[[i, j]], base[[i / 2, j / 2]], random.random::<f64>());
        match family {
            Uniform => a,
            Integers => (a * 100.0).round(),
            Degenerate => (a * 1.4).round(),
            Symmetric => (a - base[[j, i]]).round(),
            Duplicated => twin,
            NearDuplicated => twin + 1e-9 * a,
            Tiny => a * 1e-200,
            Subnormal => a * 1e-320,
            Huge => a * f64::MAX,
            Offset => a + 1e9,
            Penalty | TwoSidedPenalty if luck < penalty => -1e9,
            TwoSidedPenalty if luck > 1.0 - penalty => 1e12,
            Penalty | TwoSidedPenalty => a,
            MixedScales => a * 10_f64.powi((luck * 24.0) as i32 - 12),
        }
    });
    Game::new(payoffs).unwrap()
}

pub fn fraction(number: &f64) -> RBig {
    RBig::try_from(*number).unwrap()
}

/// What the row weights earn at least, and what the column weights concede at most.
pub fn guarantees(payoffs: ArrayView2<RBig>, row: &[RBig], column: &[RBig]) -> (RBig, RBig) {
    let mean = |line: ndarray::ArrayView1<RBig>, weights: &[RBig]| {
        assert!(weights.len() == line.len() && weights.iter().all(|p| *p >= RBig::ZERO));
        let sum = line.iter().zip(weights).fold(RBig::ZERO, |sum, (a, p)| sum + a * p);
        sum / weights.iter().fold(RBig::ZERO, |sum, p| sum + p)
    };
    let earned = payoffs.columns().into_iter().map(|line| mean(line, row)).min().unwrap();
    (earned, payoffs.rows().into_iter().map(|line| mean(line, column)).max().unwrap())
}

/// Asserts that neither player can gain on the stated value.
pub fn assert_equilibrium(payoffs: ArrayView2<RBig>, solution: &ExactSolution) {
    let ExactSolution { value, row, column, .. } = solution;
    assert_eq!(guarantees(payoffs, row, column), (value.clone(), value.clone()));
    for strategy in [row, column] {
        assert_eq!(strategy.iter().fold(RBig::ZERO, |sum, p| sum + p), RBig::ONE);
    }
}
