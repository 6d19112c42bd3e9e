//! Gomocup. A manager asks for one move at a time and waits, so one thread does it all.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use qipan_core::{Cell, Clock, Limits, Side, rows};
use qipan_protocol::Line;
use qipan_protocol::gomocup::{NO_TIME_LIMIT, Point, RULES, Request, Unreadable};
use qipan_session::Registry;

use crate::brain::{Brain, USUAL_HASH_MIB};
use crate::{AUTHOR, NAME, VERSION};

/// Kept back from a turn's time for the pipe, together with a fiftieth of it.
const RESERVE: Duration = Duration::from_millis(12);
/// "At once" still allows enough to see a five coming.
const LEAST_TIME: Duration = Duration::from_millis(2);

pub(crate) fn serve(
    registry: &Registry,
    game: &str,
    brain: Brain,
    lines: impl Iterator<Item = io::Result<Line>>,
    mut output: impl Write,
) -> io::Result<()> {
    let mut server = Server {
        registry,
        game,
        brain,
        size: None,
        rule: None,
        stones: BTreeMap::new(),
        setting_up: None,
        turn_time: None,
        match_time: None,
        time_left: None,
    };
    for line in lines {
        let request = line?.or(Err(Unreadable::TooLong)).and_then(|line| Request::read(&line));
        let answer = match request {
            Ok(Request::End) => break,
            Ok(request) => {
                server.obey(request).unwrap_or_else(|problem| Some(format!("ERROR {problem}")))
            }
            Err(unreadable) => server.refuse(&unreadable),
        };
        if let Some(answer) = answer {
            write!(output, "{answer}\r\n").and_then(|()| output.flush())?;
        }
    }
    Ok(())
}

struct Server<'a> {
    registry: &'a Registry,
    game: &'a str,
    brain: Brain,
    size: Option<u8>,
    rule: Option<i64>,
    /// Whether each is the engine's own. The order of play is not always told, so none is kept.
    stones: BTreeMap<Cell, bool>,
    /// Between `BOARD` and `DONE`: the first thing wrong so far, to be reported at the end.
    setting_up: Option<Result<(), String>>,
    turn_time: Option<Duration>,
    match_time: Option<Duration>,
    time_left: Option<Duration>,
}

