//! The memory that the machine has to spare.

use std::fs;
use std::path::Path;

use crate::cgroup;

/// The bytes of memory that this process could still take, if the system says. That is within the
/// limits of its own cgroup and of those around it.
pub fn available_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let room = cgroup::room(&groups, Path::new("/sys/fs/cgroup")).unwrap_or(u64::MAX);
    Some(system.available_memory()).filter(|&bytes| bytes > 0).map(|bytes| bytes.min(room))
}
