//! A child process that speaks in lines, and never outlives us.

use std::io::{BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use qipan_core::Stop;
use qipan_players::Program;

/// How often a wait looks for a stop or a signal.
const NAP: Duration = Duration::from_millis(10);
/// A program that floods its output is held up once this many lines are unread.
const MOST_LINES_WAITING: usize = 256;

/// Every child, so that they can be ended from any thread.
static CHILDREN: Mutex<Vec<Child>> = Mutex::new(Vec::new());

fn children() -> MutexGuard<'static, Vec<Child>> {
    CHILDREN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Failures mean that it has ended already.
fn end(mut child: Child) {
    let _ = child.kill();
    let _ = child.wait();
}

/// Ends every other program that is running as a player. Call it before exiting.
pub fn end_engines() {
    children().drain(..).for_each(end);
}

/// Makes a signal that would end this program end its engines first. Some would run on for ever.
pub fn end_engines_on_signal() -> std::io::Result<()> {
    const STATUS_AFTER_SIGNAL: i32 = 130;
    let signalled = watch_signals()?;
    thread::spawn(move || {
        while !signalled.load(Ordering::Relaxed) {
            thread::sleep(5 * NAP);
        }
        // The lock is kept, so that no engine starts, and none is seen to crash, meanwhile.
        let mut children = children();
        children.drain(..).for_each(end);
        std::process::exit(STATUS_AFTER_SIGNAL);
    });
    Ok(())
}

/// A flag that is raised by any signal that asks the program to end, in place of ending it.
pub fn watch_signals() -> std::io::Result<Arc<AtomicBool>> {
    let signalled = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&signalled))?;
    }
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&signalled))?;
    Ok(signalled)
}

pub(super) struct Process {
    id: u32,
    input: Sender<String>,
    output: Receiver<String>,
}

impl Process {
    /// Both pipes get a thread, since a program that hangs blocks whoever reads or writes them.
    pub(super) fn start(program: &Program) -> Result<Process, String> {
        let mut command = Command::new(&program.command);
        command
            .args(&program.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        // In a group of its own, Ctrl+C does not reach it, and so cannot pass for a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut children = children();
        let mut child = command
            .spawn()
            .map_err(|error| format!("cannot start {}: {error}", program.command))?;
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((input, to_write), (read, output)) =
            (channel::<String>(), sync_channel(MOST_LINES_WAITING));
        thread::spawn(move || {
            to_write.into_iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        thread::spawn(move || {
            qipan_protocol::lines(BufReader::new(stdout))
                .map_while(Result::ok)
                .flatten()
                .try_for_each(|it| read.send(it))
        });
        let id = child.id();
        children.push(child);
        Ok(Process { id, input, output })
    }

    /// If the program has gone, the next wait finds that out.
    pub(super) fn send(&self, line: impl std::fmt::Display) {
        let _ = self.input.send(format!("{line}\n"));
    }

    /// Reads lines until `answer` makes something of one.
    pub(super) fn wait<T>(
        &self,
        patience: Duration,
        stop: &Stop,
        mut answer: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, String> {
        let started = Instant::now();
        while started.elapsed() < patience && !stop.is_requested() {
            match self.output.recv_timeout(NAP).map(|line| answer(&line)) {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err("it crashed or quit".into()),
            }
        }
        Err(format!("it gave no answer in {:.1} s", started.elapsed().as_secs_f64()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        children().extract_if(.., |child| child.id() == self.id).for_each(end);
    }
}
