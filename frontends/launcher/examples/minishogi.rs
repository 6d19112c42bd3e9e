//! Minishogi: shogi on five squares by five. It shows pieces in hand, drops, a choice within a
//! move, and rules that look at the past. `cargo run --release --example minishogi`

use qipan::*;

use Kind::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Pawn,
    Silver,
    Bishop,
    Rook,
    Gold,
    King,
}

/// All but the last can be held in hand. The first four promote.
const KINDS: [Kind; 6] = [Pawn, Silver, Bishop, Rook, Gold, King];
/// By kind, plain and then promoted.
const LETTERS: [&[u8]; 2] = [b"PSBRGK", b"TNHD"];
const GLYPHS: [&[char]; 2] = [&['歩', '銀', '角', '飛', '金', '玉'], &['と', '全', '馬', '龍']];
const NAMES: [&[&str]; 2] = [
    &["pawn", "silver", "bishop", "rook", "gold", "king"],
    &["tokin", "promoted silver", "horse", "dragon"],
];

#[derive(Clone, Copy, PartialEq, Hash)]
struct Man {
    side: Side,
    kind: Kind,
    is_promoted: bool,
}

impl Man {
    fn plain(side: Side, kind: Kind) -> Man {
        Man { side, kind, is_promoted: false }
    }

    /// How many squares it can go in `direction`.
    fn range(self, direction: Direction) -> usize {
        let Direction { right, up } = direction.facing(self.side);
        let is_straight = right == 0 || up == 0;
        match (self.kind, self.is_promoted) {
            (Rook, _) if is_straight => 4,
            (Bishop, _) if !is_straight => 4,
            (Rook | Bishop, is_promoted) => is_promoted.into(),
            (Pawn, false) => (up == 1 && right == 0).into(),
            (Silver, false) => (up == 1 || !is_straight).into(),
            (King, _) => 1,
            (Gold | Pawn | Silver, _) => (up == 1 || is_straight).into(),
        }
    }

    fn piece(self) -> Piece {
        let (face, kind) = (usize::from(self.is_promoted), self.kind as usize);
        let letter = char::from(LETTERS[face][kind]);
        let letter = self.side.pick(letter, letter.to_ascii_lowercase());
        Piece::new(self.side, Figure::Wedge(GLYPHS[face][kind]), letter, NAMES[face][kind])
            .promoted(self.is_promoted)
    }

    fn of_letter(letter: char) -> Option<Man> {
        let plain = Side::BOTH.into_iter().flat_map(|side| KINDS.map(|it| Man::plain(side, it)));
        let promoted = plain.clone().filter(|it| !matches!(it.kind, Gold | King));
        let mut all = plain.chain(promoted.map(|man| Man { is_promoted: true, ..man }));
        all.find(|man| man.piece().ascii == letter)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    kind: Kind,
    /// `None` for a drop.
    from: Option<Cell>,
    to: Cell,
    promotes: bool,
}

#[derive(Clone, Copy, Hash)]
pub(crate) struct Position {
    board: Grid<Man, 25>,
    hands: BySide<[u8; 5]>,
    kings: BySide<Cell>,
    turn: Side,
}

impl Position {
    fn is_in_check(&self, side: Side) -> bool {
        Direction::ALL.into_iter().any(|direction| {
            let mut ray = self.board.ray(self.kings[side], direction).enumerate();
            let nearest = ray.find_map(|(gap, cell)| Some((gap, self.board[cell]?)));
            nearest.is_some_and(|(gap, man)| man.side != side && man.range(-direction) > gap)
        })
    }

    fn is_far(&self, cell: Cell) -> bool {
        self.board.rank(cell, self.turn) == 4
    }

    fn after(mut self, Move { kind, from, to, promotes }: Move) -> Position {
        let was_promoted =
            from.and_then(|it| self.board[it].take()).is_some_and(|it| it.is_promoted);
        let man = Man { side: self.turn, kind, is_promoted: was_promoted || promotes };
        match self.board[to].replace(man) {
            Some(captured) => self.hands[self.turn][captured.kind as usize] += 1,
            None if from.is_none() => self.hands[self.turn][kind as usize] -= 1,
            None => {}
        }
        if kind == King {
            self.kings[self.turn] = to;
        }
        Position { turn: !self.turn, ..self }
    }

