//! The board screen: turning keys and clicks into moves.

use qipan_core::{Cell, Side, Text, text};
use qipan_host::Host;
use qipan_session::{Command, LegalMove, Snapshot};
use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::widgets::Paragraph;

use crate::action::{self, Action, Hotspots};
use crate::board::{Board, Highlight};
use crate::dialog::Dialog;
use crate::grid::Grid;
use crate::look::Look;
use crate::order::{self, Order};
use crate::panel;

const NARROWEST_PANEL: u16 = 22;
const WIDEST_PANEL: u16 = 50;
/// Where pieces are placed, legal points are dotted only if they are at most this share of the
/// empty ones. Otherwise the dots say nothing.
const MOST_DOTTED: f32 = 0.9;

pub(crate) struct Play {
    pub(crate) host: Host,
    pub(crate) snapshot: Snapshot,
    pub(crate) flipped: bool,
    /// Why the last thing tried did not happen, or that it did.
    pub(crate) message: Option<Text>,
    /// Hidden while the mouse or typing is in use.
    cursor: Option<Cell>,
    last_touched: Cell,
    /// The cells clicked so far towards a move.
    clicks: Vec<Cell>,
    typed: String,
    /// As last drawn, so that a click lands on what the person saw.
    grid: Option<Grid>,
}

impl Play {
    pub(crate) fn new(host: Host) -> Play {
        let snapshot = host.session().snapshot();
        let is_person = |side: Side| snapshot.players[side].is_human();
        let flipped =
            snapshot.info.face_to_face && is_person(Side::Second) && !is_person(Side::First);
        let last_touched = Cell::new(snapshot.view.columns / 2, snapshot.view.rows / 2);
        let (clicks, typed) = Default::default();
        Play {
            host,
            snapshot,
            flipped,
            message: None,
            cursor: Some(last_touched),
            last_touched,
            clicks,
            typed,
            grid: None,
        }
    }

    pub(crate) fn send(&mut self, command: Command) {
        self.clicks.clear();
        self.message = self.host.handle(command).err().map(|error| error.text());
        self.refresh();
    }

    pub(crate) fn refresh(&mut self) {
        self.snapshot = self.host.session().snapshot();
        if let Some(trouble) = self.host.take_trouble() {
            self.message = Some(trouble.to_string().into());
        }
    }

    pub(crate) fn press(&mut self, key: KeyEvent) -> Result<Action, Dialog> {
        if let Some(letter) = action::with_control(key)
            && let Some(shortcut) = action::shortcuts().into_iter().find(|it| it.letter == letter)
        {
            return Ok(shortcut.action);
        }
        let go_to = |ply| Ok(Command::GoTo { ply }.into());
        let has_person = Side::BOTH.iter().any(|&side| self.snapshot.players[side].is_human());
        match key.code {
            KeyCode::Left => self.step_cursor(-1, 0),
            KeyCode::Right => self.step_cursor(1, 0),
            KeyCode::Up => self.step_cursor(0, 1),
            KeyCode::Down => self.step_cursor(0, -1),
            KeyCode::PageUp => return go_to(self.snapshot.ply.saturating_sub(1)),
            KeyCode::PageDown => return go_to(self.snapshot.ply + 1),
            KeyCode::Home => return go_to(0),
            KeyCode::End => return go_to(usize::MAX),
            KeyCode::Tab => return Ok(Command::NextVariation.into()),
            KeyCode::F(1) => return Ok(Action::Help),
            KeyCode::Esc if self.typed.is_empty() && self.clicks.is_empty() => {
                return Ok(Action::Menu);
            }
            KeyCode::Esc => (self.typed, self.clicks) = Default::default(),
            KeyCode::Enter if !self.typed.is_empty() => return Ok(self.enter_typed()),
            _ if !self.typed.is_empty() => action::edit(&mut self.typed, key),
            KeyCode::Char('?') => return Ok(Action::Help),
            KeyCode::Char(' ') if !has_person => {
                return Ok(Command::Pause { paused: !self.snapshot.paused }.into());
            }
            KeyCode::Enter | KeyCode::Char(' ') => match self.cursor.replace(self.last_touched) {
                Some(cell) => return self.touch(cell),
                None => return self.only_button(),
            },
            _ => action::edit(&mut self.typed, key),
        }
        Ok(Action::Nothing)
    }

