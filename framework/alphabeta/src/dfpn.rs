//! Depth-first proof-number search (df-pn), which proves wins by unbroken threats far past the
//! depth of the main search. In gomoku that is a VCT, a victory by continuous threats.
//!
//! The attacker plays only moves that [press](Tactics::presses), the defender every candidate, and
//! work goes wherever the fewest positions are left to settle. What it proves goes into the
//! transposition table, where the main search finds it.

use qipan_core::{MoveList, Score, Side, Tactics, insertion_sort};

use crate::proof_table::{INFINITE, ProofEntry, ProofNumbers};
use crate::thread::{MOST_PLIES, SearchThread};
use crate::transposition::Entry;
use crate::window::Window;

/// Keeps the memory of a long search small. Past this, the work starts afresh.
const MOST_POSITIONS: usize = 200_000;
/// How much harder to prove each attacking move is taken to be than the one ranked before it.
const RANK_HANDICAP: u32 = 3;
/// In a game that leans far one way, proofs mostly succeed, and so begin this many plies sooner.
const HEAD_START: i32 = 3;

impl<G: Tactics> SearchThread<'_, G> {
    /// Spends a little on showing that the side to move wins, the more the deeper the node. The
    /// work adds up over all the visits to a position.
    pub(crate) fn prove(&mut self, window: Window, depth: i32, ply: usize) -> Option<Score> {
        let head_start = if self.leans_far() { HEAD_START } else { 0 };
        let doublings = u32::try_from(depth + head_start - self.tuning.proof_depth)
            .ok()
            .filter(|_| self.tuning.proof_effort > 0)?;
        let nodes = u64::from(self.tuning.proof_effort.unsigned_abs()) << doublings.min(20);
        let attacker = self.game.turn();
        if self.budget.is_spent()
            || self.probe_proofs(attacker).is_some_and(|it| it.numbers.disproof == 0)
        {
            return None;
        }
        if self.proofs.entries.len() >= MOST_POSITIONS {
            self.proofs.entries.clear();
        }
        let share = if self.would_decide(window, ply) { self.budget.nodes() / 4 } else { 0 };
        self.proofs.until = self.budget.nodes() + nodes.max(share);
        let ProofEntry { numbers, plies } = self.dfpn(attacker, ProofNumbers::UNLIMITED, ply);
        (numbers.proof == 0).then(|| Score::win_in(plies).delayed(ply as i32))
    }

    /// Whether a proof here would settle a game that already leans far this way: at the root, or
    /// after its best move. Where threats abound, depth comes slowly and says little of the effort
    /// due.
    fn would_decide(&self, window: Window, ply: usize) -> bool {
        ply <= 1 && window.is_pv() && window.alpha.points() > 2 * self.tuning.score_scale
    }

    /// As in the table, a proof from another path counts only if no verdict by rule can come first.
    fn probe_proofs(&self, attacker: Side) -> Option<ProofEntry> {
        let known = self.proofs.entries.get(&(attacker, self.game.key()?)).copied();
        known.filter(|it| it.numbers.proof > 0 || !self.game.may_end_by_rule(it.plies))
    }

    /// Works on the current position until it is settled, or looks harder than `limit`.
    fn dfpn(&mut self, attacker: Side, limit: ProofNumbers, ply: usize) -> ProofEntry {
        self.budget.count_node();
        let Some(key) = self.game.key().filter(|_| ply < MOST_PLIES) else {
            return ProofEntry::DISPROVED;
        };
        let is_attacker = self.game.turn() == attacker;
        let known = match self.game.verdict() {
            None => match self.stored_proof(key, is_attacker) {
                Some(plies) => ProofEntry { numbers: ProofNumbers::PROVED, plies },
                None => self.dfpn_moves(attacker, limit, ply),
            },
            Some(verdict) => match verdict.score.plies_to_end() {
                Some(plies)
                    if verdict.score.is_win() == is_attacker && !verdict.depends_on_path =>
                {
                    ProofEntry { numbers: ProofNumbers::PROVED, plies: plies.unsigned_abs() }
                }
                _ => ProofEntry::DISPROVED,
            },
        };
        self.proofs.entries.insert((attacker, key), known);
        known
    }

    /// The length of the attacker's proof, if the table has one from an earlier search. Proving it
    /// again could give another length, which the proofs that rest on this one would not add up to.
    fn stored_proof(&self, key: u64, is_attacker: bool) -> Option<u32> {
        let entry = self.table.probe_for(key, &self.game).filter(Entry::is_proof)?;
        let plies = entry.score.plies_to_end()?;
        (entry.score.is_win() == is_attacker).then_some(plies.unsigned_abs())
    }

    fn dfpn_moves(&mut self, attacker: Side, limit: ProofNumbers, ply: usize) -> ProofEntry {
        let is_attacker = self.game.turn() == attacker;
        let (mut moves, limit) = (MoveList::new(), limit.for_mover(is_attacker));
        self.list_tries(attacker, &mut moves);
        if moves.is_empty() {
            return ProofEntry::DISPROVED;
        }
        loop {
            let numbers_of =
                |(_, known): &(G::Move, ProofEntry)| known.numbers.for_mover(is_attacker);
            insertion_sort(&mut moves, |it| numbers_of(it).proof);
            // Weak proof numbers: the opponent must deal with every move, but lines transpose so
            // often that a sum would count the same work many times. So the hardest counts in full,
            // and each other as one.
            let open =
                moves.iter().map(|it| numbers_of(it).disproof).filter(|&numbers| numbers > 0);
            let disproof = open.clone().max().map_or(0, |most| most + open.count() as u32 - 1);
            let easiest = numbers_of(&moves[0]);
            let numbers = ProofNumbers { proof: easiest.proof, disproof: disproof.min(INFINITE) };
            if numbers.for_mover(is_attacker).proof == 0 {
                return self.record_proof(&moves, is_attacker, ply);
            }
            if numbers.proof >= limit.proof
                || numbers.disproof >= limit.disproof
                || self.must_break_off()
            {
                return ProofEntry { numbers: numbers.for_mover(is_attacker), plies: 0 };
            }
            // The 1+ε trick: stay with the easiest move until it is clearly harder than the next,
            // so that the search does not flit between the two.
            let next = moves.get(1).map_or(INFINITE, |it| numbers_of(it).proof);
            let within = ProofNumbers {
                proof: limit.proof.min(next + next / 4 + 1),
                disproof: limit.disproof - numbers.disproof + easiest.disproof,
            };
            let (mv, known) = &mut moves[0];
            let undo = self.game.apply(*mv);
            *known = self.dfpn(attacker, within.for_mover(is_attacker), ply + 1);
            self.game.undo(*mv, undo);
        }
    }

    fn must_break_off(&self) -> bool {
        self.budget.is_spent()
            || self.budget.nodes() >= self.proofs.until
            || self.proofs.entries.len() >= MOST_POSITIONS
    }

    /// The attacker's pressing moves or all the defences, best first. A defender that is not held
    /// to its candidates has slipped away, and gets none.
    fn list_tries(&mut self, attacker: Side, tries: &mut MoveList<(G::Move, ProofEntry)>) {
        let is_attacker = self.game.turn() == attacker;
        let (mut moves, mut quiet) = (MoveList::new(), MoveList::new());
        if !self.game.quiet_moves(&mut quiet).is_complete() && !is_attacker {
            return;
        }
        self.game.forcing_moves(&mut moves);
        moves.extend_from_slice(&quiet);
        moves.retain(|mv| (!is_attacker || self.game.presses(mv)) && self.game.is_playable(mv));
        moves.sort_by_score(|mv| self.game.move_score(mv));
        tries.extend((0..).zip(&moves).map(|(place, &mv)| {
            let undo = self.game.apply(mv);
            let known = self.probe_proofs(attacker);
            self.game.undo(mv, undo);
            let untried = ProofNumbers {
                proof: 1 + if is_attacker { place * RANK_HANDICAP } else { 0 },
                disproof: 1,
            };
            (mv, known.unwrap_or(ProofEntry { numbers: untried, plies: 0 }))
        }));
    }

    /// Stores the attacker's quickest proved move, or the defender's longest defence.
    fn record_proof(
        &mut self,
        moves: &[(G::Move, ProofEntry)],
        is_attacker: bool,
        ply: usize,
    ) -> ProofEntry {
        let scores =
            moves.iter().filter(|(_, known)| known.numbers.proof == 0).map(|&(mv, known)| {
                let plies = known.plies + 1;
                (mv, plies, if is_attacker { Score::win_in(plies) } else { Score::loss_in(plies) })
            });
        let (mv, plies, score) = scores.max_by_key(|it| it.2).expect("a proof rests on a move");
        self.frames[ply].candidates.coverage = None;
        if let Some((key, best)) = self.game.key().zip(self.pack(mv, ply)) {
            self.table.store(key, Entry::proof(best, score));
        }
        ProofEntry { numbers: ProofNumbers::PROVED, plies }
    }
}
