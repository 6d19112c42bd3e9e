//! UCI, and UCCI and UGI, which differ from it in a few words.
//!
//! A search runs to its limit unless it hears `stop` or `quit`. Another `go`, and the end of the
//! input, wait for it, so a file of commands can be piped in.

use std::fmt::Display;
use std::io;
use std::thread::{self, Scope};
use std::time::Duration;

use qipan_core::{Limits, Report, Score, printable};
use qipan_protocol::uci::{self, Dialect, Go, Request};
use qipan_protocol::{Line, ugi};
use qipan_session::Position;

use crate::background::{BackgroundSearch, Control};
use crate::player::{MOST_HASH_MIB, MOST_THREADS, Resources, USUAL_HASH_MIB};
use crate::shared::Shared;
use crate::variant::Variant;
use crate::{AUTHOR, NAME, VERSION};

const FOR_EVER: Duration = Duration::from_secs(u32::MAX as u64);

pub(crate) fn serve(
    shared: &Shared,
    variant: Variant,
    lines: impl Iterator<Item = io::Result<Line>>,
) -> io::Result<()> {
    thread::scope(|scope| {
        let mut server = Server {
            shared,
            scope,
            dialect: Dialect::Uci,
            is_batch: false,
            may_ponder: false,
            resources: Resources::default(),
            variant,
            position: shared.registry.start(shared.game, None).ok(),
            banned: Vec::new(),
            search: None,
        };
        for line in lines {
            match line?.map(|line| ugi::Request::read(&line)) {
                Ok(Some(ugi::Request::Greet)) => {
                    server.introduce(Dialect::Uci, ugi::GREETING, Some(ugi::VARIANT))?;
                }
                Ok(Some(ugi::Request::Query(question))) => {
                    let state = server.position.as_ref().map(|it| (it.turn(), it.outcome()));
                    shared.say(ugi::response(&question, state))?;
                }
                Ok(Some(ugi::Request::Shared(Request::Quit))) => return server.quit(),
                Ok(Some(ugi::Request::Shared(request))) => server.obey(request)?,
                Ok(_) => {}
                // Only a position is ever long.
                Err(too_long) => server.set_position(Err(too_long.to_string()))?,
            }
        }
        server.finish_search()
    })
}

struct Server<'scope, 'env, 'a> {
    shared: &'env Shared<'a>,
    scope: &'scope Scope<'scope, 'env>,
    dialect: Dialect,
    /// UCCI's batch mode, in which not even `stop` and `quit` cut a search short.
    is_batch: bool,
    /// Whether the interface lets it think in the opponent's time, and so wants a reply to think about.
    may_ponder: bool,
    resources: Resources,
    variant: Variant,
    /// `None` after a bad position: a move for some earlier one would be worse than none.
    position: Option<Box<dyn Position>>,
    banned: Vec<String>,
    /// The latest, which may have answered, and what it was asked.
    search: Option<(BackgroundSearch<'scope, ()>, Order)>,
}

/// All that one `go` asks for.
struct Order {
    position: Box<dyn Position>,
    limits: Limits,
    /// A score that is good enough to stop at.
    goal: Option<Score>,
    mode: Mode,
    /// Whether the answer names the reply that it expects.
    names_reply: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Limited,
    /// It holds its answer back until `stop`.
    Infinite,
    /// The same, but `ponderhit` starts it again with its limits, and with the table that it filled.
    Ponder,
}