    fn step_cursor(&mut self, right: i8, up: i8) {
        let (way, view) = (if self.flipped { -1 } else { 1 }, &self.snapshot.view);
        let Cell { column, row } = self.last_touched;
        let next =
            Cell::new(column.wrapping_add_signed(right * way), row.wrapping_add_signed(up * way));
        if view.contains(next) {
            self.last_touched = next;
        }
        self.cursor = Some(self.last_touched);
    }

    fn enter_typed(&mut self) -> Action {
        self.cursor = None;
        match Order::read(&std::mem::take(&mut self.typed)) {
            Some(Order::Move(text)) => Action::Move(text),
            Some(Order::Command(command)) => Action::Send(command),
            Some(Order::Resign(who)) if who.is_empty() => match self.snapshot.resigning() {
                Some(question) if question.answers.len() > 1 => Action::AskToResign,
                _ => Command::Resign.into(),
            },
            Some(Order::Resign(who)) => self.action(order::concede(&self.snapshot, &who)),
            Some(Order::PlayOn(opponent)) => self.action(order::play_on(&self.snapshot, &opponent)),
            Some(Order::Replace(path)) => Action::Overwrite(path),
            Some(Order::Save(path)) => path.map_or(Action::AskToSave, Action::Save),
            Some(Order::Level(number)) => Action::Level(number),
            Some(Order::Help) => Action::Help,
            Some(Order::Quit) => Action::Quit,
            None => Action::Nothing,
        }
    }

    /// Gives `command`, or says why there is none.
    fn action(&mut self, command: Result<Command, Text>) -> Action {
        command.map_err(|reason| self.message = Some(reason)).map_or(Action::Nothing, Action::from)
    }

    /// The move that is the only one, if it has no cells: a forced pass.
    fn only_button(&self) -> Result<Action, Dialog> {
        match &self.snapshot.legal[..] {
            [only] if only.gesture.cells.is_empty() => Ok(Action::Move(only.text.clone())),
            _ => Ok(Action::Nothing),
        }
    }

    /// The mouse button went down at `position`.
    pub(crate) fn click(&mut self, position: Position) -> Result<Action, Dialog> {
        let Some(cell) = self.grid.and_then(|grid| grid.cell_at(position)) else {
            return Ok(Action::Nothing);
        };
        (self.cursor, self.last_touched) = (None, cell);
        self.touch(cell)
    }

    /// The mouse button came up at `position`, which ends a drag if a piece is in hand.
    pub(crate) fn release(&mut self, position: Position) -> Result<Action, Dialog> {
        let is_elsewhere =
            self.grid.and_then(|grid| grid.cell_at(position)) != Some(self.last_touched);
        if is_elsewhere && !self.clicks.is_empty() {
            self.click(position)
        } else {
            Ok(Action::Nothing)
        }
    }

    /// Adds `cell` to the move in hand. Moves that share all their cells need a dialog.
    fn touch(&mut self, cell: Cell) -> Result<Action, Dialog> {
        self.message = None;
        if self.clicks.pop_if(|last| *last == cell).is_some() {
            return Ok(Action::Nothing);
        }
        let cells = [&self.clicks[..], &[cell]].concat();
        let complete: Vec<&LegalMove> =
            self.snapshot.legal.iter().filter(|mv| mv.gesture.matches(&cells)).collect();
        let begins = |cells: &[Cell]| {
            self.snapshot.legal.iter().any(|mv| mv.gesture.cells.starts_with(cells))
        };
        let choice = |mv: &&LegalMove| {
            (
                mv.gesture.label.clone().unwrap_or(mv.text.clone().into()),
                Action::Move(mv.text.clone()),
            )
        };
        // A piece with no move can still be picked up, so that its owner can be told why not.
        let picks_up =
            self.snapshot.view.piece(cell).is_some_and(|piece| piece.side == self.snapshot.turn)
                && self.snapshot.legal.iter().any(|mv| mv.gesture.cells.len() > 1);
        match complete[..] {
            [only] => return Ok(Action::Move(only.text.clone())),
            [_, ..] => {
                return Err(Dialog::choose(
                    text!("Which move?"),
                    complete.iter().map(choice).collect(),
                ));
            }
            [] if begins(&cells) => self.clicks = cells,
            [] if picks_up || begins(&[cell]) => self.clicks = vec![cell],
            [] if self.only_button()? != Action::Nothing => return self.only_button(),
            [] => return Ok(Command::Explain { cells }.into()),
        }
        Ok(Action::Nothing)
    }