    fn add_steps(&self, from: Cell, man: Man, moves: &mut MoveList<Move>) {
        for direction in Direction::ALL {
            for to in self.board.ray(from, direction).take(man.range(direction)) {
                let mv = Move { kind: man.kind, from: Some(from), to, promotes: false };
                if self.board[to].is_none_or(|other| other.side != man.side) {
                    let can_promote = !man.is_promoted && !matches!(man.kind, Gold | King);
                    let may_promote = can_promote && (self.is_far(from) || self.is_far(to));
                    moves.extend(may_promote.then_some(Move { promotes: true, ..mv }));
                    // A pawn on the far row could never move again.
                    moves.extend((!may_promote || man.kind != Pawn).then_some(mv));
                }
                if self.board[to].is_some() {
                    break;
                }
            }
        }
    }

    /// Whether a pawn may be dropped: not on the far row, nor in a file that has one, nor to mate.
    fn allows_pawn(&self, drop: Move) -> bool {
        let mut pawns = self.board.cells_of(Man::plain(self.turn, Pawn));
        let ahead = self.board.step(drop.to, Direction::UP.facing(self.turn));
        let is_mate =
            || ahead == Some(self.kings[!self.turn]) && self.after(drop).moves().is_empty();
        ahead.is_some() && pawns.all(|pawn| pawn.column != drop.to.column) && !is_mate()
    }

    fn moves(&self) -> MoveList<Move> {
        let mut moves = MoveList::new();
        for (from, man) in self.board.pieces().filter(|(_, man)| man.side == self.turn) {
            self.add_steps(from, man, &mut moves);
        }
        for (kind, _) in KINDS.into_iter().zip(self.hands[self.turn]).filter(|held| held.1 > 0) {
            let drops =
                self.board.empty_cells().map(|to| Move { kind, from: None, to, promotes: false });
            moves.extend(drops);
        }
        // Out of check, only a move of the king, or of a man in line with it, can expose it.
        let (king, is_check) = (self.kings[self.turn], self.is_in_check(self.turn));
        let gaps = |it: Cell| (it.column.abs_diff(king.column), it.row.abs_diff(king.row));
        let is_risky = |mv: Move| mv.from.map(gaps).is_some_and(|(x, y)| x == y || x * y == 0);
        moves.retain(|mv| !(is_check || is_risky(mv)) || !self.after(mv).is_in_check(self.turn));
        moves.retain(|mv| mv.kind != Pawn || mv.from.is_some() || self.allows_pawn(mv));
        moves
    }
}

#[derive(Clone)]
pub(crate) struct Minishogi {
    now: Position,
    /// The key of each earlier position, and whether it was a check.
    past: Vec<(u64, bool)>,
}

impl Game for Minishogi {
    type Move = Move;
    type Undo = Position;

    fn turn(&self) -> Side {
        self.now.turn
    }

    fn legal_moves(&self, moves: &mut MoveList<Move>) {
        moves.extend_from_slice(&self.now.moves());
    }

    fn apply(&mut self, mv: Move) -> Position {
        let after = self.now.after(mv);
        self.past.push((key_of(&self.now), self.now.is_in_check(self.now.turn)));
        std::mem::replace(&mut self.now, after)
    }

    fn undo(&mut self, _: Move, before: Position) {
        self.past.pop();
        self.now = before;
    }

    /// When a position comes a fourth time Sente loses, unless Gote has given check all the while.
    fn outcome(&self) -> Option<Outcome> {
        let (key, turn) = (key_of(&self.now), self.now.turn);
        if self.now.moves().is_empty() {
            let reason = if self.now.is_in_check(turn) { "checkmate" } else { "no move is left" };
            return Some(Outcome::win(!turn, reason));
        }
        let first = (0..self.past.len()).rev().filter(|&ply| self.past[ply].0 == key).nth(2)?;
        let checks = |skipped| self.past[first + skipped..].iter().step_by(2).all(|it| it.1);
        Some(match [(!turn, 0), (turn, 1)].into_iter().find(|&(_, skipped)| checks(skipped)) {
            Some((checker, _)) => Outcome::foul(checker, "perpetual check"),
            None => Outcome::win(Side::Second, "fourfold repetition"),
        })
    }
}

impl Tactics for Minishogi {}

impl Playable for Minishogi {
    fn info() -> GameInfo {
        GameInfo::new("minishogi", "Minishogi")
            .side(Side::First, "Sente", Colour::Black)
            .side(Side::Second, "Gote", Colour::White)
            .face_to_face()
    }

