//! Other programs on this machine, spoken to a line at a time.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use base::words::printable;
use base::{Budget, Stop};

pub trait Programs: Send + Sync {
    /// Starts a program, with no shell, and with these variables added to its environment.
    fn start(
        &self,
        program: &str,
        arguments: &[String],
        variables: &[(&str, String)],
    ) -> io::Result<Box<dyn Program>>;
}

/// A program that is running, until this is dropped.
pub trait Program: Send {
    /// Sends a line, and gives the line that comes back.
    fn ask(&mut self, line: &str, budget: &Budget) -> Result<String, NoAnswer>;

    /// Sends a line that gets no answer. An error says what the program did instead of taking it.
    fn tell(&mut self, line: &str) -> Result<(), String>;
}

/// Starts a user's `command`, which is split into words as a shell would.
pub(crate) fn start_command(
    command: &str,
    variables: &[(&str, String)],
    programs: Option<&dyn Programs>,
) -> crate::Result<Box<dyn Program>> {
    let refused = |cause: &dyn Display| {
        crate::Error::bad_input(format!("cannot run `{}`: {cause}", printable(command, 200)))
    };
    let programs = programs.ok_or_else(|| refused(&"no program is run here"))?;
    let words = shell_words::split(command).map_err(|cause| refused(&cause))?;
    let missing =
        || crate::Error::bad_input("give a command after the colon, as in \"bot:python3 bot.py\"");
    let (program, arguments) = words.split_first().ok_or_else(missing)?;
    programs.start(program, arguments, variables).map_err(|cause| {
        refused(&format!("{cause}; check its path, or name its interpreter first"))
    })
}

pub enum NoAnswer {
    /// What the program did instead.
    Failed(String),
    /// The budget stopped the wait. The program may be asked again.
    Stopped(Stop),
}

/// The longest answer, in bytes.
const LONGEST: u64 = 64 << 20;

/// How long a program has to end by itself, once its input is closed.
const GRACE: Duration = Duration::from_millis(500);

/// How often a wait looks at the program, or at the budget.
const POLL: Duration = Duration::from_millis(10);

/// Starts real processes, and waits this long for each answer.
pub struct Processes(pub Duration);

struct Process {
    child: Child,
    /// Dropping it ends all that the program has started.
    group: Option<Group>,
    patience: Duration,
    /// Lines, each with whether it gets an answer. To drop it closes the program's input.
    questions: Option<Sender<(String, bool)>>,
    answers: Receiver<io::Result<Vec<u8>>>,
    /// The questions whose answers have yet to be taken. All but the last are no longer wanted.
    pending: usize,
    /// It closes when the program's stderr does.
    ended: Receiver<()>,
}

/// A process group for a program and its children, which ends with Bluff even if Bluff is killed.
///
/// Its leader is a shell that waits on a pipe from here. A line tells it to end the group at once.
/// If the pipe just closes, Bluff is gone, and the program gets a second to end by itself.
struct Group(Child);

impl Group {
    /// Starts a group, and has `command` join it.
    #[cfg(unix)]
    fn around(command: &mut Command) -> io::Result<Option<Self>> {
        use std::os::unix::process::CommandExt;
        let mut leader = Command::new("/bin/sh");
        leader.args(["-c", "read line || sleep 1; kill -s KILL 0"]).process_group(0);
        let leader =
            leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        command.process_group(leader.id() as i32);
        Ok(Some(Self(leader)))
    }

    #[cfg(not(unix))]
    fn around(_: &mut Command) -> io::Result<Option<Self>> {
        Ok(None)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Either fails only if the group has ended already.
        let _ = self.0.stdin.take().map(|mut pipe| pipe.write_all(b"\n"));
        let _ = self.0.wait();
    }
}

