//! Where the pieces stand, and what they attack.

use qipan_core::{BySide, Side, scramble};

use crate::geometry::{ALWAYS_TAKEN, between, origins};
use crate::piece::{KINDS, Kind, Piece};
use crate::slides::{ALONG_FILE, ALONG_RANK, Slide};
use crate::square::{FILES, Move, RANKS, SQUARES, Square, Squares};

/// What is on a square, in one byte that can be tested without branching: 0 if nothing, else the
/// kind in the low bits and one bit for the side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Occupant(pub(crate) u8);

impl Occupant {
    pub(crate) const fn side_bit(side: Side) -> u8 {
        8 << side.index()
    }

    pub(crate) const fn of(piece: Piece) -> Occupant {
        Occupant(Occupant::side_bit(piece.side) | piece.kind.index() as u8)
    }

    #[inline]
    pub(crate) fn piece(self) -> Option<Piece> {
        let side =
            if self.0 & Occupant::side_bit(Side::First) != 0 { Side::First } else { Side::Second };
        (self.0 != 0)
            .then(|| Piece { side, kind: Kind::ALL[usize::from(self.0 & 7).min(KINDS - 1)] })
    }
}

/// Zobrist hashing: a position's key is the XOR of one of these for each piece, so a move updates
/// it in two or three steps.
static ZOBRIST_KEYS: [[u64; SQUARES]; 2 * KINDS] = {
    let (mut keys, mut index) = ([[0; SQUARES]; 2 * KINDS], 0);
    while index < 2 * KINDS * SQUARES {
        keys[index / SQUARES][index % SQUARES] = scramble(index as u64);
        index += 1;
    }
    keys
};
const BLACK_TO_MOVE_KEY: u64 = scramble(u64::MAX);

/// The pieces and the side to move, with no past.
///
/// The placement is kept three ways, each the fastest for some question: as a mailbox by square, as
/// bitboards by kind and side, and as the occupancy of each rank and file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    /// Long enough for any seven bits, which spares a bounds check on every step.
    occupants: [Occupant; 128],
    by_kind: [Squares; KINDS],
    by_side: BySide<Squares>,
    ranks: [u16; RANKS as usize],
    files: [u16; FILES as usize],
    turn: Side,
    key: u64,
}

impl Board {
    /// A board to [`put`](Self::put) pieces on. Questions about check need both generals.
    pub(crate) fn empty(turn: Side) -> Board {
        let mut occupants = [Occupant::default(); 128];
        occupants[usize::from(ALWAYS_TAKEN)] = Occupant(u8::MAX);
        Board {
            occupants,
            by_kind: Default::default(),
            by_side: Default::default(),
            ranks: Default::default(),
            files: Default::default(),
            turn,
            key: turn.pick(0, BLACK_TO_MOVE_KEY),
        }
    }

    pub(crate) fn turn(&self) -> Side {
        self.turn
    }

    pub(crate) fn key(&self) -> u64 {
        self.key
    }

    /// What is on the square numbered `place`, or on one of the two spare places.
    #[inline]
    pub(crate) fn occupant(&self, place: usize) -> Occupant {
        self.occupants[place % 128]
    }

    #[inline]
    pub(crate) fn piece_at(&self, square: Square) -> Option<Piece> {
        self.occupant(square.index()).piece()
    }

    /// The piece that makes `mv`.
    #[inline]
    pub(crate) fn mover(&self, mv: Move) -> Piece {
        self.piece_at(mv.from).expect("a move starts from a piece")
    }

    pub(crate) fn occupied(&self) -> Squares {
        self.by_side[Side::First] | self.by_side[Side::Second]
    }

    pub(crate) fn army(&self, side: Side) -> Squares {
        self.by_side[side]
    }

    /// The pieces of one kind, of both sides.
    pub(crate) fn all(&self, kind: Kind) -> Squares {
        self.by_kind[kind.index()]
    }

    pub(crate) fn pieces(&self, side: Side, kind: Kind) -> Squares {
        self.by_side[side] & self.all(kind)
    }

