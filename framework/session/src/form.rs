//! The questions that come before a new game, and the game that their answers make.

use std::collections::BTreeMap;

use qipan_core::{BySide, GameInfo, Side, Text, text};
use qipan_players::PlayerSpec;
use serde::{Deserialize, Serialize};

use crate::{Setup, Snapshot, words};

// Browsers have stored these keys and values.
const MODE: &str = "mode";
const OPPONENT: &str = "opponent";
const PEOPLE: &str = "people";
const COMPUTERS: &str = "computers";
const SIDE: &str = "side";
const SIDES: [&str; 2] = ["first", "second"];
const EITHER: &str = "either";
const MCTS: &str = "search=mcts";

/// The set-up form of one game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Form {
    /// The game's own options.
    pub options: Vec<Field>,
    /// Who plays.
    pub players: Vec<Field>,
    /// Who takes over one side in mid-game, for [`Intent::Seat`](crate::Intent::Seat).
    pub seat: Vec<Field>,
}

/// A choice among a few values.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Field {
    /// Its name among the [`Answers`].
    pub key: String,
    /// Its name for people.
    pub title: Text,
    /// Each value, and its name for people.
    pub choices: Vec<(String, Text)>,
    /// The place of the usual one.
    pub usual: usize,
    /// The answer to the field `mode` that it is asked under, if not under all.
    pub mode: Option<&'static str>,
}

/// The value chosen for each field of a [`Form`], by its key. One that is missing is the usual one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answers(BTreeMap<String, String>);

fn field(key: &str, title: Text, choices: &[(&str, Text)], mode: Option<&'static str>) -> Field {
    let choices = choices.iter().map(|(value, name)| (value.to_string(), name.clone())).collect();
    Field { key: key.into(), title, choices, usual: 0, mode }
}

/// The level and the search of the computer `who`.
fn computer(who: &str, [level, search]: [Text; 2], mode: &'static str) -> [Field; 2] {
    let levels = words::levels();
    let usual = levels.iter().position(|it| it.0 == PlayerSpec::normal()).unwrap_or(0);
    let choices = levels.into_iter().map(|(player, name)| (player.into(), name)).collect();
    let searches = [("", text!("alpha-beta")), (MCTS, text!("Monte Carlo"))];
    [
        Field { choices, usual, ..field(&format!("{who}Level"), level, &[], Some(mode)) },
        field(&format!("{who}Search"), search, &searches, Some(mode)),
    ]
}

impl Form {
    /// The form for the game that `info` describes.
    pub fn new(info: &GameInfo) -> Form {
        let options = info.settings.iter().map(|it| Field {
            choices: it.choices.iter().map(|it| (it.value.clone(), it.title.clone())).collect(),
            usual: it.default,
            ..field(&format!("option {}", it.key), it.title.clone(), &[], None)
        });
        let [first, second] = Side::BOTH.map(|side| &info.sides[side].name);
        let modes = [
            (OPPONENT, text!("opponent" => "the computer")),
            (PEOPLE, text!("two people")),
            (COMPUTERS, text!("two computers")),
        ];
        let sides = [
            (SIDES[0], text!("{first} (first)", first)),
            (SIDES[1], second.clone()),
            (EITHER, text!("either")),
        ];
        let opponent = computer(OPPONENT, [text!("Level"), text!("Search")], OPPONENT);
        let mut players = vec![
            field(MODE, text!("Players"), &modes, None),
            field(SIDE, text!("You play"), &sides, Some(OPPONENT)),
        ];
        players.extend(opponent.clone());
        for (who, name) in SIDES.into_iter().zip([first, second]) {
            let titles = [text!("{name}'s level", name), text!("{name}'s search", name)];
            players.extend(computer(who, titles, COMPUTERS));
        }
        let kinds = [(PEOPLE, text!("a person")), (OPPONENT, text!("the computer"))];
        let mut seat = vec![field(MODE, text!("Player"), &kinds, None)];
        seat.extend(opponent);
        Form { options: options.collect(), players, seat }
    }
}

impl Answers {
    /// Those that would set up the game of `snapshot` again. For a game that is only read, the
    /// players are left as they were.
    pub fn follow(&mut self, Snapshot { game, players, is_reading, .. }: &Snapshot) {
        for (key, value) in game.split([':', ',']).filter_map(|it| it.split_once('=')) {
            self.set(&format!("option {key}"), value);
        }
        match Side::BOTH.map(|side| players[side].is_human()) {
            _ if *is_reading => {}
            [true, true] => self.set(MODE, PEOPLE),
            [false, false] => {
                self.set(MODE, COMPUTERS);
                Side::BOTH.iter().for_each(|&it| self.seat(SIDES[it.index()], &players[it]));
            }
            [is_first, _] => {
                let side = if is_first { Side::First } else { Side::Second };
                self.0.extend(Answers::for_opponent(&players[!side]).0);
                if self.get(SIDE) != EITHER {
                    self.set(SIDE, SIDES[side.index()]);
                }
            }
        }
    }

    /// Whether `field` is asked, given the mode.
    pub fn asks(&self, field: &Field) -> bool {
        field.mode.is_none_or(|mode| mode == self.mode())
    }

    /// The place of the value chosen for `field`.
    pub fn chosen(&self, field: &Field) -> usize {
        let value = self.0.get(&field.key);
        field.choices.iter().position(|it| Some(&it.0) == value).unwrap_or(field.usual)
    }

    /// Chooses `value` for the field `key`.
    pub fn set(&mut self, key: &str, value: &str) {
        self.0.insert(key.into(), value.into());
    }

    /// The game that they ask for.
    pub fn setup(&self, info: &GameInfo) -> Setup {
        let fields = info.settings.iter().zip(Form::new(info).options);
        let options = fields
            .map(|(it, field)| format!("{}={}", it.key, field.choices[self.chosen(&field)].0));
        let mut setup = Setup::new(format!("{}:{}", info.name, Vec::from_iter(options).join(",")));
        let own = if self.get(SIDE) == SIDES[1] { Side::Second } else { Side::First };
        setup.players = BySide::from_fn(|side| match self.mode() {
            COMPUTERS => self.computer(SIDES[side.index()]),
            _ if side == own => PlayerSpec::human(),
            _ => self.opponent(),
        });
        setup.draws_lots = self.mode() == OPPONENT && self.get(SIDE) == EITHER;
        setup
    }

    pub(crate) fn for_opponent(player: &PlayerSpec) -> Answers {
        let mut answers = Answers::default();
        answers.set(MODE, if player.is_human() { PEOPLE } else { OPPONENT });
        answers.seat(OPPONENT, player);
        answers
    }

    pub(crate) fn opponent(&self) -> PlayerSpec {
        if self.mode() == PEOPLE { PlayerSpec::human() } else { self.computer(OPPONENT) }
    }

    fn seat(&mut self, who: &str, player: &PlayerSpec) {
        if let Some(level) = player.level() {
            self.set(&format!("{who}Level"), &PlayerSpec::human().at_level(level).to_string());
        }
        self.set(&format!("{who}Search"), if player.is_monte_carlo() { MCTS } else { "" });
    }

    fn computer(&self, who: &str) -> PlayerSpec {
        let [level, search] = computer(who, Default::default(), OPPONENT);
        let kind = ["alphabeta", "mcts"][self.chosen(&search)].parse::<PlayerSpec>();
        kind.expect("it is a player").at_level(self.chosen(&level) as u8 + 1)
    }

    fn mode(&self) -> &str {
        [PEOPLE, COMPUTERS].into_iter().find(|&it| it == self.get(MODE)).unwrap_or(OPPONENT)
    }

    fn get(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }
}
