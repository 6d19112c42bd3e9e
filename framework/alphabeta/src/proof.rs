//! Proving wins by unbroken threats, which run far past the depth of the main search.
//!
//! This is depth-first proof-number search. The attacker plays only moves that
//! [press](Tactics::presses), the defender every candidate, and effort goes wherever the fewest
//! positions are left to settle. What it proves goes into the table, where the main search finds it.

use std::cmp::Reverse;
use std::collections::HashMap;

use qipan_core::{Coverage, MoveList, Score, Side, Tactics};

use crate::search::{MOST_PLIES, Search, Window};
use crate::table::Entry;

/// Keeps the memory of a long search small. Past this, the work starts afresh.
const MOST_POSITIONS: usize = 200_000;
/// Nodes nearer than this to the depth limit are too many to be worth a proof each.
const LEAST_DEPTH: i32 = 3;
/// How much harder to prove each attacking move is taken to be than the one ranked before it.
const RANK_HANDICAP: u32 = 3;
const NEVER: u32 = u32::MAX / 4;

/// How many more positions it takes, at least, to settle whether the attacker wins.
#[derive(Clone, Copy)]
struct Effort {
    to_prove: u32,
    to_refute: u32,
}

impl Effort {
    const PROVED: Effort = Effort { to_prove: 0, to_refute: NEVER };
    const REFUTED: Effort = Effort { to_prove: NEVER, to_refute: 0 };
    const UNLIMITED: Effort = Effort { to_prove: NEVER, to_refute: NEVER };

    /// The effort to show that the side to move gets its way, and that it does not. Swapping twice
    /// gives the first order back.
    fn for_mover(self, is_attacker: bool) -> Effort {
        if is_attacker {
            self
        } else {
            Effort { to_prove: self.to_refute, to_refute: self.to_prove }
        }
    }
}

/// What is known of a position: the effort left, and once it is proved, the plies to the end.
#[derive(Clone, Copy)]
struct Known {
    effort: Effort,
    plies: u32,
}

impl Known {
    const REFUTED: Known = Known { effort: Effort::REFUTED, plies: 0 };
}

/// The work done so far, by attacker and position.
#[derive(Default)]
pub(crate) struct Proofs {
    known: HashMap<(Side, u64), Known>,
    /// The node count at which to break off.
    until: u64,
}

