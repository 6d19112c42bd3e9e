//! Carrying a proven line on to the end of the game.
//!
//! A search's principal variation stops where the rest was taken as known: at an entry of its table,
//! a proof, or the game's own verdict. The rest is found again here, one move at a time.

use crate::{Coverage, Limits, MoveList, Report, Score, Side, Tactics};

/// The most positions looked at for one line. A few hundred are usual.
const MOST_POSITIONS: u32 = 20_000;

impl<M: Copy + Eq> Report<M> {
    /// If the score is a forced end, carries the line on from `root` to that end. `known` gives the
    /// forced ends that the search remembers, each for the side to move.
    ///
    /// An end that cannot be shown is not announced: the score becomes the highest estimate. When
    /// only a move is wanted on a clock, nothing is done.
    #[cold]
    pub fn play_out<G: Tactics<Move = M>>(
        &mut self,
        root: &G,
        limits: &Limits,
        known: &dyn Fn(&G) -> Option<Score>,
    ) {
        let is_hurried = limits.move_only && limits.clock.is_some();
        let Some(plies) = self.score.plies_to_end().filter(|_| !is_hurried) else { return };
        let winner = if self.score.is_win() { root.turn() } else { !root.turn() };
        let mut game = root.clone();
        self.line.iter().for_each(|&mv| drop(game.apply(mv)));
        let mut ending = Ending { game, winner, known, positions_left: MOST_POSITIONS };
        let plies_left = plies.unsigned_abs().checked_sub(self.line.len() as u32);
        if !plies_left.is_some_and(|plies| ending.follow(plies, &mut self.line)) {
            self.score = Score::new(self.score.points()).shown();
        }
    }
}

/// How far to look for a win that is not known, from the cheapest way to the dearest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effort {
    None,
    /// As quiescence does, whose results no table keeps.
    ForcingMoves,
    AllMoves,
}

struct Ending<'a, G> {
    game: G,
    winner: Side,
    known: &'a dyn Fn(&G) -> Option<Score>,
    positions_left: u32,
}

impl<G: Tactics> Ending<'_, G> {
    /// Adds exactly `plies` moves that end in the win to `line`, and says whether it could. After
    /// each of them the win is still forced, and one ply nearer.
    fn follow(&mut self, plies: u32, line: &mut Vec<G::Move>) -> bool {
        if let Some(outcome) = self.game.outcome() {
            return plies == 0 && outcome.winner == Some(self.winner);
        }
        let Some(rest) = plies.checked_sub(1) else { return false };
        let mut moves = self.candidates().0;
        let mut others = MoveList::legal(&self.game);
        others.retain(|mv| !moves.contains(&mv));
        moves.extend_from_slice(&others);
        for effort in [Effort::None, Effort::ForcingMoves, Effort::AllMoves] {
            for &mv in &moves {
                line.push(mv);
                if self.after(mv, |it| {
                    it.distance(rest, effort) == Some(rest) && it.follow(rest, line)
                }) {
                    return true;
                }
                line.pop();
            }
        }
        false
    }

    /// The plies in which the win can be forced, if that is seen to take at most `most`.
    fn distance(&mut self, most: u32, effort: Effort) -> Option<u32> {
        self.positions_left = self.positions_left.checked_sub(1)?;
        if let Some(outcome) = self.game.outcome() {
            return (outcome.winner == Some(self.winner)).then_some(0);
        }
        let is_winners_turn = self.game.turn() == self.winner;
        let verdict = self.game.verdict().map(|it| it.score).filter(|it| it.is_forced());
        if let Some(score) = verdict.or_else(|| (self.known)(&self.game)) {
            let plies = score.plies_to_end()?.unsigned_abs();
            return (score.is_win() == is_winners_turn && plies <= most).then_some(plies);
        }
        if effort == Effort::None || most == 0 {
            return None;
        }
        let has_all_moves = effort == Effort::AllMoves || self.game.under_threat();
        match is_winners_turn {
            true => self.quickest_win(most, effort, has_all_moves),
            false if has_all_moves => self.longest_defence(most, effort),
            false => None,
        }
    }

    fn quickest_win(&mut self, most: u32, effort: Effort, has_all_moves: bool) -> Option<u32> {
        let mut moves = MoveList::new();
        if has_all_moves {
            moves = self.candidates().0;
        } else {
            self.game.forcing_moves(&mut moves);
            moves.retain(|mv| self.game.move_score(mv) >= 0 && self.game.is_playable(mv));
        }
        let mut quickest: Option<u32> = None;
        for &mv in &moves {
            let Some(rest) = quickest.map_or(most, |it| it - 1).checked_sub(1) else { break };
            quickest = self.after(mv, |it| it.distance(rest, effort)).map(|it| it + 1).or(quickest);
        }
        quickest
    }

    fn longest_defence(&mut self, most: u32, effort: Effort) -> Option<u32> {
        let moves = match self.candidates() {
            (moves, coverage) if coverage.is_complete() && !moves.is_empty() => moves,
            _ => MoveList::legal(&self.game),
        };
        moves.iter().try_fold(0, |longest, &mv| {
            Some(longest.max(1 + self.after(mv, |it| it.distance(most - 1, effort))?))
        })
    }

    /// The legal candidates, the most promising first, so that the loser's moves look like defences.
    fn candidates(&mut self) -> (MoveList<G::Move>, Coverage) {
        let mut moves = MoveList::new();
        let coverage = moves.add_candidates(&mut self.game);
        moves.retain(|mv| self.game.is_playable(mv));
        moves.sort_by_score(|mv| self.game.move_score(mv));
        (moves, coverage)
    }

    fn after<T>(&mut self, mv: G::Move, look: impl FnOnce(&mut Self) -> T) -> T {
        let undo = self.game.apply(mv);
        let found = look(self);
        self.game.undo(mv, undo);
        found
    }
}
