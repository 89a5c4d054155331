//! The memory that Linux's control groups leave to this process.
//!
//! `sysinfo` reads nested groups from 0.39 on, but that needs a newer Rust than Bluff asks for.

use std::fs;
use std::path::{Path, PathBuf};

/// Version 2 stalls a group at `memory.high`, and kills it at `memory.max`. The last is version 1's.
const LIMITS: [&str; 3] = ["memory.high", "memory.max", "memory.limit_in_bytes"];

/// The least that is left under any limit on the `groups` of `/proc/self/cgroup`, or on those above.
pub fn room(groups: &str, mount: &Path) -> Option<u64> {
    let rooms = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let top = matches!(controllers, "" | "memory").then(|| mount.join(controllers))?;
        let own = folder(&top, group)?;
        own.ancestors().take_while(|group| group.starts_with(&top)).filter_map(room_in).min()
    });
    rooms.min()
}

/// A container may see its group's whole name, but have only the end of that path mounted.
fn folder(top: &Path, group: &str) -> Option<PathBuf> {
    let endings = group.match_indices('/').map(|(at, _)| &group[at + 1..]).chain([""]);
    endings.map(|ending| top.join(ending)).find(|folder| folder.is_dir())
}

/// A group's limit, less what its processes hold. The file cache gives way, so it is not counted.
fn room_in(group: &Path) -> Option<u64> {
    let read = |name| fs::read_to_string(group.join(name)).unwrap_or_default();
    let limit: u64 = LIMITS.into_iter().filter_map(|name| read(name).trim().parse().ok()).min()?;
    let held = read("memory.stat").lines().find_map(|line| match line.split_once(' ')? {
        ("anon" | "total_rss", bytes) => bytes.parse().ok(),
        _ => None,
    });
    Some(limit.saturating_sub(held.unwrap_or(0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_on_the_way_up_decides() {
        let mount = tempfile::tempdir().unwrap();
        for (file, content) in [
            ("jobs/memory.max", "9000\n"),
            ("jobs/memory.stat", "file 5000\nanon_thp 7\nanon 1000\n"),
            ("jobs/free/memory.max", "max\n"),
            ("jobs/free/task/cgroup.procs", ""),
            ("jobs/tight/memory.max", "4000\n"),
            ("jobs/slowed/memory.high", "3000\n"),
            ("memory/memory.limit_in_bytes", "7000\n"),
            ("memory/batch/memory.limit_in_bytes", "2000\n"),
            ("memory/batch/memory.stat", "rss 1\ntotal_rss 500\n"),
        ] {
            let file = mount.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, content).unwrap();
        }
        for (groups, left) in [
            ("", None),
            ("0::/", None),
            ("0::/jobs/free/task", Some(8000)),
            ("0::/jobs/tight", Some(4000)),
            ("0::/jobs/slowed", Some(3000)),
            ("5:cpu:/jobs/tight\n4:memory:/batch\n0::/", Some(1500)),
            ("4:memory:/docker/3f2a", Some(7000)),
            ("4:memory:/docker/3f2a/batch", Some(1500)),
        ] {
            assert_eq!(room(groups, mount.path()), left, "{groups}");
        }
    }
}
