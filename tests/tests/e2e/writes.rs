//! Where a written file ends up.

#![cfg(unix)]

use std::fs::{self, File};
use std::os::unix::fs::{FileTypeExt, symlink};
use std::process::Command;

use bluff_tests::{Run, bluff};

fn log_to(file: &str) -> Run {
    bluff("dice arena --rounds 4 --seed 1 --json --log").arg(file)
}

#[test]
fn links_are_followed_to_a_file_that_is_not_there_yet() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::create_dir(at("kept")).unwrap();
    symlink("kept/next", at("link")).unwrap();
    symlink("log.csv", at("kept/next")).unwrap();
    for _ in 0..2 {
        log_to("link").in_folder(folder.path()).text();
        assert!(at("link").is_symlink() && at("kept/next").is_symlink());
        assert!(fs::read_to_string(at("kept/log.csv")).unwrap().starts_with("round,"));
    }
}

#[test]
fn what_is_no_file_is_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    assert!(Command::new("mkfifo").arg(at("pipe")).status().unwrap().success());
    symlink("pipe", at("link")).unwrap();
    symlink("knot", at("knot")).unwrap();
    for name in ["pipe", "link", "knot", "."] {
        assert!(log_to(name).in_folder(folder.path()).refusal().contains("not a regular file"));
    }
    assert!(at("pipe").metadata().unwrap().file_type().is_fifo());
    assert!(at("link").is_symlink() && at("knot").is_symlink());
}

#[test]
fn standard_output_gets_the_file_and_the_answer_wherever_it_goes() {
    let piped = log_to("/dev/stdout").text();
    assert!(piped.starts_with("round,") && piped.ends_with("}\n"), "{piped}");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.txt");
    let redirected = |run: Run, out: File| run.command().stdout(out).status().unwrap().code();
    let appending = || File::options().append(true).open(&file).unwrap();
    assert_eq!(redirected(log_to("/dev/stdout"), File::create(&file).unwrap()), Some(0));
    assert_eq!(redirected(log_to("/dev/fd/1"), appending()), Some(0));
    // A solve writes its files many times, which a stream cannot take.
    assert_eq!(redirected(bluff("dice solve --dice 1 --out /dev/stdout"), appending()), Some(2));
    assert_eq!(fs::read_to_string(&file).unwrap(), piped.repeat(2));
}
