//! UCI and UCCI. The search has a thread of its own, so that `isready` and `stop` are heard.

use std::io::{self, Write};
use std::sync::Mutex;
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

use qipan_core::{Limits, Stop, printable};
use qipan_protocol::Line;
use qipan_protocol::uci::{self, Dialect, Go, Request};
use qipan_session::{Position, Registry};

use crate::brain::{Brain, MOST_HASH_MIB, MOST_THREADS, USUAL_HASH_MIB};
use crate::{AUTHOR, NAME, VERSION};

const FOR_EVER: Duration = Duration::from_secs(u32::MAX as u64);

pub(crate) fn serve(
    registry: &Registry,
    game: &str,
    brain: Brain,
    lines: impl Iterator<Item = io::Result<Line>>,
    output: impl Write + Send,
) -> io::Result<()> {
    let (output, brain) = (Mutex::new(output), Mutex::new(brain));
    let say = |line: &str| {
        let mut output = output.lock().map_err(|_| io::Error::other("a search panicked"))?;
        writeln!(output, "{line}").and_then(|()| output.flush())
    };
    thread::scope(|scope| {
        let position = registry.start(game, None).ok();
        let mut server = Server {
            registry,
            game,
            brain: &brain,
            say: &say,
            scope,
            dialect: Dialect::Uci,
            position,
            banned: Vec::new(),
            search: None,
        };
        for line in lines {
            match line?.map(|line| Request::read(&line)) {
                Ok(Some(Request::Quit)) => {
                    server.finish_search()?;
                    return if server.dialect == Dialect::Uci { Ok(()) } else { say("bye") };
                }
                Ok(Some(request)) => server.obey(request)?,
                Ok(None) => {}
                // Only a position is ever long.
                Err(too_long) => server.set_position(Err(too_long.to_string()))?,
            }
        }
        server.finish_search()
    })
}

struct Server<'scope, 'env> {
    registry: &'env Registry,
    game: &'env str,
    brain: &'env Mutex<Brain>,
    say: &'env (dyn Fn(&str) -> io::Result<()> + Sync),
    scope: &'scope Scope<'scope, 'env>,
    dialect: Dialect,
    /// `None` after a bad position: a move for some earlier one would be worse than none.
    position: Option<Box<dyn Position>>,
    banned: Vec<String>,
    search: Option<(Stop, ScopedJoinHandle<'scope, io::Result<()>>)>,
}

impl Drop for Server<'_, '_> {
    fn drop(&mut self) {
        // The error that is ending the conversation is the one to report.
        let _ = self.finish_search();
    }
}

impl Server<'_, '_> {
    fn obey(&mut self, request: Request) -> io::Result<()> {
        if request != Request::IsReady {
            self.finish_search()?;
        }
        match request {
            Request::Greet(dialect) => return self.introduce(dialect),
            Request::IsReady => {
                if let (Ok(mut brain), Some(position)) = (self.brain.try_lock(), &self.position) {
                    brain.get_ready(&**position);
                }
                return (self.say)("readyok");
            }
            Request::NewGame => self.brain.lock().into_iter().for_each(|mut brain| brain.forget()),
            Request::SetOption { name, value } => {
                self.set_option(&name.to_ascii_lowercase(), &value)
            }
            Request::Position { fen, moves } => {
                let position = self.registry.replay(
                    self.game,
                    fen.as_deref(),
                    moves.iter().map(String::as_str),
                );
                return self.set_position(position.map_err(|error| error.to_string()));
            }
            Request::BanMoves(moves) => self.banned = moves,
            Request::Go(go) => return self.go(&go),
            _ => {}
        }
        Ok(())
    }

    fn set_position(&mut self, position: Result<Box<dyn Position>, String>) -> io::Result<()> {
        let problem = position.as_ref().err().map(|it| format!("info string {}", printable(it)));
        (self.position, self.banned) = (position.ok(), Vec::new());
        problem.map_or(Ok(()), |problem| (self.say)(&problem))
    }

    fn introduce(&mut self, dialect: Dialect) -> io::Result<()> {
        self.dialect = dialect;
        let (hash, threads) = match dialect {
            Dialect::Uci => ("name Hash", "name Threads"),
            Dialect::Ucci { .. } => ("hashsize", "threads"),
        };
        let units = if dialect == Dialect::Uci {
            ""
        } else {
            "option usemillisec type check default false\n"
        };
        (self.say)(&format!(
            "id name {NAME} {VERSION}\nid author {AUTHOR}\n{units}\
             option {hash} type spin default {USUAL_HASH_MIB} min 1 max {MOST_HASH_MIB}\n\
             option {threads} type spin default 1 min 1 max {MOST_THREADS}\n{}ok",
            dialect.greeting()
        ))
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let Ok(mut brain) = self.brain.lock() else { return };
        match (name, value.parse(), &mut self.dialect) {
            ("usemillisec", _, Dialect::Ucci { in_millis }) => {
                *in_millis = matches!(value, "true" | "on")
            }
            ("hash" | "hashsize", Ok(mebibytes @ 1..), _) => brain.hash_mib = mebibytes,
            ("threads", Ok(threads), _) => brain.threads = threads,
            _ => {}
        }
    }

    fn limits(&self, go: &Go, position: &dyn Position) -> Limits {
        let mut limits = go.limits(self.dialect, position.turn());
        if go.waits_for_stop() {
            (limits.clock, limits.time) = (None, Some(FOR_EVER));
        }
        let only: Vec<&str> = go.after("searchmoves").collect();
        let is_banned = |text: &String| {
            self.banned.contains(text) || !(only.is_empty() || only.contains(&text.as_str()))
        };
        if !only.is_empty() || !self.banned.is_empty() {
            limits.banned = (0..)
                .zip(position.legal_moves())
                .filter(|(_, mv)| is_banned(&mv.text))
                .map(|it| it.0)
                .collect();
        }
        limits
    }

    fn go(&mut self, go: &Go) -> io::Result<()> {
        let (say, brain, dialect, waits) =
            (self.say, self.brain, self.dialect, go.waits_for_stop());
        let Some(position) = self.position.as_ref().map(|it| it.duplicate()) else {
            return say(&uci::best_move(None, dialect));
        };
        let limits = self.limits(go, &*position);
        let stop = limits.stop.clone();
        let search = self.scope.spawn(move || {
            // If nobody is listening, saying the move will find that out.
            let mut progress = |report| drop(say(&uci::info(&report, dialect)));
            let report = brain
                .lock()
                .ok()
                .and_then(|mut brain| brain.think(&*position, &limits, &mut progress));
            while waits && !limits.stop.is_requested() {
                thread::park();
            }
            report.iter().try_for_each(|report| say(&uci::info(report, dialect)))?;
            say(&uci::best_move(report.as_ref().map(|report| report.best().as_str()), dialect))
        });
        self.search = Some((stop, search));
        Ok(())
    }

    fn finish_search(&mut self) -> io::Result<()> {
        let Some((stop, search)) = self.search.take() else { return Ok(()) };
        stop.request();
        search.thread().unpark();
        search.join().unwrap_or_else(|_| Err(io::Error::other("the search panicked")))
    }
}
