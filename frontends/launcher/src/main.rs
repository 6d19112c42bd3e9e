//! The `qipan` command.

fn main() -> std::process::ExitCode {
    qipan::Launcher::default().run()
}