impl Server<'_, '_, '_> {
    fn obey(&mut self, request: Request) -> io::Result<()> {
        match request {
            Request::Greet(dialect) => {
                let variant = (dialect == Dialect::Uci).then_some(uci::VARIANT);
                self.introduce(dialect, dialect.greeting(), variant)
            }
            Request::IsReady => self.get_ready().and_then(|()| self.shared.say("readyok")),
            Request::NewGame => {
                self.finish_search()?;
                self.shared.player().forget();
                self.get_ready()
            }
            Request::SetOption { name, value } => {
                self.set_option(&name.to_ascii_lowercase(), &value.to_ascii_lowercase())
            }
            Request::Position { fen, moves } => self.replay(fen.as_deref(), &moves),
            Request::BanMoves(moves) => {
                self.banned = moves;
                Ok(())
            }
            Request::Go(go) => self.go(&go),
            Request::PonderHit => {
                if let Some((search, order)) = self.search.take_if(|it| it.1.mode == Mode::Ponder) {
                    drop(search);
                    self.start(Order { mode: Mode::Limited, ..order });
                }
                Ok(())
            }
            // UCCI asks for an answer even to a `stop` that follows no `go`.
            Request::Stop if self.search.is_none() && self.dialect != Dialect::Uci => {
                self.shared.say(uci::best_move(None, self.dialect))
            }
            Request::Stop => self.stop_search(),
            Request::Probe => self.shared.say("pophash"),
            _ => Ok(()),
        }
    }

    /// `variant` is the option that names the game, if the protocol has one.
    fn introduce(
        &mut self,
        dialect: Dialect,
        greeting: &str,
        variant: Option<&str>,
    ) -> io::Result<()> {
        self.dialect = dialect;
        let (own_options, hash, threads) = match dialect {
            Dialect::Uci => {
                ("option name Ponder type check default false\n", "name Hash", "name Threads")
            }
            Dialect::Ucci { .. } => (
                "option usemillisec type check default false\n\
                 option batch type check default false\n\
                 option ponder type check default false\n",
                "hashsize",
                "threads",
            ),
        };
        // A UCCI interface need never send `isready`.
        if dialect != Dialect::Uci {
            self.get_ready()?;
        }
        let game_options = self.variant.options(variant);
        let game_options =
            String::from_iter(game_options.iter().map(|it| it.write(dialect) + "\n"));
        self.shared.say(format_args!(
            "id name {NAME} {VERSION}\nid author {AUTHOR}\n{own_options}\
             option {hash} type spin default {USUAL_HASH_MIB} min 1 max {MOST_HASH_MIB}\n\
             option {threads} type spin default 1 min 1 max {MOST_THREADS}\n\
             {game_options}{greeting}ok"
        ))
    }

    fn set_option(&mut self, name: &str, value: &str) -> io::Result<()> {
        if [uci::VARIANT, ugi::VARIANT].iter().any(|it| it.eq_ignore_ascii_case(name)) {
            self.variant.choose(value);
            return self.replay(None, &[]);
        }
        if self.variant.set(name, value) {
            return self.replay(None, &[]);
        }
        let is_on = matches!(value, "true" | "on");
        match (name, value.parse(), &mut self.dialect) {
            ("usemillisec", _, Dialect::Ucci { in_millis }) => *in_millis = is_on,
            ("batch", _, Dialect::Ucci { .. }) => self.is_batch = is_on,
            ("ponder", ..) => self.may_ponder = is_on,
            ("hash" | "hashsize", Ok(0), _) => self.resources.hash_mib = USUAL_HASH_MIB,
            ("hash" | "hashsize", Ok(mebibytes), _) => self.resources.hash_mib = mebibytes,
            ("threads", Ok(threads), _) => self.resources.threads = threads,
            _ => {}
        }
        self.get_ready()
    }

    /// Does nothing during a search, which has the player.
    fn get_ready(&self) -> io::Result<()> {
        let (Ok(mut player), Some(position)) = (self.shared.player.try_lock(), &self.position)
        else {
            return Ok(());
        };
        let problem = player.get_ready(&**position, self.resources).err();
        problem.map_or(Ok(()), |problem| complain(self.shared, problem, self.dialect))
    }

    fn replay(&mut self, fen: Option<&str>, moves: &[String]) -> io::Result<()> {
        let (registry, moves) = (self.shared.registry, moves.iter().map(String::as_str));
        let position = self.variant.spec().and_then(|game| registry.replay(&game, fen, moves));
        self.set_position(position.map_err(|error| error.to_string()))
    }

    fn set_position(&mut self, position: Result<Box<dyn Position>, String>) -> io::Result<()> {
        let problem = position.as_ref().err().cloned();
        (self.position, self.banned) = (position.ok(), Vec::new());
        problem.map_or(Ok(()), |problem| complain(self.shared, problem, self.dialect))
    }

    fn go(&mut self, go: &Go) -> io::Result<()> {
        self.finish_search()?;
        let Some(position) = self.position.as_ref().map(|it| it.duplicate()) else {
            return self.shared.say(uci::best_move(None, self.dialect));
        };
        let mut limits = go.limits(self.dialect, position.turn());
        let only: Vec<&str> = go.after("searchmoves").collect();
        let is_banned = |text: &String| {
            self.banned.contains(text) || !(only.is_empty() || only.contains(&text.as_str()))
        };
        let moves = (0..).zip(position.legal_moves());
        limits.banned = moves.filter(|(_, mv)| is_banned(&mv.text)).map(|it| it.0).collect();
        let mode = match go.waits_for_stop() {
            true if go.ponders() => Mode::Ponder,
            true => Mode::Infinite,
            false => Mode::Limited,
        };
        let goal = go.mate().map(|moves| Score::win_in(moves.saturating_mul(2)));
        self.start(Order { position, limits, goal, mode, names_reply: self.may_ponder });
        Ok(())
    }

    fn start(&mut self, order: Order) {
        let (shared, dialect, resources) = (self.shared, self.dialect, self.resources);
        let copy =
            Order { position: order.position.duplicate(), limits: order.limits.clone(), ..order };
        let work = move |control: &Control| carry_out(shared, copy, dialect, resources, control);
        self.search = Some((BackgroundSearch::start(self.scope, work), order));
    }

    fn stop_search(&mut self) -> io::Result<()> {
        self.search.iter().filter(|_| !self.is_batch).for_each(|(search, _)| search.stop());
        self.finish_search()
    }

    /// Waits for a search that has a limit, and stops one that has none.
    fn finish_search(&mut self) -> io::Result<()> {
        let Some((search, order)) = self.search.take() else { return Ok(()) };
        if order.mode != Mode::Limited {
            search.stop();
        }
        search.finish()
    }

    fn quit(&mut self) -> io::Result<()> {
        self.stop_search()?;
        if self.dialect == Dialect::Uci { Ok(()) } else { self.shared.say("bye") }
    }
}