    fn targets(&self) -> Vec<Cell> {
        let (view, clicked) = (&self.snapshot.view, self.clicks.len());
        let gestures = self.snapshot.legal.iter().map(|mv| &mv.gesture.cells);
        let open = gestures
            .filter(|cells| cells.starts_with(&self.clicks) && (clicked > 0 || cells.len() == 1));
        let targets: Vec<Cell> = open.filter_map(|cells| cells.get(clicked).copied()).collect();
        let empty = view.all_cells().filter(|&cell| view.piece(cell).is_none()).count();
        if clicked > 0 || targets.len() as f32 <= MOST_DOTTED * empty as f32 {
            targets
        } else {
            Vec::new()
        }
    }

    fn highlights(&self) -> Vec<(Cell, Highlight)> {
        let hint = self.snapshot.hint.iter().flat_map(|mv| mv.gesture.cells.clone());
        let mut lines =
            self.snapshot.analysis.iter().flat_map(|it| &it.lines).map(|it| &it.moves[0].cells);
        let hint = hint.chain(lines.next().into_iter().flatten().copied());
        let runners_up =
            lines.filter_map(|cells| cells.last().copied()).filter(|_| self.clicks.is_empty());
        let cursor = self.cursor.filter(|_| !self.snapshot.legal.is_empty());
        let groups = [
            (self.snapshot.last_move.clone(), Highlight::LastMove),
            (self.targets(), Highlight::Target),
            (runners_up.collect(), Highlight::Target),
            (hint.collect(), Highlight::Hint),
            (self.clicks.clone(), Highlight::Selected),
            (
                cursor.into_iter().filter(|cell| !self.clicks.contains(cell)).collect(),
                Highlight::Cursor,
            ),
        ];
        groups
            .into_iter()
            .flat_map(|(cells, why)| cells.into_iter().map(move |cell| (cell, why)))
            .collect()
    }

    pub(crate) fn draw(&mut self, frame: &mut Frame, look: Look) -> Hotspots {
        let rows = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
        let [body, prompt, bar] = Layout::vertical(rows).areas(frame.area());
        let room = Rect { width: body.width.saturating_sub(NARROWEST_PANEL), ..body };
        let fitted = Grid::fit(&self.snapshot.view, room, self.flipped);
        self.grid = fitted.ok();
        let grid = match fitted {
            Ok(grid) => grid,
            Err(needed) => {
                let (width, height) = (needed.width + NARROWEST_PANEL, needed.height + 2);
                let words =
                    text!("This board needs a window of {width} by {height}.", width, height);
                frame.render_widget(
                    Paragraph::new(panel::wrap(&look.say(&words), frame.area().width)),
                    frame.area(),
                );
                return Hotspots::new();
            }
        };
        let Snapshot { view, info, notation, .. } = &self.snapshot;
        Board { view, info, notation: notation.as_ref(), grid, look }
            .draw(frame.buffer_mut(), &self.highlights());

        let left = grid.area.right() + 2;
        let beside = Rect { x: left, width: (body.right() - left).min(WIDEST_PANEL), ..body };
        let mut hotspots = panel::draw(frame, beside, &self.snapshot, self.message.as_ref(), look);
        panel::draw_move_prompt(frame, prompt, &self.typed, &self.snapshot, look);
        hotspots.extend(panel::draw_bar(frame, bar, look));
        hotspots
    }
}
