//! Every limit on size, in one place. Each is checked before the work starts.

/// The most cards in one hand, or face down.
pub(crate) const MAX_CARDS: usize = 1_000_000_000;

/// The most entries in a table, at up to 24 bytes each while it is built.
pub(crate) const MAX_TABLE_ENTRIES: u64 = 20_000_000;
