use crate::{Game, MoveList, Outcome, Rng, Score, Side, Tuning};

/// [`Tactics::history_slot`] returns numbers below this.
pub const HISTORY_SLOTS: usize = 2048;

/// Hints that turn the general searches into specialists.
///
/// Every method has a slow but correct default, so `impl Tactics for MyGame {}` is enough to get
/// both searches. Add hints one at a time, and measure each.
///
/// The *candidates* of a position are its [`forcing_moves`](Self::forcing_moves) followed by its
/// [`quiet_moves`](Self::quiet_moves). Searches ask for them only while the game is undecided.
///
/// Methods take `&mut self` so that a game can bring costly state up to date lazily. Apart from
/// the two for passing, they must leave the position as it was.
pub trait Tactics: Game {
    /// The game's scales and margins. The default leaves alpha-beta exact.
    fn tuning(&self) -> Tuning {
        Tuning::default()
    }

    /// Whether the game is decided, asked at every node of a search.
    ///
    /// Override it to be cheaper than [`outcome`](Game::outcome), or to see an end a few plies
    /// before it comes. It may overlook an end that leaves no legal move, such as a mate: the
    /// searches find that out when they look for moves.
    fn verdict(&mut self) -> Option<Verdict> {
        let verdict = Verdict::of(&self.outcome()?, self.turn());
        Some(if MoveList::legal(self).is_empty() { verdict } else { verdict.by_rule() })
    }

    /// Whether the moves that led here could bring a verdict by rule within `plies` more, in a line
    /// that repeats no position of its own. Say so near a move limit, or when one more return to an
    /// earlier position would end the game.
    ///
    /// A game that has verdicts by rule and a [`key`](Game::key) needs this: alpha-beta asks it
    /// before it trusts a forced end that it found by another path.
    #[doc(alias = "graph history interaction")]
    fn may_end_by_rule(&self, plies: u32) -> bool {
        let _ = plies;
        false
    }

    /// Adds the moves that upset the evaluation, such as captures, to the empty list `moves`.
    ///
    /// They are searched first, and by quiescence search until the position is quiet, so every
    /// sequence of them must soon end.
    #[doc(alias("captures", "noisy moves", "VCF"))]
    fn forcing_moves(&mut self, moves: &mut MoveList<Self::Move>) {
        let _ = moves;
    }

    /// Whether a candidate is among those. Override it if that can be told without listing them.
    fn is_forcing(&mut self, candidate: Self::Move) -> bool {
        let mut forcing = MoveList::new();
        self.forcing_moves(&mut forcing);
        forcing.contains(&candidate)
    }

    /// Adds the other moves worth searching to the empty list `moves`, and says what that omits.
    fn quiet_moves(&mut self, moves: &mut MoveList<Self::Move>) -> Coverage {
        let mut forcing = MoveList::new();
        self.forcing_moves(&mut forcing);
        self.legal_moves(moves);
        if !forcing.is_empty() {
            moves.retain(|mv| !forcing.contains(&mv));
        }
        Coverage::Complete
    }

    /// Whether a candidate is legal. Override it to list candidates without a costly test, which
    /// is then paid only for those that a search gets to.
    #[doc(alias = "pseudo-legal")]
    fn is_playable(&mut self, candidate: Self::Move) -> bool {
        let _ = candidate;
        true
    }

    /// Whether the side to move must answer a threat to end the game, as when in check. The
    /// searches do not trust the evaluation of such a position.
    #[doc(alias = "in check")]
    fn under_threat(&mut self) -> bool {
        false
    }

    /// Whether a candidate would put the opponent [under threat](Self::under_threat), if that can be
    /// told without playing it. Alpha-beta then skips futile moves unplayed.
    #[doc(alias = "gives check")]
    fn threatens(&mut self, candidate: Self::Move) -> Option<bool> {
        let _ = candidate;
        None
    }

    /// Hashes of three parts of the position that outlast most moves, such as where the pawns stand.
    /// Alpha-beta learns how far the evaluation tends to be off in positions that share one.
    #[doc(alias("correction history", "pawn key"))]
    fn structure_keys(&self) -> [u64; 3] {
        [0; 3]
    }

    /// How far the game has gone towards a draw for want of progress, from 0 to 100. A selective
    /// alpha-beta fades the evaluation with it, so that a side that leads does not mark time.
    #[doc(alias("fifty-move rule", "halfmove clock"))]
    fn stagnation(&self) -> u32 {
        0
    }

    /// Whether a candidate keeps up an attack that leaves the opponent few answers, so that
    /// [`quiet_moves`](Self::quiet_moves) is then short and [complete](Coverage::Complete). If it is
    /// not complete, the attack ends there.
    ///
    /// Given a [`proof_effort`](Tuning::proof_effort) and a [`key`](Game::key), alpha-beta follows
    /// such moves far past its depth. A series of them must not return to a position.
    #[doc(alias = "VCT")]
    fn presses(&mut self, candidate: Self::Move) -> bool {
        let _ = candidate;
        false
    }