impl<G: Tactics> Search<'_, G> {
    /// Spends a little on showing that the side to move wins, the more the deeper the node. The work
    /// adds up over all the visits to a position.
    pub(crate) fn prove(&mut self, window: Window, depth: i32, ply: usize) -> Option<Score> {
        let doublings =
            u32::try_from(depth - LEAST_DEPTH).ok().filter(|_| self.tuning.proof_effort > 0)?;
        let nodes = u64::from(self.tuning.proof_effort.unsigned_abs()) << doublings.min(20);
        let attacker = self.game.turn();
        if self.budget.is_spent() || self.known(attacker).is_some_and(|it| it.effort.to_refute == 0)
        {
            return None;
        }
        if self.proofs.known.len() >= MOST_POSITIONS {
            self.proofs.known.clear();
        }
        let share = if self.would_decide(window, ply) { self.budget.nodes() / 4 } else { 0 };
        self.proofs.until = self.budget.nodes() + nodes.max(share);
        let Known { effort, plies } = self.explore(attacker, Effort::UNLIMITED, ply);
        (effort.to_prove == 0).then(|| Score::win_in(plies).delayed(ply as i32))
    }

    /// Whether a proof here would settle a game that already leans far this way: at the root, or
    /// after its best move. Where threats abound, depth comes slowly and says little of the effort due.
    fn would_decide(&self, window: Window, ply: usize) -> bool {
        ply <= 1 && window.is_wide() && window.alpha.points() > 2 * self.tuning.score_scale
    }

    /// As in the table, a proof from another path counts only if no verdict by rule can come first.
    fn known(&self, attacker: Side) -> Option<Known> {
        let known = self.proofs.known.get(&(attacker, self.game.key()?)).copied();
        known.filter(|it| it.effort.to_prove > 0 || !self.game.may_end_by_rule(it.plies))
    }

    /// Works on the current position until it is settled, or looks harder than `limit`.
    fn explore(&mut self, attacker: Side, limit: Effort, ply: usize) -> Known {
        self.budget.count_node();
        let Some(key) = self.game.key().filter(|_| ply < MOST_PLIES) else { return Known::REFUTED };
        let is_attacker = self.game.turn() == attacker;
        let known = match self.game.verdict() {
            None => match self.stored_proof(key, is_attacker) {
                Some(plies) => Known { effort: Effort::PROVED, plies },
                None => self.explore_moves(attacker, limit, ply),
            },
            Some(verdict) => match verdict.score.plies_to_end() {
                Some(plies)
                    if verdict.score.is_win() == is_attacker && !verdict.depends_on_path =>
                {
                    Known { effort: Effort::PROVED, plies: plies.unsigned_abs() }
                }
                _ => Known::REFUTED,
            },
        };
        self.proofs.known.insert((attacker, key), known);
        known
    }

    /// The length of the attacker's proof, if the table has one from an earlier search. Proving it
    /// again could give another length, which the proofs that rest on this one would not add up to.
    fn stored_proof(&self, key: u64, is_attacker: bool) -> Option<u32> {
        let proof = self.table.probe_for(key, &self.game).filter(Entry::is_proof)?;
        let plies = proof.score.plies_to_end()?;
        (proof.score.is_win() == is_attacker).then_some(plies.unsigned_abs())
    }

    fn explore_moves(&mut self, attacker: Side, limit: Effort, ply: usize) -> Known {
        let is_attacker = self.game.turn() == attacker;
        let (mut moves, limit) = (self.moves_to_try(attacker), limit.for_mover(is_attacker));
        if moves.is_empty() {
            return Known::REFUTED;
        }
        loop {
            let effort_of = |(_, known): &(G::Move, Known)| known.effort.for_mover(is_attacker);
            // The mover needs one move that works; its opponent must deal with all of them. Lines
            // transpose so often that their sum would count the same work many times.
            moves.sort_by_key(|it| effort_of(it).to_prove);
            let open = moves.iter().map(|it| effort_of(it).to_refute).filter(|&effort| effort > 0);
            let to_refute = open.clone().max().map_or(0, |most| most + open.count() as u32 - 1);
            let easiest = effort_of(&moves[0]);
            let effort = Effort { to_prove: easiest.to_prove, to_refute: to_refute.min(NEVER) };
            if effort.for_mover(is_attacker).to_prove == 0 {
                return self.record_proof(&moves, is_attacker);
            }
            if effort.to_prove >= limit.to_prove
                || effort.to_refute >= limit.to_refute
                || self.must_break_off()
            {
                return Known { effort: effort.for_mover(is_attacker), plies: 0 };
            }
            // Stay with the easiest move until it is clearly harder than the next.
            let next = moves.get(1).map_or(NEVER, |it| effort_of(it).to_prove);
            let within = Effort {
                to_prove: limit.to_prove.min(next + next / 4 + 1),
                to_refute: limit.to_refute - effort.to_refute + easiest.to_refute,
            };
            let (mv, known) = &mut moves[0];
            let undo = self.game.apply(*mv);
            *known = self.explore(attacker, within.for_mover(is_attacker), ply + 1);
            self.game.undo(*mv, undo);
        }
    }

    fn must_break_off(&self) -> bool {
        self.budget.is_spent()
            || self.budget.nodes() >= self.proofs.until
            || self.proofs.known.len() >= MOST_POSITIONS
    }

    /// The attacker's pressing moves or all the defences, best first. A defender that is not held
    /// to its candidates has slipped away, and gets none.
    fn moves_to_try(&mut self, attacker: Side) -> Vec<(G::Move, Known)> {
        let is_attacker = self.game.turn() == attacker;
        let (mut moves, mut quiet) = (MoveList::new(), MoveList::new());
        if self.game.quiet_moves(&mut quiet) == Coverage::Partial && !is_attacker {
            return Vec::new();
        }
        self.game.forcing_moves(&mut moves);
        moves.extend_from_slice(&quiet);
        moves.retain(|mv| (!is_attacker || self.game.presses(mv)) && self.game.is_playable(mv));
        moves.sort_by_cached_key(|&mv| Reverse(self.game.move_score(mv)));
        let tries = (0..).zip(&moves).map(|(place, &mv)| {
            let undo = self.game.apply(mv);
            let known = self.known(attacker);
            self.game.undo(mv, undo);
            let untried = Effort {
                to_prove: 1 + if is_attacker { place * RANK_HANDICAP } else { 0 },
                to_refute: 1,
            };
            (mv, known.unwrap_or(Known { effort: untried, plies: 0 }))
        });
        tries.collect()
    }

    /// Stores the attacker's quickest proved move, or the defender's longest defence.
    fn record_proof(&self, moves: &[(G::Move, Known)], is_attacker: bool) -> Known {
        let scores =
            moves.iter().filter(|(_, known)| known.effort.to_prove == 0).map(|&(mv, known)| {
                let plies = known.plies + 1;
                (mv, plies, if is_attacker { Score::win_in(plies) } else { Score::loss_in(plies) })
            });
        let (mv, plies, score) = scores.max_by_key(|it| it.2).expect("a proof rests on a move");
        if let Some(key) = self.game.key() {
            self.table.store(key, Entry::proof(self.game.pack(mv), score));
        }
        Known { effort: Effort::PROVED, plies }
    }
}
