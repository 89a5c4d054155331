//! Long work without the GIL: the calling thread waits, reports progress and hears Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use zerosum::{Monitor, Progress};

use crate::failure::{Failure, Outcome};

/// How often the caller looks for signals and reports progress.
const TICK: Duration = Duration::from_millis(50);

/// What the command has on its main thread.
const STACK_BYTES: usize = 8 << 20;

/// The progress callback, and the number of threads, where 0 is one for each core.
#[derive(FromPyObject)]
pub struct Watch(Option<Py<PyAny>>, usize);

impl Watch {
    /// Runs `work`. An exception from a signal or from the callback stops it, and is raised.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&dyn Monitor) -> Outcome<T> + Send,
    ) -> Outcome<T> {
        let (result, stop) = self.run_until_stopped(py, work)?;
        stop.map_or(Ok(result), |exception| Err(exception.into()))
    }

    /// The same for work that has a result even when it is stopped: both are returned.
    pub fn run_until_stopped<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&dyn Monitor) -> Outcome<T> + Send,
    ) -> Outcome<(T, Option<PyErr>)> {
        let mut result = None;
        let stop = self.supervise(py, Box::new(|monitor| result = Some(work(monitor))))?;
        match (result.expect("the scope waits for its job"), stop) {
            (Err(_), Some(exception)) => Err(exception.into()),
            (result, stop) => Ok((result?, stop)),
        }
    }

    fn supervise(&self, py: Python<'_>, job: Job<'_>) -> Outcome<Option<PyErr>> {
        let pool = Pool::take(py, self.1)?;
        let (latest, stopped) = (Mutex::new(None), AtomicBool::new(false));
        let monitor = |progress: Progress| {
            *lock(&latest) = Some(progress);
            !stopped.load(Relaxed)
        };
        let stop = py.detach(|| {
            pool.workers.in_place_scope(|scope| {
                // Nothing is ever sent: the channel closes when the job ends, even in a panic.
                let (running, ended) = mpsc::channel::<()>();
                scope.spawn(|_| {
                    let _running = running;
                    job(&monitor);
                });
                loop {
                    let done = ended.recv_timeout(TICK) != Err(RecvTimeoutError::Timeout);
                    let progress = lock(&latest).take();
                    // A daemon thread may outlive the interpreter.
                    let stop = Python::try_attach(|py| self.tick(py, progress).err()).flatten();
                    if done || stop.is_some() {
                        stopped.store(true, Relaxed);
                        return stop;
                    }
                }
            })
        });
        pool.keep(py);
        Ok(stop)
    }

    fn tick(&self, py: Python<'_>, progress: Option<Progress>) -> PyResult<()> {
        py.check_signals()?;
        if let (Some(callback), Some(progress)) = (&self.0, progress) {
            callback.call1(py, (progress.stage, progress.fraction, progress.bounds))?;
        }
        Ok(())
    }
}

type Job<'a> = Box<dyn FnOnce(&dyn Monitor) + Send + 'a>;

/// Threads that serve one call at a time, so that no call waits for another.
///
/// Rayon's global pool would also hang in a child of `fork`, which inherits none of its threads.
struct Pool {
    workers: ThreadPool,
    threads: usize,
    process: u32,
}

/// The last call's pool. It is locked only under the GIL, so no `fork` finds it locked.
static IDLE: Mutex<Option<Pool>> = Mutex::new(None);

impl Pool {
    fn take(_: Python<'_>, threads: usize) -> Outcome<Self> {
        let process = std::process::id();
        match lock(&IDLE).take() {
            // Dropping it would try to wake threads that are not here.
            Some(inherited) if inherited.process != process => std::mem::forget(inherited),
            Some(idle) if idle.threads == threads => return Ok(idle),
            _ => {}
        }
        let workers = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
        let refused = |cause| Failure::new(false, format!("cannot start the threads: {cause}"));
        Ok(Self { workers: workers.map_err(refused)?, threads, process })
    }

    fn keep(self, _: Python<'_>) {
        *lock(&IDLE) = Some(self);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
