//! A child process that speaks in lines. Neither it nor what it starts outlives us.

use std::fmt::Display;
use std::io::{BufReader, Write};
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use qipan_core::{Stop, problem};
use qipan_players::Program;

/// How often a wait looks for a stop or a signal.
const NAP: Duration = Duration::from_millis(10);
/// A program that floods its output is held up once this many lines are unread.
const MOST_LINES_WAITING: usize = 256;
/// How many characters of a program's last complaint are quoted.
const MOST_LAST_WORDS: usize = 200;

/// How long a program that is told to quit has to tidy up.
const TIME_TO_QUIT: Duration = Duration::from_millis(500);

/// A process together with all that it starts, such as the engine behind a wrapper script.
type Child = Box<dyn ChildWrapper>;

/// Every child, so that they can be ended from any thread.
static CHILDREN: Mutex<Vec<Child>> = Mutex::new(Vec::new());

fn children() -> MutexGuard<'static, Vec<Child>> {
    CHILDREN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Failures mean that it has ended already.
fn end(mut child: Child) {
    let _ = child.start_kill();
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
    /// The last line of its standard error, once that is closed.
    last_words: Receiver<String>,
    /// The line that tells it to quit.
    farewell: String,
}

impl Process {
    /// Each pipe gets a thread, since a program that hangs blocks whoever reads or writes it.
    pub(super) fn start(program: &Program, farewell: impl Display) -> Result<Process, String> {
        let mut command = CommandWrap::with_new(&program.command, |command| {
            command.args(&program.arguments);
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        // In a group of its own, Ctrl+C does not reach it either, and so cannot pass for a crash.
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut children = children();
        let mut child = command.spawn().map_err(|error| error.to_string())?;
        let (mut stdin, stdout) =
            child.stdin().take().zip(child.stdout().take()).expect("both are piped");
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
        let (stderr, (leave, last_words)) =
            (child.stderr().take().expect("it is piped"), channel());
        thread::spawn(move || {
            let lines = qipan_protocol::lines(BufReader::new(stderr)).map_while(Result::ok);
            let last = lines.flatten().filter(|line| !line.is_empty()).last()?;
            leave.send(last.chars().take(MOST_LAST_WORDS).collect()).ok()
        });
        let id = child.id();
        children.push(child);
        Ok(Process { id, input, output, last_words, farewell: farewell.to_string() })
    }

    /// If the program has gone, the next wait finds that out.
    pub(super) fn send(&self, line: impl Display) {
        let _ = self.input.send(format!("{line}\n"));
    }

    /// Reads lines until `answer` makes something of one.
    pub(super) fn wait<T>(
        &self,
        patience: Duration,
        stop: &Stop,
        answer: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, String> {
        let started = Instant::now();
        let answer = self.poll(patience, stop, answer).map_err(|problem| {
            let words = self.last_words.recv_timeout(TIME_TO_QUIT);
            words.map_or(problem, |words| problem!("it crashed or quit, saying \"{words}\"", words))
        })?;
        answer.ok_or_else(|| {
            problem!(
                "it gave no answer in {seconds} s",
                seconds = format!("{:.1}", started.elapsed().as_secs_f64())
            )
        })
    }

    /// The same, but it is no error if no answer comes.
    pub(super) fn poll<T>(
        &self,
        patience: Duration,
        stop: &Stop,
        mut answer: impl FnMut(&str) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let started = Instant::now();
        while let Some(left) = patience.checked_sub(started.elapsed())
            && !stop.is_requested()
        {
            match self.output.recv_timeout(NAP.min(left)).map(|line| answer(&line)) {
                Ok(None) | Err(RecvTimeoutError::Timeout) => {}
                Ok(answer) => return Ok(answer),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(problem!("it crashed or quit").into());
                }
            }
        }
        Ok(None)
    }

    /// Tells it to quit, and soon kills whatever is left of it.
    pub(super) fn end(&mut self) {
        self.send(&self.farewell);
        // This closes its input once that line is written.
        self.input = channel().0;
        let _ = self.poll(TIME_TO_QUIT, &Stop::default(), |_| None::<()>);
        children().extract_if(.., |child| child.id() == self.id).for_each(end);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}