    /// How promising a move looks, higher being better. It orders the search, and sets the priors
    /// of Monte Carlo tree search.
    ///
    /// A forcing move that scores below zero is taken to backfire, like a capture that loses
    /// material: it is searched late, and not at all beyond the depth limit.
    #[doc(alias("move ordering", "SEE"))]
    fn move_score(&mut self, mv: Self::Move) -> i32 {
        let _ = mv;
        0
    }

    /// A number that [`move_score`](Self::move_score) does not exceed, if one is much cheaper to
    /// find. Alpha-beta then pays for the true score only of the moves that could be next.
    fn move_score_at_most(&mut self, mv: Self::Move) -> Option<i32> {
        let _ = mv;
        None
    }

    /// Whether the game [rates](Self::rate) its moves. A learned policy does.
    fn has_policy(&self) -> bool {
        false
    }

    /// What the policy makes of a legal candidate. If `only_forcing`, a move that is not forcing
    /// gets `None`, and so costs little.
    ///
    /// The searches then go by it, and not by [`move_score`](Self::move_score) or
    /// [`history_slot`](Self::history_slot). What it calls forcing is added to the game's own list.
    #[doc(alias("policy", "prior"))]
    fn rate(&mut self, candidate: Self::Move, only_forcing: bool) -> Option<Rating> {
        let _ = (candidate, only_forcing);
        None
    }

    /// In a game of placing pieces, what the point of `mv` would be worth to `side`. The greedy
    /// player weighs its worth to both; without this hint it evaluates the position after `mv`.
    fn point_worth(&mut self, mv: Self::Move, side: Side) -> Option<i32> {
        let _ = (mv, side);
        None
    }

    /// The null move: hands the turn to the opponent without moving, and says whether it did.
    ///
    /// Alpha-beta takes a position that is still good after a pass to be good. So decline wherever
    /// zugzwang is likely. It is asked only if the tuning sets a
    /// [`null_move_reduction`](Tuning::null_move_reduction), and never under threat.
    #[doc(alias = "null move")]
    fn pass(&mut self) -> bool {
        false
    }

    /// Takes back a [`pass`](Self::pass).
    fn undo_pass(&mut self) {}

    /// A number below [`HISTORY_SLOTS`] shared by moves that are "the same idea" in different
    /// positions, such as one piece to one point. Alpha-beta learns which slots tend to be good,
    /// and so do the playouts of a game without an evaluation.
    #[doc(alias = "history heuristic")]
    fn history_slot(&self, mv: Self::Move) -> Option<usize> {
        let _ = mv;
        None
    }

    /// A legal move in 16 bits, for the transposition table. The default is its place among the
    /// legal moves. Override it together with [`unpack`](Self::unpack).
    fn pack(&self, mv: Self::Move) -> u16 {
        MoveList::legal(self).iter().position(|&legal| legal == mv).unwrap_or(0) as u16
    }

    /// The inverse of [`pack`](Self::pack). The bits may come from another position, so return a
    /// move only if [`is_playable`](Self::is_playable) can be trusted to judge it here.
    fn unpack(&self, bits: u16) -> Option<Self::Move> {
        MoveList::legal(self).get(usize::from(bits)).copied()
    }

    /// One of the legal moves, each as likely as any other. Playouts spend most of their time
    /// here, so it pays to pick one without listing them all. Playouts then do without
    /// [history slots](Self::history_slot).
    fn random_move(&mut self, rng: &mut Rng) -> Option<Self::Move> {
        let mut moves = MoveList::new();
        self.legal_moves(&mut moves);
        rng.pick(&moves)
    }
}

/// What a policy makes of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// The natural logarithm of the chance that it is the best move, in hundredths.
    pub logit: i32,
    /// Whether it upsets the evaluation, as [forcing moves](Tactics::forcing_moves) do.
    pub is_forcing: bool,
    /// Its [history slot](Tactics::history_slot).
    pub slot: usize,
}

impl Rating {
    /// A forcing move with a lower logit, one chance in twenty, is taken to backfire.
    const LEAST_SOUND: i32 = -300;

    /// A rating of these parts.
    #[inline]
    pub fn new(logit: i32, is_forcing: bool, slot: usize) -> Rating {
        Rating { logit, is_forcing, slot }
    }

    /// The [`move_score`](Tactics::move_score) that it stands for.
    #[inline]
    pub fn score(self) -> i32 {
        self.logit.saturating_sub(Rating::LEAST_SOUND)
    }
}

