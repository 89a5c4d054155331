//! What is no game's business: progress and cancelling, files, and the wording of messages.

#[cfg(feature = "system")]
mod cgroup;
pub mod files;
mod heap;
mod monitor;
mod storage;
#[cfg(feature = "system")]
mod system;
pub mod words;

pub use heap::Heap;
pub use monitor::{Cancelled, Monitor, Progress, Silent, report};
pub use storage::{FileError, Folder, Storage, is_misplaced, read_within};
#[cfg(feature = "system")]
pub use system::System;
/// The standard library's, except in a browser, where that one panics.
pub use web_time::Instant;
