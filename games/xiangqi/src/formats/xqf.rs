//! XQF, the binary files of XQStudio. From version 11 on, their bytes are scrambled with keys from
//! the header.

use qipan_core::problem;
use qipan_record::{Format, Games, NodeId, ReadError, Record, Source, Tree};

use super::{GAME, set_line_up};
use crate::square::{Move, Square};

const HEADER_LENGTH: usize = 0x400;
const VERSION_AT: usize = 0x02;
const LINE_UP_AT: usize = 0x10;
const RESULT_AT: usize = 0x33;
/// Each text's tag, where its length byte is, and the room that it has.
const TEXTS: [(&str, usize, usize); 11] = [
    ("Title", 0x50, 63),
    ("Event", 0xd0, 63),
    ("Date", 0x110, 15),
    ("Site", 0x120, 15),
    ("Red", 0x130, 15),
    ("Black", 0x140, 15),
    ("TimeControl", 0x150, 63),
    ("RedTime", 0x190, 15),
    ("BlackTime", 0x1a0, 15),
    ("Annotator", 0x1d0, 15),
    ("Author", 0x1e0, 15),
];
const FIRST_SCRAMBLED_VERSION: u8 = 11;
const FIRST_VERSION_WITH_ROTATED_LINE_UP: u8 = 12;
const LAST_VERSION: u8 = 18;
/// The key stream is made from these bytes.
const STREAM_MASK: &[u8; 32] = b"[(C) Copyright Mr. Dong Shiwei.]";

pub(super) struct Xqf;

impl Format for Xqf {
    fn name(&self) -> &'static str {
        "XQF"
    }

    fn extension(&self) -> &'static str {
        "xqf"
    }

    /// A text could start with "XQ" too, but it would hold no zero byte.
    fn recognises(&self, source: &Source) -> bool {
        source.bytes().starts_with(b"XQ")
            && source.bytes().iter().take(HEADER_LENGTH).any(|&byte| byte == 0)
    }

    fn read<'a>(&self, source: &'a Source) -> Result<Games<'a>, ReadError> {
        let (header, body) = source
            .bytes()
            .split_first_chunk()
            .ok_or(ReadError::malformed(problem!("its header is cut short")))?;
        if header[VERSION_AT] > LAST_VERSION {
            return Err(ReadError::malformed(problem!(
                "XQF version {version} is not known",
                version = header[VERSION_AT]
            )));
        }
        ReadError::unless_too_large(body.len())?;
        Ok(Box::new(std::iter::once(read_game(header, body, source))))
    }
}

/// What is added to each kind of value. In version 10 it is nothing.
#[derive(Default)]
struct Keys {
    line_up: u8,
    from: u8,
    to: u8,
    comment_length: u32,
    stream: [u8; 32],
}

impl Keys {
    fn of(header: &[u8; HEADER_LENGTH]) -> Keys {
        let [_, _, version, mask, _, _, _, _, ref others @ .., sum, line_up, from, to] =
            header[..16]
        else {
            unreachable!()
        };
        if version < FIRST_SCRAMBLED_VERSION {
            return Keys::default();
        }
        let mix = |seed: u8, factor: u8| {
            seed.wrapping_mul(seed).wrapping_mul(54).wrapping_add(221).wrapping_mul(factor)
        };
        let seeds = [sum, line_up, from, to];
        let line_up_key = mix(line_up, line_up);
        let from_key = mix(from, line_up_key);
        Keys {
            line_up: line_up_key,
            from: from_key,
            to: mix(to, from_key),
            comment_length: u32::from(u16::from_be_bytes([sum, line_up])) % 32_000 + 767,
            stream: std::array::from_fn(|at| {
                STREAM_MASK[at] & (others[at % 4] | seeds[at % 4] & mask)
            }),
        }
    }
}

