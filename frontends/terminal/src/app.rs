//! The full-screen program, apart from the terminal itself: events in, frames out.

use std::path::Path;
use std::time::Duration;

use qipan_core::{Rng, Text, text};
use qipan_host::files::{FileError, GameFile};
use qipan_host::{Autosave, Host, ThinkingFailed};
use qipan_record::{Encoding, Record};
use qipan_session::words::summary;
use qipan_session::{Command, Registry, Session};
use ratatui::Frame;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use crate::action::{self, Action, Hotspots};
use crate::dialog::Dialog;
use crate::look::Look;
use crate::menu::Menu;
use crate::play::Play;
use crate::play_actions;

/// The least time that the computer's reply takes, so that a person can follow it.
const PACE: Duration = Duration::from_millis(300);

pub(crate) struct App {
    registry: Registry,
    look: Look,
    autosave: Option<Autosave>,
    rng: Rng,
    pub(crate) menu: Menu,
    in_menu: bool,
    play: Option<Play>,
    dialog: Option<Dialog>,
    hotspots: Hotspots,
    pub(crate) encoding: Option<Encoding>,
    pub(crate) wants_to_quit: bool,
}

impl App {
    /// Opens on the menu.
    pub(crate) fn new(
        registry: &Registry,
        look: Look,
        autosave: Option<Autosave>,
        seed: u64,
    ) -> App {
        App {
            registry: registry.clone(),
            look,
            menu: Menu::new(registry, autosave.clone(), look.language),
            autosave,
            rng: Rng::new(seed),
            in_menu: true,
            play: None,
            dialog: None,
            hotspots: Hotspots::new(),
            encoding: None,
            wants_to_quit: false,
        }
    }

    /// Goes to the board of the game that `host` has.
    pub(crate) fn show(&mut self, mut host: Host) {
        host.set_language(self.look.language);
        self.play.insert(Play::new(host.paced(PACE).autosaving(self.autosave.clone()))).refresh();
        self.in_menu = false;
    }

    pub(crate) fn finish(self) -> Result<Option<String>, FileError> {
        self.play.map_or(Ok(None), |play| play.host.finish())
    }

