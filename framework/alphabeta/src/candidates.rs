//! One move generation a node, for a game that cannot list its moves in stages.
//!
//! A game with hints lists its forcing moves alone, and packs a move without listing any. By the
//! defaults each of those steps would list them all again. So such a game's candidates are listed
//! once, and the table keeps a move as its place among them.

use qipan_core::{MoveList, Tactics};

use crate::thread::{Candidates, SearchThread};

/// Whether `game` has a policy, or packs moves as the default does.
pub(crate) fn are_listed_once(game: &impl Tactics) -> bool {
    let moves = MoveList::legal(game);
    let is_by_place = |place: usize| usize::from(game.pack(moves[place])) == place;
    game.has_policy() || moves.len().checked_sub(1).is_some_and(|it| it > 0 && is_by_place(it))
}

impl<G: Tactics> SearchThread<'_, G> {
    /// The candidates of the current position, which is at `ply`.
    pub(crate) fn candidates(&mut self, ply: usize) -> &Candidates<G::Move> {
        let (game, listed) = (&mut self.game, &mut self.frames[ply].candidates);
        if listed.coverage.is_none() {
            let (mut forcing, mut quiet) = (MoveList::new(), MoveList::new());
            game.forcing_moves(&mut forcing);
            listed.coverage = Some(game.quiet_moves(&mut quiet));
            if self.has_policy {
                forcing.retain(|mv| game.is_playable(mv));
                quiet.retain(|mv| game.is_playable(mv));
            }
            listed.moves.clear();
            listed.moves.extend_from_slice(&forcing);
            listed.moves.extend_from_slice(&quiet);
            listed.forcing = forcing.len();
        }
        listed
    }

    /// A move of the position at `ply`, for the table.
    #[inline]
    pub(crate) fn pack(&mut self, mv: G::Move, ply: usize) -> Option<u16> {
        match self.lists_once {
            true => self.candidates(ply).moves.iter().position(|&it| it == mv)?.try_into().ok(),
            false => Some(self.game.pack(mv)),
        }
    }

    #[inline]
    pub(crate) fn unpack(&mut self, bits: u16, ply: usize) -> Option<G::Move> {
        match self.lists_once {
            true => self.candidates(ply).moves.get(usize::from(bits)).copied(),
            false => self.game.unpack(bits),
        }
    }
}
