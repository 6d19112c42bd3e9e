//! The first screen: choosing a game and its players.

use qipan_core::{BySide, Choice, GameInfo, Language, Side, Text, text};
use qipan_host::{Autosave, Stored};
use qipan_players::PlayerSpec;
use qipan_session::words::levels;
use qipan_session::{Registry, Setup, Snapshot};
use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{List, ListState};
use unicode_width::UnicodeWidthStr;

use crate::action::{Action, Hotspots};
use crate::board::Board;
use crate::grid::Grid;
use crate::look::Look;

const LABEL_WIDTH: usize = 16;
const MENU_WIDTH: u16 = 37;
/// How many unfinished games have a row of their own.
const MOST_OFFERED: usize = 3;

const MODES: [Text; 3] = [text!("you v computer"), text!("two people"), text!("two computers")];
const AGAINST_COMPUTER: usize = 0;
const TWO_PEOPLE: usize = 1;
const TWO_COMPUTERS: usize = 2;
const STARTERS: [Text; 2] = [text!("you"), text!("the computer")];
const SEARCHES: [(&str, &str); 2] = [("alphabeta", "alpha-beta"), ("mcts", "MCTS")];

/// A value that the menu sets. Against one computer, that computer uses the first side's two.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Game,
    Setting(usize),
    Mode,
    Starter,
    Level(Side),
    Search(Side),
    Language,
}

enum Row {
    Field { field: Field, label: Text, values: Vec<Text> },
    Gap,
    Button(Text, Action),
}

pub(crate) struct Menu {
    registry: Registry,
    games: Vec<GameInfo>,
    autosave: Option<Autosave>,
    /// The autosaves of the game chosen, the latest first.
    stored: Vec<Stored>,
    /// Whether a game is open behind the menu.
    can_resume: bool,
    list: ListState,
    // Each of these is an index into its row's values.
    game: usize,
    settings: Vec<Vec<usize>>,
    mode: usize,
    starter: usize,
    levels: BySide<usize>,
    searches: BySide<usize>,
    language: usize,
}

impl Menu {
    /// A menu on the game that was played last. `registry` must have a game.
    pub(crate) fn new(registry: &Registry, autosave: Option<Autosave>, language: Language) -> Menu {
        let games: Vec<GameInfo> = registry.games().cloned().collect();
        let stored_at = |&index: &usize| autosave.as_ref()?.stored_at(games[index].name);
        let usual_level = levels().iter().position(|it| it.0 == PlayerSpec::normal()).unwrap_or(0);
        let mut menu = Menu {
            registry: registry.clone(),
            game: (0..games.len()).rev().max_by_key(stored_at).unwrap_or(0),
            settings: games
                .iter()
                .map(|game| game.settings.iter().map(|it| it.default).collect())
                .collect(),
            games,
            autosave,
            stored: Vec::new(),
            can_resume: false,
            list: ListState::default(),
            mode: AGAINST_COMPUTER,
            starter: 0,
            levels: BySide::from_fn(|_| usual_level),
            searches: BySide::new(0, 0),
            language: Language::ALL.iter().position(|&it| it == language).unwrap_or(0),
        };
        menu.show();
        menu
    }

    pub(crate) fn choose_first_game(&mut self) {
        self.game = 0;
        self.show();
    }

    /// Gets ready to be shown over an open game, with that game's options and players chosen.
    pub(crate) fn cover(&mut self, Snapshot { info, game, players, is_reading, .. }: &Snapshot) {
        self.game = self.games.iter().position(|it| it.name == info.name).unwrap_or(self.game);
        let options: Vec<_> = game.split([':', ',']).filter_map(|it| it.split_once('=')).collect();
        for (setting, chosen) in info.settings.iter().zip(&mut self.settings[self.game]) {
            let is_set = |it: &Choice| options.contains(&(setting.key, &it.value));
            *chosen = setting.choices.iter().position(is_set).unwrap_or(*chosen);
        }
        let computers =
            Vec::from_iter(Side::BOTH.into_iter().filter(|&it| !players[it].is_human()));
        if !is_reading {
            self.mode = [TWO_PEOPLE, AGAINST_COMPUTER, TWO_COMPUTERS][computers.len()];
            self.starter = usize::from(computers == [Side::First]);
        }
        for (row, player) in Side::BOTH.into_iter().zip(computers.iter().map(|&it| &players[it])) {
            self.levels[row] = player.level().map_or(self.levels[row], |it| usize::from(it - 1));
            self.searches[row] = usize::from(player.is_monte_carlo());
        }
        self.can_resume = true;
        self.show();
    }

