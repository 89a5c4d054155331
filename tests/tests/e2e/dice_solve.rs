//! `dice solve`, `dice verify` and `dice policy`.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use bluff_tests::{assert_close, binary, bluff};
use serde_json::{Value, json};

fn solve_small(file: &Path) -> Value {
    bluff("dice solve --dice 1,1 --rules openspiel --target 1e-4 --out").arg(file).json()
}

/// Has `launcher` start a solve that would take hours, and waits for its first checkpoint.
fn solve_until_checkpoint(launcher: &str, file: &Path) -> Child {
    let mut launcher = launcher.split(' ');
    let mut run = Command::new(launcher.next().unwrap());
    run.args(launcher)
        .arg(binary())
        .args("dice solve --dice 3,3 --target 1e-6 --threads 1 --json".split(' '));
    run.arg("--out").arg(file).arg("--plot").arg(file.with_extension("svg"));
    let mut child = run.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
    wait_for(file, &mut child);
    child
}

fn wait_for(file: &Path, child: &mut Child) {
    while !file.exists() {
        assert!(child.try_wait().unwrap().is_none(), "the solve ended without a checkpoint");
        thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn verify_proves_what_solve_reported() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("small.bluff");
    let (solved, verified) = (solve_small(&file), bluff("dice verify").arg(&file).json());
    assert_close(&solved["value"], 251.0 / 516.0, 1e-4);
    assert_eq!(solved["stopped"], "target");
    assert!(solved["iterations"].is_u64() && solved["seconds"].is_f64());
    for field in ["lower", "upper", "exploitability"] {
        assert!(solved[field].is_f64() && solved[field] == verified[field]);
    }
    assert!(bluff("dice verify").arg(&file).text().contains("wins at least 48.6"));

    let plot = folder.path().join("bounds.svg");
    let resume = bluff("dice solve --target 1e-5 --resume").arg(&file);
    assert_close(&resume.clone().arg("--plot").arg(&plot).json()["exploitability"], 0.0, 1e-5);
    assert_close(&bluff("dice verify").arg(&file).json()["exploitability"], 0.0, 1e-5);
    assert!(fs::read_to_string(plot).unwrap().contains("upper bound"));
    assert!(resume.arg("--dice=2,2").refusal().contains("it has dice 1,1, not 2,2"));
}

#[test]
fn policy_answers_each_line_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("small.bluff");
    solve_small(&file);
    let mut child = bluff("dice policy").arg(&file).command().spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |history: &str| -> Value {
        writeln!(input, "{history}").unwrap();
        serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap()
    };
    for history in ["", "1x2\r", "1x1 1x2 1x3 1x4 1x5 1x6 2x1 2x2"] {
        let answer = ask(history);
        assert_eq!(answer["hands"], json!(["1", "2", "3", "4", "5", "6"]));
        let rows: Vec<Vec<f64>> = serde_json::from_value(answer["probabilities"].clone()).unwrap();
        let actions = answer["actions"].as_array().unwrap().len();
        assert!(rows.iter().all(|row| row.len() == actions && row.iter().sum::<f64>() == 1.0));
    }
    assert!(ask("2x2 1x1")["error"].as_str().unwrap().contains("not legal"));
    assert_eq!(ask("2x6")["actions"], json!(["challenge"]));
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_killed_solve_goes_on_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("killed.bluff");
    let mut child = solve_until_checkpoint("env", &file);
    child.kill().unwrap();
    child.wait().unwrap();
    let before = bluff("dice verify").arg(&file).json()["exploitability"].as_f64().unwrap();
    let after = bluff(&format!("dice solve --target {} --resume", 0.8 * before)).arg(&file).json();
    assert_close(&after["exploitability"], 0.0, 0.8 * before);
}