fn read_game(
    header: &[u8; HEADER_LENGTH],
    body: &[u8],
    source: &Source,
) -> Result<Record, ReadError> {
    let (keys, mut record) = (Keys::of(header), Record::new(GAME));
    for (name, at, room) in TEXTS {
        record
            .add_tag(name, &source.decode(&header[at + 1..][..room.min(header[at].into())], "GBK"));
    }
    record.add_tag(
        "Result",
        ["", "1-0", "0-1", "1/2-1/2"].get(usize::from(header[RESULT_AT])).unwrap_or(&""),
    );

    let body: Vec<u8> = body
        .iter()
        .zip(keys.stream.iter().cycle())
        .map(|(byte, key)| byte.wrapping_sub(*key))
        .collect();
    let mut steps =
        Steps { rest: &body, keys: &keys, is_plain: header[VERSION_AT] < FIRST_SCRAMBLED_VERSION };
    let read = read_tree(&mut steps, &mut record.tree, source);

    let mut line_up: Vec<_> = header[LINE_UP_AT..][..32]
        .iter()
        .map(|byte| square(byte.wrapping_sub(keys.line_up)))
        .collect();
    if header[VERSION_AT] >= FIRST_VERSION_WITH_ROTATED_LINE_UP {
        line_up.rotate_right((usize::from(keys.line_up) + 1) % 32);
    }
    set_line_up(&mut record, &line_up)?;
    ReadError::unless_cut_short(record, read)
}

/// Ten times the file, plus the rank. Any other value is off the board.
fn square(byte: u8) -> Option<Square> {
    Square::at((byte / 10) as i8, (byte % 10) as i8)
}

/// One record of the body. The first is no move, and holds the comment on the game.
struct Step<'a> {
    mv: Option<Move>,
    has_reply: bool,
    has_alternative: bool,
    comment: &'a [u8],
}

struct Steps<'a> {
    rest: &'a [u8],
    keys: &'a Keys,
    is_plain: bool,
}

impl<'a> Steps<'a> {
    fn next(&mut self) -> Option<Step<'a>> {
        let [from, to, flags, _] = self.word()?;
        let [reply, alternative] = if self.is_plain { [0xf0, 0x0f] } else { [0x80, 0x40] };
        let length = match self.is_plain || flags & 0x20 != 0 {
            true => u32::from_le_bytes(self.word()?).checked_sub(self.keys.comment_length)?,
            false => 0,
        };
        let from = square(from.wrapping_sub(24).wrapping_sub(self.keys.from));
        let to = square(to.wrapping_sub(32).wrapping_sub(self.keys.to));
        Some(Step {
            mv: from.zip(to).map(|(from, to)| Move { from, to }),
            has_reply: flags & reply != 0,
            has_alternative: flags & alternative != 0,
            comment: self.rest.split_off(..length as usize)?,
        })
    }

    fn word(&mut self) -> Option<[u8; 4]> {
        self.rest.split_off(..4)?.try_into().ok()
    }
}

/// After a move come all its replies, and then its alternative.
fn read_tree(steps: &mut Steps, tree: &mut Tree, source: &Source) -> Result<(), &'static str> {
    const CUT_SHORT: &str = problem!("it is cut short");
    let opening = steps.next().ok_or(CUT_SHORT)?;
    tree.add_comment(Tree::ROOT, &source.decode(opening.comment, "GBK"));
    let mut awaiting_move: Vec<NodeId> =
        opening.has_reply.then_some(Tree::ROOT).into_iter().collect();
    while let Some(parent) = awaiting_move.pop() {
        let step = steps.next().ok_or(CUT_SHORT)?;
        let node =
            tree.add(parent, step.mv.ok_or(problem!("a move leaves the board"))?.to_string());
        tree.add_comment(node, &source.decode(step.comment, "GBK"));
        awaiting_move.extend(step.has_alternative.then_some(parent));
        awaiting_move.extend(step.has_reply.then_some(node));
    }
    Ok(())
}