    /// The pieces of both sides that can cross the river.
    pub(crate) fn attacking_pieces(&self) -> Squares {
        self.all(Kind::Soldier)
            | self.all(Kind::Horse)
            | self.all(Kind::Cannon)
            | self.all(Kind::Chariot)
    }

    #[inline]
    pub(crate) fn general(&self, side: Side) -> Square {
        self.pieces(side, Kind::General).first().expect("each side has a general")
    }

    /// The squares that hold something else in `other`.
    #[inline]
    pub(crate) fn differences(&self, other: &Board) -> Squares {
        let mut squares = self.army(Side::First);
        squares ^= other.army(Side::First);
        for (mut own, &others) in self.by_kind.into_iter().zip(&other.by_kind) {
            own ^= others;
            squares |= own;
        }
        squares
    }

    /// The outlook from `from` along its rank and along its file.
    #[inline]
    pub(crate) fn slides(&self, from: Square) -> [&'static Slide; 2] {
        let (file, rank) = (usize::from(from.file()), usize::from(from.rank()));
        [
            &ALONG_RANK[file][usize::from(self.ranks[rank]) % (1 << FILES)],
            &ALONG_FILE[rank][usize::from(self.files[file]) % (1 << RANKS)],
        ]
    }

    /// Puts `piece` on an empty square.
    #[inline]
    pub(crate) fn put(&mut self, square: Square, piece: Piece) {
        self.toggle(square, piece);
    }

    pub(crate) fn remove(&mut self, square: Square) {
        if let Some(piece) = self.piece_at(square) {
            self.toggle(square, piece);
        }
    }

    /// Puts `piece` on `square` or takes it off: every record of it is its own inverse.
    #[inline]
    fn toggle(&mut self, square: Square, piece: Piece) {
        self.occupants[square.index()].0 ^= Occupant::of(piece).0;
        self.by_kind[piece.kind.index()] ^= Squares::only(square);
        self.by_side[piece.side] ^= Squares::only(square);
        self.ranks[usize::from(square.rank())] ^= 1 << square.file();
        self.files[usize::from(square.file())] ^= 1 << square.rank();
        self.key ^= ZOBRIST_KEYS[piece.index()][square.index()];
    }

    /// Plays `mv` and returns what it captured.
    #[inline]
    pub(crate) fn play(&mut self, mv: Move) -> Option<Piece> {
        let (piece, captured) = (self.mover(mv), self.piece_at(mv.to));
        if let Some(captured) = captured {
            self.toggle(mv.to, captured);
        }
        self.toggle(mv.from, piece);
        self.toggle(mv.to, piece);
        self.switch_turn();
        captured
    }

    #[inline]
    pub(crate) fn take_back(&mut self, mv: Move, captured: Option<Piece>) {
        self.play(Move { from: mv.to, to: mv.from });
        if let Some(captured) = captured {
            self.toggle(mv.to, captured);
        }
    }

    #[inline]
    pub(crate) fn switch_turn(&mut self) {
        self.turn = !self.turn;
        self.key ^= BLACK_TO_MOVE_KEY;
    }

    /// Whether the piece on `from` has a clear way to capture on `to` if the pieces stand on
    /// `occupied`: a cannon needs one screen, and any other piece none.
    #[inline]
    pub(crate) fn has_way(&self, from: Square, to: Square, occupied: Squares) -> bool {
        let blockers = between(from, to) & occupied;
        if self.all(Kind::Cannon).contains(from) {
            blockers.is_single()
        } else {
            blockers.is_empty()
        }
    }

    /// The pieces of `side` that would attack `target` if their way were clear.
    #[inline]
    pub(crate) fn aimed_at(&self, target: Square, side: Side) -> Squares {
        let by_kind = origins(side, target).iter().zip(&self.by_kind);
        by_kind.fold(Squares::NONE, |all, (&origins, &pieces)| all | origins & pieces)
            & self.army(side)
    }

