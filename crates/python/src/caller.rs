//! Long work without the GIL: the calling thread waits, reports progress and hears Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use app::{App, Host, Notice, Request};
use base::{Monitor, Progress};
use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::Serialize;

use crate::failure::{json, raised, with_keywords};

/// How often the caller looks for signals and reports progress.
const TICK: Duration = Duration::from_millis(50);

/// What the command has on its main thread.
const STACK_BYTES: usize = 8 << 20;

/// The progress callback, and the number of threads, where 0 is one for each core.
#[derive(FromPyObject)]
pub struct Caller(Option<Py<PyAny>>, usize);

impl Caller {
    /// Asks the application, and gives the answer's JSON.
    pub fn json<R: Request<Answer: Serialize + Send> + Send>(
        &self,
        py: Python<'_>,
        request: R,
    ) -> PyResult<String> {
        json(&self.ask(py, request)?)
    }

    /// Asks the application. An exception from a signal or from the callback stops it, and is raised.
    pub fn ask<R: Request<Answer: Send> + Send>(
        &self,
        py: Python<'_>,
        request: R,
    ) -> PyResult<R::Answer> {
        let (answer, stop) = self.ask_until_stopped(py, request)?;
        stop.map_or(Ok(answer), Err)
    }

    /// The same for a request that has an answer even when it is stopped: both are returned.
    pub fn ask_until_stopped<R: Request<Answer: Send> + Send>(
        &self,
        py: Python<'_>,
        request: R,
    ) -> PyResult<(R::Answer, Option<PyErr>)> {
        let (mut answer, warnings) = (None, Mutex::new(Vec::new()));
        let remarks = Mutex::new(Vec::new());
        let listener = |notice: Notice| match notice {
            Notice::Warning(message) => lock(&warnings).push(with_keywords(&message)),
            Notice::Remark(message) => lock(&remarks).push(with_keywords(&message)),
            Notice::Solving(_) | Notice::Tuning(..) | Notice::Cached(..) => {}
        };
        let ask = |monitor: &dyn Monitor| {
            answer = Some(App { host: &Host::system(), monitor, listener: &listener }.ask(request));
        };
        let stop = self.supervise(py, Box::new(ask), &remarks)?;
        for warning in lock(&warnings).drain(..) {
            // Level 2 is whoever called the package's function.
            py.import("warnings")?
                .call_method1("warn", (warning, py.get_type::<PyRuntimeWarning>(), 2))?;
        }
        match (answer.expect("the scope waits for its job"), stop) {
            (Err(_), Some(exception)) => Err(exception),
            (answer, stop) => Ok((answer.map_err(raised)?, stop)),
        }
    }

    fn supervise(
        &self,
        py: Python<'_>,
        job: Job<'_>,
        remarks: &Mutex<Vec<String>>,
    ) -> PyResult<Option<PyErr>> {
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
                    let remarks = std::mem::take(&mut *lock(remarks));
                    // A daemon thread may outlive the interpreter.
                    let stop =
                        Python::try_attach(|py| self.tick(py, progress, remarks).err()).flatten();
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

    /// Hears signals, logs the remarks, and tells the callback of the progress.
    pub fn tick(
        &self,
        py: Python<'_>,
        progress: Option<Progress>,
        remarks: Vec<String>,
    ) -> PyResult<()> {
        py.check_signals()?;
        for remark in remarks {
            // A log line shows at once, and, unlike a warning, is never turned into an exception.
            let logger = py.import("logging")?.call_method1("getLogger", ("bluff",))?;
            logger.call_method1("warning", (remark,))?;
        }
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
    fn take(_: Python<'_>, threads: usize) -> PyResult<Self> {
        let process = std::process::id();
        match lock(&IDLE).take() {
            // Dropping it would try to wake threads that are not here.
            Some(inherited) if inherited.process != process => std::mem::forget(inherited),
            Some(idle) if idle.threads == threads => return Ok(idle),
            _ => {}
        }
        let workers = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
        let refused =
            |cause| raised(app::Error::failed(format!("cannot start the threads: {cause}")));
        Ok(Self { workers: workers.map_err(refused)?, threads, process })
    }

    fn keep(self, _: Python<'_>) {
        *lock(&IDLE) = Some(self);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
