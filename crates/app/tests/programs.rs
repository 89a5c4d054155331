//! Players that are other programs, and the ways in which they fail.
#![cfg(unix)]

use std::time::Duration;

use bluff_app::dice::{Grade, PlayerSpec, Subject, TableSpec};
use bluff_app::{App, Host, Processes};

/// The error for a shell script that plays one two-sided die each.
fn refusal(host: &Host, script: &str) -> String {
    let table = TableSpec { dice: Some("1".into()), sides: Some(2), ..TableSpec::default() };
    let player = PlayerSpec::Named(format!("exec:sh -c {}", shell_words::quote(script)));
    let grade = Grade { subject: Subject { table, player, profiles: None }, time_limit: None };
    App::quiet(host).ask(grade).err().expect("it is refused").to_string()
}

/// A script that opens 2x1 and challenges, but does something else after `1x2`.
fn except(then: &str) -> String {
    let always = |action| {
        format!(r#"echo '{{"hands":["1","2"],"actions":["{action}"],"probabilities":[[1],[1]]}}'"#)
    };
    let (opens, challenges) = (always("2x1"), always("challenge"));
    format!(
        r#"while read bids; do case "$bids" in "") {opens};; 1x2) {then};; *) {challenges};; esac; done"#
    )
}

#[test]
fn each_fault_is_named_with_its_history() {
    let host = Host {
        programs: Some(std::sync::Arc::new(Processes(Duration::from_secs(2)))),
        ..Host::system()
    };
    let answer = |hands, actions, rows| {
        format!(r#"echo '{{"hands":{hands},"actions":{actions},"probabilities":{rows}}}'"#)
    };
    let (both, doubt) = (r#"["1","2"]"#, r#"["challenge"]"#);
    for (then, words) in [
        ("read more".into(), "no answer within 2 s"),
        ("exit 3".into(), "ended without an answer (exit status: 3)"),
        ("echo thinking".into(), "it answered `thinking`"),
        (answer(both, r#"["1x1"]"#, "[[1],[1]]"), "it plays `1x1`"),
        (answer(both, doubt, "[[1],[0.5]]"), "its mix for 2 is [challenge 0.5]"),
        (answer(both, r#"["2x2","challenge"]"#, "[[2,-1],[0,1]]"), "not negative"),
        (answer(both, doubt, "[[1]]"), "wrong shape"),
        (answer(r#"["1"]"#, doubt, "[[1]]"), "no row for 2"),
        (answer(r#"["1","1"]"#, doubt, "[[1],[1]]"), "lists 1 twice"),
    ] {
        let error = refusal(&host, &except(&then));
        assert!(error.contains("after `1x2` it") && error.contains(words), "{then}: {error}");
    }
}

#[test]
fn a_host_without_programs_runs_none() {
    let error = refusal(&Host { programs: None, ..Host::system() }, "exit");
    assert!(error.contains("no program is run here"), "{error}");
}

/// Grades a script, in which `$1` is a file to write. Gives what that file then holds.
fn note_left_by(script: &str) -> String {
    let note = tempfile::NamedTempFile::new().unwrap();
    let table = TableSpec { dice: Some("1".into()), sides: Some(2), ..TableSpec::default() };
    let command = shell_words::join(["sh", "-c", script, "sh", note.path().to_str().unwrap()]);
    let subject =
        Subject { table, player: PlayerSpec::Named(format!("exec:{command}")), profiles: None };
    App::quiet(&Host::system()).ask(Grade { subject, time_limit: None }).unwrap();
    std::fs::read_to_string(note.path()).unwrap().trim().to_owned()
}

const CHALLENGES: &str =
    r#"echo '{"hands":["1","2"],"actions":["challenge"],"probabilities":[[1],[1]]}'"#;

#[test]
fn a_program_that_closes_its_stderr_still_has_time_to_end() {
    let script = format!("exec 2>&-; {}; sleep 0.05; echo saved > $1", except(CHALLENGES));
    assert_eq!(note_left_by(&script), "saved");
}

#[cfg(target_os = "linux")]
#[test]
fn a_programs_children_end_with_it() {
    let child = note_left_by(&format!("sleep 600 & echo $! > $1; {}", except(CHALLENGES)));
    // A child that has ended has no command line, even before it is reaped.
    let runs =
        || std::fs::read(format!("/proc/{child}/cmdline")).is_ok_and(|line| !line.is_empty());
    assert!((0..500).any(|_| !runs() || {
        std::thread::sleep(Duration::from_millis(10));
        false
    }));
}