    fn show(&mut self) {
        self.stored = self.find_stored();
        let was_interrupted = self.stored.first().is_some_and(|latest| !latest.is_over);
        let resumes = |row: &Row| match row {
            Row::Button(_, Action::Resume) => true,
            Row::Button(_, Action::Continue(_)) => was_interrupted,
            _ => false,
        };
        self.list.select(self.rows().iter().position(resumes).or(Some(0)));
    }

    pub(crate) fn language(&self) -> Language {
        Language::ALL[self.language]
    }

    fn find_stored(&self) -> Vec<Stored> {
        let name = self.games[self.game].name;
        self.autosave.as_ref().map_or(Vec::new(), |it| it.games(&self.registry, name))
    }

    fn rows(&self) -> Vec<Row> {
        let game = &self.games[self.game];
        let field = |field, label, values: Vec<Text>| Row::Field { field, label, values };
        let titles = self.games.iter().map(|game| game.title.clone()).collect();
        let mut rows = vec![field(Field::Game, text!("Game"), titles)];
        for (index, setting) in game.settings.iter().enumerate() {
            let values = setting.choices.iter().map(|choice| choice.title.clone()).collect();
            rows.push(field(Field::Setting(index), setting.title.clone(), values));
        }
        rows.push(field(Field::Mode, text!("Players"), MODES.into()));
        let mut computers = Vec::new();
        if self.mode == AGAINST_COMPUTER {
            rows.push(field(Field::Starter, text!("First move"), STARTERS.into()));
            computers.push((Side::First, text!("Level"), text!("Search")));
        } else if self.mode == TWO_COMPUTERS {
            computers.extend(Side::BOTH.map(|side| {
                let name = &game.sides[side].name;
                (side, text!("{name}'s level", name), text!("{name}'s search", name))
            }));
        }
        for (side, level, search) in computers {
            rows.push(field(
                Field::Level(side),
                level,
                levels().into_iter().map(|it| it.1).collect(),
            ));
            rows.push(field(Field::Search(side), search, SEARCHES.map(|it| it.1.into()).into()));
        }
        rows.push(field(
            Field::Language,
            text!("Language"),
            Language::ALL.iter().map(|it| it.name().into()).collect(),
        ));
        rows.push(Row::Gap);
        rows.extend(self.buttons());
        rows
    }

    fn buttons(&self) -> impl Iterator<Item = Row> {
        let resume = self.can_resume.then_some((text!("Back to the board"), Action::Resume));
        let unfinished = self.stored.iter().filter(|it| !it.is_over);
        let unfinished = unfinished.map(|Stored { file, plies, .. }| {
            let label = text!("Continue (moves so far: {plies})", plies);
            (label, Action::Continue(file.clone()))
        });
        let mut unfinished: Vec<_> = unfinished.collect();
        if unfinished.len() > MOST_OFFERED {
            let older = unfinished.split_off(MOST_OFFERED);
            unfinished.push((text!("Continue an older game"), Action::Choose(older)));
        }
        let first = [(text!("Start a new game"), self.start())];
        let last = [(text!("Open a file"), Action::AskToOpen), (text!("Quit"), Action::Quit)];
        let buttons = first.into_iter().chain(resume).chain(unfinished).chain(last);
        buttons.map(|(label, action)| Row::Button(label, action))
    }

    fn value(&mut self, field: Field) -> &mut usize {
        match field {
            Field::Game => &mut self.game,
            Field::Setting(index) => &mut self.settings[self.game][index],
            Field::Mode => &mut self.mode,
            Field::Starter => &mut self.starter,
            Field::Level(side) => &mut self.levels[side],
            Field::Search(side) => &mut self.searches[side],
            Field::Language => &mut self.language,
        }
    }

    fn game_spec(&self) -> String {
        let game = &self.games[self.game];
        let chosen = game.settings.iter().zip(&self.settings[self.game]);
        let options: Vec<_> =
            chosen.map(|(it, &index)| format!("{}={}", it.key, it.choices[index].value)).collect();
        format!("{}:{}", game.name, options.join(","))
    }

    fn start(&self) -> Action {
        let computer = |side: Side| {
            let search: PlayerSpec =
                SEARCHES[self.searches[side]].0.parse().expect("it is a player");
            search.at_level(self.levels[side] as u8 + 1)
        };
        let mut setup = Setup::new(self.game_spec());
        setup.players = BySide::from_fn(|side| match self.mode {
            AGAINST_COMPUTER if side.index() != self.starter => computer(Side::First),
            TWO_COMPUTERS => computer(side),
            _ => PlayerSpec::human(),
        });
        Action::Start(Box::new(setup))
    }

