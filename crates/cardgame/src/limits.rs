//! Every limit on size, in one place. Each is checked before the work starts.
//!
//! The limits on time allow a few minutes on two cores.

/// The most cards in one hand. Where `usize` is narrower, as in WebAssembly, it is the next limit.
pub(crate) const MAX_CARDS: usize =
    if usize::BITS < 64 { MAX_LINEAR_CARDS } else { 1_000_000_000_000_000_000_u64 as usize };

/// The most cards face down, and in a hand for any method that visits every turn.
pub(crate) const MAX_LINEAR_CARDS: usize = 1_000_000_000;

/// For `taylor`, the most by which the hands may differ, and the most cards face down.
pub(crate) const MAX_TAYLOR_LEAD: usize = 1000;
pub(crate) const MAX_TAYLOR_HIDDEN: usize = 100;

/// The most entries in a table, at up to 24 bytes each while it is built.
pub(crate) const MAX_TABLE_ENTRIES: u64 = 20_000_000;

/// The same for `band`, whose entries take up to 152 bytes.
pub(crate) const MAX_BAND_TABLE_ENTRIES: u64 = 5_000_000;

/// The most states that are picked out of a larger table, at up to 200 bytes each.
pub(crate) const MAX_PICKED_STATES: u64 = 2_000_000;

/// The most work on those, or on a band with several hidden cards, counted in states of the sweep.
pub(crate) const MAX_PICKED_WORK: u64 = 5_000_000_000_000;

/// The most states in a sweep with one hidden card.
pub(crate) const MAX_SWEEP_STATES: u64 = 1_000_000_000_000;

/// The most states in a sweep with several.
pub(crate) const MAX_HIDDEN_SWEEP_STATES: u64 = 400_000_000_000;

/// The most linear programs for one answer.
pub(crate) const MAX_LP_STATES: u64 = 10_000_000;

/// The most states in a memoised recursion's hash table.
pub(crate) const MAX_MEMO_STATES: u64 = 5_000_000;

/// The deepest that a memoised recursion may go.
pub(crate) const MAX_MEMO_DEPTH: u64 = 100_000;

/// The most states in exact arithmetic, however short their fractions.
pub(crate) const MAX_EXACT_STATES: u64 = 1_000_000;

/// The most digits in one denominator.
pub(crate) const MAX_EXACT_DIGITS: u64 = 1_500_000;

/// The most digits in all the denominators of a table.
pub(crate) const MAX_EXACT_TABLE_DIGITS: u64 = 50_000_000;

/// The most work on fractions. Reducing one takes time in the square of its digits.
pub(crate) const MAX_EXACT_OPERATIONS: u64 = 10_000_000_000_000;

/// The most games in one simulation.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000;

/// The most strategies in one comparison.
pub(crate) const MAX_STRATEGIES: usize = 64;
