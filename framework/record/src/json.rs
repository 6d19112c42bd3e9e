//! Qipan's own format.
//!
//! Variations are listed flat, each naming the line that it leaves. Nesting them would let a long
//! game with many moves taken back grow deeper than JSON readers allow.

use std::collections::BTreeMap;
use std::ops::Range;

use qipan_core::{BySide, Outcome, Side, problem};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::{Format, Games, NodeId, Output, ReadError, Record, Source, Tree, WriteError, cut};

const FORMAT: &str = "qipan-games";
const VERSION: u32 = 1;

/// The games stay unparsed at first, so that the version is checked before their shape, and so
/// that a bad one does not cost the others.
#[derive(Deserialize)]
struct StoredFile<'a> {
    format: String,
    version: u32,
    #[serde(borrow)]
    games: Option<&'a RawValue>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a game")]
struct StoredGame {
    game: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    players: Option<BySide<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tags: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    resigned: Option<Side>,
    moves: Vec<String>,
    /// By the number of moves before them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    comments: BTreeMap<usize, String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variations: Vec<StoredVariation>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a variation")]
struct StoredVariation {
    /// The line that it leaves: 0 is the main line, and 1 the first variation.
    line: usize,
    after: usize,
    moves: Vec<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    comments: BTreeMap<usize, String>,
}

/// Qipan's own format, for any game. It holds everything that a [`Record`] does.
pub struct Json;

impl Format for Json {
    fn name(&self) -> &'static str {
        problem!("Qipan's JSON")
    }

    fn extension(&self) -> &'static str {
        "json"
    }

    fn recognises(&self, source: &Source) -> bool {
        let mut signs = source.bytes().iter().filter(|byte| byte.is_ascii_graphic());
        signs.next() == Some(&b'{') && signs.next() == Some(&b'"')
    }

    fn read<'a>(&self, source: &'a Source) -> Result<Games<'a>, ReadError> {
        let file: StoredFile = serde_json::from_str(source.text()).map_err(ReadError::malformed)?;
        if file.format != FORMAT {
            return Err(ReadError::malformed(problem!(
                "its format is \"{found}\", not \"{wanted}\"",
                found = file.format,
                wanted = FORMAT
            )));
        }
        if file.version > VERSION {
            return Err(ReadError::TooNew(file.version));
        }
        let games = file.games.ok_or(ReadError::malformed("missing field `games`"))?;
        let list = games.get().strip_prefix('[');
        let games =
            cut(list.ok_or(ReadError::malformed(problem!("`games` is not a list")))?, first_item)?;
        let read = |game| serde_json::from_str(game).map_err(ReadError::malformed);
        Ok(Box::new(games.into_iter().map(read)))
    }

    /// Each game takes one line.
    fn write(
        &self,
        record: &Record,
        _: Option<&Outcome>,
        output: &mut Output,
    ) -> Result<(), WriteError> {
        let lead = match output.games() {
            0 => format!(r#"{{"format":"{FORMAT}","version":{VERSION},"games":["#),
            _ => ",".into(),
        };
        let game = serde_json::to_string(record).expect("strings and numbers are valid JSON");
        output.add(&format!("{lead}\n{}", escape_controls(&game)))
    }

    fn ending(&self) -> &'static str {
        "\n]}\n"
    }
}

/// JSON itself requires an escape only for the control characters below the space.
fn escape_controls(json: &str) -> String {
    ('\u{7f}'..='\u{9f}')
        .filter(|&control| json.contains(control))
        .fold(json.into(), |json, it| json.replace(it, &format!("\\u{:04x}", u32::from(it))))
}

/// The first item in what is left of a list.
fn first_item(list: &str) -> Option<Range<usize>> {
    let rest = list.trim_start().trim_start_matches(',');
    let mut items = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
    let length = items.next()?.ok()?.get().len();
    let end = list.len() - rest.len() + items.byte_offset();
    Some(end - length..end)
}

/// A record is serialised as one game of this format.
impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        store(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Record, D::Error> {
        restore(StoredGame::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

fn store(record: &Record) -> StoredGame {
    let tree = &record.tree;
    let mut lines = tree.lines().into_iter().map(|line| {
        let comments =
            (1..).zip(&line.nodes).map(|(number, &node)| (number, tree.comment(node).to_owned()));
        StoredVariation {
            line: line.parent,
            after: line.after,
            moves: line.nodes.iter().map(|&node| tree.text(node).to_owned()).collect(),
            comments: comments.filter(|(_, comment)| !comment.is_empty()).collect(),
        }
    });
    let StoredVariation { moves, mut comments, .. } = lines.next().expect("there is a main line");
    if !tree.comment(Tree::ROOT).is_empty() {
        comments.insert(0, tree.comment(Tree::ROOT).to_owned());
    }
    StoredGame {
        game: record.game.clone(),
        position: record.position.clone(),
        players: record.players.clone(),
        tags: record.tags.clone(),
        resigned: record.resigned,
        moves,
        comments,
        variations: lines.collect(),
    }
}

fn restore(stored: StoredGame) -> Result<Record, ReadError> {
    let StoredGame { game, position, players, tags, resigned, moves, comments, variations } =
        stored;
    let mut tree = Tree::default();
    let main = add_line(&mut tree, Tree::ROOT, moves, comments)?;
    let end = main[main.len() - 1];
    let mut lines = vec![main];
    for StoredVariation { line, after, moves, comments } in variations {
        let Some(&fork) = lines.get(line).and_then(|nodes| nodes.get(after)) else {
            return Err(ReadError::malformed(problem!(
                "variation {id} starts from a move that is not there",
                id = lines.len()
            )));
        };
        lines.push(add_line(&mut tree, fork, moves, comments)?);
    }
    tree.make_main(end);
    Ok(Record { game, position, players, tags, resigned, tree, dialect: None })
}

/// Adds `moves` from `fork`, and returns `fork` and their nodes.
fn add_line(
    tree: &mut Tree,
    fork: NodeId,
    moves: Vec<String>,
    comments: BTreeMap<usize, String>,
) -> Result<Vec<NodeId>, ReadError> {
    let mut nodes = vec![fork];
    for text in moves {
        nodes.push(tree.add(nodes[nodes.len() - 1], text));
    }
    for (number, comment) in comments {
        let node = nodes.get(number).ok_or_else(|| {
            ReadError::malformed(problem!("comment {number} is past the end of its line", number))
        })?;
        tree.add_comment(*node, &comment);
    }
    Ok(nodes)
}
