//! The request for a search, and its limits.

use std::time::Duration;

use qipan_core::{Clock, Limits, Side};

use super::Dialect;

/// Reductions hide a mate from a search that is only as deep as the mate is long.
const DEPTH_A_MOVE_OF_MATE: u64 = 4;

/// The words after `go`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go(pub(super) Vec<String>);

impl Go {
    /// Asks for a search within `limits`. Only the mover's clock is known, so both sides get it.
    ///
    /// No time is written as 0, which many engines take for no limit. So an engine that counts
    /// seconds may be told more than it has: see [`stop_after`](Self::stop_after).
    pub fn within(limits: &Limits, dialect: Dialect) -> Go {
        let unit = u128::from(dialect.millis_a_unit());
        let time = limits.move_time().map(|time| time.as_millis().div_ceil(unit).max(1));
        let clock = limits.clock.map(|clock| {
            ((clock.remaining.as_millis() / unit).max(1), clock.increment.as_millis() / unit)
        });
        let mut text = match (time, clock, dialect) {
            (Some(time), _, Dialect::Uci) => format!("movetime {time}"),
            (Some(time), ..) => format!("time {time} movestogo 1"),
            (_, Some((time, more)), Dialect::Uci) => {
                format!("wtime {time} btime {time} winc {more} binc {more}")
            }
            (_, Some((time, more)), _) => format!("time {time} increment {more}"),
            (None, None, _) => String::new(),
        };
        text.extend(limits.depth.map(|depth| format!(" depth {depth}")));
        text.extend(limits.nodes.map(|nodes| format!(" nodes {nodes}")));
        Go(text.split_whitespace().map(String::from).collect())
    }

    /// When to send `stop`, if whole seconds cannot say how little time `limits` allow.
    pub fn stop_after(limits: &Limits, dialect: Dialect) -> Option<Duration> {
        let time = match limits.move_time() {
            Some(time) => (time.is_zero() || time.subsec_nanos() > 0).then_some(time),
            None => {
                limits.clock.filter(|it| it.remaining.as_secs() == 0).map(|it| it.usual_share())
            }
        };
        time.filter(|_| dialect.millis_a_unit() > 1)
    }

    /// The same search, of `moves` alone. UCCI has `banmoves` instead.
    #[must_use]
    pub fn among(mut self, moves: impl IntoIterator<Item = String>) -> Go {
        self.0.extend(["searchmoves".into()].into_iter().chain(moves));
        self
    }

    /// The limits for `turn`.
    ///
    /// Interfaces write 0 for a limit that is not in use, so 0 counts only if there is no other; so
    /// does a time below zero. `movetime` is spent whole, as far as the clock allows.
    pub fn limits(&self, dialect: Dialect, turn: Side) -> Limits {
        let millis = |uci_key: &str, ucci_key: &str| {
            let in_units =
                self.number(ucci_key).map(|it| it.saturating_mul(dialect.millis_a_unit()));
            self.number(uci_key).or(in_units)
        };
        let for_mate = self.mate().map(|moves| u64::from(moves) * DEPTH_A_MOVE_OF_MATE);
        let given = [
            millis(turn.pick("wtime", "btime"), "time"),
            self.number("movetime"),
            self.number("depth").or(for_mate),
            self.number("nodes"),
        ];
        let is_limited = given.iter().flatten().any(|&number| number > 0);
        let [remaining, time, depth, nodes] =
            given.map(|limit| limit.filter(|&number| number > 0 || !is_limited));
        let clock = remaining.map(|remaining| {
            let increment = millis(turn.pick("winc", "binc"), "increment").unwrap_or(0);
            let mut clock =
                Clock::new(Duration::from_millis(remaining), Duration::from_millis(increment));
            let moves = self.number("movestogo").filter(|&moves| moves > 0);
            clock.moves_to_go = moves.map(|it| it.try_into().unwrap_or(u32::MAX));
            clock
        });

        let mut limits = Limits::default();
        let most = clock.map_or(Duration::MAX, |clock| clock.spendable());
        limits.time = time.map(|time| Duration::from_millis(time).min(most));
        limits.clock = clock.filter(|_| time.is_none());
        limits.depth = depth.map(|depth| depth.clamp(1, 1000) as u32);
        limits.nodes = nodes;
        limits.move_only = limits.clock.is_some() && !self.waits_for_stop();
        limits
    }

    /// The most moves of the mate to look for, if that is what is asked.
    pub fn mate(&self) -> Option<u32> {
        self.number("mate")?.try_into().ok().filter(|&moves| moves > 0)
    }

    /// Whether the answer must be held back until `stop`, or until `ponderhit` if it ponders.
    pub fn waits_for_stop(&self) -> bool {
        self.0.is_empty() || self.has("infinite") || self.has("ponder")
    }

    /// Whether its limits begin to count at `ponderhit`.
    pub fn ponders(&self) -> bool {
        self.has("ponder") && !self.has("infinite")
    }

