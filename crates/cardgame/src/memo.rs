//! Both recursions as they are written, memoised: the baseline that the fast methods are held to.

use std::{panic, thread};

use base::Heap;
use memoize::memoize;

use crate::limits::MAX_MEMO_DEPTH;
use crate::stage::{ClosedForm, Mix, Rule, guess};
use crate::{Deck, Error, Method, naive::Naive};

/// The stack for each level of recursion, enough for unoptimised code.
const STACK_PER_CALL: usize = 1024;

/// The stack for everything else.
const BASE_STACK: usize = 2 << 20;

/// What the hash table may take for each state, at the moment that it doubles.
const BYTES_PER_STATE: usize = 114;

#[memoize]
fn equilibrium(n: usize, m: usize, hidden: usize) -> f64 {
    let state = Deck { n, m, hidden };
    if n == 0 || m == 0 {
        return guess(state);
    }
    ClosedForm::solve(state, equilibrium(m - 1, n, hidden), equilibrium(m, n - 1, hidden)).0
}

#[memoize]
fn naive(n: usize, m: usize, hidden: usize) -> f64 {
    let g: f64 = guess(Deck { n, m, hidden });
    if n == 0 || m == 0 {
        return g;
    }
    g.max((1.0 - g) * (1.0 - naive(m - 1, n, hidden)))
}

/// One of the recursions. Its values are to be asked for only within [`Memo::run`].
pub(crate) struct Memo(pub(crate) Method);

impl Memo {
    /// Does `work` on a thread whose stack is deep enough, and whose memo ends with it.
    pub(crate) fn run<T: Send>(
        &self,
        deck: Deck,
        states: usize,
        work: impl FnOnce() -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        // Without bluffs the hands shrink in turn; with them, one can run down before the other.
        let in_turn = self.0.is_naive() || deck.is_final();
        let depth = if in_turn { 2 * deck.n.min(deck.m) } else { deck.n + deck.m };
        self.0.within(deck, depth as u64, MAX_MEMO_DEPTH, "nested calls")?;
        let (stack, memo) = (BASE_STACK + depth * STACK_PER_CALL, states * BYTES_PER_STATE);
        let refused = Error::OutOfMemory { bytes: (stack + memo) as u64 };
        // The hash table would abort the process if memory ran out, so ask for as much beforehand.
        if !Heap::has_room(stack + memo) {
            return Err(refused);
        }
        thread::scope(|scope| {
            let worker = thread::Builder::new().stack_size(stack).spawn_scoped(scope, work);
            worker.map_err(|_| refused)?.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        })
    }

    pub(crate) fn value(&self, Deck { n, m, hidden }: Deck) -> f64 {
        if self.0.is_naive() { naive(n, m, hidden) } else { equilibrium(n, m, hidden) }
    }
}

impl Rule for Memo {
    type Value = f64;
    const NAME: &'static str = "memo";
    // The memo belongs to one thread.
    const GRAIN: usize = usize::MAX;

    fn last(&self, state: Deck) -> f64 {
        self.value(state)
    }

    fn step(&self, state: Deck, _: &f64, _: &f64) -> Result<f64, Error> {
        Ok(self.value(state))
    }

    fn float(value: &f64) -> f64 {
        *value
    }

    fn mix(&self, state: Deck, a: &f64, b: &f64) -> Result<Mix, Error> {
        if self.0.is_naive() { Naive.mix(state, a, b) } else { ClosedForm.mix(state, a, b) }
    }
}
