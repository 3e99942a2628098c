//! The way that programs run on macOS, held to the same tests.

/// What only Linux can promise.
const LEFT_OUT: [&str; 2] = ["in_its_own_session", "can_force_cold_starts"];

#[test]
fn verdicts_limits_and_clean_up_hold_with_what_posix_has() {
    let mut again = assert_cmd::Command::new(std::env::current_exe().unwrap());
    again.args(["verdicts::", "cleanup::", "judges::", "jvm::a_reused_jvm_gives"]);
    again.args(LEFT_OUT.iter().flat_map(|name| ["--skip", name]));
    let output = again.env("COUNTERPLAY_START", "portable").assert().success();
    let report = String::from_utf8_lossy(&output.get_output().stdout);
    assert!(report.contains("too_much_memory_is_mle_however_it_is_asked_for ... ok"), "{report}");
}
