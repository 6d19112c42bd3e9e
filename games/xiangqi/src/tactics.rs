use qipan_core::{Coverage, Game, MoveList, Rng, Score, Side, Tactics, Tuning, Verdict};

use crate::evaluation::piece_square;
use crate::movegen::Moves;
use crate::piece::Kind;
use crate::repetition::FINAL_OCCURRENCE;
use crate::rules::Xiangqi;
use crate::see::piece_value;
use crate::square::{Move, SQUARES, Square};

/// Added to the score of a move that gives check.
const CHECK_BONUS: i32 = 70;

impl Tactics for Xiangqi {
    fn tuning(&self) -> Tuning {
        let mut tuning = Tuning::default();
        tuning.score_scale = 300;
        tuning.history_weight = 250;
        tuning.aspiration_window = 14;
        tuning.futility_margin = 55;
        tuning.delta_margin = 60;
        tuning.correction_limit = 150;
        tuning.null_move_reduction = 3;
        tuning.reductions = 40;
        tuning.history_reduction = 40;
        tuning.late_move_count = 7;
        tuning.backfire_margin = 130;
        tuning.threat_extension = 1;
        tuning.singular_margin = 2;
        tuning.prior_temperature = 60;
        tuning.playout_cap = Some(0);
        tuning
    }

    #[inline]
    fn verdict(&mut self) -> Option<Verdict> {
        let past = self.reversible_past();
        let repeated = past.moves_since(2);
        if let Some(cycle) = repeated.and_then(|_| past.cycle(FINAL_OCCURRENCE)) {
            Some(Verdict::of(&cycle.outcome(), self.turn()).by_rule())
        } else if self.has_run_out_of_moves() && self.board.has_legal_move() {
            Some(Verdict::new(Score::DRAW).by_rule())
        } else if self.board.attacking_pieces().is_empty() && self.board.has_legal_move() {
            Some(Verdict::new(Score::DRAW))
        } else {
            let moves = repeated?;
            let score = match past.judge(moves).offender() {
                Some(side) if side == self.turn() => -Score::DECISIVE,
                Some(_) => Score::DECISIVE,
                None => Score::DRAW,
            };
            Some(Verdict::new(score).foreseen(moves.len() as u32))
        }
    }

    /// A mate on the last ply before the move limit stands.
    fn may_end_by_rule(&self, plies: u32) -> bool {
        plies > self.quiet_plies_left() || self.reversible_past().has_repeated()
    }

    #[inline]
    fn forcing_moves(&mut self, moves: &mut MoveList<Move>) {
        let mut captures = Moves::new();
        self.board.candidates::<true, false>(&mut captures);
        moves.extend_from_slice(&captures);
    }

    #[inline]
    fn is_forcing(&mut self, candidate: Move) -> bool {
        self.board.piece_at(candidate.to).is_some()
    }

    #[inline]
    fn quiet_moves(&mut self, moves: &mut MoveList<Move>) -> Coverage {
        let mut quiet = Moves::new();
        self.board.candidates::<false, true>(&mut quiet);
        moves.extend_from_slice(&quiet);
        Coverage::Complete
    }

    #[inline]
    fn is_playable(&mut self, candidate: Move) -> bool {
        self.board.is_safe(candidate)
    }

    #[inline]
    fn under_threat(&mut self) -> bool {
        self.is_in_check()
    }

    #[inline]
    fn threatens(&mut self, candidate: Move) -> Option<bool> {
        Some(self.board.gives_check(candidate))
    }

    /// Each side's chariots, horses and cannons, and all the slow pieces.
    #[inline]
    fn structure_keys(&self) -> [u64; 3] {
        let board = &self.board;
        let swift = board.attacking_pieces() & !board.all(Kind::Soldier);
        let [red, black] = Side::BOTH.map(|side| swift & board.army(side));
        [red.key(), black.key(), (board.occupied() & !swift).key()]
    }

    #[inline]
    fn stagnation(&self) -> u32 {
        self.quiet_plies.min(self.quiet_limit).saturating_mul(100) / self.quiet_limit.max(1)
    }

    /// By static exchange evaluation (SEE), with checks and the piece-square tables for quiet
    /// moves.
    fn move_score(&mut self, mv: Move) -> i32 {
        let see = self.board.see(mv);
        match self.board.piece_at(mv.to) {
            // Most valuable victim (MVV) first among sound captures: that shrinks the tree fastest.
            Some(victim) if see >= 0 => see + piece_value(victim.kind) / 4,
            Some(_) => see,
            None => {
                // A piece given up with check often mates, which SEE does not know.
                let tactics = if self.board.gives_check(mv) { CHECK_BONUS + see / 8 } else { see };
                tactics + self.piece_square_gain(mv)
            }
        }
    }

    /// The score if nothing can take the piece where it lands, which needs no SEE.
    #[inline]
    fn move_score_at_most(&mut self, mv: Move) -> Option<i32> {
        Some(match self.board.piece_at(mv.to) {
            Some(victim) => piece_value(victim.kind) + piece_value(victim.kind) / 4,
            None => {
                CHECK_BONUS * i32::from(self.board.gives_check(mv)) + self.piece_square_gain(mv)
            }
        })
    }

    /// The null move, except where zugzwang is likely: without a piece that can mark time, having
    /// to move often loses.
    #[inline]
    fn pass(&mut self) -> bool {
        let attackers = self.board.attacking_pieces() & self.board.army(self.turn());
        let can_wait = !(attackers & !self.board.all(Kind::Soldier)).is_empty();
        if can_wait {
            self.make_null_move();
        }
        can_wait
    }

    #[inline]
    fn undo_pass(&mut self) {
        self.undo_null_move();
    }

    #[inline]
    fn history_slot(&self, mv: Move) -> Option<usize> {
        Some(self.board.mover(mv).index() * SQUARES + mv.to.index())
    }

    #[inline]
    fn pack(&self, mv: Move) -> u16 {
        (mv.from.index() * SQUARES + mv.to.index()) as u16
    }

    #[inline]
    fn unpack(&self, bits: u16) -> Option<Move> {
        let (from, to) = (usize::from(bits) / SQUARES % SQUARES, usize::from(bits) % SQUARES);
        let mv = Move { from: Square::from_index(from), to: Square::from_index(to) };
        self.board.allows(mv).then_some(mv)
    }

    /// Rejection sampling: drawing again after an unsafe candidate is as fair as listing only the
    /// legal moves.
    fn random_move(&mut self, rng: &mut Rng) -> Option<Move> {
        const DRAWS: usize = 3;
        let mut moves = Moves::new();
        self.board.candidates::<true, true>(&mut moves);
        let drawn = (0..DRAWS).filter_map(|_| rng.pick(&moves)).find(|&mv| self.board.is_safe(mv));
        drawn.or_else(|| rng.pick(&MoveList::legal(self)))
    }
}

impl Xiangqi {
    /// What `mv` gains by the piece-square tables.
    #[inline]
    fn piece_square_gain(&self, mv: Move) -> i32 {
        let piece = self.board.mover(mv);
        (piece_square(piece, mv.to) - piece_square(piece, mv.from)).into()
    }
}
