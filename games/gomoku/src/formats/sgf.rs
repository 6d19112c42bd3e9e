//! SGF: what its properties mean in a game of gomoku.

use qipan_core::{Cell, Outcome, Playable, Side, rows};
use qipan_record::sgf::{self, Property, Token};
use qipan_record::{
    Format, Games, NodeId, Output, ReadError, Record, Source, Tree, WriteError, cut,
};

use super::{USUAL_SIZE, cell_from_top, from_top, read_size, rule_named, set_game};
use crate::Gomoku;
use crate::rule::Rule;

/// Gomoku is game 4, but programs also write 1 (go) and 5.
const GAME_NUMBERS: [&str; 3] = ["4", "1", "5"];
/// Properties that are tags under another name. Any other of the first node keeps its own.
const TAGS: [(&str, &str); 12] = [
    ("GN", "Title"),
    ("EV", "Event"),
    ("RO", "Round"),
    ("DT", "Date"),
    ("PC", "Site"),
    ("PB", "Black"),
    ("PW", "White"),
    ("BT", "BlackTeam"),
    ("WT", "WhiteTeam"),
    ("AN", "Annotator"),
    ("ON", "Opening"),
    ("RE", "Result"),
];
/// Properties with a meaning of their own, which a tag must not pass for.
const RESERVED: [&str; 13] =
    ["B", "W", "AB", "AW", "AE", "PL", "C", "N", "GM", "FF", "CA", "SZ", "RU"];

pub(super) struct Sgf;

impl Format for Sgf {
    fn name(&self) -> &'static str {
        "SGF"
    }

    fn extension(&self) -> &'static str {
        "sgf"
    }

    fn recognises(&self, source: &Source) -> bool {
        sgf::is_sgf(source.head())
    }

    fn read<'a>(&self, source: &'a Source) -> Result<Games<'a>, ReadError> {
        Ok(Box::new(cut(source.text(), sgf::first_game)?.into_iter().map(read_game)))
    }

    fn write(
        &self,
        record: &Record,
        outcome: Option<&Outcome>,
        output: &mut Output,
    ) -> Result<(), WriteError> {
        let options = Gomoku::info().options_of(&record.game).ok_or(WriteError::OtherGame)?;
        let (size, rule) = (options.number("size"), Rule::of(&options).word());
        let point = |text: &str| {
            String::from_iter(<[u8; 2]>::from(from_top(size, text)).map(|it| char::from(b'a' + it)))
        };
        let mut root = format!("FF[4]CA[UTF-8]GM[4]SZ[{size}]RU[{rule}]");
        write_tags(record, outcome, &mut root, output);

        let set_up =
            record.position.as_ref().and_then(|text| rows::read_stones(text, size, size).ok());
        let first = set_up.as_ref().map_or(Side::First, |(_, turn)| *turn);
        if let Some((stones, _)) = set_up {
            for side in Side::BOTH {
                let own = stones.iter().filter(|stone| stone.1 == side);
                let values: String =
                    own.map(|(cell, _)| format!("[{}]", point(&cell.to_string()))).collect();
                root.extend((!values.is_empty()).then(|| format!("A{}{values}", letter(side))));
            }
            root += &format!("PL[{}]", letter(first));
        }
        let spell = |text: &str, ply: usize| {
            format!("{}[{}]", letter(if ply % 2 == 1 { first } else { !first }), point(text))
        };
        output.add(&sgf::write(&record.tree, &root, spell)?)
    }
}

fn letter(side: Side) -> &'static str {
    side.pick("B", "W")
}

fn write_tags(record: &Record, outcome: Option<&Outcome>, root: &mut String, output: &mut Output) {
    for (tag, value) in &record.tags {
        let is_own_name = (1..=2).contains(&tag.len())
            && tag.bytes().all(|it| it.is_ascii_uppercase())
            && !RESERVED.contains(&tag.as_str());
        let name = TAGS
            .iter()
            .find(|it| it.1.eq_ignore_ascii_case(tag))
            .map(|it| it.0)
            .or(is_own_name.then_some(tag));
        root.extend(name.map(|name| sgf::property(name, value)));
        output.note_loss("tags that it has no name for", name.is_none());
    }
    if let (Some(outcome), None) = (outcome, record.tag("Result")) {
        let how = if record.resigned.is_some() { "R" } else { "" };
        *root += &sgf::property(
            "RE",
            &outcome.winner.map_or("0".into(), |side| format!("{}+{how}", letter(side))),
        );
    }
}

/// Where the reading has got to in one branch.
#[derive(Clone, Copy)]
struct Place {
    node: NodeId,
    /// `None` until the file shows who starts.
    turn: Option<Side>,
}

struct Reader {
    record: Record,
    size: u8,
    rule: Option<Rule>,
    stones: Vec<(Cell, Side)>,
    first: Option<Side>,
    place: Place,
    forks: Vec<Place>,
    main_end: Option<NodeId>,
    nodes_seen: usize,
}

