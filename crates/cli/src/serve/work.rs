//! Computation, kept off the thread that answers requests.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::refusal::Refusal;

/// Room for a fixed number of computations of one kind. One more is refused, not queued.
pub struct Slots {
    what: &'static str,
    limit: usize,
    free: Arc<Semaphore>,
}

impl Slots {
    pub fn new(what: &'static str, limit: usize) -> Self {
        Self { what, limit, free: Arc::new(Semaphore::new(limit)) }
    }

    /// A slot, which is free again once it is dropped.
    pub fn take(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let busy = Refusal::Busy { what: self.what, limit: self.limit };
        Arc::clone(&self.free).try_acquire_owned().map_err(|_| busy)
    }

    /// Runs `work` on another thread. Its slot stays taken until it ends, even if the client leaves.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let slot = self.take()?;
        let task = tokio::task::spawn_blocking(move || {
            let _slot = slot;
            work()
        });
        task.await.map_err(Refusal::internal)?
    }
}

/// Runs long work on a rayon pool of its own, so that short requests never queue behind it.
///
/// A panic becomes a refusal, or whoever polls for the result would wait for ever.
pub fn apart<T: Send>(work: impl FnOnce() -> Result<T, Refusal> + Send) -> Result<T, Refusal> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
    let pool = pool.map_err(Refusal::internal)?;
    catch_unwind(AssertUnwindSafe(|| pool.install(work)))
        .unwrap_or_else(|_| Err(Refusal::internal("the solver crashed")))
}
