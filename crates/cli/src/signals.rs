//! The signals that ask a solve to stop and keep its work.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// A flag that Ctrl-C, a scheduler's SIGTERM or a closed terminal's SIGHUP will set.
///
/// A second Ctrl-C ends the program. The other two never do, since they often come twice: once for
/// the process, and once for its group.
pub fn stop_flag() -> io::Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    flag::register_conditional_shutdown(SIGINT, 1, Arc::clone(&stop))?;
    flag::register(SIGINT, Arc::clone(&stop))?;
    flag::register(SIGTERM, Arc::clone(&stop))?;
    #[cfg(unix)]
    if hears_hangups() {
        flag::register(signal_hook::consts::SIGHUP, Arc::clone(&stop))?;
    }
    Ok(stop)
}

/// Not under `nohup`, which leaves SIGHUP ignored. Linux says so in the lowest bit of a mask, and
/// elsewhere the sign of it is that stderr is no terminal.
#[cfg(unix)]
fn hears_hangups() -> bool {
    use std::io::IsTerminal;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    ignored.map_or_else(|| io::stderr().is_terminal(), |ignored| ignored & 1 == 0)
}