    pub(crate) fn is_thinking(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.snapshot.thinking)
    }

    /// Takes in the computer's news, and says whether there was any.
    pub(crate) fn poll(&mut self) -> Result<bool, ThinkingFailed> {
        let Some(play) = &mut self.play else { return Ok(false) };
        play.host.poll().inspect(|&changed| {
            if changed {
                play.refresh();
            }
        })
    }

    pub(crate) fn draw(&mut self, frame: &mut Frame) {
        self.hotspots = match &mut self.play {
            Some(play) if !self.in_menu => play.draw(frame, self.look),
            _ => self.menu.draw(frame, self.look),
        };
        if let Some(dialog) = &mut self.dialog {
            self.hotspots = dialog.draw(frame, self.look);
        }
    }

    pub(crate) fn handle(&mut self, event: Event) {
        let asked = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Mouse(mouse) => self.point(mouse),
            _ => return,
        };
        if let Err(dialog) = asked.and_then(|action| self.act(action)) {
            self.dialog = Some(dialog);
        }
    }

    /// The board, if it is what has the person's attention.
    fn board(&mut self) -> Option<&mut Play> {
        self.play.as_mut().filter(|_| !self.in_menu && self.dialog.is_none())
    }

    /// Here and below, an error is something that the person must see or answer first.
    fn press(&mut self, key: KeyEvent) -> Result<Action, Dialog> {
        if matches!(action::with_control(key), Some('c' | 'q')) {
            Ok(Action::Quit)
        } else if let Some(dialog) = &mut self.dialog {
            Ok(dialog.press(key).inspect(|_| self.dialog = None).unwrap_or(Action::Nothing))
        } else if let Some(play) = self.board() {
            play.press(key)
        } else {
            Ok(self.menu.press(key))
        }
    }

    fn point(&mut self, mouse: MouseEvent) -> Result<Action, Dialog> {
        let position = Position::new(mouse.column, mouse.row);
        let hotspot =
            self.hotspots.iter().find(|(area, _)| area.contains(position)).map(|it| it.1.clone());
        match (mouse.kind, hotspot, self.board()) {
            (MouseEventKind::Down(MouseButton::Left), Some(action), _) => {
                self.dialog = None;
                Ok(action)
            }
            (MouseEventKind::Down(MouseButton::Left), None, Some(play)) => play.click(position),
            (MouseEventKind::Up(MouseButton::Left), None, Some(play)) => play.release(position),
            (MouseEventKind::ScrollUp, _, Some(play)) => play.press(KeyCode::PageUp.into()),
            (MouseEventKind::ScrollDown, _, Some(play)) => play.press(KeyCode::PageDown.into()),
            (MouseEventKind::ScrollUp, _, None) => self.press(KeyCode::Up.into()),
            (MouseEventKind::ScrollDown, _, None) => self.press(KeyCode::Down.into()),
            _ => Ok(Action::Nothing),
        }
    }

    fn act(&mut self, action: Action) -> Result<(), Dialog> {
        match action {
            Action::Nothing => {}
            Action::Quit => self.wants_to_quit = true,
            Action::Help => return Err(Dialog::help()),
            Action::Start(setup) => self.begin(setup.record())?,
            Action::Open(path, number) => self.open(&path, number)?,
            Action::Browse(path) => self.browse(&path)?,
            Action::AskToOpen => {
                let question = Text::new("Open which file?", "打开哪个文件？");
                return Err(Dialog::file(question, String::new(), Action::Browse));
            }
            Action::Adjust { row, step } => {
                self.menu.adjust(row, step);
                self.look.language = self.menu.language();
            }
            Action::Menu | Action::Resume => self.switch_screen(action == Action::Menu),
            _ => return self.play.as_mut().map_or(Ok(()), |play| play_actions::act(play, action)),
        }
        Ok(())
    }

    /// The game waits while the menu covers it.
    fn switch_screen(&mut self, to_menu: bool) {
        self.in_menu = to_menu;
        self.menu.show(self.play.is_some());
        if let Some(play) = &mut self.play {
            play.host.set_language(self.look.language);
            play.send(Command::Pause { paused: to_menu });
        }
    }

    fn begin(&mut self, record: Record) -> Result<(), Dialog> {
        let session = Session::new(&self.registry, record, self.rng.bits())
            .map_err(|error| Dialog::notice(error.text()))?;
        self.show(Host::new(session));
        Ok(())
    }

    fn browse(&mut self, path: &Path) -> Result<(), Dialog> {
        let file = GameFile::open(&self.registry, path, self.encoding)?;
        let choice = |(number, game)| {
            (format!("{number:>3}. {}", summary(game)).into(), Action::Open(path.into(), number))
        };
        let choices: Vec<_> = (1..).zip(file.games()?).map(choice).collect();
        match choices.len() {
            1 => self.open(path, 1),
            count => Err(Dialog::choose(
                text!("Which of the {count} games?", "打开 {count} 局中的哪一局？"),
                choices,
            )),
        }
    }

    fn open(&mut self, path: &Path, number: usize) -> Result<(), Dialog> {
        // The encoding asked for is that of other people's files, not of our own autosave.
        let is_autosave = self.autosave.as_ref().is_some_and(|autosave| autosave.holds(path));
        let file = GameFile::open(&self.registry, path, self.encoding.filter(|_| !is_autosave));
        let checked = file.and_then(|file| file.game(number))?;
        let (is_for_study, fault) = (checked.is_for_study(), checked.complaint());
        self.begin(checked.record)?;
        if let Some(play) = self.play.as_mut().filter(|_| is_for_study) {
            play.send(Command::GoTo { ply: 0 });
        }
        let Some(fault) = fault else { return Ok(()) };
        let file = path.display();
        Err(Dialog::notice(text!(
            "{file}, game {number}: {fault}.\nThe moves before it are shown.",
            "{file} 第 {number} 局：{fault}。\n只显示此前的着法。";
            fault
        )))
    }
}
