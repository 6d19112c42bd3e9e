//! The static evaluation as the search sees it, with correction history: where searches keep finding
//! more, or less, than the evaluation said, positions like that are given the difference in advance.

use qipan_core::{Score, Tactics};

use crate::history::{CORRECTIONS, MOST};
use crate::moves::Best;
use crate::thread::{Node, SearchThread};
use crate::transposition::Entry;

/// A position has a record for each of the game's three structures, and one for its last two moves.
const KINDS: usize = 4;
/// The records of one kind, for one side to move.
const RECORDS: usize = CORRECTIONS / (2 * KINDS);
/// What an error of one `score_scale` adds to a record, for each ply of the search that found it.
const PACE: i32 = 1600;
/// The stagnation that ordinary manoeuvring brings, and that costs nothing.
const PATIENCE: u32 = 12;

impl<G: Tactics> SearchThread<'_, G> {
    /// The game's evaluation, from the table's `entry` if that has it.
    #[inline]
    pub(crate) fn raw_eval(&mut self, entry: Option<Entry>, ply: usize) -> Score {
        self.guesses += 1;
        entry.and_then(|it| it.static_eval).unwrap_or_else(|| self.evaluate(ply))
    }

    #[inline]
    pub(crate) fn corrected(&self, raw_eval: Score, ply: usize) -> Score {
        let raw_eval = self.faded(raw_eval);
        if self.tuning.correction_limit == 0 {
            return raw_eval;
        }
        let total: i32 = self.places(ply).into_iter().map(|it| self.history.correction(it)).sum();
        Score::new(raw_eval.points() + total * self.tuning.correction_limit / (MOST * KINDS as i32))
    }

    /// A lead that goes nowhere is worth less and less. Self-play thus also learns which are fortresses.
    #[inline]
    fn faded(&self, eval: Score) -> Score {
        let lost = self.game.stagnation().min(100).saturating_sub(PATIENCE) as i32;
        if self.is_selective {
            Score::new(eval.points() - eval.points() * lost / 128)
        } else {
            eval
        }
    }

    /// Learns from a node's result, unless that is a bound on the wrong side of the evaluation, or
    /// the work of a forcing move, which an evaluation is not meant to see.
    pub(crate) fn update_corrections(&mut self, node: &Node<G::Move>, best: &Best<G::Move>) {
        let frame = &self.frames[node.ply];
        let Some(eval) = frame.static_eval.filter(|_| self.tuning.correction_limit > 0) else {
            return;
        };
        let says_much = match best.mv {
            None => best.score < eval,
            Some(_) => best.score < node.window.beta || (frame.is_quiet && best.score > eval),
        };
        if says_much
            && !best.depends_on_path
            && best.score.points().abs() < Score::DECISIVE.points()
        {
            let error = (best.score.points() - eval.points()) * node.depth;
            let bonus = error.saturating_mul(PACE) / self.tuning.score_scale.max(1);
            for place in self.places(node.ply) {
                self.history.update_correction(place, bonus.clamp(-MOST / 4, MOST / 4));
            }
        }
    }

    #[inline]
    fn places(&self, ply: usize) -> [usize; KINDS] {
        let ([one, two, three], turn) = (self.game.structure_keys(), self.game.turn().index());
        let [last, before] = self.continuations(ply).map(|it| it.map_or(0, |it| u64::from(it) + 1));
        let place = |kind: usize, key: u64| (2 * kind + turn) * RECORDS + key as usize % RECORDS;
        [place(0, one), place(1, two), place(2, three), place(3, last + 1237 * before)]
    }
}
