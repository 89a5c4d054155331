//! The closed form over every state that one value needs, as fast as the processor allows.
//!
//! Call the player with fewer cards *short* and the other *long*, and let cell (i, j) be the state
//! in which they hold i and j. Every turn reveals one card, so whose move it is alternates like a
//! chessboard, and a value needs each cell of an N × M rectangle just once. Cells hold the short
//! player's win probability, which stays accurate however small it gets.
//!
//! The rectangle is cut into strips of rows ([`strip`]), each of which fits the first-level cache
//! and hands its last row to the next. A strip runs for a chunk of passes at a time, so all strips
//! can work at once, each behind the one above ([`pipeline`]). The cutting depends on the deck
//! and the vector width alone, so every thread count gives the same bits.

mod pipeline;
mod strip;

use base::{Budget, Monitor};
use pulp::{Arch, Simd, WithSimd};

use crate::stage::guess;
use crate::{Deck, Error};
use pipeline::Pipeline;
use strip::Strip;

/// The most rows in a strip: 16 KB.
const MAX_ROWS: usize = 2048;

/// With fewer rows, a pass is too short to hide the latency of its divisions.
const MIN_ROWS: usize = 128;

/// The strips that a narrow rectangle is cut into if it can be, so that threads can share it.
const LEAST_STRIPS: usize = 8;

/// The most passes in a chunk, whose edge takes 12 KB.
const MAX_PASSES: usize = 512;

/// A sweep with fewer states than this is not worth waking another thread for.
const MIN_PARALLEL_STATES: u64 = 1 << 22;

/// About a hundredth of a second's work.
const STATES_PER_REPORT: u64 = 1 << 25;

/// The mover's win probability, with one hidden card.
pub(crate) fn value(deck: Deck, monitor: &dyn Monitor) -> Result<f64, Error> {
    struct Sweep<'a>(Deck, &'a dyn Monitor);

    impl WithSimd for Sweep<'_> {
        type Output = Result<f64, Error>;

        fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
            value_on(simd, self.0, self.1)
        }
    }

    Arch::new().dispatch(Sweep(deck, monitor))
}

fn value_on<S: Simd>(simd: S, deck: Deck, monitor: &dyn Monitor) -> Result<f64, Error> {
    if deck.is_final() {
        return Ok(guess(deck));
    }
    let (short, long) = (deck.n.min(deck.m), deck.n.max(deck.m));
    let short_moves = deck.n <= deck.m;
    // The short player moves in the cells where i + j has this parity.
    let parity = (short + long + usize::from(!short_moves)) % 2;
    let strips = cut(S::F64_LANES, short, long, parity)?;
    let states = strips.iter().map(Strip::states).sum();
    let pipeline = Pipeline {
        simd,
        parity,
        passes: (4 * long.isqrt()).min(MAX_PASSES),
        last_pass: strips[strips.len() - 1].last_pass(),
        progress: Budget::new(monitor).steps("sweep", states, STATES_PER_REPORT),
    };
    let worth_sharing = states >= MIN_PARALLEL_STATES && short > MIN_ROWS;
    let corner = if worth_sharing && rayon::current_num_threads() > 1 {
        pipeline.run_threaded(strips)?
    } else {
        pipeline.run(strips)?
    };
    Ok(if short_moves { corner.short_to_move } else { 1.0 - corner.numerator / corner.denominator })
}

/// Cuts rows 1 to `short` into strips of nearly equal height, and a scalar one for the rest.
fn cut(lanes: usize, short: usize, long: usize, parity: usize) -> Result<Vec<Strip>, Error> {
    // A strip wastes rows² states on its slanted ends, and a fixed time on each pass.
    let height = (6 * long.isqrt()).min(short / LEAST_STRIPS).clamp(MIN_ROWS, MAX_ROWS);
    let (vectors, count) = (short / lanes, short.div_ceil(height));
    let share = |index: usize| vectors / count + usize::from(index < vectors % count);
    let shapes = (0..count).map(|index| (lanes, share(index)));
    let leftover = (1, short % lanes);
    let mut strips: Vec<Strip> = Vec::with_capacity(count + 1);
    for (lanes, depth) in shapes.chain([leftover]).filter(|&(_, depth)| depth > 0) {
        strips.push(Strip::below(strips.last(), lanes, depth, long, parity)?);
    }
    Ok(strips)
}

#[cfg(test)]
mod tests {
    use base::Silent;

    use super::*;
    use crate::Solution;

    #[test]
    fn every_vector_width_matches_the_plain_table_at_every_tile_boundary() {
        let table = Solution::equilibrium(Deck::new(400, 400).unwrap(), &Silent).unwrap();
        let sizes = (0..18).chain(125..132).chain([255, 256, 257, 399, 400]);
        for (n, m) in sizes.clone().flat_map(|n| sizes.clone().map(move |m| (n, m))) {
            let deck = Deck::new(n, m).unwrap();
            // The emulated widths stand in for processors that this one is not.
            let values = [
                value(deck, &Silent),
                value_on(pulp::Scalar, deck, &Silent),
                value_on(pulp::Scalar128b, deck, &Silent),
                value_on(pulp::Scalar512b, deck, &Silent),
            ];
            let errors = values.map(|value| (value.unwrap() - table.value(n, m)).abs());
            assert!(errors.iter().all(|&error| error < 1e-14), "{n} by {m}: {errors:?}");
        }
    }
}
