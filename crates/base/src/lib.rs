//! What is no game's business: budgets of time and memory, files, and the wording of messages.

mod budget;
#[cfg(feature = "system")]
mod cgroup;
pub mod files;
mod heap;
mod lock;
#[cfg(feature = "system")]
mod machine;
mod monitor;
mod settings;
pub mod words;

pub use budget::{Budget, GIB, Steps, Stop};
pub use files::FileError;
pub use heap::Heap;
pub use lock::FileLock;
#[cfg(feature = "system")]
pub use machine::{available_memory, processor};
pub use monitor::{Monitor, Progress, Silent};
pub use settings::BadSetting;
/// The standard library's, except in a browser, where that one panics.
pub use web_time::Instant;
