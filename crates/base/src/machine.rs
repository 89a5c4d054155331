//! The machine's processor, and the memory that it has to spare.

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

/// The processor's name, if the system says, and its architecture.
pub fn processor() -> String {
    let mut system = sysinfo::System::new();
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    let name = system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|name| !name.is_empty());
    format!("{} ({})", name.unwrap_or("an unknown processor"), std::env::consts::ARCH)
}
