use std::time::Duration;

/// Kept back from every move for pipes, and for a machine that is busy with other things.
const RESERVE: Duration = Duration::from_millis(30);
/// How many more moves a game is taken to last, when the clock does not say.
const MOVES_EXPECTED: u32 = 20;

/// The mover's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves to play before more time is given, if it ever is.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock for the rest of the game.
    pub fn new(remaining: Duration, increment: Duration) -> Clock {
        Clock { remaining, increment, moves_to_go: None }
    }

    /// The time that an ordinary move deserves.
    #[doc(alias("time management", "soft limit"))]
    pub fn usual_share(&self) -> Duration {
        let moves = self.moves_to_go.unwrap_or(MOVES_EXPECTED).clamp(1, 2 * MOVES_EXPECTED);
        (self.usable() / moves).saturating_add(self.increment / 10 * 9).min(self.usable())
    }

    /// The time that no move may exceed, however hard it is.
    pub(crate) fn largest_share(&self) -> Duration {
        self.usual_share().saturating_mul(3).min(self.usable())
    }

    /// All that one move could take without losing on time. The increment comes only after the
    /// move, so it cannot be spent in advance.
    pub fn spendable(&self) -> Duration {
        self.remaining.saturating_sub(RESERVE)
    }

    fn usable(&self) -> Duration {
        self.spendable() / 10 * if self.moves_to_go == Some(1) { 9 } else { 6 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_share_ever_runs_the_clock_out() {
        for remaining in [0, 1, 29, 31, 100, 60_000, u64::MAX].map(Duration::from_millis) {
            for (increment, moves_to_go) in
                [(0, None), (10_000, None), (0, Some(0)), (u64::MAX, Some(1))]
            {
                let clock =
                    Clock { remaining, increment: Duration::from_millis(increment), moves_to_go };
                assert!(clock.usual_share() <= clock.largest_share());
                assert!(clock.largest_share() <= remaining.saturating_sub(RESERVE), "{clock:?}");
            }
        }
    }

    fn shares(remaining: u64, increment: u64, moves_to_go: Option<u32>) -> [u128; 2] {
        let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
        let clock = Clock { remaining, increment, moves_to_go };
        [clock.usual_share(), clock.largest_share()].map(|share| share.as_millis())
    }

    // Of 10,030 ms, 30 are kept back, and six tenths of the rest are usable.

    #[test]
    fn a_move_gets_a_twentieth_and_most_of_the_increment_and_at_most_thrice_that() {
        assert_eq!(shares(10_030, 0, None), [300, 900]);
        assert_eq!(shares(10_030, 1_000, None), [1_200, 3_600]);
    }

    #[test]
    fn an_increment_is_not_spent_in_advance() {
        assert_eq!(shares(10_030, 60_000, None), [6_000, 6_000]);
    }

    #[test]
    fn the_moves_to_go_divide_the_time_and_the_last_may_take_most_of_it() {
        assert_eq!(shares(10_030, 0, Some(4)), [1_500, 4_500]);
        assert_eq!(shares(10_030, 0, Some(1_000)), [150, 450]);
        assert_eq!(shares(10_030, 0, Some(1)), [9_000, 9_000]);
    }
}