fn read_game(text: &str) -> Result<Record, ReadError> {
    // The first node may give the size after a move, so it is looked through beforehand.
    let first_node = sgf::tokens(text).skip(2).map_while(|token| token.ok()?.into_property());
    let mut size = USUAL_SIZE;
    for Property { name, values } in first_node {
        match (name.as_str(), values[0].trim()) {
            ("GM", game) if !GAME_NUMBERS.contains(&game) => {
                return Err(ReadError::malformed(format!("GM[{game}] is not gomoku")));
            }
            ("SZ", lines) => {
                size = lines
                    .split_once(':')
                    .map_or(read_size(lines, lines), |(x, y)| read_size(x, y))?
            }
            _ => {}
        }
    }
    let mut reader = Reader {
        record: Record::default(),
        size,
        rule: None,
        stones: Vec::new(),
        first: None,
        place: Place { node: Tree::ROOT, turn: None },
        forks: Vec::new(),
        main_end: None,
        nodes_seen: 0,
    };
    let read = sgf::tokens(text).try_for_each(|token| reader.take(token?));
    ReadError::unless_cut_short(reader.finish(), read)
}

impl Reader {
    fn take(&mut self, token: Token) -> Result<(), String> {
        match token {
            Token::Open => self.forks.push(self.place),
            Token::Close => {
                self.main_end.get_or_insert(self.place.node);
                self.place = self.forks.pop().unwrap_or(self.place);
            }
            Token::Node => self.nodes_seen += 1,
            Token::Property(Property { name, values }) => {
                values.iter().try_for_each(|it| self.take_value(&name, it))?
            }
        }
        Ok(())
    }

    fn take_value(&mut self, name: &str, value: &str) -> Result<(), String> {
        let side = if name.ends_with('B') { Side::First } else { Side::Second };
        let has_moves = !self.record.tree.children(Tree::ROOT).is_empty();
        match name {
            "B" | "W" => {
                let first = *self.first.get_or_insert(side);
                if side != self.place.turn.unwrap_or(first) {
                    return Err(format!("{name}[{value}] is out of turn"));
                }
                let point = self.cell(name, value)?.to_string();
                self.place =
                    Place { node: self.record.tree.add(self.place.node, point), turn: Some(!side) };
            }
            "AB" | "AW" if !has_moves => {
                let (one, other) = value.split_once(':').unwrap_or((value, value));
                let (one, other) = (self.cell(name, one)?, self.cell(name, other)?);
                let cells = (other.row..=one.row)
                    .flat_map(|row| (one.column..=other.column).map(move |it| Cell::new(it, row)));
                for cell in cells {
                    if self.stones.iter().any(|stone| stone.0 == cell) {
                        return Err(format!("{name}[{value}] sets a stone on another"));
                    }
                    self.stones.push((cell, side));
                }
            }
            "AB" | "AW" | "AE" => {
                return Err(format!("{name}[{value}] changes the board other than by a move"));
            }
            "PL" if !has_moves => {
                self.first = Some(if value.trim().starts_with(['W', 'w', '2']) {
                    Side::Second
                } else {
                    Side::First
                })
            }
            "C" | "N" => self.record.tree.add_comment(self.place.node, value),
            "RU" if rule_named(value).is_some() => self.rule = rule_named(value),
            "RU" => self.record.add_tag("Rules", value),
            _ if self.nodes_seen == 1 && !RESERVED.contains(&name) => {
                self.record
                    .add_tag(TAGS.iter().find(|it| it.0 == name).map_or(name, |it| it.1), value);
            }
            // Clock readings and marks drawn on the board.
            _ => {}
        }
        Ok(())
    }

    fn cell(&self, name: &str, value: &str) -> Result<Cell, String> {
        let cell = match value.trim().to_ascii_lowercase().as_bytes() {
            &[across @ b'a'..=b'z', down @ b'a'..=b'z'] => {
                cell_from_top(self.size, across - b'a', down - b'a')
            }
            _ => None,
        };
        cell.ok_or_else(|| {
            format!("{name}[{value}] is not a point of a board of {} lines", self.size)
        })
    }

    fn finish(mut self) -> Record {
        let lead: i32 = self.stones.iter().map(|(_, side)| side.pick(1, -1)).sum();
        let first = self.first.unwrap_or(if lead > 0 { Side::Second } else { Side::First });
        if !self.stones.is_empty() || first == Side::Second {
            let owner =
                |cell| self.stones.iter().find(|stone| stone.0 == cell).map(|stone| stone.1);
            self.record.position = Some(rows::write_stones(self.size, self.size, first, owner));
        }
        self.record.tree.make_main(self.main_end.unwrap_or(self.place.node));
        set_game(&mut self.record, self.size, self.rule);
        self.record
    }
}
