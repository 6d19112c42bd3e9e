use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use qipan_core::{Language, Text, text};
use qipan_record::Record;
use qipan_session::{Command, Error, Intent, Response, Session};

use crate::files::FileError;
use crate::{Autosave, Background, Guard, Runner};

/// A session whose computer players think by themselves, and whose game is kept on disk.
pub struct Host {
    session: Session,
    background: Background,
    news: Receiver<Command>,
    pace: Duration,
    autosave: Option<Autosave>,
    guard: Guard,
    save_file: Option<PathBuf>,
    /// The game as it was when last written, or when opened.
    kept: Record,
    trouble: Option<FileError>,
}

/// The computer could not come up with a move.
#[derive(Debug, thiserror::Error)]
#[error("{}", text!("the computer could not move: {reason}", reason = self.0))]
pub struct ThinkingFailed(Text);

impl Host {
    /// Hosts `session`.
    pub fn new(session: Session) -> Host {
        let (mut runner, (outbox, news)) = (Runner::new(session.registry()), channel());
        let background = Background::start(
            Box::new(move |job, limits, progress| runner.run(job, limits, progress)),
            // A closed channel means that nobody wants the news any more.
            move |news| drop(outbox.send(news)),
        );
        let kept = session.record().clone();
        Host {
            guard: Guard::new(session.registry()),
            session,
            background,
            news,
            pace: Duration::ZERO,
            autosave: None,
            save_file: None,
            kept,
            trouble: None,
        }
    }

    /// Holds back each of the computer's moves until `pace` has passed, so that it can be followed.
    #[must_use]
    pub fn paced(self, pace: Duration) -> Host {
        Host { pace, ..self }
    }

    /// Writes the game to `autosave` whenever it changes.
    #[must_use]
    pub fn autosaving(self, autosave: Option<Autosave>) -> Host {
        Host { autosave, ..self }
    }

    /// Lets `guard` decide what saving may replace, in place of one that spares no input.
    #[must_use]
    pub fn guarded_by(self, guard: Guard) -> Host {
        Host { guard, ..self }
    }

    /// Writes the game to `file` now and whenever it changes, so that however the program ends,
    /// the file holds the game as it stood. A bad name is an error. A disk that is full or read-only
    /// is only [trouble](Self::take_trouble), and is tried again at each change.
    pub fn saving_to(self, file: PathBuf) -> Result<Host, FileError> {
        match self.save(&file) {
            Err(error) if !error.disk_refused => Err(error),
            saved => Ok(Host { save_file: Some(file), trouble: saved.err(), ..self }),
        }
    }

    /// Ends the hosting, and fails if the file given to [`saving_to`](Self::saving_to) cannot be
    /// brought up to date. It returns a note as [`save`](Self::save) does.
    pub fn finish(self) -> Result<Option<String>, FileError> {
        self.save_file.as_ref().map_or(Ok(None), |file| self.save(file))
    }

    /// Writes the game to `file`, as [`Guard::save`] does.
    pub fn save(&self, file: &Path) -> Result<Option<String>, FileError> {
        self.guard.save(file, self.session.record())
    }

    /// The same once a person has agreed to replace `file`, whatever it holds.
    pub fn save_over(&self, file: &Path) -> Result<Option<String>, FileError> {
        self.guard.clone().forced(true).save(file, self.session.record())
    }

    /// Sets the session's language.
    pub fn set_language(&mut self, language: Language) {
        self.session.set_language(language);
    }

    /// The session, to look at.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Has the session [interpret](Session::interpret) `intent`.
    pub fn interpret(&mut self, intent: Intent) -> Response {
        let response = self.session.interpret(intent);
        self.background.work_on(self.session.job(), self.pace);
        response
    }

    /// Gives the session a [remark](Session::remark).
    pub fn remark(&mut self, words: Text) {
        self.session.remark(words);
    }

    /// Passes `command` to the session.
    pub fn handle(&mut self, command: Command) -> Result<(), Error> {
        let opens_another =
            matches!(command, Command::New { .. } | Command::Load { .. } | Command::Restart);
        let is_kept = self.autosave.is_some() || self.save_file.is_some();
        let may_change = !matches!(command, Command::Progress { .. });
        self.session.handle(command)?;
        if opens_another {
            self.guard.forget();
        }
        self.background.work_on(self.session.job(), self.pace);
        if is_kept && may_change && *self.session.record() != self.kept {
            self.keep(opens_another);
        }
        Ok(())
    }

    /// A game that has only been opened, or is only read, is not worth a place in the autosave.
    fn keep(&mut self, is_just_opened: bool) {
        let before = std::mem::replace(&mut self.kept, self.session.record().clone());
        let autosave =
            self.autosave.as_ref().filter(|_| !is_just_opened && !self.session.is_reading());
        let autosaved =
            autosave.map_or(Ok(()), |it| it.store(self.session.registry(), &before, &self.kept));
        let saved = self.save_file.as_ref().map_or(Ok(None), |file| self.save(file));
        self.trouble = saved.and(autosaved).err();
    }

    /// Why the latest change could not be written, once. Play can go on regardless.
    pub fn take_trouble(&mut self) -> Option<FileError> {
        self.trouble.take()
    }

    /// Takes in what the computer has found, without waiting, and says whether there was anything.
    pub fn poll(&mut self) -> Result<bool, ThinkingFailed> {
        let mut any = false;
        while self.receive(Duration::ZERO)? {
            any = true;
        }
        Ok(any)
    }

    /// Waits until the job in hand, if any, is answered.
    pub fn wait(&mut self) -> Result<(), ThinkingFailed> {
        let job = self.session.job().map(|job| job.id);
        while job.is_some() && self.session.job().map(|job| job.id) == job {
            self.receive(Duration::MAX)?;
        }
        Ok(())
    }

    fn receive(&mut self, patience: Duration) -> Result<bool, ThinkingFailed> {
        use std::sync::mpsc::RecvTimeoutError::{Disconnected, Timeout};

        self.background.work_on(self.session.job(), self.pace);
        match self.news.recv_timeout(patience) {
            Ok(news) => match self.handle(news) {
                Ok(()) => Ok(true),
                Err(error) => Err(ThinkingFailed(error.text())),
            },
            Err(Timeout) => Ok(false),
            Err(Disconnected) => Err(ThinkingFailed(text!("its search panicked"))),
        }
    }
}