    pub(crate) fn adjust(&mut self, row: usize, step: isize) {
        let Some(Row::Field { field, values, .. }) = self.rows().into_iter().nth(row) else {
            return;
        };
        let value = self.value(field);
        *value = (*value as isize + step).rem_euclid(values.len() as isize) as usize;
        self.list.select(Some(row));
        if field == Field::Game {
            self.stored = self.find_stored();
        }
    }

    pub(crate) fn press(&mut self, key: KeyEvent) -> Action {
        let (rows, row) = (self.rows(), self.list.selected().unwrap_or(0));
        let neighbour = |step: usize| {
            let mut places = (1..).map(|steps| (row + steps * step) % rows.len());
            places.find(|&place| !matches!(rows[place], Row::Gap))
        };
        match (key.code, rows.get(row)) {
            (KeyCode::Up | KeyCode::BackTab, _) => self.list.select(neighbour(rows.len() - 1)),
            (KeyCode::Down | KeyCode::Tab, _) => self.list.select(neighbour(1)),
            (KeyCode::Left, _) => return Action::Adjust { row, step: -1 },
            (KeyCode::Right | KeyCode::Char(' '), Some(Row::Field { .. })) => {
                return Action::Adjust { row, step: 1 };
            }
            (KeyCode::Enter | KeyCode::Char(' '), Some(Row::Button(_, action))) => {
                return action.clone();
            }
            (KeyCode::Enter, _) => return self.start(),
            (KeyCode::Esc, _) if self.can_resume => return Action::Resume,
            (KeyCode::Char('q'), _) => return Action::Quit,
            _ => {}
        }
        Action::Nothing
    }

    pub(crate) fn draw(&mut self, frame: &mut Frame, look: Look) -> Hotspots {
        let [body, footer] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(frame.area());
        let columns = [Constraint::Length(MENU_WIDTH), Constraint::Fill(1)];
        let [left, right] = Layout::horizontal(columns).spacing(1).areas(body);
        let rows = [Constraint::Length(1), Constraint::Length(2), Constraint::Fill(1)];
        let [_, title, list] = Layout::vertical(rows).areas(left);
        frame.render_widget(Line::styled(look.say(&text!("  Qipan")), look.accent()), title);
        let keys = text!(" Arrows choose and change   Enter starts   q quits");
        frame.render_widget(Line::from(look.say(&keys)).dim(), footer);
        self.draw_preview(
            frame,
            Rect { y: right.y + 1, height: right.height.saturating_sub(1), ..right },
            look,
        );

        let rows = self.rows();
        let lines: Vec<Line> = rows.iter().map(|row| self.line(row, look)).collect();
        let items =
            List::new(lines).highlight_symbol("> ").highlight_style(Style::new().reversed());
        frame.render_stateful_widget(items, list, &mut self.list);
        let shown = list.rows().zip(rows.into_iter().enumerate().skip(self.list.offset()));
        let hotspots = shown.flat_map(|(area, (index, row))| match row {
            Row::Gap => Vec::new(),
            Row::Button(_, action) => vec![(area, action)],
            Row::Field { .. } => {
                let arrow = Rect { x: area.x + 1 + LABEL_WIDTH as u16, width: 3, ..area };
                [(arrow, -1), (area, 1)]
                    .map(|(area, step)| (area, Action::Adjust { row: index, step }))
                    .into()
            }
        });
        hotspots.collect()
    }

    fn line(&mut self, row: &Row, look: Look) -> Line<'static> {
        match row {
            Row::Gap => Line::default(),
            Row::Button(label, _) => Line::styled(look.say(label), look.accent()),
            Row::Field { field, label, values } => {
                let (label, value) = (look.say(label), look.say(&values[*self.value(*field)]));
                let gap = " ".repeat(LABEL_WIDTH.saturating_sub(label.width()).max(1));
                Line::from(vec![label.into(), gap.into(), "< ".dim(), value.bold(), " >".dim()])
            }
        }
    }

    fn draw_preview(&self, frame: &mut Frame, room: Rect, look: Look) {
        let Ok(view) = self.registry.start(&self.game_spec(), None).map(|start| start.view())
        else {
            return;
        };
        if let Ok(grid) = Grid::fit(&view, room, false) {
            Board { view: &view, info: &self.games[self.game], notation: None, grid, look }
                .draw(frame.buffer_mut(), &[]);
        }
    }
}
