use std::cmp::Reverse;

use qipan_core::{Budget, Limits, MoveList, Playable, Report, Rng, Score, Side, Tactics, Verdict};

use crate::Player;

/// Wins if it can, else blocks, else takes the move that scores best at once.
pub struct Greedy {
    pub(crate) priorities: Priorities,
    pub(crate) rng: Rng,
}

/// In a placement game, how much a point's worth to each side counts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Priorities {
    pub(crate) attack: i32,
    pub(crate) defence: i32,
}

/// What the greedy player sees in a move. Fields compare in order of importance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Glance {
    wins: bool,
    /// Counted, so that it still blocks one of two threats.
    ways_to_lose: Reverse<usize>,
    score: i64,
}

impl Greedy {
    fn glance<G: Tactics>(&self, game: &mut G, mv: G::Move) -> Glance {
        let side = game.turn();
        let weighed =
            game.point_worth(mv, side).zip(game.point_worth(mv, !side)).map(|(own, theirs)| {
                i64::from(self.priorities.attack) * i64::from(own)
                    + i64::from(self.priorities.defence) * i64::from(theirs)
            });
        let undo = game.apply(mv);
        let ended = game.outcome().map(|outcome| Verdict::of(&outcome, side).score);
        let ways_to_lose = match ended {
            Some(score) if score.is_loss() => usize::MAX,
            None if game.turn() != side => winning_moves(game, !side),
            _ => 0,
        };
        let score = weighed.unwrap_or_else(|| {
            let sign = if game.turn() == side { 1 } else { -1 };
            sign * i64::from(ended.or_else(|| game.evaluate()).unwrap_or(Score::DRAW).points())
        });
        game.undo(mv, undo);
        Glance {
            wins: ended.is_some_and(Score::is_win),
            ways_to_lose: Reverse(ways_to_lose),
            score,
        }
    }
}

/// How many moves win at once for `side`, whose turn it is.
pub(crate) fn winning_moves<G: Tactics>(game: &mut G, side: Side) -> usize {
    let replies = MoveList::legal(game);
    let wins = replies.iter().filter(|&&reply| {
        let undo = game.apply(reply);
        let wins = game.outcome().is_some_and(|outcome| outcome.winner == Some(side));
        game.undo(reply, undo);
        wins
    });
    wins.count()
}

impl<G: Playable> Player<G> for Greedy {
    fn choose(
        &mut self,
        game: &G,
        limits: &Limits,
        _: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        let (mut game, mut budget) = (game.clone(), Budget::start(limits));
        let mut moves = limits.choices(&game);
        self.rng.shuffle(&mut moves);
        let glances = moves.iter().map(|&mv| (mv, self.glance(&mut game, mv)));
        let (mv, glance) =
            glances.inspect(|_| budget.count_node()).max_by_key(|&(_, glance)| glance)?;
        let score =
            if glance.wins { Score::win_in(1) } else { game.evaluate().unwrap_or(Score::DRAW) };
        Some(Report::new(vec![mv], score, 1, &budget))
    }
}
