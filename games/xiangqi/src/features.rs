//! The NNUE's input features: each piece on its point.

use qipan_core::{Feature, FeatureSet, Features};

use crate::board::Board;
use crate::piece::KINDS;
use crate::square::{FILES, SQUARES, Square};

pub(crate) fn set() -> FeatureSet {
    let (files, kind) = (usize::from(FILES), |number| number / SQUARES);
    let mirrored = |number| number / files * files + (files - 1 - number % files);
    FeatureSet::new("pieces on points", KINDS * SQUARES)
        .symmetry(mirrored)
        .grouped(kind)
        .grouped(|number| number / files)
        .grouped(|number| kind(number) * files + number % files)
}

/// Ranks are counted from the owner's side.
#[inline]
fn feature(board: &Board, square: Square) -> Option<Feature> {
    let piece = board.piece_at(square)?;
    let seen = Square::new(square.file(), square.rank_for(piece.side));
    Some(Feature::new(piece.side, piece.kind.index() * SQUARES + seen.index()))
}

/// Notes how `new` differs from `old`, however many moves lie between them.
#[inline]
pub(crate) fn changes(old: &Board, new: &Board, changes: &mut Features) {
    for square in old.differences(new) {
        changes.replace(feature(old, square), feature(new, square));
    }
}
