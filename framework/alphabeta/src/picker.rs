//! Move ordering, by staged move generation.
//!
//! Most nodes end at their first or second move, so each stage is listed only when the ones before
//! it have failed.

use qipan_core::{Coverage, MoveList, Tactics};

use crate::thread::{ScoredMove, SearchThread};

/// What kind of move the picker handed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// Nothing yet.
    Start,
    /// The hash move: the best of an earlier search of this position.
    TtMove,
    /// Forcing moves that do not backfire, such as good captures.
    Forcing,
    /// Quiet candidates, and among them the forcing moves that backfire.
    Quiet,
    /// The legal moves that were no candidates, if asked for.
    Omitted,
}

/// Hands out each legal candidate of one position once, the most promising first.
pub(crate) struct MovePicker<M> {
    pub(crate) stage: Stage,
    pub(crate) coverage: Coverage,
    /// How many of the quiet stage have been handed out.
    pub(crate) quiet_moves: i32,
    last_stage: Stage,
    tt_move: Option<M>,
    ply: usize,
    /// The moves listed so far; those before `handed_out` have been tried.
    moves: Vec<ScoredMove<M>>,
    handed_out: usize,
}

impl<M: Copy + Eq> MovePicker<M> {
    /// A picker that stops after `last_stage`. Give it back with [`finish`](Self::finish).
    pub(crate) fn new<G: Tactics<Move = M>>(
        search: &mut SearchThread<G>,
        ply: usize,
        tt_move: Option<M>,
        last_stage: Stage,
    ) -> Self {
        let moves = std::mem::take(&mut search.frames[ply].buffer);
        MovePicker {
            stage: Stage::Start,
            coverage: Coverage::Complete,
            quiet_moves: 0,
            last_stage,
            tt_move,
            ply,
            moves,
            handed_out: 0,
        }
    }

    /// Returns the list's memory for the next node at this ply.
    pub(crate) fn finish<G: Tactics<Move = M>>(mut self, search: &mut SearchThread<G>) {
        self.moves.clear();
        search.frames[self.ply].buffer = self.moves;
    }

    /// Asks for the legal moves that were no candidates too. False if they were asked for before.
    pub(crate) fn widen(&mut self) -> bool {
        std::mem::replace(&mut self.last_stage, Stage::Omitted) != Stage::Omitted
    }

    /// The moves handed out before the latest one.
    pub(crate) fn failures(&self) -> impl Iterator<Item = &ScoredMove<M>> {
        self.moves[..self.handed_out - 1].iter().filter(|it| it.was_searched)
    }

    /// The move that was handed out last.
    pub(crate) fn latest(&self) -> ScoredMove<M> {
        self.moves[self.handed_out - 1]
    }

    /// Notes that the latest move was not searched after all.
    pub(crate) fn forget(&mut self) {
        self.moves[self.handed_out - 1].was_searched = false;
    }

    /// Hands out no more moves of this stage.
    pub(crate) fn skip_quiets(&mut self) {
        self.moves.truncate(self.handed_out);
    }

    pub(crate) fn next<G: Tactics<Move = M>>(&mut self, search: &mut SearchThread<G>) -> Option<M> {
        loop {
            match self.take_best(&mut search.game) {
                Some(mv) if search.game.is_playable(mv) => return Some(mv),
                Some(_) => self.forget(),
                None if self.stage == self.last_stage => return None,
                None => self.list_next_stage(search),
            }
        }
    }

    fn take_best(&mut self, game: &mut impl Tactics<Move = M>) -> Option<M> {
        let waiting = &mut self.moves[self.handed_out..];
        let best = loop {
            // Score and place in one number, so that the scan has no branch to mispredict.
            let ranks = (0..).zip(&*waiting).map(|(place, it)| i64::from(it.score) << 32 | place);
            let place = ranks.max()? as u32 as usize;
            let best = &mut waiting[place];
            if !std::mem::take(&mut best.is_bound) {
                break place;
            }
            let shortfall = best.by_game - game.move_score(best.mv);
            (best.score, best.by_game) = (best.score - shortfall, best.by_game - shortfall);
            if shortfall == 0 {
                break place;
            }
        };
        let ScoredMove { mv, score, .. } = waiting[best];
        if self.stage == Stage::Forcing && score < 0 {
            return None;
        }
        waiting.swap(0, best);
        self.handed_out += 1;
        self.quiet_moves += i32::from(self.stage == Stage::Quiet);
        Some(mv)
    }

