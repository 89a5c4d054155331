//! Runs the `bluff` binary as a user would.
//!
//! ```no_run
//! let result = bluff_tests::bluff("cards value 2 2").json();
//! bluff_tests::assert_close(&result["value"], 5.0 / 9.0, 1e-15);
//! ```

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock};
use std::{env, thread};

use serde_json::Value;
use tempfile::TempDir;

/// The binary under test: `BLUFF_BINARY` if that is set, or else one that is freshly built.
pub fn binary() -> &'static Path {
    static BINARY: LazyLock<PathBuf> =
        LazyLock::new(|| env::var_os("BLUFF_BINARY").map_or_else(build, PathBuf::from));
    &BINARY
}

/// Cargo builds a binary only for its own package's tests, so this package has to ask.
///
/// It selects what `cargo test --workspace` does, so that features unify in the same way and
/// nothing is compiled twice: the `smoke` test needs the binary, and brings the dev-dependencies.
fn build() -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args([
        "build",
        "--workspace",
        "--test=smoke",
        "--message-format=json-render-diagnostics",
    ]);
    if !cfg!(debug_assertions) {
        cargo.arg("--release");
    }
    // Build scripts watch these variables, which describe this package and not theirs.
    for (name, _) in env::vars_os() {
        if name
            .to_str()
            .is_some_and(|n| n.starts_with("CARGO_PKG_") || n.starts_with("CARGO_MANIFEST_"))
        {
            cargo.env_remove(name);
        }
    }
    let output = cargo.output().expect("cargo starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter(|message| message["target"]["name"] == "bluff")
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .expect("cargo names the binary")
}

/// A run of `bluff` with these space-separated arguments. [`Run::arg`] adds one that has spaces.
pub fn bluff(arguments: &str) -> Run {
    Run {
        arguments: arguments.split_whitespace().map(Into::into).collect(),
        variables: Vec::new(),
        home: Arc::new(TempDir::new().expect("there is room for a folder")),
        folder: None,
        stdin: Vec::new(),
        memory_mib: None,
    }
}

/// A run that has not started yet.
#[derive(Clone, Debug)]
#[must_use]
pub struct Run {
    arguments: Vec<OsString>,
    variables: Vec<(OsString, OsString)>,
    /// Stands in for the user's home, so that no test meets their profiles or their cache.
    home: Arc<TempDir>,
    folder: Option<PathBuf>,
    stdin: Vec<u8>,

    memory_mib: Option<u64>,
}

/// What a run left behind.
#[derive(Debug)]
pub struct Outcome {
    /// The exit code, unless a signal ended it.
    pub code: Option<i32>,
    /// Its results.
    pub stdout: String,
    /// Its warnings and errors.
    pub stderr: String,
}

impl Run {
    /// Adds one argument, such as a path.
    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.arguments.push(argument.as_ref().into());
        self
    }

    /// Sets an environment variable.
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.variables.push((name.into(), value.as_ref().into()));
        self
    }

    /// Sets its working folder.
    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()), ..self }
    }

    /// Sets its input, which is otherwise empty.
    pub fn stdin(self, input: impl AsRef<[u8]>) -> Self {
        Self { stdin: input.as_ref().to_vec(), ..self }
    }

    /// Makes allocation past `mib` MiB fail, on Linux. Thread stacks count, so set `--threads`.
    pub fn memory_cap(self, mib: u64) -> Self {
        Self { memory_mib: Some(mib), ..self }
    }

    /// The command with all three streams piped, for a test that talks to it as it runs.
    pub fn command(&self) -> Command {
        let mut command = match self.memory_mib {
            Some(mib) if cfg!(target_os = "linux") => {
                let mut shell = Command::new("sh");
                let script = format!("ulimit -d {} && exec \"$0\" \"$@\"", mib * 1024);
                shell.arg("-c").arg(script).arg(binary());
                shell
            }
            _ => Command::new(binary()),
        };
        for name in ["HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "BLUFF_CACHE"] {
            command.env(name, self.home.path());
        }
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command.args(&self.arguments).envs(self.variables.iter().cloned());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs it to its end, which must not be a panic.
    pub fn outcome(&self) -> Outcome {
        let mut child = self.command().spawn().expect("bluff starts");
        let mut stdin = child.stdin.take().expect("stdin is piped");
        let output = thread::scope(|scope| {
            // A command that refuses its input may close the pipe early.
            scope.spawn(move || stdin.write_all(&self.stdin).ok());
            child.wait_with_output().expect("bluff ends")
        });
        let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
        let (stdout, stderr) = (text(output.stdout), text(output.stderr));
        assert!(!stderr.contains("panicked at"), "bluff {:?}: {stderr}", self.arguments);
        Outcome { code: output.status.code(), stdout, stderr }
    }

    /// The stdout of a run that must succeed.
    #[track_caller]
    pub fn text(&self) -> String {
        self.ending_with(0).stdout
    }

    /// The one document that a run with `--json` added must print.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.clone().arg("--json").text()).expect("one JSON document")
    }

    /// The stderr of a run that must be refused as bad input, with exit code 2.
    #[track_caller]
    pub fn refusal(&self) -> String {
        self.ending_with(2).stderr
    }

    #[track_caller]
    fn ending_with(&self, code: i32) -> Outcome {
        let outcome = self.outcome();
        assert_eq!(outcome.code, Some(code), "bluff {:?}: {}", self.arguments, outcome.stderr);
        outcome
    }
}

/// Asserts that a JSON number is within `tolerance` of `expected`.
#[track_caller]
pub fn assert_close(actual: &Value, expected: f64, tolerance: f64) {
    let close = actual.as_f64().is_some_and(|actual| (actual - expected).abs() <= tolerance);
    assert!(close, "{actual} is not within {tolerance:e} of {expected}");
}

/// The manual's Rust examples, as doc tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../docs/how-to/dice-from-rust.md")]
    struct Dice;

    #[doc = include_str!("../../docs/reference/matrix.md")]
    struct Matrix;

    #[doc = include_str!("../../docs/reference/cards.md")]
    struct Cards;

    #[doc = include_str!("../../docs/reference/cards-strategies.md")]
    struct CardStrategies;
}
