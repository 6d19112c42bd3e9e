//! Retrograde analysis: the true value of every position that can follow from one, worked out backwards
//! from those in which the game is over.
//!
//! It knows only the ends that leave no move. Whatever neither side can force to one is a draw, so
//! it takes no account of a move limit, or of a rule that punishes repetition.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use qipan_core::{Game, MoveList, Score, Side, Text, Verdict, text};

/// The positions that can follow from a root, numbered in the order of a breadth-first search.
pub(crate) struct Solution<G: Game> {
    root: G,
    /// For each position but the root, an earlier one and the move from there.
    origins: Vec<(u32, G::Move)>,
    /// Each position's value for the side to move.
    pub(crate) scores: Vec<Score>,
}

/// Which positions each one's moves lead to.
#[derive(Default)]
struct Graph {
    turns: Vec<Side>,
    /// Where the successors of each position end.
    ends: Vec<u32>,
    successors: Vec<u32>,
}

impl<G: Game> Solution<G> {
    /// Solves `root`, unless more than `most` positions can follow from it.
    pub(crate) fn of(root: G, most: usize) -> Result<Solution<G>, Text> {
        let key = |game: &G| game.key().ok_or(text!("only a game with a key can be solved"));
        let mut numbers = HashMap::from([(key(&root)?, 0)]);
        let mut solution = Solution { root, origins: Vec::new(), scores: Vec::new() };
        let mut graph = Graph::default();
        while solution.scores.len() < numbers.len() {
            let (number, mut game) =
                (solution.scores.len(), solution.position(solution.scores.len()));
            let moves = MoveList::legal(&game);
            for &mv in &moves {
                let (undo, next) = (game.apply(mv), numbers.len() as u32);
                graph.successors.push(match numbers.entry(key(&game)?) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        solution.origins.push((number as u32, mv));
                        *new.insert(next)
                    }
                });
                game.undo(mv, undo);
            }
            if numbers.len() > most || graph.successors.len() > 32 * most {
                return Err(text!("it is too large to solve: the most is {most} positions", most));
            }
            let end = moves.is_empty().then(|| game.outcome()).flatten();
            solution.scores.push(end.map_or(Score::DRAW, |it| Verdict::of(&it, game.turn()).score));
            graph.turns.push(game.turn());
            graph.ends.push(graph.successors.len() as u32);
        }
        drop(numbers);
        graph.work_backwards(&mut solution.scores);
        Ok(solution)
    }

    pub(crate) fn position(&self, number: usize) -> G {
        let Some(place) = number.checked_sub(1) else { return self.root.clone() };
        let (earlier, mv) = self.origins[place];
        let mut game = self.position(earlier as usize);
        game.apply(mv);
        game
    }
}

impl Graph {
    /// Each pass settles the positions that are one ply further from an end than those of the last.
    fn work_backwards(&self, scores: &mut [Score]) {
        let mut open = Vec::from_iter((0..scores.len()).filter(|&it| !scores[it].is_forced()));
        loop {
            let mut settled = Vec::new();
            open.retain(|&number| {
                let first = number.checked_sub(1).map_or(0, |it| self.ends[it]) as usize;
                let successors = self.successors[first..self.ends[number] as usize].iter();
                let best =
                    successors.map(|&next| match self.turns[next as usize] == self.turns[number] {
                        true => scores[next as usize],
                        false => -scores[next as usize],
                    });
                let forced = best.max().filter(|best| best.is_forced());
                settled.extend(forced.map(|best| (number, best.delayed(1))));
                forced.is_none()
            });
            if settled.is_empty() {
                return;
            }
            settled.into_iter().for_each(|(number, score)| scores[number] = score);
        }
    }
}

#[cfg(test)]
mod tests {
    use qipan_alphabeta::{AlphaBeta, Settings};
    use qipan_core::{Limits, Playable};
    use qipan_tictactoe::TicTacToe;
    use qipan_xiangqi::Xiangqi;

    use super::*;

    #[test]
    fn tic_tac_toe_has_5478_positions_and_each_is_worth_what_a_full_search_says() {
        let solution = Solution::of(TicTacToe::default(), 6_000).unwrap();
        assert_eq!((solution.scores.len(), solution.scores[0]), (5_478, Score::DRAW));
        let mut searcher = AlphaBeta::new(1, Settings::default());
        for number in (0..5_478).step_by(7) {
            let (game, limits) = (solution.position(number), Limits::default().depth(9));
            if let Some(report) = searcher.search(&game, &limits, &mut |_| {}) {
                assert_eq!(solution.scores[number], report.score);
            }
        }
        assert!(Solution::of(TicTacToe::default(), 5_477).is_err());
    }

    #[test]
    fn a_horse_beats_an_advisor_and_a_cannon_cannot_mate_alone() {
        let value = |fen| {
            let game = Xiangqi::read_position(&Xiangqi::info().default_options(), fen).unwrap();
            Solution::of(game, 100_000).unwrap().scores[0]
        };
        assert!(value("3k5/4a4/9/9/9/9/9/2N6/9/4K4 w").is_win());
        assert_eq!(value("3k5/9/9/9/9/9/9/2C6/9/4K4 w"), Score::DRAW);
    }
}
