//! Where a written file ends up, and what is never replaced.

#![cfg(unix)]

use std::fs::{self, File};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::Path;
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
        log_to("link").arg("--force").in_folder(folder.path()).text();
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

/// Every file under `folder`, with its content.
fn contents(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let read = |entry: fs::DirEntry| match entry.path() {
        path if path.is_dir() => contents(&path),
        path => vec![(path.display().to_string(), fs::read(path).unwrap())],
    };
    let mut files: Vec<_> =
        fs::read_dir(folder).unwrap().map(Result::unwrap).flat_map(read).collect();
    files.sort();
    files
}

#[test]
fn earlier_work_is_replaced_only_with_force() {
    for (first, second, ways) in [
        (
            "solve --dice 1 --out kept",
            "solve --dice 1 --sides 3 --out kept",
            "(--resume or --force)",
        ),
        (
            "match --dice 1 --out kept",
            "match --dice 1 --sides 3 --out kept",
            "(--resume or --force)",
        ),
        ("solve --dice 1 --out kept", "exploit odds --dice 1 --out kept", "(--force)"),
        ("arena --rounds 2 --log kept", "arena --rounds 4 --log kept", "(--force)"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let run = |arguments: &str| bluff(&format!("dice {arguments}")).in_folder(folder.path());
        run(first).text();
        let before = contents(folder.path());
        assert!(run(second).refusal().contains(ways), "{second}");
        assert!(contents(folder.path()) == before, "{second}");
        run(second).arg("--force").text();
        assert!(contents(folder.path()) != before, "{second}");
    }
}

#[test]
fn no_input_other_output_or_read_only_file_is_replaced_even_with_force() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    let run = |arguments: &str| bluff(arguments).in_folder(folder.path());
    run("dice solve --dice 1 --out e.bluff").text();
    run("dice match --dice 2 --sides 2 --out m").text();
    for (name, text) in [
        ("house.toml", "baozi = true"),
        ("lock.toml", "[[lock]]\nafter = ''\nonly = 'x6'"),
        ("game.svg", "1 2\n3 0"),
        ("log.txt", "Ann 3x4, Bob liar"),
        ("sealed.svg", ""),
    ] {
        fs::write(at(name), text).unwrap();
    }
    fs::set_permissions(at("sealed.svg"), fs::Permissions::from_mode(0o444)).unwrap();
    symlink("e.bluff", at("link")).unwrap();
    let before = contents(folder.path());
    for (command, words) in [
        ("dice exploit e.bluff --force --out e.bluff", "an input"),
        ("dice exploit e.bluff --force --out ./link", "an input"),
        ("dice exploit m --force --out m/1v1.bluff", "an input"),
        ("dice arena --strategy e.bluff --force --log e.bluff", "an input"),
        ("dice solve --dice 1 --rules house.toml --force --out house.toml", "an input"),
        ("dice solve --dice 1 --lock lock.toml --force --out lock.toml", "an input"),
        ("dice solve --resume e.bluff --force --out e.bluff.state", "an input"),
        ("dice learn log.txt --profiles log.txt", "an input"),
        ("matrix solve game.svg --plot game.svg", "an input"),
        ("dice solve --dice 1 --force --out both.svg --plot both.svg", "two outputs"),
        ("dice arena --force --log both.svg --plot both.svg", "two outputs"),
        ("dice solve --dice 1 --force --out sealed.svg", "read-only"),
        ("cards table 2 2 --plot sealed.svg", "read-only"),
        // These two would take hours if the path were checked after the work.
        ("dice arena --players 20 --rounds 20000 --log no/log.csv", "does not exist"),
        ("dice solve --target 1e-6 --plot no/plot.svg", "does not exist"),
    ] {
        let refusal = run(command).refusal();
        assert!(refusal.contains(words), "{command}: {refusal}");
        assert!(contents(folder.path()) == before, "{command}");
    }
}