fn complain(shared: &Shared, problem: impl Display, dialect: Dialect) -> io::Result<()> {
    shared.say(uci::message(&printable(&problem.to_string()), dialect))
}

/// Searches, and says what it finds.
fn carry_out(
    shared: &Shared,
    Order { position, mut limits, goal, mode, names_reply }: Order,
    dialect: Dialect,
    resources: Resources,
    control: &Control,
) -> io::Result<()> {
    if mode != Mode::Limited {
        (limits.clock, limits.time) = (None, Some(FOR_EVER));
    }
    (limits.stop, limits.move_only) = (control.stop.clone(), limits.clock.is_some());
    let mut progress = |report: Report<String>| {
        let is_unheard = shared.say(uci::info(&report, dialect)).is_err();
        if is_unheard || mode == Mode::Limited && goal.is_some_and(|goal| report.score >= goal) {
            control.stop.request();
        }
    };
    let thought = shared.player().think(&*position, resources, limits, &mut progress);
    let report = thought.or_else(|problem| complain(shared, problem, dialect).map(|()| None))?;
    if mode != Mode::Limited {
        control.wait_for_stop();
    }
    if !control.is_wanted() {
        return Ok(());
    }
    report.iter().try_for_each(|report| shared.say(uci::info(report, dialect)))?;
    let answer = uci::best_move(report.as_ref().map(|report| report.best().as_str()), dialect);
    match report.as_ref().and_then(|report| report.line.get(1)).filter(|_| names_reply) {
        Some(reply) => shared.say(format_args!("{answer} ponder {reply}")),
        None => shared.say(answer),
    }
}
