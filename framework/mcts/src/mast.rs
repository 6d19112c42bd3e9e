//! Move-average sampling (MAST): playouts favour the moves that did well in earlier playouts,
//! wherever they were played. It is all that guides a search that has no evaluation.

use qipan_core::{HISTORY_SLOTS, MoveList, Rng, Side, Tactics};

use crate::points::Points;

/// A playout's move is the best of so many, drawn at random.
const DRAWS: usize = 8;

/// How the playouts went in which a side played a move.
#[derive(Clone, Copy)]
struct Record {
    playouts: f32,
    mean: f32,
}

pub(crate) struct MoveAverages {
    /// By history slot, and then by side.
    records: Vec<Record>,
    /// The places of the moves of the playout that is under way.
    played: Vec<usize>,
}

impl MoveAverages {
    /// Whether `game` has history slots, and picks random moves as the default does. One that picks
    /// them without a list would lose that speed.
    pub(crate) fn suit(game: &mut impl Tactics) -> bool {
        let moves = MoveList::legal(game);
        moves.iter().any(|&mv| game.history_slot(mv).is_some())
            && (0..4)
                .all(|seed| game.random_move(&mut Rng::new(seed)) == Rng::new(seed).pick(&moves))
    }

    /// Every move begins as if it had been in one drawn game.
    pub(crate) fn new() -> MoveAverages {
        let records = vec![Record { playouts: 1.0, mean: 0.5 }; 2 * HISTORY_SLOTS];
        MoveAverages { records, played: Vec::new() }
    }

    /// Chooses among `count` moves of `side`, given the history slot of each.
    pub(crate) fn choose(
        &mut self,
        side: Side,
        count: usize,
        slot: &dyn Fn(usize) -> usize,
        rng: &mut Rng,
    ) -> Option<usize> {
        let drawn = (0..DRAWS.min(count)).map(|_| {
            let mv = rng.below(count);
            (mv, 2 * (slot(mv) % HISTORY_SLOTS) + side.index())
        });
        let (mv, place) = drawn.max_by_key(|it| self.records[it.1].mean.to_bits())?;
        self.played.push(place);
        Some(mv)
    }

    /// Gives `points` to the moves that were chosen since the last time.
    pub(crate) fn credit(&mut self, points: Points) {
        for place in self.played.drain(..) {
            let record = &mut self.records[place];
            record.playouts += 1.0;
            record.mean += (points.of(Side::BOTH[place % 2]) - record.mean) / record.playouts;
        }
    }
}

#[cfg(test)]
mod tests {
    use qipan_core::{Score, Tuning};

    use super::*;
    use crate::points::Scale;

    #[test]
    fn a_game_with_quick_random_moves_keeps_them() {
        let mut game: qipan_gomoku::Gomoku = qipan_testkit::play("", "h8");
        assert!(game.history_slot(MoveList::legal(&game)[0]).is_some());
        assert!(!MoveAverages::suit(&mut game));
    }

    #[test]
    fn each_side_comes_to_favour_the_move_that_wins_for_it() {
        let (mut averages, rng) = (MoveAverages::new(), &mut Rng::new(1));
        let mut chosen = [[0; 10]; 2];
        for side in Side::BOTH.into_iter().cycle().take(2_000) {
            let mv = averages.choose(side, 10, &|mv| mv, rng).unwrap();
            let score = if mv == side.pick(3, 7) { Score::win_in(0) } else { Score::loss_in(0) };
            averages.credit(Scale::new(&Tuning::default()).points(score, side));
            chosen[side.index()][mv] += 1;
        }
        // It is among the eight that are drawn 57% of the time.
        assert!(chosen[0][3] > 500 && chosen[1][7] > 500, "{chosen:?}");
        assert_eq!(averages.choose(Side::First, 0, &|mv| mv, rng), None);
    }
}