/// What a position's candidates leave out.
///
/// It will never have more variants. A game says more of its candidates through further provided
/// methods of [`Tactics`], and a search need ask this only [`is_complete`](Self::is_complete).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Nothing, or only moves that are certainly no better than some candidate.
    Complete,
    /// Moves that merely look useless. A search tries them too before it reports a forced loss.
    Partial,
}

impl Coverage {
    /// Whether a position is lost if all its candidates lose.
    #[inline]
    pub fn is_complete(self) -> bool {
        self == Coverage::Complete
    }
}

/// The value of a position that needs no further search, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The value, with any distance counted from this position.
    pub score: Score,
    /// Whether it rests on the moves that led here, so that it must not be remembered as the
    /// value of the position.
    pub depends_on_path: bool,
    /// The length of the cycle that it [foresees](Self::foreseen) the end of, if it does.
    cycle_plies: Option<u32>,
}

impl Verdict {
    /// A verdict that holds however the position was reached.
    #[inline]
    pub fn new(score: Score) -> Verdict {
        Verdict { score, depends_on_path: false, cycle_plies: None }
    }

    /// What `outcome` means for `side`.
    #[inline]
    pub fn of(outcome: &Outcome, side: Side) -> Verdict {
        Verdict::new(match outcome.winner {
            Some(winner) if winner == side => Score::win_in(0),
            Some(_) => Score::loss_in(0),
            None => Score::DRAW,
        })
    }

    /// Whether it is only [as good as](Score::DECISIVE) won or lost. The game goes on then, and a
    /// search that wants a proof may look further.
    #[inline]
    pub fn is_provisional(&self) -> bool {
        self.score == Score::DECISIVE || self.score == -Score::DECISIVE
    }

    /// Marks a verdict that rests on the moves played, such as one on repetition.
    #[inline]
    #[must_use]
    pub fn by_rule(self) -> Verdict {
        Verdict { depends_on_path: true, ..self }
    }

    /// Marks a verdict on a position that has come back after `cycle_plies`, in a game that goes on:
    /// it is what the rules would say if both sides kept to that cycle.
    #[inline]
    #[must_use]
    pub fn foreseen(self, cycle_plies: u32) -> Verdict {
        Verdict { cycle_plies: Some(cycle_plies), ..self.by_rule() }
    }

    /// Whether a search may stop at it, `ply` moves from its root.
    ///
    /// A [foreseen](Self::foreseen) draw will do if the whole cycle lies below the root, since the
    /// search has then tried every way out of it. A foreseen loss never will: the loser can leave
    /// the cycle, and may even draw by closing another.
    #[inline]
    pub fn ends_line(&self, ply: usize) -> bool {
        self.cycle_plies.is_none_or(|plies| self.score == Score::DRAW && (plies as usize) < ply)
    }
}

/// In the `impl Tactics` of a type that wraps the game in its field `game`, passes on the hints that
/// no wrapper changes. A new hint belongs here too, or wrapped games would lose it.
#[doc(hidden)]
#[macro_export]
macro_rules! pass_on_hints {
    () => {
        $crate::pass_on_hints!(unlearned);
        $crate::pass_on_hints! {
            (&mut) under_threat() -> bool;
            (&mut) pass() -> bool;
            (&mut) undo_pass() -> ();
            (&mut) move_score(mv: Self::Move) -> i32;
            (&mut) move_score_at_most(mv: Self::Move) -> Option<i32>;
            (&) has_policy() -> bool;
            (&) history_slot(mv: Self::Move) -> Option<usize>;
            (&mut) rate(candidate: Self::Move, only_forcing: bool) -> Option<$crate::Rating>;
        }
    };
    (unlearned) => {
        $crate::pass_on_hints! {
            (&) may_end_by_rule(plies: u32) -> bool;
            (&mut) forcing_moves(moves: &mut $crate::MoveList<Self::Move>) -> ();
            (&mut) is_forcing(candidate: Self::Move) -> bool;
            (&mut) is_playable(candidate: Self::Move) -> bool;
            (&mut) threatens(candidate: Self::Move) -> Option<bool>;
            (&) structure_keys() -> [u64; 3];
            (&) stagnation() -> u32;
            (&mut) presses(candidate: Self::Move) -> bool;
            (&mut) point_worth(mv: Self::Move, side: $crate::Side) -> Option<i32>;
            (&) pack(mv: Self::Move) -> u16;
            (&) unpack(bits: u16) -> Option<Self::Move>;
            (&mut) random_move(rng: &mut $crate::Rng) -> Option<Self::Move>;
        }
    };
    ($(($($borrow:tt)+) $hint:ident($($name:ident: $kind:ty),*) -> $result:ty;)+) => {$(
        #[inline(always)]
        fn $hint($($borrow)+ self, $($name: $kind),*) -> $result {
            self.game.$hint($($name),*)
        }
    )+};
}