    #[cold]
    fn list_in_random_order<G: Tactics<Move = M>>(&mut self, search: &mut SearchThread<G>) {
        let mut listed = MoveList::new();
        (self.coverage, self.stage) = (listed.add_candidates(&mut search.game), Stage::Quiet);
        search.rng.shuffle(&mut listed);
        self.tt_move = None;
        self.moves
            .extend(listed.iter().map(|&mv| ScoredMove::new(mv, 0, search.game.history_slot(mv))));
    }

    fn list_next_stage<G: Tactics<Move = M>>(&mut self, search: &mut SearchThread<G>) {
        let mut listed = MoveList::new();
        match self.stage {
            Stage::Start if !search.switches.ordering && self.last_stage == Stage::Quiet => {
                return self.list_in_random_order(search);
            }
            Stage::Start => {
                self.stage = Stage::TtMove;
                let Some(mv) = self.tt_move else { return };
                let (is_forcing, slot) = match search.game.rate(mv, false) {
                    Some(rating) => (rating.is_forcing, Some(rating.slot)),
                    None => (search.game.is_forcing(mv), search.game.history_slot(mv)),
                };
                return self.moves.push(ScoredMove { is_forcing, ..ScoredMove::new(mv, 0, slot) });
            }
            Stage::TtMove => {
                self.stage = Stage::Forcing;
                // Quiescence search wants no more than these, unless a policy must pick them out.
                if search.has_policy || (search.lists_once && self.last_stage > Stage::Forcing) {
                    let (has_policy, all) = (search.has_policy, search.candidates(self.ply));
                    listed.extend_from_slice(if has_policy {
                        &all.moves
                    } else {
                        &all.moves[..all.forcing]
                    });
                } else {
                    search.game.forcing_moves(&mut listed);
                }
            }
            Stage::Forcing if search.lists_once => {
                self.stage = Stage::Quiet;
                let all = search.candidates(self.ply);
                self.coverage = all.coverage.unwrap_or(Coverage::Complete);
                listed.extend_from_slice(&all.moves[all.forcing..]);
            }
            Stage::Forcing => {
                self.stage = Stage::Quiet;
                self.coverage = search.game.quiet_moves(&mut listed);
            }
            Stage::Quiet | Stage::Omitted => {
                self.stage = Stage::Omitted;
                search.game.legal_moves(&mut listed);
                listed.retain(|mv| self.moves.iter().all(|tried| tried.mv != mv));
            }
        }
        if self.ply == 0 {
            search.rng.shuffle(&mut listed);
        }
        for &mv in listed.iter().filter(|&&mv| Some(mv) != self.tt_move) {
            let Some(mut scored) = self.scored(mv, search) else { continue };
            scored.is_forcing = self.stage == Stage::Forcing;
            if !scored.is_forcing {
                scored.score =
                    scored.score.saturating_add(search.ordering_bonus(&scored, self.ply));
            }
            self.moves.push(scored);
        }
    }

    /// `mv` as the game scores it, unless its policy puts it in another stage.
    #[inline]
    fn scored<G: Tactics<Move = M>>(
        &self,
        mv: M,
        search: &mut SearchThread<G>,
    ) -> Option<ScoredMove<M>> {
        if search.has_policy {
            let all = &search.frames[self.ply].candidates;
            let must_force =
                self.stage == Stage::Forcing && !all.moves[..all.forcing].contains(&mv);
            let rating = search.game.rate(mv, must_force)?;
            let is_listed = self.stage == Stage::Quiet && rating.is_forcing;
            return (!is_listed).then(|| ScoredMove::new(mv, rating.score(), Some(rating.slot)));
        }
        let bound = search.game.move_score_at_most(mv);
        let score = bound.unwrap_or_else(|| search.game.move_score(mv));
        let scored = ScoredMove::new(mv, score, search.game.history_slot(mv));
        Some(ScoredMove { is_bound: bound.is_some(), ..scored })
    }
}