impl Server<'_> {
    /// The answer, if `request` has one.
    fn obey(&mut self, request: Request) -> Result<Option<String>, String> {
        match request {
            Request::Start(size) => return self.start(size).map(Some),
            Request::Restart => return self.start(self.size()?).map(Some),
            Request::Begin => return self.choose().map(Some),
            Request::Turn(point) => {
                return self.place(point, false).and_then(|()| self.choose()).map(Some);
            }
            Request::TakeBack(point) => {
                let cell =
                    point.cell(self.size()?).filter(|cell| self.stones.remove(cell).is_some());
                return cell
                    .map(|_| Some("OK".into()))
                    .ok_or(format!("there is no stone on {point}"));
            }
            Request::Board => (self.stones, self.setting_up) = (BTreeMap::new(), Some(Ok(()))),
            Request::Stone { point, is_own } if self.setting_up.is_some() => {
                let placed = self.place(point, is_own);
                self.setting_up = self.setting_up.take().map(|so_far| so_far.and(placed));
            }
            Request::Done if self.setting_up.is_some() => {
                return self
                    .setting_up
                    .take()
                    .unwrap_or(Ok(()))
                    .and_then(|()| self.choose())
                    .map(Some);
            }
            Request::Info { key, value } => {
                value.parse().into_iter().for_each(|value| self.note(&key, value))
            }
            Request::About => {
                return Ok(Some(format!(
                    "name=\"{NAME}\", version=\"{VERSION}\", author=\"{AUTHOR}\""
                )));
            }
            _ => return Ok(Some(Unreadable::Unknown.to_string())),
        }
        Ok(None)
    }

    fn refuse(&mut self, unreadable: &Unreadable) -> Option<String> {
        let Some(so_far) = &mut self.setting_up else { return Some(unreadable.to_string()) };
        *so_far = so_far.clone().and(Err("a line of the board is not x,y,1 or x,y,2".into()));
        None
    }

    fn size(&self) -> Result<u8, String> {
        self.size.ok_or("START must come first".into())
    }

    fn start(&mut self, size: u8) -> Result<String, String> {
        let start =
            self.registry.start(&self.spec(size, None), None).map_err(|error| error.to_string())?;
        (self.size, self.stones, self.time_left) = (Some(size), BTreeMap::new(), self.match_time);
        self.brain.get_ready(&*start);
        Ok("OK".into())
    }

    /// The game that the engine was started with, at `size` and under any other `rule`.
    fn spec(&self, size: u8, rule: Option<&str>) -> String {
        let (name, options) = self.game.split_once(':').unwrap_or((self.game, ""));
        let kept = options
            .split(',')
            .filter(|it| !(it.starts_with("size=") || rule.is_some() && it.starts_with("rule=")));
        let rule = rule.map(|rule| format!("rule={rule}"));
        format!("{name}:size={size},{}", kept.chain(rule.as_deref()).collect::<Vec<_>>().join(","))
    }

    fn note(&mut self, key: &str, value: i64) {
        let time = Duration::from_millis(value.max(0).unsigned_abs());
        match key {
            "timeout_turn" => self.turn_time = Some(time),
            "timeout_match" => {
                self.match_time = (value != 0).then_some(time);
                self.time_left = self.match_time;
            }
            // A manager that set no limit on the match may still send a meaningless time left.
            "time_left" => {
                self.time_left = (value != NO_TIME_LIMIT
                    && (value > 0 || self.match_time.is_some()))
                .then_some(time)
            }
            "max_memory" if value > 0 => {
                self.brain.hash_mib = (value.unsigned_abs() >> 22).min(USUAL_HASH_MIB)
            }
            "thread_num" => self.brain.threads = value.unsigned_abs(),
            "rule" => self.rule = Some(value),
            _ => {}
        }
    }

    fn place(&mut self, point: Point, is_own: bool) -> Result<(), String> {
        let cell = point.cell(self.size()?).filter(|cell| !self.stones.contains_key(cell));
        self.stones.insert(cell.ok_or(format!("{point} is taken, or off the board"))?, is_own);
        Ok(())
    }

    fn choose(&mut self) -> Result<String, String> {
        let (started, size) = (Instant::now(), self.size()?);
        let name = |number| RULES.iter().find(|rule| rule.0 == number).map(|rule| rule.1);
        // Renju with "exactly five" added is still renju.
        let rule = self
            .rule
            .map(|it| {
                name(if it == 5 { 4 } else { it }).ok_or(format!("rule {it} is not supported"))
            })
            .transpose()?;
        let own = if self.stones.len().is_multiple_of(2) { Side::First } else { Side::Second };
        let board = rows::write_stones(size, size, own, |cell| {
            self.stones.get(&cell).map(|&is_own| if is_own { own } else { !own })
        });
        let position = self
            .registry
            .start(&self.spec(size, rule), Some(&board))
            .map_err(|error| error.to_string())?;

        let mut limits = Limits::default();
        limits.time = self.turn_time.map(|time| {
            time.saturating_sub(RESERVE + time / 50 + started.elapsed()).max(LEAST_TIME)
        });
        limits.clock = self.time_left.map(|left| Clock::new(left, Duration::ZERO));
        limits.move_only = true;
        let report =
            self.brain.think(&*position, &limits, &mut |_| {}).ok_or("the game is over")?;
        let cell = *position
            .read_move(report.best())
            .map_err(|it| it.to_string())?
            .gesture
            .cells
            .last()
            .ok_or("that is no point")?;
        self.stones.insert(cell, true);
        self.time_left = self.time_left.map(|left| left.saturating_sub(started.elapsed()));
        Ok(Point::at(cell, size).to_string())
    }
}