    /// The enemy pieces that would check a general of `side` on `target` if their way were clear.
    /// The other general counts as a chariot, which is the rule that generals may not face.
    #[inline]
    pub(crate) fn aimed_at_general(&self, target: Square, side: Side) -> Squares {
        let origins = origins(!side, target);
        let on_lines = self.all(Kind::Chariot) | self.all(Kind::Cannon) | self.all(Kind::General);
        let aimed = origins[Kind::Chariot.index()] & on_lines
            | origins[Kind::Horse.index()] & self.all(Kind::Horse)
            | origins[Kind::Soldier.index()] & self.all(Kind::Soldier);
        aimed & self.army(!side)
    }

    #[inline]
    pub(crate) fn is_in_check(&self, side: Side) -> bool {
        let (general, occupied) = (self.general(side), self.occupied());
        self.aimed_at_general(general, side).any(|from| self.has_way(from, general, occupied))
    }

    /// An enemy piece that would attack the general of `side` after that side's `mv`.
    #[inline]
    pub(crate) fn checker_after(&self, mv: Move, side: Side) -> Option<Square> {
        let general = self.general(side);
        let general = if mv.from == general { mv.to } else { general };
        let occupied = self.occupied().without(mv.from).with(mv.to);
        let mut aimed = self.aimed_at_general(general, side).without(mv.to);
        aimed.find(|&from| self.has_way(from, general, occupied))
    }

    /// Whether the side to move keeps its general safe by `mv`.
    #[inline]
    pub(crate) fn is_safe(&self, mv: Move) -> bool {
        self.checker_after(mv, self.turn).is_none()
    }

    /// Whether `mv` attacks the enemy general, itself or by opening or screening another's way.
    pub(crate) fn gives_check(&self, mv: Move) -> bool {
        let (side, general) = (self.turn, self.general(!self.turn));
        // Most moves neither touch the general's lines nor come near it, nor free a horse's leg.
        let [lines, leaps] =
            [Kind::Chariot, Kind::Horse].map(|kind| origins(side, general)[kind.index()]);
        if !(lines | leaps).contains(mv.to)
            && !lines.contains(mv.from)
            && mv.from.index().abs_diff(general.index()) > usize::from(FILES) + 1
        {
            return false;
        }
        let (kind, occupied) = (self.mover(mv).kind, self.occupied().without(mv.from).with(mv.to));
        let blockers = between(mv.to, general) & occupied;
        let direct = origins(side, general)[kind.index()].contains(mv.to)
            && if kind == Kind::Cannon { blockers.is_single() } else { blockers.is_empty() };
        let mut others = self.aimed_at_general(general, !side).without(mv.from);
        direct || others.any(|from| self.has_way(from, general, occupied))
    }

    /// Whether `mv` follows the rule of its piece, whatever it does to the general.
    #[inline]
    pub(crate) fn allows(&self, mv: Move) -> bool {
        let Some(piece) = self.piece_at(mv.from) else { return false };
        piece.side == self.turn
            && origins(piece.side, mv.to)[piece.kind.index()].contains(mv.from)
            && match self.piece_at(mv.to) {
                None => (between(mv.from, mv.to) & self.occupied()).is_empty(),
                Some(target) => {
                    target.side != piece.side && self.has_way(mv.from, mv.to, self.occupied())
                }
            }
    }
}

#[cfg(test)]
mod tests {
    use qipan_core::{Game, MoveList, Rng};

    use crate::Xiangqi;

    #[test]
    fn a_check_is_foreseen_exactly_when_the_move_gives_one() {
        let (mut game, mut rng) = (Xiangqi::default(), Rng::new(1));
        for _ in 0..3_000 {
            let moves = MoveList::legal(&game);
            for &mv in &moves {
                let mut after = game.board.clone();
                after.play(mv);
                assert_eq!(
                    game.board.gives_check(mv),
                    after.is_in_check(after.turn()),
                    "{mv} in {}",
                    game.fen()
                );
            }
            match rng.pick(&moves).filter(|_| game.past.len() < 150) {
                Some(mv) => game.apply(mv),
                None => game = Xiangqi::default(),
            }
        }
    }
}
