//! A strategy that re-solves, and remembers what it has worked out.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::seat_view::{SeatView, Tables};
use crate::error::{Result, RulesError};
use crate::rules::Round;
use crate::strategy::{Analysis, Mixes, Strategy};

/// The memory that the views of one strategy may take.
const MOST_BYTES: usize = 256 << 20;

/// A seat and a history.
type Key = (usize, Vec<usize>);

/// The views that have been worked out, each with the memory that it takes.
#[derive(Default)]
struct Views {
    known: HashMap<Key, (Arc<SeatView>, usize)>,
    bytes: usize,
}

impl Views {
    /// Keeps a view, if need be in place of the longest histories, which are the cheapest to solve.
    fn keep(&mut self, key: Key, view: Arc<SeatView>, bytes: usize) {
        while self.bytes > MOST_BYTES {
            let longest = self.known.keys().map(|(_, history)| history.len()).max();
            self.known.retain(|(_, history), _| Some(history.len()) != longest);
            self.bytes = self.known.values().map(|(_, bytes)| bytes).sum();
        }
        if self.known.insert(key, (view, bytes)).is_none() {
            self.bytes += bytes;
        }
    }
}

/// What a resolver keeps from one question to the next.
#[derive(Default)]
struct Memory {
    tables: OnceLock<Tables>,
    views: Mutex<Views>,
}

impl Memory {
    fn views(&self) -> MutexGuard<'_, Views> {
        self.views.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A strategy that solves the rest of the round afresh wherever the bids leave its path. This is what the
/// equilibrium model plays.
///
/// A player who always draws from it keeps the strategy's bounds, to within 0.002. Its clones share the
/// subgames that it has solved.
#[derive(Clone)]
pub struct Resolver {
    strategy: Strategy,
    memory: Arc<Memory>,
}

impl From<Strategy> for Resolver {
    fn from(strategy: Strategy) -> Self {
        Self { strategy, memory: Arc::default() }
    }
}

impl fmt::Debug for Resolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.strategy.fmt(f)
    }
}

impl Resolver {
    /// The strategy that it starts from.
    pub fn strategy(&self) -> &Strategy {
        &self.strategy
    }

    /// Every hand's mix after `round`. A hand that would not have come here takes its best action.
    pub fn policy(&self, round: &Round) -> Result<Mixes> {
        Ok(self.tabulate(&*self.view(round)?).taken())
    }

    /// The same with what each action wins, against the other seat's side of the same equilibrium.
    pub fn analyse(&self, round: &Round) -> Result<Analysis> {
        let (view, [_, theirs]) = (self.view(round)?, self.strategy.cursors(round)?);
        let reach = view.plays.0.iter().map(|play| play.reach).collect();
        Ok(self.strategy.analysis(&theirs, self.tabulate(&view), reach, Some(view.wins.clone())))
    }

    fn tabulate(&self, view: &SeatView) -> Mixes {
        self.strategy.tabulate(&view.theirs, |hand| view.plays.0[hand].mix.clone())
    }

    /// The view of the seat to act after `round`.
    pub(crate) fn view(&self, round: &Round) -> Result<Arc<SeatView>> {
        let (strategy, mut history) = (&self.strategy, Vec::new());
        let seat = strategy.game().turn(round);
        let mut view = self.remembered(seat, &history, None, || SeatView::start(strategy, seat));
        for (bidder, &bid) in [0, 1].into_iter().cycle().zip(round.bids()) {
            let position =
                strategy.compiled().after(view.theirs.last, bid).ok_or(RulesError::ForeignRound)?;
            history.push(position);
            let step = if bidder == seat { SeatView::after_mine } else { SeatView::after_theirs };
            let next = || {
                step(
                    &view,
                    strategy,
                    self.memory.tables.get_or_init(|| Tables::new(strategy)),
                    position,
                )
            };
            view = self.remembered(seat, &history, Some(&view), next);
        }
        Ok(view)
    }

    fn remembered(
        &self,
        seat: usize,
        history: &[usize],
        before: Option<&SeatView>,
        work_out: impl FnOnce() -> SeatView,
    ) -> Arc<SeatView> {
        let key = (seat, history.to_vec());
        if let Some((view, _)) = self.memory.views().known.get(&key) {
            return Arc::clone(view);
        }
        // No lock is held meanwhile: a thread that waits in the solver may take up another caller.
        let view = Arc::new(work_out());
        self.memory.views().keep(key, Arc::clone(&view), view.bytes(before));
        view
    }
}
