//! The `bluff` command. Its code is a library, because Cargo compiles a library while the solvers
//! are still being optimised, and a binary only after them.

/// `cards bench` asks it for each run's peak.
#[global_allocator]
static HEAP: base::Heap = base::Heap;

fn main() -> std::process::ExitCode {
    bluff_cli::run()
}
