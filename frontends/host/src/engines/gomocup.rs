//! Our end of a talk in Gomocup.

use std::time::Duration;

use qipan_core::{Cell, Limits, Stop};
use qipan_players::USUAL_TIME;
use qipan_protocol::gomocup::{NO_TIME_LIMIT, Point, RULES, Request};
use qipan_session::Position;

use super::TIME_TO_START;
use super::process::Process;

pub(super) struct Gomocup {
    /// The moves that the engine knows of, once it knows of any position.
    known: Option<Vec<String>>,
}

impl Gomocup {
    pub(super) fn greet(process: &Process, position: &dyn Position) -> Result<Gomocup, String> {
        begin(process, &Request::Start(position.view().columns), position)?;
        Ok(Gomocup { known: None })
    }

    /// The engine's move in `position`, which `moves` led to.
    pub(super) fn ask(
        &mut self,
        process: &Process,
        position: &dyn Position,
        moves: &[String],
        limits: &Limits,
        patience: Duration,
    ) -> Result<String, String> {
        let before = moves.split_last().map(|(_, before)| before);
        let follows = self.known.is_some() && self.known.as_deref() == before;
        if self.known.is_some() && !follows {
            // Some engines add a new board to the one that they have.
            begin(process, &Request::Restart, position)?;
        }
        send_times(process, limits);
        send_stones(process, position, moves, follows);
        let point = process
            .wait(patience, &limits.stop, |line| Point::read(line).map(Ok).or(refusal(line)))??;
        let cell = point.cell(position.view().columns);
        let best = cell.map_or(point.to_string(), |cell| cell.to_string());
        self.known = Some([moves, std::slice::from_ref(&best)].concat());
        Ok(best)
    }
}

fn refusal<T>(line: &str) -> Option<Result<T, String>> {
    (line.starts_with("ERROR") || line.starts_with("UNKNOWN"))
        .then(|| Err(format!("it said \"{line}\"")))
}

fn begin(process: &Process, start: &Request, position: &dyn Position) -> Result<(), String> {
    let rule = RULES.iter().find(|rule| position.spec().contains(&format!("rule={}", rule.1)));
    let rule = rule.ok_or("Gomocup is for five in a row")?.0;
    process.send(start);
    process.wait(TIME_TO_START, &Stop::default(), |line| {
        (line == "OK").then_some(Ok(())).or(refusal(line))
    })??;
    process.send(Request::info("rule", rule));
    Ok(())
}

fn send_times(process: &Process, limits: &Limits) {
    let turn_time = limits.time.or(limits.clock.map(|it| it.usual_share())).unwrap_or(USUAL_TIME);
    let time_left = limits.clock.map_or(NO_TIME_LIMIT as u128, |it| it.remaining.as_millis());
    process.send(Request::info("timeout_turn", turn_time.as_millis()));
    process.send(Request::info("timeout_match", time_left));
    process.send(Request::info("time_left", time_left));
}

/// Sends one more move if that `follows` what the engine knows, or else the whole board.
fn send_stones(process: &Process, position: &dyn Position, moves: &[String], follows: bool) {
    let (view, own) = (position.view(), position.turn());
    let played: Vec<Cell> = moves.iter().filter_map(|text| Cell::from_name(text)).collect();
    // Under renju the stones must come in the order played, after any that were set up.
    let set_up = view.all_cells().filter(|cell| !played.contains(cell));
    let stones = set_up
        .chain(played.iter().copied())
        .filter_map(|cell| Some((Point::at(cell, view.columns), view.piece(cell)?.side)));
    match stones.collect::<Vec<_>>()[..] {
        [] => process.send(Request::Begin),
        [.., (last, _)] if follows => process.send(Request::Turn(last)),
        ref stones => {
            process.send(Request::Board);
            stones.iter().for_each(|&(point, side)| {
                process.send(Request::Stone { point, is_own: side == own })
            });
            process.send(Request::Done);
        }
    }
}
