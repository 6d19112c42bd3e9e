//! What a manager tells by `INFO`.

use std::time::Duration;

use qipan_core::{Clock, Limits};
use qipan_protocol::gomocup::{NO_TIME_LIMIT, RULES};

use crate::player::{Resources, USUAL_HASH_MIB};

/// Kept back from a turn's time for the pipe, together with a fiftieth of it.
const RESERVE: Duration = Duration::from_millis(12);
const RENJU: i64 = 4;

#[derive(Default)]
pub(super) struct Settings {
    pub(super) resources: Resources,
    /// Whether the manager has used one of Yixin's commands, and so numbers the rules its way.
    pub(super) is_yixin: bool,
    pub(super) shows_detail: bool,
    rule: Option<i64>,
    turn_time: Option<Duration>,
    match_time: Option<Duration>,
    time_left: Option<Duration>,
    increment: Duration,
    /// Whether the time left was told after the latest move was asked for.
    is_time_fresh: bool,
    depth: Option<u32>,
    nodes: Option<u64>,
}

impl Settings {
    pub(super) fn note(&mut self, key: &str, value: &str) {
        let Ok(value) = value.parse::<i128>() else { return };
        let value = value.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let limit = (value > 0).then_some(value.unsigned_abs());
        let time = Duration::from_millis(limit.unwrap_or(0));
        match key {
            "timeout_turn" => self.turn_time = Some(time),
            "timeout_match" => {
                self.match_time = (value != 0).then_some(time);
                self.reset_clock();
            }
            // A manager that set no limit on the match may still send a meaningless time left.
            "time_left" => {
                let is_limit = value != NO_TIME_LIMIT && (value > 0 || self.match_time.is_some());
                (self.time_left, self.is_time_fresh) = (is_limit.then_some(time), true);
            }
            "time_increment" => self.increment = time,
            "max_depth" => self.depth = limit.map(|it| it.try_into().unwrap_or(u32::MAX)),
            "max_node" => self.nodes = limit,
            // It is for the whole program, so the table gets a quarter at most.
            "max_memory" => {
                let most = limit.map_or(u64::MAX, |bytes| bytes >> 22);
                self.resources.hash_mib = most.min(USUAL_HASH_MIB);
            }
            "hash_size" => self.resources.hash_mib = limit.unwrap_or(0) >> 10,
            "thread_num" => self.resources.threads = limit.unwrap_or(1),
            "show_detail" => self.shows_detail = value > 0,
            "rule" => self.rule = Some(value),
            _ => {}
        }
    }

    /// The name of the rule, if one was told.
    pub(super) fn rule(&self) -> Result<Option<&'static str>, String> {
        let number = match self.rule {
            None => return Ok(None),
            Some(2) if self.is_yixin => RENJU,
            // Renju with "exactly five" added is still renju.
            Some(5) => RENJU,
            Some(number) => number,
        };
        let rule = RULES.iter().find(|rule| rule.0 == number);
        rule.map(|rule| Some(rule.1)).ok_or(format!("rule {number} is not supported"))
    }

    /// For a new game. Yixin-Board starts afresh in the middle of one, after telling the time left.
    pub(super) fn start(&mut self) {
        if !(self.is_yixin && self.is_time_fresh) {
            self.reset_clock();
        }
    }

    fn reset_clock(&mut self) {
        (self.time_left, self.is_time_fresh) = (self.match_time, true);
    }

    /// The limits of the move that is asked for now.
    pub(super) fn begin_move(&mut self) -> Limits {
        self.is_time_fresh = false;
        let mut limits = Limits::default();
        limits.time = self.turn_time.map(|time| time.saturating_sub(RESERVE + time / 50));
        limits.clock = self.time_left.map(|left| Clock::new(left, self.increment));
        (limits.depth, limits.nodes, limits.move_only) = (self.depth, self.nodes, true);
        limits
    }

    /// Keeps the clock for a manager that does not.
    pub(super) fn end_move(&mut self, spent: Duration) {
        if !self.is_time_fresh {
            self.time_left = self.time_left.map(|left| left.saturating_sub(spent));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_charged_once_whoever_keeps_the_clock() {
        let mut settings = Settings::default();
        let seconds_left = |it: &mut Settings| it.begin_move().clock.unwrap().remaining.as_secs();
        settings.note("timeout_match", "60000");
        assert_eq!(seconds_left(&mut settings), 60);
        settings.end_move(Duration::from_secs(10));
        assert_eq!(seconds_left(&mut settings), 50);
        settings.note("time_left", "45000");
        settings.end_move(Duration::from_secs(5));
        assert_eq!(seconds_left(&mut settings), 45);

        settings.is_yixin = true;
        settings.note("time_left", "30000");
        settings.start();
        assert_eq!(seconds_left(&mut settings), 30);
        settings.start();
        assert_eq!(seconds_left(&mut settings), 60);
    }
}