#[cfg(unix)]
fn send(signal: &str, child: &Child) {
    let line = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_signal_to_stop_keeps_the_strategy() {
    for signals in [&["INT"][..], &["TERM", "TERM"]] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("stopped.bluff");
        let child = solve_until_checkpoint("env", &file);
        signals.iter().for_each(|signal| send(signal, &child));
        let output = child.wait_with_output().unwrap();
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(output.status.success() && result["stopped"] == "interrupt");
        assert_eq!(result["upper"], bluff("dice verify").arg(&file).json()["upper"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_hang_up_keeps_every_file_though_nobody_is_left_to_read() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("stopped.bluff");
    let mut child = solve_until_checkpoint("env --default-signal=HUP", &file);
    drop(child.stdout.take());
    (0..2).for_each(|_| send("HUP", &child));
    assert!(child.wait().unwrap().success() && file.with_extension("svg").exists());
    bluff("dice solve --target 1 --resume").arg(&file).text();
}

#[cfg(unix)]
#[test]
fn under_nohup_a_solve_goes_on_through_a_hang_up() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("detached.bluff");
    let mut child = solve_until_checkpoint("nohup", &file);
    send("HUP", &child);
    // A solve that stopped would write its files once more, but not twice.
    for _ in 0..2 {
        fs::remove_file(&file).unwrap();
        wait_for(&file, &mut child);
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_last_good_files() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("small.bluff");
    solve_small(&file);
    let files =
        || ["small.bluff", "small.bluff.state"].map(|n| fs::read(folder.path().join(n)).unwrap());
    let before = files();
    // A limit on the size of files stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" dice solve --target 1e-5 --resume \"$1\"";
    let mut shell = Command::new("sh");
    let output = shell.args(["-c", script]).arg(binary()).arg(&file).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
    assert!(files() == before && fs::read_dir(folder.path()).unwrap().count() == 2);
}

#[test]
fn the_memory_limit_holds_under_a_cap_of_its_size() {
    let run = bluff("dice solve --dice 5,5 --memory-limit 0.0625 --threads 2").memory_cap(64);
    assert_eq!(run.json()["stopped"], "memory");
}

#[test]
fn what_cannot_be_solved_is_refused_with_the_way_out() {
    for (arguments, advice) in [
        ("--players 3", "`bayes`"),
        ("--dice 40,40", "hands"),
        ("--dice 5,5 --sides 100", "at most 600"),
        ("--target 0", "from 1e-6 to 1"),
        ("--target nan", "from 1e-6 to 1"),
        ("--time-limit -1", "above 0"),
        ("--memory-limit 0.001", "raise the limit"),
        ("--out no/such/folder/file", "choose another place"),
        ("--resume absent.bluff", "cannot read absent.bluff"),
    ] {
        let refusal =
            bluff(&format!("dice solve --threads 1 {arguments}")).memory_cap(64).refusal();
        assert!(refusal.contains(advice), "{arguments}: {refusal}");
    }
    let foreign = bluff("dice verify Cargo.toml").refusal();
    assert!(foreign.contains("not the kind of file") && foreign.contains("dice solve --out"));
}

#[test]
fn a_second_solve_to_the_same_path_is_refused_even_with_force() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("shared.bluff");
    let mut first = solve_until_checkpoint("env", &file);
    let second = ["--dice 1 --force --out", "--target 1 --resume"]
        .map(|flags| bluff(&format!("dice solve {flags}")).arg(&file).outcome());
    first.kill().unwrap();
    first.wait().unwrap();
    for second in second {
        assert!(second.code == Some(2) && second.stderr.contains("another run"), "{second:?}");
    }
}

#[test]
fn a_solve_that_took_time_is_kept_in_the_cache_and_no_worse_one_replaces_it() {
    for command in ["solve --dice 3", "match --dice 3"] {
        let cache = tempfile::tempdir().unwrap();
        let run = |flags: &str| {
            bluff(&format!("dice {command} --target 1e-6 {flags}")).env("BLUFF_CACHE", cache.path())
        };
        let solved = run("--time-limit 1.5").json();
        let file = Path::new(solved["file"].as_str().unwrap());
        let proved = || bluff("dice verify").arg(file).json()["exploitability"].as_f64();
        assert!(file.starts_with(cache.path()) && proved() == solved["exploitability"].as_f64());
        let better = run("--time-limit 1.5 --resume").arg(file).json();
        run("--time-limit 1.1 --threads 1").text();
        assert!(proved() <= better["exploitability"].as_f64(), "{command}");
    }
}
