//! Games with two rows, in closed form and without allocation, for the stages of larger games.
//!
//! Nothing is validated or certified here: payoffs must be finite, and their differences too.
//! [`Game::solve`](crate::Game::solve) uses the same formulas, and then checks the answer.

/// The equilibrium of a game with two rows and `N` columns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StageSolution<const N: usize> {
    /// The row player's payoff.
    pub value: f64,
    /// The probability of each row.
    pub row: [f64; 2],
    /// The probability of each column. At most two are positive.
    pub column: [f64; N],
}

/// Solves a 2 × 2 game, given by rows.
///
/// ```
/// let stage = zerosum::solve_2x2([[3.0, 0.0], [0.0, 1.0]]);
/// assert_eq!((stage.value, stage.row), (0.75, [0.25, 0.75]));
/// ```
#[inline]
pub fn solve_2x2(payoffs: [[f64; 2]; 2]) -> StageSolution<2> {
    let [[a, b], [c, d]] = payoffs;
    let floors = [a.min(b), c.min(d)];
    let ceilings = [a.max(c), b.max(d)];
    let maximin = floors[0].max(floors[1]);
    if maximin >= ceilings[0].min(ceilings[1]) {
        let pure = |first| if first { [1.0, 0.0] } else { [0.0, 1.0] };
        let (row, column) = (pure(floors[0] >= floors[1]), pure(ceilings[0] <= ceilings[1]));
        return StageSolution { value: maximin, row, column };
    }
    equalise(payoffs)
}

/// The strategies that leave the opponent indifferent, in a 2 × 2 game with no saddle point.
#[inline]
fn equalise([[a, b], [c, d]]: [[f64; 2]; 2]) -> StageSolution<2> {
    // Without a saddle point a − b and d − c have one sign, so their sum does not cancel.
    let share = 1.0 / ((a - b) + (d - c));
    let row = [(d - c) * share, (a - b) * share];
    let column = [(d - b) * share, (a - c) * share];
    StageSolution { value: row[0] * a + row[1] * c, row, column }
}

/// Solves a game with two rows and `N` ≥ 1 columns, given by rows.
#[inline(always)]
pub fn solve_2xn<const N: usize>(payoffs: [[f64; N]; 2]) -> StageSolution<N> {
    const { assert!(N > 0, "a game needs a column") };
    let (pair, core) = solve_two_rows(&payoffs[0], &payoffs[1]);
    let mut column = [0.0; N];
    column[pair[0]] += core.column[0];
    column[pair[1]] += core.column[1];
    StageSolution { value: core.value, row: core.row, column }
}

/// The two columns that matter, and the solution of the game that they leave.
///
/// Each column is a line over p, the top row's probability, and the value is the peak of their lower
/// envelope. A rising and a falling line bracket the peak; the lowest line at their crossing
/// replaces one of them, until none is lower.
#[inline(always)]
pub(crate) fn solve_two_rows(top: &[f64], bottom: &[f64]) -> ([usize; 2], StageSolution<2>) {
    let lowest = |[p, q]: [f64; 2]| {
        let mut best = (0, p * top[0] + q * bottom[0]);
        for j in 1..top.len() {
            let height = p * top[j] + q * bottom[j];
            if height < best.1 {
                best = (j, height);
            }
        }
        best
    };
    let pure = |j, value, row| ([j, j], StageSolution { value, row, column: [1.0, 0.0] });
    let (mut rising, floor) = lowest([0.0, 1.0]);
    if top[rising] <= floor {
        return pure(rising, floor, [0.0, 1.0]);
    }
    let (mut falling, floor) = lowest([1.0, 0.0]);
    if bottom[falling] <= floor {
        return pure(falling, floor, [1.0, 0.0]);
    }
    // No line enters twice, so the count only guards against rounding.
    let mut lines_left = top.len();
    loop {
        let core = equalise([[top[rising], top[falling]], [bottom[rising], bottom[falling]]]);
        let (j, height) = lowest(core.row);
        if j == rising || j == falling || height >= core.value || lines_left == 0 {
            return ([rising, falling], core);
        }
        lines_left -= 1;
        if top[j] > bottom[j] { rising = j } else { falling = j }
    }
}
