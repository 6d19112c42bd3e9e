//! Our end of a talk in UCI or UCCI.

use qipan_core::{Stop, problem};
use qipan_players::Program;
use qipan_protocol::Info;
use qipan_protocol::uci::{Dialect, Go, Request, read_best_move, read_info};

use super::process::Process;
use super::{Question, TIME_TO_START};

/// Options that make an engine play from its book, where it has no score to give.
const BOOKS: [&str; 2] = ["usebook", "OwnBook"];

pub(crate) struct Uci {
    process: Process,
    dialect: Dialect,
    /// Fairy-Stockfish alone counts ranks from 1 under UCI.
    first_rank: i32,
    /// The option for its book, if that is on unless switched off.
    book: Option<&'static str>,
    is_studying: bool,
}

impl Uci {
    pub(super) fn start(
        program: &Program,
        mut dialect: Dialect,
        game: &str,
    ) -> Result<Uci, String> {
        let process = Process::start(program, Request::Quit.write(dialect))?;
        let (mut name, mut counts_millis, mut book) = (String::new(), false, None);
        process.send(dialect.greeting());
        process.wait(TIME_TO_START, &Stop::default(), |line| {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["id", "name", first, ..] => name = first.into(),
                ["option", "name", option, ref rest @ ..] | ["option", option, ref rest @ ..] => {
                    counts_millis |= option.eq_ignore_ascii_case("usemillisec");
                    let is_on = matches!(rest, [.., "default", "true" | "on"]);
                    book = book.or(BOOKS.into_iter().find(|&it| it == option && is_on));
                }
                _ => {}
            }
            (line.strip_suffix("ok") == Some(dialect.greeting())).then_some(())
        })?;
        let is_fairy = name.starts_with("Fairy-Stockfish");
        if let Dialect::Ucci { in_millis } = &mut dialect {
            // These two always read milliseconds, whether or not they say so.
            *in_millis = counts_millis || is_fairy || name.starts_with("ElephantEye");
        }

        let first_rank = i32::from(is_fairy && dialect == Dialect::Uci);
        let uci = Uci { process, dialect, first_rank, book, is_studying: false };
        match dialect {
            Dialect::Uci if is_fairy => uci.set("UCI_Variant", game),
            Dialect::Ucci { .. } if counts_millis => uci.set("usemillisec", true),
            _ => {}
        }
        // Some engines put off their setting up until they hear this.
        if dialect == Dialect::Uci {
            uci.send(Request::NewGame);
        }
        uci.wait_until_ready().map(|()| uci)
    }

    /// The engine's move. What it tells on the way goes to `hear`.
    pub(super) fn ask(
        &mut self,
        question: Question,
        hear: &mut dyn FnMut(Info),
    ) -> Result<String, String> {
        let (Question { limits, is_study, .. }, patience) = (question, question.patience());
        if std::mem::replace(&mut self.is_studying, is_study) != is_study {
            self.book.into_iter().for_each(|book| self.set(book, !is_study));
        }
        self.send_question(question);
        let ours = |text: &str| renumber(text, -self.first_rank);
        let mut answer = |line: &str| {
            if let Some(mut info) = read_info(line, self.dialect) {
                info.line = info.line.iter().map(|text| ours(text)).collect();
                hear(info);
            }
            // A study wants the best move of a lost position too.
            let line = line.strip_suffix("resign").filter(|_| is_study).unwrap_or(line);
            read_best_move(line).map(|best| best.map(ours))
        };
        let best = match Go::stop_after(limits, self.dialect) {
            None => self.process.wait(patience, &limits.stop, answer)?,
            Some(time)
                if let Some(best) = self.process.poll(time, &limits.stop, &mut answer)? =>
            {
                best
            }
            Some(time) => {
                self.send(Request::Stop);
                let best =
                    self.process.wait(patience.saturating_sub(time), &limits.stop, answer)?;
                // If the `stop` came too late it gets a `nobestmove`, which is no next answer.
                self.wait_until_ready().map(|()| best)?
            }
        };
        Ok(best.ok_or(problem!("it resigned, or found no move"))?)
    }

    fn send_question(&self, question: Question) {
        let theirs = |text: String| renumber(&text, self.first_rank);
        let moves = question.moves.iter().cloned().map(theirs).collect();
        self.send(Request::Position { fen: question.start.text(), moves });
        let mut go = Go::within(question.limits, self.dialect);
        match self.dialect {
            _ if question.limits.banned.is_empty() => {}
            Dialect::Uci => go = go.among(question.moves_that_are(false).map(theirs)),
            _ => self.send(Request::BanMoves(question.moves_that_are(true).map(theirs).collect())),
        }
        self.send(Request::Go(go));
    }

    fn send(&self, request: Request) {
        self.process.send(request.write(self.dialect));
    }

    fn set(&self, name: &str, value: impl ToString) {
        self.send(Request::SetOption { name: name.into(), value: value.to_string() });
    }

    fn wait_until_ready(&self) -> Result<(), String> {
        self.send(Request::IsReady);
        self.process.wait(TIME_TO_START, &Stop::default(), |line| (line == "readyok").then_some(()))
    }
}

/// `text` with `shift` added to each number in it.
fn renumber(text: &str, shift: i32) -> String {
    let runs = text
        .as_bytes()
        .chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit())
        .map(String::from_utf8_lossy);
    runs.map(|run| {
        run.parse::<u8>().map_or(run.to_string(), |number| (i32::from(number) + shift).to_string())
    })
    .collect()
}
