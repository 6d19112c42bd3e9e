//! Play as plain lines of text, for pipes and screen readers.

use std::io::{self, BufRead, Write};
use std::path::Path;

use qipan_core::{Language, Side, Text, printable, text};
use qipan_host::Host;
use qipan_host::files::FileError;
use qipan_session::{Command, Snapshot, words};

use crate::Error;
use crate::order::{Order, change_level, concede, play_on};
use crate::words::{refused, saved};

const HELP: Text =
    text!("Type a move, or one of: undo, redo, hint, level N, resign, save FILE, help, quit.");
const READING: Text = text!(
    "This game is open for reading: undo and redo step through it, and a move is a variation. To change it, type: play on, or play on PLAYER."
);

/// Plays the hosted game from `input` to `output`, until `quit` or the end of input.
///
/// Input is read only when a person is to move or, if one plays, after the end. The result is that of
/// [`Host::finish`].
pub fn play_lines(
    host: Host,
    language: Language,
    input: impl BufRead,
    output: impl Write,
) -> Result<Option<String>, Error> {
    run(LineMode { host, language, output, asks: false }, input)
}

/// The same for someone who reads each answer before typing on, and so can be asked who resigns. In
/// a script it is the side to move.
pub fn play_lines_with_person(
    host: Host,
    language: Language,
    input: impl BufRead,
    output: impl Write,
) -> Result<Option<String>, Error> {
    run(LineMode { host, language, output, asks: true }, input)
}

fn run(mut mode: LineMode<impl Write>, input: impl BufRead) -> Result<Option<String>, Error> {
    let mut lines = qipan_protocol::lines(input);
    let players = mode.host.session().snapshot().players;
    let has_person = Side::BOTH.iter().any(|&side| players[side].is_human());
    if has_person {
        mode.say_help()?;
    }
    mode.show_board()?;
    loop {
        while mode.host.session().job().is_some() {
            let ply = mode.host.session().snapshot().ply;
            mode.host.wait()?;
            mode.show_answer(ply)?;
        }
        mode.output.flush()?;
        let Some(line) = has_person.then(|| lines.next()).flatten().transpose()? else {
            break;
        };
        match line.map(|line| Order::read(&line)) {
            Ok(Some(Order::Quit)) => break,
            Ok(Some(order)) => mode.obey(order)?,
            Ok(None) => {}
            Err(too_long) => mode.say(&too_long.to_string().into())?,
        }
    }
    Ok(mode.host.finish()?)
}

struct LineMode<W> {
    host: Host,
    language: Language,
    output: W,
    asks: bool,
}

impl<W: Write> LineMode<W> {
    fn say(&mut self, words: &Text) -> io::Result<()> {
        writeln!(self.output, "{}", printable(words.get(self.language)))
    }

    fn obey(&mut self, order: Order) -> io::Result<()> {
        let snapshot = self.host.session().snapshot();
        let must_say_who = self.asks && snapshot.resigning().is_some_and(|it| it.answers.len() > 1);
        match order {
            Order::Move(text) => self.play(text),
            Order::Command(command) => self.send(Ok(*command)),
            Order::Resign(who) if who.is_empty() && !must_say_who => self.send(Ok(Command::Resign)),
            Order::Resign(who) => self.send(concede(&snapshot, &who)),
            Order::PlayOn(opponent) => self.send(play_on(&snapshot, &opponent)),
            Order::Level(number) => self.send(change_level(&snapshot, number)),
            Order::Save(Some(path)) => self.report(&path, self.host.save(&path)),
            Order::Replace(path) => self.report(&path, self.host.save_over(&path)),
            Order::Save(None) => self.say(&text!("Say where: save FILE")),
            Order::Help | Order::Quit => self.show_help(),
        }
    }

    fn send(&mut self, command: Result<Command, Text>) -> io::Result<()> {
        let is_hint = command == Ok(Command::Hint);
        match command.and_then(|it| self.host.handle(it).map_err(|error| error.text())) {
            Err(reason) => self.say(&reason),
            Ok(()) if is_hint => Ok(()),
            Ok(()) => self.show_board(),
        }
    }

    fn report(&mut self, path: &Path, saving: Result<Option<String>, FileError>) -> io::Result<()> {
        self.say(&match saving {
            Ok(losses) => saved(path, losses),
            Err(error) if error.needs_consent() => {
                text!("{error}. To write it anyway: replace FILE", error)
            }
            Err(error) => error.to_string().into(),
        })
    }

    fn play(&mut self, text: String) -> io::Result<()> {
        match self.host.handle(Command::Play { text: text.clone() }) {
            Ok(()) => self.show_move(&self.host.session().snapshot(), None),
            Err(error) => self.say(&refused(&text, &error.text())),
        }
    }

    fn show_answer(&mut self, ply_before: usize) -> io::Result<()> {
        let snapshot = self.host.session().snapshot();
        match words::hint(&snapshot) {
            Some(hint) => self.say(&hint),
            None if snapshot.ply == ply_before => self.show_board(),
            None => self.show_move(&snapshot, words::search(&snapshot)),
        }
    }

    fn show_move(&mut self, snapshot: &Snapshot, findings: Option<Text>) -> io::Result<()> {
        let played = &snapshot.moves[snapshot.ply - 1];
        let (side, mv) = (&snapshot.info.sides[played.side].name, &played.notated);
        self.say(&match findings {
            Some(findings) => text!("{side} plays {mv} ({findings})", side, mv, findings),
            None => text!("{side} plays {mv}", side, mv),
        })?;
        // A board that the computer is about to change would only be more to scroll past.
        if snapshot.thinking { Ok(()) } else { self.show_board() }
    }

    fn show_board(&mut self) -> io::Result<()> {
        let snapshot = self.host.session().snapshot();
        writeln!(self.output, "\n{}\n", snapshot.view)?;
        if let Some(trouble) = self.host.take_trouble() {
            self.say(&trouble.to_string().into())?;
        }
        // Warnings come before the move is typed, so that a script needs no extra line to confirm.
        for (mv, warning) in
            snapshot.legal.iter().filter_map(|mv| Some((&mv.text, mv.warning.as_ref()?)))
        {
            self.say(&text!("Beware of {mv}: {warning}", mv, warning))?;
        }
        words::place(&snapshot).map_or(Ok(()), |place| self.say(&place))?;
        self.say(&words::headline(&snapshot))
    }

    fn say_help(&mut self) -> io::Result<()> {
        self.say(&HELP)?;
        if self.host.session().is_reading() { self.say(&READING) } else { Ok(()) }
    }

    fn show_help(&mut self) -> io::Result<()> {
        self.say_help()?;
        let moves: Vec<String> =
            self.host.session().snapshot().legal.into_iter().map(|mv| mv.text).collect();
        let moves = moves.join(" ");
        if moves.is_empty() { Ok(()) } else { self.say(&text!("Legal moves: {moves}", moves)) }
    }
}
