//! Benchmarks, alone and beside other solvers: what the comparisons share.

pub mod games;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// A comparison stops at its first problem, which is only ever printed.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The path of a file in `benches/peers`.
pub fn peer(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("peers").join(name)
}

/// Runs a program to its end, and returns its stdout. Its stderr passes through.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = (command.stderr(Stdio::inherit()).output())
        .map_err(|cause| format!("cannot run {program}: {cause}; is it installed?"))?;
    if !output.status.success() {
        return Err(format!("{program} failed ({})", output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Runs a peer, and reads the JSON on the last line that it prints.
pub fn json(command: &mut Command) -> Result<Value> {
    Ok(serde_json::from_str(output(command)?.lines().last().unwrap_or_default())?)
}

/// A number in a peer's JSON.
pub fn number(report: &Value, field: &str) -> Result<f64> {
    Ok(report[field].as_f64().ok_or_else(|| format!("no number {field:?} in {report}"))?)
}

/// The run with the median time. Of an even number, it is the slower of the middle two.
pub fn median<T>(runs: impl IntoIterator<Item = Result<T>>, seconds: fn(&T) -> f64) -> Result<T> {
    let mut runs: Vec<T> = runs.into_iter().collect::<Result<_>>()?;
    runs.sort_by(|a, b| seconds(a).total_cmp(&seconds(b)));
    let middle = runs.len() / 2;
    Ok(runs.into_iter().nth(middle).ok_or("nothing was run")?)
}

/// Does `work` on a pool of so many threads.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(work))
}

/// The most memory that this process has held so far, in MB, where the system tells.
pub fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().strip_suffix(" kB")?.parse::<f64>().ok()? * 1024.0 / 1e6)
}
