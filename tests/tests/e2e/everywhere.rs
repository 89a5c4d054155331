//! What every command has in common.

use bluff_tests::bluff;

#[test]
fn help_names_the_shared_options() {
    let help = bluff("--help").memory_cap(64).text();
    assert!(help.contains("--json") && help.contains("--threads"), "{help}");
}

#[test]
fn a_wrong_thread_count_is_explained() {
    for count in ["0", "-1", "1.5", "many", "100000"] {
        let message = bluff("--threads").arg(count).refusal();
        assert!(message.contains("a whole number from 1 to 1024"), "{message}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_read_is_bad_input_in_every_command() {
    let folder = tempfile::tempdir().unwrap();
    // A link to itself fails for the superuser too, and not as a name that is missing.
    std::os::unix::fs::symlink("knot.txt", folder.path().join("knot.txt")).unwrap();
    for command in [
        "matrix solve",
        "dice rules",
        "dice learn",
        "dice learn --profiles",
        "dice verify",
        "dice policy",
        "dice solve --resume",
        "dice arena --strategy",
    ] {
        for file in ["knot.txt", "."] {
            let message = bluff(command).arg(file).in_folder(folder.path()).refusal();
            assert!(message.contains(&format!("cannot read {file}")), "{command}: {message}");
        }
    }
}