    /// The words after `key`, such as the moves after `searchmoves`.
    pub fn after(&self, key: &str) -> impl Iterator<Item = &str> {
        self.0.iter().skip_while(move |word| *word != key).skip(1).map(String::as_str)
    }

    /// The same, with the first word of each pair turned into the second. Moves stay as they are.
    pub(crate) fn renamed(&self, pairs: &[(&str, &str)]) -> Go {
        let rename = |(place, word): (usize, &String)| {
            let has_number = self.0.get(place + 1).is_some_and(|it| it.parse::<i128>().is_ok());
            pairs
                .iter()
                .find(|it| has_number && it.0 == word)
                .map_or(word.clone(), |it| it.1.into())
        };
        Go(self.0.iter().enumerate().map(rename).collect())
    }

    fn has(&self, key: &str) -> bool {
        self.0.iter().any(|word| word == key)
    }

    fn number(&self, key: &str) -> Option<u64> {
        let number: i128 = self.after(key).next()?.parse().ok()?;
        Some(number.clamp(0, u64::MAX.into()) as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::uci::Request;

    const SECONDS: Dialect = Dialect::Ucci { in_millis: false };

    fn limits(line: &str, dialect: Dialect, turn: Side) -> Limits {
        let Some(Request::Go(go)) = Request::read(line) else { panic!("{line}") };
        go.limits(dialect, turn)
    }

    #[test]
    fn each_side_reads_its_own_clock() {
        let clock =
            |turn| limits("go wtime 900 btime -5 winc 7", Dialect::Uci, turn).clock.unwrap();
        assert_eq!(
            clock(Side::First),
            Clock::new(Duration::from_millis(900), Duration::from_millis(7))
        );
        assert_eq!(clock(Side::Second), Clock::new(Duration::ZERO, Duration::ZERO));
    }

    #[test]
    fn ucci_counts_seconds_unless_told_otherwise() {
        let line = "go time 60 movestogo 5 opptime 1 oppincrement 2";
        let clock =
            |in_millis| limits(line, Dialect::Ucci { in_millis }, Side::Second).clock.unwrap();
        assert_eq!(
            (clock(false).remaining, clock(false).moves_to_go),
            (Duration::from_secs(60), Some(5))
        );
        assert_eq!(
            (clock(true).remaining, clock(true).increment),
            (Duration::from_millis(60), Duration::ZERO)
        );
    }

    #[test]
    fn a_clock_gives_way_to_movetime_and_a_zero_to_any_limit() {
        for (line, clock, time, depth) in [
            ("go btime 5000 wtime 5000 movetime 4970", None, Some(4970), None),
            ("go wtime 1000 btime 1000 movetime 4970", None, Some(970), None),
            ("go wtime 0 btime 0 movetime 200", None, Some(200), None),
            ("go wtime 0 btime 0 depth 7", None, None, Some(7)),
            ("go time 0 increment 0 depth 7", None, None, Some(7)),
            ("go wtime 0 btime 0 mate 2", None, None, Some(8)),
            ("go wtime 900 btime 900 movetime 0 depth 0 nodes 0", Some(900), None, None),
            ("go wtime 900 btime 900 depth 7", Some(900), None, Some(7)),
            ("go depth 0", None, None, Some(1)),
        ] {
            let found = limits(line, Dialect::Uci, Side::First);
            let times = [found.clock.map(|it| it.remaining), found.time];
            assert_eq!(times, [clock, time].map(|it| it.map(Duration::from_millis)), "{line}");
            assert_eq!((found.depth, found.nodes), (depth, None), "{line}");
        }
    }

    #[test]
    fn an_engine_is_never_told_no_time_nor_left_to_overrun() {
        for (time, clock, dialect, words, stop) in [
            (Some(500), None, SECONDS, "time 1 movestogo 1", Some(500)),
            (Some(1500), None, SECONDS, "time 2 movestogo 1", Some(1500)),
            (Some(2000), None, SECONDS, "time 2 movestogo 1", None),
            (None, Some(9900), SECONDS, "time 9 increment 0", None),
            (None, Some(530), SECONDS, "time 1 increment 0", Some(15)),
            (Some(500), None, Dialect::Ucci { in_millis: true }, "time 500 movestogo 1", None),
            (None, Some(0), Dialect::Uci, "wtime 1 btime 1 winc 0 binc 0", None),
            (Some(0), None, Dialect::Uci, "movetime 1", None),
            (Some(2000), Some(1030), Dialect::Uci, "movetime 30", None),
        ] {
            let mut limits = Limits::default();
            limits.time = time.map(Duration::from_millis);
            limits.clock = clock.map(|it| Clock::new(Duration::from_millis(it), Duration::ZERO));
            assert_eq!(Go::within(&limits, dialect).0.join(" "), words);
            assert_eq!(
                Go::stop_after(&limits, dialect),
                stop.map(Duration::from_millis),
                "{words}"
            );
        }
    }
}
