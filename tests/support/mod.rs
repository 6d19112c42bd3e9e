//! Running the binary.

use assert_cmd::Command;
use serde_json::Value;

/// `qipan` with `arguments`, in English, and with none of the weights that this user has learned.
pub(crate) fn qipan(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qipan"));
    command.args(arguments).env("LANGUAGE", "en").timeout(std::time::Duration::from_secs(120));
    command
        .env("QIPAN_HOME", format!("{}/home-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id()));
    command
}

/// What a successful run prints, given `input`.
#[track_caller]
pub(crate) fn output(arguments: &[&str], input: &str) -> String {
    String::from_utf8(
        qipan(arguments).write_stdin(input).assert().success().get_output().stdout.clone(),
    )
    .unwrap()
}

#[track_caller]
pub(crate) fn json(arguments: &[&str]) -> Value {
    serde_json::from_str(&output(&[arguments, &["--json"]].concat(), "")).unwrap()
}

/// The message of a run that fails with `status`.
#[track_caller]
pub(crate) fn failure(arguments: &[&str], status: i32) -> String {
    String::from_utf8(qipan(arguments).assert().code(status).get_output().stderr.clone()).unwrap()
}