    fn start(options: &Options) -> Minishogi {
        Minishogi::read_position(options, "rbsgk/4p/5/P4/KGSBR[] w").expect("the start is valid")
    }

    fn view(&self) -> View {
        let mut view = self.now.board.draw(View::cells(5, 5), Man::piece);
        for side in Side::BOTH {
            for (kind, count) in KINDS.into_iter().zip(self.now.hands[side]) {
                view.hold(Man::plain(side, kind).piece(), count.into());
            }
        }
        if self.now.is_in_check(self.now.turn) {
            view.mark(self.now.kings[self.now.turn], MarkKind::Check);
        }
        view
    }

    fn gesture(&self, mv: Move) -> Gesture {
        let hand = Cell::hand(self.now.turn, LETTERS[0][mv.kind as usize].into());
        let gesture = Gesture::shift(mv.from.unwrap_or(hand), mv.to);
        match mv.promotes {
            true => gesture.variant("promote", "Promote"),
            false => gesture.variant("stay", "Do not promote"),
        }
    }

    fn move_text(&self, mv: Move) -> String {
        let cells = self.gesture(mv).cells;
        format!("{}{}{}", cells[0], cells[1], if mv.promotes { "+" } else { "" })
    }

    /// FEN, with the hands in brackets. `w` is Sente, who has the capitals, and `+` is promoted.
    fn position_text(&self) -> Option<String> {
        let mut board = self.now.board.write(|man| man.piece().ascii);
        spellings().for_each(|(letter, fen)| board = board.replace(letter, &fen));
        let held = |side| KINDS.into_iter().zip(self.now.hands[side]).map(move |it| (side, it));
        let letters = Side::BOTH.into_iter().flat_map(held).map(|(side, (kind, count))| {
            Man::plain(side, kind).piece().ascii.to_string().repeat(count.into())
        });
        Some(format!("{board}[{}] {}", String::from_iter(letters), self.now.turn.pick('w', 'b')))
    }

    fn read_position(_: &Options, text: &str) -> Result<Minishogi, Text> {
        let mut words = text.split_whitespace();
        let board = words.next().unwrap_or_default().trim_end_matches(']');
        let (board, held) = board.split_once('[').unwrap_or((board, ""));
        let board = spellings()
            .fold(board.to_owned(), |it, (letter, fen)| it.replace(&fen, &letter.to_string()));
        let turn =
            Side::BOTH.into_iter().zip(["w", "b"]).find(|it| words.clone().next() == Some(it.1));
        let turn = turn.ok_or("after the board, put w for Sente to move or b for Gote")?.0;
        let board = Grid::read(&board, 5, 5, Man::of_letter)?;
        let kings = Side::BOTH.map(|side| Vec::from_iter(board.cells_of(Man::plain(side, King))));
        let (&[first], &[second]) = (&kings[0][..], &kings[1][..]) else {
            return Err("each side needs one king".into());
        };
        let (hands, kings) = (BySide::default(), BySide::new(first, second));
        let mut now = Position { board, hands, kings, turn };
        for letter in held.trim_matches('-').chars() {
            let man = Man::of_letter(letter).filter(|man| man.kind != King && !man.is_promoted);
            let count = man.map(|man| &mut now.hands[man.side][man.kind as usize]);
            *count.filter(|count| **count < 2).ok_or("a hand holds up to two each of PSBRG")? += 1;
        }
        match now.is_in_check(!turn) {
            true => Err("the side that has just moved is in check".into()),
            false => Ok(Minishogi { now, past: Vec::new() }),
        }
    }
}

/// The letter of each promoted piece, and how FEN spells it.
fn spellings() -> impl Iterator<Item = (char, String)> {
    "TNHDtnhd".chars().zip("PSBRpsbr".chars().map(|plain| format!("+{plain}")))
}

fn main() -> std::process::ExitCode {
    Launcher::default().with::<Minishogi>().run()
}
