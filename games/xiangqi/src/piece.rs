use qipan_core::{Side, Text, text};

/// A kind of piece, from the least valuable up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Soldier,
    Advisor,
    Elephant,
    Horse,
    Cannon,
    Chariot,
    General,
}

pub(crate) const KINDS: usize = 7;

impl Kind {
    pub(crate) const ALL: [Kind; KINDS] = [
        Kind::Soldier,
        Kind::Advisor,
        Kind::Elephant,
        Kind::Horse,
        Kind::Cannon,
        Kind::Chariot,
        Kind::General,
    ];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// How many a side starts with.
    pub(crate) fn supply(self) -> u32 {
        match self {
            Kind::Soldier => 5,
            Kind::General => 1,
            _ => 2,
        }
    }

    /// Reads a letter of FEN or WXF, in either case. Horse and elephant each have two.
    pub(crate) fn from_letter(letter: char) -> Option<Kind> {
        Some(match letter.to_ascii_uppercase() {
            'P' => Kind::Soldier,
            'A' => Kind::Advisor,
            'B' | 'E' => Kind::Elephant,
            'N' | 'H' => Kind::Horse,
            'C' => Kind::Cannon,
            'R' => Kind::Chariot,
            'K' => Kind::General,
            _ => return None,
        })
    }
}

/// A piece of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) side: Side,
    pub(crate) kind: Kind,
}

impl Piece {
    /// A number below `2 * KINDS`.
    pub(crate) const fn index(self) -> usize {
        self.side.index() * KINDS + self.kind.index()
    }

    /// The inverse of `index`.
    pub(crate) const fn from_index(index: usize) -> Piece {
        Piece { side: Side::BOTH[index / KINDS], kind: Kind::ALL[index % KINDS] }
    }

    /// Its letter in FEN: upper case for Red.
    pub(crate) fn letter(self) -> char {
        char::from(b"PABNCRKpabncrk"[self.index()])
    }

    /// The character written on it.
    pub(crate) fn character(self) -> char {
        const RED: [char; KINDS] = ['兵', '仕', '相', '马', '炮', '车', '帅'];
        const BLACK: [char; KINDS] = ['卒', '士', '象', '马', '炮', '车', '将'];
        self.side.pick(RED, BLACK)[self.kind.index()]
    }

    pub(crate) fn name(self) -> Text {
        match self.kind {
            Kind::Soldier => self.side.pick(text!("red" => "soldier"), text!("black" => "soldier")),
            Kind::Advisor => self.side.pick(text!("red" => "advisor"), text!("black" => "advisor")),
            Kind::Elephant => {
                self.side.pick(text!("red" => "elephant"), text!("black" => "elephant"))
            }
            Kind::Horse => text!("horse"),
            Kind::Cannon => text!("cannon"),
            Kind::Chariot => text!("chariot"),
            Kind::General => self.side.pick(text!("red" => "general"), text!("black" => "general")),
        }
    }
}

pub(crate) fn side_name(side: Side) -> Text {
    side.pick(text!("Red"), text!("Black"))
}
