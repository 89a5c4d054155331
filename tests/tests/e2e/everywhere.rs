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
