//! Every numerical tolerance of the crate.

/// Bounds are tight when their gap is within this share of the value's size.
pub(crate) const TIGHT: f64 = 1e-9;

/// Around zero, a gap within this share of the smallest payoff played is only rounding.
pub(crate) const SHARP: f64 = 1e-12;

/// The largest relative error of one rounding to `f64`.
pub(crate) const ROUNDOFF: f64 = f64::EPSILON / 2.0;

/// Inflates an error bound to cover the rounding of the sums that computed it: n·2⁻⁵³ at most,
/// which is 1.2e-8 for the longest row allowed.
pub(crate) const SAFETY: f64 = 1.0 + 1e-6;

/// The rounding error of a product below this size may itself underflow.
pub(crate) const UNDERFLOW: f64 = 1e-290;

/// Scaled payoffs are cut off here, so that their squares and sums cannot overflow.
pub(crate) const LARGEST_SCALED: f64 = 1e30;

/// A penalty this many times the typical payoff deters nearly as well as any larger one.
pub(crate) const CLIPPED_PENALTY: f64 = 1e6;

/// The exact solver starts without the strategies played less than this; it adds any that it needs.
pub(crate) const NEGLIGIBLE_PROBABILITY: f64 = 1e-14;

/// A Cholesky pivot that has shrunk to this share of its diagonal entry is only rounding.
pub(crate) const DEPENDENT_PIVOT: f64 = 1e-14;

/// Below this gap, in scaled payoffs, the interior point's guess at the supports is worth trying.
pub(crate) const SETTLED_GAP: f64 = 1e-6;

/// Below this gap, it is tried even if it is still changing.
pub(crate) const OVERDUE_GAP: f64 = 1e-10;

/// Below this gap, further interior-point steps follow only rounding.
pub(crate) const EXHAUSTED_GAP: f64 = 1e-17;

/// A guessed strategy whose pivot is below this nearly repeats others, and starts out of the basis.
pub(crate) const DEPENDENT_GUESS: f64 = 1e-6;

/// A simplex pivot below this may be only rounding.
pub(crate) const SMALLEST_PIVOT: f64 = 1e-12;

/// The simplex method on a growing subgame takes no pivot below this, since other methods can follow it.
pub(crate) const SOUND_PIVOT: f64 = 1e-9;

/// It breaks ties by a perturbation of about this size.
pub(crate) const TIE_BREAK: f64 = 1e-9;

/// It takes a strategy for better only if it gains this much, in scaled payoffs.
pub(crate) const IMPROVING: f64 = 1e-13;

/// A mix in floating point that falls short of dominating a strategy by this share of the payoffs is taken to fall short.
pub(crate) const CLEARLY_SHORT: f64 = 1e-9;