impl Programs for Processes {
    fn start(
        &self,
        program: &str,
        arguments: &[String],
        variables: &[(&str, String)],
    ) -> io::Result<Box<dyn Program>> {
        let mut command = Command::new(program);
        command.args(arguments).envs(variables.iter().cloned());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let group = Group::around(&mut command)?;
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, output), mut remarks) = pipes.expect("all three were asked for");
        let ((questions, asked), (answered, answers)) = (mpsc::channel(), mpsc::channel());
        let (running, ended) = mpsc::channel();
        let process = Process {
            child,
            group,
            patience: self.0,
            questions: Some(questions),
            answers,
            pending: 0,
            ended,
        };
        thread::Builder::new().spawn(move || relay(&asked, input, output, &answered))?;
        // Copied, not inherited: whatever the program leaves running must not hold our stderr open.
        thread::Builder::new().spawn(move || {
            let _running: Sender<()> = running;
            io::copy(&mut remarks, &mut io::stderr())
        })?;
        Ok(Box::new(process))
    }
}

/// Does the reading and writing, either of which may block for ever.
fn relay(
    questions: &Receiver<(String, bool)>,
    mut input: ChildStdin,
    output: ChildStdout,
    answers: &Sender<io::Result<Vec<u8>>>,
) {
    let mut output = BufReader::new(output);
    for (question, is_answered) in questions {
        // A program that has closed its input may still have said why.
        let _ = input.write_all(format!("{question}\n").as_bytes());
        if !is_answered {
            continue;
        }
        let mut line = Vec::new();
        let read = output.by_ref().take(LONGEST).read_until(b'\n', &mut line);
        if answers.send(read.map(|_| line)).is_err() {
            return;
        }
    }
}

impl Process {
    /// Ends it, and says how it ended.
    fn stop(&mut self) -> String {
        self.questions = None;
        let asked = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && asked.elapsed() < GRACE {
            thread::sleep(POLL / 10);
        }
        let _ = self.child.kill();
        let status = self.child.wait();
        self.group = None;
        // Its last words may still be on their way to our stderr.
        let _ = self.ended.recv_timeout(GRACE);
        status.map_or_else(|cause| cause.to_string(), |status| status.to_string())
    }

    /// The next line that it writes.
    fn next_line(&mut self, budget: &Budget) -> Result<Vec<u8>, NoAnswer> {
        let asked = Instant::now();
        let failure = loop {
            match self.answers.recv_timeout(POLL) {
                Ok(Ok(line)) if line.len() as u64 == LONGEST => {
                    break format!("it wrote {} MiB without ending its line", LONGEST >> 20);
                }
                Ok(Ok(line)) if !line.is_empty() => return Ok(line),
                Err(RecvTimeoutError::Timeout) if asked.elapsed() < self.patience => {
                    budget.check().map_err(NoAnswer::Stopped)?;
                }
                Err(RecvTimeoutError::Timeout) => {
                    break format!(
                        "it gave no answer within {} s; end each answer with a newline, and flush it",
                        self.patience.as_secs_f64()
                    );
                }
                _ => {
                    break format!(
                        "it ended without an answer ({}); it must go on until its input ends",
                        self.stop()
                    );
                }
            }
        };
        Err(NoAnswer::Failed(failure))
    }
}

impl Program for Process {
    fn ask(&mut self, line: &str, budget: &Budget) -> Result<String, NoAnswer> {
        budget.check().map_err(NoAnswer::Stopped)?;
        let _ = self.questions.as_ref().map(|questions| questions.send((line.into(), true)));
        self.pending += 1;
        loop {
            let answer = self.next_line(budget)?;
            self.pending -= 1;
            if self.pending == 0 {
                // A bad byte is kept as U+FFFD, so that the refusal of the move can quote it.
                return Ok(String::from_utf8_lossy(&answer).trim_start_matches('\u{feff}').into());
            }
        }
    }

    fn tell(&mut self, line: &str) -> Result<(), String> {
        // If the program has ended, the next question finds that out.
        let _ = self.questions.as_ref().map(|questions| questions.send((line.into(), false)));
        Ok(())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}
