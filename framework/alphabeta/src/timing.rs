//! Time management, the soft limit: a depth is not begun if it would end far past the move's share
//! of the clock. An easy move gets less than the usual share, and a hard one more.

use qipan_core::{Limits, Tactics};

use crate::thread::SearchThread;

impl<G: Tactics> SearchThread<'_, G> {
    /// Notes that the root's move `mv` has had more `nodes`.
    #[cold]
    pub(crate) fn add_effort(&mut self, mv: G::Move, nodes: u64) {
        match self.efforts.iter_mut().find(|it| it.0 == mv) {
            Some((_, effort)) => *effort += nodes,
            None => self.efforts.push((mv, nodes)),
        }
    }

    /// Whether it is time to play `best`, which has stood for `stability` depths.
    pub(crate) fn is_past_soft_limit(
        &self,
        limits: &Limits,
        best: G::Move,
        stability: u32,
    ) -> bool {
        let effort = self.efforts.iter().find(|it| it.0 == best).map_or(0, |it| it.1);
        let share = share(stability, (100 * effort / self.budget.nodes().max(1)) as u32);
        limits
            .clock
            .is_some_and(|clock| self.budget.elapsed() >= clock.usual_share() / 1000 * share)
    }
}

/// In thousandths of the usual share. A move is easy if it stays the best, and if it takes most of the
/// `effort`, in hundredths of all nodes, since its rivals were then quickly refuted.
fn share(stability: u32, effort: u32) -> u32 {
    (11 - stability.min(6)) * (190 - effort.min(100) * 135 / 100)
}

#[cfg(test)]
mod tests {
    use super::share;

    #[test]
    fn a_move_gets_from_a_quarter_of_the_usual_share_to_twice_that_share() {
        assert_eq!([share(20, 100), share(3, 66), share(0, 0)], [275, 808, 2090]);
    }
}
