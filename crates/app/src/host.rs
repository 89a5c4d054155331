//! All that the application takes from the machine, so that a browser or a test can stand in.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use base::{Heap, Instant};

use crate::{Error, Files, Processes, Programs, Result, defaults};

pub trait Clock: Send + Sync {
    /// The seconds since some fixed moment.
    fn seconds(&self) -> f64;
}

pub trait Memory: Send + Sync {
    /// The bytes that could still be taken, if that is known.
    fn available(&self) -> Option<u64>;

    /// Does `work`, and returns the most bytes that it held at once, if that is known.
    fn peak_during(&self, work: &mut dyn FnMut()) -> Option<u64> {
        work();
        None
    }
}

pub trait Chance: Send + Sync {
    /// Bits that nobody can foresee.
    fn bits(&self) -> io::Result<u64>;
}

pub trait Threads: Send + Sync {
    /// Starts long work where short requests never queue behind it.
    fn spawn(&self, work: Box<dyn FnOnce() + Send>) -> io::Result<()>;
}

/// The machine that this program runs on.
struct System;

/// The machine, for the length of one command.
pub struct Host {
    pub files: Files,
    /// The folder for what can be computed again, if the system has one.
    pub cache: Option<PathBuf>,
    /// The folder for what the user would miss.
    pub data: Option<PathBuf>,
    pub clock: Box<dyn Clock>,
    pub memory: Box<dyn Memory>,
    pub chance: Box<dyn Chance>,
    /// `None` where there are none, so that long work is done within requests.
    pub threads: Option<Box<dyn Threads>>,
    /// `None` where no program may be run.
    pub programs: Option<Arc<dyn Programs>>,
}

impl Host {
    /// The machine that this program runs on.
    pub fn system() -> Self {
        let chosen = std::env::var_os("BLUFF_CACHE").filter(|name| !name.is_empty());
        Self {
            files: Files::default(),
            cache: chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("bluff"))),
            data: dirs::data_dir().map(|folder| folder.join("bluff")),
            clock: Box::new(Instant::now()),
            memory: Box::new(System),
            chance: Box::new(System),
            threads: Some(Box::new(System)),
            programs: Some(Arc::new(Processes(defaults::PATIENCE))),
        }
    }

    pub(crate) fn random(&self) -> Result<u64> {
        let refused = |cause| Error::failed(format!("the system gave no randomness ({cause})"));
        self.chance.bits().map_err(refused)
    }

    /// 128 random bits, in hexadecimal.
    pub fn secret(&self) -> Result<String> {
        Ok(format!("{:016x}{:016x}", self.random()?, self.random()?))
    }
}

impl Clock for Instant {
    fn seconds(&self) -> f64 {
        self.elapsed().as_secs_f64()
    }
}

impl Memory for System {
    fn available(&self) -> Option<u64> {
        base::available_memory()
    }

    fn peak_during(&self, work: &mut dyn FnMut()) -> Option<u64> {
        Some(Heap::peak_during(work))
    }
}

impl Chance for System {
    fn bits(&self) -> io::Result<u64> {
        getrandom::u64().map_err(|cause| io::Error::other(cause.to_string()))
    }
}

impl Threads for System {
    fn spawn(&self, work: Box<dyn FnOnce() + Send>) -> io::Result<()> {
        // A pool outlives its handle until its work is done. Without a handler, a panic would abort.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
        pool.panic_handler(drop).build().map_err(io::Error::other)?.spawn(work);
        Ok(())
    }
}
