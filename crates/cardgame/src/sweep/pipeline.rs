//! Chunks of passes flow down the strips, on one thread or on several.
//!
//! A strip takes its chunks in order, and needs nothing else. So threads never meet at a barrier:
//! each serves a strip for as long as chunks wait there, and one that is held up delays few others.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use pulp::Simd;
use rayon::Scope;

use base::Steps;

use super::strip::{Edge, Strip};
use crate::Error;
use crate::error::filled;

/// The chunks under way for each thread: the slack that keeps it busy while another is held up.
const CHUNKS_PER_THREAD: usize = 16;

/// The edges of consecutive passes, under the last strip that it went through.
struct Chunk {
    first_pass: usize,
    edges: Vec<Edge>,
}

/// One sweep, apart from its strips.
pub(super) struct Pipeline<'a, S> {
    pub(super) simd: S,
    /// The short player moves in the cells where i + j has this parity.
    pub(super) parity: usize,
    /// The passes in a chunk.
    pub(super) passes: usize,
    /// The pass in which the last strip hands down the corner.
    pub(super) last_pass: usize,
    pub(super) progress: Steps<'a>,
}

impl<S: Simd> Pipeline<'_, S> {
    /// The edge that holds the corner, computed on this thread.
    pub(super) fn run(&self, mut strips: Vec<Strip>) -> Result<Edge, Error> {
        let mut chunk = self.new_chunk(0)?;
        loop {
            strips.iter_mut().try_for_each(|strip| self.pass(strip, &mut chunk))?;
            if let Some(corner) = self.corner(&chunk) {
                return Ok(corner);
            }
            self.restart(chunk.first_pass + self.passes, &mut chunk);
        }
    }

    /// The same, on the current pool.
    pub(super) fn run_threaded(&self, strips: Vec<Strip>) -> Result<Edge, Error> {
        let count = CHUNKS_PER_THREAD * rayon::current_num_threads();
        let firsts = (0..=self.last_pass).step_by(self.passes).take(count);
        let waiting = firsts.map(|first| self.new_chunk(first)).collect::<Result<_, _>>()?;
        let station = |strip| Mutex::new(Station { idle: Some(strip), waiting: VecDeque::new() });
        let flow = Flow {
            pipeline: self,
            stations: strips.into_iter().map(station).collect(),
            round: count * self.passes,
            outcome: OnceLock::new(),
        };
        // All of them wait in line before one can come round again.
        flow.station(0).waiting = waiting;
        rayon::scope(|scope| flow.wake(scope, 0));
        flow.outcome.into_inner().expect("the last chunk arrives unless an error stops it")
    }

    fn new_chunk(&self, first_pass: usize) -> Result<Chunk, Error> {
        let mut chunk = Chunk { first_pass, edges: filled(Edge::above_first_row(0), self.passes)? };
        self.restart(first_pass, &mut chunk);
        Ok(chunk)
    }

    /// Takes a chunk back to the top of the rectangle, for later passes.
    fn restart(&self, first_pass: usize, chunk: &mut Chunk) {
        chunk.first_pass = first_pass;
        for (edge, pass) in chunk.edges.iter_mut().zip(first_pass..) {
            *edge = Edge::above_first_row((2 * pass + self.parity).saturating_sub(2));
        }
    }

    fn pass(&self, strip: &mut Strip, chunk: &mut Chunk) -> Result<(), Error> {
        Ok(self.progress.advance(strip.run(self.simd, chunk.first_pass, &mut chunk.edges))?)
    }

    /// The corner, if this chunk, which has been through every strip, holds it.
    fn corner(&self, chunk: &Chunk) -> Option<Edge> {
        chunk.edges.get(self.last_pass - chunk.first_pass).copied()
    }
}

/// A strip, unless a thread has taken it to work on, and the chunks that wait for it.
struct Station {
    idle: Option<Strip>,
    waiting: VecDeque<Chunk>,
}

struct Flow<'a, S> {
    pipeline: &'a Pipeline<'a, S>,
    stations: Vec<Mutex<Station>>,
    /// The passes in all the chunks that are under way.
    round: usize,
    outcome: OnceLock<Result<Edge, Error>>,
}

impl<S: Simd> Flow<'_, S> {
    fn station(&self, index: usize) -> MutexGuard<'_, Station> {
        self.stations[index].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn deliver<'s>(&'s self, scope: &Scope<'s>, index: usize, chunk: Chunk) {
        self.station(index).waiting.push_back(chunk);
        self.wake(scope, index);
    }

    fn wake<'s>(&'s self, scope: &Scope<'s>, index: usize) {
        let idle = self.station(index).idle.take();
        if let Some(strip) = idle {
            scope.spawn(move |scope| self.serve(scope, index, strip));
        }
    }

    fn serve<'s>(&'s self, scope: &Scope<'s>, index: usize, mut strip: Strip) {
        while self.outcome.get().is_none() {
            let mut station = self.station(index);
            let Some(mut chunk) = station.waiting.pop_front() else {
                station.idle = Some(strip);
                return;
            };
            drop(station);
            if let Err(error) = self.pipeline.pass(&mut strip, &mut chunk) {
                self.outcome.get_or_init(|| Err(error));
            } else if index + 1 < self.stations.len() {
                self.deliver(scope, index + 1, chunk);
            } else if let Some(corner) = self.pipeline.corner(&chunk) {
                self.outcome.get_or_init(|| Ok(corner));
            } else if chunk.first_pass + self.round <= self.pipeline.last_pass {
                self.pipeline.restart(chunk.first_pass + self.round, &mut chunk);
                self.deliver(scope, 0, chunk);
            }
        }
    }
}
